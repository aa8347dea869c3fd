//! Dictionaries and rules.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use super::strings::{pause_now_and_then, text, tuple, user_list, word};
use crate::bindings::calls::monitored;
use crate::error::Result;
use crate::words::dictionary::{Dictionary, Word};
use crate::words::entries::{Reasons, read_listing, settle};
use crate::words::near_misses::near_misses;
use crate::words::rules::Rules;
use crate::words::work_meter::WorkMeter;

/// Runs `work` without the GIL, answering signals.
pub fn paced<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&mut WorkMeter) -> Result<T> + Send,
) -> PyResult<T> {
    monitored(py, None, |monitor| work(&mut WorkMeter::new(monitor)))
}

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
pub struct PyDictionary(pub Arc<Dictionary>);

#[pymethods]
impl PyDictionary {
    /// Also returns each entry left out and its place, with the reasons if it is a word.
    #[staticmethod]
    fn from_entries<'py>(
        entries: &Bound<'py, PyAny>,
        frequencies: Vec<f64>,
        common: Option<&Bound<'py, PyAny>>,
        allow: Vec<String>,
    ) -> PyResult<(Self, Bound<'py, PyList>)> {
        let py = entries.py();
        let (list, common) = (user_list(entries)?, common.map(user_list).transpose()?);
        let allow = Reasons::named(allow.iter().map(String::as_str))?;
        let (dictionary, skips) =
            paced(py, |meter| list.to_dictionary(&frequencies, common.as_ref(), allow, meter))?;
        let skipped = PyList::empty(py);
        for (index, (place, reasons)) in skips.into_iter().enumerate() {
            skipped.append((place, list.get(place), reasons.names().join(", ")))?;
            pause_now_and_then(py, index)?;
        }
        Ok((Self(Arc::new(dictionary)), skipped))
    }

    #[staticmethod]
    fn from_listing(
        py: Python<'_>,
        listing: &str,
        allow: Vec<String>,
        common_level: u32,
    ) -> PyResult<Self> {
        let allow = Reasons::named(allow.iter().map(String::as_str))?;
        paced(py, |meter| {
            let entries = settle(read_listing(listing, allow, meter)?, meter)?;
            Ok(Self(Arc::new(Dictionary::new(&entries, common_level, meter)?)))
        })
    }

    fn listing(&self, py: Python<'_>, with_kept_out: bool) -> PyResult<String> {
        paced(py, |meter| {
            let mut listing = String::new();
            let count = if with_kept_out { usize::MAX } else { self.0.size() };
            for entry in self.0.entries().take(count) {
                entry.list(&mut listing);
                meter.spend(entry.word.len())?;
            }
            Ok(listing)
        })
    }

    fn edited(
        &self,
        added: &Bound<'_, PyAny>,
        added_level: Option<u32>,
        removed: &Bound<'_, PyAny>,
        rarest: u32,
    ) -> PyResult<Self> {
        let (py, added, removed) = (added.py(), user_list(added)?, user_list(removed)?);
        let edited =
            paced(py, |meter| self.0.edited((&added, added_level), &removed, rarest, meter));
        Ok(Self(Arc::new(edited?)))
    }

    fn __len__(&self) -> usize {
        self.0.size()
    }

    fn __contains__(&self, value: &Bound<'_, PyAny>) -> bool {
        text(value).is_some_and(|typed| self.0.find(typed).is_some())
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

    fn count_between(&self, shortest: usize, longest: usize) -> usize {
        let lengths = shortest..=longest.min(self.0.longest_length());
        lengths.map(|length| self.0.of_length(length).len()).sum()
    }

    #[getter]
    fn common_level(&self) -> u32 {
        self.0.common_level()
    }

    fn level(&self, value: &Bound<'_, PyAny>) -> PyResult<u32> {
        Ok(self.0.level(word(&self.0, value)?))
    }

    fn reasons_against(&self, folded: &str) -> Vec<&'static str> {
        self.0.reasons_against(folded).names()
    }

    fn near_misses<'py>(&self, py: Python<'py>, folded: &str) -> PyResult<Bound<'py, PyTuple>> {
        tuple(py, &self.0, &paced(py, |meter| near_misses(&self.0, folded, meter))?)
    }
}
