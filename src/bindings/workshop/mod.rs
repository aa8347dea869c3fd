//! `ladderlab._core.workshop`

mod facts;
mod making;
mod sweep;

use pyo3::prelude::*;

#[pymodule(submodule, module = "ladderlab._core")]
pub mod workshop {
    #[pymodule_export]
    use super::{
        facts::{facts, shortest_game},
        making::{PyRequest, design, generate_many},
        sweep::sweep,
    };

    #[pymodule_export]
    const MAX_BOARDS: usize = crate::snakes::workshop::MAX_BOARDS;
}
