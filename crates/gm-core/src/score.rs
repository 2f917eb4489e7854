//! Measures of a matching.

use rayon::prelude::*;

use crate::{Graph, Matching, Node};

/// Nodes for one thread at a time: a small graph is not worth sharing out.
const NODES_PER_TASK: usize = 4096;

/// The number of edges of `a` that `matching` maps onto edges of `b`.
pub fn edges_kept(a: &Graph, b: &Graph, matching: &Matching) -> usize {
    let kept_at = |from: Node| {
        let Some(image) = matching.partner_of_a(from) else { return 0 };
        a.neighbours(from)
            .iter()
            .filter(|&&to| a.is_directed() || from <= to)
            .filter_map(|&to| matching.partner_of_a(to))
            .filter(|&to| b.has_edge(image, to))
            .count()
    };
    a.nodes().into_par_iter().with_min_len(NODES_PER_TASK).map(kept_at).sum()
}

/// The share of the pairs in `truth` that `matching` contains; 1 if there are none to find.
pub fn accuracy(matching: &Matching, truth: &Matching) -> f64 {
    if truth.is_empty() {
        return 1.0;
    }
    let right = truth.pairs().filter(|&(a, b)| matching.partner_of_a(a) == Some(b));
    right.count() as f64 / truth.len() as f64
}
