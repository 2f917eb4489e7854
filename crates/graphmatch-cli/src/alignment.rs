//! `graphmatch align`.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use graphmatch::collection::{Alignment, align};
use graphmatch::io::{TableStyle, stop_word};
use graphmatch::{Finding, Node, Problem};
use serde_json::{Value, json};

use crate::collection::{Collection, Source};
use crate::failure::Failure;
use crate::inputs::ReadingOptions;
use crate::job::{Job, Running};
use crate::settings::MethodOptions;
use crate::summary;

const EXAMPLES: &str = "\
The answer is a table with a column for each graph, and a row for each set of nodes that are the
same. A graph that lacks the node has an empty cell. The last column, support, says how far the
matches of two graphs at a time bear the row out, from 0 to 1.

Examples:
  graphmatch align worm*.edges --directed -o neurons.csv
  graphmatch align frame*.csv --json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// Graphs or point tables. A graph6, GraphML or GML file may hold several
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    choice: MethodOptions,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    options: ReadingOptions,
}

pub(crate) fn run(arguments: &Arguments, start: Instant) -> Result<(), Failure> {
    let matcher = arguments.choice.matcher()?;
    let inputs: Vec<_> = arguments.files.iter().map(PathBuf::as_path).collect();
    let job = Job::begin(&arguments.running, &inputs, start)?;
    let all = Collection::read(&arguments.files, &arguments.options.reading())?;
    all.check(&all, |graph, first| Problem::new(graph, first).map(drop))?;
    let alignment = align(&all.graphs.iter().collect::<Vec<_>>(), &*matcher, &job.searching())?;

    let notes = [all.notes.clone(), doubts(&all, &alignment)].concat();
    job.finish(
        |out, style| match style {
            Some(style) => write_table(out, &all, &alignment, style),
            None => writeln!(out, "{}", document(&all, &alignment, &notes)),
        },
        |time| {
            let (graphs, rows) = (all.graphs.len(), alignment.rows());
            let full = rows.iter().filter(|row| !row.contains(&None)).count();
            let (rows, seconds) = (rows.len(), time.as_secs_f64());
            format!("Aligned {graphs} graphs in {seconds:.2} s. Rows: {rows}, of which {full} are full.\n")
                + &summary::of_stop(alignment.stop())
                + &summary::of_notes(&notes)
        },
    )
}

/// One line for each kind of finding.
fn doubts(all: &Collection, alignment: &Alignment) -> Vec<String> {
    let kinds = [
        (Finding::NoRealMatch, "no real match was found"),
        (
            Finding::RivalAnswer,
            "a quite different matching, such as a mirror image, fits nearly as well",
        ),
        (Finding::MirrorImage, "--set mirror=true would fit far better"),
    ];
    let line = |(kind, words): (Finding, &str)| {
        let mut pairs = alignment.findings().iter().filter(|finding| finding.1 == kind);
        let [first, second] = pairs.next()?.0.map(|graph| all.sources[graph].name());
        let more = match pairs.count() {
            0 => String::new(),
            others => format!(" (and {others} more like them)"),
        };
        Some(format!("for {first} and {second}{more}, {words}"))
    };
    kinds.into_iter().filter_map(line).collect()
}

fn names<'c>(
    all: &'c Collection,
    row: &[Option<Node>],
) -> impl Iterator<Item = Option<Cow<'c, str>>> {
    row.iter().zip(&all.graphs).map(|(node, graph)| node.map(|node| graph.name(node)))
}

fn rounded(support: f32) -> f64 {
    (f64::from(support) * 1000.0).round() / 1000.0
}

fn write_table(
    mut out: &mut dyn Write,
    all: &Collection,
    alignment: &Alignment,
    style: TableStyle,
) -> io::Result<()> {
    style.write_row(&mut out, all.sources.iter().map(Source::name).chain(["support".into()]))?;
    alignment.rows().iter().zip(alignment.support()).try_for_each(|(row, support)| {
        let support = support.map(|support| rounded(support).to_string().into());
        style.write_row(&mut out, names(all, row).chain([support]).map(Option::unwrap_or_default))
    })
}

fn document(all: &Collection, alignment: &Alignment, notes: &[String]) -> Value {
    let rows = alignment.rows().iter().zip(alignment.support()).map(|(row, support)| {
        json!({"nodes": names(all, row).collect::<Vec<_>>(), "support": support.map(rounded)})
    });
    json!({
        "graphs": all.sources.iter().map(Source::name).collect::<Value>(),
        "rows": rows.collect::<Value>(),
        "stop": stop_word(alignment.stop()),
        "notes": notes,
    })
}
