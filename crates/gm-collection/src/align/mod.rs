//! One matching across many graphs.

mod consensus;
mod growth;
mod table;
mod votes;

use gm_core::{Error, Finding, Graph, Matcher, Matching, Node, Problem, Result, Run, Stop};

use crate::batch::match_pairs;
use votes::Votes;

/// Each graph is matched with this many that follow it, and so with twice as many in all. More
/// outvote more errors, and take longer in proportion.
const LINKS_PER_GRAPH: usize = 6;

/// The share of a time limit for matching pairs. The rest is for making them agree.
const PAIRS_SHARE: f64 = 0.7;

/// Rows of nodes that are the same, with a column for each graph. Every node is in exactly one row,
/// so following partners around any cycle of graphs leads back to the start.
#[derive(Clone, Debug, PartialEq)]
pub struct Alignment {
    rows: Vec<Vec<Option<Node>>>,
    support: Vec<Option<f32>>,
    findings: Vec<([usize; 2], Finding)>,
    stop: Stop,
}

impl Alignment {
    /// Each row's node in each graph, if it has one.
    pub fn rows(&self) -> &[Vec<Option<Node>>] {
        &self.rows
    }

    /// For each row, how far the matches of two graphs at a time bear it out, from 0 to 1. A row of
    /// one node has none. It is no probability.
    pub fn support(&self) -> &[Option<f32>] {
        &self.support
    }

    /// The pairs that the rows give between two of the graphs, counted from 0.
    pub fn between(&self, first: usize, second: usize) -> Matching {
        let nodes = |graph: usize| self.rows.iter().filter(|row| row[graph].is_some()).count();
        let pairs = self.rows.iter().filter_map(|row| row[first].zip(row[second]));
        Matching::from_pairs(nodes(first), nodes(second), pairs).expect("a node is in one row")
    }

    /// What the matcher warned of, each with the two graphs that it was matching.
    pub fn findings(&self) -> &[([usize; 2], Finding)] {
        &self.findings
    }

    /// Why the run ended.
    pub fn stop(&self) -> Stop {
        self.stop
    }
}

/// Matches two or more graphs, or point sets, all at once. `matcher` matches two at a time, and its
/// refusal of any two is the error. A node may be missing from any of the graphs.
pub fn align(graphs: &[&Graph], matcher: &dyn Matcher, run: &Run) -> Result<Alignment> {
    if graphs.len() < 2 {
        return Err(Error::Invalid("an alignment needs two or more graphs".into()));
    }
    let links = links(graphs.len());
    let problems = links.iter().map(|&[first, second]| Problem::new(graphs[first], graphs[second]));
    let problems = problems.collect::<Result<Vec<_>>>()?;
    let solutions = match_pairs(&problems, matcher, &run.with_share_of_time(PAIRS_SHARE));
    let solutions = solutions.into_iter().collect::<Result<Vec<_>>>()?;

    let votes = Votes::new(graphs, &links, &solutions);
    let table = growth::best_table(graphs, &votes, run)?;

    let support = votes.support(&table);
    let (support, rows) =
        table.rows().into_iter().map(|(row, nodes)| (support[row as usize], nodes)).unzip();
    let findings = links.iter().zip(&solutions).flat_map(|(&link, solution)| {
        solution.findings().iter().map(move |finding| (link, finding.clone()))
    });
    let mut stops = std::iter::once(run.stop()).chain(solutions.iter().map(|one| one.stop()));
    let stop = stops.find(|&stop| stop != Stop::Finished).unwrap_or(Stop::Finished);
    Ok(Alignment { rows, support, findings: findings.collect(), stop })
}

/// All pairs of a few graphs. Among many, each is paired with the next, and with others ever
/// farther around the ring, so that errors do not build up along a sequence.
fn links(graphs: usize) -> Vec<[usize; 2]> {
    let (farthest, mut step, mut links) = ((graphs / 2) as f64, 0, Vec::new());
    for link in 0..LINKS_PER_GRAPH.min(graphs / 2) {
        let spaced = farthest.powf(link as f64 / LINKS_PER_GRAPH as f64);
        step = (spaced as usize).max(step + 1);
        let ends = |first| [first, (first + step) % graphs];
        links.extend((0..graphs).map(ends).map(|[x, y]| [x.min(y), x.max(y)]));
    }
    links.sort_unstable();
    links.dedup();
    links
}
