//! Each player's chance from the middle of a game, found by playing it out many times.

use std::sync::Arc;

use crate::error::Result;
use crate::monitor::Monitor;
use crate::require;
use crate::snakes::ValidTrack;
use crate::snakes::model::state::GameState;
use crate::snakes::simulation::{Backend, Request, Setup, Simulator};
use crate::snakes::strategy::Strategy;

const MAX_ROLLS: u64 = 1_000_000;

/// Each seat's share of all the games, and how many games were cut off. The games are shared evenly
/// among `states`, which are between two rolls.
pub fn simulated_odds(
    track: &Arc<ValidTrack>,
    states: &[GameState],
    strategies: &[Strategy],
    request: &Request,
    monitor: &Monitor,
) -> Result<(Vec<f64>, u64)> {
    let (mut odds, mut unfinished) = (vec![0.0; strategies.len()], 0);
    let (mut left, mut played) = (request.games.clone(), 0);
    for (index, state) in states.iter().enumerate() {
        let count = (left.end - left.start).div_ceil((states.len() - index) as u64);
        let request = Request { games: left.start..left.start + count, ..*request };
        left.start += count;
        let rates = state.odds_by(track, |opening, seats| {
            let strategies = seats.iter().map(|&seat| strategies[seat].clone()).collect();
            let setup = Setup { opening, ..Setup::new(track.clone(), strategies, MAX_ROLLS) };
            let simulator = Simulator::new(setup, Backend::available().first().copied(), monitor)?;
            let tally = simulator.run(&request, None, monitor)?;
            unfinished += tally.unfinished;
            Ok((0..seats.len()).map(|seat| tally.win_rate(seat).0).collect())
        })?;
        played += count;
        let weight = count as f64 / played as f64;
        odds.iter_mut().zip(rates).for_each(|(mean, rate)| *mean += weight * (rate - *mean));
        if left.is_empty() {
            break;
        }
    }
    require!(unfinished < played, "no game from here ended within {MAX_ROLLS} rolls");
    Ok((odds, unfinished))
}
