//! Edge lists: `from to [weight]` a line, or one name for an isolated node.

use std::collections::HashMap;

use gm_core::{Direction, Graph, MAX_NODES, Names, Node};
use unicode_normalization::UnicodeNormalization;

use crate::edge_columns::EdgeColumns;
use crate::error::{Fault, Parsed, shown};
use crate::name_index::NameIndex;
use crate::table::{Batch, Numbers, Row, Separator, Table, is_number};
use crate::{Format, GraphFile};

const NAME_THE_COLUMNS: &str =
    "name the columns in a header, such as `source target weight`, or begin a title with `#`";

pub fn read(table: Table, columns: EdgeColumns, direction: Direction) -> Parsed<GraphFile> {
    let layout = columns.layout;
    let mut list = EdgeList {
        numbers: Numbers::new(layout.separator),
        columns,
        index: NameIndex::new(),
        edges: Vec::new(),
        weights: Vec::new(),
        first_edge_line: None,
        opening_name_line: None,
        doubtful_names: Vec::new(),
    };
    table.read(layout, |batch| list.add(batch))?;
    list.finish(direction)
}

struct EdgeList {
    columns: EdgeColumns,
    numbers: Numbers,
    index: NameIndex,
    edges: Vec<(Node, Node)>,
    weights: Vec<f64>,
    first_edge_line: Option<usize>,
    /// The line of the first row, if that is a lone name.
    opening_name_line: Option<usize>,
    /// For each separator that is inside a lone name, the first such line and name.
    doubtful_names: Vec<(char, usize, String)>,
}

impl EdgeList {
    fn add(&mut self, batch: &Batch) -> Parsed<()> {
        let mut names = Vec::with_capacity(2 * batch.rows().len());
        let mut edge_starts = Vec::with_capacity(batch.rows().len());
        for row in batch.rows() {
            let [from, to] = self.columns.ends.map(|column| row.cell(column));
            if from.is_empty() || to.is_empty() {
                self.check_lone_name(row)?;
                names.push(from);
            } else {
                self.add_weight(row)?;
                edge_starts.push(names.len());
                names.extend([from, to]);
            }
        }
        let nodes = self.index.intern(&names);
        self.edges.extend(edge_starts.iter().map(|&k| (nodes[k], nodes[k + 1])));
        if self.index.len() > MAX_NODES {
            return Err(Fault::whole(format!("the graph is past the limit of {MAX_NODES} nodes")));
        }
        Ok(())
    }

    fn check_lone_name(&mut self, row: Row) -> Parsed<()> {
        let name = row.cell(self.columns.ends[0]);
        let weight_column =
            self.columns.weight.or(self.columns.layout.header.is_none().then_some(2));
        if name.is_empty() || weight_column.is_some_and(|column| !row.cell(column).is_empty()) {
            return Err(Fault::at(row.line, "an end of the edge is missing"));
        }
        if self.index.len() == 0 && self.first_edge_line.is_none() {
            self.opening_name_line.get_or_insert(row.line);
        }
        let is_bare = name == row.text.trim_matches(' ');
        if let Some(inside) = name.chars().find(|c| is_bare && Separator::CHARACTERS.contains(c)) {
            if self.first_edge_line.is_none() && self.columns.layout.header.is_none() {
                return Err(doubtful_name(row.line, name));
            }
            if self.doubtful_names.iter().all(|doubt| doubt.0 != inside) {
                self.doubtful_names.push((inside, row.line, name.into()));
            }
        }
        Ok(())
    }

    #[inline]
    fn add_weight(&mut self, row: Row) -> Parsed<()> {
        let first_line = *self.first_edge_line.get_or_insert(row.line);
        let cell = match self.columns.layout.header {
            Some(_) => self.columns.weight.map(|column| row.cell(column)),
            None => {
                let cell = unnamed_weight(row, row.line == first_line)?;
                if row.line != first_line && cell.is_some() == self.weights.is_empty() {
                    let (this, that) = if cell.is_some() {
                        ("a third cell", "none")
                    } else {
                        ("no weight", "one")
                    };
                    let cause = format!(
                        "this edge has {this}, but the first, on line {first_line}, has {that}; \
                         give every edge a weight or none, and begin a title with `#`"
                    );
                    return Err(Fault::at(row.line, cause));
                }
                cell
            }
        };
        if let Some(cell) = cell {
            self.weights.push(self.numbers.parse(cell, "weight", row.line)?);
        }
        Ok(())
    }

    fn finish(self, direction: Direction) -> Parsed<GraphFile> {
        self.numbers.finish()?;
        let names = self.index.into_names();
        if names.is_empty() {
            return Err(Fault::whole("the file has a header, but no rows under it"));
        }
        for (inside, line, name) in &self.doubtful_names {
            let holds_it = |node: Node| names.get(node as usize).contains(*inside);
            if !self.edges.iter().any(|&(from, to)| holds_it(from) || holds_it(to)) {
                return Err(doubtful_name(*line, name));
            }
        }
        let (rows, first_edge) = (self.edges.len(), self.edges.first().copied());
        let graph = if self.weights.is_empty() {
            Graph::from_edges(names.len(), direction, self.edges)
        } else {
            let edges = self.edges.into_iter().zip(self.weights);
            Graph::from_weighted_edges(names.len(), direction, edges.map(|((a, b), w)| (a, b, w)))
        };
        let graph = graph.and_then(|graph| graph.with_names(names)).map_err(Fault::whole)?;

        let mut notes = self.columns.notes;
        let first_is_alone = graph.neighbours(0).is_empty() && graph.incoming().degree(0) == 0;
        if let Some(line) = self
            .opening_name_line
            .filter(|_| first_is_alone && rows > 0 && self.columns.layout.header.is_none())
        {
            notes.push(format!(
                "line {line} was read as a node; if it is a title, begin it with `#`"
            ));
        }
        notes.extend(graph.names().and_then(near_namesakes));
        match (self.first_edge_line, first_edge) {
            (Some(line), Some(edge)) => {
                if self.columns.layout.header.is_none() && may_be_header(&graph, edge, rows) {
                    notes.push(format!(
                        "line {line} was read as an edge; if it is a header, begin it with `#`"
                    ));
                }
            }
            _ => notes.push("there are no edges: each row was read as one name".into()),
        }
        if rows > graph.edge_count() {
            let merged = rows - graph.edge_count();
            let cause = if graph.is_directed() { "" } else { ", in either direction," };
            notes.push(format!("rows that repeat an edge{cause} were merged: {merged}"));
        }
        Ok(GraphFile { graph, format: Format::EdgeList, notes })
    }
}

/// The weight in a row without a header: its third cell, or the attributes that networkx writes.
#[inline]
fn unnamed_weight(row: Row<'_>, is_first: bool) -> Parsed<Option<&str>> {
    let fault = |cause: String| Err(Fault::at(row.line, format!("{cause}; {NAME_THE_COLUMNS}")));
    match &row.cells[2..] {
        [] => Ok(None),
        [cell] if cell == "{}" => Ok(None),
        [cell] if is_first && !is_number(cell) => {
            fault(format!("the weight {} is no number", shown(cell)))
        }
        [cell] => Ok(Some(cell)),
        [key, value] if key == "{'weight':" => Ok(Some(value.trim_end_matches('}'))),
        _ => fault(format!("the row has {} cells, and an edge has two or three", row.cells.len())),
    }
}

fn doubtful_name(line: usize, name: &str) -> Fault {
    let cause = format!(
        "{} is not parted like the other rows; put quotes around it if it is one name, or `#` \
         before it if it is a title",
        shown(name)
    );
    Fault::at(line, cause)
}

/// Points out two names that may be one, typed in two ways.
fn near_namesakes(names: &Names) -> Option<String> {
    /// Larger graphs are not typed by hand, and the check would slow them.
    const MOST_NAMES: usize = 500;
    if names.len() > MOST_NAMES {
        return None;
    }
    let mut seen = HashMap::new();
    names.iter().filter(|name| !name.contains(|c: char| c.is_ascii_digit())).find_map(|name| {
        let plain: String =
            name.trim_end_matches('.').nfkc().flat_map(char::to_lowercase).collect();
        let other = seen.insert(plain, name)?;
        Some(format!("{} and {} were read as two nodes", shown(other), shown(name)))
    })
}

/// Whether the first row is two words that no other row uses, or counts the nodes and the rows.
fn may_be_header(graph: &Graph, (from, to): (Node, Node), rows: usize) -> bool {
    let is_lone_word = |node: Node| {
        let arcs = graph.outgoing().degree(node) + graph.incoming().degree(node);
        arcs == if graph.is_directed() { 1 } else { 2 }
            && !graph.name(node).contains(|c: char| c.is_ascii_digit())
    };
    let counts = |node: Node, most: usize, slack: usize| {
        graph.name(node).parse().is_ok_and(|count: usize| count <= most && most - count <= slack)
    };
    rows > 2
        && !graph.is_weighted()
        && ((is_lone_word(from) && is_lone_word(to))
            || (counts(from, graph.node_count(), 2) && counts(to, rows - 1, 0)))
}
