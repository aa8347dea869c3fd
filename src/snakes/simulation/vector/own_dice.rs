//! Tickets for all lanes at once, where each game has the stream that `dice::own` gives it.
//!
//! A ticket is the leading digit of a 64-bit output, which its top 16 bits nearly always settle.
//! In the few lanes where they might not, the batch is drawn again in full.

use fearless_simd::prelude::*;

use super::cell::{Cell, LaneBits, Row, lanes_in};
use super::generators::{Generators, high_product, next_rough_outputs};
use crate::dice::lanes::{GENERATORS, LANES};
use crate::dice::{DiceSet, Streams, Xoshiro};

const ROWS_AT_A_TIME: usize = 24;
/// Lane `l` has generator `l / 4` of set `l % 4`, so that the sets' top words fall side by side.
const SETS: usize = LANES / GENERATORS;

pub struct OwnStreams {
    /// A double buffer: `copies[now]` is current, and the other is as before the last draw.
    copies: [[Generators; SETS]; 2],
    now: usize,
    source: Streams,
    /// The streams of some games in a row, since seeding many at once is quicker.
    seeded: Generators,
    first_seeded: u64,
}

impl OwnStreams {
    pub fn new(source: Streams) -> Box<Self> {
        let (copies, seeded) = ([[Generators::UNSET; SETS]; 2], Generators::UNSET);
        Box::new(Self { copies, now: 0, source, seeded, first_seeded: u64::MAX })
    }

    #[inline(always)]
    pub fn deal<S: Simd>(&mut self, simd: S, lane: usize, game: u64) {
        let at = game % GENERATORS as u64;
        if self.first_seeded != game - at {
            self.seed(simd, game - at);
        }
        self.set(lane, &self.seeded.get(at as usize));
    }

    #[inline(never)]
    fn seed<S: Simd>(&mut self, simd: S, first: u64) {
        simd.vectorize(
            #[inline(always)]
            || (self.first_seeded, self.seeded) = (first, self.source.several(first)),
        );
    }

    #[inline(always)]
    fn get(&self, copy: usize, lane: usize) -> Xoshiro {
        self.copies[copy][lane % SETS].get(lane / SETS)
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, stream: &Xoshiro) {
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
            for lane in lanes_in(uncertain) {
                let mut stream = self.get(1 - self.now, lane);
                for row in &mut *rows {
                    row[lane] = C::of(stream.below(tickets.into()) as usize);
                }
                self.set(lane, &stream);
            }
        }
    }

    /// Replaces each lane's bound, which is at most 2¹⁴, by a number below it. A bound below 2
    /// draws nothing.
    #[inline(always)]
    pub fn draw_below<S: Simd>(&mut self, simd: S, bounds: &mut Row<u16>) {
        let (width, mut uncertain) = (S::u16s::LEN, [0; _]);
        for first in (0..GENERATORS).step_by(S::u64s::LEN) {
            let (sets, lane) = (&mut self.copies[self.now % 2], first * SETS);
            let mut outputs = [S::u64s::splat(simd, 0); SETS];
            for set in 0..SETS {
                outputs[set] = next_rough_outputs::<S>(&mut sets[set].load(simd, first));
            }
            let [a, b, c, d] = outputs;
            let words = top_words(simd, top_halves(simd, a, c), top_halves(simd, b, d));
            let bounds = &mut bounds[lane..][..width];
            let bound = S::u16s::from_slice(simd, bounds);
            let waits = in_doubt::<S>(words * bound - 1, bound) & bound.simd_gt(1);
            if waits.any_true() {
                uncertain[lane / 64] |= waits.to_bitmask() << (lane % 64);
            }
            waits.select(bound, high_product(simd, words, bound)).store_slice(bounds);
            let draws = waits.select(S::u16s::splat(simd, 0), bound.saturating_sub(1));
            for (number, set) in sets.iter_mut().enumerate() {
                let stays = (draws.bitcast::<S::u64s>() & (0xFFFF << (16 * number))).simd_eq(0);
                let (old, mut new) = (set.load(simd, first), set.load(simd, first));
                next_rough_outputs::<S>(&mut new);
                for word in 0..new.len() {
                    new[word] = stays.select(old[word], new[word]);
                }
                set.store::<S>(first, new);
            }
        }
        for lane in lanes_in(uncertain) {
            let mut stream = self.get(self.now, lane);
            bounds[lane] = stream.below(bounds[lane].into()) as u16;
            self.set(lane, &stream);
        }
    }

    /// Draws from the top 16 bits alone, and returns the lanes in which that may be wrong.
    #[inline(always)]
    fn draw_from_top_bits<S: Simd, C: Cell>(
        &mut self,
        simd: S,
        tickets: u16,
        rows: &mut [Row<C>],
    ) -> LaneBits {
        let [before, after] =
            self.copies.get_disjoint_mut([self.now, 1 - self.now]).expect("0 and 1");
        self.now = 1 - self.now;
        let (width, mut uncertain) = (S::u64s::LEN, [0; LANES / 64]);
        let mut tops = [[S::u32s::splat(simd, 0); 4]; ROWS_AT_A_TIME];
        let tops = &mut tops[..rows.len()];
        for first in (0..GENERATORS).step_by(2 * width) {
            for part in 0..4 {
                let (set, first) = (part % 2, first + part / 2 * width);
                let (mut one, mut other) =
                    (before[set].load(simd, first), before[set + 2].load(simd, first));
                for tops in &mut *tops {
                    let output = next_rough_outputs::<S>(&mut one);
                    tops[part] = top_halves(simd, output, next_rough_outputs::<S>(&mut other));
                }
                after[set].store::<S>(first, one);
                after[set + 2].store::<S>(first, other);
            }
            let (lane, all_tickets) = (first * SETS, S::u16s::splat(simd, tickets));
            let mut nearest = [S::u16s::splat(simd, 0); 2];
            for (number, row) in rows.iter_mut().enumerate() {
                let tops = &tops[number];
                // Otherwise the compiler hoists part of `high_product`, and no longer sees one
                // instruction in it.
                let tickets = *std::hint::black_box(&all_tickets);
                let words = [top_words(simd, tops[0], tops[1]), top_words(simd, tops[2], tops[3])];
                let digits =
                    [high_product(simd, words[0], tickets), high_product(simd, words[1], tickets)];
                C::store_words::<S>(row, lane, digits);
                nearest = [
                    nearest[0].max(words[0] * tickets - 1),
                    nearest[1].max(words[1] * tickets - 1),
                ];
            }
            let bits = in_doubt::<S>(nearest[0], all_tickets).to_bitmask()
                | in_doubt::<S>(nearest[1], all_tickets).to_bitmask() << S::u16s::LEN;
            uncertain[lane / 64] |= bits << (lane % 64);
        }
        uncertain
    }

    /// Fills `rows` with faces from 0, for dice with any number of tickets.
    pub fn draw_faces(&mut self, dice: &DiceSet, rows: &mut [Row<u16>]) {
        for lane in 0..LANES {
            let mut stream = self.get(self.now, lane);
            rows.iter_mut().for_each(|row| row[lane] = dice.roll_one(&mut stream) as u16 - 1);
            self.set(lane, &stream);
        }
    }
}

/// The top halves of two sets' outputs.
#[inline(always)]
fn top_halves<S: Simd>(simd: S, one: S::u64s, other: S::u64s) -> S::u32s {
    shuffle(simd, one.bitcast(), other.bitcast(), [1, 3, 5, 7])
}

/// The top 16 bits in order of lane, from the `top_halves` of sets 0 and 2, and of sets 1 and 3.
#[inline(always)]
fn top_words<S: Simd>(simd: S, even: S::u32s, odd: S::u32s) -> S::u16s {
    let words = (even >> 16) | (odd & 0xFFFF_0000);
    shuffle(simd, words, words, [0, 2, 1, 3]).bitcast()
}

/// Picks from each four of `low` and four of `high`. The loop compiles to one instruction.
#[inline(always)]
fn shuffle<S: Simd>(simd: S, low: S::u32s, high: S::u32s, picks: [usize; 4]) -> S::u32s {
    let mut picked = S::u32s::splat(simd, 0);
    for at in 0..S::u32s::LEN {
        let pick = picks[at % 4];
        picked[at] = (if pick < 4 { low } else { high })[at / 4 * 4 + pick % 4];
    }
    picked
}

/// The exact word exceeds ours by less than 2, so a remainder within `2 * bounds` of overflow could
/// change the digit. A remainder of 0, which less 1 wraps to the top, could be a draw that
/// rejection sampling discards.
#[inline(always)]
fn in_doubt<S: Simd>(remainders_less_one: S::u16s, bounds: S::u16s) -> S::mask16s {
    remainders_less_one.simd_gt(!(bounds + bounds))
}
