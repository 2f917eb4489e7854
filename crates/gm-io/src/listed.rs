//! The readers' rules, for lists and columns that are already in memory.

use gm_core::{Direction, Error, Graph, Names, Node, Result};

use crate::attributes::NodeFields;
use crate::draft::Draft;
use crate::edge_columns::{KIND_WORDS, WEIGHT_WORDS, end_columns};
use crate::error::Fault;
use crate::table::{first_of, keyword};

fn invalid(fault: Fault) -> Error {
    match fault {
        Fault::Content { cause, .. } => Error::Invalid(cause),
        Fault::Stopped => unreachable!("only the reading of a file is stopped"),
    }
}

/// The graph that an edge list with these rows gives, and the notes on it. `weights` and `kinds`
/// are empty, or have an entry for each edge.
pub fn from_edge_list(
    names: Names,
    direction: Direction,
    edges: Vec<(Node, Node)>,
    weights: Vec<f64>,
    kinds: &[String],
) -> Result<(Graph, Vec<String>)> {
    if [weights.len(), kinds.len()].iter().any(|&count| count != 0 && count != edges.len()) {
        return Err(Error::Invalid("give every edge a weight or a kind, or none".into()));
    }
    let mut draft = Draft { names, edges, weights, ..Draft::default() };
    kinds.iter().enumerate().for_each(|(edge, kind)| draft.kinds.set(edge, kind));
    draft.build(direction).map_err(invalid)
}

/// `graph` with the attributes that a node table gives, and the notes on them. Each of the
/// `columns` has a name, and a cell for each node.
pub fn with_node_fields(
    graph: Graph,
    columns: &[(String, Vec<String>)],
) -> Result<(Graph, Vec<String>)> {
    let (mut fields, mut notes) = (NodeFields::default(), Vec::new());
    for (name, cells) in columns {
        let field = fields.field(name);
        graph.nodes().zip(cells).for_each(|(node, cell)| fields.set(node, field, cell));
    }
    let names = graph.nodes().map(|node| graph.name(node)).collect();
    let mut attributes = fields.into_attributes(&names, &mut notes).map_err(invalid)?.into_iter();
    Ok((attributes.try_fold(graph, |graph, (name, all)| graph.with_attribute(name, all))?, notes))
}

/// The places in an edge list's `header` of the two ends, the weight and the kind.
pub fn column_roles(header: &[String]) -> [Option<usize>; 4] {
    let keywords: Vec<_> = header.iter().map(|name| keyword(name)).collect();
    let [from, to] = end_columns(&keywords).map_or([None; 2], |ends| ends.map(Some));
    [from, to, first_of(&keywords, &WEIGHT_WORDS), first_of(&keywords, &KIND_WORDS)]
}
