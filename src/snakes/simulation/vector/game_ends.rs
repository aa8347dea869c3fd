//! Lists the step and lane of each game that ended, from the kernel's bit masks, with few
//! unpredictable branches.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use super::cell::{BATCH_STEPS, LaneBits};
use crate::dice::lanes::LANES;
use crate::simd::is_avx512;

const MOST_ENDS: usize = BATCH_STEPS * LANES;
/// Entries are written this many at a time, to save branches. Any surplus is overwritten.
const SCALAR_CHUNK: usize = 4;
const AVX512_CHUNK: usize = 8;

pub struct GameEnds {
    /// Each is `step × LANES + lane`.
    ends: Box<[u16; MOST_ENDS + AVX512_CHUNK]>,
    len: usize,
}

impl GameEnds {
    pub fn new() -> Self {
        let ends = vec![0; MOST_ENDS + AVX512_CHUNK].try_into().expect("the lengths are equal");
        Self { ends, len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> (usize, usize) {
        step_and_lane(&self.ends[index])
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (usize, usize)> {
        self.ends[..self.len].iter().map(step_and_lane)
    }

    /// Lists each lane's ends in order. There are none outside the lanes that are `playing`.
    #[inline(never)]
    pub fn list<S: Simd>(&mut self, simd: S, steps: &[LaneBits], playing: LaneBits) {
        simd.vectorize(
            #[inline(always)]
            || self.write(simd, steps, playing),
        );
    }

    #[inline(always)]
    fn write<S: Simd>(&mut self, simd: S, steps: &[LaneBits], playing: LaneBits) {
        let (ends, mut len) = (&mut *self.ends, 0);
        let positions = u8x64::simd_from(simd, std::array::from_fn(|lane| lane as u8));
        for word in (0..playing.len()).filter(|&word| playing[word] != 0) {
            for (step, words) in steps.iter().enumerate() {
                let mut bits = words[word];
                let (first, mut at, count) =
                    ((step * LANES + 64 * word) as u16, len, bits.count_ones() as usize);
                len += count;
                // AVX-512 compresses a vector in one instruction.
                if is_avx512::<S>() && count <= AVX512_CHUNK {
                    // The merging form, since on AMD the zeroing form has a false dependency.
                    let mask = mask8x64::from_bitmask(simd, bits);
                    let packed = simd.compress_merge_u8x64(positions, mask, positions);
                    let (lanes, _) = packed.split().0.split().0.widen();
                    (lanes + first).store_slice(&mut ends[at % MOST_ENDS..][..AVX512_CHUNK]);
                    continue;
                }
                loop {
                    for end in &mut ends[at % MOST_ENDS..][..SCALAR_CHUNK] {
                        *end = first + bits.trailing_zeros() as u16;
                        bits &= bits.wrapping_sub(1);
                    }
                    at += SCALAR_CHUNK;
                    if bits == 0 {
                        break;
                    }
                }
            }
        }
        self.len = len;
    }
}

#[inline(always)]
fn step_and_lane(&end: &u16) -> (usize, usize) {
    (usize::from(end) / LANES, usize::from(end) % LANES)
}
