//! Throws for all lanes at once, from the streams that `dice::lanes` defines.
//!
//! A throw is held as its total less the least possible, with `Cell::ALIKE` set if summed dice
//! are all alike.

use fearless_simd::prelude::*;

use super::cell::{Cell, Row};
use crate::dice::lanes::{self, GENERATORS, LANES, LANES_PER_GENERATOR, Packing};
use crate::dice::{DiceSet, Throw, Xoshiro};

/// About how many rolls are thrown at a time: few enough to stay in the fastest cache.
const ROLLS_AT_A_TIME: usize = 30;
/// Up to this many faces, comparing tickets with each face's bound beats searching.
const MOST_COMPARED_FACES: u32 = 100;

pub fn encode<C: Cell>(dice: &DiceSet, throw: Throw) -> C {
    let all_alike = throw.lucky && dice.count() > 1;
    C::of((throw.total - dice.count()) as usize | if all_alike { C::ALIKE } else { 0 })
}

/// The least encoded throw that is lucky.
pub fn least_lucky<C: Cell>(dice: &DiceSet) -> C {
    C::of(if dice.count() > 1 { C::ALIKE } else { dice.faces() as usize - 1 })
}

/// The state of a block's generators, word by word, so that neighbours load as a vector.
#[repr(align(64))]
struct Generators([[u64; GENERATORS]; 4]);

impl Generators {
    fn get(&self, number: usize) -> Xoshiro {
        Xoshiro([0, 1, 2, 3].map(|word| self.0[word][number]))
    }

    fn set(&mut self, number: usize, generator: &Xoshiro) {
        (0..4).for_each(|word| self.0[word][number] = generator.0[word]);
    }

    /// Fills `rows` with tickets.
    #[inline(always)]
    fn draw<S: Simd, C: Cell>(&mut self, simd: S, packing: Packing, rows: &mut [Row<C>]) {
        let width = S::u64s::LEN;
        let tickets = S::u16s::splat(simd, packing.tickets);
        for first in (0..GENERATORS).step_by(2 * width) {
            let (mut low, mut high) = (self.load(simd, first), self.load(simd, first + width));
            for rows in rows.chunks_exact_mut(packing.per_word) {
                let mut words =
                    [fair_words(simd, packing, &mut low), fair_words(simd, packing, &mut high)];
                for row in rows {
                    // Or the widening of this half of `high_product` is hoisted out of the loop.
                    let tickets = *std::hint::black_box(&tickets);
                    let digits = [
                        high_product(simd, words[0], tickets),
                        high_product(simd, words[1], tickets),
                    ];
                    C::store_words::<S>(row, first * LANES_PER_GENERATOR, digits);
                    words = [words[0] * tickets, words[1] * tickets];
                }
            }
            for word in 0..4 {
                low[word].store_slice(&mut self.0[word][first..][..width]);
                high[word].store_slice(&mut self.0[word][first + width..][..width]);
            }
        }
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, first: usize) -> [S::u64s; 4] {
        let mut state = [S::u64s::splat(simd, 0); 4];
        for (vector, words) in state.iter_mut().zip(&self.0) {
            *vector = S::u64s::from_slice(simd, &words[first..][..S::u64s::LEN]);
        }
        state
    }
}

/// `Packing::next_fair_output`, for a vector of generators.
#[inline(always)]
fn fair_words<S: Simd>(simd: S, packing: Packing, state: &mut [S::u64s; 4]) -> S::u16s {
    let mut words = next_words::<S>(state);
    loop {
        let biased = (words * packing.combinations).simd_lt(packing.least_remainder);
        if !biased.any_true() {
            return words;
        }
        let marks = biased.select(S::u16s::splat(simd, 1), S::u16s::splat(simd, 0));
        let redraws = marks.bitcast::<S::u64s>().simd_ne(0);
        let mut advanced = *state;
        let fresh = next_words::<S>(&mut advanced).bitcast::<S::u64s>();
        words = redraws.select(fresh, words.bitcast()).bitcast();
        for (word, advanced) in state.iter_mut().zip(advanced) {
            *word = redraws.select(advanced, *word);
        }
    }
}

/// `Xoshiro::next_u64`, for a vector of generators.
#[inline(always)]
fn next_words<S: Simd>(state: &mut [S::u64s; 4]) -> S::u16s {
    let [a, b, c, d] = *state;
    let (sum, c, d) = (a + d, c ^ a, d ^ b);
    *state = [a ^ d, b ^ c, c ^ (b << 17), (d << 45) | (d >> 19)];
    (((sum << 23) | (sum >> 41)) + a).bitcast()
}

/// The compiler turns this loop into one instruction, if it sees all of it in one place.
#[inline(always)]
fn high_product<S: Simd>(simd: S, a: S::u16s, b: S::u16s) -> S::u16s {
    let mut product = S::u16s::splat(simd, 0);
    for lane in 0..S::u16s::LEN {
        product[lane] = ((u32::from(a[lane]) * u32::from(b[lane])) >> 16) as u16;
    }
    product
}

pub struct BlockDice<'a, C> {
    dice: &'a DiceSet,
    packing: Option<Packing>,
    generators: Generators,
    /// Faces from 0, one row for each die. Empty for one fair die, whose tickets are its throws.
    faces: Vec<Row<u16>>,
    throws: Vec<Row<C>>,
    used: usize,
}

impl<'a, C: Cell> BlockDice<'a, C> {
    pub fn new(dice: &'a DiceSet) -> Self {
        let packing = Packing::of(dice);
        let rolls = ROLLS_AT_A_TIME.next_multiple_of(packing.map_or(1, |packing| packing.per_word));
        let is_plain = dice.count() == 1 && is_fair(dice);
        let face_rows = if is_plain { 0 } else { rolls * dice.count() as usize };
        Self {
            dice,
            packing,
            generators: Generators([[0; GENERATORS]; 4]),
            faces: vec![Row::filled(0); face_rows],
            throws: vec![Row::filled(C::of(0)); rolls],
            used: rolls,
        }
    }

    pub fn begin(&mut self, seed: u64, block: u64) {
        for number in 0..GENERATORS {
            self.generators.set(number, &lanes::generator(seed, block, number));
        }
        self.used = self.throws.len();
    }

    /// The next throws of every lane: at least one row, and no more than `most`.
    #[inline(always)]
    pub fn next<S: Simd>(&mut self, simd: S, most: usize) -> &[Row<C>] {
        if self.used == self.throws.len() {
            self.throw(simd);
            self.used = 0;
        }
        let first = self.used;
        self.used = self.throws.len().min(first + most);
        &self.throws[first..self.used]
    }

    #[inline(always)]
    fn throw<S: Simd>(&mut self, simd: S) {
        match self.packing {
            Some(packing) if self.faces.is_empty() => {
                return self.generators.draw(simd, packing, &mut self.throws);
            }
            Some(packing) => {
                self.generators.draw(simd, packing, &mut self.faces);
                if !is_fair(self.dice) {
                    for row in &mut self.faces {
                        tickets_to_faces(self.dice, row);
                    }
                }
            }
            None => self.draw_unpacked(),
        }
        let count = self.dice.count() as usize;
        for (throws, dice) in self.throws.iter_mut().zip(self.faces.chunks_exact(count)) {
            let mut totals = dice[0];
            let mut marks = Row::filled(if count > 1 { C::ALIKE as u16 } else { 0 });
            for faces in &dice[1..] {
                for lane in 0..LANES {
                    totals[lane] += faces[lane];
                    marks[lane] = if faces[lane] == dice[0][lane] { marks[lane] } else { 0 };
                }
            }
            for lane in 0..LANES {
                throws[lane] = C::of(usize::from(totals[lane] | marks[lane]));
            }
        }
    }

    fn draw_unpacked(&mut self) {
        for number in 0..GENERATORS {
            let mut generator = self.generators.get(number);
            for row in &mut self.faces {
                let faces = lanes::unpacked_faces(self.dice, &mut generator);
                let cells = row[number * LANES_PER_GENERATOR..].iter_mut();
                cells.zip(faces).for_each(|(cell, face)| *cell = face as u16 - 1);
            }
            self.generators.set(number, &generator);
        }
    }
}

fn is_fair(dice: &DiceSet) -> bool {
    dice.weights().iter().all(|&weight| weight == 1)
}

#[inline(always)]
fn tickets_to_faces(dice: &DiceSet, row: &mut Row<u16>) {
    if dice.faces() > MOST_COMPARED_FACES {
        return row.iter_mut().for_each(|cell| *cell = dice.face_of((*cell).into()) as u16 - 1);
    }
    let (tickets, mut bound) = (std::mem::replace(row, Row::filled(0)), 0);
    for &weight in &dice.weights()[..dice.faces() as usize - 1] {
        bound += weight as u16;
        for lane in 0..LANES {
            row[lane] += u16::from(tickets[lane] >= bound);
        }
    }
}
