//! What to tell a player about a fault or an unknown word.

use thousands::Separable;

use super::entries::Reasons;
use super::rules::Rules;
use super::verify::{Change, Fault};

impl Fault<'_> {
    /// The name by which programs know it.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Empty { .. } | Self::WrongStart { .. } => "wrong_start",
            Self::WrongEnd { .. } => "wrong_end",
            Self::NotAWord { .. } => "not_a_word",
            Self::NotAllowed { .. } => "not_allowed",
            Self::TooLong { .. } => "too_long",
            Self::NotOneStep { .. } => "not_one_step",
        }
    }

    /// `quote` makes a player's text short and safe to print.
    pub fn message<E>(
        &self,
        rules: Rules,
        quote: impl Fn(&str) -> Result<String, E>,
    ) -> Result<String, E> {
        Ok(match *self {
            Self::Empty { start } => {
                let start = start.map_or(Ok("a word".into()), quote)?;
                format!("The ladder is empty. Begin it with {start}.")
            }
            Self::WrongStart { start, word } => {
                format!("The ladder must start on {}, not on {}.", quote(start)?, quote(word)?)
            }
            Self::WrongEnd { target, word: None } => {
                format!("The ladder must end on {}.", quote(target)?)
            }
            Self::WrongEnd { target, word: Some(word) } => {
                format!("The ladder must end on {}, not on {}.", quote(target)?, quote(word)?)
            }
            Self::NotAWord { word: "" } => "This rung is blank.".into(),
            Self::NotAWord { word } => format!("{} is not in the dictionary.", quote(word)?),
            Self::NotAllowed { word, reasons } => {
                format!("{} is {}, so it is not allowed here.", quote(word)?, described(reasons))
            }
            Self::TooLong { word, letters, most } => {
                format!("{} has {letters} letters. The most allowed is {most}.", quote(word)?)
            }
            Self::NotOneStep { before, word, change } => {
                let wrong = wrong_step(&quote(before)?, &quote(word)?, change);
                format!("{wrong}. {}.", how_to_step(rules))
            }
        })
    }
}

fn wrong_step(before: &str, word: &str, change: Change) -> String {
    let resizes = |verb, letters: usize, only| {
        let more = if only { "" } else { " and makes another change too" };
        format!("{verb} {}{more}", counted(letters, "letter"))
    };
    let does = match change {
        Change::Nothing => return format!("{word} is the same as the word before it"),
        Change::Replaces(letters) => format!("changes {letters} letters"),
        Change::Rearranges => "moves the letters around".into(),
        Change::Adds { letters, only } => resizes("adds", letters, only),
        Change::Removes { letters, only } => resizes("takes away", letters, only),
    };
    format!("From {before} to {word} {does}")
}

fn how_to_step(rules: Rules) -> String {
    let change = if rules.add_remove { "Change, add or take away" } else { "Change" };
    let anagram = if rules.anagrams { ", or move the letters around" } else { "" };
    format!("{change} just one letter{anagram}")
}

/// Says that a word is not in the dictionary, what would let it in, and what may have been meant.
pub fn unknown_word(quoted: &str, reasons: Reasons, suggestions: &[&str]) -> String {
    let mut message = format!("{quoted} is not in the dictionary");
    if reasons != Reasons::NONE {
        let remedy = |name| match name {
            "rare" => "raise level".into(),
            tag => format!("allow '{tag}'"),
        };
        let remedies: Vec<String> = reasons.names().into_iter().map(remedy).collect();
        let (what, remedies) = (described(reasons), remedies.join(" and "));
        message += &format!(": it is {what} ({remedies} to let it in)");
    }
    if !suggestions.is_empty() {
        message += &format!(". Did you mean {}?", suggestions.join(", "));
    }
    message
}

pub fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", number.separate_with_commas(), if number == 1 { "" } else { "s" })
}

/// Ends the sentence "It is ..." for a word that is kept out.
fn described(reasons: Reasons) -> String {
    let phrase = |name| match name {
        "proper" => "a proper noun",
        "abbreviation" => "an abbreviation",
        "dialect" => "a dialect word",
        "archaic" => "archaic (no longer in use)",
        "digits" => "written with digits",
        "rare" => "too rare",
        adjective => adjective,
    };
    reasons.names().into_iter().map(phrase).collect::<Vec<_>>().join(" and ")
}
