//! A user's own list. Every entry is a word, unless capitals, hyphens or digits keep it out.

use std::cmp::Reverse;

use super::dictionary::Dictionary;
use super::entries::{Entry, Reasons, check_list_size, check_word_size, sort_and_dedup};
use super::interner::Texts;
use super::language::Language;
use crate::error::Result;
use crate::memory::{TryGrow, collected, filled, reserved};
use crate::work_meter::WorkMeter;

/// However long a list with frequencies is, about this many of its words are common.
const MOST_COMMON_WORDS: usize = 40_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Case {
    Lower,
    Title,
    Upper,
    /// Written in a script that has no capitals, or with digits, beside which they show nothing.
    Neither,
}

impl Case {
    fn of(text: &str) -> Self {
        let count = |is: fn(char) -> bool| text.chars().filter(|&c| is(c)).count();
        match (count(char::is_uppercase), count(char::is_lowercase)) {
            _ if has_digits(text) => Self::Neither,
            (0, 0) => Self::Neither,
            (0, _) => Self::Lower,
            (upper, lower) if upper > 1 && upper >= lower => Self::Upper,
            _ => Self::Title,
        }
    }
}

fn has_digits(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

/// The entries as they were given.
#[derive(Default)]
pub struct UserList(Texts);

/// The place in the list of an entry that was left out, and why; no reason means not a word.
pub type Skip = (usize, Reasons);

impl UserList {
    pub fn push(&mut self, entry: &str) -> Result<()> {
        check_list_size(self.0.len() + 1, self.0.bytes() + entry.len())?;
        self.0.push(entry)
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter()
    }

    pub fn get(&self, place: usize) -> &str {
        self.0.get(place)
    }

    /// `frequencies` is empty or has one number for each entry.
    pub fn to_dictionary(
        &self,
        frequencies: &[f64],
        common: Option<&UserList>,
        allow: Reasons,
        language: Language,
        meter: &mut WorkMeter,
    ) -> Result<(Dictionary, Vec<Skip>)> {
        let (mut folded, mut shapes, mut skips) = (Texts::default(), vec![], vec![]);
        for (place, entry) in self.iter().enumerate() {
            check_word_size(entry.trim())?;
            let word = language.fold(entry);
            check_word_size(&word)?;
            if language.is_word(&word) {
                folded.push(&word)?;
                shapes.try_push((place, Case::of(entry)))?;
            } else if !word.is_empty() {
                skips.try_push((place, Reasons::NONE))?;
            }
            meter.spend(entry.len() + 1)?;
        }

        let capitals_matter = is_mostly_lower_case(&shapes);
        let tiers = tiers(frequencies, meter)?;
        let (mut entries, mut doubtful) = (reserved(shapes.len())?, vec![]);
        for (index, (place, case)) in shapes.into_iter().enumerate() {
            let word = folded.get(index);
            let shown = match case {
                Case::Title if capitals_matter => Reasons::PROPER,
                Case::Upper if capitals_matter => Reasons::ABBREVIATION,
                _ => Reasons::NONE,
            };
            let hyphen = if word.contains('-') { Reasons::HYPHENATED } else { Reasons::NONE };
            let digits = if has_digits(word) { Reasons::DIGITS } else { Reasons::NONE };
            let kept_out = shown.with(hyphen).with(digits).without(allow);
            if kept_out != Reasons::NONE {
                doubtful.try_push((place, word, kept_out))?;
            }
            entries.push(Entry::new(word, tiers.get(place).copied().unwrap_or(0), kept_out));
            meter.spend(word.len())?;
        }

        let mut entries = sort_and_dedup(entries, meter)?;
        let mut common_level = rank(&mut entries)?;
        if let Some(common) = common {
            common_level = demote_uncommon(&mut entries, common, language, meter)?;
        }
        let dictionary = Dictionary::new(&entries, common_level, language, meter)?;
        // "Card" is not reported as skipped if "card" is listed too.
        for (place, word, kept_out) in doubtful {
            if dictionary.find_folded(word).is_none() {
                skips.try_push((place, kept_out))?;
            }
            meter.spend(word.len())?;
        }
        Ok((dictionary, meter.sorted(skips)?))
    }
}

fn is_mostly_lower_case(shapes: &[(usize, Case)]) -> bool {
    let count = |wanted| shapes.iter().filter(|(_, case)| *case == wanted).count();
    let (lower, title, upper) = (count(Case::Lower), count(Case::Title), count(Case::Upper));
    lower >= title + upper && lower > title.max(upper)
}

/// For each frequency, how many distinct frequencies are higher.
fn tiers(frequencies: &[f64], meter: &mut WorkMeter) -> Result<Vec<u32>> {
    // Floats compare as their bits do once the negative ones are negated.
    let ordered = |bits: i64| if bits < 0 { -(bits & i64::MAX) } else { bits };
    let keys = frequencies.iter().map(|frequency| Reverse(ordered(frequency.to_bits() as i64)));
    let sorted = meter.sorted(collected(keys.zip(0..))?)?;
    let mut tiers = filled(0, frequencies.len())?;
    for (tier, equal) in sorted.chunk_by(|a, b| a.0 == b.0).enumerate() {
        equal.iter().for_each(|&(_, place): &(_, usize)| tiers[place] = tier as u32);
        meter.spend(equal.len())?;
    }
    Ok(tiers)
}

/// Turns tiers into levels: one more than the number of accepted words that are more frequent.
/// Returns the highest common level, which takes in the more frequent half.
fn rank(entries: &mut [Entry]) -> Result<u32> {
    let mut tiers =
        filled(0, entries.iter().map(|entry| entry.level as usize + 1).max().unwrap_or(0))?;
    for entry in entries.iter().filter(|entry| entry.kept_out == Reasons::NONE) {
        tiers[entry.level as usize] += 1;
    }
    let halved = tiers.iter().sum::<usize>().min(2 * MOST_COMMON_WORDS);
    let (mut ahead, mut common_level) = (0, 1);
    for tier in &mut tiers {
        let words = std::mem::replace(tier, ahead + 1);
        // Words of equal frequency are all common if their middle one is in the first half.
        if words > 0 && 2 * ahead + words <= halved {
            common_level = ahead as u32 + 1;
        }
        ahead += words;
    }
    entries.iter_mut().for_each(|entry| entry.level = tiers[entry.level as usize] as u32);
    Ok(common_level)
}

/// Moves all but the `common` words to levels above every present one, and returns the boundary.
fn demote_uncommon(
    entries: &mut [Entry],
    common: &UserList,
    language: Language,
    meter: &mut WorkMeter,
) -> Result<u32> {
    let accepted = entries.iter().filter(|entry| entry.kept_out == Reasons::NONE);
    let boundary = accepted.map(|entry| entry.level).max().unwrap_or(1);
    let mut is_common = filled(false, entries.len())?;
    for word in common.iter() {
        check_word_size(word.trim())?;
        let word = language.fold(word);
        if let Ok(index) = entries.binary_search_by(|entry| entry.word.cmp(&word)) {
            is_common[index] = true;
        }
        meter.spend(word.len() + 1)?;
    }
    for (entry, _) in entries.iter_mut().zip(is_common).filter(|(_, is_common)| !is_common) {
        entry.level += boundary;
    }
    Ok(boundary)
}
