//! The agreed words, and those kept out with the reasons why.

use std::borrow::Cow;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::entries::{Entry, Reasons, check_list_size, check_word_size};
use super::interner::{Interner, Texts};
use super::language::{Language, as_capitals_show};
use super::rules::Rules;
use super::spelling;
use crate::error::Result;
use crate::memory::{TryGrow, collected};
use crate::require;
use crate::work_meter::WorkMeter;

/// A word's number. Words are numbered in the order of their code points.
pub type Word = u32;

pub struct Dictionary {
    words: Interner,
    levels: Vec<u32>,
    common_level: u32,
    /// Each word's length, and its place among the words of that length.
    places: Vec<(u32, u32)>,
    by_length: Vec<Vec<Word>>,
    /// Words that differ only in folded accents are twins. The commonest stands for them all in
    /// searches, and this leads to it from each of the others.
    twins: FxHashMap<Word, Word>,
    /// Kept as text, not as numbers, so that the list still applies to an edited copy.
    pub(super) never_shown: Vec<String>,
    kept_out: Interner,
    kept_out_details: Vec<(u32, Reasons)>,
    language: Language,
    has_numbers: bool,
    /// The words that can be typed without their accents or ß, sorted by the hash of that form.
    by_plainest: Vec<(u64, Word)>,
}

impl Dictionary {
    /// The entries must have been through [`sort_and_dedup`](super::entries::sort_and_dedup).
    pub fn new(
        entries: &[Entry],
        common_level: u32,
        language: Language,
        meter: &mut WorkMeter,
    ) -> Result<Self> {
        check_list_size(entries.len(), entries.iter().map(|entry| entry.word.len()).sum())?;
        let (mut words, mut levels) = (Texts::default(), vec![]);
        let (mut kept_out, mut kept_out_details) = (Texts::default(), vec![]);
        let (mut by_plainest, mut has_numbers) = (vec![], false);
        for entry in entries {
            meter.spend(entry.word.len())?;
            if entry.kept_out != Reasons::NONE {
                kept_out.push(entry.word)?;
                kept_out_details.try_push((entry.level, entry.kept_out))?;
                continue;
            }
            let compared = language.compared(entry.word);
            let plainest = as_capitals_show(&compared);
            if plainest != entry.word {
                by_plainest.try_push((FxBuildHasher.hash_one(&plainest), words.len() as Word))?;
            }
            has_numbers |= entry.word.bytes().all(|byte| byte.is_ascii_digit());
            words.push(entry.word)?;
            levels.try_push(entry.level)?;
        }
        let (words, kept_out) = (Interner::new(words, meter)?, Interner::new(kept_out, meter)?);
        let by_plainest = meter.sorted(by_plainest)?;
        let mut dictionary = Self {
            words,
            levels,
            common_level,
            places: vec![],
            by_length: vec![vec![]],
            twins: FxHashMap::default(),
            never_shown: vec![],
            kept_out,
            kept_out_details,
            language,
            has_numbers,
            by_plainest,
        };
        dictionary.find_twins(meter)?;
        dictionary.group_by_length(meter)?;
        Ok(dictionary)
    }

    fn find_twins(&mut self, meter: &mut WorkMeter) -> Result<()> {
        if !self.language.folds_accents {
            return Ok(());
        }
        let mut bare = Texts::default();
        for word in 0..self.size() as Word {
            bare.push(&self.compared(word))?;
            meter.spend(self.text(word).len())?;
        }
        let ranked = bare.iter().zip(0..).map(|(bare, word)| (bare, self.level(word), word));
        for alike in meter.sorted(collected(ranked)?)?.chunk_by(|a, b| a.0 == b.0) {
            self.twins.try_reserve(alike.len() - 1)?;
            self.twins.extend(alike[1..].iter().map(|twin| (twin.2, alike[0].2)));
            meter.spend(alike.len())?;
        }
        Ok(())
    }

    fn group_by_length(&mut self, meter: &mut WorkMeter) -> Result<()> {
        for word in 0..self.size() as Word {
            let (length, is_canonical) =
                (spelling::length(self.text(word)), self.canonical(word) == word);
            self.by_length.resize_with(self.by_length.len().max(length + 1), Vec::new);
            self.places.try_push((length as u32, self.by_length[length].len() as u32))?;
            self.by_length[length].try_extend(is_canonical.then_some(word))?;
            meter.spend(length)?;
        }
        Ok(())
    }

    /// The same dictionary, in which a player may use these words but we never choose to.
    pub fn never_showing(self, never_shown: Vec<String>) -> Self {
        Self { never_shown, ..self }
    }

    pub fn never_shown(&self) -> Result<Vec<Word>> {
        collected(self.never_shown.iter().filter_map(|word| self.find_folded(word)))
    }

    /// The word that stands for this one in searches: itself, or its commonest twin.
    #[inline]
    pub fn canonical(&self, word: Word) -> Word {
        self.twins.get(&word).copied().unwrap_or(word)
    }

    pub fn language(&self) -> &Language {
        &self.language
    }

    /// Whether any word is all digits.
    pub fn has_numbers(&self) -> bool {
        self.has_numbers
    }

    /// A word as steps compare it.
    pub fn compared(&self, word: Word) -> Cow<'_, str> {
        self.language.compared(self.text(word))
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

    /// The canonical words of this length.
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
            self.find_folded(&self.spelt(typed))
        })
    }

    /// Typed text as the list spells it, or else folded.
    #[inline]
    pub fn spelt<'a>(&'a self, typed: &'a str) -> Cow<'a, str> {
        let folded = self.language.fold(typed);
        let is_exact_only = self.by_plainest.is_empty() && !self.language.folds_accents;
        if is_exact_only || self.find_folded(&folded).is_some() {
            return folded;
        }
        let in_capitals = !typed.contains(char::is_lowercase);
        self.find_loosely(&folded, in_capitals).map_or(folded, |word| self.text(word).into())
    }

    /// The word that matches `folded` but for folded accents, or for what capitals lose (ß is SS).
    /// If twins match, it is the commonest. If different words match, there is none.
    fn find_loosely(&self, folded: &str, in_capitals: bool) -> Option<Word> {
        let compared = self.language.compared(folded);
        let plainest = as_capitals_show(&compared);
        let hash = FxBuildHasher.hash_one(&plainest);
        let from = self.by_plainest.partition_point(|&(other, _)| other < hash);
        let hashed = self.by_plainest[from..].iter().take_while(|&&(other, _)| other == hash);
        let mut fits =
            hashed.map(|&(_, word)| word).chain(self.find_folded(&plainest)).filter(|&word| {
                match in_capitals {
                    true => as_capitals_show(&self.compared(word)) == plainest,
                    false => self.compared(word) == compared,
                }
            });
        let commonest = fits.clone().min_by_key(|&word| (self.level(word), word))?;
        fits.all(|word| self.compared(word) == self.compared(commonest)).then_some(commonest)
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

    /// The scope of the words of `length` letters and, under `add_remove`, all shorter ones.
    pub fn scope_of_length(&self, length: usize, rules: Rules) -> usize {
        match self.longest_length() {
            longest if length <= longest => length,
            longest if rules.add_remove => longest,
            _ => 0,
        }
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
