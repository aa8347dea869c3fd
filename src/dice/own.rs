//! The streams of simulated games that have choices or are paired.
//!
//! Each such game has streams of its own, so that none depends on how another went.

use super::generator::Streams;

/// Stream `i` gives the faces of game `i`, one output for each.
pub fn dice(seed: u64) -> Streams {
    Streams::new(seed, b"gamedice")
}

/// Stream `i` is what the random players of game `i` draw from.
pub fn luck(seed: u64) -> Streams {
    Streams::new(seed, b"strategy")
}
