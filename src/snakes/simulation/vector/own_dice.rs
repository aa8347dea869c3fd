//! Tickets for all lanes at once, where each game has the stream that `dice::own` gives it.
//!
//! A ticket is the leading digit of a 64-bit output, which its top 16 bits nearly always settle.
//! In the few lanes where they might not, the batch is drawn again in full.

use fearless_simd::prelude::*;

use super::cell::{Cell, Row};
use super::generators::{Generators, high_product, next_rough_outputs};
use crate::dice::lanes::{GENERATORS, LANES};
use crate::dice::{DiceSet, Xoshiro};

const ROWS_AT_A_TIME: usize = 24;
/// Lane `l` has generator `l / 4` of set `l % 4`, so that the sets' top words fall side by side.
const SETS: usize = LANES / GENERATORS;

pub struct OwnStreams {
    /// A double buffer: `copies[now]` is current, and the other is as before the last draw.
    copies: [[Generators; SETS]; 2],
    now: usize,
}

impl OwnStreams {
    pub fn new() -> Self {
        Self { copies: [[Generators::UNSET; SETS]; 2], now: 0 }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, stream: &Xoshiro) {
        self.copies[self.now % 2][lane % SETS].set(lane / SETS, stream);
    }

    /// Fills `rows` with numbers below `tickets`, which is at most 2¹⁴.
    #[inline(never)]
    pub fn draw<S: Simd, C: Cell>(&mut self, simd: S, tickets: u16, rows: &mut [Row<C>]) {
        for rows in rows.chunks_mut(ROWS_AT_A_TIME) {
            let uncertain = simd.vectorize(
                #[inline(always)]
                || self.draw_from_top_bits(simd, tickets, rows),
            );
            for (word, mut bits) in uncertain.into_iter().enumerate() {
                while bits != 0 {
                    let lane = 64 * word + bits.trailing_zeros() as usize;
                    let mut stream = self.copies[1 - self.now][lane % SETS].get(lane / SETS);
                    for row in &mut *rows {
                        row[lane] = C::of(stream.below(tickets.into()) as usize);
                    }
                    self.set(lane, &stream);
                    bits &= bits - 1;
                }
            }
        }
    }

    /// Draws from the top 16 bits alone, and returns the lanes in which that may be wrong.
    #[inline(always)]
    fn draw_from_top_bits<S: Simd, C: Cell>(
        &mut self,
        simd: S,
        tickets: u16,
        rows: &mut [Row<C>],
    ) -> [u64; LANES / 64] {
        let [before, after] =
            self.copies.get_disjoint_mut([self.now, 1 - self.now]).expect("0 and 1");
        self.now = 1 - self.now;
        let (width, mut uncertain) = (S::u64s::LEN, [0; LANES / 64]);
        let mut tops = [[S::u64s::splat(simd, 0); 2]; ROWS_AT_A_TIME];
        let tops = &mut tops[..rows.len()];
        for first in (0..GENERATORS).step_by(2 * width) {
            for set in 0..SETS {
                let (before, after) = (&before[set], &mut after[set]);
                let (mut low, mut high) =
                    (before.load(simd, first), before.load(simd, first + width));
                for tops in &mut *tops {
                    tops[0] =
                        (tops[0] >> 16) | (next_rough_outputs::<S>(&mut low) & (0xFFFF << 48));
                    tops[1] =
                        (tops[1] >> 16) | (next_rough_outputs::<S>(&mut high) & (0xFFFF << 48));
                }
                after.store::<S>(first, low);
                after.store::<S>(first + width, high);
            }
            let (lane, all_tickets) = (first * SETS, S::u16s::splat(simd, tickets));
            let mut nearest = [S::u16s::splat(simd, 0); 2];
            for (number, row) in rows.iter_mut().enumerate() {
                let tops = &tops[number];
                // Otherwise the compiler hoists part of `high_product`, and no longer sees one
                // instruction in it.
                let tickets = *std::hint::black_box(&all_tickets);
                let words: [S::u16s; 2] = [tops[0].bitcast(), tops[1].bitcast()];
                let digits =
                    [high_product(simd, words[0], tickets), high_product(simd, words[1], tickets)];
                C::store_words::<S>(row, lane, digits);
                nearest = [
                    nearest[0].max(words[0] * tickets - 1),
                    nearest[1].max(words[1] * tickets - 1),
                ];
            }
            // The exact word exceeds ours by less than 2, so a remainder within `2 * tickets` of
            // overflow could change the digit. A remainder of 0, which the `- 1` wraps to the top,
            // could be a draw that rejection sampling discards.
            let limit = (2 * tickets).wrapping_neg();
            let bits = nearest[0].simd_ge(limit).to_bitmask()
                | nearest[1].simd_ge(limit).to_bitmask() << S::u16s::LEN;
            uncertain[lane / 64] |= bits << (lane % 64);
        }
        uncertain
    }

    /// Fills `rows` with faces from 0, for dice with any number of tickets.
    pub fn draw_faces(&mut self, dice: &DiceSet, rows: &mut [Row<u16>]) {
        for lane in 0..LANES {
            let mut stream = self.copies[self.now][lane % SETS].get(lane / SETS);
            rows.iter_mut().for_each(|row| row[lane] = dice.roll_one(&mut stream) as u16 - 1);
            self.set(lane, &stream);
        }
    }
}
