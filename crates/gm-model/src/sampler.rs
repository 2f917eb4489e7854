//! Runs the chains, and counts how long each pair lasts.

use gm_core::{Candidate, Matching, Node, Run};
use rayon::prelude::*;

use crate::chain::Chain;
use crate::proposals::Proposals;
use crate::{Model, Noise, Posterior, Walker, knob};

/// How long each chain runs.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// Rounds that improve the start and are not counted. Each round lists its moves anew.
    pub settling_rounds: usize,
    /// Rounds that are counted.
    pub counted_rounds: usize,
    /// How often each move is tried in a round.
    pub sweeps: usize,
}

/// The probability of each pair, from one chain for each of `starts`, of which there must be one.
/// Chains count in proportion to the likelihood that they reach.
pub fn sample(model: &Model, starts: &[Matching], effort: Effort, run: &Run) -> Posterior {
    let chains: Vec<_> = starts
        .par_iter()
        .enumerate()
        .map(|(index, start)| {
            run_chain(Chain::new(model, start, run.random(index as u64)), effort, run, index == 0)
        })
        .collect();
    // Chains in one mode differ by their fluctuation, which says nothing about either.
    let scale =
        chains.iter().map(|chain| chain.1).fold(1.0, f64::max) * f64::from(knob!("MIX", 2.0));
    Posterior::mix(
        chains
            .into_iter()
            .map(|(posterior, _)| (posterior.log_probability() / scale, posterior))
            .collect(),
    )
}

/// One chain's posterior, and the standard deviation of its log-probability.
fn run_chain(mut chain: Chain, effort: Effort, run: &Run, reports: bool) -> (Posterior, f64) {
    let model = chain.model;
    let mut walker = Walker::new(model);
    let mut tally = Tally::new(model);
    let mut nodes: Vec<Node> = model.a.nodes().collect();
    let mut proposals = Proposals::default();
    let rounds = effort.settling_rounds + effort.counted_rounds;
    let mut drifts = Vec::new();
    let mut tried = 0;
    for round in (0..rounds).take_while(|_| !run.should_stop()) {
        if reports {
            run.report("sampling", round, rounds);
        }
        let counted = round >= effort.settling_rounds;
        if round > 0 && round <= effort.settling_rounds {
            chain.noise = Noise::estimate(model, &chain.matching);
        }
        let hot = if counted { knob!("HOT2", 1.0) } else { knob!("HOT", 1.0) };
        let restless;
        (proposals, restless) = Proposals::of(
            &mut chain,
            &mut walker,
            &nodes,
            knob!("REACH", 6.0) / hot,
            round % knob!("CEVERY", 1) as usize == 0,
        );
        let mut is_listed = vec![round <= knob!("ALL", 100) as usize; model.a.node_count()];
        restless.iter().for_each(|&i| is_listed[i as usize] = true);
        let mut is_moved = vec![false; model.a.node_count()];
        for sweep in (0..effort.sweeps).take_while(|_| !run.should_stop()) {
            let coldness = (hot + (1.0 - hot) * 2.0 * sweep as f32 / effort.sweeps as f32).min(1.0);
            proposals.sweep(&mut chain, coldness);
            tried += proposals.len();
            chain.moved.iter().for_each(|&i| is_moved[i as usize] = true);
            if counted && coldness == 1.0 {
                tally.count(&chain.matching, &chain.moved);
                drifts.push(chain.drift);
                chain.moved.clear();
            } else if !counted {
                chain.moved.clear();
            }
        }
        for i in model.a.nodes().filter(|&i| is_moved[i as usize]) {
            is_listed[i as usize] = true;
            model.a.links(i).iter().for_each(|link| is_listed[link.node as usize] = true);
        }
        nodes = model.a.nodes().filter(|&i| is_listed[i as usize]).collect();
    }
    let mean = drifts.iter().sum::<f64>() / drifts.len().max(1) as f64;
    let variance =
        drifts.iter().map(|drift| (drift - mean).powi(2)).sum::<f64>() / drifts.len().max(1) as f64;
    let log_probability = chain.scorer.score(&chain.noise, &chain.matching)
        + if drifts.is_empty() { 0.0 } else { mean - chain.drift };
    if knob!("DEBUG", 0) > 0.0 {
        eprintln!(
            "chain: logp {log_probability:.1} sd {:.1} pairs {} survival {:?} moves {} tried {tried}",
            variance.sqrt(),
            chain.matching.len(),
            chain.noise.survival(),
            proposals.len()
        );
    }
    for coldness in [2.0, 4.0, 1e3, 1e3].into_iter().take_while(|_| !run.should_stop()) {
        proposals.sweep(&mut chain, coldness);
    }
    (Posterior::new(tally.into_candidates(), chain.matching, log_probability), variance.sqrt())
}

/// How many sweeps each pair has lasted. A node costs time only when its partner changes.
struct Tally {
    sweeps: u32,
    /// Each node's partner, and the sweep since which it has had it.
    current: Vec<(Option<Node>, u32)>,
    /// The sweeps of each node's earlier partners.
    lasted: Vec<Vec<Candidate>>,
}

impl Tally {
    fn new(model: &Model) -> Self {
        let nodes = model.a.node_count();
        Self { sweeps: 0, current: vec![(None, 0); nodes], lasted: vec![Vec::new(); nodes] }
    }

    fn count(&mut self, matching: &Matching, moved: &[Node]) {
        if self.sweeps == 0 {
            matching.pairs().for_each(|(i, a)| self.change(i, Some(a)));
        }
        moved.iter().for_each(|&i| self.change(i, matching.partner_of_a(i)));
        self.sweeps += 1;
    }

    fn change(&mut self, i: Node, partner: Option<Node>) {
        let (before, since) =
            std::mem::replace(&mut self.current[i as usize], (partner, self.sweeps));
        if let Some(node) = before.filter(|_| since < self.sweeps) {
            crate::posterior::add(&mut self.lasted[i as usize], node, (self.sweeps - since) as f32);
        }
    }

    fn into_candidates(mut self) -> Vec<Vec<Candidate>> {
        (0..self.current.len()).for_each(|i| self.change(i as Node, None));
        self.lasted
            .iter_mut()
            .flatten()
            .for_each(|candidate| candidate.probability /= self.sweeps as f32);
        self.lasted
    }
}
