//! The vector engine: 256 games at once, one in each lane, for rules without choices.
//!
//! A batch of steps runs in three stages: `dice` throws for every lane, `kernel` moves every
//! lane and logs where games end, and `ledger` tallies those games away from the hot loop.

mod backend;
mod cell;
mod dice;
mod kernel;
mod ledger;
mod plan;
mod worker;

pub use backend::Backend;
use cell::Cell;
use plan::Plan;
use worker::Worker;

use super::{Run, Tally};
use crate::dice::lanes::BLOCK_GAMES;
use crate::error::Result;
use crate::parallel::share_out;
use crate::snakes::Course;
use crate::watch::Watch;

/// The most steps in a batch.
const BATCH_STEPS: usize = 32;

pub(super) enum VectorEngine {
    Bytes(Box<Plan<u8>>),
    Words(Box<Plan<u16>>),
}

impl VectorEngine {
    /// The narrowest lanes that hold this game, if any do.
    pub fn fitting(
        course: &Course,
        players: usize,
        backend: Backend,
        watch: &Watch,
    ) -> Result<Option<Self>> {
        Ok(match Plan::checked(course, players, backend, watch)? {
            Some(plan) => Some(Self::Bytes(Box::new(plan))),
            None => Plan::checked(course, players, backend, watch)?.map(Box::new).map(Self::Words),
        })
    }

    pub fn backend(&self) -> Backend {
        match self {
            Self::Bytes(plan) => plan.backend,
            Self::Words(plan) => plan.backend,
        }
    }

    pub fn play(&self, run: &Run) -> Result<Vec<Tally>> {
        match self {
            Self::Bytes(plan) => play_blocks(plan, run),
            Self::Words(plan) => play_blocks(plan, run),
        }
    }
}

fn play_blocks<C: Cell>(plan: &Plan<C>, run: &Run) -> Result<Vec<Tally>> {
    let first = run.request.games.start / BLOCK_GAMES;
    let blocks = run.request.games.end.div_ceil(BLOCK_GAMES) - first;
    let workers = share_out(
        blocks,
        run.request.threads,
        run.watch,
        || Box::new(Worker::new(plan, run)),
        |worker, block| worker.play_block(first + block),
    )?;
    Ok(workers.into_iter().map(|worker| worker.into_tally()).collect())
}
