//! Matrix Market, after Boisvert, Pozo and Remington, "The Matrix Market Exchange Formats".

use gm_core::{Direction, Node};

use super::matrix::{add_entry, with_direction_of_entries};
use super::numbered::{self, TWO_SETS_NOTE, check_count, node, node_count};
use crate::draft::Draft;
use crate::error::{Fault, Parsed};
use crate::table::{Layout, Numbers, Row, Separator, Table, lines};

#[derive(Clone, Copy, PartialEq)]
enum Symmetry {
    General,
    Symmetric,
    Skew,
}

struct Banner {
    is_dense: bool,
    has_values: bool,
    symmetry: Symmetry,
}

impl Banner {
    fn of(top: &str) -> Parsed<Self> {
        let first = lines(top.trim_start()).next().unwrap_or("").to_lowercase();
        let words: Vec<_> = first.trim_start_matches('%').split_ascii_whitespace().collect();
        let cause = "the first line must be like `%%MatrixMarket matrix coordinate real general`";
        let ["matrixmarket", "matrix", storage @ ("coordinate" | "array"), field, symmetry] =
            words[..]
        else {
            return Err(Fault::at(1, cause));
        };
        let symmetry = match (field, symmetry) {
            ("complex", _) => return Err(Fault::at(1, "a complex number is no edge's weight")),
            (_, "general") => Symmetry::General,
            (_, "symmetric" | "hermitian") => Symmetry::Symmetric,
            (_, "skew-symmetric") => Symmetry::Skew,
            _ => return Err(Fault::at(1, cause)),
        };
        Ok(Self { is_dense: storage == "array", has_values: field != "pattern", symmetry })
    }

    /// The rows, the columns and the number of entries that are listed.
    fn size(&self, row: Row) -> Parsed<[usize; 3]> {
        let rows = node_count(row.cell(0), row.line)?;
        let columns = node_count(row.cell(1), row.line)?;
        let entries = match self.symmetry {
            Symmetry::Symmetric | Symmetry::Skew if rows != columns => {
                return Err(Fault::at(row.line, "a symmetric matrix must be square"));
            }
            _ if !self.is_dense => numbered::count(row.cell(2), "entries", row.line)?,
            Symmetry::General => rows * columns,
            Symmetry::Symmetric => rows * (rows + 1) / 2,
            Symmetry::Skew => rows * rows.saturating_sub(1) / 2,
        };
        Ok([rows, columns, entries])
    }

    /// Where a dense matrix begins to list a column.
    fn first_row(&self, column: Node) -> Node {
        match self.symmetry {
            Symmetry::General => 0,
            Symmetry::Symmetric => column,
            Symmetry::Skew => column + 1,
        }
    }
}

pub(super) fn read(table: Table) -> Parsed<Draft> {
    let banner = Banner::of(table.top())?;
    let (mut draft, mut numbers) = (Draft::default(), Numbers::new(Separator::Blank));
    let (mut size, mut found, mut next) = (None::<[usize; 3]>, 0, (banner.first_row(0), 0));
    table.read_rows(Layout::BLANKS, |row| {
        let Some([rows, columns, entries]) = size else {
            size = Some(banner.size(row)?);
            return Ok(());
        };
        found += 1;
        if found > entries {
            return Err(Fault::at(row.line, format!("the header promises only {entries} entries")));
        }
        let ((from, to), cell) = if banner.is_dense {
            let (from, to) = next;
            let is_last = from as usize + 1 == rows;
            next = if is_last { (banner.first_row(to + 1), to + 1) } else { (from + 1, to) };
            ((from, to), 0)
        } else {
            ((node(row.cell(0), rows, row.line)?, node(row.cell(1), columns, row.line)?), 2)
        };
        if row.cells.len() > cell + usize::from(banner.has_values) {
            return Err(Fault::at(row.line, "the row has more cells than the first line allows"));
        }
        let value = match banner.has_values {
            true => numbers.parse(row.cell(cell), "entry", row.line)?,
            false => 1.0,
        };
        add_entry(&mut draft, from, if rows == columns { to } else { to + rows as Node }, value);
        if banner.symmetry == Symmetry::Skew {
            add_entry(&mut draft, to, from, -value);
        }
        Ok(())
    })?;
    let [rows, columns, entries] = size.ok_or_else(|| Fault::cut_short("it has no size"))?;
    check_count("entries", entries, found)?;
    if rows != columns {
        draft.names = numbered::names_of_two_sets([rows, columns], 2 * found)?;
        draft.notes.push(TWO_SETS_NOTE.into());
        return Ok(draft);
    }
    draft.names = numbered::names(rows, 2 * found)?;
    Ok(match banner.symmetry {
        Symmetry::Symmetric => Draft { direction: Some(Direction::Undirected), ..draft },
        _ => with_direction_of_entries(draft),
    })
}
