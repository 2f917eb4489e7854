//! From the partners that a point is offered to the one Gaussian pull that stands for them.

use crate::cloud::{Cloud, ball_volume};
use crate::pairing::{Offer, Pairing};
use crate::vector::{minus, plus_scaled, scaled, square};
use crate::warp::{Forecast, Pull};

/// Offers that pull different ways keep at least this share of their stiffness. Less converges
/// sooner, and overshoots.
const LEAST_STIFFNESS: f64 = 0.4;

/// A forecast that leaves room for more targets than this does not pull: its offers are chance.
/// Higher grows a fit sooner, and lets it go astray.
const MOST_CROWD: f64 = 1.5;

/// A run of this many points, which lie near each other, is lost if it has less than this share of
/// the usual pairs. Higher gives up more ground that was held rightly.
const REGION: usize = 32;
const LOST_BELOW: f64 = 0.7;

/// What the offers say about the noise: its estimate rises if `found` is above `expected`.
#[derive(Default)]
pub(crate) struct Misfit {
    pub found: f64,
    pub expected: f64,
}

/// The pull whose slope and curvature at the `forecast` are those of the `offers` together.
#[inline]
pub(crate) fn pull<const D: usize>(
    target: &Cloud<D>,
    offers: &[Offer],
    forecast: &Forecast<D>,
    noise: f64,
    misfit: &mut Misfit,
) -> Pull<D> {
    let inverse = 1.0 / (noise + forecast.variance);
    let (mut slope, mut slope_squares, mut stiffness) = ([0.0; D], 0.0, 0.0);
    for offer in offers {
        let gap = minus(target.point(offer.to), forecast.mean);
        let grip = f64::from(offer.grip) * inverse;
        slope = plus_scaled(slope, offer.probability * grip, gap);
        slope_squares += offer.probability * square(scaled(grip, gap));
        stiffness += offer.probability * grip;
        misfit.found += offer.probability * inverse * grip * square(gap);
        misfit.expected += offer.probability * inverse * D as f64;
    }
    let disagreement = (slope_squares - square(slope)) / D as f64;
    let curvature = (stiffness - disagreement).max(LEAST_STIFFNESS * stiffness).min(inverse);
    let room = target.len() as f64 * ball_volume::<D>(2.0 * forecast.variance.sqrt());
    let is_vague = |nearest: &Offer| room * target.densities[nearest.to as usize] > MOST_CROWD;
    if !curvature.is_normal() || offers.first().is_none_or(is_vague) {
        return Pull::NONE;
    }
    let precision = curvature / (1.0 - curvature * forecast.variance).max(1e-12);
    Pull { to: plus_scaled(forecast.mean, 1.0 / curvature, slope), precision }
}

/// Where the warp has gone astray, the few pairs are chance, and would hold it there.
pub(crate) fn release_lost_regions<const D: usize>(
    pulls: &mut [Pull<D>],
    pairing: &Pairing,
    overlap: f64,
) {
    if pulls.len() < 4 * REGION {
        return;
    }
    let mut paired =
        pairing.rows().map(|offers| offers.iter().map(|offer| offer.probability).sum::<f64>());
    for region in pulls.chunks_mut(REGION) {
        if paired.by_ref().take(REGION).sum::<f64>() < LOST_BELOW * overlap * region.len() as f64 {
            region.fill(Pull::NONE);
        }
    }
}
