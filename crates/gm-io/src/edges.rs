//! Edge lists: `from to [weight]` a line, or one name for an isolated node.

use gm_core::{MAX_NODES, Node};

use crate::draft::Draft;
use crate::edge_columns::{EdgeColumns, direction_named};
use crate::edge_doubts::{doubt_weights, may_be_header, mentions, near_namesakes};
use crate::error::{Fault, Parsed, shown};
use crate::name_index::NameIndex;
use crate::table::{Batch, Numbers, Row, Separator, Table, is_number};

const NAME_THE_COLUMNS: &str = "name the columns in a header, such as `source target weight`, or \
     with `--columns from,to,weight,kind`, and begin a title with `#`";

pub(crate) fn read(table: Table, columns: EdgeColumns) -> Parsed<Draft> {
    let layout = columns.layout;
    let mut list = EdgeList {
        numbers: Numbers::new(layout.separator),
        columns,
        index: NameIndex::new(),
        draft: Draft::default(),
        first_edge_line: None,
        opening_name_line: None,
        doubtful_names: Vec::new(),
    };
    table.read(layout, |batch| list.add(batch))?;
    list.finish()
}

struct EdgeList {
    columns: EdgeColumns,
    numbers: Numbers,
    index: NameIndex,
    draft: Draft,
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
                self.add_kind(row, self.draft.edges.len() + edge_starts.len())?;
                edge_starts.push(names.len());
                names.extend([from, to]);
            }
        }
        let nodes = self.index.intern(&names);
        self.draft.edges.extend(edge_starts.iter().map(|&k| (nodes[k], nodes[k + 1])));
        if self.index.len() > MAX_NODES {
            return Err(Fault::whole(format!("the graph is past the limit of {MAX_NODES} nodes")));
        }
        Ok(())
    }

    fn check_lone_name(&mut self, row: Row) -> Parsed<()> {
        let name = row.cell(self.columns.ends[0]);
        let weight_column = self.columns.weight.or((!self.columns.are_named).then_some(2));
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
        let cell = match self.columns.are_named {
            true => self.columns.weight.map(|column| row.cell(column)),
            false => {
                let cell = unnamed_weight(row, row.line == first_line)?;
                if row.line != first_line && cell.is_some() == self.draft.weights.is_empty() {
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
            self.draft.weights.push(self.numbers.parse(cell, "weight", row.line)?);
        }
        Ok(())
    }

    #[inline]
    fn add_kind(&mut self, row: Row, edge: usize) -> Parsed<()> {
        if let Some(column) = self.columns.kind {
            self.draft.kinds.set(edge, row.cell(column));
        }
        if let Some(word) = self.columns.direction.map(|column| row.cell(column)) {
            let cause = || format!("{} is neither `directed` nor `undirected`", shown(word));
            let direction = direction_named(word).ok_or_else(|| Fault::at(row.line, cause()))?;
            self.draft.orient(edge, direction);
        }
        Ok(())
    }

    fn finish(self) -> Parsed<Draft> {
        self.numbers.finish()?;
        let names = self.index.into_names();
        let mut draft = Draft { names, notes: self.columns.notes, ..self.draft };
        let Draft { names, edges, weights, notes, .. } = &mut draft;
        if names.is_empty() {
            return Err(Fault::whole("the file has a header, but no rows under it"));
        }
        for (inside, line, name) in &self.doubtful_names {
            let holds_it = |node: Node| names.get(node as usize).contains(*inside);
            if !edges.iter().any(|&(from, to)| holds_it(from) || holds_it(to)) {
                return Err(doubtful_name(*line, name));
            }
        }
        notes.extend(near_namesakes(names));
        let Some(line) = self.first_edge_line else {
            notes.push("there are no edges: each row was read as one name".into());
            return Ok(draft);
        };
        if !self.columns.are_named {
            notes.extend(doubt_weights(weights, line)?);
        }
        if self.columns.layout.header.is_none() {
            if let Some(line) = self.opening_name_line.filter(|_| mentions(edges, 0) == 0) {
                notes.push(format!(
                    "line {line} was read as a node; if it is a title, begin it with `#`"
                ));
            }
            if weights.is_empty() && may_be_header(names, edges) {
                notes.push(format!(
                    "line {line} was read as an edge; if it is a header, begin it with `#`"
                ));
            }
        }
        Ok(draft)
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
