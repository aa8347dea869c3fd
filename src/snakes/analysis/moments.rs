//! The mean and spread of a solo game, solved rather than summed.

use super::distribution::Unit;
use super::graph::{Edge, Graph};
use super::system::System;
use crate::error::{Error, Result};
use crate::memory::collected;
use crate::work_meter::WorkMeter;

#[inline(always)]
pub fn edge_length(edge: &Edge, unit: Unit) -> f64 {
    let turns = u8::from(edge.ends_turn) + u8::from(edge.misses_turn);
    f64::from(if unit == Unit::Rolls { edge.rolls } else { turns })
}

/// The mean length from each node: infinite where the game may never end.
pub fn means(
    graph: &Graph,
    system: &System,
    unit: Unit,
    budget: &mut WorkMeter,
) -> Result<Vec<f64>> {
    let cost = |state| graph.expect(state, |edge| edge_length(edge, unit));
    system.totals(graph, &collected((0..graph.states()).map(cost))?, budget)
}

pub fn finite(figure: f64) -> Result<f64> {
    if figure.is_finite() {
        return Ok(figure);
    }
    Err(Error::Limit(
        "the mean length of this game is too large for a float: remove some snakes".into(),
    ))
}

pub fn std(
    graph: &Graph,
    system: &System,
    origin: usize,
    unit: Unit,
    budget: &mut WorkMeter,
) -> Result<f64> {
    /// Beyond this, neighbouring states' means differ by less than their rounding errors.
    const HUGE: f64 = 1e15;
    let means = means(graph, system, unit, budget)?;
    let mean = finite(means[origin])?;
    // The variance is a sum of squared deviations, so nothing cancels. With a huge mean the spread
    // is about as large, so the second moment is safe to use, divided by the mean to avoid
    // overflow.
    let cost = |state| {
        graph.expect(state, |edge| {
            let (now, later) = (edge_length(edge, unit), means[edge.to as usize]);
            let deviation = now + (later - means[state]);
            if mean < HUGE {
                deviation * deviation
            } else {
                now * (now / mean + later / mean * 2.0)
            }
        })
    };
    let costs = collected((0..graph.states()).map(cost))?;
    let total = finite(system.totals(graph, &costs, budget)?[origin])?;
    Ok(if mean < HUGE { total.sqrt() } else { mean.sqrt() * (total - mean).max(0.0).sqrt() })
}
