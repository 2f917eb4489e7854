//! Lengths of shortest paths, by search and from the spectrum.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use gm_core::{Error, Graph, Node, Result};
use ndarray::{Array2, Zip};
use rayon::prelude::*;

use crate::{Laplacian, check_finite, check_graph};

/// Sources for one thread at a time: a small graph is not worth sharing out.
const SOURCES_PER_TASK: usize = 64;

/// The length of the shortest path between each two nodes, or ∞ if there is none. Weights are
/// lengths. Runs one breadth-first search from each node, or Dijkstra's if there are weights.
pub fn geodesic_distances(graph: &Graph) -> Result<Array2<f64>> {
    check_graph(graph)?;
    check_finite("the total length", [&graph.edges().map(|(_, _, length)| length).sum()])?;
    let nodes = graph.node_count();
    let search = if graph.is_weighted() { dijkstra } else { breadth_first };
    let mut distances = vec![f64::INFINITY; nodes * nodes];
    let rows = distances.par_chunks_mut(nodes.max(1)).enumerate().with_min_len(SOURCES_PER_TASK);
    rows.for_each(|(source, row)| {
        row[source] = 0.0;
        search(graph, source as Node, row);
    });
    Ok(Array2::from_shape_vec((nodes, nodes), distances).expect("one row for each node"))
}

fn breadth_first(graph: &Graph, source: Node, distances: &mut [f64]) {
    let mut queue = VecDeque::from([source]);
    while let Some(node) = queue.pop_front() {
        for &next in graph.neighbours(node) {
            if distances[next as usize].is_infinite() {
                distances[next as usize] = distances[node as usize] + 1.0;
                queue.push_back(next);
            }
        }
    }
}

fn dijkstra(graph: &Graph, source: Node, distances: &mut [f64]) {
    // The bits of non-negative numbers sort as the numbers do.
    let mut heap = BinaryHeap::from([Reverse((0, source))]);
    while let Some(Reverse((bits, node))) = heap.pop() {
        let distance = f64::from_bits(bits);
        if distance > distances[node as usize] {
            continue;
        }
        for (next, length) in graph.outgoing().weighted_neighbours(node) {
            if distance + length < distances[next as usize] {
                distances[next as usize] = distance + length;
                heap.push(Reverse(((distance + length).to_bits(), next)));
            }
        }
    }
}

/// [`geodesic_distances`] of a graph without weights, as the paper finds them: the first k for which
/// the [path-length distribution](crate::Spectrum::path_length_distribution) is not zero.
///
/// The terms of that sum grow exponentially with k and cancel. A graph with paths so long that
/// rounding could pass for a path is an [`Error::Numerical`].
pub fn spectral_geodesic_distances(graph: &Graph) -> Result<Array2<f64>> {
    /// The first entry that is not zero counts paths, so it is at least one.
    const HALF_A_PATH: f64 = 0.5;
    if graph.is_weighted() {
        return Err(Error::Invalid("the spectrum gives distances only without weights".into()));
    }
    let spectrum = Laplacian::Combinatorial.spectrum(graph)?;
    let growth = spectrum.values().fold(1.0, |growth, value| (1.0 - value).abs().max(growth));
    let mut distances = Array2::from_elem(spectrum.vectors().dim(), f64::INFINITY);
    for length in 0.. {
        if spectrum.relative_error() * growth.powf(f64::from(length)) > HALF_A_PATH {
            return Err(Error::Numerical(format!(
                "rounding hides paths of {length} edges in the spectrum; find them by search"
            )));
        }
        let mut found = false;
        let paths = spectrum.path_length_distribution(length)?;
        Zip::from(&mut distances).and(&paths).for_each(|distance, &paths| {
            if distance.is_infinite() && paths > HALF_A_PATH {
                (*distance, found) = (f64::from(length), true);
            }
        });
        if !found || distances.iter().all(|distance| distance.is_finite()) {
            break;
        }
    }
    Ok(distances)
}
