//! The move of one counter: by the standard rule, or as a user's table has it.

use std::iter::successors;

use smallvec::SmallVec;

use super::{Counter, NOWHERE, Place, Track, place_along};
use crate::dice::Throw;
use crate::snakes::model::board::{Jump, Special};
use crate::snakes::model::rules::Finish;
use crate::snakes::model::table::{Answer, MoveTable};

/// Printed numbers. One die's walk needs no allocation.
type Squares = SmallVec<[i64; 6]>;

/// A roll that was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// Where the walk ends, before any jump.
    pub landing: Place,
    pub rest: Place,
}

/// What a move means for its player's turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Then {
    /// Only a six, or its like, rolls again.
    AsThrown,
    RollAgain,
    EndTurn,
    /// The turn ends, and the next is missed.
    MissTurn,
}

/// All that one way to play a throw does to one counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ruling {
    /// `None` if the roll is wasted.
    pub by: Option<Move>,
    pub memory: u8,
    pub then: Then,
}

impl Ruling {
    #[inline(always)]
    pub fn applied_to(self, counter: Counter) -> Counter {
        Counter { memory: self.memory, ..self.by.map_or(counter, |by| Counter::at(by.rest)) }
    }
}

impl Track {
    #[inline(always)]
    pub fn most_options(&self) -> usize {
        self.rules.most_options()
    }

    /// In how many ways an unfinished counter can play a throw.
    #[inline(always)]
    pub fn options(&self, counter: Counter, throw: Throw) -> u8 {
        self.answers(counter, throw).map_or(1, |answers| answers.len() as u8)
    }

    /// What a table of moves says of a throw, unless there is none or the counter cannot enter.
    #[inline(always)]
    pub fn answers(&self, counter: Counter, throw: Throw) -> Option<&[Answer]> {
        let table = self.rules.moves.as_ref()?;
        let may_move = !self.keeps_waiting(counter, throw.total);
        may_move.then(|| table.options(counter.memory, self.square(counter.place), throw))
    }

    /// What one of those ways does.
    #[inline(always)]
    pub fn ruling(&self, counter: Counter, throw: Throw, option: u8) -> Ruling {
        if let Some(table) = &self.rules.moves {
            return self.ruling_of(table, counter, throw, option);
        }
        let by = self.advance(counter, throw.total);
        Ruling { by, memory: 0, then: self.then(by) }
    }

    #[inline(always)]
    fn ruling_of(&self, table: &MoveTable, counter: Counter, throw: Throw, option: u8) -> Ruling {
        let Some(answers) = self.answers(counter, throw) else {
            return Ruling { by: None, memory: counter.memory, then: Then::AsThrown };
        };
        let answer = answers[usize::from(option)];
        let by = self.move_of(answer);
        let then = match (self.then(by), answer.again) {
            _ if answer.miss_turn => Then::MissTurn,
            (Then::AsThrown, Some(true)) => Then::RollAgain,
            (Then::AsThrown, Some(false)) => Then::EndTurn,
            (then, _) => then,
        };
        Ruling { by, memory: answer.memory.map_or(counter.memory, |it| table.slot_of(it)), then }
    }

    #[inline(always)]
    pub(super) fn move_of(&self, answer: Answer) -> Option<Move> {
        let landing = self.place(answer.square?.into())?;
        if answer.jump { self.landed(landing) } else { Some(Move { landing, rest: landing }) }
    }

    #[inline(always)]
    fn then(&self, by: Option<Move>) -> Then {
        match by.and_then(|by| self.special_at(by.rest)) {
            None => Then::AsThrown,
            Some(Special::RollAgain) => Then::RollAgain,
            Some(Special::MissTurn) => Then::MissTurn,
        }
    }

    /// What the standard rule does with a roll and an unfinished counter. `None` if it is wasted.
    #[inline(always)]
    pub fn advance(&self, counter: Counter, roll: u32) -> Option<Move> {
        if self.keeps_waiting(counter, roll) {
            return None;
        }
        // The usual move comes first, since the scalar engine waits on it at every roll.
        let reach = counter.place + roll;
        if reach < self.home {
            return self.landed(reach);
        }
        if reach > self.goal && self.rules.last_chance {
            return Some(Move { landing: self.goal, rest: reach });
        }
        self.landed(self.forward(counter.place, roll)?)
    }

    /// Where so many steps land, before any jump. Negative ones go back, as far as the start.
    pub fn landing(&self, from: Place, steps: i64) -> Option<Place> {
        let length = steps.unsigned_abs().min(2 * u64::from(self.goal)) as u32;
        match steps {
            0 => None,
            1.. => self.forward(from, length),
            _ => {
                let back = self.along(from).saturating_sub(length).max(from.min(self.start.place));
                Some(place_along(back, self.home, self.goal))
            }
        }
    }

    #[inline(always)]
    fn forward(&self, from: Place, steps: u32) -> Option<Place> {
        let reach = self.along(from) + steps;
        match self.rules.finish {
            _ if reach <= self.goal => Some(place_along(reach, self.home, self.goal)),
            Finish::Exact => None,
            Finish::Bounce => (2 * self.goal).checked_sub(reach).filter(|&back| back > 0),
            Finish::Overshoot => Some(self.goal),
        }
    }

    #[inline(always)]
    fn landed(&self, landing: Place) -> Option<Move> {
        let rest = self.rest_at[landing as usize];
        (rest != NOWHERE).then_some(Move { landing, rest })
    }

    /// The squares that a move steps on: onward, and then back if it bounces. `None` if it is not
    /// the move that the standard rule makes.
    pub fn walk(&self, from: Counter, roll: u32, by: Move) -> Option<[Squares; 2]> {
        self.advance(from, roll).filter(|usual| usual.landing == by.landing)?;
        let (first, square) = (self.along(from.place), |along| self.square_along(along));
        let furthest = self.goal.min(first + roll);
        let onward = (first + 1..=furthest).map(square).collect();
        Some([onward, (self.along(by.landing)..furthest).rev().map(square).collect()])
    }

    /// The jumps that take a move from its landing to its rest.
    pub fn jumps_taken(&self, by: Move) -> impl Iterator<Item = Jump> {
        let leaving = move |at| self.jump_from(at).filter(|_| at != by.rest).map(|to| (at, to));
        successors(leaving(by.landing), move |&(_, to)| leaving(to))
    }
}
