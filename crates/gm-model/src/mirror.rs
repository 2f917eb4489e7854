//! The doubt about an answer, or a large region of it, that has a rival, as a brain has its mirror image.
//!
//! Between two real graphs with many lost edges, which of the two scores higher is close to chance,
//! even where the model's odds are overwhelming.

use gm_core::{Matching, Node};

use crate::chain::Chain;
use crate::doubt::Doubt;
use crate::{Model, Scorer};

/// The error in the difference of two scores, in edges, for each square root of the lost edges.
const ERROR: f32 = 0.45;

/// The search often finds a rival with some parts the wrong way round, and so this share of the
/// answer's score short of its best: for a rival of most of the answer, and of less.
const SHORTFALL: (f32, f32) = (0.2, 0.1);

/// With fewer lost edges than this, the model's own odds serve.
const FEW_LOST_EDGES: f32 = 50.0;

/// That holds up to this many nodes. Past them a close rival is hardly an accident, however few edges
/// are lost.
const FEW_NODES: f32 = 100.0;

/// Knowledge rules out a rival that gets less than this share of the support that it gives the answer.
const LEAST_SHARE_OF_KNOWLEDGE: f32 = 0.75;

/// A rival with this share of the answer's score, or with these odds, is worth telling the user about.
const CLOSE: (f64, f32) = (0.9, 0.1);

/// The odds of a rival to `answer`, or to a region of it, which has so many `nodes` and `lost` edges,
/// from what each adds to the score. Zero where the model's own odds serve.
pub(crate) fn odds(answer: &Chain, [ours, theirs]: [f32; 2], nodes: usize, lost: f32) -> f32 {
    let lost = (lost - FEW_LOST_EDGES * (FEW_NODES / nodes as f32).min(1.0)).max(0.0);
    let error = ERROR * answer.noise.typical_edge() * lost.sqrt();
    let shortfall = if 4 * nodes > 3 * answer.matching.len() { SHORTFALL.0 } else { SHORTFALL.1 };
    let gap = ((1.0 - shortfall) * ours - theirs).max(0.0);
    if error > 1.0 { (-gap / error).exp() } else { 0.0 }
}

/// Whether the known pairs, or a prior or attributes, rule out the second of two `matchings` at these
/// `nodes`. Unlike the other edges, they can tell a side from its mirror image.
pub(crate) fn knowledge_decides(
    model: &Model,
    scorer: &mut Scorer,
    matchings: [&Matching; 2],
    nodes: &[Node],
) -> bool {
    // The `slack` is what may be an accident.
    let decides = |slack: f32, worth: &mut dyn FnMut(Node, Node) -> f32| {
        let [ours, theirs]: [f32; 2] = matchings.map(|matching| {
            nodes.iter().filter_map(|&i| Some(worth(i, matching.partner_of_a(i)?))).sum()
        });
        theirs + slack < ours.min(LEAST_SHARE_OF_KNOWLEDGE * ours)
    };
    let mut edges_to_known = |i, a| scorer.links_kept(model.known(), i, a) as f32;
    (!model.known().is_empty() && decides(1.0, &mut edges_to_known))
        || (model.knowledge().has_terms() && decides(5.0, &mut |i, a| model.knowledge_term(i, a)))
}

/// The best matching that has little in common with the answer.
pub(crate) struct Rival<'r> {
    matching: &'r Matching,
    odds: f32,
    pub(crate) is_close: bool,
}

impl<'r> Rival<'r> {
    /// The rival among `others` of the `answer`, which has this `score`.
    pub(crate) fn find(answer: &mut Chain, score: f64, others: &'r [Matching]) -> Option<Self> {
        let Chain { model, noise, matching: best, scorer, .. } = answer;
        let nodes: Vec<Node> = model.a.nodes().collect();
        let is_rival = |other: &&Matching| {
            model.are_unrelated(best, other)
                && !knowledge_decides(model, scorer, [best, other], &nodes)
        };
        let rivals: Vec<_> = others.iter().filter(is_rival).collect();
        let scored = rivals.into_iter().map(|other| (scorer.score(noise, other), other));
        let (theirs, matching) =
            scored.max_by(|x, y| x.0.total_cmp(&y.0)).filter(|_| score > 0.0)?;
        let odds = odds(
            answer,
            [score as f32, theirs as f32],
            answer.matching.len(),
            answer.noise.lost_edges,
        );
        Some(Self { matching, odds, is_close: theirs > CLOSE.0 * score || odds > CLOSE.1 })
    }

    /// One doubt for each node that the rival gives another partner than `answer` does.
    pub(crate) fn doubts(&self, answer: &Matching) -> Vec<Doubt> {
        let differ = answer.pairs().filter(|&(i, a)| self.matching.partner_of_a(i) != Some(a));
        let doubt =
            |(node, _)| Doubt { node, partner: self.matching.partner_of_a(node), odds: self.odds };
        differ.filter(|_| self.odds > Doubt::LEAST_ODDS).map(doubt).collect()
    }
}
