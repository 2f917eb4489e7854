//! The graphs of a collection that lie nearest to a query.

mod description;
mod metric;
mod ranking;
mod screening;
mod square;

use gm_core::{Error, Graph, Matcher, Matching, Result, Run};

use crate::batch::spread;
use description::Description;
use metric::Metric;
use ranking::Query;

/// A graph that a search found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// Its place in the collection, counted from 0.
    pub graph: usize,
    /// The nodes and edges that are deleted and inserted, under `matching`, to turn the query into
    /// it. The edit distance is no more than this.
    pub distance: usize,
    /// The edit distance is no less than this.
    pub bound: usize,
    /// From the query's nodes to its own.
    pub matching: Matching,
}

/// A collection of graphs, prepared once for many searches. Only nodes and edges count: weights,
/// attributes and layers play no part in a distance.
pub struct Index {
    graphs: Vec<Graph>,
    descriptions: Vec<Description>,
    metric: Metric,
}

impl Index {
    /// The most nodes in a graph or a query, since each is described in O(n³) time.
    pub const MOST_NODES: usize = 2000;

    /// Describes each graph, and learns which differences between descriptions matter. Half an
    /// index is of no use, so it is an error if `run` stops first.
    pub fn new(graphs: Vec<Graph>, run: &Run) -> Result<Self> {
        let first = graphs.first().ok_or_else(|| Error::Invalid("there are no graphs".into()))?;
        graphs.iter().try_for_each(|graph| Self::check(graph, first))?;
        let descriptions = Description::of_each(&graphs, "describing the graphs", run)?;
        let metric = Metric::learn(&graphs, &descriptions, run)?;
        Ok(Self { graphs, descriptions, metric })
    }

    /// Refuses a `graph` that cannot be in one search with `other`.
    pub fn check(graph: &Graph, other: &Graph) -> Result<()> {
        let (nodes, most) = (graph.node_count(), Self::MOST_NODES);
        if nodes > most {
            return Err(Error::TooLarge(format!(
                "a search takes at most {most} nodes, not {nodes}"
            )));
        }
        if graph.is_bare_points() {
            return Err(Error::Invalid("a search compares edges, and a point set has none".into()));
        }
        gm_core::Problem::new(graph, other).map(drop)
    }

    /// The collection, in the order in which it was given.
    pub fn graphs(&self) -> &[Graph] {
        &self.graphs
    }

    /// The `count` nearest graphs that can be found, nearest first. A `matcher` is run on the last
    /// few candidates. Without one, the default matcher is run where the index's own falls short.
    pub fn search(
        &self,
        query: &Graph,
        count: usize,
        matcher: Option<&dyn Matcher>,
        run: &Run,
    ) -> Result<Vec<Hit>> {
        Self::check(query, &self.graphs[0])?;
        let description = Description::of(query)?;
        let count = count.min(self.graphs.len());
        Query { index: self, graph: query, description, count, matcher, run }.nearest()
    }

    /// As [`Self::search`] for each query, on all cores. A time limit is shared out among them.
    pub fn search_each(
        &self,
        queries: &[&Graph],
        count: usize,
        matcher: Option<&dyn Matcher>,
        run: &Run,
    ) -> Result<Vec<Vec<Hit>>> {
        queries.iter().try_for_each(|query| Self::check(query, &self.graphs[0]))?;
        let search = |query: &&Graph, run: &Run| self.search(query, count, matcher, run);
        spread(queries, "searching", run, search).into_iter().collect()
    }
}

/// The nodes and edges to delete and insert, if so many edges are `kept`.
fn edits(a: &Graph, b: &Graph, kept: usize) -> usize {
    a.node_count().abs_diff(b.node_count()) + a.edge_count() + b.edge_count() - 2 * kept
}
