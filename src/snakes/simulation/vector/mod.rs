//! The vector engine: 256 games at once, one in each lane.
//!
//! A batch of steps runs in three stages: `dice` throws for every lane, `kernel` moves every
//! lane and logs where games end, and `lane_tally` counts those games away from the hot loop.
//! A *step* is one roll in every lane, and a *piece* is the games that a thread takes at a time.

mod backend;
mod cell;
mod choice_table;
mod choices;
mod dice;
mod dice_cache;
mod engine;
mod game_ends;
mod generators;
mod kernel;
mod landings;
mod lane_dice;
mod lane_tally;
mod lanes;
mod moves;
mod options;
mod outcomes;
mod own_dice;
mod packed;
mod places;
mod program;
mod records;
mod table;
mod turns;

pub use backend::Backend;
pub use dice_cache::DiceCache;
pub use engine::{VectorEngine, fitting_engine};
