//! One player's values against every side of the other's, and the moves between them.
//!
//! A move takes the roller from one row of values to another, whatever the opponent's side. Only
//! the few columns that it hits change. So a whole row is weighed at once, in vector instructions.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::sides::{FINISHED, Sides};
use crate::dice::{Throw, Xoshiro};
use crate::error::Result;
use crate::memory::{TryGrow, collected, filled};
use crate::monitor::Monitor;
use crate::parallel::share_items;
use crate::snakes::Track;
use crate::snakes::model::state::GameState;
use crate::snakes::model::step::{Choice, StepEvent};
use crate::snakes::model::track::Counter;
use crate::snakes::strategy::{Decision, Strategy};

/// The rows that each side has. First come its *turns*: one for each run of sixes, with the
/// opponent about to miss a turn or not. Then come those in which it waits for the opponent.
#[derive(Clone, Copy, Debug)]
pub struct Layers {
    pub misses: usize,
    pub turns: usize,
    pub count: usize,
}

impl Layers {
    pub fn of(track: &Track) -> Self {
        let misses = 1 + usize::from(track.properties().moves_cost_turns);
        let turns = misses * if track.properties().remembers_throws { 3 } else { 1 };
        Self { misses, turns, count: turns + misses }
    }

    /// The row of a seat that is on this side.
    #[inline]
    pub fn row(self, side: usize, state: &GameState, seat: usize) -> usize {
        let sixes = usize::from(state.streak);
        let layer = if seat == state.current { sixes * self.misses } else { self.turns };
        side * self.count + layer + usize::from(state.seats[1 - state.current].misses_turn)
    }

    /// Makes `state` one in which seat 0 is to roll.
    fn set(self, state: &mut GameState, own: [Counter; 2], turn: usize, other: [Counter; 2]) {
        state.counters.copy_from_slice([own, other].as_flattened());
        state.streak = (turn / self.misses) as u8;
        state.seats[1].misses_turn = turn % self.misses == 1;
    }
}

/// What a choice leads to.
#[derive(Clone, Copy, Debug)]
struct Outcome {
    row: u32,
    /// Which of `Player::hits` it makes.
    hits: u32,
}

#[derive(Debug)]
enum Chooser {
    Best,
    Random,
    /// For each side and turn, a byte for each eight throws and column: a bit is the choice.
    Fixed(Vec<Vec<u8>>),
}

/// Room for the two rows that a throw offers.
pub type Scratch = [Vec<f32>; 2];

#[derive(Debug)]
pub struct Player {
    pub sides: Sides,
    /// By [`Layers::row`] and the opponent's side: the chance of winning less that of losing.
    pub rows: Vec<Vec<f32>>,
    layers: Layers,
    chances: Vec<f32>,
    /// By side, turn and throw. The only choice stands twice.
    outcomes: Vec<[Outcome; 2]>,
    /// Lists of the opponent's sides that a move hits, ascending, each with the side that is left.
    hits: Vec<Vec<(u32, u32)>>,
    chooser: Chooser,
}

impl Player {
    /// With `endgames_only`, two counters at large have values only against one.
    pub fn new(
        track: &Track,
        sides: Sides,
        others: &Sides,
        endgames_only: bool,
        monitor: &Monitor,
    ) -> Result<Self> {
        let (layers, dice) = (Layers::of(track), &track.rules().dice);
        let mut player = Self {
            sides,
            rows: Vec::new(),
            layers,
            chances: dice.chances().iter().map(|&chance| chance as f32).collect(),
            outcomes: Vec::new(),
            hits: vec![Vec::new()],
            chooser: Chooser::Best,
        };
        for side in 0..player.sides.all.len() {
            monitor.check()?;
            let is_cut = endgames_only && player.sides.stages[1].contains(&side);
            let width = if is_cut { others.stages[0].end } else { others.all.len() };
            for _ in 0..layers.count {
                player.rows.try_push(filled(f32::from(side == FINISHED), width)?)?;
            }
        }
        player.find_outcomes(track, others, monitor)?;
        Ok(player)
    }

    /// Runs the step on every choice, with the opponent safe on the start.
    fn find_outcomes(&mut self, track: &Track, others: &Sides, monitor: &Monitor) -> Result<()> {
        let (mut state, mut after) = (GameState::new(track, 2), GameState::default());
        let (mut choices, mut lists) = (Vec::new(), FxHashMap::default());
        let (layers, throws) = (self.layers, track.rules().dice.throws());
        for at in 0..self.sides.all.len() * layers.turns {
            monitor.check()?;
            let (own, turn) = (self.sides.all[at / layers.turns], at % layers.turns);
            for &throw in throws {
                layers.set(&mut state, own, turn, [track.start(); 2]);
                list_choices(track, &state, throw, &mut choices);
                let mut outcomes = [Outcome { row: FINISHED as u32, hits: 0 }; 2];
                for (index, &choice) in choices.iter().enumerate() {
                    let mut moved = None;
                    after.clone_from(&state);
                    track.step(&mut after, choice, &mut |event| {
                        if let StepEvent::Moved { from, by, .. } = event {
                            moved = Some((track.refuge(from.place), by.rest));
                        }
                    });
                    let side = self.sides.number(&after.counters).expect("a move ends on a side");
                    let mut hits = 0;
                    if let Some(key @ (_, rest)) = moved.filter(|_| track.rules().hits()) {
                        hits = *lists.entry(key).or_insert(self.hits.len());
                        if hits == self.hits.len() {
                            let is_hit = |both: &[Counter]| both.iter().any(|at| at.place == rest);
                            self.hits
                                .try_push(hit_sides(track, &state, choice, others, is_hit)?)?;
                        }
                    }
                    let row = layers.row(side, &after, 0) as u32;
                    outcomes[index..].fill(Outcome { row, hits: hits as u32 });
                }
                self.outcomes.try_push(outcomes)?;
            }
        }
        Ok(())
    }

    /// Asks a strategy about every state, and plays as it does from here on.
    pub fn follow(
        &mut self,
        strategy: &Strategy,
        track: &Track,
        others: &Sides,
        threads: usize,
        monitor: &Monitor,
    ) -> Result<()> {
        if *strategy == Strategy::Random {
            self.chooser = Chooser::Random;
            return Ok(());
        }
        let (layers, throws, width) = (self.layers, track.rules().dice.throws(), others.all.len());
        let mut picks = filled(Vec::new(), self.sides.all.len() * layers.turns)?;
        let new_states = || (GameState::new(track, 2), GameState::default(), Vec::new());
        share_items(picks.iter_mut().enumerate(), threads, monitor, new_states, |room, item| {
            let ((state, scratch, choices), (at, picks)) = (room, item);
            *picks = filled(0, throws.len().div_ceil(8) * width)?;
            layers.set(state, self.sides.all[at / layers.turns], at % layers.turns, others.all[0]);
            for (index, &throw) in throws.iter().enumerate() {
                list_choices(track, state, throw, choices);
                for column in (FINISHED + 1..width).filter(|_| choices.len() > 1) {
                    state.counters[2..].copy_from_slice(&others.all[column]);
                    let decision = Decision { track, state, faces: &[], choices };
                    let pick = strategy.pick(decision, &mut Xoshiro([1; 4]), scratch)?;
                    picks[index / 8 * width + column] |= (pick as u8) << (index % 8);
                }
            }
            Ok(())
        })?;
        self.chooser = Chooser::Fixed(picks);
        Ok(())
    }

    /// What each of a throw's two choices is worth against these sides of the opponent's.
    pub fn offers<'a>(
        &'a self,
        (side, turn, throw): (usize, usize, usize),
        columns: &Range<usize>,
        scratch: &'a mut Scratch,
    ) -> [&'a [f32]; 2] {
        let at = (side * self.layers.turns + turn) * self.chances.len() + throw;
        let ([first, second], [first_copy, second_copy]) = (self.outcomes[at], scratch);
        [(first, first_copy), (second, second_copy)].map(|(outcome, copy)| {
            let (row, hits) = (&self.rows[outcome.row as usize], &self.hits[outcome.hits as usize]);
            let [from, to] = [columns.start, columns.end]
                .map(|end| hits.partition_point(|&(column, _)| (column as usize) < end));
            if from == to {
                return &row[columns.clone()];
            }
            copy.clear();
            copy.extend_from_slice(&row[columns.clone()]);
            for &(column, left) in &hits[from..to] {
                copy[column as usize - columns.start] = row[left as usize];
            }
            &copy[..]
        })
    }

    /// Works out the next `values` of a side's turn, and returns the most that one changes by.
    pub fn weigh(
        &self,
        (side, turn): (usize, usize),
        columns: &Range<usize>,
        values: &mut [f32],
        scratch: &mut Scratch,
    ) -> f32 {
        values.fill(0.0);
        let old = &self.rows[side * self.layers.count + turn];
        for (throw, &chance) in self.chances.iter().enumerate() {
            let [first, second] = self.offers((side, turn, throw), columns, scratch);
            let each = values.iter_mut().zip(first.iter().zip(second));
            match &self.chooser {
                Chooser::Best => {
                    each.for_each(|(sum, (&a, &b))| *sum += chance * if b > a { b } else { a });
                }
                Chooser::Random => each.for_each(|(sum, (a, b))| *sum += chance * 0.5 * (a + b)),
                Chooser::Fixed(picks) => {
                    let picks = &picks[side * self.layers.turns + turn][throw / 8 * old.len()..];
                    for ((sum, (&a, &b)), pick) in each.zip(&picks[columns.clone()]) {
                        *sum += chance * if pick & (1 << (throw % 8)) != 0 { b } else { a };
                    }
                }
            }
        }
        // Floats that are not negative are ordered as their bits, whose maximum vectorises.
        let changes = values.iter().zip(&old[columns.clone()]).map(|(new, old)| (new - old).abs());
        f32::from_bits(changes.map(|change| change.to_bits() as i32).fold(0, i32::max) as u32)
    }
}

fn list_choices(track: &Track, state: &GameState, throw: Throw, choices: &mut Vec<Choice>) {
    choices.clear();
    track.add_choices(state, throw, None, choices);
}

/// Plays a choice against each side that it hits, to see which side is left.
fn hit_sides(
    track: &Track,
    state: &GameState,
    choice: Choice,
    others: &Sides,
    is_hit: impl Fn(&[Counter]) -> bool,
) -> Result<Vec<(u32, u32)>> {
    let mut after = GameState::default();
    let hit = others.all.iter().enumerate().skip(FINISHED + 1).filter(|(_, both)| is_hit(*both));
    collected(hit.map(|(column, both)| {
        after.clone_from(state);
        after.counters[2..].copy_from_slice(both);
        track.step_quietly(&mut after, choice);
        let left = others.number(&after.counters[2..]).expect("a hit ends on a side");
        (column as u32, left as u32)
    }))
}
