//! METIS, after its manual: `NODES EDGES [FORMAT [WEIGHTS]]`, then each node's neighbours a line.

use std::collections::HashSet;

use gm_core::{Direction, Node};

use super::matrix::with_direction_of_entries;
use super::numbered::{self, check_count, node, node_count};
use crate::draft::Draft;
use crate::error::{Fault, Parsed};
use crate::table::{Numbers, Sample, Separator, Table, is_comment};

/// Whether rows of whole numbers are too ragged for an edge list. A file that `is_named` like one
/// needs less.
pub(crate) fn fits(sample: &Sample, is_named: bool) -> bool {
    let rows = sample.rows(Separator::Blank);
    let numbers = |row: &Vec<_>| -> Option<Vec<usize>> {
        row.iter().map(|cell: &crate::table::Cell| cell.parse().ok()).collect()
    };
    let Some(rows) = rows.iter().map(numbers).collect::<Option<Vec<_>>>() else { return false };
    let ([nodes, edges] | [nodes, edges, _] | [nodes, edges, _, _]) = rows[0][..] else {
        return false;
    };
    let widths: HashSet<_> = rows.iter().map(Vec::len).collect();
    let entries: usize = rows[1..].iter().map(Vec::len).sum();
    let adds_up = rows.len() - 1 == nodes && entries / 2 == edges;
    match is_named {
        true => widths.len() > 1 || adds_up,
        false => widths.iter().any(|&width| width > 3) && (widths.len() > 2 || adds_up),
    }
}

struct Header {
    nodes: usize,
    edges: usize,
    /// The numbers that open a line: the node's size, then its weights.
    node_values: usize,
    has_edge_weights: bool,
}

impl Header {
    fn of(words: &[&str], line: usize) -> Parsed<Self> {
        let word = |place: usize, default| words.get(place).copied().unwrap_or(default);
        let digits = format!("{:0>3}", word(2, "0"));
        let [size @ (b'0' | b'1'), weights @ (b'0' | b'1'), edge @ (b'0' | b'1')] =
            *digits.as_bytes()
        else {
            return Err(Fault::at(
                line,
                "the third number of a METIS file is three digits, 0 or 1",
            ));
        };
        let count = numbered::count(word(3, "1"), "node weights", line)?;
        let node_weights = if weights == b'1' { count.max(1) } else { 0 };
        Ok(Self {
            nodes: node_count(word(0, ""), line)?,
            edges: numbered::count(word(1, ""), "edges", line)?,
            node_values: node_weights.saturating_add(usize::from(size == b'1')),
            has_edge_weights: edge == b'1',
        })
    }
}

pub(crate) fn read(table: Table) -> Parsed<Draft> {
    let (mut draft, mut numbers) = (Draft::default(), Numbers::new(Separator::Blank));
    let (mut header, mut rows) = (None::<Header>, 0);
    table.read_lines(|line, text| {
        let words: Vec<_> = text.split_ascii_whitespace().collect();
        let header = match &header {
            _ if is_comment(text) => return Ok(()),
            // Among the nodes' lines, an empty one is a node without neighbours.
            Some(header) if rows < header.nodes => header,
            _ if words.is_empty() => return Ok(()),
            Some(_) => {
                let cause = "there are more lines than nodes; in METIS an empty line is a node";
                return Err(Fault::at(line, cause));
            }
            None => {
                header = Some(Header::of(&words, line)?);
                return Ok(());
            }
        };
        let missing = || Fault::at(line, "the node's weights are missing");
        let (values, neighbours) =
            words.split_at_checked(header.node_values).ok_or_else(missing)?;
        if !values.is_empty() {
            draft.fields.set_named(rows as Node, "weight", &values.join(" "));
        }
        for entry in neighbours.chunks(1 + usize::from(header.has_edge_weights)) {
            let weight = header.has_edge_weights.then(|| entry.get(1).unwrap_or(&""));
            let weight = weight.map(|cell| numbers.parse(cell, "weight", line)).transpose()?;
            draft.add(rows as Node, node(entry[0], header.nodes, line)?, weight);
        }
        rows += 1;
        Ok(())
    })?;
    let header = header.ok_or_else(|| Fault::cut_short("it has no header"))?;
    // Editors drop the empty lines at the end, which are isolated nodes.
    if draft.edges.len() / 2 < header.edges {
        check_count("nodes", header.nodes, rows)?;
    }
    draft.names = numbered::names(header.nodes, draft.edges.len())?;
    let draft = with_direction_of_entries(draft);
    if draft.direction != Some(Direction::Undirected) {
        let cause = "some edge is not listed alike at both its ends, as METIS needs; is the file \
                     cut short, or in another format?";
        return Err(Fault::whole(cause));
    }
    check_count("edges", header.edges, draft.edges.len())?;
    Ok(draft)
}
