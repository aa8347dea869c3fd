//! Judging a ladder.

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyList, PyString, PyTuple};

use super::arguments::{Any, check, metered, pause_now_and_then, quote, text};
use super::dictionary::{PyDictionary, PyRules};
use super::strings::{string, tuple_of};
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
    let (mut words, mut bytes, mut are_folded) = (reserved(given.len())?, 0, true);
    for (index, value) in given.iter().enumerate() {
        let typed = text("each word of ladder", value)?;
        let word = dictionary.0.spelt(typed);
        are_folded &= std::ptr::eq(&*word, typed) && value.is_exact_instance_of::<PyString>();
        bytes += word.len() + 1;
        words.push(word);
        pause_now_and_then(py, index)?;
    }
    let spelt = |typed| dictionary.0.spelt(typed);
    let start = start.map(|start| text("start", start).map(spelt)).transpose()?;
    let target = target.map(|target| text("target", target).map(spelt)).transpose()?;
    let language = dictionary.0.language();
    if language.folds_accents {
        // The list may also hold an end with other accents. Typed so, it is still that end.
        for (end, place) in [(&start, 0), (&target, words.len().saturating_sub(1))] {
            if let (Some(end), Some(word)) = (end, words.get_mut(place))
                && language.compared(word) == language.compared(end)
            {
                (*word, are_folded) = (end.clone(), false);
            }
        }
    }
    let goal = Goal { start: start.as_deref(), target: target.as_deref(), partial: flag(partial)? };
    let judge = |meter: &mut WorkMeter| faults(&dictionary.0, rules.0, &words, goal, meter);
    let found = match bytes {
        ..=QUICK_BYTES => judge(&mut WorkMeter::unmonitored())?,
        _ => metered(py, None, judge)?,
    };
    let described = (!found.is_empty()).then(|| describe(py, &found, rules)).transpose()?;
    let spelt = match are_folded {
        true => tuple_of(py, &given, |value| Ok(value.cast::<PyString>()?.clone()))?,
        false => tuple_of(py, &words, |word| string(py, word))?,
    };
    Ok((spelt, described))
}

fn rungs<'py>(ladder: Any<'_, 'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
    Ok(match (ladder.cast_exact::<PyList>(), ladder.cast::<PyTuple>()) {
        (Ok(list), _) if list.len() <= MAX_WORDS => collected(list)?,
        (_, Ok(tuple)) if tuple.len() <= MAX_WORDS => collected(tuple)?,
        _ => rungs(&check(ladder.py(), "in_order", ("ladder", ladder, MAX_WORDS))?)?,
    })
}

fn flag(partial: Any) -> PyResult<bool> {
    match partial.cast::<PyBool>() {
        Ok(partial) => Ok(partial.is_true()),
        Err(_) => check(partial.py(), "flag", ("partial", partial))?.is_truthy(),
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
