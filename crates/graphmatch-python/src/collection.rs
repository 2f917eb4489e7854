//! Many graphs at once.

use std::sync::Arc;

use graphmatch::{Node, Result, collection, io};
use pyo3::prelude::*;

use crate::graph::Graph;
use crate::problem::{Choice, Pairs, Problem};
use crate::solution::{Solution, finding_word};
use crate::work::Running;

fn shared(graphs: Vec<PyRef<Graph>>) -> Vec<Arc<graphmatch::Graph>> {
    graphs.iter().map(|graph| graph.0.clone()).collect()
}

#[pyfunction]
pub(crate) fn match_pairs(
    py: Python,
    problems: Vec<PyRef<Problem>>,
    method: Choice,
    running: Running,
) -> PyResult<Vec<Solution>> {
    let matcher = method.matcher()?;
    let parts: Vec<_> = problems.iter().map(|problem| problem.0.clone()).collect();
    running.run(py, move |run| -> std::result::Result<_, String> {
        let of_pair = |place: usize| move |error| format!("pair {place}: {error}");
        let problems =
            parts.iter().enumerate().map(|(k, parts)| parts.problem().map_err(of_pair(k)));
        let problems = problems.collect::<std::result::Result<Vec<_>, _>>()?;
        let solutions = collection::match_pairs(&problems, &*matcher, run).into_iter().enumerate();
        let held = solutions.map(|(k, solution)| {
            Ok(Solution::of(parts[k].clone(), solution.map_err(of_pair(k))?, None))
        });
        held.collect()
    })
}

/// The rows, their support, each finding with its two graphs, and why the run stopped.
type Alignment =
    (Vec<Vec<Option<Node>>>, Vec<Option<f32>>, Vec<(usize, usize, &'static str)>, &'static str);

#[pyfunction]
pub(crate) fn align(
    py: Python,
    graphs: Vec<PyRef<Graph>>,
    method: Choice,
    running: Running,
) -> PyResult<Alignment> {
    let (graphs, matcher) = (shared(graphs), method.matcher()?);
    let alignment = running.run(py, move |run| {
        collection::align(&graphs.iter().map(|graph| &**graph).collect::<Vec<_>>(), &*matcher, run)
    })?;
    let findings = alignment.findings().iter();
    let findings = findings.filter_map(|([a, b], finding)| Some((*a, *b, finding_word(finding)?)));
    let stop = io::stop_word(alignment.stop());
    Ok((alignment.rows().into(), alignment.support().into(), findings.collect(), stop))
}

#[pyclass(frozen, module = "graphmatch._native")]
pub struct Index(Arc<collection::Index>);

/// A graph's place, its distance, the bound, and the pairs.
type Hit = (usize, usize, usize, Pairs);

#[pymethods]
impl Index {
    #[new]
    fn new(py: Python, graphs: Vec<PyRef<Graph>>, running: Running) -> PyResult<Self> {
        let graphs = shared(graphs);
        running.run(py, move |run| -> Result<_> {
            let graphs = graphs.into_iter().map(Arc::unwrap_or_clone).collect();
            Ok(Self(Arc::new(collection::Index::new(graphs, run)?)))
        })
    }

    fn search(
        &self,
        py: Python,
        queries: Vec<PyRef<Graph>>,
        count: usize,
        method: Option<Choice>,
        running: Running,
    ) -> PyResult<Vec<Vec<Hit>>> {
        let (index, queries) = (self.0.clone(), shared(queries));
        let matcher = method.map(|method| method.matcher()).transpose()?;
        let hits = running.run(py, move |run| {
            let queries: Vec<_> = queries.iter().map(|query| &**query).collect();
            index.search_each(&queries, count, matcher.as_deref(), run)
        })?;
        let plain = |hit: &collection::Hit| {
            (hit.graph, hit.distance, hit.bound, hit.matching.pairs().collect())
        };
        Ok(hits.iter().map(|hits| hits.iter().map(plain).collect()).collect())
    }
}
