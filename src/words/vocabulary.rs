//! The words that puzzles are set from, as distinct from those that a player may use.

use rustc_hash::FxHashMap;

use super::dictionary::{Dictionary, Word};
use super::graph::{Graph, Node};
use super::user_list::UserList;
use crate::error::Result;
use crate::memory::{collected, filled};
use crate::work_meter::WorkMeter;

/// A ladder within the vocabulary is preferred while it is no more than this many steps longer
/// than the shortest.
pub const MOST_EXTRA_STEPS: u32 = 2;

/// So many inflected forms in a row, as in bells, balls, malls, are *padding*.
pub const PADDING: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Outside,
    Rung,
    RungOrEnd,
}

/// Canonical words, in order.
pub struct WordSet(Vec<Word>);

impl WordSet {
    pub const EMPTY: &Self = &Self(Vec::new());

    /// Words that the dictionary lacks are passed over.
    pub fn new(dictionary: &Dictionary, list: &UserList, meter: &mut WorkMeter) -> Result<Self> {
        let found = list.iter().filter_map(|typed| dictionary.find(typed));
        meter.sorted(collected(found.map(|word| dictionary.canonical(word)))?).map(Self)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn holds(&self, word: Word) -> bool {
        self.0.binary_search(&word).is_ok()
    }

    /// Those that are in this graph.
    pub fn nodes(&self, dictionary: &Dictionary, graph: &Graph) -> impl Iterator<Item = Node> {
        self.0.iter().filter_map(|&word| graph.node_if_held(dictionary, word))
    }
}

/// Some of one dictionary's words.
pub struct Vocabulary {
    roles: Vec<Role>,
    inflected: WordSet,
    /// Where the vocabulary spells a canonical word with other accents, that spelling.
    spellings: FxHashMap<Word, Word>,
}

impl Vocabulary {
    /// Words that the dictionary lacks or never shows are passed over.
    pub fn new(
        dictionary: &Dictionary,
        rungs: &UserList,
        ends: &UserList,
        inflected: WordSet,
        meter: &mut WorkMeter,
    ) -> Result<Self> {
        let mut roles = filled(Role::Outside, dictionary.size())?;
        let mut spellings = FxHashMap::default();
        for (list, role) in [(rungs, Role::Rung), (ends, Role::RungOrEnd)] {
            for typed in list.iter() {
                if let Some(word) = dictionary.find(typed) {
                    let canonical = dictionary.canonical(word);
                    (roles[word as usize], roles[canonical as usize]) = (role, role);
                    if word != canonical {
                        spellings.try_reserve(1)?;
                        let first = spellings.entry(canonical).or_insert(word);
                        *first = word.min(*first);
                    }
                }
                meter.spend(typed.len() + 1)?;
            }
        }
        for word in dictionary.never_shown()? {
            roles[word as usize] = Role::Outside;
        }
        Ok(Self { roles, inflected, spellings })
    }

    /// A canonical word as the vocabulary spells it.
    pub fn spelt(&self, word: Word) -> Word {
        self.spellings.get(&word).copied().unwrap_or(word)
    }

    pub fn holds(&self, word: Word) -> bool {
        self.roles[word as usize] != Role::Outside
    }

    /// Whether a freely drawn puzzle may begin or end on this word.
    pub fn is_end(&self, word: Word) -> bool {
        self.roles[word as usize] == Role::RungOrEnd
    }

    pub fn inflected(&self) -> &WordSet {
        &self.inflected
    }

    pub fn is_padded(&self, ladder: &[Word]) -> bool {
        ladder.windows(PADDING).any(|run| run.iter().all(|&word| self.inflected.holds(word)))
    }

    /// The graph's words that a search must avoid: all that are neither held nor `is_spared`.
    pub fn outside(&self, graph: &Graph, is_spared: impl Fn(Word) -> bool) -> Result<Vec<Node>> {
        let is_outside = |word| !self.holds(word) && !is_spared(word);
        collected((0..graph.word_count() as Node).filter(|&node| is_outside(graph.word(node))))
    }
}
