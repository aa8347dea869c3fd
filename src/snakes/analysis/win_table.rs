//! The roller's chance of beating one other player, from every pair of squares at once.

use super::budget::{self, Forecast, MAX_LENGTH, MAX_WORK, too_long};
use super::figures::TAIL;
use super::graph::{Edge, Graph};
use super::joint::{self, Joint};
use super::lone;
use super::model::{Model, States};
use super::pairs::Pair;
use super::system::System;
use super::walk::VANISHING;
use crate::error::{Error, Result};
use crate::memory::{collected, filled};
use crate::monitor::Monitor;
use crate::require;
use crate::snakes::Track;
use crate::snakes::model::chain::State;
use crate::snakes::model::state::GameState;
use crate::snakes::model::track::Counter;
use crate::snakes::strategy::Plan;
use crate::work_meter::WorkMeter;

const MAX_SQUARES: u32 = 3_000;

/// A row for each printed square of seat 0, whose turn is beginning, and a column for each of
/// seat 1's. A shared win is split evenly. It is NaN where play can go on for ever.
pub fn win_table(track: &Track, seats: &[Plan], monitor: &Monitor) -> Result<Vec<f64>> {
    let (players, goal) = (seats.len(), track.goal());
    require!(players == 2, "win_table is for two players, not {players}: analyze with players=2");
    require!(
        track.rules().counters == 1,
        "with counters=2, the odds depend on four squares, so there is no win_table: use \
         analyze(positions=)"
    );
    require!(
        track.memories() == 1,
        "under these moves, the odds depend on each player's memory as well as on the squares, so \
         there is no win_table"
    );
    if goal > MAX_SQUARES {
        return Err(Error::Limit(format!(
            "win_table has a limit of {MAX_SQUARES} squares: use analyze(positions=)"
        )));
    }
    let budget = &mut budget::meter(monitor);
    let counters = collected((0..goal).map(|place| track.placed(place)))?;
    let by_place = match track.properties().players_interact {
        true => interacting(track, &counters, seats, budget)?,
        false => racing(track, &counters, seats, budget)?,
    };
    let places = collected((0..=goal).map(|at| track.place(at.into()).unwrap_or(0).min(goal)))?;
    let mut table = filled(f64::NAN, places.len().pow(2))?;
    for (row, &roller) in table.chunks_mut(places.len()).zip(&places) {
        budget.spend(places.len())?;
        for (cell, &other) in row.iter_mut().zip(&places) {
            if roller < goal && other < goal {
                *cell = by_place[(roller * goal + other) as usize].clamp(0.0, 1.0);
            } else if roller != other && !track.rules().last_chance {
                *cell = f64::from(u8::from(roller == goal));
            }
        }
    }
    Ok(table)
}

/// Gauss-Seidel iteration over the chain of pairs.
fn interacting(
    track: &Track,
    counters: &[Counter],
    seats: &[Plan],
    budget: &mut WorkMeter,
) -> Result<Vec<f64>> {
    // Every pair of the counters that are in any origin gets a state.
    let origins = collected(counters.iter().map(|&counter| Pair::of([counter; 2])))?;
    let (joint, graph) = Joint::new(track, &origins, seats, budget)?;
    let ends = graph.sure_to_end(budget)?;
    // For each node, the chance of a win so far, and the chance that is not yet accounted for.
    let mut values = filled([0.0, 1.0], graph.nodes())?;
    for (ending, value) in values[graph.states()..].iter_mut().enumerate() {
        *value = [joint::first_seat_share(ending), 0.0];
    }
    let mut forecast = forecast(graph.moves());
    loop {
        let mut unknown = 0.0_f64;
        for state in (0..graph.states()).rev().filter(|&state| ends[state]) {
            budget.spend(graph.leaving(state).len())?;
            let [mut won, mut open] = [0.0; 2];
            for edge in graph.leaving(state) {
                let next = values[edge.to as usize];
                (won, open) = (won + edge.chance * next[0], open + edge.chance * next[1]);
            }
            values[state] = [won, if open > VANISHING { open } else { 0.0 }];
            unknown = unknown.max(open);
        }
        if unknown <= TAIL {
            break;
        } else if !forecast.is_hopeful(unknown) {
            return Err(too_long());
        }
    }
    let count = counters.len();
    collected((0..count * count).map(|cell| {
        let state = joint.state(&Pair::of([counters[cell / count], counters[cell % count]]), 0);
        if ends[state] { values[state][0] } else { f64::NAN }
    }))
}

/// Players who never meet: sums over the turn in which the roller finishes.
fn racing(
    track: &Track,
    counters: &[Counter],
    seats: &[Plan],
    budget: &mut WorkMeter,
) -> Result<Vec<f64>> {
    let Model { graph, states, starts, .. } =
        &Model::with_strategies(track, &GameState::new(track, 2), seats, budget)?;
    let nodes = |seat: usize| {
        collected(counters.iter().map(|&counter| match states {
            States::Solo(solo, _) => solo.node(State::of(counter), seat % solo.layers.len()),
            _ => lone::number(State::of(counter)),
        }))
    };
    let (rollers, others, ends) = (nodes(0)?, nodes(1)?, graph.sure_to_end(budget)?);
    // One player's turn that never ends would hold up the other.
    let both_must_end = matches!(states, States::Solo(..)) && track.properties().moves_earn_rolls;

    let turn = Turn::new(graph, budget)?;
    let mut unfinished = Chances::new(graph, |node| node < graph.states())?;
    let ending = |reach| Chances::new(graph, |node| node == graph.states() + reach);
    let mut ended = (0..graph.endings).map(ending).collect::<Result<Vec<_>>>()?;
    let mut table = filled(0.0, counters.len().pow(2))?;
    let mut forecast = forecast((table.len() / 4 + 8 * graph.moves()) * graph.endings);
    loop {
        turn.precede(&mut unfinished, budget)?;
        // The chance that the other loses to a finish in this turn, which grows with its reach.
        let mut beaten = collected(others.iter().map(|&at| unfinished.latest[at]))?;
        for ended in &mut ended {
            turn.precede(ended, budget)?;
            let level = |at: usize| match starts.last_chance {
                true => (ended.latest[at] + ended.previous[at]) / 2.0,
                false => ended.latest[at],
            };
            let add_level = |beaten: &mut [f64]| {
                beaten.iter_mut().zip(&others).for_each(|(sum, &at)| *sum += level(at));
            };
            add_level(&mut beaten);
            for (row, &at) in table.chunks_mut(others.len()).zip(&rollers) {
                budget.spend(row.len() / 4)?;
                let finishes = ended.latest[at];
                row.iter_mut().zip(&beaten).for_each(|(cell, beaten)| *cell += finishes * beaten);
            }
            add_level(&mut beaten);
        }
        let most_left = |nodes: &[usize], sure_only: bool| {
            let counted = nodes.iter().filter(|&&at| ends[at] || !sure_only);
            counted.map(|&at| unfinished.previous[at].min(1.0)).fold(0.0, f64::max)
        };
        let unknown = (most_left(&rollers, true) * most_left(&others, both_must_end))
            .max(most_left(&rollers, both_must_end) * most_left(&others, true));
        if unknown <= TAIL {
            break;
        } else if !forecast.is_hopeful(unknown) {
            return Err(too_long());
        }
    }
    for (row, &roller) in table.chunks_mut(others.len()).zip(&rollers) {
        for (cell, &other) in row.iter_mut().zip(&others) {
            let sure = usize::from(ends[roller]) + usize::from(ends[other]);
            if sure <= usize::from(both_must_end) || !cell.is_finite() {
                *cell = f64::NAN;
            }
        }
    }
    Ok(table)
}

fn forecast(work_in_a_step: usize) -> Forecast {
    Forecast::new(MAX_LENGTH.min((MAX_WORK / work_in_a_step.max(1) as u64) as usize))
}

/// From each node, the chance of some outcome after so many turns, and after one fewer.
struct Chances {
    latest: Vec<f64>,
    previous: Vec<f64>,
}

impl Chances {
    /// After no turns.
    fn new(graph: &Graph, is_outcome: impl Fn(usize) -> bool) -> Result<Self> {
        let now = || collected((0..graph.nodes()).map(|at| f64::from(u8::from(is_outcome(at)))));
        Ok(Self { latest: now()?, previous: now()? })
    }
}

/// The equations of one turn, with its extra rolls.
struct Turn<'a> {
    graph: &'a Graph,
    /// The same graph, but it ends when the turn does.
    within: Graph,
    system: System,
}

impl<'a> Turn<'a> {
    fn new(graph: &'a Graph, budget: &mut WorkMeter) -> Result<Self> {
        let mut within = Graph::with_capacity(graph.states(), graph.moves(), graph.endings)?;
        let end = graph.states() as u32;
        for state in 0..graph.states() {
            budget.spend(graph.leaving(state).len())?;
            let cut = |&edge: &Edge| if edge.ends_turn { Edge { to: end, ..edge } } else { edge };
            within.push_state(graph.leaving(state).iter().map(cut))?;
        }
        Ok(Self { graph, system: System::new(&within, budget)?, within })
    }

    /// Puts one more turn before those that `chances` count.
    fn precede(&self, chances: &mut Chances, budget: &mut WorkMeter) -> Result<()> {
        let after = |edge: &Edge| match edge.to as usize {
            _ if !edge.ends_turn => 0.0,
            to if edge.misses_turn && to < self.graph.states() => chances.previous[to],
            to => chances.latest[to],
        };
        let at_end = (0..self.graph.states()).map(|state| self.graph.expect(state, after));
        let at_end = collected(at_end.map(|it| if it < VANISHING { 0.0 } else { it }))?;
        let earlier = self.system.totals(&self.within, &at_end, budget)?;
        chances.previous = std::mem::replace(&mut chances.latest, earlier);
        Ok(())
    }
}
