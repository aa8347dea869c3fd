//! Arguments from Python. They are checked as they are read, since a check in Python would take
//! longer than a small search.

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyByteArray, PyBytes, PyCFunction, PyFloat, PyInt, PyString};

use crate::bindings::callbacks::{call, iterate};
use crate::bindings::calls::monitored;
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::words::user_list::UserList;
use crate::work_meter::WorkMeter;

const ITEMS_BETWEEN_PAUSES: usize = 1 << 15;
const MAX_QUOTED_CHARACTERS: usize = 60;

pub type Any<'a, 'py> = &'a Bound<'py, PyAny>;

/// A user's text as a message shows it: Python's `repr`, with the middle left out if it is long.
pub fn quote(py: Python<'_>, text: &str) -> PyResult<String> {
    Ok(shortened(PyString::new(py, &shortened(text)).repr()?.to_str()?))
}

fn shortened(text: &str) -> String {
    let length = text.chars().count();
    if length <= MAX_QUOTED_CHARACTERS {
        return text.into();
    }
    let half = MAX_QUOTED_CHARACTERS / 2;
    let (head, tail) = (text.chars().take(half - 2), text.chars().skip(length - half + 1));
    head.chain("...".chars()).chain(tail).collect()
}

/// Any value as a message shows it: never long, and never failing.
fn short_repr(value: Any) -> String {
    let shown = || call(&value.py().import("reprlib")?.getattr("repr")?, (value,))?.extract();
    shown().unwrap_or_else(|_: PyErr| "a value too large to show".into())
}

#[cold]
pub fn wrong_type(name: &str, expected: &str, value: Any) -> PyErr {
    PyTypeError::new_err(format!("{name} must be {expected}, not {}", short_repr(value)))
}

#[inline]
pub fn text<'a>(name: &str, value: Any<'a, '_>) -> PyResult<&'a str> {
    let string = value.cast::<PyString>().map_err(|_| wrong_type(name, "a string", value))?;
    string.to_str().map_err(|error| not_unicode(name, value, error))
}

/// A lone surrogate has no UTF-8. Any other failure, such as a lack of memory, is passed on.
#[cold]
fn not_unicode(name: &str, value: Any, error: PyErr) -> PyErr {
    if !error.is_instance_of::<PyValueError>(value.py()) {
        return error;
    }
    Error::Invalid(format!("{name} is not valid Unicode text: {}", short_repr(value))).into()
}

/// The frequency given for an entry of a list: any finite number.
pub fn frequency(entry: &str, value: Any) -> PyResult<f64> {
    let is_plain = value.is_exact_instance_of::<PyFloat>() || value.is_exact_instance_of::<PyInt>();
    if is_plain && let Some(number) = value.extract::<f64>().ok().filter(|n| n.is_finite()) {
        return Ok(number);
    }
    let py = value.py();
    let name = || quote(py, entry).map(|entry| format!("{entry}: its frequency"));
    // `float` would take these too.
    if value.is_instance_of::<PyBool>()
        || value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>()
    {
        return Err(wrong_type(&name()?, "a number", value));
    }
    let is_out_of_range = |error: &PyErr| {
        error.is_instance_of::<PyOverflowError>(py) || error.is_instance_of::<PyValueError>(py)
    };
    match call(&py.get_type::<PyFloat>(), (value,)).and_then(|number| number.extract::<f64>()) {
        Ok(number) if number.is_finite() => Ok(number),
        Err(error) if error.is_instance_of::<PyTypeError>(py) => {
            Err(wrong_type(&name()?, "a number", value))
        }
        Err(error) if !is_out_of_range(&error) => Err(error),
        _ => {
            let (name, shown) = (name()?, short_repr(value));
            Err(Error::Invalid(format!("{name} must be a finite number, not {shown}")).into())
        }
    }
}

pub fn user_list(name: &str, entries: Any) -> PyResult<UserList> {
    let (mut list, each) = (UserList::default(), format!("each of {name}"));
    for (index, entry) in iterate(entries)?.enumerate() {
        list.push(text(&each, &entry?)?)?;
        pause_now_and_then(entries.py(), index)?;
    }
    Ok(list)
}

/// What `numpy.frombuffer` reads as an array of `int32`.
pub fn int32_bytes<'py>(py: Python<'py>, numbers: &[i32]) -> PyResult<Bound<'py, PyByteArray>> {
    PyByteArray::new_with(py, size_of_val(numbers), |bytes| {
        let places = bytes.as_chunks_mut().0.iter_mut();
        places.zip(numbers).for_each(|(place, number)| *place = number.to_ne_bytes());
        Ok(())
    })
}

/// In a long loop that needs the GIL, lets other threads run and signals be handled.
#[inline]
pub fn pause_now_and_then(py: Python<'_>, index: usize) -> PyResult<()> {
    if index % ITEMS_BETWEEN_PAUSES == ITEMS_BETWEEN_PAUSES - 1 {
        py.detach(|| ());
        py.check_signals()?;
    }
    Ok(())
}

/// Runs `work` without the GIL. A user's `progress` is called with `(done, total)` now and then,
/// and once more at the end.
pub fn with_progress<T: Send>(
    py: Python<'_>,
    progress: Option<Any>,
    total: usize,
    work: impl FnOnce(&Monitor) -> Result<T> + Send,
) -> PyResult<T> {
    let Some(progress) = progress else { return monitored(py, None, work) };
    if !progress.is_callable() {
        return Err(wrong_type("progress", "a function of (done, total)", progress));
    }
    let callback = progress.clone().unbind();
    let report = PyCFunction::new_closure(py, None, None, move |done, _| {
        call(callback.bind(done.py()), (done.get_item(0)?, total)).map(drop)
    })?;
    let result = monitored(py, Some(report.as_any().as_unbound()), work)?;
    call(progress, (total, total))?;
    Ok(result)
}

/// The same for work of unknown size on one thread, which counts as 0 of 1 until it ends.
pub fn metered<T: Send>(
    py: Python<'_>,
    progress: Option<Any>,
    work: impl FnOnce(&mut WorkMeter) -> Result<T> + Send,
) -> PyResult<T> {
    with_progress(py, progress, 1, |monitor| work(&mut WorkMeter::new(monitor)))
}
