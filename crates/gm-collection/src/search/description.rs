//! What the index knows of a graph without matching it: an embedding of its nodes, and a vector
//! made from that and the spectrum. Neither depends on the order of the nodes, or on weights.

use gm_core::{Error, Graph, Result, Run};
use gm_spectral::{Spectrum, product};
use ndarray::{Array1, Array2, ArrayView1, Axis, stack};

use crate::batch::spread;

/// The coordinates of a node that the screening compares.
pub(super) const AXES: usize = 6;
/// Evenly spaced eigenvalues of the Laplacian. More add little, since neighbours move together.
const EIGENVALUES: usize = 12;
/// The first coordinates, whose third moments are taken too.
const SKEWED_AXES: usize = 4;
/// A spread below this holds only rounding errors.
const NEGLIGIBLE: f64 = 1e-6;

pub(super) struct Description {
    pub vector: Array1<f64>,
    /// Uncorrelated coordinates of unit variance.
    pub embedding: Vec<[f32; AXES]>,
}

impl Description {
    pub(super) fn of_each(graphs: &[Graph], phase: &'static str, run: &Run) -> Result<Vec<Self>> {
        let describe = |graph: &Graph, _: &Run| match run.should_stop() {
            true => Err(Error::TooLarge("the run was stopped before the index was built".into())),
            false => Self::of(graph),
        };
        spread(graphs, phase, run, describe).into_iter().collect()
    }

    /// Whether the vectors are the same but for rounding, as those of two copies are.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.vector.iter().zip(&other.vector).all(|(x, y)| (x - y).abs() < NEGLIGIBLE)
    }

    /// Takes O(n³) time.
    pub(super) fn of(graph: &Graph) -> Result<Self> {
        let nodes = graph.node_count();
        let mut arcs = Array2::zeros((nodes, nodes));
        for (from, to, _) in graph.outgoing().arcs().filter(|arc| arc.0 != arc.1) {
            arcs[[from as usize, to as usize]] = 1.0;
        }
        let adjacency = (&arcs + &arcs.t()) / 2.0;
        let degrees = adjacency.sum_axis(Axis(1));
        let spectrum = Spectrum::new((Array2::from_diag(&degrees) - &adjacency).view())?;
        let eigenvalue = |step| spectrum.values()[(nodes - 1) * step / EIGENVALUES];
        let loops = graph.nodes().filter(|&node| graph.has_edge(node, node)).count();

        let mut vector = [nodes, graph.edge_count(), loops].map(|count| count as f64).to_vec();
        vector.extend((1..=EIGENVALUES).map(eigenvalue));
        let surplus = arcs.sum_axis(Axis(1)) - &degrees;
        let mut walks = walks(&adjacency, surplus);
        for mut axis in walks.rows_mut() {
            let mean = axis.sum() / nodes as f64;
            axis -= mean;
            vector.push(mean);
        }
        vector.extend(moments(&walks));
        // Taming large values makes the noise about as wide in any kind of graph.
        Ok(Self { vector: vector.into_iter().map(f64::asinh).collect(), embedding: whiten(walks) })
    }
}

/// Counts of short walks and cycles at each node, above what the density alone would give. Each row
/// is one kind, those that noise changes least first.
fn walks(adjacency: &Array2<f64>, surplus: Array1<f64>) -> Array2<f64> {
    let others = (adjacency.nrows() - 1).max(1) as f64;
    let density = adjacency.sum() / (others * (others + 1.0));
    let unit = (others * density * (1.0 - density)).sqrt().max(NEGLIGIBLE);
    let mut step = (adjacency - density) / unit;
    step.diag_mut().fill(0.0);
    let two_steps = product(step.view(), step.view());
    let (triangles, squares) = (&two_steps * &step, &two_steps * &two_steps);

    let degree = step.sum_axis(Axis(1));
    let (onward, closed) = (step.dot(&degree), triangles.sum_axis(Axis(1)));
    stack![
        Axis(0),
        degree,
        onward,
        closed,
        step.dot(&(&degree * &degree)),
        squares.sum_axis(Axis(1)),
        surplus / unit,
        step.dot(&onward),
        step.dot(&closed),
        triangles.dot(&degree),
        squares.dot(&degree)
    ]
}

fn moments(walks: &Array2<f64>) -> Vec<f64> {
    let (mut moments, nodes) = (Vec::new(), walks.ncols() as f64);
    for first in 0..walks.nrows() {
        for second in 0..=first {
            let both = &walks.row(first) * &walks.row(second);
            moments.push(both.sum() / nodes);
            let thirds = (0..=second).filter(|_| first < SKEWED_AXES);
            moments.extend(thirds.map(|third| both.dot(&walks.row(third)) / nodes));
        }
    }
    moments
}

/// Gram–Schmidt on the first rows, which are centred.
fn whiten(walks: Array2<f64>) -> Vec<[f32; AXES]> {
    let nodes = walks.ncols();
    let covariance = |x: &Array1<f64>, y: ArrayView1<f64>| x.dot(&y) / nodes as f64;
    let mut axes: Vec<Array1<f64>> = Vec::new();
    for walk in walks.rows().into_iter().take(AXES) {
        let mut axis = walk.to_owned();
        axes.iter().for_each(|earlier| axis.scaled_add(-covariance(earlier, walk), earlier));
        let width = covariance(&axis, axis.view()).sqrt();
        axes.push(axis * if width > NEGLIGIBLE { width.recip() } else { 0.0 });
    }
    (0..nodes).map(|node| std::array::from_fn(|axis| axes[axis][node] as f32)).collect()
}
