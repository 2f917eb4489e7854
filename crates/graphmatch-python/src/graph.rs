//! A graph that Python holds, and the plain parts into which it pickles.

use std::sync::Arc;

use graphmatch::{Attribute, Direction, Names, Node, Result, draw, io};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1, PyReadonlyArray2, ToPyArray};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::work::by_size;

#[pyclass(frozen, module = "graphmatch._native")]
pub struct Graph(pub Arc<graphmatch::Graph>);

impl From<graphmatch::Graph> for Graph {
    fn from(graph: graphmatch::Graph) -> Self {
        Self(Arc::new(graph))
    }
}

pub(crate) fn direction(is_directed: bool) -> Direction {
    if is_directed { Direction::Directed } else { Direction::Undirected }
}

/// The edges' two ends, and their weights if they have any.
#[derive(FromPyObject)]
pub(crate) struct EdgeArrays<'py>(
    PyReadonlyArray1<'py, Node>,
    PyReadonlyArray1<'py, Node>,
    Option<PyReadonlyArray1<'py, f64>>,
);

pub(crate) struct Edges {
    pub ends: Vec<(Node, Node)>,
    pub weights: Option<Vec<f64>>,
}

impl EdgeArrays<'_> {
    pub(crate) fn copied(&self) -> Edges {
        let (from, to) = (self.0.as_array(), self.1.as_array());
        let weights = self.2.as_ref().map(|weights| weights.as_array().to_vec());
        Edges { ends: from.iter().copied().zip(to.iter().copied()).collect(), weights }
    }
}

impl Edges {
    /// Each edge with its weight, which is 1 if there are none.
    pub(crate) fn weighted(&self) -> impl Iterator<Item = (Node, Node, f64)> + Clone {
        let weights = self.weights.iter().flatten().copied().chain(std::iter::repeat(1.0));
        self.ends.iter().zip(weights).map(|(&(from, to), weight)| (from, to, weight))
    }

    /// The graph of those edges whose ends pass the `test`.
    pub(crate) fn graph(
        &self,
        nodes: usize,
        direction: Direction,
        test: impl Fn(Node, Node) -> bool,
    ) -> Result<graphmatch::Graph> {
        let edges = self.weighted().filter(|edge| test(edge.0, edge.1));
        match self.weights {
            Some(_) => graphmatch::Graph::from_weighted_edges(nodes, direction, edges),
            None => graphmatch::Graph::from_edges(nodes, direction, edges.map(|e| (e.0, e.1))),
        }
    }
}

#[derive(FromPyObject)]
pub(crate) enum Values<'py> {
    Numbers(PyReadonlyArray2<'py, f32>),
    Categories(Vec<String>),
}

impl Values<'_> {
    fn copied(&self) -> Attribute {
        match self {
            Self::Numbers(rows) => {
                Attribute::Numbers(rows.as_array().as_standard_layout().into_owned())
            }
            Self::Categories(words) => Attribute::Categories(words.iter().collect()),
        }
    }
}

type Arcs<'py> =
    (Bound<'py, PyArray1<Node>>, Bound<'py, PyArray1<Node>>, Option<Bound<'py, PyArray1<f64>>>);

/// An undirected edge is listed both ways, so the same arcs make a graph of either direction.
fn arcs<'py>(py: Python<'py>, graph: &graphmatch::Graph) -> Arcs<'py> {
    let (from, to): (Vec<_>, Vec<_>) = graph.outgoing().arcs().map(|arc| (arc.0, arc.1)).unzip();
    let weights = graph.outgoing().weights().map(|weights| weights.to_pyarray(py));
    (from.into_pyarray(py), to.into_pyarray(py), weights)
}

#[pymethods]
impl Graph {
    /// One layer makes a graph without layers.
    #[new]
    fn new(
        py: Python,
        directed: bool,
        nodes: usize,
        layers: Vec<(String, EdgeArrays)>,
        names: Option<Vec<String>>,
        points: Option<PyReadonlyArray2<f64>>,
        attributes: Vec<(String, Values)>,
    ) -> PyResult<Self> {
        let layers: Vec<_> = layers.into_iter().map(|(name, arcs)| (name, arcs.copied())).collect();
        let attributes = attributes.into_iter().map(|(name, values)| (name, values.copied()));
        let attributes: Vec<_> = attributes.collect();
        let points = points.map(|points| points.as_array().as_standard_layout().into_owned());
        by_size(py, layers.iter().map(|layer| layer.1.ends.len()).sum(), move |_| -> Result<_> {
            let layers = layers.into_iter().map(|(name, edges)| {
                Ok((name, edges.graph(nodes, direction(directed), |_, _| true)?))
            });
            let mut graph = match <[_; 1]>::try_from(layers.collect::<Result<Vec<_>>>()?) {
                Ok([(_, only)]) => only,
                Err(layers) => graphmatch::Graph::from_layers(layers)?,
            };
            if let Some(names) = names {
                graph = graph.with_names(names.iter().collect())?;
            }
            if let Some(points) = points {
                graph = graph.with_points(points)?;
            }
            let mut attributes = attributes.into_iter();
            attributes
                .try_fold(graph, |graph, (name, all)| graph.with_attribute(name, all))
                .map(Self::from)
        })
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let graph = &*self.0;
        let layers = graph.layers().chain((graph.layers().len() == 0).then_some(("", graph)));
        let layers: Vec<_> = layers.map(|(name, layer)| (name, arcs(py, layer))).collect();
        let attributes = graph.attributes().map(|(name, values)| {
            let values = match values {
                Attribute::Numbers(rows) => rows.to_pyarray(py).into_any(),
                Attribute::Categories(words) => listed(words).into_bound_py_any(py)?,
                _ => return Err(crate::errors::refused(format!("`{name}` cannot be pickled"))),
            };
            Ok((name, values))
        });
        let attributes = attributes.collect::<PyResult<Vec<_>>>()?;
        let points = graph.points().map(|points| points.to_pyarray(py));
        (self.directed(), self.node_count(), layers, self.names(), points, attributes)
            .into_pyobject(py)
    }

    /// The graph with attributes from columns of text, and notes on them.
    fn with_fields(
        &self,
        py: Python,
        fields: Vec<(String, Vec<String>)>,
    ) -> PyResult<(Self, Vec<String>)> {
        let graph = self.0.clone();
        by_size(py, graph.node_count() * fields.len(), move |_| {
            io::with_node_fields((*graph).clone(), &fields)
                .map(|(graph, notes)| (graph.into(), notes))
        })
    }

    fn names(&self) -> Option<Vec<&str>> {
        self.0.names().map(listed)
    }

    /// Each attribute's name, and what it holds.
    fn attributes(&self) -> Vec<(&str, String)> {
        self.0.attributes().map(|(name, values)| (name, io::attribute_type(values))).collect()
    }

    /// Each layer's name, and its number of edges.
    fn layers(&self) -> Vec<(&str, usize)> {
        self.0.layers().map(|(name, layer)| (name, layer.edge_count())).collect()
    }

    fn edges(&self) -> Vec<(Node, Node, f64)> {
        self.0.edges().collect()
    }

    fn describe(&self) -> String {
        draw::describe(&self.0)
    }

    #[getter]
    fn node_count(&self) -> usize {
        self.0.node_count()
    }

    #[getter]
    fn edge_count(&self) -> usize {
        self.0.edge_count()
    }

    #[getter]
    fn directed(&self) -> bool {
        self.0.is_directed()
    }

    #[getter]
    fn weighted(&self) -> bool {
        self.0.is_weighted()
    }

    #[getter]
    fn has_points(&self) -> bool {
        self.0.points().is_some()
    }
}

fn listed(names: &Names) -> Vec<&str> {
    names.iter().collect()
}
