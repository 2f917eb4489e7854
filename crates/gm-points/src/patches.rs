//! Starts from patches that look alike. A patch is a point with its neighbours, seen in the frame
//! that one of them sets (two in 3D), so it is the same in any pose. A few patches of the source are
//! compared with every patch of the target.

use std::array::from_fn;

use gm_core::{Node, Run};
use gm_simd::vectorised;
use rand::seq::index::sample;
use rayon::prelude::*;

use crate::cloud::{Cloud, ball_volume};
use crate::pose::Pose;
use crate::scene::Scene;
use crate::start::{Kind, Start};
use crate::tree::Near;
use crate::vector::{Vector, square, square_distance};

/// The neighbours in a patch of the source: one vector register of them.
const LANES: usize = 16;

/// The most neighbours in a patch of the target. More find a sparse set in a denser one, slowly.
const MOST_TARGET_NEIGHBOURS: usize = 64;

/// Errors, as shares of the base's length, for which a comparison is scored. The best counts.
const TOLERANCES: [f32; 2] = [0.1, 0.025];

/// The log of the odds that a neighbour has a partner. Higher favours many rough hits over a few
/// exact ones.
const HIT_BONUS: f32 = 0.7;

/// What a start loses for each factor of e by which its scale is surprising.
const SCALE_PENALTY: f32 = 4.0;

/// In 3D, how far the two sides may lie apart, as a share of the base's length.
const SIDE_TOLERANCE: f64 = 0.25;

/// In 3D, the square length of the longest side that is tried, against that of the base.
const LONGEST_SIDE: f64 = 1.5;

/// Target points for one thread at a time.
const POINTS_PER_TASK: usize = 8;

struct Anchor<const D: usize> {
    point: Node,
    frame: Pose<D>,
    /// The frame's third point, in the frame.
    side: Vector<D>,
    /// The other neighbours in the frame, axis by axis. Spare lanes are far away.
    neighbours: [[f32; LANES]; D],
}

impl<const D: usize> Anchor<D> {
    fn new(source: &Cloud<D>, point: Node, round: usize, mirrored: bool) -> Option<Self> {
        let mut around = source.neighbours(point, LANES + 1);
        // A long base has a steady direction; a short one is more often in the target's patch.
        let rank = (around.len() / 2 + round % 3).min(around.len().checked_sub(1)?);
        let (origin, base) = (source.point(point), source.point(around.remove(rank).0));
        let mut side = base;
        if D == 3 {
            let line = Pose::framing(origin, base, base, false);
            let height = |near: &&Near| {
                square(line.apply(source.point(near.0)))
                    - line.apply(source.point(near.0))[0].powi(2)
            };
            let highest =
                around.iter().take(rank.max(1)).max_by(|x, y| height(x).total_cmp(&height(y)));
            side = highest.map_or(base, |near| source.point(near.0));
        }
        let frame = Pose::framing(origin, base, side, mirrored);
        let lane = |axis: usize, k: usize| {
            around.get(k).map_or(1e6, |near| frame.apply(source.point(near.0))[axis] as f32)
        };
        Some(Self {
            point,
            frame,
            side: frame.apply(side),
            neighbours: from_fn(|axis| from_fn(|k| lane(axis, k))),
        })
    }

    /// Roughly, the log of how much likelier `patch` is if it shows this one. `worths` is what an
    /// exact hit is worth at each tolerance.
    #[inline(always)]
    fn likeness(&self, patch: &[[f32; D]], worths: [f32; 2]) -> f32 {
        let mut nearest = [f32::MAX; LANES];
        for point in patch {
            for (lane, nearest) in nearest.iter_mut().enumerate() {
                let gap = |axis: usize| self.neighbours[axis][lane] - point[axis];
                let distance =
                    (1..D).fold(gap(0) * gap(0), |sum, axis| sum + gap(axis) * gap(axis));
                *nearest = if distance < *nearest { distance } else { *nearest };
            }
        }
        let score = |k: usize| {
            let gain =
                |distance: f32| worths[k] - distance * (0.5 / (TOLERANCES[k] * TOLERANCES[k]));
            // Adding 2¹² leaves units of 2⁻¹¹ in the low bits, whose sum runs on vectors.
            nearest
                .iter()
                .map(|&distance| (gain(distance).max(0.0) + 4096.0).to_bits() - 4096_f32.to_bits())
                .sum::<u32>()
        };
        score(0).max(score(1)) as f32 / 2048.0
    }
}

/// The `most` best starts from `count` anchors, best first. Each `round` takes other anchors.
pub(crate) fn starts<const D: usize>(
    scene: &Scene<D>,
    round: usize,
    count: usize,
    most: usize,
    run: &Run,
) -> Vec<Start<D>> {
    let source = &scene.source;
    let drawn = sample(&mut run.random(1 + round as u64), source.len(), count.min(source.len()));
    let points =
        drawn.into_iter().map(|index| index as Node).cycle().take(count.min(3 * source.len()));
    let anchors = points.enumerate().flat_map(|(place, point)| {
        let round = round + place / source.len();
        scene.hands.iter().filter_map(move |&mirrored| Anchor::new(source, point, round, mirrored))
    });
    let anchors: Vec<_> = anchors.collect();

    let tasks = scene.target.indices().into_par_iter().with_min_len(POINTS_PER_TASK);
    let shortlists = tasks.fold(
        || Shortlist::new(most),
        |mut best, point| {
            // A stopped run still looks at a few points, so that it has a start.
            if (round == 0 && (point as usize) < most) || !run.should_stop() {
                vectorised(
                    #[inline(always)]
                    || compare(scene, &anchors, point, &mut best),
                );
            }
            best
        },
    );
    let mut best = Shortlist::new(most);
    best.entries = shortlists.flat_map_iter(|list| list.entries).collect();
    best.trim();
    best.entries.into_iter().map(|entry| entry.start).collect()
}

/// Compares every frame at the target's `point` with every anchor.
#[inline(always)]
fn compare<const D: usize>(
    scene: &Scene<D>,
    anchors: &[Anchor<D>],
    point: Node,
    best: &mut Shortlist<D>,
) {
    let target = &scene.target;
    let crowding = target.len() as f64 / scene.source.len() as f64;
    let around = target
        .neighbours(point, ((LANES as f64 * crowding) as usize + 2).min(MOST_TARGET_NEIGHBOURS));
    let origin = target.point(point);
    let (mut patch, mut serial) = (Vec::with_capacity(around.len()), 0);
    let first_base = (around.len().min(LANES) / 4).saturating_sub(1);
    for (rank, &(base, length)) in around.iter().enumerate().skip(first_base) {
        let base = target.point(base);
        let density = (rank + 1) as f64 / ball_volume::<D>(1.0);
        let worths = TOLERANCES.map(|error| {
            let peak = (2.0 * std::f32::consts::PI * error * error).sqrt().powi(-(D as i32));
            gm_simd::ln(peak / density as f32) + HIT_BONUS
        });
        let sides = if D == 2 { &around[..1] } else { &around[..] };
        for &(side, side_length) in
            sides.iter().take_while(|side| D == 2 || side.1 < LONGEST_SIDE * length)
        {
            let side = target.point(side);
            let along = (side_length + length - square_distance(side, base)) / (2.0 * length);
            let height = (side_length / length - along * along).max(0.0).sqrt();
            let mut frame = None;
            for anchor in anchors {
                serial += 1;
                if D == 3
                    && square([along - anchor.side[0], height - anchor.side[1]])
                        > SIDE_TOLERANCE.powi(2)
                {
                    continue;
                }
                let frame = frame.get_or_insert_with(|| {
                    let frame = Pose::framing(origin, base, side, false);
                    let others = around[..rank].iter().chain(&around[rank + 1..]);
                    patch.clear();
                    patch.extend(
                        others.map(|near| frame.apply(target.point(near.0)).map(|x| x as f32)),
                    );
                    frame
                });
                let score = anchor.likeness(&patch, worths);
                if score >= best.least {
                    let pose = anchor.frame.then_undo(frame);
                    let score = score - SCALE_PENALTY * scene.scale_surprise(pose.scale) as f32;
                    let start = Start { pose, kind: Kind::Patch(scene.source.point(anchor.point)) };
                    best.offer(Entry { score, serial: (point, serial), start });
                }
            }
        }
    }
}

struct Entry<const D: usize> {
    score: f32,
    /// Breaks ties in the same way on any number of threads.
    serial: (Node, u32),
    start: Start<D>,
}

struct Shortlist<const D: usize> {
    entries: Vec<Entry<D>>,
    most: usize,
    /// A lower score than this has no chance.
    least: f32,
}

impl<const D: usize> Shortlist<D> {
    fn new(most: usize) -> Self {
        Self { entries: Vec::new(), most, least: f32::MIN }
    }

    fn offer(&mut self, entry: Entry<D>) {
        if entry.score >= self.least {
            self.entries.push(entry);
        }
        if self.entries.len() == 2 * self.most {
            self.trim();
            self.least = self.entries[self.most - 1].score;
        }
    }

    fn trim(&mut self) {
        self.entries
            .sort_unstable_by(|x, y| y.score.total_cmp(&x.score).then(x.serial.cmp(&y.serial)));
        self.entries.truncate(self.most);
    }
}
