//! A board as the rules make a counter travel it.
//!
//! A *place* counts from the starting end: 0 is off the board and the goal is the board's size,
//! whichever way play runs. Only [`Track::square`] and [`Track::place`] know the printed numbers.
//! A goal that is not the last square is still the last place, and the squares beyond it move up.

mod moves;

pub use moves::{Move, Ruling, Then};

use super::board::{Board, Jump, Special};
use super::properties::Properties;
use super::rules::Rules;
use crate::error::Result;
use crate::memory::{TryGrow, collected, filled};
use crate::require;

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
    /// What its player remembers under a table of moves, as a slot of that table. Otherwise 0.
    pub memory: u8,
}

impl Counter {
    /// One that is free to move, with the memory that the first player begins with.
    #[inline(always)]
    pub fn at(place: Place) -> Self {
        Self { place, waiting: false, memory: 0 }
    }
}

/// May be unplayable. A `ValidTrack` is a track that is known not to be.
#[derive(Clone, Debug)]
pub struct Track {
    rules: Rules,
    properties: Properties,
    goal: Place,
    /// How many squares along the board the goal is. Usually all of them, like its place.
    home: u32,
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
        rules.moves.iter().try_for_each(|table| table.check_fits(board))?;
        let goal = board.size();
        let home = rules.goal.unwrap_or(goal);
        require!(home <= goal, "goal is {home}, but the board has only {goal} squares");
        let place = |at| if rules.backward { goal + 1 - at } else { place_along(at, home, goal) };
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
            memory: 0,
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
            home,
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
        if place == self.start.place { self.start } else { Counter::at(place) }
    }

    /// The same for a counter that is in play, which keeps its memory.
    #[inline(always)]
    pub fn put_on(&self, counter: Counter, place: Place) -> Counter {
        Counter { memory: counter.memory, ..self.placed(place) }
    }

    /// How a seat's counters begin a game.
    pub fn opening(&self, seat: usize) -> Counter {
        let memory = self.rules.moves.as_ref().and_then(|table| table.opening().get(seat));
        Counter { memory: memory.copied().unwrap_or(0), ..self.start }
    }

    /// How many different memories a counter can have.
    pub fn memories(&self) -> usize {
        self.rules.moves.as_ref().map_or(1, |table| table.memories().len())
    }

    /// A counter's memory as the user's function knows it.
    pub fn memory_of(&self, counter: Counter) -> u8 {
        self.rules.moves.as_ref().map_or(0, |table| table.memories()[usize::from(counter.memory)])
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
        self.square_along(self.along(place))
    }

    #[inline(always)]
    fn square_along(&self, along: u32) -> i64 {
        if self.rules.backward { i64::from(self.goal) + 1 - i64::from(along) } else { along.into() }
    }

    /// How many squares along the board a place is.
    #[inline(always)]
    fn along(&self, place: Place) -> u32 {
        match place {
            _ if self.home == self.goal || place < self.home => place,
            _ if place == self.goal => self.home,
            _ => place + 1,
        }
    }

    /// The place of a printed number, from just off the board to its far end.
    pub fn place(&self, square: i64) -> Option<Place> {
        let place = match self.rules.backward {
            true => (i64::from(self.goal) + 1).checked_sub(square)?,
            false => square,
        };
        let along = u32::try_from(place).ok().filter(|&along| along <= self.goal)?;
        Some(place_along(along, self.home, self.goal))
    }

    /// A place's entry in an array by square: 0 for off the board, and the goal's for past it.
    #[inline]
    pub fn entry(&self, place: Place) -> usize {
        if place == 0 { 0 } else { self.square(place.min(self.goal)) as usize }
    }

    /// Turns an array by place, unless it is empty, into one by [`entry`](Self::entry).
    pub fn order_by_square<T>(&self, array: &mut [T]) {
        match array {
            [] => {}
            [_, on_board @ ..] if self.rules.backward => on_board.reverse(),
            _ => array[self.home as usize..].rotate_right(1),
        }
    }

    /// How far along a place is. It grows by one with each square nearer to the goal.
    #[inline(always)]
    pub fn progress(&self, place: Place) -> i64 {
        let (along, home) = (i64::from(self.along(place)), i64::from(self.home));
        if self.home == self.goal { along } else { home - (along - home).abs() }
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

    /// The same of the first jump that a move takes.
    #[inline]
    pub fn climbs(&self, by: Move) -> Option<bool> {
        self.jumps_upward(by.landing).filter(|_| by.rest != by.landing)
    }

    /// The same of a jump that a move lands on and ignores.
    #[inline]
    pub fn ignores(&self, by: Move) -> Option<bool> {
        self.jumps_upward(by.landing).filter(|_| by.rest == by.landing)
    }

    /// For each place, whether a counter can stand on it between moves.
    pub fn resting_places(&self) -> Result<Vec<bool>> {
        let mut resting = filled(false, self.rest_at.len())?;
        for &place in self.rest_at[1..].iter().filter(|&&place| place != NOWHERE) {
            resting[place as usize] = true;
        }
        let answers = self.rules.moves.iter().flat_map(|table| table.answers());
        for by in answers.filter_map(|&answer| self.move_of(answer)) {
            resting[by.rest as usize] = true;
        }
        resting[self.start.place as usize] = true;
        Ok(resting)
    }

    #[inline(always)]
    pub fn is_home(&self, counter: Counter) -> bool {
        counter.place >= self.goal
    }

    /// Whether no counter is ever hit on this place.
    #[inline(always)]
    pub fn is_safe(&self, place: Place) -> bool {
        place >= self.goal || place == self.start.place
    }

    /// Where a counter goes that is hit by a move from this place.
    #[inline(always)]
    pub fn refuge(&self, from: Place) -> Place {
        if self.rules.swap { from } else { self.start.place }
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
}

/// The inverse of `Track::along`, for a square of the board.
#[inline(always)]
fn place_along(along: u32, home: u32, goal: Place) -> Place {
    if along == home { goal } else { along - u32::from(along > home) }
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
