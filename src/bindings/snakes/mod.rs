//! `ladderlab._core.snakes`

pub mod setup;

use pyo3::prelude::*;

#[pymodule(submodule, module = "ladderlab._core")]
pub mod snakes {
    #[pymodule_export]
    use super::setup::{PyBoard, PyCourse, PyRules, inspect};

    #[pymodule_export]
    const MAX_SQUARES: u32 = crate::snakes::board::MAX_SQUARES;
    #[pymodule_export]
    const MAX_PLAYERS: usize = crate::snakes::rules::MAX_PLAYERS;
    #[pymodule_export]
    const MAX_DICE: u32 = crate::dice::MAX_DICE;
    #[pymodule_export]
    const MAX_FACES: u32 = crate::dice::MAX_FACES;
}
