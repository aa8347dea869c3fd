//! New boards, made at random or to order.

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::bindings::analysis::figures::unit_named;
use crate::bindings::calls::{advising_games, monitored};
use crate::bindings::snakes::setup::{PyBoard, PyRules};
use crate::bindings::snakes::strategy::{GivenStrategy, plans};
use crate::snakes::model::validation::FaultKind;
use crate::snakes::simulation::Sampling;
use crate::snakes::workshop::{self, Cap, Recipe, Request, Target};

#[pyclass(name = "Request", module = "ladderlab._core.workshop", frozen)]
pub struct PyRequest(Request);

#[pymethods]
impl PyRequest {
    #[new]
    fn new(
        base: &PyBoard,
        rules: &PyRules,
        ladders: u32,
        snakes: u32,
        lengths: (u32, u32),
        same_row: bool,
    ) -> Self {
        let (base, rules, lengths) = (base.0.clone(), rules.0.clone(), lengths.0..=lengths.1);
        Self(Request { base, rules, ladders, snakes, lengths, same_row })
    }
}

type Rejections = Vec<(&'static str, u64)>;

/// Both ends of every jump of every board, and the draws thrown away for each fault.
#[pyfunction]
pub fn generate_many<'py>(
    py: Python<'py>,
    request: &PyRequest,
    seed: u64,
    count: usize,
    threads: usize,
    progress: Option<Py<PyAny>>,
) -> PyResult<(Bound<'py, PyArray1<u32>>, Rejections)> {
    let (jumps, rejected) = monitored(py, progress.as_ref(), |monitor| {
        let recipe = Recipe::new(request.0.clone(), monitor)?;
        workshop::generate_many(&recipe, seed, count, threads, monitor)
    })?;
    let by_name = FaultKind::OF_JUMPS.into_iter().map(FaultKind::name).zip(rejected.0);
    Ok((jumps.into_flattened().into_pyarray(py), by_name.collect()))
}

/// The attributes of the `Target` of `snakes.design`.
#[derive(FromPyObject)]
pub struct Wanted {
    core_strategies: Vec<GivenStrategy>,
    unit: String,
    mean: f64,
    tolerance: f64,
    quantile: f64,
    at_most: Option<f64>,
    sampling: Option<Sampling>,
}

/// The nearest board, whether it meets the target, and how many boards were tried.
#[pyfunction]
pub fn design(
    py: Python<'_>,
    request: &PyRequest,
    target: Wanted,
    seed: u64,
    budget: u64,
    threads: usize,
    progress: Option<Py<PyAny>>,
) -> PyResult<(PyBoard, bool, u64)> {
    let Wanted { core_strategies, unit, mean, tolerance, quantile, at_most, sampling } = target;
    let strategies = &plans(core_strategies)?;
    let unit = unit_named(&unit)?;
    let cap = at_most.map(|at_most| Cap { quantile, at_most });
    let target = Target { strategies, unit, mean, tolerance, cap, sampling: sampling.as_ref() };
    let found = monitored(py, progress.as_ref(), |monitor| {
        let recipe = Recipe::new(request.0.clone(), monitor)?;
        workshop::design(&recipe, &target, seed, budget, threads, monitor).map_err(advising_games)
    })?;
    Ok((PyBoard(found.board), found.meets_target, found.boards_tried))
}
