//! The folded form in which every word is stored, and its letters as a reader sees them.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

use crate::error::Result;
use crate::memory::TryGrow;

/// Typesetters' hyphens, which are held as the keyboard's.
const OTHER_HYPHENS: [char; 2] = ['\u{2010}', '\u{2011}'];

/// Trimmed, in lower case and in NFC.
#[inline]
pub fn fold(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte.is_ascii_lowercase()) { text.into() } else { fold_any(text) }
}

fn fold_any(text: &str) -> Cow<'_, str> {
    let text = text.trim();
    if !text.is_ascii() {
        text.to_lowercase().replace(OTHER_HYPHENS, "-").nfc().collect()
    } else if text.bytes().any(|byte| byte.is_ascii_uppercase()) {
        text.to_ascii_lowercase().into()
    } else {
        text.into()
    }
}

/// Whether folded text is letters, their marks and digits, with hyphens only between them.
pub fn is_word(folded: &str) -> bool {
    let is_letter = |c: char| c.is_ascii_digit() || (c.is_alphabetic() && !c.is_numeric());
    folded.split('-').all(|part| {
        part.starts_with(is_letter) && part.chars().all(|c| is_letter(c) || is_combining_mark(c))
    })
}

/// The dot of Catalan's `l·l` goes with the first l.
pub fn letters(word: &str) -> impl Iterator<Item = &str> {
    let mut rest = word;
    std::iter::from_fn(move || {
        let letter = if rest.starts_with("l·l") { "l·" } else { rest.graphemes(true).next()? };
        rest = &rest[letter.len()..];
        Some(letter)
    })
}

/// Whether each byte is one letter. That holds for ASCII, except that CR and LF join into one.
#[inline]
pub fn has_byte_letters(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii() && byte != b'\r')
}

pub fn length(word: &str) -> usize {
    if has_byte_letters(word) { word.len() } else { letters(word).count() }
}

/// Gives each letter a number: its code point, or a new one if it takes several.
#[derive(Default)]
pub struct Alphabet {
    compounds: FxHashMap<String, u32>,
}

impl Alphabet {
    /// Whether any letter spelt so far takes several code points.
    pub fn has_compounds(&self) -> bool {
        !self.compounds.is_empty()
    }

    /// Appends the numbers of a word's letters.
    pub fn spell(&mut self, word: &str, spelt: &mut Vec<u32>) -> Result<()> {
        if word.is_ascii() {
            return spelt.try_extend(word.bytes().map(u32::from));
        }
        for letter in letters(word) {
            let unused = char::MAX as u32 + 1 + self.compounds.len() as u32;
            self.compounds.try_reserve(1)?;
            spelt.try_push(match letter.parse::<char>() {
                Ok(single) => single.into(),
                Err(_) => match self.compounds.get(letter) {
                    Some(&known) => known,
                    None => *self.compounds.entry(letter.into()).or_insert(unused),
                },
            })?;
        }
        Ok(())
    }
}

/// SplitMix64's finaliser. The daily calendar depends on it, so it can never change.
pub fn scramble(key: u64) -> u64 {
    let z = key.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ (z >> 31)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_accented_letter_is_one_letter_however_it_is_typed() {
        assert_eq!(fold(" CAFE\u{301} "), "café");
        assert_eq!(length("q\u{301}a"), 2);
    }

    #[test]
    fn a_word_has_only_letters_marks_digits_and_inner_hyphens() {
        assert!(["x-ray", "b2", "1033", "कमल", "q\u{301}"].into_iter().all(is_word));
        assert!(!["", "-", "-ing", "a--b", "it's", "b²", "\u{301}a", "ⅷ"].into_iter().any(is_word));
    }
}
