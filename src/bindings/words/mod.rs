//! `ladderlab._core.words`

mod arguments;
mod dictionary;
mod graph;
mod puzzles;
mod searches;
mod strings;
mod verdicts;

use pyo3::prelude::*;

#[pymodule(submodule, module = "ladderlab._core")]
pub mod words {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        dictionary::{PyDictionary, PyRules},
        graph::PyGraph,
        puzzles::{PySetter, PyVocabulary, PyWordSet, answer, difficulty, hint_route},
        searches::{Ladders, all_shortest, count_shortest, distances, neighbors, solve, survey},
        strings::{fold, letters},
        verdicts::verify,
    };

    #[pymodule_export]
    const MAX_WORDS: usize = crate::words::entries::MAX_WORDS;
    #[pymodule_export]
    const MAX_WORD_CHARACTERS: usize = crate::words::entries::MAX_WORD_CHARACTERS;

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        // Each of these is made on first use under a lock, which a forked child could inherit held.
        let _ = fearless_simd::Level::new();
        module.py().get_type::<super::strings::UnknownWordError>();
        module.py().get_type::<crate::bindings::calls::LadderlabError>();
        module.py().get_type::<crate::bindings::calls::LimitError>();
        module.py().get_type::<pyo3::panic::PanicException>();
        module.add("REASONS", crate::words::entries::REASONS)
    }
}
