//! The graphs that a command is given, and how to read them.

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use graphmatch::io::{Columns, Format, GraphFile, Reading, STANDARD_INPUT, read_graphs};
use graphmatch::{Direction, Run};

use crate::failure::Failure;

const READING: &str = "Reading";

#[derive(Args)]
pub(crate) struct ReadingOptions {
    /// Read `from to` as an edge that leads one way [default: as the files say, or else undirected]
    #[arg(long, help_heading = READING)]
    directed: bool,
    /// Ignore the direction of edges
    #[arg(long, conflicts_with = "directed", help_heading = READING)]
    undirected: bool,
    /// The format, if it is not the one that the file seems to have
    #[arg(long, value_name = "NAME", value_parser = formats(), ignore_case = true, help_heading = READING)]
    format: Option<Format>,
    /// What the columns hold: `from,to,time,weight,kind`, or `from=NAME,to=NAME,weight=NAME`
    #[arg(long, value_name = "LIST", help_heading = READING)]
    columns: Option<Columns>,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    let names = Format::ALL.iter().map(|format| format.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Format>())
}

impl ReadingOptions {
    pub(crate) fn reading(&self) -> Reading {
        let mut reading = Reading::default();
        reading.direction = self.directed.then_some(Direction::Directed);
        reading.direction = reading.direction.or(self.undirected.then_some(Direction::Undirected));
        (reading.format, reading.columns) = (self.format, self.columns.clone());
        reading
    }
}

#[derive(Args)]
pub(crate) struct Graphs {
    /// A graph in any format that --format lists, or a point table; gzipped or not; - for standard input
    pub a: PathBuf,
    /// The graph to compare it with
    pub b: PathBuf,
    #[command(flatten)]
    options: ReadingOptions,
    /// --format for A alone
    #[arg(long, value_name = "NAME", value_parser = formats(), ignore_case = true, hide_possible_values = true, help_heading = READING)]
    format_a: Option<Format>,
    /// --format for B alone
    #[arg(long, value_name = "NAME", value_parser = formats(), ignore_case = true, hide_possible_values = true, help_heading = READING)]
    format_b: Option<Format>,
    /// --columns for A alone
    #[arg(long, value_name = "LIST", help_heading = READING)]
    columns_a: Option<Columns>,
    /// --columns for B alone
    #[arg(long, value_name = "LIST", help_heading = READING)]
    columns_b: Option<Columns>,
    /// A table of A's nodes: a name, then attributes, which are numbers or categories
    #[arg(long, value_name = "FILE", help_heading = READING)]
    nodes_a: Option<PathBuf>,
    /// A table of B's nodes. Attributes with the same name in both are compared
    #[arg(long, value_name = "FILE", help_heading = READING)]
    nodes_b: Option<PathBuf>,
}

impl Graphs {
    pub(crate) fn paths(&self) -> [&Path; 2] {
        [&self.a, &self.b]
    }

    /// The graphs' files and their node tables.
    pub(crate) fn all_paths(&self) -> Vec<&Path> {
        let tables = [&self.nodes_a, &self.nodes_b].into_iter().filter_map(Option::as_deref);
        self.paths().into_iter().chain(tables).collect()
    }

    pub(crate) fn read(&self, run: &Run) -> Result<[GraphFile; 2], Failure> {
        let own = [
            (self.format_a, &self.columns_a, &self.nodes_a),
            (self.format_b, &self.columns_b, &self.nodes_b),
        ];
        let readings = own.map(|(format, columns, nodes)| {
            let mut reading = self.options.reading();
            reading.format = format.or(reading.format);
            reading.columns = columns.clone().or(reading.columns);
            reading.nodes = nodes.clone();
            reading
        });
        let files = read_graphs(self.paths(), readings.each_ref(), run)?;
        let [points, edges] = match files.each_ref().map(|file| file.graph.points().is_some()) {
            [true, false] => [&self.a, &self.b],
            [false, true] => [&self.b, &self.a],
            _ => return Ok(files),
        };
        Err(Failure::BadInput(format!(
            "{} is a point table, but {} is a graph; points need a header that names `x` and `y`",
            points.display(),
            edges.display()
        )))
    }
}

pub(crate) fn check_standard_input(inputs: &[&Path]) -> Result<(), Failure> {
    if inputs.iter().filter(|&&path| path == STANDARD_INPUT).count() < 2 {
        return Ok(());
    }
    Err(Failure::BadInput("only one file can come from standard input".into()))
}
