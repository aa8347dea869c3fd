//! What a batch plays, and the arrays in which it shows its games.

use std::sync::Arc;

use crate::snakes::ValidTrack;
use crate::snakes::strategy::Strategy;

pub struct BatchSetup {
    pub track: Arc<ValidTrack>,
    /// For each seat, who plays it: a strategy, or `None` for the caller.
    pub seats: Vec<Option<Strategy>>,
    pub size: usize,
    pub seed: u64,
    pub max_rolls: u32,
}

impl BatchSetup {
    pub fn has_strategies(&self) -> bool {
        self.seats.iter().any(Option::is_some)
    }
}

/// What the caller sees, each with the game as its first axis. They begin as zeros, and only the
/// batch may write to them.
pub struct Arrays<'a> {
    pub positions: &'a mut [i32],
    pub current: &'a mut [i32],
    pub dice: &'a mut [i32],
    pub sixes: &'a mut [i32],
    pub memory: &'a mut [i32],
    pub misses: &'a mut [bool],
    pub legal: &'a mut [bool],
    pub rewards: &'a mut [f32],
    pub over: &'a mut [bool],
    pub truncated: &'a mut [bool],
    /// Written only as a game ends.
    pub final_positions: &'a mut [i32],
}
