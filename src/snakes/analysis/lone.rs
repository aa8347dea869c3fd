//! The chain of one counter that meets no other.
//!
//! Under `three_sixes` an edge is a whole turn, so that a cancelled turn is a mere loop and
//! states in mid-turn need no numbers. Only a square that gives another roll cuts it short, since
//! such a turn can go on without end. Otherwise an edge is one roll.

use rustc_hash::FxHashMap;

use super::budget::check_moves;
use super::distribution::Unit;
use super::graph::{Edge, Graph, merge};
use super::moments;
use super::system::System;
use crate::dice::Throw;
use crate::error::Result;
use crate::memory::TryGrow;
use crate::snakes::model::chain::{Alone, State, Transition};
use crate::snakes::model::track::{Counter, Move, Track};
use crate::work_meter::WorkMeter;

/// The number of the one mid-turn state that an analysis may start from.
const MID_TURN: usize = 0;
const WAITING: usize = 1;
/// Place `p` is number `PLACES + p`, so an ending's number tells how far past the goal it is.
const PLACES: usize = 2;

/// About as many multiplications as take the time of one step.
const COST_OF_A_STEP: usize = 30;

#[inline(always)]
pub fn number(state: State) -> usize {
    match state {
        State { streak: 1.., .. } | State { before_turn: Some(_), .. } => MID_TURN,
        State { counter: Counter { waiting: true, .. }, .. } => WAITING,
        State { counter, .. } => PLACES + counter.place as usize,
    }
}

/// The states in the order of their numbers, with `None` for a number that is not in use.
#[inline(always)]
pub fn states(
    track: &Track,
    mid_turn: Option<State>,
) -> impl DoubleEndedIterator<Item = Option<State>> {
    let waiting = track.start().waiting.then(|| State::of(track.start()));
    [mid_turn, waiting].into_iter().chain((0..track.goal()).map(|place| Some(State::at(place))))
}

pub fn count(track: &Track) -> usize {
    PLACES + track.goal() as usize
}

/// How many squares, from the goal on, a counter can finish on.
pub fn endings(track: &Track) -> usize {
    let highest =
        track.rules().dice.throws().last().filter(|_| track.properties().counts_past_goal);
    highest.map_or(1, |throw| throw.total as usize)
}

/// What a counter needs to finish, by the [`number`] of its state.
pub fn means(track: &Track, unit: Unit, budget: &mut WorkMeter) -> Result<Vec<f64>> {
    let graph = graph(track, None, budget)?;
    moments::means(&graph, &System::new(&graph, budget)?, unit, budget)
}

pub fn graph(track: &Track, mid_turn: Option<State>, budget: &mut WorkMeter) -> Result<Graph> {
    let (dice, count) = (&track.rules().dice, count(track));
    let with_capacity =
        |states| Graph::with_capacity(states, count * dice.throws().len(), endings(track));
    if track.properties().steps_are_moves() {
        let mut graph = with_capacity(count)?;
        for state in states(track, None) {
            budget.spend(dice.throws().len())?;
            let Some(State { counter, .. }) = state else {
                graph.push_state([])?;
                continue;
            };
            let throws = dice.throws().iter().zip(dice.chances());
            graph
                .push_state(throws.map(|(&throw, &chance)| roll(track, counter, throw, chance)))?;
        }
        return Ok(graph);
    }
    let lucky = dice.throws().iter().filter(|throw| throw.lucky).count();
    let sixes = if track.properties().remembers_throws { lucky * lucky } else { 1 };
    let runs = sixes.saturating_mul(dice.throws().len());
    check_moves(runs)?;
    budget.foresee(count as f64 * runs as f64 * COST_OF_A_STEP as f64)?;
    let mid_turn_states = MidTurnStates::find(track, mid_turn, budget)?;
    let mut graph = with_capacity(count + mid_turn_states.states.len())?;
    let (mut finder, mut edges) = (EdgeFinder::new(track), Vec::new());
    for state in mid_turn_states.after(states(track, mid_turn)) {
        if let Some(state) = state {
            finder.explore(state, budget, &mut |played, rolls, chance| {
                if played.to.streak == 0 {
                    let to = mid_turn_states.number(track, played.to) as u32;
                    let (ends_turn, misses_turn) = (!played.rolls_again, played.misses_turn);
                    edges.push(Edge { to, rolls, ends_turn, misses_turn, chance });
                }
            })?;
        }
        merge(&mut edges);
        graph.push_state(edges.drain(..))?;
    }
    Ok(graph)
}

/// The step, for a counter that no penalty or special square can affect. It speeds up exact figures
/// by 10 to 35%, and a test holds it to the step.
#[inline(always)]
pub fn roll(track: &Track, counter: Counter, throw: Throw, chance: f64) -> Edge {
    let moved = track.advance(counter, throw.total);
    let to = moved.map_or(State::of(counter), |moved| State::at(moved.rest));
    let ends_turn = !track.rules().rolls_again(throw) || track.is_home(to.counter);
    Edge { to: number(to) as u32, rolls: 1, ends_turn, misses_turn: false, chance }
}

/// Calls `land` with the expected number of each move's landings, given each state's `visits`.
pub fn landings(
    track: &Track,
    mid_turn: Option<State>,
    visits: &[f64],
    budget: &mut WorkMeter,
    land: &mut impl FnMut(Move, f64),
) -> Result<()> {
    let mut finder = EdgeFinder::new(track);
    let mid_turn_states = MidTurnStates::find(track, mid_turn, budget)?;
    for (state, &visits) in mid_turn_states.after(states(track, mid_turn)).zip(visits) {
        let Some(state) = state.filter(|_| visits > 0.0) else { continue };
        finder.explore(state, budget, &mut |played, _, chance| {
            if let Some(by) = played.by {
                land(by, visits * chance);
            }
        })?;
    }
    Ok(())
}

/// The states on a square that gives another roll, in a turn that `"cancel"` can still take back.
/// They are numbered between the places and the endings.
#[derive(Default)]
struct MidTurnStates {
    states: Vec<State>,
    numbers: FxHashMap<State, usize>,
}

impl MidTurnStates {
    fn find(track: &Track, mid_turn: Option<State>, budget: &mut WorkMeter) -> Result<Self> {
        let mut found = Self::default();
        if !track.properties().remembers_turn || !track.properties().moves_earn_rolls {
            return Ok(found);
        }
        let (mut finder, mut reached) = (EdgeFinder::new(track), Vec::new());
        let (mut plain, mut pending) = (states(track, mid_turn).flatten(), Vec::new());
        while let Some(state) = pending.pop().or_else(|| plain.next()) {
            finder.explore(state, budget, &mut |played, _, _| reached.push(played.to))?;
            for to in reached.drain(..).filter(|to| to.streak == 0 && to.before_turn.is_some()) {
                if !found.numbers.contains_key(&to) {
                    found.numbers.try_reserve(1)?;
                    found.numbers.insert(to, count(track) + found.states.len());
                    found.states.try_push(to)?;
                    pending.try_push(to)?;
                }
            }
            check_moves(found.states.len() * track.rules().dice.throws().len())?;
        }
        Ok(found)
    }

    fn after(
        &self,
        others: impl Iterator<Item = Option<State>>,
    ) -> impl Iterator<Item = Option<State>> {
        others.chain(self.states.iter().copied().map(Some))
    }

    /// The number of a state that an edge leads to.
    #[inline]
    fn number(&self, track: &Track, state: State) -> usize {
        match state.before_turn {
            Some(_) => self.numbers[&state],
            None if track.is_home(state.counter) => number(state) + self.states.len(),
            None => number(state),
        }
    }
}

/// Plays every run of throws that makes up one edge.
struct EdgeFinder<'a> {
    track: &'a Track,
    alone: Alone<'a>,
    pending: Vec<(State, u8, f64)>,
}

impl<'a> EdgeFinder<'a> {
    fn new(track: &'a Track) -> Self {
        Self { track, alone: Alone::new(track), pending: Vec::new() }
    }

    /// Calls `see` for each throw, with the number of throws so far and the chance of that run.
    fn explore(
        &mut self,
        from: State,
        budget: &mut WorkMeter,
        see: &mut impl FnMut(Transition, u8, f64),
    ) -> Result<()> {
        let dice = &self.track.rules().dice;
        self.pending.push((from, 1, 1.0));
        while let Some((state, rolls, so_far)) = self.pending.pop() {
            budget.spend(COST_OF_A_STEP * dice.throws().len())?;
            for (&throw, chance) in dice.throws().iter().zip(dice.chances()) {
                let (played, chance) = (self.alone.step(state, throw, 0), so_far * chance);
                if chance > 0.0 {
                    see(played, rolls, chance);
                }
                if played.to.streak > 0 {
                    self.pending.push((played.to, rolls + 1, chance));
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::snakes::model::rules::Finish;
    use crate::snakes::{Board, Rules};

    #[test]
    fn the_quick_roll_is_the_step() {
        let board = Board::named("chutes-47").unwrap();
        for options in 0..24 {
            let finish = [Finish::Exact, Finish::Bounce, Finish::Overshoot][options % 3];
            let rules = Rules {
                finish,
                extra_turn: (options / 3) & 1 == 0,
                last_chance: (options / 3) & 2 == 0 && finish == Finish::Overshoot,
                enter_on: if options < 12 { vec![] } else { vec![1, 6] },
                ..Rules::default()
            };
            let track = Track::new(&board, &rules).unwrap();
            let mut alone = Alone::new(&track);
            for state in states(&track, None).flatten() {
                for &throw in rules.dice.throws() {
                    let quick = roll(&track, state.counter, throw, 1.0);
                    let played = alone.step(state, throw, 0);
                    assert_eq!(quick.to as usize, number(played.to));
                    assert_eq!(quick.ends_turn, !played.rolls_again);
                }
            }
        }
    }
}
