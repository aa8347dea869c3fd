//! The core of ladderlab. Only `bindings` knows that Python exists.

#![forbid(unsafe_code)]

#[cfg(feature = "python")]
mod bindings;
pub mod dice;
pub mod error;
pub mod memory;
pub mod monitor;
pub mod parallel;
mod simd;
pub mod snakes;
pub mod words;
pub mod work_meter;
