//! Arguments from Python. One that is plainly right is read here; any other goes to the checks in
//! `ladderlab._arguments`, so that every refusal reads alike.

use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyString};

use crate::bindings::callbacks::{Arguments, call, iterate};
use crate::bindings::calls::monitored;
use crate::error::Result;
use crate::monitor::Monitor;
use crate::words::user_list::UserList;
use crate::work_meter::WorkMeter;

const ITEMS_BETWEEN_PAUSES: usize = 1 << 15;

pub type Any<'a, 'py> = &'a Bound<'py, PyAny>;

/// Calls the function of `ladderlab._arguments` that has this name.
pub fn check<'py>(
    py: Python<'py>,
    function: &str,
    arguments: impl Arguments<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    call(&py.import("ladderlab._arguments")?.getattr(function)?, arguments)
}

/// A user's text as a message shows it.
pub fn quote(py: Python<'_>, text: &str) -> PyResult<String> {
    check(py, "short_repr", (PyString::from_bytes(py, text.as_bytes())?,))?.extract()
}

#[inline]
pub fn text<'a>(name: &str, value: Any<'a, '_>) -> PyResult<&'a str> {
    let read = || value.cast::<PyString>()?.to_str();
    read().or_else(|_| check(value.py(), "text", (name, value)).and_then(|_| read()))
}

/// The frequency given for an entry of a list.
pub fn frequency(entry: &str, value: Any) -> PyResult<f64> {
    let is_plain = value.is_exact_instance_of::<PyFloat>() || value.is_exact_instance_of::<PyInt>();
    if is_plain && let Some(number) = value.extract::<f64>().ok().filter(|n| n.is_finite()) {
        return Ok(number);
    }
    // Quoting is slow, so the entry is named only once the value has been refused.
    let (py, name) = (value.py(), "its frequency");
    let named = |_| check(py, "real", (format!("{}: {name}", quote(py, entry)?), value));
    check(py, "real", (name, value)).or_else(named)?.extract()
}

pub fn user_list(name: &str, entries: Any) -> PyResult<UserList> {
    let (mut list, each) = (UserList::default(), format!("each of {name}"));
    for (index, entry) in iterate(entries)?.enumerate() {
        list.push(text(&each, &entry?)?)?;
        pause_now_and_then(entries.py(), index)?;
    }
    Ok(list)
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

/// Runs `work` without the GIL. A user's `progress` hears how much of `total` is done, and at the
/// end that all of it is.
pub fn with_progress<T: Send>(
    py: Python<'_>,
    progress: Option<Any>,
    total: usize,
    work: impl FnOnce(&Monitor) -> Result<T> + Send,
) -> PyResult<T> {
    let Some(progress) = progress else { return monitored(py, None, work) };
    let report = check(py, "reporter", (progress, total))?.unbind();
    let result = monitored(py, Some(&report), work)?;
    call(report.bind(py), (total,))?;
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
