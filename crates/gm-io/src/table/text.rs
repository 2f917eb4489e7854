//! A file as blocks of whole lines, so that no reader holds all of it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::error::{Fault, Parsed};

/// The largest file that is read: 16 GiB.
pub const MAX_FILE_BYTES: u64 = 16 << 30;

/// The longest line that is read: 1 MiB.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// Larger blocks make fewer system calls; smaller ones stay in cache.
const BLOCK_BYTES: usize = 1 << 18;

/// Told how many more bytes were read; answers whether to go on.
pub type Watch<'w> = &'w (dyn Fn(usize) -> bool + Sync);

pub struct Text<'w> {
    reader: DecodeReaderBytes<File, Vec<u8>>,
    /// The start of a line whose end has not been read.
    carried: Vec<u8>,
    bytes_read: u64,
    watch: Watch<'w>,
}

impl<'w> Text<'w> {
    pub fn open(path: &Path, watch: Watch<'w>) -> Parsed<Self> {
        let file = File::open(path).map_err(Fault::whole)?;
        check_size(file.metadata().map_err(Fault::whole)?.len())?;
        let reader =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
        Ok(Self { reader, carried: Vec::new(), bytes_read: 0, watch })
    }

    /// The next lines, the first of which has the number `line`. Empty at the end of the file.
    pub fn next_block(&mut self, line: usize) -> Parsed<String> {
        let mut bytes = std::mem::take(&mut self.carried);
        let end = loop {
            let mut part = self.reader.by_ref().take(BLOCK_BYTES as u64);
            let added = part.read_to_end(&mut bytes).map_err(Fault::whole)?;
            self.bytes_read += added as u64;
            check_size(self.bytes_read)?;
            check_start(&bytes, line)?;
            if added < BLOCK_BYTES {
                break bytes.len();
            }
            if !(self.watch)(added) {
                return Err(Fault::Stopped);
            }
            // A carriage return in the last byte may be half of a Windows line end.
            let whole = bytes.strip_suffix(b"\r").unwrap_or(&bytes);
            if let Some(last) = memchr::memrchr2(b'\n', b'\r', whole) {
                break last + 1;
            }
        };
        self.carried = bytes.split_off(end);
        String::from_utf8(bytes).map(as_it_looks).map_err(|error| {
            let line = line + line_ends(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
            Fault::at(line, "the text is not UTF-8; save the file with that encoding")
        })
    }
}

fn check_size(bytes: u64) -> Parsed<()> {
    if bytes <= MAX_FILE_BYTES {
        return Ok(());
    }
    Err(Fault::whole(format!("the file is past the limit of {} GiB", MAX_FILE_BYTES >> 30)))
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
            "the control character U+{:04X} is no text; unpack a compressed file, and save a \
             spreadsheet as CSV in UTF-8",
            bytes[place]
        );
        return Err(Fault::at(line + line_ends(&bytes[..place]), cause));
    }
    if memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len()) > MAX_LINE_BYTES {
        let limit = MAX_LINE_BYTES >> 20;
        return Err(Fault::at(line, format!("the line is past the limit of {limit} MiB")));
    }
    Ok(())
}

/// Spells alike what looks alike, so that one name does not become two nodes.
fn as_it_looks(text: String) -> String {
    const NO_BREAK_SPACES: [char; 2] = ['\u{a0}', '\u{202f}'];
    const INVISIBLE: [char; 2] = ['\u{200b}', '\u{feff}'];
    if text.is_ascii() {
        return text;
    }
    let text = text.replace(NO_BREAK_SPACES, " ").replace(INVISIBLE, "");
    if is_nfc(&text) { text } else { text.nfc().collect() }
}

fn line_ends(bytes: &[u8]) -> usize {
    let ends = memchr::memchr2_iter(b'\n', b'\r', bytes);
    ends.filter(|&place| !bytes[place..].starts_with(b"\r\n")).count()
}

/// The lines of `block`, whichever way they end.
pub fn lines(mut block: &str) -> impl Iterator<Item = &str> {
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
