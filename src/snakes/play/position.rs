//! A game between two actions, and what each action does to it.

use thousands::Separable;

use super::action::{Action, Event, Faces, Question};
use super::setup::Setup;
use crate::dice;
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::snakes::analysis::{BestPlay, Measure};
use crate::snakes::model::state::GameState;
use crate::snakes::model::step::{Choice, Piece, StepEvent};
use crate::snakes::model::track::{Counter, Track};
use crate::snakes::model::validation::ValidTrack;
use crate::snakes::strategy::{Decision, Strategy};

const MAX_TURN_ROLLS: u64 = 10_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub state: GameState,
    /// The roll that waits for a choice. Empty when it is time to roll.
    pub dice: Faces,
    /// The move that waits for an answer. `state` is as it was before that move.
    pub question: Option<Question>,
    /// How many rolls there have been, which picks the dice of the next.
    pub rolls: u64,
}

impl Position {
    pub fn new(state: GameState) -> Self {
        Self { state, dice: Faces::new(), question: None, rolls: 0 }
    }

    /// The state as players see it: with a counter that is being asked on its question.
    pub fn shown(&self, track: &Track) -> GameState {
        let mut state = self.state.clone();
        if let Some(Question { piece, by, .. }) = self.question {
            track.put(&mut state, piece, by.landing);
        }
        state
    }

    pub fn choices(&self, track: &Track) -> Vec<Choice> {
        let mut choices = Vec::new();
        if !self.dice.is_empty() {
            track.list_choices(&self.state, &self.dice, &mut choices);
        }
        choices
    }

    /// The next roll of the game's own dice.
    pub fn next_roll(&self, track: &Track, seed: u64) -> Action {
        let rules = track.rules();
        let faces = dice::game::throw(&rules.dice, seed, self.rolls).take(rules.dice_per_roll());
        Action::Roll { faces: faces.collect(), real: false }
    }

    /// Plays a legal action. A roll that is left with one way to play it is played too.
    pub fn apply(&mut self, setup: &Setup, action: &Action, tell: &mut dyn FnMut(Event)) {
        let track = &setup.track;
        match *action {
            Action::Roll { ref faces, .. } => {
                tell(Event::Rolled { seat: self.state.current, faces: Faces::from_slice(faces) });
                self.dice = Faces::from_slice(faces);
                self.rolls += 1;
            }
            Action::Choose(index) => self.step(setup, self.choices(track)[index], tell),
            Action::Resign(seat) => {
                tell(Event::Resigned { seat });
                if seat == self.state.current || self.state.playing() <= 2 {
                    self.dice.clear();
                    self.take_back_walk(tell);
                }
                track.resign(&mut self.state, seat, &mut |event| tell(Event::Step(event)));
            }
            Action::Answer(is_right) => self.answer(track, is_right, tell),
            Action::Place { piece, square } => {
                let to = track.place(square.into()).expect("the square is on the track");
                let from = track.put(&mut self.state, piece, to).place;
                tell(Event::Placed { piece, from, to });
            }
            Action::Skip => {
                tell(Event::Skipped { seat: self.state.current });
                track.end_turn(&mut self.state, &mut |event| tell(Event::Step(event)));
            }
        }
        if let Some(choice) = self.only_choice(track) {
            self.step(setup, choice, tell);
        }
        if self.state.over {
            let seats: Vec<usize> = self.state.winners(track).collect();
            if !seats.is_empty() {
                tell(Event::Won { seats });
            }
        }
    }

    /// The actions by which a computer player would finish the current turn.
    pub fn plan_turn(
        mut self,
        setup: &Setup,
        track: &ValidTrack,
        seed: u64,
        strategy: &Strategy,
        monitor: &Monitor,
    ) -> Result<Vec<Action>> {
        let mut actions = Vec::new();
        let last_roll = self.rolls + MAX_TURN_ROLLS;
        loop {
            let action = if self.question.is_some() {
                Action::Answer(true)
            } else if !self.dice.is_empty() {
                monitor.check()?;
                self.pick(track, seed, strategy, monitor)?
            } else if self.rolls < last_roll {
                self.next_roll(track, seed)
            } else {
                return Err(Error::Limit(format!(
                    "this turn is past the limit of {} rolls: use dice that earn fewer extra turns",
                    MAX_TURN_ROLLS.separate_with_commas()
                )));
            };
            let mut rolls_again = false;
            self.apply(setup, &action, &mut |event| {
                rolls_again |= matches!(event, Event::Step(StepEvent::RollsAgain { .. }));
            });
            actions.push(action);
            if self.is_between_rolls() && !rolls_again {
                return Ok(actions);
            }
        }
    }

    pub fn is_between_rolls(&self) -> bool {
        self.dice.is_empty() && self.question.is_none()
    }

    /// The states, all as likely, in which a computer player may leave any open choice and question.
    pub fn settled(
        &self,
        setup: &Setup,
        track: &ValidTrack,
        strategy: &Strategy,
        monitor: &Monitor,
    ) -> Result<Vec<GameState>> {
        let after = |choice: Option<Action>| {
            let mut next = self.clone();
            if let Some(choice) = choice {
                next.apply(setup, &choice, &mut |_| {});
            }
            if next.question.is_some() {
                next.apply(setup, &Action::Answer(true), &mut |_| {});
            }
            next.state
        };
        Ok(match strategy {
            _ if self.dice.is_empty() => vec![after(None)],
            Strategy::Random => (0..self.choices(track).len())
                .map(|index| after(Some(Action::Choose(index))))
                .collect(),
            _ => vec![after(Some(self.pick(track, setup.seed, strategy, monitor)?))],
        })
    }

    fn pick(
        &self,
        track: &ValidTrack,
        seed: u64,
        strategy: &Strategy,
        monitor: &Monitor,
    ) -> Result<Action> {
        let strategy = strategy.covering(track, &self.state, monitor)?;
        let choices = &self.choices(track);
        let decision = Decision { track, state: &self.state, faces: &self.dice, choices };
        let luck = &mut dice::game::luck(seed, self.rolls);
        strategy.pick(decision, luck, &mut GameState::default()).map(Action::Choose)
    }

    /// The index and value of each open choice, best first. `best_play` must cover the state.
    pub fn hints(&self, track: &Track, best_play: &BestPlay) -> Vec<(usize, f64)> {
        let (choices, mut scratch) = (self.choices(track), GameState::default());
        let best = best_play.pick(track, &self.state, &choices, &mut scratch);
        let value = |&choice| best_play.value(track, &self.state, choice, &mut scratch);
        let mut hints: Vec<_> = choices.iter().map(value).enumerate().collect();
        hints.sort_by(|(_, one), (_, other)| match best_play.measure() {
            Measure::WinChance => other.total_cmp(one),
            Measure::ExpectedTurns => one.total_cmp(other),
        });
        // Values that differ only by rounding must not displace the choice that "best" makes.
        if let Some(place) = hints.iter().position(|&(index, _)| index == best) {
            hints[..=place].rotate_right(1);
        }
        hints
    }

    fn only_choice(&self, track: &Track) -> Option<Choice> {
        if !self.dice.is_empty() && !track.properties().has_choices {
            return Some(Choice::forced(track.rules().dice.read(&self.dice)));
        }
        match self.choices(track)[..] {
            [choice] => Some(choice),
            _ => None,
        }
    }

    fn step(&mut self, setup: &Setup, choice: Choice, tell: &mut dyn FnMut(Event)) {
        self.dice.clear();
        self.question = self.question_met(setup, choice);
        match self.question {
            Some(question) => tell(Event::Asked(question)),
            None => {
                setup.track.step(&mut self.state, choice, &mut |event| tell(Event::Step(event)))
            }
        }
    }

    fn question_met(&self, Setup { track, quiz, .. }: &Setup, choice: Choice) -> Option<Question> {
        let places =
            quiz.as_ref().filter(|_| track.penalty(self.state.streak, choice.kept).is_none())?;
        let piece = Piece { seat: self.state.current, counter: choice.counter };
        let from = self.state.counters_of(track, piece.seat)[piece.counter];
        let by = track.ruling(from, choice.kept, choice.option).by?;
        places.contains(&by.landing).then_some(Question { choice, piece, from, by })
    }

    fn answer(&mut self, track: &Track, is_right: bool, tell: &mut dyn FnMut(Event)) {
        let question = self.question.expect("a question is open");
        tell(Event::Answered { question, is_right });
        if !is_right {
            self.take_back_walk(tell);
            return track.end_turn(&mut self.state, &mut |event| tell(Event::Step(event)));
        }
        self.question = None;
        // The opponent may have resigned while the question was open.
        let gift = question.choice.gift.filter(|gift| !self.state.seats[gift.to.seat].resigned);
        track.step(&mut self.state, Choice { gift, ..question.choice }, &mut |event| match event {
            StepEvent::Moved { piece, .. } if piece == question.piece => {
                tell(Event::WentOn(question))
            }
            _ => tell(Event::Step(event)),
        });
    }

    fn take_back_walk(&mut self, tell: &mut dyn FnMut(Event)) {
        if let Some(Question { piece, from: to, by, .. }) = self.question.take() {
            let from = Counter::at(by.landing);
            tell(Event::Step(StepEvent::Returned { piece, from, to }));
        }
    }
}
