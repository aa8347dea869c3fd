//! The hot loop: a roll in every lane, and then whose turn it is. Where a game ends, the next one
//! is set up at once.

use fearless_simd::prelude::*;

use super::cell::{Cell, LaneBits, Mask, Row, Vector};
use super::choices::Players;
use super::lanes::{Lanes, Log, TurnRows};
use super::moves::{Kernel, Played, Roll};
use super::options::{
    AnyGame, KernelCopy, LastChance, Options, Solo, SplitDice, Standard, TwoCounters, has,
};
use super::program::KernelProgram;
use crate::snakes::simulation::counts::{Count, PerCount};

/// Some steps that are ready to be played.
pub struct Batch<'a, 'b, C> {
    pub program: &'a KernelProgram<C>,
    pub options: Options,
    /// A row for each step, or two with split dice.
    pub throws: &'a [Row<C>],
    /// What happens in other lanes is of no interest.
    pub playing: LaneBits,
    pub players: &'a mut Players<'b, C>,
    pub lanes: &'a mut Lanes<C>,
    pub log: &'a mut Log<C>,
}

impl<C: Cell> Batch<'_, '_, C> {
    pub fn play<S: Simd>(self, simd: S) {
        // Copies take time to compile, and only pay where the table is read by shuffles.
        if const { size_of::<C>() == 1 } {
            let (options, players) = (self.options, self.program.players);
            if Solo::fits(options, players) {
                return self.play_with::<S, Solo>(simd);
            } else if Standard::fits(options, players) {
                return self.play_with::<S, Standard>(simd);
            } else if LastChance::fits(options, players) {
                return self.play_with::<S, LastChance>(simd);
            } else if TwoCounters::fits(options, players) {
                return self.play_with::<S, TwoCounters>(simd);
            } else if SplitDice::fits(options, players) {
                return self.play_with::<S, SplitDice>(simd);
            }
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

/// The part of the log that one step writes, but for its marks.
struct StepLog<'a, C> {
    step: usize,
    turns: Option<&'a mut Row<C>>,
    other_counts: &'a mut [Vec<Row<C>>],
    reach: &'a mut [Row<C>],
    moves: &'a mut [Row<C>],
}

impl<S: Simd, C: Cell, K: KernelCopy> Kernel<'_, S, C, K> {
    #[inline(always)]
    fn play(&self, Batch { throws, playing, players, lanes, log, .. }: Batch<C>) {
        let (simd, width) = (self.simd, Vector::<C, S>::LEN);
        let dice = 1 + usize::from(has!(self, SPLIT_DICE));
        let has_choices = has!(self, SPLIT_DICE) || has!(self, TWO_COUNTERS);
        for (step, (throws, marks)) in throws.chunks_exact(dice).zip(&mut log.marks).enumerate() {
            if has_choices {
                players.choose::<S, K>(simd, self.program, self.options, lanes, throws);
            }
            let Lanes { counters, before_turn, turn, counts } = &mut *lanes;
            let (counters, before_turn) = (&mut counters[..self.slots()], &mut before_turn[..]);
            let (lengths, other_counts) = log.counts.0.split_at_mut(Count::Rounds as usize);
            let mut log = StepLog {
                step,
                turns: lengths[Count::Turns as usize].get_mut(step),
                other_counts,
                reach: rows_of_step(&mut log.reach, step, has!(self, REACH), 1 + self.players()),
                moves: rows_of_step(&mut log.moves, step, has!(self, LANDINGS), dice),
            };
            for (word, marks) in marks.iter_mut().enumerate() {
                let mut bits = 0;
                for part in 0..if playing[word] == 0 { 0 } else { 64 / width } {
                    let lane = 64 * word + part * width;
                    if has!(self, THREE_SIXES) {
                        self.remember_before_turn(counters, before_turn, &turn.streak, lane);
                    }
                    let throws = [throws[0].load(simd, lane), throws[dice - 1].load(simd, lane)];
                    let roll = Roll { lane, throws, streak: &turn.streak, before_turn };
                    let action =
                        if has_choices { players.actions.load(simd, lane) } else { self.zero };
                    let played = self.play_roll(counters, &roll, action);
                    let over = self.end_roll(counters, turn, counts, &played, lane, &mut log);
                    bits |= over.to_bitmask() << (part * width);
                }
                *marks = bits & playing[word];
            }
        }
    }

    #[inline(always)]
    fn remember_before_turn(
        &self,
        counters: &[Row<C>],
        before_turn: &mut [Row<C>],
        streak: &Row<C>,
        lane: usize,
    ) {
        let is_first_roll = streak.load(self.simd, lane).simd_eq(self.zero);
        for (before, now) in before_turn.iter_mut().zip(&counters[..self.slots_in_reach()]) {
            let (now, earlier) = (now.load(self.simd, lane), before.load(self.simd, lane));
            before.store::<S>(lane, is_first_roll.select(now, earlier));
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
        let simd = self.simd;
        let mut finished = played.roller_finished | played.gift_finished;
        if has!(self, LAST_CHANCE) && has!(self, SPLIT_DICE) {
            // Once the last chance has begun, a gift that finishes does not end the turn.
            let is_first = turn.seats_left.load(simd, lane).simd_eq(self.zero);
            finished = played.roller_finished | (played.gift_finished & is_first);
        }
        let ends_turn = finished | !played.lucky;
        if has!(self, THREE_SIXES) {
            let streak = turn.streak.load(simd, lane) + C::of(1);
            turn.streak.store::<S>(lane, ends_turn.select(self.zero, streak));
        }
        if has!(self, EXTRA_TURN) {
            let turns = self.add(&mut counts[Count::Turns], lane, self.ones(ends_turn));
            if let Some(logged) = &mut log.turns {
                logged.store::<S>(lane, turns);
            }
        }
        if has!(self, LANDINGS) {
            log.moves[0].store::<S>(lane, played.own.index);
            if has!(self, SPLIT_DICE) {
                log.moves[1].store::<S>(lane, played.gift.index);
            }
        }
        if has!(self, RECORDS) || has!(self, LAST_CHANCE) && has!(self, SPLIT_DICE) {
            for &count in self.program.counted.iter().filter(|&&count| count != Count::Turns) {
                let more = self.count(count, counters, turn, played, ends_turn, lane);
                let logged = &mut log.other_counts[count as usize - Count::Rounds as usize];
                logged[log.step].store::<S>(lane, self.add(&mut counts[count], lane, more));
            }
        }
        let mut over = finished;
        if has!(self, LAST_CHANCE) {
            over = self.count_down(counters, turn, played, ends_turn, lane);
        }
        if has!(self, REACH) {
            log.reach[0].store::<S>(lane, turn.seat.load(simd, lane));
            let players = counters.chunks_exact(self.counters_each());
            for (logged, counters) in log.reach[1..].iter_mut().zip(players) {
                logged.store::<S>(lane, self.reach(counters, lane));
            }
        }
        self.pass_turn(counters, &mut turn.seat, ends_turn, over, lane);
        if has!(self, RECORDS) {
            turn.leader.store::<S>(lane, over.select(self.zero, turn.leader.load(simd, lane)));
        }
        if has!(self, OPENING) {
            for (row, &code) in counters.iter_mut().zip(&self.program.opening) {
                row.store::<S>(lane, over.select(self.zero + code, row.load(simd, lane)));
            }
        }
        over
    }

    #[inline(always)]
    fn add(&self, row: &mut Row<C>, lane: usize, more: Vector<C, S>) -> Vector<C, S> {
        let sum = row.load(self.simd, lane) + more;
        row.store::<S>(lane, sum);
        sum
    }

    /// The last chance. Returns where it has run out.
    #[inline(always)]
    fn count_down(
        &self,
        counters: &mut [Row<C>],
        turn: &mut TurnRows<C>,
        played: &Played<S, C>,
        ends_turn: Mask<C, S>,
        lane: usize,
    ) -> Mask<C, S> {
        let mut left = turn.seats_left.load(self.simd, lane);
        let begins = (played.roller_finished | played.gift_finished) & left.simd_eq(self.zero);
        // After a gift that finishes, the roller too has one more turn.
        left = begins.select(self.ones(played.gift_finished) + C::of(self.players()), left);
        if has!(self, SPLIT_DICE) {
            // A gift can finish a player before their last turn, and they are passed over.
            loop {
                let next_has_finished = counters[1].load(self.simd, lane).simd_ge(self.goal);
                let skips = ends_turn & next_has_finished & left.simd_gt(C::of(1));
                if !skips.any_true() {
                    break;
                }
                self.pass_turn(counters, &mut turn.seat, skips, self.nowhere(), lane);
                left -= self.ones(skips);
            }
        }
        turn.seats_left.store::<S>(lane, left.saturating_sub(self.ones(ends_turn)));
        ends_turn & left.simd_eq(C::of(1))
    }

    /// Moves every player up a seat where the turn `passes`, and to the start where it is `over`.
    #[inline(always)]
    fn pass_turn(
        &self,
        counters: &mut [Row<C>],
        seat: &mut Row<C>,
        passes: Mask<C, S>,
        over: Mask<C, S>,
        lane: usize,
    ) {
        let (simd, each) = (self.simd, self.counters_each());
        for counter in 0..each {
            let mut following = counters[counter].load(simd, lane);
            for player in counters.chunks_exact_mut(each).rev() {
                let seated = player[counter].load(simd, lane);
                let at = over.select(self.zero, passes.select(following, seated));
                player[counter].store::<S>(lane, at);
                following = seated;
            }
        }
        if has!(self, SEATS) {
            let next = seat.load(simd, lane) + self.ones(passes);
            let is_first = over | next.simd_eq(C::of(self.players()));
            seat.store::<S>(lane, is_first.select(self.zero, next));
        }
    }
}

#[inline(always)]
fn rows_of_step<C>(rows: &mut [Row<C>], step: usize, logged: bool, each: usize) -> &mut [Row<C>] {
    if logged { &mut rows[step * each..][..each] } else { &mut [] }
}
