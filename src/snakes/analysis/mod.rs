//! Exact answers and best play, from Markov chains that are built by running the step.

mod best_play;
mod budget;
mod distribution;
mod figures;
mod four_counters;
mod graph;
mod joint;
mod last_chance;
mod lone;
mod model;
mod moments;
mod odds;
mod pairs;
mod places;
mod quick;
mod quickest;
mod race;
mod solo;
mod solver;
mod squares;
mod system;
mod threats;
mod total_rolls;
mod walk;

pub use best_play::{Aim, BestPlay, Measure};
pub use budget::{MAX_LENGTH, MAX_MOVES, MAX_RETURNS, MAX_WORK};
pub use distribution::{Distribution, Unit};
pub use figures::{Analysis, TAIL, Traffic};
pub use four_counters::{Chances, DUEL_PROGRESS, FourCounters, MAX_DUEL_VALUES};
pub use model::{check_covered, check_solvable};
pub use odds::odds;
pub use pairs::{After, Pair, Stage};
pub use solver::{MAX_SOLVED_MEAN, MAX_SOLVER_WORK};
pub use squares::{Transitions, occupancy, transitions};
