//! From a graph to points.

use gm_core::{Graph, Result};
use gm_spectral::{Laplacian, geodesic_distances};
use ndarray::Array2;
use serde::{Deserialize, Serialize};

use crate::classical_scaling;
use crate::scaling::coordinates;

/// The distance between components, as a multiple of the longest path within one. A larger gap
/// tells components apart more clearly, and leaves fewer axes for their shapes.
const COMPONENT_GAP: f64 = 2.0;

/// A way to give each node of an undirected graph coordinates.
///
/// The three that come from a Laplacian read weights as strengths, use the eigenvectors φₖ of its
/// smallest eigenvalues λₖ above zero, and centre each component on the origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Embedding {
    /// Classical scaling of the geodesic distances, with weights as lengths. Components lie twice
    /// the longest finite distance apart.
    Isomap,
    /// Belkin and Niyogi's D^−½ φₖ, of the normalised Laplacian.
    LaplacianEigenmap,
    /// exp(−t λₖ / 2) φₖ at the time t = 1 / λ₁, whose inner products make up the heat kernel.
    HeatKernel,
    /// √(volume / λₖ) φₖ, whose squared distances make up the commute times of a random walk.
    CommuteTime,
}

impl Embedding {
    /// One row of coordinates for each node, in O(n³) time. The result is fixed only up to signs,
    /// and turns between axes of equal eigenvalues: see [`crate::Alignment`].
    pub fn embed(self, graph: &Graph, dimensions: usize) -> Result<Array2<f64>> {
        let laplacian = match self {
            Self::Isomap => return classical_scaling(finite_geodesics(graph)?.view(), dimensions),
            Self::LaplacianEigenmap => Laplacian::Normalised,
            Self::HeatKernel | Self::CommuteTime => Laplacian::Combinatorial,
        };
        let spectrum = laplacian.spectrum(graph)?;
        let values = spectrum.values();
        let first = values.iter().take_while(|&&value| value == 0.0).count();
        let degree = |node| graph.outgoing().weighted_neighbours(node).map(|(_, w)| w).sum();
        let degrees: Vec<f64> = graph.nodes().map(degree).collect();
        let scale = |value: f64| match self {
            Self::HeatKernel => (-0.5 * value / values[first]).exp(),
            Self::CommuteTime => degrees.iter().map(|degree| degree / value).sum::<f64>().sqrt(),
            _ => 1.0,
        };
        let mut points = coordinates(&spectrum, first..values.len(), dimensions, scale)?;
        if self == Self::LaplacianEigenmap {
            let connected = points.outer_iter_mut().zip(degrees).filter(|(_, d)| *d > 0.0);
            connected.for_each(|(mut point, degree)| point /= degree.sqrt());
        }
        Ok(points)
    }
}

fn finite_geodesics(graph: &Graph) -> Result<Array2<f64>> {
    let distances = geodesic_distances(graph)?;
    let longest = distances.iter().copied().filter(|d| d.is_finite()).fold(0.0, f64::max);
    let gap = if longest > 0.0 { COMPONENT_GAP * longest } else { 1.0 };
    Ok(distances.mapv_into(|distance| distance.min(gap)))
}
