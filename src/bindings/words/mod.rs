//! `ladderlab._core.words`

mod dictionary;
mod puzzles;
mod searches;
mod strings;

use pyo3::prelude::*;

#[pymodule(submodule, module = "ladderlab._core")]
pub mod words {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        dictionary::{PyDictionary, PyRules},
        puzzles::{Deal, deal, score},
        searches::{Ladders, all_shortest, count_shortest, distances, neighbors, solve, survey},
        strings::{Missing, fold, letters},
    };

    #[pymodule_export]
    const MAX_WORDS: usize = crate::words::entries::MAX_WORDS;
    #[pymodule_export]
    const MAX_WORD_CHARACTERS: usize = crate::words::entries::MAX_WORD_CHARACTERS;

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("REASONS", crate::words::entries::REASONS)
    }
}
