//! The vector engine: 256 games at once, one in each lane, for rules without choices.
//!
//! A batch of steps runs in three stages: `dice` throws for every lane, `kernel` moves every
//! lane and logs where games end, and `lane_tally` tallies those games away from the hot loop.

mod backend;
mod byte_table;
mod cell;
mod dice;
mod kernel;
mod lane_tally;
mod marks;
mod program;
mod word_table;
mod worker;

pub use backend::Backend;
use cell::Cell;
use program::KernelProgram;
use worker::Worker;

use super::{Run, Tally};
use crate::dice::lanes::BLOCK_GAMES;
use crate::error::Result;
use crate::monitor::Monitor;
use crate::parallel::share_out;
use crate::snakes::ValidTrack;

/// The most steps in a batch.
const BATCH_STEPS: usize = 32;

/// A program of any width.
pub(super) trait VectorEngine: Send + Sync {
    fn backend(&self) -> Backend;

    fn play(&self, run: &Run) -> Result<Vec<Tally>>;
}

/// The engine with the narrowest lanes that hold this game, if any do.
pub(super) fn fitting_engine(
    track: &ValidTrack,
    players: usize,
    backend: Backend,
    monitor: &Monitor,
) -> Result<Option<Box<dyn VectorEngine>>> {
    Ok(if let Some(program) = KernelProgram::<u8>::checked(track, players, backend, monitor)? {
        Some(Box::new(program))
    } else if let Some(program) = KernelProgram::<u16>::checked(track, players, backend, monitor)? {
        Some(Box::new(program))
    } else if let Some(program) = KernelProgram::<u32>::checked(track, players, backend, monitor)? {
        Some(Box::new(program))
    } else {
        None
    })
}

impl<C: Cell + 'static> VectorEngine for KernelProgram<C> {
    fn backend(&self) -> Backend {
        self.backend
    }

    fn play(&self, run: &Run) -> Result<Vec<Tally>> {
        let first = run.request.games.start / BLOCK_GAMES;
        let blocks = run.request.games.end.div_ceil(BLOCK_GAMES) - first;
        let workers = share_out(
            blocks,
            run.request.threads,
            run.monitor,
            || Box::new(Worker::new(self, run)),
            |worker, block| worker.play_block(first + block),
        )?;
        Ok(workers.into_iter().map(|worker| worker.into_tally()).collect())
    }
}
