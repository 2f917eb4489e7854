//! A point set without its unit and its place.

use std::array::from_fn;
use std::f64::consts::PI;

use gm_core::{Node, Random};
use ndarray::ArrayView2;
use rand::RngExt;
use rayon::prelude::*;

use crate::tree::{Near, Tree};
use crate::vector::{Vector, dot, mean, median, minus, scaled, square, square_distance};

/// Points this many median distances from the middle do not count towards the centre and radius.
const OUTLYING: f64 = 4.0;

/// Points further out than this many radii are moved in, so that their powers stay finite.
const FURTHEST: f64 = 1e9;

/// Points closer than this many radii are the same. They are scattered that far, or every one of
/// many equal points would find the same few neighbours.
pub(crate) const SAME: f64 = 1e-9;

/// The neighbours that measure the density at a point. Fewer follow clusters, and chance too.
const DENSITY_NEIGHBOURS: usize = 8;

/// Points for one thread at a time.
pub(crate) const POINTS_PER_TASK: usize = 512;

/// Points around the origin, at a root mean square distance of one, in the order of their tree.
pub(crate) struct Cloud<const D: usize> {
    pub tree: Tree<D>,
    /// The node that each point is.
    pub nodes: Vec<Node>,
    /// The median distance from a point to the nearest other.
    pub spacing: f64,
    /// The probability density of a stray at each point: half even, half that of the points near it.
    pub densities: Vec<f64>,
    /// The Cholesky factor of the covariance, row by row.
    shape: [Vector<D>; D],
}

impl<const D: usize> Cloud<D> {
    /// None if all points are the same.
    pub(crate) fn new(rows: ArrayView2<f64>, random: &mut Random) -> Option<Self> {
        let mut points = standardised(rows)?;
        points.iter_mut().flatten().for_each(|x| *x += SAME * random.random_range(-0.25..0.25));
        let (tree, nodes) = Tree::new(points);

        let around = tree.points.par_iter().with_min_len(POINTS_PER_TASK).map(|&point| {
            let mut found = [(0, 0.0); 1 + DENSITY_NEIGHBOURS];
            let found = tree.nearest(point, f64::INFINITY, &mut found);
            (
                found.iter().map(|near| near.1.sqrt()).find(|&distance| distance > SAME),
                found[found.len() - 1].1.sqrt(),
            )
        });
        let (nearest, furthest): (Vec<_>, Vec<_>) = around.unzip();
        let spacing = median(nearest.into_iter().flatten()).unwrap_or(1.0);

        let others = (nodes.len() - 1) as f64;
        let share = (DENSITY_NEIGHBOURS as f64).min(others) / others;
        let even = 1.0 / ball_volume::<D>((1.0 + 2.0 / D as f64).sqrt());
        let density = |radius: f64| even.midpoint(share / ball_volume::<D>(radius.max(spacing)));
        Some(Self {
            shape: shape(&tree.points),
            tree,
            nodes,
            spacing,
            densities: furthest.into_iter().map(density).collect(),
        })
    }

    #[inline(always)]
    pub(crate) fn point(&self, index: Node) -> Vector<D> {
        self.tree.points[index as usize]
    }

    /// `x` as it would lie if the set were equally wide in every direction.
    pub(crate) fn rounded(&self, mut x: Vector<D>) -> Vector<D> {
        for k in 0..D {
            x[k] = (x[k] - (0..k).map(|j| self.shape[k][j] * x[j]).sum::<f64>()) / self.shape[k][k];
        }
        x
    }

    /// The inverse of [`Self::rounded`].
    pub(crate) fn stretched(&self, x: Vector<D>) -> Vector<D> {
        self.shape.map(|row| dot(row, x))
    }

    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(crate) fn indices(&self) -> std::ops::Range<Node> {
        0..self.len() as Node
    }

    /// The `count` points nearest to the point `index`, nearest first, but for those equal to it.
    pub(crate) fn neighbours(&self, index: Node, count: usize) -> Vec<Near> {
        let mut found = vec![(0, 0.0); count + 1];
        let filled = self.tree.nearest(self.point(index), f64::INFINITY, &mut found).len();
        found.truncate(filled);
        found.retain(|near| near.1 > SAME * SAME);
        found
    }

    /// The `count` points nearest to `centre`, in no order.
    pub(crate) fn region(&self, centre: Vector<D>, count: usize) -> Vec<Node> {
        /// Up to here the tree is quicker than a pass over all points.
        const FEW: usize = 256;
        if count >= self.len() {
            return self.indices().collect();
        } else if count <= FEW {
            let mut found = vec![(0, 0.0); count];
            return self
                .tree
                .nearest(centre, f64::INFINITY, &mut found)
                .iter()
                .map(|near| near.0)
                .collect();
        }
        let mut all: Vec<_> = self
            .indices()
            .map(|index| (square_distance(self.point(index), centre), index))
            .collect();
        all.select_nth_unstable_by(count, |x, y| x.0.total_cmp(&y.0));
        all[..count].iter().map(|near| near.1).collect()
    }
}

fn shape<const D: usize>(points: &[Vector<D>]) -> [Vector<D>; D] {
    /// A flat set is taken to have this variance across.
    const THINNEST: f64 = 1e-3;
    let core = points.iter().filter(|&&x| square(x) < OUTLYING * OUTLYING);
    let mut shape = [[0.0; D]; D];
    for (k, j) in (0..D).flat_map(|k| (0..=k).map(move |j| (k, j))) {
        let rest = core.clone().map(|x| x[k] * x[j]).sum::<f64>() / points.len() as f64
            - dot(shape[k], shape[j]);
        shape[k][j] = if k == j { (rest.max(0.0) + THINNEST).sqrt() } else { rest / shape[j][j] };
    }
    shape
}

pub(crate) fn ball_volume<const D: usize>(radius: f64) -> f64 {
    PI * radius.powi(D as i32) * if D == 2 { 1.0 } else { 4.0 / 3.0 }
}

fn standardised<const D: usize>(rows: ArrayView2<f64>) -> Option<Vec<Vector<D>>> {
    // Halves, whose differences cannot overflow.
    let middle: Vector<D> =
        from_fn(|axis| median(rows.column(axis).iter().map(|x| x / 2.0)).unwrap_or(0.0));
    let centred = rows.outer_iter().map(|row| minus(from_fn(|axis| row[axis] / 2.0), middle));
    let centred: Vec<Vector<D>> = centred.collect();
    let lengths = centred.iter().map(|x| x.iter().fold(0.0, |most: f64, x| most.max(x.abs())));
    let unit = median(lengths.filter(|&length| length > 0.0))?;
    let points: Vec<_> =
        centred.iter().map(|x| x.map(|x| (x / unit).clamp(-FURTHEST, FURTHEST))).collect();

    let core = points.iter().filter(|&&x| square(x) <= OUTLYING * OUTLYING * D as f64);
    let (centre, count) = mean(core.clone().map(|&x| (x, 1.0)));
    let radius = (core.map(|&x| square_distance(x, centre)).sum::<f64>() / count).sqrt();
    Some(points.iter().map(|&x| scaled(1.0 / radius, minus(x, centre))).collect())
}
