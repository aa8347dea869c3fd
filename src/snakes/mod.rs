//! Snakes and Ladders.

pub mod analysis;
pub mod board;
pub mod chain;
pub mod events;
pub mod rules;
pub mod simulation;
pub mod step;
pub mod strategy;
pub mod table;
pub mod track;
pub mod validation;
pub mod workshop;

pub use board::Board;
pub use rules::Rules;
pub use track::Track;
pub use validation::Course;
