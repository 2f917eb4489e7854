//! The inputs that a method takes, and its refusal of the rest.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use crate::{Error, Graph, Problem, Result};

/// The name of the method that is used when none is named. It takes what the others refuse.
pub const DEFAULT_METHOD: &str = "auto";

/// The parts of a [`Problem`] that a method can honour.
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    method: &'static str,
    most_nodes: usize,
    direction: bool,
    lowest_weight: Option<f64>,
    known_pairs: bool,
}

impl Scope {
    /// The most nodes for a method that holds n × n matrices and takes n³ time.
    pub const MOST_DENSE_NODES: usize = 4000;

    /// A `method` for undirected graphs of up to [`Self::MOST_DENSE_NODES`] nodes, without weights
    /// or known pairs.
    pub const fn dense(method: &'static str) -> Self {
        let most_nodes = Self::MOST_DENSE_NODES;
        Self { method, most_nodes, direction: false, lowest_weight: None, known_pairs: false }
    }

    /// Takes graphs of up to this many nodes.
    pub const fn with_most_nodes(self, most_nodes: usize) -> Self {
        Self { most_nodes, ..self }
    }

    /// Takes directed graphs too.
    pub const fn with_direction(self) -> Self {
        Self { direction: true, ..self }
    }

    /// Takes weights of zero or more.
    pub const fn with_weights(self) -> Self {
        Self { lowest_weight: Some(0.0), ..self }
    }

    /// Takes weights of either sign.
    pub const fn with_signed_weights(self) -> Self {
        Self { lowest_weight: Some(f64::MIN), ..self }
    }

    /// Takes known pairs.
    pub const fn with_known_pairs(self) -> Self {
        Self { known_pairs: true, ..self }
    }

    /// Refuses a problem that lies outside the scope.
    pub fn check(&self, problem: &Problem) -> Result<()> {
        if !self.known_pairs && !problem.known_pairs().is_empty() {
            return Err(self.refusal("cannot use known pairs"));
        }
        let knowledge = [
            ("forbidden pairs", !problem.forbidden_pairs().is_empty()),
            ("a prior", !problem.prior().is_empty()),
            ("node attributes", !problem.shared_attributes().is_empty()),
            ("several kinds of edge", problem.shared_layers().len() > 1),
        ];
        if let Some((what, _)) = knowledge.iter().find(|kind| kind.1) {
            return Err(self.refusal(format!("cannot use {what}")));
        }
        self.check_graph(problem.a())?;
        self.check_graph(problem.b())
    }

    fn check_graph(&self, graph: &Graph) -> Result<()> {
        let (nodes, most) = (graph.node_count(), self.most_nodes);
        if nodes > most {
            return Err(self.refusal(format!("takes at most {most} nodes, not {nodes}")));
        }
        if graph.is_directed() && !self.direction {
            return Err(self.refusal("needs undirected graphs"));
        }
        match (graph.outgoing().weights(), self.lowest_weight) {
            (Some(_), None) => Err(self.refusal("cannot use edge weights")),
            (Some(weights), Some(lowest)) if weights.iter().any(|&weight| weight < lowest) => {
                Err(self.refusal("cannot use negative weights"))
            }
            _ => Ok(()),
        }
    }

    /// The method's refusal. The `reason` follows its name: "needs graphs of equal size".
    pub fn refusal(&self, reason: impl Into<String>) -> Error {
        let (method, reason) = (self.method, reason.into());
        Error::Unsupported { method, reason, alternative: DEFAULT_METHOD }
    }
}

/// Refuses the setting `name` if its `value` is outside `range` or is no number.
pub fn check_setting<T: PartialOrd + Debug>(
    name: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    let (low, high) = range.into_inner();
    Err(Error::Invalid(format!("`{name}` must lie between {low:?} and {high:?}, not {value:?}")))
}
