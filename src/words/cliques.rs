//! Groups of words that are all one step from each other, found without comparing all pairs.

use std::ops::{Range, RangeInclusive};

use super::dictionary::{Dictionary, Word};
use super::entries::{Entry, Reasons};
use super::interner::Texts;
use super::language::Language;
use super::rules::Rules;
use super::spelling::{Alphabet, letters, scramble};
use crate::error::Result;
use crate::memory::{TryGrow, collected, reserved};
use crate::work_meter::WorkMeter;

const NONE: u32 = u32::MAX;
const CLEARED_AT_ONCE: usize = 1 << 20;

/// No two words share more than one clique, so no step is found twice.
#[derive(Default)]
pub struct Cliques {
    members: Vec<Word>,
    sizes: Vec<u32>,
}

impl Cliques {
    /// Every step among the words of these lengths.
    pub fn new(
        dictionary: &Dictionary,
        lengths: RangeInclusive<usize>,
        rules: Rules,
        meter: &mut WorkMeter,
    ) -> Result<Self> {
        if dictionary.language().folds_accents {
            return Self::ignoring_accents(dictionary, lengths, rules, meter);
        }
        let mut cliques = Self::default();
        for length in lengths {
            cliques.add_length(dictionary, length, rules, meter)?;
        }
        Ok(cliques)
    }

    /// Finds the steps among the words without their accents, and gives them to the words as spelt.
    fn ignoring_accents(
        dictionary: &Dictionary,
        lengths: RangeInclusive<usize>,
        rules: Rules,
        meter: &mut WorkMeter,
    ) -> Result<Self> {
        let words = || lengths.clone().flat_map(|length| dictionary.of_length(length)).copied();
        let mut bare = Texts::default();
        for word in words() {
            bare.push(&dictionary.compared(word))?;
            meter.spend(dictionary.length(word))?;
        }
        let sorted = meter.sorted(collected(bare.iter().zip(words()))?)?;
        let entries = sorted.iter().map(|&(bare, _)| Entry::new(bare, 1, Reasons::NONE));
        let unaccented = Dictionary::new(&collected(entries)?, 1, Language::default(), meter)?;
        let mut cliques = Self::new(&unaccented, lengths, rules, meter)?;
        cliques.members.iter_mut().for_each(|word| *word = sorted[*word as usize].1);
        Ok(cliques)
    }

    fn add(&mut self, words: impl IntoIterator<Item = Word>) -> Result<()> {
        let before = self.members.len();
        self.members.try_extend(words)?;
        self.sizes.try_push((self.members.len() - before) as u32)
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Word]> {
        let mut rest = &self.members[..];
        self.sizes.iter().filter_map(move |&size| rest.split_off(..size as usize))
    }

    /// Adds every step from a word of `length` letters to one as long or shorter.
    fn add_length(
        &mut self,
        dictionary: &Dictionary,
        length: usize,
        rules: Rules,
        meter: &mut WorkMeter,
    ) -> Result<()> {
        let words = dictionary.of_length(length);
        if rules.add_remove && !dictionary.of_length(length.saturating_sub(1)).is_empty() {
            self.add_removals(dictionary, words, meter)?;
        }
        if words.len() < 2 {
            return Ok(());
        }
        let (mut alphabet, mut spelt) = (Alphabet::default(), reserved(words.len() * length)?);
        // A word's hash is a sum over its letters, so leaving one out is a subtraction.
        let term = |place: usize, letter: u32| scramble((place as u64) << 32 | u64::from(letter));
        let sum = |word: &[u32]| {
            word.iter()
                .enumerate()
                .fold(0u64, |sum, (at, &letter)| sum.wrapping_add(term(at, letter)))
        };
        let mut hashes = reserved(words.len())?;
        for (index, &word) in words.iter().enumerate() {
            alphabet.spell(dictionary.text(word), &mut spelt)?;
            hashes.push(sum(&spelt[index * length..]));
            meter.spend(length)?;
        }
        let row = |index: usize| index * length..(index + 1) * length;
        let mut groups = Groups { words, length, ..Groups::default() };
        // Words that differ only at `place` begin alike, and so lie in one run of the sorted list.
        // A run's table fits the processor's cache where the whole list's would not.
        let mut runs = Vec::from_iter(std::iter::once(0..words.len()));
        for place in 0..length {
            let letter = |index: usize| spelt[index * length + place];
            let hash = |i: usize| hashes[i].wrapping_sub(term(place, letter(i)));
            let alike = |i: usize, j: usize| {
                let pairs = spelt[row(i)].iter().zip(&spelt[row(j)]);
                pairs.filter(|(a, b)| a != b).count() == 1 && letter(i) != letter(j)
            };
            for run in &runs {
                groups.find(run.clone(), hash, alike, self, meter)?;
            }
            // A letter of several code points can sort between two words that begin alike.
            if !alphabet.has_compounds() {
                runs = split(&runs, letter, meter)?;
            }
        }
        if rules.anagrams {
            for word in spelt.chunks_mut(length) {
                word.sort_unstable();
                meter.spend(length)?;
            }
            let alike = |i, j| spelt[row(i)] == spelt[row(j)];
            groups.find(0..words.len(), |i| sum(&spelt[row(i)]), alike, self, meter)?;
        }
        Ok(())
    }

    fn add_removals(
        &mut self,
        dictionary: &Dictionary,
        words: &[Word],
        meter: &mut WorkMeter,
    ) -> Result<()> {
        let mut shortened = String::new();
        for &word in words {
            let (text, mut at, mut previous) = (dictionary.text(word), 0, "");
            for letter in letters(text) {
                // Either letter of a double gives the same word.
                if letter != previous {
                    shortened.clear();
                    shortened.extend([&text[..at], &text[at + letter.len()..]]);
                    if let Some(shorter) = dictionary.find_folded(&shortened)
                        && dictionary.length(shorter) + 1 == dictionary.length(word)
                    {
                        self.add([shorter, word])?;
                    }
                }
                (at, previous) = (at + letter.len(), letter);
                meter.spend(text.len())?;
            }
        }
        Ok(())
    }
}

/// Cuts the runs wherever `letter` changes, and keeps the pieces of two or more words.
fn split(
    runs: &[Range<usize>],
    letter: impl Fn(usize) -> u32,
    meter: &mut WorkMeter,
) -> Result<Vec<Range<usize>>> {
    let mut pieces = vec![];
    for run in runs {
        let mut first = run.start;
        for end in run.start + 1..=run.end {
            if end == run.end || letter(end) != letter(first) {
                pieces.try_extend((end - first > 1).then_some(first..end))?;
                first = end;
            }
        }
        meter.spend(run.len())?;
    }
    Ok(pieces)
}

/// A hash table that gathers words of one length into groups, in memory that is used again.
#[derive(Default)]
struct Groups<'a> {
    words: &'a [Word],
    length: usize,
    /// Half of a group's hash, and its latest word.
    slots: Vec<(u32, u32)>,
    /// For each word, the one before it in its group.
    earlier: Vec<u32>,
    /// The slots of the groups that have two or more words.
    shared: Vec<u32>,
}

impl Groups<'_> {
    /// Adds each set of two or more words of the run that are `alike`. Such words must hash alike.
    fn find(
        &mut self,
        run: Range<usize>,
        hash: impl Fn(usize) -> u64,
        alike: impl Fn(usize, usize) -> bool,
        cliques: &mut Cliques,
        meter: &mut WorkMeter,
    ) -> Result<()> {
        let Self { words, length, slots, earlier, shared } = self;
        let size = (run.len() * 3 / 2).next_power_of_two();
        slots.clear();
        slots.try_reserve(size)?;
        while slots.len() < size {
            slots.resize(size.min(slots.len() + CLEARED_AT_ONCE), (0, NONE));
            meter.spend(size.min(CLEARED_AT_ONCE))?;
        }
        earlier.clear();
        earlier.try_reserve(run.len())?;
        for index in run.clone() {
            let hash = hash(index);
            let (mut slot, check) = (hash as usize & (size - 1), (hash >> 32) as u32);
            while slots[slot].1 != NONE
                && !(slots[slot].0 == check && alike(slots[slot].1 as usize, index))
            {
                slot = (slot + 1) & (size - 1);
            }
            let (_, latest) = std::mem::replace(&mut slots[slot], (check, index as u32));
            if latest != NONE && earlier[latest as usize - run.start] == NONE {
                shared.try_push(slot as u32)?;
            }
            earlier.push(latest);
            meter.spend(*length)?;
        }
        for slot in shared.drain(..) {
            let (mut index, mut size) = (slots[slot as usize].1, 0);
            while index != NONE {
                cliques.members.try_push(words[index as usize])?;
                (index, size) = (earlier[index as usize - run.start], size + 1);
            }
            cliques.sizes.try_push(size)?;
            meter.spend(size as usize)?;
        }
        Ok(())
    }
}
