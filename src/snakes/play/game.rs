//! One game: it refuses what the rules do not allow, remembers the rest, and can take it back.

use std::sync::Arc;

use super::action::{Action, Event};
use super::history::{Entry, History, Page};
use super::position::Position;
use crate::dice;
use crate::snakes::model::state::GameState;
use crate::snakes::model::track::Track;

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

/// What never changes during a game.
pub struct Setup {
    /// Play is sound on any track, though on one that is not valid it may never end.
    pub track: Track,
    pub names: Vec<String>,
    pub seed: u64,
    /// The seat that begins. If unset, a roll-off decides.
    pub first: Option<usize>,
    /// The state before that is settled.
    pub opening: GameState,
}

impl Setup {
    /// Settles which seat begins.
    fn open(&self, tell: &mut impl FnMut(Event)) -> usize {
        let seat = self.first.unwrap_or_else(|| {
            let (players, faces) = (self.names.len(), self.track.rules().dice.faces());
            let mut rolled = |seat, face| tell(Event::RolledOff { seat, face });
            dice::game::roll_off(self.seed, players, faces, &mut rolled)
        });
        tell(Event::GoesFirst { seat });
        seat
    }
}

/// A clone shares the setup and the history, so its cost does not grow as the game goes on.
#[derive(Clone)]
pub struct Game {
    setup: Arc<Setup>,
    now: Position,
    history: History,
}

impl Game {
    pub fn new(setup: Arc<Setup>) -> Self {
        let current = setup.open(&mut |_| {});
        let state = GameState { current, ..setup.opening.clone() };
        let now = Position::new(state);
        Self { setup, history: History::new(now.clone()), now }
    }

    pub fn now(&self) -> &Position {
        &self.now
    }

    pub fn next_roll(&self) -> Action {
        self.now.next_roll(&self.setup.track, self.setup.seed)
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
        tell: &mut impl FnMut(Event),
    ) -> Legal {
        self.check(&action)?;
        let action = self.history.push(&self.now, Entry { action, begins_move });
        self.now.apply(&self.setup.track, action, tell);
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

    fn replay(&self, page: &Page, tell: &mut impl FnMut(Event)) -> Position {
        let mut position = page.opening.clone();
        for entry in &page.entries {
            position.apply(&self.setup.track, &entry.action, tell);
        }
        position
    }

    fn check(&self, action: &Action) -> Legal {
        self.check_turn(None)?;
        let (Setup { track, names, .. }, Position { state, dice, .. }) = (&*self.setup, &self.now);
        match *action {
            Action::Roll { ref faces, real } => {
                let roller = &names[state.current];
                allow_if!(dice.is_empty(), "{roller} must choose how to play the last roll first");
                self.check_faces(faces)?;
                let is_thrown = real || *action == self.next_roll();
                allow_if!(is_thrown, "the game's dice did not show {faces:?}");
            }
            Action::Choose(index) => {
                allow_if!(index < self.now.choices(track).len(), "there is no choice {index}");
            }
            Action::Resign(seat) => {
                allow_if!(seat < names.len(), "there is no seat {seat}");
                let name = &names[seat];
                allow_if!(!state.has_finished(track, seat), "{name} has already finished");
                allow_if!(!state.seats[seat].resigned, "{name} has already resigned");
            }
        }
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
    use crate::snakes::{Board, Rules};

    #[test]
    fn a_long_history_is_dropped_on_a_small_stack() {
        let track =
            Track::new(&Board::new(1_000_000, None, vec![]).unwrap(), &Rules::default()).unwrap();
        let names = vec!["a".into(), "b".into()];
        let opening = GameState::new(&track, 2);
        let mut game = Game::new(Arc::new(Setup { track, names, seed: 1, first: None, opening }));
        for _ in 0..400_000 {
            game.play(game.next_roll(), true, &mut |_| {}).unwrap();
        }
        let thread = std::thread::Builder::new().stack_size(32 * 1024);
        thread.spawn(move || drop(game)).unwrap().join().unwrap();
    }
}
