//! Python's strings as words, and words as Python's strings.

use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use super::arguments::{Any, metered, quote, text};
use crate::bindings::callbacks::call;
use crate::memory::{collected, reserved};
use crate::words::dictionary::{Dictionary, Word};
use crate::words::near_misses::near_misses;
use crate::words::{messages, spelling};

pyo3::import_exception!(ladderlab._errors, UnknownWordError);

const SMALL_TUPLE: usize = 60;

/// The word that `value` spells, or else `UnknownWordError`.
#[inline]
pub fn word(dictionary: &Dictionary, value: Any) -> PyResult<Word> {
    let typed = text("a word", value)?;
    match dictionary.find(typed) {
        Some(word) => Ok(word),
        None => Err(unknown_word(value.py(), dictionary, &dictionary.spelt(typed))?),
    }
}

#[cold]
fn unknown_word(py: Python<'_>, dictionary: &Dictionary, folded: &str) -> PyResult<PyErr> {
    let near = match folded {
        "" => vec![],
        _ => metered(py, None, |meter| near_misses(dictionary, folded, meter))?,
    };
    let suggestions: Vec<_> = near.iter().map(|&word| dictionary.text(word)).collect();
    let reasons = dictionary.reasons_against(folded);
    let message = messages::unknown_word(&quote(py, folded)?, reasons, &suggestions);
    let arguments = (message, string(py, folded)?, suggestions);
    Ok(PyErr::from_value(call(&py.get_type::<UnknownWordError>(), arguments)?))
}

/// Raises `MemoryError` where PyO3's own conversion would panic.
pub fn string<'py>(py: Python<'py>, text: &str) -> PyResult<Bound<'py, PyString>> {
    PyString::from_bytes(py, text.as_bytes())
}

pub fn tuple<'py>(
    py: Python<'py>,
    dictionary: &Dictionary,
    words: &[Word],
) -> PyResult<Bound<'py, PyTuple>> {
    tuple_of(py, words, |&word| string(py, dictionary.text(word)))
}

pub fn tuple_of<'py, T>(
    py: Python<'py>,
    items: &[T],
    mut to_string: impl FnMut(&T) -> PyResult<Bound<'py, PyString>>,
) -> PyResult<Bound<'py, PyTuple>> {
    // `PyTuple::new` is quicker, but panics if memory runs out.
    if items.len() > SMALL_TUPLE {
        let list = PyList::empty(py);
        items.iter().try_for_each(|item| list.append(to_string(item)?))?;
        return list.as_sequence().to_tuple();
    }
    let mut strings = reserved(items.len())?;
    for item in items {
        strings.push(to_string(item)?);
    }
    PyTuple::new(py, strings)
}

/// The strings of a dictionary's words that have been in an answer. Making them afresh would take
/// longer than looking a ladder up in a distance table.
#[derive(Default)]
pub struct StringCache(Mutex<Vec<Option<Py<PyString>>>>);

impl StringCache {
    /// Words with higher numbers are not kept, which bounds the memory.
    const WORDS: usize = 1 << 17;

    pub fn tuple<'py>(
        &self,
        py: Python<'py>,
        dictionary: &Dictionary,
        words: &[Word],
    ) -> PyResult<Bound<'py, PyTuple>> {
        // Never waits, so a forked child cannot hang here.
        let Ok(mut kept) = self.0.try_lock() else { return tuple(py, dictionary, words) };
        if kept.is_empty() {
            *kept = collected((0..dictionary.size().min(Self::WORDS)).map(|_| None))?;
        }
        tuple_of(py, words, |&word| match kept.get_mut(word as usize) {
            Some(Some(made)) => Ok(made.bind(py).clone()),
            Some(place) => {
                let made = string(py, dictionary.text(word))?;
                Ok(place.insert(made.unbind()).bind(py).clone())
            }
            None => string(py, dictionary.text(word)),
        })
    }
}

#[pyfunction]
pub fn fold(text: &str) -> String {
    spelling::fold(text).into_owned()
}

#[pyfunction]
pub fn letters(word: &str) -> PyResult<Vec<&str>> {
    Ok(collected(spelling::letters(word))?)
}
