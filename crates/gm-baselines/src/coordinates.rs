//! What the two methods that read coordinates share.

use gm_core::{Problem, Result, Scope, check_setting};
use gm_embed::squared_distances;
use ndarray::{Array2, ArrayView2, Axis, concatenate};

/// The points of both graphs, if the problem lies within `scope` and has them.
pub(crate) fn points_of<'g>(
    scope: Scope,
    problem: &Problem<'g>,
) -> Result<[ArrayView2<'g, f64>; 2]> {
    scope.check(problem)?;
    match (problem.a().points(), problem.b().points()) {
        (Some(x), Some(y)) if x.ncols() == y.ncols() => Ok([x, y]),
        (Some(_), Some(_)) => Err(scope.refusal("needs equally many coordinates in both sets")),
        _ => Err(scope.refusal("needs coordinates")),
    }
}

/// exp(−r² / 2σ²) between the rows of `x` and of `y`. The unit of `sigma` is the side of a square or
/// cube whose points, if drawn evenly, spread as widely as both sets together.
pub(crate) fn gaussian(x: ArrayView2<f64>, y: ArrayView2<f64>, sigma: f64) -> Result<Array2<f64>> {
    /// The variance of an even draw from 0 to 1.
    const UNIT_VARIANCE: f64 = 1.0 / 12.0;
    check_setting("sigma", sigma, 1e-6..=1e6)?;
    let mut both = concatenate![Axis(0), x.view(), y.view()];
    both /= both.fold(f64::MIN_POSITIVE, |largest, value| value.abs().max(largest));
    let variance = both.var_axis(Axis(0), 0.0).sum() / x.ncols() as f64;
    let side_squared = (variance / UNIT_VARIANCE).max(f64::MIN_POSITIVE);
    let (x, y) = both.view().split_at(Axis(0), x.nrows());
    Ok(squared_distances(x, y).mapv_into(|r| (-0.5 * r / side_squared / (sigma * sigma)).exp()))
}
