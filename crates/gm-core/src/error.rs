//! Why a request was refused.

/// A result whose failure is an [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Why a request was refused. Reaching a time limit is no error: see [`crate::Stop`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input contradicts itself or is out of range.
    #[error("{0}")]
    Invalid(String),
    /// A method cannot honour part of the problem.
    #[error("the method `{method}` {reason}; `{alternative}` can take this input")]
    Unsupported {
        /// The method that refused.
        method: &'static str,
        /// What it needs, worded to follow its name: "needs graphs of equal size".
        reason: String,
        /// A method that takes the same input.
        alternative: &'static str,
    },
    /// The job is past a stated limit or the machine's memory.
    #[error("{0}")]
    TooLarge(String),
    /// A numerical routine failed on valid input.
    #[error("{0}")]
    Numerical(String),
}
