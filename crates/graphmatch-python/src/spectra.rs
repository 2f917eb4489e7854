//! The papers' matrices.

use graphmatch::embed::Embedding;
use graphmatch::kernels::{self, Kernel};
use graphmatch::spectral::{self, Laplacian};
use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray1, PyArray2, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::errors::{named, refused};
use crate::graph::Graph;
use crate::work::Running;

type Matrix<'py> = PyResult<Bound<'py, PyArray2<f64>>>;

fn matrix_of<'py>(
    py: Python<'py>,
    graph: &Graph,
    work: impl FnOnce(&graphmatch::Graph) -> graphmatch::Result<Array2<f64>> + Send + 'static,
) -> Matrix<'py> {
    let graph = graph.0.clone();
    Ok(Running::default().run(py, move |_| work(&graph))?.into_pyarray(py))
}

#[pyfunction]
pub(crate) fn laplacian<'py>(py: Python<'py>, graph: &Graph, kind: &str) -> Matrix<'py> {
    let laplacian: Laplacian = named(kind)?;
    matrix_of(py, graph, move |graph| laplacian.matrix(graph))
}

#[pyfunction]
pub(crate) fn kernel<'py>(
    py: Python<'py>,
    graph: &Graph,
    name: &str,
    laplacian: &str,
    parameters: (f64, f64, u32),
) -> Matrix<'py> {
    let (laplacian, (beta, a, p)) = (named::<Laplacian>(laplacian)?, parameters);
    let kernels = [
        ("regularised-laplacian", Kernel::RegularisedLaplacian { beta }),
        ("diffusion", Kernel::Diffusion { beta }),
        ("p-step", Kernel::PStep { a, p }),
        ("inverse-cosine", Kernel::InverseCosine),
    ];
    let Some(&(_, kernel)) = kernels.iter().find(|known| known.0 == name) else {
        let names = kernels.map(|known| known.0).join(", ");
        return Err(refused(format!("there is no kernel `{name}`; choose from {names}")));
    };
    matrix_of(py, graph, move |graph| kernel.matrix(&laplacian.spectrum(graph)?))
}

#[pyfunction]
pub(crate) fn embed<'py>(
    py: Python<'py>,
    graph: &Graph,
    name: &str,
    dimensions: usize,
) -> Matrix<'py> {
    let embedding: Embedding = named(name)?;
    matrix_of(py, graph, move |graph| embedding.embed(graph, dimensions))
}

#[pyfunction]
pub(crate) fn geodesic_distances<'py>(py: Python<'py>, graph: &Graph) -> Matrix<'py> {
    matrix_of(py, graph, spectral::geodesic_distances)
}

#[pyfunction]
pub(crate) fn vertex_entropies<'py>(
    py: Python<'py>,
    kernel: PyReadonlyArray2<f64>,
) -> Bound<'py, PyArray1<f64>> {
    kernels::vertex_entropies(kernel.as_array()).into_pyarray(py)
}

#[pyfunction]
pub(crate) fn delaunay(py: Python, points: PyReadonlyArray2<f64>) -> PyResult<Graph> {
    let points = points.as_array().to_owned();
    Running::default()
        .run(py, move |_| graphmatch::delaunay::delaunay_graph(points.view()).map(Graph::from))
}
