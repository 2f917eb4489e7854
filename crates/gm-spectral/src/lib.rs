//! Laplacians, their spectra, the heat kernel and geodesic distances: section 2.1 of Bai, Yu and
//! Hancock, "Graph Matching using Spectral Embedding and Semidefinite Programming" (BMVC 2004).
//!
//! ```
//! use gm_core::{Direction, Graph};
//! use gm_spectral::{Laplacian, geodesic_distances, spectral_geodesic_distances};
//!
//! let path = Graph::from_edges(3, Direction::Undirected, [(0, 1), (1, 2)])?;
//! let spectrum = Laplacian::Combinatorial.spectrum(&path)?;
//! assert!((spectrum.values()[2] - 3.0).abs() < 1e-12);
//! assert!((spectrum.heat_kernel(0.5)?.row(0).sum() - 1.0).abs() < 1e-12);
//! assert_eq!(spectral_geodesic_distances(&path)?, geodesic_distances(&path)?);
//! # Ok::<(), gm_core::Error>(())
//! ```
//!
//! Decompositions come from faer. With the feature `openblas` they come from ndarray-linalg and the
//! system's OpenBLAS (`apt install libopenblas-dev`).

#[cfg_attr(feature = "openblas", path = "on_openblas.rs")]
#[cfg_attr(not(feature = "openblas"), path = "on_faer.rs")]
mod decompositions;
mod geodesics;
mod laplacian;
mod linear_algebra;
mod spectrum;

pub use geodesics::{geodesic_distances, spectral_geodesic_distances};
pub use laplacian::Laplacian;
pub use linear_algebra::{nearest_orthogonal, product};
pub use spectrum::Spectrum;

use gm_core::{Error, Graph, Result};

/// The most rows of a dense matrix. Its eigenvectors take a few gigabytes and minutes.
pub const MOST_NODES: usize = 10_000;

fn check_size(nodes: usize) -> Result<()> {
    if nodes <= MOST_NODES {
        return Ok(());
    }
    Err(Error::TooLarge(format!("a dense matrix has at most {MOST_NODES} rows, not {nodes}")))
}

fn check_graph(graph: &Graph) -> Result<()> {
    check_size(graph.node_count())?;
    if graph.is_directed() || graph.edges().any(|(_, _, weight)| weight < 0.0) {
        return Err(Error::Invalid(
            "the graph must be undirected, without negative weights".into(),
        ));
    }
    Ok(())
}

fn check_finite<'x>(what: &str, values: impl IntoIterator<Item = &'x f64>) -> Result<()> {
    if values.into_iter().all(|value| value.is_finite()) {
        return Ok(());
    }
    Err(Error::Numerical(format!("{what} is not finite")))
}
