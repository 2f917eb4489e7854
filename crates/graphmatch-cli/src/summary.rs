//! What the user is told on standard error.

use std::time::Duration;

use graphmatch::draw::{Verdict, describe, describe_stop};
use graphmatch::io::GraphFile;
use graphmatch::{Graph, Problem, Proof, Solution, Status, Stop};

use crate::inputs::Graphs;

/// What was merged, skipped or assumed, each with its file.
pub(crate) fn notes(graphs: &Graphs, files: &[GraphFile; 2]) -> Vec<String> {
    let each = graphs.paths().into_iter().zip(files);
    each.flat_map(|(path, file)| {
        file.notes.iter().map(|note| format!("{}: {note}", path.display()))
    })
    .collect()
}

pub(crate) fn of_inputs(graphs: &Graphs, files: &[GraphFile; 2]) -> String {
    let each = graphs.paths().into_iter().zip(files);
    let read =
        each.map(|(path, file)| format!("Read {}: {}.\n", path.display(), describe(&file.graph)));
    read.collect::<String>() + &of_notes(&notes(graphs, files))
}

pub(crate) fn of_notes(notes: &[String]) -> String {
    notes.iter().map(|note| format!("Note: {note}.\n")).collect()
}

pub(crate) fn of_answer(
    method: &str,
    problem: &Problem,
    solution: &Solution,
    time: Duration,
) -> String {
    let approach = solution.approach().map_or(String::new(), |approach| format!(" ({approach})"));
    let mut lines = vec![format!("Method: {method}{approach}, {:.2} s.", time.as_secs_f64())];
    let verdict = Verdict::new(problem, solution);
    lines.extend(verdict.facts);
    lines.extend(verdict.warnings.iter().map(|warning| format!("Warning: {warning}")));
    lines.join("\n") + "\n"
}

/// The `measure` is what the objective is called.
pub(crate) fn of_proof(measure: &str, proof: &Proof, time: Duration) -> String {
    let verdict = match proof.status {
        Status::Optimal => "proved optimal".into(),
        _ => format!("and none is below {}", proof.bound),
    };
    let stop = of_stop(proof.stop);
    let notes = of_notes(proof.note.as_slice());
    format!("{measure} {}, {verdict}; {:.2} s.\n{stop}{notes}", proof.objective, time.as_secs_f64())
}

pub(crate) fn of_stop(stop: Stop) -> String {
    describe_stop(stop).map_or(String::new(), |line| format!("{line}\n"))
}

/// A note if the `graphs` have more than an edit distance counts.
pub(crate) fn uncounted<'g>(graphs: impl IntoIterator<Item = &'g Graph>) -> Option<String> {
    let has_more = |graph: &Graph| {
        graph.is_weighted() || graph.attributes().len() > 0 || graph.layers().len() > 1
    };
    let note = "edit distance does not count weights, attributes or kinds of edge";
    graphs.into_iter().any(has_more).then(|| note.into())
}
