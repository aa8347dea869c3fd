//! The facts of a board, and its shortest game.

use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::bindings::calls::monitored;
use crate::bindings::snakes::setup::{PyBoard, PyRules};
use crate::snakes::{Track, workshop};

/// By the names of the fields of `snakes.Facts`. A stretch is (first, one past the last).
#[pyfunction]
pub fn facts<'py>(
    py: Python<'py>,
    board: &PyBoard,
    rules: &PyRules,
    progress: Option<Py<PyAny>>,
) -> PyResult<Bound<'py, PyDict>> {
    let facts = monitored(py, progress.as_ref(), |monitor| {
        workshop::Facts::new(&board.0, &rules.0, monitor)
    })?;
    let (unmarked, untouched) = (facts.longest_unmarked, facts.longest_untouched);
    let fields = PyDict::new(py);
    fields.set_item("resting_squares", facts.resting_squares.into_pyarray(py))?;
    fields.set_item("winning_squares", facts.winning_squares)?;
    fields.set_item("lift", facts.ladders.total_length)?;
    fields.set_item("drop", facts.snakes.total_length)?;
    fields.set_item("jumps_per_row", facts.jumps_per_row)?;
    fields.set_item("longest_ladder", facts.ladders.longest)?;
    fields.set_item("shortest_ladder", facts.ladders.shortest)?;
    fields.set_item("longest_snake", facts.snakes.longest)?;
    fields.set_item("shortest_snake", facts.snakes.shortest)?;
    fields.set_item("longest_unmarked", (unmarked.start, unmarked.end))?;
    fields.set_item("longest_untouched", (untouched.start, untouched.end))?;
    Ok(fields)
}

#[pyfunction]
pub fn shortest_game(
    py: Python<'_>,
    board: &PyBoard,
    rules: &PyRules,
    progress: Option<Py<PyAny>>,
) -> PyResult<Option<Vec<u32>>> {
    monitored(py, progress.as_ref(), |monitor| {
        workshop::shortest_game(&Track::new(&board.0, &rules.0)?, monitor)
    })
}
