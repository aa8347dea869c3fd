//! Boards, rules, and the validation that makes a valid track of the two.

use std::collections::BTreeMap;
use std::sync::Arc;

use pyo3::prelude::*;

use crate::bindings::calls::monitored;
use crate::dice::DiceSet;
use crate::error::Error;
use crate::snakes::model::board::{Jump, Special};
use crate::snakes::model::rules::{Finish, ThreeSixes};
use crate::snakes::model::table::{Answer, Fit, MoveTable};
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

/// The fields of a `snakes.Move`.
pub type MoveRow = (Option<u32>, bool, Option<u8>, Option<bool>, bool);

/// The attributes of a `snakes.MoveTable`.
#[derive(FromPyObject)]
struct GivenTable {
    size: u32,
    jumps: Option<Vec<Jump>>,
    memories: Vec<u8>,
    #[pyo3(attribute("_opening"))]
    opening: Vec<u8>,
    answers: Vec<Vec<MoveRow>>,
}

impl GivenTable {
    fn add_to(self, rules: &mut Rules) -> Result<(), Error> {
        let Self { size, jumps, memories, opening, answers } = self;
        let answer = |(square, jump, memory, again, miss_turn)| Answer {
            square,
            jump,
            memory,
            again,
            miss_turn,
        };
        let listed = answers.into_iter().map(|options| options.into_iter().map(answer));
        rules.dice = rules.dice.clone().telling_faces_apart()?;
        let table = MoveTable::new(
            Fit { size, jumps },
            rules.backward,
            &rules.dice,
            memories,
            &opening,
            listed,
        )?;
        rules.moves = Some(Arc::new(table));
        Ok(())
    }
}

#[pyclass(name = "Rules", module = "ladderlab._core.snakes", frozen)]
pub struct PyRules(pub Rules);

#[pymethods]
impl PyRules {
    /// From the attributes of a `snakes.Rules`.
    #[new]
    fn new(options: &Bound<'_, PyAny>, weights: Vec<u32>) -> PyResult<Self> {
        let option = |name| options.getattr(name);
        let unknown = |name: &str| Error::Invalid(format!("{name:?} is not a rule"));
        let mut rules = Rules {
            start: option("start")?.extract()?,
            goal: option("goal")?.extract()?,
            finish: match option("finish")?.extract()? {
                "exact" => Finish::Exact,
                "bounce" => Finish::Bounce,
                "overshoot" => Finish::Overshoot,
                other => Err(unknown(other))?,
            },
            extra_turn: option("extra_turn")?.extract()?,
            last_chance: option("last_chance")?.extract()?,
            backward: option("backward")?.extract()?,
            inverted: option("inverted")?.extract()?,
            counters: option("counters")?.extract()?,
            split_dice: option("split_dice")?.extract()?,
            capture: option("capture")?.extract()?,
            swap: option("swap")?.extract()?,
            follow_chains: option("chains")?.eq("follow")?,
            dice: DiceSet::new(option("dice")?.extract()?, weights)?,
            enter_on: option("enter_on")?.extract()?,
            three_sixes: match option("three_sixes")?.extract()? {
                None => None,
                Some("end_turn") => Some(ThreeSixes::EndTurn),
                Some("cancel") => Some(ThreeSixes::Cancel),
                Some("restart") => Some(ThreeSixes::Restart),
                Some(other) => Err(unknown(other))?,
            },
            play_on: option("play_on")?.extract()?,
            moves: None,
        };
        if let Some(table) = option("moves")?.extract::<Option<GivenTable>>()? {
            table.add_to(&mut rules)?;
        }
        Ok(Self(rules.checked()?))
    }

    #[getter]
    fn has_choices(&self) -> bool {
        self.0.has_choices()
    }

    fn check_takes_table(&self) -> PyResult<()> {
        Ok(self.0.check_takes_table()?)
    }

    fn check_players(&self, players: usize) -> PyResult<()> {
        Ok(self.0.check_players(players)?)
    }
}

/// In printed squares.
#[pyclass(name = "Track", module = "ladderlab._core.snakes", frozen)]
pub struct PyTrack(pub Track);

#[pymethods]
impl PyTrack {
    #[new]
    fn new(board: &PyBoard, rules: &PyRules) -> PyResult<Self> {
        Ok(Self(Track::new(&board.0, &rules.0)?))
    }

    /// Off the board, the start and the goal.
    fn ends(&self) -> [i64; 3] {
        [0, self.0.start().place, self.0.goal()].map(|place| self.0.square(place))
    }

    fn landing(&self, square: i64, steps: i64) -> Option<i64> {
        self.0.landing(self.0.place(square)?, steps).map(|place| self.0.square(place))
    }

    /// Each jump that can be taken, and the square that it leaves as the board is drawn.
    fn jumps(&self) -> Vec<(i64, i64, i64)> {
        let track = &self.0;
        let played = track.jumps().iter().filter(|&&(from, _)| track.jump_from(from).is_some());
        let row =
            |&(from, to)| (track.square(from), track.square(to), track.drawn_from((from, to)));
        played.map(row).collect()
    }

    /// The special squares that have an effect.
    fn specials(&self) -> Vec<i64> {
        let places = (1..self.0.goal()).filter(|&place| self.0.special_at(place).is_some());
        places.map(|place| self.0.square(place)).collect()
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
