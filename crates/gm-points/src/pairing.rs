//! The chance of each pair, given a forecast for each point, by belief propagation over one-to-one
//! matchings (Williams and Lau's scheme for data association). It steers a fit; the answer's
//! probabilities come from the sampler.

use std::f64::consts::PI;

use gm_core::Node;
use gm_simd::{exp, ln};

use crate::prior::ERROR_FREEDOM;
use crate::scene::Scene;
use crate::vector::square_distance;
use crate::warp::Forecast;

/// The most partners that a point is offered. More serve errors as large as the spacing, slowly.
const MOST_OFFERS: usize = 8;

/// A partner is offered if its weight against having none is at least this.
const LEAST_WEIGHT: f64 = 0.003;

/// About the least density of strays, which bounds how far a partner can be.
const LEAST_DENSITY: f64 = 0.05;

/// More passes settle longer chains of claims.
const PASSES: usize = 4;

/// A possible partner of a source point.
#[derive(Clone, Copy)]
pub(crate) struct Offer {
    pub to: Node,
    /// The log of how much likelier the partner's place is than a stray's.
    pub term: f32,
    /// How strongly the partner pulls, against a Gaussian error: the tails are heavy.
    pub grip: f32,
    pub probability: f64,
    weight: f64,
    /// The claim of the source point on the partner, and the room that other claims leave.
    claim: f64,
    room: f64,
}

#[derive(Default)]
pub(crate) struct Pairing {
    offers: Vec<Offer>,
    ends: Vec<usize>,
    /// The expected number of pairs.
    pub pairs: f64,
    /// The log of the sum over matchings of their terms, less the odds of the expected pairs.
    pub log_sum: f64,
}

impl Pairing {
    /// Pairs `points`, whose errors have the variance `noise` besides that of their forecast, when
    /// each further pair has the prior `odds`. `claims` has a zero for each target point.
    pub(crate) fn new<const D: usize>(
        scene: &Scene<D>,
        points: impl ExactSizeIterator<Item = (Node, Forecast<D>)>,
        (noise, odds): (f64, f64),
        claims: &mut [f64],
    ) -> Self {
        let mut pairing = Self {
            offers: Vec::with_capacity(4 * points.len()),
            ends: Vec::with_capacity(points.len()),
            ..Self::default()
        };
        let tail = ERROR_FREEDOM;
        let power = (tail + D as f64) / 2.0;
        let mut found = [(0, 0.0); MOST_OFFERS];

        for (point, forecast) in points {
            let variance = noise + forecast.variance;
            // Exact in 2D, and within a tenth in 3D.
            let log_peak = -0.5 * D as f32 * ln((2.0 * PI * variance) as f32);
            let offer = |to: Node, distance: f64| {
                let stretch = 1.0 + distance / (tail * variance);
                let term = log_peak
                    - power as f32 * ln(stretch as f32)
                    - ln(scene.target.densities[to as usize] as f32);
                let grip = ((1.0 + D as f64 / tail) / stretch) as f32;
                Offer {
                    to,
                    term,
                    grip,
                    probability: 1.0,
                    weight: odds * f64::from(exp(term)),
                    claim: 0.0,
                    room: 1.0,
                }
            };
            if let Some(to) = scene.known.partner_of_a(point) {
                let offer = offer(to, square_distance(scene.target.point(to), forecast.mean));
                pairing.log_sum += f64::from(offer.term);
                pairing.offers.push(Offer { weight: 0.0, ..offer });
            } else {
                let headroom = log_peak + ln((odds / (LEAST_WEIGHT * LEAST_DENSITY)) as f32);
                let reach = tail * variance * f64::from(exp(headroom / power as f32) - 1.0);
                let near = scene.target.tree.nearest(forecast.mean, reach, &mut found);
                let open = near.iter().filter(|near| scene.known.partner_of_b(near.0).is_none());
                pairing.offers.extend(
                    open.map(|near| offer(near.0, near.1))
                        .filter(|offer| offer.weight >= LEAST_WEIGHT),
                );
            }
            pairing.ends.push(pairing.offers.len());
        }
        pairing.propagate(claims);
        pairing.log_sum -= pairing.pairs * odds.ln();
        pairing
    }

    /// The offers to each point.
    pub(crate) fn rows(&self) -> impl Iterator<Item = &[Offer]> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, &end)| &self.offers[start..end])
    }

    fn propagate(&mut self, claims: &mut [f64]) {
        for _ in 0..PASSES {
            let mut start = 0;
            for &end in &self.ends {
                let row = &mut self.offers[std::mem::replace(&mut start, end)..end];
                let mut total = 0.0;
                for offer in &mut *row {
                    offer.room = 1.0 / (1.0 + (claims[offer.to as usize] - offer.claim).max(0.0));
                    total += offer.weight * offer.room;
                }
                for offer in row {
                    let claim = offer.weight / (1.0 + (total - offer.weight * offer.room).max(0.0));
                    claims[offer.to as usize] += claim - std::mem::replace(&mut offer.claim, claim);
                }
            }
        }
        // The Bethe approximation of the sum over matchings.
        let mut start = 0;
        for &end in &self.ends {
            let row = &mut self.offers[std::mem::replace(&mut start, end)..end];
            let total = 1.0 + row.iter().map(|offer| offer.weight * offer.room).sum::<f64>();
            let mut product = total;
            for offer in row.iter_mut().filter(|offer| offer.weight > 0.0) {
                offer.probability = offer.weight * offer.room / total;
                self.pairs += offer.probability;
                product *= (1.0 + std::mem::take(&mut claims[offer.to as usize]).max(0.0))
                    / (1.0 + offer.claim * offer.room);
            }
            self.log_sum += product.ln();
        }
    }
}
