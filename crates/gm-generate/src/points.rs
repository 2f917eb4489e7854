//! Random point sets, one row for each point, and what can happen to them.

use gm_core::{Graph, Random, Result};
use ndarray::{Array1, Array2, ArrayView2, Axis};
use rand::RngExt;
use rand_distr::StandardNormal;

use crate::Pair;

/// Points drawn evenly from the unit square or cube.
pub fn scatter(count: usize, dimensions: usize, random: &mut Random) -> Array2<f64> {
    Array2::from_shape_simple_fn((count, dimensions), || random.random())
}

/// `points` with Gaussian noise of the given standard `deviation` on each coordinate.
pub fn jittered(points: ArrayView2<f64>, deviation: f64, random: &mut Random) -> Array2<f64> {
    points.mapv(|x| x + deviation * random.sample::<f64, _>(StandardNormal))
}

/// `points`, followed by `count` more that are drawn evenly from their bounding box. Adding some
/// to both sets of a pair gives each side strays that have no partner.
pub fn with_added_points(
    points: ArrayView2<f64>,
    count: usize,
    random: &mut Random,
) -> Array2<f64> {
    let mut added = scatter(count, points.ncols(), random);
    if !points.is_empty() {
        let lowest = points.fold_axis(Axis(0), f64::INFINITY, |low, &x| low.min(x));
        let highest = points.fold_axis(Axis(0), f64::NEG_INFINITY, |high, &x| high.max(x));
        added = added * (highest - &lowest) + lowest;
    }
    let mut all = points.to_owned();
    all.append(Axis(0), added.view()).expect("both have the same number of columns");
    all
}

/// `points` turned about their centre by a rotation that is drawn evenly, without reflection.
pub fn turned(points: ArrayView2<f64>, random: &mut Random) -> Array2<f64> {
    let dimensions = points.ncols();
    let Some(centre) = points.mean_axis(Axis(0)) else { return points.to_owned() };
    let mut centred = &points - &centre;
    // A first turn in the plane of the first two axes, then each further axis is sent in a random
    // direction by a turn that is made of two reflections.
    for last in 1..dimensions {
        let mut normal = Array1::<f64>::zeros(dimensions);
        normal.iter_mut().take(last + 1).for_each(|x| *x = random.sample(StandardNormal));
        normal[last] += normal.dot(&normal).sqrt();
        normal /= normal.dot(&normal).sqrt();
        for mut point in centred.outer_iter_mut() {
            point[last] = -point[last];
            let height = point.dot(&normal);
            point.scaled_add(-2.0 * height, &normal);
        }
    }
    centred + centre
}

/// `points` in a random pose: [`turned`], scaled by between ½ and 2, and shifted by up to 1 along
/// each axis.
pub fn posed(points: ArrayView2<f64>, random: &mut Random) -> Array2<f64> {
    let scale = random.random_range(-1.0..1.0_f64).exp2();
    let shift = scatter(1, points.ncols(), random) * 2.0 - 1.0;
    turned(points, random) * scale + shift
}

impl Pair {
    /// Shuffles two bare point sets whose first `shared` rows correspond. The rest are strays.
    pub fn of_points(
        a: Array2<f64>,
        b: Array2<f64>,
        shared: usize,
        random: &mut Random,
    ) -> Result<Self> {
        Self::shuffled(&Graph::from_points(a)?, &Graph::from_points(b)?, shared, random)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turn_keeps_distances_and_has_no_favourite_direction() {
        let random = &mut gm_core::seeded(1);
        for dimensions in [2, 3] {
            let points = scatter(2, dimensions, random);
            let gap = |points: &Array2<f64>| &points.row(0) - &points.row(1);
            let length = |vector: &Array1<f64>| vector.dot(vector).sqrt();
            let mut total = Array1::zeros(dimensions);
            for _ in 0..2000 {
                let moved = gap(&turned(points.view(), random));
                assert!((length(&moved) - length(&gap(&points))).abs() < 1e-9);
                total += &moved;
            }
            assert!(length(&total) < 100.0 * length(&gap(&points)));
        }
    }

    #[test]
    fn added_points_follow_the_others_and_stay_in_their_box() {
        let points = ndarray::array![[2.0, -1.0], [3.0, -5.0]];
        let all = with_added_points(points.view(), 50, &mut gm_core::seeded(1));
        assert_eq!((all.nrows(), all.row(1)), (52, points.row(1)));
        assert!(all.outer_iter().all(|p| (2.0..=3.0).contains(&p[0]) && p[1] <= -1.0));
    }
}
