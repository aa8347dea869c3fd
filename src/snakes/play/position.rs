//! A game between two actions, and what each action does to it.

use thousands::Separable;

use super::action::{Action, Event, Faces};
use crate::dice;
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::snakes::analysis::{BestPlay, Measure};
use crate::snakes::model::state::GameState;
use crate::snakes::model::step::{Choice, StepEvent};
use crate::snakes::model::track::Track;
use crate::snakes::model::validation::ValidTrack;
use crate::snakes::strategy::{Decision, Strategy};

const MAX_TURN_ROLLS: u64 = 10_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub state: GameState,
    /// The roll that waits for a choice. Empty when it is time to roll.
    pub dice: Faces,
    /// How many rolls there have been, which picks the dice of the next.
    pub rolls: u64,
}

impl Position {
    pub fn new(state: GameState) -> Self {
        Self { state, dice: Faces::new(), rolls: 0 }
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
    pub fn apply(&mut self, track: &Track, action: &Action, tell: &mut impl FnMut(Event)) {
        match *action {
            Action::Roll { ref faces, .. } => {
                tell(Event::Rolled { seat: self.state.current, faces: Faces::from_slice(faces) });
                self.dice = Faces::from_slice(faces);
                self.rolls += 1;
            }
            Action::Choose(index) => self.step(track, self.choices(track)[index], tell),
            Action::Resign(seat) => {
                tell(Event::Resigned { seat });
                let was_current = seat == self.state.current;
                track.resign(&mut self.state, seat, &mut |event| tell(Event::Step(event)));
                if was_current || self.state.over {
                    self.dice.clear();
                }
            }
        }
        if let Some(choice) = self.only_choice(track) {
            self.step(track, choice, tell);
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
        track: &ValidTrack,
        seed: u64,
        strategy: &Strategy,
        monitor: &Monitor,
    ) -> Result<Vec<Action>> {
        let (mut actions, mut scratch) = (Vec::new(), GameState::default());
        let last_roll = self.rolls + MAX_TURN_ROLLS;
        loop {
            let action = if !self.dice.is_empty() {
                monitor.check()?;
                let choices = &self.choices(track);
                let decision = Decision { track, state: &self.state, faces: &self.dice, choices };
                let luck = &mut dice::game::luck(seed, self.rolls);
                Action::Choose(strategy.pick(decision, luck, &mut scratch)?)
            } else if self.rolls < last_roll {
                self.next_roll(track, seed)
            } else {
                return Err(Error::Limit(format!(
                    "this turn is past the limit of {} rolls: use dice that earn fewer extra turns",
                    MAX_TURN_ROLLS.separate_with_commas()
                )));
            };
            let mut rolls_again = false;
            self.apply(track, &action, &mut |event| {
                rolls_again |= matches!(event, Event::Step(StepEvent::RollsAgain { .. }));
            });
            actions.push(action);
            if self.dice.is_empty() && !rolls_again {
                return Ok(actions);
            }
        }
    }

    /// The index and value of each open choice, best first.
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
        hints.sort_by_key(|&(index, _)| index != best);
        hints
    }

    fn only_choice(&self, track: &Track) -> Option<Choice> {
        if !self.dice.is_empty() && !track.rules().has_choices() {
            return Some(Choice::forced(track.rules().dice.read(&self.dice)));
        }
        match self.choices(track)[..] {
            [choice] => Some(choice),
            _ => None,
        }
    }

    fn step(&mut self, track: &Track, choice: Choice, tell: &mut impl FnMut(Event)) {
        self.dice.clear();
        track.step(&mut self.state, choice, &mut |event| tell(Event::Step(event)));
    }
}
