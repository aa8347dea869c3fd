//! A table of up to 256 bytes, read with each instruction set's own shuffles.

use fearless_simd::Level;
use fearless_simd::prelude::*;

use super::cell::{Indices, Row};
use crate::dice::lanes::LANES;

pub struct ByteTable {
    entries: Row<u8>,
    /// Each 16 entries, xored with the 16 before them within the same half of the table.
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    differences: [[u8; 16]; 16],
    /// How many groups of 16 are in use.
    groups: usize,
}

impl ByteTable {
    pub fn new(used: &[u8]) -> Self {
        let mut entries = Row::filled(0);
        entries[..used.len()].copy_from_slice(used);
        let difference = |at: usize| entries[at] ^ if at % 128 < 16 { 0 } else { entries[at - 16] };
        let differences =
            std::array::from_fn(|group| std::array::from_fn(|at| difference(16 * group + at)));
        Self { entries, differences, groups: used.len().div_ceil(16) }
    }

    #[inline(always)]
    pub fn look_up<S: Simd>(&self, simd: S, at: Indices<u8>, found: &mut Row<u8>) {
        match simd.level() {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(_) => self.permute(simd, at, found),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(_) => self.telescope(simd, at, found),
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => self.select_by_quarter(simd, at, found),
            _ => at.look_up_one_by_one(simd, found, |index| self.entries[index]),
        }
    }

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
                    let group = S::u8s::block_splat(fearless_simd::u8x16::simd_from(simd, group));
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
