//! Adjacency matrices as tables, bare or with names above the columns and before the rows.

use gm_core::{Direction, Node};

use super::matrix_shape::Shape;
use super::numbered::check_count;
use crate::draft::Draft;
use crate::error::{Fault, Parsed, shown};
use crate::name_index::NameIndex;
use crate::table::{Numbers, Table, plain};

pub(super) fn read(table: Table) -> Parsed<Draft> {
    let shape = Shape::of(&table.sample());
    let names = &shape.names;
    let loosely = NameIndex::listing(names.iter().map(|name| plain(name)));
    let (index, nodes) = (NameIndex::listing(names.iter()), names.len());
    if let Some((_, name)) = (0..).zip(names).find(|(k, name)| index.find(name) != Some(*k)) {
        return Err(Fault::whole(format!("the header names {} twice", shown(name))));
    }
    let mut numbers = Numbers::new(shape.layout.separator);
    let (mut draft, mut rows, mut is_read) = (Draft::default(), 0, vec![false; nodes]);
    table.read_rows(shape.layout, |row| {
        let cells = &row.cells[usize::from(shape.has_row_names)..];
        let named = || index.find(row.cell(0)).or_else(|| loosely.find(&plain(row.cell(0))));
        let from = if shape.has_row_names { named() } else { Some(rows as Node) };
        let Some(from) = from.filter(|&node| is_read.get(node as usize) == Some(&false)) else {
            return Err(Fault::at(
                row.line,
                "the matrix has no column for this row, or has it twice",
            ));
        };
        if !shape.has_row_names && cells.len() != nodes {
            let cause = format!("the row has {} cells, and the first has {nodes}", cells.len());
            return Err(Fault::at(row.line, cause));
        }
        (is_read[from as usize], rows) = (true, rows + 1);
        for (to, cell) in (0..).zip(cells).filter(|(_, cell)| !cell.is_empty()) {
            add_entry(&mut draft, from, to, numbers.parse(cell, "entry", row.line)?);
        }
        Ok(())
    })?;
    check_count("rows", nodes, rows)?;
    numbers.finish()?;
    draft.names = index.into_names();
    Ok(with_direction_of_entries(draft))
}

/// A zero is no edge, and a matrix of zeros and ones has no weights.
pub(super) fn add_entry(draft: &mut Draft, row: Node, column: Node, value: f64) {
    if value != 0.0 {
        draft.add(row, column, Some(value).filter(|&value| value != 1.0));
    }
}

/// A symmetric matrix is undirected and any other directed, but a triangle may be either.
pub(super) fn with_direction_of_entries(mut draft: Draft) -> Draft {
    draft.fill_weights();
    let entries = || draft.edges.iter().zip(draft.weights.iter().chain(std::iter::repeat(&1.0)));
    let half = |is_lower: bool| {
        let half = entries().filter(|((from, to), _)| from != to && (from > to) == is_lower);
        let mut half: Vec<_> = half.map(|(&(a, b), w)| (a.min(b), a.max(b), w.to_bits())).collect();
        half.sort_unstable();
        half
    };
    let (lower, upper) = (half(true), half(false));
    if lower == upper {
        let (edges, weights) = entries().filter(|((from, to), _)| from <= to).unzip();
        draft.edges = edges;
        if !draft.weights.is_empty() {
            draft.weights = weights;
        }
        draft.direction = Some(Direction::Undirected);
    } else if lower.is_empty() || upper.is_empty() {
        let note = "the matrix is a triangle, which is undirected unless you give `--directed`";
        draft.notes.push(note.into());
    } else {
        draft.direction = Some(Direction::Directed);
    }
    draft
}
