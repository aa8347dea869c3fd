//! What a roll adds to each count that `record=` can ask for.

use fearless_simd::prelude::*;

use super::cell::{Cell, Mask, Row, Vector};
use super::lanes::TurnRows;
use super::moves::{Kernel, Played};
use super::options::{KernelCopy, has};
use super::program::{LADDER, SNAKE};
use crate::snakes::simulation::counts::Count;

impl<S: Simd, C: Cell, K: KernelCopy> Kernel<'_, S, C, K> {
    /// Call it between the roll and the passing of the turn. `None` for a length.
    #[inline(always)]
    pub fn record(
        &self,
        count: Count,
        counters: &[Row<C>],
        turn: &mut TurnRows<C>,
        played: &Played<S, C>,
        ends_turn: Mask<C, S>,
        lane: usize,
    ) -> Option<Vector<C, S>> {
        let moves = [&played.own, &played.gift];
        let moves = &moves[..1 + usize::from(has!(self, SPLIT_DICE))];
        let mut sum = self.zero;
        match count {
            Count::Rolls | Count::Turns | Count::Rounds => return None,
            Count::Snakes | Count::Ladders => {
                let jumps = self.program.jumps.as_ref().expect("recorded jumps have a table");
                let kind = C::of(if count == Count::Snakes { SNAKE } else { LADDER });
                for played in moves {
                    sum += self.ones(jumps.read(self.simd, played.index).simd_eq(kind));
                }
            }
            Count::Captures => sum += played.captures,
            Count::Wasted => {
                for played in moves {
                    sum += self.ones(played.wasted);
                }
            }
            Count::LeadChanges => {
                sum += self.ones(self.changes_lead(counters, turn, ends_turn, lane))
            }
        }
        Some(sum)
    }

    #[inline(always)]
    fn changes_lead(
        &self,
        counters: &[Row<C>],
        turn: &mut TurnRows<C>,
        ends_turn: Mask<C, S>,
        lane: usize,
    ) -> Mask<C, S> {
        // All level on the start is a tie, so the search may begin from one.
        let (mut furthest, mut leader, mut is_tied) = (self.zero, self.zero, !self.nowhere());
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
