//! Whether a table is an adjacency matrix, and where it has its names.

use std::collections::HashSet;

use crate::edge_columns::{EdgeColumns, is_numeric};
use crate::points::PointColumns;
use crate::table::{Cell, Heading, Layout, Sample, Separator, is_number, plain};

/// No edge list without a header has more columns of numbers than this.
const WIDEST_EDGE_LIST: usize = 8;

pub(crate) struct Shape {
    pub layout: Layout,
    /// Those above the columns, or else the numbers from 0.
    pub names: Vec<String>,
    pub has_row_names: bool,
}

impl Shape {
    pub(crate) fn fits(sample: &Sample) -> bool {
        // The rows of a matrix are about as many as its columns, so most edge lists need no more.
        let mut rows = sample.lines().map(|line| line.matches(Separator::CHARACTERS).count());
        let is_narrow = sample.lines().count() > WIDEST_EDGE_LIST && rows.all(|marks| marks < 3);
        let is_bare = || is_bare_matrix(&sample.rows(bare_layout(sample).separator));
        !is_narrow && (is_bare() || Self::named(sample).is_some())
    }

    pub(crate) fn of(sample: &Sample) -> Self {
        Self::named(sample).unwrap_or_else(|| {
            let layout = bare_layout(sample);
            let nodes = 0..sample.rows(layout.separator)[0].len();
            Self {
                layout,
                names: nodes.map(|node| node.to_string()).collect(),
                has_row_names: false,
            }
        })
    }

    fn named(sample: &Sample) -> Option<Self> {
        sample.headings().filter(|row| !row.continues_table()).find_map(|row| Self::under(&row))
    }

    fn under(heading: &Heading) -> Option<Self> {
        let (rows, cells): (Vec<_>, _) = (heading.below().collect(), &heading.cells[..]);
        // R writes no cell above the rows' names.
        let has_corner = rows.first()?.len() <= cells.len();
        let beside_corner = &cells[usize::from(has_corner)..];
        let has_row_names =
            !(has_corner && is_number(&cells[0])) && are_named_like(&rows, beside_corner);
        let is_square = rows[0].len() == cells.len()
            && !cells.iter().any(|cell| is_number(cell))
            && is_bare_matrix(&rows);
        let names = if has_row_names { beside_corner } else { is_square.then_some(cells)? };
        let is_other = EdgeColumns::named_by(heading).is_some()
            || (!has_row_names && PointColumns::named_by(heading).is_some());
        let header = Some((heading.line, names.len() + usize::from(has_row_names)));
        (!is_other).then(|| Self {
            layout: Layout { separator: heading.separator, header },
            names: names.iter().map(|name| name.to_string()).collect(),
            has_row_names,
        })
    }
}

/// Whether the `rows` begin with the columns' `names`. In a table too wide for an edge list most of
/// them are enough, so that the reader can point at the others.
fn are_named_like(rows: &[Vec<Cell>], names: &[Cell]) -> bool {
    let mut unseen: HashSet<_> = names.iter().map(|name| plain(name)).collect();
    let named = rows.iter().filter(|row| {
        let [name, entries @ ..] = &row[..] else { return false };
        entries.iter().all(|cell| cell.is_empty() || is_number(cell)) && unseen.remove(&plain(name))
    });
    match (named.count(), names.len()) {
        (named, 2) => named == 2 && rows.len() == 2 && !is_number(&names[1]),
        (named, width) => width > 2 && named > 1 && 2 * named > rows.len(),
    }
}

fn bare_layout(sample: &Sample) -> Layout {
    // Among blanks, a comma may be a decimal mark.
    let is_row = |row: &Vec<Cell>| row.len() > 1 && is_numeric(row);
    let is_blank = sample.rows(Separator::Blank).iter().all(is_row);
    if is_blank { Layout::BLANKS } else { Layout::without_header(sample) }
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
