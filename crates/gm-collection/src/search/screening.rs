//! A Softassign that takes microseconds on small graphs, started from the embeddings of the nodes.

use gm_core::{Graph, Matching, Node, Random, Result};
use gm_simd::dot;
use ndarray::Array2;
use pulp::{Arch, Simd, WithSimd};
use rand::RngExt;

use super::description::{AXES, Description};
use super::square::Square;

/// How much agreement on each axis counts: more on those that edits change least.
const AXIS_WEIGHTS: [f32; AXES] = [1.5, 0.47, 0.4, 0.24, 0.24, 0.8];
/// Sinkhorn sweeps in a step. The scales carry over, so few are enough.
const SWEEPS: usize = 2;

#[derive(Clone, Copy)]
pub(super) struct Schedule {
    pub steps: usize,
    /// The weight of the edges, at first and at last, in standard deviations of a chance pair's.
    pub sharpness: [f32; 2],
    /// The weight of the embeddings.
    pub bias: f32,
    /// A random bias of up to this much decides between nodes that look alike.
    pub jitter: f32,
}

/// Where a comparison has come to.
pub(super) struct Screened {
    /// An estimate of the edit distance.
    pub distance: f32,
    beliefs: Square,
    sizes: (usize, usize),
}

impl Screened {
    pub(super) fn matching(mut self) -> Result<Matching> {
        let belief = |(row, column): (usize, usize)| f64::from(self.beliefs.row(row)[column]);
        gm_assign::maximise(Array2::from_shape_fn(self.sizes, belief).view())
    }
}

impl Schedule {
    pub(super) fn compare(
        self,
        graphs: [&Graph; 2],
        descriptions: [&Description; 2],
        random: Random,
    ) -> Screened {
        Arch::new().dispatch(Comparison { schedule: self, graphs, descriptions, random })
    }
}

struct Comparison<'g> {
    schedule: Schedule,
    graphs: [&'g Graph; 2],
    descriptions: [&'g Description; 2],
    random: Random,
}

impl WithSimd for Comparison<'_> {
    type Output = Screened;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Screened {
        let Self { schedule, graphs: [a, b], descriptions, random } = self;
        let size = a.node_count().max(b.node_count());
        let places = (size * (size - 1)).max(1) as f32;
        let densities = [a, b].map(|graph| graph.outgoing().arc_count() as f32 / places);
        let mut sides = Vec::new();
        for is_incoming in [false, true].into_iter().take(1 + usize::from(a.is_directed())) {
            let of_a = centred(a, is_incoming, densities[0], size);
            sides.push([of_a, centred(b, !is_incoming, densities[1], size)]);
        }
        let bias = likeness(simd, descriptions, size, schedule, random);

        let spread = |density: f32| (density * (1.0 - density)).max(1.0 / size as f32).sqrt();
        let unit =
            spread(densities[0]) * spread(densities[1]) * ((sides.len() * size) as f32).sqrt();
        let [first, last] = schedule.sharpness;
        let (mut sharpness, rise) =
            (first / unit, (last / first).powf(1.0 / schedule.steps as f32));
        let [mut beliefs, mut halfway, mut gains] = [size; 3].map(Square::zeros);
        let mut scales = beliefs.unit_scales();
        for _ in 0..=schedule.steps {
            beliefs.soften(simd, [&gains, &bias], sharpness);
            beliefs.balance(simd, &mut scales, SWEEPS);
            for (side, [of_a, of_b]) in sides.iter().enumerate() {
                halfway.multiply(simd, [&beliefs, of_b], size, false);
                gains.multiply(simd, [of_a, &halfway], size, side > 0);
            }
            sharpness *= rise;
        }

        let by_chance = densities[0] * densities[1] * places * sides.len() as f32;
        let twice_kept = dot(gains.entries(), beliefs.entries()) + by_chance;
        let distance = super::edits(a, b, 0) as f32 - twice_kept;
        Screened { distance, beliefs, sizes: (a.node_count(), b.node_count()) }
    }
}

/// The inner products of the nodes' embeddings, in which the last axis is the jitter.
#[inline(always)]
fn likeness<S: Simd>(
    simd: S,
    [a, b]: [&Description; 2],
    size: usize,
    schedule: Schedule,
    mut random: Random,
) -> Square {
    let [mut rows, mut columns, mut products] = [size; 3].map(Square::zeros);
    let last = AXES.min(size - 1);
    for (node, place) in a.embedding.iter().enumerate() {
        let row = rows.row(node);
        (0..last).for_each(|axis| row[axis] = schedule.bias * AXIS_WEIGHTS[axis] * place[axis]);
        row[last] = schedule.jitter * random.random_range(-1.0..1.0);
    }
    for axis in 0..=last {
        for (entry, place) in columns.row(axis).iter_mut().zip(&b.embedding) {
            *entry = if axis < last { place[axis] } else { random.random_range(-1.0..1.0) };
        }
    }
    products.multiply(simd, [&rows, &columns], last + 1, false);
    products
}

/// The adjacency matrix less its `density`, or the transpose, padded with isolated nodes.
#[inline(always)]
fn centred(graph: &Graph, is_transposed: bool, density: f32, size: usize) -> Square {
    let arcs = if is_transposed { graph.incoming() } else { graph.outgoing() };
    let mut square = Square::zeros(size);
    for node in 0..size {
        let row = square.row(node);
        row.fill(-density);
        row[node] = 0.0;
        if node < graph.node_count() {
            arcs.neighbours(node as Node).iter().for_each(|&other| row[other as usize] += 1.0);
        }
    }
    square
}
