//! Starts for meshes, roads and other graphs whose nodes all look alike. Beliefs settle on a
//! twisted answer there, so many small starts are grown instead, and the best are kept.

mod growth;
mod seeds;

use gm_core::{Matching, Node, Run};
use gm_model::{Model, knob};
use rand::RngExt;
use rayon::prelude::*;

use growth::Growth;

/// Pairs that grew together, with their score.
type Patch = (f64, Vec<(Node, Node)>);

/// Patches that one thread grows at a time, from one stream of random numbers.
const PATCHES_PER_TASK: usize = 16;

/// Whether growth is worth trying: it needs graphs in which a pair leaves its neighbours few choices.
pub(crate) fn suit(model: &Model) -> bool {
    model.a.onward_degree().max(model.b.onward_degree()) < knob!("SHAPE", 10.0)
}

/// Whole matchings, best first.
pub(crate) fn starts(model: &Model, run: &Run) -> Vec<Matching> {
    let count = if model.a.node_count() > 5000 { 2 } else { knob!("GROWN", 8) as usize };
    let nodes = model.a.node_count().min(model.b.node_count());
    let seeds = seeds::seeds(
        model,
        knob!("PLACES", 200) as usize,
        knob!("SEEDS", 1000) as usize,
        run,
        &mut run.random(0),
    );
    let mut patches: Vec<Patch> = seeds.iter().map(|seed| (0.0, seed.to_vec())).collect();
    let mut size = knob!("SIZE0", 10) as usize;
    loop {
        run.report("growing patches", size.min(nodes), nodes);
        patches = grown(model, &patches, size + model.known().len(), run);
        if size >= nodes || run.should_stop() {
            break;
        }
        patches.truncate((patches.len() / knob!("CUT", 3) as usize).max(count));
        size = (size as f32 * knob!("GROW", 2)) as usize;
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
            pairs.iter().for_each(|&(i, _)| growth.wake_around(i));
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

    let budget = growth.steps + (knob!("REPAIR", 20) as usize * nodes).min(100_000 + 4 * nodes);
    while growth.steps < budget && !run.should_stop() {
        growth.steps += 1;
        let centre = growth.random.random_range(model.a.nodes());
        if !growth.is_troubled(centre) {
            continue;
        }
        // Each doubling of the size gets the same share of the time.
        let size =
            ((knob!("BALL", 5.0) / growth.random.random::<f32>()) as usize).min(nodes * 2 / 3);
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
    let count = (knob!("VARY", 64) as usize).min(400_000 / model.a.node_count());
    let nodes = model.a.node_count();
    let from_best = || {
        let mut growth = Growth::new(model, run.random(0));
        best.pairs().for_each(|(i, a)| growth.add(i, a));
        growth.keep();
        growth
    };
    let vary = |growth: &mut Growth, index: usize| {
        growth.go_back();
        growth.random = run.random(1 << 40 | index as u64);
        for _ in 0..nodes.div_ceil(knob!("VGAP", 30) as usize) {
            let centre = (0..knob!("VTR", 3) as usize)
                .map(|_| {
                    let i = growth.random.random_range(model.a.nodes());
                    (growth.is_troubled(i), i)
                })
                .max_by_key(|x| x.0)
                .unwrap()
                .1;
            let size = ((knob!("VBALL", 3.0) / growth.random.random::<f32>()) as usize)
                .min(nodes * 2 / 3)
                .min(30);
            growth.regrow(centre, size, true);
        }
        growth.matching.clone()
    };
    (0..count).into_par_iter().map_init(from_best, vary).collect()
}
