//! A step told in full, in printed numbers, for people and for animation.

use super::rules::Finish;
use super::state::GameState;
use super::step::{Piece, StepEvent};
use super::track::{Counter, Move, Place, Track};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Walked {
        piece: Piece,
        squares: Vec<i64>,
    },
    Bounced {
        piece: Piece,
        squares: Vec<i64>,
    },
    Jumped {
        piece: Piece,
        from: i64,
        to: i64,
    },
    Stayed {
        piece: Piece,
        square: i64,
        waiting: bool,
    },
    Captured {
        by: usize,
        piece: Piece,
        from: i64,
        to: i64,
    },
    Forfeited {
        seat: usize,
    },
    SentBack {
        piece: Piece,
        from: i64,
        to: i64,
    },
    /// Reached the goal in a game where that need not win.
    Finished {
        piece: Piece,
        square: i64,
    },
    LastChance {
        finisher: usize,
    },
    RollsAgain {
        seat: usize,
    },
    Won {
        seats: Vec<usize>,
    },
}

/// Changes the state with `act` and tells what happened.
pub fn narrate(
    track: &Track,
    state: &mut GameState,
    act: impl FnOnce(&mut GameState, &mut dyn FnMut(StepEvent)),
) -> Vec<Event> {
    let mut events = Vec::new();
    let square = |counter: Counter| track.square(counter.place);
    act(state, &mut |step_event| {
        let event = match step_event {
            StepEvent::Moved { piece, from, roll, by } => {
                return tell_move(track, piece, from.place, roll, by, &mut events);
            }
            StepEvent::Wasted { piece, at, roll } => {
                let waiting = at.waiting && !track.rules().enter_on.contains(&roll);
                Event::Stayed { piece, square: square(at), waiting }
            }
            StepEvent::Captured { piece, at, by } => {
                Event::Captured { by, piece, from: square(at), to: square(track.start()) }
            }
            StepEvent::Forfeited { seat, .. } => Event::Forfeited { seat },
            StepEvent::Returned { piece, from, to } => {
                Event::SentBack { piece, from: square(from), to: square(to) }
            }
            StepEvent::LastChance { finisher } => Event::LastChance { finisher },
            StepEvent::RollsAgain { seat } => Event::RollsAgain { seat },
            StepEvent::TurnPassed { .. } => return,
        };
        events.push(event);
    });
    let seats: Vec<usize> = state.winners(track).collect();
    if !seats.is_empty() {
        events.push(Event::Won { seats });
    }
    events
}

fn tell_move(track: &Track, piece: Piece, from: Place, roll: u32, by: Move, out: &mut Vec<Event>) {
    let (rules, goal) = (track.rules(), track.goal());
    let square = |place| track.square(place);
    let squares = (from + 1..=goal.min(from + roll)).map(square).collect();
    out.push(Event::Walked { piece, squares });
    if from + roll > goal && rules.finish == Finish::Bounce {
        out.push(Event::Bounced { piece, squares: (by.landing..goal).rev().map(square).collect() });
    }
    let mut at = by.landing;
    while at != by.rest
        && let Some(to) = track.jump_from(at)
    {
        out.push(Event::Jumped { piece, from: square(at), to: square(to) });
        at = to;
    }
    if by.rest >= goal && (rules.counters > 1 || rules.last_chance) {
        out.push(Event::Finished { piece, square: square(by.rest) });
    }
}
