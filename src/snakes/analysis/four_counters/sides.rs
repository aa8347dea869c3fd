//! A *side* is where one player's two counters stand. This numbers them.

use std::ops::Range;

use crate::error::Result;
use crate::memory::{collected, filled};
use crate::snakes::Track;
use crate::snakes::analysis::pairs::{Pair, Pairs};
use crate::snakes::model::track::Counter;

/// The side of a player who has finished.
pub const FINISHED: usize = 0;

/// First the finished side, then those with one counter home, then the rest. Within each, those
/// nearest the goal come first, so that a sweep mostly reads what it has just worked out.
#[derive(Debug)]
pub struct Sides {
    pub pairs: Pairs,
    /// By the number in `pairs`.
    numbers: Vec<u32>,
    pub all: Vec<[Counter; 2]>,
    /// The sides with one counter left to bring home, and those with two.
    pub stages: [Range<usize>; 2],
}

impl Sides {
    /// Unless `ordered`, the two counters are alike, which halves the sides.
    pub fn new(track: &Track, pairs: Pairs, ordered: bool) -> Result<Self> {
        let each = pairs.counters().len();
        let at_large = |both: &[Counter; 2]| both.iter().filter(|&&at| !track.is_home(at)).count();
        let listed = (0..each * each).filter(|number| ordered || number / each >= number % each);
        let mut listed = collected(listed)?;
        listed.sort_unstable_by_key(|&number| {
            let both = pairs.pair(number).counters;
            (at_large(&both), -both.iter().map(|at| track.progress(at.place)).sum::<i64>(), number)
        });
        let mut numbers = filled(0, each * each)?;
        for (side, &number) in listed.iter().enumerate() {
            numbers[number] = side as u32;
            if !ordered {
                numbers[number % each * each + number / each] = side as u32;
            }
        }
        let all = collected(listed.iter().map(|&number| pairs.pair(number).counters))?;
        let singles = all.partition_point(|both| at_large(both) < 2);
        Ok(Self { pairs, numbers, stages: [FINISHED + 1..singles, singles..all.len()], all })
    }

    /// `None` if a counter stands where no move ends.
    #[inline]
    pub fn number(&self, both: &[Counter]) -> Option<usize> {
        self.pairs.find(&Pair::of([both[0], both[1]])).map(|number| self.numbers[number] as usize)
    }

    /// The counter itself if it is in any side, and else the nearest behind it that is.
    pub fn nearest(&self, counter: Counter) -> Counter {
        let known = self.pairs.counters();
        let behind = known.iter().rfind(|known| known.place <= counter.place);
        *known.iter().find(|&&known| known == counter).or(behind).unwrap_or(&known[0])
    }
}
