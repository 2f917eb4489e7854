//! Reading files.

use std::path::PathBuf;

use graphmatch::Node;
use graphmatch::io::{self, GraphFile, Reading};
use pyo3::prelude::*;

use crate::errors::refused;
use crate::graph::{Graph, direction};
use crate::work::Running;

/// A graph, its file's format, and the notes on it.
type Read = (Graph, &'static str, Vec<String>);

/// The file's one graph, or with `many` all of them.
#[pyfunction]
pub(crate) fn read_graphs(
    py: Python,
    path: PathBuf,
    many: bool,
    directed: Option<bool>,
    format: Option<&str>,
    columns: Option<&str>,
    nodes: Option<PathBuf>,
) -> PyResult<Vec<Read>> {
    let mut reading = Reading::default();
    reading.direction = directed.map(direction);
    reading.format = format.map(str::parse).transpose().map_err(refused)?;
    reading.columns = columns.map(str::parse).transpose().map_err(refused)?;
    reading.nodes = nodes;
    let files = Running::default().run(py, move |_| match many {
        true => io::read_collection(path, reading),
        false => io::read_graph(path, reading).map(|file| vec![file]),
    })?;
    let parts = |file: GraphFile| (file.graph.into(), file.format.name(), file.notes);
    Ok(files.into_iter().map(parts).collect())
}

/// With `one_to_one`, the file is a matching, and may have rows without a pair.
#[pyfunction]
pub(crate) fn read_pairs(
    py: Python,
    path: PathBuf,
    a: &Graph,
    b: &Graph,
    one_to_one: bool,
) -> PyResult<Vec<(Node, Node)>> {
    let (a, b) = (a.0.clone(), b.0.clone());
    Running::default().run(py, move |_| match one_to_one {
        true => io::read_pairs(path, &a, &b).map(|file| file.matching.pairs().collect()),
        false => io::read_pair_list(path, &a, &b),
    })
}

pub(crate) type Scores = Vec<(Node, Node, f64)>;

#[pyfunction]
pub(crate) fn read_prior(
    py: Python,
    path: PathBuf,
    a: &Graph,
    b: &Graph,
) -> PyResult<(Scores, Vec<String>)> {
    let (a, b) = (a.0.clone(), b.0.clone());
    let file = Running::default().run(py, move |_| io::read_prior(path, &a, &b))?;
    Ok((file.scores, file.notes))
}

#[pyfunction]
pub(crate) fn read_labels(py: Python, path: PathBuf, graph: &Graph) -> PyResult<Vec<String>> {
    let graph = graph.0.clone();
    Running::default().run(py, move |_| io::read_labels(path, &graph))
}
