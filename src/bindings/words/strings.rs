//! Python's strings as words, and words as Python's strings.

use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use super::arguments::{Any, metered, quote, text};
use crate::memory::{collected, reserved};
use crate::words::dictionary::{Dictionary, Word};
use crate::words::near_misses::near_misses;
use crate::words::{messages, spelling};

pyo3::import_exception!(ladderlab._errors, UnknownWordError);

/// The word that `value` spells, or else `UnknownWordError`.
#[inline]
pub fn word(dictionary: &Dictionary, value: Any) -> PyResult<Word> {
    let typed = text("a word", value)?;
    match dictionary.find(typed) {
        Some(word) => Ok(word),
        None => Err(unknown_word(value.py(), dictionary, &spelling::fold(typed))?),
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
    Ok(PyErr::from_value(py.get_type::<UnknownWordError>().call1(arguments)?))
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
    let mut strings = reserved(words.len())?;
    for &word in words {
        strings.push(string(py, dictionary.text(word))?);
    }
    PyTuple::new(py, strings)
}

#[pyfunction]
pub fn fold(text: &str) -> String {
    spelling::fold(text).into_owned()
}

#[pyfunction]
pub fn letters(word: &str) -> PyResult<Vec<&str>> {
    Ok(collected(spelling::letters(word))?)
}
