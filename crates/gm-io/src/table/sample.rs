//! What the top of a table says about its separator and its header.

use super::cells::{Cell, Separator, first_of, is_comment, keyword};
use super::numbers::is_number;
use super::text::lines;

/// A header is looked for in this many rows. More allow longer titles, and more false headers.
const HEADER_ROWS: usize = 24;

/// Rows that decide the layout. More are safer, and slow the start of every command.
const SAMPLED_ROWS: usize = 100;

/// The first rows of a table, with their line numbers.
pub(crate) struct Sample<'t> {
    rows: Vec<(usize, &'t str)>,
    /// The comment just above the first row, without its sign: many tools put the header there.
    comment: Option<(usize, &'t str)>,
}

/// A row that may be the header.
pub(crate) struct Heading<'s> {
    pub line: usize,
    pub separator: Separator,
    pub cells: Vec<Cell<'s>>,
    pub keywords: Vec<String>,
    sample: &'s Sample<'s>,
}

impl<'t> Sample<'t> {
    pub(crate) fn of(block: &'t str, first_line: usize) -> Self {
        let mut sample = Self { rows: Vec::new(), comment: None };
        for (number, line) in (first_line..).zip(lines(block)) {
            if is_comment(line) {
                if sample.rows.is_empty() {
                    sample.comment = Some((number, line.trim_start_matches(['#', '%', ' '])));
                }
            } else if !line.trim_matches(Separator::CHARACTERS).is_empty()
                // A long list of isolated nodes says nothing about the layout.
                && (sample.rows.len() < HEADER_ROWS || line.contains(Separator::CHARACTERS))
            {
                sample.rows.push((number, line));
                if sample.rows.len() == SAMPLED_ROWS {
                    break;
                }
            }
        }
        sample
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The text of each row.
    pub(crate) fn lines(&self) -> impl Iterator<Item = &'t str> + Clone {
        self.rows.iter().map(|&(_, line)| line)
    }

    /// The cells of each row.
    pub(crate) fn rows(&self, separator: Separator) -> Vec<Vec<Cell<'t>>> {
        self.lines().map(|line| separator.cells(line)).collect()
    }

    /// The rows that may be the header, from the top, each split in every way that parts it.
    pub(crate) fn headings(&self) -> impl Iterator<Item = Heading<'_>> {
        let splits = move |&(line, text): &(usize, &'t str)| {
            Separator::ALL.into_iter().filter_map(move |separator| {
                let cells = separator.cells(text);
                let parted = cells.len() > 1;
                let keywords = parted.then(|| cells.iter().map(|cell| keyword(cell)).collect())?;
                Some(Heading { line, separator, cells, keywords, sample: self })
            })
        };
        // Prose may hold a header's words too, but seldom as many cells as a row.
        let commented = self.comment.iter().flat_map(splits).filter(|heading| {
            heading.below().next().is_some_and(|row| row.len() == heading.cells.len())
                && heading.keywords.iter().all(|word| !word.is_empty())
        });
        self.rows.iter().take(HEADER_ROWS).flat_map(splits).chain(commented)
    }

    /// The separator of a table without a header.
    pub(crate) fn separator(&self) -> Separator {
        let parted_by = |separator: Separator| {
            let [character, _] = separator.bytes();
            let lines = self.lines().filter(move |line| line.as_bytes().contains(&character));
            lines.filter(move |line| separator.cells(line).len() > 1)
        };
        let parted =
            self.lines().filter(|line| line.trim().contains(Separator::CHARACTERS)).count();
        let fits = |&separator: &Separator| {
            let lines = parted_by(separator);
            2 * lines.clone().count() >= parted.max(1)
                && match separator {
                    Separator::Tab => !self.tabs_are_blanks(),
                    _ => !lines.clone().all(has_marks_inside_values),
                }
        };
        Separator::ALL[..3].iter().copied().find(fits).unwrap_or(Separator::Blank)
    }

    /// Whether tabs only line the cells up, or take turns with spaces.
    fn tabs_are_blanks(&self) -> bool {
        let (tabbed, others): (Vec<_>, Vec<_>) = self.lines().partition(|line| line.contains('\t'));
        let cells = || tabbed.iter().flat_map(|line| Separator::Tab.cells(line));
        if cells().all(|cell| cell.split(' ').all(is_number)) {
            return true;
        } else if cells().any(|cell| cell.contains(' ')) {
            return false;
        }
        let is_row = |line: &&str| {
            let words = Separator::Blank.cells(line);
            words.len() > 1 && cells().any(|cell| words[..2].contains(&cell))
        };
        tabbed.iter().any(|line| line.trim().contains("\t\t")) || others.iter().any(is_row)
    }
}

/// Whether blanks part `line`, and its commas belong to the values: `a b 1,5` or `0,1 0,2`.
fn has_marks_inside_values(line: &str) -> bool {
    const MARKS: [char; 2] = [',', ';'];
    let words = Separator::Blank.cells(line);
    let inside = |word: &Cell| word.contains(MARKS) && word.trim_matches(MARKS) == word;
    match &words[..] {
        [from, to] | [from, to, _] if inside(from) && inside(to) => true,
        [from, to, weight] => !from.contains(MARKS) && !to.contains(MARKS) && is_number(weight),
        _ => false,
    }
}

impl Heading<'_> {
    /// The first column whose keyword is the earliest of `words` that any column has.
    pub(crate) fn column(&self, words: &[&str]) -> Option<usize> {
        first_of(&self.keywords, words)
    }

    fn rows(&self, keep: impl Fn(usize) -> bool) -> impl Iterator<Item = Vec<Cell<'_>>> {
        let kept = self.sample.rows.iter().filter(move |&&(line, _)| keep(line));
        kept.map(|&(_, text)| self.separator.cells(text))
    }

    /// The sampled rows under this one.
    pub(crate) fn below(&self) -> impl Iterator<Item = Vec<Cell<'_>>> {
        self.rows(|line| line > self.line)
    }

    /// The number of rows that would be a title.
    pub(crate) fn rows_above(&self) -> usize {
        self.sample.rows.iter().take_while(|&&(line, _)| line < self.line).count()
    }

    /// Whether the line just above has the same width, so that the table has already begun.
    pub(crate) fn continues_table(&self) -> bool {
        self.rows(|line| line + 1 == self.line).any(|row| row.len() == self.cells.len())
    }

    /// Whether the cell of one of `columns` is in another row too, which makes it a node's name.
    pub(crate) fn recurs(&self, columns: [usize; 2]) -> bool {
        let mut others = self.rows(|line| line > self.line || self.continues_table());
        others.any(|row| row != self.cells && columns.iter().any(|&k| row.contains(&self.cells[k])))
    }

    /// Says what was passed over: the title, and the columns that are not `used`.
    pub(crate) fn notes(&self, used: &[usize]) -> Vec<String> {
        let mut notes = Vec::new();
        if self.rows_above() > 0 {
            notes.push(format!("the text above the header on line {} was skipped", self.line));
        }
        let unused =
            (0..self.cells.len()).filter(|k| !used.contains(k) && !self.cells[*k].is_empty());
        let unused: Vec<_> = unused.map(|k| &self.cells[k]).collect();
        if !unused.is_empty() {
            notes.push(format!("ignored columns: {}", crate::error::listed(unused)));
        }
        notes
    }
}
