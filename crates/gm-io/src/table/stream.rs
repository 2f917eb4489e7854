//! A file as one stream, for the parsers of XML and JSON, whose lines may have any length.

use std::io::{self, BufRead, Read};

use super::text::{Text, line_ends};
use crate::error::{Fault, Parsed};

pub(crate) struct Stream<'w> {
    text: Text<'w>,
    block: String,
    /// How much of the block was handed on.
    place: usize,
    /// The number of the block's first line.
    first_line: usize,
    /// Why the text ended early. A parser would only pass on its own error about that.
    fault: Option<Fault>,
}

impl<'w> Stream<'w> {
    pub(crate) fn new(text: Text<'w>) -> Self {
        let text = text.cut_anywhere();
        Self { text, block: String::new(), place: 0, first_line: 1, fault: None }
    }

    /// The line that has been reached. It takes a scan, so it is for errors only.
    pub(crate) fn line(&self) -> usize {
        self.first_line + line_ends(&self.block.as_bytes()[..self.place])
    }

    /// Fails if the file could not be read to where the parser stopped.
    pub(crate) fn finish(self) -> Parsed<()> {
        self.fault.map_or(Ok(()), Err)
    }
}

impl BufRead for Stream<'_> {
    #[inline]
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.place == self.block.len() && self.fault.is_none() {
            self.first_line = self.line();
            self.place = 0;
            self.block = self.text.next_block(self.first_line).unwrap_or_else(|fault| {
                self.fault = Some(fault);
                String::new()
            });
        }
        Ok(&self.block.as_bytes()[self.place..])
    }

    #[inline]
    fn consume(&mut self, bytes: usize) {
        self.place += bytes;
    }
}

impl Read for Stream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}
