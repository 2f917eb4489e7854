//! Writes cells so that they are read back as they were, and never run as formulas.

use std::borrow::Cow;
use std::io::{self, Write};

use crate::table::is_comment;

/// How the cells of a table are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableStyle {
    /// Parted by tabs.
    Tsv,
    /// Parted by commas. A name that a spreadsheet would run as a formula gets a leading `'`.
    Csv,
}

impl TableStyle {
    pub(crate) fn separator(self) -> char {
        if self == Self::Csv { ',' } else { '\t' }
    }

    /// Writes one line of a table, with each cell quoted and guarded as a name is.
    pub fn write_row(
        self,
        out: &mut impl Write,
        cells: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> io::Result<()> {
        let cells = cells.into_iter().map(|cell| self.escaped(cell.as_ref().into()).into_owned());
        writeln!(out, "{}", cells.collect::<Vec<_>>().join(&self.separator().to_string()))
    }

    /// Writes `name` and the separator after it.
    pub(crate) fn write_cell(self, out: &mut impl Write, name: Cow<str>) -> io::Result<()> {
        out.write_all(self.escaped(name).as_bytes())?;
        out.write_all(&[self.separator() as u8])
    }

    fn escaped(self, mut name: Cow<str>) -> Cow<str> {
        if self == Self::Csv && is_formula(&name) {
            name = format!("'{name}").into();
        }
        if name.contains([self.separator(), '"', '\n', '\r']) || is_comment(&name) {
            name = format!("\"{}\"", name.replace('"', "\"\"")).into();
        }
        name
    }
}

/// A name that already has the guard gets another, so that taking one off is always right.
fn is_formula(name: &str) -> bool {
    name.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r'])
}

pub(crate) fn without_formula_guard(cell: &str) -> Option<&str> {
    cell.strip_prefix('\'').filter(|name| is_formula(name))
}
