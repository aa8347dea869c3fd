//! The whole numbers that a run adds up, and the figures that they give.

use std::collections::BTreeMap;

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use super::setup::PyTrack;
use crate::error::Error;
use crate::memory::collected;
use crate::snakes::simulation::{Count, Histogram, Tally};

type Numbers<'py> = Bound<'py, PyArray1<i64>>;
/// Each seat, number of winners, and how many games that seat won with so many.
type Wins = Vec<(usize, usize, u64)>;

pub fn count_named(name: &str) -> PyResult<Count> {
    Ok(Count::named(name).ok_or_else(|| Error::Invalid(format!("{name:?} is not a count")))?)
}

#[pyclass(name = "Tally", module = "ladderlab._core.snakes", frozen)]
pub struct PyTally(pub Tally);

#[pymethods]
impl PyTally {
    /// From a save or a pickle.
    #[new]
    fn new(
        counts: BTreeMap<String, PyReadonlyArray1<i64>>,
        wins: Wins,
        unfinished: u64,
        landings: Option<PyReadonlyArray1<i64>>,
        places: Option<PyReadonlyArray1<i64>>,
        ignored_jumps: [u64; 2],
    ) -> PyResult<Self> {
        let read = |array: Option<PyReadonlyArray1<i64>>| match array {
            Some(array) => collected(array.as_array().iter().map(|&count| count as u64)),
            None => Ok(Vec::new()),
        };
        let (landings, places) = (read(landings)?, read(places)?);
        let mut tally = Tally { unfinished, landings, places, ignored_jumps, ..Tally::default() };
        for (name, pairs) in counts {
            tally.counts[count_named(&name)?] = histogram_of(pairs);
        }
        wins.into_iter().for_each(|(seat, ways, games)| tally.add_wins(seat, ways, games));
        Ok(Self(tally))
    }

    #[getter]
    fn unfinished(&self) -> u64 {
        self.0.unfinished
    }

    #[getter]
    fn ignored_jumps(&self) -> [u64; 2] {
        self.0.ignored_jumps
    }

    /// Each value of a count that came up, followed by the games that had it.
    fn pairs<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Numbers<'py>> {
        Ok(self.0.counts[count_named(name)?].flattened().into_pyarray(py))
    }

    fn wins(&self) -> Wins {
        self.0.all_wins().collect()
    }

    fn landings<'py>(&self, py: Python<'py>) -> PyResult<Option<Numbers<'py>>> {
        unless_empty(py, &self.0.landings)
    }

    fn places<'py>(&self, py: Python<'py>) -> PyResult<Option<Numbers<'py>>> {
        unless_empty(py, &self.0.places)
    }

    /// Each seat's rate and its standard error.
    fn win_rates(&self, players: usize) -> Vec<(f64, f64)> {
        (0..players).map(|seat| self.0.win_rate(seat)).collect()
    }

    fn jump_rates(&self, track: &PyTrack, max_rolls: u64) -> (f64, f64) {
        self.0.jump_rates(&track.0, max_rolls)
    }

    fn plus(&self, other: &Self) -> Self {
        Self(self.0.clone().merged(other.0.clone()))
    }

    fn equals(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

fn unless_empty<'py>(py: Python<'py>, counts: &[u64]) -> PyResult<Option<Numbers<'py>>> {
    let counts = collected(counts.iter().map(|&count| count as i64))?;
    Ok((!counts.is_empty()).then(|| counts.into_pyarray(py)))
}

fn histogram_of(pairs: PyReadonlyArray1<i64>) -> Histogram {
    let (mut histogram, pairs) = (Histogram::default(), pairs.as_array());
    for pair in pairs.exact_chunks(2) {
        histogram.add(pair[0] as u64, pair[1] as u64);
    }
    histogram
}

/// The mean of some pairs, their standard deviation, and the standard error of the mean.
#[pyfunction]
pub fn moments(pairs: PyReadonlyArray1<i64>, unfinished: u64) -> [f64; 3] {
    histogram_of(pairs).moments(unfinished)
}
