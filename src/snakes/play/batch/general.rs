//! The batch for every rule set: it calls the step, one game at a time.

use super::actions::{action_count, action_of};
use super::setup::{Arrays, BatchSetup};
use crate::dice::{Xoshiro, own};
use crate::error::Result;
use crate::memory::{filled, reserved};
use crate::monitor::Monitor;
use crate::snakes::Track;
use crate::snakes::model::state::GameState;
use crate::snakes::model::step::Choice;
use crate::snakes::strategy::Decision;

/// Roughly how many counters are looked at between two checks of the monitor.
const WORK_BETWEEN_CHECKS: usize = 1 << 15;

pub struct Game {
    pub state: GameState,
    /// The roll that waits to be played.
    pub faces: Vec<u32>,
    pub rolls: u32,
    pub dice: Xoshiro,
    pub luck: Xoshiro,
}

/// Steps any game of the batch. It has scratch space, so that a step need not allocate.
pub struct Stepper {
    pub setup: BatchSetup,
    opening: GameState,
    scratch: GameState,
    choices: Vec<Choice>,
    work: usize,
}

impl Stepper {
    pub fn new(setup: BatchSetup) -> Result<Self> {
        let opening = GameState::new(&setup.track, setup.seats.len());
        let choices = reserved(action_count(setup.track.rules(), setup.seats.len()))?;
        Ok(Self { scratch: preallocated(&opening)?, setup, opening, choices, work: 0 })
    }

    /// The game of that number, before its first roll.
    pub fn new_game(&self, number: usize) -> Result<Game> {
        Ok(Game {
            state: preallocated(&self.opening)?,
            faces: filled(0, self.setup.track.rules().dice_per_roll())?,
            rolls: 0,
            dice: own::dice(self.setup.seed).nth(number as u64),
            luck: own::luck(self.setup.seed).nth(number as u64),
        })
    }

    /// Begins another game on the same streams.
    #[inline]
    pub fn restart(&mut self, game: &mut Game, monitor: &Monitor) -> Result<()> {
        game.state.clone_from(&self.opening);
        game.rolls = 0;
        self.roll_for_caller(game, monitor)
    }

    #[inline]
    pub fn step(
        &mut self,
        game: &mut Game,
        number: usize,
        action: i64,
        out: &mut Arrays,
        monitor: &Monitor,
    ) -> Result<()> {
        if !self.has_ended(game) {
            self.play_action(game, action);
            self.roll_for_caller(game, monitor)?;
        }
        if self.has_ended(game) {
            (out.over[number], out.truncated[number]) = (true, !game.state.over);
            let track = &self.setup.track;
            write_squares(track, &game.state, number, out.final_positions);
            write_rewards(track, &game.state, row(out.rewards, number, game.state.players()));
            self.restart(game, monitor)?;
        }
        self.write_arrays(game, number, out);
        Ok(())
    }

    #[inline]
    fn has_ended(&self, game: &Game) -> bool {
        game.state.over || game.rolls == self.setup.max_rolls
    }

    #[inline]
    fn play_action(&mut self, Game { state, faces, rolls, .. }: &mut Game, action: i64) {
        let track = &self.setup.track;
        track.list_choices(state, faces, &mut self.choices);
        let is_chosen =
            |&&choice: &&Choice| action_of(choice, track.rules(), state, faces) as i64 == action;
        // Another thread may have changed the caller's actions since they were checked.
        let choice = *self.choices.iter().find(is_chosen).unwrap_or(&self.choices[0]);
        track.step_quietly(state, choice);
        *rolls += 1;
    }

    /// Plays the strategies' seats until one of the caller's has rolled, or the game ends.
    #[inline]
    fn roll_for_caller(&mut self, game: &mut Game, monitor: &Monitor) -> Result<()> {
        let track = &self.setup.track;
        while !self.has_ended(game) {
            let Game { state, faces, rolls, dice, luck } = game;
            self.work += self.choices.capacity() * state.counters.len();
            if self.work > WORK_BETWEEN_CHECKS {
                self.work = 0;
                monitor.check()?;
            }
            faces.fill_with(|| track.rules().dice.roll_one(dice));
            let Some(strategy) = &self.setup.seats[state.current] else { break };
            track.list_choices(state, faces, &mut self.choices);
            let decision = Decision { track, state, faces, choices: &self.choices };
            let index = strategy.pick(decision, luck, &mut self.scratch)?;
            track.step_quietly(state, self.choices[index]);
            *rolls += 1;
        }
        Ok(())
    }

    #[inline]
    pub fn write_arrays(&mut self, game: &Game, number: usize, out: &mut Arrays) {
        let (Game { state, faces, .. }, track) = (game, &self.setup.track);
        write_squares(track, state, number, out.positions);
        out.current[number] = state.current as i32;
        out.sixes[number] = state.streak.into();
        let misses = row(out.misses, number, state.players()).iter_mut();
        misses.enumerate().for_each(|(seat, misses)| *misses = state.will_miss(track, seat));
        if track.properties().has_table {
            let memory = row(out.memory, number, state.players()).iter_mut();
            memory.zip(&state.counters).for_each(|(it, &at)| *it = track.memory_of(at).into());
        }
        let dice = row(out.dice, number, faces.len());
        dice.iter_mut().zip(faces).for_each(|(die, &face)| *die = face as i32);
        let legal = row(out.legal, number, action_count(track.rules(), state.players()));
        legal.fill(false);
        if self.has_ended(game) {
            // The strategies ended it before the caller could move. The next step reports that.
            out.current[number] =
                self.setup.seats.iter().take_while(|s| s.is_some()).count() as i32;
            dice.fill(0);
            legal[0] = true;
            return;
        }
        track.list_choices(state, faces, &mut self.choices);
        for &choice in &self.choices {
            legal[action_of(choice, track.rules(), state, faces)] = true;
        }
    }
}

/// A copy with all the capacity that it will ever need.
fn preallocated(state: &GameState) -> Result<GameState> {
    let mut copy = GameState {
        counters: reserved(state.counters.len())?,
        seats: reserved(state.players())?,
        before_turn: reserved(state.counters.len())?,
        ..GameState::default()
    };
    copy.clone_from(state);
    Ok(copy)
}

#[inline]
pub fn row<T>(array: &mut [T], number: usize, width: usize) -> &mut [T] {
    &mut array[number * width..][..width]
}

#[inline]
fn write_squares(track: &Track, state: &GameState, number: usize, positions: &mut [i32]) {
    let squares = row(positions, number, state.counters.len()).iter_mut();
    squares.zip(&state.counters).for_each(|(square, at)| *square = track.square(at.place) as i32);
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
