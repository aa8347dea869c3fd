//! A table that all the lanes of a vector read at once, with shuffles where it is small enough.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x64};

use super::cell::{Cell, Row, Vector};
use crate::error::Result;
use crate::memory::TryGrow;
use crate::simd::{has_shuffles, is_avx512};

/// How many 16-bit entries one AVX-512 shuffle reads.
const PAGE: usize = 64;
/// Beyond this many pages, reading lane by lane is quicker than shuffling them all.
const MOST_SHUFFLED_PAGES: usize = 20;
/// AVX2 reads groups of 16 bytes: this many for a board of 50 squares, and for one of 100.
const FEW_GROUPS: usize = 4;
const USUAL_GROUPS: usize = 7;

pub struct LookupTable<C> {
    /// Padded, for 8- and 16-bit cells, so that every value of a cell is a valid index.
    entries: Vec<C>,
    used: usize,
    /// The first 256 entries as bytes, which is all of them in most tables.
    bytes: Row<u8>,
    /// Each 16 bytes, xored with the 16 before them within the same half of `bytes`.
    differences: [[u8; 16]; 16],
    /// Sixteen 16s. As a constant, the compiler would broadcast each multiple of it at every read.
    group_sizes: [u8; 16],
}

impl<C: Cell> LookupTable<C> {
    /// No entry is as large as the number of entries.
    pub fn new(mut entries: Vec<C>) -> Result<Self> {
        let (used, mut bytes) = (entries.len(), Row::filled(0));
        bytes.iter_mut().zip(&entries).for_each(|(byte, entry)| *byte = entry.get() as u8);
        let padded = if size_of::<C>() > 2 { used } else { C::LARGEST + 1 };
        entries.try_extend(std::iter::repeat_n(C::of(0), padded - used))?;
        let difference = |at: usize| bytes[at] ^ if at % 128 < 16 { 0 } else { bytes[at - 16] };
        let differences =
            std::array::from_fn(|group| std::array::from_fn(|at| difference(16 * group + at)));
        Ok(Self { entries, used, bytes, differences, group_sizes: [16; _] })
    }

    /// An index past the end gives an arbitrary entry.
    #[inline(always)]
    pub fn read<S: Simd>(&self, simd: S, indices: Vector<C, S>) -> Vector<C, S> {
        if const { size_of::<C>() <= 2 && has_shuffles::<S>() }
            && (size_of::<C>() == 1 || self.used <= 256)
        {
            let bytes = self.read_bytes(simd, indices.to_bytes());
            return Vector::<C, S>::from_bytes(bytes) & C::of(0xFF);
        }
        if const { size_of::<C>() == 2 && is_avx512::<S>() }
            && self.used <= MOST_SHUFFLED_PAGES * PAGE
        {
            return self.read_pages(simd, indices);
        }
        self.read_one_by_one(simd, indices)
    }

    #[inline(always)]
    fn read_bytes<S: Simd>(&self, simd: S, indices: u8x64<S>) -> u8x64<S> {
        if const { is_avx512::<S>() } {
            self.read_by_halves(simd, indices)
        } else if const { cfg!(target_arch = "aarch64") } {
            self.read_by_quarters(simd, indices)
        } else {
            self.read_by_groups(simd, indices)
        }
    }

    /// AVX-512 reads 128 entries in one instruction.
    #[inline(always)]
    fn read_by_halves<S: Simd>(&self, simd: S, indices: u8x64<S>) -> u8x64<S> {
        let lower = self.bytes.load(simd, 0).concat_swizzle_dyn(self.bytes.load(simd, 64), indices);
        if self.used <= 128 {
            return lower;
        }
        let upper =
            self.bytes.load(simd, 128).concat_swizzle_dyn(self.bytes.load(simd, 192), indices);
        indices.simd_gt(127).select(upper, lower)
    }

    /// NEON reads 64 entries in one instruction, and gives zero for an index beyond them.
    #[inline(always)]
    fn read_by_quarters<S: Simd>(&self, simd: S, mut indices: u8x64<S>) -> u8x64<S> {
        let mut entries = u8x64::splat(simd, 0);
        for quarter in self.bytes.chunks_exact(64).take(self.used.div_ceil(64)) {
            entries |= u8x64::from_slice(simd, quarter).swizzle_dyn_precise(indices);
            indices -= 64;
        }
        entries
    }

    /// AVX2 reads 16 entries in one instruction.
    #[inline(always)]
    fn read_by_groups<S: Simd>(&self, simd: S, indices: u8x64<S>) -> u8x64<S> {
        let mut lower = self.read_groups(simd, 0..FEW_GROUPS, indices);
        if self.used <= 16 * FEW_GROUPS {
            return lower;
        }
        lower ^= self.read_groups(simd, FEW_GROUPS..USUAL_GROUPS, indices);
        if self.used <= 16 * USUAL_GROUPS {
            return lower;
        }
        lower ^= self.read_groups(simd, USUAL_GROUPS..8, indices);
        if self.used <= 128 {
            return lower;
        }
        indices.simd_gt(127).select(self.read_groups(simd, 8..16, indices), lower)
    }

    /// A shuffle gives zero for a negative index, so only the groups up to an index's own
    /// contribute. The xor of their `differences` is its entry.
    #[inline(always)]
    fn read_groups<S: Simd>(&self, simd: S, groups: Range<usize>, indices: u8x64<S>) -> u8x64<S> {
        let group_size = u8x64::block_splat(u8x16::simd_from(simd, self.group_sizes));
        let (mut entries, mut indices) = (u8x64::splat(simd, 0), indices - 16 * groups.start as u8);
        for &group in &self.differences[groups] {
            let group = u8x64::block_splat(u8x16::simd_from(simd, group));
            entries ^= group.swizzle_dyn_within_blocks(indices);
            indices -= group_size;
        }
        entries
    }

    #[inline(always)]
    fn read_pages<S: Simd>(&self, simd: S, indices: Vector<C, S>) -> Vector<C, S> {
        // Shuffles go by bytes: entry `i` of a page is its bytes `2i` and `2i + 1`.
        let bytes = ((indices & C::of(PAGE - 1)) * C::of(0x0202) + C::of(0x0100)).to_bytes();
        let (mut found, mut first) = (indices, Vector::<C, S>::splat(simd, C::of(0)));
        for page in self.entries[..self.used.next_multiple_of(PAGE)].chunks_exact(PAGE) {
            let low = Vector::<C, S>::from_slice(simd, &page[..PAGE / 2]);
            let high = Vector::<C, S>::from_slice(simd, &page[PAGE / 2..]);
            found = indices.simd_ge(first).select(low.concat_swizzle_dyn(high, bytes), found);
            first += C::of(PAGE);
        }
        found
    }

    #[inline(always)]
    fn read_one_by_one<S: Simd>(&self, simd: S, indices: Vector<C, S>) -> Vector<C, S> {
        let (entries, indices) = match size_of::<C>() > 2 {
            true => (&self.entries[..], indices.min(C::of(self.used - 1))),
            false => (&self.entries[..=C::LARGEST], indices),
        };
        // `black_box` forces a trip through memory, which beats extracting from a register.
        let indices = std::hint::black_box(&indices);
        let mut found = Vector::<C, S>::splat(simd, C::of(0));
        for lane in 0..Vector::<C, S>::LEN {
            found[lane] = entries[indices[lane].get()];
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reading_by_quarters_finds_every_entry() {
        let simd = fearless_simd::Fallback::new();
        let entries: Vec<u8> = (0..=255u8).map(|index| index.wrapping_mul(37) ^ 5).collect();
        let table = LookupTable::new(entries.clone()).unwrap();
        for first in (0..=192).step_by(64) {
            let indices = u8x64::from_fn(simd, |lane| (first + lane) as u8);
            assert_eq!(table.read_by_quarters(simd, indices).as_slice(), &entries[first..][..64]);
        }
    }
}
