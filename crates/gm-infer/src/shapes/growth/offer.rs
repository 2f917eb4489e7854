//! Chooses the partner that a free node is offered.

use gm_core::Node;
use rand::RngExt;

use super::Growth;

/// What a matched neighbour that only one of the two nodes has costs, where a shared one adds 1.
const UNSHARED_COST: f32 = 0.25;

/// The weight of signatures, which break ties between offers.
const SIGNATURE_WEIGHT: f32 = 0.1;

/// Votes for each nat of the user's knowledge.
const KNOWLEDGE_WEIGHT: f32 = 0.3;

/// Chance added to each offer, so that a ball may grow differently the next time.
const JITTER: f32 = 0.2;

/// An offer that leads the next by a whole vote is taken this much sooner.
const CLEAR_LEAD_BONUS: f32 = 0.5;

/// A poorer offer is left to the sampler.
const LEAST_VALUE: f32 = -0.2;

/// Neighbours of a node with more links than this get no votes from it: it says little about any.
const MOST_LINKS: usize = 48;

impl Growth<'_> {
    /// The free node of B that shares most matched neighbours with `i`, and how soon to take it.
    pub(super) fn best_offer(&mut self, i: Node) -> Option<(f32, Node)> {
        let model = self.model;
        let (mut count, mut most) = (0, 0);
        let (all_votes, voted) = (&mut self.votes[..], &mut self.voted[..]);
        let banned = self.banned.filter(|pair| pair.0 == i).map(|pair| pair.1);
        for link in model.a.links(i) {
            let Some(b) = self.matching.partner_of_a(link.node) else { continue };
            let (layer, onward) = (model.a.reverse_of(link.layer), model.b.links(b));
            // No branches here: which neighbours are free cannot be predicted.
            for theirs in if onward.len() <= MOST_LINKS { onward } else { &[] } {
                let counts = (theirs.layer == layer)
                    & (banned != Some(theirs.node))
                    & self.matching.partner_of_b(theirs.node).is_none();
                let votes = &mut all_votes[theirs.node as usize];
                voted[count] = theirs.node;
                count += usize::from(counts & (*votes == 0));
                *votes += u32::from(counts);
                most = most.max(*votes);
            }
        }
        let (mut best, mut second) = ((f32::MIN, 0), f32::MIN);
        for &a in &self.voted[..count] {
            let votes = std::mem::take(&mut self.votes[a as usize]);
            if votes + 1 < most {
                continue;
            }
            let unshared = self.matched_near(i, a).iter().sum::<u32>() - 2 * votes;
            let has_terms = model.knowledge().has_terms();
            let knowledge =
                if has_terms { KNOWLEDGE_WEIGHT * model.knowledge().term(i, a) } else { 0.0 };
            let value = votes as f32 - UNSHARED_COST * unshared as f32
                + SIGNATURE_WEIGHT * model.pair_term(i, a)
                + knowledge
                + JITTER * self.random.random::<f32>();
            second = second.max(value.min(best.0));
            best = std::hint::select_unpredictable(value > best.0, (value, a), best);
        }
        let priority = best.0 + CLEAR_LEAD_BONUS * (best.0 - second).min(1.0);
        (best.0 > LEAST_VALUE).then_some((priority, best.1))
    }
}
