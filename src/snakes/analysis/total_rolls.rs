//! The total rolls of players who do not interact, when a turn can have any number of them.
//!
//! Turns decide when the game stops, so each player's rolls are followed jointly with their
//! turns, and the players' counts are convolved for every round and first finisher.

use super::budget::check_moves;
use super::distribution::Distribution;
use super::graph::{Graph, Origin};
use super::race::Starts;
use super::walk::unfinished;
use crate::error::Result;
use crate::memory::{TryGrow, reserved};
use crate::work_meter::WorkMeter;

/// A count of rolls that is less likely than this is dropped.
const NEGLIGIBLE: f64 = 1e-21;

/// The chance that something happens, split by the number of rolls made, or of turns.
#[derive(Clone, Debug, Default)]
pub struct ByLength {
    fewest: usize,
    chances: Vec<f64>,
}

impl ByLength {
    pub fn certain() -> Self {
        Self::exactly(0, 1.0)
    }

    pub fn exactly(length: usize, chance: f64) -> Self {
        Self::trimmed(length, vec![chance])
    }

    /// How many lengths it covers.
    pub fn spread(&self) -> usize {
        self.chances.len()
    }

    pub fn add_to(&self, distribution: &mut Distribution) -> Result<()> {
        let mut lengths = (self.fewest..).zip(&self.chances);
        lengths.try_for_each(|(length, &chance)| distribution.add(length, chance))
    }

    fn trimmed(fewest: usize, mut chances: Vec<f64>) -> Self {
        chances.truncate(chances.iter().rposition(|&at| at > NEGLIGIBLE).map_or(0, |at| at + 1));
        let skipped = chances.iter().position(|&at| at > NEGLIGIBLE).unwrap_or(0);
        chances.drain(..skipped);
        Self { fewest: fewest + skipped, chances }
    }

    /// Both happen, to different players.
    pub fn and(&self, other: &Self, budget: &mut WorkMeter) -> Result<Self> {
        let mut chances = vec![0.0; self.chances.len() + other.chances.len()];
        for (shift, theirs) in other.chances.iter().enumerate() {
            budget.spend(self.chances.len() / 2)?;
            let sums = chances[shift..].iter_mut().zip(&self.chances);
            sums.for_each(|(sum, ours)| *sum += ours * theirs);
        }
        Ok(Self::trimmed(self.fewest + other.fewest, chances))
    }

    /// One or the other happens.
    pub fn or(&self, other: &Self) -> Self {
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
pub struct Turn {
    pub ended: ByLength,
    pub unfinished: ByLength,
}

/// The chance of each state and number of rolls, between turns.
struct Walk {
    fewest: usize,
    /// A layer of [`Origin::chances`] for each number of rolls from `fewest` on.
    layers: Vec<f64>,
    width: usize,
    /// The most rolls of an edge on which the turn goes on.
    stride: usize,
}

impl Walk {
    fn new(graph: &Graph, origin: Origin) -> Result<Self> {
        let layers = origin.chances(graph)?;
        let onward = graph.edges().iter().filter(|edge| !edge.ends_turn);
        let stride = onward.map(|edge| edge.rolls.into()).max().unwrap_or(1);
        Ok(Self { fewest: 0, width: layers.len(), layers, stride })
    }

    fn take_turn(&mut self, graph: &Graph, walks: usize, budget: &mut WorkMeter) -> Result<Turn> {
        let (states, nodes, width) = (graph.states(), graph.nodes(), self.width);
        let mut next = reserved(self.layers.len() + 8 * width)?;
        let mut layer = 0;
        while layer < self.layers.len() {
            if unfinished(graph, &self.layers[layer..][..width]) > NEGLIGIBLE {
                check_moves((layer + width) * walks)?;
                self.layers.try_lengthen(layer + (self.stride + 1) * width, 0.0)?;
                next.try_lengthen(layer + 4 * width, 0.0)?;
                let missing = next[layer..].iter_mut().zip(&self.layers[layer..][nodes..width]);
                missing.for_each(|(sum, chance)| *sum += chance);
                match width > nodes {
                    true => self.roll::<true>(graph, layer, &mut next, budget)?,
                    false => self.roll::<false>(graph, layer, &mut next, budget)?,
                }
            }
            layer += width;
        }
        let by_rolls = |sum: &dyn Fn(&[f64]) -> f64| {
            ByLength::trimmed(self.fewest, next.chunks(width).map(sum).collect())
        };
        let turn = Turn {
            ended: by_rolls(&|layer| layer[states..nodes].iter().sum()),
            unfinished: by_rolls(&|layer| unfinished(graph, layer)),
        };
        next.drain(..(turn.unfinished.fewest - self.fewest) * width);
        next.truncate(turn.unfinished.chances.len() * width);
        (self.fewest, self.layers) = (turn.unfinished.fewest, next);
        Ok(turn)
    }

    /// Moves one layer's chances on by a roll: into `next` if the turn ends, or else a later layer.
    fn roll<const MISSES: bool>(
        &mut self,
        graph: &Graph,
        layer: usize,
        next: &mut [f64],
        budget: &mut WorkMeter,
    ) -> Result<()> {
        let (layers, nodes, width) = (&mut self.layers[layer..], graph.nodes(), self.width);
        let next = &mut next[layer..];
        for state in 0..graph.states() {
            budget.spend(graph.leaving(state).len())?;
            let here = layers[state];
            if here < NEGLIGIBLE * 1e-5 {
                continue;
            }
            for edge in graph.leaving(state) {
                let into = if edge.ends_turn { &mut *next } else { &mut *layers };
                let node = edge.to as usize + usize::from(MISSES && edge.misses_turn) * nodes;
                into[usize::from(edge.rolls) * width + node] += here * edge.chance;
            }
        }
        Ok(())
    }
}

/// A function that plays another round at each call, and gives the turn of each origin.
pub fn rounds(
    graph: &Graph,
    starts: &Starts,
) -> Result<impl FnMut(&mut WorkMeter) -> Result<Vec<Turn>>> {
    let walks = starts.origins.iter().map(|&at| Walk::new(graph, at));
    let mut walks = walks.collect::<Result<Vec<_>>>()?;
    Ok(move |budget: &mut WorkMeter| {
        walks.iter_mut().map(|walk| walk.take_turn(graph, starts.origins.len(), budget)).collect()
    })
}

pub fn distribution(
    graph: &Graph,
    starts: &Starts,
    tail: f64,
    budget: &mut WorkMeter,
) -> Result<Distribution> {
    let mut take_turns = rounds(graph, starts)?;
    let unplayed = Turn { ended: ByLength::default(), unfinished: ByLength::certain() };
    let (mut previous, mut now) = (vec![unplayed; starts.origins.len()], take_turns(budget)?);
    let mut distribution = Distribution { pmf: Vec::new(), tail: 1.0 };
    while distribution.tail > tail {
        let next = take_turns(budget)?;
        // Going round the table: with the first finish of this round still to come, and made.
        let (mut open, mut closed) = (ByLength::certain(), ByLength::default());
        distribution.tail = 1.0;
        for &at in &starts.seats {
            let [before, after] = match starts.last_chance {
                true => [&next[at], &now[at]].map(|turn| turn.ended.or(&turn.unfinished)),
                false => [&now[at], &previous[at]].map(|turn| turn.unfinished.clone()),
            };
            closed = closed.and(&after, budget)?.or(&open.and(&now[at].ended, budget)?);
            open = open.and(&before, budget)?;
            distribution.tail *= now[at].unfinished.chances.iter().sum::<f64>();
        }
        closed.add_to(&mut distribution)?;
        (previous, now) = (now, next);
    }
    Ok(distribution)
}
