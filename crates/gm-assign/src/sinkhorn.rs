//! Sinkhorn balancing: scales a positive matrix until its rows and columns sum to one.

use gm_simd::{add_scaled, dot, sum, vectorised};
use ndarray::{ArrayView2, ArrayViewMut2, Axis};
use rayon::prelude::*;

/// Rows for one thread at a time. Fixed, so that sums do not depend on the number of threads.
const ROWS_PER_TASK: usize = 256;

/// Keeps the scale of an all-zero row or column finite.
const SMALLEST_SUM: f32 = 1e-30;

/// Where the mass goes that the matrix does not hold.
#[derive(Clone, Copy, Debug)]
pub enum Slack<'s> {
    /// The shorter side sums to one, and uniform dummy rows or columns fill up the longer side.
    Padding,
    /// Each row and each column has one more entry, which stands for "no partner".
    Entries {
        /// The extra entry of each row.
        of_rows: &'s [f32],
        /// The extra entry of each column.
        of_columns: &'s [f32],
    },
}

/// A matrix that [`Sinkhorn`] can balance, however its entries are stored.
pub trait Rows: Sync {
    /// The numbers of rows and of columns.
    fn shape(&self) -> (usize, usize);

    /// One pass over the rows from `first` on, a multiple of 256. Each row's entry in `scales`
    /// becomes `scale_of(row, its sum under column_scales)`, and `sums` become the columns' sums
    /// over those rows under those scales.
    fn scale_rows(
        &self,
        first: usize,
        column_scales: &[f32],
        scale_of: impl Fn(usize, f32) -> f32,
        scales: &mut [f32],
        sums: &mut [f32],
    );
}

/// The rows must be contiguous.
impl Rows for ArrayView2<'_, f32> {
    fn shape(&self) -> (usize, usize) {
        self.dim()
    }

    #[inline(always)]
    fn scale_rows(
        &self,
        first: usize,
        column_scales: &[f32],
        scale_of: impl Fn(usize, f32) -> f32,
        scales: &mut [f32],
        sums: &mut [f32],
    ) {
        sums.fill(0.0);
        for (row, scale) in (first..).zip(scales) {
            let entries = self.index_axis(Axis(0), row).to_slice().expect(CONTIGUOUS);
            *scale = scale_of(row, dot(entries, column_scales));
            add_scaled(sums, *scale, entries);
        }
    }
}

/// The scales of rows and columns. They start at one and carry over from sweep to sweep, so a
/// matrix that has changed a little needs few sweeps.
///
/// ```
/// use gm_assign::{Sinkhorn, Slack};
///
/// let mut matrix = ndarray::array![[1.0, 2.0], [3.0, 4.0]];
/// let mut sinkhorn = Sinkhorn::new(2, 2);
/// while sinkhorn.sweep(matrix.view(), Slack::Padding) > 1e-4 {}
/// sinkhorn.apply(matrix.view_mut());
/// assert!((matrix.row(0).sum() - 1.0).abs() < 1e-3);
/// ```
#[derive(Clone, Debug)]
pub struct Sinkhorn {
    row_scales: Vec<f32>,
    column_scales: Vec<f32>,
    column_sums: Vec<f32>,
}

impl Sinkhorn {
    /// Scales of one, for a matrix of this shape.
    pub fn new(rows: usize, columns: usize) -> Self {
        Self {
            row_scales: vec![1.0; rows],
            column_scales: vec![1.0; columns],
            column_sums: vec![0.0; columns * rows.div_ceil(ROWS_PER_TASK).max(1)],
        }
    }

    /// Normalises the rows and then the columns, in one pass over `matrix`. Returns how far the
    /// columns were from summing to one, added up.
    pub fn sweep(&mut self, matrix: impl Rows, slack: Slack) -> f32 {
        let (rows, columns) = matrix.shape();
        assert_eq!((rows, columns), (self.row_scales.len(), self.column_scales.len()));
        if rows * columns == 0 {
            return 0.0;
        }
        let padding = |missing: usize, scales: &[f32]| match slack {
            Slack::Padding if missing > 0 => missing as f32 / sum(scales),
            _ => 0.0,
        };
        let row_padding = padding(rows.saturating_sub(columns), &self.row_scales);
        let column_padding = padding(columns.saturating_sub(rows), &self.column_scales);
        let (of_rows, of_columns) = match slack {
            Slack::Padding => (&[][..], &[][..]),
            Slack::Entries { of_rows, of_columns } => (of_rows, of_columns),
        };

        let column_scales = &self.column_scales;
        let scale_of = |row: usize, sum: f32| {
            1.0 / (sum + of_rows.get(row).unwrap_or(&row_padding)).max(SMALLEST_SUM)
        };
        let scale_rows = |(task, (scales, sums)): (usize, (&mut [f32], &mut [f32]))| {
            vectorised(
                #[inline(always)]
                || matrix.scale_rows(task * ROWS_PER_TASK, column_scales, scale_of, scales, sums),
            );
        };
        if rows <= ROWS_PER_TASK {
            scale_rows((0, (&mut self.row_scales, &mut self.column_sums)));
        } else {
            let scales = self.row_scales.par_chunks_mut(ROWS_PER_TASK);
            scales.zip(self.column_sums.par_chunks_mut(columns)).enumerate().for_each(scale_rows);
        }

        let (totals, others) = self.column_sums.split_at_mut(columns);
        others.chunks(columns).for_each(|sums| add_scaled(totals, 1.0, sums));
        if of_columns.is_empty() {
            totals.iter_mut().for_each(|total| *total += column_padding);
        } else {
            add_scaled(totals, 1.0, of_columns);
        }
        for (scale, total) in self.column_scales.iter_mut().zip(&mut *totals) {
            (*scale, *total) = (1.0 / total.max(SMALLEST_SUM), (*scale * *total - 1.0).abs());
        }
        sum(totals)
    }

    /// The scale of each row.
    pub fn row_scales(&self) -> &[f32] {
        &self.row_scales
    }

    /// The scale of each column.
    pub fn column_scales(&self) -> &[f32] {
        &self.column_scales
    }

    /// Returns every scale to one.
    pub fn reset(&mut self) {
        self.row_scales.fill(1.0);
        self.column_scales.fill(1.0);
    }

    /// Multiplies each entry of `matrix` by the scales of its row and its column.
    pub fn apply(&self, mut matrix: ArrayViewMut2<f32>) {
        vectorised(
            #[inline(always)]
            || {
                for (row, row_scale) in matrix.outer_iter_mut().zip(&self.row_scales) {
                    let entries = row.into_slice().expect(CONTIGUOUS);
                    for (entry, column_scale) in entries.iter_mut().zip(&self.column_scales) {
                        *entry = *entry * row_scale * column_scale;
                    }
                }
            },
        );
    }
}

const CONTIGUOUS: &str = "the rows of the matrix are contiguous";
