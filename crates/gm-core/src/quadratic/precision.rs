//! How exact the sums of a problem's costs are.

use ndarray::Array2;

use super::Interactions;
use crate::{Error, Result};

/// Whole numbers below 2⁵³ are exact.
const EXACT_RANGE: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

/// The relative gap that counts as closed where sums are rounded. Smaller, and ties stay open.
const TOLERANCE: f64 = 1e-9;

#[derive(Clone, Copy, Debug)]
pub(super) struct Precision {
    /// Every cost is a multiple of this, if sums are exact.
    step: Option<f64>,
    /// More than the rounding error of any bound that is a sum of costs.
    noise: f64,
}

impl Precision {
    pub(super) fn of(linear: &Array2<f64>, interactions: &Interactions) -> Result<Self> {
        let is_finite = total(linear).is_finite();
        let (magnitude, step, terms) = match interactions {
            Interactions::Product { a, b } => {
                check_range(total(a) + total(b))?;
                let twice = if *a == a.t() && *b == b.t() { 2.0 } else { 1.0 };
                let magnitude = (total(a) * largest(b)).min(total(b) * largest(a));
                (magnitude, divisor(a) * divisor(b) * twice, 0)
            }
            Interactions::Listed(listed) => {
                let costs = listed.costs();
                (total(costs) / 2.0, divisor(costs), listed.most_interactions())
            }
        };
        let of_pairs: f64 = linear.rows().into_iter().map(largest).sum();
        let magnitude = magnitude + of_pairs;
        check_range(if is_finite { magnitude } else { f64::NAN })?;
        let step = divisor(linear.iter().chain([&step]));
        let is_exact = step > 0.0 && 2.0 * magnitude / step < EXACT_RANGE;
        let noise = 16.0 * (linear.nrows() + terms) as f64 * f64::EPSILON * magnitude;
        Ok(Self { step: is_exact.then_some(step), noise })
    }

    pub(super) fn certified(&self, computed: f64) -> f64 {
        let safe = computed - self.noise;
        self.step.map_or(safe, |step| (safe / step).ceil() * step)
    }

    pub(super) fn tolerance(&self) -> f64 {
        if self.step.is_some() { 0.0 } else { TOLERANCE }
    }
}

fn check_range(sum: f64) -> Result<()> {
    if sum < EXACT_RANGE {
        return Ok(());
    }
    let cause = "the costs must be finite, and too small to add up to 2^53 (9e15), past which sums \
                 are not exact; scale them down";
    Err(Error::TooLarge(cause.into()))
}

fn total<'c>(costs: impl IntoIterator<Item = &'c f64>) -> f64 {
    costs.into_iter().map(|cost| cost.abs()).sum()
}

fn largest<'c>(costs: impl IntoIterator<Item = &'c f64>) -> f64 {
    costs.into_iter().fold(0.0, |largest, cost| cost.abs().max(largest))
}

/// The greatest common divisor. Remainders of floats are exact, so it serves for halves too.
fn divisor<'c>(costs: impl IntoIterator<Item = &'c f64>) -> f64 {
    costs.into_iter().fold(0.0, |mut divisor: f64, cost| {
        let mut rest = cost.abs();
        while divisor > 0.0 && rest > 0.0 {
            rest %= divisor;
            if rest > 0.0 {
                (divisor, rest) = (rest, divisor);
            }
        }
        divisor.max(rest)
    })
}
