//! A house rule as data: what a user's function answered for each memory, square and throw.

use super::board::{Board, Jump};
use crate::dice::{DiceSet, Throw};
use crate::error::{Error, Result};
use crate::memory::{TryGrow, collected, filled};
use crate::require;

/// The most ways to play one throw.
pub const MAX_OPTIONS: usize = 16;

/// One way to play a throw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    /// As printed. `None` wastes the roll.
    pub square: Option<u32>,
    pub jump: bool,
    pub memory: Option<u8>,
    pub again: Option<bool>,
    pub miss_turn: bool,
}

/// The boards that a table is for.
#[derive(Clone, Debug, PartialEq)]
pub struct Fit {
    pub size: u32,
    /// As drawn. Without them, any board of the size.
    pub jumps: Option<Vec<Jump>>,
}

/// A counter holds its memory as a *slot*: an index into `memories`. Slot 0 is the first player's.
#[derive(Debug, PartialEq)]
pub struct MoveTable {
    fit: Fit,
    /// The lowest square: 0, or 1 where play runs backward and off the board is past the last.
    lowest: u32,
    memories: Vec<u8>,
    slots: [u8; 256],
    /// The slot that each seat begins with. Seats that are not listed begin with slot 0.
    opening: Vec<u8>,
    /// By a throw's index. A face that cannot come up has no column of its own.
    columns: Vec<u16>,
    throws: usize,
    bounds: Vec<u32>,
    answers: Vec<Answer>,
    pub most_options: usize,
    pub decides_turns: bool,
    pub costs_turns: bool,
}

impl MoveTable {
    /// `listed` has the options of each memory, square and throw, the last varying fastest.
    pub fn new(
        fit: Fit,
        backward: bool,
        dice: &DiceSet,
        memories: Vec<u8>,
        opening: &[u8],
        listed: impl Iterator<Item = impl IntoIterator<Item = Answer>>,
    ) -> Result<Self> {
        let (mut bounds, mut answers) = (vec![0], Vec::new());
        for options in listed {
            answers.try_extend(options)?;
            bounds.try_push(answers.len() as u32)?;
        }
        let (lowest, throws) = (u32::from(backward), dice.throws().len());
        let mut slots = [0; 256];
        (0..=255).zip(&memories).for_each(|(slot, &memory)| slots[usize::from(memory)] = slot);
        let is_known =
            |memory: u8| memories.get(usize::from(slots[usize::from(memory)])) == Some(&memory);
        let counts = || bounds.windows(2).map(|two| (two[1] - two[0]) as usize);
        require!(
            (1..=256).contains(&memories.len())
                && opening.first() == memories.first()
                && opening.iter().copied().all(is_known)
                && counts().len() == memories.len() * (fit.size as usize + 1) * throws
                && counts().all(|count| (1..=MAX_OPTIONS).contains(&count))
                && answers.iter().all(|answer: &Answer| {
                    answer.square.is_none_or(|at| (lowest..=lowest + fit.size).contains(&at))
                        && answer.memory.is_none_or(is_known)
                }),
            "this table of moves does not fit its own squares, dice and memories"
        );
        let mut indices = collected(dice.throws().iter().map(|throw| usize::from(throw.index)))?;
        indices.sort_unstable();
        let mut columns = filled(0, throws.max(dice.faces() as usize))?;
        (0..).zip(indices).for_each(|(column, index)| columns[index] = column);
        Ok(Self {
            opening: opening.iter().map(|&memory| slots[usize::from(memory)]).collect(),
            most_options: counts().max().unwrap_or(1),
            decides_turns: answers.iter().any(|answer| answer.again.is_some()),
            costs_turns: answers.iter().any(|answer| answer.miss_turn),
            fit,
            lowest,
            memories,
            slots,
            columns,
            throws,
            bounds,
            answers,
        })
    }

    pub fn check_fits(&self, board: &Board) -> Result<()> {
        let (ours, theirs) = (self.fit.size, board.size());
        require!(ours == theirs, "these rules' moves are for {ours} squares, not {theirs}");
        if self.fit.jumps.as_ref().is_some_and(|jumps| jumps != board.jumps()) {
            return Err(Error::Invalid(format!(
                "these rules' moves are for a board with other jumps: call with_moves on this \
                 board or, if the function does not look at the jumps, with size={ours}"
            )));
        }
        Ok(())
    }

    #[inline]
    pub fn options(&self, slot: u8, square: i64, throw: Throw) -> &[Answer] {
        let row = usize::from(slot) * (self.fit.size as usize + 1) + square as usize;
        let column = usize::from(self.columns[usize::from(throw.index)]);
        let at = (row - self.lowest as usize) * self.throws + column;
        &self.answers[self.bounds[at] as usize..self.bounds[at + 1] as usize]
    }

    pub fn answers(&self) -> &[Answer] {
        &self.answers
    }

    /// By slot.
    pub fn memories(&self) -> &[u8] {
        &self.memories
    }

    #[inline]
    pub fn slot_of(&self, memory: u8) -> u8 {
        self.slots[usize::from(memory)]
    }

    /// The slot that each seat begins with, for as many seats as have one of their own.
    pub fn opening(&self) -> &[u8] {
        &self.opening
    }
}
