//! The words that puzzles are set from, as distinct from those that a player may use.

use super::dictionary::{Dictionary, Word};
use super::graph::{Graph, Node};
use super::user_list::UserList;
use super::work_meter::WorkMeter;
use crate::error::Result;
use crate::memory::{collected, filled};

/// A ladder within the vocabulary is preferred while it is no more than this many steps longer
/// than the shortest.
pub const MOST_EXTRA_STEPS: u32 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Outside,
    Rung,
    RungOrEnd,
}

/// Some of one dictionary's words.
pub struct Vocabulary {
    roles: Vec<Role>,
}

impl Vocabulary {
    /// Words that the dictionary lacks are passed over.
    pub fn new(
        dictionary: &Dictionary,
        rungs: &UserList,
        ends: &UserList,
        meter: &mut WorkMeter,
    ) -> Result<Self> {
        let mut roles = filled(Role::Outside, dictionary.size())?;
        for (list, role) in [(rungs, Role::Rung), (ends, Role::RungOrEnd)] {
            for typed in list.iter() {
                if let Some(word) = dictionary.find(typed) {
                    roles[word as usize] = role;
                }
                meter.spend(typed.len() + 1)?;
            }
        }
        Ok(Self { roles })
    }

    pub fn holds(&self, word: Word) -> bool {
        self.roles[word as usize] != Role::Outside
    }

    /// Whether a freely drawn puzzle may begin or end on this word.
    pub fn is_end(&self, word: Word) -> bool {
        self.roles[word as usize] == Role::RungOrEnd
    }

    /// The graph's words that a search must avoid: all that are neither held nor `is_spared`.
    pub fn outside(&self, graph: &Graph, is_spared: impl Fn(Word) -> bool) -> Result<Vec<Node>> {
        let is_outside = |word| !self.holds(word) && !is_spared(word);
        collected((0..graph.word_count() as Node).filter(|&node| is_outside(graph.word(node))))
    }
}
