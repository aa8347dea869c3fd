//! The chain of one counter by printed square, one roll at a time, as textbooks give it.

use super::walk::VANISHING;
use super::{budget, solo};
use crate::error::{Error, Result};
use crate::memory::{TryGrow, collected, filled, reserved};
use crate::monitor::Monitor;
use crate::require;
use crate::snakes::model::chain::Chain;
use crate::snakes::model::track::Track;
use crate::snakes::strategy::Strategy;
use crate::work_meter::WorkMeter;

/// The most chances in a table of occupancy.
const MAX_OCCUPANCY: usize = 100_000_000;

/// The entries of the transition matrix that are not 0, in order of row and column.
#[derive(Debug, Default)]
pub struct Transitions {
    pub from: Vec<u32>,
    pub to: Vec<u32>,
    pub chances: Vec<f64>,
}

pub fn transitions(track: &Track, strategy: &Strategy, monitor: &Monitor) -> Result<Transitions> {
    require!(
        track.memories() == 1,
        "under these moves, where a roll leads depends on the memory as well as on the square, so \
         there is no matrix by square: use occupancy, which allows for it"
    );
    require!(
        track.rules().three_sixes.is_none(),
        "under three_sixes, where a roll leads depends on the sixes before it as well as on the \
         square, so there is no matrix by square: use occupancy, which allows for them"
    );
    let (chain, budget) = (Chain::new(track, monitor)?, &mut budget::meter(monitor));
    let start = track.start();
    require!(
        !start.waiting || !chain.reachable_from(vec![chain.start], monitor)?[start.place as usize],
        "under enter_on, a counter on the start may be waiting to enter or may have come back to \
         it, so there is no matrix by square: use occupancy, which allows for both"
    );
    let chances = Chances::new(track, &chain, strategy, budget)?;
    let (mut found, mut moves) = (Transitions::default(), Vec::new());
    for from in 0..=track.goal() {
        let state = state_on(track, &chain, from.into());
        let squares = chain.next(state).iter().map(|&to| square_of(track, &chain, to));
        moves.extend(squares.zip(chances.of(state).iter().copied()).filter(|&(_, it)| it > 0.0));
        budget.spend(8 * moves.len())?;
        moves.sort_by_key(|&(to, _)| to);
        for alike in moves.chunk_by(|first, second| first.0 == second.0) {
            let is_certain = alike.len() == moves.len();
            found.from.try_push(from)?;
            found.to.try_push(alike[0].0)?;
            // Six sixths add up to a little less than 1.
            let chance = if is_certain { 1.0 } else { alike.iter().map(|(_, it)| it).sum() };
            found.chances.try_push(chance)?;
        }
        moves.clear();
    }
    Ok(found)
}

/// A row for each number of rolls from 0, with the chance of each square. The counter sets off
/// from `square`, or else from the start, and stays on the goal once it is there.
pub fn occupancy(
    track: &Track,
    strategy: &Strategy,
    square: Option<i64>,
    rolls: usize,
    monitor: &Monitor,
) -> Result<Vec<f64>> {
    let squares = track.goal() as usize + 1;
    let cells = rolls.saturating_add(1).saturating_mul(squares);
    if cells > MAX_OCCUPANCY {
        return Err(Error::Limit(format!(
            "occupancy has a limit of {MAX_OCCUPANCY} chances, which on this board is {} rolls",
            MAX_OCCUPANCY / squares - 1
        )));
    }
    let (chain, budget) = (Chain::new(track, monitor)?, &mut budget::meter(monitor));
    let chances = Chances::new(track, &chain, strategy, budget)?;
    budget.foresee(rolls as f64 * (chain.states() * chain.width()) as f64)?;
    let column_of = collected((0..chain.states() as u32).map(|at| square_of(track, &chain, at)))?;
    let (mut now, mut next) = (filled(0.0, chain.states())?, filled(0.0, chain.states())?);
    now[square.map_or(chain.start, |square| state_on(track, &chain, square)) as usize] = 1.0;
    let mut table = reserved(cells)?;
    for first in (0..cells).step_by(squares) {
        table.resize(first + squares, 0.0);
        for (state, here) in (0..).zip(&mut now) {
            budget.spend(chain.width())?;
            let here = std::mem::take(here);
            table[first + column_of[state as usize] as usize] += here;
            if state == chain.goal {
                next[state as usize] += here;
            } else if here > VANISHING {
                let moves = chain.next(state).iter().zip(chances.of(state));
                moves.for_each(|(&to, chance)| next[to as usize] += here * chance);
            }
        }
        std::mem::swap(&mut now, &mut next);
    }
    Ok(table)
}

/// The state of a counter that is placed on a square. 0 is off the board, at whichever end.
fn state_on(track: &Track, chain: &Chain, square: i64) -> u32 {
    chain.number_of(track.placed(track.place(square).unwrap_or(0)))
}

fn square_of(track: &Track, chain: &Chain, state: u32) -> u32 {
    track.entry(chain.state(state).counter.place) as u32
}

/// The chance of each move of a chain.
struct Chances {
    /// One row, if every state has the same.
    rows: Vec<f64>,
    width: usize,
}

impl Chances {
    fn new(
        track: &Track,
        chain: &Chain,
        strategy: &Strategy,
        budget: &mut WorkMeter,
    ) -> Result<Self> {
        let rows = match track.most_options() {
            1 => track.rules().dice.chances().to_vec(),
            _ => solo::chances(track, chain, strategy, budget)?,
        };
        Ok(Self { rows, width: chain.width() })
    }

    #[inline]
    fn of(&self, state: u32) -> &[f64] {
        let first = if self.rows.len() > self.width { state as usize * self.width } else { 0 };
        &self.rows[first..][..self.width]
    }
}
