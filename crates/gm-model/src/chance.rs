//! Any two graphs have a best matching. This tells whether it is more than chance.

use gm_core::{Candidate, Solution};

use crate::Model;
use crate::chain::Chain;

/// The lead, for each square root of the number of pairs, that unrelated graphs stay under. They
/// reach 0.03 to 0.15, and real pairs 0.3 or more.
const CHANCE_LEAD: f32 = 0.16;

/// Taken off that bar, since in a small graph the rivals are weighed one by one anyway.
const SMALL_GRAPH_ALLOWANCE: f32 = 0.6;

/// The log-odds of a real match for each standard deviation of lead.
const LOG_ODDS_PER_LEAD: f32 = 4.0;

/// The evidence is known only to about this many nats, since its entropy is estimated.
const EVIDENCE_ERROR: f32 = 5.0;

/// Negative evidence up to this counts for little: a graph of a few nodes cannot offer more.
const EVIDENCE_ALLOWANCE: f32 = 30.0;

/// Graphs match if the smaller keeps this share of its edges, however many answers are equally good.
const CONVINCING_SHARE: f32 = 0.8;

/// How far the best of `rivals`, which are ordered by their scores, stands out, in standard
/// deviations. Between unrelated graphs every start ends somewhere else, and all score about the
/// same. The third best of those that share few pairs shows that level; the second may be a mirror
/// image of the first.
pub(crate) fn lead<'c>(rivals: impl Iterator<Item = (f64, &'c Chain<'c>)>) -> f32 {
    let mut unrelated: Vec<(f64, &Chain)> = Vec::new();
    for (score, chain) in rivals {
        if unrelated
            .iter()
            .all(|other| chain.model.are_unrelated(&other.1.matching, &chain.matching))
        {
            unrelated.push((score, chain));
        }
    }
    let [(best, chain), _, (third, _), ..] = unrelated[..] else { return f32::INFINITY };
    (best - third) as f32 / (chain.noise.typical_edge() * (1.0 + chain.noise.lost_edges).sqrt())
}

/// The probability that `answer`, with this `score`, is no accident: it must explain more than it
/// costs to write down, and have a `lead` over other starts.
pub(crate) fn probability_of_real_match(
    answer: &Chain,
    score: f64,
    candidates: &[Vec<Candidate>],
    lead: f32,
) -> f32 {
    // The answer stands for all the matchings that differ from it only where its nodes are in doubt.
    let lists = answer.matching.pairs().map(|(i, _)| &candidates[i as usize]);
    let shares = lists.flatten().map(|listed| f64::from(listed.probability));
    let entropy: f64 = shares.map(|share| -share * share.max(1e-9).ln()).sum();
    let evidence = score as f32 / answer.model.trust() + entropy as f32;
    let bar = CHANCE_LEAD * (answer.matching.len() as f32).sqrt() - SMALL_GRAPH_ALLOWANCE;

    probability((evidence + EVIDENCE_ALLOWANCE) / EVIDENCE_ERROR)
        * probability(LOG_ODDS_PER_LEAD * (lead - bar))
}

pub(crate) fn probability(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// Whether `answer` keeps so many edges that it needs no other evidence.
pub(crate) fn is_convincing(answer: &mut Chain) -> bool {
    let Chain { model, matching, scorer, .. } = answer;
    let kept: usize = matching.pairs().map(|(i, a)| scorer.links_kept(matching, i, a)).sum();
    let links = model.a.link_count().min(model.b.link_count());
    kept > 0 && kept as f32 >= CONVINCING_SHARE * links as f32
}

/// Whether no pair is sure, and most nodes have no likely partner at all.
pub(crate) fn is_guesswork(model: &Model, candidates: &[Vec<Candidate>]) -> bool {
    const MOST_MEAN_PROBABILITY: f32 = 0.3;
    let open = model.a.nodes().filter(|&i| model.known().partner_of_a(i).is_none());
    let best =
        |i| candidates[i as usize].iter().map(|x: &Candidate| x.probability).fold(0.0, f32::max);
    let best: Vec<f32> = open.map(best).collect();
    let nodes = model.a.node_count().min(model.b.node_count()) - model.known().len();
    gm_simd::max(&best) < Solution::SURE
        && gm_simd::sum(&best) < MOST_MEAN_PROBABILITY * nodes as f32
}
