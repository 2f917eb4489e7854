//! Softassign without kernels.

use gm_core::{Graph, Matcher, Node, Problem, Result, Run, Scope, Solution};
use ndarray::Array1;
use serde::{Deserialize, Serialize};

use crate::annealing::{END, RATE, START, Schedule};
use crate::energy::QuadraticEnergy;

const SCOPE: Scope =
    Scope::dense("softassign").with_direction().with_signed_weights().with_known_pairs();

/// Graduated assignment with slack: anneals a soft matching towards one that keeps many edges, and
/// rounds it by linear assignment. Each update takes O(edges × nodes) time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Softassign {
    /// Prefers pairs of like degree, each as a share of its graph's mean. Default: false.
    pub degrees: bool,
    /// The first inverse temperature. Default: 0.5.
    pub start: f64,
    /// The last inverse temperature. Default: 10.
    pub end: f64,
    /// The factor from one inverse temperature to the next. Default: 1.075.
    pub rate: f64,
}

impl Default for Softassign {
    fn default() -> Self {
        Self { degrees: false, start: START, end: END, rate: RATE }
    }
}

impl Matcher for Softassign {
    fn solve(&self, problem: &Problem, run: &Run) -> Result<Solution> {
        let schedule = Schedule::new(self.start, self.end, self.rate)?;
        gm_delaunay::solve_on_edges(SCOPE, problem, run, |problem| {
            let mut energy = QuadraticEnergy::of_edges(problem);
            if self.degrees {
                energy = energy.weighted_by([problem.a(), problem.b()].map(relative_degrees));
            }
            let matches = schedule.anneal(energy, problem.known_pairs(), run);
            gm_assign::round(matches.view(), problem.known_pairs(), run)
        })
    }
}

fn relative_degrees(graph: &Graph) -> Array1<f64> {
    let degree = |node: Node| graph.outgoing().degree(node) + graph.incoming().degree(node);
    let degrees: Array1<f64> = graph.nodes().map(|node| degree(node) as f64).collect();
    let mean = degrees.mean().filter(|&mean| mean > 0.0).unwrap_or(1.0);
    degrees / mean
}
