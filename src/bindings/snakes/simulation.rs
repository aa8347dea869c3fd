//! Simulation, with its results as NumPy arrays.

use numpy::{Element, PyArray1, PyArrayMethods, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::play::PyGame;
use super::setup::PyValidTrack;
use super::strategy::{GivenStrategy, strategy_error};
use super::tally::{PyTally, count_named};
use crate::bindings::callbacks::call;
use crate::bindings::calls::monitored;
use crate::error::Error;
use crate::memory::collected;
use crate::snakes::model::state::GameState;
use crate::snakes::simulation::{
    Backend, KeptGames, Request, Sampling, Setup, Simulator, Trace, TraceColumns,
};
use crate::snakes::strategy::Strategy;

#[pyclass(name = "Simulator", module = "ladderlab._core.snakes", frozen)]
pub struct PySimulator(Simulator);

// Python places objects on 16-byte bounds only, so vector-aligned data must be boxed.
const _: () = assert!(align_of::<PySimulator>() <= 16);

#[pymethods]
impl PySimulator {
    #[new]
    #[expect(clippy::too_many_arguments, reason = "they are the keywords of `simulate`")]
    fn new(
        py: Python<'_>,
        track: &PyValidTrack,
        strategies: Vec<GivenStrategy>,
        max_rolls: u64,
        paired: bool,
        records: Vec<String>,
        squares: Option<Vec<Option<i64>>>,
        backend: Option<&str>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let strategies = strategies.into_iter().map(Strategy::try_from).collect::<PyResult<_>>()?;
        let records = records.iter().map(|name| count_named(name)).collect::<PyResult<_>>()?;
        let mut setup =
            Setup { paired, records, ..Setup::new(track.0.clone(), strategies, max_rolls) };
        if let Some(squares) = squares {
            setup.opening = GameState::at(&setup.track, setup.players(), &squares)?;
        }
        let backend = backend_named(backend);
        monitored(py, progress.as_ref(), |monitor| Simulator::new(setup, backend, monitor))
            .map(Self)
    }

    #[getter]
    fn engine(&self) -> &'static str {
        self.0.engine()
    }

    #[expect(clippy::too_many_arguments, reason = "they are the keywords of `simulate`")]
    fn run<'py>(
        &self,
        py: Python<'py>,
        seed: u64,
        games: (u64, u64),
        threads: usize,
        landings: bool,
        keep_games: bool,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<(PyTally, Option<Bound<'py, PyDict>>)> {
        let request = Request { seed, games: games.0..games.1, threads, landings };
        let play = |kept: Option<KeptGames>| {
            monitored(py, progress.as_ref(), |monitor| self.0.run(&request, kept, monitor))
                .map_err(|error| strategy_error(py, error))
        };
        let columns = keep_games.then(|| Columns::new(py, games.1 - games.0));
        let tally = match &columns {
            None => play(None)?,
            Some(columns) => {
                let mut counts = Vec::new();
                for count in self.0.setup().counts() {
                    match self.0.twin_of(count) {
                        Some(twin) => columns.repeat(twin.name(), count.name())?,
                        None => counts.push((count, columns.add(count.name())?)),
                    }
                }
                let (mut winner, mut winners) = (columns.add("winner")?, columns.add("winners")?);
                let (winner, winners) = (entries(&mut winner), entries(&mut winners));
                let mut kept = KeptGames { winner, winners, ..KeptGames::default() };
                for (count, column) in &mut counts {
                    kept.counts[*count] = entries(column);
                }
                play(Some(kept))?
            }
        };
        Ok((PyTally(tally), columns.map(|columns| columns.by_name)))
    }

    fn trace<'py>(
        &self,
        py: Python<'py>,
        seed: u64,
        games: PyReadonlyArray1<u64>,
        threads: usize,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let games = &collected(games.as_array().iter().copied())?;
        let (trace, progress) =
            (Trace { simulator: &self.0, seed, games, threads }, progress.as_ref());
        let rows = monitored(py, progress, |monitor| trace.count_rows(monitor))
            .map_err(|error| strategy_error(py, error))?;
        let columns = Columns::new(py, rows.iter().sum::<i64>() as u64);
        let mut game = columns.add("game")?;
        let [roll, turn] = [columns.add("roll")?, columns.add("turn")?];
        let [seat, counter, die] =
            [columns.add("seat")?, columns.add("counter")?, columns.add("die")?];
        let mut wide =
            [roll, turn, columns.add("start")?, columns.add("landed")?, columns.add("end")?];
        let mut narrow = [seat, counter, die, columns.add("captures")?];
        let filled = TraceColumns {
            game: entries(&mut game),
            wide: wide.each_mut().map(entries),
            narrow: narrow.each_mut().map(entries),
        };
        monitored(py, progress, |monitor| trace.fill(&rows, filled, monitor))
            .map_err(|error| strategy_error(py, error))?;
        Ok(columns.by_name)
    }

    /// A copy of `opening` in which game `number` has been played.
    fn replay(
        &self,
        py: Python<'_>,
        seed: u64,
        number: u64,
        opening: &PyGame,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<PyGame> {
        opening
            .after_simulated(py, progress.as_ref(), |monitor| self.0.replay(seed, number, monitor))
    }
}

/// Named arrays of one length, for the core to fill in place.
struct Columns<'py> {
    by_name: Bound<'py, PyDict>,
    length: u64,
}

impl<'py> Columns<'py> {
    fn new(py: Python<'py>, length: u64) -> Self {
        Self { by_name: PyDict::new(py), length }
    }

    /// NumPy makes it, since that asks for large pages and reports a lack of memory.
    fn add<T: Element>(&self, name: &str) -> PyResult<PyReadwriteArray1<'py, T>> {
        let py = self.by_name.py();
        let zeros = call(&py.import("numpy")?.getattr("zeros")?, (self.length, T::get_dtype(py)));
        let column = zeros.map_err(|error| {
            let is_too_large = error.is_instance_of::<pyo3::exceptions::PyMemoryError>(py);
            if is_too_large { Error::OutOfMemory.into() } else { error }
        })?;
        self.by_name.set_item(name, &column)?;
        Ok(column.cast_into::<PyArray1<T>>()?.readwrite())
    }

    fn repeat(&self, name: &str, new_name: &str) -> PyResult<()> {
        self.by_name.set_item(new_name, self.by_name.get_item(name)?)
    }
}

fn entries<'a, T: Element>(column: &'a mut PyReadwriteArray1<T>) -> &'a mut [T] {
    column.as_slice_mut().expect("a new array is contiguous")
}

/// With no name, the fastest. Any name but a back end's means the scalar engine.
fn backend_named(name: Option<&str>) -> Option<Backend> {
    Backend::available().into_iter().find(|found| name.is_none_or(|name| name == found.name()))
}

#[pyfunction]
pub fn backends() -> Vec<&'static str> {
    Backend::available().into_iter().map(Backend::name).chain(["scalar"]).collect()
}

/// From the fields of the `Sampling` that `sweep` and `design` make.
impl<'py> FromPyObject<'_, 'py> for Sampling {
    type Error = PyErr;

    fn extract(fields: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let (games, seed, max_rolls, paired, backend): (_, _, _, _, Option<String>) =
            fields.extract()?;
        let backend = backend_named(backend.as_deref());
        Ok(Self { games, seed, max_rolls, paired, backend, dice: Default::default() })
    }
}
