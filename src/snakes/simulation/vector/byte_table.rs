//! A table of up to 256 bytes, read with each instruction set's own shuffles.

use fearless_simd::Level;
use fearless_simd::prelude::*;

use super::cell::{Group, Row, look_up_one_by_one};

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
    pub fn look_up<S: Simd>(&self, simd: S, indices: Group<u8, S>) -> Group<u8, S> {
        match simd.level() {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(_) | Level::Avx2(_) => {
                let mut entries = self.read_half(simd, 0, indices);
                if self.groups > 8 {
                    let upper = self.read_half(simd, 128, indices);
                    for n in 0..entries.len() {
                        entries[n] = indices[n].simd_gt(127).select(upper[n], entries[n]);
                    }
                }
                entries
            }
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => self.read_by_quarters(simd, indices),
            _ => look_up_one_by_one::<S, u8>(simd, indices, |index| self.entries[index]),
        }
    }

    /// Right for the indices within 128 entries from `first`, and arbitrary for the others.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn read_half<S: Simd>(&self, simd: S, first: usize, mut indices: Group<u8, S>) -> Group<u8, S> {
        let mut entries = [S::u8s::splat(simd, 0); super::cell::TOGETHER];
        for index in &mut indices {
            *index -= first as u8;
        }
        // AVX-512 reads them in one instruction.
        if S::u8s::LEN == 64 {
            let (low, high) = (self.entries.load(simd, first), self.entries.load(simd, first + 64));
            for (entry, index) in entries.iter_mut().zip(indices) {
                *entry = low.concat_swizzle_dyn(high, index);
            }
            return entries;
        }
        // An AVX2 shuffle reads 16, and gives zero for a negative index. So the groups up to an
        // index's own all answer, and their differences xor to its entry.
        for number in (first / 16..first / 16 + 8).take_while(|&number| number < self.groups) {
            let group = fearless_simd::u8x16::simd_from(simd, self.differences[number]);
            for (entry, index) in entries.iter_mut().zip(&mut indices) {
                *entry ^= S::u8s::block_splat(group).swizzle_dyn_within_blocks(*index);
                *index -= 16;
            }
        }
        entries
    }

    /// NEON reads 64 entries in one instruction, and gives zero for an index beyond them.
    #[cfg(target_arch = "aarch64")]
    #[inline(always)]
    fn read_by_quarters<S: Simd>(&self, simd: S, mut group: Group<u8, S>) -> Group<u8, S> {
        use fearless_simd::u8x64;
        let (mut indices, mut entries) = (u8x64::splat(simd, 0), u8x64::splat(simd, 0));
        for (n, part) in group.iter().enumerate() {
            part.store_slice(&mut indices.as_mut_slice()[16 * n..][..16]);
        }
        for quarter in self.entries.chunks_exact(64).take(self.groups.div_ceil(4)) {
            entries |= u8x64::from_slice(simd, quarter).swizzle_dyn_precise(indices);
            indices -= 64;
        }
        for (n, part) in group.iter_mut().enumerate() {
            *part = S::u8s::from_slice(simd, &entries.as_slice()[16 * n..][..16]);
        }
        group
    }
}
