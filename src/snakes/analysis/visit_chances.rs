//! The chance that a lone counter ever lands on each square.
//!
//! The expected landings on a square are the chance of a first one, times the landings to expect
//! from then on. What follows a landing can depend on more than the square, such as on the sixes
//! so far, so this is a small linear system for each square. One factorisation serves them all.

use super::budget::MAX_WORK;
use super::solo::Solo;
use super::system::System;
use crate::error::{Error, Result};
use crate::memory::{TryGrow, collected, filled};
use crate::monitor::Monitor;
use crate::snakes::Track;
use crate::snakes::model::chain::State;
use crate::snakes::strategy::Strategy;
use crate::work_meter::WorkMeter;

/// A move between two nodes that lands on some square.
#[derive(Clone, Copy)]
struct Landing {
    square: usize,
    from: usize,
    to: usize,
    chance: f64,
}

/// By printed square, for a counter that sets off from `square`, or else from the start.
pub fn visit_chances(
    track: &Track,
    strategy: &Strategy,
    square: Option<i64>,
    monitor: &Monitor,
) -> Result<Vec<f64>> {
    let budget = &mut WorkMeter::new(monitor).limited_to(MAX_WORK, too_large);
    let mut chances = filled(0.0, track.goal() as usize + 1)?;
    let counter = square.map_or(track.start(), |at| track.placed(track.place(at).unwrap_or(0)));
    if track.is_home(counter) {
        return Ok(chances);
    }
    budget.foresee(f64::from(track.goal()).powi(2) * System::COST_OF_AN_EDGE as f64)?;
    let strategy = if track.properties().has_table { strategy } else { &Strategy::Greedy };
    let solo = Solo::following(track, &[], std::slice::from_ref(strategy), budget)?;
    let (graph, origin) = (&solo.graph(budget)?, solo.node(State::of(counter), 0));
    if !graph.always_ends(origin, budget)? {
        return Err(Error::Invalid(
            "a counter that plays alone from here may never finish, so it has no visit_chances"
                .into(),
        ));
    }
    budget.foresee(graph.states() as f64 * graph.moves() as f64)?;
    let system = System::new(graph, budget)?;
    let visits = system.visits(graph, origin, budget)?;

    let mut landings = Vec::new();
    solo.for_each_landing(track, &visits, budget, |by, from, to, chance| {
        landings.try_push(Landing { square: track.entry(by.landing), from, to, chance })
    })?;
    landings.sort_unstable_by_key(|it| (it.square, it.to, it.from));
    let solves = landings.chunk_by(|a, b| (a.square, a.to) == (b.square, b.to)).count();
    budget.foresee(solves as f64 * system.cost_of_a_solve(graph) as f64)?;

    for here in landings.chunk_by(|a, b| a.square == b.square) {
        let kinds = collected(here.chunk_by(|a, b| a.to == b.to))?;
        budget.foresee((kinds.len() as f64).powi(3))?;
        let expected = |visits: &[f64]| {
            let of = |kind: &&[Landing]| kind.iter().map(|it| visits[it.from] * it.chance).sum();
            collected(kinds.iter().map(of))
        };
        let mut onward: Vec<Vec<f64>> = Vec::new();
        for (index, kind) in kinds.iter().enumerate() {
            let mut row = match kind[0].to {
                to if to < graph.states() => expected(&system.visits(graph, to, budget)?)?,
                _ => filled(0.0, kinds.len())?,
            };
            row[index] += 1.0;
            onward.try_push(row)?;
        }
        let chance = chance_of_any(onward, expected(&visits)?, budget)?;
        if !chance.is_finite() {
            return Err(too_large());
        }
        chances[here[0].square] = chance.clamp(0.0, 1.0);
    }
    Ok(chances)
}

/// The sum of `first` in `first × onward = expected`, by Gaussian elimination. Row `i` of `onward`
/// has the landings of each kind to expect from one of kind `i` on, itself included.
fn chance_of_any(
    mut onward: Vec<Vec<f64>>,
    mut expected: Vec<f64>,
    budget: &mut WorkMeter,
) -> Result<f64> {
    // No true pivot is below 1, but in a very long game one can be lost in rounding error.
    let floor = |(at, row): (usize, &Vec<f64>)| (row[at] * 16.0 * f64::EPSILON).max(1.0);
    let floors = collected(onward.iter().enumerate().map(floor))?;
    let (mut ones, mut chance) = (filled(1.0, onward.len())?, 0.0);
    while let Some(row) = onward.pop() {
        let last = onward.len();
        budget.spend(last * last)?;
        let (pivot, one) = (row[last].max(floors[last]), ones[last]);
        let eliminate = |other: &mut [f64]| {
            let share = other[last] / pivot;
            other[..last].iter_mut().zip(&row).for_each(|(cell, by)| *cell -= share * by);
            share * one
        };
        onward.iter_mut().zip(&mut ones).for_each(|(other, one)| *one -= eliminate(other));
        chance += eliminate(&mut expected);
    }
    Ok(chance)
}

fn too_large() -> Error {
    Error::Limit(format!(
        "with so many squares and snakes, visit_chances is past the limit of {MAX_WORK:e} \
         multiplications: landings has the mean visits to each square"
    ))
}
