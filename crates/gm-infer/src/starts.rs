//! Chooses, from the input, the ways in which starts are found.

use gm_core::{Matching, Node, Result, Run};
use gm_model::{Model, Noise, Scorer, knob};

use crate::dense;
use crate::{shapes, sparse};

/// Matchings for the sampler to improve, each with the name of the way that found it.
#[derive(Default)]
pub(crate) struct Starts {
    matchings: Vec<Matching>,
    approaches: Vec<&'static str>,
}

impl Starts {
    pub(crate) fn find(model: &Model, run: &Run) -> Result<Self> {
        let mut starts = Self::default();
        let pairs = model.a.node_count() * model.b.node_count();
        let is_small = pairs <= knob!("DENSE", 2_250_000) as usize;
        if is_small {
            starts.add_dense(model, run)?;
        } else {
            starts.add("anchors among hubs", sparse::from_hubs(model, run)?);
        }
        if shapes::suit(model) {
            for start in &mut starts.matchings {
                *start = shapes::repaired(model, &start.pairs().collect::<Vec<_>>(), 0, run);
            }
            starts.add("grown patches", shapes::starts(model, run));
        }
        if !is_small && !starts.explain_most(model, run) {
            starts.add("anchors by signature", [sparse::from_signatures(model, run)]);
        }
        if !is_small
            && pairs <= knob!("DENSE2", 25_000_000) as usize
            && !starts.explain_most(model, run)
        {
            starts.add_dense(model, run)?;
        }
        let most = starts.matchings.iter().map(Matching::len).max().unwrap_or(0);
        (starts.matchings, starts.approaches) = starts
            .matchings
            .into_iter()
            .zip(starts.approaches)
            .filter(|s| s.0.len() * 4 >= most)
            .unzip();
        if starts.matchings.is_empty() {
            starts.add("known pairs", [model.known().clone()]);
        }
        Ok(starts)
    }

    fn add_dense(&mut self, model: &Model, run: &Run) -> Result<()> {
        let [ours, theirs] = [&model.a, &model.b].map(|side| side.nodes().collect::<Vec<Node>>());
        self.add("dense beliefs", dense::rivals(model, [&ours, &theirs], 0.0, run)?);
        Ok(())
    }

    fn add(&mut self, approach: &'static str, matchings: impl IntoIterator<Item = Matching>) {
        self.matchings.extend(matchings);
        self.approaches.resize(self.matchings.len(), approach);
    }

    /// Whether some start is good enough that slower ways need not be tried.
    fn explain_most(&self, model: &Model, run: &Run) -> bool {
        let nodes = model.a.node_count().min(model.b.node_count());
        run.should_stop()
            || self.matchings.iter().any(|start| {
                2 * start.len() > nodes
                    && Scorer::new(model).score(&Noise::estimate(model, start), start) > 0.0
            })
    }

    pub(crate) fn matchings(&self) -> &[Matching] {
        &self.matchings
    }

    pub(crate) fn approach(&self, start: usize) -> &'static str {
        self.approaches[start]
    }
}
