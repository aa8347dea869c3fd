//! `ladderlab._core.analysis`

pub mod figures;

use pyo3::prelude::*;

#[pymodule(submodule, module = "ladderlab._core")]
pub mod analysis {
    #[pymodule_export]
    use super::figures::{PyAnalysis, analyze};
}
