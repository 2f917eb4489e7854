//! The sparse form: a few anchors, from which the matching spreads along the edges. Time and memory
//! grow with the edges.

mod hubless;
mod percolation;

use gm_core::{Matching, Node, Result, Run};
use gm_model::{Model, Network, knob};

use crate::dense::Beliefs;
use percolation::percolate;

/// Starts whose anchors are the sure pairs of the dense form on the nodes of highest degree. None
/// if those nodes share too few edges, and no pairs are known.
pub(crate) fn from_hubs(model: &Model, run: &Run) -> Result<Vec<Matching>> {
    let sizes = [model.a.node_count(), model.b.node_count()];
    // The same share of each graph, since a hub is a hub in both; but a small graph is taken whole.
    let pairs = knob!("HUBS", 2_250_000) as usize;
    let small = sizes[0].min(sizes[1]);
    let share = (pairs as f64 / (sizes[0] * sizes[1]) as f64).sqrt();
    let of_small = ((share * small as f64) as usize).max(small.min(200));
    let counts = sizes.map(|size| if size == small { of_small } else { pairs / of_small });
    let hubs = [highest(&model.a, counts[0]), highest(&model.b, counts[1])];

    let mut anchors = Vec::new();
    if are_linked(&model.a, hubs[0]) && are_linked(&model.b, hubs[1]) && !model.is_mesh() {
        anchors = Beliefs::rivals(model, hubs, knob!("ANCHOR", 0.9), run)?;
    } else if !model.known().is_empty() {
        anchors.push(model.known().clone());
    }
    Ok(anchors.iter().map(|anchors| percolate(model, anchors, run)).collect())
}

/// A start whose anchors are nodes with neighbourhoods that only one node of the other graph fits.
pub(crate) fn from_signatures(model: &Model, run: &Run) -> [Matching; 1] {
    [percolate(model, &hubless::anchors(model, run), run)]
}

/// The `count` nodes of highest degree.
fn highest(network: &Network, count: usize) -> &[Node] {
    &network.by_degree()[network.node_count().saturating_sub(count)..]
}

/// Whether `hubs` have enough links among them for beliefs to spread.
fn are_linked(network: &Network, hubs: &[Node]) -> bool {
    let mut is_hub = vec![false; network.node_count()];
    hubs.iter().for_each(|&hub| is_hub[hub as usize] = true);
    let links =
        hubs.iter().flat_map(|&hub| network.links(hub)).filter(|link| is_hub[link.node as usize]);
    links.count() as f32 >= knob!("LINKED", 2.5) * hubs.len() as f32
}
