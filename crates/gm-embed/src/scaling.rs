//! Classical multidimensional scaling.

use gm_core::{Error, Result, check_setting};
use gm_spectral::Spectrum;
use ndarray::{Array2, ArrayView2, Axis};

use crate::{MOST_DIMENSIONS, NEGLIGIBLE_VARIANCE};

/// Centred points, one row each, whose distances come closest to the symmetric matrix S of
/// `distances`: the leading eigenvectors of T = −½ J (S ∘ S) J, each times the root of its
/// eigenvalue. An axis without a positive eigenvalue is zero. Takes O(n³) time.
pub fn classical_scaling(distances: ArrayView2<f64>, dimensions: usize) -> Result<Array2<f64>> {
    if !distances.is_square() || distances.iter().any(|d| !(0.0..f64::INFINITY).contains(d)) {
        return Err(Error::Invalid("scaling needs a square matrix of finite distances".into()));
    }
    let unit = distances.fold(f64::MIN_POSITIVE, |largest, distance| distance.max(largest));
    let mut gram = distances.mapv(|distance| -0.5 * (distance / unit).powi(2));
    for axis in [Axis(0), Axis(1)] {
        if let Some(means) = gram.mean_axis(axis) {
            gram -= &means.insert_axis(axis);
        }
    }
    let spectrum = Spectrum::new(gram.view())?;
    let values = spectrum.values();
    let floor = NEGLIGIBLE_VARIANCE * values.last().unwrap_or(&0.0).abs();
    let leading = (0..values.len()).rev().filter(|&index| values[index] > floor);
    coordinates(&spectrum, leading, dimensions, |value| value.sqrt() * unit)
}

/// The eigenvectors at the first of `indices`, each scaled by a function of its eigenvalue, and
/// zeros if there are too few.
pub(crate) fn coordinates(
    spectrum: &Spectrum,
    indices: impl Iterator<Item = usize>,
    dimensions: usize,
    scale: impl Fn(f64) -> f64,
) -> Result<Array2<f64>> {
    check_setting("dimensions", dimensions, 1..=MOST_DIMENSIONS)?;
    let mut points = Array2::zeros((spectrum.values().len(), dimensions));
    for (mut axis, index) in points.columns_mut().into_iter().zip(indices) {
        axis.scaled_add(scale(spectrum.values()[index]), &spectrum.vectors().column(index));
    }
    Ok(points)
}
