//! Program (8) as a linear program.

use gm_core::{Result, Run};
use good_lp::{Expression, ProblemVariables, SolverModel, variable};
use ndarray::ArrayView2;

use super::PrimalDual;
use crate::interior_point;

/// The optimum, unless `run` stops first.
pub(super) fn solve(proximities: ArrayView2<f64>, run: &Run) -> Result<Option<PrimalDual>> {
    let mut variables = ProblemVariables::new();
    let shares = ndarray::Array2::from_shape_simple_fn(proximities.dim(), || {
        variables.add(variable().min(0))
    });
    let objective: Expression = shares.iter().zip(proximities).map(|(&p, &g)| g * p).sum();
    let mut program = variables.maximise(objective).using(good_lp::clarabel);
    for row in shares.rows() {
        program.add_constraint(row.iter().sum::<Expression>().eq(1));
    }
    for column in shares.columns() {
        program.add_constraint(column.iter().sum::<Expression>().leq(1));
    }
    let solution = interior_point::solve(program.try_into_solver(), run)?;
    Ok(solution.map(|solution| PrimalDual::of_solution(proximities.dim(), solution)))
}
