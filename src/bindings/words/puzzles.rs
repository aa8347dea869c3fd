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
use crate::words::query::Unfit;
use crate::words::setter::Setter;
use crate::words::vocabulary::{Vocabulary, WordSet};
use crate::words::{self, spelling::length};
use crate::work_meter::WorkMeter;

/// For use only with the dictionary that it was made from, or an equal one.
#[pyclass(name = "Vocabulary", module = "ladderlab._core.words", frozen)]
pub struct PyVocabulary(Arc<Vocabulary>);

#[pymethods]
impl PyVocabulary {
    #[new]
    fn new(dictionary: &PyDictionary, rungs: Any, ends: Any, inflected: Any) -> PyResult<Self> {
        let (py, inflected) = (rungs.py(), word_set(dictionary, inflected)?);
        let (rungs, ends) = (user_list("vocabulary", rungs)?, user_list("vocabulary", ends)?);
        let new =
            |meter: &mut WorkMeter| Vocabulary::new(&dictionary.0, &rungs, &ends, inflected, meter);
        Ok(Self(Arc::new(metered(py, None, new)?)))
    }
}

/// Likewise for one dictionary.
#[pyclass(name = "WordSet", module = "ladderlab._core.words", frozen)]
pub struct PyWordSet(Arc<WordSet>);

#[pymethods]
impl PyWordSet {
    #[new]
    fn new(dictionary: &PyDictionary, words: Any) -> PyResult<Self> {
        word_set(dictionary, words).map(Arc::new).map(Self)
    }
}

fn word_set(dictionary: &PyDictionary, words: Any) -> PyResult<WordSet> {
    let list = user_list("words", words)?;
    metered(words.py(), None, |meter| WordSet::new(&dictionary.0, &list, meter))
}

/// A puzzle's vocabulary, and the spellings that it keeps out.
type Words<'py> = (Option<PyRef<'py, PyVocabulary>>, PyRef<'py, PyWordSet>);

/// A solution and its score.
type Solved<'py> = (Bound<'py, PyTuple>, u32);

#[pyfunction]
pub fn answer<'py>(
    dictionary: &PyDictionary,
    rules: &PyRules,
    words: Words,
    ends: [Bound<'py, PyAny>; 2],
    spared: Any,
    progress: Option<Any>,
) -> PyResult<Option<Solved<'py>>> {
    let vocabulary = words.0.as_ref().map(|vocabulary| &*vocabulary.0);
    let unfit = Unfit { other_spellings: &words.1.0, spared: &known_words(&dictionary.0, spared)? };
    let found = ask(&dictionary.0, rules, ends.each_ref(), None, progress, |query, meter| {
        words::answer::answer(query, vocabulary, unfit, meter)
    })?;
    found.map(|puzzle| solved(ends[0].py(), &dictionary.0, &puzzle)).transpose()
}

/// A puzzle's words, its solution, and the words that may be shown because a user chose them.
type PuzzleFields<'py> = (Words<'py>, Bound<'py, PyAny>, Bound<'py, PyAny>);

#[pyfunction]
pub fn hint_route<'py>(
    dictionary: &PyDictionary,
    rules: &PyRules,
    ends: [Bound<'py, PyAny>; 2],
    avoid: Option<Any>,
    puzzle: Option<PuzzleFields>,
    progress: Option<Any>,
) -> PyResult<Option<Bound<'py, PyTuple>>> {
    let (vocabulary, other_spellings, solution, spared) = match &puzzle {
        Some(((vocabulary, other_spellings), solution, spared)) => (
            vocabulary.as_ref().map(|vocabulary| &*vocabulary.0),
            &*other_spellings.0,
            known_words(&dictionary.0, solution)?,
            known_words(&dictionary.0, spared)?,
        ),
        None => (None, WordSet::EMPTY, vec![], vec![]),
    };
    let unfit = Unfit { other_spellings, spared: &spared };
    let found = ask(&dictionary.0, rules, ends.each_ref(), avoid, progress, |query, meter| {
        words::answer::hint_route(query, vocabulary, &solution, unfit, meter)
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
        words: Words,
        pairs: Pairs,
        wanted: (Vec<usize>, Option<String>, Option<u32>, bool),
        seed: u64,
    ) -> PyResult<Self> {
        let ((start, target, related), (lengths, difficulty, par, is_spelling_list)) =
            (pairs, wanted);
        let difficulty = difficulty.as_deref();
        let both = |[a, b]: &[String; 2]| Some([dictionary.0.find(a)?, dictionary.0.find(b)?]);
        Ok(Self(Setter {
            dictionary: dictionary.0.clone(),
            rules: rules.0,
            vocabulary: words.0.map(|vocabulary| vocabulary.0.clone()),
            is_spelling_list,
            other_spellings: words.1.0.clone(),
            start: start.map(|start| word(&dictionary.0, &start)).transpose()?,
            target: target.map(|target| word(&dictionary.0, &target)).transpose()?,
            related: related.map(|pairs| pairs.iter().filter_map(both).collect()),
            lengths,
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
        exclude: Vec<Vec<String>>,
        progress: Option<Any>,
    ) -> PyResult<Bound<'py, PyList>> {
        // A ladder that has lost a word since keeps its ends out all the same.
        let find = |word: &String| self.0.dictionary.find(word);
        let has_ends = |ladder: &&Vec<String>| {
            [ladder.first(), ladder.last()].iter().all(|end| end.and_then(find).is_some())
        };
        let known = |ladder: &Vec<String>| Vec::from_iter(ladder.iter().filter_map(find));
        let exclude = collected(exclude.iter().filter(has_ends).map(known))?;
        let puzzles = with_progress(py, progress, count, |monitor| {
            self.0.puzzles(count, graded, &exclude, &mut WorkMeter::new(monitor))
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
