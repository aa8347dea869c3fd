//! Plays any roll under any rules: it takes one game out of its lane, and calls the step.

use super::actions::action_of;
use super::games::{Game, Games, LANES, row};
use super::setup::BatchSetup;
use crate::dice::Xoshiro;
use crate::error::Result;
use crate::memory::filled;
use crate::monitor::Monitor;
use crate::snakes::Track;
use crate::snakes::model::state::GameState;
use crate::snakes::model::step::Choice;
use crate::snakes::strategy::Decision;

/// Roughly how many counters are looked at between two checks of the monitor.
const WORK_BETWEEN_CHECKS: usize = 1 << 15;

/// How the last step ended games. Each has the game as its first axis.
pub struct Endings {
    pub rewards: Vec<f32>,
    pub over: Vec<bool>,
    pub truncated: Vec<bool>,
    /// Written only as a game ends.
    pub final_positions: Vec<i32>,
}

pub struct Stepper {
    pub setup: BatchSetup,
    pub games: Games,
    pub endings: Endings,
    /// The game in hand.
    pub game: Game,
    scratch: GameState,
    choices: Vec<Choice>,
    work: usize,
}

impl Stepper {
    pub fn new(setup: BatchSetup) -> Result<Self> {
        let (size, state, unset) = (setup.size, setup.opening.clone(), Xoshiro([1; 4]));
        let endings = Endings {
            rewards: filled(0.0, size * state.players())?,
            over: filled(false, size)?,
            truncated: filled(false, size)?,
            final_positions: filled(0, size * state.counters.len())?,
        };
        let faces = vec![0; setup.track.rules().dice_per_roll()];
        let game = Game { state, faces, rolls: 0, dice: unset.clone(), luck: unset };
        let (games, scratch) = (Games::new(&setup)?, GameState::default());
        Ok(Self { setup, games, endings, game, scratch, choices: Vec::new(), work: 0 })
    }

    #[inline]
    pub fn load(&mut self, number: usize) {
        self.games.load(&self.setup.track, number, &mut self.game);
    }

    pub fn store(&mut self, number: usize) {
        let (has_ended, track) = (self.has_ended(), &self.setup.track);
        if has_ended {
            // The strategies ended it before the caller could move. The next step reports that.
            self.game.state.current = self.setup.seats.iter().take_while(|s| s.is_some()).count();
            self.game.faces.fill(0);
            return self.games.store(track, number, &self.game, [0].into_iter());
        }
        let Game { state, faces, .. } = &self.game;
        track.list_choices(state, faces, &mut self.choices);
        let legal = self.choices.iter().map(|&it| action_of(it, track.rules(), state, faces));
        self.games.store(track, number, &self.game, legal);
    }

    /// Begins another game on the streams of the one in hand, from `opening` or the batch's own.
    pub fn restart(&mut self, opening: Option<&GameState>, monitor: &Monitor) -> Result<()> {
        self.game.state.clone_from(opening.unwrap_or(&self.setup.opening));
        self.game.rolls = 0;
        self.roll();
        self.play_strategies(monitor)
    }

    /// Plays what is left of a game's step: any action, the opponents' rolls, and a restart.
    pub fn finish_step(&mut self, number: usize, monitor: &Monitor) -> Result<()> {
        self.load(number);
        let (block, lane) = (&self.games.blocks[number / LANES], number % LANES);
        if !self.has_ended() && block.has_action >> lane & 1 == 1 {
            let action = block.action.0[lane] as usize;
            let (Game { state, faces, .. }, track) = (&self.game, &self.setup.track);
            track.list_choices(state, faces, &mut self.choices);
            let is_chosen = |&&it: &&Choice| action_of(it, track.rules(), state, faces) == action;
            self.play(*self.choices.iter().find(is_chosen).expect("the action was checked"));
        }
        self.play_strategies(monitor)?;
        // If the kernel has ended one game, the next step reports the end of its successor.
        if self.has_ended() && !self.endings.over[number] {
            let (state, track, out) = (&self.game.state, &self.setup.track, &mut self.endings);
            (out.over[number], out.truncated[number]) = (true, !state.over);
            let squares = row(&mut out.final_positions, number, state.counters.len()).iter_mut();
            squares.zip(&state.counters).for_each(|(it, at)| *it = track.square(at.place) as i32);
            write_rewards(track, state, row(&mut out.rewards, number, state.players()));
            self.restart(None, monitor)?;
        }
        self.store(number);
        Ok(())
    }

    /// What the roller of the game in hand chooses, unless that is the caller.
    #[inline]
    pub fn pick(&mut self) -> Result<Option<Choice>> {
        let (Game { state, faces, luck, .. }, track) = (&mut self.game, &self.setup.track);
        let Some(strategy) = &self.setup.seats[state.current] else { return Ok(None) };
        track.list_choices(state, faces, &mut self.choices);
        let decision = Decision { track, state, faces, choices: &self.choices };
        Ok(Some(self.choices[strategy.pick(decision, luck, &mut self.scratch)?]))
    }

    /// Plays the strategies' seats until one of the caller's has rolled, or the game ends.
    fn play_strategies(&mut self, monitor: &Monitor) -> Result<()> {
        while !self.has_ended() {
            self.work += self.games.actions * self.game.state.counters.len();
            if self.work > WORK_BETWEEN_CHECKS {
                self.work = 0;
                monitor.check()?;
            }
            let Some(choice) = self.pick()? else { break };
            self.play(choice);
        }
        Ok(())
    }

    fn play(&mut self, choice: Choice) {
        self.setup.track.step_quietly(&mut self.game.state, choice);
        self.game.rolls += 1;
        if !self.has_ended() {
            self.roll();
        }
    }

    #[inline]
    fn roll(&mut self) {
        let Game { faces, dice, .. } = &mut self.game;
        faces.fill_with(|| self.setup.track.rules().dice.roll_one(dice));
    }

    #[inline]
    fn has_ended(&self) -> bool {
        self.game.state.over || self.game.rolls == self.setup.max_rolls
    }
}

/// From 1 for first place to -1 for last, where there are places. Otherwise twice each seat's share
/// of the win, less one. A game that was cut off leaves them alone.
fn write_rewards(track: &Track, state: &GameState, rewards: &mut [f32]) {
    if !state.over {
        return;
    }
    rewards.fill(-1.0);
    if track.rules().plays_on(state.players()) {
        let ranked = rewards.iter_mut().zip(&state.seats).filter(|(_, seat)| seat.rank > 0);
        for (reward, seat) in ranked {
            *reward = 1.0 - 2.0 * f32::from(seat.rank - 1) / (state.players() - 1) as f32;
        }
    } else {
        let share = 1.0 / state.winners(track).count() as f32;
        state.winners(track).for_each(|seat| rewards[seat] = 2.0 * share - 1.0);
    }
}
