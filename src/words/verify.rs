//! Judging a ladder that someone wrote.

use super::dictionary::Dictionary;
use super::entries::Reasons;
use super::rules::Rules;
use super::spelling::{has_byte_letters, length, letters};
use crate::error::Result;
use crate::memory::{TryGrow, collected};
use crate::work_meter::WorkMeter;

/// What a ladder must do besides taking legal steps. The words are folded.
pub struct Goal<'a> {
    pub start: Option<&'a str>,
    pub target: Option<&'a str>,
    /// The ladder may stop short of the target, and may be empty.
    pub partial: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault<'a> {
    Empty { start: Option<&'a str> },
    WrongStart { start: &'a str, word: &'a str },
    WrongEnd { target: &'a str, word: Option<&'a str> },
    NotAWord { word: &'a str },
    NotAllowed { word: &'a str, reasons: Reasons },
    TooLong { word: &'a str, letters: usize, most: usize },
    NotOneStep { before: &'a str, word: &'a str, change: Change },
}

/// How one word differs from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Nothing,
    Replaces(usize),
    Rearranges,
    /// With `only`, the shorter word's letters are all in the longer, in order.
    Adds {
        letters: usize,
        only: bool,
    },
    Removes {
        letters: usize,
        only: bool,
    },
}

/// Every fault of a ladder of folded words, first to last, each with the index of its word.
pub fn faults<'a>(
    dictionary: &Dictionary,
    rules: Rules,
    ladder: &'a [impl AsRef<str>],
    Goal { start, target, partial }: Goal<'a>,
    meter: &mut WorkMeter,
) -> Result<Vec<(usize, Fault<'a>)>> {
    let mut faults = vec![];
    match (ladder.first().map(AsRef::as_ref), start) {
        (None, _) if !partial => faults.push((0, Fault::Empty { start })),
        (Some(word), Some(start)) if word != start => {
            faults.push((0, Fault::WrongStart { start, word }));
        }
        _ => {}
    }
    let (language, mut last) = (dictionary.language(), None);
    for (index, word) in ladder.iter().map(AsRef::as_ref).enumerate() {
        if dictionary.find_folded(word).is_none() {
            let fault = match dictionary.reasons_against(word) {
                Reasons::NONE => Fault::NotAWord { word },
                reasons => Fault::NotAllowed { word, reasons },
            };
            faults.try_push((index, fault))?;
        }
        if let Some(most) = rules.max_length.filter(|&most| length(word) > most) {
            faults.try_push((index, Fault::TooLong { word, letters: length(word), most }))?;
        }
        if let Some(before) = last.replace(word) {
            let change = Change::between(&language.compared(before), &language.compared(word))?;
            if !change.is_step(rules) {
                faults.try_push((index, Fault::NotOneStep { before, word, change }))?;
            }
        }
        meter.spend(word.len() + 1)?;
    }
    if let Some(target) = target.filter(|&target| !partial && last != Some(target)) {
        let index = ladder.len().saturating_sub(1);
        faults.try_push((index, Fault::WrongEnd { target, word: last }))?;
    }
    Ok(faults)
}

impl Change {
    fn between(before: &str, after: &str) -> Result<Self> {
        if has_byte_letters(before) && has_byte_letters(after) {
            return Self::between_letters(before.as_bytes(), after.as_bytes());
        }
        Self::between_letters(&collected(letters(before))?, &collected(letters(after))?)
    }

    fn between_letters<Letter: Ord>(before: &[Letter], after: &[Letter]) -> Result<Self> {
        let letters = before.len().abs_diff(after.len());
        if before.len() < after.len() {
            return Ok(Self::Adds { letters, only: is_subsequence(before, after) });
        }
        if before.len() > after.len() {
            return Ok(Self::Removes { letters, only: is_subsequence(after, before) });
        }
        Ok(match before.iter().zip(after).filter(|(old, new)| old != new).count() {
            0 => Self::Nothing,
            2.. if sorted(before)? == sorted(after)? => Self::Rearranges,
            replaced => Self::Replaces(replaced),
        })
    }

    fn is_step(self, rules: Rules) -> bool {
        match self {
            Self::Nothing => false,
            Self::Replaces(letters) => letters == 1,
            Self::Rearranges => rules.anagrams,
            Self::Adds { letters, only } | Self::Removes { letters, only } => {
                rules.add_remove && letters == 1 && only
            }
        }
    }
}

fn is_subsequence<Letter: Eq>(shorter: &[Letter], longer: &[Letter]) -> bool {
    let mut unread = longer.iter();
    shorter.iter().all(|letter| unread.any(|other| other == letter))
}

fn sorted<Letter: Ord>(word: &[Letter]) -> Result<Vec<&Letter>> {
    let mut letters = collected(word)?;
    letters.sort_unstable();
    Ok(letters)
}
