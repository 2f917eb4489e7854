//! The orthonormal basis V of the face that the assignment constraints leave.
//!
//! A reflection H takes the vector of ones to the first axis. The columns of V are those of H ⊗ H
//! that avoid the first axis in both factors, and one more that joins the constant to the mean. So
//! V is applied by two reflections and never stored.

use std::f64::consts::FRAC_1_SQRT_2;

use gm_simd::{add_scaled, vectorised};
use ndarray::{Array2, ArrayView2, Axis};

pub(super) struct Face {
    size: usize,
    /// The rows of the reflected matrix that V keeps.
    kept: Vec<usize>,
}

impl Face {
    pub(super) fn new(size: usize) -> Self {
        let inner = (1..size).flat_map(|row| (1..size).map(move |column| 1 + row * size + column));
        Self { size, kept: std::iter::once(0).chain(inner).collect() }
    }

    /// Vᵀ M V, for a symmetric M.
    pub(super) fn restrict(&self, matrix: Array2<f64>) -> Array2<f64> {
        self.restrict_rows(self.restrict_rows(matrix).t().as_standard_layout().into_owned())
    }

    fn restrict_rows(&self, mut matrix: Array2<f64>) -> Array2<f64> {
        self.reflect(&mut matrix);
        let joined = (&matrix.row(0) + &matrix.row(1)) * FRAC_1_SQRT_2;
        matrix.row_mut(0).assign(&joined);
        matrix.select(Axis(0), &self.kept)
    }

    /// V M.
    pub(super) fn expand(&self, matrix: ArrayView2<f64>) -> Array2<f64> {
        let mut full = Array2::zeros((1 + self.size * self.size, matrix.ncols()));
        for (&place, row) in self.kept.iter().zip(matrix.rows()) {
            full.row_mut(place).assign(&row);
        }
        let shared = &matrix.row(0) * FRAC_1_SQRT_2;
        full.row_mut(0).assign(&shared);
        full.row_mut(1).assign(&shared);
        self.reflect(&mut full);
        full
    }

    /// Applies H ⊗ H to all rows but the first.
    fn reflect(&self, matrix: &mut Array2<f64>) {
        let width = matrix.ncols();
        let pairs = &mut matrix.as_slice_mut().expect("the layout is standard")[width..];
        self.reflect_parts(pairs);
        pairs.chunks_exact_mut(self.size * width).for_each(|block| self.reflect_parts(block));
    }

    /// Applies H to `values`, taken as `size` rows.
    fn reflect_parts(&self, values: &mut [f64]) {
        let root = (self.size as f64).sqrt();
        let normal = |part| if part == 0 { 1.0 + root } else { 1.0 };
        let mut along = vec![0.0; values.len() / self.size];
        vectorised(
            #[inline(always)]
            || {
                for (part, row) in values.chunks_exact(along.len()).enumerate() {
                    add_scaled(&mut along, normal(part), row);
                }
                for (part, row) in values.chunks_exact_mut(along.len()).enumerate() {
                    add_scaled(row, -normal(part) / (self.size as f64 + root), &along);
                }
            },
        );
    }
}
