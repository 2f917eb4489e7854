//! A pose to begin from, and how far it is trusted.

use gm_core::Node;

use crate::pose::Pose;
use crate::scene::Scene;
use crate::vector::{Vector, square_distance};
use crate::warp::Forecast;

/// Two images of a point that are closer than this share of the spacing lead to the same partner.
pub(crate) const SAME_PLACE: f64 = 0.5;

/// A start's error as a share of the spacing: near a patch or in a large set, and otherwise. More
/// draws in a rougher start, and blurs a good one.
const FINE_ERROR: f64 = 0.25;
const ROUGH_ERROR: f64 = 0.6;
const MOST_ROUGH_POINTS: usize = 100;

/// How much the error grows with the distance from the seed.
const DRIFT: f64 = 0.08;

#[derive(Clone, Copy)]
pub(crate) struct Start<const D: usize> {
    pub pose: Pose<D>,
    pub kind: Kind<D>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind<const D: usize> {
    /// The pose holds around this seed in the source, and is grown from there.
    Patch(Vector<D>),
    /// It holds roughly for the whole.
    Outline,
    /// It does so once both sets are stretched to be equally wide in every direction.
    Stretched,
}

impl<const D: usize> Start<D> {
    pub(crate) fn is_local(&self) -> bool {
        matches!(self.kind, Kind::Patch(_))
    }

    fn seed(&self) -> Vector<D> {
        if let Kind::Patch(seed) = self.kind { seed } else { [0.0; D] }
    }

    /// The deviation of the error along an axis.
    pub(crate) fn error(&self, scene: &Scene<D>) -> f64 {
        let is_fine = self.is_local() || scene.source.len() > MOST_ROUGH_POINTS;
        scene.source.spacing * self.pose.scale * if is_fine { FINE_ERROR } else { ROUGH_ERROR }
    }

    /// A first guess at the share of points with a partner. Outlines agree only if it is high.
    pub(crate) fn overlap(&self) -> f64 {
        if self.is_local() { 0.75 } else { 0.9 }
    }

    /// The `count` source points on which to test the start.
    pub(crate) fn region(&self, scene: &Scene<D>, count: usize) -> Vec<Node> {
        match self.kind {
            Kind::Patch(seed) => scene.source.region(seed, count),
            _ => (0..count).map(|k| (k * scene.source.len() / count) as Node).collect(),
        }
    }

    pub(crate) fn forecast(&self, scene: &Scene<D>, point: Node) -> Forecast<D> {
        let x = scene.source.point(point);
        let drift = DRIFT * self.pose.scale;
        let drift = if self.is_local() { drift } else { drift.min(self.error(scene)) };
        let mean = match self.kind {
            Kind::Stretched => scene.target.stretched(self.pose.apply(scene.source.rounded(x))),
            _ => self.pose.apply(x),
        };
        Forecast { mean, variance: drift * drift * square_distance(x, self.seed()) }
    }

    /// Whether `other` is of the same sort, and the same on this one's region of `count` points.
    pub(crate) fn repeats(&self, other: &Self, scene: &Scene<D>, count: usize) -> bool {
        let share = if self.is_local() { count as f64 / scene.source.len() as f64 } else { 1.0 };
        let radius = if D == 2 { share.sqrt() } else { share.cbrt() }.min(1.0);
        let near = SAME_PLACE * scene.source.spacing * self.pose.scale;
        self.is_local() == other.is_local()
            && self.pose.gap(&other.pose, self.seed(), radius) < near * near
    }
}
