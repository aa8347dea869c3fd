//! Turns the kernel's log into games: which ended, and how long they were.
//!
//! Every lane rolls on every step, so a game's rolls are the steps since it began.

use std::mem::replace;

use fearless_simd::Simd;

use super::cell::{BATCH_STEPS, Cell, LaneBits, Row, lanes_in};
use super::game_ends::GameEnds;
use super::landings::MoveCounter;
use super::lanes::{Lanes, Log};
use super::options::Options;
use super::outcomes;
use super::program::KernelProgram;
use crate::dice::lanes::LANES;
use crate::error::Result;
use crate::snakes::simulation::counts::Count;
use crate::snakes::simulation::kept::KeptGames;
use crate::snakes::simulation::tally::Tally;

/// Added to the index of a game on dice of its own when it ends, which puts it past any piece.
const NO_NEXT_GAME: u32 = 1 << 24;

pub struct LaneTally<'a, C> {
    program: &'a KernelProgram<C>,
    max_rolls: u64,
    /// How many games the piece has. Games outside it are played only to advance the shared dice.
    wanted: u32,
    /// How far a lane's index moves from one game to its next.
    stride: u32,
    /// The index in the piece of each lane's game. It is negative before the piece begins.
    games: [u32; LANES],
    first_steps: [u64; LANES],
    /// For each count, what to add to the kernel's value for this batch to get the game's total.
    carried: Vec<[i64; LANES]>,
    /// The lanes that still have a wanted game to finish.
    pub playing: LaneBits,
    step: u64,
    /// No game reaches `max_rolls` before this step.
    deadline: u64,
    ends: GameEnds,
    /// The index of the game that each of `ends` finishes.
    ended: Vec<u32>,
    moves: Option<MoveCounter<C>>,
    tally: Tally,
}

impl<'a, C: Cell> LaneTally<'a, C> {
    pub fn new(program: &'a KernelProgram<C>, max_rolls: u64, tally: Tally) -> Result<Self> {
        Ok(Self {
            program,
            max_rolls,
            wanted: 0,
            stride: 0,
            games: [0; LANES],
            first_steps: [0; LANES],
            carried: vec![[0; LANES]; program.counted.len()],
            playing: [0; _],
            step: 0,
            deadline: 0,
            ends: GameEnds::new(),
            ended: Vec::new(),
            moves: (!tally.landings.is_empty()).then(|| MoveCounter::new(program)).transpose()?,
            tally,
        })
    }

    /// Begins a piece, with every lane free.
    pub fn begin(&mut self, games: u32, has_own_dice: bool) {
        (self.wanted, self.stride) =
            (games, if has_own_dice { NO_NEXT_GAME } else { LANES as u32 });
        (self.step, self.deadline) = (0, self.max_rolls);
    }

    /// Gives a free lane a game, between batches.
    #[inline]
    pub fn deal(&mut self, lane: usize, game: i32) {
        (self.games[lane], self.first_steps[lane]) = (game as u32, self.step);
        self.carried.iter_mut().for_each(|carried| carried[lane] = 0);
        self.playing[lane / 64] |= 1 << (lane % 64);
        if let Some(moves) = self.moves.as_mut().filter(|_| game >= 0) {
            moves.start(lane, 0);
        }
    }

    /// How long the next batch may be, for no game to pass `max_rolls` within it.
    pub fn steps_allowed(&self) -> usize {
        (self.deadline - self.step).min(BATCH_STEPS as u64) as usize
    }

    /// Returns how many wanted games ended in the batch.
    pub fn record<S: Simd>(
        &mut self,
        simd: S,
        steps: usize,
        log: &mut Log<C>,
        lanes: &mut Lanes<C>,
        kept: &mut KeptGames,
    ) -> u64 {
        self.ends.list(simd, &log.ends[..steps], self.playing);
        let (mut ended, may_cross_piece) = self.record_rolls(kept.counts[Count::Rolls]);
        for (which, &count) in self.program.counted.iter().enumerate() {
            self.record_count(which, count, &log.counts[count], kept.counts[count]);
            carry(simd, &mut lanes.counts[count], &mut self.carried[which]);
        }
        if self.program.options.contains(Options::OUTCOME) {
            self.record_outcomes(&log.outcome, kept);
        }
        if self.stride == NO_NEXT_GAME && self.moves.is_none() {
            for ends in &log.ends[..steps] {
                self.playing = std::array::from_fn(|word| self.playing[word] & !ends[word]);
            }
        } else if may_cross_piece {
            self.note_next_games();
        }
        self.step += steps as u64;
        if self.step == self.deadline {
            ended += self.cut_off_long_games(simd, steps, lanes, kept);
        }
        if let Some(moves) = &mut self.moves {
            let each = log.moves.len() / BATCH_STEPS;
            moves.count(simd, &mut log.moves[..steps * each], each);
        }
        ended
    }

    /// Returns how many wanted games ended, and whether a lane may have entered or left the piece.
    #[inline(never)]
    fn record_rolls(&mut self, kept: &mut [i64]) -> (u64, bool) {
        let Self { wanted, stride, games, first_steps, ends, ended, tally, .. } = self;
        let (wanted, stride, next_step) = (*wanted, *stride, self.step + 1);
        let mut histogram = tally.counts[Count::Rolls].adder();
        ended.resize(ends.len(), 0);
        for ((step, lane), ended) in ends.iter().zip(&mut *ended) {
            let (game, now) = (games[lane], next_step + step as u64);
            (*ended, games[lane]) = (game, game.wrapping_add(stride));
            let rolls = now - replace(&mut first_steps[lane], now);
            if game < wanted {
                histogram.add(rolls, 1);
                if let Some(entry) = kept.get_mut(game as usize) {
                    *entry = rolls as i64;
                }
            }
        }
        let count_below =
            |limit: u32| ended.iter().map(|&game| u32::from(game < limit)).sum::<u32>();
        match count_below(wanted.saturating_sub(stride)) as usize == ended.len() {
            true => (ended.len() as u64, false),
            false => (count_below(wanted).into(), true),
        }
    }

    #[inline(never)]
    fn record_count(&mut self, which: usize, count: Count, logged: &[Row<C>], kept: &mut [i64]) {
        let (carried, wanted) = (&mut self.carried[which], self.wanted);
        let (mut histogram, logged) = (self.tally.counts[count].adder(), &logged[..BATCH_STEPS]);
        for ((step, lane), &game) in self.ends.iter().zip(&self.ended) {
            let in_batch = logged[step % BATCH_STEPS][lane].get() as i64;
            let value = in_batch + replace(&mut carried[lane], -in_batch);
            if game < wanted {
                histogram.add(value as u64, 1);
                if let Some(entry) = kept.get_mut(game as usize) {
                    *entry = value;
                }
            }
        }
    }

    fn record_outcomes(&mut self, logged: &[Row<C>], kept: &mut KeptGames) {
        let (ends, wanted) = (self.ends.iter().zip(&self.ended), self.wanted);
        let games = ends
            .filter(move |(_, game)| **game < wanted)
            .map(|((step, lane), &game)| (step, lane, game as usize));
        outcomes::record(self.program, logged, games, &mut self.tally, kept);
    }

    /// Finds the lanes that enter or leave the piece. They are rare, so the search has no branch.
    #[inline(never)]
    fn note_next_games(&mut self) {
        let (wanted, stride) = (self.wanted, self.stride);
        for first in (0..self.ended.len()).step_by(64) {
            let crosses = |&game: &u32| (game < wanted) != (game.wrapping_add(stride) < wanted);
            let games = self.ended[first..].iter().take(64).rev();
            let mut bits = games.fold(0u64, |bits, game| 2 * bits + u64::from(crosses(game)));
            while bits != 0 {
                let index = first + bits.trailing_zeros() as usize;
                let (step, lane) = self.ends.get(index);
                self.note_next_game(lane, self.ended[index], step + 1);
                bits &= bits - 1;
            }
        }
    }

    /// A lane goes on from `game` at this step of the batch, and may enter or leave the piece.
    #[inline(always)]
    fn note_next_game(&mut self, lane: usize, game: u32, step: usize) {
        let (was_wanted, is_wanted) =
            (game < self.wanted, game.wrapping_add(self.stride) < self.wanted);
        if was_wanted && !is_wanted {
            self.playing[lane / 64] &= !(1 << (lane % 64));
        }
        match &mut self.moves {
            Some(moves) if was_wanted && !is_wanted => moves.stop(lane, step),
            Some(moves) if is_wanted && !was_wanted => moves.start(lane, step),
            _ => {}
        }
    }

    /// Ends the games that have reached `max_rolls`, and returns how many of those were wanted.
    #[cold]
    fn cut_off_long_games<S: Simd>(
        &mut self,
        simd: S,
        steps: usize,
        lanes: &mut Lanes<C>,
        kept: &mut KeptGames,
    ) -> u64 {
        let (mut cut_off, before) = ([0; _], self.tally.unfinished);
        self.deadline = self.step + self.max_rolls;
        for lane in lanes_in(self.playing) {
            let (game, deadline) = (self.games[lane], self.first_steps[lane] + self.max_rolls);
            if deadline > self.step {
                self.deadline = self.deadline.min(deadline);
                continue;
            }
            let carried = self.carried.iter_mut().map(|carried| replace(&mut carried[lane], 0));
            let counts = self.program.counted.iter().copied().zip(carried);
            for (count, value) in counts.chain([(Count::Rolls, self.max_rolls as i64)]) {
                if let Some(entry) = kept.counts[count].get_mut(game as usize) {
                    *entry = value;
                }
            }
            if game < self.wanted {
                self.tally.add_winners(&[]);
                kept.set_winners(game as usize, &[]);
            }
            (self.games[lane], self.first_steps[lane]) =
                (game.wrapping_add(self.stride), self.step);
            self.note_next_game(lane, game, steps);
            cut_off[lane / 64] |= 1 << (lane % 64);
        }
        lanes.restart(simd, self.program, cut_off);
        self.tally.unfinished - before
    }

    pub fn into_tally(self) -> Tally {
        let Self { program, mut tally, moves, .. } = self;
        outcomes::complete_tally(program, &mut tally);
        if let Some(moves) = moves {
            moves.add_to(program, &mut tally);
        }
        tally
    }
}

/// Adds the kernel's narrow count to the 64-bit one and resets it, so that it never overflows.
#[inline(never)]
fn carry<S: Simd, C: Cell>(simd: S, count: &mut Row<C>, carried: &mut [i64; LANES]) {
    simd.vectorize(
        #[inline(always)]
        || {
            let count = replace(count, Row::filled(0));
            for lane in 0..LANES {
                carried[lane] += count[lane].get() as i64;
            }
        },
    );
}
