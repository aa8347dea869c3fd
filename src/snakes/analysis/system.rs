//! Solves a chain's linear equations without subtraction, to avoid catastrophic cancellation.
//!
//! The *returns* are the states that some edge falls back to. Without them the chain only runs
//! forward, so one sweep down the states gives each in terms of the returns. That leaves a dense
//! system with a row for each return. It is eliminated as Grassmann, Taksar and Heyman do: each
//! pivot is the sum of the ways out of a state, not 1 less the chance of staying.

use super::budget::MAX_RETURNS;
use super::graph::Graph;
use crate::error::{Error, Result};
use crate::memory::{collected, filled, reserved};
use crate::work_meter::WorkMeter;

const NO_RETURN: u32 = u32::MAX;

#[derive(Debug)]
pub struct System {
    /// For each state, its row in `dense` if it is a return.
    row_of: Vec<u32>,
    /// For each state, how often it is visited for each arrival: infinite if it cannot be left.
    stays: Vec<f64>,
    /// A column for each return and then one for the end of the game, eliminated in place.
    dense: Vec<f64>,
    pivots: Vec<f64>,
}

impl System {
    /// In a solve, which sweeps twice.
    pub const COST_OF_AN_EDGE: usize = 8;

    /// About as many multiplications as take the time of `totals` or `visits`.
    pub fn cost_of_a_solve(&self, graph: &Graph) -> usize {
        Self::COST_OF_AN_EDGE * graph.moves() + self.dense.len()
    }

    pub fn new(graph: &Graph, budget: &mut WorkMeter) -> Result<Self> {
        let mut row_of = filled(NO_RETURN, graph.states())?;
        let mut stays = reserved(graph.states())?;
        let mut returns = 0;
        for state in 0..graph.states() {
            budget.spend(graph.leaving(state).len())?;
            let mut away = 0.0;
            for edge in graph.leaving(state).iter().filter(|edge| edge.to as usize != state) {
                away += edge.chance;
                if (edge.to as usize) < state && row_of[edge.to as usize] == NO_RETURN {
                    row_of[edge.to as usize] = returns as u32;
                    returns += 1;
                }
            }
            stays.push(1.0 / away);
        }
        if returns > MAX_RETURNS {
            return Err(Error::TooLargeToSolve(format!(
                "a counter can fall back to {returns} different squares, past the limit of \
                 {MAX_RETURNS} for exact analysis"
            )));
        }
        let dense = filled(0.0, returns * (returns + 1))?;
        let mut system = Self { row_of, stays, dense, pivots: vec![0.0; returns] };
        match returns {
            0 => {}
            1..8 => system.fill::<8>(graph, budget)?,
            8..12 => system.fill::<12>(graph, budget)?,
            _ => system.fill::<16>(graph, budget)?,
        }
        system.eliminate(budget)?;
        Ok(system)
    }

    /// Finds which return or ending each return leads to first, `WIDTH` columns to a sweep.
    fn fill<const WIDTH: usize>(&mut self, graph: &Graph, budget: &mut WorkMeter) -> Result<()> {
        let columns = self.pivots.len() + 1;
        let mut leads = filled([0.0; WIDTH], graph.nodes())?;
        for first in (0..columns).step_by(WIDTH) {
            let only = |column: usize| {
                std::array::from_fn(|index| f64::from(u8::from(first + index == column)))
            };
            let ended = only(columns - 1);
            leads[graph.states()..].fill(ended);
            for (state, &row) in
                self.row_of.iter().enumerate().filter(|&(_, &row)| row != NO_RETURN)
            {
                leads[state] = only(row as usize);
            }
            for state in (0..graph.states()).rev() {
                budget.spend(graph.leaving(state).len() * WIDTH / 4)?;
                let mut sum = [0.0; WIDTH];
                if self.row_of[state] == NO_RETURN {
                    leads[state] = sum;
                }
                // The nearest state was the last one written, so it is read last.
                for edge in graph.leaving(state).iter().rev() {
                    let next = &leads[edge.to as usize];
                    (0..WIDTH).for_each(|index| sum[index] += edge.chance * next[index]);
                }
                // A state that cannot be left counts as an ending here. `totals` gives it an
                // infinite cost.
                let stays = self.stays[state];
                let lead = if stays.is_finite() { sum.map(|chance| chance * stays) } else { ended };
                match self.row_of[state] {
                    NO_RETURN => leads[state] = lead,
                    row => {
                        let cells = &mut self.dense[row as usize * columns..][first..columns];
                        cells.iter_mut().zip(lead).for_each(|(cell, chance)| *cell = chance);
                    }
                }
            }
        }
        Ok(())
    }

    /// Afterwards a row holds, left of the diagonal, how much of each earlier row was added to
    /// it, and right of the diagonal where it leads once it is left.
    fn eliminate(&mut self, budget: &mut WorkMeter) -> Result<()> {
        let columns = self.pivots.len() + 1;
        for row in 0..self.pivots.len() {
            let (done, cells) = self.dense[..(row + 1) * columns].split_at_mut(row * columns);
            for (earlier, above) in done.chunks_exact(columns).enumerate() {
                let share = cells[earlier];
                if share > 0.0 {
                    budget.spend((columns - earlier) / 4)?;
                    let pairs = cells[earlier + 1..].iter_mut().zip(&above[earlier + 1..]);
                    pairs.for_each(|(cell, above)| *cell += share * above);
                }
            }
            let onward = &mut cells[row + 1..];
            let pivot: f64 = onward.iter().sum();
            self.pivots[row] = pivot;
            if pivot > 0.0 {
                onward.iter_mut().for_each(|chance| *chance /= pivot);
            } else {
                cells[columns - 1] = 1.0;
            }
        }
        Ok(())
    }

    fn row(&self, row: usize) -> &[f64] {
        &self.dense[row * (self.pivots.len() + 1)..][..self.pivots.len()]
    }

    /// For each node, the expected sum of `costs` over the states visited from there on.
    /// It is infinite where the game may never end.
    pub fn totals(&self, graph: &Graph, costs: &[f64], budget: &mut WorkMeter) -> Result<Vec<f64>> {
        let mut totals = filled(0.0, graph.nodes())?;
        let mut returns = vec![0.0; self.pivots.len()];
        self.sweep_down(graph, costs, &mut totals, &mut returns, budget)?;
        for (row, &pivot) in self.pivots.iter().enumerate() {
            budget.spend(returns.len())?;
            let cost = returns[row] + dot(&self.row(row)[..row], &returns);
            returns[row] = if pivot > 0.0 { cost / pivot } else { f64::INFINITY };
        }
        for row in (0..returns.len()).rev() {
            returns[row] += dot(&self.row(row)[row + 1..], &returns[row + 1..]);
        }
        for (total, &row) in totals.iter_mut().zip(&self.row_of) {
            *total = returns.get(row as usize).copied().unwrap_or(0.0);
        }
        self.sweep_down(graph, costs, &mut totals, &mut returns, budget)?;
        Ok(totals)
    }

    /// Works out every state from the returns' entries in `totals`. The rest must start at 0.
    fn sweep_down(
        &self,
        graph: &Graph,
        costs: &[f64],
        totals: &mut [f64],
        returns: &mut [f64],
        budget: &mut WorkMeter,
    ) -> Result<()> {
        for state in (0..graph.states()).rev() {
            budget.spend(graph.leaving(state).len())?;
            let onward = graph.leaving(state).iter().rev();
            let sum = onward.fold(costs[state], |sum, to| sum + to.chance * totals[to.to as usize]);
            let stays = self.stays[state];
            let total = if stays.is_finite() { sum * stays } else { stays };
            *returns.get_mut(self.row_of[state] as usize).unwrap_or(&mut totals[state]) = total;
        }
        Ok(())
    }

    /// How often a game from `origin`, which must be sure to end, visits each state.
    pub fn visits(&self, graph: &Graph, origin: usize, budget: &mut WorkMeter) -> Result<Vec<f64>> {
        let mut returns = vec![0.0; self.pivots.len()];
        let mut visits = filled(0.0, graph.nodes())?;
        *returns.get_mut(self.row_of[origin] as usize).unwrap_or(&mut visits[origin]) = 1.0;
        let first_pass = collected(visits.iter().copied())?;
        self.sweep_up(graph, &mut visits, &mut returns, budget)?;
        for row in 0..returns.len() {
            budget.spend(returns.len())?;
            let (done, later) = returns.split_at_mut(row + 1);
            add_scaled(done[row], &self.row(row)[row + 1..], later);
        }
        for row in (0..returns.len()).rev() {
            let (earlier, rest) = returns.split_at_mut(row);
            if rest[0] > 0.0 {
                rest[0] /= self.pivots[row];
                add_scaled(rest[0], self.row(row), earlier);
            }
        }
        visits = first_pass;
        for (arrivals, &row) in visits.iter_mut().zip(&self.row_of) {
            *arrivals += returns.get(row as usize).copied().unwrap_or(0.0);
        }
        self.sweep_up(graph, &mut visits, &mut returns, budget)?;
        visits.truncate(graph.states());
        Ok(visits)
    }

    /// Turns each state's arrivals into visits and passes them on, as far as the next return.
    fn sweep_up(
        &self,
        graph: &Graph,
        visits: &mut [f64],
        returns: &mut [f64],
        budget: &mut WorkMeter,
    ) -> Result<()> {
        for state in 0..graph.states() {
            budget.spend(graph.leaving(state).len())?;
            if visits[state] == 0.0 {
                continue;
            }
            visits[state] *= self.stays[state];
            for edge in graph.leaving(state).iter().filter(|edge| edge.to as usize != state) {
                let (to, arrivals) = (edge.to as usize, visits[state] * edge.chance);
                let row = self.row_of.get(to).and_then(|&row| returns.get_mut(row as usize));
                *row.unwrap_or(&mut visits[to]) += arrivals;
            }
        }
        Ok(())
    }
}

/// A dot product in which a share of 0 leaves out even an infinite value.
#[inline]
fn dot(shares: &[f64], values: &[f64]) -> f64 {
    let terms = shares.iter().zip(values).filter(|&(&share, _)| share > 0.0);
    terms.map(|(share, value)| share * value).sum()
}

fn add_scaled(amount: f64, shares: &[f64], among: &mut [f64]) {
    among.iter_mut().zip(shares).for_each(|(sum, share)| *sum += amount * share);
}
