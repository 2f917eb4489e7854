//! Many starts are refined a little, and ever fewer ever further.

use gm_core::Run;
use rayon::prelude::*;

use crate::basis::{KINDS, LINEAR};
use crate::fit::Fit;
use crate::pose::Pose;
use crate::scene::Scene;
use crate::start::Start;
use crate::{Alignment, outline, patches};

/// The anchors of each round and the starts that are taken from them. A further round is held only
/// without a clear winner. More find a smaller overlap, and take longer on unrelated sets.
const ROUNDS: [(usize, usize); 3] = [(16, 48), (64, 96), (256, 192)];

/// The starts from outlines in the first round, and from stretched ones in the second.
const OUTLINES: usize = 32;
const STRETCHED: usize = 36;

/// A log-evidence that chance does not reach.
const CLEAR: f64 = 12.0;

/// The points on which every start is tried, and the factor by which the best grow. Faster growth
/// takes fewer steps, and loses its way on a bent set.
const FIRST_REACH: usize = 48;
const GROWTH: usize = 3;

/// A stage of refinement, and who goes on from it. More steps, places or margin lose fewer slow
/// starters, and cost time in proportion.
struct Heat {
    kinds: usize,
    steps: usize,
    /// The share of the first field that goes on, for local and for other starts each.
    share: f64,
    /// How far a fit's log-evidence may trail the leader's, besides [`TRAILING_SHARE`] of that.
    margin: f64,
}

const AFFINE: Heat = Heat { kinds: LINEAR + 1, steps: 3, share: 0.15, margin: 20.0 };
const WARPED: Heat = Heat { kinds: KINDS, steps: 4, share: 0.06, margin: 10.0 };
const FINAL: Heat = Heat { kinds: KINDS, steps: 8, share: 1.0, margin: 6.0 };
const TRAILING_SHARE: f64 = 0.3;

/// Clear fits that do not trail are likely symmetries of each other, and may go on beyond their
/// share: up to the 48 of a cube, or fewer if they hold more points than this together.
const MOST_TIES: usize = 48;
const MOST_TIED_POINTS: usize = 200_000;

/// Clear fits of parts whose poses lie this far apart, in square radii, show that a set repeats.
const ECHO_GAP: f64 = 0.1;

/// How often the leader is moved by one place on such a set.
const MOST_SHIFTS: usize = 8;

pub(crate) fn hold<const D: usize>(scene: &Scene<D>, run: &Run) -> Vec<Alignment> {
    let mut contest = Contest { scene, run, finalists: Vec::new(), echoes: Vec::new() };
    for (round, (anchors, most)) in ROUNDS.into_iter().enumerate() {
        run.report("finding poses", round, ROUNDS.len());
        let mut starts = patches::starts(scene, round, anchors, most, run);
        match round {
            0 => starts.extend(outline::starts(scene, OUTLINES)),
            1 => starts.extend(outline::stretched(scene, STRETCHED, &mut run.random(0))),
            _ => {}
        }
        contest.enter(starts);
        if contest.best() > CLEAR || run.should_stop() {
            break;
        }
    }
    contest.try_repeats();
    contest.finalists.iter().map(Fit::alignment).collect()
}

struct Contest<'s, const D: usize> {
    scene: &'s Scene<D>,
    run: &'s Run,
    finalists: Vec<Fit<'s, D>>,
    /// Poses that clearly fit some part of the source.
    echoes: Vec<Pose<D>>,
}

impl<'s, const D: usize> Contest<'s, D> {
    fn best(&self) -> f64 {
        self.finalists.first().map_or(f64::MIN, |fit| fit.log_evidence)
    }

    fn enter(&mut self, starts: Vec<Start<D>>) {
        let size = self.scene.source.len();
        let mut fits: Vec<Fit<D>> = Vec::new();
        for start in starts {
            if !fits.iter().any(|fit| start.repeats(&fit.start, self.scene, FIRST_REACH)) {
                fits.push(Fit::new(self.scene, start));
            }
        }
        let (field, mut reach) = (fits.len(), FIRST_REACH);
        self.advance(&mut fits, &AFFINE, reach);
        fits = cull(fits, &AFFINE, field, reach);
        self.echoes.extend(fits.iter().filter(|fit| fit.log_evidence > CLEAR).map(|fit| fit.pose));
        loop {
            self.advance(&mut fits, &WARPED, reach);
            fits = cull(fits, &WARPED, field, reach);
            if reach >= size || self.run.should_stop() {
                break;
            }
            reach = size.min(reach * GROWTH);
            self.run.report("growing poses", reach, size);
        }
        if !self.run.should_stop() {
            self.advance(&mut fits, &FINAL, size);
        }
        fits.append(&mut self.finalists);
        self.finalists = cull(fits, &FINAL, field, size);
    }

    /// In a lattice any patch fits anywhere, so the winner so far is one of many, and seldom the best.
    fn try_repeats(&mut self) {
        let echoes = std::mem::take(&mut self.echoes);
        if echoes.iter().all(|pose| pose.gap(&echoes[0], [0.0; D], 1.0) < ECHO_GAP) {
            return;
        }
        for _ in (0..MOST_SHIFTS).take_while(|_| !self.run.should_stop()) {
            let Some(leader) = self.finalists.first() else { break };
            let before = leader.log_evidence;
            self.enter(outline::of_repeats(self.scene, leader.pose, &echoes));
            if self.best() < before + FINAL.margin {
                break;
            }
        }
    }

    fn advance(&self, fits: &mut [Fit<'s, D>], heat: &Heat, reach: usize) {
        let scratch = || vec![0.0; self.scene.target.len()];
        fits.par_iter_mut().for_each_init(scratch, |claims, fit| {
            fit.widen(reach);
            for step in 0..heat.steps {
                // The first steps of all cost little, and leave a stopped run something to answer.
                if fit.is_settled || (step > 0 && reach > FIRST_REACH && self.run.should_stop()) {
                    break;
                }
                fit.step(heat.kinds, claims);
            }
        });
    }
}

/// The fits that go on from `heat`, best first and without repeats. Local starts and others each
/// have their own places, since each sort looks best early on for another kind of input.
fn cull<'s, const D: usize>(
    mut fits: Vec<Fit<'s, D>>,
    heat: &Heat,
    field: usize,
    reach: usize,
) -> Vec<Fit<'s, D>> {
    const FEWEST_PLACES: usize = 4;
    fits.retain(|fit| fit.log_evidence > f64::MIN);
    fits.sort_by(|x, y| y.log_evidence.total_cmp(&x.log_evidence));
    let best = fits.first().map_or(0.0, |fit| fit.log_evidence);
    let level = best - TRAILING_SHARE * best.max(0.0);
    let most = (MOST_TIED_POINTS / reach).clamp(FEWEST_PLACES, MOST_TIES);
    let places = ((heat.share * field as f64) as usize).clamp(FEWEST_PLACES, most);
    let (mut kept, mut taken) = (Vec::new(), [0; 2]);
    for fit in fits.into_iter().take_while(|fit| fit.log_evidence >= level - heat.margin) {
        let taken = &mut taken[usize::from(fit.start.is_local())];
        let places = if fit.log_evidence > CLEAR.max(level) { most } else { places };
        if *taken < places && !kept.iter().any(|other| fit.repeats(other)) {
            *taken += 1;
            kept.push(fit);
        }
    }
    kept
}
