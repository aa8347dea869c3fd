//! Random streams, and dice thrown with them.

mod generator;
mod set;

pub use generator::Xoshiro;
pub use set::{DiceSet, MAX_DICE, MAX_FACES, Throw};
