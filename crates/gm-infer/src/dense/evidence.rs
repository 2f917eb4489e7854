//! What the beliefs of a pair's neighbours say about the pair.

use super::layer::Layer;
use super::matrix::{Matrix, Side};
use super::strip::{Strip, WIDTH};

/// The chance that an edge is kept, as the beliefs assume it. Their result depends little on it.
const SURVIVAL: f32 = 0.9;

/// Keeps the chance of a link to a node without links from being zero.
const LEAST_SHARE: f32 = 1e-7;

/// What one neighbour says: `linked` is the belief that its partner is linked to the pair's other
/// node, and `rarity` is one over what degrees alone would give.
#[inline(always)]
fn vote(linked: f32, rarity: f32) -> f32 {
    gm_simd::rough_ln(1.0 - SURVIVAL + SURVIVAL * linked * rarity.max(1.0))
}

/// Sets `total` to the votes, for each pair, of the neighbours of its node on the side of the
/// `voters`. `votes` is scratch space.
pub(super) fn count_votes(
    layers: &[Vec<Layer>; 2],
    voters: Side,
    beliefs: &Matrix,
    votes: &mut Matrix,
    total: &mut Matrix,
) {
    let other = 1 - voters;
    for (index, (ours, theirs)) in layers[voters].iter().zip(&layers[other]).enumerate() {
        votes.write(
            other,
            #[inline(always)]
            |panel, votes, scratch| {
                let beliefs = beliefs.panel_by(other, panel, scratch);
                let mut rarities = theirs.mean_at_ends(beliefs);
                for share in &mut rarities {
                    *share = 1.0 / share.max(LEAST_SHARE);
                }
                theirs.mix(
                    beliefs,
                    #[inline(always)]
                    |node, mut linked| {
                        let per_degree = 1.0 / (theirs.degree(node) + LEAST_SHARE);
                        for lane in 0..WIDTH {
                            linked[lane] = vote(linked[lane], rarities[lane] * per_degree);
                        }
                        votes[node] = Strip::packed(&linked);
                    },
                );
            },
        );
        total.write(
            voters,
            #[inline(always)]
            |panel, total, scratch| {
                ours.mix(
                    votes.panel_by(voters, panel, scratch),
                    #[inline(always)]
                    |node, mut sums| {
                        if index > 0 {
                            total[node].add_to(&mut sums, 1.0);
                        }
                        total[node] = Strip::packed(&sums);
                    },
                );
            },
        );
    }
}
