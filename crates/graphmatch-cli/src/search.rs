//! `graphmatch search`.

use std::path::PathBuf;
use std::time::Instant;

use clap::{Args, value_parser};
use graphmatch::Method;
use graphmatch::collection::{Hit, Index};
use graphmatch::io::stop_word;
use serde_json::{Value, json};

use crate::collection::Collection;
use crate::failure::Failure;
use crate::inputs::ReadingOptions;
use crate::job::{Job, Running};
use crate::settings::{changes, key_and_value};
use crate::summary;

const COLUMNS: [&str; 6] = ["query", "rank", "file", "graph", "distance", "bound"];

const EXAMPLES: &str = "\
The answer has a row for each graph found, nearest first. Queries, and the graphs of each file, are
counted from 1. The distance is a number of nodes and edges to delete and insert that is enough to
turn the query into the graph, and fewer than the bound are not.

Examples:
  graphmatch search new.edges library/*.edges
  graphmatch search queries.g6 collection.g6 --top 1 -o nearest.csv";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The graph to look for, or a file of many
    query: PathBuf,
    /// The collection. A graph6, GraphML or GML file may hold many graphs
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// How many graphs to list for each query
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u32).range(1..))]
    top: u32,
    /// Also match the last few candidates by this method, which takes longer
    #[arg(long, value_name = "NAME")]
    method: Option<String>,
    /// Change a setting of the method; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value, requires = "method")]
    set: Vec<(String, String)>,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    options: ReadingOptions,
}

pub(crate) fn run(arguments: &Arguments, start: Instant) -> Result<(), Failure> {
    let build = |name| Method::named(name)?.build(&changes(&arguments.set));
    let matcher = arguments.method.as_deref().map(build).transpose()?;
    let inputs: Vec<_> =
        arguments.files.iter().chain([&arguments.query]).map(PathBuf::as_path).collect();
    let job = Job::begin(&arguments.running, &inputs, start)?;
    let reading = arguments.options.reading();
    let queries = Collection::read(std::slice::from_ref(&arguments.query), &reading)?;
    let all = Collection::read(&arguments.files, &reading)?;
    [&queries, &all].into_iter().try_for_each(|part| part.check(&queries, Index::check))?;

    let mut notes = [queries.notes, all.notes].concat();
    notes.extend(summary::uncounted(all.graphs.iter().chain(&queries.graphs)));
    let index = Index::new(all.graphs, &job.reading())
        .map_err(|error| Failure::Other(error.to_string()))?;
    let (run, count) = (job.searching(), arguments.top as usize);
    let asked: Vec<_> = queries.graphs.iter().collect();
    let hits = index.search_each(&asked, count, matcher.as_deref(), &run)?;

    let row = |query: usize, rank: usize, hit: &Hit| -> [Value; 6] {
        let source = &all.sources[hit.graph];
        let (file, number) = (source.file.as_str().into(), source.number.unwrap_or(1).into());
        [query.into(), rank.into(), file, number, hit.distance.into(), hit.bound.into()]
    };
    let rows = (1..)
        .zip(&hits)
        .flat_map(|(query, hits)| (1..).zip(hits).map(move |(rank, hit)| row(query, rank, hit)));
    let stop = run.stop();
    job.finish(
        |mut out, style| match style {
            Some(style) => {
                let text =
                    |cell: Value| cell.as_str().map_or_else(|| cell.to_string(), String::from);
                style.write_row(&mut out, COLUMNS)?;
                rows.into_iter().try_for_each(|row| style.write_row(&mut out, row.map(text)))
            }
            None => {
                let results: Vec<Value> =
                    rows.map(|row| COLUMNS.into_iter().zip(row).collect()).collect();
                writeln!(
                    out,
                    "{}",
                    json!({"results": results, "stop": stop_word(stop), "notes": notes})
                )
            }
        },
        |time| {
            let (queries, graphs, seconds) = (asked.len(), all.sources.len(), time.as_secs_f64());
            format!("Queries: {queries}; graphs searched: {graphs}; {seconds:.2} s.\n")
                + &summary::of_stop(stop)
                + &summary::of_notes(&notes)
        },
    )
}
