//! Graphs from the entries of a matrix, and from a list of edges.

use graphmatch::Direction::{Directed, Undirected};
use graphmatch::{Result, io};
use pyo3::prelude::*;

use crate::graph::{EdgeArrays, Edges, Graph, direction};
use crate::work::by_size;

/// The graph of a matrix's entries, of which none is zero or repeated. Unless `directed` says, a
/// symmetric matrix is undirected and any other directed.
#[pyfunction]
pub(crate) fn from_entries(
    py: Python,
    nodes: usize,
    entries: EdgeArrays,
    directed: Option<bool>,
) -> PyResult<Graph> {
    let mut entries = entries.copied();
    by_size(py, entries.ends.len(), move |_| {
        entries.weights.take_if(|weights| weights.iter().all(|&weight| weight == 1.0));
        match directed {
            Some(directed) => entries.graph(nodes, direction(directed), |_, _| true),
            None => by_symmetry(nodes, &entries),
        }
        .map(Graph::from)
    })
}

fn by_symmetry(nodes: usize, entries: &Edges) -> Result<graphmatch::Graph> {
    let upper = entries.graph(nodes, Undirected, |row, column| row <= column)?;
    let arcs = upper.outgoing();
    // Entries in the order of their rows, as they mostly are, need no search.
    let is_symmetric = arcs.arc_count() == entries.ends.len()
        && arcs.arcs().zip(entries.weighted()).all(|(arc, entry @ (row, column, weight))| {
            let found = || arcs.find(row, column).map(|k| arcs.weights().map_or(1.0, |all| all[k]));
            arc == entry || ((row as usize) < nodes && found() == Some(weight))
        });
    if is_symmetric { Ok(upper) } else { entries.graph(nodes, Directed, |_, _| true) }
}

/// The graph that a file with these rows would give, and the notes on it.
#[pyfunction]
pub(crate) fn from_edge_list(
    py: Python,
    names: Vec<String>,
    edges: EdgeArrays,
    kinds: Vec<String>,
    directed: bool,
) -> PyResult<(Graph, Vec<String>)> {
    let Edges { ends, weights } = edges.copied();
    by_size(py, ends.len(), move |_| {
        let (names, weights) = (names.iter().collect(), weights.unwrap_or_default());
        let built = io::from_edge_list(names, direction(directed), ends, weights, &kinds);
        built.map(|(graph, notes)| (graph.into(), notes))
    })
}

/// The places in a `header` of the two ends, the weight and the kind.
#[pyfunction]
pub(crate) fn column_roles(header: Vec<String>) -> [Option<usize>; 4] {
    io::column_roles(&header)
}
