//! Shuffled pairs of graphs with their true matching.

use gm_core::{Graph, Matching, Node, Random, Result, edges_kept};
use ndarray::{Array2, ArrayView2, Axis};
use rand::RngExt;
use rand::seq::{IteratorRandom, SliceRandom};

use crate::check_probability;

/// Two graphs in random node order, and which node is which.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pair {
    /// The first graph.
    pub a: Graph,
    /// The second graph.
    pub b: Graph,
    /// The true matching. A node that it leaves out has no partner.
    pub truth: Matching,
}

impl Pair {
    /// Shuffles two graphs whose first `shared` nodes correspond, index by index.
    pub fn shuffled(a: &Graph, b: &Graph, shared: usize, random: &mut Random) -> Result<Self> {
        Self::of_nodes((a, a.nodes().collect()), (b, b.nodes().collect()), shared, random)
    }

    /// Two exact copies of `graph`.
    pub fn copies(graph: &Graph, random: &mut Random) -> Result<Self> {
        Self::shuffled(graph, graph, graph.node_count(), random)
    }

    /// Two copies of `graph`, each of which loses each edge with probability `loss`.
    pub fn thinned(graph: &Graph, loss: f64, random: &mut Random) -> Result<Self> {
        let (a, b) = (thinned(graph, loss, random)?, thinned(graph, loss, random)?);
        Self::shuffled(&a, &b, graph.node_count(), random)
    }

    /// Two induced subgraphs of `graph`, each on its own random share of the nodes.
    pub fn overlapping(graph: &Graph, shares: [f64; 2], random: &mut Random) -> Result<Self> {
        let mut part = |share: f64| -> Result<_> {
            check_probability("the share of nodes", share)?;
            let mut nodes: Vec<Node> = graph.nodes().collect();
            nodes.shuffle(random);
            nodes.truncate((share * nodes.len() as f64).round() as usize);
            Ok((graph, nodes))
        };
        let (a, b) = (part(shares[0])?, part(shares[1])?);
        Self::of_nodes(a, b, graph.node_count(), random)
    }

    /// A `matrix` with a row and a column for each node of B, cut down to the true partners of A's
    /// nodes and put in their order.
    pub fn in_order_of_a(&self, matrix: ArrayView2<f64>) -> Array2<f64> {
        let partners: Vec<usize> = self.truth.pairs().map(|(_, b)| b as usize).collect();
        matrix.select(Axis(0), &partners).select(Axis(1), &partners)
    }

    /// Whether `matching` is the truth up to a symmetry of A, where A is a copy of an induced
    /// subgraph of B: it takes the true partners, in any order that keeps every edge.
    pub fn is_solved_by(&self, matching: &Matching) -> bool {
        self.truth.pairs().all(|(_, b)| matching.partner_of_b(b).is_some())
            && edges_kept(&self.a, &self.b, matching) == self.a.edge_count()
    }

    fn of_nodes(
        (a, mut nodes_a): (&Graph, Vec<Node>),
        (b, mut nodes_b): (&Graph, Vec<Node>),
        shared: usize,
        random: &mut Random,
    ) -> Result<Self> {
        nodes_a.shuffle(random);
        nodes_b.shuffle(random);
        let mut place_in_b = vec![None; b.node_count()];
        for (&old, new) in nodes_b.iter().zip(0..) {
            place_in_b[old as usize] = Some(new);
        }
        place_in_b.truncate(shared);
        let pairs = (0..)
            .zip(&nodes_a)
            .filter_map(|(new, &old)| Some((new, (*place_in_b.get(old as usize)?)?)));
        let truth = Matching::from_pairs(nodes_a.len(), nodes_b.len(), pairs)?;
        Ok(Self { a: a.subgraph(&nodes_a)?, b: b.subgraph(&nodes_b)?, truth })
    }
}

/// The edges of `graph`, each lost with probability `loss`.
pub fn thinned(graph: &Graph, loss: f64, random: &mut Random) -> Result<Graph> {
    check_probability("the loss", loss)?;
    let (nodes, direction) = (graph.node_count(), graph.direction());
    let kept = graph.edges().filter(|_| !random.random_bool(loss));
    if graph.is_weighted() {
        Graph::from_weighted_edges(nodes, direction, kept)
    } else {
        Graph::from_edges(nodes, direction, kept.map(|(from, to, _)| (from, to)))
    }
}

/// The edges of `graph` without weights, after a `share` of them has moved to where it had none.
pub fn rewired(graph: &Graph, share: f64, random: &mut Random) -> Result<Graph> {
    check_probability("the share of edges", share)?;
    let mut edges: Vec<_> = graph.edges().map(|(from, to, _)| (from, to)).collect();
    edges.shuffle(random);
    let places = graph.nodes().flat_map(|from| graph.nodes().map(move |to| (from, to)));
    let absent = places.filter(|&(from, to)| {
        (from < to || (from > to && graph.is_directed())) && !graph.has_edge(from, to)
    });
    let moved = absent.sample(random, (share * edges.len() as f64).round() as usize);
    edges.splice(..moved.len(), moved);
    Graph::from_edges(graph.node_count(), graph.direction(), edges)
}
