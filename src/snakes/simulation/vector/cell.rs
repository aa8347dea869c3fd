//! What a lane holds: 8, 16 or 32 bits, the fewest that the game fits in.

use std::ops::{Deref, DerefMut};

use fearless_simd::SimdIntElement;
use fearless_simd::prelude::*;

use super::byte_table::ByteTable;
use super::word_table::WordTable;
use crate::dice::lanes::LANES;

/// One value for each lane.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row<C>(pub [C; LANES]);

impl<C: Cell> Row<C> {
    pub fn filled(value: C) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, lane: usize) -> Vector<C, S> {
        Vector::<C, S>::from_slice(simd, &self.0[lane..lane + Vector::<C, S>::LEN])
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, lane: usize, vector: Vector<C, S>) {
        vector.store_slice(&mut self.0[lane..lane + Vector::<C, S>::LEN]);
    }
}

impl<C> Deref for Row<C> {
    type Target = [C; LANES];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<C> DerefMut for Row<C> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

pub type Vector<C, S> = <C as Cell>::Vector<S>;

/// How many vectors are worked on together, so that none waits for its own last result.
pub const TOGETHER: usize = 4;

pub type Group<C, S> = [Vector<C, S>; TOGETHER];

pub trait Cell: SimdIntElement + Into<u64> + Send + Sync {
    type Vector<S: Simd>: SimdInt<S, Element = Self>;
    type Table: Send + Sync;

    /// The bit that marks a throw of summed dice as lucky. Totals stay below it.
    const ALIKE: usize;

    /// Keeps the low bits.
    fn of(value: usize) -> Self;

    #[inline(always)]
    fn get(self) -> usize {
        Into::<u64>::into(self) as usize
    }

    /// Stores two neighbouring vectors of values that each fit in a cell.
    fn store_words<S: Simd>(row: &mut Row<Self>, lane: usize, words: [S::u16s; 2]);

    fn table(entries: &[Self]) -> Self::Table;

    fn look_up<S: Simd>(simd: S, table: &Self::Table, indices: Group<Self, S>) -> Group<Self, S>;
}

/// For tables that no shuffle can read.
#[inline(always)]
pub fn look_up_one_by_one<S: Simd, C: Cell>(
    simd: S,
    mut group: Group<C, S>,
    entry: impl Fn(usize) -> C,
) -> Group<C, S> {
    for vector in &mut group {
        // Through memory: picking each lane out of a register is slower.
        let indices = *vector;
        let indices = std::hint::black_box(&indices);
        let mut entries = Vector::<C, S>::splat(simd, C::of(0));
        for lane in 0..Vector::<C, S>::LEN {
            entries[lane] = entry(indices[lane].get());
        }
        *vector = entries;
    }
    group
}

impl Cell for u8 {
    type Vector<S: Simd> = S::u8s;
    type Table = ByteTable;

    const ALIKE: usize = 1 << 7;

    #[inline(always)]
    fn of(value: usize) -> Self {
        value as u8
    }

    #[inline(always)]
    fn store_words<S: Simd>(row: &mut Row<u8>, lane: usize, [low, high]: [S::u16s; 2]) {
        row.store::<S>(lane, low.relaxed_narrow(high));
    }

    fn table(used: &[u8]) -> ByteTable {
        ByteTable::new(used)
    }

    #[inline(always)]
    fn look_up<S: Simd>(simd: S, table: &ByteTable, indices: Group<u8, S>) -> Group<u8, S> {
        table.look_up(simd, indices)
    }
}

impl Cell for u16 {
    type Vector<S: Simd> = S::u16s;
    type Table = WordTable;

    const ALIKE: usize = 1 << 15;

    #[inline(always)]
    fn of(value: usize) -> Self {
        value as u16
    }

    #[inline(always)]
    fn store_words<S: Simd>(row: &mut Row<u16>, lane: usize, [low, high]: [S::u16s; 2]) {
        row.store::<S>(lane, low);
        row.store::<S>(lane + S::u16s::LEN, high);
    }

    fn table(used: &[u16]) -> WordTable {
        WordTable::new(used)
    }

    #[inline(always)]
    fn look_up<S: Simd>(simd: S, table: &WordTable, indices: Group<u16, S>) -> Group<u16, S> {
        table.look_up(simd, indices)
    }
}

impl Cell for u32 {
    type Vector<S: Simd> = S::u32s;
    type Table = Vec<u32>;

    const ALIKE: usize = u16::ALIKE;

    #[inline(always)]
    fn of(value: usize) -> Self {
        value as u32
    }

    #[inline(always)]
    fn store_words<S: Simd>(row: &mut Row<u32>, mut lane: usize, words: [S::u16s; 2]) {
        for (low, high) in [words[0].widen(), words[1].widen()] {
            row.store::<S>(lane, low);
            row.store::<S>(lane + S::u32s::LEN, high);
            lane += S::u16s::LEN;
        }
    }

    fn table(used: &[u32]) -> Vec<u32> {
        used.to_vec()
    }

    #[inline(always)]
    fn look_up<S: Simd>(simd: S, table: &Vec<u32>, indices: Group<u32, S>) -> Group<u32, S> {
        look_up_one_by_one::<S, Self>(simd, indices, |index| table[index])
    }
}
