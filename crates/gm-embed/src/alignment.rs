//! Turning one embedding onto another.

use std::f64::consts::TAU;
use std::sync::atomic::{AtomicUsize, Ordering};

use gm_core::{Matching, Result, Run};
use gm_spectral::nearest_orthogonal;
use ndarray::{Array2, ArrayView2, array, s};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::proximity::{in_common_unit, rough_proximities};

/// The leading axes whose signs are searched. Each more doubles the starts.
const FLIPPED_AXES: usize = 3;

/// Starting angles in the plane of the first two axes, within the half turn that signs do not cover.
const TURNS: usize = 4;

/// Rounds of assignment and Procrustes from one start. Later rounds seldom change the winner.
const MOST_ROUNDS: usize = 8;

/// How far to search for the orthogonal map between two embeddings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Alignment {
    /// Takes the embeddings as they come, as the paper does.
    None,
    /// Tries each sign on the first three axes.
    Signs,
    /// Also tries turns of the first two axes, 32 starts in all, and improves each by alternating
    /// linear assignment and Procrustes analysis.
    Full,
}

impl Alignment {
    /// The centred points `moving`, mapped so that their best assignment to `fixed` has the largest
    /// total of [`crate::proximities`] that the search finds before `run` stops.
    pub fn align(
        self,
        fixed: ArrayView2<f64>,
        moving: ArrayView2<f64>,
        delta: f64,
        run: &Run,
    ) -> Result<Array2<f64>> {
        let [x, y] = in_common_unit(fixed, moving)?;
        let (turns, rounds) = match self {
            Self::None => return Ok(moving.to_owned()),
            Self::Signs => (1, 0),
            Self::Full => (if x.ncols() > 1 { TURNS } else { 1 }, MOST_ROUNDS),
        };
        let search = Search { fixed: x.view(), moving: y.view(), delta, run };
        let (starts, done) = (search.starts(turns), AtomicUsize::new(0));
        let improve = |(index, start): (usize, &Array2<f64>)| {
            run.report("aligning", done.fetch_add(1, Ordering::Relaxed), starts.len());
            (index == 0 || !run.should_stop()).then(|| search.improve(start.clone(), rounds))
        };
        let fits: Vec<Fit> =
            starts.par_iter().enumerate().filter_map(improve).collect::<Result<_>>()?;
        let best = fits.into_iter().max_by(|p, q| p.total.total_cmp(&q.total));
        Ok(moving.dot(&best.expect("the first start always runs").map))
    }
}

struct Search<'s> {
    fixed: ArrayView2<'s, f64>,
    moving: ArrayView2<'s, f64>,
    delta: f64,
    run: &'s Run,
}

/// An orthogonal map, with the assignment that it leads to.
struct Fit {
    map: Array2<f64>,
    matching: Matching,
    /// The proximity of each assigned pair.
    weights: Vec<f64>,
    total: f64,
}

impl Search<'_> {
    /// Axes whose signs are not searched are made to lean the same way.
    fn starts(&self, turns: usize) -> Vec<Array2<f64>> {
        let dimensions = self.fixed.ncols();
        let lean =
            |points: ArrayView2<f64>, axis| points.column(axis).fold(0.0, |s, x| s + x * x * x);
        let start = |turn: usize, flips: usize| {
            let mut map = Array2::<f64>::eye(dimensions);
            if turn > 0 {
                let (sin, cos) = (TAU / 2.0 * turn as f64 / turns as f64).sin_cos();
                map.slice_mut(s![..2, ..2]).assign(&array![[cos, sin], [-sin, cos]]);
            }
            for (axis, mut row) in map.outer_iter_mut().enumerate() {
                let flipped = axis < FLIPPED_AXES && flips >> axis & 1 == 1;
                if flipped != (lean(self.fixed, axis) * lean(self.moving, axis) < 0.0) {
                    row *= -1.0;
                }
            }
            map
        };
        let signs = 1 << dimensions.min(FLIPPED_AXES);
        (0..turns * signs).map(|index| start(index / signs, index % signs)).collect()
    }

    fn improve(&self, start: Array2<f64>, rounds: usize) -> Result<Fit> {
        let mut fit = self.assign(start)?;
        for _ in (0..rounds).take_while(|_| !self.run.should_stop()) {
            let next = self.assign(self.procrustes(&fit)?)?;
            let settled = next.matching == fit.matching;
            fit = next;
            if settled {
                break;
            }
        }
        Ok(fit)
    }

    fn assign(&self, map: Array2<f64>) -> Result<Fit> {
        let near = rough_proximities(self.fixed, self.moving.dot(&map).view(), self.delta)?;
        let nothing_known = Matching::empty(near.nrows(), near.ncols());
        let matching = gm_assign::round(near.view(), &nothing_known, self.run)?;
        let weights: Vec<_> =
            matching.pairs().map(|(a, b)| near[[a as usize, b as usize]]).collect();
        Ok(Fit { map, matching, total: weights.iter().sum(), weights })
    }

    /// The orthogonal map, reflections allowed, that best fits the pairs, each by its proximity.
    fn procrustes(&self, fit: &Fit) -> Result<Array2<f64>> {
        let mut targets = Array2::zeros(self.moving.dim());
        for ((a, b), &weight) in fit.matching.pairs().zip(&fit.weights) {
            targets.row_mut(b as usize).scaled_add(weight, &self.fixed.row(a as usize));
        }
        nearest_orthogonal(self.moving.t().dot(&targets).view())
    }
}
