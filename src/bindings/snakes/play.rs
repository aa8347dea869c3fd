//! A game that is played move by move.

use std::sync::{Arc, Mutex, MutexGuard};

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};
use smallvec::SmallVec;

use super::actions;
use super::events::{Lessons, Narrator, PyEventClasses, Told};
use super::setup::{PyBoard, PyRules, PyValidTrack};
use super::state::{ChoiceRow, choice_rows, memory, squares};
use super::strategy::{GivenStrategy, PyBestPlay, strategy_error};
use crate::bindings::calls::{advising_games, monitored};
use crate::error::Error;
use crate::monitor::Monitor;
use crate::snakes::Track;
use crate::snakes::analysis::odds;
use crate::snakes::model::state::GameState;
use crate::snakes::model::step::Piece;
use crate::snakes::play::{Action, Event, Game, IllegalMove, Position, Setup, simulated_odds};
use crate::snakes::simulation::{Request, Roll};

pyo3::import_exception!(ladderlab._errors, IllegalMoveError);

/// One roll can make thousands of events, so a small save could otherwise cost gigabytes.
const HISTORY_BYTES: usize = 64_000_000;
const HISTORY_BYTES_AN_ACTION: usize = 10_000;

impl From<IllegalMove> for PyErr {
    fn from(IllegalMove(message): IllegalMove) -> Self {
        IllegalMoveError::new_err(message)
    }
}

#[pyclass(name = "Game", module = "ladderlab._core.snakes", frozen)]
pub struct PyGame {
    narrator: Arc<Narrator>,
    /// Never held while Python runs or the GIL is released, so neither a callback nor a forked
    /// child can find it locked. Longer work is done on a clone.
    game: Mutex<Game>,
}

type Events<'py> = PyResult<Bound<'py, PyTuple>>;

#[pymethods]
impl PyGame {
    #[new]
    #[expect(clippy::too_many_arguments, reason = "they are the keywords of `Game`")]
    fn new(
        board: &PyBoard,
        rules: &PyRules,
        names: Vec<Bound<'_, PyString>>,
        seed: u64,
        first: Option<usize>,
        squares: Option<Vec<Option<i64>>>,
        quiz: Option<Vec<i64>>,
        lessons: Option<Lessons>,
        classes: Py<PyEventClasses>,
    ) -> PyResult<Self> {
        let track = Track::new(&board.0, &rules.0)?;
        let opening = match squares {
            Some(squares) => GameState::at(&track, names.len(), &squares)?,
            None => GameState::new(&track, names.len()),
        };
        let plain_names = names.iter().map(|name| name.to_string_lossy().into()).collect();
        let quiz = quiz.map(|squares| squares.iter().filter_map(|&at| track.place(at)).collect());
        let setup = Arc::new(Setup { track, names: plain_names, seed, first, opening, quiz });
        let names = names.into_iter().map(Bound::unbind).collect();
        let game = Mutex::new(Game::new(setup.clone()));
        Ok(Self { narrator: Arc::new(Narrator::new(setup, names, lessons, classes)), game })
    }

    fn copy(&self) -> Self {
        self.holding(self.cloned())
    }

    fn with_seed(&self, seed: u64) -> Self {
        let mut game = self.cloned();
        game.seed = seed;
        self.holding(game)
    }

    #[getter]
    fn seed(&self) -> u64 {
        self.locked().seed
    }

    /// The square of the open question.
    #[getter]
    fn asked_on(&self) -> Option<i64> {
        self.locked().now().question.map(|question| self.track().square(question.by.landing))
    }

    #[getter]
    fn start(&self) -> u32 {
        self.track().start().place
    }

    #[getter]
    fn current(&self) -> Option<&Py<PyString>> {
        let game = self.locked();
        let state = &game.now().state;
        (!state.over).then(|| &self.narrator.names[state.current])
    }

    #[getter]
    fn over(&self) -> bool {
        self.locked().now().state.over
    }

    #[getter]
    fn sixes(&self) -> u8 {
        self.locked().now().state.streak
    }

    fn dice(&self) -> Vec<u32> {
        self.locked().now().dice.to_vec()
    }

    fn winners(&self) -> Vec<&Py<PyString>> {
        let name = |seat| &self.narrator.names[seat];
        self.locked().now().state.winners(self.track()).map(name).collect()
    }

    fn places(&self) -> Vec<&Py<PyString>> {
        let ranking = self.locked().now().state.ranking(self.track());
        ranking.into_iter().map(|seat| &self.narrator.names[seat]).collect()
    }

    fn missing_turn(&self) -> Vec<&Py<PyString>> {
        self.names_of(|state, seat| state.will_miss(self.track(), seat))
    }

    fn resigned(&self) -> Vec<&Py<PyString>> {
        self.names_of(|state, seat| state.seats[seat].resigned)
    }

    fn squares(&self) -> Vec<Vec<i64>> {
        squares(self.track(), &self.locked().now().shown(self.track()))
    }

    fn choices(&self) -> Vec<ChoiceRow> {
        let (game, track) = (self.locked(), self.track());
        choice_rows(track, &game.now().state, &game.now().choices(track))
    }

    fn memory(&self) -> Vec<u32> {
        memory(self.track(), &self.locked().now().state)
    }

    fn history<'py>(&self, py: Python<'py>) -> Events<'py> {
        let game = self.cloned();
        let actions = game.moves().flatten().count();
        self.told(py, game.events(), HISTORY_BYTES + HISTORY_BYTES_AN_ACTION * actions)
    }

    fn check_turn(&self, seat: Option<usize>) -> PyResult<()> {
        Ok(self.locked().check_turn(seat)?)
    }

    /// With no `faces`, the game's own dice are thrown.
    fn roll<'py>(
        &self,
        py: Python<'py>,
        faces: Option<Vec<u32>>,
        seat: Option<usize>,
    ) -> Events<'py> {
        self.play(py, |game| {
            game.check_turn(seat)?;
            let real = |faces: Vec<u32>| Action::Roll { faces: faces.into(), real: true };
            Ok([faces.map_or_else(|| game.next_roll(), real)])
        })
    }

    /// `seen` is the copy of this game whose choices `index` was found among.
    fn choose<'py>(&self, py: Python<'py>, index: usize, seen: &Self) -> Events<'py> {
        self.play_from(py, &seen.position(), [Action::Choose(index)])
    }

    fn resign<'py>(&self, py: Python<'py>, seat: usize) -> Events<'py> {
        self.play(py, |_| Ok([Action::Resign(seat)]))
    }

    /// `seen` is the copy of this game whose question was marked.
    fn answer<'py>(&self, py: Python<'py>, is_right: bool, seen: &Self) -> Events<'py> {
        self.play_from(py, &seen.position(), [Action::Answer(is_right)])
    }

    fn place<'py>(&self, py: Python<'py>, seat: usize, counter: usize, square: u32) -> Events<'py> {
        self.play(py, |_| Ok([Action::Place { piece: Piece { seat, counter }, square }]))
    }

    fn skip<'py>(&self, py: Python<'py>, seat: Option<usize>) -> Events<'py> {
        self.play(py, |game| game.check_turn(seat).map(|()| [Action::Skip]))
    }

    /// Plays the turn that the copy `seen` is at.
    fn play_turn<'py>(
        &self,
        py: Python<'py>,
        track: &PyValidTrack,
        strategy: GivenStrategy,
        seen: &Self,
        progress: Option<Py<PyAny>>,
    ) -> Events<'py> {
        let (from, strategy) = (seen.position(), strategy.try_into()?);
        let seed = self.seed();
        let actions = monitored(py, progress.as_ref(), |monitor| {
            from.clone().plan_turn(&self.narrator.setup, &track.0, seed, &strategy, monitor)
        });
        self.play_from(py, &from, actions.map_err(|error| strategy_error(py, error))?)
    }

    fn undo(&self) -> PyResult<()> {
        Ok(self.locked().undo()?)
    }

    /// The hints, and whether they are exact.
    fn hints(
        &self,
        py: Python<'_>,
        best_play: &PyBestPlay,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<(Vec<(usize, f64)>, bool)> {
        let position = self.position();
        monitored(py, progress.as_ref(), |monitor| {
            let best_play = best_play.0.covering(self.track(), &position.state, monitor)?;
            Ok((position.hints(self.track(), &best_play), best_play.is_exact(&position.state)))
        })
    }

    fn odds(
        &self,
        py: Python<'_>,
        track: &PyValidTrack,
        strategy: GivenStrategy,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Vec<f64>> {
        let (position, strategy) = (self.position(), strategy.try_into()?);
        monitored(py, progress.as_ref(), |monitor| {
            let states = position.settled(&self.narrator.setup, &track.0, &strategy, monitor)?;
            odds(&track.0, &states[0], monitor).map_err(advising_games)
        })
    }

    /// The odds, and how many games were cut off.
    #[expect(clippy::too_many_arguments, reason = "they are the keywords of `odds`")]
    fn simulated_odds(
        &self,
        py: Python<'_>,
        track: &PyValidTrack,
        strategies: Vec<GivenStrategy>,
        games: u64,
        seed: u64,
        threads: usize,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<(Vec<f64>, u64)> {
        let strategies: Vec<_> =
            strategies.into_iter().map(TryInto::try_into).collect::<PyResult<_>>()?;
        let position = self.position();
        let request = Request { seed, games: 0..games, threads, landings: false };
        monitored(py, progress.as_ref(), |monitor| {
            let roller = &strategies[position.state.current];
            let states = position.settled(&self.narrator.setup, &track.0, roller, monitor)?;
            simulated_odds(&track.0, &states, &strategies, &request, monitor)
        })
    }

    /// Each move's actions, as they are saved.
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let (moves, kinds) = (PyList::empty(py), actions::kinds(py));
        for (index, actions) in self.cloned().moves().enumerate() {
            give_way(py, index)?;
            let saved = actions.map(|action| actions::saved(action, &kinds));
            moves.append(saved.collect::<PyResult<Vec<_>>>()?)?;
        }
        Ok(moves)
    }

    /// A copy of this game that has gone on by these saved moves.
    fn after(&self, py: Python<'_>, moves: &Bound<'_, PyList>) -> PyResult<Self> {
        let (mut game, mut played) = (self.cloned(), 0);
        for (number, saved) in (1..).zip(moves) {
            let malformed = || IllegalMove(format!("move {number} is not a list of actions"));
            let saved = saved.cast::<PyList>().ok().filter(|saved| !saved.is_empty());
            for (index, action) in saved.ok_or_else(malformed)?.iter().enumerate() {
                give_way(py, played)?;
                let action = actions::read(&action).ok_or_else(malformed)?;
                game.play(action, index == 0, &mut |_| {})?;
                played += 1;
            }
        }
        Ok(self.holding(game))
    }
}

impl PyGame {
    /// A copy of this game that has gone on by the rolls and choices that `simulate` finds.
    pub fn after_simulated(
        &self,
        py: Python<'_>,
        progress: Option<&Py<PyAny>>,
        simulate: impl FnOnce(&Monitor) -> crate::error::Result<Vec<Roll>> + Send,
    ) -> PyResult<Self> {
        let mut game = self.cloned();
        let played = monitored(py, progress, |monitor| {
            for (faces, choice) in simulate(monitor)? {
                monitor.check()?;
                game.play_simulated(&faces, choice).expect("a simulated game is legal");
            }
            Ok(game)
        });
        Ok(self.holding(played.map_err(|error| strategy_error(py, error))?))
    }

    fn names_of(&self, is_wanted: impl Fn(&GameState, usize) -> bool) -> Vec<&Py<PyString>> {
        let game = self.locked();
        let seats = self.narrator.names.iter().enumerate();
        seats
            .filter(|&(seat, _)| is_wanted(&game.now().state, seat))
            .map(|(_, name)| name)
            .collect()
    }

    fn cloned(&self) -> Game {
        self.locked().clone()
    }

    /// Another state of the same game.
    fn holding(&self, game: Game) -> Self {
        Self { narrator: self.narrator.clone(), game: Mutex::new(game) }
    }

    fn track(&self) -> &Track {
        &self.narrator.setup.track
    }

    fn locked(&self) -> MutexGuard<'_, Game> {
        self.game.lock().expect("no action panics")
    }

    fn position(&self) -> Position {
        self.locked().now().clone()
    }

    /// Makes one move, of the actions that `decide` gives. Only the first may be illegal.
    fn play<'py, A: IntoIterator<Item = Action>>(
        &self,
        py: Python<'py>,
        decide: impl FnOnce(&Game) -> Result<A, IllegalMove>,
    ) -> Events<'py> {
        let mut events = SmallVec::<[Event; 4]>::new();
        let mut game = self.locked();
        for (index, action) in decide(&game)?.into_iter().enumerate() {
            game.play(action, index == 0, &mut |event| events.push(event))?;
        }
        drop(game);
        self.told(py, events.drain(..), usize::MAX)
    }

    /// Makes a move that was worked out from `seen`, unless another has been made since.
    fn play_from<'py>(
        &self,
        py: Python<'py>,
        seen: &Position,
        actions: impl IntoIterator<Item = Action>,
    ) -> Events<'py> {
        let too_late = || IllegalMove("another move was made first".into());
        self.play(py, |game| (game.now() == seen).then_some(actions).ok_or_else(too_late))
    }

    fn told<'py>(
        &self,
        py: Python<'py>,
        events: impl Iterator<Item = Event>,
        most_bytes: usize,
    ) -> Events<'py> {
        let mut told = Told::default();
        for (index, event) in events.enumerate() {
            give_way(py, index)?;
            self.narrator.tell(py, event, &mut told)?;
            if told.bytes() > most_bytes {
                Err(Error::Limit(format!(
                    "this game's history is past its limit of {} MB, as its moves are so long: \
                     keep the events that each move returns instead",
                    most_bytes / 1_000_000
                )))?;
            }
        }
        PyTuple::new(py, told.events)
    }
}

/// Lets Ctrl-C and other threads in, now and then, during a long loop that needs the GIL.
fn give_way(py: Python<'_>, done: usize) -> PyResult<()> {
    if done % 2048 == 2047 {
        monitored(py, None, |_| Ok(()))?;
        py.check_signals()?;
    }
    Ok(())
}
