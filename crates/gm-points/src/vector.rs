//! Points and the steps between them.

use std::array::from_fn;

pub(crate) type Vector<const D: usize> = [f64; D];

#[inline(always)]
pub(crate) fn minus<const D: usize>(x: Vector<D>, y: Vector<D>) -> Vector<D> {
    from_fn(|k| x[k] - y[k])
}

#[inline(always)]
pub(crate) fn scaled<const D: usize>(factor: f64, x: Vector<D>) -> Vector<D> {
    from_fn(|k| factor * x[k])
}

/// x + factor · y.
#[inline(always)]
pub(crate) fn plus_scaled<const D: usize>(x: Vector<D>, factor: f64, y: Vector<D>) -> Vector<D> {
    from_fn(|k| x[k] + factor * y[k])
}

#[inline(always)]
pub(crate) fn dot<const D: usize>(x: Vector<D>, y: Vector<D>) -> f64 {
    (1..D).fold(x[0] * y[0], |sum, k| sum + x[k] * y[k])
}

#[inline(always)]
pub(crate) fn square<const D: usize>(x: Vector<D>) -> f64 {
    dot(x, x)
}

#[inline(always)]
pub(crate) fn square_distance<const D: usize>(x: Vector<D>, y: Vector<D>) -> f64 {
    square(minus(x, y))
}

pub(crate) fn determinant<const D: usize>(rows: [Vector<D>; D]) -> f64 {
    let minor =
        |p: usize, q: usize| rows[0][p % D] * rows[1][q % D] - rows[0][q % D] * rows[1][p % D];
    if D == 2 { minor(0, 1) } else { (0..D).map(|k| rows[D - 1][k] * minor(k + 1, k + 2)).sum() }
}

/// The weighted mean, and the sum of the weights.
pub(crate) fn mean<const D: usize>(
    points: impl Iterator<Item = (Vector<D>, f64)>,
) -> (Vector<D>, f64) {
    let (sum, total) =
        points.fold(([0.0; D], 0.0), |(sum, total), (x, w)| (plus_scaled(sum, w, x), total + w));
    (scaled(1.0 / total.max(f64::MIN_POSITIVE), sum), total)
}

/// The upper middle one of `values`, if there are any.
pub(crate) fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    let middle = values.len() / 2;
    (middle < values.len()).then(|| *values.select_nth_unstable_by(middle, f64::total_cmp).1)
}
