//! LEDA's native format: the two label types, a direction, then counted lists of nodes and edges.

use gm_core::{Direction, Node};

use super::elements::name_by;
use super::numbered::{self, check_count, node, node_count};
use crate::draft::Draft;
use crate::error::{Fault, Parsed};
use crate::table::{Table, is_comment};

/// `LEDA.GRAPH`, and the types of the nodes' and the edges' labels.
const OPENING_LINES: usize = 3;

pub(super) fn read(table: Table) -> Parsed<Draft> {
    let mut draft = Draft::default();
    let (mut lines, mut labels, mut nodes, mut edges) = (0, 0, None, None);
    // As long as each is a number.
    let mut weights = Some(Vec::new());
    table.read_lines(|line, text| {
        let text = text.trim();
        if text.is_empty() || is_comment(text) {
            return Ok(());
        }
        lines += 1;
        match (text, nodes, edges) {
            _ if lines <= OPENING_LINES => {}
            ("-1", None, _) => draft.direction = Some(Direction::Directed),
            ("-2", None, _) => draft.direction = Some(Direction::Undirected),
            (_, None, _) => nodes = Some(node_count(text, line)?),
            (_, Some(nodes), _) if labels < nodes => {
                draft.fields.set_name(labels as Node, "label", label(text, line)?);
                labels += 1;
            }
            (_, _, None) => edges = Some(numbered::count(text, "edges", line)?),
            (_, Some(nodes), _) => {
                let mut words = text.split_ascii_whitespace();
                let mut end = || node(words.next().unwrap_or(""), nodes, line);
                let edge = draft.add(end()?, end()?, None);
                let label = label(text, line)?;
                let weight = label.parse().ok().filter(|weight: &f64| weight.is_finite());
                match (&mut weights, weight) {
                    (Some(weights), Some(weight)) => weights.push(weight),
                    _ => weights = None,
                }
                if weight.is_none() && !label.is_empty() {
                    draft.kinds.set(edge, label);
                }
            }
        }
        Ok(())
    })?;
    check_count("nodes", nodes.ok_or_else(|| Fault::cut_short("it lists no nodes"))?, labels)?;
    let edges = edges.ok_or_else(|| Fault::cut_short("it ends before its edges"))?;
    check_count("edges", edges, draft.edges.len())?;
    // Writers that have no weights fill in zeros.
    draft.weights = weights.filter(|all| all.iter().any(|&w| w != 0.0)).unwrap_or_default();
    draft.names = numbered::names(labels, labels)?;
    name_by(&mut draft, &["label"]);
    Ok(draft)
}

fn label(text: &str, line: usize) -> Parsed<&str> {
    let inside = text.split_once("|{").and_then(|(_, rest)| rest.strip_suffix("}|"));
    let cause = "the line must end in a label like `|{name}|`; is the file cut short?";
    inside.map(str::trim).ok_or_else(|| Fault::at(line, cause))
}
