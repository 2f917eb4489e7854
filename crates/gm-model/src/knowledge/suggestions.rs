//! The partners that the clues alone suggest for each node, found without comparing all pairs.

use gm_core::{Node, Run};
use rand::RngExt;
use rayon::prelude::*;

use super::Knowledge;

/// Partners suggested for each node.
const MOST_SUGGESTED: usize = 6;

/// Orders of the nodes, in each of which close nodes are likely to meet.
const ORDERS: u64 = 6;

/// A node is compared with at least this many to either side of it in each order. More find noisier
/// values.
const LEAST_REACH: usize = 16;

/// Smaller graphs reach as far as this many coordinates can be compared in all.
const COMPARISONS: usize = 30_000_000;

/// A cell of at most this many nodes is not split.
const CELL: usize = 8;

/// For each node of A, its suggested partners, best first.
pub(super) fn find(knowledge: &Knowledge, sizes: [usize; 2], run: &Run) -> Vec<Vec<Node>> {
    let total = sizes[0] + sizes[1];
    let mut places = Vec::new();
    for (side, nodes) in sizes.into_iter().enumerate() {
        for node in 0..nodes as Node {
            knowledge.clues.iter().for_each(|clue| clue.0.locate(side, node, &mut places));
        }
    }
    let width = places.len() / total;
    let reach = LEAST_REACH.max(COMPARISONS / (sizes[0] * width.max(1) * ORDERS as usize));
    let count = if width == 0 {
        0
    } else if reach >= total {
        1
    } else {
        ORDERS
    };
    let order = |stream: u64| {
        let mut order: Vec<(f32, Node)> = (0..total as Node).map(|node| (0.0, node)).collect();
        arrange(
            &mut order,
            &|node| &places[node as usize * width..][..width],
            stream + ORDERS,
            run,
        );
        let mut place_of = vec![0; total];
        order.iter().zip(0..).for_each(|(entry, place)| place_of[entry.1 as usize] = place);
        (order.into_iter().map(|entry| entry.1).collect(), place_of)
    };
    let orders: Vec<(Vec<Node>, Vec<u32>)> = (0..count).into_par_iter().map(order).collect();

    let suggest = |i: Node| {
        if run.should_stop() {
            return Vec::new();
        }
        let near = orders.iter().flat_map(|(order, place_of)| {
            let place = place_of[i as usize] as usize;
            &order[place.saturating_sub(reach)..total.min(place + reach + 1)]
        });
        let near = near.filter_map(|node| node.checked_sub(sizes[0] as Node));
        let listed = knowledge.clues.iter().flat_map(|clue| clue.0.listed(i));
        let mut nodes: Vec<Node> = near.chain(listed).collect();
        nodes.sort_unstable();
        nodes.dedup();
        // Each node starts its list elsewhere, so that equals do not all suggest the same partners.
        let turn = i as usize % nodes.len().max(1);
        nodes.rotate_left(turn);
        let terms = nodes.into_iter().map(|a| (knowledge.term(i, a), a));
        let mut best: Vec<_> = terms.filter(|term| term.0 > 0.0).collect();
        best.sort_by(|x, y| y.0.total_cmp(&x.0));
        best.iter().take(MOST_SUGGESTED).map(|term| term.1).collect()
    };
    (0..sizes[0] as Node).into_par_iter().with_min_len(64).map(suggest).collect()
}

/// Orders `nodes` as the leaves of a random projection tree (Dasgupta and Freund 2008).
fn arrange<'p>(
    nodes: &mut [(f32, Node)],
    place: &(impl Fn(Node) -> &'p [f32] + Sync),
    stream: u64,
    run: &Run,
) {
    if nodes.len() <= CELL || run.should_stop() {
        return;
    }
    let mut random = run.random(stream);
    let direction: Vec<f32> = place(0).iter().map(|_| random.random_range(-1.0..1.0)).collect();
    nodes.iter_mut().for_each(|(key, node)| *key = gm_simd::dot(place(*node), &direction));
    // Equal nodes of the two graphs must mingle.
    let mingled = |node: Node| node.wrapping_mul(0x9e37_79b9);
    let middle = nodes.len() / 2;
    nodes.select_nth_unstable_by(middle, |x, y| {
        x.0.total_cmp(&y.0).then(mingled(x.1).cmp(&mingled(y.1)))
    });
    for half in <[_; 2]>::from(nodes.split_at_mut(middle)) {
        arrange(half, place, random.random(), run);
    }
}
