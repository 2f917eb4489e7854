//! Whether two graphs are the same but for the order of their nodes.

use std::borrow::Cow;

use gm_core::{Graph, Matching, Node, Problem, Run};
use rayon::prelude::*;

use crate::colours::{self, NODES_PER_TASK};
use crate::descent::Descent;
use crate::effort::{Effort, GaveUp};
use crate::partition::Partition;

/// The outcome of [`isomorphism`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Isomorphism {
    /// There is one.
    Found {
        /// It keeps every edge, as was checked edge by edge.
        matching: Matching,
        /// Whether it is known to be the only one, so that neither graph has a symmetry.
        is_unique: bool,
    },
    /// There is none.
    Impossible,
    /// The search ran out of steps, or the run was stopped.
    Undecided,
}

/// Searches for a matching of all nodes that keeps every edge, its direction, and the known pairs.
/// If both graphs have weights, it keeps their ranks too, since each graph has its own unit.
///
/// Graphs that differ in size cost nothing, and those that differ in degrees O(n).
pub fn isomorphism(problem: &Problem, run: &Run) -> Isomorphism {
    match search(problem, run) {
        Ok(Some((matching, is_unique))) => Isomorphism::Found { matching, is_unique },
        // A stop between the two graphs' refinements makes them differ.
        Ok(None) if !run.should_stop() => Isomorphism::Impossible,
        _ => Isomorphism::Undecided,
    }
}

fn search(problem: &Problem, run: &Run) -> Result<Option<(Matching, bool)>, GaveUp> {
    let (a, b) = (problem.a(), problem.b());
    if a.node_count() != b.node_count() || a.edge_count() != b.edge_count() {
        return Ok(None);
    }
    let (fixed_a, fixed_b): (Vec<_>, Vec<_>) = problem.known_pairs().pairs().unzip();
    let (colours_a, colours_b) = (colours::by_degree(a, &fixed_a), colours::by_degree(b, &fixed_b));
    if colours::total(&colours_a) != colours::total(&colours_b) {
        return Ok(None);
    }
    let (a, b) = (&*comparable(a, b), &*comparable(b, a));
    let (colours_a, colours_b) =
        (colours::spread(a, colours_a, run), colours::spread(b, colours_b, run));
    if colours::total(&colours_a) != colours::total(&colours_b) {
        return Ok(None);
    }

    let mut effort = Effort::unlimited(run);
    let (mut of_a, mut of_b) =
        (Partition::of_colours(a, colours_a), Partition::of_colours(b, colours_b));
    if of_a.settle(&mut effort)? != of_b.settle(&mut effort)? {
        return Ok(None);
    }
    let open: Vec<_> = of_a.shared_cells().collect();
    let is_unique = open.is_empty();
    let descent = Descent::record(&mut of_a, None, open, &mut effort)?;
    effort.allow_search_of(a);
    if !descent.repeat(&mut of_b, None, &mut run.random(0), &mut effort)? {
        return Ok(None);
    }
    let pairs = of_a.order().iter().copied().zip(of_b.order().iter().copied());
    let matching = Matching::from_pairs(a.node_count(), b.node_count(), pairs).ok();
    // The search saw every edge but those between nodes that had no choice.
    Ok(matching.filter(|matching| keeps_every_edge(a, b, matching)).zip(Some(is_unique)))
}

/// `graph` with the ranks of its weights, or with no weights if `other` has none.
fn comparable<'g>(graph: &'g Graph, other: &Graph) -> Cow<'g, Graph> {
    if !graph.is_weighted() {
        return Cow::Borrowed(graph);
    }
    let (nodes, direction) = (graph.node_count(), graph.direction());
    let rebuilt = if other.is_weighted() {
        let mut edges: Vec<_> = graph.edges().collect();
        edges.par_sort_unstable_by(|x, y| x.2.total_cmp(&y.2));
        for (equals, rank) in edges.chunk_by_mut(|x, y| x.2 == y.2).zip(1_u32..) {
            equals.iter_mut().for_each(|edge| edge.2 = rank.into());
        }
        Graph::from_weighted_edges(nodes, direction, edges)
    } else {
        Graph::from_edges(nodes, direction, graph.edges().map(|(from, to, _)| (from, to)))
    };
    Cow::Owned(rebuilt.expect("the edges come from a graph"))
}

fn keeps_every_edge(a: &Graph, b: &Graph, matching: &Matching) -> bool {
    let weight_in_b = |from: Node, to: Node| {
        let arc = b.outgoing().find(matching.partner_of_a(from)?, matching.partner_of_a(to)?)?;
        Some(b.outgoing().weights().map_or(1.0, |weights| weights[arc]))
    };
    a.nodes().into_par_iter().with_min_len(NODES_PER_TASK).all(|from| {
        a.outgoing()
            .weighted_neighbours(from)
            .all(|(to, weight)| weight_in_b(from, to) == Some(weight))
    })
}
