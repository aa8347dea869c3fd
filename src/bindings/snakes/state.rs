//! The state of a game, in the plain values that Python is given.

use crate::snakes::Track;
use crate::snakes::model::state::GameState;
use crate::snakes::model::step::Choice;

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
