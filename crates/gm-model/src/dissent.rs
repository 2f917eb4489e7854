//! Signs of a mirror image. On a graph with a near symmetry, every search for a start finds some parts
//! mirrored, and those of all searches are anchors from which the whole mirror image spreads.

use gm_core::Matching;

use crate::{Model, Scorer};

/// A pair of a rival counts only if it keeps this many edges there.
const LEAST_EDGES: usize = 3;

/// Dissent counts once one in this many of the pairs, or of the anchors, has it. Less also comes
/// from noise, and a small mirrored region is weighed as it stands.
const PAIRS_PER_DISSENT: usize = 6;

/// The pairs of `rivals` and of `anchors` that would lose most of their edges in `best`, with the
/// known pairs; none if those are few.
pub(crate) fn find(
    model: &Model,
    best: &Matching,
    rivals: &[Matching],
    anchors: &[Matching],
) -> Option<Matching> {
    let mut scorer = Scorer::new(model);
    let mut dissent = model.known().clone();
    let mut gather = |others: &[Matching], is_whole: bool| {
        for other in others {
            for (i, a) in other.pairs().filter(|&(i, a)| best.partner_of_a(i) != Some(a)) {
                let mut edges_kept = |matching, a| scorer.links_kept(matching, i, a);
                let held = best.partner_of_a(i).map_or(0, |b| edges_kept(best, b));
                if 2 * edges_kept(best, a) < held
                    && (!is_whole || edges_kept(other, a) >= LEAST_EDGES.max(held * 3 / 4))
                {
                    dissent.try_pair(i, a);
                }
            }
        }
        dissent.len() - model.known().len()
    };
    let of_anchors = gather(anchors, false);
    let of_all = gather(rivals, true);
    let most_anchors = anchors.iter().map(Matching::len).max().unwrap_or(0);
    let is_strong =
        of_anchors * PAIRS_PER_DISSENT > most_anchors || of_all * PAIRS_PER_DISSENT > best.len();
    is_strong.then_some(dissent)
}
