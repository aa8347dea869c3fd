//! Who wins under `last_chance`, with ties shared.
//!
//! Give each finisher a uniform random `x` that breaks ties. A seat that finishes some way past
//! the goal wins if every other is behind it, or level with a lower `x`. That chance is a
//! polynomial in `x`, which Gauss-Legendre quadrature integrates exactly.

use super::walk::Turn;
use crate::error::Result;
use crate::work_meter::WorkMeter;

pub struct LastChance {
    /// Each `x` with its weight.
    nodes: Vec<(f64, f64)>,
    /// For each seat, the chances that all later seats lose, if someone has already finished and if
    /// the first finisher is among them.
    later: Vec<(f64, f64)>,
}

impl LastChance {
    pub fn new(players: usize) -> Self {
        Self { nodes: gauss_legendre(players.div_ceil(2)), later: vec![(0.0, 0.0); players] }
    }

    /// Adds the wins of the games whose first finish falls in one round, or came before it if
    /// `closing`. `turns` holds each seat's turn in that round and in the next.
    pub fn add_wins(
        &mut self,
        turns: &[[&Turn; 2]],
        closing: bool,
        wins: &mut [f64],
        budget: &mut WorkMeter,
    ) -> Result<()> {
        let cost = 20 * turns.len();
        let is_possible =
            |&at: &usize| turns.as_flattened().iter().any(|turn| turn.ended[at] > 0.0);
        let reaches: Vec<usize> = (0..turns[0][0].ended.len()).filter(is_possible).collect();
        budget.foresee(reaches.len() as f64 * (self.nodes.len() * cost) as f64)?;
        let mut behind = vec![[0.0; 2]; turns.len()];
        for reach in reaches {
            let level = |seat: usize| turns[seat].map(|turn| turn.ended[reach]);
            for &(x, weight) in &self.nodes {
                budget.spend(cost)?;
                // A seat's chances of losing if it comes before the first finisher, is that
                // finisher, or comes after.
                let loses = |seat: usize| {
                    let [now, next] = [0, 1].map(|turn| behind[seat][turn] + x * level(seat)[turn]);
                    (next + turns[seat][1].unfinished, now, now + turns[seat][0].unfinished)
                };
                let (mut made, mut to_come) = (1.0, 0.0);
                for seat in (0..turns.len()).rev() {
                    self.later[seat] = (made, to_come);
                    let (before, first, after) = loses(seat);
                    (made, to_come) = (after * made, before * to_come + first * made);
                }
                let (mut open, mut closed) = if closing { (0.0, weight) } else { (weight, 0.0) };
                for (seat, &(made, to_come)) in self.later.iter().enumerate() {
                    let [now, next] = level(seat);
                    wins[seat] += now * (open + closed) * made + next * open * to_come;
                    let (before, first, after) = loses(seat);
                    (open, closed) = (open * before, closed * after + open * first);
                }
            }
            for (seat, behind) in behind.iter_mut().enumerate() {
                *behind = [0, 1].map(|turn| behind[turn] + level(seat)[turn]);
            }
        }
        Ok(())
    }
}

/// Nodes and weights on 0..1 that integrate every polynomial of degree below `2 * count`.
fn gauss_legendre(count: usize) -> Vec<(f64, f64)> {
    let degree = count as f64;
    let legendre_and_slope = |x: f64| {
        let (mut lower, mut value) = (1.0, x);
        for k in (2..=count).map(|k| k as f64) {
            (lower, value) = (value, ((2.0 * k - 1.0) * x * value - (k - 1.0) * lower) / k);
        }
        (value, degree * (lower - x * value) / (1.0 - x * x))
    };
    let node = |index: usize| {
        let mut x = cosine(std::f64::consts::PI * (index as f64 + 0.75) / (degree + 0.5));
        for _ in 0..5 {
            let (value, slope) = legendre_and_slope(x);
            x -= value / slope;
        }
        let slope = legendre_and_slope(x).1;
        ((1.0 + x) / 2.0, 1.0 / ((1.0 - x * x) * slope * slope))
    };
    (0..count).map(node).collect()
}

/// A Taylor series, because the platform's cosine differs from machine to machine.
fn cosine(angle: f64) -> f64 {
    let terms = (1..=14).rev().map(|k| f64::from(2 * k * (2 * k - 1)));
    terms.fold(1.0, |sum, divisor| 1.0 - sum * angle * angle / divisor)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quadrature_shares_a_tie_of_every_player_evenly() {
        for players in [2, 3, 4, 9, 100, 1000] {
            let nodes = LastChance::new(players).nodes;
            let share: f64 = nodes.iter().map(|(x, w)| w * x.powi(players as i32 - 1)).sum();
            assert!((share * players as f64 - 1.0).abs() < 1e-11, "{players} players: {share}");
        }
    }
}
