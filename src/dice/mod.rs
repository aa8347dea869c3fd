//! Random streams, and dice thrown with them.

pub mod game;
mod generator;
pub mod lanes;
pub mod own;
mod set;

pub use generator::{Streams, Xoshiro, XoshiroArray};
pub use set::{DiceSet, MAX_DICE, MAX_FACE_SETS, MAX_FACES, Throw};

/// Saved with games and runs. A stream that gave other dice would need a new number.
pub const STREAM_VERSION: u32 = 1;
