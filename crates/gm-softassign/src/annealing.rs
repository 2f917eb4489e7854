//! The continuation process that every form of Softassign shares.

use gm_assign::{Sinkhorn, Slack, pin};
use gm_core::{Matching, Result, Run, check_setting};
use gm_simd::vectorised;
use ndarray::Array2;

use crate::energy::QuadraticEnergy;

/// Gold and Rangarajan's first and last inverse temperatures, and the factor between two.
pub(crate) const START: f64 = 0.5;
pub(crate) const END: f64 = 10.0;
pub(crate) const RATE: f64 = 1.075;

/// Their limits at one temperature. More updates, or tighter tolerances, follow the path of minima
/// more closely and take longer.
const MOST_UPDATES: usize = 4;
const SETTLED_CHANGE: f32 = 0.5;
const MOST_SWEEPS: usize = 30;
const BALANCED_ERROR: f32 = 0.05;

/// Weaker matches are all alike, which keeps their products clear of subnormal numbers.
const LOWEST_EXPONENT: f32 = -40.0;

/// The rising inverse temperatures.
pub(crate) struct Schedule(Vec<f32>);

impl Schedule {
    pub(crate) fn new(start: f64, end: f64, rate: f64) -> Result<Self> {
        check_setting("start", start, 1e-6..=1e6)?;
        check_setting("end", end, start..=1e6)?;
        check_setting("rate", rate, 1.001..=1e6)?;
        let betas = std::iter::successors(Some(start), |beta| Some(beta * rate));
        Ok(Self(betas.take_while(|&beta| beta <= end).map(|beta| beta as f32).collect()))
    }

    /// The match matrix, without its slack row and column, at the last temperature.
    pub(crate) fn anneal(
        &self,
        mut energy: QuadraticEnergy,
        known: &Matching,
        run: &Run,
    ) -> Array2<f32> {
        let mut softmax = Softmax::new(known);
        let (rows, columns) = known.sizes();
        let mut matches = Array2::from_elem((rows, columns), 1.0 / rows.max(columns) as f32);
        pin(matches.view_mut(), known);
        for (step, &beta) in self.0.iter().enumerate() {
            run.report("annealing", step, self.0.len());
            for _ in 0..MOST_UPDATES {
                let mut next = energy.descent(&matches);
                softmax.apply(&mut next, beta);
                let change = distance(std::mem::replace(&mut matches, next), &matches);
                if run.should_stop() {
                    return matches;
                }
                if change < SETTLED_CHANGE {
                    break;
                }
            }
        }
        matches
    }
}

/// Turns benefits into a match matrix whose rows and columns, with their slack, sum to one.
struct Softmax<'k> {
    known: &'k Matching,
    /// What Sinkhorn's column scales have taken off each column's benefits so far. Starting from it
    /// saves most of the sweeps, and keeps a hub's column from drowning the others.
    prices: Vec<f32>,
}

impl<'k> Softmax<'k> {
    fn new(known: &'k Matching) -> Self {
        let mut prices = vec![0.0; known.sizes().1];
        known.pairs().for_each(|(_, b)| prices[b as usize] = f32::INFINITY);
        Self { known, prices }
    }

    /// Having no partner has a benefit of zero.
    fn apply(&mut self, benefits: &mut Array2<f32>, beta: f32) {
        let (rows, columns) = benefits.dim();
        let mut row_slack = vec![0.0; rows];
        vectorised(
            #[inline(always)]
            || {
                for (row, slack) in entries(benefits).chunks_exact_mut(columns).zip(&mut row_slack)
                {
                    gm_simd::add_scaled(row, -1.0, &self.prices);
                    let best = gm_simd::max(row).max(0.0);
                    for entry in row {
                        *entry = strength(*entry - best, beta);
                    }
                    *slack = strength(-best, beta);
                }
            },
        );
        pin(benefits.view_mut(), self.known);
        self.known.pairs().for_each(|(a, _)| row_slack[a as usize] = 0.0);
        let column_slack: Vec<f32> =
            self.prices.iter().map(|price| strength(-price, beta)).collect();

        let slack = Slack::Entries { of_rows: &row_slack, of_columns: &column_slack };
        let mut sinkhorn = Sinkhorn::new(rows, columns);
        for _ in 0..MOST_SWEEPS {
            if sinkhorn.sweep(benefits.view(), slack) < BALANCED_ERROR {
                break;
            }
        }
        sinkhorn.apply(benefits.view_mut());
        for (price, scale) in self.prices.iter_mut().zip(sinkhorn.column_scales()) {
            *price = (*price - scale.ln() / beta).max(0.0);
        }
    }
}

#[inline(always)]
fn strength(benefit: f32, beta: f32) -> f32 {
    gm_simd::exp((beta * benefit).max(LOWEST_EXPONENT))
}

/// Σ |old − new|.
fn distance(mut old: Array2<f32>, new: &Array2<f32>) -> f32 {
    old.zip_mut_with(new, |old, new| *old = (*old - new).abs());
    old.sum()
}

fn entries(matrix: &mut Array2<f32>) -> &mut [f32] {
    matrix.as_slice_mut().expect("the layout is standard")
}
