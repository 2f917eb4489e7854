//! Finds room for each node's name beside it.

use crate::layout::Place;

pub(crate) const FONT_SIZE: f64 = 12.0;

/// The mean width of a letter in the usual sans-serif fonts, with a little to spare.
const LETTER_WIDTH: f64 = 0.56 * FONT_SIZE;

/// Where a name may stand, the best first.
const SIDES: [Place; 8] = [
    [1.0, 0.0],
    [-1.0, 0.0],
    [0.0, -1.0],
    [0.0, 1.0],
    [1.0, -1.0],
    [1.0, 1.0],
    [-1.0, -1.0],
    [-1.0, 1.0],
];

/// Covering this many square pixels of a name or a node is as bad as covering a spot on an edge.
const EDGE_COST: f64 = 2.0;
const SPOTS_PER_EDGE: usize = 12;

/// Each name moves to its best side this many times, once the others have theirs.
const PASSES: usize = 4;

#[derive(Clone, Copy)]
struct Area {
    centre: Place,
    half: Place,
}

impl Area {
    fn overlap(&self, other: &Self) -> f64 {
        let along = |axis: usize| {
            let ends = |area: &Self, sign: f64| area.centre[axis] + sign * area.half[axis];
            (ends(self, 1.0).min(ends(other, 1.0)) - ends(self, -1.0).max(ends(other, -1.0)))
                .max(0.0)
        };
        along(0) * along(1)
    }
}

/// Where each node's name stands, inside a panel of this `size` and clear of the rest if it can be.
/// A name is anchored at the end nearest its node, since its width is only a guess.
pub(crate) fn place(
    nodes: &[(Place, String)],
    edges: &[[Place; 2]],
    radius: f64,
    size: Place,
) -> Vec<(Place, &'static str)> {
    let panel = Area { centre: size.map(|x| x / 2.0), half: size.map(|x| x / 2.0) };
    let spot = |[from, to]: [Place; 2], step: usize| {
        let share = (step as f64 + 0.5) / SPOTS_PER_EDGE as f64;
        let centre = [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]));
        Area { centre, half: [EDGE_COST.sqrt() / 2.0; 2] }
    };
    let spots =
        edges.iter().flat_map(|&edge| (0..SPOTS_PER_EDGE).map(move |step| spot(edge, step)));
    let dots = nodes.iter().map(|node| Area { centre: node.0, half: [radius + 1.0; 2] });
    let fixed: Vec<_> = dots.chain(spots).collect();
    let mut labels = vec![Area { centre: [0.0; 2], half: [0.0; 2] }; nodes.len()];
    for (k, (at, name)) in (0..PASSES).flat_map(|_| nodes.iter().enumerate()) {
        let half = [LETTER_WIDTH * name.chars().count() as f64 / 2.0, FONT_SIZE / 2.0 + 0.5];
        let options = SIDES.iter().map(|side| {
            let gap = if side.contains(&0.0) { radius + 2.0 } else { 0.7 * radius };
            Area { centre: [0, 1].map(|axis| at[axis] + side[axis] * (gap + half[axis])), half }
        });
        labels[k].half = [0.0; 2];
        let cost = |area: &Area| {
            let outside = area.overlap(area) - area.overlap(&panel);
            let covered: f64 = fixed.iter().chain(&labels).map(|other| area.overlap(other)).sum();
            (4.0 * outside + covered).round() as u64
        };
        labels[k] = options.min_by_key(cost).unwrap_or(panel);
    }
    let anchored =
        labels.iter().zip(nodes).map(|(Area { centre: [x, y], half }, node)| match x - node.0[0] {
            offset if offset > 1.0 => ([x - half[0], *y], "start"),
            offset if offset < -1.0 => ([x + half[0], *y], "end"),
            _ => ([*x, *y], "middle"),
        });
    anchored.collect()
}
