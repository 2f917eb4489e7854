//! Why a file could not be used.

use std::fmt::Display;
use std::path::{Path, PathBuf};

/// A result whose failure is an [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Why a file could not be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file is missing, malformed, ambiguous or past a limit.
    #[error("{}{}: {cause}", path.display(), line.map_or(String::new(), |n| format!(", line {n}")))]
    File {
        /// The file, as the caller named it.
        path: PathBuf,
        /// The line at fault, counted from 1, if there is one.
        line: Option<usize>,
        /// What is wrong, and how to mend it.
        cause: String,
    },
    /// The run was cancelled or ran out of time before this file was read.
    #[error("stopped before {} was read, so there is no answer", .0.display())]
    Stopped(PathBuf),
}

/// An error that does not yet know its file.
#[derive(Debug)]
pub(crate) enum Fault {
    Content { line: Option<usize>, cause: String },
    Stopped,
}

pub(crate) type Parsed<T> = std::result::Result<T, Fault>;

impl Fault {
    pub fn at(line: usize, cause: impl Display) -> Self {
        Self::Content { line: Some(line), cause: cause.to_string() }
    }

    pub fn whole(cause: impl Display) -> Self {
        Self::Content { line: None, cause: cause.to_string() }
    }

    pub fn in_file(self, path: &Path) -> Error {
        match self {
            Self::Content { line, cause } => Error::File { path: path.into(), line, cause },
            Self::Stopped => Error::Stopped(path.into()),
        }
    }
}

/// The user's text in a message, cut to a length that fits a line.
pub(crate) fn shown(text: &str) -> String {
    const LONGEST: usize = 60;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}
