//! Settles each start, merges them, and samples around the result.

use gm_core::{Matching, Node, Run};
use rayon::prelude::*;

use crate::chain::Chain;
use crate::proposals::{Proposals, Scope};
use crate::tally::Tally;
use crate::{Model, Noise, Posterior, Walker, knob};

/// How long each chain runs.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// Rounds that improve a start and are not counted. Each round lists its moves anew.
    pub settling_rounds: usize,
    /// Rounds that are counted.
    pub counted_rounds: usize,
    /// How often each move is tried in a round.
    pub sweeps: usize,
}

/// The probability of each pair, from `starts`, of which there must be one.
pub fn sample(model: &Model, starts: &[Matching], effort: Effort, run: &Run) -> Posterior {
    sample_with(model, starts, effort, run, &|_| vec![])
}
/// x
pub fn sample_with(
    model: &Model,
    starts: &[Matching],
    effort: Effort,
    run: &Run,
    vary: &dyn Fn(&Matching) -> Vec<Matching>,
) -> Posterior {
    let t = std::time::Instant::now();
    let settle = |(index, start): (usize, &Matching)| {
        let mut sampler = Sampler::new(Chain::new(model, start, run.random(index as u64)), run);
        sampler.settle(effort, index == 0);
        (sampler.chain.score(), sampler.chain.matching)
    };
    let mut rivals: Vec<_> = starts.par_iter().enumerate().map(settle).collect();
    rivals.sort_by(|x, y| y.0.total_cmp(&x.0));
    let t1 = t.elapsed();

    let mut merged = Chain::new(model, &rivals[0].1, run.random(0));
    rivals[1..].iter().for_each(|rival| _ = merged.merge(&rival.1));

    let variations = vary(&merged.matching);
    for v in variations {
        merged.merge(&v);
        rivals.push((0.0, v));
    }
    let t2 = t.elapsed();

    let count = |index: usize| {
        let random = run.random((starts.len() + index) as u64);
        let mut sampler = Sampler::new(Chain::new(model, &merged.matching, random), run);
        let candidates = sampler.count(effort, index == 0).into_candidates();
        let score = sampler.chain.score();
        (0.0, Posterior::new(candidates, sampler.chain.matching, score))
    };
    let mut posterior =
        Posterior::mix((0..knob!("CHAINS", 2) as usize).into_par_iter().map(count).collect());
    if knob!("DEBUG", 0) > 0.0 {
        eprintln!(
            "rivals {:.0?} merged {:.0} final {:.0} pairs {} s {:.3?} rho {:.3} t {t1:?} {t2:?} {:?}",
            rivals.iter().take(starts.len()).map(|r| r.0).collect::<Vec<_>>(),
            merged.score(),
            posterior.log_probability(),
            posterior.likeliest().len(),
            merged.noise.survival(),
            merged.noise.correlation,
            t.elapsed()
        );
    }
    let mut judge = Chain::new(model, posterior.likeliest(), run.random(0));
    let mut doubts: Vec<_> = rivals.iter().flat_map(|rival| judge.merge(&rival.1)).collect();
    doubts.extend(judge.review(model.a.nodes()));
    posterior.admit(judge.matching, &doubts);
    posterior
}

/// A chain with its moves.
struct Sampler<'m> {
    chain: Chain<'m>,
    walker: Walker<'m>,
    proposals: Proposals,
    /// Whether each node of A may have moves: it had some, or its surroundings have changed.
    is_awake: Vec<bool>,
    run: &'m Run,
}

impl<'m> Sampler<'m> {
    fn new(chain: Chain<'m>, run: &'m Run) -> Self {
        let (walker, is_awake) = (Walker::new(chain.model), vec![true; chain.model.a.node_count()]);
        Self { chain, walker, proposals: Proposals::default(), is_awake, run }
    }

    /// Anneals, while the noise is estimated anew from each round's matching.
    fn settle(&mut self, effort: Effort, reports: bool) {
        for round in (0..effort.settling_rounds).take_while(|_| !self.run.should_stop()) {
            if reports {
                self.run.report("settling", round, effort.settling_rounds);
            }
            let hot = knob!("HOT", 0.7)
                + (1.0 - knob!("HOT", 0.7)) * knob!("RISE", 0.0) * round as f32
                    / effort.settling_rounds as f32;
            self.round(effort.sweeps, hot, round % 2 == 1, None);
            self.chain.noise = Noise::estimate(self.chain.model, &self.chain.matching);
        }
        self.quench();
    }

    fn count(&mut self, effort: Effort, reports: bool) -> Tally {
        let mut tally = Tally::new(&self.chain.matching);
        for round in (0..effort.counted_rounds).take_while(|_| !self.run.should_stop()) {
            if reports {
                self.run.report("sampling", round, effort.counted_rounds);
            }
            self.round(effort.sweeps, knob!("HOT2", 0.7), round % 2 == 0, Some(&mut tally));
        }
        self.quench();
        tally
    }

    /// Lists the moves, and sweeps them: first from `hot` down to the model's own temperature, which
    /// lets the chain cross low barriers, and then at that temperature.
    fn round(&mut self, sweeps: usize, hot: f32, compounds: bool, mut tally: Option<&mut Tally>) {
        let model = self.chain.model;
        let awake = model.a.nodes().filter(|&i| std::mem::take(&mut self.is_awake[i as usize]));
        let awake: Vec<Node> = awake.collect();
        let scope = Scope { hot, compounds };
        let restless;
        (self.proposals, restless) =
            Proposals::of(&mut self.chain, &mut self.walker, &awake, scope);
        restless.into_iter().for_each(|i| self.is_awake[i as usize] = true);
        let before = self.chain.matching.clone();
        let budget = knob!("WORK", 40) as usize * (model.a.link_count() + model.b.link_count())
            + knob!("WORK0", 100_000) as usize;
        let begun = self.chain.work;
        let mut has_counted = false;
        for sweep in (0..).take_while(|_| !self.run.should_stop()) {
            let done = (sweep as f32 / sweeps as f32)
                .max((self.chain.work - begun) as f32 / budget as f32);
            if done >= 1.0 && has_counted {
                break;
            }
            let coldness = (hot + (1.0 - hot) * 2.0 * done).min(1.0);
            has_counted = coldness == 1.0;
            self.proposals.sweep(&mut self.chain, coldness * knob!("COLD", 1.0));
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
        if knob!("ALL", 0) > 0.0 {
            self.is_awake.fill(true);
        }
    }

    /// Climbs to the nearest likeliest matching.
    fn quench(&mut self) {
        for coldness in [2.0, 1e3, 1e3].into_iter().take_while(|_| !self.run.should_stop()) {
            self.proposals.sweep(&mut self.chain, coldness);
        }
    }
}
