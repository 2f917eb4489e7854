//! DIMACS: `p PROBLEM NODES EDGES`, then `e` lines for edges or `a` lines for arcs.

use std::collections::BTreeSet;

use gm_core::Direction;

use super::numbered::{self, check_count, node, node_count};
use crate::draft::Draft;
use crate::error::{Fault, Parsed, listed};
use crate::table::{Numbers, Separator, Table};

pub(super) fn read(table: Table) -> Parsed<Draft> {
    let (mut draft, mut numbers) = (Draft::default(), Numbers::new(Separator::Blank));
    let (mut problem, mut ignored) = (None, BTreeSet::new());
    table.read_lines(|line, text| {
        let words: Vec<_> = text.split_ascii_whitespace().take(6).collect();
        let word = |place: usize| words.get(place).copied().unwrap_or("");
        let sign = word(0).chars().next().map_or('c', |sign| sign.to_ascii_lowercase());
        match (sign, problem) {
            ('c', _) => {}
            ('p', None) => {
                let edges = numbered::count(word(3), "edges", line)?;
                // An arc of a minimum-cost flow has a lower bound before its capacity.
                let weight = if word(1).eq_ignore_ascii_case("min") { 4 } else { 3 };
                problem = Some((node_count(word(2), line)?, edges, weight));
            }
            ('p', _) | (_, None) => {
                return Err(Fault::at(line, "one line like `p edge 5 7` must come first"));
            }
            ('e' | 'a', Some((nodes, _, weight))) => {
                let weight = words.get(weight).map(|cell| numbers.parse(cell, "weight", line));
                let (from, to) = (node(word(1), nodes, line)?, node(word(2), nodes, line)?);
                let edge = draft.add(from, to, weight.transpose()?);
                let is_arc = sign == 'a';
                draft
                    .orient(edge, if is_arc { Direction::Directed } else { Direction::Undirected });
            }
            ('n', Some((nodes, ..))) => {
                draft.fields.set_named(node(word(1), nodes, line)?, "value", word(2));
            }
            _ => drop(ignored.insert(sign.to_string())),
        }
        Ok(())
    })?;
    let (nodes, edges, _) = problem.ok_or_else(|| Fault::cut_short("it has no `p` line"))?;
    let found = draft.edges.len();
    // Some colouring problems count each edge twice and list it once, or the other way round.
    if draft.stated_direction() != Some(Direction::Undirected)
        || edges.max(found) != 2 * edges.min(found)
    {
        check_count("edges", edges, found)?;
    } else if found < edges {
        draft.notes.push(format!(
            "the header counts each of the {found} edges twice, unless the file is cut short"
        ));
    }
    if !ignored.is_empty() {
        draft.notes.push(format!("ignored lines that begin with {}", listed(ignored)));
    }
    Ok(Draft { names: numbered::names(nodes, 2 * found)?, ..draft })
}
