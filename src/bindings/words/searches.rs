//! The searches.

use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyTuple};

use super::arguments::{Any, int32_bytes, metered, pause_now_and_then, user_list, with_progress};
use super::dictionary::{PyDictionary, PyRules};
use super::strings::{tuple, word};
use crate::bindings::callbacks::{call, iterate};
use crate::error::{Error, Result};
use crate::memory::{TryGrow, collected};
use crate::words;
use crate::words::dictionary::{Dictionary, Word};
use crate::words::distances::MAX_PAIRS;
use crate::words::indexed::IndexedDictionary;
use crate::words::query::Query;
use crate::work_meter::WorkMeter;

/// Asks a question about the ladders between two words.
pub fn ask<T: Send>(
    dictionary: &IndexedDictionary,
    rules: &PyRules,
    [start, target]: [Any; 2],
    avoid: Option<Any>,
    progress: Option<Any>,
    question: impl FnOnce(&Query, &mut WorkMeter) -> Result<T> + Send,
) -> PyResult<T> {
    let ends = [word(dictionary, start)?, word(dictionary, target)?];
    let avoid = avoid.map(|avoid| user_list("avoid", avoid)).transpose()?;
    let query = Query::new(dictionary, rules.0, ends, avoid.as_ref())?;
    // Taking the GIL back can take far longer than a small search.
    if progress.is_none() && query.is_quick() {
        return Ok(question(&query, &mut WorkMeter::unmonitored())?);
    }
    metered(start.py(), progress, |meter| {
        query.prepare(meter)?;
        question(&query, meter)
    })
}

#[pyfunction]
pub fn solve<'py>(
    dictionary: &PyDictionary,
    rules: &PyRules,
    start: Any<'_, 'py>,
    target: Any<'_, 'py>,
    avoid: Option<Any>,
    progress: Option<Any>,
) -> PyResult<Option<Bound<'py, PyTuple>>> {
    let ladder = ask(&dictionary.0, rules, [start, target], avoid, progress, |query, meter| {
        query.solve(meter)
    })?;
    ladder.map(|ladder| dictionary.1.tuple(start.py(), &dictionary.0, &ladder)).transpose()
}

/// The count's bytes, most significant first.
#[pyfunction]
pub fn count_shortest<'py>(
    dictionary: &PyDictionary,
    rules: &PyRules,
    start: Any<'_, 'py>,
    target: Any<'_, 'py>,
    avoid: Option<Any>,
    progress: Option<Any>,
) -> PyResult<Bound<'py, PyBytes>> {
    let count = ask(&dictionary.0, rules, [start, target], avoid, progress, |query, meter| {
        query.count(meter)
    })?;
    Ok(PyBytes::new(start.py(), &count.to_bytes_be()))
}

#[pyclass(module = "ladderlab._core.words", frozen)]
pub struct Ladders {
    dictionary: Arc<IndexedDictionary>,
    /// Never held while Python runs.
    ladders: Mutex<words::shortest_path_dag::Ladders>,
}

#[pymethods]
impl Ladders {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__<'py>(this: &Bound<'py, Self>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        // `list()` would run on through an endless supply without ever looking for Ctrl-C.
        this.py().check_signals()?;
        let Self { dictionary, ladders } = this.get();
        let mut ladders = ladders.lock().expect("no step panics");
        let ladder = ladders.next_ladder()?.map(|words| collected(words.iter().copied()));
        drop(ladders);
        ladder.transpose()?.map(|ladder| tuple(this.py(), dictionary, &ladder)).transpose()
    }
}

#[pyfunction]
pub fn all_shortest(
    dictionary: &PyDictionary,
    rules: &PyRules,
    start: Any,
    target: Any,
    avoid: Option<Any>,
    progress: Option<Any>,
) -> PyResult<Ladders> {
    let ladders = ask(&dictionary.0, rules, [start, target], avoid, progress, |query, meter| {
        query.all(meter)
    })?;
    Ok(Ladders { dictionary: dictionary.0.clone(), ladders: Mutex::new(ladders) })
}

#[pyfunction]
pub fn neighbors<'py>(
    dictionary: &PyDictionary,
    rules: &PyRules,
    word: Any<'_, 'py>,
    progress: Option<Any>,
) -> PyResult<Bound<'py, PyTuple>> {
    let found = ask(&dictionary.0, rules, [word; 2], None, progress, |query, meter| {
        query.first_steps(meter)
    })?;
    tuple(word.py(), &dictionary.0, &found)
}

/// Reads a pair, and hands anything but a tuple of two to `as_pair` to convert or refuse.
fn pair(dictionary: &Dictionary, value: Any, as_pair: Any) -> PyResult<[Word; 2]> {
    let both = |pair: &Bound<'_, PyTuple>| {
        let end = |index| word(dictionary, &*pair.get_borrowed_item(index)?);
        Ok([end(0)?, end(1)?])
    };
    match value.cast::<PyTuple>() {
        Ok(pair) if pair.len() == 2 => both(pair),
        _ => both(call(as_pair, (value,))?.cast()?),
    }
}

/// The bytes of an array of `i32`.
#[pyfunction]
pub fn distances<'py>(
    dictionary: &PyDictionary,
    rules: &PyRules,
    pairs: Any<'_, 'py>,
    as_pair: Any,
    threads: usize,
    progress: Option<Any>,
) -> PyResult<Bound<'py, PyByteArray>> {
    let (py, mut found) = (pairs.py(), vec![]);
    for (index, value) in iterate(pairs)?.enumerate() {
        if index == MAX_PAIRS {
            let millions = MAX_PAIRS / 1_000_000;
            Err(Error::Limit(format!("pairs has more than the limit of {millions} million")))?;
        }
        found.try_push(pair(&dictionary.0, &value?, as_pair)?)?;
        pause_now_and_then(py, index)?;
    }
    let steps = with_progress(py, progress, found.len(), |monitor| {
        words::distances::distances(&dictionary.0, &found, rules.0, threads, monitor)
    })?;
    int32_bytes(py, &steps)
}

/// Words, edges, components, isolated words, the longest ladder and the counts by distance.
type Figures<'py> = (usize, u64, usize, usize, Bound<'py, PyTuple>, Vec<u64>);

#[pyfunction]
pub fn survey<'py>(
    py: Python<'py>,
    dictionary: &PyDictionary,
    rules: &PyRules,
    length: usize,
    threads: usize,
    progress: Option<Any>,
) -> PyResult<Figures<'py>> {
    let lengths = if rules.0.add_remove { 1..=length } else { length..=length };
    let total = lengths.map(|length| dictionary.0.of_length(length).len()).sum();
    let found = with_progress(py, progress, total, |monitor| {
        words::survey::survey(&dictionary.0, length, rules.0, threads, monitor)
    })?;
    let longest = tuple(py, &dictionary.0, &found.longest)?;
    Ok((found.words, found.edges, found.components, found.isolated, longest, found.distance_counts))
}
