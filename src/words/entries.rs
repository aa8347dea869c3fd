//! Words on their way into a dictionary, and the listing in which they are stored.

use std::fmt::Write;

use super::language::Language;
use crate::error::{Error, Result};
use crate::memory::TryGrow;
use crate::work_meter::WorkMeter;

pub const MAX_WORDS: usize = 10_000_000;
pub const MAX_WORD_CHARACTERS: usize = 1_000;
/// Keeps every offset into the text, and into a graph's links, within 32 bits.
pub const MAX_TEXT_BYTES: usize = 1 << 29;

/// Why a word may be kept out. All but the last can be allowed by name.
pub const REASONS: [&str; 9] = [
    "proper",
    "abbreviation",
    "hyphenated",
    "slang",
    "dialect",
    "archaic",
    "offensive",
    "digits",
    "rare",
];

/// A set of [`REASONS`], a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reasons(u16);

impl Reasons {
    pub const NONE: Self = Self(0);
    pub const PROPER: Self = Self(1);
    pub const ABBREVIATION: Self = Self(1 << 1);
    pub const HYPHENATED: Self = Self(1 << 2);
    pub const DIGITS: Self = Self(1 << 7);
    pub const RARE: Self = Self(1 << 8);

    pub fn named<'a>(names: impl IntoIterator<Item = &'a str>) -> Result<Self> {
        names.into_iter().try_fold(Self::NONE, |set, name| {
            let bit = REASONS.iter().position(|&known| known == name);
            let bit = bit.ok_or_else(|| Error::Invalid(format!("{name:?} is not a tag")))?;
            Ok(set.with(Self(1 << bit)))
        })
    }

    pub fn names(self) -> Vec<&'static str> {
        (0..REASONS.len()).filter(|bit| self.0 >> bit & 1 == 1).map(|bit| REASONS[bit]).collect()
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// Ordered by word, and then with its most acceptable and commonest entry first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry<'a> {
    /// The word's first bytes, which decide most comparisons without reading the text.
    prefix: u64,
    pub word: &'a str,
    pub kept_out: Reasons,
    pub level: u32,
}

impl<'a> Entry<'a> {
    pub fn new(word: &'a str, level: u32, kept_out: Reasons) -> Self {
        let bytes = word.bytes().zip([56, 48, 40, 32, 24, 16, 8, 0]);
        let prefix = bytes.fold(0, |prefix, (byte, shift)| prefix | u64::from(byte) << shift);
        Self { prefix, word, kept_out, level }
    }

    /// The same entry, kept out as rare if its level is above `rarest`.
    pub fn up_to(self, rarest: u32) -> Self {
        let rare = if self.level > rarest { Reasons::RARE } else { Reasons::NONE };
        Self { kept_out: self.kept_out.with(rare), ..self }
    }

    /// Appends the line that [`read_listing`] reads.
    pub fn list(&self, listing: &mut String) -> Result<()> {
        let tags = self.kept_out.names().join(",");
        listing.try_reserve(self.word.len() + tags.len() + "\t4294967295\t\n".len())?;
        writeln!(listing, "{}\t{}\t{tags}", self.word, self.level)
            .expect("a String takes any text");
        Ok(())
    }
}

/// Reads lines of `word<TAB>level<TAB>tags`, whose words are already folded.
pub fn read_listing<'a>(
    listing: &'a str,
    allow: Reasons,
    language: Language,
    meter: &mut WorkMeter,
) -> Result<Vec<Entry<'a>>> {
    let read = |line: &'a str| {
        let (word, rest) = line.split_at(line.bytes().position(|byte| byte == b'\t')?);
        let digits = rest.bytes().skip(1).take_while(u8::is_ascii_digit).count();
        let (level, tags) = (rest[1..=digits].parse().ok()?, rest[digits + 1..].trim_ascii());
        let tags = match tags {
            "" => Reasons::NONE,
            _ => Reasons::named(tags.split(',')).ok()?,
        };
        is_folded_word(word, language).then(|| Entry::new(word, level, tags.without(allow)))
    };
    let mut entries = vec![];
    for line in listing.lines() {
        let not_listed = || Error::Invalid(format!("{:?} is not a listed word", brief(line)));
        entries.try_push(read(line).ok_or_else(not_listed)?)?;
        meter.spend(line.len())?;
    }
    Ok(entries)
}

fn is_folded_word(word: &str, language: Language) -> bool {
    let is_plain = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase());
    check_word_size(word).is_ok()
        && (is_plain || (language.is_word(word) && language.fold(word) == word))
}

fn brief(text: &str) -> String {
    text.chars().take(20).collect()
}

/// Sorts the entries and keeps the first for each word.
pub fn sort_and_dedup<'a>(
    entries: Vec<Entry<'a>>,
    meter: &mut WorkMeter,
) -> Result<Vec<Entry<'a>>> {
    let mut entries = meter.sorted(entries)?;
    entries.dedup_by(|a, b| a.prefix == b.prefix && a.word == b.word);
    Ok(entries)
}

pub fn check_word_size(word: &str) -> Result<()> {
    if word.len() <= MAX_WORD_CHARACTERS || word.chars().nth(MAX_WORD_CHARACTERS).is_none() {
        return Ok(());
    }
    let beginning = brief(word);
    Err(Error::Limit(format!(
        "the word that begins {beginning:?} is past the limit of {MAX_WORD_CHARACTERS} characters"
    )))
}

pub fn check_list_size(words: usize, bytes: usize) -> Result<()> {
    if words <= MAX_WORDS && bytes <= MAX_TEXT_BYTES {
        return Ok(());
    }
    let (millions, mebibytes) = (MAX_WORDS / 1_000_000, MAX_TEXT_BYTES >> 20);
    Err(Error::Limit(format!(
        "the list is past the limit of {millions} million words or {mebibytes} MiB of text"
    )))
}
