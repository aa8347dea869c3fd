//! One roll in every lane. `plan` checks this against the step before any game is played.

use fearless_simd::prelude::*;

use super::cell::{Cell, Indices, Row, Vector};
use super::plan::Plan;
use crate::dice::lanes::LANES;
use crate::snakes::rules::ThreeSixes;

/// The games in progress.
pub struct Lanes<C> {
    /// The counters, beginning with that of the player to roll. They turn when a turn ends.
    pub seats: Vec<Row<C>>,
    pub streak: Row<C>,
    pub before_turn: Row<C>,
    /// Turns still to end once someone has finished under `last_chance`; until then 0.
    pub turns_left: Row<C>,
    /// Turns ended in this batch.
    pub turns: Row<C>,
    rests: Row<C>,
}

/// What one step leaves for the ledger. Each row is written only if it is needed.
#[derive(Clone)]
pub struct StepLog<C> {
    /// A bit for each lane in which a counter came home or the game ended.
    pub marks: [u64; LANES / 64],
    /// `Lanes::turns` after the step.
    pub turns: Row<C>,
    /// Under `last_chance`, the plan's entry that was played.
    pub rests: Row<C>,
    /// The index of that entry.
    pub entries: Row<C>,
}

impl<C: Cell> StepLog<C> {
    pub fn new() -> Self {
        let zeros = Row::filled(C::of(0));
        Self { marks: [0; LANES / 64], turns: zeros, rests: zeros, entries: zeros }
    }

    pub fn is_marked(&self, lane: usize) -> bool {
        self.marks[lane / 64] >> (lane % 64) & 1 == 1
    }
}

impl<C: Cell> Lanes<C> {
    pub fn new(plan: &Plan<C>) -> Self {
        let zeros = Row::filled(C::of(0));
        Self {
            seats: vec![Row::filled(plan.start); plan.players],
            streak: zeros,
            before_turn: zeros,
            turns_left: zeros,
            turns: zeros,
            rests: zeros,
        }
    }

    pub fn reset(&mut self, plan: &Plan<C>) {
        self.seats.fill(Row::filled(plan.start));
        for row in [&mut self.streak, &mut self.turns_left, &mut self.turns] {
            row.fill(C::of(0));
        }
    }

    pub fn reset_lane(&mut self, plan: &Plan<C>, lane: usize) {
        self.seats.iter_mut().for_each(|seat| seat[lane] = plan.start);
        (self.streak[lane], self.turns_left[lane]) = (C::of(0), C::of(0));
    }

    /// Plays a throw in every lane. Where the game ends, the next one is set up at once.
    #[inline(always)]
    pub fn step<S: Simd>(
        &mut self,
        simd: S,
        plan: &Plan<C>,
        throws: &Row<C>,
        log_entries: bool,
        log: &mut StepLog<C>,
    ) {
        let Self { seats, streak, before_turn, turns_left, turns, rests } = self;
        let Some((roller, others)) = seats.split_first_mut() else { return };
        C::look_up(simd, &plan.table, Indices { places: roller, throws }, rests);

        let zero = Vector::<C, S>::splat(simd, C::of(0));
        let (one, start, goal) = (zero + C::of(1), zero + plan.start, zero + plan.goal);
        let width = Vector::<C, S>::LEN;
        let mut marks = [0; LANES / 64];
        for lane in (0..LANES).step_by(width) {
            let (mut place, mut rest) = (roller.load(simd, lane), rests.load(simd, lane));
            let mut lucky = match plan.least_lucky {
                Some(least) => throws.load(simd, lane).simd_ge(least),
                None => zero.simd_ne(zero),
            };
            if let Some(penalty) = plan.three_sixes {
                let so_far = streak.load(simd, lane);
                let before = so_far.simd_eq(zero).select(place, before_turn.load(simd, lane));
                before_turn.store::<S>(lane, before);
                let forfeits = lucky & so_far.simd_eq(C::of(2));
                let back = match penalty {
                    ThreeSixes::EndTurn => place,
                    ThreeSixes::Cancel => before,
                    ThreeSixes::Restart => start,
                };
                (place, rest) = (forfeits.select(back, place), forfeits.select(zero, rest));
                lucky &= !forfeits;
                streak.store::<S>(lane, (lucky & rest.simd_lt(goal)).select(so_far + one, zero));
            }
            let (wasted, home) = (rest.simd_eq(zero), rest.simd_ge(goal));
            if log_entries {
                let index = Indices { places: roller, throws }.load(simd, lane);
                log.entries.store::<S>(lane, wasted.select(zero + plan.no_move(), index));
            }
            let (moved, again) = (wasted.select(place, rest), lucky & !home);
            if plan.least_lucky.is_some() {
                let ended = turns.load(simd, lane) + again.select(zero, one);
                turns.store::<S>(lane, ended);
                log.turns.store::<S>(lane, ended);
            }

            let mut over = home;
            if plan.last_chance {
                let left = turns_left.load(simd, lane);
                let left = (home & left.simd_eq(zero)).select(zero + C::of(plan.players), left);
                over = left.simd_eq(one) & !again;
                turns_left.store::<S>(lane, again.select(left, left.saturating_sub(one)));
                log.rests.store::<S>(lane, rest);
            }
            marks[lane / 64] |= (home | over).to_bitmask() << (lane % 64);

            // Where nobody is captured this is a place that no counter can be on.
            let mut struck = !zero;
            if plan.capture {
                struck = (wasted | home | rest.simd_eq(plan.start_place)).select(struck, rest);
            }
            let (mut seat, mut seated) = (&mut *roller, moved);
            for next_seat in others.iter_mut() {
                let mut next = next_seat.load(simd, lane);
                if plan.capture {
                    next = next.simd_eq(struck).select(start, next);
                }
                seat.store::<S>(lane, over.select(start, again.select(seated, next)));
                (seat, seated) = (next_seat, next);
            }
            seat.store::<S>(lane, over.select(start, again.select(seated, moved)));
        }
        log.marks = marks;
    }
}
