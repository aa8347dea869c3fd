//! `ladderlab._core.analysis`

pub mod figures;
mod sweep;

use pyo3::prelude::*;

#[pymodule(submodule, module = "ladderlab._core")]
pub mod analysis {
    #[pymodule_export]
    use super::{
        figures::{PyAnalysis, analyze},
        sweep::sweep,
    };
}
