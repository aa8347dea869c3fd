//! Actions as they are saved: `["roll", *faces]`, `["real", *faces]`, `["choose", index]` and
//! `["resign", seat]`; and from version 2, `["answer", 1 or 0]`, `["place", seat, counter, square]`
//! and `["skip"]`.

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyString};

use crate::snakes::model::step::Piece;
use crate::snakes::play::{Action, Faces};

type Kinds<'py> = [Bound<'py, PyString>; 7];

/// The names of the actions, for all that `saved` writes to share.
pub fn kinds(py: Python<'_>) -> Kinds<'_> {
    ["roll", "real", "choose", "resign", "answer", "place", "skip"]
        .map(|kind| PyString::new(py, kind))
}

pub fn saved<'py>(action: &Action, kinds: &Kinds<'py>) -> PyResult<Bound<'py, PyList>> {
    let [roll, real, choose, resign, answer, place, skip] = kinds;
    let (kind, numbers) = match *action {
        Action::Roll { ref faces, real: false } => (roll, &faces[..]),
        Action::Roll { ref faces, real: true } => (real, &faces[..]),
        Action::Choose(index) => (choose, &[index as u32][..]),
        Action::Resign(seat) => (resign, &[seat as u32][..]),
        Action::Answer(is_right) => (answer, &[is_right.into()][..]),
        Action::Place { piece, square } => {
            (place, &[piece.seat as u32, piece.counter as u32, square][..])
        }
        Action::Skip => (skip, &[][..]),
    };
    let list = PyList::new(kind.py(), [kind])?;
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
        ("answer", &[verdict @ (0 | 1)]) => Some(Action::Answer(verdict == 1)),
        ("place", &[seat, counter, square]) => {
            let piece = Piece { seat: seat as usize, counter: counter as usize };
            Some(Action::Place { piece, square })
        }
        ("skip", []) => Some(Action::Skip),
        _ => None,
    }
}
