//! Builds the links of a graph, with what the model wants to know about each.

use std::hint::black_box;

use gm_core::{Adjacency, Graph, Node, Run};
use rayon::prelude::*;

use crate::levels::{LEVELS, MIDDLE_LEVEL, Ranks};

/// Steps of a link's surprise in one nat.
pub(crate) const SURPRISE_STEPS: f32 = 16.0;

/// How often a wrong partner is a neighbour of the right one, and so shares its triangles. Higher
/// discounts edges inside cliques more.
const NEIGHBOUR_MISTAKES: f32 = 0.04;

/// Shared neighbours are counted among at most about this many, which keeps dense graphs linear.
const MOST_NEIGHBOURS_COMPARED: usize = 128;

/// Nodes for one thread at a time.
pub(crate) const NODES_PER_TASK: usize = 256;

/// One end's view of an edge between two different nodes.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(8))]
pub struct Link {
    /// The other end.
    pub node: Node,
    /// Its kind and, in a directed graph, whether it leaves (even) or arrives (odd).
    pub layer: u8,
    /// The grade of its weight, plus [`LEVELS`] times its kind.
    pub(crate) level: u8,
    /// Minus the log of the chance that a wrong partner of either end has this edge too.
    pub(crate) surprise: u8,
    closure: u8,
}

impl Link {
    /// The share of their neighbours that the two ends have in common.
    #[inline(always)]
    pub(crate) fn closure(self) -> f32 {
        f32::from(self.closure) * (1.0 / 255.0)
    }
}

/// The links of every node, to the neighbour of lowest degree first.
#[derive(Debug)]
pub(crate) struct Links {
    starts: Vec<usize>,
    pub(crate) all: Vec<Link>,
    /// The level of each node's loop.
    pub(crate) loops: Vec<Option<u8>>,
    pub(crate) layers: usize,
    /// 2 in a directed graph, else 1.
    pub(crate) directions: usize,
}

impl Links {
    pub(crate) fn none(nodes: usize) -> Self {
        let (starts, loops) = (vec![0; nodes + 1], vec![None; nodes]);
        Self { starts, all: Vec::new(), loops, layers: 1, directions: 1 }
    }

    /// The links of `graph`, whose edges are those of its `kinds`, unless the run is cut short.
    pub(crate) fn of(graph: &Graph, kinds: &[&Graph], run: &Run) -> Option<Self> {
        let mut links = Self::listed(graph, kinds, run)?;
        let degrees: Vec<u32> = graph.nodes().map(|node| links.at(node).len() as u32).collect();
        let closures = links.closures(&degrees, run)?;
        let ends = (links.all.len() * links.layers) as f32;
        let density = links.density();
        let starts = &links.starts;
        for_each_row(
            starts,
            &mut links.all,
            run,
            || (),
            |(), node, row| {
                for (link, &closure) in row.iter_mut().zip(&closures[starts[node as usize]..]) {
                    link.closure = closure;
                    // Halfway between taking degrees as given and as evidence, since they are both.
                    let by_degrees =
                        degrees[node as usize] as f32 * degrees[link.node as usize] as f32 / ends;
                    let chance =
                        (by_degrees * density).sqrt().max(NEIGHBOUR_MISTAKES * link.closure());
                    link.surprise =
                        (0.5 - gm_simd::ln(chance.min(density.max(0.5))) * SURPRISE_STEPS) as u8;
                }
                row.sort_by_key(|link| degrees[link.node as usize]);
            },
        )?;
        Some(links)
    }

    /// The links with their levels, ordered by layer and then by node.
    fn listed(graph: &Graph, kinds: &[&Graph], run: &Run) -> Option<Self> {
        let directions = 1 + usize::from(graph.is_directed());
        let ranks = |kind: &Graph| kind.outgoing().weights().map(Ranks::of);
        let level = |ranks: &Option<Ranks>, arcs: &Adjacency, arc: usize| {
            let ranked = ranks.as_ref().zip(arcs.weights());
            ranked.map_or(MIDDLE_LEVEL, |(ranks, weights)| ranks.level(weights[arc]))
        };
        let (whole, of_whole) = (graph.outgoing(), ranks(graph));
        let loop_at = |node| whole.find(node, node).map(|arc| level(&of_whole, whole, arc));
        let loops: Vec<_> = graph.nodes().map(loop_at).collect();
        let ranks: Vec<_> = kinds.iter().map(|kind| ranks(kind)).collect();
        let layers: Vec<&Adjacency> = kinds
            .iter()
            .flat_map(|kind| [kind.outgoing(), kind.incoming()].into_iter().take(directions))
            .collect();
        let mut starts = vec![0];
        for (node, own) in graph.nodes().zip(&loops) {
            let has_loop = |arcs: &Adjacency| own.is_some() && arcs.find(node, node).is_some();
            let degrees = layers.iter().map(|arcs| arcs.degree(node) - usize::from(has_loop(arcs)));
            starts.push(starts[node as usize] + degrees.sum::<usize>());
        }
        let mut all = vec![Link::default(); starts[graph.node_count()]];
        for_each_row(
            &starts,
            &mut all,
            run,
            || (),
            |(), node, row| {
                let mut row = row.iter_mut();
                for (&arcs, layer) in layers.iter().zip(0..) {
                    let others =
                        arcs.span(node).zip(arcs.neighbours(node)).filter(|&(_, &to)| to != node);
                    let kind = usize::from(layer) / directions;
                    for ((arc, &to), link) in others.zip(&mut row) {
                        let level = (kind * LEVELS) as u8 + level(&ranks[kind], arcs, arc);
                        *link = Link { node: to, layer, level, ..Link::default() };
                    }
                }
            },
        )?;
        Some(Self { starts, all, loops, layers: layers.len(), directions })
    }

    /// The closure of each link. It is counted once, at the end of higher degree, so that both ends
    /// agree and hubs stay cheap.
    fn closures(&self, degrees: &[u32], run: &Run) -> Option<Vec<u8>> {
        let rank = |node: Node| (degrees[node as usize], node);
        // Packed, so that reading a sample touches little memory.
        let (mut sample_starts, mut samples) = (vec![0], Vec::new());
        for node in 0..degrees.len() as Node {
            let step = self.at(node).len().div_ceil(MOST_NEIGHBOURS_COMPARED).max(1);
            samples.extend(self.at(node).iter().step_by(step).map(|link| link.node));
            sample_starts.push(samples.len());
        }
        let mut closures = vec![0; self.all.len()];
        let no_marks = || vec![0_u8; degrees.len()];
        for_each_row(&self.starts, &mut closures, run, no_marks, |is_neighbour, node, row| {
            let ours = self.at(node);
            // Asked for together, the scattered samples arrive in the cache in about the time of one.
            for link in ours {
                black_box(samples.get(sample_starts[link.node as usize]).copied());
            }
            for link in ours {
                let count = &mut is_neighbour[link.node as usize];
                *count = (*count + 1).min(self.directions as u8);
            }
            for (closure, link) in
                row.iter_mut().zip(ours).filter(|(_, link)| rank(link.node) < rank(node))
            {
                let other = link.node as usize;
                let compared = &samples[sample_starts[other]..sample_starts[other + 1]];
                let places = compared.len() * self.directions;
                let shared: u32 =
                    compared.iter().map(|&end| u32::from(is_neighbour[end as usize])).sum();
                let balance = (degrees[other] as f32 / ours.len() as f32).sqrt();
                *closure = (0.5 + 255.0 * balance * shared as f32 / places as f32) as u8;
            }
            ours.iter().for_each(|link| is_neighbour[link.node as usize] = 0);
        })?;
        // Links are ordered by node within a layer, so each node meets its own in order.
        for layer in 0..self.layers as u8 {
            let reverse = self.reverse_of(layer);
            let first = |node| {
                self.starts[node]
                    + self.at(node as Node).partition_point(|link| link.layer < reverse)
            };
            let mut next: Vec<usize> = (0..degrees.len()).map(first).collect();
            for (place, link) in self.all.iter().enumerate().filter(|(_, link)| link.layer == layer)
            {
                let opposite = &mut next[link.node as usize];
                if closures[place] > 0 {
                    closures[*opposite] = closures[place];
                }
                *opposite += 1;
            }
        }
        Some(closures)
    }

    #[inline(always)]
    pub(crate) fn at(&self, node: Node) -> &[Link] {
        &self.all[self.starts[node as usize]..self.starts[node as usize + 1]]
    }

    #[inline(always)]
    pub(crate) fn reverse_of(&self, layer: u8) -> u8 {
        layer ^ (self.directions as u8 - 1)
    }

    /// The share of possible edges that are present; always below 1.
    pub(crate) fn density(&self) -> f32 {
        self.all.len() as f32 / (self.layers as f32 * (self.loops.len() as f32).powi(2))
    }
}

/// Visits each node, on all threads, with its part of a `table` that has a value for each link.
/// Gives `None` if the run is cut short.
fn for_each_row<T: Send, S>(
    starts: &[usize],
    mut table: &mut [T],
    run: &Run,
    scratch: impl Fn() -> S + Sync + Send,
    visit: impl Fn(&mut S, Node, &mut [T]) + Sync + Send,
) -> Option<()> {
    let nodes = starts.len() - 1;
    let tasks =
        (0..nodes).step_by(NODES_PER_TASK).map(|first| first..nodes.min(first + NODES_PER_TASK));
    let parts = tasks.filter_map(|task| {
        Some((table.split_off_mut(..starts[task.end] - starts[task.start])?, task))
    });
    let parts: Vec<_> = parts.collect();
    let least = crate::tasks_per_scratch(parts.len());
    parts.into_par_iter().with_min_len(least).try_for_each_init(
        scratch,
        |scratch, (mut part, task)| {
            for node in task {
                visit(
                    scratch,
                    node as Node,
                    part.split_off_mut(..starts[node + 1] - starts[node])?,
                );
            }
            (!run.should_stop()).then_some(())
        },
    )
}
