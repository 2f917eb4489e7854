//! `graphmatch info`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use graphmatch::Graph;
use graphmatch::io::{GraphFile, attribute_type, read_collection};
use serde_json::{Map, Value, json};

use crate::failure::Failure;
use crate::inputs::{ReadingOptions, check_standard_input};
use crate::output::Output;

/// Enough names to see whether the right column was read.
const SHOWN_NAMES: usize = 5;

const EXAMPLES: &str = "\
The notes say what was merged, ignored or assumed. Of a file with many graphs, the first is described.

Examples:
  graphmatch info network.graphml.gz
  graphmatch info contacts.txt --columns from,to,time --json
  graphmatch info edges.csv --nodes nodes.csv";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// A graph or a point table; - for standard input
    file: PathBuf,
    /// A table of its nodes: a name, then attributes
    #[arg(long, value_name = "FILE")]
    nodes: Option<PathBuf>,
    /// Give one JSON document in place of the list
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: ReadingOptions,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    check_standard_input(&[&[&*arguments.file], arguments.nodes.as_deref().as_slice()].concat())?;
    let mut reading = arguments.options.reading();
    reading.nodes = arguments.nodes.clone();
    let facts = facts(&read_collection(&arguments.file, reading)?);
    Output::Standard.write(|out| {
        if arguments.json {
            let facts = facts.into_iter().map(|(name, value)| (name.into(), value));
            writeln!(out, "{}", Value::Object(facts.collect()))
        } else {
            facts.iter().try_for_each(|(name, value)| write_fact(out, name, value))
        }
    })
}

fn facts(files: &[GraphFile]) -> Vec<(&'static str, Value)> {
    let GraphFile { graph, format, notes, .. } = &files[0];
    let attributes =
        graph.attributes().map(|(name, all)| (name.into(), attribute_type(all).into()));
    let layers = graph.layers().map(|(name, layer)| (name.into(), layer.edge_count().into()));
    let is_isolated =
        |&node: &_| graph.neighbours(node).is_empty() && graph.incoming().degree(node) == 0;
    vec![
        ("format", format.name().into()),
        ("graphs", files.len().into()),
        ("nodes", graph.node_count().into()),
        ("edges", graph.edge_count().into()),
        ("directed", graph.is_directed().into()),
        ("weighted", graph.is_weighted().into()),
        ("weights", weights(graph)),
        ("loops", graph.nodes().filter(|&node| graph.has_edge(node, node)).count().into()),
        ("isolated_nodes", graph.nodes().filter(is_isolated).count().into()),
        ("dimensions", graph.points().map(|points| points.ncols()).into()),
        ("first_names", graph.nodes().take(SHOWN_NAMES).map(|node| graph.name(node)).collect()),
        ("attributes", attributes.collect::<Map<_, _>>().into()),
        ("layers", layers.collect::<Map<_, _>>().into()),
        ("notes", notes.as_slice().into()),
    ]
}

fn weights(graph: &Graph) -> Value {
    let all = || graph.edges().map(|edge| edge.2);
    let (least, most) = (all().reduce(f64::min), all().reduce(f64::max));
    let total = all().sum::<f64>().clamp(f64::MIN, f64::MAX);
    graph.is_weighted().then(|| json!({"least": least, "most": most, "total": total})).into()
}

fn write_fact(out: &mut dyn Write, name: &str, value: &Value) -> io::Result<()> {
    let plain = |value: &Value| match value {
        Value::String(text) => text.clone(),
        Value::Bool(is) => if *is { "yes" } else { "no" }.into(),
        other => other.to_string(),
    };
    let parts: Vec<String> = match value {
        Value::Null => Vec::new(),
        Value::Array(notes) if name == "notes" => {
            return notes.iter().try_for_each(|note| write_fact(out, "note", note));
        }
        Value::Array(items) => items.iter().map(plain).collect(),
        Value::Object(items) => {
            items.iter().map(|(key, item)| format!("{key}: {}", plain(item))).collect()
        }
        one => vec![plain(one)],
    };
    if parts.is_empty() {
        return Ok(());
    }
    writeln!(out, "{:<16}{}", name.replace('_', " "), parts.join(", "))
}
