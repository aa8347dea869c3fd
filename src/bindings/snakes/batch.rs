//! Many games that are stepped together.

use std::sync::{Mutex, MutexGuard, TryLockError};

use numpy::ndarray::ArrayD;
use numpy::{Element, IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use super::setup::PyValidTrack;
use super::strategy::{GivenStrategy, strategy_error};
use crate::bindings::calls::monitored;
use crate::error::{Error, Result};
use crate::memory::collected;
use crate::monitor::Monitor;
use crate::require;
use crate::snakes::model::state::GameState;
use crate::snakes::play::batch::{Batch, BatchSetup, Columns};

type Squares = Vec<Option<i64>>;
type Array<'py, T> = Bound<'py, PyArray1<T>>;
/// The observation, the legal actions, the reward, and whether over, truncated and illegal.
type Outcome<'py> = (Array<'py, f32>, Array<'py, i8>, f32, bool, bool, bool);

#[pyclass(name = "Batch", module = "ladderlab._core.snakes", frozen)]
pub struct PyBatch(Mutex<Batch>);

impl PyBatch {
    /// Never waits: Python's lock has kept other threads out, so only a strategy can be in the way.
    fn locked(&self) -> Result<MutexGuard<'_, Batch>> {
        match self.0.try_lock() {
            Ok(batch) => Ok(batch),
            // A poisoned lock is safe, since the batch refuses further steps after a failed one.
            Err(TryLockError::Poisoned(error)) => Ok(error.into_inner()),
            Err(TryLockError::WouldBlock) => {
                Err(Error::Invalid("this batch cannot be used: another step is under way".into()))
            }
        }
    }
}

#[pymethods]
impl PyBatch {
    #[new]
    #[expect(clippy::too_many_arguments, reason = "they are the keywords of `Batch`")]
    fn new(
        py: Python<'_>,
        track: &PyValidTrack,
        seats: Vec<Option<GivenStrategy>>,
        size: usize,
        seed: u64,
        max_rolls: u32,
        squares: Option<Squares>,
        scalar: bool,
        saved: Option<Columns<PyReadonlyArray1<u64>>>,
    ) -> PyResult<Self> {
        let opening = match squares {
            Some(squares) => GameState::at(&track.0, seats.len(), &squares)?,
            None => GameState::new(&track.0, seats.len()),
        };
        let seats = seats.into_iter().map(|seat| seat.map(TryInto::try_into).transpose());
        let (track, seats) = (track.0.clone(), seats.collect::<PyResult<_>>()?);
        let setup = BatchSetup { track, seats, opening, size, seed, max_rolls };
        let columns = saved.iter().flatten().map(|(name, all)| Ok((name.clone(), all.as_slice()?)));
        let columns = columns.collect::<PyResult<Columns<_>>>()?;
        let saved = saved.is_some().then_some(&columns);
        Ok(Self(Mutex::new(run(py, |monitor| Batch::new(setup, saved, scalar, monitor))?)))
    }

    fn step(
        &self,
        py: Python<'_>,
        actions: PyReadonlyArray1<i64>,
        chosen: Option<PyReadonlyArray1<bool>>,
        strict: bool,
    ) -> PyResult<Option<usize>> {
        let (batch, actions) = (&mut *self.locked()?, actions.as_slice()?);
        let chosen = chosen.as_ref().map(|chosen| chosen.as_slice()).transpose()?;
        run(py, |monitor| batch.step(actions, chosen, strict, monitor))
    }

    /// All that an environment of one game needs of a step, since calls are most of its cost.
    fn step_one<'py>(&self, action: &Bound<'py, PyAny>, seat: usize) -> PyResult<Outcome<'py>> {
        let (batch, py, action) =
            (&mut *self.locked()?, action.py(), action.extract().unwrap_or(-1));
        let is_illegal = run(py, |monitor| batch.step(&[action], None, false, monitor))?.is_some();
        let (stepper, endings) = (&batch.stepper, &batch.stepper.endings);
        let seen = PyArray1::from_slice(py, &stepper.observe(seat, &endings.over)?);
        let legal: Vec<i8> = stepper.legal()?.into_iter().map(i8::from).collect();
        let (legal, reward) = (PyArray1::from_slice(py, &legal), endings.rewards[seat]);
        Ok((seen, legal, reward, endings.over[0], endings.truncated[0], is_illegal))
    }

    fn cover(&self, py: Python<'_>, squares: Squares) -> PyResult<bool> {
        let batch = &mut *self.locked()?;
        let opening = opening_at(batch, &squares)?;
        run(py, |monitor| batch.cover(&opening, monitor))
    }

    fn restart(
        &self,
        py: Python<'_>,
        chosen: Vec<(usize, Option<u64>)>,
        squares: Option<Squares>,
    ) -> PyResult<()> {
        let batch = &mut *self.locked()?;
        let opening = squares.map(|squares| opening_at(batch, &squares)).transpose()?;
        run(py, |monitor| batch.restart(&chosen, opening.as_ref(), monitor))
    }

    /// A new array, which is the caller's to keep.
    fn array<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        let stepper = &self.locked()?.stepper;
        let (setup, endings) = (&stepper.setup, &stepper.endings);
        let shape = [setup.size, setup.seats.len(), setup.track.rules().counters];
        let (by_game, by_seat) = (&shape[..1], &shape[..2]);
        Ok(match name {
            "positions" => shaped(py, stepper.positions()?, &shape),
            "current" => shaped(py, stepper.current()?, by_game),
            "dice" => shaped(py, stepper.dice()?, &[setup.size, stepper.game.faces.len()]),
            "sixes" => shaped(py, stepper.sixes()?, by_game),
            "memory" => shaped(py, stepper.memory()?, by_seat),
            "misses" => shaped(py, copied(stepper.misses())?, by_seat),
            "legal" => shaped(py, stepper.legal()?, &[setup.size, stepper.games.actions]),
            "illegal" => shaped(py, stepper.illegal()?, by_game),
            "rewards" => shaped(py, copied(&endings.rewards)?, by_seat),
            "over" => shaped(py, copied(&endings.over)?, by_game),
            "truncated" => shaped(py, copied(&endings.truncated)?, by_game),
            "final_positions" => shaped(py, copied(&endings.final_positions)?, &shape),
            _ => Err(Error::Invalid(format!("a batch has no array called {name:?}")))?,
        })
    }

    fn observed(&self) -> PyResult<[(usize, u32); 5]> {
        Ok(self.locked()?.stepper.observed())
    }

    fn observe<'py>(
        &self,
        seat: usize,
        ended: PyReadonlyArray1<'py, bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let stepper = &self.locked()?.stepper;
        let rows = stepper.observe(seat, ended.as_slice()?)?;
        let shape = [stepper.setup.size, rows.len() / stepper.setup.size];
        Ok(shaped(ended.py(), rows, &shape))
    }

    fn save<'py>(&self, py: Python<'py>) -> PyResult<Columns<Array<'py, u64>>> {
        let batch = &mut *self.locked()?;
        let columns = py.detach(|| batch.save())?;
        Ok(columns.into_iter().map(|(name, all)| (name, all.into_pyarray(py))).collect())
    }

    /// Puts back how the last step of a saved batch ended games.
    fn restore(
        &self,
        rewards: PyReadonlyArray1<f32>,
        over: PyReadonlyArray1<bool>,
        truncated: PyReadonlyArray1<bool>,
        final_positions: PyReadonlyArray1<i32>,
    ) -> PyResult<()> {
        let endings = &mut self.locked()?.stepper.endings;
        overwrite(&mut endings.rewards, rewards.as_slice()?)?;
        overwrite(&mut endings.over, over.as_slice()?)?;
        overwrite(&mut endings.truncated, truncated.as_slice()?)?;
        Ok(overwrite(&mut endings.final_positions, final_positions.as_slice()?)?)
    }
}

/// Runs work that may call a strategy, without the GIL.
fn run<T: Send>(py: Python<'_>, work: impl FnOnce(&Monitor) -> Result<T> + Send) -> PyResult<T> {
    monitored(py, None, work).map_err(|error| strategy_error(py, error))
}

fn opening_at(batch: &Batch, squares: &Squares) -> Result<GameState> {
    GameState::at(&batch.stepper.setup.track, batch.stepper.setup.seats.len(), squares)
}

fn shaped<'py, T: Element>(py: Python<'py>, all: Vec<T>, shape: &[usize]) -> Bound<'py, PyAny> {
    ArrayD::from_shape_vec(shape, all).expect("the shape fits").into_pyarray(py).into_any()
}

fn copied<T: Copy>(all: &[T]) -> Result<Vec<T>> {
    collected(all.iter().copied())
}

fn overwrite<T: Copy>(entries: &mut [T], saved: &[T]) -> Result<()> {
    require!(entries.len() == saved.len(), "the saved batch has damaged \"last_step\"");
    entries.copy_from_slice(saved);
    Ok(())
}
