//! The two Laplacians.

use gm_core::{Graph, Result};
use ndarray::Array2;
use serde::{Deserialize, Serialize};

use crate::{Spectrum, check_finite, check_graph};

/// A Laplacian of an undirected graph without negative weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Laplacian {
    /// L = D − A. A loop adds to both terms, and so cancels.
    Combinatorial,
    /// L̃ = D^−½ L D^−½, with eigenvalues from 0 to 2. An isolated node has a zero row.
    Normalised,
}

impl Laplacian {
    /// The Laplacian of `graph`, as a dense matrix.
    pub fn matrix(self, graph: &Graph) -> Result<Array2<f64>> {
        check_graph(graph)?;
        let mut matrix = Array2::zeros((graph.node_count(), graph.node_count()));
        let mut degrees = vec![0.0; graph.node_count()];
        for (from, to, weight) in graph.outgoing().arcs() {
            let (from, to) = (from as usize, to as usize);
            degrees[from] += weight;
            if from != to {
                matrix[[from, to]] = -weight;
                matrix[[from, from]] += weight;
            }
        }
        check_finite("a node's total weight", &degrees)?;
        if self == Self::Normalised {
            let roots: Vec<f64> = degrees
                .iter()
                .map(|&degree| if degree > 0.0 { degree.sqrt() } else { 1.0 })
                .collect();
            for ((row, column), entry) in matrix.indexed_iter_mut() {
                *entry /= roots[row] * roots[column];
            }
        }
        Ok(matrix)
    }

    /// The eigenvalues and eigenvectors of the Laplacian of `graph`, in O(n³) time.
    pub fn spectrum(self, graph: &Graph) -> Result<Spectrum> {
        Ok(Spectrum::new(self.matrix(graph)?.view())?.with_exact_zeros())
    }
}
