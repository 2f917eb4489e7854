//! One start, refined. The pairs, the pose, the warp, its pliancy and the noise are estimated in
//! turn, by expectation propagation: a point's partner is judged by where the *other* points say it
//! goes, so a wrong pair cannot vouch for itself.

use std::array::from_fn;

use gm_core::Node;

use crate::Alignment;
use crate::basis::{CONSTANT, KINDS, LINEAR};
use crate::pairing::Pairing;
use crate::pose::Pose;
use crate::prior::{self, FIRST_PLIANCY, LEAST_ERROR, LIKELY_ERROR, LIKELY_PLIANCY};
use crate::pulls::{self, Misfit};
use crate::scene::Scene;
use crate::start::{Kind, SAME_PLACE, Start};
use crate::vector::{minus, plus_scaled, square_distance};
use crate::warp::{Forecast, Pull, Warp};

/// Known pairs that count from the start, wherever they lie.
const EARLY_KNOWN_PAIRS: usize = 8;

/// The share of its first pliancy that a fit regains when it is widened, since a small region may be
/// rigid where the whole is not. More follows stronger bends, in more steps.
const REGAINED_PLIANCY: f64 = 0.5;

/// The warp may always move points by this share of the error of their mean, so that a pliancy
/// that has fallen can rise again.
const LEAST_PLIANCY: f64 = 0.3;

/// A fit has settled when a step changes its log-evidence by less than this, and this per point.
const SETTLED: [f64; 2] = [0.05, 1e-4];

/// Two fits are one answer if no more than this share of their forecasts lie apart. More merges
/// rivals, and hides the doubt between them.
const SAME_ANSWER: f64 = 0.1;

pub(crate) struct Fit<'s, const D: usize> {
    scene: &'s Scene<D>,
    pub start: Start<D>,
    pub pose: Pose<D>,
    /// The source points that take part, in rising order, each with its pull and its forecast.
    points: Vec<Node>,
    pulls: Vec<Pull<D>>,
    forecasts: Vec<Forecast<D>>,
    pairing: Pairing,
    /// The variance of the error along an axis.
    noise: f64,
    /// The prior deviation of each kind of weight, in source radii.
    pliancy: [f64; KINDS],
    /// The share of the points that have a partner.
    overlap: f64,
    pub log_evidence: f64,
    pub is_settled: bool,
}

impl<'s, const D: usize> Fit<'s, D> {
    pub(crate) fn new(scene: &'s Scene<D>, start: Start<D>) -> Self {
        let mut pliancy = FIRST_PLIANCY;
        if start.kind == Kind::Stretched {
            pliancy[LINEAR] = LIKELY_PLIANCY[LINEAR];
        }
        Self {
            scene,
            start,
            pose: start.pose,
            points: Vec::new(),
            pulls: Vec::new(),
            forecasts: Vec::new(),
            pairing: Pairing::default(),
            noise: start.error(scene).powi(2),
            pliancy,
            overlap: start.overlap(),
            log_evidence: f64::MIN,
            is_settled: false,
        }
    }

    /// Lets at least `count` points take part.
    pub(crate) fn widen(&mut self, count: usize) {
        let count = count.min(self.scene.source.len());
        if count <= self.points.len() {
            return;
        }
        let mut points = self.start.region(self.scene, count);
        points.extend(self.scene.known.pairs().take(EARLY_KNOWN_PAIRS).map(|pair| pair.0));
        points.extend(&self.points);
        points.sort_unstable();
        points.dedup();
        let pull =
            |point| self.points.binary_search(point).map_or(Pull::NONE, |old| self.pulls[old]);
        self.pulls = points.iter().map(pull).collect();
        self.points = points;
        self.pliancy =
            from_fn(|kind| self.pliancy[kind].max(REGAINED_PLIANCY * FIRST_PLIANCY[kind]));
        self.is_settled = false;
    }

    /// One turn of every estimate, with the first `kinds` of function in the warp. `claims` is
    /// scratch space: a zero for each target point.
    pub(crate) fn step(&mut self, kinds: usize, claims: &mut [f64]) {
        let of_warp =
            if self.forecasts.is_empty() { self.follow_start() } else { self.follow_pulls(kinds) };
        let of_pairs = self.pair(claims);
        let of_noise = self.pull();
        let total = of_warp + of_pairs + of_noise - prior::COST_OF_ESTIMATES;
        let total = if total.is_finite() { total } else { f64::MIN };
        let change = (total - std::mem::replace(&mut self.log_evidence, total)).abs();
        self.is_settled =
            kinds == KINDS && change < SETTLED[0] + SETTLED[1] * self.points.len() as f64;
    }

    // Each part of a step returns its share of the log-evidence.

    fn follow_start(&mut self) -> f64 {
        self.forecasts =
            self.points.iter().map(|&point| self.start.forecast(self.scene, point)).collect();
        0.0
    }

    fn follow_pulls(&mut self, kinds: usize) -> f64 {
        let source = &self.scene.source;
        let pulled = self
            .points
            .iter()
            .zip(&self.pulls)
            .map(|(&point, pull)| (source.point(point), pull.to, pull.precision));
        let pose = self.pose.refitted(pulled.clone());
        let left: Vec<_> = pulled
            .map(|(x, to, precision)| Pull { to: minus(to, pose.apply(x)), precision })
            .collect();
        let mut deviations = self.pliancy.map(|pliancy| pliancy * pose.scale);
        // The shift may be as large as the target, whatever the scale.
        deviations[CONSTANT] = 1.0;
        let mut warp = Warp::fit(&self.scene.basis, &deviations[..kinds], &self.points, &left);
        self.pose = pose;
        self.forecasts = std::mem::take(&mut warp.forecasts);
        for (forecast, &point) in self.forecasts.iter_mut().zip(&self.points) {
            forecast.mean = plus_scaled(forecast.mean, 1.0, pose.apply(source.point(point)));
        }

        if pose.is_flipped_by(warp.slopes) {
            return f64::NEG_INFINITY;
        }
        // The pose is free where the linear weights are not, and pays for that.
        let breadth = |deviation: f64| (1.0 + deviation * deviation * warp.linear_precision).ln();
        let of_pose =
            0.5 * Pose::<D>::FREEDOM * (breadth(deviations[LINEAR]) - breadth(pose.scale))
                + prior::log_of_scale(self.scene.scale_surprise(pose.scale))
                - (self.scene.hands.len() as f64).ln();
        warp.log_coherence + of_pose + self.estimate_pliancy(&warp, kinds)
    }

    /// MacKay's update: the weights' squares over how many of them the data determine.
    fn estimate_pliancy(&mut self, warp: &Warp<D>, kinds: usize) -> f64 {
        let least =
            LEAST_PLIANCY * (self.noise / self.points.len() as f64).sqrt() / self.pose.scale;
        let update = |kind: usize| {
            let excess = (self.pliancy[kind] / LIKELY_PLIANCY[kind]).powi(2);
            let (squares, determined) = warp.usage[kind];
            let axes = D as f64 - if kind == LINEAR { Pose::<D>::FREEDOM / D as f64 } else { 0.0 };
            let factor = (squares / (axes * determined + 2.0 * excess).max(1e-12)).sqrt();
            self.pliancy[kind] = (self.pliancy[kind] * factor).min(1.0).max(least);
            -excess
        };
        (LINEAR..kinds).map(update).sum()
    }

    fn pair(&mut self, claims: &mut [f64]) -> f64 {
        /// Below this share, a fit would see no offers and could never recover.
        const LEAST_OVERLAP: f64 = 0.05;
        let Scene { known, target, .. } = self.scene;
        let open = self.points.iter().filter(|&&point| known.partner_of_a(point).is_none());
        let sizes = [open.count(), target.len() - known.len()].map(|size| size as f64);
        let odds = prior::odds_of_pair(self.overlap * sizes[0], sizes);
        let forecasts = self.points.iter().copied().zip(self.forecasts.iter().copied());
        self.pairing = Pairing::new(self.scene, forecasts, (self.noise, odds), claims);
        self.overlap = (self.pairing.pairs / sizes[0].max(1.0)).clamp(LEAST_OVERLAP, 1.0);
        self.pairing.log_sum + prior::log_of_matching(self.pairing.pairs, sizes)
    }

    fn pull(&mut self) -> f64 {
        let mut misfit = Misfit::default();
        for ((offers, forecast), pull) in
            self.pairing.rows().zip(&self.forecasts).zip(&mut self.pulls)
        {
            *pull = pulls::pull(&self.scene.target, offers, forecast, self.noise, &mut misfit);
        }
        pulls::release_lost_regions(&mut self.pulls, &self.pairing, self.overlap);

        let excess = self.noise / (LIKELY_ERROR * self.spacing()).powi(2);
        if misfit.expected > 0.0 {
            let estimate =
                self.noise * misfit.found / (misfit.expected + 2.0 * excess / self.noise);
            self.noise = estimate.max((LEAST_ERROR * self.scene.target.spacing).powi(2));
        }
        -excess
    }

    /// The spacing of the source, once it is posed.
    fn spacing(&self) -> f64 {
        self.scene.source.spacing * self.pose.scale
    }

    /// Whether the two fits are the same answer.
    pub(crate) fn repeats(&self, other: &Self) -> bool {
        if self.points != other.points {
            let [own, other] = [self, other].map(|fit| Start { pose: fit.pose, ..fit.start });
            return own.repeats(&other, self.scene, self.points.len());
        }
        let gaps = self
            .forecasts
            .iter()
            .zip(&other.forecasts)
            .map(|(x, y)| square_distance(x.mean, y.mean));
        let mut apart = gaps.filter(|&gap| gap > (SAME_PLACE * self.spacing()).powi(2));
        apart.nth((SAME_ANSWER * self.points.len() as f64) as usize).is_none()
    }

    pub(crate) fn alignment(&self) -> Alignment {
        let offers = self.points.iter().zip(self.pairing.rows());
        self.scene.alignment(
            self.log_evidence,
            self.pose.is_mirrored(),
            offers.flat_map(|(&point, offers)| offers.iter().map(move |offer| (point, offer))),
        )
    }
}
