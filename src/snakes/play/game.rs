//! One game: it refuses what the rules do not allow, remembers the rest, and can take it back.

use std::sync::Arc;

use super::action::{Action, Event};
use super::history::{Entry, History, Page};
use super::position::Position;
use super::setup::Setup;
use crate::snakes::model::state::GameState;
use crate::snakes::model::step::Piece;

/// Why an action was refused. The game is as it was.
#[derive(Debug)]
pub struct IllegalMove(pub String);

type Legal = Result<(), IllegalMove>;

macro_rules! allow_if {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err(IllegalMove(format!($($message)+)));
        }
    };
}

/// A clone shares the setup and the history, so its cost does not grow as the game goes on.
#[derive(Clone)]
pub struct Game {
    setup: Arc<Setup>,
    /// Of the dice to come.
    pub seed: u64,
    now: Position,
    history: History,
}

impl Game {
    pub fn new(setup: Arc<Setup>) -> Self {
        let current = setup.open(&mut |_| {});
        let state = GameState { current, ..setup.opening.clone() };
        let now = Position::new(state);
        Self { seed: setup.seed, setup, history: History::new(now.clone()), now }
    }

    pub fn now(&self) -> &Position {
        &self.now
    }

    pub fn next_roll(&self) -> Action {
        self.now.next_roll(&self.setup.track, self.seed)
    }

    /// Refuses a game that is over, and a seat whose turn it is not.
    pub fn check_turn(&self, seat: Option<usize>) -> Legal {
        let (names, state) = (&self.setup.names, &self.now.state);
        allow_if!(!state.over, "the game is over");
        let (current, seat) = (state.current, seat.unwrap_or(state.current));
        allow_if!(seat == current, "it is {}'s turn, not {}'s", names[current], names[seat]);
        Ok(())
    }

    /// Plays an action, as a new move or as more of the last. `undo` takes a move back whole.
    pub fn play(
        &mut self,
        action: Action,
        begins_move: bool,
        tell: &mut dyn FnMut(Event),
    ) -> Legal {
        self.check(&action)?;
        let action = self.history.push(&self.now, Entry { action, begins_move });
        self.now.apply(&self.setup, action, tell);
        Ok(())
    }

    /// Plays a simulated roll as a person would: real dice, and then a choice if one is open.
    pub fn play_simulated(&mut self, faces: &[u32], choice: usize) -> Legal {
        self.play(Action::Roll { faces: faces.into(), real: true }, true, &mut |_| {})?;
        if !self.now.dice.is_empty() {
            self.play(Action::Choose(choice), true, &mut |_| {})?;
        }
        Ok(())
    }

    pub fn undo(&mut self) -> Legal {
        allow_if!(self.history.pop_move(), "there is no move to undo");
        self.now = self.replay(self.history.last_page(), &mut |_| {});
        Ok(())
    }

    /// The actions of each move so far.
    pub fn moves(&self) -> impl Iterator<Item = impl ExactSizeIterator<Item = &Action>> {
        (self.history.pages())
            .flat_map(|page| page.entries.chunk_by(|_, next| !next.begins_move))
            .map(|entries| entries.iter().map(|entry| &entry.action))
    }

    /// Every event so far. They are not stored, but found by playing the actions again.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        let mut opening = Vec::new();
        self.setup.open(&mut |event| opening.push(event));
        opening.into_iter().chain(self.history.pages().flat_map(|page| {
            let mut events = Vec::new();
            self.replay(page, &mut |event| events.push(event));
            events
        }))
    }

    fn replay(&self, page: &Page, tell: &mut dyn FnMut(Event)) -> Position {
        let mut position = page.opening.clone();
        for entry in &page.entries {
            position.apply(&self.setup, &entry.action, tell);
        }
        position
    }

    fn check(&self, action: &Action) -> Legal {
        self.check_turn(None)?;
        let track = &self.setup.track;
        match *action {
            // Any faces will do, since copies with other seeds may have thrown them.
            Action::Roll { ref faces, .. } => {
                self.check_between_rolls()?;
                self.check_faces(faces)?;
            }
            Action::Choose(index) => {
                allow_if!(index < self.now.choices(track).len(), "there is no choice {index}");
            }
            Action::Resign(seat) => self.check_playing(seat)?,
            Action::Answer(_) => allow_if!(self.now.question.is_some(), "no question is open"),
            Action::Place { piece: Piece { seat, counter }, square } => {
                self.check_between_rolls()?;
                self.check_playing(seat)?;
                allow_if!(counter < track.rules().counters, "there is no counter {counter}");
                let place = track.place(square.into());
                allow_if!(place.is_some(), "there is no square {square}");
                allow_if!(
                    place != Some(track.goal()),
                    "{square} is the goal: only a roll gets there"
                );
            }
            Action::Skip => self.check_between_rolls()?,
        }
        Ok(())
    }

    fn check_between_rolls(&self) -> Legal {
        let roller = &self.setup.names[self.now.state.current];
        allow_if!(self.now.dice.is_empty(), "{roller} must choose how to play the last roll first");
        allow_if!(self.now.question.is_none(), "{roller} must answer the question first");
        Ok(())
    }

    fn check_playing(&self, seat: usize) -> Legal {
        let (Setup { track, names, .. }, state) = (&*self.setup, &self.now.state);
        allow_if!(seat < names.len(), "there is no seat {seat}");
        let name = &names[seat];
        allow_if!(!state.has_finished(track, seat), "{name} has already finished");
        allow_if!(!state.seats[seat].resigned, "{name} has already resigned");
        Ok(())
    }

    fn check_faces(&self, faces: &[u32]) -> Legal {
        let rules = self.setup.track.rules();
        let (given, sides) = (faces.len(), rules.dice.faces());
        match rules.dice_per_roll() {
            1 => allow_if!(given == 1, "this game is played with one die, not {given}"),
            dice => allow_if!(given == dice, "this game is played with {dice} dice, not {given}"),
        }
        for &face in faces {
            allow_if!((1..=sides).contains(&face), "a die must be from 1 to {sides}, not {face}");
            let weight = rules.dice.weights()[face as usize - 1];
            allow_if!(weight > 0, "a {face} cannot come up: its weight is 0");
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::snakes::{Board, Rules, Track};

    #[test]
    fn a_long_history_is_dropped_on_a_small_stack() {
        let track =
            Track::new(&Board::new(1_000_000, None, vec![]).unwrap(), &Rules::default()).unwrap();
        let names = vec!["a".into(), "b".into()];
        let opening = GameState::new(&track, 2);
        let setup = Setup { track, names, seed: 1, first: None, opening, quiz: None };
        let mut game = Game::new(Arc::new(setup));
        for _ in 0..400_000 {
            game.play(game.next_roll(), true, &mut |_| {}).unwrap();
        }
        let thread = std::thread::Builder::new().stack_size(32 * 1024);
        thread.spawn(move || drop(game)).unwrap().join().unwrap();
    }
}
