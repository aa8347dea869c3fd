//! Turns the kernel's bit masks into a list of steps and lanes, with few unpredictable branches.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use super::cell::{BATCH_STEPS, LaneBits};
use crate::dice::lanes::LANES;
use crate::simd::is_avx512;

const MOST_MARKS: usize = BATCH_STEPS * LANES;
/// Marks are written this many at a time, whether or not there are so many.
const BY_BITS: usize = 4;
const BY_COMPRESSING: usize = 8;

pub struct MarkList {
    /// Each is `step × LANES + lane`.
    marks: Box<[u16; MOST_MARKS + BY_COMPRESSING]>,
    len: usize,
}

impl MarkList {
    pub fn new() -> Self {
        let marks = vec![0; MOST_MARKS + BY_COMPRESSING].try_into().expect("the lengths are equal");
        Self { marks, len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> (usize, usize) {
        step_and_lane(&self.marks[index])
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (usize, usize)> {
        self.marks[..self.len].iter().map(step_and_lane)
    }

    /// Each lane's marks come in order. There are none outside the lanes that are `playing`.
    #[inline(never)]
    pub fn list<S: Simd>(&mut self, simd: S, steps: &[LaneBits], playing: LaneBits) {
        simd.vectorize(
            #[inline(always)]
            || self.write(simd, steps, playing),
        );
    }

    #[inline(always)]
    fn write<S: Simd>(&mut self, simd: S, steps: &[LaneBits], playing: LaneBits) {
        let (marks, mut len) = (&mut *self.marks, 0);
        let positions = u8x64::simd_from(simd, std::array::from_fn(|lane| lane as u8));
        for word in (0..playing.len()).filter(|&word| playing[word] != 0) {
            for (step, words) in steps.iter().enumerate() {
                let mut bits = words[word];
                let (first, mut at, count) =
                    ((step * LANES + 64 * word) as u16, len, bits.count_ones() as usize);
                len += count;
                // AVX-512 compresses a vector in one instruction.
                if is_avx512::<S>() && count <= BY_COMPRESSING {
                    // Merging, since on AMD the zeroing form waits for its register's last value.
                    let mask = mask8x64::from_bitmask(simd, bits);
                    let packed = simd.compress_merge_u8x64(positions, mask, positions);
                    let (lanes, _) = packed.split().0.split().0.widen();
                    (lanes + first).store_slice(&mut marks[at % MOST_MARKS..][..BY_COMPRESSING]);
                    continue;
                }
                loop {
                    for mark in &mut marks[at % MOST_MARKS..][..BY_BITS] {
                        *mark = first + bits.trailing_zeros() as u16;
                        bits &= bits.wrapping_sub(1);
                    }
                    at += BY_BITS;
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
fn step_and_lane(&mark: &u16) -> (usize, usize) {
    (usize::from(mark) / LANES, usize::from(mark) % LANES)
}
