//! The semidefinite matrix of program (8), in factors.

use ndarray::{Array1, ArrayView1, ArrayView2};

/// X = v vᵀ + diag(d), with v = (1, x) and d = (0, x − x²), where x lists the rows of P one after
/// another. As d ≥ 0, X is semidefinite. In full it would take 3 GB at 140 nodes.
#[derive(Clone, Debug, PartialEq)]
pub struct Lifted {
    factor: Array1<f64>,
    diagonal: Array1<f64>,
}

impl Lifted {
    pub(super) fn new(association: ArrayView2<f64>) -> Self {
        let factor: Array1<f64> = std::iter::once(1.0).chain(association.iter().copied()).collect();
        Self { diagonal: factor.mapv(|x| x - x * x), factor }
    }

    /// The vector v, which is X's first row.
    pub fn factor(&self) -> ArrayView1<'_, f64> {
        self.factor.view()
    }

    /// The vector d, which is zero exactly when P is a matching and X has rank one.
    pub fn diagonal(&self) -> ArrayView1<'_, f64> {
        self.diagonal.view()
    }

    /// One entry of X.
    pub fn entry(&self, row: usize, column: usize) -> f64 {
        self.factor[row] * self.factor[column] + f64::from(row == column) * self.diagonal[row]
    }
}
