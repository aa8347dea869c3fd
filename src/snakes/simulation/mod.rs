//! Playing many games. Every roll is drawn and played, and game `i` of a seed is the same game
//! on any engine, at any thread count and in any range of games.

mod counts;
mod histogram;
mod kept;
mod sampling;
mod scalar;
mod setup;
mod simulator;
mod statistics;
mod tally;
mod trace;
mod vector;

pub use counts::{Count, PerCount};
pub use histogram::Histogram;
pub use kept::{KeptGames, MAX_KEPT_GAMES};
pub use sampling::Sampling;
pub use scalar::Roll;
pub use setup::{MAX_GAMES, MAX_ROLLS, Request, Setup};
pub use simulator::Simulator;
pub use tally::Tally;
pub use trace::{MAX_TRACE_ROWS, Trace, TraceColumns};
pub use vector::Backend;
