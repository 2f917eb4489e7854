//! The bytes of a file or of standard input, unpacked if they are gzipped.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::rc::Rc;

use flate2::read::MultiGzDecoder;

/// The path that stands for standard input.
pub const STANDARD_INPUT: &str = "-";

/// The largest file that is read, once unpacked: 16 GiB.
const MAX_FILE_BYTES: u64 = 16 << 30;

/// A gzipped file may unpack to this much, however small it is.
const FREELY_UNPACKED_BYTES: u64 = 32 << 20;

/// Past that, it may grow this many times. Real graphs grow 3 to 40 times, and a bomb 1000.
const MOST_GROWTH: u64 = 100;

const GZIP_SIGNATURE: [u8; 2] = [0x1f, 0x8b];

pub(super) fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    let mut raw: Box<dyn Read> = if path == STANDARD_INPUT {
        Box::new(io::stdin())
    } else {
        let file = File::open(path)?;
        check_size(file.metadata()?.len())?;
        Box::new(file)
    };
    let mut start = Vec::new();
    raw.by_ref().take(GZIP_SIGNATURE.len() as u64).read_to_end(&mut start)?;
    let is_packed = start == GZIP_SIGNATURE;
    let bytes = Counted::new(Cursor::new(start).chain(raw));
    if !is_packed {
        return Ok(Box::new(bytes));
    }
    let packed = bytes.count.clone();
    Ok(Box::new(Unpacked { packed, bytes: Counted::new(MultiGzDecoder::new(bytes)) }))
}

fn check_size(bytes: u64) -> io::Result<()> {
    if bytes <= MAX_FILE_BYTES {
        return Ok(());
    }
    Err(io::Error::other(format!("the file is past the limit of {} GiB", MAX_FILE_BYTES >> 30)))
}

struct Counted<R> {
    reader: R,
    count: Rc<Cell<u64>>,
}

impl<R> Counted<R> {
    fn new(reader: R) -> Self {
        Self { reader, count: Rc::default() }
    }
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let added = self.reader.read(buffer)?;
        self.count.set(self.count.get() + added as u64);
        check_size(self.count.get())?;
        Ok(added)
    }
}

struct Unpacked<R> {
    packed: Rc<Cell<u64>>,
    bytes: Counted<R>,
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.bytes.count.get() > FREELY_UNPACKED_BYTES.max(MOST_GROWTH * self.packed.get()) {
            return Err(io::Error::other(format!(
                "the file unpacks past the limit of {MOST_GROWTH} times its size; if it is \
                 sound, unpack it first"
            )));
        }
        self.bytes.read(buffer).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => io::Error::other("the gzipped file is cut short"),
            _ => error,
        })
    }
}
