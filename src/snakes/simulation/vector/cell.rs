//! What a lane holds: a byte where the game fits in one, and otherwise 16 bits.

use std::ops::{Deref, DerefMut};

use fearless_simd::prelude::*;
use fearless_simd::{Level, SimdIntElement, u8x16};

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

pub trait Cell: SimdIntElement + Into<usize> + Send + Sync {
    type Vector<S: Simd>: SimdInt<S, Element = Self>;
    type Table: Send + Sync;

    /// Marks a throw of summed dice as lucky. Totals stay below it.
    const TOP_BIT: usize;

    /// Keeps the low bits.
    fn of(value: usize) -> Self;

    /// Stores two neighbouring vectors of values that each fit in a cell.
    fn store_words<S: Simd>(row: &mut Row<Self>, lane: usize, words: [S::u16s; 2]);

    fn table(entries: &[Self]) -> Self::Table;

    /// Sets `found` to the table's entry at each lane's `place + (throw without its top bit)`.
    fn look_up<S: Simd>(simd: S, table: &Self::Table, at: Indices<Self>, found: &mut Row<Self>);
}

#[derive(Clone, Copy)]
pub struct Indices<'a, C> {
    pub places: &'a Row<C>,
    pub throws: &'a Row<C>,
}

impl<C: Cell> Indices<'_, C> {
    #[inline(always)]
    pub fn load<S: Simd>(self, simd: S, lane: usize) -> Vector<C, S> {
        self.places.load(simd, lane) + (self.throws.load(simd, lane) & C::of(C::TOP_BIT - 1))
    }

    #[inline(always)]
    fn look_up_one_by_one<S: Simd>(self, simd: S, found: &mut Row<C>, entry: impl Fn(usize) -> C) {
        for lane in (0..LANES).step_by(Vector::<C, S>::LEN) {
            found.store::<S>(lane, self.load(simd, lane));
        }
        for cell in found.iter_mut() {
            *cell = entry((*cell).into());
        }
    }
}

pub struct ByteTable {
    entries: Row<u8>,
    /// Each 16 entries, xored with the 16 before them within the same half of the table.
    differences: [[u8; 16]; 16],
    /// How many groups of 16 are in use.
    groups: usize,
}

impl Cell for u8 {
    type Vector<S: Simd> = S::u8s;
    type Table = ByteTable;

    const TOP_BIT: usize = 1 << 7;

    #[inline(always)]
    fn of(value: usize) -> Self {
        value as u8
    }

    #[inline(always)]
    fn store_words<S: Simd>(row: &mut Row<u8>, lane: usize, [low, high]: [S::u16s; 2]) {
        row.store::<S>(lane, low.relaxed_narrow(high));
    }

    fn table(used: &[u8]) -> ByteTable {
        let mut entries = Row::filled(0);
        entries[..used.len()].copy_from_slice(used);
        let difference = |at: usize| entries[at] ^ if at % 128 < 16 { 0 } else { entries[at - 16] };
        let differences =
            std::array::from_fn(|group| std::array::from_fn(|at| difference(16 * group + at)));
        ByteTable { entries, differences, groups: used.len().div_ceil(16) }
    }

    #[inline(always)]
    fn look_up<S: Simd>(simd: S, table: &ByteTable, at: Indices<u8>, found: &mut Row<u8>) {
        match simd.level() {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(_) => table.permute(simd, at, found),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(_) => table.telescope(simd, at, found),
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => table.select_by_quarter(simd, at, found),
            _ => at.look_up_one_by_one(simd, found, |index| table.entries[index]),
        }
    }
}

impl ByteTable {
    /// AVX-512 reads 128 entries in one instruction.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn permute<S: Simd>(&self, simd: S, at: Indices<u8>, found: &mut Row<u8>) {
        for lane in (0..LANES).step_by(S::u8s::LEN) {
            let index = at.load(simd, lane);
            let mut entry = self.entries.load(simd, 0);
            entry = entry.concat_swizzle_dyn(self.entries.load(simd, 64), index);
            if self.groups > 8 {
                let upper = self.entries.load(simd, 128);
                let upper = upper.concat_swizzle_dyn(self.entries.load(simd, 192), index & 127);
                entry = index.simd_gt(127).select(upper, entry);
            }
            found.store::<S>(lane, entry);
        }
    }

    /// An AVX2 shuffle reads 16 entries, and gives zero for a negative index. So the groups up to
    /// an index's own all answer, and their differences xor to its entry.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn telescope<S: Simd>(&self, simd: S, at: Indices<u8>, found: &mut Row<u8>) {
        const TOGETHER: usize = 4;
        let width = S::u8s::LEN;
        for first in (0..LANES).step_by(TOGETHER * width) {
            for (half, groups) in self.differences[..self.groups].chunks(8).enumerate() {
                let mut entries = [S::u8s::splat(simd, 0); TOGETHER];
                let mut indices = entries;
                for (n, index) in indices.iter_mut().enumerate() {
                    *index = at.load(simd, first + n * width) - 128 * half as u8;
                }
                for &group in groups {
                    let group = S::u8s::block_splat(u8x16::simd_from(simd, group));
                    for (entry, index) in entries.iter_mut().zip(&mut indices) {
                        *entry ^= group.swizzle_dyn_within_blocks(*index);
                        *index -= 16;
                    }
                }
                for (n, mut entry) in entries.into_iter().enumerate() {
                    let lane = first + n * width;
                    if half == 1 {
                        entry =
                            at.load(simd, lane).simd_gt(127).select(entry, found.load(simd, lane));
                    }
                    found.store::<S>(lane, entry);
                }
            }
        }
    }

    /// NEON reads 64 entries in one instruction, and gives zero for an index beyond them.
    #[cfg(target_arch = "aarch64")]
    #[inline(always)]
    fn select_by_quarter<S: Simd>(&self, simd: S, at: Indices<u8>, found: &mut Row<u8>) {
        use fearless_simd::u8x64;
        for lane in (0..LANES).step_by(64) {
            let [places, throws] =
                [at.places, at.throws].map(|row| u8x64::from_slice(simd, &row[lane..lane + 64]));
            let (mut index, mut entry) = (places + (throws & 127), u8x64::splat(simd, 0));
            for quarter in self.entries.chunks_exact(64).take(self.groups.div_ceil(4)) {
                entry |= u8x64::from_slice(simd, quarter).swizzle_dyn_precise(index);
                index -= 64;
            }
            entry.store_slice(&mut found[lane..lane + 64]);
        }
    }
}

impl Cell for u16 {
    type Vector<S: Simd> = S::u16s;
    /// Full size, so that no index needs a check.
    type Table = Box<[u16; 1 << 16]>;

    const TOP_BIT: usize = 1 << 15;

    #[inline(always)]
    fn of(value: usize) -> Self {
        value as u16
    }

    #[inline(always)]
    fn store_words<S: Simd>(row: &mut Row<u16>, lane: usize, [low, high]: [S::u16s; 2]) {
        row.store::<S>(lane, low);
        row.store::<S>(lane + S::u16s::LEN, high);
    }

    fn table(used: &[u16]) -> Self::Table {
        let mut entries = vec![0; 1 << 16];
        entries[..used.len()].copy_from_slice(used);
        entries.try_into().expect("it has the table's length")
    }

    #[inline(always)]
    fn look_up<S: Simd>(simd: S, table: &Self::Table, at: Indices<u16>, found: &mut Row<u16>) {
        at.look_up_one_by_one(simd, found, |index| table[index]);
    }
}
