//! Scoring and dealing puzzles.

use std::sync::Arc;

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use super::dictionary::{PyDictionary, PyRules, paced};
use super::searches::ask;
use crate::words::dictionary::{Dictionary, Word};
use crate::words::{self, deal::Request};

#[pyfunction]
pub fn score(
    dictionary: &PyDictionary,
    rules: &PyRules,
    start: &Bound<'_, PyAny>,
    target: &Bound<'_, PyAny>,
) -> PyResult<Option<u32>> {
    ask(&dictionary.0, rules, [start, target], None, |query, meter| query.score(meter))
}

/// Pairs of words, kept as numbers because a whole pool can run to millions.
#[pyclass(module = "ladderlab._core.words", frozen)]
pub struct Deal {
    dictionary: Arc<Dictionary>,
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

/// `wanted` is the length, and the least and most of the par and of the score.
#[pyfunction]
pub fn deal(
    py: Python<'_>,
    dictionary: &PyDictionary,
    rules: &PyRules,
    wanted: (usize, (u32, u32), (u32, u32)),
    shunned: Vec<String>,
    seed: u64,
    count: usize,
) -> PyResult<Deal> {
    let (length, pars, scores) = wanted;
    let shunned = shunned.iter().filter_map(|typed| dictionary.0.find(typed)).collect();
    let request = Request { length, pars: pars.0..=pars.1, scores: scores.0..=scores.1, shunned };
    let pairs =
        paced(py, |meter| words::deal::deal(&dictionary.0, rules.0, &request, seed, count, meter))?;
    Ok(Deal { dictionary: dictionary.0.clone(), pairs })
}
