//! Anchors for graphs without hubs. A node's own signature fits hundreds of others, but the
//! signatures of all its neighbours fit only one.

use gm_core::{Matching, Node, Run};
use gm_model::{Model, Network, Signatures};
use rayon::prelude::*;

use super::highest;

/// Nodes of A that try to become anchors, at least. Fewer leave anchors too far apart to meet.
const LEAST_TRIED: usize = 2000;

/// Nodes of B, the nearest by signature, whose neighbours are compared with those of each.
const LOOK_ALIKES: usize = 100;

/// How well a feature is expected to agree between a node's two copies.
const CORRELATION: f32 = 0.9;

/// The share of winners that become anchors. More spread faster, and hold more wrong pairs.
const CLEAREST_SHARE: f32 = 0.3;

/// The degree features of a signature.
const FEATURES: usize = 3;

/// Neighbours compared for each node: two vectors.
const WIDTH: usize = 32;

/// The features of a node's neighbours, feature by feature.
struct Surroundings {
    features: [[f32; WIDTH]; FEATURES],
    count: usize,
}

impl Surroundings {
    fn of(network: &Network, signatures: &Signatures, node: Node) -> Self {
        /// Far from every real feature, so that unused places fit nothing.
        const UNUSED: f32 = 100.0;
        let mut features = [[UNUSED; WIDTH]; FEATURES];
        let links = network.links(node);
        for (place, link) in links.iter().rev().take(WIDTH).enumerate() {
            for (row, &value) in features.iter_mut().zip(&signatures.at(link.node)[0]) {
                row[place] = value;
            }
        }
        Self { features, count: links.len().min(WIDTH) }
    }

    /// The log-odds that each of our neighbours is one of theirs, with noise, rather than any node.
    #[inline(always)]
    fn fit(&self, theirs: &Self) -> f32 {
        let variance = 1.0 - CORRELATION * CORRELATION;
        let mut ratios = [0.0; WIDTH];
        for place in 0..theirs.count {
            let at = theirs.features.map(|row| row[place]);
            let base = at.iter().map(|y| 0.5 * y * y).sum::<f32>();
            for (lane, ratio) in ratios.iter_mut().enumerate() {
                let distance: f32 = (0..FEATURES)
                    .map(|k| (at[k] - CORRELATION * self.features[k][lane]).powi(2))
                    .sum();
                *ratio += gm_simd::exp((base - distance * (0.5 / variance)).max(-20.0));
            }
        }
        let scale = 0.9 * variance.powf(-0.5 * FEATURES as f32) / theirs.count.max(1) as f32;
        ratios.iter_mut().for_each(|ratio| *ratio = gm_simd::ln(0.1 + scale * *ratio));
        ratios[..self.count].iter().sum()
    }
}

/// The clearest winners among the nodes of highest degree.
pub(crate) fn anchors_by_signature(model: &Model, run: &Run) -> Matching {
    run.report("comparing neighbourhoods", 0, 1);
    let [of_a, of_b] = model.signatures().expect("the model is one of graphs");
    let count = LEAST_TRIED.max(model.a.node_count() / 100);
    let (ours, theirs) =
        (highest(model.a.by_degree(), count), highest(model.b.by_degree(), 4 * count));
    let surroundings: Vec<_> =
        theirs.iter().map(|&a| Surroundings::of(&model.b, of_b, a)).collect();
    let fill_row = of_a.likeness_rows(of_b, theirs);
    let nearest = LOOK_ALIKES.min(theirs.len());

    let winner = |(row, order): &mut (Vec<f32>, Vec<usize>), &i: &Node| {
        fill_row(i, row);
        order.clear();
        order.extend(0..theirs.len());
        order.select_nth_unstable_by(nearest - 1, |&x, &y| row[y].total_cmp(&row[x]));
        let own = Surroundings::of(&model.a, of_a, i);
        let (mut best, mut second) = ((f32::MIN, 0), f32::MIN);

        gm_simd::vectorised(
            #[inline(always)]
            || {
                for &place in &order[..nearest] {
                    let fit = own.fit(&surroundings[place]) + row[place];
                    second = second.max(fit.min(best.0));
                    if fit > best.0 {
                        best = (fit, theirs[place]);
                    }
                }
            },
        );
        (best.0 - second, i, best.1)
    };
    let scratch = || (vec![0.0; theirs.len()], Vec::new());
    let mut winners: Vec<_> =
        ours.par_iter().filter(|_| !run.should_stop()).map_init(scratch, winner).collect();
    winners.sort_by(|x, y| y.0.total_cmp(&x.0));
    let mut anchors = model.known().clone();
    for &(_, i, a) in &winners[..(winners.len() as f32 * CLEAREST_SHARE) as usize] {
        anchors.try_pair(i, a);
    }
    anchors
}
