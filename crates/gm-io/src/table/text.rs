//! A file as blocks of whole lines, so that no reader holds all of it.

use std::io::Read;
use std::path::Path;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::source;
use crate::error::{Fault, Parsed};

/// The longest line that is read: 1 MiB.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// Larger blocks make fewer system calls; smaller ones stay in cache.
const BLOCK_BYTES: usize = 1 << 18;

/// Told how many more bytes were read; answers whether to go on.
pub(crate) type Watch<'w> = &'w (dyn Fn(usize) -> bool + Sync);

pub(crate) struct Text<'w> {
    reader: DecodeReaderBytes<Box<dyn Read>, Vec<u8>>,
    /// What has been read and not yet handed on.
    carried: Vec<u8>,
    is_at_end: bool,
    has_whole_lines: bool,
    watch: Watch<'w>,
}

impl<'w> Text<'w> {
    pub(crate) fn open(path: &Path, watch: Watch<'w>) -> Parsed<Self> {
        let bytes = source::open(path).map_err(Fault::whole)?;
        let reader =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        let mut text =
            Self { reader, carried: Vec::new(), is_at_end: false, has_whole_lines: true, watch };
        text.read_more()?;
        Ok(text)
    }

    /// The start of the file, until a block is taken.
    pub(crate) fn peek(&self) -> &[u8] {
        &self.carried
    }

    /// Lets a block end inside a line, which may then have any length.
    pub(crate) fn cut_anywhere(self) -> Self {
        Self { has_whole_lines: false, ..self }
    }

    fn read_more(&mut self) -> Parsed<()> {
        let mut part = self.reader.by_ref().take(BLOCK_BYTES as u64);
        let added = part.read_to_end(&mut self.carried).map_err(Fault::whole)?;
        self.is_at_end = added < BLOCK_BYTES;
        if self.is_at_end || (self.watch)(added) { Ok(()) } else { Err(Fault::Stopped) }
    }

    /// Where the next block may end.
    fn cut(&self) -> Option<usize> {
        // A carriage return in the last byte may be half of a Windows line end.
        let whole = self.carried.strip_suffix(b"\r").unwrap_or(&self.carried);
        if self.is_at_end {
            Some(self.carried.len())
        } else if self.has_whole_lines {
            memchr::memrchr2(b'\n', b'\r', whole).map(|last| last + 1)
        } else {
            // No accent joins an ASCII character to what stands before it.
            whole.iter().rposition(|&byte| byte.is_ascii() && byte != b'\n').filter(|&end| end > 0)
        }
    }

    /// The next lines, the first of which has the number `line`. Empty at the end of the file.
    pub(crate) fn next_block(&mut self, line: usize) -> Parsed<String> {
        if self.carried.len() < BLOCK_BYTES && !self.is_at_end {
            self.read_more()?;
        }
        let end = loop {
            check_start(&self.carried, line)?;
            match self.cut() {
                Some(end) => break end,
                None if self.carried.len() > 2 * MAX_LINE_BYTES => {
                    return Err(Fault::at(line, "the text goes on for megabytes without a break"));
                }
                None => self.read_more()?,
            }
        };
        let rest = self.carried.split_off(end);
        let bytes = std::mem::replace(&mut self.carried, rest);
        String::from_utf8(bytes).map(as_it_looks).map_err(|error| {
            let line = line + line_ends(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
            Fault::at(line, "the text is not UTF-8; save the file with that encoding")
        })
    }
}

/// Refuses control characters, and a first line that is too long. No later line can be.
fn check_start(bytes: &[u8], line: usize) -> Parsed<()> {
    let is_control =
        |&byte: &u8| (byte < b' ') & (byte != b'\t') & (byte != b'\n') & (byte != b'\r');
    // The fold has no early exit, so it runs on vectors.
    if bytes.iter().fold(false, |any, byte| any | is_control(byte))
        && let Some(place) = bytes.iter().position(is_control)
    {
        let cause = format!(
            "the control character U+{:04X} is no text; unpack any archive but gzip, and save a \
             spreadsheet as CSV in UTF-8",
            bytes[place]
        );
        return Err(Fault::at(line + line_ends(&bytes[..place]), cause));
    }
    let first_line = memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len());
    if first_line > MAX_LINE_BYTES {
        let limit = MAX_LINE_BYTES >> 20;
        return Err(Fault::at(line, format!("the line is past the limit of {limit} MiB")));
    }
    Ok(())
}

/// Spells alike what looks alike, so that one name does not become two nodes.
pub(crate) fn as_it_looks(text: String) -> String {
    const NO_BREAK_SPACES: [char; 2] = ['\u{a0}', '\u{202f}'];
    const INVISIBLE: [char; 2] = ['\u{200b}', '\u{feff}'];
    if text.is_ascii() {
        return text;
    }
    let text = text.replace(NO_BREAK_SPACES, " ").replace(INVISIBLE, "");
    if is_nfc(&text) { text } else { text.nfc().collect() }
}

pub(super) fn line_ends(bytes: &[u8]) -> usize {
    let ends = memchr::memchr2_iter(b'\n', b'\r', bytes);
    ends.filter(|&place| !bytes[place..].starts_with(b"\r\n")).count()
}

/// The lines of `block`, whichever way they end.
pub(crate) fn lines(mut block: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        if block.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', block.as_bytes()).unwrap_or(block.len());
        let (line, rest) = block.split_at(end);
        block = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or("");
        Some(line)
    })
}
