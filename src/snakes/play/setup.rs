//! How a game begins.

use rustc_hash::FxHashSet;

use super::action::Event;
use crate::dice;
use crate::snakes::model::state::GameState;
use crate::snakes::model::track::{Place, Track};

/// What never changes during a game.
pub struct Setup {
    /// Play is sound on any track, though on one that is not valid it may never end.
    pub track: Track,
    pub names: Vec<String>,
    /// Of the roll-off, and of the dice until a copy is given its own.
    pub seed: u64,
    /// The seat that begins. If unset, a roll-off decides.
    pub first: Option<usize>,
    /// The state before that is settled.
    pub opening: GameState,
    /// In a quiz, the places where a walk waits for an answer.
    pub quiz: Option<FxHashSet<Place>>,
}

impl Setup {
    /// Settles which seat begins.
    pub(super) fn open(&self, tell: &mut dyn FnMut(Event)) -> usize {
        let seat = self.first.unwrap_or_else(|| {
            let (players, faces) = (self.names.len(), self.track.rules().dice.faces());
            let mut rolled = |seat, face| tell(Event::RolledOff { seat, face });
            dice::game::roll_off(self.seed, players, faces, &mut rolled)
        });
        tell(Event::GoesFirst { seat });
        seat
    }
}
