//! One search: ever fewer candidates get ever more care.

use gm_core::{Graph, Matcher, Matching, Problem, Result, Run, edges_kept, most_edges_kept};
use gm_infer::Infer;
use rayon::prelude::*;

use super::description::Description;
use super::screening::{Schedule, Screened};
use super::{Hit, Index, edits};
use crate::batch::spread;

/// The candidates of each round, for graphs of up to [`SMALL`] nodes; larger ones take the place of
/// several. More find a copy more often, and take longer in proportion.
const GLANCED: usize = 3500;
const MATCHED: usize = 300;
const FINALISTS: usize = 24;
const SMALL: usize = 32;
/// Each round has at least this many more candidates than were asked for.
const SPARE: usize = 3;

const GLANCE: Schedule = Schedule { steps: 7, sharpness: [2.2, 3.8], bias: 1.2, jitter: 0.1 };
const MATCH: Schedule = Schedule { steps: 30, sharpness: [1.4, 3.5], bias: 0.7, jitter: 0.1 };
const RETRY: Schedule = Schedule { steps: 20, sharpness: [1.6, 3.5], bias: 0.7, jitter: 1.5 };
const RETRIES: u64 = 12;
/// A retry is worth polishing if it is at most this many edits behind.
const NEAR_MISS: usize = 2;

/// The edits that a candidate must save to overtake one whose rank by the vectors is e times
/// better. Higher trusts the vectors more, and the unfinished matches less.
const EDITS_PER_LOG_RANK: f32 = 3.5;
/// Past this size, the default matcher finds matches that the screening misses.
const MOST_NODES_WITHOUT_MATCHER: usize = 64;
/// And past this size, it is faster too.
const MOST_SCREENED_NODES: usize = 256;

pub(super) struct Query<'q> {
    pub index: &'q Index,
    pub graph: &'q Graph,
    pub description: Description,
    pub count: usize,
    pub matcher: Option<&'q dyn Matcher>,
    pub run: &'q Run,
}

struct Candidate {
    graph: usize,
    /// What its rank by the vectors adds to the estimate.
    handicap: f32,
    /// Of the edit distance.
    estimate: f32,
    /// Whether its vector is the query's. The screening is blind where all nodes look alike.
    may_be_copy: bool,
    hit: Option<Hit>,
}

impl Query<'_> {
    pub(super) fn nearest(&self) -> Result<Vec<Hit>> {
        let mut candidates = self.by_vector();
        let glanced = self.promising(&mut candidates, GLANCED);
        glanced.par_iter_mut().for_each(|candidate| self.glance(candidate));
        let matched = self.promising(glanced, MATCHED);
        matched.par_iter_mut().try_for_each(|candidate| self.match_once(candidate))?;
        let finalists = self.promising(matched, FINALISTS);
        let finished = spread(finalists, "matching", self.run, |one, run| self.finish(one, run));

        let others = candidates.into_iter().skip(finished.len()).filter_map(|other| other.hit);
        let mut hits = finished.into_iter().chain(others.map(Ok)).collect::<Result<Vec<_>>>()?;
        hits.sort_by_key(|hit| hit.distance);
        hits.truncate(self.count);
        Ok(hits)
    }

    fn by_vector(&self) -> Vec<Candidate> {
        let is_copy = |&graph: &usize| self.index.descriptions[graph].is_like(&self.description);
        let ranked = self.index.metric.nearest_first(&self.description.vector);
        let copies: Vec<_> = (0..ranked.len()).filter(is_copy).take(self.count + SPARE).collect();
        let candidate = |(rank, graph): (usize, usize)| Candidate {
            graph,
            handicap: EDITS_PER_LOG_RANK * (rank as f32).ln_1p(),
            estimate: 0.0,
            may_be_copy: copies.binary_search(&graph).is_ok(),
            hit: None,
        };
        ranked.into_iter().enumerate().map(candidate).collect()
    }

    /// Sorts the `candidates`, and returns as many of the best as `room` small graphs are worth.
    fn promising<'c>(&self, candidates: &'c mut [Candidate], room: usize) -> &'c mut [Candidate] {
        let key =
            |one: &Candidate| if one.may_be_copy { f32::MIN } else { one.estimate + one.handicap };
        candidates.sort_by(|x, y| key(x).total_cmp(&key(y)));
        let mut used = 0;
        let fitting = candidates.iter().take_while(|candidate| {
            used += self.size(candidate).div_ceil(SMALL).pow(2);
            used <= room
        });
        let count = fitting.count().max(self.count + SPARE).min(candidates.len());
        &mut candidates[..count]
    }

    fn other(&self, candidate: &Candidate) -> &Graph {
        &self.index.graphs[candidate.graph]
    }

    fn size(&self, candidate: &Candidate) -> usize {
        self.graph.node_count().max(self.other(candidate).node_count())
    }

    fn bound(&self, candidate: &Candidate) -> usize {
        let other = self.other(candidate);
        edits(self.graph, other, most_edges_kept(self.graph, other))
    }

    fn screen(&self, candidate: &Candidate, schedule: Schedule, attempt: u64) -> Option<Screened> {
        let descriptions = [&self.description, &self.index.descriptions[candidate.graph]];
        let graphs = [self.graph, self.other(candidate)];
        (self.size(candidate) <= MOST_SCREENED_NODES && !self.run.should_stop())
            .then(|| schedule.compare(graphs, descriptions, self.run.random(attempt)))
    }

    fn glance(&self, candidate: &mut Candidate) {
        candidate.estimate = match self.screen(candidate, GLANCE, 0) {
            Some(screened) => screened.distance,
            None if self.run.should_stop() => f32::INFINITY,
            None => self.bound(candidate) as f32,
        };
    }

    fn match_once(&self, candidate: &mut Candidate) -> Result<()> {
        if let Some(screened) = self.screen(candidate, MATCH, 0) {
            let hit = self.hit(candidate, screened.matching()?);
            (candidate.estimate, candidate.hit) = (hit.distance as f32, Some(hit));
        }
        Ok(())
    }

    /// The best of several more attempts, unless one meets the bound.
    fn finish(&self, candidate: &Candidate, run: &Run) -> Result<Hit> {
        let mut hits: Vec<Hit> = Vec::new();
        if let Some(hit) = &candidate.hit {
            hits.push(self.polished(candidate, &hit.matching, run)?);
        }
        let is_open = |hits: &[Hit]| hits.iter().all(|hit| hit.distance > hit.bound);
        let is_small = self.size(candidate) <= MOST_NODES_WITHOUT_MATCHER;
        for attempt in (1..=RETRIES).filter(|_| is_small) {
            let screened = is_open(&hits).then(|| self.screen(candidate, RETRY, attempt));
            let Some(screened) = screened.flatten() else { break };
            let hit = self.hit(candidate, screened.matching()?);
            if hits.iter().all(|earlier| hit.distance <= earlier.distance + NEAR_MISS) {
                hits.push(self.polished(candidate, &hit.matching, run)?);
            }
        }
        let (default, needs_one) = (Infer::default(), !is_small || candidate.may_be_copy);
        let matcher = self.matcher.or((needs_one || hits.is_empty()).then_some(&default));
        if let Some(matcher) = matcher.filter(|_| is_open(&hits)) {
            let solution = matcher.solve(&Problem::new(self.graph, self.other(candidate))?, run)?;
            hits.push(self.polished(candidate, solution.matching(), run)?);
        }
        Ok(hits.into_iter().min_by_key(|hit| hit.distance).expect("there was an attempt"))
    }

    fn polished(&self, candidate: &Candidate, start: &Matching, run: &Run) -> Result<Hit> {
        let problem = Problem::new(self.graph, self.other(candidate))?;
        Ok(self.hit(candidate, gm_qap::keep_more_edges(&problem, start, run)?))
    }

    /// The `matching` pairs every node of the smaller graph.
    fn hit(&self, candidate: &Candidate, matching: Matching) -> Hit {
        let other = self.other(candidate);
        let distance = edits(self.graph, other, edges_kept(self.graph, other, &matching));
        Hit { graph: candidate.graph, distance, bound: self.bound(candidate), matching }
    }
}
