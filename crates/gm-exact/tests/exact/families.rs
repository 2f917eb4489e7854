//! Graphs with much symmetry, or with none that counting neighbours can show. The tests and the
//! `speed` example share them.

use gm_core::{Direction::Undirected, Graph, Node, Random};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

fn graph(nodes: Node, edges: impl IntoIterator<Item = (Node, Node)>) -> Graph {
    Graph::from_edges(nodes as usize, Undirected, edges).unwrap()
}

fn joined_where(nodes: Node, joined: impl Fn(Node, Node) -> bool) -> Graph {
    graph(
        nodes,
        (0..nodes).flat_map(|x| (0..x).map(move |y| (x, y))).filter(|&(x, y)| joined(x, y)),
    )
}

pub(crate) fn union(parts: &[Graph]) -> Graph {
    let (mut nodes, mut edges) = (0, Vec::new());
    for part in parts {
        edges.extend(part.edges().map(|(from, to, _)| (nodes + from, nodes + to)));
        nodes += part.node_count() as Node;
    }
    graph(nodes, edges)
}

pub(crate) fn cycle(nodes: Node) -> Graph {
    graph(nodes, (0..nodes).map(|k| (k, (k + 1) % nodes)))
}

fn lattice(side: Node, wraps: bool) -> Graph {
    let steps = (0..side)
        .flat_map(|line| (0..side - Node::from(!wraps)).map(move |k| (line, k, (k + 1) % side)));
    graph(
        side * side,
        steps.flat_map(|(l, k, next)| {
            [(l * side + k, l * side + next), (k * side + l, next * side + l)]
        }),
    )
}

pub(crate) fn rook() -> Graph {
    joined_where(16, |x, y| x / 4 == y / 4 || x % 4 == y % 4)
}

pub(crate) fn shrikhande() -> Graph {
    let step = |x: Node, y: Node| ((x / 4 + 4 - y / 4) % 4, (x + 4 - y % 4) % 4);
    joined_where(16, |x, y| matches!(step(x, y), (0, 1 | 3) | (1 | 3, 0) | (1, 1) | (3, 3)))
}

/// A cycle with a random perfect matching across it.
pub(crate) fn cubic(nodes: Node, random: &mut Random) -> Graph {
    let mut ends: Vec<Node> = (0..nodes).collect();
    loop {
        ends.shuffle(random);
        let ring = (0..nodes).map(|k| (k, (k + 1) % nodes));
        let graph = graph(nodes, ring.chain(ends.chunks(2).map(|pair| (pair[0], pair[1]))));
        if 2 * graph.edge_count() == 3 * nodes as usize {
            return graph;
        }
    }
}

/// Each family at about `n` nodes, with its number of orbits where that is plain.
pub(crate) fn all(n: Node, random: &mut Random) -> Vec<(&'static str, Graph, Option<Node>)> {
    let (side, bits) = (n.isqrt(), n.ilog2());
    let corners = (0..1 << bits).flat_map(|x| (0..bits).map(move |bit| (x, x ^ 1 << bit)));
    let pairs: Vec<Node> = (0..32).filter(|set: &Node| set.count_ones() == 2).collect();
    let squares: Vec<Node> = (0..101).map(|x| x * x % 101).collect();
    let regular: Vec<_> =
        (0..n / 16).map(|k| if k % 3 == 0 { rook() } else { shrikhande() }).collect();
    let cycles: Vec<_> = (3..(2 * n).isqrt()).map(cycle).collect();
    let cubics: Vec<_> = (0..n / 100).map(|_| cubic(100, random)).collect();
    let half = side.div_ceil(2);
    vec![
        ("path", graph(n, (1..n).map(|k| (k - 1, k))), Some(n.div_ceil(2))),
        ("cycle", cycle(n), Some(1)),
        ("grid", lattice(side, false), Some(half * (half + 1) / 2)),
        ("torus", lattice(side, true), Some(1)),
        ("hypercube", graph(1 << bits, corners), Some(1)),
        ("star", graph(n, (1..n).map(|k| (0, k))), Some(2)),
        (
            "binary tree",
            graph((1 << bits) - 1, (1..(1 << bits) - 1).map(|k| (k, (k - 1) / 2))),
            Some(bits),
        ),
        ("random tree", graph(n, (1..n).map(|k| (k, random.random_range(0..k)))), None),
        ("random 3-regular", cubic(n, random), Some(n)),
        ("many 3-regular", union(&cubics), Some(n)),
        ("many cycles", union(&cycles), Some(cycles.len() as Node)),
        ("two long cycles", union(&[cycle(n / 2 - 1), cycle(n / 2 + 1)]), Some(2)),
        ("rook's and Shrikhande", union(&regular), Some(2)),
        ("Petersen", joined_where(10, |x, y| pairs[x as usize] & pairs[y as usize] == 0), Some(1)),
        ("Paley", joined_where(101, |x, y| squares.contains(&(x - y))), Some(1)),
    ]
}

/// A shuffled, connected, induced piece of `graph`, grown along random edges.
pub(crate) fn piece(graph: &Graph, size: usize, random: &mut Random) -> Graph {
    let mut nodes: Vec<Node> = Vec::new();
    while nodes.len() < size {
        let around = nodes.iter().flat_map(|&node| graph.neighbours(node));
        let rim: Vec<Node> = around.filter(|end| !nodes.contains(end)).copied().collect();
        match rim.choose(random) {
            Some(&next) => nodes.push(next),
            None => nodes = vec![random.random_range(graph.nodes())],
        }
    }
    nodes.shuffle(random);
    graph.subgraph(&nodes).unwrap()
}
