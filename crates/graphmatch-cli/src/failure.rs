//! Why the command gives no answer, and its exit status.

use std::io::{self, Write};

use graphmatch::Error;

pub(crate) enum Failure {
    BadInput(String),
    Other(String),
    /// The reader of the output has seen enough, which is no fault.
    ClosedPipe,
}

impl Failure {
    pub(crate) const OTHER_STATUS: u8 = 1;
    const BAD_INPUT_STATUS: u8 = 2;

    /// Tells the user, and returns the exit status.
    pub(crate) fn report(self) -> u8 {
        let (message, status) = match self {
            Self::BadInput(message) => (message, Self::BAD_INPUT_STATUS),
            Self::Other(message) => (message, Self::OTHER_STATUS),
            Self::ClosedPipe => return 0,
        };
        say(&format!("error: {message}\n"));
        status
    }
}

/// Writes to standard error. If that is closed, there is nobody to tell.
pub(crate) fn say(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Numerical(_) => Self::Other(error.to_string()),
            _ => Self::BadInput(error.to_string()),
        }
    }
}

impl From<graphmatch::io::Error> for Failure {
    fn from(error: graphmatch::io::Error) -> Self {
        match error {
            graphmatch::io::Error::Stopped(_) => {
                Self::Other(format!("the time limit is too short: {error}"))
            }
            _ => Self::BadInput(error.to_string()),
        }
    }
}
