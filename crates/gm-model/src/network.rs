//! A graph as the model sees it: for each node, one list of links in every layer.

use gm_core::{Graph, Node, Run};
use rayon::prelude::*;

use crate::levels::{LEVELS, MIDDLE_LEVEL, strengths};
use crate::links::{Link, Links, NODES_PER_TASK};

/// Twins of which there are this many, such as the leaves of a star, are a crowd.
const LEAST_CROWD: usize = 50;

/// The links and loops of one graph.
#[derive(Debug)]
pub struct Network {
    links: Links,
    densities: Vec<f32>,
    strengths: [f32; LEVELS],
    by_degree: Vec<Node>,
    onward_degree: f32,
    /// For each node, a hash of its links without itself and one with itself.
    neighbourhoods: Vec<[u64; 2]>,
    is_in_crowd: Vec<bool>,
    flips: Vec<Vec<Node>>,
}

impl Network {
    pub(crate) fn without_edges(nodes: usize) -> Self {
        Self::of_links(Links::none(nodes))
    }

    /// The network of `graph`, whose edges are those of its `kinds`, unless the run is cut short.
    /// Nodes of different `colours`, if there are any, are never twins.
    pub(crate) fn of(graph: &Graph, kinds: &[&Graph], colours: &[u64], run: &Run) -> Option<Self> {
        let mut network = Self::of_links(Links::of(graph, kinds, run)?);
        let nodes = network.nodes().into_par_iter().with_min_len(NODES_PER_TASK);
        let colour = |node| colours.get(node as usize).copied().unwrap_or(0);
        let hashes = |node| network.neighbourhood(node).map(|hash| hash ^ colour(node));
        network.neighbourhoods = nodes.map(hashes).collect();
        let mut sorted: Vec<_> =
            network.neighbourhoods.iter().map(|hashes| hashes[0]).zip(0_usize..).collect();
        sorted.par_sort_unstable();
        network.is_in_crowd = vec![false; sorted.len()];
        for twins in sorted.chunk_by(|x, y| x.0 == y.0).filter(|twins| twins.len() >= LEAST_CROWD) {
            twins.iter().for_each(|twin| network.is_in_crowd[twin.1] = true);
        }
        Some(network)
    }

    fn of_links(links: Links) -> Self {
        let mut by_degree: Vec<Node> = (0..links.loops.len() as Node).collect();
        by_degree.sort_by_cached_key(|&node| links.at(node).len() as u32);
        let count = links.all.len().max(1) as f64;
        let squares: usize =
            (0..by_degree.len() as Node).map(|node| links.at(node).len().pow(2)).sum();
        let strengths = strengths();
        let mut by_level = [0_usize; 256];
        links.all.iter().for_each(|link| by_level[usize::from(link.level)] += 1);
        let weighted = by_level.iter().zip(strengths.iter().cycle());
        let total: f64 =
            weighted.map(|(&count, &strength)| count as f64 * f64::from(strength)).sum();
        let places = links.directions as f32 * (by_degree.len() as f32).powi(2);
        let kinds = by_level.chunks(LEVELS).take(links.layers / links.directions);
        let densities = kinds.map(|counts| counts.iter().sum::<usize>() as f32 / places).collect();
        Self {
            links,
            densities,
            strengths: strengths.map(|strength| strength / (total / count).max(1e-3) as f32),
            by_degree,
            onward_degree: (squares as f64 / count) as f32,
            neighbourhoods: Vec::new(),
            is_in_crowd: Vec::new(),
            flips: Vec::new(),
        }
    }

    fn neighbourhood(&self, node: Node) -> [u64; 2] {
        let hash = |node: Node, layer: u8, level: u8| {
            let key =
                (u64::from(node) << 16 | u64::from(layer) << 8 | u64::from(level % LEVELS as u8))
                    + 1;
            let mixed = key.wrapping_mul(0x9e37_79b9_7f4a_7c15);
            (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
        };
        let own_loop = self.loop_level(node).map_or(0, |level| hash(Node::MAX, 0, level));
        let others = self.links(node).iter().map(|link| hash(link.node, link.layer, link.level));
        let open = others.fold(own_loop, u64::wrapping_add);
        let itself = (0..self.layers() as u8).map(|layer| hash(node, layer, MIDDLE_LEVEL));
        [open, itself.fold(open, u64::wrapping_add)]
    }

    /// Whether two nodes have the same links, apart from any between them.
    #[inline]
    pub(crate) fn are_twins(&self, one: Node, other: Node) -> bool {
        let hashes = |node: Node| self.neighbourhoods.get(node as usize);
        hashes(one).zip(hashes(other)).is_some_and(|(x, y)| x[0] == y[0] || x[1] == y[1])
    }

    #[inline]
    pub(crate) fn is_in_crowd(&self, node: Node) -> bool {
        self.is_in_crowd.get(node as usize) == Some(&true)
    }

    /// Whether the graph looks like a triangulation: degrees near six, and triangles at nearly
    /// every edge, but no cliques.
    pub(crate) fn is_mesh(&self) -> bool {
        let in_triangles =
            || self.links.all.iter().filter(|link| (0.08..0.63).contains(&link.closure())).count();
        self.layers() == 1
            && (4.5..7.0).contains(&self.onward_degree)
            && in_triangles() * 10 >= self.link_count() * 9
    }

    /// Whether half of the nodes are about as few steps from the busiest as in a tree that branches
    /// as much. Where nodes have few links, the tree's twigs are too alike for that to matter.
    pub(crate) fn is_tangled(&self) -> bool {
        const LEAST_BRANCHING: f32 = 4.0;
        let branching = self.onward_degree - 1.0;
        if branching < LEAST_BRANCHING {
            return false;
        }
        let mut is_seen = vec![false; self.node_count()];
        let mut front = Vec::from_iter(self.by_degree.last().copied());
        for _ in 0..(self.node_count() as f32).log(branching).ceil() as usize {
            let ends = front.iter().flat_map(|&node| self.links(node)).map(|link| link.node);
            front = ends
                .filter(|&node| !std::mem::replace(&mut is_seen[node as usize], true))
                .collect();
        }
        2 * is_seen.iter().filter(|&&seen| seen).count() > self.node_count()
    }

    /// Finds the [`Self::flips`] of a mesh.
    pub(crate) fn find_flips(&mut self) {
        let ends = |node| self.links(node).iter().map(|link| link.node);
        let of_node = |node: Node| {
            let mut far: Vec<Node> = ends(node).flat_map(ends).collect();
            far.sort_unstable();
            let twice =
                far.chunk_by(PartialEq::eq).filter(|ways| ways.len() > 1).map(|ways| ways[0]);
            twice.filter(|&other| other != node && ends(node).all(|end| end != other)).collect()
        };
        self.flips =
            self.nodes().into_par_iter().with_min_len(NODES_PER_TASK).map(of_node).collect();
    }

    /// In a mesh, the nodes that one flip of an edge would link to `node`.
    #[inline(always)]
    pub(crate) fn flips(&self, node: Node) -> &[Node] {
        self.flips.get(node as usize).map_or(&[], Vec::as_slice)
    }

    /// Lets closure stand in for weight. In a mesh it tells the frail edges of the rim from the rest.
    pub(crate) fn grade_by_closure(&mut self) {
        self.strengths = [1.0; LEVELS];
        for link in &mut self.links.all {
            link.level = ((LEVELS - 1) as f32 * link.closure().sqrt()) as u8;
        }
    }

    /// The number of nodes.
    #[inline]
    pub fn node_count(&self) -> usize {
        self.by_degree.len()
    }

    /// Every node, in order.
    #[inline]
    pub fn nodes(&self) -> std::ops::Range<Node> {
        0..self.node_count() as Node
    }

    /// The number of links: two for each edge that is no loop.
    pub fn link_count(&self) -> usize {
        self.links.all.len()
    }

    /// The share of possible edges that are present; always below 1.
    pub fn density(&self) -> f32 {
        self.links.density()
    }

    /// [`Self::density`] for each kind of edge.
    pub(crate) fn densities(&self) -> &[f32] {
        &self.densities
    }

    /// The mean degree of a node that is reached along a link, which hubs dominate.
    pub fn onward_degree(&self) -> f32 {
        self.onward_degree
    }

    /// The number of kinds of edge; twice that in a directed graph.
    #[inline]
    pub fn layers(&self) -> usize {
        self.links.layers
    }

    /// The layer in which the other end sees a link of `layer`.
    #[inline]
    pub fn reverse_of(&self, layer: u8) -> u8 {
        self.links.reverse_of(layer)
    }

    /// The links of `node`, to the neighbour of lowest degree first.
    #[inline(always)]
    pub fn links(&self, node: Node) -> &[Link] {
        self.links.at(node)
    }

    /// The number of links of `node`.
    #[inline(always)]
    pub fn degree(&self, node: Node) -> usize {
        self.links(node).len()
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
        self.links.loops[node as usize]
    }
}
