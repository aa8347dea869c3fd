//! The exact figures of one game.

use numpy::{IntoPyArray, PyArray1, ToPyArray};
use pyo3::prelude::*;

use crate::bindings::calls::monitored;
use crate::bindings::snakes::setup::{PyBoard, PyRules};
use crate::error::Error;
use crate::snakes::analysis::{Analysis, Distribution, Unit};
use crate::snakes::model::state::GameState;
use crate::snakes::{Track, ValidTrack};

type Floats<'py> = Bound<'py, PyArray1<f64>>;

pub fn unit_named(name: &str) -> PyResult<Unit> {
    match name {
        "rolls" => Ok(Unit::Rolls),
        "turns" => Ok(Unit::Turns),
        "rounds" => Ok(Unit::Rounds),
        _ => Err(Error::Invalid(format!("{name:?} is not a unit of length")).into()),
    }
}

#[pyclass(name = "Analysis", module = "ladderlab._core.analysis", frozen)]
pub struct PyAnalysis(Analysis<ValidTrack>);

impl PyAnalysis {
    fn distribution(&self, py: Python<'_>, unit: &str) -> PyResult<&Distribution> {
        let unit = unit_named(unit)?;
        monitored(py, None, |monitor| self.0.distribution(unit, monitor))
    }
}

#[pymethods]
impl PyAnalysis {
    #[getter]
    fn start(&self) -> u32 {
        self.0.track().start().place
    }

    fn mean(&self, py: Python<'_>, unit: &str) -> PyResult<f64> {
        let unit = unit_named(unit)?;
        monitored(py, None, |monitor| self.0.mean(unit, monitor))
    }

    fn std(&self, py: Python<'_>, unit: &str) -> PyResult<f64> {
        let unit = unit_named(unit)?;
        monitored(py, None, |monitor| self.0.std(unit, monitor))
    }

    fn pmf<'py>(&self, py: Python<'py>, unit: &str) -> PyResult<Floats<'py>> {
        Ok(self.distribution(py, unit)?.pmf.to_pyarray(py))
    }

    fn quantile(&self, py: Python<'_>, unit: &str, q: f64) -> PyResult<Option<usize>> {
        Ok(self.distribution(py, unit)?.quantile(q))
    }

    fn mode(&self, py: Python<'_>, unit: &str) -> PyResult<Option<usize>> {
        Ok(self.distribution(py, unit)?.mode())
    }

    fn win_rates(&self, py: Python<'_>) -> PyResult<Vec<f64>> {
        monitored(py, None, |monitor| self.0.win_rates(monitor))
    }

    /// The landings, the snake rate and the ladder rate.
    fn traffic<'py>(&self, py: Python<'py>) -> PyResult<(Floats<'py>, f64, f64)> {
        let traffic = monitored(py, None, |monitor| self.0.traffic(monitor))?;
        Ok((traffic.landings.into_pyarray(py), traffic.snake_rate, traffic.ladder_rate))
    }

    fn rolls_left<'py>(&self, py: Python<'py>) -> PyResult<Floats<'py>> {
        Ok(monitored(py, None, |monitor| self.0.rolls_left(monitor))?.into_pyarray(py))
    }
}

/// `None` if the board is unplayable.
#[pyfunction]
pub fn analyze(
    py: Python<'_>,
    board: &PyBoard,
    rules: &PyRules,
    players: usize,
    squares: Option<Vec<Option<i64>>>,
) -> PyResult<Option<PyAnalysis>> {
    monitored(py, None, |monitor| {
        let (_, track) = ValidTrack::inspect(Track::new(&board.0, &rules.0)?, monitor)?;
        let analyze = |track: ValidTrack| match squares {
            None => Analysis::new(track, players, monitor),
            Some(squares) => {
                let state = GameState::at(&track, players, &squares)?;
                Analysis::from_table(track, &state, monitor)
            }
        };
        Ok(track.map(analyze).transpose()?.map(PyAnalysis))
    })
}
