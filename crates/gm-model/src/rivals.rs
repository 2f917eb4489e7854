//! From many starts to one posterior. A chain rarely crosses between rival answers, so each start is
//! settled on its own, the best parts of all are fused, and the rest count as doubt.

use gm_core::{Matching, Node, Run};
use rayon::prelude::*;

use crate::chain::Chain;
use crate::sampler::{Effort, Sampler, restless_nodes};
use crate::{Model, Posterior, Walker, knob};

/// Chains that are counted. Fixed, so that the answer does not depend on the number of threads.
const CHAINS: usize = 2;

/// Nodes that one thread reviews at a time.
const REVIEWED_PER_TASK: usize = 256;

/// The probability of each pair, from `starts`, of which there must be one.
pub fn sample(model: &Model, starts: &[Matching], effort: Effort, run: &Run) -> Posterior {
    Rivals::settle(model, starts, effort, run).sample()
}

/// Settled starts, and the best that can be made of them.
pub struct Rivals<'m> {
    fused: Chain<'m>,
    others: Vec<Matching>,
    /// The place of the best start among those given.
    winner: usize,
    /// How far the best start stands out among unrelated ones, in standard deviations.
    lead: f32,
    effort: Effort,
    run: &'m Run,
}

impl<'m> Rivals<'m> {
    /// Improves each of `starts`, of which there must be one, the better ones for longer.
    pub fn settle(model: &'m Model, starts: &[Matching], effort: Effort, run: &'m Run) -> Self {
        run.report("settling", 0, effort.settling_rounds);
        let begin = |(index, start): (usize, &Matching)| {
            let chain = Chain::new(model, start, run.random(index as u64));
            let mut sampler = Sampler::new(restless_nodes(&chain, run), chain, effort, run);
            sampler.settle(0..effort.settling_rounds.min(1));
            (sampler.chain.score(), index, sampler)
        };
        let distinct = starts
            .par_iter()
            .enumerate()
            .filter(|&(index, start)| !starts[..index].contains(start));
        let mut rivals: Vec<_> = distinct.map(begin).collect();
        rivals.sort_by(|x, y| y.0.total_cmp(&x.0));
        let lead = lead(&rivals.iter().map(|rival| (rival.0, &rival.2.chain)).collect::<Vec<_>>());
        if knob!("DEBUG", 0) > 0.0 {
            eprintln!(
                "rivals {:.0?} lead {lead:.2}",
                rivals.iter().map(|r| (r.1, r.0)).collect::<Vec<_>>()
            );
        }

        let finalists = CHAINS.max(rivals.len() / 3).min(rivals.len());
        rivals[..finalists].par_iter_mut().for_each(|(score, _, sampler)| {
            sampler.settle(1..effort.settling_rounds);
            *score = sampler.chain.score();
        });
        rivals.sort_by(|x, y| y.0.total_cmp(&x.0));
        let winner = rivals[0].1;
        let others: Vec<Matching> =
            rivals.into_iter().map(|rival| rival.2.chain.matching).collect();
        let fused = Chain::new(model, &others[0], run.random(0));
        let mut rivals = Self { fused, others: Vec::new(), winner, lead, effort, run };
        rivals.add(others);
        rivals
    }

    /// The likeliest matching so far.
    pub fn best(&self) -> &Matching {
        &self.fused.matching
    }

    /// The place of the best start among those given.
    pub fn winner(&self) -> usize {
        self.winner
    }

    /// Settles one more start, and fuses it with the best.
    pub fn challenge(&mut self, start: &Matching) {
        let chain = Chain::new(self.fused.model, start, self.run.random(self.others.len() as u64));
        let mut sampler =
            Sampler::new(restless_nodes(&chain, self.run), chain, self.effort, self.run);
        sampler.settle(0..self.effort.settling_rounds);
        if knob!("DEBUG", 0) > 0.0 {
            self.fused.noise = crate::Noise::estimate(self.fused.model, self.best());
            eprintln!(
                "OPP {:.0}:{:.0}{}",
                self.fused.score(),
                sampler.chain.score(),
                if self.fused.model.are_unrelated(self.best(), &sampler.chain.matching) {
                    ""
                } else {
                    "r"
                }
            );
        }
        let before = self.best().clone();
        self.add(vec![sampler.chain.matching, before]);
    }

    /// Adds rivals that need no settling.
    pub fn add(&mut self, others: Vec<Matching>) {
        others
            .iter()
            .take_while(|_| !self.run.should_stop())
            .for_each(|other| self.fused.fuse(other));
        self.others.extend(others);
    }

    /// Samples around the best matching.
    pub fn sample(self) -> Posterior {
        let Self { fused, others, lead, effort, run, .. } = self;
        let model = fused.model;
        let stream = others.len() as u64;
        let restless = restless_nodes(&fused, run);
        let count = |index: usize| {
            let chain = Chain::new(model, &fused.matching, run.random(stream + index as u64));
            Some((0.0, Sampler::new(restless.clone(), chain, effort, run).count()?))
        };
        let Some(chains) = (0..CHAINS).into_par_iter().map(count).collect() else {
            return Posterior::without_probabilities(fused.matching);
        };
        let mut posterior = Posterior::mix(chains);

        let mut judge = Chain::new(model, posterior.likeliest(), run.random(0));
        let mut doubts = Vec::new();
        others.iter().for_each(|other| judge.weigh(other, &mut doubts));
        let scratch = || (Chain::like(&judge), Walker::new(model));
        let review = |(chain, walker): &mut (Chain, Walker), first: usize| {
            chain.random = run.random(first as u64);
            let nodes =
                first as Node..(first + REVIEWED_PER_TASK).min(model.a.node_count()) as Node;
            chain.review(walker, nodes.take_while(|_| !run.should_stop()))
        };
        let firsts = (0..model.a.node_count()).into_par_iter().step_by(REVIEWED_PER_TASK);
        doubts.par_extend(
            firsts
                .with_min_len(model.a.node_count() / REVIEWED_PER_TASK / 16)
                .map_init(scratch, review)
                .flatten_iter(),
        );
        if run.should_stop() {
            return Posterior::without_probabilities(judge.matching);
        }
        if knob!("DEBUG", 0) > 0.0 {
            eprintln!(
                "final {:.0} pairs {} s {:.3?} rho {:.3} mesh {} restless {}",
                judge.score(),
                judge.matching.len(),
                judge.noise.survival(),
                judge.noise.correlation,
                model.is_mesh(),
                restless.iter().filter(|r| **r).count()
            );
        }
        let survival = judge.noise.survival();
        posterior.admit(judge.matching, doubts);
        if model.signatures().is_some() {
            posterior.test_against_chance(lead, model.trust(), survival);
        }
        posterior
    }
}

/// Between unrelated graphs every start ends somewhere else, and all score about the same. The third
/// best of those that share few pairs shows that level; the second may be a mirror image of the first.
fn lead(rivals: &[(f64, &Chain)]) -> f32 {
    let mut unrelated: Vec<&(f64, &Chain)> = Vec::new();
    for rival in rivals {
        if unrelated
            .iter()
            .all(|other| other.1.model.are_unrelated(&other.1.matching, &rival.1.matching))
        {
            unrelated.push(rival);
        }
    }
    let [(best, chain), _, (third, _), ..] = unrelated[..] else { return f32::INFINITY };
    (best - third) as f32 / (chain.noise.typical_edge() * (1.0 + chain.noise.lost_edges).sqrt())
}
