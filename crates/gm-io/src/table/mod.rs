//! The layer under every reader of rows and columns. A reader looks at the [`Sample`], chooses a
//! [`Layout`], and is handed the rows.

mod cells;
mod numbers;
mod sample;
mod source;
mod stream;
mod text;

use std::ops::Range;
use std::path::Path;

pub(crate) use cells::{Cell, Separator, first_of, is_comment, keyword, plain};
pub(crate) use numbers::{Numbers, is_number};
pub(crate) use sample::{Heading, Sample};
pub use source::STANDARD_INPUT;
pub(crate) use stream::Stream;
pub use text::MAX_LINE_BYTES;
pub(crate) use text::{Text, Watch, as_it_looks, lines};

use crate::error::{Fault, Parsed, shown};

/// Rows handed over at once: enough for their names' cache misses to overlap, few enough to stay
/// in the first-level cache.
const BATCH_ROWS: usize = 128;

pub(crate) struct Table<'w> {
    text: Text<'w>,
    block: String,
    /// The number of the block's first line.
    line: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub separator: Separator,
    /// The header's line and its number of cells.
    pub header: Option<(usize, usize)>,
}

impl Layout {
    pub(crate) const BLANKS: Self = Self { separator: Separator::Blank, header: None };

    pub(crate) fn under(heading: &Heading) -> Self {
        Self { separator: heading.separator, header: Some((heading.line, heading.cells.len())) }
    }

    pub(crate) fn without_header(sample: &Sample) -> Self {
        Self { separator: sample.separator(), header: None }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Row<'b> {
    pub line: usize,
    pub text: &'b str,
    pub cells: &'b [Cell<'b>],
}

impl<'b> Row<'b> {
    /// The cell in `column`, which is empty past the end of the row.
    #[inline]
    pub(crate) fn cell(&self, column: usize) -> &'b str {
        self.cells.get(column).map_or("", |cell| cell)
    }
}

/// Rows that follow each other.
#[derive(Default)]
pub(crate) struct Batch<'t> {
    rows: Vec<(usize, &'t str, Range<usize>)>,
    cells: Vec<Cell<'t>>,
}

impl Batch<'_> {
    pub(crate) fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        let rows = self.rows.iter().cloned();
        rows.map(|(line, text, cells)| Row { line, text, cells: &self.cells[cells] })
    }
}

impl<'w> Table<'w> {
    /// Opens a file that has at least one row.
    pub(crate) fn open(path: &Path, watch: Watch<'w>) -> Parsed<Self> {
        Self::of(Text::open(path, watch)?)
    }

    pub(crate) fn of(text: Text<'w>) -> Parsed<Self> {
        let mut table = Self { text, block: String::new(), line: 1 };
        while table.sample().is_empty() {
            table.line += lines(&table.block).count();
            table.block = table.text.next_block(table.line)?;
            if table.block.is_empty() {
                return Err(Fault::whole("the file is empty, or has only comments"));
            }
        }
        Ok(table)
    }

    /// Like [`Self::read`], a row at a time.
    pub(crate) fn read_rows(
        self,
        layout: Layout,
        mut read: impl FnMut(Row) -> Parsed<()>,
    ) -> Parsed<()> {
        self.read(layout, |batch| batch.rows().try_for_each(&mut read))
    }

    /// The text at the top of the file.
    pub(crate) fn top(&self) -> &str {
        &self.block
    }

    pub(crate) fn sample(&self) -> Sample<'_> {
        Sample::of(&self.block, self.line)
    }

    /// Hands every line to `read` with its number, for formats that have no columns.
    pub(crate) fn read_lines(
        mut self,
        mut read: impl FnMut(usize, &str) -> Parsed<()>,
    ) -> Parsed<()> {
        while !self.block.is_empty() {
            for text in lines(&self.block) {
                read(self.line, text)?;
                self.line += 1;
            }
            self.block = self.text.next_block(self.line)?;
        }
        Ok(())
    }

    /// Hands every row under the header to `read`, leaving out comments and empty rows.
    pub(crate) fn read(
        mut self,
        layout: Layout,
        mut read: impl FnMut(&Batch) -> Parsed<()>,
    ) -> Parsed<()> {
        let (header_line, width) = layout.header.unwrap_or((0, usize::MAX));
        let mut header = String::new();
        let mut hashtags = Hashtags::default();
        while !self.block.is_empty() {
            let mut batch = Batch::default();
            let has_hash = self.block.contains('#');
            for text in lines(&self.block) {
                let line = self.line;
                self.line += 1;
                if line == header_line {
                    header = text.into();
                }
                // Files that were joined end to end repeat their header.
                if line <= header_line || text == header {
                    continue;
                }
                let start = batch.cells.len();
                if !is_comment(text) {
                    let split = layout.separator.split(text, &mut batch.cells);
                    split.map_err(|cause| Fault::at(line, cause))?;
                }
                let cells = &batch.cells[start..];
                if has_hash {
                    hashtags.check(Row { line, text, cells })?;
                }
                if cells.len() > width {
                    let count = cells.len();
                    let cause = format!(
                        "the row has {count} cells and the header {width}; put quotes around a \
                         cell that holds the separator"
                    );
                    return Err(Fault::at(line, cause));
                }
                if !cells.is_empty() {
                    batch.rows.push((line, text, start..batch.cells.len()));
                }
                if batch.rows.len() == BATCH_ROWS {
                    read(&batch)?;
                    batch.rows.clear();
                    batch.cells.clear();
                }
            }
            read(&batch)?;
            self.block = self.text.next_block(self.line)?;
        }
        Ok(())
    }
}

/// Where names begin with `#`, a line that does may be a row and not a comment.
#[derive(Default)]
struct Hashtags {
    comment_line: Option<usize>,
    name: Option<String>,
}

impl Hashtags {
    fn check(&mut self, row: Row) -> Parsed<()> {
        let is_tag = |text: &str| {
            text.strip_prefix('#').is_some_and(|rest| rest.starts_with(char::is_alphanumeric))
        };
        if is_tag(row.text) {
            self.comment_line.get_or_insert(row.line);
        } else if is_tag(row.cell(1)) && !row.text.contains("\"#") {
            self.name.get_or_insert_with(|| shown(row.cell(1)));
        }
        let (Some(line), Some(name)) = (self.comment_line, &self.name) else { return Ok(()) };
        let cause = format!(
            "this may be a comment, or a row with a name like {name}; put quotes around such \
             names, or a space after a comment's `#`"
        );
        Err(Fault::at(line, cause))
    }
}
