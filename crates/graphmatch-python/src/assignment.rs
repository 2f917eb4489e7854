//! Linear and quadratic assignment.

use std::path::PathBuf;

use graphmatch::qap::Qap;
use graphmatch::{Matching, Proof, assign, io};
use numpy::{PyArray1, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::problem::Pairs;
use crate::work::{Running, by_size};

/// The pairs, their cost, the bound, the status, why the run stopped, and any note.
pub(crate) type Proved = (Pairs, f64, f64, &'static str, &'static str, Option<String>);

pub(crate) fn proved(matching: &Matching, proof: Proof) -> Proved {
    let (status, stop) = (io::status_word(proof.status), io::stop_word(proof.stop));
    (matching.pairs().collect(), proof.objective, proof.bound, status, stop, proof.note)
}

type Places<'py> = Bound<'py, PyArray1<isize>>;

/// The rows that have a column, and their columns.
#[pyfunction]
pub(crate) fn linear_assignment<'py>(
    py: Python<'py>,
    costs: PyReadonlyArray2<f64>,
) -> PyResult<(Places<'py>, Places<'py>)> {
    let costs = costs.as_array().to_owned();
    // An entry takes far less work than an edge of a graph.
    let pairs: Vec<_> = by_size(py, costs.len() / 5, move |run| -> graphmatch::Result<_> {
        let (matching, _) = assign::minimise_during(costs.view(), run)?;
        let found = matching.pairs().map(|(row, column)| (row as usize, column as usize));
        // scipy promises the diagonal where all costs are the same.
        let is_constant = costs.iter().all(|cost| Some(cost) == costs.first());
        Ok(if is_constant {
            (0..matching.len()).map(|k| (k, k)).collect()
        } else {
            found.collect()
        })
    })?;
    let rows = PyArray1::from_iter(py, pairs.iter().map(|pair| pair.0 as isize));
    Ok((rows, PyArray1::from_iter(py, pairs.iter().map(|pair| pair.1 as isize))))
}

#[pyfunction]
pub(crate) fn quadratic_matrices(
    py: Python,
    matrices: [PyReadonlyArray2<f64>; 2],
    known: Pairs,
    guess: Pairs,
    bound: bool,
    brief: bool,
    running: Running,
) -> PyResult<Proved> {
    let [a, b] = matrices.map(|matrix| matrix.as_array().to_owned());
    let answer = running.run(py, move |run| {
        let [known, guess] =
            [known, guess].map(|pairs| Matching::from_pairs(a.nrows(), b.nrows(), pairs));
        let mut qap = Qap::with_semidefinite(bound);
        qap.brief = brief;
        graphmatch::assign_matrices(&qap, [a.view(), b.view()], &known?, &guess?, run)
    })?;
    Ok(proved(&answer.matching, answer.proof))
}

#[pyfunction]
pub(crate) fn quadratic_file(
    py: Python,
    path: PathBuf,
    bound: bool,
    running: Running,
) -> PyResult<Proved> {
    let answer = running.run(py, move |run| -> Result<_, Box<dyn std::error::Error>> {
        Ok(Qap::with_semidefinite(bound).solve(&io::read_quadratic(path)?, run)?)
    })?;
    Ok(proved(&answer.matching, answer.proof))
}
