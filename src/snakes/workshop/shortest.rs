//! The shortest game that one player can have, by breadth-first search.

use rustc_hash::FxHashSet;

use crate::error::{Error, Result};
use crate::memory::{TryGrow, filled};
use crate::monitor::Monitor;
use crate::snakes::Track;
use crate::snakes::analysis::{After, Pair, Stage};
use crate::snakes::model::chain::Chain;
use crate::snakes::model::step::Choice;
use crate::snakes::model::validation::goal_is_guarded;

/// The most positions that a search may hold where `three_sixes` ties two counters together.
pub const MAX_PAIR_POSITIONS: usize = 500_000;

/// The fewest rolls that win. Of several such games it is the one whose high rolls come first.
pub fn shortest_game(track: &Track, monitor: &Monitor) -> Result<Option<Vec<u32>>> {
    let rules = track.rules();
    if goal_is_guarded(track) {
        Ok(None)
    } else if rules.counters > 1 && rules.three_sixes.is_some() {
        both_counters(track, monitor)
    } else {
        Ok(one_counter(track, monitor)?.map(|rolls| rolls.repeat(rules.counters)))
    }
}

fn one_counter(track: &Track, monitor: &Monitor) -> Result<Option<Vec<u32>>> {
    let chain = Chain::new(track, monitor)?;
    let mut seen = filled(false, chain.states())?;
    let mut search = Search::new(chain.start);
    while let Some(state) = search.next(monitor)? {
        let by_throw = chain.next(state).chunks(track.most_options());
        for (options, throw) in by_throw.zip(track.rules().dice.throws()).rev() {
            for &to in options {
                if to == chain.goal {
                    return search.rolls_ending_with(throw.total).map(Some);
                }
                if !std::mem::replace(&mut seen[to as usize], true) {
                    search.add(to, throw.total)?;
                }
            }
        }
    }
    Ok(None)
}

/// A roll for one counter can break the other's run of sixes, so the two are searched together.
fn both_counters(track: &Track, monitor: &Monitor) -> Result<Option<Vec<u32>>> {
    let (mut seen, mut stage) = (FxHashSet::default(), Stage::new(track));
    let mut search = Search::new(Pair::of([track.start(); 2]));
    while let Some(pair) = search.next(monitor)? {
        if seen.len() > MAX_PAIR_POSITIONS {
            return Err(Error::Limit(format!(
                "two counters under three_sixes have more than {MAX_PAIR_POSITIONS} positions to \
                 search on this board: use one counter or a smaller board"
            )));
        }
        stage.set(&pair);
        for &kept in track.rules().dice.throws().iter().rev() {
            for counter in (0..2).filter(|&counter| !track.is_home(pair.counters[counter])) {
                let played = stage.play(Choice { counter, ..Choice::forced(kept) });
                let After::Play { pair: next, .. } = played.after else {
                    return search.rolls_ending_with(kept.total).map(Some);
                };
                seen.try_reserve(1)?;
                if seen.insert(next) {
                    search.add(next, kept.total)?;
                }
            }
        }
    }
    Ok(None)
}

/// A queue of positions that remembers how each was reached.
struct Search<Position> {
    /// Each with the index of the one before it and the roll between them.
    found: Vec<(Position, u32, u32)>,
    taken: usize,
}

impl<Position: Copy> Search<Position> {
    fn new(start: Position) -> Self {
        Self { found: vec![(start, 0, 0)], taken: 0 }
    }

    fn next(&mut self, monitor: &Monitor) -> Result<Option<Position>> {
        if self.taken.is_multiple_of(32) {
            monitor.check()?;
        }
        self.taken += 1;
        Ok(self.found.get(self.taken - 1).map(|&(position, ..)| position))
    }

    /// Adds where `roll` leads from the position last taken.
    fn add(&mut self, position: Position, roll: u32) -> Result<()> {
        self.found.try_push((position, self.taken as u32 - 1, roll))
    }

    fn rolls_ending_with(&self, last: u32) -> Result<Vec<u32>> {
        let (mut rolls, mut index) = (vec![last], self.taken - 1);
        while index > 0 {
            let (_, before, roll) = self.found[index];
            rolls.try_push(roll)?;
            index = before as usize;
        }
        rolls.reverse();
        Ok(rolls)
    }
}
