//! Who wins and, in games that are played on, who takes which place, in every lane of a vector.

use fearless_simd::prelude::*;

use super::cell::{Cell, Mask, Row, Vector};
use super::lanes::TurnRows;
use super::moves::{Kernel, Played};
use super::options::{KernelCopy, Options};

impl<S: Simd, C: Cell, K: KernelCopy> Kernel<'_, S, C, K> {
    /// Whether finishers stay in the last slots while the others rotate, so that nobody need be
    /// skipped and the slots hold the places. It works where only the roller can finish, and no
    /// other option reads the seats.
    pub const PARKS_FINISHERS: bool = K::MUST.contains(Options::PLAY_ON)
        && (Options::PLAY_ON.union(Options::EXTRA_TURN))
            .union(Options::SEATS.union(Options::OUTCOME))
            .contains(K::MAY);

    /// Writes a bit for each player, from the roller on, whom nobody is ahead of.
    #[inline(always)]
    pub fn log_leaders(&self, counters: &[Row<C>], rows: &mut [Row<C>], lane: usize) {
        let (each, mut furthest) = (self.counters_each(), self.zero);
        for player in counters.chunks_exact(each) {
            furthest = furthest.max(self.rearmost(player, lane));
        }
        for (row, players) in counters.chunks(C::WIDTH * each).enumerate() {
            let mut leaders = self.zero;
            for player in players.chunks_exact(each).rev() {
                let leads = self.rearmost(player, lane).simd_eq(furthest);
                leaders = leaders + leaders + self.ones(leads);
            }
            rows[row].store::<S>(lane, leaders);
        }
    }

    /// The seat of the player who has finished, where one has.
    #[inline(always)]
    pub fn finisher(&self, turn: &TurnRows<C>, played: &Played<S, C>, lane: usize) -> Vector<C, S> {
        let from_roller = played.gift_finished.select(played.gift_seat, self.zero);
        let seat = turn.seat.load(self.simd, lane) + from_roller;
        seat.min(seat - C::of(self.players()))
    }

    /// Gives a finisher the next place, and returns the lanes in which only one player is left.
    #[inline(always)]
    pub fn give_place(
        &self,
        counters: &[Row<C>],
        turn: &mut TurnRows<C>,
        played: &Played<S, C>,
        finished: Mask<C, S>,
        lane: usize,
    ) -> Mask<C, S> {
        let simd = self.simd;
        if Self::PARKS_FINISHERS {
            return finished & self.is_home(counters[2].load(simd, lane));
        }
        let (seat, taken) = (self.finisher(turn, played, lane), turn.places_taken.load(simd, lane));
        let mut is_free = taken;
        for row in &mut turn.finishers {
            // The first free place is written in every lane, and counts only once it is taken.
            self.set_where(is_free.simd_eq(self.zero), row, lane, seat);
            is_free = is_free.saturating_sub(C::of(1));
        }
        let taken = taken + self.ones(finished);
        let over = taken.simd_eq(C::of(self.players() - 1));
        turn.places_taken.store::<S>(lane, over.select(self.zero, taken));
        over
    }

    /// `pass_turn`, among the players who are not yet home. Logs the places first.
    #[inline(always)]
    pub fn pass_turn_and_park(
        &self,
        counters: &mut [Row<C>],
        turn: &mut TurnRows<C>,
        (passes, over): (Mask<C, S>, Mask<C, S>),
        places: &mut [Row<C>],
        lane: usize,
    ) {
        let (simd, rivals) = (self.simd, self.players() - 1);
        let (roller, counters) = counters[..=rivals].split_first_mut().expect("there is a roller");
        let (seats, places) = (&mut turn.rival_seats[..rivals], &mut places[..rivals]);
        let rollers_seat = turn.seat.load(simd, lane);
        let (mut following, mut following_seat) = (roller.load(simd, lane), rollers_seat);
        for (place, logged) in places.iter_mut().enumerate() {
            let rival = rivals - 1 - place;
            let (mut code, mut seat) =
                (counters[rival].load(simd, lane), seats[rival].load(simd, lane));
            logged.store::<S>(lane, seat);
            let moves_up = passes & !self.is_home(code);
            self.swap_where(moves_up, &mut code, &mut following);
            self.swap_where(moves_up, &mut seat, &mut following_seat);
            counters[rival].store::<S>(lane, over.select(self.zero, code));
            seats[rival].store::<S>(lane, over.select(self.zero + C::of(rival + 1), seat));
        }
        places[rivals - 1].store::<S>(lane, rollers_seat);
        roller.store::<S>(lane, over.select(self.zero, following));
        turn.seat.store::<S>(lane, over.select(self.zero, following_seat));
    }

    /// Cheaper than two selects, which are slow in AVX2.
    #[inline(always)]
    fn swap_where(&self, mask: Mask<C, S>, one: &mut Vector<C, S>, other: &mut Vector<C, S>) {
        let difference = mask.select(*one ^ *other, self.zero);
        (*one, *other) = (*one ^ difference, *other ^ difference);
    }
}
