//! The chain of one counter under a table of moves, one roll to an edge.
//!
//! Each state has a node in each *layer*, and a layer is one way of making the choices.

use super::budget::check_moves;
use super::graph::{Edge, Graph, merge};
use crate::error::Result;
use crate::memory::{TryGrow, collected, filled, reserved};
use crate::snakes::Track;
use crate::snakes::model::chain::{Alone, Chain, State, Transition};
use crate::snakes::model::track::Move;
use crate::snakes::strategy::{LonePlayer, Strategy};
use crate::work_meter::WorkMeter;

/// About as many multiplications as take the time of one step.
const COST_OF_A_STEP: usize = 30;

#[derive(Debug)]
pub struct Solo {
    pub chain: Chain,
    /// The chain's states but the goal, along the board, so that most edges lead onward.
    pub order: Vec<u32>,
    /// The inverse of `order`.
    ranks: Vec<u32>,
    /// For each move of the chain, how many turns it ends: none, its own, or the next as well.
    pub turns: Vec<u8>,
    /// For each layer, the chance of each move of the chain.
    pub layers: Vec<Vec<f64>>,
}

impl Solo {
    /// It has no layers yet. `origins` are states in mid-turn that no dice need lead to.
    pub fn new(track: &Track, origins: &[State], budget: &mut WorkMeter) -> Result<Self> {
        let chain = Chain::with_origins(track, origins, || budget.spend(1 << 14))?;
        check_moves(chain.states() * chain.width())?;
        let mut order = collected((0..chain.states() as u32).filter(|&at| at != chain.goal))?;
        order.sort_by_key(|&number| {
            let State { counter, streak, before_turn } = chain.state(number);
            (!counter.waiting, counter.place, streak, before_turn.is_some())
        });
        let mut ranks = filled(0, chain.states())?;
        (0..).zip(&order).for_each(|(rank, &number)| ranks[number as usize] = rank);
        let (mut turns, mut alone) =
            (filled(0, chain.states() * chain.width())?, Alone::new(track));
        for &number in &order {
            budget.spend(COST_OF_A_STEP * chain.width())?;
            let moves = &mut turns[number as usize * chain.width()..];
            for (turns, played) in moves.iter_mut().zip(alone.moves(chain.state(number))) {
                let Transition { rolls_again, misses_turn, .. } = played;
                *turns = u8::from(!rolls_again) + u8::from(misses_turn);
            }
        }
        Ok(Self { chain, order, ranks, turns, layers: Vec::new() })
    }

    /// With a layer for each strategy.
    pub fn following(
        track: &Track,
        origins: &[State],
        strategies: &[Strategy],
        budget: &mut WorkMeter,
    ) -> Result<Self> {
        let mut solo = Self::new(track, origins, budget)?;
        for strategy in strategies {
            solo.layers.try_push(chances(track, &solo.chain, strategy, budget)?)?;
        }
        Ok(solo)
    }

    /// The node of a state that the chain has.
    pub fn node(&self, state: State, layer: usize) -> usize {
        self.node_of(self.chain.find(state).expect("every state in play has a number"), layer)
    }

    #[inline]
    pub fn node_of(&self, number: u32, layer: usize) -> usize {
        match number == self.chain.goal {
            true => self.layers.len() * self.order.len(),
            false => layer * self.order.len() + self.ranks[number as usize] as usize,
        }
    }

    pub fn graph(&self, budget: &mut WorkMeter) -> Result<Graph> {
        let (width, mut edges) = (self.chain.width(), Vec::new());
        let mut graph = Graph::with_capacity(self.layers.len() * self.order.len(), 0, 1)?;
        for (layer, chances) in self.layers.iter().enumerate() {
            for &number in &self.order {
                budget.spend(8 * width)?;
                for (at, &next) in (number as usize * width..).zip(self.chain.next(number)) {
                    let (to, turns) = (self.node_of(next, layer) as u32, self.turns[at]);
                    let (ends_turn, misses_turn, chance) = (turns > 0, turns > 1, chances[at]);
                    let edge = Edge { to, rolls: 1, ends_turn, misses_turn, chance };
                    edges.extend((chance > 0.0).then_some(edge));
                }
                merge(&mut edges);
                graph.push_state(edges.drain(..))?;
            }
        }
        Ok(graph)
    }

    /// Calls `land` with the expected number of each move, given each node's `visits`.
    pub fn landings(
        &self,
        track: &Track,
        visits: &[f64],
        budget: &mut WorkMeter,
        land: &mut impl FnMut(Move, f64),
    ) -> Result<()> {
        self.for_each_landing(track, visits, budget, |by, from, _, chance| {
            land(by, visits[from] * chance);
            Ok(())
        })
    }

    /// Calls `see` for each move from a node that has `visits`, with that node, the next and the
    /// chance.
    pub fn for_each_landing(
        &self,
        track: &Track,
        visits: &[f64],
        budget: &mut WorkMeter,
        mut see: impl FnMut(Move, usize, usize, f64) -> Result<()>,
    ) -> Result<()> {
        let (mut alone, width) = (Alone::new(track), self.chain.width());
        for (layer, chances) in self.layers.iter().enumerate() {
            let nodes = (layer * self.order.len()..).zip(&self.order);
            for (from, &number) in nodes.filter(|&(from, _)| visits[from] > 0.0) {
                budget.spend(COST_OF_A_STEP * width)?;
                let moves = alone.moves(self.chain.state(number)).zip(self.chain.next(number));
                for ((played, &next), &chance) in moves.zip(&chances[number as usize * width..]) {
                    if let Some(by) = played.by.filter(|_| chance > 0.0) {
                        see(by, from, self.node_of(next, layer), chance)?;
                    }
                }
            }
        }
        Ok(())
    }
}

/// The chance of each move of a chain, for a counter that follows a strategy.
pub fn chances(
    track: &Track,
    chain: &Chain,
    strategy: &Strategy,
    budget: &mut WorkMeter,
) -> Result<Vec<f64>> {
    let (dice, mut player) = (&track.rules().dice, LonePlayer::new(track));
    let mut chances = reserved(chain.states() * chain.width())?;
    for number in 0..chain.states() as u32 {
        budget.spend(COST_OF_A_STEP * chain.width())?;
        for (&throw, chance) in dice.throws().iter().zip(dice.chances()) {
            let taken = match number == chain.goal {
                true => 0..1,
                false => player.options_taken(strategy, chain.state(number), throw)?,
            };
            let share = chance / taken.len() as f64;
            let options = 0..track.most_options();
            chances.extend(options.map(|option| if taken.contains(&option) { share } else { 0.0 }));
        }
    }
    Ok(chances)
}
