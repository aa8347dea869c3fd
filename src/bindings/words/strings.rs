//! Python's strings as words, and words as Python's strings.

use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::words::dictionary::{Dictionary, Word};
use crate::words::spelling;
use crate::words::user_list::UserList;

const ITEMS_BETWEEN_PAUSES: usize = 1 << 15;

pyo3::create_exception!(
    ladderlab._core.words,
    Missing,
    PyException,
    "Its argument is not what was wanted. The package works out what to tell the user."
);

pub fn missing(value: &Bound<'_, PyAny>) -> PyErr {
    Missing::new_err((value.clone().unbind(),))
}

pub fn text<'a>(value: &'a Bound<'_, PyAny>) -> Option<&'a str> {
    value.cast::<PyString>().ok()?.to_str().ok()
}

pub fn word(dictionary: &Dictionary, value: &Bound<'_, PyAny>) -> PyResult<Word> {
    text(value).and_then(|typed| dictionary.find(typed)).ok_or_else(|| missing(value))
}

/// In a long loop that needs the GIL, lets other threads run and signals be handled.
pub fn pause_now_and_then(py: Python<'_>, index: usize) -> PyResult<()> {
    if index % ITEMS_BETWEEN_PAUSES == ITEMS_BETWEEN_PAUSES - 1 {
        py.detach(|| ());
        py.check_signals()?;
    }
    Ok(())
}

pub fn user_list(entries: &Bound<'_, PyAny>) -> PyResult<UserList> {
    let mut list = UserList::default();
    for (index, entry) in entries.try_iter()?.enumerate() {
        let entry = entry?;
        list.push(text(&entry).ok_or_else(|| missing(&entry))?)?;
        pause_now_and_then(entries.py(), index)?;
    }
    Ok(list)
}

pub fn tuple<'py>(
    py: Python<'py>,
    dictionary: &Dictionary,
    words: &[Word],
) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, words.iter().map(|&word| dictionary.text(word)))
}

#[pyfunction]
pub fn fold(text: &str) -> String {
    spelling::fold(text).into_owned()
}

#[pyfunction]
pub fn letters(word: &str) -> Vec<&str> {
    spelling::letters(word).collect()
}
