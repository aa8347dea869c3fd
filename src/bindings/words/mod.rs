//! `ladderlab._core.words`

use pyo3::prelude::*;

#[pymodule(submodule, module = "ladderlab._core")]
pub mod words {}
