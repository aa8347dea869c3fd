//! How hard a puzzle is. The score depends on the puzzle's own ladders alone, so a change
//! elsewhere in the dictionary leaves it as it was.

use std::ops::RangeInclusive;

/// From this many shortest ladders on, their number adds nothing to the score.
pub const PLENTY_OF_LADDERS: u8 = 4;
const MOST_RARITY: u64 = 3;

pub struct Traits {
    pub par: u32,
    pub differing_letters: u32,
    /// How many shortest ladders there are, counted up to [`PLENTY_OF_LADDERS`].
    pub ladders: u8,
    /// Over the commonest shortest ladder, with both of its ends.
    pub level_sum: u64,
}

impl Traits {
    pub fn score(&self, common_level: u32) -> u32 {
        let detour = self.par.saturating_sub(self.differing_letters);
        let scarcity = match self.ladders {
            1 => 2,
            ladders => u32::from(ladders < PLENTY_OF_LADDERS),
        };
        let words = u64::from(self.par) + 1;
        let above_commonest = self.level_sum.saturating_sub(words);
        let rarity = MOST_RARITY * above_commonest / (words * u64::from(common_level.max(1)));
        self.par + 2 * detour + scarcity + rarity.min(MOST_RARITY) as u32
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    /// The grade of a score among words of this length.
    pub fn of(length: usize, score: u64) -> Self {
        let is_within = |&grade: &Self| score <= u64::from(*scores(length, grade).end());
        Self::ALL.into_iter().find(is_within).unwrap_or(Self::Hard)
    }

    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard"][self as usize]
    }
}

/// The bounds are fixed, not measured from the dictionary in use, so that a change to one word
/// never regrades other puzzles.
pub fn scores(length: usize, difficulty: Difficulty) -> RangeInclusive<u32> {
    let (easy, medium) = match length {
        ..=2 => (4, 6),
        3 => (6, 9),
        4 => (8, 13),
        5 | 6 => (10, 16),
        7 => (9, 15),
        8.. => (7, 10),
    };
    match difficulty {
        Difficulty::Easy => 0..=easy,
        Difficulty::Medium => easy + 1..=medium,
        Difficulty::Hard => medium + 1..=u32::MAX,
    }
}

/// The range of par when none is asked for.
pub fn usual_pars(length: usize) -> RangeInclusive<u32> {
    if length <= 3 { 2..=12 } else { 3..=12 }
}

/// The places at which two words differ, counting those that only the longer one has.
pub fn differing_letters(a: &[u32], b: &[u32]) -> u32 {
    (a.len().max(b.len()) - a.iter().zip(b).filter(|(x, y)| x == y).count()) as u32
}
