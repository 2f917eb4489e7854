//! Shapiro and Brady (1992).

use gm_core::{Matcher, Problem, Result, Run, Scope, Solution, check_setting};
use gm_embed::squared_distances;
use gm_spectral::Spectrum;
use ndarray::{Array2, ArrayView2, Axis, s};
use serde::{Deserialize, Serialize};

use crate::assign;
use crate::coordinates::{gaussian, points_of};

const SCOPE: Scope = Scope::dense("shapiro-brady");

/// Pairs points by their entries in the modes, or leading eigenvectors, of the proximities within
/// each set. It reads only coordinates, in any pose. Takes O(n³) time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ShapiroBrady {
    /// The reach of a proximity, as a share of the width of each set. Default: 0.4.
    pub sigma: f64,
    /// The most modes to compare. Default: 10.
    pub modes: usize,
    /// Keeps only pairs that are each other's first choice. Default: false.
    pub mutual: bool,
}

impl Default for ShapiroBrady {
    fn default() -> Self {
        Self { sigma: 0.4, modes: 10, mutual: false }
    }
}

impl Matcher for ShapiroBrady {
    fn solve(&self, problem: &Problem, run: &Run) -> Result<Solution> {
        check_setting("modes", self.modes, 1..=Scope::MOST_DENSE_NODES)?;
        let [x, y] = points_of(SCOPE, problem)?;
        let modes_of =
            |points: ArrayView2<f64>| Spectrum::new(gaussian(points, points, self.sigma)?.view());
        let (of_a, of_b) = (modes_of(x)?, modes_of(y)?);
        let mut gaps = Array2::zeros((x.nrows(), y.nrows()));
        for mode in 0..self.modes.min(x.nrows()).min(y.nrows()) {
            let [u, v] = [&of_a, &of_b].map(|modes| {
                modes.vectors().slice_move(s![.., -1 - mode as isize, ndarray::NewAxis])
            });
            // The sign of an eigenvector is arbitrary: take the one that fits the modes before it.
            let [same, flipped] =
                [1.0, -1.0].map(|sign| squared_distances(u, (&v * sign).view()) + &gaps);
            gaps = if misfit(&flipped) < misfit(&same) { flipped } else { same };
            if run.should_stop() {
                break;
            }
        }
        Ok(Solution::new(problem, assign(&-gaps, self.mutual, run)?, run))
    }
}

/// The gap from each point of either set to the nearest of the other, added up.
fn misfit(gaps: &Array2<f64>) -> f64 {
    let nearest = |axis| gaps.fold_axis(Axis(axis), f64::INFINITY, |least, &gap| least.min(gap));
    nearest(0).sum() + nearest(1).sum()
}
