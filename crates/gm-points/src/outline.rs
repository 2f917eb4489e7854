//! Starts from the sets as wholes: centre on centre, equally large, and turned in each way that
//! brings a far point of one onto a like point of the other. They need no two patches to look alike,
//! and they find each symmetry of a regular set.

use std::array::from_fn;
use std::f64::consts::TAU;

use gm_core::{Node, Random};
use rand::RngExt;

use crate::cloud::{Cloud, SAME};
use crate::pose::Pose;
use crate::scene::Scene;
use crate::start::{Kind, Start};
use crate::vector::{Vector, dot, minus, plus_scaled, square, square_distance};

/// The sides that are tried with each base in 3D.
const SIDES: usize = 4;

/// About `most` starts of each hand, and those that known pairs give.
pub(crate) fn starts<const D: usize>(scene: &Scene<D>, most: usize) -> Vec<Start<D>> {
    let Scene { source, target, .. } = scene;
    let centre = [0.0; D];
    let known = scene.known.pairs().map(|(from, to)| (source.point(from), target.point(to), 1.0));
    let is_off_centre =
        |pair: &(Vector<D>, Vector<D>, f64)| square(pair.0).min(square(pair.1)) > SAME;
    let known_base =
        known.clone().filter(is_off_centre).max_by(|x, y| square(x.0).total_cmp(&square(y.0)));

    let base = least(source, 1, |x| -outlying(x))[0];
    let sides = if D == 2 { 1 } else { SIDES };
    let like_bases =
        least(target, most / sides, |y| (square(y).sqrt() - square(base).sqrt()).abs());
    let bases = like_bases.into_iter().map(|image| (base, image));
    let mut starts = Vec::new();
    for (base, image) in known_base.map(|pair| (pair.0, pair.1)).into_iter().chain(bases) {
        let (mut side, mut like_sides) = (base, vec![image]);
        if D == 3 {
            side = least(source, 1, |x| {
                -outlying(x) * (1.0 - dot(x, base).powi(2) / (square(x) * square(base)))
            })[0];
            let place = |x: Vector<D>, base| [square(x).sqrt(), square_distance(x, base).sqrt()];
            like_sides =
                least(target, sides, |y| square_distance(place(y, image), place(side, base)));
        }
        for (like_side, &mirrored) in
            like_sides.into_iter().flat_map(|y| scene.hands.iter().map(move |hand| (y, hand)))
        {
            let mut pose = Pose::framing(centre, base, side, mirrored)
                .then_undo(&Pose::framing(centre, image, like_side, false));
            pose.scale = 1.0;
            starts.push(Start { pose, kind: Kind::Outline });
        }
    }
    if let Some((seed, ..)) = known.clone().next() {
        let fitted = starts.iter().map(|start| Start {
            pose: start.pose.refitted(known.clone()),
            kind: Kind::Patch(seed),
        });
        starts = fitted.chain(starts.iter().copied()).collect();
    }
    starts
}

/// Starts for sets that are seen from different sides: `count` turns of each hand, spread evenly.
pub(crate) fn stretched<const D: usize>(
    scene: &Scene<D>,
    count: usize,
    random: &mut Random,
) -> Vec<Start<D>> {
    let axis = |k: usize| from_fn(|axis| f64::from(axis == k));
    let turns =
        (0..count).flat_map(|step| scene.hands.iter().map(move |&mirrored| (step, mirrored)));
    let start = |(step, mirrored)| {
        let angle = TAU * step as f64 / count as f64;
        let [base, side] = match D {
            2 => [from_fn(|k| [angle.cos(), angle.sin()][k]), axis(1)],
            _ => from_fn(|_| from_fn(|_| random.random_range(-1.0..1.0))),
        };
        let mut pose = Pose::framing([0.0; D], base, side, mirrored);
        pose.scale = 1.0;
        Start { pose, kind: Kind::Stretched }
    };
    turns.map(start).collect()
}

/// Starts for a set that repeats itself, as a lattice does, where each pose in `echoes` fits some
/// part: each of their turns with the centres together, and the `leader` moved by one place.
pub(crate) fn of_repeats<const D: usize>(
    scene: &Scene<D>,
    leader: Pose<D>,
    echoes: &[Pose<D>],
) -> Vec<Start<D>> {
    /// The neighbours of a point in a square or a cubic lattice, with the nearer diagonals.
    const STEPS: [usize; 2] = [8, 18];
    let centre = [0.0; D];
    let middle = scene.target.region(leader.apply(centre), 1)[0];
    let steps = scene.target.neighbours(middle, STEPS[D - 2]).into_iter();
    let moved = steps.map(|near| minus(scene.target.point(near.0), scene.target.point(middle)));
    let moved =
        moved.map(|step| leader.taking(centre, plus_scaled(leader.apply(centre), 1.0, step)));
    let centred = echoes
        .iter()
        .flat_map(|pose| [centre, leader.apply(centre)].map(|to| pose.taking(centre, to)));
    centred.chain(moved).map(|pose| Start { pose, kind: Kind::Outline }).collect()
}

/// How far out a point is, unless it is so far that it is likely a stray.
fn outlying<const D: usize>(x: Vector<D>) -> f64 {
    /// In root mean square radii.
    const FURTHEST: f64 = 3.0;
    if square(x) < FURTHEST * FURTHEST { square(x) } else { SAME }
}

/// The `count` points with the least `cost`, least first.
fn least<const D: usize>(
    cloud: &Cloud<D>,
    count: usize,
    cost: impl Fn(Vector<D>) -> f64,
) -> Vec<Vector<D>> {
    let mut costs: Vec<(f64, Node)> =
        cloud.indices().map(|index| (cost(cloud.point(index)), index)).collect();
    let order = |x: &(f64, Node), y: &(f64, Node)| x.0.total_cmp(&y.0).then(x.1.cmp(&y.1));
    if count < costs.len() {
        costs.select_nth_unstable_by(count, order);
        costs.truncate(count);
    }
    costs.sort_unstable_by(order);
    costs.into_iter().map(|(_, index)| cloud.point(index)).collect()
}
