//! Many games that are stepped together.

use std::sync::{Mutex, MutexGuard, TryLockError};

use numpy::{IntoPyArray, PyArray1, PyArrayDyn, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use super::setup::{PyRules, PyValidTrack};
use super::strategy::{GivenStrategy, strategy_error};
use crate::bindings::calls::monitored;
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::snakes::play::batch::{self, Arrays, Batch, BatchSetup, Columns};

/// The NumPy arrays that a batch writes to.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct GivenArrays {
    positions: Py<PyArrayDyn<i32>>,
    current: Py<PyArrayDyn<i32>>,
    dice: Py<PyArrayDyn<i32>>,
    sixes: Py<PyArrayDyn<i32>>,
    memory: Py<PyArrayDyn<i32>>,
    misses: Py<PyArrayDyn<bool>>,
    legal: Py<PyArrayDyn<bool>>,
    rewards: Py<PyArrayDyn<f32>>,
    over: Py<PyArrayDyn<bool>>,
    truncated: Py<PyArrayDyn<bool>>,
    final_positions: Py<PyArrayDyn<i32>>,
}

impl GivenArrays {
    /// Lends them to `work`, which runs without the GIL.
    fn lend<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(Arrays, &Monitor) -> Result<T> + Send,
    ) -> PyResult<T> {
        macro_rules! borrowed {
            ($($name:ident),+) => {{
                $(let mut $name = self.$name.bind(py).try_readwrite()?;)+
                let arrays = Arrays { $($name: $name.as_slice_mut()?),+ };
                monitored(py, None, |monitor| work(arrays, monitor))
            }};
        }
        borrowed!(
            positions,
            current,
            dice,
            sixes,
            memory,
            misses,
            legal,
            rewards,
            over,
            truncated,
            final_positions
        )
        .map_err(|error| strategy_error(py, error))
    }
}

#[pyclass(name = "Batch", module = "ladderlab._core.snakes", frozen)]
pub struct PyBatch {
    batch: Mutex<Batch>,
    arrays: GivenArrays,
}

impl PyBatch {
    /// Never waits: Python's lock has kept other threads out, so only a strategy can be in the way.
    fn locked(&self) -> Result<MutexGuard<'_, Batch>> {
        match self.batch.try_lock() {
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
        general: bool,
        arrays: GivenArrays,
        saved: Option<Columns<PyReadonlyArray1<u64>>>,
    ) -> PyResult<Self> {
        let seats = seats.into_iter().map(|seat| seat.map(TryInto::try_into).transpose());
        let (track, seats) = (track.0.clone(), seats.collect::<PyResult<_>>()?);
        let setup = BatchSetup { track, seats, size, seed, max_rolls };
        let columns = saved.iter().flatten().map(|(name, all)| Ok((name.clone(), all.as_slice()?)));
        let columns = columns.collect::<PyResult<Columns<_>>>()?;
        let saved = saved.is_some().then_some(&columns);
        let batch =
            arrays.lend(py, |out, monitor| Batch::new(setup, saved, general, out, monitor))?;
        Ok(Self { batch: Mutex::new(batch), arrays })
    }

    /// Returns the first game whose action is illegal, if there is one.
    fn step(
        &self,
        py: Python<'_>,
        actions: PyReadonlyArray1<i64>,
        chosen: Option<PyReadonlyArray1<bool>>,
    ) -> PyResult<Option<usize>> {
        let (batch, actions) = (&mut *self.locked()?, actions.as_slice()?);
        let chosen = chosen.as_ref().map(|chosen| chosen.as_slice()).transpose()?;
        self.arrays.lend(py, |out, monitor| batch.step(actions, chosen, out, monitor))
    }

    fn restart(&self, py: Python<'_>, chosen: Vec<(usize, Option<u64>)>) -> PyResult<()> {
        let batch = &mut *self.locked()?;
        self.arrays.lend(py, |out, monitor| batch.restart(&chosen, out, monitor))
    }

    fn save<'py>(&self, py: Python<'py>) -> PyResult<Columns<Bound<'py, PyArray1<u64>>>> {
        let batch = &*self.locked()?;
        let columns = py.detach(|| batch.save())?;
        Ok(columns.into_iter().map(|(name, all)| (name, all.into_pyarray(py))).collect())
    }
}

#[pyfunction]
pub fn action_count(rules: &PyRules, players: usize) -> usize {
    batch::action_count(&rules.0, players)
}
