//! The exact figures of one game.

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use crate::bindings::calls::monitored;
use crate::bindings::snakes::setup::{PyBoard, PyRules};
use crate::bindings::snakes::strategy::{GivenStrategy, plans};
use crate::error::{Error, Result};
use crate::memory::collected;
use crate::monitor::Monitor;
use crate::snakes::analysis::{
    Analysis, Distribution, Transitions, Unit, occupancy, transitions, visit_chances, win_table,
};
use crate::snakes::model::state::GameState;
use crate::snakes::{Track, ValidTrack};

type Floats<'py> = Bound<'py, PyArray1<f64>>;
type Squares<'py> = Bound<'py, PyArray1<u32>>;

pub fn unit_named(name: &str) -> PyResult<Unit> {
    match name {
        "rolls" => Ok(Unit::Rolls),
        "turns" => Ok(Unit::Turns),
        "rounds" => Ok(Unit::Rounds),
        _ => Err(Error::Invalid(format!("{name:?} is not a unit of length")).into()),
    }
}

#[pyclass(name = "Analysis", module = "ladderlab._core.analysis", frozen)]
pub struct PyAnalysis {
    analysis: Analysis<ValidTrack>,
    /// Kept, since each figure is worked out when it is first asked for.
    progress: Option<Py<PyAny>>,
}

impl PyAnalysis {
    fn work<'a, T: Send>(
        &'a self,
        py: Python<'_>,
        work: impl FnOnce(&'a Analysis<ValidTrack>, &Monitor) -> Result<T> + Send,
    ) -> PyResult<T> {
        monitored(py, self.progress.as_ref(), |monitor| work(&self.analysis, monitor))
    }

    fn distribution(&self, py: Python<'_>, unit: &str) -> PyResult<&Distribution> {
        let unit = unit_named(unit)?;
        self.work(py, |analysis, monitor| analysis.distribution(unit, monitor))
    }
}

#[pymethods]
impl PyAnalysis {
    fn __traverse__(&self, visit: PyVisit<'_>) -> std::result::Result<(), PyTraverseError> {
        visit.call(&self.progress)
    }

    #[getter]
    fn start(&self) -> u32 {
        self.analysis.track().start().place
    }

    fn mean(&self, py: Python<'_>, unit: &str) -> PyResult<f64> {
        let unit = unit_named(unit)?;
        self.work(py, |analysis, monitor| analysis.mean(unit, monitor))
    }

    fn std(&self, py: Python<'_>, unit: &str) -> PyResult<f64> {
        let unit = unit_named(unit)?;
        self.work(py, |analysis, monitor| analysis.std(unit, monitor))
    }

    fn pmf<'py>(&self, py: Python<'py>, unit: &str) -> PyResult<Floats<'py>> {
        Ok(collected(self.distribution(py, unit)?.pmf.iter().copied())?.into_pyarray(py))
    }

    fn quantile(&self, py: Python<'_>, unit: &str, q: f64) -> PyResult<Option<usize>> {
        Ok(self.distribution(py, unit)?.quantile(q))
    }

    fn mode(&self, py: Python<'_>, unit: &str) -> PyResult<Option<usize>> {
        Ok(self.distribution(py, unit)?.mode())
    }

    fn win_rates(&self, py: Python<'_>) -> PyResult<Vec<f64>> {
        self.work(py, |analysis, monitor| analysis.win_rates(monitor))
    }

    /// Seat after seat.
    fn place_rates<'py>(&self, py: Python<'py>) -> PyResult<Floats<'py>> {
        Ok(self.work(py, |analysis, monitor| analysis.place_rates(monitor))?.into_pyarray(py))
    }

    /// The landings, the snake rate and the ladder rate.
    fn traffic<'py>(&self, py: Python<'py>) -> PyResult<(Floats<'py>, f64, f64)> {
        let traffic = self.work(py, |analysis, monitor| analysis.traffic(monitor))?;
        Ok((traffic.landings.into_pyarray(py), traffic.snake_rate, traffic.ladder_rate))
    }

    fn rolls_left<'py>(&self, py: Python<'py>) -> PyResult<Floats<'py>> {
        Ok(self.work(py, |analysis, monitor| analysis.rolls_left(monitor))?.into_pyarray(py))
    }

    /// For a counter that sets off from this square, or else from the start.
    fn visit_chances<'py>(&self, py: Python<'py>, square: Option<i64>) -> PyResult<Floats<'py>> {
        let chances = self.work(py, |it, monitor| {
            visit_chances(it.track(), it.lone_strategy(), square, monitor)
        })?;
        Ok(chances.into_pyarray(py))
    }

    /// Row after row. Best play is solved anew, since it must cover every pair of squares.
    fn win_table<'py>(
        &self,
        py: Python<'py>,
        strategies: Vec<GivenStrategy>,
    ) -> PyResult<Floats<'py>> {
        let seats = plans(strategies)?;
        Ok(self.work(py, |it, monitor| win_table(it.track(), &seats, monitor))?.into_pyarray(py))
    }

    /// The square before, the square after and the chance of each move.
    fn transitions<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Squares<'py>, Squares<'py>, Floats<'py>)> {
        let Transitions { from, to, chances } =
            self.work(py, |it, monitor| transitions(it.track(), it.lone_strategy(), monitor))?;
        Ok((from.into_pyarray(py), to.into_pyarray(py), chances.into_pyarray(py)))
    }

    /// Row after row, for a counter that sets off from this square, or else from the start.
    fn occupancy<'py>(
        &self,
        py: Python<'py>,
        square: Option<i64>,
        rolls: usize,
    ) -> PyResult<Floats<'py>> {
        let rows = self.work(py, |it, monitor| {
            occupancy(it.track(), it.lone_strategy(), square, rolls, monitor)
        })?;
        Ok(rows.into_pyarray(py))
    }
}

/// `None` if the board is unplayable.
#[pyfunction]
pub fn analyze(
    py: Python<'_>,
    board: &PyBoard,
    rules: &PyRules,
    squares: Option<Vec<Option<i64>>>,
    strategies: Vec<GivenStrategy>,
    progress: Option<Py<PyAny>>,
) -> PyResult<Option<PyAnalysis>> {
    let strategies = plans(strategies)?;
    let analysis = monitored(py, progress.as_ref(), |monitor| {
        let (_, track) = ValidTrack::inspect(Track::new(&board.0, &rules.0)?, monitor)?;
        let analyze = |track: ValidTrack| {
            let Some(squares) = squares else {
                return Analysis::from_start(track, &strategies, monitor);
            };
            let state = GameState::at(&track, strategies.len(), &squares)?;
            Analysis::with_strategies(track, &state, &strategies, monitor)
        };
        track.map(analyze).transpose()
    })?;
    Ok(analysis.map(|analysis| PyAnalysis { analysis, progress }))
}
