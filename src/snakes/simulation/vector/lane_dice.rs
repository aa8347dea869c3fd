//! Tickets for all lanes at once, from the shared streams that `dice::lanes` defines.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::cell::{Cell, Row};
use super::generators::{Generators, States, high_product, next_outputs};
use crate::dice::DiceSet;
use crate::dice::lanes::{self, GENERATORS, LANES_PER_GENERATOR, Packing};

#[derive(Clone)]
pub struct LaneStreams {
    generators: Generators,
    /// The others' lanes are left as they are.
    in_use: Range<usize>,
}

impl LaneStreams {
    pub const UNSET: Self = Self { generators: Generators::UNSET, in_use: 0..0 };

    /// `lanes` begin and end at multiples of 64.
    pub fn new(seed: u64, block: u64, lanes: Range<usize>) -> Self {
        let in_use = lanes.start / LANES_PER_GENERATOR..lanes.end / LANES_PER_GENERATOR;
        let mut generators = Generators::UNSET;
        for number in in_use.clone() {
            generators.set(number, &lanes::generator(seed, block, number));
        }
        Self { generators, in_use }
    }

    /// Fills `rows`, whose length is a multiple of `packing.per_word`, with tickets.
    #[inline(never)]
    pub fn draw<S: Simd, C: Cell>(&mut self, simd: S, packing: Packing, rows: &mut [Row<C>]) {
        simd.vectorize(
            #[inline(always)]
            || {
                let (width, tickets) = (S::u64s::LEN, S::u16s::splat(simd, packing.tickets));
                let (combinations, least) = (packing.combinations, packing.least_remainder);
                for first in (0..GENERATORS).step_by(2 * width) {
                    if !self.in_use.contains(&first) {
                        continue;
                    }
                    let mut low = self.generators.load(simd, first);
                    let mut high = self.generators.load(simd, first + width);
                    for rows in rows.chunks_exact_mut(packing.per_word) {
                        let mut words: [S::u16s; 2] = [
                            next_outputs::<S>(&mut low).bitcast(),
                            next_outputs::<S>(&mut high).bitcast(),
                        ];
                        let remainders = (words[0] * combinations).min(words[1] * combinations);
                        if remainders.simd_lt(least).any_true() {
                            words[0] = redraw_biased(simd, packing, words[0], &mut low);
                            words[1] = redraw_biased(simd, packing, words[1], &mut high);
                        }
                        for row in rows {
                            // Otherwise the compiler hoists part of `high_product`, and no longer
                            // sees one instruction in it.
                            let tickets = *std::hint::black_box(&tickets);
                            let digits = [
                                high_product(simd, words[0], tickets),
                                high_product(simd, words[1], tickets),
                            ];
                            C::store_words::<S>(row, first * LANES_PER_GENERATOR, digits);
                            words = [words[0] * tickets, words[1] * tickets];
                        }
                    }
                    self.generators.store::<S>(first, low);
                    self.generators.store::<S>(first + width, high);
                }
            },
        );
    }

    /// Fills `rows` with faces from 0, for dice that have no [`Packing`].
    pub fn draw_faces(&mut self, dice: &DiceSet, rows: &mut [Row<u16>]) {
        for number in self.in_use.clone() {
            let mut generator = self.generators.get(number);
            for row in &mut *rows {
                let faces = lanes::unpacked_faces(dice, &mut generator);
                let cells = row[number * LANES_PER_GENERATOR..].iter_mut();
                cells.zip(faces).for_each(|(cell, face)| *cell = face as u16 - 1);
            }
            self.generators.set(number, &generator);
        }
    }
}

/// The rejection loop of `Packing::next_fair_output`, for generators that first gave `words`.
#[inline(always)]
fn redraw_biased<S: Simd>(
    simd: S,
    packing: Packing,
    mut words: S::u16s,
    states: &mut States<S>,
) -> S::u16s {
    loop {
        let biased = (words * packing.combinations).simd_lt(packing.least_remainder);
        if !biased.any_true() {
            return words;
        }
        let marks = biased.select(S::u16s::splat(simd, 1), S::u16s::splat(simd, 0));
        let redraws = marks.bitcast::<S::u64s>().simd_ne(0);
        let mut advanced = *states;
        words = redraws.select(next_outputs::<S>(&mut advanced), words.bitcast()).bitcast();
        for word in 0..states.len() {
            states[word] = redraws.select(advanced[word], states[word]);
        }
    }
}
