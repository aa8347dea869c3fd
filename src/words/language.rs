//! What a word list's language changes: its capitals, its letters, and which accents count.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::compose;

use super::spelling::{self, length};

const NON_JOINER: char = '\u{200c}';

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Script {
    #[default]
    Usual,
    /// Dotted and dotless i are two letters, each with its own capital.
    Turkic,
    /// A word may hold a zero-width non-joiner.
    Persian,
    /// A word may hold `l·l`.
    Catalan,
}

#[derive(Clone, Copy, Default)]
pub struct Language {
    script: Script,
    own_letters: &'static str,
    pub folds_accents: bool,
}

impl Language {
    /// `code` is an ISO 639 code in lower case. One that is not known here changes nothing.
    pub fn new(code: &str, folds_accents: bool) -> Self {
        let script = match code {
            "tr" | "az" => Script::Turkic,
            "fa" => Script::Persian,
            "ca" => Script::Catalan,
            _ => Script::Usual,
        };
        Self { script, own_letters: own_letters(code), folds_accents }
    }

    /// As [`spelling::fold`], with this language's capitals.
    #[inline]
    pub fn fold<'a>(&self, typed: &'a str) -> Cow<'a, str> {
        let respelt = match self.script {
            Script::Usual => return spelling::fold(typed),
            Script::Turkic => typed.nfc().collect::<String>().replace('İ', "i").replace('I', "ı"),
            Script::Persian => typed.trim().trim_matches(NON_JOINER).into(),
            Script::Catalan => typed.replace(['Ŀ', 'ŀ'], "l·"),
        };
        spelling::fold(&respelt).into_owned().into()
    }

    /// As [`spelling::is_word`], with the marks that this language writes inside a word.
    pub fn is_word(&self, folded: &str) -> bool {
        match self.script {
            Script::Persian => folded.split(NON_JOINER).all(spelling::is_word),
            Script::Catalan => spelling::is_word(&folded.replace("l·l", "ll")),
            Script::Usual | Script::Turkic => spelling::is_word(folded),
        }
    }

    /// A folded word as steps compare it: without its accents, if those are folded.
    #[inline]
    pub fn compared<'a>(&self, folded: &'a str) -> Cow<'a, str> {
        if !self.folds_accents || folded.is_ascii() {
            return folded.into();
        }
        let bare = without_accents(folded, |_, accented| {
            accented.is_some_and(|letter| self.own_letters.contains(letter))
        });
        // A stray accent can be all that keeps two characters from joining into one letter.
        if length(&bare) == length(folded) { bare.into() } else { folded.into() }
    }
}

/// A folded word with only what survives in capitals, where ß is SS and Greek has no accents.
pub fn as_capitals_show(folded: &str) -> Cow<'_, str> {
    let is_greek = |c: char| matches!(c, '\u{370}'..='\u{3ff}' | '\u{1f00}'..='\u{1fff}');
    if folded.is_ascii() || !folded.contains(|c| c == 'ß' || is_greek(c)) {
        return folded.into();
    }
    without_accents(folded, |base, _| !is_greek(base)).replace('ß', "ss").replace('ς', "σ").into()
}

/// `keeps` is given each accent's base, and the single character that the two make, if any.
fn without_accents(word: &str, keeps: impl Fn(char, Option<char>) -> bool) -> String {
    let (mut kept, mut base) = (String::new(), ' ');
    for character in word.nfd() {
        if !is_accent(character) {
            base = character;
        } else if !keeps(base, compose(base, character)) {
            continue;
        }
        kept.push(character);
    }
    kept.nfc().collect()
}

/// Latin, Greek and Cyrillic accents, and Hebrew and Arabic vowel points. Other marks, such as
/// the vowel signs of Indic scripts, spell the word.
fn is_accent(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36f}' | '\u{5b0}'..='\u{5bc}' | '\u{64b}'..='\u{652}')
}

/// The accented letters that a language counts as letters of their own.
fn own_letters(code: &str) -> &'static str {
    match code {
        "be" => "ёйў",
        "bg" | "ru" => "й",
        "bs" | "hr" | "sr" => "čćšž",
        "cs" => "čďňřšťž",
        "da" | "nb" | "nn" | "no" => "å",
        "de" => "äöü",
        "eo" => "ĉĝĥĵŝŭ",
        "es" | "eu" | "gl" => "ñ",
        "et" => "äõöšüž",
        "fi" | "sv" => "åäö",
        "hu" => "öőüű",
        "is" => "áéíóöúý",
        "lt" => "ąčęėįšųūž",
        "lv" => "āčēģīķļņšūž",
        "mk" => "ѓќ",
        "mt" => "ċġż",
        "pl" => "ąćęńóśźż",
        "ro" => "ăâîșşțţ",
        "sk" => "äčďľňôšťž",
        "sl" => "čšž",
        "sq" => "çë",
        "tr" | "az" => "çğöşü",
        "uk" => "їй",
        "vi" => "ăâêôơư",
        _ => "",
    }
}
