//! Judging a ladder.

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};
use thousands::Separable;

use super::arguments::{Any, metered, pause_now_and_then, quote, text, wrong_type};
use super::dictionary::{PyDictionary, PyRules};
use super::strings::{string, tuple_of};
use crate::error::Error;
use crate::memory::{collected, reserved};
use crate::words::entries::MAX_WORDS;
use crate::words::verify::{Fault, Goal, faults};
use crate::work_meter::WorkMeter;

/// A ladder with no more bytes than this is judged in less time than releasing the GIL can cost.
const QUICK_BYTES: usize = 10_000;

/// The folded words, and each fault's kind, index, message and reasons.
#[pyfunction]
pub fn verify<'py>(
    dictionary: &PyDictionary,
    rules: &PyRules,
    ladder: Any<'_, 'py>,
    start: Option<Any>,
    target: Option<Any>,
    partial: Any,
) -> PyResult<(Bound<'py, PyTuple>, Option<Bound<'py, PyList>>)> {
    let (py, given) = (ladder.py(), rungs(ladder)?);
    let (mut words, mut bytes, mut is_spelt_as_given) = (reserved(given.len())?, 0, true);
    for (index, value) in given.iter().enumerate() {
        let typed = text("each word of ladder", value)?;
        let word = dictionary.0.spelt(typed);
        is_spelt_as_given &=
            std::ptr::eq(&*word, typed) && value.is_exact_instance_of::<PyString>();
        bytes += word.len() + 1;
        words.push(word);
        pause_now_and_then(py, index)?;
    }
    let spelt = |typed| dictionary.0.spelt(typed);
    let start = start.map(|start| text("start", start).map(spelt)).transpose()?;
    let target = target.map(|target| text("target", target).map(spelt)).transpose()?;
    let language = dictionary.0.language();
    if language.folds_accents {
        // An end that is typed with other accents is still that end, even if both are listed.
        for (end, place) in [(&start, 0), (&target, words.len().saturating_sub(1))] {
            if let (Some(end), Some(word)) = (end, words.get_mut(place))
                && language.compared(word) == language.compared(end)
            {
                (*word, is_spelt_as_given) = (end.clone(), false);
            }
        }
    }
    let partial = partial.extract().map_err(|_| wrong_type("partial", "True or False", partial))?;
    let goal = Goal { start: start.as_deref(), target: target.as_deref(), partial };
    let judge = |meter: &mut WorkMeter| faults(&dictionary.0, rules.0, &words, goal, meter);
    let found = match bytes {
        ..=QUICK_BYTES => judge(&mut WorkMeter::unmonitored())?,
        _ => metered(py, None, judge)?,
    };
    let described = (!found.is_empty()).then(|| describe(py, &found, rules)).transpose()?;
    let spelt = match is_spelt_as_given {
        true => tuple_of(py, &given, |value| Ok(value.cast::<PyString>()?.clone()))?,
        false => tuple_of(py, &words, |word| string(py, word))?,
    };
    Ok((spelt, described))
}

/// The items of a list or a tuple. A list is copied, since another thread may change it.
fn rungs<'py>(ladder: Any<'_, 'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
    match (ladder.cast::<PyList>(), ladder.cast::<PyTuple>()) {
        (Ok(list), _) if list.len() <= MAX_WORDS => Ok(collected(list)?),
        (_, Ok(tuple)) if tuple.len() <= MAX_WORDS => Ok(collected(tuple)?),
        (Err(_), Err(_)) => Err(wrong_type("ladder", "a list or a tuple", ladder)),
        _ => {
            let limit = MAX_WORDS.separate_with_commas();
            Err(Error::Limit(format!("ladder has more items than the limit of {limit}")).into())
        }
    }
}

fn describe<'py>(
    py: Python<'py>,
    faults: &[(usize, Fault)],
    rules: &PyRules,
) -> PyResult<Bound<'py, PyList>> {
    let described = PyList::empty(py);
    for (index, fault) in faults {
        let message = string(py, &fault.message(rules.0, |text| quote(py, text))?)?;
        let reasons = match fault {
            Fault::NotAllowed { reasons, .. } => reasons.names(),
            _ => vec![],
        };
        described.append((fault.kind(), index, message, PyTuple::new(py, reasons)?))?;
    }
    Ok(described)
}
