//! Places nodes so that their distances on the page follow those in the graph, by stochastic
//! gradient descent on the stress (Zheng, Pawar and Goodman, 2018).

use std::collections::VecDeque;

use gm_core::{Random, seeded};
use rand::RngExt;
use rand::seq::SliceRandom;

pub(crate) type Place = [f64; 2];

/// The paper's schedule has converged after this many passes over the pairs.
const PASSES: usize = 40;

/// The last step is this share of the first, for neighbours.
const LAST_STEP: f64 = 0.02;

/// Small graphs are laid out afresh until this many pairs have been placed, and the best is kept.
const PAIRS_OF_ALL_TRIES: usize = 30_000;
const MOST_TRIES: usize = 12;

const TIDYING_PASSES: usize = 20;

/// Two nodes and the distance that they should have.
type Spring = (usize, usize, f64);

/// Places around the origin, with the long axis upright. Takes O(n²) time.
pub(crate) fn by_stress(nodes: usize, edges: &[[usize; 2]]) -> Vec<Place> {
    let (mut springs, mut random) = (springs(nodes, edges), seeded(1));
    let tries = (PAIRS_OF_ALL_TRIES / springs.len().max(1)).clamp(1, MOST_TRIES);
    let layouts = (0..tries).map(|_| {
        let places = descend(nodes, &mut springs, &mut random);
        let strain =
            |&(i, j, length): &Spring| (distance(places[i], places[j]) / length - 1.0).powi(2);
        (springs.iter().map(strain).sum::<f64>(), places)
    });
    upright(layouts.min_by(|x, y| x.0.total_cmp(&y.0)).map_or(Vec::new(), |best| best.1))
}

pub(crate) fn distance(from: Place, to: Place) -> f64 {
    ((from[0] - to[0]).powi(2) + (from[1] - to[1]).powi(2)).sqrt()
}

fn springs(nodes: usize, edges: &[[usize; 2]]) -> Vec<Spring> {
    let mut neighbours = vec![Vec::new(); nodes];
    for &[from, to] in edges {
        neighbours[from].push(to);
        neighbours[to].push(from);
    }
    let hops: Vec<_> = (0..nodes).map(|start| hops(&neighbours, start)).collect();
    // Parts that no path joins lie just beyond each other's rim.
    let reach = |node: usize| hops[node].iter().flatten().fold(0.0, |most, &hop| hop.max(most));
    let reach: Vec<f64> = (0..nodes).map(reach).collect();
    let pairs = (0..nodes).flat_map(|i| (0..i).map(move |j| (i, j)));
    pairs.map(|(i, j)| (i, j, hops[i][j].unwrap_or(0.6 * (reach[i] + reach[j]) + 1.5))).collect()
}

fn hops(neighbours: &[Vec<usize>], start: usize) -> Vec<Option<f64>> {
    let (mut hops, mut waiting) = (vec![None; neighbours.len()], VecDeque::from([(start, 0.0)]));
    hops[start] = Some(0.0);
    while let Some((node, hop)) = waiting.pop_front() {
        for &other in &neighbours[node] {
            if hops[other].is_none() {
                hops[other] = Some(hop + 1.0);
                waiting.push_back((other, hop + 1.0));
            }
        }
    }
    hops
}

fn descend(nodes: usize, springs: &mut [Spring], random: &mut Random) -> Vec<Place> {
    let mut places: Vec<Place> = (0..nodes).map(|_| [random.random(), random.random()]).collect();
    let first_step = springs.iter().fold(1.0, |most, spring| spring.2.powi(2).max(most));
    for pass in 0..PASSES {
        let step = first_step * (LAST_STEP / first_step).powf(pass as f64 / (PASSES - 1) as f64);
        springs.shuffle(random);
        for &(i, j, length) in &*springs {
            pull(&mut places, (i, j, length), (step / (length * length)).min(1.0));
        }
    }
    places
}

fn upright(places: Vec<Place>) -> Vec<Place> {
    let mean =
        |of: &dyn Fn(&Place) -> f64| places.iter().map(of).sum::<f64>() / places.len() as f64;
    let (x, y) = (mean(&|place| place[0]), mean(&|place| place[1]));
    let together = mean(&|place| (place[0] - x) * (place[1] - y));
    let wider = mean(&|place| (place[0] - x).powi(2) - (place[1] - y).powi(2));
    let (sin, cos) = ((2.0 * together).atan2(wider) / 2.0).sin_cos();
    let turned = |&[u, v]: &Place| [cos * (v - y) - sin * (u - x), cos * (u - x) + sin * (v - y)];
    places.iter().map(turned).collect()
}

/// Moves and scales `places` into the middle of a box of this `size`. One axis may be stretched
/// this many times more than the other.
pub(crate) fn fit(places: &mut [Place], size: Place, stretch: f64) {
    // Halves, since the whole span of finite numbers may not be finite.
    let bounds = [0, 1].map(|axis| {
        let halves = || places.iter().map(|place| place[axis] / 2.0);
        (halves().fold(f64::MAX, f64::min), halves().fold(f64::MIN, f64::max))
    });
    let spans = [0, 1].map(|axis| (bounds[axis].1 - bounds[axis].0) / size[axis]);
    let widest = spans[0].max(spans[1]).max(f64::MIN_POSITIVE);
    for place in places {
        *place = [0, 1].map(|axis| {
            let middle = bounds[axis].0 / 2.0 + bounds[axis].1 / 2.0;
            size[axis] / 2.0 + (place[axis] / 2.0 - middle) / spans[axis].max(widest / stretch)
        });
    }
}

/// Pushes apart places that are nearer than `gap`, as those of nodes with the same neighbours are.
pub(crate) fn separate(places: &mut [Place], gap: f64) {
    for _ in 0..TIDYING_PASSES {
        for (i, j) in (0..places.len()).flat_map(|i| (0..i).map(move |j| (i, j))) {
            if distance(places[i], places[j]) < gap {
                pull(places, (i, j, gap), 1.0);
            }
        }
    }
}

/// Moves nodes that lie within `gap` of an edge, which would seem to end at them.
pub(crate) fn clear_edges(places: &mut [Place], edges: &[[usize; 2]], gap: f64) {
    for _ in 0..TIDYING_PASSES {
        for (node, ends) in (0..places.len()).flat_map(|k| edges.iter().map(move |ends| (k, ends)))
        {
            let ([from, to], at) = (ends.map(|end| places[end]), places[node]);
            let length = distance(from, to).max(f64::EPSILON);
            let [x, y] = [0, 1].map(|axis| (to[axis] - from[axis]) / length);
            let along = (at[0] - from[0]) * x + (at[1] - from[1]) * y;
            let aside = (at[1] - from[1]) * x - (at[0] - from[0]) * y;
            if (gap..length - gap).contains(&along) && aside.abs() < gap {
                let shift = (gap.copysign(aside) - aside) / 4.0;
                places[node] = [at[0] - shift * y, at[1] + shift * x];
            }
        }
    }
}

/// Moves both ends of a spring this `share` of the way to its length.
fn pull(places: &mut [Place], (i, j, length): Spring, share: f64) {
    let apart = distance(places[i], places[j]).max(f64::EPSILON);
    let pull = share * (apart - length) / (2.0 * apart);
    let shift = [0, 1].map(|axis| pull * (places[i][axis] - places[j][axis]));
    places[i] = [0, 1].map(|axis| places[i][axis] - shift[axis]);
    places[j] = [0, 1].map(|axis| places[j][axis] + shift[axis]);
}
