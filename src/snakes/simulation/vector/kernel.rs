//! The hot loop: a roll in every lane, logged for the tally. Where a game ends, the next one is set
//! up at once.

use fearless_simd::prelude::*;

use super::cell::{Cell, LaneBits, Mask, Row, Vector, has_any};
use super::choices::Players;
use super::lanes::{Lanes, Log, TurnRows, outcome_rows};
use super::moves::{Kernel, Played, Roll};
use super::options::{self, AnyGame, KernelCopy, Options, has};
use super::program::KernelProgram;
use super::turns::Ending;
use crate::simd::has_shuffles;
use crate::snakes::simulation::counts::{Count, PerCount};

/// Some steps that are ready to be played.
pub struct Batch<'a, 'b, C> {
    pub program: &'a KernelProgram<C>,
    pub options: Options,
    /// A row for each step, or two with split dice.
    pub throws: &'a [Row<C>],
    /// The lanes whose games count. The others may be played or skipped.
    pub playing: LaneBits,
    pub players: &'a mut Players<'b, C>,
    pub lanes: &'a mut Lanes<C>,
    pub log: &'a mut Log<C>,
}

impl<C: Cell> Batch<'_, '_, C> {
    pub fn play<S: Simd>(self, simd: S) {
        macro_rules! first_that_fits {
            ($($copy:ident),*) => {$(
                if options::$copy::fits(self.options, self.program.players) {
                    return self.play_with::<S, options::$copy>(simd);
                }
            )*};
        }
        // Each copy lengthens the build, so wide cells and processors without shuffles get few.
        if const { size_of::<C>() <= 2 } {
            first_that_fits!(BareSolo);
        }
        if const { size_of::<C>() == 1 && has_shuffles::<S>() } {
            first_that_fits!(
                Solo,
                NoExtraTurn,
                Capturing,
                Swapping,
                ThreeSixes,
                LastChance,
                Specials,
                PlayOn,
                Recording,
                TwoCounters,
                SplitDice
            );
        }
        if const { size_of::<C>() <= 2 } {
            first_that_fits!(Standard, AnyCapturing);
        }
        if const { size_of::<C>() <= 2 && has_shuffles::<S>() } {
            first_that_fits!(NoChoices, GreedyCounters, GreedySplit);
        }
        self.play_with::<S, AnyGame>(simd);
    }

    #[inline(never)]
    fn play_with<S: Simd, K: KernelCopy>(self, simd: S) {
        simd.vectorize(
            #[inline(always)]
            || Kernel::<S, C, K>::new(simd, self.program, self.options).play(self),
        );
    }
}

/// The part of the log that one step writes, apart from its `ends` and `moves`.
struct StepLog<'a, C> {
    step: usize,
    turns: &'a mut [Row<C>],
    other_counts: &'a mut [Vec<Row<C>>],
    outcome: &'a mut [Row<C>],
}

impl<C> StepLog<'_, C> {
    #[inline(always)]
    fn row_of(&mut self, count: Count) -> &mut Row<C> {
        &mut self.other_counts[count as usize - Count::Rounds as usize][self.step]
    }
}

impl<S: Simd, C: Cell, K: KernelCopy> Kernel<'_, S, C, K> {
    #[inline(always)]
    fn play(&self, Batch { throws, playing, players, lanes, log, .. }: Batch<C>) {
        let (simd, width) = (self.simd, Vector::<C, S>::LEN);
        let dice = 1 + usize::from(has!(self, SPLIT_DICE));
        let has_choices = has!(self, SPLIT_DICE) || has!(self, TWO_COUNTERS);
        for (step, throws) in throws.chunks_exact(dice).enumerate() {
            let ends = &mut log.ends[step];
            // Not `has_choices`: only a constant keeps the strategies out of copies that lack them.
            if const { !Self::LOOKS_AHEAD } && (has!(self, SPLIT_DICE) || has!(self, TWO_COUNTERS))
            {
                players.choose::<S, K>(simd, self.program, self.options, lanes, throws, playing);
            }
            let Lanes { counters, turn, counts } = &mut *lanes;
            let counters = &mut counters[..self.slots()];
            let moves = rows_of_step(&mut log.moves, step, has!(self, LANDINGS), dice);
            let (lengths, other_counts) = log.counts.0.split_at_mut(Count::Rounds as usize);
            let mut log = StepLog {
                step,
                turns: rows_of_step(
                    &mut lengths[Count::Turns as usize],
                    step,
                    self.counts_turns(),
                    1,
                ),
                other_counts,
                outcome: rows_of_step(
                    &mut log.outcome,
                    step,
                    has!(self, OUTCOME),
                    outcome_rows::<C>(
                        self.options.intersection(K::MAY).union(K::MUST),
                        self.players(),
                    ),
                ),
            };
            for (word, ends) in ends.iter_mut().enumerate() {
                let mut bits = 0;
                for part in 0..64 / width {
                    let lane = 64 * word + part * width;
                    if !has_any::<C, S>(&playing, lane) {
                        continue;
                    }
                    if has!(self, THREE_SIXES) {
                        self.remember_before_turn(counters, turn, lane);
                    }
                    let throws = [throws[0].load(simd, lane), throws[dice - 1].load(simd, lane)];
                    let roll = Roll { lane, throws, turn };
                    let action =
                        if has_choices { players.actions.load(simd, lane) } else { self.zero };
                    let played = self.play_roll(counters, &roll, action);
                    let over = self.end_roll(counters, turn, counts, &played, lane, &mut log);
                    bits |= C::bitmask(simd, over) << (part * width);
                    // Last, since AVX2 has to rebuild each mask that is held across a branch.
                    if has!(self, LANDINGS) {
                        moves[0].store::<S>(lane, played.own.index);
                        if has!(self, SPLIT_DICE) {
                            moves[1].store::<S>(lane, played.gift.index);
                        }
                    }
                }
                *ends = bits & playing[word];
            }
        }
    }

    /// Where a turn begins, saves what `"cancel"` would put back.
    #[inline(always)]
    fn remember_before_turn(&self, counters: &[Row<C>], turn: &mut TurnRows<C>, lane: usize) {
        let is_first_roll = turn.is_under_way.load(self.simd, lane).simd_eq(self.zero);
        for (saved, now) in [
            (&mut turn.before_turn, &counters[..self.movable_slots()]),
            (&mut turn.misses_before_turn, &turn.misses),
        ] {
            for slot in 0..saved.len().min(now.len()) {
                self.set_where(
                    is_first_roll,
                    &mut saved[slot],
                    lane,
                    now[slot].load(self.simd, lane),
                );
            }
        }
    }

    /// Counts the roll, and passes the turn or begins a new game. Returns where the game is over.
    #[inline(always)]
    fn end_roll(
        &self,
        counters: &mut [Row<C>],
        turn: &mut TurnRows<C>,
        counts: &mut PerCount<Row<C>>,
        played: &Played<S, C>,
        lane: usize,
        log: &mut StepLog<C>,
    ) -> Mask<C, S> {
        let (simd, ends_turn) = (self.simd, self.ends_turn(turn, played, lane));
        if has!(self, RECORDS) {
            self.record(
                counters,
                turn,
                played,
                ends_turn,
                lane,
                #[inline(always)]
                |count, more| self.add(&mut counts[count], more, log.row_of(count), lane),
            );
        }
        let Ending { over, turns, rounds } = self.settle(counters, turn, played, ends_turn, lane);
        if has!(self, PLAY_ON) {
            for place in (0..self.players() - 1).filter(|_| !Self::PARKS_FINISHERS) {
                log.outcome[place].store::<S>(lane, turn.finishers[place].load(simd, lane));
            }
            self.set_where(over, &mut turn.seats_to_come, lane, self.zero);
        } else if has!(self, LAST_CHANCE) {
            log.outcome[0].store::<S>(lane, turn.seat.load(simd, lane));
            self.log_leaders(counters, &mut log.outcome[1..], lane);
        } else if has!(self, OUTCOME) {
            log.outcome[0].store::<S>(lane, self.finisher(turn, played, lane));
        }
        match Self::PARKS_FINISHERS {
            true => self.pass_turn_and_park(counters, turn, (ends_turn, over), log.outcome, lane),
            false => self.pass_turn(counters, turn, ends_turn, over, played, lane),
        }
        // After the counters are stored, or the compiler would have to store and load them twice.
        if self.counts_turns() {
            self.add(&mut counts[Count::Turns], turns, &mut log.turns[0], lane);
        }
        if self.counts_rounds() {
            self.add(&mut counts[Count::Rounds], rounds, log.row_of(Count::Rounds), lane);
        }
        if has!(self, RECORDS) {
            self.set_where(over, &mut turn.leader, lane, self.zero);
        }
        if has!(self, OPENING) {
            for (row, &code) in counters.iter_mut().zip(&self.program.opening) {
                self.set_where(over, row, lane, self.zero + code);
            }
        }
        over
    }

    #[inline(always)]
    fn counts_turns(&self) -> bool {
        has!(self, EXTRA_TURN) || has!(self, SPECIALS)
    }

    #[inline(always)]
    fn add(&self, count: &mut Row<C>, more: Vector<C, S>, logged: &mut Row<C>, lane: usize) {
        let sum = count.load(self.simd, lane) + more;
        count.store::<S>(lane, sum);
        logged.store::<S>(lane, sum);
    }
}

#[inline(always)]
fn rows_of_step<C>(rows: &mut [Row<C>], step: usize, logged: bool, each: usize) -> &mut [Row<C>] {
    if logged { &mut rows[step * each..][..each] } else { &mut [] }
}
