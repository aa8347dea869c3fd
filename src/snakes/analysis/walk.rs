//! Following where a game may be, turn by turn or roll by roll.

use super::distribution::Distribution;
use super::graph::{Edge, Graph, Origin};
use crate::error::Result;
use crate::memory::{filled, reserved};
use crate::work_meter::WorkMeter;

/// Smaller chances are dropped before they turn subnormal, which is a hundred times slower.
pub const VANISHING: f64 = 1e-250;

/// The edges of a graph on which a turn goes on.
pub struct ExtraRolls {
    /// Without those that stay put, which `stays` accounts for.
    onward: Graph,
    stays: Vec<f64>,
}

impl ExtraRolls {
    pub fn of(graph: &Graph, budget: &mut WorkMeter) -> Result<Self> {
        let mut onward = Graph::with_capacity(graph.states(), 0, graph.endings)?;
        let mut stays = reserved(graph.states())?;
        for state in 0..graph.states() {
            let edges = graph.leaving(state);
            budget.spend(edges.len())?;
            let moves_on = |edge: &Edge| edge.ends_turn || edge.to as usize != state;
            onward.push_state(edges.iter().copied().filter(|to| !to.ends_turn && moves_on(to)))?;
            let away = graph.expect(state, |edge| f64::from(u8::from(moves_on(edge))));
            // A turn that never leaves its state is one that no analysed game reaches.
            stays.push(if away == 0.0 || edges.iter().all(moves_on) { 1.0 } else { 1.0 / away });
        }
        Ok(Self { onward, stays })
    }
}

/// One turn's outcome. The chances are not conditional on the game having lasted so long.
#[derive(Clone, Debug)]
pub struct Turn {
    /// Of each ending, in this very turn.
    pub ended: Vec<f64>,
    pub unfinished: f64,
}

/// The chance of each state, between turns.
pub struct Walk {
    /// As [`Origin::chances`] lays them out.
    chances: Vec<f64>,
    /// How often the latest turn visited each state.
    pub visits: Vec<f64>,
    pub latest: Turn,
    pub previous: Turn,
}

impl Walk {
    pub fn new(graph: &Graph, origin: Origin) -> Result<Self> {
        let chances = origin.chances(graph)?;
        let latest = Turn { ended: vec![0.0; graph.endings], unfinished: 1.0 };
        let visits = filled(0.0, graph.states())?;
        Ok(Self { chances, visits, previous: latest.clone(), latest })
    }

    pub fn take_turn(
        &mut self,
        graph: &Graph,
        extra: &ExtraRolls,
        budget: &mut WorkMeter,
    ) -> Result<()> {
        self.follow_extra_rolls(extra, budget)?;
        let nodes = graph.nodes();
        if self.chances.len() > nodes {
            self.chances.copy_within(nodes.., 0);
            self.chances[nodes..].fill(0.0);
            self.end_turn(graph, nodes, budget)?;
        } else {
            self.chances.fill(0.0);
            self.end_turn(graph, 0, budget)?;
        }
        std::mem::swap(&mut self.latest, &mut self.previous);
        self.latest.ended.copy_from_slice(&self.chances[graph.states()..nodes]);
        self.latest.unfinished = unfinished(graph, &self.chances);
        Ok(())
    }

    /// `missing` is the offset of the nodes for a player who will miss a turn. Inlined, so that an
    /// offset of 0 costs nothing.
    #[inline(always)]
    fn end_turn(&mut self, graph: &Graph, missing: usize, budget: &mut WorkMeter) -> Result<()> {
        for (state, &visits) in self.visits.iter().enumerate() {
            budget.spend(graph.leaving(state).len())?;
            if visits > VANISHING {
                for edge in graph.leaving(state).iter().filter(|edge| edge.ends_turn) {
                    let to = edge.to as usize + usize::from(edge.misses_turn) * missing;
                    self.chances[to] += visits * edge.chance;
                }
            }
        }
        Ok(())
    }

    /// Follows extra rolls. A pass up the states settles all but those that fell back.
    fn follow_extra_rolls(&mut self, extra: &ExtraRolls, budget: &mut WorkMeter) -> Result<()> {
        const NEGLIGIBLE: f64 = 1e-18;
        self.visits.fill(0.0);
        loop {
            let mut fell_back = 0.0;
            for (state, visits) in self.visits.iter_mut().enumerate() {
                budget.spend(1 + extra.onward.leaving(state).len())?;
                if self.chances[state] <= VANISHING {
                    continue;
                }
                let here = std::mem::take(&mut self.chances[state]) * extra.stays[state];
                *visits += here;
                for edge in extra.onward.leaving(state) {
                    self.chances[edge.to as usize] += here * edge.chance;
                    if (edge.to as usize) < state {
                        fell_back += here * edge.chance;
                    }
                }
            }
            if fell_back <= NEGLIGIBLE {
                return Ok(());
            }
        }
    }
}

/// The sum of all but the endings, in chances that are laid out as by [`Origin::chances`].
pub fn unfinished(graph: &Graph, chances: &[f64]) -> f64 {
    chances[..graph.states()].iter().chain(&chances[graph.nodes()..]).sum()
}

/// The distribution of the number of rolls, where one graph holds the whole game.
pub fn rolls(
    graph: &Graph,
    origin: usize,
    tail: f64,
    budget: &mut WorkMeter,
) -> Result<Distribution> {
    // The chances after this many rolls, and after each of the three that one edge can add.
    let zeros = || filled(0.0, graph.nodes());
    let mut ahead = [zeros()?, zeros()?, zeros()?, zeros()?];
    ahead[0][origin] = 1.0;
    let mut distribution = Distribution { pmf: Vec::new(), tail: 1.0 };
    let mut length = 0;
    while distribution.tail > tail {
        distribution.add(length, ahead[0][graph.states()..].iter().sum())?;
        for state in 0..graph.states() {
            budget.spend(graph.leaving(state).len())?;
            let here = ahead[0][state];
            if here > VANISHING {
                for edge in graph.leaving(state) {
                    ahead[usize::from(edge.rolls)][edge.to as usize] += here * edge.chance;
                }
            }
        }
        ahead[0].fill(0.0);
        ahead.rotate_left(1);
        distribution.tail = ahead.iter().map(|chances| chances.iter().sum::<f64>()).sum();
        length += 1;
    }
    Ok(distribution)
}
