//! What a batch plays.

use std::sync::Arc;

use crate::snakes::ValidTrack;
use crate::snakes::model::state::GameState;
use crate::snakes::strategy::Strategy;

pub struct BatchSetup {
    pub track: Arc<ValidTrack>,
    /// For each seat, who plays it: a strategy, or `None` for the caller.
    pub seats: Vec<Option<Strategy>>,
    /// The state that games begin in.
    pub opening: GameState,
    pub size: usize,
    pub seed: u64,
    pub max_rolls: u32,
}

impl BatchSetup {
    pub fn has_strategies(&self) -> bool {
        self.seats.iter().any(Option::is_some)
    }
}
