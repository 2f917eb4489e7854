//! The first rounds of colour refinement, by hashing. They read memory in order and share out among
//! threads, and in most networks they leave little for the [`crate::partition`] to do.

use gm_core::{Graph, Node, Run};
use rayon::prelude::*;

/// More rounds tell more nodes apart, at one pass over the edges each.
const ROUNDS: usize = 2;

/// Nodes for one thread at a time: a small graph is not worth sharing out.
pub(crate) const NODES_PER_TASK: usize = 8192;

/// A hash of two words, in which their order matters.
#[inline]
pub(crate) fn mix(x: u64, y: u64) -> u64 {
    let fold = |product: u128| product as u64 ^ (product >> 64) as u64;
    let scramble =
        |word: u64| fold(u128::from(word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15);
    scramble(scramble(x).wrapping_add(y))
}

/// Calls `visit` with the other end of each arc at `node`, and a label for its direction and
/// weight. Sums of labels are equal only for the same labels, but for a chance of 2⁻⁶⁴.
#[inline(always)]
pub(crate) fn for_each_arc(graph: &Graph, node: Node, mut visit: impl FnMut(Node, u64)) {
    let sides = [(graph.outgoing(), 1), (graph.incoming(), 1 << 32)];
    for &(side, direction) in &sides[..1 + usize::from(graph.is_directed())] {
        let ends = side.neighbours(node).iter().copied();
        match side.weights() {
            None => ends.for_each(|end| visit(end, direction)),
            Some(weights) => ends.zip(&weights[side.span(node)]).for_each(|(end, weight)| {
                // Adding zero gives −0 the bits of 0.
                visit(end, mix(direction, (weight + 0.0).to_bits()));
            }),
        }
    }
}

/// The number of arcs that [`for_each_arc`] visits.
#[inline]
pub(crate) fn arcs_at(graph: &Graph, node: Node) -> usize {
    graph.outgoing().degree(node)
        + if graph.is_directed() { graph.incoming().degree(node) } else { 0 }
}

/// A colour for each node, from its degrees and its place among the `fixed` nodes.
pub(crate) fn by_degree(graph: &Graph, fixed: &[Node]) -> Vec<u64> {
    let degrees =
        |node| mix(graph.outgoing().degree(node) as u64, graph.incoming().degree(node) as u64);
    let mut colours: Vec<u64> = graph.nodes().map(degrees).collect();
    for (&node, place) in fixed.iter().zip(0..) {
        colours[node as usize] = mix(colours[node as usize], place);
    }
    colours
}

/// Adds to each colour those of the nodes near it, and loops and weights.
pub(crate) fn spread(graph: &Graph, mut colours: Vec<u64>, run: &Run) -> Vec<u64> {
    for _ in (0..ROUNDS).take_while(|_| graph.node_count() < NODES_PER_TASK || !run.should_stop()) {
        let recolour = |node: Node| {
            let mut around = 0_u64;
            for_each_arc(graph, node, |end, label| {
                let colour = if end == node { 0 } else { colours[end as usize] };
                around = around.wrapping_add(mix(label, colour));
            });
            mix(colours[node as usize], around)
        };
        colours =
            graph.nodes().into_par_iter().with_min_len(NODES_PER_TASK).map(recolour).collect();
    }
    colours
}

/// The same for any order of the same colours.
pub(crate) fn total(colours: &[u64]) -> u64 {
    colours.iter().fold(0, |total, &colour| total.wrapping_add(colour))
}
