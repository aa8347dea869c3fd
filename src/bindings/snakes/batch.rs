//! Many games that are stepped together.

use std::sync::{Mutex, TryLockError};

use numpy::{PyArrayDyn, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use super::setup::{PyRules, PyValidTrack};
use super::strategy::{GivenStrategy, strategy_error};
use crate::bindings::calls::monitored;
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::snakes::play::batch::{self, Arrays, Batch, BatchSetup};

/// The NumPy arrays that a batch writes to.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct GivenArrays {
    positions: Py<PyArrayDyn<i32>>,
    current: Py<PyArrayDyn<i32>>,
    dice: Py<PyArrayDyn<i32>>,
    sixes: Py<PyArrayDyn<i32>>,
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
    /// Never waited for. It is empty once a step has been cut short.
    batch: Mutex<Option<Batch>>,
    arrays: GivenArrays,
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
    ) -> PyResult<Self> {
        let seats = seats.into_iter().map(|seat| seat.map(TryInto::try_into).transpose());
        let (track, seats) = (track.0.clone(), seats.collect::<PyResult<_>>()?);
        let setup = BatchSetup { track, seats, size, seed, max_rolls };
        let batch = arrays.lend(py, |out, monitor| Batch::new(setup, general, out, monitor))?;
        Ok(Self { batch: Mutex::new(Some(batch)), arrays })
    }

    /// Returns the first game whose action is illegal, if there is one.
    fn step(&self, py: Python<'_>, actions: PyReadonlyArray1<i64>) -> PyResult<Option<usize>> {
        let unusable = |why| Error::Invalid(format!("this batch cannot be stepped: {why}"));
        let cut_short = || unusable("an earlier step was stopped halfway, so make a new one");
        let mut held = self.batch.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => unusable("another step is under way"),
            TryLockError::Poisoned(_) => cut_short(),
        })?;
        let (held, actions) = (&mut *held, actions.as_slice()?);
        self.arrays.lend(py, |out, monitor| {
            let mut batch = held.take().ok_or_else(cut_short)?;
            let illegal = batch.step(actions, out, monitor)?;
            *held = Some(batch);
            Ok(illegal)
        })
    }
}

#[pyfunction]
pub fn action_count(rules: &PyRules, players: usize) -> usize {
    batch::action_count(&rules.0, players)
}
