//! Adjacency matrices as tables, bare or with names above the columns and before the rows.

use gm_core::{Direction, Node};

use super::numbered::check_count;
use crate::draft::Draft;
use crate::edge_columns::is_numeric;
use crate::error::{Fault, Parsed, shown};
use crate::name_index::NameIndex;
use crate::table::{Cell, Heading, Layout, Numbers, Sample, Separator, Table, is_number};

/// No edge list without a header has more columns of numbers than this.
const WIDEST_EDGE_LIST: usize = 8;

struct Shape {
    layout: Layout,
    /// The names above the columns.
    header: Option<Vec<String>>,
    has_row_names: bool,
}

impl Shape {
    fn named_by(heading: Heading) -> Option<Self> {
        let first = heading.below().next()?;
        let rows = || heading.below();
        // R writes no cell above the rows' names.
        let names = &heading.cells[usize::from(first.len() <= heading.cells.len())..];
        let is_named = |row: &Vec<Cell>| {
            row.len() <= names.len() + 1
                && row.first().is_some_and(|name| names.contains(name))
                && row[1..].iter().all(|cell| cell.is_empty() || is_number(cell))
        };
        let has_corner = names.len() < heading.cells.len();
        let could_be_edge = has_corner && !heading.cells[0].is_empty() && is_numeric(&names[1..]);
        let is_distinct = || (1..names.len().min(100)).all(|k| !names[..k].contains(&names[k]));
        let mut starts: Vec<_> = rows().map(|row| row.into_iter().next()).collect();
        let count = starts.len();
        starts.sort();
        starts.dedup();
        let is_whole = count == names.len() || names.len() > WIDEST_EDGE_LIST;
        let has_row_names = names.len() > 1
            && (!could_be_edge || (names.len() > 2 && !is_number(&heading.cells[0])))
            && (has_corner || !is_numeric(names) || names.len() > 2)
            && starts.len() == count
            && rows().all(|row| is_named(&row))
            && rows().any(|row| row.len() > 1);
        let width = heading.cells.len();
        let is_square = || {
            let is_full = rows().all(|row| row.len() == width && is_numeric(&row));
            let rows: Vec<_> = rows().collect();
            is_full && !heading.cells.iter().any(|cell| is_number(cell)) && is_bare_matrix(&rows)
        };
        let (names, width) = match has_row_names && is_whole && is_distinct() {
            true => (names, names.len() + 1),
            false if is_square() && !names_columns(&heading) => (&heading.cells[..], width),
            false => return None,
        };
        Some(Self {
            layout: Layout { separator: heading.separator, header: Some((heading.line, width)) },
            has_row_names: width > names.len(),
            header: Some(names.iter().map(|name| name.to_string()).collect()),
        })
    }

    fn bare(sample: &Sample) -> Self {
        // Among blanks, a comma may be a decimal mark.
        let is_blank =
            sample.rows(Separator::Blank).iter().all(|row| row.len() > 1 && is_numeric(row));
        let layout = if is_blank { Layout::BLANKS } else { Layout::without_header(sample) };
        Self { layout, header: None, has_row_names: false }
    }
}

fn names_columns(heading: &Heading) -> bool {
    crate::edge_columns::EdgeColumns::named_by(heading).is_some()
        || heading.column(&["x"]).and(heading.column(&["y"])).is_some()
}

/// A few short rows of numbers are edges, unless they are square with a matrix's diagonal.
fn is_bare_matrix(rows: &[Vec<Cell>]) -> bool {
    let width = rows[0].len();
    let diagonal = || rows.iter().enumerate().map(|(k, row)| row[k].replace(',', ".").parse().ok());
    let is_zero = |entry: Option<f64>| entry == Some(0.0);
    let is_full = rows.iter().all(|row| row.len() == width && is_numeric(row));
    match width {
        _ if !is_full || rows.len() > width => false,
        0..=2 => false,
        3 => rows.len() == 3 && diagonal().all(is_zero),
        4..=WIDEST_EDGE_LIST => {
            rows.len() == width && diagonal().all(|entry| is_zero(entry) || entry == Some(1.0))
        }
        _ => true,
    }
}

pub fn fits(sample: &Sample) -> bool {
    is_bare_matrix(&sample.rows(Shape::bare(sample).layout.separator))
        || sample
            .headings()
            .any(|heading| !heading.continues_table() && Shape::named_by(heading).is_some())
}

pub fn read(table: Table) -> Parsed<Draft> {
    let sample = table.sample();
    let shape = sample.headings().filter(|row| !row.continues_table()).find_map(Shape::named_by);
    let shape = shape.unwrap_or_else(|| Shape::bare(&sample));
    let names = shape.header.unwrap_or_else(|| {
        (0..sample.rows(shape.layout.separator)[0].len()).map(|node| node.to_string()).collect()
    });
    let (index, nodes) = (NameIndex::listing(names.iter()), names.len());
    if let Some((_, name)) = (0..).zip(&names).find(|(k, name)| index.find(name) != Some(*k)) {
        return Err(Fault::whole(format!("the header names {} twice", shown(name))));
    }
    let mut numbers = Numbers::new(shape.layout.separator);
    let (mut draft, mut rows, mut is_read) = (Draft::default(), 0, vec![false; nodes]);
    table.read_rows(shape.layout, |row| {
        let cells = &row.cells[usize::from(shape.has_row_names)..];
        let from = if shape.has_row_names { index.find(row.cell(0)) } else { Some(rows as Node) };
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
