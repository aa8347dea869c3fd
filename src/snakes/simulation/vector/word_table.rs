//! A table of 16-bit entries.

use fearless_simd::prelude::*;

use super::cell::{Group, TOGETHER, look_up_one_by_one};

/// How many entries one AVX-512 shuffle reads.
const PAGE: usize = 64;
/// Beyond this many pages, reading lane by lane is quicker than shuffling them all.
const MOST_SHUFFLED_PAGES: usize = 20;

pub struct WordTable {
    /// Full size, so that no index needs a check.
    entries: Box<[u16; 1 << 16]>,
    pages: usize,
}

impl WordTable {
    pub fn new(used: &[u16]) -> Self {
        let mut entries = vec![0; 1 << 16];
        entries[..used.len()].copy_from_slice(used);
        let entries = entries.try_into().expect("it has the table's length");
        Self { entries, pages: used.len().div_ceil(PAGE) }
    }

    #[inline(always)]
    pub fn look_up<S: Simd>(&self, simd: S, indices: Group<u16, S>) -> Group<u16, S> {
        let (width, entries) = (S::u16s::LEN, &*self.entries);
        if 2 * width != PAGE || self.pages > MOST_SHUFFLED_PAGES {
            return look_up_one_by_one::<S, u16>(simd, indices, |index| entries[index]);
        }
        // Shuffles go by bytes: entry `i` of a page is its bytes `2i` and `2i + 1`.
        let mut bytes = [S::u8s::splat(simd, 0); TOGETHER];
        for (bytes, index) in bytes.iter_mut().zip(indices) {
            *bytes = ((index & (PAGE as u16 - 1)) * 0x0202 + 0x0100).bitcast();
        }
        let mut found = [S::u16s::splat(simd, 0); TOGETHER];
        for (number, page) in entries.chunks_exact(PAGE).take(self.pages).enumerate() {
            let low = S::u16s::from_slice(simd, &page[..width]);
            let high = S::u16s::from_slice(simd, &page[width..]);
            for n in 0..TOGETHER {
                let has_reached = indices[n].simd_ge((number * PAGE) as u16);
                found[n] = has_reached.select(low.concat_swizzle_dyn(high, bytes[n]), found[n]);
            }
        }
        found
    }
}
