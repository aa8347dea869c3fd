//! What players do, and what comes of it.

use smallvec::SmallVec;

use crate::snakes::model::step::StepEvent;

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
}

/// What the step reports, and what happens around it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    RolledOff { seat: usize, face: u32 },
    GoesFirst { seat: usize },
    Rolled { seat: usize, faces: Faces },
    Step(StepEvent),
    Resigned { seat: usize },
    Won { seats: Vec<usize> },
}
