//! The quickest play under a table of moves: the fewest turns, and then the fewest rolls.
//!
//! A roll that is taken again costs no turn, so value iteration could settle on play that never
//! ends. This is policy iteration, which starts from play that is sure to finish and stays so.

use super::distribution::Unit;
use super::moments::means;
use super::solo::Solo;
use super::system::System;
use crate::error::Result;
use crate::memory::{collected, filled};
use crate::snakes::Track;
use crate::snakes::model::chain::State;
use crate::work_meter::WorkMeter;

/// Values that differ by less than this share of themselves are equal but for rounding.
pub const ROUNDING: f64 = 1e-11;

#[derive(Debug)]
pub struct Quickest {
    solo: Solo,
    /// By node, what is still needed, the turn under way included.
    turns: Vec<f64>,
    rolls: Vec<f64>,
}

impl Quickest {
    pub fn new(track: &Track, origins: &[State], budget: &mut WorkMeter) -> Result<Self> {
        let (mut solo, options) = (Solo::new(track, origins, budget)?, track.most_options());
        let mut taken = sure_to_finish(&solo, options, budget)?;
        loop {
            let mut chances = filled(0.0, taken.len() * options)?;
            let by_throw = taken.iter().zip(track.rules().dice.chances().iter().cycle());
            for (moves, (&option, &chance)) in chances.chunks_mut(options).zip(by_throw) {
                moves[usize::from(option)] = chance;
            }
            solo.layers = vec![chances];
            let graph = solo.graph(budget)?;
            let system = System::new(&graph, budget)?;
            let turns = means(&graph, &system, Unit::Turns, budget)?;
            let rolls = means(&graph, &system, Unit::Rolls, budget)?;
            let solved = Self { solo, turns, rolls };
            if !solved.improve(&mut taken, options, budget)? {
                return Ok(solved);
            }
            solo = solved.solo;
        }
    }

    /// The turns and the rolls that a state needs, if it was solved.
    #[inline]
    pub fn needs(&self, state: State) -> Option<(f64, f64)> {
        let node = self.solo.node_of(self.solo.chain.find(state)?, 0);
        Some((self.turns[node], self.rolls[node]))
    }

    /// Takes each option that is clearly better than the one taken, and says whether any was.
    fn improve(&self, taken: &mut [u8], options: usize, budget: &mut WorkMeter) -> Result<bool> {
        let (chain, mut has_changed) = (&self.solo.chain, false);
        for &number in &self.solo.order {
            budget.spend(4 * chain.width())?;
            let first = number as usize * chain.width();
            let worth = |at: usize| {
                let node = self.solo.node_of(chain.next(number)[at], 0);
                (f64::from(self.solo.turns[first + at]) + self.turns[node], self.rolls[node])
            };
            for throw in (0..chain.width()).step_by(options) {
                let best = &mut taken[(first + throw) / options];
                for option in 0..options {
                    if is_quicker(worth(throw + option), worth(throw + usize::from(*best))) {
                        (*best, has_changed) = (option as u8, true);
                    }
                }
            }
        }
        Ok(has_changed)
    }
}

fn is_quicker(ours: (f64, f64), theirs: (f64, f64)) -> bool {
    let is_less = |one: f64, other: f64| one * (1.0 + ROUNDING) < other;
    is_less(ours.0, theirs.0) || !is_less(theirs.0, ours.0) && is_less(ours.1, theirs.1)
}

/// An option for each state and throw, which finishes from wherever any play is sure to.
fn sure_to_finish(solo: &Solo, options: usize, budget: &mut WorkMeter) -> Result<Vec<u8>> {
    let chain = &solo.chain;
    let mut safe = filled(true, chain.states())?;
    loop {
        // How many rolls a lucky counter needs, by a way that no other roll can turn into a trap.
        let mut distances = filled(u32::MAX, chain.states())?;
        distances[chain.goal as usize] = 0;
        let mut is_shrinking = true;
        while std::mem::take(&mut is_shrinking) {
            for &number in solo.order.iter().rev().filter(|&&number| safe[number as usize]) {
                budget.spend(2 * chain.width())?;
                let next = chain.next(number);
                let nearest = next.iter().map(|&to| distances[to as usize]).min();
                let distance = nearest.unwrap_or(u32::MAX).saturating_add(1);
                if distance < distances[number as usize]
                    && next.chunks(options).all(|ways| ways.iter().any(|&to| safe[to as usize]))
                {
                    (distances[number as usize], is_shrinking) = (distance, true);
                }
            }
        }
        let finishes = collected(distances.iter().map(|&distance| distance < u32::MAX))?;
        if finishes == safe {
            let throws = (0..chain.states() as u32).flat_map(|at| chain.next(at).chunks(options));
            return collected(throws.map(|ways| {
                (0..options).min_by_key(|&at| distances[ways[at] as usize]).unwrap_or(0) as u8
            }));
        }
        safe = finishes;
    }
}
