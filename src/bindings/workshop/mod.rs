//! `ladderlab._core.workshop`

use pyo3::prelude::*;

#[pymodule(submodule, module = "ladderlab._core")]
pub mod workshop {}
