//! The graph of one length.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyTuple};

use super::arguments::{Any, int32_bytes, metered, quote, user_list};
use super::dictionary::{PyDictionary, PyRules};
use super::strings::{tuple, word};
use crate::error::{Error, Result};
use crate::words::graph::{Graph, Node};
use crate::words::graph_arrays;
use crate::words::indexed::IndexedDictionary;
use crate::words::rules::Rules;
use crate::work_meter::WorkMeter;

#[pyclass(name = "Graph", module = "ladderlab._core.words", frozen)]
pub struct PyGraph {
    whole: Arc<IndexedDictionary>,
    /// The words of the vocabulary, or else `whole`.
    held: Arc<IndexedDictionary>,
    scope: usize,
    rules: Rules,
}

impl PyGraph {
    fn graph(&self) -> &Graph {
        &self.held.index_if_built(self.scope, self.rules).expect("`new` built it").graph
    }

    fn array<'py>(
        &self,
        py: Python<'py>,
        work: impl FnOnce(&Graph, &mut WorkMeter) -> Result<Vec<i32>> + Send,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        int32_bytes(py, &metered(py, None, |meter| work(self.graph(), meter))?)
    }
}

#[pymethods]
impl PyGraph {
    /// Holds the words of `vocabulary` if it is given, or else the `common` ones, or else all.
    #[new]
    fn new(
        py: Python<'_>,
        dictionary: &PyDictionary,
        rules: &PyRules,
        length: usize,
        vocabulary: Option<Any>,
        common: bool,
        progress: Option<Any>,
    ) -> PyResult<Self> {
        let (whole, rules) = (dictionary.0.clone(), rules.0);
        let listed = vocabulary.map(|words| user_list("vocabulary", words)).transpose()?;
        metered(py, progress, |meter| {
            let held = match listed.is_some() || common {
                true => graph_arrays::subset(&whole, listed.as_ref(), meter)?,
                false => whole.clone(),
            };
            let scope = held.scope_of_length(length, rules);
            held.graph(scope, rules, meter)?;
            Ok(Self { whole, held, scope, rules })
        })
    }

    #[getter]
    fn edge_count(&self) -> u64 {
        self.graph().step_count()
    }

    fn words<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        tuple(py, &self.held, &graph_arrays::words(self.graph())?)
    }

    fn index(&self, value: Any) -> PyResult<Node> {
        let text = self.whole.text(word(&self.whole, value)?);
        let held = self.held.find(text);
        if let Some(node) = held.and_then(|word| self.graph().node_if_held(&self.held, word)) {
            return Ok(node);
        }
        let why = if held.is_some() { "is of another length" } else { "is not in the vocabulary" };
        let quoted = quote(value.py(), text)?;
        Err(Error::Invalid(format!("{quoted} is not in this graph: it {why}")).into())
    }

    fn edges<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        self.array(py, graph_arrays::edges)
    }

    fn components<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        self.array(py, |graph, _| graph_arrays::components(graph))
    }

    fn distances_from<'py>(&self, value: Any<'_, 'py>) -> PyResult<Bound<'py, PyByteArray>> {
        let source = self.index(value)?;
        self.array(value.py(), |graph, meter| graph_arrays::distances_from(graph, source, meter))
    }
}
