//! Strategies, by name or as Python functions.

use std::sync::Arc;

use pyo3::prelude::*;

use super::setup::PyValidTrack;
use super::state::PyGameState;
use crate::bindings::calls::monitored;
use crate::error::Error;
use crate::snakes::ValidTrack;
use crate::snakes::analysis::Policy;
use crate::snakes::strategy::Strategy;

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
    /// Called with the state and the faces, on the calling thread only.
    Function(Py<PyAny>),
}

impl GivenStrategy {
    pub fn on(self, track: &Arc<ValidTrack>) -> PyResult<Strategy> {
        Ok(match self {
            Self::Name(name) => match name.as_str() {
                "random" => Strategy::Random,
                "greedy" => Strategy::Greedy,
                _ => Err(Error::Invalid(format!("{name:?} is not a strategy")))?,
            },
            Self::Best(policy) => Strategy::Best(policy.get().0.clone()),
            Self::Function(function) => {
                let track = track.clone();
                Strategy::Custom(Arc::new(move |state, faces, choices| {
                    let state = PyGameState { track: track.clone(), state: state.clone() };
                    let index = Python::try_attach(|py| {
                        let answer = function.call1(py, (state, faces));
                        let index = answer.and_then(|index| index.extract::<usize>(py));
                        // Left on this thread for `strategy_error` to pick up.
                        index.map_err(|error| error.restore(py)).ok()
                    });
                    index.flatten().filter(|&index| index < choices.len()).ok_or(Error::Interrupted)
                }))
            }
        })
    }
}

/// What a strategy raised, if that is why the work failed.
pub fn strategy_error(py: Python<'_>, failure: PyErr) -> PyErr {
    PyErr::take(py).unwrap_or(failure)
}
