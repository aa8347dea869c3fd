//! What one roll does to the counters, in every lane of a vector.

use std::marker::PhantomData;

use fearless_simd::prelude::*;

use super::cell::{Cell, Mask, Row, Vector};
use super::lanes::TurnRows;
use super::options::{KernelCopy, Options, has};
use super::packed::Spots;
use super::program::KernelProgram;
use crate::simd::is_avx512;
use crate::snakes::model::rules::ThreeSixes;

/// A choice as a cell: a bit for the die that is kept, one for the counter, and the gift's slot.
pub fn action<C: Cell>(die: usize, counter: usize, gift_slot: usize) -> C {
    C::of(die * C::TOP_BIT + counter * (C::TOP_BIT / 2) + gift_slot)
}

/// The rules, for a vector of lanes at a time.
pub struct Kernel<'a, S: Simd, C: Cell, K> {
    pub simd: S,
    pub program: &'a KernelProgram<C>,
    pub options: Options,
    /// A copy of the program's, so that the hot loop need not load it.
    players: usize,
    pub zero: Vector<C, S>,
    pub goal: Vector<C, S>,
    pub first_place: Vector<C, S>,
    no_move: Vector<C, S>,
    least_lucky: Vector<C, S>,
    /// A zero that the optimiser does not know to be one: see `set_where`.
    opaque_zero: Vector<C, S>,
    copy: PhantomData<K>,
}

/// A roll that is yet to be played, in the vector that begins at `lane`.
#[derive(Clone, Copy)]
pub struct Roll<'a, S: Simd, C: Cell> {
    pub lane: usize,
    /// The second differs only with split dice.
    pub throws: [Vector<C, S>; 2],
    pub turn: &'a TurnRows<C>,
}

/// A move's entry in the table, if that has been read already.
type Seen<S, C> = Option<Vector<C, S>>;

/// What one die did.
#[derive(Clone, Copy)]
pub struct Move<S: Simd, C: Cell> {
    /// Its index in the table.
    pub index: Vector<C, S>,
    pub wasted: Mask<C, S>,
    /// Its entry in the table.
    rest: Vector<C, S>,
    to: Vector<C, S>,
    /// The code on which it captures, or else one that no counter has.
    pub captures_on: Vector<C, S>,
    /// The code that a counter which it captures is given.
    refuge: Vector<C, S>,
}

pub struct Played<S: Simd, C: Cell> {
    pub own: Move<S, C>,
    pub gift: Move<S, C>,
    /// Whose counter the gift is for, counted from the roller.
    pub gift_seat: Vector<C, S>,
    pub captures: Vector<C, S>,
    pub forfeited: Mask<C, S>,
    /// The throw is a six, or its like, and is not forfeited.
    pub lucky: Mask<C, S>,
    pub roller_finished: Mask<C, S>,
    pub gift_finished: Mask<C, S>,
}

impl<'a, S: Simd, C: Cell, K: KernelCopy> Kernel<'a, S, C, K> {
    /// Where nothing reads the counters between the move and the end of the turn, captures are made
    /// in the loop that rotates the seats, which saves a pass over them.
    pub const CAPTURES_WHILE_ROTATING: bool = K::MUST.contains(Options::CAPTURE)
        && (Options::CAPTURE.union(Options::EXTRA_TURN).union(Options::LANDINGS))
            .union(Options::SUMMED_DICE.union(Options::WAITING))
            .contains(K::MAY);

    /// Greedy players look at each move and keep the better, which needs no trial roll and no table
    /// read twice. It is right where moves neither capture nor are forfeited.
    pub const LOOKS_AHEAD: bool = K::MUST.contains(Options::GREEDY);

    #[inline(always)]
    pub fn new(simd: S, program: &'a KernelProgram<C>, options: Options) -> Self {
        let zero = Vector::<C, S>::splat(simd, C::of(0));
        Self {
            simd,
            program,
            options,
            players: program.players,
            zero,
            goal: zero + C::of(program.codes.goal),
            first_place: zero + C::of(program.codes.first_place),
            no_move: zero + C::of(program.codes.no_move),
            least_lucky: zero + C::of(program.least_lucky),
            opaque_zero: if is_avx512::<S>() { std::hint::black_box(zero) } else { zero },
            copy: PhantomData,
        }
    }

    #[inline(always)]
    pub fn no_lanes(&self) -> Mask<C, S> {
        Mask::<C, S>::splat(self.simd, false)
    }

    /// One in the lanes of a mask.
    #[inline(always)]
    pub fn ones(&self, mask: Mask<C, S>) -> Vector<C, S> {
        mask.select(self.zero + C::of(1), self.zero)
    }

    /// Sets the lanes of a mask. Left to itself, the compiler would use AVX-512's masked store,
    /// which stalls the next load.
    #[inline(always)]
    pub fn set_where(&self, mask: Mask<C, S>, row: &mut Row<C>, lane: usize, to: Vector<C, S>) {
        row.store::<S>(lane, mask.select(to, row.load(self.simd, lane)) | self.opaque_zero);
    }

    #[inline(always)]
    pub fn players(&self) -> usize {
        K::PLAYERS.unwrap_or(self.players)
    }

    #[inline(always)]
    pub fn counters_each(&self) -> usize {
        1 + usize::from(has!(self, TWO_COUNTERS))
    }

    #[inline(always)]
    pub fn slots(&self) -> usize {
        self.players() * self.counters_each()
    }

    /// How many slots, from the first, a roll can change.
    #[inline(always)]
    pub fn movable_slots(&self) -> usize {
        let touches_others = has!(self, CAPTURE) || has!(self, SPLIT_DICE);
        if touches_others { self.slots() } else { self.counters_each() }
    }

    /// The code of the rearmost counter of the player whose slots begin `counters`.
    #[inline(always)]
    pub fn rearmost(&self, counters: &[Row<C>], lane: usize) -> Vector<C, S> {
        let first = counters[0].load(self.simd, lane);
        if has!(self, TWO_COUNTERS) { first.min(counters[1].load(self.simd, lane)) } else { first }
    }

    /// How many places a counter is from the start.
    #[inline(always)]
    pub fn progress(&self, counter: &Row<C>, lane: usize) -> Vector<C, S> {
        let code = counter.load(self.simd, lane);
        if has!(self, SPOTS) {
            return self.spots().progress.read(self.simd, code);
        }
        if K::MAY.contains(Options::WAITING) { code.saturating_sub(self.first_place) } else { code }
    }

    #[inline(always)]
    fn spots(&self) -> &Spots<C> {
        self.program.spots.as_ref().expect("the option comes with its tables")
    }

    /// The code of a counter that is put on a spot, and keeps its memory.
    #[inline(always)]
    fn put_on(&self, code: Vector<C, S>, spot: Vector<C, S>) -> Vector<C, S> {
        let Spots { layers, placed, .. } = self.spots();
        placed.read(self.simd, layers.read(self.simd, code) + spot)
    }

    /// The lanes in which a counter is home between rolls. Under most rules there are none, since
    /// that would have ended the game.
    #[inline(always)]
    pub fn is_home(&self, code: Vector<C, S>) -> Mask<C, S> {
        let can_be =
            K::MAY.intersects(Options::TWO_COUNTERS | Options::LAST_CHANCE | Options::PLAY_ON);
        if can_be { code.simd_ge(self.goal) } else { self.no_lanes() }
    }

    #[inline(always)]
    fn is_lucky(&self, throw: Vector<C, S>) -> Mask<C, S> {
        match has!(self, EXTRA_TURN) {
            true if K::MAY.contains(Options::SUMMED_DICE) => throw.simd_ge(self.least_lucky),
            true => throw.simd_eq(self.least_lucky),
            false => self.no_lanes(),
        }
    }

    #[inline(always)]
    pub fn is_forfeited(&self, roll: &Roll<S, C>, kept: Vector<C, S>) -> Mask<C, S> {
        if !(has!(self, THREE_SIXES)) {
            return self.no_lanes();
        }
        self.is_lucky(kept) & roll.turn.streak.load(self.simd, roll.lane).simd_eq(C::of(2))
    }

    /// `counters` has at least `movable_slots` rows.
    #[inline(always)]
    pub fn play_roll(
        &self,
        counters: &mut [Row<C>],
        roll: &Roll<S, C>,
        action: Vector<C, S>,
    ) -> Played<S, C> {
        let (simd, lane, [mut kept, mut spare]) = (self.simd, roll.lane, roll.throws);
        let (action, [own_rest, gift_rest]) =
            if Self::LOOKS_AHEAD { self.look_ahead(counters, roll) } else { (action, [None; 2]) };
        if has!(self, SPLIT_DICE) {
            let swapped = action.simd_gt(C::of(C::TOP_BIT - 1));
            (kept, spare) = (swapped.select(spare, kept), swapped.select(kept, spare));
        }
        let forfeited = self.is_forfeited(roll, kept);
        let first = counters[0].load(simd, lane);
        let (own, roller_finished) = if has!(self, TWO_COUNTERS) {
            let second = counters[1].load(simd, lane);
            let moves_second = (action + action).simd_gt(C::of(C::TOP_BIT - 1));
            let own = self.advance(moves_second.select(second, first), kept, forfeited, own_rest);
            let moved = [moves_second.select(first, own.to), moves_second.select(own.to, second)];
            counters[0].store::<S>(lane, moved[0]);
            counters[1].store::<S>(lane, moved[1]);
            (own, moved[0].min(moved[1]).simd_ge(self.goal))
        } else {
            let own = self.advance(first, kept, forfeited, own_rest);
            counters[0].store::<S>(lane, own.to);
            // Only a last chance counts on past the goal.
            let can_pass_goal = K::MAY.contains(Options::LAST_CHANCE);
            (
                own,
                if can_pass_goal { own.to.simd_ge(self.goal) } else { own.rest.simd_eq(self.goal) },
            )
        };
        let mut played = Played {
            own,
            gift: own,
            gift_seat: self.zero,
            captures: self.zero,
            forfeited,
            lucky: self.is_lucky(kept) & !forfeited,
            roller_finished,
            gift_finished: self.no_lanes(),
        };
        if has!(self, SPOTS) && has!(self, CAPTURE) {
            let Spots { spots, captures_on, start, .. } = self.spots();
            let captures_on = captures_on.read(simd, own.index);
            let refuge =
                if has!(self, SWAP) { spots.read(simd, first) } else { self.zero + *start };
            for row in &mut counters[1..] {
                let at = row.load(simd, lane);
                let is_hit = spots.read(simd, at).simd_eq(captures_on);
                if is_hit.any_true() {
                    self.set_where(is_hit, row, lane, self.put_on(at, refuge));
                    played.captures += self.ones(is_hit);
                }
            }
        } else if !Self::CAPTURES_WHILE_ROTATING && has!(self, CAPTURE) {
            for row in &mut counters[self.counters_each()..] {
                let is_hit = row.load(simd, lane).simd_eq(own.captures_on);
                self.set_where(is_hit, row, lane, own.refuge);
                played.captures += self.ones(is_hit);
            }
        }
        if has!(self, SPLIT_DICE) {
            let slot = action & C::of(C::TOP_BIT / 2 - 1);
            self.give(counters, lane, (spare, gift_rest), slot, &mut played);
        }
        if has!(self, THREE_SIXES) {
            self.apply_penalty(counters, roll, forfeited);
        }
        played
    }

    /// The greedy action, and the entries of its moves, for two counters or two players' one each.
    #[inline(always)]
    fn look_ahead(
        &self,
        counters: &[Row<C>],
        roll: &Roll<S, C>,
    ) -> (Vector<C, S>, [Seen<S, C>; 2]) {
        let (simd, none, [one, other]) = (self.simd, self.no_lanes(), roll.throws);
        let (first, second) =
            (counters[0].load(simd, roll.lane), counters[1].load(simd, roll.lane));
        let (a, b) =
            (self.advance(first, one, none, None), self.advance(second, other, none, None));
        // Cells are unsigned, so gains are biased by half their range.
        let bias = C::of(C::TOP_BIT);
        if has!(self, TWO_COUNTERS) {
            let gains_more = (b.to - second + bias).simd_gt(a.to - first + bias);
            let moves_second = self.is_home(first) | (gains_more & !self.is_home(second));
            let action = moves_second.select(self.zero + action::<C>(0, 1, 0), self.zero);
            return (action, [Some(moves_second.select(b.rest, a.rest)), None]);
        }
        let (c, d) =
            (self.advance(first, other, none, None), self.advance(second, one, none, None));
        let no_change = first - second + bias;
        let gains_more = (c.to - d.to - no_change).simd_gt(a.to - b.to - no_change);
        let (gives_win, would_give_win) = (b.to.simd_eq(self.goal), d.to.simd_eq(self.goal));
        let is_better =
            (gives_win & !would_give_win) | (gains_more & (gives_win | !would_give_win));
        let swaps = (c.to.simd_eq(self.goal) | is_better) & !a.to.simd_eq(self.goal);
        let action = swaps.select(self.zero + action::<C>(1, 0, 0), self.zero);
        (action, [Some(swaps.select(c.rest, a.rest)), Some(swaps.select(d.rest, b.rest))])
    }

    #[inline(always)]
    fn advance(
        &self,
        from: Vector<C, S>,
        throw: Vector<C, S>,
        unplayed: Mask<C, S>,
        seen: Seen<S, C>,
    ) -> Move<S, C> {
        let total =
            if K::MAY.contains(Options::SUMMED_DICE) { throw & C::of(C::ALIKE - 1) } else { throw };
        let index = unplayed.select(self.no_move, from + total);
        let rest = match seen {
            Some(rest) => unplayed.select(self.no_move, rest),
            None => self.program.rests.read(self.simd, index),
        };
        let wasted = rest.simd_eq(self.no_move);
        let is_safe = rest.simd_ge(self.goal) | rest.simd_eq(self.first_place);
        // While rotating, a capture on the goal or on code 0 is harmless: the game is over, or the
        // counter is already there.
        let needs_no_guard = Self::CAPTURES_WHILE_ROTATING && !K::MAY.contains(Options::WAITING);
        let captures_on = if needs_no_guard { rest } else { is_safe.select(!self.zero, rest) };
        let to = wasted.select(from, rest);
        let refuge = match has!(self, SWAP) {
            // A counter that is put on the start has yet to enter.
            true if K::MAY.contains(Options::WAITING) => {
                from.simd_eq(self.first_place).select(self.zero, from)
            }
            true => from,
            false => self.zero,
        };
        Move { index, wasted, rest, to, captures_on, refuge }
    }

    /// Plays the spare die on the counter in a slot. A counter that is home is given nothing.
    #[inline(always)]
    fn give(
        &self,
        counters: &mut [Row<C>],
        lane: usize,
        (spare, seen): (Vector<C, S>, Seen<S, C>),
        slot: Vector<C, S>,
        played: &mut Played<S, C>,
    ) {
        let (simd, each) = (self.simd, self.counters_each());
        // With one opposing counter there is no need to look at the action.
        let slot = if self.slots() == 2 { self.zero + C::of(1) } else { slot };
        let partner_slot = slot ^ C::of(each - 1);
        let (mut from, mut partner) = (self.goal, self.goal);
        for (number, row) in counters.iter().enumerate().skip(each) {
            from = slot.simd_eq(C::of(number)).select(row.load(simd, lane), from);
            if has!(self, TWO_COUNTERS) {
                partner = partner_slot.simd_eq(C::of(number)).select(row.load(simd, lane), partner);
            }
        }
        let unplayed = played.forfeited | played.roller_finished | self.is_home(from);
        let gift = self.advance(from, spare, unplayed, seen);
        for (number, row) in counters.iter_mut().enumerate() {
            let (mut at, is_moved) = (row.load(simd, lane), slot.simd_eq(C::of(number)));
            if has!(self, CAPTURE) {
                let is_own = is_moved | partner_slot.simd_eq(C::of(number));
                let is_hit = at.simd_eq(gift.captures_on) & !is_own;
                at = is_hit.select(gift.refuge, at);
                played.captures += self.ones(is_hit);
            }
            row.store::<S>(lane, is_moved.select(gift.to, at));
        }
        played.gift_seat = slot >> (each as u32 - 1);
        played.gift = Move { wasted: gift.wasted & !unplayed, ..gift };
        played.gift_finished = gift.to.min(partner).simd_ge(self.goal) & !unplayed;
    }

    #[inline(always)]
    fn apply_penalty(&self, counters: &mut [Row<C>], roll: &Roll<S, C>, forfeited: Mask<C, S>) {
        let (simd, lane) = (self.simd, roll.lane);
        match self.program.penalty {
            Some(ThreeSixes::Cancel) => {
                for (slot, row) in counters[..self.movable_slots()].iter_mut().enumerate() {
                    let before = roll.turn.before_turn[slot].load(simd, lane);
                    self.set_where(forfeited, row, lane, before);
                }
            }
            Some(ThreeSixes::Restart) => {
                for row in &mut counters[..self.counters_each()] {
                    let (at, mut start) = (row.load(simd, lane), self.zero);
                    if has!(self, SPOTS) {
                        start = self.put_on(at, self.zero + self.spots().start);
                    }
                    self.set_where(forfeited & at.simd_lt(self.goal), row, lane, start);
                }
            }
            Some(ThreeSixes::EndTurn) | None => {}
        }
    }
}
