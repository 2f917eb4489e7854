//! A line split into cells.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

pub(crate) type Cell<'t> = Cow<'t, str>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separator {
    Tab,
    Semicolon,
    Comma,
    /// Any run of spaces and tabs.
    Blank,
}

impl Separator {
    /// The one least likely to be part of a name comes first.
    pub(crate) const ALL: [Self; 4] = [Self::Tab, Self::Semicolon, Self::Comma, Self::Blank];

    /// What some separator is made of.
    pub(crate) const CHARACTERS: [char; 4] = ['\t', ';', ',', ' '];

    pub(super) fn bytes(self) -> [u8; 2] {
        match self {
            Self::Tab => *b"\t\t",
            Self::Semicolon => *b";;",
            Self::Comma => *b",,",
            Self::Blank => *b" \t",
        }
    }

    /// The cells of `line`, or none if its quotes do not pair up.
    pub(crate) fn cells(self, line: &str) -> Vec<Cell<'_>> {
        let mut cells = Vec::new();
        self.split(line, &mut cells).map_or_else(|_| Vec::new(), |()| cells)
    }

    /// Appends the cells of `line`, without padding, quotes, or the empty cells at its end.
    #[inline]
    pub(crate) fn split<'t>(
        self,
        line: &'t str,
        cells: &mut Vec<Cell<'t>>,
    ) -> Result<(), &'static str> {
        let [one, other] = self.bytes();
        let separates = |byte: u8| byte == one || byte == other;
        let pads = |byte: u8| byte == b' ' || (byte == b'\t' && self != Self::Tab);
        let bytes = line.as_bytes();
        let skip = |from: usize, test: &dyn Fn(u8) -> bool| {
            from + bytes[from..].iter().take_while(|&&byte| test(byte)).count()
        };
        let (mut start, mut filled) = (0, cells.len());
        while start < bytes.len() {
            start = skip(start, &pads);
            let (cell, end) = match bytes[start..] {
                [] => break,
                [b'#'] | [b'#', b' ', ..] if self == Self::Blank => break,
                [b'"', ..] => {
                    let (cell, length) = unquoted(&line[start..])?;
                    let end = skip(start + length, &|byte| pads(byte) && !separates(byte));
                    if bytes.get(end).is_some_and(|&byte| !separates(byte)) {
                        return Err("text follows a closing quote; double a quote inside a name");
                    }
                    (cell, end)
                }
                _ => {
                    let end = skip(start, &|byte| !separates(byte));
                    (Cell::Borrowed(line[start..end].trim_ascii_end()), end)
                }
            };
            if !cell.is_empty() {
                filled = cells.len() + 1;
            }
            cells.push(cell);
            start = end + 1;
        }
        cells.truncate(filled);
        Ok(())
    }
}

/// The cell inside the quotes that open `text`, and its length with them.
fn unquoted(text: &str) -> Result<(Cell<'_>, usize), &'static str> {
    let (mut end, mut doubled) = (1, false);
    loop {
        end += text[end..].find('"').ok_or("a quote is not closed on the line where it opens")?;
        if !text[end + 1..].starts_with('"') {
            let inside = text[1..end].trim_ascii();
            let cell = if doubled { inside.replace("\"\"", "\"").into() } else { inside.into() };
            return Ok((cell, end + 1));
        }
        (end, doubled) = (end + 2, true);
    }
}

/// Whether `line` is a comment, a code fence, or a spreadsheet's hint at the separator.
#[inline]
pub(crate) fn is_comment(line: &str) -> bool {
    matches!(
        line.trim_ascii_start().as_bytes(),
        [b'#' | b'%', ..]
            | [b'/', b'/', b' ', ..]
            | [b'`', b'`', b'`', ..]
            | b"sep=,"
            | b"sep=;"
            | b"sep=\t"
    )
}

/// A column's name without letter case, punctuation or a unit in brackets.
pub(crate) fn keyword(cell: &str) -> String {
    let name = cell.split(['(', '[']).next().unwrap_or(cell);
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The place among `keywords` of the earliest of `words` that is there.
pub(crate) fn first_of(keywords: &[String], words: &[&str]) -> Option<usize> {
    words.iter().find_map(|word| keywords.iter().position(|keyword| keyword == word))
}

/// A word without what differs between two people who type it: letter case, width, a full stop.
pub(crate) fn plain(word: &str) -> String {
    let word = word.strip_suffix('.').filter(|rest| !rest.is_empty()).unwrap_or(word);
    if word.is_ascii() {
        word.to_ascii_lowercase()
    } else {
        word.nfkc().flat_map(char::to_lowercase).collect()
    }
}
