//! Decompositions by faer.

use faer::diag::Diag;
use faer::dyn_stack::{MemBuffer, MemStack};
use faer::linalg::evd::{ComputeEigenvectors, self_adjoint_evd, self_adjoint_evd_scratch};
use faer::linalg::svd::ComputeSvdVectors::Thin;
use faer::linalg::svd::{svd, svd_scratch};
use gm_core::{Error, Result};
use ndarray::{Array1, Array2};

use crate::linear_algebra::{as_faer, as_faer_mut, parallelism};

/// The rising eigenvalues of a symmetric matrix, and its eigenvectors as columns.
pub(crate) fn eigenpairs(matrix: Array2<f64>) -> Result<(Array1<f64>, Array2<f64>)> {
    let size = matrix.nrows();
    let (par, tuning) = (parallelism(size), Default::default());
    let scratch = self_adjoint_evd_scratch::<f64>(size, ComputeEigenvectors::Yes, par, tuning);
    let (mut values, mut vectors) = (Diag::zeros(size), Array2::zeros((size, size)));
    // faer is fastest on columns, so it works on the transposes.
    self_adjoint_evd(
        as_faer(&matrix.as_standard_layout()).transpose(),
        values.as_mut(),
        Some(as_faer_mut(&mut vectors).transpose_mut()),
        par,
        MemStack::new(&mut MemBuffer::new(scratch)),
        tuning,
    )
    .map_err(|_| Error::Numerical("the eigenvalues did not converge".into()))?;
    Ok((values.column_vector().iter().copied().collect(), vectors.reversed_axes()))
}

/// The left and right singular vectors as columns, as many as the shorter side has.
pub(crate) fn singular_vectors(matrix: Array2<f64>) -> Result<(Array2<f64>, Array2<f64>)> {
    let (rows, columns) = matrix.dim();
    let rank = rows.min(columns);
    let (par, tuning) = (parallelism(rank), Default::default());
    let scratch = svd_scratch::<f64>(rows, columns, Thin, Thin, par, tuning);
    let (mut left, mut right) = (Array2::zeros((rank, rows)), Array2::zeros((rank, columns)));
    svd(
        as_faer(&matrix.as_standard_layout()),
        Diag::zeros(rank).as_mut(),
        Some(as_faer_mut(&mut left).transpose_mut()),
        Some(as_faer_mut(&mut right).transpose_mut()),
        par,
        MemStack::new(&mut MemBuffer::new(scratch)),
        tuning,
    )
    .map_err(|_| Error::Numerical("the singular values did not converge".into()))?;
    Ok((left.reversed_axes(), right.reversed_axes()))
}
