//! What is expected of two related sets before they are compared. Lengths are in source radii.

use std::f64::consts::PI;

use crate::basis::KINDS;

/// The prior deviation of each kind of weight in the warp, as a fit begins.
pub(crate) const FIRST_PLIANCY: [f64; KINDS] = [1.0, 0.1, 0.03, 0.1];

/// A pliancy past these is unlikely. Higher admits wilder warps, among them false ones.
pub(crate) const LIKELY_PLIANCY: [f64; KINDS] = [1.0, 0.35, 0.2, 0.6];

/// The same for the error along an axis, as a share of the spacing.
pub(crate) const LIKELY_ERROR: f64 = 1.0;

/// The least error, as a share of the spacing. Below it, a better fit is no better evidence, so the
/// rounding of a symmetric set does not pick one of its poses.
pub(crate) const LEAST_ERROR: f64 = 1e-3;

/// The degrees of freedom of the error's Student distribution. Fewer forgive a misplaced landmark,
/// and pair more strays.
pub(crate) const ERROR_FREEDOM: f64 = 16.0;

/// The log-probability that is paid for estimating the error and the pliancy from the data.
pub(crate) const COST_OF_ESTIMATES: f64 = 2.0;

/// The log-probability of a scale that is off by a factor of e^`surprise`. It levels out, so that a
/// clear fit wins at any scale.
pub(crate) fn log_of_scale(surprise: f64) -> f64 {
    const SLOPE: f64 = 6.0;
    const MOST_SURPRISE: f64 = 1.5;
    -SLOPE * surprise.min(MOST_SURPRISE)
}

/// The log-probability of one matching of `pairs` pairs between sets of these sizes. Each number of
/// pairs shares its probability among its matchings, and fuller overlaps get more. This is the
/// sampler's prior, extended to parts of a set and to expected numbers of pairs.
pub(crate) fn log_of_matching(pairs: f64, [source, target]: [f64; 2]) -> f64 {
    let pairs = pairs.min(source);
    let ordered = |size: f64| log_factorial(size) - log_factorial(size - pairs);
    log_factorial(pairs) - ordered(source) - ordered(target) - 2.0 * (1.0 + source - pairs).ln()
}

/// The odds of one more pair.
pub(crate) fn odds_of_pair(pairs: f64, sizes: [f64; 2]) -> f64 {
    /// Never quite full, or no point could turn out to be a stray.
    const FULLEST: f64 = 0.998;
    if sizes[0] == 0.0 {
        return 1.0;
    }
    let pairs = pairs.min(FULLEST * sizes[0] - 0.5).max(0.5);
    (log_of_matching(pairs + 0.5, sizes) - log_of_matching(pairs - 0.5, sizes)).exp()
}

/// Gosper's form of Stirling's formula, within 0.03 down to zero.
fn log_factorial(x: f64) -> f64 {
    0.5 * (PI * (2.0 * x + 1.0 / 3.0)).ln() + x * (x.max(f64::MIN_POSITIVE).ln() - 1.0)
}
