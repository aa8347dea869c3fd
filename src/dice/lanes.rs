//! The dice of simulated games that have no choices. A seed's results rest on this layout.
//!
//! Games are dealt round the 256 lanes of a block, 512 to a lane, and a lane's games use its dice
//! back to back. Four neighbouring lanes share a generator, each taking 16 bits of every output
//! and reading several tickets from them. An output in which any of the four would be biased is
//! skipped whole, so the dice are exactly fair and all lanes stay in step.

use super::{DiceSet, Xoshiro};

pub const LANES: usize = 256;
pub const LANES_PER_GENERATOR: usize = 4;
pub const GENERATORS: usize = LANES / LANES_PER_GENERATOR;
pub const BLOCK_GAMES: u64 = LANES as u64 * 512;

/// With more tickets than this, too many 16-bit words would be rejected, so each lane draws a whole
/// output.
const MOST_PACKED_TICKETS: u32 = 4096;
/// How many of a word's 65,536 values may be rejected, in return for more tickets from it.
const MOST_SKIPPED: u32 = 128;

/// The first game that is played on the same dice as this one.
pub fn first_in_lane(game: u64) -> u64 {
    game - game % BLOCK_GAMES + game % LANES as u64
}

pub fn generator(seed: u64, block: u64, number: usize) -> Xoshiro {
    Xoshiro::keyed(seed, b"lanedice", block * GENERATORS as u64 + number as u64)
}

/// How a 16-bit word gives tickets: as the leading digits of `word / 2¹⁶` in base `tickets`.
#[derive(Clone, Copy, Debug)]
pub struct Packing {
    pub tickets: u16,
    pub per_word: usize,
    /// `tickets` to the power `per_word`, modulo 2¹⁶.
    pub combinations: u16,
    /// A word is rejected if the remainder after its digits is less than this, as in Lemire's
    /// method.
    pub least_remainder: u16,
}

impl Packing {
    pub fn of(dice: &DiceSet) -> Option<Self> {
        let tickets = Some(dice.tickets()).filter(|&tickets| tickets <= MOST_PACKED_TICKETS)?;
        let fits = |&digits: &u32| {
            (tickets.checked_pow(digits))
                .is_some_and(|all| all <= 1 << 16 && (1 << 16) % all <= MOST_SKIPPED)
        };
        let per_word = (2..=16).rev().find(fits).unwrap_or(1);
        let combinations = tickets.pow(per_word);
        Some(Self {
            tickets: tickets as u16,
            per_word: per_word as usize,
            combinations: combinations as u16,
            least_remainder: ((1 << 16) % combinations) as u16,
        })
    }

    #[inline]
    pub fn next_fair_output(&self, generator: &mut Xoshiro) -> u64 {
        loop {
            let output = generator.next_u64();
            let is_fair = |lane| {
                word_of(output, lane).wrapping_mul(self.combinations) >= self.least_remainder
            };
            if (0..LANES_PER_GENERATOR).all(is_fair) {
                return output;
            }
        }
    }
}

#[inline(always)]
fn word_of(output: u64, lane: usize) -> u16 {
    (output >> (16 * (lane % LANES_PER_GENERATOR))) as u16
}

/// One face for each of a generator's lanes, for dice that have no [`Packing`].
#[inline]
pub fn unpacked_faces(dice: &DiceSet, generator: &mut Xoshiro) -> [u32; LANES_PER_GENERATOR] {
    std::array::from_fn(|_| dice.roll_one(generator))
}

/// The faces of one lane, one at a time.
pub struct LaneDice<'a> {
    dice: &'a DiceSet,
    packing: Option<Packing>,
    generator: Xoshiro,
    lane: usize,
    word: u16,
    left_in_word: usize,
}

impl<'a> LaneDice<'a> {
    pub fn new(dice: &'a DiceSet, seed: u64, block: u64, lane: usize) -> Self {
        let generator = generator(seed, block, lane / LANES_PER_GENERATOR);
        Self { dice, packing: Packing::of(dice), generator, lane, word: 0, left_in_word: 0 }
    }

    #[inline(always)]
    pub fn next_face(&mut self) -> u32 {
        let Some(packing) = self.packing else {
            return unpacked_faces(self.dice, &mut self.generator)[self.lane % LANES_PER_GENERATOR];
        };
        if self.left_in_word == 0 {
            self.word = word_of(packing.next_fair_output(&mut self.generator), self.lane);
            self.left_in_word = packing.per_word;
        }
        let product = u32::from(self.word) * u32::from(packing.tickets);
        (self.word, self.left_in_word) = (product as u16, self.left_in_word - 1);
        self.dice.face_of(product >> 16)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_words_that_are_kept_give_every_run_of_tickets_equally_often() {
        for faces in [2, 3, 6, 7, 10, 15, 20, 100, 129, 256, 1000] {
            let packing = Packing::of(&DiceSet::fair(1, faces).unwrap()).unwrap();
            let mut counts = vec![0; faces.pow(packing.per_word as u32) as usize];
            for word in 0..=u16::MAX {
                if word.wrapping_mul(packing.combinations) >= packing.least_remainder {
                    let (mut rest, mut run) = (u32::from(word), 0);
                    for _ in 0..packing.per_word {
                        run = run * faces + ((rest * faces) >> 16);
                        rest = (rest * faces) & 0xFFFF;
                    }
                    counts[run as usize] += 1;
                }
            }
            assert!(counts.iter().all(|&count| count == counts[0] && count > 0), "{faces} faces");
        }
    }

    /// Pearson's statistic for 36 equally likely pairs. With 35 degrees of freedom it falls
    /// outside this range about once in a million.
    fn assert_independent(what: &str, pairs: impl Iterator<Item = (u32, u32)>) {
        let mut counts = [0f64; 36];
        pairs.for_each(|(a, b)| counts[(6 * a + b - 7) as usize] += 1.0);
        let expected = counts.iter().sum::<f64>() / 36.0;
        let statistic: f64 = counts.iter().map(|count| (count - expected).powi(2) / expected).sum();
        assert!((8.0..92.0).contains(&statistic), "{what}: chi-squared is {statistic}");
    }

    #[test]
    fn faces_are_fair_and_independent_across_rolls_lanes_blocks_and_seeds() {
        let dice = DiceSet::fair(1, 6).unwrap();
        let faces = |seed, block, lane| {
            let mut stream = LaneDice::new(&dice, seed, block, lane);
            std::iter::repeat_with(move || stream.next_face()).take(1_000_000)
        };
        for lag in 1..=7 {
            assert_independent("rolls", faces(1, 0, 0).zip(faces(1, 0, 0).skip(lag)).step_by(8));
        }
        for lane in 1..=5 {
            assert_independent("lanes", faces(1, 0, 0).zip(faces(1, 0, lane)));
        }
        assert_independent("blocks", faces(1, 0, 0).zip(faces(1, 1, 0)));
        assert_independent("seeds", faces(1, 0, 0).zip(faces(2, 0, 0)));

        let first = |seed, lane| LaneDice::new(&dice, seed, 0, lane).next_face();
        let neighbours = (0..200_000).map(|n| (first(2 * n, 0), first(2 * n + 1, 0)));
        assert_independent("first rolls of neighbouring seeds", neighbours);
        let neighbours = (0..200_000).map(|seed| (first(seed, 3), first(seed, 4)));
        assert_independent("first rolls of neighbouring generators", neighbours);
    }
}
