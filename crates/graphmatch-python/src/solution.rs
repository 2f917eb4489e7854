//! An answer that Python holds, and the plain parts into which it pickles.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use graphmatch::draw::{Report, Verdict};
use graphmatch::io::{self, Destination, TableStyle};
use graphmatch::{Candidate, Finding, Node, Result, Run, Stop};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::errors::refused;
use crate::problem::{Pairs, Parts, Problem};
use crate::work::Running;

const FINDINGS: [(&str, Finding); 3] = [
    ("no_real_match", Finding::NoRealMatch),
    ("rival_answer", Finding::RivalAnswer),
    ("mirror_image", Finding::MirrorImage),
];

pub(crate) fn finding_word(finding: &Finding) -> Option<&'static str> {
    FINDINGS.iter().find(|known| known.1 == *finding).map(|known| known.0)
}

/// The likely partners of each node of A, with their probabilities.
type Candidates = Option<Vec<Vec<(Node, f32)>>>;

#[pyclass(frozen, module = "graphmatch._native")]
pub struct Solution {
    parts: Arc<Parts>,
    solution: Arc<graphmatch::Solution>,
    #[pyo3(get)]
    approach: Option<String>,
    /// Why a bound that was asked for was not computed.
    #[pyo3(get)]
    note: Option<String>,
}

impl Solution {
    pub fn of(parts: Arc<Parts>, solution: graphmatch::Solution, note: Option<String>) -> Self {
        let approach = solution.approach().map(String::from);
        Self { parts, solution: Arc::new(solution), approach, note }
    }
}

/// A run that has ended for this reason.
fn ended(stop: &str) -> Run {
    match stop {
        _ if stop == io::stop_word(Stop::Finished) => Run::default(),
        _ if stop == io::stop_word(Stop::TimeLimit) => {
            Run::default().with_time_limit(Duration::ZERO)
        }
        _ => Run::default().with_cancellation(Arc::new(AtomicBool::new(true))),
    }
}

#[pymethods]
impl Solution {
    #[new]
    fn new(
        py: Python,
        problem: &Problem,
        answer: (Pairs, Candidates, usize, String),
        findings: (Vec<String>, Pairs, Vec<String>),
        remarks: (Option<String>, Option<String>),
    ) -> PyResult<Self> {
        let (parts, (pairs, candidates, bound, stop)) = (problem.0.clone(), answer);
        Running::default().run(py, move |_| -> Result<_> {
            let matching = parts.matching(pairs)?;
            let mut solution =
                graphmatch::Solution::new(&parts.problem()?, matching, &ended(&stop))
                    .with_bound(bound);
            if let Some(lists) = candidates {
                let candidate = |&(node, probability): &_| Candidate { node, probability };
                let lists = lists.iter().map(|list| list.iter().map(candidate).collect());
                solution = solution.with_candidates(lists.collect());
            }
            let named =
                FINDINGS.into_iter().filter(|known| findings.0.iter().any(|word| word == known.0));
            let pairs = findings.1.iter().map(|&(a, b)| Finding::ContradictedPair { a, b });
            let findings = named
                .map(|known| known.1)
                .chain(pairs)
                .chain(findings.2.into_iter().map(Finding::UnusedKnowledge));
            let solution = findings.fold(solution, graphmatch::Solution::with_finding);
            Ok(Self { approach: remarks.0, ..Self::of(parts.clone(), solution, remarks.1) })
        })
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let answer = (self.pairs(), self.candidates(), self.bound(), self.stop());
        let findings = (self.findings(), self.contradicted(), self.unused());
        (Problem(self.parts.clone()), answer, findings, (&self.approach, &self.note))
            .into_pyobject(py)
    }

    fn pairs(&self) -> Pairs {
        self.solution.matching().pairs().collect()
    }

    /// That of each of the pairs, if the method has probabilities.
    fn confidence(&self) -> Option<Vec<f32>> {
        self.solution.matching().pairs().map(|(a, _)| self.solution.confidence(a)).collect()
    }

    fn candidates(&self) -> Candidates {
        let nodes = 0..self.solution.matching().sizes().0 as Node;
        let plain =
            |list: &[Candidate]| list.iter().map(|one| (one.node, one.probability)).collect();
        nodes.map(|a| self.solution.candidates(a).map(plain)).collect()
    }

    fn findings(&self) -> Vec<&'static str> {
        self.solution.findings().iter().filter_map(finding_word).collect()
    }

    fn contradicted(&self) -> Pairs {
        self.solution.contradicted_pairs().collect()
    }

    fn unused(&self) -> Vec<&str> {
        self.solution.unused_knowledge().collect()
    }

    /// The headline, the facts and the warnings.
    fn verdict(&self) -> PyResult<(&'static str, Vec<String>, Vec<String>)> {
        let verdict = Verdict::new(&self.parts.problem().map_err(refused)?, &self.solution);
        Ok((verdict.headline, verdict.facts, verdict.warnings))
    }

    /// The answer as the command writes it to a file with this `extension`.
    fn text(&self, py: Python, extension: String, notes: Vec<String>) -> PyResult<String> {
        let (parts, solution) = (self.parts.clone(), self.solution.clone());
        let more = serde_json::json!({"notes": notes});
        Running::default().run(py, move |_| -> std::result::Result<_, Box<dyn std::error::Error>> {
            let (problem, mut bytes) = (parts.problem()?, Vec::new());
            match extension.as_str() {
                "svg" => return Ok(Report::new(&problem, &solution).picture()),
                "html" | "htm" => {
                    return Ok(Report::new(&problem, &solution).with_notes(notes).page());
                }
                "json" => io::write_json(&mut bytes, &problem, &solution, more)?,
                "csv" => io::write_table(&mut bytes, &problem, &solution, TableStyle::Csv)?,
                _ => io::write_table(&mut bytes, &problem, &solution, TableStyle::Tsv)?,
            }
            Ok(String::from_utf8(bytes)?)
        })
    }

    /// Replaces the file only once the whole text is written.
    fn save(&self, py: Python, path: PathBuf, notes: Vec<String>) -> PyResult<()> {
        let destination = Destination::check(&path).map_err(refused)?;
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let text = self.text(py, extension, notes)?;
        Ok(py.detach(|| destination.write(|out: &mut dyn Write| out.write_all(text.as_bytes())))?)
    }

    #[getter]
    fn edges_kept(&self) -> usize {
        self.solution.edges_kept()
    }

    #[getter]
    fn bound(&self) -> usize {
        self.solution.bound()
    }

    #[getter]
    fn status(&self) -> &'static str {
        io::status_word(self.solution.status())
    }

    #[getter]
    fn stop(&self) -> &'static str {
        io::stop_word(self.solution.stop())
    }
}
