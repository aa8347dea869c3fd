//! The rolls of several players who never touch, when a turn can have any number of them.
//!
//! Turns decide when the game stops, so each player's rolls are followed jointly with their
//! turns, and the players' counts are convolved for every round and first finisher.

use super::budget::{WorkBudget, check_moves};
use super::distribution::Distribution;
use super::graph::Graph;
use super::race::Field;
use crate::error::Result;
use crate::memory::{TryGrow, filled, reserved};

/// A count of rolls that is less likely than this is dropped.
const NEGLIGIBLE: f64 = 1e-21;

/// The chance that something happens, split by the number of rolls made.
#[derive(Clone, Debug, Default)]
struct ByRolls {
    fewest: usize,
    chances: Vec<f64>,
}

impl ByRolls {
    fn certain() -> Self {
        Self { fewest: 0, chances: vec![1.0] }
    }

    fn trimmed(fewest: usize, mut chances: Vec<f64>) -> Self {
        chances.truncate(chances.iter().rposition(|&at| at > NEGLIGIBLE).map_or(0, |at| at + 1));
        let skipped = chances.iter().position(|&at| at > NEGLIGIBLE).unwrap_or(0);
        chances.drain(..skipped);
        Self { fewest: fewest + skipped, chances }
    }

    /// Both happen, to different players.
    fn and(&self, other: &Self, budget: &mut WorkBudget) -> Result<Self> {
        let mut chances = vec![0.0; self.chances.len() + other.chances.len()];
        for (shift, theirs) in other.chances.iter().enumerate() {
            budget.spend(self.chances.len() / 2)?;
            let sums = chances[shift..].iter_mut().zip(&self.chances);
            sums.for_each(|(sum, ours)| *sum += ours * theirs);
        }
        Ok(Self::trimmed(self.fewest + other.fewest, chances))
    }

    /// One or the other happens.
    fn or(&self, other: &Self) -> Self {
        let parts = [self, other].into_iter().filter(|part| !part.chances.is_empty());
        let fewest = parts.clone().map(|part| part.fewest).min().unwrap_or(0);
        let end = parts.clone().map(|part| part.fewest + part.chances.len()).max().unwrap_or(0);
        let mut chances = vec![0.0; end - fewest];
        for part in parts {
            let sums = chances[part.fewest - fewest..].iter_mut().zip(&part.chances);
            sums.for_each(|(sum, chance)| *sum += chance);
        }
        Self { fewest, chances }
    }
}

#[derive(Clone)]
struct Turn {
    ended: ByRolls,
    unfinished: ByRolls,
}

/// The chance of each state and number of rolls, between turns.
struct Walk {
    fewest: usize,
    /// A layer of `graph.nodes()` chances for each number of rolls from `fewest` on.
    layers: Vec<f64>,
}

impl Walk {
    fn new(graph: &Graph, origin: usize) -> Result<Self> {
        let mut layers = filled(0.0, graph.nodes())?;
        layers[origin] = 1.0;
        Ok(Self { fewest: 0, layers })
    }

    fn take_turn(&mut self, graph: &Graph, walks: usize, budget: &mut WorkBudget) -> Result<Turn> {
        let (states, nodes) = (graph.states(), graph.nodes());
        let mut next = reserved(self.layers.len() + 8 * nodes)?;
        let mut layer = 0;
        while layer < self.layers.len() {
            if self.layers[layer..][..states].iter().sum::<f64>() > NEGLIGIBLE {
                check_moves((layer + nodes) * walks)?;
                self.layers.try_lengthen(layer + 2 * nodes, 0.0)?;
                next.try_lengthen(layer + 4 * nodes, 0.0)?;
                for state in 0..states {
                    budget.spend(graph.leaving(state).len())?;
                    let here = self.layers[layer + state];
                    if here < NEGLIGIBLE * 1e-5 {
                        continue;
                    }
                    for edge in graph.leaving(state) {
                        let into = if edge.ends_turn { &mut next } else { &mut self.layers };
                        let to = layer + usize::from(edge.rolls) * nodes + edge.to as usize;
                        into[to] += here * edge.chance;
                    }
                }
            }
            layer += nodes;
        }
        let by_rolls = |part: std::ops::Range<usize>| {
            let sums = next.chunks(nodes).map(|layer| layer[part.clone()].iter().sum());
            ByRolls::trimmed(self.fewest, sums.collect())
        };
        let turn = Turn { ended: by_rolls(states..nodes), unfinished: by_rolls(0..states) };
        next.drain(..(turn.unfinished.fewest - self.fewest) * nodes);
        next.truncate(turn.unfinished.chances.len() * nodes);
        (self.fewest, self.layers) = (turn.unfinished.fewest, next);
        Ok(turn)
    }
}

pub fn distribution(
    graph: &Graph,
    field: &Field,
    tail: f64,
    budget: &mut WorkBudget,
) -> Result<Distribution> {
    let walks = field.origins.iter().map(|&at| Walk::new(graph, at));
    let mut walks = walks.collect::<Result<Vec<_>>>()?;
    let mut take_turns = |budget: &mut WorkBudget| -> Result<Vec<Turn>> {
        walks.iter_mut().map(|walk| walk.take_turn(graph, field.origins.len(), budget)).collect()
    };
    let unplayed = Turn { ended: ByRolls::default(), unfinished: ByRolls::certain() };
    let (mut previous, mut now) = (vec![unplayed; field.origins.len()], take_turns(budget)?);
    let mut distribution = Distribution { pmf: Vec::new(), tail: 1.0 };
    while distribution.tail > tail {
        let next = take_turns(budget)?;
        // Going round the table: with the first finish of this round still to come, and made.
        let (mut open, mut closed) = (ByRolls::certain(), ByRolls::default());
        distribution.tail = 1.0;
        for &at in &field.seats {
            let [before, after] = match field.last_chance {
                true => [&next[at], &now[at]].map(|turn| turn.ended.or(&turn.unfinished)),
                false => [&now[at], &previous[at]].map(|turn| turn.unfinished.clone()),
            };
            closed = closed.and(&after, budget)?.or(&open.and(&now[at].ended, budget)?);
            open = open.and(&before, budget)?;
            distribution.tail *= now[at].unfinished.chances.iter().sum::<f64>();
        }
        for (length, &chance) in (closed.fewest..).zip(&closed.chances) {
            distribution.add(length, chance)?;
        }
        (previous, now) = (now, next);
    }
    Ok(distribution)
}
