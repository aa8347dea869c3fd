//! The state of a game, in the plain values that Python is given.

use super::setup::MoveRow;
use crate::snakes::Track;
use crate::snakes::model::state::GameState;
use crate::snakes::model::step::Choice;

/// The die kept and its counter, the die given with its seat and counter, and a table's option.
pub type ChoiceRow = (u32, usize, Option<(u32, usize, usize)>, Option<(u8, MoveRow)>);

pub fn choice_rows(track: &Track, state: &GameState, choices: &[Choice]) -> Vec<ChoiceRow> {
    let row = |&Choice { kept, counter, gift, option }: &Choice| {
        let answers = track.answers(state.counters_of(track, state.current)[counter], kept);
        let answer = answers.map(|answers| answers[usize::from(option)]);
        let option =
            answer.map(|it| (option, (it.square, it.jump, it.memory, it.again, it.miss_turn)));
        (kept.total, counter, gift.map(|gift| (gift.roll, gift.to.seat, gift.to.counter)), option)
    };
    choices.iter().map(row).collect()
}

/// Seat by seat. Not bytes, which Python would be given as one object.
pub fn memory(track: &Track, state: &GameState) -> Vec<u32> {
    let seats = state.counters.iter().step_by(track.rules().counters);
    seats.map(|&counter| track.memory_of(counter).into()).collect()
}

/// Seat by seat.
pub fn squares(track: &Track, state: &GameState) -> Vec<Vec<i64>> {
    let seats = state.counters.chunks(track.rules().counters);
    seats.map(|own| own.iter().map(|at| track.square(at.place)).collect()).collect()
}
