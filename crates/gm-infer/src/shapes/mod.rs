//! Starts for meshes, roads and other graphs whose nodes all look alike. Beliefs settle on a
//! twisted answer there, so many small starts are grown instead, and the best are kept.

mod growth;
mod islands;
mod seeds;

use gm_core::{Matching, Node, Random, Run};
use gm_model::Model;
use rand::RngExt;
use rayon::prelude::*;

use crate::dense;
use growth::Growth;
pub(crate) use islands::with_islands;

/// Growth is tried below this onward degree. Above it each step has many choices, and beliefs do
/// well.
const MOST_ONWARD_DEGREE: f32 = 10.0;

/// Places in A from which seeds are taken. More find an undamaged one in noisier graphs.
const PLACES: usize = 200;

/// Seeds that are grown. More find the right one where signatures say less, and cost in proportion.
const SEEDS: usize = 1400;

/// Every seed grows to this many pairs before any is dropped.
const FIRST_SIZE: usize = 10;

/// One patch in this many goes on to grow to twice its size.
const PATCHES_PER_SURVIVOR: usize = 3;

/// The smallest ball that a repair forgets.
const LEAST_REPAIRED_BALL: f32 = 5.0;

/// The smallest ball that a variation forgets.
const LEAST_VARIED_BALL: f32 = 3.0;

/// A variation changes one ball for this many nodes, so that the balls seldom touch.
const NODES_PER_VARIED_BALL: usize = 30;

/// Nodes drawn in search of a troubled one, as the centre of a varied ball.
const TRIES_FOR_TROUBLE: usize = 3;

/// Patches that are grown in full and repaired; fewer where they would hold more nodes than this.
const MOST_FINALISTS: usize = 16;
const NODES_FOR_FINALISTS: usize = 6000;

/// Pairs that repairs may add for each node; past so many steps, only four for each.
const REPAIR_STEPS_PER_NODE: usize = 20;
const MANY_REPAIR_STEPS: usize = 100_000;

/// Variations that the answer is weighed against; fewer where they would hold more nodes than this.
const MOST_VARIATIONS: usize = 64;
const NODES_FOR_VARIATIONS: usize = 400_000;

/// Pairs that grew together, with their score.
type Patch = (f64, Vec<(Node, Node)>);

/// Patches that one thread grows at a time, from one stream of random numbers.
const PATCHES_PER_TASK: usize = 16;

/// Whether growth can work: it needs graphs in which a pair leaves its neighbours few choices.
pub(crate) fn can_grow(model: &Model) -> bool {
    model.a.onward_degree().max(model.b.onward_degree()) < MOST_ONWARD_DEGREE
}

/// Whether growth is worth its time even where another way has found a match, which may be twisted.
pub(crate) fn suit(model: &Model) -> bool {
    can_grow(model) && (dense::is_cheap(model) || !model.is_tangled())
}

/// Whole matchings, best first.
pub(crate) fn starts(model: &Model, run: &Run) -> Vec<Matching> {
    let count = (NODES_FOR_FINALISTS / model.a.node_count()).clamp(2, MOST_FINALISTS);
    let nodes = model.a.node_count().min(model.b.node_count());
    let seeds = seeds::seeds(model, PLACES, SEEDS, run, &mut run.random(0));
    let mut patches: Vec<Patch> = seeds.iter().map(|seed| (0.0, seed.to_vec())).collect();
    let mut size = FIRST_SIZE;
    loop {
        run.report("growing patches", size.min(nodes), nodes);
        patches = grown(model, &patches, size + model.known().len(), run);
        if size >= nodes || run.should_stop() {
            break;
        }
        patches.truncate((patches.len() / PATCHES_PER_SURVIVOR).max(count));
        size *= 2;
    }
    patches.truncate(count);
    let repair = |(index, patch): (usize, &Patch)| repaired(model, &patch.1, index as u64, run);
    patches.par_iter().enumerate().map(repair).collect()
}

/// Each patch grown to `size` pairs; distinct ones only, best first.
fn grown(model: &Model, patches: &[Patch], size: usize, run: &Run) -> Vec<Patch> {
    let per_task = PATCHES_PER_TASK.min(patches.len() / 4).max(1);
    let blank = || Growth::new(model, run.random(0));
    let grow_all = |growth: &mut Growth, (task, patches): (usize, &[Patch])| -> Vec<Patch> {
        growth.random = run.random((size << 16 | task) as u64);
        let grow = |(_, pairs): &Patch| {
            pairs.iter().for_each(|&(i, a)| growth.add(i, a));
            growth.wake_around_all(pairs.iter().map(|pair| pair.0));
            growth.grow(size);
            let mut patch = (growth.score(), growth.added());
            growth.go_back();
            patch.1.sort_unstable();
            patch
        };
        patches.iter().take_while(|_| !run.should_stop()).map(grow).collect()
    };
    let mut grown: Vec<Patch> =
        patches.par_chunks(per_task).enumerate().map_init(blank, grow_all).flatten_iter().collect();
    grown.sort_by(|x, y| y.0.total_cmp(&x.0).then_with(|| x.1.cmp(&y.1)));
    grown.dedup_by(|x, y| x.1 == y.1);
    grown
}

/// Grows `pairs` as far as they go. Then forgets a ball of nodes around some trouble and grows it
/// again, keeping what is no worse, many times over.
pub(crate) fn repaired(model: &Model, pairs: &[(Node, Node)], stream: u64, run: &Run) -> Matching {
    let nodes = model.a.node_count();
    let mut growth = Growth::new(model, run.random(stream));
    pairs.iter().for_each(|&(i, a)| growth.add(i, a));
    model.a.nodes().for_each(|i| growth.wake(i));
    growth.grow(usize::MAX);
    growth.keep();
    let mut score = growth.score();

    let budget = growth.steps + (REPAIR_STEPS_PER_NODE * nodes).min(MANY_REPAIR_STEPS + 4 * nodes);
    while growth.steps < budget && !run.should_stop() {
        growth.steps += 1;
        let centre = growth.random.random_range(model.a.nodes());
        if !growth.is_troubled(centre) {
            continue;
        }
        let size = ball_size(LEAST_REPAIRED_BALL, nodes, &mut growth.random);
        growth.regrow(centre, size, false);
        let regrown = growth.score();
        if regrown >= score {
            score = regrown;
            growth.keep();
        } else {
            growth.go_back();
        }
    }
    growth.matching
}

/// Copies of `best` in which scattered balls were made to grow differently.
pub(crate) fn variations(model: &Model, best: &Matching, run: &Run) -> Vec<Matching> {
    let count = MOST_VARIATIONS.min(NODES_FOR_VARIATIONS / model.a.node_count());
    let nodes = model.a.node_count();
    let from_best = || Growth::holding(model, best, run.random(0));
    let vary = |growth: &mut Growth, index: usize| {
        growth.go_back();
        growth.random = run.random(1 << 40 | index as u64);
        for _ in (0..nodes.div_ceil(NODES_PER_VARIED_BALL)).take_while(|_| !run.should_stop()) {
            let mut centre = 0;
            // Doubt is likeliest where edges are lost.
            for _ in 0..TRIES_FOR_TROUBLE {
                centre = growth.random.random_range(model.a.nodes());
                if growth.is_troubled(centre) {
                    break;
                }
            }
            let size =
                ball_size(LEAST_VARIED_BALL, nodes, &mut growth.random).min(NODES_PER_VARIED_BALL);
            growth.regrow(centre, size, true);
        }
        growth.matching.clone()
    };
    (0..count).into_par_iter().map_init(from_best, vary).collect()
}

/// A size of `least` or more, drawn so that each doubling gets the same share of the time.
fn ball_size(least: f32, nodes: usize, random: &mut Random) -> usize {
    ((least / random.random::<f32>()) as usize).min(nodes * 2 / 3)
}
