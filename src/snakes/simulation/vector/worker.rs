//! One thread's share of a run: blocks of games, played batch by batch.

use fearless_simd::Simd;

use super::backend::Vectorized;
use super::cell::Cell;
use super::dice::BlockDice;
use super::kernel::{Lanes, Log};
use super::ledger::Ledger;
use super::plan::Plan;
use crate::error::Result;
use crate::snakes::simulation::{Run, Tally};

/// With one die, a block pauses after this many batches, in mid-game, to answer Ctrl-C.
const BATCHES_BETWEEN_CHECKS: usize = 128;

pub struct Worker<'a, C: Cell> {
    plan: &'a Plan<C>,
    run: &'a Run<'a>,
    dice: BlockDice<'a, C>,
    lanes: Lanes<C>,
    log: Log<C>,
    ledger: Ledger<'a, C>,
}

impl<'a, C: Cell> Worker<'a, C> {
    pub fn new(plan: &'a Plan<C>, run: &'a Run) -> Self {
        let dice = BlockDice::new(&run.simulator.course.rules().dice);
        let log = Log::new(plan, super::BATCH_STEPS, run.request.landings);
        Self { plan, run, dice, lanes: Lanes::new(plan), log, ledger: Ledger::new(plan, run) }
    }

    pub fn play_block(&mut self, block: u64) -> Result<()> {
        self.dice.begin(self.run.request.seed, block);
        self.lanes.reset(self.plan);
        self.ledger.begin(block);
        while self.ledger.games_left > 0 {
            self.run.watch.check()?;
            let before = self.ledger.games_left;
            self.plan.backend.run(&mut *self);
            self.run.watch.advance(before - self.ledger.games_left);
        }
        Ok(())
    }

    pub fn into_tally(self) -> Tally {
        self.ledger.into_tally()
    }
}

impl<C: Cell> Vectorized for &mut Worker<'_, C> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Worker { plan, run, dice, lanes, log, ledger } = self;
        for _ in 0..BATCHES_BETWEEN_CHECKS / run.simulator.course.rules().dice_per_roll() {
            let throws = dice.next(simd, ledger.steps_allowed());
            lanes.play(simd, plan, throws, log);
            ledger.record(simd, log, throws.len(), lanes);
            if ledger.games_left == 0 {
                return;
            }
        }
    }
}
