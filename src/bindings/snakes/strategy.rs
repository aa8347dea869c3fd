//! Strategies: by name, as tables or as Python functions.

use std::sync::Arc;

use numpy::{IntoPyArray, PyArray1, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;

use super::setup::{PyBoard, PyRules, PyValidTrack};
use super::state::{choice_rows, memory, squares};
use crate::bindings::callbacks::call;
use crate::bindings::calls::monitored;
use crate::error::Error;
use crate::memory::collected;
use crate::snakes::analysis::BestPlay;
use crate::snakes::policy::Policy;
use crate::snakes::strategy::{Decision, Strategy};

#[pyclass(name = "BestPlay", module = "ladderlab._core.snakes", frozen)]
pub struct PyBestPlay(pub Arc<BestPlay>);

#[pymethods]
impl PyBestPlay {
    #[new]
    fn new(
        py: Python<'_>,
        track: &PyValidTrack,
        players: usize,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let best_play = monitored(py, progress.as_ref(), |monitor| {
            BestPlay::solve(&track.0, players, monitor)
        })?;
        Ok(Self(Arc::new(best_play)))
    }

    #[getter]
    fn measure(&self) -> &'static str {
        self.0.measure().name()
    }
}

#[pyclass(name = "Policy", module = "ladderlab._core.snakes", frozen)]
pub struct PyPolicy(Arc<Policy>);

#[pymethods]
impl PyPolicy {
    #[new]
    fn new(shape: Vec<usize>, entries: &[u8]) -> PyResult<Self> {
        Ok(Self(Arc::new(Policy { shape, entries: collected(entries.iter().copied())? })))
    }

    fn check_fits(&self, board: &PyBoard, rules: &PyRules, players: usize) -> PyResult<()> {
        Ok(self.0.check_fits(board.0.size(), &rules.0, players)?)
    }
}

type Table<'py> = Bound<'py, PyArrayDyn<u8>>;

fn table_of(py: Python<'_>, policy: Policy) -> PyResult<Table<'_>> {
    policy.entries.into_pyarray(py).reshape(policy.shape)
}

#[pyfunction]
pub fn tabulate<'py>(
    py: Python<'py>,
    track: &PyValidTrack,
    function: GivenStrategy,
    progress: Option<Py<PyAny>>,
) -> PyResult<Table<'py>> {
    let function = function.try_into()?;
    let policy = monitored(py, progress.as_ref(), |monitor| {
        Policy::from_function(&track.0, &function, monitor)
    });
    table_of(py, policy.map_err(|error| strategy_error(py, error))?)
}

/// The table, and the values in one row.
#[pyfunction]
pub fn best_policy<'py>(
    py: Python<'py>,
    track: &PyValidTrack,
    progress: Option<Py<PyAny>>,
) -> PyResult<(Table<'py>, Bound<'py, PyArray1<f64>>)> {
    let (policy, values) =
        monitored(py, progress.as_ref(), |monitor| Policy::best(&track.0, monitor))?;
    Ok((table_of(py, policy)?, values.into_pyarray(py)))
}

#[derive(FromPyObject)]
pub enum GivenStrategy {
    Name(String),
    Best(Py<PyBestPlay>),
    Policy(Py<PyPolicy>),
    /// Called with the seat, squares, faces, choices, sixes and memory, on the calling thread only.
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
            GivenStrategy::Best(best_play) => Self::Best(best_play.get().0.clone()),
            GivenStrategy::Policy(policy) => Self::Policy(policy.get().0.clone()),
            GivenStrategy::Function(function) => {
                Self::Custom(Arc::new(move |decision| ask(&function, decision)))
            }
        })
    }
}

/// With `None` for `"best"`, where the work solves that for itself.
pub fn unless_best(strategies: Vec<GivenStrategy>) -> PyResult<Vec<Option<Strategy>>> {
    let unsolved = |given| match given {
        GivenStrategy::Name(name) if name == "best" => Ok(None),
        other => Strategy::try_from(other).map(Some),
    };
    strategies.into_iter().map(unsolved).collect()
}

fn ask(function: &Py<PyAny>, decision: Decision) -> crate::error::Result<usize> {
    let Decision { track, state, faces, choices } = decision;
    let rows = choice_rows(track, state, choices);
    let index = Python::try_attach(|py| {
        let seen =
            (state.current, squares(track, state), faces, rows, state.streak, memory(track, state));
        let index = call(function.bind(py), seen).and_then(|index| index.extract::<usize>());
        // Left on this thread for `strategy_error` to pick up.
        index.map_err(|error| error.restore(py)).ok()
    });
    index.flatten().filter(|&index| index < choices.len()).ok_or(Error::Interrupted)
}

/// What a strategy raised, if that is why the work failed.
pub fn strategy_error(py: Python<'_>, failure: PyErr) -> PyErr {
    PyErr::take(py).unwrap_or(failure)
}
