//! Snakes and Ladders.

pub mod analysis;
pub mod model;
pub mod play;
pub mod policy;
pub mod simulation;
pub mod strategy;
pub mod workshop;

pub use model::board::Board;
pub use model::rules::Rules;
pub use model::track::Track;
pub use model::validation::ValidTrack;
