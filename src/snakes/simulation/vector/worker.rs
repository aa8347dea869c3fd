//! One thread's share of a run: blocks of games, played batch by batch.

use fearless_simd::Simd;

use super::backend::Vectorized;
use super::cell::Cell;
use super::dice::BlockDice;
use super::kernel::{Lanes, Log};
use super::lane_tally::LaneTally;
use super::program::KernelProgram;
use crate::error::Result;
use crate::snakes::simulation::{Run, Tally};

/// With one die, a block pauses after this many batches, in mid-game, to answer Ctrl-C.
const BATCHES_BETWEEN_CHECKS: usize = 128;

pub struct Worker<'a, C: Cell> {
    program: &'a KernelProgram<C>,
    run: &'a Run<'a>,
    dice: BlockDice<'a, C>,
    lanes: Lanes<C>,
    log: Log<C>,
    lane_tally: LaneTally<'a, C>,
}

impl<'a, C: Cell> Worker<'a, C> {
    pub fn new(program: &'a KernelProgram<C>, run: &'a Run) -> Self {
        let dice = BlockDice::new(&run.simulator.track.rules().dice);
        let log = Log::new(program, super::BATCH_STEPS, run.request.landings);
        Self {
            program,
            run,
            dice,
            lanes: Lanes::new(program),
            log,
            lane_tally: LaneTally::new(program, run),
        }
    }

    pub fn play_block(&mut self, block: u64) -> Result<()> {
        self.dice.begin(self.run.request.seed, block);
        self.lanes.reset(self.program);
        self.lane_tally.begin(block);
        while self.lane_tally.games_left > 0 {
            self.run.monitor.check()?;
            let before = self.lane_tally.games_left;
            self.program.backend.run(&mut *self);
            self.run.monitor.advance(before - self.lane_tally.games_left);
        }
        Ok(())
    }

    pub fn into_tally(self) -> Tally {
        self.lane_tally.into_tally()
    }
}

impl<C: Cell> Vectorized for &mut Worker<'_, C> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Worker { program, run, dice, lanes, log, lane_tally } = self;
        for _ in 0..BATCHES_BETWEEN_CHECKS / run.simulator.track.rules().dice_per_roll() {
            let throws = dice.next(simd, lane_tally.steps_allowed());
            lanes.play(simd, program, throws, log);
            lane_tally.record(simd, log, throws.len(), lanes);
            if lane_tally.games_left == 0 {
                return;
            }
        }
    }
}
