//! Copies of a dictionary with words added and removed.

use rustc_hash::FxHashMap;

use super::dictionary::Dictionary;
use super::entries::{Entry, Reasons, check_word_size, sort_and_dedup};
use super::interner::Texts;
use super::language::Language;
use super::user_list::UserList;
use crate::error::Result;
use crate::memory::{TryGrow, reserved};
use crate::require;
use crate::work_meter::WorkMeter;

/// Removes words, then adds words, then keeps out every word above the level `rarest`.
pub struct Edit {
    pub removed: UserList,
    pub added: UserList,
    /// With none, a new word is common and one already accepted stays as it is.
    pub added_level: Option<u32>,
    pub rarest: u32,
}

/// Applies the edits in order. The copy is built once, however many there are.
pub fn edited(original: &Dictionary, edits: &[Edit], meter: &mut WorkMeter) -> Result<Dictionary> {
    let mut folded = reserved(edits.len())?;
    for edit in edits {
        folded.push((
            fold_removed(original, &edit.removed, meter)?,
            fold_added(original.language(), &edit.added, meter)?,
        ));
    }
    let mut draft = Draft { original, changed: FxHashMap::default(), rarest: u32::MAX };
    let mut rarest_added = 0;
    for (edit, (removed, added)) in edits.iter().zip(&folded) {
        draft.changed.try_reserve(removed.len() + added.len())?;
        for word in removed.iter() {
            if draft.accepts(word) {
                draft.changed.insert(word, None);
            }
            meter.spend(word.len())?;
        }
        for word in added.iter() {
            if edit.added_level.is_some() || !draft.accepts(word) {
                let level = edit.added_level.unwrap_or(original.common_level());
                rarest_added = rarest_added.max(level);
                draft.changed.insert(word, Some(Entry::new(word, level, Reasons::NONE)));
            }
            meter.spend(word.len())?;
        }
        draft.rarest = draft.rarest.min(edit.rarest);
        if edit.rarest >= rarest_added {
            continue; // Going over every changed word for each edit would be quadratic.
        }
        rarest_added = edit.rarest;
        for entry in draft.changed.values_mut().flatten() {
            *entry = entry.up_to(edit.rarest);
            meter.spend(1)?;
        }
    }
    draft.build(meter)
}

struct Draft<'a> {
    original: &'a Dictionary,
    /// The words that edits have named. A removed one has no entry.
    changed: FxHashMap<&'a str, Option<Entry<'a>>>,
    /// The highest level kept among all other words.
    rarest: u32,
}

impl Draft<'_> {
    fn accepts(&self, folded: &str) -> bool {
        match self.changed.get(folded) {
            Some(entry) => entry.is_some_and(|entry| entry.kept_out == Reasons::NONE),
            None => (self.original.find_folded(folded))
                .is_some_and(|word| self.original.level(word) <= self.rarest),
        }
    }

    fn build(&self, meter: &mut WorkMeter) -> Result<Dictionary> {
        let mut entries = vec![];
        for entry in self.original.entries() {
            if !self.changed.contains_key(entry.word) {
                entries.try_push(entry.up_to(self.rarest))?;
            }
            meter.spend(1)?;
        }
        entries.try_extend(self.changed.values().flatten().copied())?;
        let (common_level, language) = (self.original.common_level(), *self.original.language());
        let copy =
            Dictionary::new(&sort_and_dedup(entries, meter)?, common_level, language, meter)?;
        Ok(copy.never_showing(self.original.never_shown.clone()))
    }
}

/// Text too long to be a word is in no dictionary, and so is passed over.
fn fold_removed(original: &Dictionary, removed: &UserList, meter: &mut WorkMeter) -> Result<Texts> {
    let mut words = Texts::default();
    for typed in removed.iter().filter(|typed| check_word_size(typed.trim()).is_ok()) {
        words.push(&original.spelt(typed))?;
        meter.spend(typed.len() + 1)?;
    }
    Ok(words)
}

fn fold_added(language: &Language, added: &UserList, meter: &mut WorkMeter) -> Result<Texts> {
    let mut words = Texts::default();
    for typed in added.iter() {
        check_word_size(typed.trim())?;
        let word = language.fold(typed);
        check_word_size(&word)?;
        require!(
            language.is_word(&word),
            "cannot add {typed:?}: a word has only letters, digits and hyphens"
        );
        words.push(&word)?;
        meter.spend(typed.len())?;
    }
    Ok(words)
}
