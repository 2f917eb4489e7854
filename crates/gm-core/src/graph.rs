//! A graph, checked once when it is built.

use std::borrow::Cow;

use ndarray::{Array2, ArrayView2, Axis};

use crate::{Adjacency, Attribute, Error, Names, Result};

/// A node's index in its graph.
pub type Node = u32;

/// The most nodes that a graph may have.
pub const MAX_NODES: usize = 200_000_000;

/// Whether an edge leads one way or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// `a b` and `b a` are the same edge.
    Undirected,
    /// `a b` leads from `a` to `b`.
    Directed,
}

/// A graph with optional weights, names, coordinates, attributes and layers. Loops and isolated
/// nodes are ordinary.
#[derive(Clone, Debug, PartialEq)]
pub struct Graph {
    outgoing: Adjacency,
    /// Present exactly when the graph is directed.
    incoming: Option<Adjacency>,
    edge_count: usize,
    names: Option<Names>,
    points: Option<Array2<f64>>,
    attributes: Vec<(String, Attribute)>,
    layers: Vec<(String, Graph)>,
}

impl Graph {
    /// A graph without weights. An edge listed more than once counts once.
    pub fn from_edges(
        nodes: usize,
        direction: Direction,
        edges: impl IntoIterator<Item = (Node, Node)>,
    ) -> Result<Self> {
        let edges: Vec<_> = edges.into_iter().collect();
        let forward = edges.iter().copied();
        check_ends(nodes, forward.clone())?;
        let outgoing = match direction {
            Direction::Directed => Adjacency::plain(nodes, forward),
            Direction::Undirected => {
                Adjacency::plain(nodes, forward.flat_map(|(a, b)| [(a, b), (b, a)]))
            }
        };
        Ok(Self::from_adjacency(outgoing, direction))
    }

    /// A graph with finite weights. Repeats of `a b` add up. An undirected edge that is listed in
    /// both directions, as in a symmetric matrix, takes the larger of the two.
    pub fn from_weighted_edges(
        nodes: usize,
        direction: Direction,
        edges: impl IntoIterator<Item = (Node, Node, f64)>,
    ) -> Result<Self> {
        let edges: Vec<_> = edges.into_iter().collect();
        check_ends(nodes, edges.iter().map(|&(a, b, _)| (a, b)))?;
        if let Some((a, b, weight)) = edges.iter().find(|edge| !edge.2.is_finite()) {
            return Err(Error::Invalid(format!(
                "the edge from {a} to {b} has the weight {weight}, which is no finite number"
            )));
        }
        let add = |x: f64, y: f64| (x + y).clamp(f64::MIN, f64::MAX);
        let listed = Adjacency::weighted(nodes, edges.iter().copied(), add);
        drop(edges);
        let outgoing = match direction {
            Direction::Directed => listed,
            Direction::Undirected => {
                let both_ways = listed.arcs().flat_map(|(a, b, w)| [(a, b, w), (b, a, w)]);
                Adjacency::weighted(nodes, both_ways, f64::max)
            }
        };
        Ok(Self::from_adjacency(outgoing, direction))
    }

    /// A point set, one row for each point: nodes with coordinates and no edges.
    pub fn from_points(points: Array2<f64>) -> Result<Self> {
        Self::from_edges(points.nrows(), Direction::Undirected, [])?.with_points(points)
    }

    /// A graph with several kinds of edge, from one named graph for each kind, all on the same
    /// nodes. The graph itself is their union, in which weights add up. Two graphs' layers are
    /// compared if they have the same name, in any letter case.
    pub fn from_layers(layers: Vec<(String, Graph)>) -> Result<Self> {
        let shape = |layer: &Self| (layer.node_count(), layer.direction());
        let mut shapes = layers.iter().map(|layer| shape(&layer.1));
        let Some((nodes, direction)) = shapes.next().filter(|&first| shapes.all(|x| x == first))
        else {
            return Err(Error::Invalid("give layers with the same nodes and direction".into()));
        };
        let edges = layers.iter().flat_map(|layer| layer.1.edges());
        let union = if layers.iter().any(|layer| layer.1.is_weighted()) {
            Self::from_weighted_edges(nodes, direction, edges)
        } else {
            Self::from_edges(nodes, direction, edges.map(|(from, to, _)| (from, to)))
        };
        Ok(Self { layers, ..union? })
    }

    fn from_adjacency(outgoing: Adjacency, direction: Direction) -> Self {
        let incoming = (direction == Direction::Directed).then(|| outgoing.transposed());
        let edge_count = if incoming.is_some() {
            outgoing.arc_count()
        } else {
            let nodes = 0..outgoing.node_count() as Node;
            let loops = nodes.filter(|&node| outgoing.find(node, node).is_some()).count();
            (outgoing.arc_count() + loops) / 2
        };
        let (attributes, layers) = (Vec::new(), Vec::new());
        Self { outgoing, incoming, edge_count, names: None, points: None, attributes, layers }
    }

    /// Gives each node a name. Names never influence a matching.
    pub fn with_names(mut self, names: Names) -> Result<Self> {
        self.check_one_per_node(names.len(), "names")?;
        self.names = Some(names);
        Ok(self)
    }

    /// Gives each node a row of two or three finite coordinates.
    pub fn with_points(mut self, points: Array2<f64>) -> Result<Self> {
        self.check_one_per_node(points.nrows(), "points")?;
        if !(2..=3).contains(&points.ncols()) || points.iter().any(|x| !x.is_finite()) {
            return Err(Error::Invalid("a point needs two or three finite coordinates".into()));
        }
        self.points = Some(points);
        Ok(self)
    }

    /// Gives each node a value of the attribute `name`, in place of any that it had.
    pub fn with_attribute(mut self, name: impl Into<String>, values: Attribute) -> Result<Self> {
        let name = name.into();
        self.check_one_per_node(values.node_count(), &format!("values of `{name}`"))?;
        if let Attribute::Numbers(rows) = &values
            && (rows.ncols() == 0 || rows.iter().any(|x| x.is_infinite()))
        {
            return Err(Error::Invalid(format!("`{name}` needs finite numbers")));
        }
        self.attributes.retain(|other| other.0.to_lowercase() != name.to_lowercase());
        self.attributes.push((name, values));
        Ok(self)
    }

    fn check_one_per_node(&self, count: usize, what: &str) -> Result<()> {
        if count == self.node_count() {
            return Ok(());
        }
        Err(Error::Invalid(format!("{count} {what} for {} nodes", self.node_count())))
    }

    /// The graph on the listed nodes, where `nodes[k]` becomes node `k`. Listing every node
    /// relabels the graph. Everything that is known of a node or an edge follows it.
    pub fn subgraph(&self, nodes: &[Node]) -> Result<Self> {
        let mut place = vec![None; self.node_count()];
        for (new, &old) in nodes.iter().enumerate() {
            match place.get_mut(old as usize) {
                Some(slot @ None) => *slot = Some(new as Node),
                _ => return Err(Error::Invalid(format!("node {old} is missing or listed twice"))),
            }
        }
        let place = &place;
        let arcs = nodes.iter().zip(0..).flat_map(|(&old, from)| {
            let neighbours = self.outgoing.weighted_neighbours(old);
            neighbours.filter_map(move |(to, weight)| Some((from, place[to as usize]?, weight)))
        });
        let outgoing = if self.is_weighted() {
            Adjacency::weighted(nodes.len(), arcs, f64::max)
        } else {
            Adjacency::plain(nodes.len(), arcs.map(|(from, to, _)| (from, to)))
        };
        let rows = || nodes.iter().map(|&node| node as usize);
        let attributes = self.attributes().map(|(name, all)| (name.into(), all.of_nodes(nodes)));
        let layers = self.layers().map(|(name, layer)| Ok((name.into(), layer.subgraph(nodes)?)));
        Ok(Self {
            attributes: attributes.collect(),
            layers: layers.collect::<Result<_>>()?,
            names: self.names().map(|names| rows().map(|row| names.get(row)).collect()),
            points: self.points().map(|all| all.select(Axis(0), &rows().collect::<Vec<_>>())),
            ..Self::from_adjacency(outgoing, self.direction())
        })
    }

    /// The number of nodes.
    #[inline]
    pub fn node_count(&self) -> usize {
        self.outgoing.node_count()
    }

    /// Every node, in order.
    #[inline]
    pub fn nodes(&self) -> std::ops::Range<Node> {
        0..self.node_count() as Node
    }

    /// The number of edges. An undirected edge counts once, and so does a loop.
    pub fn edge_count(&self) -> usize {
        self.edge_count
    }

    /// Whether edges lead one way or both.
    pub fn direction(&self) -> Direction {
        if self.is_directed() { Direction::Directed } else { Direction::Undirected }
    }

    /// Whether edges lead one way.
    #[inline]
    pub fn is_directed(&self) -> bool {
        self.incoming.is_some()
    }

    /// Whether edges have weights.
    pub fn is_weighted(&self) -> bool {
        self.outgoing.weights().is_some()
    }

    /// The arcs that leave each node.
    #[inline]
    pub fn outgoing(&self) -> &Adjacency {
        &self.outgoing
    }

    /// The arcs that reach each node: the same as [`Self::outgoing`] in an undirected graph.
    #[inline]
    pub fn incoming(&self) -> &Adjacency {
        self.incoming.as_ref().unwrap_or(&self.outgoing)
    }

    /// The nodes that `node` leads to, in rising order.
    #[inline]
    pub fn neighbours(&self, node: Node) -> &[Node] {
        self.outgoing.neighbours(node)
    }

    /// Whether an edge leads from `from` to `to`.
    #[inline]
    pub fn has_edge(&self, from: Node, to: Node) -> bool {
        self.outgoing.find(from, to).is_some()
    }

    /// Every edge once, as `(from, to, weight)`. Weights are 1 in a plain graph.
    pub fn edges(&self) -> impl Iterator<Item = (Node, Node, f64)> + Clone {
        self.outgoing.arcs().filter(|&(from, to, _)| self.is_directed() || from <= to)
    }

    /// The weighted adjacency matrix, which takes n² numbers.
    pub fn adjacency_matrix(&self) -> Array2<f64> {
        let mut matrix = Array2::zeros((self.node_count(), self.node_count()));
        for (from, to, weight) in self.outgoing.arcs() {
            matrix[[from as usize, to as usize]] = weight;
        }
        matrix
    }

    /// The nodes' names, if they have any.
    pub fn names(&self) -> Option<&Names> {
        self.names.as_ref()
    }

    /// The name of `node`, or its index where nodes have no names.
    pub fn name(&self, node: Node) -> Cow<'_, str> {
        self.names().map_or_else(|| node.to_string().into(), |all| all.get(node as usize).into())
    }

    /// The nodes' coordinates, one row each, if they have any.
    pub fn points(&self) -> Option<ArrayView2<'_, f64>> {
        self.points.as_ref().map(|points| points.view())
    }

    /// Whether this is a point set: coordinates, and no edges.
    pub fn is_bare_points(&self) -> bool {
        self.points.is_some() && self.edge_count == 0
    }

    /// The nodes' attributes, with their names.
    pub fn attributes(&self) -> impl ExactSizeIterator<Item = (&str, &Attribute)> + Clone {
        self.attributes.iter().map(|(name, values)| (name.as_str(), values))
    }

    /// The edges of each kind, with its name; none unless made by [`Self::from_layers`].
    pub fn layers(&self) -> impl ExactSizeIterator<Item = (&str, &Self)> + Clone {
        self.layers.iter().map(|(name, layer)| (name.as_str(), layer))
    }
}

fn check_ends(nodes: usize, mut edges: impl Iterator<Item = (Node, Node)>) -> Result<()> {
    if nodes > MAX_NODES {
        return Err(Error::TooLarge(format!("{nodes} nodes is past the limit of {MAX_NODES}")));
    }
    match edges.find(|&(a, b)| a.max(b) as usize >= nodes) {
        Some((a, b)) => {
            Err(Error::Invalid(format!("the edge from {a} to {b} leaves a graph of {nodes} nodes")))
        }
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::Direction::{Directed, Undirected};
    use super::*;

    #[test]
    fn repeated_edges_and_loops_count_once() {
        let edges = [(2, 0), (0, 2), (1, 1), (2, 0), (1, 1)];
        assert_eq!(Graph::from_edges(4, Undirected, edges).unwrap().edge_count(), 2);
        assert_eq!(Graph::from_edges(4, Directed, edges).unwrap().edge_count(), 3);
    }

    #[test]
    fn repeats_add_up_but_a_symmetric_listing_does_not() {
        let edges = [(1, 0, 2.0), (0, 1, 2.0), (2, 1, 1.0), (2, 1, 3.0), (2, 2, 5.0)];
        let graph = Graph::from_weighted_edges(3, Undirected, edges).unwrap();
        assert_eq!(graph.edges().collect::<Vec<_>>(), [(0, 1, 2.0), (1, 2, 4.0), (2, 2, 5.0)]);
    }

    #[test]
    fn a_subgraph_carries_weights_names_and_direction() {
        let graph = Graph::from_weighted_edges(3, Directed, [(0, 1, 7.0), (2, 0, 9.0)]).unwrap();
        let graph = graph.with_names(["p", "q", "r"].into_iter().collect()).unwrap();
        let part = graph.subgraph(&[2, 0]).unwrap();
        assert_eq!(part.edges().collect::<Vec<_>>(), [(0, 1, 9.0)]);
        assert_eq!(part.incoming().neighbours(1), [0]);
        assert_eq!(part.name(0), "r");
        assert!(graph.subgraph(&[1, 1]).is_err());
    }

    #[test]
    fn bad_ends_and_weights_are_refused() {
        assert!(Graph::from_edges(2, Undirected, [(0, 2)]).is_err());
        assert!(Graph::from_weighted_edges(2, Undirected, [(0, 1, f64::NAN)]).is_err());
        assert!(Graph::from_edges(MAX_NODES + 1, Undirected, []).is_err());
    }
}
