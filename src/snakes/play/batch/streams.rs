//! The dice of a block of games.

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, mask32x16, mask64x8, u64x8};

use super::games::{LANES, Lanes, Row, each_lane};
use crate::dice::{DiceSet, XoshiroArray};

/// So many of an output's top bits, times the faces of a die, fit in 32.
const TOP_BITS: u32 = 22;

impl XoshiroArray<LANES> {
    /// Throws a fair die in these lanes as `DiceSet::roll_one` would, from the top bits of each
    /// output. In the rare case that those leave a face in doubt, it does nothing and says so.
    #[inline(always)]
    pub fn throw_fair<S: Simd>(&mut self, simd: S, faces: u32, lanes: Lanes, to: &mut Row) -> bool {
        let mut outputs = [u64x8::splat(simd, 0); 2];
        for (half, output) in outputs.iter_mut().enumerate() {
            let [a, _, _, d] = self.half(simd, half);
            *output = ((((a + d) << 23) | ((a + d) >> 41)) + a) >> (64 - TOP_BITS);
        }
        let product = outputs[0].narrow(outputs[1]) * faces;
        // The other bits add less than `faces`. A draw that is rejected has a remainder of 0.
        if ((product + faces) & ((1 << TOP_BITS) - 1)).simd_le(faces).any_true() {
            return false;
        }
        for half in 0..2 {
            let before @ [a, b, c, d] = self.half(simd, half);
            let (c, d) = (c ^ a, d ^ b);
            let after = [a ^ d, b ^ c, c ^ (b << 17), (d << 45) | (d >> 19)];
            let throws = mask64x8::from_bitmask(simd, u64::from(lanes >> (8 * half)));
            for word in 0..4 {
                let states = &mut self.0[word][8 * half..][..8];
                throws.select(after[word], before[word]).store_slice(states);
            }
        }
        let throws = mask32x16::from_bitmask(simd, lanes.into());
        let thrown = ((product >> TOP_BITS) + 1).cast_signed();
        to.0 = throws.select(thrown, i32x16::load_array_ref(simd, &to.0)).to_array();
        true
    }

    /// Throws any die, lane by lane.
    #[inline(never)]
    pub fn throw(&mut self, dice: &DiceSet, lanes: Lanes, to: &mut Row) {
        for lane in each_lane(lanes) {
            let mut stream = self.get(lane);
            to.0[lane] = dice.roll_one(&mut stream) as i32;
            self.set(lane, &stream);
        }
    }

    #[inline(always)]
    fn half<S: Simd>(&self, simd: S, half: usize) -> [u64x8<S>; 4] {
        let (word, load) = (|word: usize| &self.0[word][8 * half..][..8], u64x8::from_slice);
        [load(simd, word(0)), load(simd, word(1)), load(simd, word(2)), load(simd, word(3))]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Xoshiro;

    #[test]
    fn the_top_bits_give_the_faces_of_single_streams_or_none() {
        let (simd, mut doubts) = (fearless_simd::Fallback::new(), 0);
        let (dice, mut faces) = (DiceSet::fair(1, 1000).unwrap(), [Row([0; LANES]); 2]);
        let mut vector = XoshiroArray::<LANES>::UNSET;
        (0..LANES).for_each(|lane| vector.set(lane, &Xoshiro::keyed(1, b"one test", lane as u64)));
        // Its first output is 0, which is rejected.
        vector.set(0, &Xoshiro([0, 1 << 60, 5, 0]));
        let mut single = vector;
        for lanes in (1..=Lanes::MAX).step_by(3) {
            if !vector.throw_fair(simd, 1000, lanes, &mut faces[0]) {
                vector.throw(&dice, lanes, &mut faces[0]);
                doubts += 1;
            }
            single.throw(&dice, lanes, &mut faces[1]);
            assert_eq!((vector.0, faces[0].0), (single.0, faces[1].0));
        }
        assert!((20..200).contains(&doubts), "{doubts}");
    }
}
