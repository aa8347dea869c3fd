//! Groups of words that are all one step from each other, found without comparing all pairs.

use super::dictionary::{Dictionary, Word};
use super::pace::Pace;
use super::rules::Rules;
use super::spelling::{Alphabet, letters, scramble};
use crate::error::Result;

const NONE: u32 = u32::MAX;

/// No two words share more than one clique, so no step is found twice.
#[derive(Default)]
pub struct Cliques {
    members: Vec<Word>,
    sizes: Vec<u32>,
}

impl Cliques {
    pub fn iter(&self) -> impl Iterator<Item = &[Word]> {
        let mut rest = &self.members[..];
        self.sizes.iter().filter_map(move |&size| rest.split_off(..size as usize))
    }

    /// Adds every step from a word of `length` letters to one as long or shorter.
    pub fn add_length(
        &mut self,
        dictionary: &Dictionary,
        length: usize,
        rules: Rules,
        pace: &mut Pace,
    ) -> Result<()> {
        let words = dictionary.of_length(length);
        if rules.add_remove && !dictionary.of_length(length.saturating_sub(1)).is_empty() {
            self.add_removals(dictionary, words, pace)?;
        }
        if words.len() < 2 {
            return Ok(());
        }
        let (mut alphabet, mut spelt) = (Alphabet::default(), vec![]);
        // A word's hash is a sum over its letters, so leaving one out is a subtraction.
        let term = |place: usize, letter: u32| scramble((place as u64) << 32 | u64::from(letter));
        let sum = |word: &[u32]| {
            word.iter()
                .enumerate()
                .fold(0u64, |sum, (at, &letter)| sum.wrapping_add(term(at, letter)))
        };
        let mut hashes = Vec::with_capacity(words.len());
        for (index, &word) in words.iter().enumerate() {
            alphabet.spell(dictionary.text(word), &mut spelt);
            hashes.push(sum(&spelt[index * length..]));
            pace.spend(length)?;
        }
        let row = |index: usize| index * length..(index + 1) * length;
        for place in 0..length {
            let hash = |i: usize| hashes[i].wrapping_sub(term(place, spelt[i * length + place]));
            let alike = |i: usize, j: usize| {
                let pairs = spelt[row(i)].iter().zip(&spelt[row(j)]);
                pairs.filter(|(a, b)| a != b).count() == 1
                    && spelt[i * length + place] != spelt[j * length + place]
            };
            self.add_groups(words, hash, alike, length, pace)?;
        }
        if rules.anagrams {
            for word in spelt.chunks_mut(length) {
                word.sort_unstable();
                pace.spend(length)?;
            }
            let alike = |i, j| spelt[row(i)] == spelt[row(j)];
            self.add_groups(words, |i| sum(&spelt[row(i)]), alike, length, pace)?;
        }
        Ok(())
    }

    /// Adds each set of two or more words that are `alike`. Such words must hash alike.
    fn add_groups(
        &mut self,
        words: &[Word],
        hash: impl Fn(usize) -> u64,
        alike: impl Fn(usize, usize) -> bool,
        length: usize,
        pace: &mut Pace,
    ) -> Result<()> {
        // A slot holds half a hash and the latest word of its group, which leads to the others.
        let mut slots = vec![(0, NONE); (words.len() * 2).next_power_of_two()];
        let mask = slots.len() - 1;
        let (mut earlier, mut shared) = (Vec::with_capacity(words.len()), vec![]);
        for index in 0..words.len() {
            let hash = hash(index);
            let (mut slot, check) = (hash as usize & mask, (hash >> 32) as u32);
            while slots[slot].1 != NONE
                && !(slots[slot].0 == check && alike(slots[slot].1 as usize, index))
            {
                slot = (slot + 1) & mask;
            }
            let (_, latest) = std::mem::replace(&mut slots[slot], (check, index as u32));
            if latest != NONE && earlier[latest as usize] == NONE {
                shared.push(slot);
            }
            earlier.push(latest);
            pace.spend(length)?;
        }
        for slot in shared {
            let (mut index, before) = (slots[slot].1, self.members.len());
            while index != NONE {
                self.members.push(words[index as usize]);
                index = earlier[index as usize];
            }
            self.sizes.push((self.members.len() - before) as u32);
            pace.spend(self.members.len() - before)?;
        }
        Ok(())
    }

    fn add_removals(
        &mut self,
        dictionary: &Dictionary,
        words: &[Word],
        pace: &mut Pace,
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
                        self.members.extend([shorter, word]);
                        self.sizes.push(2);
                    }
                }
                (at, previous) = (at + letter.len(), letter);
                pace.spend(text.len())?;
            }
        }
        Ok(())
    }
}
