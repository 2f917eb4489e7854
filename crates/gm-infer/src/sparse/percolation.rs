//! Spreads a matching from its anchors, clear pairs first.

use gm_core::{Matching, Node, Random, Run};
use gm_model::{Limits, Model, Noise, Scorer, Walker, tasks_per_scratch};
use rand::RngExt;
use rayon::prelude::*;

/// A bar is left once a round adds less than one pair for this many that there are.
const PAIRS_PER_STEP: usize = 500;

/// Candidates scored in full for each node.
const MOST_CANDIDATES: usize = 8;

/// A candidate that trails the leader by more edges than this is not scored.
const MARGIN_IN_EDGES: f32 = 1.5;

/// A pair is taken once it is this likely. Each bar is used until it admits next to nothing, so
/// doubtful nodes wait until they have more matched neighbours.
pub(super) const EVERY_BAR: &[f32] = &[0.9, 0.7, 0.45, 0.0];

/// The bars that admit few wrong pairs.
pub(super) const CLEAR_BARS: &[f32] = &[0.9];

/// Multiplies the log-odds of an offer. Lower waits for more matched neighbours.
const CAUTION: f32 = 0.65;

/// The weight of signatures on top of the model's, since they speak for the edges not yet matched.
const SIGNATURE_WEIGHT: f32 = 0.9;

/// Added to the log-odds of every offer. More enters clustered regions, whose edges say little each.
const BENEFIT_OF_DOUBT: f32 = 3.3;

/// Nodes for one thread at a time, with one stream of random numbers.
const NODES_PER_TASK: usize = 256;

/// A free node's best partner.
#[derive(Clone, Copy)]
struct Offer {
    partner: Node,
    probability: f32,
    log_odds: f32,
}

pub(super) fn percolate(model: &Model, anchors: &Matching, bars: &[f32], run: &Run) -> Matching {
    let mut front = Front::new(model, anchors);
    let order = model.a.by_degree();
    // Hubs go first: a node of low degree is cheaper and safer to place once its neighbours are.
    let mut admitted = 2 * front.matching.len().max(NODES_PER_TASK);
    let mut noise = Noise::estimate(model, &front.matching);
    let mut estimated_at = front.matching.len();
    let mut round = 0;
    for &bar in bars {
        while !run.should_stop() {
            run.report("spreading from the anchors", front.matching.len(), order.len());
            round += 1;
            let nodes = &order[order.len().saturating_sub(admitted)..];
            front.renew_offers(nodes, &noise, round, run);
            let taken = front.take_offers(nodes, bar);
            if front.matching.len() > estimated_at * 3 / 2 {
                (noise, estimated_at) =
                    (Noise::estimate(model, &front.matching), front.matching.len());
            }
            if nodes.len() == order.len() && taken * PAIRS_PER_STEP <= front.matching.len() {
                break;
            }
            admitted = admitted.saturating_mul(2);
        }
    }
    front.matching
}

/// A growing matching, and the offers of the free nodes around it.
struct Front<'m> {
    model: &'m Model,
    matching: Matching,
    offers: Vec<Option<Offer>>,
    /// Whether a node's offer is out of date.
    is_stale: Vec<bool>,
}

impl<'m> Front<'m> {
    fn new(model: &'m Model, anchors: &Matching) -> Self {
        let nodes = model.a.node_count();
        let matching = Matching::empty(nodes, model.b.node_count());
        let mut front =
            Self { model, matching, offers: vec![None; nodes], is_stale: vec![false; nodes] };
        model.known().pairs().chain(anchors.pairs()).for_each(|(i, a)| _ = front.take(i, a));
        front
    }

    fn take(&mut self, i: Node, a: Node) -> bool {
        let is_taken = self.matching.try_pair(i, a);
        if is_taken {
            self.model.a.links(i).iter().for_each(|link| self.is_stale[link.node as usize] = true);
        }
        is_taken
    }

    fn renew_offers(&mut self, nodes: &[Node], noise: &Noise, round: u64, run: &Run) {
        let (model, matching) = (self.model, &self.matching);
        let is_gone = |offer: Offer| matching.partner_of_b(offer.partner).is_some();
        let stale: Vec<Node> = nodes
            .iter()
            .copied()
            .filter(|&i| matching.partner_of_a(i).is_none())
            .filter(|&i| {
                std::mem::take(&mut self.is_stale[i as usize])
                    || self.offers[i as usize].is_some_and(is_gone)
            })
            .collect();
        let scratch = || (Walker::new(model), Scorer::new(model));
        let offer_all =
            |tools: &mut (Walker, Scorer), (task, nodes): (usize, &[Node])| -> Vec<Option<Offer>> {
                let mut random = run.random(round << 32 | task as u64);
                let is_stopped = run.should_stop();
                nodes
                    .iter()
                    .map(|&i| {
                        if is_stopped {
                            None
                        } else {
                            best_offer(model, tools, (noise, matching), i, &mut random)
                        }
                    })
                    .collect()
            };
        let tasks = stale
            .par_chunks(NODES_PER_TASK)
            .enumerate()
            .with_min_len(tasks_per_scratch(stale.len() / NODES_PER_TASK));
        let offers: Vec<_> = tasks.map_init(scratch, offer_all).flatten_iter().collect();
        stale.iter().zip(offers).for_each(|(&i, offer)| self.offers[i as usize] = offer);
    }

    /// Takes the offers that reach `bar`, and says how many. Where two nodes want one partner, the
    /// weaker claim counts against the stronger.
    fn take_offers(&mut self, nodes: &[Node], bar: f32) -> usize {
        let free = nodes.iter().filter(|&&i| self.matching.partner_of_a(i).is_none());
        let mut offers: Vec<(Node, Offer)> =
            free.filter_map(|&i| Some((i, self.offers[i as usize]?))).collect();
        offers.par_sort_by(|x, y| {
            x.1.partner.cmp(&y.1.partner).then(y.1.log_odds.total_cmp(&x.1.log_odds))
        });
        let claims = offers.chunk_by(|x, y| x.1.partner == y.1.partner);
        claims
            .filter(|claims| {
                let (i, best) = claims[0];
                let contest: f32 =
                    claims.iter().map(|claim| gm_simd::exp(claim.1.log_odds - best.log_odds)).sum();
                best.probability / contest >= bar
                    && best.log_odds > 0.0
                    && self.take(i, best.partner)
            })
            .count()
    }
}

fn best_offer(
    model: &Model,
    (walker, scorer): &mut (Walker, Scorer),
    (noise, matching): (&Noise, &Matching),
    i: Node,
    random: &mut Random,
) -> Option<Offer> {
    let limits = Limits { most: MOST_CANDIDATES, margin: MARGIN_IN_EDGES * noise.typical_edge() };
    let is_free = |a| matching.partner_of_b(a).is_none();
    let candidates = walker.candidates((noise, matching), i, limits, is_free, random);
    // The model's prior says that what is unmatched so far has no partner; here it is expected to.
    let prior = -gm_simd::ln((model.b.node_count() - matching.len()).max(1) as f32);
    for (a, log_odds) in candidates.iter_mut() {
        let support = scorer.support(noise, matching, i, *a) / model.trust();
        *log_odds = CAUTION
            * (prior + support + SIGNATURE_WEIGHT * model.pair_term(i, *a) + BENEFIT_OF_DOUBT);
        // Ties go by chance, so that the order of a file's lines does not tilt the answer.
        *log_odds += 1e-3 * random.random::<f32>();
    }
    let &(partner, log_odds) = candidates.iter().max_by(|x, y| x.1.total_cmp(&y.1))?;
    let rivals: f32 = candidates.iter().map(|candidate| gm_simd::exp(candidate.1 - log_odds)).sum();
    Some(Offer { partner, probability: 1.0 / (rivals + gm_simd::exp(-log_odds)), log_odds })
}
