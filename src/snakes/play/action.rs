//! What players do, and what comes of it.

use smallvec::SmallVec;

use crate::snakes::model::step::{Choice, Piece, StepEvent};
use crate::snakes::model::track::{Counter, Move, Place};

/// What the dice of one roll show.
pub type Faces = SmallVec<[u32; 4]>;

/// All that a game remembers and saves. One call by a player is a *move*, of one action or more.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// `real` faces were given by the player. Others are those of the game's own dice.
    Roll {
        faces: Faces,
        real: bool,
    },
    /// An index into the open choices.
    Choose(usize),
    Resign(usize),
    /// Whether the open question was answered rightly.
    Answer(bool),
    /// Puts a counter on a printed square.
    Place {
        piece: Piece,
        square: u32,
    },
    Skip,
}

/// A move in a quiz that has walked as far as a question, and waits there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Question {
    pub choice: Choice,
    pub piece: Piece,
    pub from: Counter,
    pub by: Move,
}

/// What the step reports, and what happens around it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    RolledOff {
        seat: usize,
        face: u32,
    },
    GoesFirst {
        seat: usize,
    },
    Rolled {
        seat: usize,
        faces: Faces,
    },
    Step(StepEvent),
    Resigned {
        seat: usize,
    },
    Asked(Question),
    Answered {
        question: Question,
        is_right: bool,
    },
    /// What is left of a move after a right answer. It stands in for the step's `Moved`.
    WentOn(Question),
    Placed {
        piece: Piece,
        from: Place,
        to: Place,
    },
    Skipped {
        seat: usize,
    },
    Won {
        seats: Vec<usize>,
    },
}
