//! A number for each pair of nodes, in panels that stay in the cache while a graph mixes them.

use gm_simd::vectorised;
use rayon::prelude::*;

use super::strip::{Strip, WIDTH, turn};

/// Sharing out fewer strips than this costs more than it saves.
const LEAST_STRIPS_PER_TASK: usize = 3000;

/// One of the two graphs, as an index.
pub(super) type Side = usize;
pub(super) const A: Side = 0;
pub(super) const B: Side = 1;

/// A panel belongs to [`WIDTH`] nodes of one side, its lanes, and has a strip for each node of the
/// other. Both sides are padded to whole strips, with numbers that mean nothing.
pub(super) struct Matrix {
    strips: Vec<Strip>,
    nodes: [usize; 2],
    /// The side whose nodes have a strip each.
    by: Side,
}

impl Matrix {
    /// Zeros for graphs with these numbers of `nodes`, with a strip for each node of B.
    pub(super) fn zeros(nodes: [usize; 2]) -> Self {
        let count = nodes[A].div_ceil(WIDTH) * nodes[B].next_multiple_of(WIDTH);
        let zeros = rayon::iter::repeat_n(Strip::default(), count);
        Self { strips: zeros.with_min_len(LEAST_STRIPS_PER_TASK).collect(), nodes, by: B }
    }

    pub(super) fn nodes(&self) -> [usize; 2] {
        self.nodes
    }

    #[inline(always)]
    fn panel_length(&self) -> usize {
        self.nodes[self.by].next_multiple_of(WIDTH)
    }

    /// The panel at `index`, without the strips that pad it.
    #[inline(always)]
    pub(super) fn panel(&self, index: usize) -> &[Strip] {
        &self.strips[index * self.panel_length()..][..self.nodes[self.by]]
    }

    /// The panel at `index` with a strip for each node of the side `by`. If the matrix lies the other
    /// way, that is gathered in `scratch`.
    #[inline(always)]
    pub(super) fn panel_by<'s>(
        &'s self,
        by: Side,
        index: usize,
        scratch: &'s mut Vec<Strip>,
    ) -> &'s [Strip] {
        if by == self.by {
            return self.panel(index);
        }
        scratch.resize(self.nodes[by].next_multiple_of(WIDTH), Strip::default());
        let squares =
            self.strips.chunks(self.panel_length()).map(|panel| &panel.as_chunks().0[index]);
        for (square, turned) in squares.zip(scratch.as_chunks_mut().0) {
            turn(square, turned);
        }
        &scratch[..self.nodes[by]]
    }

    /// Lays the matrix `by` a side, and gives each panel with its index and some scratch space to
    /// `write`, on all threads and with vector instructions. The old numbers mean something only if it
    /// lay that way before.
    pub(super) fn write<S: Default, T: Send>(
        &mut self,
        by: Side,
        write: impl Fn(usize, &mut [Strip], &mut S) -> T + Sync,
    ) -> Vec<T> {
        self.by = by;
        let length = self.panel_length();
        let panels = self.strips.par_chunks_mut(length).enumerate();
        let visit = |scratch: &mut S, (index, panel): (usize, &mut [Strip])| {
            vectorised(
                #[inline(always)]
                || write(index, panel, scratch),
            )
        };
        panels
            .with_min_len(LEAST_STRIPS_PER_TASK.div_ceil(length))
            .map_init(S::default, visit)
            .collect()
    }
}
