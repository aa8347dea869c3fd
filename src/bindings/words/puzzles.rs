//! Setting, answering and grading puzzles.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use super::arguments::{Any, metered, pause_now_and_then, user_list, with_progress};
use super::dictionary::{PyDictionary, PyRules};
use super::searches::ask;
use super::strings::{tuple, word};
use crate::memory::collected;
use crate::words::answer::Puzzle;
use crate::words::dictionary::{Dictionary, Word};
use crate::words::grade::Difficulty;
use crate::words::setter::Setter;
use crate::words::vocabulary::Vocabulary;
use crate::words::{self, spelling::length};
use crate::work_meter::WorkMeter;

/// For use only with the dictionary that it was made from, or an equal one.
#[pyclass(name = "Vocabulary", module = "ladderlab._core.words", frozen)]
pub struct PyVocabulary(Arc<Vocabulary>);

#[pymethods]
impl PyVocabulary {
    #[new]
    fn new(dictionary: &PyDictionary, rungs: Any, ends: Any) -> PyResult<Self> {
        let py = rungs.py();
        let (rungs, ends) = (user_list("vocabulary", rungs)?, user_list("vocabulary", ends)?);
        let vocabulary =
            metered(py, None, |meter| Vocabulary::new(&dictionary.0, &rungs, &ends, meter))?;
        Ok(Self(Arc::new(vocabulary)))
    }
}

/// A solution and its score.
type Solved<'py> = (Bound<'py, PyTuple>, u32);

#[pyfunction]
pub fn answer<'py>(
    dictionary: &PyDictionary,
    rules: &PyRules,
    vocabulary: Option<&PyVocabulary>,
    ends: [Bound<'py, PyAny>; 2],
    spared: Any,
    progress: Option<Any>,
) -> PyResult<Option<Solved<'py>>> {
    let vocabulary = vocabulary.map(|vocabulary| &*vocabulary.0);
    let spared = known_words(&dictionary.0, spared)?;
    let found = ask(&dictionary.0, rules, ends.each_ref(), None, progress, |query, meter| {
        words::answer::answer(query, vocabulary, &spared, meter)
    })?;
    found.map(|puzzle| solved(ends[0].py(), &dictionary.0, &puzzle)).transpose()
}

/// A puzzle's vocabulary, its solution, and the words that may be shown because a user chose them.
type PuzzleFields<'py> = (Option<PyRef<'py, PyVocabulary>>, Bound<'py, PyAny>, Bound<'py, PyAny>);

#[pyfunction]
pub fn hint_route<'py>(
    dictionary: &PyDictionary,
    rules: &PyRules,
    ends: [Bound<'py, PyAny>; 2],
    avoid: Option<Any>,
    puzzle: Option<PuzzleFields>,
    progress: Option<Any>,
) -> PyResult<Option<Bound<'py, PyTuple>>> {
    let (vocabulary, solution, spared) = match &puzzle {
        Some((vocabulary, solution, spared)) => (
            vocabulary.as_ref().map(|vocabulary| &*vocabulary.0),
            known_words(&dictionary.0, solution)?,
            known_words(&dictionary.0, spared)?,
        ),
        None => Default::default(),
    };
    let found = ask(&dictionary.0, rules, ends.each_ref(), avoid, progress, |query, meter| {
        words::answer::hint_route(query, vocabulary, &solution, &spared, meter)
    })?;
    found.map(|route| dictionary.1.tuple(ends[0].py(), &dictionary.0, &route)).transpose()
}

fn known_words(dictionary: &Dictionary, ladder: Any) -> PyResult<Vec<Word>> {
    Ok(collected(user_list("ladder", ladder)?.iter().filter_map(|word| dictionary.find(word)))?)
}

fn solved<'py>(py: Python<'py>, dictionary: &Dictionary, puzzle: &Puzzle) -> PyResult<Solved<'py>> {
    Ok((tuple(py, dictionary, &puzzle.solution)?, puzzle.score))
}

#[pyfunction]
pub fn difficulty(start: &str, target: &str, score: u64) -> &'static str {
    Difficulty::of(length(start).max(length(target)), score).name()
}

#[pyclass(name = "Setter", module = "ladderlab._core.words", frozen)]
pub struct PySetter(Setter);

/// The start and the target where they are fixed, and the related pairs if only they may be set.
type Pairs<'py> = (Option<Bound<'py, PyAny>>, Option<Bound<'py, PyAny>>, Option<Vec<[String; 2]>>);

#[pymethods]
impl PySetter {
    #[new]
    fn new(
        dictionary: &PyDictionary,
        rules: &PyRules,
        vocabulary: Option<&PyVocabulary>,
        pairs: Pairs,
        wanted: (usize, Option<String>, Option<u32>),
        seed: u64,
    ) -> PyResult<Self> {
        let ((start, target, related), (length, difficulty, par)) = (pairs, wanted);
        let difficulty = difficulty.as_deref();
        let both = |[a, b]: &[String; 2]| Some([dictionary.0.find(a)?, dictionary.0.find(b)?]);
        Ok(Self(Setter {
            dictionary: dictionary.0.clone(),
            rules: rules.0,
            vocabulary: vocabulary.map(|vocabulary| vocabulary.0.clone()),
            start: start.map(|start| word(&dictionary.0, &start)).transpose()?,
            target: target.map(|target| word(&dictionary.0, &target)).transpose()?,
            related: related.map(|pairs| pairs.iter().filter_map(both).collect()),
            length,
            difficulty: Difficulty::ALL.into_iter().find(|grade| Some(grade.name()) == difficulty),
            par,
            seed,
            calendars: Default::default(),
        }))
    }

    fn puzzles<'py>(
        &self,
        py: Python<'py>,
        count: usize,
        graded: bool,
        progress: Option<Any>,
    ) -> PyResult<Bound<'py, PyList>> {
        let puzzles = with_progress(py, progress, count, |monitor| {
            self.0.puzzles(count, graded, &mut WorkMeter::new(monitor))
        })?;
        let list = PyList::empty(py);
        for (index, puzzle) in puzzles.iter().enumerate() {
            list.append(solved(py, &self.0.dictionary, puzzle)?)?;
            pause_now_and_then(py, index)?;
        }
        Ok(list)
    }

    fn daily<'py>(
        &self,
        py: Python<'py>,
        day: i32,
        progress: Option<Any>,
    ) -> PyResult<Solved<'py>> {
        solved(py, &self.0.dictionary, &metered(py, progress, |meter| self.0.daily(day, meter))?)
    }
}
