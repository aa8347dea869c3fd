//! `ladderlab._core.snakes`

mod actions;
mod batch;
mod events;
mod play;
pub mod setup;
pub mod simulation;
mod state;
pub mod strategy;
mod tally;

use pyo3::prelude::*;

#[pymodule(submodule, module = "ladderlab._core")]
pub mod snakes {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::batch::PyBatch;
    #[pymodule_export]
    use super::events::PyEventClasses;
    #[pymodule_export]
    use super::play::PyGame;
    #[pymodule_export]
    use super::setup::{PyBoard, PyRules, PyTrack, PyValidTrack, inspect, most_moves_to_validate};
    #[pymodule_export]
    use super::simulation::{PySimulator, backends};
    #[pymodule_export]
    use super::strategy::{PyBestPlay, PyPolicy, solve_four_counters, solve_pairs, tabulate};
    #[pymodule_export]
    use super::tally::{PyTally, moments};

    #[pymodule_export]
    const MAX_SQUARES: u32 = crate::snakes::model::board::MAX_SQUARES;
    #[pymodule_export]
    const MAX_PLAYERS: usize = crate::snakes::model::rules::MAX_PLAYERS;
    #[pymodule_export]
    const MAX_GAMES: u64 = crate::snakes::simulation::MAX_GAMES;
    #[pymodule_export]
    const MAX_ROLLS: u64 = crate::snakes::simulation::MAX_ROLLS;
    #[pymodule_export]
    const MAX_KEPT_GAMES: u64 = crate::snakes::simulation::MAX_KEPT_GAMES;
    #[pymodule_export]
    const MAX_TRACE_ROWS: u64 = crate::snakes::simulation::MAX_TRACE_ROWS;
    #[pymodule_export]
    const BLOCK_GAMES: u64 = crate::dice::lanes::BLOCK_GAMES;
    #[pymodule_export]
    const STREAM_VERSION: u32 = crate::dice::STREAM_VERSION;
    #[pymodule_export]
    const MAX_DICE: u32 = crate::dice::MAX_DICE;
    #[pymodule_export]
    const MAX_OPTIONS: usize = crate::snakes::model::table::MAX_OPTIONS;
    #[pymodule_export]
    const MAX_FACE_SETS: usize = crate::dice::MAX_FACE_SETS;
    #[pymodule_export]
    const MAX_FACES: u32 = crate::dice::MAX_FACES;
    #[pymodule_export]
    const MAX_POLICY_ENTRIES: u64 = crate::snakes::policy::MAX_POLICY_ENTRIES;
    #[pymodule_export]
    const MAX_DUEL_VALUES: u64 = crate::snakes::analysis::MAX_DUEL_VALUES;
    #[pymodule_export]
    const DUEL_PROGRESS: u64 = crate::snakes::analysis::DUEL_PROGRESS;

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        // It is looked up on first use under a lock, which a forked child could inherit held.
        module.py().get_type::<super::play::IllegalMoveError>();
        Ok(())
    }
}
