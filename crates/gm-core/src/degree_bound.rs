//! The cheapest bound on the edges that a matching can keep.

use crate::{Adjacency, Graph, Node};

/// No matching keeps more edges than this: a node keeps at most as many as it and its partner both
/// have, and pairing the nodes in order of degree makes the most of that. Takes O(n) time.
pub fn most_edges_kept(a: &Graph, b: &Graph) -> usize {
    let arcs = shared_degrees(a.outgoing(), b.outgoing());
    let most = if a.is_directed() {
        arcs.min(shared_degrees(a.incoming(), b.incoming()))
    } else {
        // An edge is two arcs, and a loop is one.
        let loops = |graph: &Graph| 2 * graph.edge_count() - graph.outgoing().arc_count();
        (arcs + loops(a).min(loops(b))) / 2
    };
    most.min(a.edge_count()).min(b.edge_count())
}

fn shared_degrees(a: &Adjacency, b: &Adjacency) -> usize {
    let (a, b) = (nodes_with_at_least(a), nodes_with_at_least(b));
    a.into_iter().zip(b).skip(1).map(|(a, b)| a.min(b)).sum()
}

/// For each degree, the number of nodes that reach it.
fn nodes_with_at_least(arcs: &Adjacency) -> Vec<usize> {
    let degrees = (0..arcs.node_count() as Node).map(|node| arcs.degree(node));
    let mut counts = vec![0; degrees.clone().max().unwrap_or(0) + 1];
    degrees.for_each(|degree| counts[degree] += 1);
    for degree in (1..counts.len()).rev() {
        counts[degree - 1] += counts[degree];
    }
    counts
}
