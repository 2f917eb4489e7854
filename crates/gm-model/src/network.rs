//! A graph as the model sees it: for each node, one list of links in every layer.

use gm_core::{Adjacency, Graph, Node};
use rayon::prelude::*;

use crate::levels::{LEVELS, MIDDLE_LEVEL, Ranks, strengths};

/// Steps of [`Link::surprise`] in one nat.
const SURPRISE_STEPS: f32 = 16.0;

/// Shared neighbours are counted among at most this many, which keeps dense graphs linear.
const MOST_NEIGHBOURS_COMPARED: usize = 128;

/// Nodes for one thread at a time.
pub(crate) const NODES_PER_TASK: usize = 512;

/// One end's view of an edge between two different nodes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Link {
    /// The other end.
    pub node: Node,
    /// 0 for an undirected or outgoing edge, 1 for an incoming one.
    pub layer: u8,
    /// The grade of its weight.
    pub(crate) level: u8,
    /// How unlikely a wrong partner of either end is to have this edge too.
    surprise: u8,
    /// The share of their neighbours that the two ends have in common, in 255ths.
    pub(crate) closure: u8,
}

impl Link {
    /// Minus the log of the chance that a wrong partner has this edge too.
    #[inline(always)]
    pub(crate) fn surprise(self) -> f32 {
        f32::from(self.surprise) * (1.0 / SURPRISE_STEPS)
    }
}

/// The links and loops of one graph.
#[derive(Debug)]
pub struct Network {
    starts: Vec<usize>,
    links: Vec<Link>,
    /// The level of each node's loop.
    loops: Vec<Option<u8>>,
    layers: usize,
    is_weighted: bool,
    strengths: [f32; LEVELS],
    by_degree: Vec<Node>,
    /// For each node, a hash of its links without itself and one with itself.
    neighbourhoods: Vec<[u64; 2]>,
}

impl Network {
    pub(crate) fn of(graph: &Graph) -> Self {
        let layers = &[graph.outgoing(), graph.incoming()][..1 + usize::from(graph.is_directed())];
        let ranks = graph.outgoing().weights().map(Ranks::of);
        let level = |layer: &Adjacency, arc: usize| match (&ranks, layer.weights()) {
            (Some(ranks), Some(weights)) => ranks.level(weights[arc]),
            _ => MIDDLE_LEVEL,
        };
        let loop_at =
            |node| graph.outgoing().find(node, node).map(|arc| level(graph.outgoing(), arc));
        let mut network = Self::without_edges(graph.node_count());
        network.layers = layers.len();
        network.is_weighted = ranks.is_some();
        network.loops =
            graph.nodes().into_par_iter().with_min_len(NODES_PER_TASK).map(loop_at).collect();
        for node in graph.nodes() {
            let own = usize::from(network.loops[node as usize].is_some());
            let degree: usize = layers.iter().map(|layer| layer.degree(node) - own).sum();
            network.starts[node as usize + 1] = network.starts[node as usize] + degree;
        }
        let degrees: Vec<u32> = graph.nodes().map(|node| network.degree(node) as u32).collect();

        let mut links = vec![Link::default(); network.starts[graph.node_count()]];
        network.rows(&mut links).for_each(|(node, row)| {
            let listed = layers.iter().zip(0..).flat_map(|(&adjacency, layer)| {
                let arcs = adjacency.span(node).zip(adjacency.neighbours(node));
                arcs.filter(|&(_, &to)| to != node)
                    .map(move |(arc, &to)| (adjacency, arc, to, layer))
            });
            for (link, (adjacency, arc, to, layer)) in row.iter_mut().zip(listed) {
                *link = Link { node: to, layer, level: level(adjacency, arc), ..Link::default() };
            }
        });
        network.links = links;
        let closures = network.closures(&degrees);

        let mut links = std::mem::take(&mut network.links);
        let link_count = links.len() as f32;
        network.rows(&mut links).for_each(|(node, row)| {
            for (link, &closure) in row.iter_mut().zip(&closures[network.starts[node as usize]..]) {
                let ends = [node, link.node].map(|end| degrees[end as usize] as f32);
                let by_degrees = ends[0] * ends[1] / (link_count * layers.len() as f32);
                link.closure = closure;
                link.surprise = surprise(
                    by_degrees,
                    closure,
                    link_count / (layers.len() * degrees.len() * degrees.len()) as f32,
                );
            }
            row.sort_by_cached_key(|link| degrees[link.node as usize]);
        });
        network.links = links;
        network.by_degree.sort_by_key(|&node| degrees[node as usize]);
        network.normalise_strengths();
        network.neighbourhoods = graph
            .nodes()
            .into_par_iter()
            .with_min_len(NODES_PER_TASK)
            .map(|node| network.neighbourhood(node))
            .collect();
        network
    }

    pub(crate) fn without_edges(nodes: usize) -> Self {
        Self {
            starts: vec![0; nodes + 1],
            links: Vec::new(),
            loops: vec![None; nodes],
            layers: 1,
            is_weighted: false,
            strengths: strengths(),
            by_degree: (0..nodes as Node).collect(),
            neighbourhoods: Vec::new(),
        }
    }

    /// Each node with its part of a table that has a value for each link.
    fn rows<'t, T: Send>(
        &self,
        mut table: &'t mut [T],
    ) -> impl ParallelIterator<Item = (Node, &'t mut [T])> {
        let rows = self.nodes().filter_map(|node| table.split_off_mut(..self.degree(node)));
        let rows: Vec<_> = rows.collect();
        self.nodes().into_par_iter().zip(rows).with_min_len(NODES_PER_TASK / 4)
    }

    /// [`Link::closure`] for each link, while the links are still ordered by layer and node. It is
    /// counted once, at the end of higher degree, so that both ends agree and hubs stay cheap.
    fn closures(&self, degrees: &[u32]) -> Vec<u8> {
        let rank = |node: Node| (degrees[node as usize], node);
        let mut counted = vec![0; self.links.len()];
        let no_marks = || vec![0_u8; self.node_count()];
        self.rows(&mut counted).for_each_init(no_marks, |is_neighbour, (node, row)| {
            let links = self.links(node);
            links.iter().for_each(|link| is_neighbour[link.node as usize] += 1);
            for (closure, link) in row.iter_mut().zip(links) {
                if rank(link.node) < rank(node) {
                    let theirs = self.links(link.node);
                    let compared = &theirs[..theirs.len().min(MOST_NEIGHBOURS_COMPARED)];
                    let shared: u32 = compared
                        .iter()
                        .map(|other| u32::from(is_neighbour[other.node as usize]))
                        .sum();
                    let share = shared as f32 / (compared.len() * self.layers) as f32;
                    let balance = (theirs.len() as f32 / links.len() as f32).sqrt();
                    *closure = (255.0 * share * balance).round() as u8;
                }
            }
            links.iter().for_each(|link| is_neighbour[link.node as usize] = 0);
        });
        // Links are ordered by node within a layer, so each node meets its own in order.
        for layer in 0..self.layers as u8 {
            let reverse = self.reverse_of(layer);
            let first = |node| {
                self.starts[node as usize]
                    + self.links(node).partition_point(|link| link.layer < reverse)
            };
            let mut next: Vec<usize> = self.nodes().map(first).collect();
            for (place, link) in
                self.links.iter().enumerate().filter(|(_, link)| link.layer == layer)
            {
                let twin = &mut next[link.node as usize];
                if counted[place] > 0 {
                    counted[*twin] = counted[place];
                }
                *twin += 1;
            }
        }
        counted
    }

    fn neighbourhood(&self, node: Node) -> [u64; 2] {
        let hash = |node: Node, layer: u8, level: u8| {
            let key = (u64::from(node) << 16 | u64::from(layer) << 8 | u64::from(level)) + 1;
            let mixed = key.wrapping_mul(0x9e37_79b9_7f4a_7c15);
            (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
        };
        let own_loop = self.loop_level(node).map_or(0, |level| hash(Node::MAX, 0, level));
        let open = self
            .links(node)
            .iter()
            .map(|link| hash(link.node, link.layer, link.level))
            .fold(own_loop, u64::wrapping_add);
        [
            open,
            (0..self.layers as u8)
                .map(|layer| hash(node, layer, MIDDLE_LEVEL))
                .fold(open, u64::wrapping_add),
        ]
    }

    /// Whether two nodes have the same links, apart from any between them.
    #[inline]
    pub(crate) fn are_twins(&self, one: Node, other: Node) -> bool {
        let hashes = |node: Node| self.neighbourhoods.get(node as usize);
        hashes(one).zip(hashes(other)).is_some_and(|(x, y)| x[0] == y[0] || x[1] == y[1])
    }

    pub(crate) fn grade_by_closure(&mut self) {
        self.strengths = [1.0; LEVELS];
        for link in &mut self.links {
            link.level = (31.0 * (f32::from(link.closure) / 255.0).sqrt()) as u8;
        }
    }
    fn normalise_strengths(&mut self) {
        let total: f64 = self.links.iter().map(|&link| f64::from(self.strength(link))).sum();
        let mean = ((total + 1.0) / (self.links.len() + 1) as f64) as f32;
        self.strengths.iter_mut().for_each(|strength| *strength /= mean);
    }

    /// The number of nodes.
    #[inline]
    pub fn node_count(&self) -> usize {
        self.loops.len()
    }

    /// Every node, in order.
    #[inline]
    pub fn nodes(&self) -> std::ops::Range<Node> {
        0..self.node_count() as Node
    }

    /// The number of links: two for each edge that is no loop.
    pub fn link_count(&self) -> usize {
        self.links.len()
    }

    /// 1 for an undirected graph, 2 for a directed one.
    #[inline]
    pub fn layers(&self) -> usize {
        self.layers
    }

    pub(crate) fn is_weighted(&self) -> bool {
        self.is_weighted
    }

    /// The mean degree of a node that is reached along a link, which hubs dominate.
    pub fn onward_degree(&self) -> f32 {
        self.nodes().map(|node| self.degree(node).pow(2)).sum::<usize>() as f32
            / self.link_count().max(1) as f32
    }

    /// Whether the graph looks like a triangulation: degrees near six, and triangles at nearly
    /// every edge, but no cliques.
    pub(crate) fn is_mesh(&self) -> bool {
        let in_triangles =
            || self.links.iter().filter(|link| (20..=160).contains(&link.closure)).count();
        self.layers == 1
            && (4.5..7.0).contains(&self.onward_degree())
            && in_triangles() * 100 >= self.link_count() * 90
    }

    /// The layer in which the other end sees a link of `layer`.
    pub fn reverse_of(&self, layer: u8) -> u8 {
        self.layers as u8 - 1 - layer
    }

    /// The links of `node`, to the neighbour of lowest degree first.
    #[inline(always)]
    pub fn links(&self, node: Node) -> &[Link] {
        &self.links[self.starts[node as usize]..self.starts[node as usize + 1]]
    }

    /// The number of links of `node`.
    #[inline(always)]
    pub fn degree(&self, node: Node) -> usize {
        self.starts[node as usize + 1] - self.starts[node as usize]
    }

    /// The nodes, lowest degree first.
    pub fn by_degree(&self) -> &[Node] {
        &self.by_degree
    }

    /// How much `link` counts in degrees and beliefs. The mean over all links is 1.
    #[inline(always)]
    pub fn strength(&self, link: Link) -> f32 {
        self.strengths[usize::from(link.level) % LEVELS]
    }

    #[inline(always)]
    pub(crate) fn loop_level(&self, node: Node) -> Option<u8> {
        self.loops[node as usize]
    }
}

/// A wrong partner has an edge by chance if the ends have high degrees, or, since it is usually a
/// neighbour of the right one, if they share neighbours.
fn surprise(by_degrees: f32, closure: u8, density: f32) -> u8 {
    let by_degrees =
        by_degrees.powf(crate::knob!("DEG", 0.5)) * density.powf(1.0 - crate::knob!("DEG", 0.5));
    let chance = by_degrees
        .max(crate::knob!("CLO", 0.15) * f32::from(closure) / 255.0)
        .min(density.max(crate::knob!("CAP", 0.5)));
    (-gm_simd::ln(chance) * SURPRISE_STEPS).round() as u8
}
