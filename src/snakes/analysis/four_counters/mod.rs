//! Two players with two counters each, solved by value iteration: perfect play, or the best reply.
//!
//! A counter that is home stays home, so the states fall into stages, which are solved in turn.
//! Sweeps go in blocks that do not depend on the threads, so every machine gets the same bits.

mod player;
mod sides;
mod table;

use std::ops::Range;

use super::distribution::Unit;
use super::pairs::{Pair, Pairs};
use super::{budget, lone};
use crate::error::{Error, Result};
use crate::memory::filled;
use crate::monitor::Monitor;
use crate::parallel::share_items;
use crate::snakes::Track;
use crate::snakes::model::chain::State;
use crate::snakes::model::state::GameState;
use crate::snakes::model::track::Counter;
use crate::snakes::strategy::Strategy;
use player::{Layers, Player, Scratch};
use sides::Sides;
pub use table::Chances;

/// The most values that may be held, at four bytes each.
pub const MAX_DUEL_VALUES: u64 = 200_000_000;
/// The most rolls that one counter may need. In a longer game, rounding would hide the changes.
const MAX_DUEL_MEAN: f64 = 1000.0;
/// What a whole solve reports as its progress.
pub const DUEL_PROGRESS: u64 = 100;
const MAX_SWEEPS: usize = 20_000;
/// The most states times throws that are solved unasked. They take about a second.
const QUICK_WORK: u64 = 12_000_000;
/// A stage is solved once no chance changes by more than this in a sweep.
const TOLERANCE: f32 = 1e-6;
const BLOCKS_IN_A_STAGE: usize = 32;
/// A thread takes about as long to start as to weigh this many states.
const LEAST_SHARE: usize = 30_000;

#[derive(Debug)]
pub struct FourCounters {
    /// The player who plays to win, and then the opponent, unless that one does too.
    players: Vec<Player>,
    layers: Layers,
}

impl FourCounters {
    /// Perfect play, or the best reply to a strategy.
    pub fn solve(
        track: &Track,
        against: Option<&Strategy>,
        threads: usize,
        monitor: &Monitor,
    ) -> Result<Self> {
        Self::new(track, &[], against, false, threads, monitor)
    }

    /// As much of perfect play as is quick: all of it, or the games in which a counter is home, or
    /// none. It also covers the `placed` counters, which may stand where no move ends.
    pub fn quickly(track: &Track, placed: &[Counter], monitor: &Monitor) -> Result<Option<Self>> {
        let solved = pairs(track, &[]).and_then(|pairs| {
            let singles = pairs.counters().len() as u64;
            let sides = singles * (singles + 1) / 2;
            let moves = (Layers::of(track).turns * track.rules().dice.throws().len()) as u64;
            let is_quick = |states: u64| states.saturating_mul(moves) <= QUICK_WORK;
            if track.properties().remembers_turn || !is_quick(2 * singles * sides) {
                return Ok(None);
            }
            let endgames_only = !is_quick(sides * sides);
            monitor
                .without_progress(|quiet| Self::new(track, placed, None, endgames_only, 1, quiet))
                .map(Some)
        });
        if let Err(Error::TooLargeToSolve(_)) = solved { Ok(None) } else { solved }
    }

    fn new(
        track: &Track,
        placed: &[Counter],
        against: Option<&Strategy>,
        endgames_only: bool,
        threads: usize,
        monitor: &Monitor,
    ) -> Result<Self> {
        let (layers, pairs) = (Layers::of(track), pairs(track, placed)?);
        let sides = |ordered| Sides::new(track, pairs.with(&[])?, ordered);
        // A strategy may break a tie by its counters' order, and a table may go by the other's too.
        let is_ordered = matches!(against, Some(Strategy::Policy(it)) if it.tells_apart(track));
        let (ours, theirs) = (sides(is_ordered)?, sides(against.is_some())?);
        let rows = (1 + usize::from(against.is_some())) * layers.count * ours.all.len();
        if !endgames_only && rows as u64 * theirs.all.len() as u64 > MAX_DUEL_VALUES {
            return Err(Error::TooLargeToSolve(format!(
                "two counters each on so many squares have over {MAX_DUEL_VALUES} values, the limit"
            )));
        }
        let rolls = lone::means(track, Unit::Rolls, &mut budget::meter(monitor))?;
        if rolls[lone::number(State::of(track.start()))] > MAX_DUEL_MEAN {
            return Err(too_long());
        }

        let mut players = vec![Player::new(track, ours, &theirs, endgames_only, monitor)?];
        if let Some(strategy) = against {
            let mut opponent = Player::new(track, theirs, &players[0].sides, false, monitor)?;
            opponent.follow(strategy, track, &players[0].sides, threads, monitor)?;
            players.push(opponent);
        }
        let mut solved = Self { players, layers };
        solved.settle([0, 0], threads, monitor)?;
        solved.settle([0, 1], threads, monitor)?;
        if against.is_some() {
            solved.settle([1, 0], threads, monitor)?;
        }
        if !endgames_only {
            solved.settle([1, 1], threads, monitor)?;
        }
        Ok(solved)
    }

    /// Whether every counter stands where some side has it.
    pub fn knows(&self, state: &GameState) -> bool {
        state.counters.chunks(2).all(|both| self.players[0].sides.number(both).is_some())
    }

    /// The chance of the seat that plays to win, if the state was solved. That seat is to roll, or
    /// has just ended its turn. A game that never ends counts as shared.
    #[inline]
    pub fn chance(&self, state: &GameState, seat: usize) -> Option<f64> {
        let (ours, theirs) = (&self.players[0], &self.players[self.players.len() - 1]);
        let side = ours.sides.number(&state.counters[2 * seat..])?;
        let column = theirs.sides.number(&state.counters[2 - 2 * seat..])?;
        ours.rows[self.layers.row(side, state, seat)].get(column).copied().map(as_chance)
    }

    /// Sweeps the states with these stages of the two players' until they hardly change.
    fn settle(&mut self, stages: [usize; 2], threads: usize, monitor: &Monitor) -> Result<()> {
        let opponent = self.players.len() - 1;
        let ours = self.players[0].sides.stages[stages[0]].clone();
        let theirs = self.players[opponent].sides.stages[stages[1]].clone();
        let mut reported = 0;
        for sweep in 1..=MAX_SWEEPS {
            let mut change = self.sweep(0, &ours, &theirs, threads, monitor)?;
            if opponent > 0 || ours != theirs {
                change = change.max(self.sweep(opponent, &theirs, &ours, threads, monitor)?);
            }
            // The slower the values settle, the more error is left behind the same change.
            if change <= TOLERANCE * (200.0 / sweep as f32).clamp(0.125, 1.0) {
                return Ok(());
            }
            if stages == [1, 1] {
                let done = (change.ln() / TOLERANCE.ln() * DUEL_PROGRESS as f32) as u64;
                let done = done.clamp(reported, DUEL_PROGRESS - 1);
                monitor.advance(done - std::mem::replace(&mut reported, done));
            }
        }
        Err(too_long())
    }

    /// Weighs one player's `sides` against the other's. Returns the largest change of a chance.
    fn sweep(
        &mut self,
        player: usize,
        sides: &Range<usize>,
        columns: &Range<usize>,
        threads: usize,
        monitor: &Monitor,
    ) -> Result<f32> {
        const TILE: usize = 64;
        let (Layers { misses, turns, count }, width) = (self.layers, columns.len());
        let (other, height) =
            (self.players.len() - 1 - player, sides.len().div_ceil(BLOCKS_IN_A_STAGE));
        let threads = threads.min(1 + height * width * turns / LEAST_SHARE);
        let (mut room, mut change) = (filled(0.0, height * turns * width)?, 0.0_f32);
        for first in sides.clone().step_by(height) {
            let block = first..sides.end.min(first + height);
            let fresh = &mut room[..block.len() * turns * width];
            let roller = &self.players[player];
            let rows = fresh.chunks_mut(width).enumerate();
            let new_state = || (Scratch::default(), 0.0_f32);
            let states = share_items(rows, threads, monitor, new_state, |state, (at, values)| {
                let turn = (first + at / turns, at % turns);
                state.1 = state.1.max(roller.weigh(turn, columns, values, &mut state.0));
                Ok(())
            })?;
            change = states.iter().fold(change, |most, state| most.max(state.1));

            for (at, values) in fresh.chunks(width).enumerate() {
                let row = (first + at / turns) * count + at % turns;
                self.players[player].rows[row][columns.clone()].copy_from_slice(values);
            }
            // What a turn is worth to the roller, waiting for it costs the other.
            let waiting = &mut self.players[other].rows[columns.start * count..columns.end * count];
            let tiles = waiting.chunks_mut(TILE * count).enumerate();
            let fill = |_: &mut (), (tile, rows): (usize, &mut [Vec<f32>])| {
                for (column, rows) in (tile * TILE..).zip(rows.chunks_mut(count)) {
                    for miss in 0..misses {
                        let values = fresh[miss * width + column..].iter().step_by(turns * width);
                        let slots = rows[turns + miss][block.clone()].iter_mut();
                        slots.zip(values).for_each(|(slot, value)| *slot = -value);
                    }
                }
                Ok(())
            };
            share_items(tiles, threads, monitor, || (), fill)?;
        }
        Ok(change / 2.0)
    }
}

fn pairs(track: &Track, placed: &[Counter]) -> Result<Pairs> {
    let origins: Vec<Pair> = placed.iter().map(|&counter| Pair::of([counter; 2])).collect();
    Pairs::new(track, &origins, 2 * Layers::of(track).turns * track.rules().dice.throws().len())
}

#[inline]
fn as_chance(value: f32) -> f64 {
    (0.5 + 0.5 * f64::from(value)).clamp(0.0, 1.0)
}

fn too_long() -> Error {
    Error::TooLargeToSolve(format!(
        "these games are too long to solve for two counters each: the limits are a mean of \
         {MAX_DUEL_MEAN} rolls for one counter and {MAX_SWEEPS} sweeps"
    ))
}
