//! Eigenvalues and eigenvectors, and the functions of a matrix that they give.

use gm_core::{Error, Result};
use ndarray::{Array1, Array2, ArrayView1, ArrayView2};

use crate::{check_finite, check_size, decompositions, product};

/// The decomposition Φ Λ Φᵀ of a symmetric matrix.
#[derive(Clone, Debug)]
pub struct Spectrum {
    values: Array1<f64>,
    vectors: Array2<f64>,
}

impl Spectrum {
    /// Decomposes a symmetric matrix in O(n³) time.
    pub fn new(matrix: ArrayView2<f64>) -> Result<Self> {
        if !matrix.is_square() {
            return Err(Error::Invalid("only a square matrix has a spectrum".into()));
        }
        check_size(matrix.nrows())?;
        check_finite("an entry of the matrix", matrix)?;
        let largest = matrix.fold(0.0, |largest, entry| entry.abs().max(largest));
        if largest == 0.0 {
            let size = matrix.nrows();
            return Ok(Self { values: Array1::zeros(size), vectors: Array2::eye(size) });
        }
        // The solvers square the entries, which must neither overflow nor vanish.
        let (values, vectors) = decompositions::eigenpairs(&matrix / largest)?;
        let values = values * largest;
        check_finite("the spectrum", values.iter().chain(&vectors))?;
        Ok(Self { values, vectors })
    }

    /// Sets to zero the eigenvalues of a semidefinite matrix that are zero but for rounding, so that
    /// a function with a pole or a cliff at zero treats them all alike.
    pub(crate) fn with_exact_zeros(mut self) -> Self {
        let noise = self.relative_error() * self.values.last().unwrap_or(&0.0);
        self.values.mapv_inplace(|value| if value <= noise { 0.0 } else { value });
        self
    }

    /// A generous bound on the rounding error, as a share of the largest eigenvalue.
    pub(crate) fn relative_error(&self) -> f64 {
        8.0 * f64::EPSILON * self.values.len() as f64
    }

    /// The eigenvalues, in rising order.
    pub fn values(&self) -> ArrayView1<'_, f64> {
        self.values.view()
    }

    /// The unit eigenvectors, as columns in the order of [`Self::values`].
    pub fn vectors(&self) -> ArrayView2<'_, f64> {
        self.vectors.view()
    }

    /// The matrix Φ f(Λ) Φᵀ, or an error if an entry is not finite.
    pub fn map(&self, f: impl Fn(f64) -> f64) -> Result<Array2<f64>> {
        let scaled = &self.vectors * &self.values.mapv(f);
        let matrix = product(scaled.view(), self.vectors.t());
        check_finite("the function of the spectrum", &matrix)?;
        Ok(matrix)
    }

    /// The heat kernel exp(−t L) at `time` t (the paper's equation 2).
    pub fn heat_kernel(&self, time: f64) -> Result<Array2<f64>> {
        self.map(|value| (-time * value).exp())
    }

    /// The path-length distribution Dₖ = (I − L)ᵏ for k = `length` (equation 4). The heat kernel is
    /// e⁻ᵗ Σ Dₖ tᵏ / k!, from k = 0. Between nodes that are k edges apart, Dₖ of the combinatorial
    /// Laplacian counts the shortest paths.
    pub fn path_length_distribution(&self, length: u32) -> Result<Array2<f64>> {
        self.map(|value| (1.0 - value).powf(f64::from(length)))
    }
}
