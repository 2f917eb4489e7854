//! Which columns of a table hold a node of A and a node of B.

use std::path::Path;

use gm_core::{Graph, Node};

use crate::edge_columns::end_columns;
use crate::error::{Fault, Parsed, shown};
use crate::name_index::NameIndex;
use crate::table::{Heading, Layout, Row, Sample, Separator, Table, first_of, is_number};
use crate::table_style::without_formula_guard;

pub(crate) struct PairColumns {
    pub layout: Layout,
    pub sides: [usize; 2],
    /// The header's keywords. Empty without one.
    pub keywords: Vec<String>,
    names: [NameIndex; 2],
}

impl PairColumns {
    pub(crate) fn open(path: &Path, a: &Graph, b: &Graph) -> Parsed<(Table<'static>, Self)> {
        let table = Table::open(path, &|_| true)?;
        let names = rayon::join(|| NameIndex::of(a), || NameIndex::of(b)).into();
        let columns = Self::find(&table.sample(), names);
        Ok((table, columns))
    }

    fn find(sample: &Sample, names: [NameIndex; 2]) -> Self {
        match sample.headings().find_map(|heading| Some((sides(&heading, &names)?, heading))) {
            Some((sides, heading)) => {
                Self { layout: Layout::under(&heading), sides, keywords: heading.keywords, names }
            }
            None => {
                let layout = Layout::without_header(sample);
                Self { layout, sides: [0, 1], keywords: Vec::new(), names }
            }
        }
    }

    /// The first column that one of `words` names.
    pub(crate) fn column(&self, words: &[&str]) -> Option<usize> {
        first_of(&self.keywords, words)
    }

    /// The row's nodes, unless one of its two cells is empty.
    pub(crate) fn pair(&self, row: Row) -> Parsed<Option<(Node, Node)>> {
        Ok(self.node(row, 0)?.zip(self.node(row, 1)?))
    }

    fn node(&self, row: Row, side: usize) -> Parsed<Option<Node>> {
        let (name, names) = (row.cell(self.sides[side]), &self.names);
        let guarded =
            without_formula_guard(name).filter(|_| self.layout.separator == Separator::Comma);
        let node =
            guarded.and_then(|name| names[side].find(name)).or_else(|| names[side].find(name));
        if node.is_some() || name.is_empty() {
            return Ok(node);
        }
        let hint = match names[1 - side].find(name) {
            Some(_) => ", but of the other; are the columns swapped?",
            None if row.line == 1 => "; if this is a header, call the columns `a` and `b`",
            None => "",
        };
        let graph = ["first", "second"][side];
        Err(Fault::at(row.line, format!("{} is no node of the {graph} graph{hint}", shown(name))))
    }

    pub(crate) fn check_width(&self, row: Row) -> Parsed<()> {
        let fits = match row.cells {
            _ if self.layout.header.is_some() => true,
            [_] | [_, _] => true,
            [_, _, score] => is_number(score),
            _ => false,
        };
        let cause = "a pair is two names; put quotes around a name that holds the separator";
        if fits { Ok(()) } else { Err(Fault::at(row.line, cause)) }
    }
}

/// The columns of the two nodes, if `heading` is a header.
fn sides(heading: &Heading, names: &[NameIndex; 2]) -> Option<[usize; 2]> {
    // A word above a column of numbers can only be a header.
    let is_above_scores = |column: usize| {
        !is_number(&heading.cells[column])
            && heading
                .below()
                .next()
                .is_some_and(|row| row.len() == heading.cells.len() && is_number(&row[column]))
    };
    let has_scores = (2..heading.cells.len()).any(is_above_scores);
    let lettered = heading.column(&["a"]).zip(heading.column(&["b"])).map(<[usize; 2]>::from);
    let named = lettered.or_else(|| end_columns(&heading.keywords));
    let sides = named.or(has_scores.then_some([0, 1]))?;
    let is_node = |side: usize| names[side].find(&heading.cells[sides[side]]).is_some();
    let is_data = match named {
        Some(_) if has_scores || heading.column(&["confidence"]).is_some() => false,
        Some(_) => (is_node(0) && is_node(1)) || heading.continues_table(),
        None => is_node(0) || is_node(1) || heading.continues_table(),
    };
    (!is_data).then_some(sides)
}
