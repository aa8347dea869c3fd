//! The exact figures of one game.

use numpy::{IntoPyArray, PyArray1, ToPyArray};
use pyo3::prelude::*;

use crate::bindings::calls::watched;
use crate::bindings::snakes::setup::{PyBoard, PyRules};
use crate::error::Error;
use crate::snakes::analysis::{Analysis, Law, Unit, table_at};
use crate::snakes::{Course, Track};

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
pub struct PyAnalysis(Analysis<Course>);

impl PyAnalysis {
    fn law(&self, py: Python<'_>, unit: &str) -> PyResult<&Law> {
        let unit = unit_named(unit)?;
        watched(py, None, |watch| self.0.law(unit, watch))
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
        watched(py, None, |watch| self.0.mean(unit, watch))
    }

    fn std(&self, py: Python<'_>, unit: &str) -> PyResult<f64> {
        let unit = unit_named(unit)?;
        watched(py, None, |watch| self.0.std(unit, watch))
    }

    fn pmf<'py>(&self, py: Python<'py>, unit: &str) -> PyResult<Floats<'py>> {
        Ok(self.law(py, unit)?.pmf.to_pyarray(py))
    }

    fn quantile(&self, py: Python<'_>, unit: &str, q: f64) -> PyResult<Option<usize>> {
        Ok(self.law(py, unit)?.quantile(q))
    }

    fn mode(&self, py: Python<'_>, unit: &str) -> PyResult<Option<usize>> {
        Ok(self.law(py, unit)?.mode())
    }

    fn win_rates(&self, py: Python<'_>) -> PyResult<Vec<f64>> {
        watched(py, None, |watch| self.0.win_rates(watch))
    }

    /// The landings, the snake rate and the ladder rate.
    fn traffic<'py>(&self, py: Python<'py>) -> PyResult<(Floats<'py>, f64, f64)> {
        let traffic = watched(py, None, |watch| self.0.traffic(watch))?;
        Ok((traffic.landings.into_pyarray(py), traffic.snake_rate, traffic.ladder_rate))
    }

    fn rolls_left<'py>(&self, py: Python<'py>) -> PyResult<Floats<'py>> {
        Ok(watched(py, None, |watch| self.0.rolls_left(watch))?.into_pyarray(py))
    }
}

/// `None` if the board is unplayable.
#[pyfunction]
pub fn analyze(
    py: Python<'_>,
    board: &PyBoard,
    rules: &PyRules,
    players: usize,
    squares: Option<Vec<i64>>,
) -> PyResult<Option<PyAnalysis>> {
    watched(py, None, |watch| {
        let (_, course) = Course::inspect(Track::new(&board.0, &rules.0), watch)?;
        let analyze = |course: Course| match squares {
            None => Analysis::new(course, players, watch),
            Some(squares) => {
                let table = table_at(&course, players, &squares)?;
                Analysis::from_table(course, &table, watch)
            }
        };
        Ok(course.map(analyze).transpose()?.map(PyAnalysis))
    })
}
