//! The two sets, with the smaller as the one that moves.

use gm_core::{Matching, Node, Run};
use ndarray::ArrayView2;

use crate::basis::Basis;
use crate::cloud::Cloud;
use crate::pairing::Offer;
use crate::{Alignment, Mirror};

pub(crate) struct Scene<const D: usize> {
    /// The set that is moved and warped.
    pub source: Cloud<D>,
    pub target: Cloud<D>,
    pub basis: Basis,
    /// The known pairs, between the points of the two clouds.
    pub known: Matching,
    /// Whether a pose is mirrored, for each kind that is allowed.
    pub hands: &'static [bool],
    source_is_b: bool,
}

impl<const D: usize> Scene<D> {
    pub(crate) fn new(
        a: ArrayView2<f64>,
        b: ArrayView2<f64>,
        known: &Matching,
        mirror: Mirror,
        run: &Run,
    ) -> Option<Self> {
        let mut random = run.random(0);
        let (a, b) = (Cloud::new(a, &mut random)?, Cloud::new(b, &mut random)?);
        let [in_a, in_b] = [&a, &b].map(|cloud| {
            let mut indices = vec![0; cloud.len()];
            cloud.indices().for_each(|index| indices[cloud.nodes[index as usize] as usize] = index);
            indices
        });
        let pairs = known.pairs().map(|(x, y)| (in_a[x as usize], in_b[y as usize]));
        let known = Matching::from_pairs(a.len(), b.len(), pairs).ok()?;
        let source_is_b = b.len() < a.len();
        let (source, target, known) =
            if source_is_b { (b, a, known.reversed()) } else { (a, b, known) };
        let hands: &[bool] = if mirror == Mirror::Maybe { &[false, true] } else { &[false] };
        Some(Self { basis: Basis::new(&source), source, target, known, hands, source_is_b })
    }

    /// How far `scale` is from the scales that give the sets the same extent or the same density,
    /// as the log of a ratio.
    pub(crate) fn scale_surprise(&self, scale: f64) -> f64 {
        let by_density = (self.target.spacing / self.source.spacing).ln();
        let scale = scale.ln();
        (scale - scale.clamp(by_density.min(0.0), by_density.max(0.0))).abs()
    }

    /// Translates the offers to source points to the nodes of A and B.
    pub(crate) fn alignment<'o>(
        &self,
        log_evidence: f64,
        is_mirrored: bool,
        offers: impl Iterator<Item = (Node, &'o Offer)>,
    ) -> Alignment {
        let (a, b) = if self.source_is_b {
            (&self.target, &self.source)
        } else {
            (&self.source, &self.target)
        };
        let nodes = |from: Node, to: Node| {
            let (x, y) = if self.source_is_b { (to, from) } else { (from, to) };
            (a.nodes[x as usize], b.nodes[y as usize])
        };
        let mut matching = Matching::empty(a.len(), b.len());
        for (x, y) in self.known.pairs().map(|(from, to)| nodes(from, to)) {
            matching.try_pair(x, y);
        }
        let mut pair_terms = vec![Vec::new(); a.len()];
        for (point, offer) in offers.filter(|offer| self.known.partner_of_a(offer.0).is_none()) {
            let (x, y) = nodes(point, offer.to);
            pair_terms[x as usize].push((y, offer.term));
            if offer.probability > 0.5 {
                matching.try_pair(x, y);
            }
        }
        Alignment { log_evidence, is_mirrored, matching, pair_terms }
    }
}
