//! Many games that are stepped together, for a learner to play.
//!
//! Game `i` begins on the streams of simulated game `i`, and each game that takes its place goes on
//! with them. So no game depends on the others, or on how many there are.

mod actions;
mod general;
mod setup;
mod streams;
mod two_counters;

pub use actions::action_count;
use general::General;
pub use setup::{Arrays, BatchSetup};
use two_counters::TwoCounters;

use crate::error::Result;
use crate::monitor::Monitor;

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
