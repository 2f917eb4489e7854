//! Compressed sparse rows.

use std::ops::Range;

use rayon::prelude::*;

use crate::Node;

/// Each node's neighbours in rising order, without repeats, and optionally a weight for each.
#[derive(Clone, Debug, PartialEq)]
pub struct Adjacency {
    starts: Vec<usize>,
    targets: Vec<Node>,
    weights: Option<Vec<f64>>,
}

/// Below this many arcs, waking the other threads costs more than they save.
const PARALLEL_ARCS: usize = 50_000;

impl Adjacency {
    pub(crate) fn plain(nodes: usize, arcs: impl Iterator<Item = (Node, Node)> + Clone) -> Self {
        let (starts, targets) = grouped(nodes, arcs, |&target| target, |_, _| {});
        Self { starts, targets, weights: None }
    }

    /// `merge` gives the weight of an arc that is listed more than once.
    pub(crate) fn weighted(
        nodes: usize,
        arcs: impl Iterator<Item = (Node, Node, f64)> + Clone,
        merge: fn(f64, f64) -> f64,
    ) -> Self {
        let (starts, entries) = grouped(
            nodes,
            arcs.map(|(from, to, weight)| (from, (to, weight))),
            |&(target, _)| target,
            |kept, repeat| kept.1 = merge(kept.1, repeat.1),
        );
        let (targets, weights) = entries.into_iter().unzip();
        Self { starts, targets, weights: Some(weights) }
    }

    pub(crate) fn transposed(&self) -> Self {
        let reversed = self.arcs().map(|(from, to, weight)| (to, from, weight));
        match self.weights {
            Some(_) => Self::weighted(self.node_count(), reversed, f64::max),
            None => Self::plain(self.node_count(), reversed.map(|(from, to, _)| (from, to))),
        }
    }

    /// The number of rows.
    #[inline]
    pub fn node_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The number of entries. An undirected edge has two, a loop one.
    #[inline]
    pub fn arc_count(&self) -> usize {
        self.targets.len()
    }

    /// Where `node`'s arcs lie among all arcs, for tables that hold a value for each arc.
    #[inline]
    pub fn span(&self, node: Node) -> Range<usize> {
        self.starts[node as usize]..self.starts[node as usize + 1]
    }

    /// The neighbours of `node`, in rising order. A node with a loop is its own neighbour.
    #[inline]
    pub fn neighbours(&self, node: Node) -> &[Node] {
        &self.targets[self.span(node)]
    }

    /// The number of neighbours of `node`.
    #[inline]
    pub fn degree(&self, node: Node) -> usize {
        self.span(node).len()
    }

    /// The weight of every arc, indexed by [`Self::span`], if the graph has weights.
    #[inline]
    pub fn weights(&self) -> Option<&[f64]> {
        self.weights.as_deref()
    }

    /// Where the arc `from → to` lies among all arcs, if there is one.
    #[inline]
    pub fn find(&self, from: Node, to: Node) -> Option<usize> {
        let offset = self.neighbours(from).binary_search(&to).ok()?;
        Some(self.starts[from as usize] + offset)
    }

    /// The neighbours of `node` with their weights, which are 1 in a plain graph.
    #[inline]
    pub fn weighted_neighbours(&self, node: Node) -> impl Iterator<Item = (Node, f64)> + Clone {
        self.span(node).map(|arc| (self.targets[arc], self.weights().map_or(1.0, |all| all[arc])))
    }

    /// Every arc as `(from, to, weight)`, row by row.
    pub fn arcs(&self) -> impl Iterator<Item = (Node, Node, f64)> + Clone {
        (0..self.node_count() as Node).flat_map(|from| {
            self.weighted_neighbours(from).map(move |(to, weight)| (from, to, weight))
        })
    }
}

/// A counting sort by row, then each row sorted by `target` with its repeats merged.
fn grouped<T: Copy + Default + Send>(
    nodes: usize,
    entries: impl Iterator<Item = (Node, T)> + Clone,
    target: impl Fn(&T) -> Node + Sync,
    merge: impl Fn(&mut T, &T) + Sync,
) -> (Vec<usize>, Vec<T>) {
    let mut starts = vec![0; nodes + 1];
    entries.clone().for_each(|(row, _)| starts[row as usize + 1] += 1);
    for row in 0..nodes {
        starts[row + 1] += starts[row];
    }
    let mut values = vec![T::default(); starts[nodes]];
    let mut next = starts.clone();
    entries.for_each(|(row, value)| {
        values[next[row as usize]] = value;
        next[row as usize] += 1;
    });

    let tidy = |row: &mut &mut [T]| {
        row.sort_unstable_by_key(&target);
        let mut kept = 0;
        for index in 0..row.len() {
            let value = row[index];
            if kept > 0 && target(&row[kept - 1]) == target(&value) {
                merge(&mut row[kept - 1], &value);
            } else {
                row[kept] = value;
                kept += 1;
            }
        }
        kept
    };
    let mut rest = values.as_mut_slice();
    let mut rows: Vec<&mut [T]> =
        starts.windows(2).filter_map(|ends| rest.split_off_mut(..ends[1] - ends[0])).collect();
    let lengths: Vec<usize> = if starts[nodes] < PARALLEL_ARCS {
        rows.iter_mut().map(tidy).collect()
    } else {
        rows.par_iter_mut().map(tidy).collect()
    };

    let mut end = 0;
    for (start, length) in starts.iter_mut().zip(lengths) {
        values.copy_within(*start..*start + length, end);
        *start = end;
        end += length;
    }
    starts[nodes] = end;
    values.truncate(end);
    values.shrink_to_fit();
    (starts, values)
}
