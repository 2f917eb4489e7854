//! From many starts to one posterior. A chain rarely crosses between rival answers, so each start is
//! settled on its own, the best parts of all are fused, and the rest count as doubt.

use gm_core::{Finding, Matching, Run};
use rayon::prelude::*;

use crate::chain::Chain;
use crate::sampler::{Effort, Sampler, restless_nodes};
use crate::{Model, Posterior, chance, contradiction, doubt, islands};

/// Chains that are counted. Fixed, so that the answer does not depend on the number of threads.
const CHAINS: usize = 2;

/// One start in this many is settled to the end; the others for one round.
const STARTS_PER_FINALIST: usize = 4;

/// An unrelated answer with this share of the best score is worth telling the user about.
const CLOSE_SCORE: f64 = 0.9;

/// A start with less than this share of the best score does not catch up by settling.
const HOPELESS_SCORE: f64 = 0.25;

/// Graphs that keep this share of their edges match, however many answers are equally good.
const CONVINCING_SURVIVAL: f32 = 0.85;

/// The probability of each pair, from `starts`, of which there must be one.
pub fn sample(model: &Model, starts: &[Matching], effort: Effort, run: &Run) -> Posterior {
    Rivals::settle(model, starts, effort, run).sample()
}

/// Settled starts, and the best that can be made of them.
pub struct Rivals<'m> {
    fused: Chain<'m>,
    others: Vec<Matching>,
    winner: usize,
    lead: f32,
    effort: Effort,
    run: &'m Run,
}

impl<'m> Rivals<'m> {
    /// Improves each of `starts`, of which there must be one, the better ones for longer.
    pub fn settle(model: &'m Model, starts: &[Matching], effort: Effort, run: &'m Run) -> Self {
        let begin = |(index, start): (usize, &Matching)| {
            let chain = Chain::new(model, start, run.random(index as u64));
            let mut sampler = Sampler::new(restless_nodes(&chain, run), chain, effort, run);
            (sampler.settle(0..effort.settling_rounds.min(1)), index, sampler)
        };
        let distinct = starts
            .par_iter()
            .enumerate()
            .filter(|&(index, start)| !starts[..index].contains(start));
        let mut rivals: Vec<_> = distinct.map(begin).collect();
        rivals.sort_by(|x, y| y.0.total_cmp(&x.0));
        let lead = chance::lead(rivals.iter().map(|rival| (rival.0, &rival.2.chain)));

        let finalists = CHAINS.max(rivals.len() / STARTS_PER_FINALIST).min(rivals.len());
        rivals[..finalists].par_iter_mut().for_each(|(score, _, sampler)| {
            *score = sampler.settle(1..effort.settling_rounds);
        });
        rivals.sort_by(|x, y| y.0.total_cmp(&x.0));
        let winner = rivals[0].1;
        let settled: Vec<Matching> =
            rivals.into_iter().map(|rival| rival.2.chain.matching).collect();
        let fused = Chain::new(model, &settled[0], run.random(0));
        let mut rivals = Self { fused, others: Vec::new(), winner, lead, effort, run };
        rivals.add(settled);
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

    /// Adds rivals that need no settling.
    pub fn add(&mut self, others: Vec<Matching>) {
        others
            .iter()
            .take_while(|_| !self.run.should_stop())
            .for_each(|other| self.fused.fuse(other));
        self.others.extend(others);
    }

    /// Settles one more start, unless it is hopeless, and lets it compete with the best so far.
    pub fn challenge(&mut self, start: &Matching) {
        let mut chain = Chain::new(self.fused.model, start, self.run.random(self.others.len() as u64));
        let best = self.fused.score();
        if best > 0.0 && chain.score() < HOPELESS_SCORE * best {
            return self.add(vec![chain.matching]);
        }
        let mut sampler =
            Sampler::new(restless_nodes(&chain, self.run), chain, self.effort, self.run);
        sampler.settle(0..self.effort.settling_rounds);
        self.others.push(self.best().clone());
        self.add(vec![sampler.chain.matching]);
    }

    /// Samples around the best matching, and weighs the result against its rivals and against chance.
    pub fn sample(self) -> Posterior {
        let Self { fused, others, lead, effort, run, .. } = self;
        let model = fused.model;
        let restless = restless_nodes(&fused, run);
        let count = |index: usize| {
            let chain =
                Chain::new(model, &fused.matching, run.random((others.len() + index) as u64));
            Some((0.0, Sampler::new(restless.clone(), chain, effort, run).count()?))
        };
        let chains = (0..CHAINS).into_par_iter().filter(|_| !run.should_stop()).filter_map(count);
        let chains: Vec<_> = chains.collect();
        if run.should_stop() {
            return Posterior::without_probabilities(fused.matching);
        }
        let mut posterior = Posterior::mix(chains);
        if model.signatures().is_none() {
            return posterior;
        }

        run.report("weighing rivals", 0, 1);
        let mut answer = Chain::new(model, posterior.likeliest(), run.random(0));
        let doubts = doubt::all_about(&answer, &others, run);
        if run.should_stop() {
            return Posterior::without_probabilities(answer.matching);
        }
        doubt::admit(&mut posterior.candidates, &answer.matching, doubts);
        islands::discount(&mut answer, &mut posterior.candidates);
        let score = answer.score();
        let real = chance::probability_of_real_match(&answer, score, &posterior.candidates, lead);
        posterior.scale(real);
        let [of_a, of_b] = answer.noise.survival();
        let is_void = real < 0.5 || chance::is_guesswork(model, &posterior.candidates);
        if is_void && (of_a.min(of_b) < CONVINCING_SURVIVAL || answer.matching.is_empty()) {
            posterior.findings.push(Finding::NoRealMatch);
            return posterior;
        }
        if has_close_rival(&mut answer, score, &others) {
            posterior.findings.push(Finding::RivalAnswer);
        }
        posterior.findings.extend(contradiction::among_known_pairs(&mut answer));
        posterior
    }
}

fn has_close_rival(answer: &mut Chain, best: f64, others: &[Matching]) -> bool {
    let mut unrelated =
        others.iter().filter(|other| answer.model.are_unrelated(&answer.matching, other));
    best > 0.0
        && unrelated.any(|other| answer.scorer.score(&answer.noise, other) > CLOSE_SCORE * best)
}
