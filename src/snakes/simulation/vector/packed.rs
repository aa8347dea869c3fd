//! Any moves of one counter, laid out so that the kernel still finds each at a code plus a throw.
//!
//! Every state of a counter has a row of moves, and its code is where that row begins. Rows overlap
//! wherever they agree, as neighbouring squares' do under most rules. So a house rule's table is
//! seldom much longer than the board, and is read with the same shuffles as the standard game's.
//! Strategies are folded in: each has states of its own.

use super::cell::Cell;
use super::table::LookupTable;
use crate::dice::Throw;
use crate::error::Result;
use crate::memory::{TryGrow, collected, filled, reserved};
use crate::monitor::Monitor;
use crate::snakes::Track;
use crate::snakes::model::chain::State;
use crate::snakes::model::track::{Counter, Move, Place, Ruling, Then};
use crate::snakes::simulation::setup::Setup;
use crate::snakes::strategy::{LonePlayer, Strategy};

/// With more moves than this, laying them out would take long and gain little.
const MOST_MOVES: usize = 4_000_000;
/// The most orders in which dice can fall, where it matters which faces they show.
const MOST_FALLS: u32 = 1 << 16;
/// A row that does not overlap the last is put off if one of the next so many does.
const LOOK_AHEAD: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum To {
    Stays,
    State(u32),
    Home,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Entry {
    pub to: To,
    pub by: Option<Move>,
    pub then: Then,
}

/// A state's number is its *layer*, for its strategy and memory, and its place within that.
pub struct Packed<'a> {
    track: &'a Track,
    pub entries: Vec<Entry>,
    /// How many throws a row has.
    pub width: usize,
    /// By state. Those that no game reaches have 0.
    codes: Vec<u32>,
    /// The states that have a code.
    states: Vec<u32>,
    pub opening: Vec<usize>,
}

/// For rules that compare places, or put a counter on one. A *spot* is a place plus one.
pub struct Spots<C> {
    /// By move, the spot on which it captures, or 0.
    pub captures_on: LookupTable<C>,
    /// These three are by code.
    pub spots: LookupTable<C>,
    pub progress: LookupTable<C>,
    pub layers: LookupTable<C>,
    /// By an entry of `layers` plus a spot, the code of a counter that is put there.
    pub placed: LookupTable<C>,
    pub start: C,
}

impl<'a> Packed<'a> {
    /// `None` if the game is one for the scalar engine.
    pub fn new(setup: &'a Setup, monitor: &Monitor) -> Result<Option<Self>> {
        let (track, dice) = (&**setup.track, &setup.track.rules().dice);
        let mut strategies: Vec<&Strategy> = Vec::new();
        for strategy in setup.strategies.iter().filter(|_| track.most_options() > 1) {
            strategies.extend((!strategies.contains(&strategy)).then_some(strategy));
        }
        strategies.extend(strategies.is_empty().then_some(&Strategy::Greedy));
        let throws = columns(track);
        let numbers = strategies.len() * track.memories() * (track.goal() as usize + 1);
        let falls = dice.faces().checked_pow(dice.count());
        if track.rules().chooses_counter_or_die()
            || !strategies.iter().all(|strategy| strategy.sees_only_its_counter(track))
            || numbers * throws.len() > MOST_MOVES
            || dice.tells_faces_apart() && falls.is_none_or(|falls| falls > MOST_FALLS)
        {
            return Ok(None);
        }

        let (entries, codes) = (Vec::new(), filled(0, numbers)?);
        let (width, states, opening) = (throws.len(), Vec::new(), Vec::new());
        let mut packed = Self { track, entries, width, codes, states, opening };
        let seats = setup.strategies.iter().zip(&setup.opening.counters);
        let opening: Vec<u32> = seats
            .map(|(own, &at)| packed.number(strategies.iter().position(|&it| it == own), at))
            .collect();
        let mut in_use = track.resting_places()?;
        setup.opening.counters.iter().for_each(|at| in_use[at.place as usize] = true);
        in_use[track.goal() as usize] = track.start().waiting;
        // The first player's opening comes first, since the kernel begins games at code 0.
        let others = (0..numbers as u32).filter(|&it| in_use[it as usize % in_use.len()]);
        let others = others.filter(|&number| number != opening[0]);
        packed.states = collected(std::iter::once(opening[0]).chain(others))?;

        let (mut rows, mut player) =
            (reserved(packed.states.len() * width)?, LonePlayer::new(track));
        for &number in &packed.states {
            monitor.check()?;
            let (strategy, from) = packed.state(number);
            for &throw in &throws {
                let taken = player.options_taken(strategies[strategy], State::of(from), throw)?;
                let ruling @ Ruling { by, then, .. } = track.ruling(from, throw, taken.start as u8);
                let to = match ruling.applied_to(from) {
                    to if track.is_home(to) => To::Home,
                    to if to == from && by.is_none() => To::Stays,
                    to => To::State(packed.number(Some(strategy), to)),
                };
                rows.push(Entry { to, by, then });
            }
        }
        packed.lay_out(&rows)?;
        packed.opening = opening.iter().map(|&at| packed.codes[at as usize] as usize).collect();
        Ok(Some(packed))
    }

    /// A counter that waits to enter takes the goal's place, where no state is.
    fn number(&self, strategy: Option<usize>, counter: Counter) -> u32 {
        let (goal, strategy) = (self.track.goal(), strategy.unwrap_or(0));
        let layer = strategy * self.track.memories() + usize::from(counter.memory);
        layer as u32 * (goal + 1) + if counter.waiting { goal } else { counter.place }
    }

    fn state(&self, number: u32) -> (usize, Counter) {
        let (goal, memories) = (self.track.goal(), self.track.memories());
        let (layer, place) = ((number / (goal + 1)) as usize, number % (goal + 1));
        let counter = if place == goal { self.track.start() } else { Counter::at(place) };
        (layer / memories, Counter { memory: (layer % memories) as u8, ..counter })
    }

    fn lay_out(&mut self, rows: &[Entry]) -> Result<()> {
        let Self { entries, width, codes, states, .. } = self;
        let row = |index: usize| &rows[index * *width..][..*width];
        let overlap = |entries: &[Entry], index: usize| {
            (1..*width).rev().find(|&length| entries.ends_with(&row(index)[..length])).unwrap_or(0)
        };
        let mut queue: Vec<usize> = collected(0..states.len())?;
        let mut taken = 0;
        while let Some(&index) = queue.get(taken) {
            taken += 1;
            let (shared, mut next) =
                (overlap(entries, index), (taken..states.len()).take(LOOK_AHEAD));
            if shared == 0 && next.any(|other| overlap(entries, other) > 0) {
                queue.try_push(index)?;
            } else {
                codes[states[index] as usize] = (entries.len() - shared) as u32;
                entries.try_extend(row(index)[shared..].iter().copied())?;
            }
        }
        Ok(())
    }

    /// The code of a counter that is home.
    pub fn goal(&self) -> usize {
        self.entries.len()
    }

    /// `None` for a counter that stays as it is.
    pub fn code(&self, to: To) -> Option<usize> {
        match to {
            To::Stays => None,
            To::State(number) => Some(self.codes[number as usize] as usize),
            To::Home => Some(self.goal()),
        }
    }

    /// No entry of [`Spots`] is larger than this, or else than a code.
    pub fn largest_spot(&self) -> usize {
        self.codes.len()
    }

    /// `length` is that of a table by move.
    pub fn spots<C: Cell>(&self, length: usize) -> Result<Spots<C>> {
        let (track, places) = (self.track, self.track.goal() as usize + 1);
        let table = |mut entries: Vec<usize>| {
            let needed = entries.iter().max().map_or(0, |largest| largest + 1);
            entries.try_lengthen(needed.max(entries.len()), 0)?;
            LookupTable::new(collected(entries.into_iter().map(C::of))?)
        };
        let by_code = |of: &dyn Fn(usize, Place) -> usize| {
            let mut entries = filled(of(0, track.goal()), length)?;
            for &number in &self.states {
                let (layer, place) = (number as usize / places, self.state(number).1.place);
                entries[self.codes[number as usize] as usize] = of(layer, place);
            }
            table(entries)
        };
        let captures_on = self.entries.iter().map(|entry| match entry.by {
            Some(by) if !track.is_safe(by.rest) => by.rest as usize + 1,
            _ => 0,
        });
        let placed = (0..self.codes.len() as u32).map(|number| {
            let (strategy, counter) = self.state(number);
            self.codes[self.number(Some(strategy), track.put_on(counter, counter.place)) as usize]
        });
        let least = (0..=track.goal()).map(|place| track.progress(place)).min().unwrap_or(0);
        Ok(Spots {
            captures_on: table(collected(captures_on.chain(std::iter::repeat(0)).take(length))?)?,
            spots: by_code(&|_, place| place as usize + 1)?,
            progress: by_code(&|_, place| (track.progress(place) - least) as usize + 1)?,
            layers: by_code(&|layer, _| layer * places)?,
            placed: table(collected(std::iter::once(0).chain(placed).map(|it| it as usize))?)?,
            start: C::of(track.start().place as usize + 1),
        })
    }
}

/// The throw that each of the kernel's numbers stands for.
fn columns(track: &Track) -> Vec<Throw> {
    let dice = &track.rules().dice;
    if dice.tells_faces_apart() {
        let mut throws = dice.throws().to_vec();
        throws.sort_unstable_by_key(|throw| throw.index);
        return throws;
    }
    (dice.count()..=dice.count() * dice.faces()).map(|total| dice.read(&[total])).collect()
}
