//! Boards, rules, and the validation that makes a valid track of the two.

use std::collections::BTreeMap;
use std::sync::Arc;

use pyo3::prelude::*;

use crate::bindings::calls::monitored;
use crate::dice::DiceSet;
use crate::error::Error;
use crate::snakes::model::board::{Jump, Special};
use crate::snakes::model::rules::{Finish, ThreeSixes};
use crate::snakes::model::validation::{Fault, most_moves};
use crate::snakes::{Board, Rules, Track, ValidTrack};

#[pyclass(name = "Board", module = "ladderlab._core.snakes", frozen)]
pub struct PyBoard(pub Board);

#[pymethods]
impl PyBoard {
    #[new]
    fn new(size: u32, columns: Option<u32>, jumps: Vec<Jump>) -> PyResult<Self> {
        Ok(Self(Board::new(size, columns, jumps)?))
    }

    #[staticmethod]
    fn named(name: &str) -> Option<Self> {
        Board::named(name).map(Self)
    }

    #[getter]
    fn size(&self) -> u32 {
        self.0.size()
    }

    #[getter]
    fn columns(&self) -> u32 {
        self.0.columns()
    }

    #[getter]
    fn rows(&self) -> u32 {
        self.0.rows()
    }

    fn jumps(&self) -> Vec<Jump> {
        self.0.jumps().to_vec()
    }

    fn with_specials(&self, names: BTreeMap<u32, String>) -> PyResult<Self> {
        let named = |(square, name): (u32, String)| match name.as_str() {
            "miss_turn" => Ok((square, Special::MissTurn)),
            "roll_again" => Ok((square, Special::RollAgain)),
            other => Err(Error::Invalid(format!("{other:?} is not a kind of special square"))),
        };
        Ok(Self(self.0.with_specials(names.into_iter().map(named).collect::<Result<_, _>>()?)?))
    }

    fn specials(&self) -> BTreeMap<u32, &'static str> {
        let name = |special| match special {
            Special::MissTurn => "miss_turn",
            Special::RollAgain => "roll_again",
        };
        self.0.specials().iter().map(|(&square, &special)| (square, name(special))).collect()
    }

    fn cell(&self, square: u32) -> (u32, u32) {
        self.0.cell(square)
    }

    fn square_at(&self, row: u32, column: u32) -> Option<u32> {
        self.0.square_at(row, column)
    }
}

#[pyclass(name = "Rules", module = "ladderlab._core.snakes", frozen)]
pub struct PyRules(pub Rules);

/// The attributes of a `snakes.Rules`.
#[derive(FromPyObject)]
struct Options {
    start: Option<u32>,
    finish: String,
    extra_turn: bool,
    last_chance: bool,
    backward: bool,
    inverted: bool,
    counters: usize,
    split_dice: bool,
    capture: bool,
    chains: String,
    dice: u32,
    enter_on: Vec<u32>,
    three_sixes: Option<String>,
    play_on: bool,
}

#[pymethods]
impl PyRules {
    #[new]
    fn new(options: Options, weights: Vec<u32>) -> PyResult<Self> {
        let unknown = |name: &str| Error::Invalid(format!("{name:?} is not a rule"));
        let rules = Rules {
            start: options.start,
            finish: match options.finish.as_str() {
                "exact" => Finish::Exact,
                "bounce" => Finish::Bounce,
                "overshoot" => Finish::Overshoot,
                other => Err(unknown(other))?,
            },
            extra_turn: options.extra_turn,
            last_chance: options.last_chance,
            backward: options.backward,
            inverted: options.inverted,
            counters: options.counters,
            split_dice: options.split_dice,
            capture: options.capture,
            follow_chains: options.chains == "follow",
            dice: DiceSet::new(options.dice, weights)?,
            enter_on: options.enter_on,
            three_sixes: match options.three_sixes.as_deref() {
                None => None,
                Some("end_turn") => Some(ThreeSixes::EndTurn),
                Some("cancel") => Some(ThreeSixes::Cancel),
                Some("restart") => Some(ThreeSixes::Restart),
                Some(other) => Err(unknown(other))?,
            },
            play_on: options.play_on,
        };
        Ok(Self(rules.checked()?))
    }

    fn check_players(&self, players: usize) -> PyResult<()> {
        Ok(self.0.check_players(players)?)
    }
}

#[pyclass(name = "ValidTrack", module = "ladderlab._core.snakes", frozen)]
pub struct PyValidTrack(pub Arc<ValidTrack>);

#[pymethods]
impl PyValidTrack {
    /// The `start` option in force: 0 or 1.
    #[getter]
    fn start(&self) -> u32 {
        self.0.start().place
    }
}

/// The fields of a `snakes.Fault`.
type FaultRow = (&'static str, Vec<i64>, bool, String);

#[pyfunction]
pub fn inspect(
    py: Python<'_>,
    board: &PyBoard,
    rules: &PyRules,
    progress: Option<Py<PyAny>>,
) -> PyResult<(Vec<FaultRow>, Option<PyValidTrack>)> {
    let (faults, track) = monitored(py, progress.as_ref(), |monitor| {
        ValidTrack::inspect(Track::new(&board.0, &rules.0)?, monitor)
    })?;
    let row = |fault: Fault| {
        let message = fault.to_string();
        (fault.kind.name(), fault.squares, fault.fatal, message)
    };
    let rows = faults.into_iter().map(row).collect();
    Ok((rows, track.map(|track| PyValidTrack(Arc::new(track)))))
}

#[pyfunction]
pub fn most_moves_to_validate(board: &PyBoard, rules: &PyRules) -> u64 {
    most_moves(&board.0, &rules.0)
}
