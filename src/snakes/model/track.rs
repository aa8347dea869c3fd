//! A board as the rules make a counter travel it, and the move of one counter.
//!
//! A *place* counts from the starting end: 0 is off the board and the goal is the board's size,
//! whichever way play runs. Only [`Track::square`] and [`Track::place`] know the printed numbers.

use std::iter::{Rev, successors};
use std::ops::Range;

use super::board::{Board, Jump, Special};
use super::properties::Properties;
use super::rules::{Finish, Rules};
use crate::error::Result;
use crate::memory::{TryGrow, collected, filled};

pub type Place = u32;

/// Where a counter would rest after entering a loop of jumps.
const NOWHERE: Place = Place::MAX;
const UNRESOLVED: Place = Place::MAX - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Counter {
    /// Past the goal only under `last_chance`.
    pub place: Place,
    /// It moves only on an `enter_on` roll.
    pub waiting: bool,
}

/// A roll that was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// Where the walk ends, before any jump.
    pub landing: Place,
    pub rest: Place,
}

/// May be unplayable. A `ValidTrack` is a track that is known not to be.
#[derive(Clone, Debug)]
pub struct Track {
    rules: Rules,
    properties: Properties,
    goal: Place,
    start: Counter,
    jumps: Vec<Jump>,
    jump_to: Vec<Place>,
    rest_at: Vec<Place>,
    loops: Vec<Vec<Place>>,
    /// By place, or empty if the board has none.
    specials: Vec<Option<Special>>,
    ignored_specials: Vec<Place>,
}

impl Track {
    pub fn new(board: &Board, rules: &Rules) -> Result<Self> {
        let goal = board.size();
        let place = |square| if rules.backward { goal + 1 - square } else { square };
        let played = (board.jumps().iter())
            .map(|&(from, to)| if rules.inverted { (to, from) } else { (from, to) })
            .map(|(from, to)| (place(from), place(to)));
        let mut jumps: Vec<Jump> = collected(played)?;
        jumps.sort_unstable();
        let mut jump_to: Vec<Place> = collected(0..goal + 1)?;
        for &(from, to) in jumps.iter().rev().filter(|&&(from, _)| from != goal) {
            jump_to[from as usize] = to;
        }
        let (mut rest_at, loops) = follow_chains(&jumps, &jump_to)?;
        let start = Counter {
            place: rules.start.unwrap_or(u32::from(jump_to[1] == 1)),
            waiting: !rules.enter_on.is_empty(),
        };
        if !rules.follow_chains {
            rest_at.copy_from_slice(&jump_to);
        }
        let places = if board.specials().is_empty() { 0 } else { goal as usize };
        let (mut specials, mut ignored_specials) = (filled(None, places)?, Vec::new());
        for (&square, &special) in board.specials() {
            match place(square) {
                at if at == goal || jump_to[at as usize] != at => ignored_specials.try_push(at)?,
                at => specials[at as usize] = Some(special),
            }
        }
        let (rules, properties) = (rules.clone(), Properties::of(board, rules));
        Ok(Self {
            rules,
            properties,
            goal,
            start,
            jumps,
            jump_to,
            rest_at,
            loops,
            specials,
            ignored_specials,
        })
    }

    #[inline(always)]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    #[inline(always)]
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    #[inline(always)]
    pub fn goal(&self) -> Place {
        self.goal
    }

    #[inline(always)]
    pub fn start(&self) -> Counter {
        self.start
    }

    /// A counter that is put on a place. On the start it has yet to enter.
    pub fn placed(&self, place: Place) -> Counter {
        if place == self.start.place { self.start } else { Counter { place, waiting: false } }
    }

    /// The jumps as they are played, ascending, faulty ones included.
    pub fn jumps(&self) -> &[Jump] {
        &self.jumps
    }

    pub fn loops(&self) -> &[Vec<Place>] {
        &self.loops
    }

    /// What coming to rest on a place does, if anything.
    #[inline(always)]
    pub fn special_at(&self, place: Place) -> Option<Special> {
        *self.specials.get(place as usize)?
    }

    /// The special squares that the rules have made the goal or the start of a jump.
    pub fn ignored_specials(&self) -> &[Place] {
        &self.ignored_specials
    }

    /// The printed number of a place. Past the goal of a backward game it is 0 or less.
    pub fn square(&self, place: Place) -> i64 {
        if self.rules.backward { i64::from(self.goal) + 1 - i64::from(place) } else { place.into() }
    }

    /// The place of a printed number, from just off the board up to the goal.
    pub fn place(&self, square: i64) -> Option<Place> {
        let place = match self.rules.backward {
            true => (i64::from(self.goal) + 1).checked_sub(square)?,
            false => square,
        };
        Place::try_from(place).ok().filter(|&place| place <= self.goal)
    }

    /// Where the jump that leaves this place ends, if one does.
    #[inline]
    pub fn jump_from(&self, place: Place) -> Option<Place> {
        self.jump_to.get(place as usize).copied().filter(|&to| to != place)
    }

    /// Whether the jump from this place, if it has one, goes to a higher printed number.
    #[inline]
    pub fn jumps_upward(&self, place: Place) -> Option<bool> {
        self.jump_from(place).map(|to| self.square(to) > self.square(place))
    }

    /// For each place, whether a counter can stand on it between moves.
    pub fn resting_places(&self) -> Result<Vec<bool>> {
        let mut resting = filled(false, self.rest_at.len())?;
        for &place in self.rest_at[1..].iter().filter(|&&place| place != NOWHERE) {
            resting[place as usize] = true;
        }
        resting[self.start.place as usize] = true;
        Ok(resting)
    }

    #[inline(always)]
    pub fn is_home(&self, counter: Counter) -> bool {
        counter.place >= self.goal
    }

    /// Whether a move brings a counter home in a game of so many, where that need not win it.
    pub fn finishes_without_winning(&self, by: Move, players: usize) -> bool {
        let rules = &self.rules;
        by.rest >= self.goal && (rules.counters > 1 || rules.last_chance || rules.plays_on(players))
    }

    /// The printed square that a jump, taken from `start` to `end`, leaves as the board is drawn.
    pub fn drawn_from(&self, (start, end): Jump) -> i64 {
        self.square(if self.rules.inverted { end } else { start })
    }

    /// Whether a counter has yet to enter, and may not on this roll.
    #[inline(always)]
    pub fn keeps_waiting(&self, counter: Counter, roll: u32) -> bool {
        counter.waiting && !self.rules.enter_on.contains(&roll)
    }

    /// What a roll does to an unfinished counter. `None` if it is wasted.
    #[inline(always)]
    pub fn advance(&self, counter: Counter, roll: u32) -> Option<Move> {
        if self.keeps_waiting(counter, roll) {
            return None;
        }
        let reach = counter.place + roll;
        let landing = match self.rules.finish {
            _ if reach <= self.goal => reach,
            Finish::Exact => return None,
            Finish::Bounce => (2 * self.goal).checked_sub(reach).filter(|&back| back > 0)?,
            Finish::Overshoot => {
                let rest = if self.rules.last_chance { reach } else { self.goal };
                return Some(Move { landing: self.goal, rest });
            }
        };
        let rest = self.rest_at[landing as usize];
        (rest != NOWHERE).then_some(Move { landing, rest })
    }

    /// The places that a move steps on: towards the goal, and then back if it bounces.
    pub fn walk(&self, from: Place, roll: u32, by: Move) -> (Range<Place>, Rev<Range<Place>>) {
        let furthest = self.goal.min(from + roll);
        (from + 1..furthest + 1, (by.landing..furthest).rev())
    }

    /// The jumps that take a move from its landing to its rest.
    pub fn jumps_taken(&self, by: Move) -> impl Iterator<Item = Jump> {
        let leaving = move |at| self.jump_from(at).filter(|_| at != by.rest).map(|to| (at, to));
        successors(leaving(by.landing), move |&(_, to)| leaving(to))
    }
}

/// Where the chain of jumps from each place ends, and the loops that never do.
fn follow_chains(jumps: &[Jump], jump_to: &[Place]) -> Result<(Vec<Place>, Vec<Vec<Place>>)> {
    let mut ends = collected(jump_to.iter().copied())?;
    for &(from, _) in jumps.iter().filter(|&&(from, _)| jump_to[from as usize] != from) {
        ends[from as usize] = UNRESOLVED;
    }
    let (mut path, mut loops) = (Vec::new(), Vec::new());
    for &(mut at, _) in jumps {
        while ends[at as usize] == UNRESOLVED {
            ends[at as usize] = NOWHERE;
            path.try_push(at)?;
            at = jump_to[at as usize];
        }
        if let Some(entry) = path.iter().position(|&place| place == at) {
            loops.try_push(collected(path[entry..].iter().copied())?)?;
        }
        let end = ends[at as usize];
        for place in path.drain(..) {
            ends[place as usize] = end;
        }
    }
    Ok((ends, loops))
}
