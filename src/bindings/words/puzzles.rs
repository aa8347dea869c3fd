//! Scoring and dealing puzzles.

use std::sync::Arc;

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use super::arguments::{Any, with_progress};
use super::dictionary::{PyDictionary, PyRules};
use super::searches::ask;
use crate::words::dictionary::Word;
use crate::words::indexed::IndexedDictionary;
use crate::words::work_meter::WorkMeter;
use crate::words::{self, deal::Request};

#[pyfunction]
pub fn score(
    dictionary: &PyDictionary,
    rules: &PyRules,
    start: Any,
    target: Any,
) -> PyResult<Option<u32>> {
    ask(&dictionary.0, rules, [start, target], None, None, |query, meter| query.score(meter))
}

/// Pairs of words, kept as numbers because a whole pool can run to millions.
#[pyclass(module = "ladderlab._core.words", frozen)]
pub struct Deal {
    dictionary: Arc<IndexedDictionary>,
    pairs: Vec<[Word; 2]>,
}

#[pymethods]
impl Deal {
    fn __len__(&self) -> usize {
        self.pairs.len()
    }

    fn pair(&self, turn: usize) -> PyResult<(&str, &str)> {
        let &[start, target] = self.pairs.get(turn).ok_or_else(|| PyIndexError::new_err(turn))?;
        Ok((self.dictionary.text(start), self.dictionary.text(target)))
    }
}

/// The length, the least and most of the par and of the score, and the words never to set.
type Wanted = (usize, (u32, u32), (u32, u32), Vec<String>);

#[pyfunction]
pub fn deal(
    py: Python<'_>,
    dictionary: &PyDictionary,
    rules: &PyRules,
    wanted: Wanted,
    seed: u64,
    count: usize,
    progress: Option<Any>,
) -> PyResult<Deal> {
    let (length, pars, scores, never_set) = wanted;
    let never_set = never_set.iter().filter_map(|typed| dictionary.0.find(typed)).collect();
    let request = Request { length, pars: pars.0..=pars.1, scores: scores.0..=scores.1, never_set };
    let pairs = with_progress(py, progress, count, |monitor| {
        let meter = &mut WorkMeter::new(monitor);
        words::deal::deal(&dictionary.0, rules.0, &request, seed, count, meter)
    })?;
    Ok(Deal { dictionary: dictionary.0.clone(), pairs })
}
