//! The table of a game that is played move by move. A move gives a new table.

use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use super::setup::PyCourse;
use super::strategy::{GivenStrategy, PyPolicy, strategy_error};
use crate::bindings::calls::watched;
use crate::dice;
use crate::snakes::Course;
use crate::snakes::analysis::odds;
use crate::snakes::events::{Event, narrate};
use crate::snakes::step::{Choice, Happening, Piece};
use crate::snakes::strategy::Decision;
use crate::snakes::table::Table;

#[pyclass(name = "Table", module = "ladderlab._core.snakes", frozen)]
pub struct PyTable {
    pub course: Arc<Course>,
    pub table: Table,
}

/// The die kept and its counter, then the die given with its seat and counter.
type ChoiceRow = (u32, usize, Option<(u32, usize, usize)>);

#[pymethods]
impl PyTable {
    #[new]
    fn new(course: &PyCourse, players: usize, first: usize) -> Self {
        let table = Table { current: first, ..Table::new(&course.0, players) };
        Self { course: course.0.clone(), table }
    }

    #[getter]
    fn current(&self) -> usize {
        self.table.current
    }

    #[getter]
    fn over(&self) -> bool {
        self.table.over
    }

    fn winners(&self) -> Vec<usize> {
        self.table.winners(&self.course).collect()
    }

    fn resigned(&self) -> Vec<usize> {
        (0..self.table.players()).filter(|&seat| self.table.seats[seat].resigned).collect()
    }

    fn has_finished(&self, seat: usize) -> bool {
        self.table.has_finished(&self.course, seat)
    }

    fn squares(&self) -> Vec<Vec<i64>> {
        let seats = self.table.counters.chunks(self.course.rules().counters);
        seats.map(|own| own.iter().map(|at| self.course.square(at.place)).collect()).collect()
    }

    fn throw(&self, seed: u64, roll: u64) -> Vec<u32> {
        let rules = self.course.rules();
        dice::game::throw(&rules.dice, rules.dice_per_roll(), seed, roll)
    }

    fn choices(&self, faces: Vec<u32>) -> Vec<ChoiceRow> {
        let row = |Choice { kept, counter, gift }| {
            (kept.total, counter, gift.map(|gift| (gift.roll, gift.to.seat, gift.to.counter)))
        };
        self.listed(&faces).into_iter().map(row).collect()
    }

    fn pick(
        &self,
        py: Python<'_>,
        faces: Vec<u32>,
        strategy: GivenStrategy,
        seed: u64,
        roll: u64,
    ) -> PyResult<usize> {
        let Self { course, table } = self;
        let decision = Decision { course, table, faces: &faces, choices: &self.listed(&faces) };
        let (mut luck, mut scratch) = (dice::game::luck(seed, roll), Table::default());
        let picked = strategy.on(course)?.pick(decision, &mut luck, &mut scratch);
        picked.map_err(|error| strategy_error(py, error.into()))
    }

    fn values(&self, faces: Vec<u32>, policy: &PyPolicy) -> Vec<f64> {
        let mut scratch = Table::default();
        let value = |choice| policy.0.value(&self.course, &self.table, choice, &mut scratch);
        self.listed(&faces).into_iter().map(value).collect()
    }

    fn odds(&self, py: Python<'_>) -> PyResult<Vec<f64>> {
        watched(py, None, |watch| odds(&self.course, &self.table, watch))
    }

    fn play(&self, faces: Vec<u32>, choice: usize) -> (Self, Vec<Event>) {
        let choice = self.listed(&faces)[choice];
        self.after(|table, mut see| self.course.step(table, choice, &mut see))
    }

    fn resign(&self, seat: usize) -> (Self, Vec<Event>) {
        self.after(|table, mut see| self.course.resign(table, seat, &mut see))
    }
}

impl PyTable {
    fn listed(&self, faces: &[u32]) -> Vec<Choice> {
        let mut choices = Vec::new();
        self.course.list_choices(&self.table, faces, &mut choices);
        choices
    }

    fn after(&self, act: impl FnOnce(&mut Table, &mut dyn FnMut(Happening))) -> (Self, Vec<Event>) {
        let mut table = self.table.clone();
        let events = narrate(&self.course, &mut table, act);
        (Self { course: self.course.clone(), table }, events)
    }
}

/// A tuple of the event's kind and its fields.
impl<'py> IntoPyObject<'py> for Event {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let of = |Piece { seat, counter }| (seat, counter);
        match self {
            Self::Walked { piece, squares } => ("walked", of(piece), squares).into_bound_py_any(py),
            Self::Bounced { piece, squares } => {
                ("bounced", of(piece), squares).into_bound_py_any(py)
            }
            Self::Jumped { piece, from, to } => {
                ("jumped", of(piece), from, to).into_bound_py_any(py)
            }
            Self::Stayed { piece, square, waiting } => {
                ("stayed", of(piece), square, waiting).into_bound_py_any(py)
            }
            Self::Captured { by, piece, from, to } => {
                ("captured", of(piece), from, to, by).into_bound_py_any(py)
            }
            Self::SentBack { piece, from, to } => {
                ("sent_back", of(piece), from, to).into_bound_py_any(py)
            }
            Self::Finished { piece, square } => {
                ("finished", of(piece), square).into_bound_py_any(py)
            }
            Self::Forfeited { seat } => ("forfeited", seat).into_bound_py_any(py),
            Self::LastChance { finisher } => ("last_chance", finisher).into_bound_py_any(py),
            Self::RollsAgain { seat } => ("rolls_again", seat).into_bound_py_any(py),
            Self::Won { seats } => ("won", seats).into_bound_py_any(py),
        }
    }
}

#[pyfunction]
pub fn roll_off(seed: u64, players: usize, faces: u32) -> Vec<Vec<(usize, u32)>> {
    dice::game::roll_off(seed, players, faces)
}
