//! The ways in which a call can fail.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// The input is wrong. The message says what to change.
    Invalid(String),
    /// The input is past a stated limit.
    Limit(String),
    /// The caller asked, through a [`Monitor`](crate::monitor::Monitor), for the work to stop.
    Interrupted,
}

pub type Result<T> = std::result::Result<T, Error>;

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid(message) | Self::Limit(message) => out.write_str(message),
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
