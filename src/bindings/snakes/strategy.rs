//! Strategies: by name, as tables or as Python functions.

use std::sync::Arc;

use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::setup::{PyBoard, PyRules, PyValidTrack};
use super::state::{choice_rows, memory, squares};
use crate::bindings::callbacks::call;
use crate::bindings::calls::monitored;
use crate::error::Error;
use crate::memory::collected;
use crate::snakes::analysis::{Aim, BestPlay, Chances};
use crate::snakes::policy::{Fold, Policy};
use crate::snakes::strategy::{Decision, Plan, Strategy};

#[pyclass(name = "BestPlay", module = "ladderlab._core.snakes", frozen)]
pub struct PyBestPlay(pub Arc<BestPlay>);

#[pymethods]
impl PyBestPlay {
    #[new]
    fn new(
        py: Python<'_>,
        track: &PyValidTrack,
        players: usize,
        name: &str,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let best_play = monitored(py, progress.as_ref(), |monitor| {
            BestPlay::solve(&track.0, players, aim_of(name).unwrap_or(Aim::Winning), monitor)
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
    fn new(shape: Vec<usize>, bits: &[u8], fold: Option<PyFold>) -> PyResult<Self> {
        let fold = fold.map(Fold::new);
        Ok(Self(Arc::new(Policy { shape, bits: collected(bits.iter().copied())?, fold })))
    }

    fn check_fits(&self, board: &PyBoard, rules: &PyRules, players: usize) -> PyResult<()> {
        Ok(self.0.check_fits(board.0.size(), &rules.0, players)?)
    }
}

/// The rows and the columns.
type PyFold = [Vec<i32>; 2];
/// The shape, the bits and the fold.
type PyTable<'py> = (Vec<usize>, Bound<'py, PyBytes>, Option<PyFold>);

fn table_of(py: Python<'_>, Policy { shape, bits, fold }: Policy) -> PyResult<PyTable<'_>> {
    let copy = |bytes: &mut [u8]| {
        bytes.copy_from_slice(&bits);
        Ok(())
    };
    Ok((shape, PyBytes::new_with(py, bits.len(), copy)?, fold.map(|it| [it.rows, it.columns])))
}

#[pyfunction]
pub fn tabulate<'py>(
    py: Python<'py>,
    track: &PyValidTrack,
    function: GivenStrategy,
    progress: Option<Py<PyAny>>,
) -> PyResult<PyTable<'py>> {
    let function = function.try_into()?;
    let table = monitored(py, progress.as_ref(), |monitor| {
        Policy::from_function(&track.0, &function, monitor)
    });
    table_of(py, table.map_err(|error| strategy_error(py, error))?)
}

/// The table, and the values in one row.
#[pyfunction]
pub fn solve_pairs<'py>(
    py: Python<'py>,
    track: &PyValidTrack,
    against: Option<GivenStrategy>,
    progress: Option<Py<PyAny>>,
) -> PyResult<(PyTable<'py>, Bound<'py, PyArray1<f64>>)> {
    let against = against.map(Strategy::try_from).transpose()?;
    let (table, values) =
        monitored(py, progress.as_ref(), |monitor| Policy::for_pairs(&track.0, against, monitor))?;
    Ok((table_of(py, table)?, values.into_pyarray(py)))
}

/// The table, the chances and their fold.
#[pyfunction]
pub fn solve_four_counters<'py>(
    py: Python<'py>,
    track: &PyValidTrack,
    against: Option<GivenStrategy>,
    threads: usize,
    progress: Option<Py<PyAny>>,
) -> PyResult<(PyTable<'py>, Bound<'py, PyArray2<f32>>, PyFold)> {
    let against = against.map(Strategy::try_from).transpose()?;
    let (table, Chances { fold, width, chances }) = monitored(py, progress.as_ref(), |monitor| {
        Policy::for_four_counters(&track.0, against, threads, monitor)
    })?;
    let shape = [chances.len() / width, width];
    let chances = chances.into_pyarray(py).reshape(shape)?;
    Ok((table_of(py, table)?, chances, fold))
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

fn aim_of(name: &str) -> Option<Aim> {
    match name {
        "best" => Some(Aim::Winning),
        "quickest" => Some(Aim::FewestTurns),
        _ => None,
    }
}

pub fn plans(strategies: Vec<GivenStrategy>) -> PyResult<Vec<Plan>> {
    let plan = |given| {
        let aim = if let GivenStrategy::Name(name) = &given { aim_of(name) } else { None };
        aim.map_or_else(|| Strategy::try_from(given).map(Plan::Given), |aim| Ok(Plan::Solve(aim)))
    };
    strategies.into_iter().map(plan).collect()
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
