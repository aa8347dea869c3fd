//! Events as the objects of `snakes.events`, with names, printed numbers and lessons.

use std::sync::{Arc, OnceLock};

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};
use rustc_hash::FxHashMap;
use smallvec::smallvec;

use crate::snakes::model::step::{Piece, StepEvent};
use crate::snakes::model::track::{Counter, Move, Place};
use crate::snakes::play::{Event, Question, Setup};

const MOST_KEPT_ROLLS: usize = 256;

struct Class {
    /// The class, as the arguments of `object.__new__`.
    arguments: Py<PyTuple>,
    fields: Vec<Py<PyString>>,
}

impl<'py> FromPyObject<'_, 'py> for Class {
    type Error = PyErr;

    fn extract(class: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let arguments = PyTuple::new(class.py(), [class])?.unbind();
        Ok(Self { arguments, fields: class.getattr("__match_args__")?.extract()? })
    }
}

/// The attributes of the module `snakes.events`.
#[derive(FromPyObject)]
#[pyo3(rename_all = "PascalCase")]
struct Classes {
    answered: Class,
    asked: Class,
    bounced: Class,
    captured: Class,
    climbed: Class,
    finished: Class,
    forfeited: Class,
    goes_first: Class,
    last_chance: Class,
    missed_turn: Class,
    moved: Class,
    placed: Class,
    read: Class,
    resigned: Class,
    rolled: Class,
    rolled_off: Class,
    rolls_again: Class,
    sent_back: Class,
    skipped: Class,
    slid: Class,
    stayed: Class,
    swapped: Class,
    walked: Class,
    will_miss: Class,
    won: Class,
}

/// Made on import. It keeps the names, since `intern!` takes a lock that a fork can catch.
#[pyclass(name = "EventClasses", module = "ladderlab._core.snakes", frozen)]
pub struct PyEventClasses {
    classes: Classes,
    object_new: Py<PyAny>,
    dict_name: Py<PyString>,
}

#[pymethods]
impl PyEventClasses {
    #[new]
    fn new(py: Python<'_>, module: Classes) -> PyResult<Self> {
        let object_new = py.get_type::<PyAny>().getattr("__new__")?.unbind();
        Ok(Self {
            classes: module,
            object_new,
            dict_name: PyString::intern(py, "__dict__").unbind(),
        })
    }
}

/// The words, questions and jumps of a `snakes.Lessons`: mappings by square.
pub type Lessons = (Py<PyAny>, Py<PyAny>, Py<PyAny>);

pub struct Narrator {
    pub setup: Arc<Setup>,
    pub names: Vec<Py<PyString>>,
    lessons: Option<Lessons>,
    classes: Py<PyEventClasses>,
    /// By seat and face, the events of a single die. They never change, so each is built once.
    rolled: Vec<OnceLock<Py<PyAny>>>,
}

/// The events of one call, as they are built.
#[derive(Default)]
pub struct Told<'py> {
    pub events: Vec<Bound<'py, PyAny>>,
    /// A jump's event is built once for each counter, since a chain can have thousands.
    jumps: FxHashMap<(usize, usize, i64), usize>,
    built: usize,
    squares_walked: usize,
}

impl Told<'_> {
    /// About how much memory Python needs for them.
    pub fn bytes(&self) -> usize {
        16 * self.events.len() + 300 * self.built + 48 * self.squares_walked
    }
}

type TwoTexts<'py> = (Bound<'py, PyString>, Bound<'py, PyString>);

/// Adds an event with these fields to `$told`. It is built as `pickle` builds one, by filling the
/// `__dict__` of a bare object, because the `__init__` of a frozen dataclass is slow.
macro_rules! tell {
    ($self:ident, $py:ident, $told:ident, $class:ident($($value:expr),+)) => {{
        let PyEventClasses { classes, object_new, dict_name } = $self.classes.get();
        let event = object_new.bind($py).call1(&classes.$class.arguments)?;
        let dict = event.getattr(dict_name)?.cast_into::<PyDict>()?;
        let mut fields = classes.$class.fields.iter();
        $(dict.set_item(fields.next(), $value)?;)+
        $told.events.push(event);
        $told.built += 1;
    }};
}

impl Narrator {
    pub fn new(
        setup: Arc<Setup>,
        names: Vec<Py<PyString>>,
        lessons: Option<Lessons>,
        classes: Py<PyEventClasses>,
    ) -> Self {
        let kept = MOST_KEPT_ROLLS.min(names.len() * setup.track.rules().dice.faces() as usize);
        let rolled = (0..kept).map(|_| OnceLock::new()).collect();
        Self { setup, names, lessons, classes, rolled }
    }

    pub fn tell<'py>(&self, py: Python<'py>, event: Event, told: &mut Told<'py>) -> PyResult<()> {
        let names = &self.names;
        match event {
            Event::RolledOff { seat, face } => {
                tell!(self, py, told, rolled_off(&names[seat], face));
            }
            Event::GoesFirst { seat } => tell!(self, py, told, goes_first(&names[seat])),
            Event::Rolled { seat, faces } => self.tell_roll(py, seat, &faces, told)?,
            Event::Step(event) => self.tell_step(py, event, told)?,
            Event::Resigned { seat } => tell!(self, py, told, resigned(&names[seat])),
            Event::Asked(Question { choice, piece, from, by }) => {
                self.tell_walk(py, piece, from, choice.kept.total, by, told)?;
                if let Some((square, (question, _))) = self.question_on(py, by.landing)? {
                    tell!(self, py, told, asked(&names[piece.seat], square, question, py.None()));
                }
            }
            Event::Answered { question: Question { piece, by, .. }, is_right } => {
                if let Some((square, (_, answer))) = self.question_on(py, by.landing)? {
                    tell!(self, py, told, answered(&names[piece.seat], square, is_right, answer));
                }
            }
            Event::WentOn(Question { piece, by, .. }) => self.tell_arrival(py, piece, by, told)?,
            Event::Placed { piece, from, to } => {
                let ((player, counter), track) = (self.named(piece), &self.setup.track);
                tell!(
                    self,
                    py,
                    told,
                    placed(player, counter, track.square(from), track.square(to))
                );
            }
            Event::Skipped { seat } => tell!(self, py, told, skipped(&names[seat])),
            Event::Won { seats } => {
                let players = PyTuple::new(py, seats.iter().map(|&seat| &names[seat]))?;
                tell!(self, py, told, won(players));
            }
        }
        Ok(())
    }

    fn tell_roll<'py>(
        &self,
        py: Python<'py>,
        seat: usize,
        faces: &[u32],
        told: &mut Told<'py>,
    ) -> PyResult<()> {
        let kept = match *faces {
            [face] => self.rolled.get((face as usize - 1) * self.names.len() + seat),
            _ => None,
        };
        if let Some(event) = kept.and_then(OnceLock::get) {
            told.events.push(event.bind(py).clone());
            return Ok(());
        }
        tell!(self, py, told, rolled(&self.names[seat], PyTuple::new(py, faces)?));
        if let (Some(kept), Some(event)) = (kept, told.events.last()) {
            kept.get_or_init(|| event.clone().unbind());
        }
        Ok(())
    }

    fn tell_step<'py>(
        &self,
        py: Python<'py>,
        event: StepEvent,
        told: &mut Told<'py>,
    ) -> PyResult<()> {
        let (track, names) = (&self.setup.track, &self.names);
        match event {
            StepEvent::Moved { piece, from, roll, by } => {
                self.tell_walk(py, piece, from, roll, by, told)?;
                // In a quiz, only a gift gets here from a question, and that is not asked.
                if self.setup.quiz.is_none()
                    && let Some((square, (question, answer))) = self.question_on(py, by.landing)?
                {
                    tell!(self, py, told, asked(&names[piece.seat], square, question, answer));
                }
                self.tell_arrival(py, piece, by, told)?;
            }
            StepEvent::Wasted { piece, at, roll } => {
                let (player, counter) = self.named(piece);
                let (square, waiting) = (track.square(at.place), track.keeps_waiting(at, roll));
                if track.properties().has_table && track.advance(at, roll).is_some() {
                    tell!(self, py, told, stayed(player, counter, square, waiting, true));
                } else {
                    tell!(self, py, told, stayed(player, counter, square, waiting));
                }
            }
            StepEvent::Captured { piece, at, by, to } => {
                let (player, (victim, victim_counter)) = (&names[by], self.named(piece));
                let (start, end) = (track.square(at.place), track.square(to));
                if track.rules().swap {
                    tell!(self, py, told, swapped(player, victim, victim_counter, start, end));
                } else {
                    tell!(self, py, told, captured(player, victim, victim_counter, start, end));
                }
            }
            StepEvent::Returned { piece, from, to } => {
                let (player, counter) = self.named(piece);
                let (start, end) = (track.square(from.place), track.square(to.place));
                tell!(self, py, told, sent_back(player, counter, start, end));
            }
            StepEvent::Forfeited { seat, .. } => {
                tell!(self, py, told, forfeited(&names[seat]));
            }
            StepEvent::LastChance { finisher } => {
                tell!(self, py, told, last_chance(&names[finisher]));
            }
            StepEvent::RollsAgain { seat } => {
                tell!(self, py, told, rolls_again(&names[seat]));
            }
            StepEvent::WillMiss { seat, at } => {
                tell!(self, py, told, will_miss(&names[seat], track.square(at)));
            }
            StepEvent::MissedTurn { seat } => tell!(self, py, told, missed_turn(&names[seat])),
            StepEvent::TurnPassed { .. } => {}
        }
        Ok(())
    }

    /// The squares stepped on, and their words.
    fn tell_walk<'py>(
        &self,
        py: Python<'py>,
        piece: Piece,
        from: Counter,
        roll: u32,
        by: Move,
        told: &mut Told<'py>,
    ) -> PyResult<()> {
        let (track, (player, counter)) = (&self.setup.track, self.named(piece));
        let [onward, back] = match track.walk(from, roll, by) {
            Some([onward, back]) => {
                tell!(self, py, told, walked(player, counter, PyTuple::new(py, &onward)?));
                [onward, back]
            }
            None => {
                let (start, end) = (track.square(from.place), track.square(by.landing));
                tell!(self, py, told, moved(player, counter, start, end));
                [smallvec![end], smallvec![]]
            }
        };
        told.squares_walked += onward.len() + back.len();
        if !back.is_empty() {
            tell!(self, py, told, bounced(player, counter, PyTuple::new(py, &back)?));
        }
        if let Some((words, ..)) = &self.lessons {
            let words = onward.into_iter().chain(back).map(|square| lesson(py, words, square));
            let words: Vec<_> = words.filter_map(Result::transpose).collect::<PyResult<_>>()?;
            if !words.is_empty() {
                tell!(self, py, told, read(player, PyTuple::new(py, words)?));
            }
        }
        Ok(())
    }

    /// The square of a place with its question and answer, if it has them.
    fn question_on<'py>(
        &self,
        py: Python<'py>,
        place: Place,
    ) -> PyResult<Option<(i64, TwoTexts<'py>)>> {
        let Some((_, questions, _)) = &self.lessons else { return Ok(None) };
        let square = self.setup.track.square(place);
        lesson(py, questions, square)?.map(|asked| Ok((square, asked.extract()?))).transpose()
    }

    /// The jumps that follow a walk, and the finish.
    fn tell_arrival<'py>(
        &self,
        py: Python<'py>,
        piece: Piece,
        by: Move,
        told: &mut Told<'py>,
    ) -> PyResult<()> {
        let (track, (player, counter)) = (&self.setup.track, self.named(piece));
        let square = |place| track.square(place);
        for jump in track.jumps_taken(by) {
            let (start, end) = (square(jump.0), square(jump.1));
            let key = (piece.seat, piece.counter, start);
            if let Some(earlier) = told.jumps.get(&key).map(|&at| told.events[at].clone()) {
                told.events.push(earlier);
                continue;
            }
            // A lone jump is the usual case, and is not worth remembering.
            if (start, end) != (square(by.landing), square(by.rest)) {
                told.jumps.insert(key, told.events.len());
            }
            let drawn_from = track.drawn_from(jump);
            let said = self.lessons.as_ref().map(|(.., jumps)| lesson(py, jumps, drawn_from));
            let said = said.transpose()?.flatten().map(|said| said.extract::<TwoTexts>());
            let (cause, effect) = said.transpose()?.unzip();
            if end > start {
                tell!(self, py, told, climbed(player, counter, start, end, cause, effect));
            } else {
                tell!(self, py, told, slid(player, counter, start, end, cause, effect));
            }
        }
        if track.finishes_without_winning(by, self.names.len()) {
            tell!(self, py, told, finished(player, counter, square(by.rest)));
        }
        Ok(())
    }

    /// A player's only counter has no number.
    fn named(&self, Piece { seat, counter }: Piece) -> (&Py<PyString>, Option<usize>) {
        (&self.names[seat], (self.setup.track.rules().counters > 1).then_some(counter))
    }
}

fn lesson<'py>(
    py: Python<'py>,
    by_square: &Py<PyAny>,
    square: i64,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    let by_square = by_square.bind(py);
    by_square.contains(square)?.then(|| by_square.get_item(square)).transpose()
}
