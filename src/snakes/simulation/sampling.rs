//! One way to simulate, for use on many boards.

use std::sync::Arc;

use super::setup::{Request, Setup};
use super::simulator::Simulator;
use super::tally::Tally;
use super::vector::{Backend, DiceCache};
use crate::error::Result;
use crate::monitor::Monitor;
use crate::snakes::ValidTrack;
use crate::snakes::analysis::BestPlay;
use crate::snakes::strategy::Strategy;

#[derive(Clone)]
pub struct Sampling {
    pub games: u64,
    pub seed: u64,
    pub max_rolls: u64,
    pub paired: bool,
    pub backend: Option<Backend>,
    /// Every board is played on the same dice.
    pub dice: Arc<DiceCache>,
}

impl Sampling {
    /// A seat with no strategy plays its best.
    pub fn simulator(
        &self,
        track: Arc<ValidTrack>,
        strategies: &[Option<Strategy>],
        monitor: &Monitor,
    ) -> Result<Simulator> {
        let best = match track.properties().has_choices && strategies.contains(&None) {
            true => Strategy::Best(Arc::new(BestPlay::solve(&track, strategies.len(), monitor)?)),
            false => Strategy::Greedy,
        };
        let seats = strategies.iter().map(|seat| seat.as_ref().unwrap_or(&best).clone());
        let setup = Setup::new(track, seats.collect(), self.max_rolls);
        Simulator::new(Setup { paired: self.paired, ..setup }, self.backend, monitor)
    }

    pub fn run(
        &self,
        simulator: &Simulator,
        threads: usize,
        landings: bool,
        monitor: &Monitor,
    ) -> Result<Tally> {
        let request = Request { seed: self.seed, games: 0..self.games, threads, landings };
        simulator.run_on_cached_dice(&request, None, Some(&self.dice), monitor)
    }
}
