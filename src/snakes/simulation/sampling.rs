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
use crate::snakes::strategy::{Plan, Strategy};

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
    pub fn simulator(
        &self,
        track: Arc<ValidTrack>,
        strategies: &[Plan],
        monitor: &Monitor,
    ) -> Result<Simulator> {
        let mut seats: Vec<Strategy> = Vec::new();
        for (seat, plan) in strategies.iter().enumerate() {
            seats.push(match (plan, strategies[..seat].iter().position(|it| it == plan)) {
                (_, Some(earlier)) => seats[earlier].clone(),
                (Plan::Given(strategy), _) => strategy.clone(),
                _ if !track.properties().has_choices => Strategy::Greedy,
                (&Plan::Solve(aim), _) => {
                    Strategy::Best(BestPlay::solve(&track, strategies.len(), aim, monitor)?.into())
                }
            });
        }
        let setup = Setup::new(track, seats, self.max_rolls);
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
