//! Strategies, by name or as Python functions.

use std::sync::Arc;

use pyo3::prelude::*;

use super::setup::PyValidTrack;
use super::state::{choice_row, squares};
use crate::bindings::callbacks::call;
use crate::bindings::calls::monitored;
use crate::error::Error;
use crate::snakes::analysis::Policy;
use crate::snakes::strategy::{Decision, Strategy};

#[pyclass(name = "Policy", module = "ladderlab._core.snakes", frozen)]
pub struct PyPolicy(pub Arc<Policy>);

#[pymethods]
impl PyPolicy {
    #[new]
    fn new(
        py: Python<'_>,
        track: &PyValidTrack,
        players: usize,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let policy =
            monitored(py, progress.as_ref(), |monitor| Policy::solve(&track.0, players, monitor))?;
        Ok(Self(Arc::new(policy)))
    }

    #[getter]
    fn measure(&self) -> &'static str {
        self.0.measure().name()
    }

    #[getter]
    fn exact(&self) -> bool {
        self.0.is_exact()
    }
}

#[derive(FromPyObject)]
pub enum GivenStrategy {
    Name(String),
    Best(Py<PyPolicy>),
    /// Called with the seat, the squares, the faces and the choices, on the calling thread only.
    Function(Py<PyAny>),
}

impl TryFrom<GivenStrategy> for Strategy {
    type Error = PyErr;

    fn try_from(given: GivenStrategy) -> PyResult<Self> {
        Ok(match given {
            GivenStrategy::Name(name) => match name.as_str() {
                "random" => Self::Random,
                "greedy" => Self::Greedy,
                _ => Err(Error::Invalid(format!("{name:?} is not a strategy")))?,
            },
            GivenStrategy::Best(policy) => Self::Best(policy.get().0.clone()),
            GivenStrategy::Function(function) => {
                Self::Custom(Arc::new(move |decision| ask(&function, decision)))
            }
        })
    }
}

fn ask(function: &Py<PyAny>, decision: Decision) -> crate::error::Result<usize> {
    let Decision { track, state, faces, choices } = decision;
    let rows: Vec<_> = choices.iter().copied().map(choice_row).collect();
    let index = Python::try_attach(|py| {
        let answer = call(function.bind(py), (state.current, squares(track, state), faces, rows));
        let index = answer.and_then(|index| index.extract::<usize>());
        // Left on this thread for `strategy_error` to pick up.
        index.map_err(|error| error.restore(py)).ok()
    });
    index.flatten().filter(|&index| index < choices.len()).ok_or(Error::Interrupted)
}

/// What a strategy raised, if that is why the work failed.
pub fn strategy_error(py: Python<'_>, failure: PyErr) -> PyErr {
    PyErr::take(py).unwrap_or(failure)
}
