//! Weights without their unit.

use std::borrow::Cow;

use crate::Graph;

impl Graph {
    /// The graph with its weights scaled to a root mean square of one, so that each of two graphs
    /// may have its own unit.
    pub fn with_unit_weights(&self) -> Cow<'_, Self> {
        let weights = self.outgoing().weights().unwrap_or_default();
        let largest = weights.iter().fold(0.0, |largest, weight| weight.abs().max(largest));
        if largest == 0.0 {
            return Cow::Borrowed(self);
        }
        let squares: f64 = weights.iter().map(|weight| (weight / largest).powi(2)).sum();
        let typical = (squares / weights.len() as f64).sqrt();
        let edges = self.edges().map(|(from, to, weight)| (from, to, weight / largest / typical));
        let scaled = Self::from_weighted_edges(self.node_count(), self.direction(), edges);
        Cow::Owned(scaled.expect("the edges come from a graph, and the weights are finite"))
    }
}
