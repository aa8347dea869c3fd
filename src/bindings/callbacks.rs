//! Running Python code from Rust, in a way that lets the interpreter exit meanwhile.
//!
//! Before Python 3.14, a daemon thread that wants the GIL during shutdown is ended with
//! `pthread_exit`, and glibc then unwinds its stack. Unwinding through Rust frames frees Python
//! objects without the GIL and aborts the process. So such a thread is parked for good instead, as
//! Python 3.14 and PyO3 themselves do.

use std::hint::black_box;
use std::thread;

use pyo3::prelude::*;
use pyo3::types::PyTuple;

/// A Rust tuple of values for Python.
pub trait Arguments<'py>: IntoPyObject<'py, Output = Bound<'py, PyTuple>, Error = PyErr> {}

impl<'py, T: IntoPyObject<'py, Output = Bound<'py, PyTuple>, Error = PyErr>> Arguments<'py> for T {}

/// As `function.call1(arguments)`.
pub fn call<'py>(
    function: &Bound<'py, PyAny>,
    arguments: impl Arguments<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    let arguments = arguments.into_pyobject(function.py())?;
    parked_at_exit(&mut || function.call1(&arguments))
}

/// As `items.try_iter()`.
pub fn iterate<'py>(
    items: &Bound<'py, PyAny>,
) -> PyResult<impl Iterator<Item = PyResult<Bound<'py, PyAny>>> + use<'py>> {
    let mut iterator = parked_at_exit(&mut || items.try_iter())?;
    Ok(std::iter::from_fn(move || parked_at_exit(&mut || iterator.next())))
}

/// `run` must own nothing that needs dropping, so that the guard is the first to be reached.
#[inline]
fn parked_at_exit<T>(run: &mut dyn FnMut() -> T) -> T {
    struct Guard;

    impl Drop for Guard {
        fn drop(&mut self) {
            while !thread::panicking() {
                thread::park();
            }
        }
    }

    let guard = Guard;
    // The compiler takes it that C never unwinds, and would leave the guard out if it saw the call.
    let result = black_box(run)();
    std::mem::forget(guard);
    result
}
