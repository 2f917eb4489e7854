//! What the user is told on standard error.

use std::time::Duration;

use graphmatch::io::GraphFile;
use graphmatch::{Finding, Graph, Problem, Proof, Solution, Status, Stop};

use crate::inputs::Graphs;

/// What was merged, skipped or assumed, each with its file.
pub fn notes(graphs: &Graphs, files: &[GraphFile; 2]) -> Vec<String> {
    let each = graphs.paths().into_iter().zip(files);
    each.flat_map(|(path, file)| {
        file.notes.iter().map(|note| format!("{}: {note}", path.display()))
    })
    .collect()
}

pub fn of_inputs(graphs: &Graphs, files: &[GraphFile; 2]) -> String {
    let each = graphs.paths().into_iter().zip(files);
    let read =
        each.map(|(path, file)| format!("Read {}: {}.\n", path.display(), describe(&file.graph)));
    read.collect::<String>() + &of_notes(&notes(graphs, files))
}

pub fn of_notes(notes: &[String]) -> String {
    notes.iter().map(|note| format!("Note: {note}.\n")).collect()
}

fn describe(graph: &Graph) -> String {
    if let Some(points) = graph.points() {
        return format!("{} in {}D", counted(points.nrows(), "point"), points.ncols());
    }
    let direction = if graph.is_directed() { "directed" } else { "undirected" };
    let weighted = if graph.is_weighted() { ", weighted" } else { "" };
    let (nodes, edges) = (counted(graph.node_count(), "node"), counted(graph.edge_count(), "edge"));
    let more = [(graph.layers().len(), "layer"), (graph.attributes().len(), "attribute")];
    let more = more.iter().filter(|part| part.0 > 0).map(|&(count, noun)| counted(count, noun));
    more.fold(format!("{nodes}, {edges}, {direction}{weighted}"), |all, part| all + ", " + &part)
}

pub fn of_answer(method: &str, problem: &Problem, solution: &Solution, time: Duration) -> String {
    let (a, b, pairs) = (problem.a(), problem.b(), solution.matching().len());
    let approach = solution.approach().map_or(String::new(), |approach| format!(" ({approach})"));
    let mut lines = vec![format!("Method: {method}{approach}, {:.2} s.", time.as_secs_f64())];

    let mut counts = vec![format!("Matched {}", counted(pairs, "pair"))];
    if !problem.known_pairs().is_empty() {
        counts.push(format!("{} known", problem.known_pairs().len()));
    }
    if let Some(sure) = solution.sure_pairs() {
        counts.push(format!("{sure} sure (confidence {} or more)", Solution::SURE));
    }
    lines.push(counts.join(", ") + ".");
    let (left_a, left_b) = (a.node_count() - pairs, b.node_count() - pairs);
    if left_a + left_b > 0 {
        lines.push(format!(
            "Without a partner: {left_a} in the first file, {left_b} in the second."
        ));
    }

    let most = a.edge_count().min(b.edge_count());
    let kept = solution.edges_kept();
    // Rounded down, so that 100% means every edge.
    if let Some(per_mille) = (1000 * kept).checked_div(most) {
        let percent = per_mille as f64 / 10.0;
        let proof = match solution.bound() {
            bound if bound == kept => "; no matching keeps more".into(),
            bound if bound < most => format!("; no matching keeps more than {bound}"),
            _ => String::new(),
        };
        lines.push(format!("Kept {kept} of {} ({percent}%){proof}.", counted(most, "edge")));
    }
    lines.extend(of_stop(solution.stop()).map(String::from));
    lines.extend(
        solution.findings().iter().map(|finding| format!("Warning: {}.", warning(finding))),
    );
    lines.join("\n") + "\n"
}

fn warning(finding: &Finding) -> &'static str {
    match finding {
        Finding::NoRealMatch => "no real match was found; unrelated inputs would match as well",
        Finding::RivalAnswer => {
            "a quite different matching, such as a mirror image, fits nearly as well; one or two \
             pairs in --known would settle it"
        }
        Finding::MirrorImage => {
            "one set looks like a mirror image of the other; try --set mirror=true"
        }
        _ => "the method doubts its answer",
    }
}

/// The `measure` is what the objective is called.
pub fn of_proof(measure: &str, proof: &Proof, time: Duration) -> String {
    let verdict = match proof.status {
        Status::Optimal => "proved optimal".into(),
        _ => format!("and none is below {}", proof.bound),
    };
    let stop = of_stop(proof.stop).map_or(String::new(), |line| format!("{line}\n"));
    let notes = of_notes(proof.note.as_slice());
    format!("{measure} {}, {verdict}; {:.2} s.\n{stop}{notes}", proof.objective, time.as_secs_f64())
}

fn of_stop(stop: Stop) -> Option<&'static str> {
    match stop {
        Stop::Finished => None,
        Stop::TimeLimit => Some("Stopped at the time limit, with the best answer so far."),
        _ => Some("Stopped by Ctrl-C, with the best answer so far."),
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
