//! The doubt about a whole answer that has a rival, as a brain has its mirror image.
//!
//! Between two real graphs with many lost edges, which of the two scores higher is close to chance,
//! even where the model's odds are overwhelming.

use gm_core::Matching;

use crate::chain::Chain;
use crate::doubt::Doubt;

/// The error in the difference of two scores, in edges, for each square root of the lost edges.
const ERROR: f32 = 0.45;

/// The search often finds a rival with some parts the wrong way round, and so this share of the
/// answer's score short of its best.
const SHORTFALL: f32 = 0.1;

/// With fewer lost edges than this, the model's own odds serve.
const FEW_LOST_EDGES: f32 = 50.0;

/// Known pairs rule out a rival that keeps less than this share of the edges that the answer keeps
/// at them.
const LEAST_SHARE_AT_KNOWN: f32 = 0.75;

/// A rival with this share of the answer's score, or with these odds, is worth telling the user about.
const CLOSE: (f64, f32) = (0.9, 0.1);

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
        let mut kept_at_known = |matching: &Matching| -> usize {
            let kept = |(i, a)| scorer.fates(matching, i, a).kept;
            model.known().pairs().map(kept).sum()
        };
        let least = LEAST_SHARE_AT_KNOWN * kept_at_known(best) as f32;
        let is_rival = |other: &&Matching| {
            model.are_unrelated(best, other) && kept_at_known(other) as f32 >= least
        };
        let rivals: Vec<_> = others.iter().filter(is_rival).collect();
        let scored = rivals.into_iter().map(|other| (scorer.score(noise, other), other));
        let (theirs, matching) =
            scored.max_by(|x, y| x.0.total_cmp(&y.0)).filter(|_| score > 0.0)?;
        let lost = if model.is_mesh() { 0.0 } else { (noise.lost_edges - FEW_LOST_EDGES).max(0.0) };
        let error = ERROR * noise.typical_edge() * lost.sqrt();
        let gap = ((1.0 - SHORTFALL) * score as f32 - theirs as f32).max(0.0);
let odds = if error > 1.0 { (-gap / error).exp() } else { 0.0 };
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
