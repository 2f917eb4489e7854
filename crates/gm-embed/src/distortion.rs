//! How much an embedding bends a graph's metric.

use gm_core::{Error, Graph, Result};
use gm_spectral::geodesic_distances;
use ndarray::ArrayView2;

use crate::proximity::in_common_unit;
use crate::squared_distances;

/// The stress of `points` as an embedding of `graph`, from 0 to 1: the root of Σ (s e − d)² / Σ d²
/// over connected pairs, for geodesic distances d, Euclidean distances e and the best scale s.
pub fn distortion(graph: &Graph, points: ArrayView2<f64>) -> Result<f64> {
    if points.nrows() != graph.node_count() {
        return Err(Error::Invalid("an embedding needs one point for each node".into()));
    }
    let geodesics = geodesic_distances(&graph.with_unit_weights())?;
    let [points, _] = in_common_unit(points, points)?;
    let squares = squared_distances(points.view(), points.view());
    let (mut of_graph, mut of_points, mut shared) = (0.0, 0.0, 0.0);
    for (geodesic, square) in geodesics.iter().zip(&squares).filter(|(d, _)| d.is_finite()) {
        of_graph += geodesic * geodesic;
        of_points += square;
        shared += geodesic * square.sqrt();
    }
    if of_graph == 0.0 || of_points == 0.0 {
        return Ok(f64::from(of_graph != of_points));
    }
    Ok((1.0 - shared / of_graph * shared / of_points).max(0.0).sqrt())
}
