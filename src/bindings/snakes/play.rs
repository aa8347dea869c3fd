//! The state of a game that is played move by move. A move gives a new state.

use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use super::setup::PyValidTrack;
use super::strategy::{GivenStrategy, PyPolicy, strategy_error};
use crate::bindings::calls::monitored;
use crate::dice;
use crate::snakes::ValidTrack;
use crate::snakes::analysis::odds;
use crate::snakes::model::events::{Event, narrate};
use crate::snakes::model::state::GameState;
use crate::snakes::model::step::{Choice, Piece, StepEvent};
use crate::snakes::strategy::Decision;

#[pyclass(name = "GameState", module = "ladderlab._core.snakes", frozen)]
pub struct PyGameState {
    pub track: Arc<ValidTrack>,
    pub state: GameState,
}

/// The die kept and its counter, then the die given with its seat and counter.
type ChoiceRow = (u32, usize, Option<(u32, usize, usize)>);

#[pymethods]
impl PyGameState {
    #[new]
    fn new(track: &PyValidTrack, players: usize, first: usize) -> Self {
        let state = GameState { current: first, ..GameState::new(&track.0, players) };
        Self { track: track.0.clone(), state }
    }

    #[getter]
    fn current(&self) -> usize {
        self.state.current
    }

    #[getter]
    fn over(&self) -> bool {
        self.state.over
    }

    fn winners(&self) -> Vec<usize> {
        self.state.winners(&self.track).collect()
    }

    fn resigned(&self) -> Vec<usize> {
        (0..self.state.players()).filter(|&seat| self.state.seats[seat].resigned).collect()
    }

    fn has_finished(&self, seat: usize) -> bool {
        self.state.has_finished(&self.track, seat)
    }

    fn squares(&self) -> Vec<Vec<i64>> {
        let seats = self.state.counters.chunks(self.track.rules().counters);
        seats.map(|own| own.iter().map(|at| self.track.square(at.place)).collect()).collect()
    }

    fn throw(&self, seed: u64, roll: u64) -> Vec<u32> {
        let rules = self.track.rules();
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
        let Self { track, state } = self;
        let decision = Decision { track, state, faces: &faces, choices: &self.listed(&faces) };
        let (mut luck, mut scratch) = (dice::game::luck(seed, roll), GameState::default());
        let picked = strategy.on(track)?.pick(decision, &mut luck, &mut scratch);
        picked.map_err(|error| strategy_error(py, error.into()))
    }

    fn values(&self, faces: Vec<u32>, policy: &PyPolicy) -> Vec<f64> {
        let mut scratch = GameState::default();
        let value = |choice| policy.0.value(&self.track, &self.state, choice, &mut scratch);
        self.listed(&faces).into_iter().map(value).collect()
    }

    fn odds(&self, py: Python<'_>) -> PyResult<Vec<f64>> {
        monitored(py, None, |monitor| odds(&self.track, &self.state, monitor))
    }

    fn play(&self, faces: Vec<u32>, choice: usize) -> (Self, Vec<Event>) {
        let choice = self.listed(&faces)[choice];
        self.after(|state, mut see| self.track.step(state, choice, &mut see))
    }

    fn resign(&self, seat: usize) -> (Self, Vec<Event>) {
        self.after(|state, mut see| self.track.resign(state, seat, &mut see))
    }
}

impl PyGameState {
    fn listed(&self, faces: &[u32]) -> Vec<Choice> {
        let mut choices = Vec::new();
        self.track.list_choices(&self.state, faces, &mut choices);
        choices
    }

    fn after(
        &self,
        act: impl FnOnce(&mut GameState, &mut dyn FnMut(StepEvent)),
    ) -> (Self, Vec<Event>) {
        let mut state = self.state.clone();
        let events = narrate(&self.track, &mut state, act);
        (Self { track: self.track.clone(), state }, events)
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
