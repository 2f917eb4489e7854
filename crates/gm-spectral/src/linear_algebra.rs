//! Dense products and the polar factor.

use faer::linalg::matmul::matmul;
use faer::{Accum, MatMut, MatRef, Par};
use gm_core::Result;
use ndarray::{Array2, ArrayView2, CowArray, Ix2};

use crate::{check_finite, check_size, decompositions};

/// Below this many rows, waking the other threads costs more than they save.
const PARALLEL_ROWS: usize = 500;

/// The parts into which large jobs are split. Fixed, so that rounding does not depend on the number
/// of threads.
const PARTS: usize = 4;

pub(crate) fn parallelism(rows: usize) -> Par {
    if rows < PARALLEL_ROWS { Par::Seq } else { Par::rayon(PARTS) }
}

/// The matrix product, with the widest vector instructions of this machine. Panics if the shapes do
/// not fit.
pub fn product(left: ArrayView2<f64>, right: ArrayView2<f64>) -> Array2<f64> {
    let (rows, columns) = (left.nrows(), right.ncols());
    let mut result = Array2::zeros((rows, columns));
    let par = parallelism(rows.min(columns).min(left.ncols()));
    let (left, right) = (left.as_standard_layout(), right.as_standard_layout());
    matmul(as_faer_mut(&mut result), Accum::Replace, as_faer(&left), as_faer(&right), 1.0, par);
    result
}

/// The matrix with orthonormal rows or columns that lies nearest to `matrix`: its singular value
/// decomposition, with every singular value set to one.
pub fn nearest_orthogonal(matrix: ArrayView2<f64>) -> Result<Array2<f64>> {
    check_size(matrix.nrows().max(matrix.ncols()))?;
    check_finite("an entry of the matrix", matrix)?;
    let largest = matrix.fold(0.0, |largest, entry| entry.abs().max(largest));
    if largest == 0.0 {
        return Ok(Array2::from_shape_fn(matrix.dim(), |(row, column)| f64::from(row == column)));
    }
    // Entries far below rounding change nothing, and their squares would vanish in the solver.
    let flushed = |entry: f64| if entry.abs() < f64::EPSILON.powi(2) { 0.0 } else { entry };
    let (left, right) = decompositions::singular_vectors(matrix.mapv(|x| flushed(x / largest)))?;
    let nearest = product(left.view(), right.t());
    check_finite("a singular vector", &nearest)?;
    Ok(nearest)
}

pub(crate) fn as_faer<'m>(matrix: &'m CowArray<f64, Ix2>) -> MatRef<'m, f64> {
    MatRef::from_row_major_slice(matrix.as_slice().expect(STANDARD), matrix.nrows(), matrix.ncols())
}

pub(crate) fn as_faer_mut(matrix: &mut Array2<f64>) -> MatMut<'_, f64> {
    let (rows, columns) = matrix.dim();
    MatMut::from_row_major_slice_mut(matrix.as_slice_mut().expect(STANDARD), rows, columns)
}

const STANDARD: &str = "the layout is standard";
