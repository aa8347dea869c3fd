//! What two rival counters stand to do to each other, for games too large to solve.

use super::distribution::Unit;
use super::lone;
use super::solver::MAX_SOLVED_MEAN;
use crate::error::Result;
use crate::memory::{collected, filled};
use crate::snakes::Track;
use crate::snakes::model::chain::State;
use crate::snakes::model::track::{Counter, Then};
use crate::work_meter::WorkMeter;

/// The most pairs of places times throws. Beyond it, threats count for nothing.
const MOST_MOVES: usize = 3_000_000;
/// A player has another counter to move, so a threat counts for less than between two alone, and
/// for less still with each roll that it is away. Both figures were tuned on `classic`.
const WEIGHT: f64 = 0.7;
const DISCOUNT: f64 = 0.95;
/// In turns.
const TOLERANCE: f64 = 1e-3;

/// Two counters race alone to the goal. A *threat* is the turns that the first to roll can expect
/// to cost the other by hitting it, less those that it can expect to lose by being hit.
#[derive(Debug, Default)]
pub struct Threats {
    places: usize,
    turns: Vec<f64>,
}

impl Threats {
    pub fn new(track: &Track, budget: &mut WorkMeter) -> Result<Self> {
        let (places, dice) = (track.goal() as usize + 1, &track.rules().dice);
        if places.saturating_pow(2).saturating_mul(dice.throws().len()) > MOST_MOVES {
            return Ok(Self::default());
        }
        let means = lone::means(track, Unit::Turns, budget)?;
        let to_go =
            |place| means[lone::number(State::of(track.placed(place)))].min(MAX_SOLVED_MEAN);
        let mut turns = filled(0.0, places * places)?;
        loop {
            let mut change = 0.0_f64;
            for from in (0..track.goal()).rev() {
                budget.spend(places * dice.throws().len())?;
                let counter = track.placed(from);
                let moves = collected(dice.throws().iter().map(|&throw| {
                    let ruling = track.ruling(counter, throw, 0);
                    let is_six = ruling.then == Then::AsThrown && track.rules().rolls_again(throw);
                    let hits = ruling.by.is_some_and(|by| !track.is_safe(by.rest));
                    (
                        ruling.applied_to(counter).place,
                        hits,
                        is_six || ruling.then == Then::RollAgain,
                    )
                }))?;
                for rival in (0..track.goal()).rev() {
                    let mut threat = 0.0;
                    for (&(to, hits, again), chance) in moves.iter().zip(dice.chances()) {
                        let left = if hits && to == rival { track.refuge(from) } else { rival };
                        let cost = if left == rival { 0.0 } else { to_go(left) - to_go(rival) };
                        let (to, left) = (to as usize, left as usize);
                        let later = if again {
                            turns[to * places + left]
                        } else {
                            -turns[left * places + to]
                        };
                        threat += chance * (WEIGHT * cost + DISCOUNT * later);
                    }
                    let slot = &mut turns[from as usize * places + rival as usize];
                    change = change.max((threat - std::mem::replace(slot, threat)).abs());
                }
            }
            if change < TOLERANCE {
                return Ok(Self { places, turns });
            }
        }
    }

    /// The threats of each of the counters that roll first to each of the others, added up.
    #[inline]
    pub fn between(&self, first: &[Counter], second: &[Counter]) -> f64 {
        let threat = |one: &Counter, other: &Counter| {
            self.turns.get(one.place as usize * self.places + other.place as usize)
        };
        let each =
            first.iter().flat_map(|one| second.iter().filter_map(|other| threat(one, other)));
        if self.places == 0 { 0.0 } else { each.sum() }
    }
}
