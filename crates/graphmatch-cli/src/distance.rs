//! `graphmatch distance`.

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use graphmatch::io::{edits_json, read_labels, write_edits};
use graphmatch::qap::{Labels, Qap};
use graphmatch::{Problem, distance, edit_costs};

use crate::failure::Failure;
use crate::inputs::Graphs;
use crate::job::{Bounding, Job, Running};
use crate::settings::{changes, key_and_value};
use crate::summary;

const EXAMPLES: &str = "\
The answer is the list of edits. The costs are delete_node, insert_node, relabel_node, delete_edge
and insert_edge, each 1 unless it is set. A time limit is used in full unless the answer is proved.

Examples:
  graphmatch distance a.edges b.edges
  graphmatch distance a.edges b.edges --labels-a a.tsv --labels-b b.tsv --set relabel_node=0.5";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    graphs: Graphs,
    /// The labels of A's nodes, `node label` a line
    #[arg(long, value_name = "FILE", requires = "labels_b")]
    labels_a: Option<PathBuf>,
    /// The labels of B's nodes
    #[arg(long, value_name = "FILE", requires = "labels_a")]
    labels_b: Option<PathBuf>,
    /// Change the cost of one kind of edit; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
    set: Vec<(String, String)>,
    #[command(flatten)]
    bounding: Bounding,
    #[command(flatten)]
    running: Running,
}

pub(crate) fn run(arguments: &Arguments, start: Instant) -> Result<(), Failure> {
    let costs = edit_costs(&changes(&arguments.set))?;
    let label_files = arguments.labels_a.as_deref().zip(arguments.labels_b.as_deref());
    let mut inputs = arguments.graphs.all_paths();
    inputs.extend(label_files.into_iter().flat_map(<[_; 2]>::from));
    let job = Job::begin(&arguments.running, &inputs, start)?;

    let files = arguments.graphs.read(&job.reading())?;
    let (a, b) = (&files[0].graph, &files[1].graph);
    if a.points().is_some() {
        return Err(Failure::BadInput("edit distance needs edge lists, not point tables".into()));
    }
    let labels = match label_files {
        Some((of_a, of_b)) => Some(Labels::new(&read_labels(of_a, a)?, &read_labels(of_b, b)?)),
        None => None,
    };
    let (problem, qap) = (Problem::new(a, b)?, Qap::with_semidefinite(arguments.bounding.bound));
    let answer = distance(&qap, &problem, &costs, labels.as_ref(), &job.searching())?;

    let uncounted = summary::uncounted([a, b]);
    job.finish(
        |out, style| match style {
            Some(style) => write_edits(out, &problem, &answer.edits, style),
            None => {
                let mut document =
                    edits_json(&problem, &answer.matching, &answer.edits, &answer.proof);
                let read = summary::notes(&arguments.graphs, &files).into_iter();
                document["notes"] =
                    read.chain(uncounted.clone()).chain(answer.proof.note.clone()).collect();
                writeln!(out, "{document}")
            }
        },
        |time| {
            summary::of_inputs(&arguments.graphs, &files)
                + &summary::of_notes(uncounted.as_slice())
                + &summary::of_proof("Distance", &answer.proof, time)
        },
    )
}
