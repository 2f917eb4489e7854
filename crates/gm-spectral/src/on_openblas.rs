//! Decompositions by the LAPACK routines of OpenBLAS.

use gm_core::{Error, Result};
use ndarray::{Array1, Array2};
use ndarray_linalg::error::LinalgError;
use ndarray_linalg::{EighInto, JobSvd, SVDDCInto, UPLO};
use openblas_src as _;

/// The rising eigenvalues of a symmetric matrix, and its eigenvectors as columns.
pub(crate) fn eigenpairs(matrix: Array2<f64>) -> Result<(Array1<f64>, Array2<f64>)> {
    matrix.eigh_into(UPLO::Lower).map_err(failure)
}

/// The left and right singular vectors as columns, as many as the shorter side has.
pub(crate) fn singular_vectors(matrix: Array2<f64>) -> Result<(Array2<f64>, Array2<f64>)> {
    let (left, _, right) = matrix.svddc_into(JobSvd::Some).map_err(failure)?;
    Ok(left.zip(right.map(Array2::reversed_axes)).expect("both were asked for"))
}

fn failure(error: LinalgError) -> Error {
    Error::Numerical(format!("OpenBLAS failed: {error}"))
}
