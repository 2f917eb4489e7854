//! `graphmatch._native`. Each binding converts, makes one call and converts back. Nodes are indices
//! here; the Python package turns them into the user's own objects.

mod assignment;
mod collection;
mod errors;
mod files;
mod graph;
mod matrices;
mod problem;
mod solution;
mod spectra;
mod work;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::assignment::{linear_assignment, quadratic_file, quadratic_matrices};
    #[pymodule_export]
    use crate::collection::{Index, align, match_pairs};
    #[pymodule_export]
    use crate::files::{read_graphs, read_labels, read_pairs, read_prior};
    #[pymodule_export]
    use crate::graph::Graph;
    #[pymodule_export]
    use crate::matrices::{column_roles, from_edge_list, from_entries};
    #[pymodule_export]
    use crate::problem::{Problem, methods};
    #[pymodule_export]
    use crate::solution::Solution;
    #[pymodule_export]
    use crate::spectra::{
        delaunay, embed, geodesic_distances, kernel, laplacian, vertex_entropies,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const MAX_NODES: usize = graphmatch::MAX_NODES;

    /// Runs the `graphmatch` command, and returns its exit status.
    #[pyfunction]
    fn run_command(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| graphmatch_cli::run(arguments))
    }
}
