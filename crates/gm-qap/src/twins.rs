//! Rows, or columns, that can trade places in any permutation at no cost.

use gm_core::{Interactions, Quadratic};
use ndarray::{Array2, ArrayView2};

/// For each row and each column, the first of its twins.
pub(crate) struct Twins {
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
}

impl Twins {
    pub(crate) fn of(costs: &Quadratic) -> Self {
        match costs.interactions() {
            Interactions::Product { a, b } => {
                Self { rows: classes(a, costs.linear()), columns: classes(b, costs.linear().t()) }
            }
            Interactions::Listed(listed) => {
                let spare_alike = |real: usize| (0..costs.size()).map(|k| k.min(real)).collect();
                Self { rows: spare_alike(listed.sizes().0), columns: spare_alike(listed.sizes().1) }
            }
        }
    }
}

fn classes(matrix: &Array2<f64>, linear: ArrayView2<f64>) -> Vec<usize> {
    let are_twins = |i: usize, j: usize| {
        let sees_alike = |k| matrix[[i, k]] == matrix[[j, k]] && matrix[[k, i]] == matrix[[k, j]];
        matrix[[i, j]] == matrix[[j, i]]
            && (0..matrix.nrows()).all(|k| k == i || k == j || sees_alike(k))
            && linear.row(i) == linear.row(j)
    };
    let mut firsts: Vec<usize> = Vec::new();
    for i in 0..matrix.nrows() {
        firsts.push((0..i).find(|&j| firsts[j] == j && are_twins(i, j)).unwrap_or(i));
    }
    firsts
}
