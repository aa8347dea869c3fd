//! The ways in which a call can fail.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// The input is wrong. The message says what to change.
    Invalid(String),
    /// The input is past a stated limit.
    Limit(String),
    /// The game has no exact answers. The message is only the cause: see [`Error::advising`].
    Unsolvable(String),
    /// Its exact answers are past a stated limit. This message too is only the cause.
    TooLargeToSolve(String),
    OutOfMemory,
    /// The caller asked, through a [`Monitor`](crate::monitor::Monitor), for the work to stop.
    Interrupted,
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// Tells a user who is refused exact answers what to do, which depends on what they called.
    pub fn advising(self, advice: &str) -> Self {
        match self {
            Self::Unsolvable(cause) => Self::Invalid(format!("{cause}: {advice}")),
            Self::TooLargeToSolve(cause) => Self::Limit(format!("{cause}: {advice}")),
            other => other,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid(message) | Self::Limit(message) => out.write_str(message),
            Self::Unsolvable(cause) | Self::TooLargeToSolve(cause) => {
                write!(out, "{cause}: use simulate")
            }
            Self::OutOfMemory => {
                out.write_str("this needs more memory than the process is allowed")
            }
            Self::Interrupted => out.write_str("interrupted"),
        }
    }
}

impl std::error::Error for Error {}

/// Returns [`Error::Invalid`] with a formatted message unless the condition holds.
#[macro_export]
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::error::Error::Invalid(format!($($message)+)));
        }
    };
}
