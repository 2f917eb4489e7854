//! Two graphs with what is known about them, and the calls that answer.

use std::sync::Arc;

use graphmatch::qap::{Labels, Qap};
use graphmatch::{METHODS, Matcher, Matching, Method, Node, Result, io};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::assignment::{Proved, proved};
use crate::errors::refused;
use crate::graph::{EdgeArrays, Graph};
use crate::solution::Solution;
use crate::work::Running;

pub(crate) type Pairs = Vec<(Node, Node)>;

/// Settings' names, with their values as text.
type Changes = Vec<(String, String)>;

fn borrowed(changes: &Changes) -> Vec<(&str, &str)> {
    changes.iter().map(|(name, value)| (&**name, &**value)).collect()
}

/// A method's name, and the changes to its settings.
#[derive(FromPyObject)]
pub(crate) struct Choice(String, Changes);

impl Choice {
    pub(crate) fn matcher(&self) -> PyResult<Box<dyn Matcher>> {
        Method::named(&self.0).and_then(|method| method.build(&borrowed(&self.1))).map_err(refused)
    }
}

/// Each method's name, its summary, and its settings with their defaults.
#[pyfunction]
pub(crate) fn methods() -> Vec<(&'static str, &'static str, Changes)> {
    let settings =
        |method: &Method| method.settings().into_iter().map(|s| (s.name, s.default)).collect();
    METHODS.iter().map(|method| (method.name(), method.summary(), settings(method))).collect()
}

/// Owns what a [`graphmatch::Problem`] borrows, so that work may outlive a call that Ctrl-C ended.
pub struct Parts {
    graphs: [Arc<graphmatch::Graph>; 2],
    known: Pairs,
    forbidden: Pairs,
    prior: crate::files::Scores,
}

impl Parts {
    pub fn problem(&self) -> Result<graphmatch::Problem<'_>> {
        graphmatch::Problem::new(&self.graphs[0], &self.graphs[1])?
            .with_known_pairs(self.known.iter().copied())?
            .with_forbidden_pairs(self.forbidden.iter().copied())?
            .with_prior(self.prior.iter().copied())
    }

    pub fn matching(&self, pairs: Pairs) -> Result<Matching> {
        Matching::from_pairs(self.graphs[0].node_count(), self.graphs[1].node_count(), pairs)
    }
}

#[pyclass(frozen, module = "graphmatch._native")]
pub struct Problem(pub Arc<Parts>);

/// The kind of edit, each node that it names with that node's graph, and its cost.
type Step = (&'static str, Vec<(usize, Node)>, f64);

#[pymethods]
impl Problem {
    #[new]
    fn new(
        a: &Graph,
        b: &Graph,
        known: Pairs,
        forbidden: Pairs,
        prior: Option<EdgeArrays>,
    ) -> Self {
        let prior = prior.map_or(Vec::new(), |scores| scores.copied().weighted().collect());
        Self(Arc::new(Parts { graphs: [a.0.clone(), b.0.clone()], known, forbidden, prior }))
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let Parts { graphs, known, forbidden, prior } = &*self.0;
        let [a, b] = graphs.clone().map(Graph);
        let prior = (
            PyArray1::from_iter(py, prior.iter().map(|pair| pair.0)),
            PyArray1::from_iter(py, prior.iter().map(|pair| pair.1)),
            PyArray1::from_iter(py, prior.iter().map(|pair| pair.2)),
        );
        (a, b, known, forbidden, prior).into_pyobject(py)
    }

    /// What one graph has and the other lacks.
    fn notes(&self) -> PyResult<Vec<String>> {
        let [a, b] = &self.0.graphs;
        Ok(io::unpaired_notes(&graphmatch::Problem::new(a, b).map_err(refused)?))
    }

    fn solve(
        &self,
        py: Python,
        method: Choice,
        bound: bool,
        running: Running,
    ) -> PyResult<Solution> {
        let (parts, matcher) = (self.0.clone(), method.matcher()?);
        running.run(py, move |run| -> Result<_> {
            let problem = parts.problem()?;
            let (solution, note) = match bound {
                true => graphmatch::solve_and_bound(&*matcher, &problem, run)?,
                false => (matcher.solve(&problem, run)?, None),
            };
            Ok(Solution::of(parts.clone(), solution, note))
        })
    }

    /// The measures of `pairs`, as JSON.
    fn score(&self, py: Python, pairs: Pairs, truth: Option<Pairs>) -> PyResult<String> {
        let parts = self.0.clone();
        Running::default().run(py, move |_| -> Result<_> {
            let truth = truth.map(|truth| parts.matching(truth)).transpose()?;
            let measures = io::measures(&parts.problem()?, &parts.matching(pairs)?, truth.as_ref());
            Ok(measures.into_iter().collect::<serde_json::Value>().to_string())
        })
    }

    fn distance(
        &self,
        py: Python,
        costs: Changes,
        labels: Option<[Vec<usize>; 2]>,
        bound: bool,
        running: Running,
    ) -> PyResult<(Proved, Vec<Step>)> {
        let (parts, costs) =
            (self.0.clone(), graphmatch::edit_costs(&borrowed(&costs)).map_err(refused)?);
        let labels = labels.map(|[of_a, of_b]| Labels::new(&of_a, &of_b));
        let answer = running.run(py, move |run| {
            let qap = Qap::with_semidefinite(bound);
            graphmatch::distance(&qap, &parts.problem()?, &costs, labels.as_ref(), run)
        })?;
        let steps = answer.edits.iter().map(|&(edit, cost)| {
            let (kind, nodes) = io::edit_parts(edit);
            (kind, nodes, cost)
        });
        Ok((proved(&answer.matching, answer.proof), steps.collect()))
    }
}
