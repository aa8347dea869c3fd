//! Actions as they are saved: `["roll", *faces]`, `["real", *faces]`, `["choose", index]` and
//! `["resign", seat]`.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyString};

use crate::snakes::play::{Action, Faces};

pub fn saved<'py>(py: Python<'py>, action: &Action) -> PyResult<Bound<'py, PyList>> {
    let (kind, numbers) = match *action {
        Action::Roll { ref faces, real: false } => (intern!(py, "roll"), &faces[..]),
        Action::Roll { ref faces, real: true } => (intern!(py, "real"), &faces[..]),
        Action::Choose(index) => (intern!(py, "choose"), &[index as u32][..]),
        Action::Resign(seat) => (intern!(py, "resign"), &[seat as u32][..]),
    };
    let list = PyList::new(py, [kind])?;
    numbers.iter().try_for_each(|number| list.append(number))?;
    Ok(list)
}

/// `None` if it is no action.
pub fn read(saved: &Bound<'_, PyAny>) -> Option<Action> {
    let mut parts = saved.cast::<PyList>().ok()?.iter();
    let kind = parts.next()?.cast_into::<PyString>().ok()?;
    let mut numbers = Faces::new();
    for part in parts {
        numbers.push(part.cast_exact::<PyInt>().ok()?.extract().ok()?);
    }
    match (kind.to_str().ok()?, &numbers[..]) {
        ("roll", _) => Some(Action::Roll { faces: numbers, real: false }),
        ("real", _) => Some(Action::Roll { faces: numbers, real: true }),
        ("choose", &[index]) => Some(Action::Choose(index as usize)),
        ("resign", &[seat]) => Some(Action::Resign(seat as usize)),
        _ => None,
    }
}
