//! A graph as its file lists it, before its direction is settled and its repeats are merged.

use gm_core::Direction::{Directed, Undirected};
use gm_core::{Direction, Graph, Names, Node};
use ndarray::Array2;

use crate::Columns;
use crate::attributes::NodeFields;
use crate::error::{Fault, Parsed};
use crate::name_index::NameIndex;
use crate::table::plain;

/// More kinds of edge than this are remarks on single edges, and each layer costs time and memory.
const MOST_LAYERS: usize = 16;

/// The layer of the edges that have no kind, where others have one.
const NO_KIND: &str = "other";

/// The lists that tell more of each edge may end early: the rest of the edges have the default.
#[derive(Default)]
pub(crate) struct Draft {
    pub names: Names,
    pub edges: Vec<(Node, Node)>,
    pub weights: Vec<f64>,
    pub kinds: Kinds,
    /// What the file says of all its edges.
    pub direction: Option<Direction>,
    /// What it says of single edges.
    pub directions: Vec<Option<Direction>>,
    pub fields: NodeFields,
    pub points: Option<Array2<f64>>,
    pub notes: Vec<String>,
}

#[derive(Default)]
pub(crate) struct Kinds {
    names: NameIndex,
    of_edges: Vec<Node>,
}

impl Kinds {
    /// Edges must come in their order.
    pub(crate) fn set(&mut self, edge: usize, kind: &str) {
        self.fill(edge);
        let kind = if kind.is_empty() { NO_KIND } else { kind };
        let layer = self.names.find(kind).unwrap_or_else(|| self.names.node(&plain(kind)));
        self.of_edges.push(layer);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.of_edges.is_empty()
    }

    fn fill(&mut self, edges: usize) {
        if self.of_edges.len() < edges {
            self.of_edges.resize(edges, self.names.node(NO_KIND));
        }
    }
}

impl Draft {
    /// Adds an edge, and returns its place.
    pub(crate) fn add(&mut self, from: Node, to: Node, weight: Option<f64>) -> usize {
        if let Some(weight) = weight {
            self.weights.resize(self.edges.len(), 1.0);
            self.weights.push(weight);
        }
        self.edges.push((from, to));
        self.edges.len() - 1
    }

    /// Gives every edge a weight, if any has one.
    pub(crate) fn fill_weights(&mut self) {
        if !self.weights.is_empty() {
            self.weights.resize(self.edges.len(), 1.0);
        }
    }

    /// Edges must come in their order.
    pub(crate) fn orient(&mut self, edge: usize, direction: Direction) {
        self.directions.resize(edge, None);
        self.directions.push(Some(direction));
    }

    fn direction_of(&self, edge: usize) -> Option<Direction> {
        self.directions.get(edge).copied().flatten().or(self.direction)
    }

    /// Whether the file says of any edge that it has this direction.
    fn states(&self, direction: Direction) -> bool {
        let telling = self.edges.len().min(self.directions.len() + 1).max(1);
        (0..telling).any(|edge| self.direction_of(edge) == Some(direction))
    }

    /// A graph with edges of both sorts is directed.
    pub(crate) fn stated_direction(&self) -> Option<Direction> {
        [Directed, Undirected].into_iter().find(|&direction| self.states(direction))
    }

    pub(crate) fn keep_only(&mut self, columns: &Columns) {
        if columns.weight.is_none() {
            self.weights = Vec::new();
        }
        if columns.kind.is_none() {
            self.kinds = Kinds::default();
        }
    }

    /// The graph, and the notes on it.
    pub(crate) fn build(mut self, direction: Direction) -> Parsed<(Graph, Vec<String>)> {
        let mut notes = std::mem::take(&mut self.notes);
        if let Some(points) = self.points.take() {
            return self.describe(Graph::from_points(points), notes);
        }
        self.fill_weights();
        let is_mirrored = direction == Directed && self.states(Undirected);
        if is_mirrored {
            notes.push("each undirected edge was read as one edge in each direction".into());
        }
        let mut merged = 0;
        let graph = match self.take_layers(&mut notes) {
            Some((names, of_edges)) => {
                let layers = (0..).zip(names.iter()).map(|(layer, name)| {
                    let is_in = |edge: usize| of_edges[edge] == layer;
                    Ok((name.into(), self.part(direction, is_in, &mut merged)?))
                });
                layers.collect::<gm_core::Result<_>>().and_then(Graph::from_layers)
            }
            None if is_mirrored => self.part(direction, |_| true, &mut merged),
            None => {
                let (edges, weights) = (std::mem::take(&mut self.edges), &self.weights);
                merge(self.names.len(), direction, edges, weights, &mut merged)
            }
        };
        if merged > 0 {
            let cause = if direction == Directed { "" } else { ", in either direction," };
            notes.push(format!("rows that repeat an edge{cause} were merged: {merged}"));
        }
        self.describe(graph, notes)
    }

    fn describe(
        self,
        graph: gm_core::Result<Graph>,
        mut notes: Vec<String>,
    ) -> Parsed<(Graph, Vec<String>)> {
        let mut graph = graph.map_err(Fault::whole)?;
        for (name, values) in self.fields.into_attributes(&self.names, &mut notes)? {
            graph = graph.with_attribute(name, values).map_err(Fault::whole)?;
        }
        Ok((graph.with_names(self.names).map_err(Fault::whole)?, notes))
    }

    /// The names of the layers and the layer of each edge, if there are a few.
    fn take_layers(&mut self, notes: &mut Vec<String>) -> Option<(Names, Vec<Node>)> {
        if self.kinds.is_empty() {
            return None;
        }
        self.kinds.fill(self.edges.len());
        let Kinds { names, of_edges } = std::mem::take(&mut self.kinds);
        if names.len() > MOST_LAYERS {
            notes.push(format!(
                "the {} kinds of edge were read as one, since at most {MOST_LAYERS} are told apart",
                names.len()
            ));
        }
        (2..=MOST_LAYERS).contains(&names.len()).then(|| (names.into_names(), of_edges))
    }

    /// The graph of the edges that are `in` it. In a directed one, undirected edges lead both ways.
    fn part(
        &self,
        direction: Direction,
        is_in: impl Fn(usize) -> bool,
        merged: &mut usize,
    ) -> gm_core::Result<Graph> {
        let select = |is_mirrored: bool| -> (Vec<_>, Vec<_>) {
            let chosen = (0..self.edges.len()).filter(|&edge| {
                let mirrors = direction == Directed && self.direction_of(edge) == Some(Undirected);
                is_in(edge) && mirrors == is_mirrored
            });
            let weights = chosen.clone().filter_map(|edge| self.weights.get(edge).copied());
            (chosen.map(|edge| self.edges[edge]).collect(), weights.collect())
        };
        let ((mut edges, mut weights), both_ways) = (select(false), select(true));
        let both_ways = merge(self.names.len(), Undirected, both_ways.0, &both_ways.1, merged)?;
        edges.extend(both_ways.outgoing().arcs().map(|(from, to, _)| (from, to)));
        weights.extend(both_ways.outgoing().weights().unwrap_or_default());
        merge(self.names.len(), direction, edges, &weights, merged)
    }
}

/// The graph of `edges`. Those that repeat another are counted in `merged`.
fn merge(
    nodes: usize,
    direction: Direction,
    edges: Vec<(Node, Node)>,
    weights: &[f64],
    merged: &mut usize,
) -> gm_core::Result<Graph> {
    let rows = edges.len();
    let graph = if weights.is_empty() {
        Graph::from_edges(nodes, direction, edges)?
    } else {
        let edges = edges.into_iter().zip(weights);
        Graph::from_weighted_edges(nodes, direction, edges.map(|((a, b), &w)| (a, b, w)))?
    };
    *merged += rows - graph.edge_count();
    Ok(graph)
}
