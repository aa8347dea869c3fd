//! Running the core from Python: errors, Ctrl-C and progress.

use std::sync::OnceLock;

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;

use super::callbacks::call;
use crate::error::{Error, Result};
use crate::monitor::Monitor;

pyo3::import_exception!(ladderlab._errors, LadderlabError);
pyo3::import_exception!(ladderlab._errors, LimitError);

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        match error {
            Error::Invalid(_) | Error::Unsolvable(_) => LadderlabError::new_err(error.to_string()),
            Error::Limit(_) | Error::TooLargeToSolve(_) | Error::OutOfMemory => {
                LimitError::new_err(error.to_string())
            }
            Error::Interrupted => PyKeyboardInterrupt::new_err(()),
        }
    }
}

/// For a call that can simulate what it cannot solve.
pub fn advising_games(error: Error) -> Error {
    error.advising("give games= to simulate (--games to a command)")
}

/// Runs `work` without the GIL. While it runs, signals are handled and `progress` is called
/// with the amount done; an exception from either stops the work and comes out intact.
pub fn monitored<T: Send>(
    py: Python<'_>,
    progress: Option<&Py<PyAny>>,
    work: impl FnOnce(&Monitor) -> Result<T> + Send,
) -> PyResult<T> {
    let raised = OnceLock::new();
    let poll = |done: u64| {
        // At shutdown a daemon thread can no longer attach, and has nobody left to work for.
        Python::try_attach(|py| {
            let polled = py.check_signals().and_then(|()| match progress {
                Some(progress) => call(progress.bind(py), (done,)).map(drop),
                None => Ok(()),
            });
            polled.map_err(|error| raised.set(error)).is_ok()
        })
        .unwrap_or(false)
    };
    let result = py.detach(|| work(&Monitor::new(&poll)));
    raised.into_inner().map_or_else(|| Ok(result?), Err)
}
