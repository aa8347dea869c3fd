//! Simulation, with its tallies as NumPy arrays.

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use super::play::PyGame;
use super::setup::PyValidTrack;
use super::strategy::{GivenStrategy, strategy_error};
use crate::bindings::calls::monitored;
use crate::monitor::Monitor;
use crate::snakes::simulation::{Backend, Histogram, Request, Simulator};

#[pyclass(name = "Simulator", module = "ladderlab._core.snakes", frozen)]
pub struct PySimulator(Simulator);

// Python places objects on 16-byte bounds only, so vector-aligned data must be boxed.
const _: () = assert!(align_of::<PySimulator>() <= 16);

type Array<'py, T> = Bound<'py, PyArray1<T>>;

#[derive(IntoPyObject)]
struct Totals<'py> {
    /// Lengths and their counts, by turns.
    rolls: Array<'py, i64>,
    turns: Array<'py, i64>,
    rounds: Array<'py, i64>,
    /// Seat, number of winners, games.
    wins: Vec<(usize, usize, u64)>,
    unfinished: u64,
    landings: Option<Array<'py, i64>>,
    per_game: Option<PerGame<'py>>,
}

#[derive(IntoPyObject)]
struct PerGame<'py> {
    rolls: Array<'py, i64>,
    turns: Array<'py, i64>,
    rounds: Array<'py, i64>,
    winner: Array<'py, i16>,
    winners: Array<'py, i16>,
}

#[pymethods]
impl PySimulator {
    /// With no `backend`, the fastest. Any name but a back end's means the scalar engine.
    #[new]
    fn new(
        py: Python<'_>,
        track: &PyValidTrack,
        strategies: Vec<GivenStrategy>,
        max_rolls: u64,
        backend: Option<&str>,
    ) -> PyResult<Self> {
        let track = &track.0;
        let strategies = strategies.into_iter().map(|given| given.on(track));
        let strategies = strategies.collect::<PyResult<_>>()?;
        let backend = (Backend::available().into_iter())
            .find(|found| backend.is_none_or(|name| name == found.name()));
        let build = |monitor: &Monitor| {
            Simulator::new(track.clone(), strategies, max_rolls, backend, monitor)
        };
        monitored(py, None, build).map(Self)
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
    ) -> PyResult<Totals<'py>> {
        let request = Request { seed, games: games.0..games.1, threads, landings, keep_games };
        let (tally, kept) =
            monitored(py, progress.as_ref(), |monitor| self.0.run(&request, monitor))
                .map_err(|error| strategy_error(py, error))?;
        let pairs = |histogram: &Histogram| histogram.flattened().into_pyarray(py);
        let alone = tally.wins.iter().enumerate().map(|(seat, &games)| (seat, 1, games));
        let shared = tally.shared_wins.iter().map(|(&(seat, ways), &games)| (seat, ways, games));
        let moves: Vec<_> = tally.landings.into_iter().map(|moves| moves as i64).collect();
        Ok(Totals {
            rolls: pairs(&tally.rolls),
            turns: pairs(&tally.turns),
            rounds: pairs(&tally.rounds),
            wins: alone.chain(shared).collect(),
            unfinished: tally.unfinished,
            landings: landings.then(|| moves.into_pyarray(py)),
            per_game: kept.map(|kept| PerGame {
                rolls: kept.rolls.into_pyarray(py),
                turns: kept.turns.into_pyarray(py),
                rounds: kept.rounds.into_pyarray(py),
                winner: kept.winner.into_pyarray(py),
                winners: kept.winners.into_pyarray(py),
            }),
        })
    }

    /// A copy of `opening` in which game `number` has been played.
    fn replay(&self, py: Python<'_>, seed: u64, number: u64, opening: &PyGame) -> PyResult<PyGame> {
        opening.after_simulated(py, |monitor| self.0.replay(seed, number, monitor))
    }
}

#[pyfunction]
pub fn backends() -> Vec<&'static str> {
    Backend::available().into_iter().map(Backend::name).chain(["scalar"]).collect()
}
