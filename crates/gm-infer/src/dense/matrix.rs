//! A dense matrix laid out for vector loads and for sharing among threads.

use ndarray::{ArrayView2, ShapeBuilder};
use rayon::prelude::*;

/// Rows for one thread at a time: two vectors of single-precision numbers.
pub(super) const BLOCK: usize = 32;

/// Columns that a product sums at once, which keeps the sums in registers.
pub(super) const STRIP: usize = 64;

/// Zeros whose first entry starts a cache line, since a vector that straddles two loads slowly.
pub(super) struct Aligned {
    storage: Vec<f32>,
    range: std::ops::Range<usize>,
}

impl Aligned {
    pub(super) fn zeros(length: usize) -> Self {
        const LINE: usize = 64;
        let storage = vec![0.0; length + LINE / size_of::<f32>()];
        let start = storage.as_ptr().addr().wrapping_neg() % LINE / size_of::<f32>();
        Self { storage, range: start..start + length }
    }

    #[inline(always)]
    pub(super) fn get(&self) -> &[f32] {
        &self.storage[self.range.clone()]
    }

    #[inline(always)]
    pub(super) fn get_mut(&mut self) -> &mut [f32] {
        &mut self.storage[self.range.clone()]
    }
}

/// A matrix whose rows are padded to whole strips.
pub(super) struct Matrix {
    pub(super) entries: Aligned,
    rows: usize,
    pub(super) columns: usize,
    pub(super) stride: usize,
}

impl Matrix {
    pub(super) fn zeros(rows: usize, columns: usize) -> Self {
        // An odd number of cache lines, so that a column does not fall into one set of the cache.
        let stride = columns.next_multiple_of(STRIP) + 16;
        Self { entries: Aligned::zeros(rows * stride), rows, columns, stride }
    }

    /// Sharing out fewer entries than this costs more than it saves.
    fn least_rows_per_task(&self) -> usize {
        const LEAST_ENTRIES: usize = 50_000;
        LEAST_ENTRIES.div_ceil(self.stride)
    }

    pub(super) fn view(&self) -> ArrayView2<'_, f32> {
        let shape = (self.rows, self.columns).strides((self.stride, 1));
        ArrayView2::from_shape(shape, self.entries.get()).expect("the entries fill the shape")
    }

    #[inline(always)]
    pub(super) fn padded_row(&self, row: usize) -> &[f32] {
        &self.entries.get()[row * self.stride..][..self.stride]
    }

    pub(super) fn padded_rows_mut(&mut self) -> impl ParallelIterator<Item = (usize, &mut [f32])> {
        let least = self.least_rows_per_task();
        self.entries.get_mut().par_chunks_mut(self.stride).enumerate().with_min_len(least)
    }

    /// Each block of rows, with the index of its first.
    pub(super) fn blocks_mut(
        &mut self,
    ) -> impl IndexedParallelIterator<Item = (usize, impl ExactSizeIterator<Item = &mut [f32]> + Send)>
    {
        let (columns, stride) = (self.columns, self.stride);
        let least = self.least_rows_per_task().div_ceil(BLOCK);
        let blocks =
            self.entries.get_mut().par_chunks_mut(BLOCK * stride).enumerate().with_min_len(least);
        blocks.map(move |(index, block)| {
            (index * BLOCK, block.chunks_mut(stride).map(move |row| &mut row[..columns]))
        })
    }

    pub(super) fn weighted_row_sum(&self, weights: &[f32]) -> Vec<f32> {
        let mut total = vec![0.0; self.stride];
        gm_simd::vectorised(
            #[inline(always)]
            || {
                for (row, &weight) in weights.iter().enumerate() {
                    gm_simd::add_scaled(&mut total, weight, self.padded_row(row));
                }
            },
        );
        total
    }
}
