//! Gaussian proximities between two point sets.

use gm_core::{Error, Result, check_setting};
use gm_simd::vectorised;
use gm_spectral::{MOST_NODES, Spectrum};
use ndarray::{Array2, ArrayView2, Axis, concatenate};

use crate::{MOST_DIMENSIONS, NEGLIGIBLE_VARIANCE};

/// G = exp(−m² / 2δ²) between each row of `x` and each row of `y` (equations 6 and 7). The
/// Mahalanobis distance m uses the covariance of both sets together, without its null directions.
pub fn proximities(x: ArrayView2<f64>, y: ArrayView2<f64>, delta: f64) -> Result<Array2<f64>> {
    let [x, y] = in_common_unit(x, y)?;
    Ok(exponents(x.view(), y.view(), delta)?.mapv_into(f64::exp))
}

/// [`proximities`] to five digits and several times as fast, for points in a common unit.
pub(crate) fn rough_proximities(
    x: ArrayView2<f64>,
    y: ArrayView2<f64>,
    delta: f64,
) -> Result<Array2<f64>> {
    let mut matrix = exponents(x, y, delta)?;
    let entries = matrix.as_slice_mut().expect("the layout is standard");
    vectorised(
        #[inline(always)]
        || {
            for entry in entries {
                *entry = gm_simd::exp(*entry as f32).into();
            }
        },
    );
    Ok(matrix)
}

fn exponents(x: ArrayView2<f64>, y: ArrayView2<f64>, delta: f64) -> Result<Array2<f64>> {
    check_setting("delta", delta, 1e-6..=1e6)?;
    let mut stacked = concatenate![Axis(0), x, y];
    stacked -= &stacked.mean_axis(Axis(0)).expect("there are points");
    let covariance = Spectrum::new((stacked.t().dot(&stacked) / stacked.nrows() as f64).view())?;
    let floor = NEGLIGIBLE_VARIANCE * covariance.values()[x.ncols() - 1].abs();
    let scale = |variance: f64| if variance > floor { variance.sqrt().recip() } else { 0.0 };
    let whitened = stacked.dot(&(&covariance.vectors() * &covariance.values().mapv(scale)));
    let (x, y) = whitened.view().split_at(Axis(0), x.nrows());
    Ok(squared_distances(x, y) * (-0.5 / (delta * delta)))
}

/// The squared Euclidean distance between each row of `x` and each row of `y`.
pub fn squared_distances(x: ArrayView2<f64>, y: ArrayView2<f64>) -> Array2<f64> {
    assert_eq!(x.ncols(), y.ncols(), "both sets have the same number of coordinates");
    let mut squares = vec![0.0; x.nrows() * y.nrows()];
    let (axes, width): (Vec<f64>, _) = (y.t().iter().copied().collect(), y.nrows().max(1));
    vectorised(
        #[inline(always)]
        || {
            for (row, point) in squares.chunks_exact_mut(width).zip(x.outer_iter()) {
                for (axis, here) in axes.chunks_exact(width).zip(point) {
                    for (square, there) in row.iter_mut().zip(axis) {
                        *square += (here - there) * (here - there);
                    }
                }
            }
        },
    );
    Array2::from_shape_vec((x.nrows(), y.nrows()), squares).expect("one entry for each pair")
}

/// Checks two point sets, and divides both by their largest coordinate so that squares are safe.
pub(crate) fn in_common_unit(x: ArrayView2<f64>, y: ArrayView2<f64>) -> Result<[Array2<f64>; 2]> {
    check_setting("dimensions", x.ncols(), 1..=MOST_DIMENSIONS)?;
    check_setting("points", x.nrows(), 1..=MOST_NODES)?;
    check_setting("points", y.nrows(), 1..=MOST_NODES)?;
    if x.ncols() != y.ncols() || x.iter().chain(&y).any(|value| !value.is_finite()) {
        return Err(Error::Invalid("points need equally many finite coordinates".into()));
    }
    let unit = x.iter().chain(&y).fold(f64::MIN_POSITIVE, |most, value| value.abs().max(most));
    Ok([&x / unit, &y / unit])
}
