//! Finds the known pairs that the rest of the answer speaks against.

use gm_core::Finding;

use crate::chain::Chain;
use crate::scorer::Fates;

/// A known pair is named if the evidence favours "two unrelated nodes" by these log-odds. Users'
/// pairs are mostly right, so it must be well above zero.
const LEAST_LOG_ODDS: f32 = 3.0;

/// It must also lose this many times the share of its edges that other pairs lose, or this share.
/// Real noise clusters at some nodes, which the evidence alone would mistake for a wrong pair.
const SUSPECT_LOSS: (f32, f32) = (4.0, 0.85);

pub(crate) fn among_known_pairs(answer: &mut Chain) -> Vec<Finding> {
    let Chain { model, noise, matching, scorer, .. } = answer;
    let usual_loss = 1.0 - gm_simd::sum(&noise.survival()) / 2.0;
    let suspect_loss = (0.5 + SUSPECT_LOSS.0 * usual_loss / 2.0).min(SUSPECT_LOSS.1);
    let contradicted = model.known().pairs().filter(|&(i, a)| {
        let Fates { kept, lost } = scorer.fates(matching, i, a);
        scorer.edges(noise, matching, i, a) < -LEAST_LOG_ODDS * model.trust()
            && lost as f32 >= suspect_loss * (kept + lost) as f32
    });
    contradicted.map(|(a, b)| Finding::ContradictedPair { a, b }).collect()
}
