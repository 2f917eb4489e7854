//! The paper's program (8): the association matrix P that maximises trace(Pᵀ G).
//!
//! With x = vec P, the program asks for X ⪰ 0 with X₀₀ = 1, X₀ₖ = Xₖₖ = xₖ, and sums of one over P's
//! shorter side and at most one over its longer side. The constraints give 0 ≤ x ≤ 1, and every such
//! x has a [`Lifted`] matrix, so the optimum is that of the linear assignment.

#[cfg(feature = "cone")]
mod cone;
mod lifted;
#[cfg(feature = "linear")]
mod linear;

use gm_core::{Error, Matching, Result, Run, Scope};
use ndarray::{Array1, Array2, ArrayView2, Axis};
use serde::{Deserialize, Serialize};

pub use lifted::Lifted;

/// An interior-point method factors a matrix with a few rows for each pair. At this size it takes
/// about a gigabyte.
const MOST_INTERIOR_POINT_NODES: usize = 600;

/// A way to solve program (8). All reach the same optimum; among ties, the interior-point methods
/// return a blend of the best matchings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Solver {
    /// The linear assignment that the program equals. By far the fastest.
    Assignment,
    /// The cone program, by Clarabel's interior-point method. Needs the feature `cone`.
    #[cfg(feature = "cone")]
    Cone,
    /// The linear program, through good_lp. Needs the feature `linear`.
    #[cfg(feature = "linear")]
    Linear,
}

/// What a solver finds for a matrix with no more rows than columns.
struct PrimalDual {
    matrix: Array2<f64>,
    /// The dual value of each column's sum.
    prices: Array1<f64>,
}

impl Solver {
    /// The most rows or columns that this solver takes.
    pub fn most_nodes(self) -> usize {
        if self == Self::Assignment { Scope::MOST_DENSE_NODES } else { MOST_INTERIOR_POINT_NODES }
    }

    /// Solves program (8) for the matrix G of `proximities`, each from 0 to 1. Once `run` stops, the
    /// answer is a greedy matching, with the duality gap that it leaves.
    pub fn associate(self, proximities: ArrayView2<f64>, run: &Run) -> Result<Association> {
        let (rows, columns) = proximities.dim();
        if rows > columns {
            return Ok(self.associate(proximities.t(), run)?.transposed());
        }
        if columns > self.most_nodes() {
            let most = self.most_nodes();
            return Err(Error::TooLarge(format!("this solver takes {most} nodes, not {columns}")));
        }
        if rows == 0 || proximities.iter().any(|entry| !(0.0..=1.0).contains(entry)) {
            return Err(Error::Invalid("program (8) needs proximities from 0 to 1".into()));
        }
        let solved = match self {
            Self::Assignment => None,
            #[cfg(feature = "cone")]
            Self::Cone => cone::solve(proximities, run)?,
            #[cfg(feature = "linear")]
            Self::Linear => linear::solve(proximities, run)?,
        };
        let (matching, solved) = match solved {
            Some(solved) => (PrimalDual::rounded(&solved, run)?, solved),
            None => PrimalDual::by_assignment(proximities, run)?,
        };
        let objective = (&solved.matrix * &proximities).sum();
        let duality_gap = solved.upper_bound(proximities) - objective;
        Ok(Association { matrix: solved.matrix, matching, objective, duality_gap })
    }
}

impl PrimalDual {
    fn by_assignment(proximities: ArrayView2<f64>, run: &Run) -> Result<(Matching, Self)> {
        let (matching, prices) = gm_assign::minimise_during((-&proximities).view(), run)?;
        let mut matrix = Array2::zeros(proximities.dim());
        matching.pairs().for_each(|(a, b)| matrix[[a as usize, b as usize]] = 1.0);
        Ok((matching, Self { matrix, prices: -Array1::from(prices) }))
    }

    /// Reads an interior-point solution whose last constraints are the sums of the columns.
    #[cfg(any(feature = "cone", feature = "linear"))]
    fn of_solution(
        shape: (usize, usize),
        solution: clarabel::solver::DefaultSolution<f64>,
    ) -> Self {
        let matrix = Array2::from_shape_vec(shape, solution.x).expect("one variable for each pair");
        let prices = solution.z[solution.z.len() - shape.1..].to_vec().into();
        Self { matrix: matrix.mapv_into(|entry| entry.clamp(0.0, 1.0)), prices }
    }

    /// The matching with the largest product of entries. It avoids the zeros, and any matching that
    /// avoids the zeros of an optimum is one too.
    fn rounded(&self, run: &Run) -> Result<Matching> {
        let costs = self.matrix.mapv(|entry| -entry.max(f64::MIN_POSITIVE).ln());
        Ok(gm_assign::minimise_during(costs.view(), run)?.0)
    }

    /// Any prices p ≥ 0 bound the optimum by Σⱼ pⱼ + Σᵢ maxⱼ (Gᵢⱼ − pⱼ), whatever solver gave them.
    fn upper_bound(&self, proximities: ArrayView2<f64>) -> f64 {
        let prices = &self.prices - self.prices.fold(f64::INFINITY, |least, &p| least.min(p));
        let gains = &proximities - &prices;
        prices.sum() + gains.fold_axis(Axis(1), f64::NEG_INFINITY, |best, &x| best.max(x)).sum()
    }
}

/// A solution of program (8).
#[derive(Clone, Debug, PartialEq)]
pub struct Association {
    matrix: Array2<f64>,
    matching: Matching,
    objective: f64,
    duality_gap: f64,
}

impl Association {
    fn transposed(self) -> Self {
        Self { matrix: self.matrix.reversed_axes(), matching: self.matching.reversed(), ..self }
    }

    /// The matrix P, which is doubly stochastic if it is square.
    pub fn matrix(&self) -> ArrayView2<'_, f64> {
        self.matrix.view()
    }

    /// The semidefinite matrix X whose first row holds P.
    pub fn lifted(&self) -> Lifted {
        Lifted::new(self.matrix())
    }

    /// P rounded to a matching, which has the same objective.
    pub fn matching(&self) -> &Matching {
        &self.matching
    }

    /// trace(Pᵀ G).
    pub fn objective(&self) -> f64 {
        self.objective
    }

    /// How far the objective lies below a proved upper bound on it.
    pub fn duality_gap(&self) -> f64 {
        self.duality_gap.max(0.0)
    }
}
