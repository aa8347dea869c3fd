//! The core of ladderlab. Only `bindings` knows that Python exists.

#![forbid(unsafe_code)]

#[cfg(feature = "python")]
mod bindings;
pub mod dice;
pub mod error;
pub mod parallel;
pub mod snakes;
pub mod watch;
pub mod words;
