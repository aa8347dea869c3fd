//! Many games that are stepped together, for a learner to play.
//!
//! Game `i` begins on the streams of simulated game `i`, and each game that takes its place goes on
//! with them. So no game depends on the others, or on how many there are.

mod actions;
mod general;
mod streams;
mod two_counters;

use std::sync::Arc;

pub use actions::action_count;
use general::General;
use two_counters::TwoCounters;

use crate::error::Result;
use crate::monitor::Monitor;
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

/// What the caller sees, each with the game as its first axis. They begin as zeros, and only the
/// batch may write to them.
pub struct Arrays<'a> {
    pub positions: &'a mut [i32],
    pub current: &'a mut [i32],
    pub dice: &'a mut [i32],
    pub sixes: &'a mut [i32],
    pub misses: &'a mut [bool],
    pub legal: &'a mut [bool],
    pub rewards: &'a mut [f32],
    pub over: &'a mut [bool],
    pub truncated: &'a mut [bool],
    /// Written only as a game ends.
    pub final_positions: &'a mut [i32],
}

pub enum Batch {
    General(Box<General>),
    TwoCounters(Box<TwoCounters>),
}

impl Batch {
    /// `general` passes over the quicker path, which plays the same games.
    pub fn new(setup: BatchSetup, general: bool, out: Arrays, monitor: &Monitor) -> Result<Self> {
        Ok(match TwoCounters::fits(&setup) && !general {
            true => Self::TwoCounters(TwoCounters::new(&setup, out)?.into()),
            false => Self::General(General::new(setup, out, monitor)?.into()),
        })
    }

    /// Plays one action in every game. If any is illegal, it plays none and returns the first game
    /// that has one. After an error, some games have been stepped and the batch is of no more use.
    pub fn step(
        &mut self,
        actions: &[i64],
        out: Arrays,
        monitor: &Monitor,
    ) -> Result<Option<usize>> {
        let is_legal = |(&action, legal): (&i64, &[bool])| {
            usize::try_from(action).is_ok_and(|action| legal.get(action) == Some(&true))
        };
        let is_cleared = match self {
            Self::General(_) => false,
            Self::TwoCounters(games) => games.accepts(actions),
        };
        if !is_cleared {
            let rows = out.legal.chunks_exact(out.legal.len() / actions.len());
            if let Some(game) = actions.iter().zip(rows).position(|row| !is_legal(row)) {
                return Ok(Some(game));
            }
        }
        match self {
            Self::General(games) => games.step(actions, out, monitor)?,
            Self::TwoCounters(games) => games.step(out),
        }
        Ok(None)
    }
}
