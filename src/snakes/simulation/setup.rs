//! What is to be simulated.

use std::ops::Range;
use std::sync::Arc;

use super::counts::Count;
use crate::error::Result;
use crate::monitor::Monitor;
use crate::snakes::ValidTrack;
use crate::snakes::model::state::GameState;
use crate::snakes::strategy::Strategy;

pub const MAX_GAMES: u64 = 1_000_000_000_000_000;
pub const MAX_ROLLS: u64 = 1_000_000_000_000_000;

/// All that a game and its counts depend on, but for the seed and its number.
#[derive(Clone)]
pub struct Setup {
    pub track: Arc<ValidTrack>,
    /// One for each seat.
    pub strategies: Vec<Strategy>,
    /// The state that every game begins in.
    pub opening: GameState,
    pub max_rolls: u64,
    /// Game `i` has the same dice on every board.
    pub paired: bool,
    /// Some of [`Count::RECORDS`].
    pub records: Vec<Count>,
}

impl Setup {
    /// Games from the start, with no record but their lengths.
    pub fn new(track: Arc<ValidTrack>, strategies: Vec<Strategy>, max_rolls: u64) -> Self {
        let opening = GameState::new(&track, strategies.len());
        Self { track, strategies, opening, max_rolls, paired: false, records: Vec::new() }
    }

    /// Readies the strategies for the opening. Seats that shared one still do.
    pub(super) fn cover_opening(&mut self, monitor: &Monitor) -> Result<()> {
        let given = self.strategies.clone();
        for (seat, strategy) in given.iter().enumerate() {
            self.strategies[seat] = match given[..seat].iter().position(|it| it == strategy) {
                Some(earlier) => self.strategies[earlier].clone(),
                None => strategy.covering(&self.track, &self.opening, monitor)?,
            };
        }
        Ok(())
    }

    pub fn players(&self) -> usize {
        self.strategies.len()
    }

    /// Whether each game has a stream of dice to itself, or follows others on a lane's stream.
    pub fn has_own_dice(&self) -> bool {
        self.paired || self.track.properties().has_choices
    }

    pub fn counts(&self) -> impl Iterator<Item = Count> {
        Count::LENGTHS.into_iter().chain(self.records.iter().copied())
    }
}

/// Which games to play.
#[derive(Clone)]
pub struct Request {
    pub seed: u64,
    pub games: Range<u64>,
    pub threads: usize,
    pub landings: bool,
}
