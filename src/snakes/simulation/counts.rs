//! The things that are counted in a game, over all its players.

use std::ops::{Index, IndexMut};

use crate::snakes::analysis::Unit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    Rolls,
    /// Turns that were completed.
    Turns,
    /// Those of the first seat or, when play goes on, of the seat that had most.
    Rounds,
    Snakes,
    Ladders,
    Captures,
    Wasted,
    LeadChanges,
}

impl Count {
    /// Counted in every run.
    pub const LENGTHS: [Self; 3] = [Self::Rolls, Self::Turns, Self::Rounds];
    /// Counted when asked for.
    pub const RECORDS: [Self; 5] =
        [Self::Snakes, Self::Ladders, Self::Captures, Self::Wasted, Self::LeadChanges];

    pub fn all() -> impl Iterator<Item = Self> {
        Self::LENGTHS.into_iter().chain(Self::RECORDS)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Rolls => "rolls",
            Self::Turns => "turns",
            Self::Rounds => "rounds",
            Self::Snakes => "snakes",
            Self::Ladders => "ladders",
            Self::Captures => "captures",
            Self::Wasted => "wasted",
            Self::LeadChanges => "lead_changes",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|count| count.name() == name)
    }
}

impl From<Unit> for Count {
    fn from(unit: Unit) -> Self {
        match unit {
            Unit::Rolls => Self::Rolls,
            Unit::Turns => Self::Turns,
            Unit::Rounds => Self::Rounds,
        }
    }
}

/// One value for each [`Count`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PerCount<T>(pub [T; Count::LENGTHS.len() + Count::RECORDS.len()]);

impl<T> Index<Count> for PerCount<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, count: Count) -> &T {
        &self.0[count as usize]
    }
}

impl<T> IndexMut<Count> for PerCount<T> {
    #[inline(always)]
    fn index_mut(&mut self, count: Count) -> &mut T {
        &mut self.0[count as usize]
    }
}
