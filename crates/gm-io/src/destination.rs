//! An output file that is written whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::Result;
use crate::error::Fault;

/// A file that could be written when it was checked.
#[derive(Clone, Debug)]
pub struct Destination {
    path: PathBuf,
    /// False for a device or a pipe, which must be written in place.
    is_replaced: bool,
}

impl Destination {
    /// Finds out whether `path` can be written, without touching it. Call this before a long run.
    pub fn check(path: &Path) -> Result<Self> {
        let checked = || -> io::Result<Self> {
            let existing = path.metadata().ok();
            if existing.as_ref().is_some_and(|file| !file.is_file() && !file.is_dir()) {
                return Ok(Self { path: path.into(), is_replaced: false });
            }
            let mut target = path.to_owned();
            if existing.is_some() {
                File::options().append(true).open(path)?;
                // A link keeps pointing at its file.
                target = path.canonicalize()?;
            } else if path.to_string_lossy().ends_with(std::path::is_separator) {
                return Err(io::ErrorKind::IsADirectory.into());
            }
            let destination = Self { path: target, is_replaced: true };
            destination.draft().map_err(|error| error.kind())?;
            Ok(destination)
        };
        checked().map_err(|error| Fault::whole(format!("cannot be written: {error}")).in_file(path))
    }

    fn draft(&self) -> io::Result<NamedTempFile> {
        let folder = self.path.parent().unwrap_or(Path::new("."));
        // Made as any new file is, so that it gets the usual permissions.
        tempfile::Builder::new().make_in(folder, |path| File::create_new(path))
    }

    /// Replaces the file with what `content` writes. If that fails, the file stays as it was.
    pub fn write(&self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let fill = |file: &File| {
            let mut out = BufWriter::new(file);
            content(&mut out)?;
            out.flush()
        };
        if !self.is_replaced {
            return fill(&File::options().write(true).open(&self.path)?);
        }
        let draft = self.draft()?;
        if let Ok(existing) = self.path.metadata() {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        fill(draft.as_file())?;
        draft.persist(&self.path)?;
        Ok(())
    }
}
