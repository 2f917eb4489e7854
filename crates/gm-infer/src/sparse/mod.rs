//! The sparse form: a few anchors, from which the matching spreads along the edges. Time and memory
//! grow with the edges.

mod hubless;
mod percolation;

use gm_core::{Matching, Node, Result, Run};
use gm_model::{Model, Network, knob};

use crate::dense;
use percolation::{CLEAR_BARS, EVERY_BAR, percolate};

/// Starts whose anchors are the sure pairs of the dense form on the nodes of highest degree. None
/// if those nodes share too few edges, and no pairs are known.
pub(crate) fn from_hubs(model: &Model, run: &Run) -> Result<Vec<Matching>> {
    let nothing = Matching::empty(model.a.node_count(), model.b.node_count());
    let mut rivals = match free_hubs(model, &nothing) {
        Some([ours, theirs]) => dense::rivals(model, [&ours, &theirs], knob!("ANCHOR", 0.9), run)?,
        None if model.known().is_empty() => Vec::new(),
        None => vec![nothing],
    };
    // Beliefs that found little would only spread errors, slowly.
    let most = rivals.iter().map(Matching::len).max().unwrap_or(0);
    rivals.retain(|anchors| anchors.len() * 3 >= most * 2);
    rivals.iter().zip(0..).map(|(anchors, index)| spread(model, anchors, index, run)).collect()
}

/// Spreads from `anchors`. A community that hangs by a few edges cannot be entered from outside, so
/// the hubs that are left over get anchors of their own.
fn spread(model: &Model, anchors: &Matching, index: usize, run: &Run) -> Result<Matching> {
    let mut matching = percolate(model, anchors, CLEAR_BARS, run);
    for _ in 0..knob!("AGAIN", 3) as usize {
        let Some([ours, theirs]) = free_hubs(model, &matching).filter(|_| !run.should_stop())
        else {
            break;
        };
        let found = dense::answer(model, [&ours, &theirs], index, knob!("ANCHOR", 0.9), run)?;
        if knob!("DEBUG", 0) > 0.0 {
            eprintln!("again {} + {} of {}", matching.len(), found.len(), ours.len());
        }
        if found.len() * 5 < ours.len().min(theirs.len()) {
            break;
        }
        found.pairs().for_each(|(i, a)| _ = matching.try_pair(i, a));
        matching = percolate(model, &matching, CLEAR_BARS, run);
    }
    Ok(percolate(model, &matching, EVERY_BAR, run))
}

/// A start whose anchors are nodes with neighbourhoods that only one node of the other graph fits.
pub(crate) fn from_signatures(model: &Model, run: &Run) -> Matching {
    percolate(model, &hubless::anchors(model, run), EVERY_BAR, run)
}

/// As many free nodes of highest degree, of A and of B, as the dense form takes; or none, if they
/// have too few links among them for beliefs to spread.
fn free_hubs(model: &Model, matching: &Matching) -> Option<[Vec<Node>; 2]> {
    let free: [Vec<Node>; 2] = [
        model
            .a
            .by_degree()
            .iter()
            .copied()
            .filter(|&i| matching.partner_of_a(i).is_none())
            .collect(),
        model
            .b
            .by_degree()
            .iter()
            .copied()
            .filter(|&a| matching.partner_of_b(a).is_none())
            .collect(),
    ];
    let small = free[0].len().min(free[1].len());
    if small == 0 || model.is_mesh() {
        return None;
    }
    // The same share of each graph, since a hub is a hub in both; but a small graph is taken whole.
    let pairs = knob!("HUBS", 2_250_000) as usize;
    let share = (pairs as f64 / (free[0].len() * free[1].len()) as f64).sqrt().min(1.0);
    let of_small = ((share * small as f64) as usize).max(small.min(200));
    let hubs = free.map(|nodes| {
        highest(&nodes, if nodes.len() == small { of_small } else { pairs / of_small }).to_vec()
    });
    (are_linked(&model.a, &hubs[0]) && are_linked(&model.b, &hubs[1])).then_some(hubs)
}

/// The last `count` of nodes that are ordered by degree.
fn highest(by_degree: &[Node], count: usize) -> &[Node] {
    &by_degree[by_degree.len().saturating_sub(count)..]
}

fn are_linked(network: &Network, hubs: &[Node]) -> bool {
    let mut is_hub = vec![false; network.node_count()];
    hubs.iter().for_each(|&hub| is_hub[hub as usize] = true);
    let links =
        hubs.iter().flat_map(|&hub| network.links(hub)).filter(|link| is_hub[link.node as usize]);
    links.count() as f32 >= knob!("LINKED", 2.0) * hubs.len() as f32
}
