//! What a roll adds to each count that `record=` can ask for.

use fearless_simd::prelude::*;

use super::cell::{Cell, Mask, Row, Vector};
use super::lanes::TurnRows;
use super::moves::{Kernel, Played};
use super::options::{KernelCopy, has};
use super::program::{LADDER, SNAKE, WASTED};
use crate::snakes::simulation::counts::Count;

impl<S: Simd, C: Cell, K: KernelCopy> Kernel<'_, S, C, K> {
    /// Gives `add` each count that is recorded. Call it before the turn is passed.
    #[inline(always)]
    pub fn record(
        &self,
        counters: &[Row<C>],
        turn: &mut TurnRows<C>,
        played: &Played<S, C>,
        ends_turn: Mask<C, S>,
        lane: usize,
        mut add: impl FnMut(Count, Vector<C, S>),
    ) {
        let (mut snakes, mut ladders, mut wasted) = (self.zero, self.zero, self.zero);
        for die in 0..1 + usize::from(has!(self, SPLIT_DICE)) {
            let moved = if die == 0 { played.own } else { played.gift };
            wasted += self.ones(moved.wasted);
            if let Some(jumps) = &self.program.jumps {
                let jump = jumps.read(self.simd, moved.index);
                snakes += self.ones(jump.simd_eq(C::of(SNAKE)));
                ladders += self.ones(jump.simd_eq(C::of(LADDER)));
                wasted += self.ones(jump.simd_eq(C::of(WASTED)));
            }
        }
        for &count in &self.program.counted {
            let more = match count {
                Count::Rolls | Count::Turns | Count::Rounds => continue,
                Count::Snakes => snakes,
                Count::Ladders => ladders,
                Count::Captures => played.captures,
                Count::Wasted => wasted,
                Count::LeadChanges => self.ones(self.changes_lead(counters, turn, ends_turn, lane)),
            };
            add(count, more);
        }
    }

    #[inline(always)]
    fn changes_lead(
        &self,
        counters: &[Row<C>],
        turn: &mut TurnRows<C>,
        ends_turn: Mask<C, S>,
        lane: usize,
    ) -> Mask<C, S> {
        // Begin from a tie at 0, which is right if everyone is on the start.
        let (mut furthest, mut leader, mut is_tied) = (self.zero, self.zero, !self.no_lanes());
        let mut seat = turn.seat.load(self.simd, lane);
        for player in counters.chunks_exact(self.counters_each()) {
            let mut progress = self.zero;
            for counter in player {
                progress += self.progress(counter, lane);
            }
            let is_further = progress.simd_gt(furthest);
            is_tied = (is_tied | progress.simd_eq(furthest)) & !is_further;
            seat += C::of(1);
            (furthest, leader) = (furthest.max(progress), is_further.select(seat, leader));
            seat = seat.simd_eq(C::of(self.players())).select(self.zero, seat);
        }
        let (last, has_leader) = (turn.leader.load(self.simd, lane), ends_turn & !is_tied);
        turn.leader.store::<S>(lane, has_leader.select(leader, last));
        has_leader & last.simd_ne(leader) & last.simd_ne(self.zero)
    }
}
