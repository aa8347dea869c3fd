//! The agreed words, and those kept out with the reasons why.

use super::entries::{Entry, Reasons, check_list_size, check_word_size};
use super::interner::{Interner, Texts};
use super::rules::Rules;
use super::spelling::{self, fold};
use super::work_meter::WorkMeter;
use crate::error::Result;
use crate::memory::TryGrow;
use crate::require;

/// A word's number. Words are numbered in the order of their code points.
pub type Word = u32;

pub struct Dictionary {
    words: Interner,
    levels: Vec<u32>,
    common_level: u32,
    /// Each word's length, and its place among the words of that length.
    places: Vec<(u32, u32)>,
    by_length: Vec<Vec<Word>>,
    kept_out: Interner,
    kept_out_details: Vec<(u32, Reasons)>,
}

impl Dictionary {
    /// The entries must have been through [`settle`](super::entries::settle).
    pub fn new(entries: &[Entry], common_level: u32, meter: &mut WorkMeter) -> Result<Self> {
        check_list_size(entries.len(), entries.iter().map(|entry| entry.word.len()).sum())?;
        let (mut words, mut levels, mut places) = (Texts::default(), vec![], vec![]);
        let (mut kept_out, mut kept_out_details) = (Texts::default(), vec![]);
        let mut by_length = vec![vec![]];
        for entry in entries {
            meter.spend(entry.word.len())?;
            if entry.kept_out != Reasons::NONE {
                kept_out.push(entry.word)?;
                kept_out_details.try_push((entry.level, entry.kept_out))?;
                continue;
            }
            let length = spelling::length(entry.word);
            by_length.resize_with(by_length.len().max(length + 1), Vec::new);
            places.try_push((length as u32, by_length[length].len() as u32))?;
            by_length[length].try_push(words.len() as Word)?;
            words.push(entry.word)?;
            levels.try_push(entry.level)?;
        }
        let (words, kept_out) = (Interner::new(words, meter)?, Interner::new(kept_out, meter)?);
        Ok(Self { words, levels, common_level, places, by_length, kept_out, kept_out_details })
    }

    pub fn size(&self) -> usize {
        self.levels.len()
    }

    pub fn entry_count(&self) -> usize {
        self.size() + self.kept_out_details.len()
    }

    pub fn common_level(&self) -> u32 {
        self.common_level
    }

    pub fn text(&self, word: Word) -> &str {
        self.words.texts.get(word as usize)
    }

    pub fn level(&self, word: Word) -> u32 {
        self.levels[word as usize]
    }

    pub fn length(&self, word: Word) -> usize {
        self.places[word as usize].0 as usize
    }

    pub fn longest_length(&self) -> usize {
        self.by_length.len() - 1
    }

    pub fn of_length(&self, length: usize) -> &[Word] {
        self.by_length.get(length).map_or(&[], Vec::as_slice)
    }

    pub(super) fn place_in_length(&self, word: Word) -> u32 {
        self.places[word as usize].1
    }

    /// Finds a word however it is typed.
    #[inline]
    pub fn find(&self, typed: &str) -> Option<Word> {
        self.find_folded(typed).or_else(|| {
            check_word_size(typed.trim()).ok()?;
            self.find_folded(&fold(typed))
        })
    }

    #[inline]
    pub(super) fn find_folded(&self, folded: &str) -> Option<Word> {
        self.words.find(folded)
    }

    /// What keeps a folded word out; nothing if it is in, or is not listed at all.
    pub fn reasons_against(&self, folded: &str) -> Reasons {
        let found = self.kept_out.find(folded);
        found.map_or(Reasons::NONE, |index| self.kept_out_details[index as usize].1)
    }

    /// The accepted words in order, and then those kept out.
    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        let accepted = (0..self.size() as Word)
            .map(|word| Entry::new(self.text(word), self.level(word), Reasons::NONE));
        let details = self.kept_out_details.iter().enumerate();
        accepted.chain(details.map(|(index, &(level, reasons))| {
            Entry::new(self.kept_out.texts.get(index), level, reasons)
        }))
    }

    /// The length of the longest words that a ladder between these two could use.
    pub fn scope(&self, start: Word, target: Word, rules: Rules) -> Result<usize> {
        let most = rules.max_length.unwrap_or(usize::MAX);
        for word in [start, target] {
            let length = self.length(word);
            require!(
                length <= most,
                "'{}' has {length} letters, but max_length is {most}",
                self.text(word)
            );
        }
        if rules.add_remove {
            return Ok(most.min(self.longest_length()));
        }
        require!(
            self.length(start) == self.length(target),
            "'{}' has {} letters and '{}' has {}: choose words of one length, or allow steps \
             that add or remove a letter (add_remove)",
            self.text(start),
            self.length(start),
            self.text(target),
            self.length(target)
        );
        Ok(self.length(start))
    }
}
