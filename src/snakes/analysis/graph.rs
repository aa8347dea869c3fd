//! A Markov chain whose every path is a game.

use super::budget::check_moves;
use crate::error::Result;
use crate::memory::{TryGrow, collected, filled, reserved};
use crate::work_meter::WorkMeter;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    /// A state or, from `states()` up, an ending.
    pub to: u32,
    /// At most 3.
    pub rolls: u8,
    pub ends_turn: bool,
    /// It ends the turn, and the player's next turn has no roll.
    pub misses_turn: bool,
    pub chance: f64,
}

/// The state that a player starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Origin {
    pub state: usize,
    pub misses_turn: bool,
}

impl Origin {
    /// The chance of each node, with the player certain to be here. If turns can be missed, the
    /// nodes come twice: the second time for a player who is about to miss one.
    pub fn chances(self, graph: &Graph) -> Result<Vec<f64>> {
        let has_misses = self.misses_turn || graph.edges.iter().any(|edge| edge.misses_turn);
        let mut chances = filled(0.0, graph.nodes() << usize::from(has_misses))?;
        chances[self.state + usize::from(self.misses_turn) * graph.nodes()] = 1.0;
        Ok(chances)
    }
}

/// Numbered so that most edges lead to a higher state, which is what makes sweeps quick.
#[derive(Clone, Debug, PartialEq)]
pub struct Graph {
    bounds: Vec<u32>,
    edges: Vec<Edge>,
    /// In how many ways a game can end.
    pub endings: usize,
}

impl Graph {
    pub fn with_capacity(states: usize, edges: usize, endings: usize) -> Result<Self> {
        check_moves(edges)?;
        let mut bounds = reserved(states + 1)?;
        bounds.push(0);
        Ok(Self { bounds, edges: reserved(edges)?, endings })
    }

    #[inline(always)]
    pub fn push_state(&mut self, edges: impl IntoIterator<Item = Edge>) -> Result<()> {
        self.edges.try_extend(edges)?;
        self.bounds.push(self.edges.len() as u32);
        check_moves(self.edges.len())
    }

    #[inline(always)]
    pub fn states(&self) -> usize {
        self.bounds.len() - 1
    }

    /// States and endings together: the length of a vector that edges can index.
    #[inline(always)]
    pub fn nodes(&self) -> usize {
        self.states() + self.endings
    }

    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    pub fn moves(&self) -> usize {
        self.edges.len()
    }

    #[inline(always)]
    pub fn leaving(&self, state: usize) -> &[Edge] {
        &self.edges[self.bounds[state] as usize..self.bounds[state + 1] as usize]
    }

    /// The mean of `of` over the edges that leave a state.
    #[inline(always)]
    pub fn expect(&self, state: usize, of: impl Fn(&Edge) -> f64) -> f64 {
        self.leaving(state).iter().map(|edge| edge.chance * of(edge)).sum()
    }

    /// For each node, whether a game from there is certain to end.
    pub fn sure_to_end(&self, budget: &mut WorkMeter) -> Result<Vec<bool>> {
        let endings = collected((0..self.nodes()).map(|node| node >= self.states()))?;
        let stuck = collected(self.leading_to(endings, budget)?.into_iter().map(|it| !it))?;
        collected(self.leading_to(stuck, budget)?.into_iter().map(|it| !it))
    }

    /// Also marks every state from which a marked node can be reached.
    fn leading_to(&self, mut marked: Vec<bool>, budget: &mut WorkMeter) -> Result<Vec<bool>> {
        let mut others = collected((0..self.states()).rev().filter(|&at| !marked[at]))?;
        loop {
            let before = others.len();
            budget.spend(before)?;
            others.retain(|&state| {
                marked[state] = self.leaving(state).iter().any(|edge| marked[edge.to as usize]);
                !marked[state]
            });
            if others.len() == before {
                return Ok(marked);
            }
        }
    }

    /// Whether a game from this state is certain to end.
    pub fn always_ends(&self, origin: usize, budget: &mut WorkMeter) -> Result<bool> {
        let mut reached = filled(false, self.nodes())?;
        let mut pending = vec![origin];
        reached[origin] = true;
        while let Some(state) = pending.pop() {
            budget.spend(self.leaving(state).len())?;
            for to in self.leaving(state).iter().map(|edge| edge.to as usize) {
                if !std::mem::replace(&mut reached[to], true) && to < self.states() {
                    pending.try_push(to)?;
                }
            }
        }
        // States that are never reached need not end.
        let settled = (0..self.nodes()).map(|node| node >= self.states() || !reached[node]);
        Ok(!self.leading_to(collected(settled)?, budget)?.contains(&false))
    }
}

/// Adds up the edges that differ only in their chance.
pub fn merge(edges: &mut Vec<Edge>) {
    let key = |edge: &Edge| (edge.to, edge.rolls, edge.ends_turn, edge.misses_turn);
    edges.sort_by_key(key);
    edges.dedup_by(|later, kept| {
        let same = key(later) == key(kept);
        if same {
            kept.chance += later.chance;
        }
        same
    });
}
