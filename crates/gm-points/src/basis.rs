//! The functions of which a warp is made, at each point of the source.

use std::ops::Range;

use gm_core::Node;
use gm_simd::dot;

use crate::cloud::Cloud;
use crate::vector::square_distance;

/// The kinds of function: constant, linear, quadratic, and bumps.
pub(crate) const KINDS: usize = 4;
pub(crate) const CONSTANT: usize = 0;
pub(crate) const LINEAR: usize = 1;

/// More follow finer bends, at the square of their number in time.
const MOST_BUMPS: usize = 26;

/// In radii. Narrower lets near points part, and guides far ones less.
const BUMP_WIDTH: f64 = 0.7;

pub(crate) struct Basis {
    /// A row for each point.
    values: Vec<f64>,
    ends: [usize; KINDS],
}

impl Basis {
    /// The bumps are the pivoted Cholesky factor of a Gaussian process's covariance: all of it for a
    /// small set, and its smoothest part for a large one.
    pub(crate) fn new<const D: usize>(cloud: &Cloud<D>) -> Self {
        let bumps = cloud.len().min(MOST_BUMPS);
        let quadratic_end = 1 + D + D * (D + 1) / 2;
        let width = quadratic_end + bumps;
        let mut values = vec![0.0; cloud.len() * width];
        for (row, x) in values.chunks_exact_mut(width).zip(&cloud.tree.points) {
            // Scaled so that the sum of their squares is the same in any pose.
            let product =
                |p: usize, q: usize| x[p] * x[q] * if p == q { 0.5_f64.sqrt() } else { 1.0 };
            let products =
                (0..D).flat_map(|p| (0..=p).map(move |q| (p, q))).map(|(p, q)| product(p, q));
            let polynomials = [1.0].into_iter().chain(*x).chain(products);
            row.iter_mut().zip(polynomials).for_each(|(value, polynomial)| *value = polynomial);
        }
        let mut unexplained = vec![1.0_f64; cloud.len()];
        for column in quadratic_end..width {
            let pivot = (0..cloud.len())
                .max_by(|&x, &y| unexplained[x].total_cmp(&unexplained[y]))
                .unwrap_or(0);
            let (height, centre) = (unexplained[pivot].sqrt(), cloud.point(pivot as Node));
            if height < 1e-5 || height.is_nan() {
                break;
            }
            let earlier = values[pivot * width..][quadratic_end..column].to_vec();
            for ((row, &x), left) in
                values.chunks_exact_mut(width).zip(&cloud.tree.points).zip(&mut unexplained)
            {
                let covariance =
                    (1.0 + square_distance(x, centre) / BUMP_WIDTH.powi(2)).sqrt().recip();
                row[column] = (covariance - dot(&earlier, &row[quadratic_end..])) / height;
                *left -= row[column] * row[column];
            }
        }
        Self { values, ends: [1, 1 + D, quadratic_end, width] }
    }

    /// The columns of one kind.
    pub(crate) fn columns(&self, kind: usize) -> Range<usize> {
        kind.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[kind]
    }

    #[inline(always)]
    pub(crate) fn row(&self, point: Node) -> &[f64] {
        let width = self.ends[KINDS - 1];
        &self.values[point as usize * width..][..width]
    }
}
