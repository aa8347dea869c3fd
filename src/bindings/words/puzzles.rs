//! Setting, answering and grading puzzles.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use super::arguments::{Any, metered, pause_now_and_then, with_progress};
use super::dictionary::{PyDictionary, PyRules};
use super::searches::ask;
use super::strings::tuple;
use crate::words::answer::NeverSet;
use crate::words::grade::Difficulty;
use crate::words::setter::{Puzzle, Setter};
use crate::words::work_meter::WorkMeter;
use crate::words::{self, spelling::length};

#[pyclass(name = "NeverSet", module = "ladderlab._core.words", frozen)]
pub struct PyNeverSet(Arc<NeverSet>);

#[pymethods]
impl PyNeverSet {
    #[new]
    fn new(words: Vec<String>) -> Self {
        Self(Arc::new(words.into_iter().collect()))
    }
}

#[pyfunction]
pub fn answer<'py>(
    dictionary: &PyDictionary,
    rules: &PyRules,
    never_set: &PyNeverSet,
    start: Any<'_, 'py>,
    target: Any<'_, 'py>,
    progress: Option<Any>,
) -> PyResult<Option<Bound<'py, PyTuple>>> {
    let ladder = ask(&dictionary.0, rules, [start, target], None, progress, |query, meter| {
        words::answer::answer(query, &never_set.0, meter)
    })?;
    ladder.map(|ladder| tuple(start.py(), &dictionary.0, &ladder)).transpose()
}

#[pyfunction]
pub fn score(
    dictionary: &PyDictionary,
    rules: &PyRules,
    start: Any,
    target: Any,
) -> PyResult<Option<u32>> {
    ask(&dictionary.0, rules, [start, target], None, None, |query, meter| query.score(meter))
}

#[pyfunction]
pub fn difficulty(start: &str, target: &str, score: u64) -> &'static str {
    Difficulty::of(length(start).max(length(target)), score).name()
}

#[pyclass(name = "Setter", module = "ladderlab._core.words", frozen)]
pub struct PySetter(Setter);

/// A solution and its score.
type Solved<'py> = (Bound<'py, PyTuple>, u32);

#[pymethods]
impl PySetter {
    #[new]
    fn new(
        dictionary: &PyDictionary,
        rules: &PyRules,
        never_set: &PyNeverSet,
        length: usize,
        difficulty: Option<&str>,
        par: Option<u32>,
        seed: u64,
    ) -> Self {
        Self(Setter {
            dictionary: dictionary.0.clone(),
            rules: rules.0,
            never_set: never_set.0.clone(),
            length,
            difficulty: Difficulty::ALL.into_iter().find(|grade| Some(grade.name()) == difficulty),
            par,
            seed,
            calendars: Default::default(),
        })
    }

    fn puzzles<'py>(
        &self,
        py: Python<'py>,
        count: usize,
        graded: bool,
        progress: Option<Any>,
    ) -> PyResult<Bound<'py, PyList>> {
        let puzzles = with_progress(py, progress, count, |monitor| {
            self.0.puzzles(count, graded, &mut WorkMeter::new(monitor))
        })?;
        let solved = PyList::empty(py);
        for (index, puzzle) in puzzles.iter().enumerate() {
            solved.append(self.solved(py, puzzle)?)?;
            pause_now_and_then(py, index)?;
        }
        Ok(solved)
    }

    fn daily<'py>(
        &self,
        py: Python<'py>,
        day: i32,
        progress: Option<Any>,
    ) -> PyResult<Solved<'py>> {
        self.solved(py, &metered(py, progress, |meter| self.0.daily(day, meter))?)
    }
}

impl PySetter {
    fn solved<'py>(&self, py: Python<'py>, puzzle: &Puzzle) -> PyResult<Solved<'py>> {
        Ok((tuple(py, &self.0.dictionary, &puzzle.solution)?, puzzle.score))
    }
}
