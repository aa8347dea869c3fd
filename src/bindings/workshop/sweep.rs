//! Many boards under several rule sets.

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::bindings::analysis::figures::unit_named;
use crate::bindings::calls::{advising_games, monitored};
use crate::bindings::snakes::setup::{PyBoard, PyRules};
use crate::bindings::snakes::strategy::{GivenStrategy, plans, strategy_error};
use crate::error::Error;
use crate::snakes::simulation::Sampling;
use crate::snakes::workshop::{self, Figure, Question};

type Columns<'py> = Vec<Bound<'py, PyArray1<f64>>>;
type Faults = Vec<(usize, &'static str)>;

fn figure_named(name: &str) -> PyResult<Figure> {
    Ok(match name.split_once('_') {
        Some(("mean", unit)) => Figure::Mean(unit_named(unit)?),
        Some(("std", unit)) => Figure::Std(unit_named(unit)?),
        Some(("median", unit)) => Figure::Median(unit_named(unit)?),
        Some(("stderr", "first_wins")) => Figure::FirstWinsStderr,
        Some(("stderr", unit)) => Figure::Stderr(unit_named(unit)?),
        None if name == "unfinished" => Figure::Unfinished,
        Some(("first", "wins")) => Figure::FirstWins,
        Some(("snake", "rate")) => Figure::SnakeRate,
        Some(("ladder", "rate")) => Figure::LadderRate,
        _ => Err(Error::Invalid(format!("{name:?} is not a figure")))?,
    })
}

#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are the keywords of `sweep`")]
pub fn sweep<'py>(
    py: Python<'py>,
    boards: Vec<Py<PyBoard>>,
    rule_sets: Vec<Py<PyRules>>,
    strategies: Vec<GivenStrategy>,
    figures: Vec<String>,
    sampling: Option<Sampling>,
    threads: usize,
    progress: Option<Py<PyAny>>,
) -> PyResult<(Columns<'py>, Faults)> {
    let boards: Vec<_> = boards.iter().map(|board| &board.get().0).collect();
    let rule_sets: Vec<_> = rule_sets.iter().map(|rules| &rules.get().0).collect();
    let figures = figures.iter().map(|name| figure_named(name)).collect::<PyResult<Vec<_>>>()?;
    let strategies = &plans(strategies)?;
    let question = Question { strategies, figures: &figures, sampling: sampling.as_ref() };
    let swept = monitored(py, progress.as_ref(), |monitor| {
        workshop::sweep(&boards, &rule_sets, &question, threads, monitor).map_err(advising_games)
    })
    .map_err(|error| strategy_error(py, error))?;
    Ok((swept.columns.into_iter().map(|column| column.into_pyarray(py)).collect(), swept.faults))
}
