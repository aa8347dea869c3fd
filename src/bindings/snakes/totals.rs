//! A tally as Python holds it, a dict of plain numbers and arrays, and the figures that it gives.

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::setup::{PyBoard, PyRules};
use crate::error::Error;
use crate::memory::collected;
use crate::snakes::Track;
use crate::snakes::simulation::{Count, Histogram, Tally};

pub fn count_named(name: &str) -> PyResult<Count> {
    Ok(Count::named(name).ok_or_else(|| Error::Invalid(format!("{name:?} is not a count")))?)
}

/// Has the histograms of these `counts` only.
pub fn to_dict<'py>(
    py: Python<'py>,
    tally: Tally,
    counts: impl Iterator<Item = Count>,
) -> PyResult<Bound<'py, PyDict>> {
    let totals = PyDict::new(py);
    for count in counts {
        totals.set_item(count.name(), tally.counts[count].flattened().into_pyarray(py))?;
    }
    totals.set_item("wins", Vec::from_iter(tally.all_wins()))?;
    totals.set_item("unfinished", tally.unfinished)?;
    totals.set_item("landings", array_of(py, tally.landings))?;
    if let Some(places) = array_of(py, tally.places) {
        totals.set_item("places", places)?;
    }
    Ok(totals)
}

fn array_of(py: Python<'_>, counts: Vec<u64>) -> Option<Bound<'_, PyArray1<i64>>> {
    let counts: Vec<_> = counts.into_iter().map(|count| count as i64).collect();
    (!counts.is_empty()).then(|| counts.into_pyarray(py))
}

fn counts_in(totals: &Bound<'_, PyAny>) -> impl Iterator<Item = Count> {
    Count::all().filter(|count| totals.contains(count.name()).unwrap_or(false))
}

fn tally_of(totals: &Bound<'_, PyAny>) -> PyResult<Tally> {
    let mut tally =
        Tally { unfinished: totals.get_item("unfinished")?.extract()?, ..Tally::default() };
    for count in counts_in(totals) {
        tally.counts[count] = histogram_of(totals.get_item(count.name())?.extract()?);
    }
    for (seat, ways, games) in totals.get_item("wins")?.extract::<Vec<_>>()? {
        tally.add_wins(seat, ways, games);
    }
    for (name, counts) in [("landings", &mut tally.landings), ("places", &mut tally.places)] {
        let array: Option<PyReadonlyArray1<i64>> =
            totals.call_method1("get", (name,))?.extract()?;
        if let Some(array) = array {
            *counts = collected(array.as_array().iter().map(|&count| count as u64))?;
        }
    }
    Ok(tally)
}

/// From values and their counts, by turns.
fn histogram_of(pairs: PyReadonlyArray1<i64>) -> Histogram {
    let (mut histogram, pairs) = (Histogram::default(), pairs.as_array());
    for pair in pairs.exact_chunks(2) {
        histogram.add(pair[0] as u64, pair[1] as u64);
    }
    histogram
}

/// The totals of two runs that recorded the same things, without their kept games.
#[pyfunction]
pub fn added_totals<'py>(
    first: &Bound<'py, PyAny>,
    second: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyDict>> {
    to_dict(first.py(), tally_of(first)?.merged(tally_of(second)?), counts_in(first))
}

/// The mean of a histogram, its standard deviation, and the standard error of the mean.
#[pyfunction]
pub fn moments(pairs: PyReadonlyArray1<i64>) -> (f64, f64, f64) {
    let histogram = histogram_of(pairs);
    (histogram.mean(), histogram.std(), histogram.stderr())
}

/// Each seat's rate and its standard error.
#[pyfunction]
pub fn win_rates(totals: &Bound<'_, PyAny>, players: usize) -> PyResult<Vec<(f64, f64)>> {
    let tally = tally_of(totals)?;
    Ok((0..players).map(|seat| tally.win_rate(seat)).collect())
}

#[pyfunction]
pub fn jump_rates(
    totals: &Bound<'_, PyAny>,
    board: &PyBoard,
    rules: &PyRules,
    max_rolls: u64,
) -> PyResult<(f64, f64)> {
    Ok(tally_of(totals)?.jump_rates(&Track::new(&board.0, &rules.0)?, max_rolls))
}
