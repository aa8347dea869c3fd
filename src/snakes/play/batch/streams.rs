//! The dice of a block of games, written so that the compiler vectorises them.

use crate::dice::XoshiroArray;

pub const LANES: usize = 32;

pub type LaneStreams = XoshiroArray<LANES>;

impl LaneStreams {
    /// One throw of a fair die in each lane: the face that `DiceSet::roll_one` would give.
    #[inline(always)]
    pub fn throw(&mut self, faces: u16) -> [u16; LANES] {
        let (faces, mut thrown) = (u64::from(faces), [0; LANES]);
        let biased = faces.wrapping_neg() % faces;
        for (lane, face) in thrown.iter_mut().enumerate() {
            let mut stream = self.get(lane);
            let output = stream.next_u64();
            self.set(lane, &stream);
            // The 128-bit product of `Xoshiro::below`, in halves that vectors can multiply.
            let low = (output & 0xFFFF_FFFF) * faces;
            let high = (output >> 32) * faces + (low >> 32);
            let is_biased = (high << 32 | low & 0xFFFF_FFFF) < biased;
            *face = if is_biased { 0 } else { (high >> 32) as u16 + 1 };
        }
        if thrown.iter().fold(false, |any, &face| any | (face == 0)) {
            self.throw_again(faces, &mut thrown);
        }
        thrown
    }

    #[cold]
    fn throw_again(&mut self, faces: u64, thrown: &mut [u16; LANES]) {
        for (lane, face) in thrown.iter_mut().enumerate().filter(|(_, face)| **face == 0) {
            let mut stream = self.get(lane);
            *face = stream.below(faces) as u16 + 1;
            self.set(lane, &stream);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Xoshiro;

    #[test]
    fn a_biased_output_is_drawn_again_as_a_single_stream_would() {
        let mut lanes = LaneStreams::UNSET;
        let mut single = Xoshiro([0, 1 << 60, 5, 0]);
        assert_eq!(single.clone().next_u64(), 0);
        lanes.set(9, &single);
        for _ in 0..20 {
            assert_eq!(u64::from(lanes.throw(6)[9]), single.below(6) + 1);
        }
    }
}
