//! `ladderlab._core.analysis`

use pyo3::prelude::*;

#[pymodule(submodule, module = "ladderlab._core")]
pub mod analysis {}
