//! From many starts to one posterior. A chain rarely crosses between rival answers, so each start is
//! settled on its own, the best parts of all are fused, and the rest count as doubt.

use gm_core::{Finding, Matching, Result, Run};
use rayon::prelude::*;

use crate::chain::Chain;
use crate::mirror::Rival;
use crate::sampler::{Effort, Sampler, restless_nodes};
use crate::{Model, Posterior, Scorer, chance, contradiction, dissent, doubt, islands};

/// Chains that are counted. Fixed, so that the answer does not depend on the number of threads.
const CHAINS: usize = 2;

/// One start in this many is settled to the end; the others for one round.
const STARTS_PER_FINALIST: usize = 4;

/// A start with less than this share of the best score does not catch up by settling.
const HOPELESS_SCORE: f64 = 0.4;

/// How often opposites are drawn, at most. More find a mirror image more surely.
const MOST_CHALLENGES: usize = 3;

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

    /// The pairs of the other rivals, and of the `anchors` that the starts spread from, which the best
    /// matching cannot explain; none if those are few.
    pub fn dissent(&self, anchors: &[Matching]) -> Option<Matching> {
        dissent::find(self.fused.model, self.best(), &self.others, anchors)
    }

    /// Looks for a quite different answer that is as good, such as a mirror image. `opposites` draws
    /// starts that share little with the best matching, for the attempt with a given number.
    pub fn challenge(
        &mut self,
        opposites: impl Fn(&Self, usize) -> Result<Vec<Matching>>,
    ) -> Result<()> {
        // Where the best is half mirrored, its opposite mends it, and the result has another opposite.
        for attempt in (0..MOST_CHALLENGES).take_while(|_| !self.run.should_stop()) {
            let (model, before) = (self.fused.model, self.best().clone());
            let drawn = opposites(self, attempt)?;
            if !self.is_challenged_by(&drawn) {
                self.add(drawn);
                break;
            }
            let settle = |(index, start)| self.settled(self.chain(start, index));
            let mut drawn: Vec<_> = drawn.par_iter().enumerate().map(settle).collect();
            drawn.sort_by(|x, y| y.0.total_cmp(&x.0));
            let drawn: Vec<Matching> = drawn.into_iter().map(|rival| rival.1).collect();

            // Each draw has some parts wrong, and would lose to the best, which was fused from several.
            let mut camp = self.chain(&drawn[0], 0);
            for other in drawn.iter().chain(&self.others) {
                let unfused = camp.matching.clone();
                camp.fuse(other);
                if !model.are_unrelated(&camp.matching, &before) {
                    camp.matching = unfused;
                }
            }
            let settle = |start| self.settled(self.chain(start, 0));
            let (theirs, ours) = rayon::join(|| settle(&camp.matching), || settle(&before));
            let [winner, loser] =
                if theirs.0 > ours.0 { [theirs.1, ours.1] } else { [ours.1, theirs.1] };
            self.fused = self.chain(&winner, 0);
            self.add([drawn, vec![loser, before.clone()]].concat());
            if model.are_alike(self.best(), &before) || model.are_unrelated(self.best(), &before) {
                break;
            }
        }
        Ok(())
    }

    /// Whether any of `starts` differs from the best matching, and may catch up with it.
    fn is_challenged_by(&self, starts: &[Matching]) -> bool {
        let Chain { model, noise, matching, .. } = &self.fused;
        let mut others = starts.iter().filter(|start| !model.are_alike(start, matching)).peekable();
        others.peek().is_some() && {
            let best = Scorer::new(model).score(noise, matching);
            best > 0.0 && others.any(|start| self.chain(start, 0).score() >= HOPELESS_SCORE * best)
        }
    }

    fn chain(&self, start: &Matching, index: usize) -> Chain<'m> {
        Chain::new(self.fused.model, start, self.run.random((self.others.len() + index) as u64))
    }

    /// The matching of `chain` once it has settled, after its score.
    fn settled(&self, chain: Chain) -> (f64, Matching) {
        let mut sampler =
            Sampler::new(restless_nodes(&chain, self.run), chain, self.effort, self.run);
        (sampler.settle(0..self.effort.settling_rounds), sampler.chain.matching)
    }

    /// Samples around the best matching, and weighs the result against its rivals and against chance.
    pub fn sample(self) -> Posterior {
        let (model, run) = (self.fused.model, self.run);
        let restless = restless_nodes(&self.fused, run);
        let count = |index: usize| {
            let chain = self.chain(self.best(), index);
            Some((0.0, Sampler::new(restless.clone(), chain, self.effort, run).count()?))
        };
        let chains = (0..CHAINS).into_par_iter().filter(|_| !run.should_stop()).filter_map(count);
        let chains: Vec<_> = chains.collect();
        let Self { fused, others, lead, .. } = self;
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

        let is_void = real < 0.5 || chance::is_guesswork(model, &posterior.candidates);
        if is_void && !chance::is_convincing(&mut answer) {
            posterior.findings.push(Finding::NoRealMatch);
            return posterior;
        }
        if let Some(rival) = Rival::find(&mut answer, score, &others) {
            doubt::admit(
                &mut posterior.candidates,
                &answer.matching,
                rival.doubts(&answer.matching),
            );
            posterior.findings.extend(rival.is_close.then_some(Finding::RivalAnswer));
        }
        posterior.findings.extend(contradiction::among_known_pairs(&mut answer));
        posterior
    }
}
