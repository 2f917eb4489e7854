//! Chooses, from the input, the ways in which starts are found.

use gm_core::{Matching, Result, Run};
use gm_model::{Model, Noise, Scorer};
use rayon::prelude::*;

use crate::dense;
use crate::{shapes, sparse};

/// Where no anchors spread, the dense form is tried on up to this many pairs, at 8 bytes each.
const MOST_PAIRS_AS_LAST_RESORT: usize = 25_000_000;

/// Matchings for the sampler to improve, each with the name of the way that found it.
#[derive(Default)]
pub(crate) struct Starts {
    matchings: Vec<Matching>,
    approaches: Vec<&'static str>,
    /// The pairs from which some of them spread.
    anchors: Vec<Matching>,
}

impl Starts {
    /// Starts of its own, and one that is `given`.
    pub(crate) fn find(model: &Model, given: Option<Matching>, run: &Run) -> Result<Self> {
        let mut starts = Self::default();
        starts.add("edges first, then what is known", given);
        if model.knowledge().has_clues() {
            starts.add("anchors from what is known", [sparse::from_knowledge(model, run)]);
        }
        let pairs = model.a.node_count() * model.b.node_count();
        let fits_dense = pairs <= dense::MOST_PAIRS;
        if fits_dense {
            starts.add_dense(model, run)?;
        } else {
            starts.anchors = sparse::anchors_among_hubs(model, run)?;
            starts.add("anchors among hubs", sparse::from_hubs(model, &starts.anchors, run)?);
        }
        if shapes::suit(model) {
            starts.matchings.par_iter_mut().for_each(|start| {
                *start = shapes::repaired(model, &start.pairs().collect::<Vec<_>>(), 0, run)
            });
            starts.add("grown patches", shapes::starts(model, run));
        }
        if !fits_dense && !starts.explain_most(model, run) {
            let anchors = sparse::anchors_by_signature(model, run);
            starts.add("anchors by signature", [sparse::from_anchors(model, &anchors, run)]);
            starts.anchors = vec![anchors];
        }
        if shapes::can_grow(model) && !shapes::suit(model) && !starts.explain_most(model, run) {
            starts.add("grown patches", shapes::starts(model, run));
        }
        if !fits_dense && pairs <= MOST_PAIRS_AS_LAST_RESORT && !starts.explain_most(model, run) {
            starts.add_dense(model, run)?;
        }
        starts.drop_stunted();
        let complete = |start: &mut Matching| *start = shapes::with_islands(model, start, run);
        starts.matchings.par_iter_mut().for_each(complete);
        if starts.matchings.is_empty() {
            starts.add("known pairs", [model.known().clone()]);
        }
        Ok(starts)
    }

    fn add_dense(&mut self, model: &Model, run: &Run) -> Result<()> {
        self.add("dense beliefs", dense::Subgraphs::whole(model).rivals(0.0, run)?);
        Ok(())
    }

    /// A start that hardly grew costs nothing in log-probability, and so would beat a large one that
    /// still needs settling.
    fn drop_stunted(&mut self) {
        let most = self.matchings.iter().map(Matching::len).max().unwrap_or(0);
        let all = self.matchings.drain(..).zip(self.approaches.drain(..));
        (self.matchings, self.approaches) = all.filter(|start| 4 * start.0.len() >= most).unzip();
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

    pub(crate) fn anchors(&self) -> &[Matching] {
        &self.anchors
    }

    pub(crate) fn approach(&self, start: usize) -> &'static str {
        self.approaches[start]
    }
}
