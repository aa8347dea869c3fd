//! The state of a game, as a strategy function sees it.

use std::sync::Arc;

use pyo3::prelude::*;

use crate::snakes::model::state::GameState;
use crate::snakes::model::step::Choice;
use crate::snakes::{Track, ValidTrack};

#[pyclass(name = "GameState", module = "ladderlab._core.snakes", frozen)]
pub struct PyGameState {
    pub track: Arc<ValidTrack>,
    pub state: GameState,
}

#[pymethods]
impl PyGameState {
    #[getter]
    fn current(&self) -> usize {
        self.state.current
    }

    fn squares(&self) -> Vec<Vec<i64>> {
        squares(&self.track, &self.state)
    }

    fn choices(&self, faces: Vec<u32>) -> Vec<ChoiceRow> {
        let mut choices = Vec::new();
        self.track.list_choices(&self.state, &faces, &mut choices);
        choices.into_iter().map(choice_row).collect()
    }
}

/// The die kept and its counter, then the die given with its seat and counter.
pub type ChoiceRow = (u32, usize, Option<(u32, usize, usize)>);

pub fn choice_row(Choice { kept, counter, gift }: Choice) -> ChoiceRow {
    (kept.total, counter, gift.map(|gift| (gift.roll, gift.to.seat, gift.to.counter)))
}

/// Seat by seat.
pub fn squares(track: &Track, state: &GameState) -> Vec<Vec<i64>> {
    let seats = state.counters.chunks(track.rules().counters);
    seats.map(|own| own.iter().map(|at| track.square(at.place)).collect()).collect()
}
