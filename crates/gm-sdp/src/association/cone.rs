//! Program (8) as a cone program.
//!
//! The program touches only X's first row and diagonal. That pattern is a star, hence chordal, so it
//! completes to a semidefinite matrix exactly when each block [1 xₖ; xₖ Xₖₖ] is semidefinite. With
//! Xₖₖ = xₖ, a block is the second-order cone 1 + xₖ ≥ ‖(1 − xₖ, 2xₖ)‖.

use clarabel::algebra::CscMatrix;
use clarabel::solver::SupportedConeT::{NonnegativeConeT, SecondOrderConeT, ZeroConeT};
use clarabel::solver::{DefaultSettings, DefaultSolver};
use gm_core::{Result, Run};
use ndarray::ArrayView2;

use super::PrimalDual;
use crate::interior_point;

/// Clarabel's constraints read "b − A x lies in the cone". These are A and b for one block.
const BLOCK_COEFFICIENTS: [f64; 3] = [-1.0, 1.0, -2.0];
const BLOCK_CONSTANTS: [f64; 3] = [1.0, 1.0, 0.0];

/// The optimum, unless `run` stops first.
pub(super) fn solve(proximities: ArrayView2<f64>, run: &Run) -> Result<Option<PrimalDual>> {
    let (rows, columns) = proximities.dim();
    let pairs = rows * columns;
    let (first_row_sum, first_column_sum) = (3 * pairs, 3 * pairs + rows);

    let (mut starts, mut places, mut coefficients) = (vec![0], Vec::new(), Vec::new());
    for pair in 0..pairs {
        places.extend(3 * pair..3 * pair + 3);
        places.extend([first_row_sum + pair / columns, first_column_sum + pair % columns]);
        coefficients.extend(BLOCK_COEFFICIENTS.into_iter().chain([1.0, 1.0]));
        starts.push(places.len());
    }
    let mut constants = BLOCK_CONSTANTS.repeat(pairs);
    constants.resize(first_column_sum + columns, 1.0);
    let mut cones = vec![SecondOrderConeT(3); pairs];
    cones.extend([ZeroConeT(rows), NonnegativeConeT(columns)]);

    let solver = DefaultSolver::new(
        &CscMatrix::zeros((pairs, pairs)),
        &proximities.iter().map(|proximity| -proximity).collect::<Vec<_>>(),
        &CscMatrix::new(constants.len(), pairs, starts, places, coefficients),
        &constants,
        &cones,
        DefaultSettings { verbose: false, ..DefaultSettings::default() },
    );
    let solution = interior_point::solve(solver, run)?;
    Ok(solution.map(|solution| PrimalDual::of_solution((rows, columns), solution)))
}
