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
    pub(crate) fn at(line: usize, cause: impl Display) -> Self {
        Self::Content { line: Some(line), cause: cause.to_string() }
    }

    pub(crate) fn whole(cause: impl Display) -> Self {
        Self::Content { line: None, cause: cause.to_string() }
    }

    pub(crate) fn cut_short(detail: impl Display) -> Self {
        Self::whole(format!("the file is cut short: {detail}"))
    }

    pub(crate) fn in_file(self, path: &Path) -> Error {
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

/// Some of the user's words in a message, cut to a length that fits a few lines.
pub(crate) fn listed(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    const MOST: usize = 12;
    let mut words = words.into_iter();
    let first: Vec<_> = words.by_ref().take(MOST).map(|word| shown(word.as_ref())).collect();
    match words.count() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}
