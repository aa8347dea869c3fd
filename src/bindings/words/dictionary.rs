//! Dictionaries and rules.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use super::arguments::{Any, frequency, metered, pause_now_and_then, user_list};
use super::strings::{StringCache, string, tuple, word};
use crate::bindings::callbacks::iterate;
use crate::memory::TryGrow;
use crate::words::dictionary::{Dictionary, Word};
use crate::words::edits::{Edit, edited};
use crate::words::entries::{Reasons, read_listing, sort_and_dedup};
use crate::words::indexed::IndexedDictionary;
use crate::words::language::Language;
use crate::words::rules::Rules;

#[pyclass(name = "Rules", module = "ladderlab._core.words", frozen)]
pub struct PyRules(pub Rules);

#[pymethods]
impl PyRules {
    #[new]
    fn new(add_remove: bool, max_length: Option<usize>, anagrams: bool) -> Self {
        Self(Rules { add_remove, max_length, anagrams })
    }
}

#[pyclass(name = "Dictionary", module = "ladderlab._core.words", frozen)]
pub struct PyDictionary(pub Arc<IndexedDictionary>, pub StringCache);

impl From<Dictionary> for PyDictionary {
    fn from(dictionary: Dictionary) -> Self {
        Self(Arc::new(IndexedDictionary::new(dictionary)), StringCache::default())
    }
}

/// A language's code, which may be empty, and whether accents are folded.
type LanguageFields = (String, bool);

/// Words added and their level, words removed, and the rarest level kept.
type EditFields<'py> = (Bound<'py, PyAny>, Option<u32>, Bound<'py, PyAny>, u32);

#[pymethods]
impl PyDictionary {
    /// Also returns each entry left out and its place, with the reasons if it is a word.
    #[staticmethod]
    fn from_entries<'py>(
        entries: Any<'_, 'py>,
        frequencies: Any,
        common: Option<Any>,
        allow: Vec<String>,
        language: LanguageFields,
        progress: Option<Any>,
    ) -> PyResult<(Self, Bound<'py, PyList>)> {
        let (py, list) = (entries.py(), user_list("words", entries)?);
        let common = common.map(|common| user_list("common", common)).transpose()?;
        let mut numbers = vec![];
        for (index, (entry, value)) in list.iter().zip(iterate(frequencies)?).enumerate() {
            numbers.try_push(frequency(entry, &value?)?)?;
            pause_now_and_then(py, index)?;
        }
        let allow = Reasons::named(allow.iter().map(String::as_str))?;
        let (dictionary, skips) = metered(py, progress, |meter| {
            list.to_dictionary(
                &numbers,
                common.as_ref(),
                allow,
                Language::new(&language.0, language.1),
                meter,
            )
        })?;
        let skipped = PyList::empty(py);
        for (index, (place, reasons)) in skips.into_iter().enumerate() {
            skipped.append((
                place,
                string(py, list.get(place))?,
                string(py, &reasons.names().join(", "))?,
            ))?;
            pause_now_and_then(py, index)?;
        }
        Ok((dictionary.into(), skipped))
    }

    #[staticmethod]
    fn from_listing(
        py: Python<'_>,
        listing: &str,
        allow: Vec<String>,
        common_level: u32,
        language: LanguageFields,
        never_shown: Vec<String>,
    ) -> PyResult<Self> {
        let language = Language::new(&language.0, language.1);
        let allow = Reasons::named(allow.iter().map(String::as_str))?;
        metered(py, None, |meter| {
            let entries = sort_and_dedup(read_listing(listing, allow, language, meter)?, meter)?;
            let dictionary = Dictionary::new(&entries, common_level, language, meter)?;
            Ok(dictionary.never_showing(never_shown).into())
        })
    }

    fn listing<'py>(&self, py: Python<'py>, with_kept_out: bool) -> PyResult<Bound<'py, PyString>> {
        let listing = metered(py, None, |meter| {
            let mut listing = String::new();
            let count = if with_kept_out { usize::MAX } else { self.0.size() };
            for entry in self.0.entries().take(count) {
                entry.list(&mut listing)?;
                meter.spend(entry.word.len())?;
            }
            Ok(listing)
        })?;
        string(py, &listing)
    }

    fn edited(
        &self,
        py: Python<'_>,
        edits: Vec<EditFields>,
        progress: Option<Any>,
    ) -> PyResult<Self> {
        let read = |(added, added_level, removed, rarest): EditFields| {
            let (added, removed) = (user_list("words", &added)?, user_list("words", &removed)?);
            Ok(Edit { removed, added, added_level, rarest })
        };
        let edits = edits.into_iter().map(read).collect::<PyResult<Vec<_>>>()?;
        metered(py, progress, |meter| Ok(edited(&self.0, &edits, meter)?.into()))
    }

    fn __len__(&self) -> usize {
        self.0.size()
    }

    fn __contains__(&self, value: Any) -> bool {
        let typed = value.cast::<PyString>().ok().and_then(|typed| typed.to_str().ok());
        typed.is_some_and(|typed| self.0.find(typed).is_some())
    }

    fn spelt<'py>(&self, py: Python<'py>, typed: &str) -> PyResult<Bound<'py, PyString>> {
        string(py, &self.0.spelt(typed))
    }

    /// Up to `count` words in order, from number `first`.
    fn words<'py>(
        &self,
        py: Python<'py>,
        first: Word,
        count: usize,
    ) -> PyResult<Bound<'py, PyTuple>> {
        tuple(py, &self.0, &(first..self.0.size() as Word).take(count).collect::<Vec<_>>())
    }

    fn never_shown<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        tuple(py, &self.0, &self.0.never_shown()?)
    }

    /// The words and those kept out.
    #[getter]
    fn entry_count(&self) -> usize {
        self.0.entry_count()
    }

    #[getter]
    fn has_numbers(&self) -> bool {
        self.0.has_numbers()
    }

    #[getter]
    fn common_level(&self) -> u32 {
        self.0.common_level()
    }

    fn level(&self, value: Any) -> PyResult<u32> {
        Ok(self.0.level(word(&self.0, value)?))
    }
}
