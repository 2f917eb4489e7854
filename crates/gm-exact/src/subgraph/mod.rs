//! Where a small graph lies in a larger one.

mod domains;
mod search;
mod side;

use std::collections::HashSet;

use gm_core::{Matching, Node, Problem, Run};

use crate::effort::Effort;
use domains::Domains;
use search::{End, Search};

/// A graph with more nodes than this is not searched for.
const MOST_PLACED_NODES: usize = 1000;

/// Steps for each pair of a node of one graph and a node of the other, and in all. More place
/// harder graphs, and delay the answer where there is no exact copy.
const STEPS_PER_PAIR: u64 = 4000;
const LEAST_STEPS: u64 = 6_000_000;
const MOST_STEPS: u64 = 60_000_000;

/// Those steps divided by these are allowed besides, for listing all placements and for drawing more.
const LISTING_SHARE: u64 = 4;
const DRAWING_SHARE: u64 = 2;

/// The outcome of [`placements`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placements {
    /// Different matchings from A to B, each of which keeps every edge of the smaller graph.
    pub matchings: Vec<Matching>,
    /// Whether they are induced: the larger graph has no other edge between the matched nodes.
    pub induced: bool,
    /// Whether there is no other of their kind; if none was found, whether there is none at all.
    /// Otherwise each was drawn by a search of its own, in a random order, which favours
    /// placements that are easy to find.
    pub exhaustive: bool,
}

/// Finds up to `most` exact copies of the graph with fewer nodes in the other, drawn with the run's
/// seed: induced ones if it finds any, and else any that keep every edge. They keep directions,
/// loops and known pairs. Weights are not looked at. A graph of over 1,000 nodes is not searched for.
pub fn placements(problem: &Problem, most: usize, run: &Run) -> Placements {
    let size = |graph: &gm_core::Graph| (graph.node_count(), graph.edge_count());
    let swapped = size(problem.a()) > size(problem.b());
    let turned = |matching: Matching| if swapped { matching.reversed() } else { matching };
    let (small, large) =
        if swapped { (problem.b(), problem.a()) } else { (problem.a(), problem.b()) };
    if small.edge_count() > large.edge_count() {
        return Placements { exhaustive: true, ..Placements::default() };
    }
    if small.node_count() > MOST_PLACED_NODES || most == 0 {
        return Placements::default();
    }
    let known = turned(problem.known_pairs().clone());
    let steps = (STEPS_PER_PAIR * (small.node_count() * large.node_count()) as u64)
        .clamp(LEAST_STEPS, MOST_STEPS);
    let of_kind = |induced: bool| {
        let domains = Domains::new(small, large, &known, induced);
        let mut search = Search::new(domains, run.random(induced.into()), Effort::unlimited(run));
        let (images, exhaustive) = collect(&mut search, most, steps);
        let matchings = images.into_iter().filter_map(|images| {
            Matching::from_pairs(small.node_count(), large.node_count(), (0..).zip(images)).ok()
        });
        Placements { matchings: matchings.map(turned).collect(), induced, exhaustive }
    };
    Some(of_kind(true))
        .filter(|found| !found.matchings.is_empty())
        .unwrap_or_else(|| of_kind(false))
}

/// Up to `most` placements, and whether those are all.
fn collect(search: &mut Search, most: usize, steps: u64) -> (Vec<Vec<Node>>, bool) {
    let list_all = |search: &mut Search| {
        search.effort.allow(steps / LISTING_SHARE);
        search.list(most.saturating_add(1), u64::MAX)
    };
    let first = match list_all(search) {
        (all, End::Exhausted) => return (all, true),
        (mut some, _) if !some.is_empty() => some.swap_remove(0),
        _ => {
            search.effort.allow(steps);
            let first = match search.draw() {
                Ok(Some(first)) => first,
                outcome => return (Vec::new(), outcome.is_ok()),
            };
            // The search has now learnt which nodes are hard to place, and may get through.
            if let (all, End::Exhausted) = list_all(search) {
                return (all, true);
            }
            first
        }
    };
    // Neighbours in one search differ in a node or two, and would make the rest look certain.
    search.effort.allow(steps / DRAWING_SHARE);
    let draws = std::iter::from_fn(|| search.draw().ok().flatten()).take(most.saturating_mul(2));
    let mut seen = HashSet::new();
    let different =
        std::iter::once(first).chain(draws).filter(|images| seen.insert(images.clone()));
    (different.take(most).collect(), false)
}
