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

/// The field's usual measures of how much structure a matching conserves. As is the custom, they
/// are taken from the graph with fewer nodes into the other; from A into B if the two are equal.
/// A share of no edges is 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scores {
    /// See [`edges_kept`].
    pub edges_kept: usize,
    /// The share of the smaller graph's edges that are kept.
    pub edge_correctness: f64,
    /// The share of the larger graph's edges between matched nodes that are kept.
    pub induced_conserved_structure: f64,
    /// S³, the symmetric substructure score: the share kept of both those sets of edges together.
    pub s3: f64,
    /// The nodes of the largest part that kept edges connect, in either direction.
    pub common_part_nodes: usize,
    /// The kept edges in that part.
    pub common_part_edges: usize,
}

impl Scores {
    /// Measures `matching` in O(m log m) time.
    pub fn new(a: &Graph, b: &Graph, matching: &Matching) -> Self {
        if a.node_count() > b.node_count() {
            return Self::new(b, a, &matching.clone().reversed());
        }
        let kept = edges_kept(a, b, matching);
        let is_matched = |node| matching.partner_of_b(node).is_some();
        let induced = b.edges().filter(|&(from, to, _)| is_matched(from) && is_matched(to)).count();
        let share_of = |edges: usize| if edges == 0 { 1.0 } else { kept as f64 / edges as f64 };
        let (common_part_nodes, common_part_edges) = largest_common_part(a, b, matching);
        Self {
            edges_kept: kept,
            edge_correctness: share_of(a.edge_count()),
            induced_conserved_structure: share_of(induced),
            s3: share_of(a.edge_count() + induced - kept),
            common_part_nodes,
            common_part_edges,
        }
    }
}

/// The nodes and edges of the connected part with the most nodes, among the kept edges.
fn largest_common_part(a: &Graph, b: &Graph, matching: &Matching) -> (usize, usize) {
    let is_kept = |from, to| {
        let images = matching.partner_of_a(from).zip(matching.partner_of_a(to));
        images.is_some_and(|(from, to)| b.has_edge(from, to))
    };
    let mut seen = vec![false; a.node_count()];
    let mut waiting = Vec::new();
    let parts = matching.pairs().map(|(root, _)| {
        let (mut nodes, mut edges) = (0, 0);
        waiting.push(root);
        while let Some(node) = waiting.pop() {
            if std::mem::replace(&mut seen[node as usize], true) {
                continue;
            }
            nodes += 1;
            for &to in a.neighbours(node).iter().filter(|&&to| is_kept(node, to)) {
                edges += usize::from(a.is_directed() || node <= to);
                waiting.push(to);
            }
            if a.is_directed() {
                waiting.extend(
                    a.incoming().neighbours(node).iter().filter(|&&from| is_kept(from, node)),
                );
            }
        }
        (nodes, edges)
    });
    parts.max().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Direction::{Directed, Undirected};

    #[test]
    fn the_measures_are_taken_from_the_smaller_graph() {
        let a = Graph::from_edges(5, Undirected, [(0, 1), (1, 2), (2, 3), (3, 4)]).unwrap();
        let edges = [(5, 3), (3, 1), (0, 2), (5, 1), (5, 0), (4, 0)];
        let b = Graph::from_edges(6, Undirected, edges).unwrap();
        let matching = Matching::from_pairs(5, 6, (0..).zip([5, 3, 1, 0, 2])).unwrap();
        let scores = Scores::new(&a, &b, &matching);
        assert_eq!((scores.edges_kept, scores.edge_correctness), (3, 0.75));
        assert_eq!((scores.induced_conserved_structure, scores.s3), (0.6, 0.5));
        assert_eq!((scores.common_part_nodes, scores.common_part_edges), (3, 2));
        assert_eq!(Scores::new(&b, &a, &matching.reversed()), scores);
    }

    #[test]
    fn the_common_part_is_connected_in_either_direction() {
        let a = Graph::from_edges(4, Directed, [(1, 0), (1, 2), (2, 2), (2, 3)]).unwrap();
        let b = Graph::from_edges(4, Directed, [(2, 3), (2, 1), (1, 1), (0, 1)]).unwrap();
        let scores =
            Scores::new(&a, &b, &Matching::from_pairs(4, 4, (0..).zip([3, 2, 1, 0])).unwrap());
        assert_eq!((scores.common_part_nodes, scores.common_part_edges), (3, 3));
    }
}
