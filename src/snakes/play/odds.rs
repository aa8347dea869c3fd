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

/// Each seat's share of the wins from between two rolls, and how many games were cut off.
pub fn simulated_odds(
    track: &Arc<ValidTrack>,
    state: &GameState,
    strategy: &Strategy,
    request: &Request,
    monitor: &Monitor,
) -> Result<(Vec<f64>, u64)> {
    let mut unfinished = 0;
    let odds = state.odds_by(track, |opening| {
        let strategies = vec![strategy.clone(); opening.players()];
        let setup = Setup { opening, ..Setup::new(track.clone(), strategies, MAX_ROLLS) };
        let simulator = Simulator::new(setup, Backend::available().first().copied(), monitor)?;
        let tally = simulator.run(request, None, monitor)?;
        require!(tally.finished() > 0, "no game from here ended within {MAX_ROLLS} rolls");
        unfinished = tally.unfinished;
        Ok((0..simulator.setup().players()).map(|seat| tally.win_rate(seat).0).collect())
    })?;
    Ok((odds, unfinished))
}
