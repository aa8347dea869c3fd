//! What follows a roll, in every lane of a vector: who rolls next, and whether the game is over.

use fearless_simd::prelude::*;

use super::cell::{Cell, Mask, Row, Vector};
use super::lanes::TurnRows;
use super::moves::{Kernel, Played};
use super::options::{KernelCopy, has};
use super::program::{MISS_TURN, ROLL_AGAIN};

/// Where a roll ends the game, and the turns and rounds that it adds.
pub struct Ending<S: Simd, C: Cell> {
    pub over: Mask<C, S>,
    pub turns: Vector<C, S>,
    pub rounds: Vector<C, S>,
}

impl<S: Simd, C: Cell, K: KernelCopy> Kernel<'_, S, C, K> {
    /// Whether a player can leave the order of play, so that rounds do not follow from turns.
    #[inline(always)]
    pub fn counts_rounds(&self) -> bool {
        has!(self, PLAY_ON) || has!(self, LAST_CHANCE) && has!(self, SPLIT_DICE)
    }

    /// Updates the turn's state after a roll, and returns the lanes in which the turn ends.
    #[inline(always)]
    pub fn ends_turn(
        &self,
        turn: &mut TurnRows<C>,
        played: &Played<S, C>,
        lane: usize,
    ) -> Mask<C, S> {
        let simd = self.simd;
        let again = match has!(self, SPECIALS) {
            true => self.act_on_specials(turn, played, lane),
            false => played.lucky,
        };
        let mut gift_ends_it = played.gift_finished;
        if has!(self, LAST_CHANCE) && has!(self, SPLIT_DICE) {
            gift_ends_it &= turn.seats_left.load(simd, lane).simd_eq(self.zero);
        }
        let ends_turn = played.roller_finished | gift_ends_it | !again;
        if has!(self, THREE_SIXES) {
            let streak = turn.streak.load(simd, lane) + C::of(1);
            turn.streak.store::<S>(lane, (ends_turn | !played.lucky).select(self.zero, streak));
            turn.is_under_way.store::<S>(lane, self.ones(!ends_turn));
        }
        ends_turn
    }

    /// Notes who is to miss a turn, and returns where the roller has earned another roll.
    #[inline(always)]
    fn act_on_specials(
        &self,
        turn: &mut TurnRows<C>,
        played: &Played<S, C>,
        lane: usize,
    ) -> Mask<C, S> {
        let simd = self.simd;
        let specials = self.program.specials.as_ref().expect("special squares have a table");
        let own = specials.read(simd, played.own.index);
        let will_miss = own.simd_eq(C::of(MISS_TURN));
        // The roller has no miss pending, or it would not be their turn.
        turn.misses[0].store::<S>(lane, self.ones(will_miss));
        if has!(self, SPLIT_DICE) {
            let is_given_a_miss = specials.read(simd, played.gift.index).simd_eq(C::of(MISS_TURN));
            for (seat, row) in turn.misses.iter_mut().enumerate().skip(1) {
                let is_new = is_given_a_miss & played.gift_seat.simd_eq(C::of(seat));
                let mut misses = row.load(simd, lane) | self.ones(is_new);
                if let Some(before) = turn.misses_before_turn.get(seat) {
                    misses = played.forfeited.select(before.load(simd, lane), misses);
                }
                row.store::<S>(lane, misses);
            }
        }
        own.simd_eq(C::of(ROLL_AGAIN)) | (played.lucky & own.simd_eq(self.zero))
    }

    /// Gives out places, counts down a last chance, and passes over those who are not to roll.
    #[inline(always)]
    pub fn settle(
        &self,
        counters: &mut [Row<C>],
        turn: &mut TurnRows<C>,
        played: &Played<S, C>,
        ends_turn: Mask<C, S>,
        lane: usize,
    ) -> Ending<S, C> {
        let finished = played.roller_finished | played.gift_finished;
        let mut ending = Ending { over: finished, turns: self.zero, rounds: self.zero };
        self.count_turn(turn, ends_turn, &mut ending, lane);
        if has!(self, PLAY_ON) {
            ending.over = self.give_place(counters, turn, played, finished, lane);
        }
        let mut left = self.zero;
        if has!(self, LAST_CHANCE) {
            left = turn.seats_left.load(self.simd, lane);
            // After a gift that finishes, the roller too has one more turn.
            let all = self.ones(played.gift_finished) + C::of(self.players());
            left |= (finished & left.simd_eq(self.zero)).select(all, self.zero);
            ending.over = self.no_lanes();
        }
        // The last pass is left to the caller, who also clears away the games that are over.
        while has!(self, SPECIALS) || self.counts_rounds() && !Self::PARKS_FINISHERS {
            let next = usize::from(self.players() > 1);
            let mut goes_on = ends_turn & !ending.over;
            if has!(self, LAST_CHANCE) {
                goes_on &= left.simd_ne(C::of(1));
            }
            let rearmost = self.rearmost(&counters[next * self.counters_each()..], lane);
            let (has_left, mut misses) = (goes_on & self.is_home(rearmost), self.no_lanes());
            if has!(self, SPECIALS) {
                let pending = turn.misses[next].load(self.simd, lane);
                misses = goes_on & !has_left & pending.simd_ne(self.zero);
                turn.misses[next].store::<S>(lane, pending - self.ones(misses));
            }
            if !(has_left | misses).any_true() {
                break;
            }
            self.pass_turn(counters, turn, has_left | misses, self.no_lanes(), played, lane);
            left = left.saturating_sub(self.ones(has_left | misses));
            if has!(self, SPECIALS) {
                self.count_turn(turn, misses, &mut ending, lane);
            }
        }
        if has!(self, LAST_CHANCE) {
            ending.over = ends_turn & left.simd_eq(C::of(1));
            turn.seats_left.store::<S>(lane, left.saturating_sub(self.ones(ends_turn)));
        }
        ending
    }

    #[inline(always)]
    fn count_turn(
        &self,
        turn: &mut TurnRows<C>,
        ended: Mask<C, S>,
        ending: &mut Ending<S, C>,
        lane: usize,
    ) {
        ending.turns += self.ones(ended);
        if !self.counts_rounds() {
            return;
        }
        let seat = turn.seat.load(self.simd, lane);
        let mut begins_round = seat.simd_eq(self.zero);
        if has!(self, PLAY_ON) {
            let (to_come, last) = (turn.seats_to_come.load(self.simd, lane), self.players() - 1);
            let after_this = self.zero + C::of(last) - seat;
            begins_round = after_this.simd_ge(to_come);
            turn.seats_to_come.store::<S>(lane, ended.select(after_this, to_come));
        }
        ending.rounds += self.ones(ended & begins_round);
    }

    /// Moves every player up a seat where the turn `passes`, and to the start where it is `over`.
    #[inline(always)]
    pub fn pass_turn(
        &self,
        counters: &mut [Row<C>],
        turn: &mut TurnRows<C>,
        passes: Mask<C, S>,
        over: Mask<C, S>,
        played: &Played<S, C>,
        lane: usize,
    ) {
        let each = self.counters_each();
        let captures_on =
            if Self::CAPTURES_WHILE_ROTATING { Some(played.own.captures_on) } else { None };
        for counter in 0..each {
            self.rotate(&mut counters[counter..], each, (passes, over), captures_on, lane);
        }
        if has!(self, SPECIALS) {
            self.rotate(&mut turn.misses, 1, (passes, over), None, lane);
        }
        if has!(self, SEATS) {
            let next = turn.seat.load(self.simd, lane) + self.ones(passes);
            let is_first = over | next.simd_eq(C::of(self.players()));
            turn.seat.store::<S>(lane, is_first.select(self.zero, next));
        }
    }

    /// Rotates one row of each player. The rows lie `stride` apart.
    #[inline(always)]
    fn rotate(
        &self,
        rows: &mut [Row<C>],
        stride: usize,
        (passes, over): (Mask<C, S>, Mask<C, S>),
        captures_on: Option<Vector<C, S>>,
        lane: usize,
    ) {
        let (roller, rivals) = rows.split_first_mut().expect("there is a roller");
        let rolled = roller.load(self.simd, lane);
        let mut following = rolled;
        for rows in rivals.chunks_exact_mut(stride).rev() {
            let row = &mut rows[stride - 1];
            let mut seated = row.load(self.simd, lane);
            if let Some(captures_on) = captures_on {
                seated = seated.simd_eq(captures_on).select(self.zero, seated);
            }
            row.store::<S>(lane, over.select(self.zero, passes.select(following, seated)));
            following = seated;
        }
        roller.store::<S>(lane, over.select(self.zero, passes.select(following, rolled)));
    }
}
