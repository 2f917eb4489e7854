//! Runs one chain, round by round.

use std::ops::Range;

use gm_core::{Node, Run};
use rayon::prelude::*;

use crate::chain::Chain;
use crate::proposals::{Proposals, Scope};
use crate::tally::Tally;
use crate::{Noise, Posterior, Scorer, Walker, tasks_per_scratch};

/// The sweeps of a round end after this much work for each link, which bounds the time where most
/// nodes are in doubt.
const WORK_PER_LINK: usize = 60;

/// Work allowed on top, for small graphs.
const LEAST_WORK: usize = 100_000;

const NODES_PER_LOOK_AT_CLOCK: usize = 64;

/// How long each chain runs.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// Rounds that improve a start and are not counted. Each round lists its moves anew.
    pub settling_rounds: usize,
    /// Rounds that are counted.
    pub counted_rounds: usize,
    /// How often each move is tried in a round, unless there are too many for the graphs' size.
    pub sweeps: usize,
}

/// A chain with its moves.
pub(crate) struct Sampler<'m> {
    pub(crate) chain: Chain<'m>,
    walker: Walker<'m>,
    proposals: Proposals,
    /// Whether each node of A may have moves: it had some, or its surroundings have changed.
    is_awake: Vec<bool>,
    effort: Effort,
    run: &'m Run,
}

/// Whether each node of A may have a move. Most have none, and this finds out on all threads.
pub(crate) fn restless_nodes(chain: &Chain, run: &Run) -> Vec<bool> {
    const NODES_PER_TASK: usize = 2048;
    let Chain { model, noise, matching, .. } = chain;
    let mut is_restless = vec![true; model.a.node_count()];
    if is_restless.len() > NODES_PER_TASK && model.signatures().is_some() {
        let scratch = || (Walker::new(model), Scorer::new(model));
        let tasks = is_restless.par_chunks_mut(NODES_PER_TASK).enumerate();
        tasks.with_min_len(tasks_per_scratch(model.a.node_count() / NODES_PER_TASK)).for_each_init(
            scratch,
            |(walker, scorer), (task, flags)| {
                let mut random = run.random(task as u64);
                for (flag, i) in
                    flags.iter_mut().zip((task * NODES_PER_TASK) as Node..).take_while(|&(_, i)| {
                        !(i as usize).is_multiple_of(NODES_PER_LOOK_AT_CLOCK) || !run.should_stop()
                    })
                {
                    let Some(b) = matching.partner_of_a(i).filter(|_| !chain.is_lost_in_crowd(i))
                    else {
                        continue;
                    };
                    let scope = Scope::new(model, true);
                    *flag = scorer.gain(noise, matching, i, b) < scope.reach
                        || walker
                            .candidates(
                                (noise, matching),
                                i,
                                scope.limits(chain, i),
                                |_| true,
                                &mut random,
                            )
                            .iter()
                            .any(|found| found.0 != b);
                }
            },
        );
    }
    is_restless
}

impl<'m> Sampler<'m> {
    pub(crate) fn new(is_awake: Vec<bool>, chain: Chain<'m>, effort: Effort, run: &'m Run) -> Self {
        let walker = Walker::new(chain.model);
        Self { chain, walker, proposals: Proposals::default(), is_awake, effort, run }
    }

    /// Anneals, while the noise is estimated anew from each round's matching. Returns the score.
    pub(crate) fn settle(&mut self, rounds: Range<usize>) -> f64 {
        for round in rounds.take_while(|_| !self.run.should_stop()) {
            self.run.report("settling", round, self.effort.settling_rounds);
            self.round(round % 2 == 1, None);
            self.chain.noise = Noise::estimate(self.chain.model, &self.chain.matching);
        }
        self.quench();
        // A run that is cut short has no time to score a large matching.
        if self.run.should_stop() { self.chain.matching.len() as f64 } else { self.chain.score() }
    }

    /// How often each pair occurs, unless the run is cut short.
    pub(crate) fn count(mut self) -> Option<Posterior> {
        let mut tally = Tally::new(&self.chain.matching);
        for round in (0..self.effort.counted_rounds).take_while(|_| !self.run.should_stop()) {
            self.run.report("sampling", round, self.effort.counted_rounds);
            self.round(round % 2 == 0, Some(&mut tally));
        }
        self.quench();
        if self.run.should_stop() {
            return None;
        }
        let score = self.chain.score();
        Some(Posterior::new(tally.into_candidates(), self.chain.matching, score))
    }

    /// Lists the moves, and sweeps them: for half the time hotter than the model, which lets the
    /// chain cross low barriers, and then at the model's own temperature.
    fn round(&mut self, compounds: bool, mut tally: Option<&mut Tally>) {
        let (model, run) = (self.chain.model, self.run);
        let hot = model.temper.hot;
        let awake: Vec<Node> = model
            .a
            .nodes()
            .filter(|&i| self.is_awake[i as usize] && !self.chain.is_lost_in_crowd(i))
            .collect();
        self.proposals = Proposals::new(&self.chain);
        for &i in awake.chunks(NODES_PER_LOOK_AT_CLOCK).take_while(|_| !run.should_stop()).flatten()
        {
            self.is_awake[i as usize] = self.proposals.list(
                &mut self.chain,
                &mut self.walker,
                i,
                Scope::new(model, compounds),
            );
        }
        self.proposals.drop_repeats();

        let before = self.chain.matching.clone();
        let budget = WORK_PER_LINK * (model.a.link_count() + model.b.link_count()) + LEAST_WORK;
        let begun = self.chain.work;
        let mut coldness = hot;
        for sweep in (0..).take_while(|_| !run.should_stop()) {
            let done = (sweep as f32 / self.effort.sweeps as f32)
                .max((self.chain.work - begun) as f32 / budget as f32);
            if done >= 1.0 && coldness == 1.0 {
                break;
            }
            coldness = (hot + (1.0 - hot) * 2.0 * done).min(1.0);
            self.proposals.sweep(&mut self.chain, coldness);
            if coldness == 1.0 {
                if let Some(tally) = &mut tally {
                    tally.count(&self.chain.matching, &self.chain.moved);
                }
                self.chain.moved.clear();
            }
        }
        for i in model
            .a
            .nodes()
            .filter(|&i| before.partner_of_a(i) != self.chain.matching.partner_of_a(i))
        {
            self.is_awake[i as usize] = true;
            model.a.links(i).iter().for_each(|link| self.is_awake[link.node as usize] = true);
        }
    }

    /// Climbs to the nearest likeliest matching.
    fn quench(&mut self) {
        for coldness in [2.0, 1e3, 1e3].into_iter().take_while(|_| !self.run.should_stop()) {
            self.proposals.sweep(&mut self.chain, coldness);
        }
    }
}
