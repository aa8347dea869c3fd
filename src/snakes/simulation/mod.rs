//! Playing many games. Every roll is drawn and played, and game `i` of a seed is the same game
//! on any engine, at any thread count and in any range of games.

mod histogram;
mod scalar;
mod tally;
mod vector;

use std::ops::Range;
use std::sync::Arc;

pub use histogram::Histogram;
pub use scalar::Roll;
pub use tally::{KeptGames, Tally};
pub use vector::Backend;

use super::model::validation::ValidTrack;
use super::strategy::Strategy;
use crate::error::Result;
use crate::monitor::Monitor;
use crate::require;
use tally::Keeper;
use vector::VectorEngine;

pub const MAX_GAMES: u64 = 1_000_000_000_000_000;
pub const MAX_ROLLS: u64 = 1_000_000_000_000_000;
pub const MAX_KEPT_GAMES: u64 = 100_000_000;

/// All that a game depends on, but for the seed and its number.
pub struct Simulator {
    track: Arc<ValidTrack>,
    /// One for each seat.
    strategies: Vec<Strategy>,
    max_rolls: u64,
    vector: Option<Box<dyn VectorEngine>>,
}

/// Which games to play, and what to record of them.
pub struct Request {
    pub seed: u64,
    pub games: Range<u64>,
    pub threads: usize,
    pub landings: bool,
    pub keep_games: bool,
}

/// What the threads of one run share.
struct Run<'a> {
    simulator: &'a Simulator,
    request: &'a Request,
    keeper: Option<&'a Keeper>,
    monitor: &'a Monitor<'a>,
}

impl Simulator {
    /// Uses the vector kernel on `backend` if a program fits, and the scalar engine otherwise.
    pub fn new(
        track: Arc<ValidTrack>,
        strategies: Vec<Strategy>,
        max_rolls: u64,
        backend: Option<Backend>,
        monitor: &Monitor,
    ) -> Result<Self> {
        track.rules().check_players(strategies.len())?;
        require!((1..=MAX_ROLLS).contains(&max_rolls), "max_rolls must be from 1 to {MAX_ROLLS}");
        let vector = match backend {
            Some(backend) => vector::fitting_engine(&track, strategies.len(), backend, monitor)?,
            None => None,
        };
        Ok(Self { track, strategies, max_rolls, vector })
    }

    pub fn engine(&self) -> &'static str {
        self.vector.as_ref().map_or("scalar", |vector| vector.backend().name())
    }

    fn players(&self) -> usize {
        self.strategies.len()
    }

    /// Tells `monitor` of each game as it ends.
    pub fn run(&self, request: &Request, monitor: &Monitor) -> Result<(Tally, Option<KeptGames>)> {
        let games = &request.games;
        require!(!games.is_empty() && games.end <= MAX_GAMES, "no games from {games:?}");
        let keeper = request.keep_games.then(|| Keeper::new(games)).transpose()?;
        let run = Run { simulator: self, request, keeper: keeper.as_ref(), monitor };
        let tallies = match &self.vector {
            Some(vector) => vector.play(&run)?,
            None => scalar::play(&run)?,
        };
        let mut tally = tallies.into_iter().reduce(Tally::merged).unwrap_or_default();
        if request.landings && self.track.rules().backward {
            tally.landings[1..].reverse();
        }
        Ok((tally, keeper.map(Keeper::into_games)))
    }

    /// The rolls of one game, found by playing only the games before it in its lane.
    pub fn replay(&self, seed: u64, game: u64, monitor: &Monitor) -> Result<Vec<Roll>> {
        scalar::replay(self, seed, game, monitor)
    }
}

impl Run<'_> {
    fn new_tally(&self) -> Tally {
        let places = self.simulator.track.goal() as usize + 1;
        Tally::new(self.simulator.players(), if self.request.landings { places } else { 0 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::DiceSet;
    use crate::snakes::model::rules::{Finish, ThreeSixes};
    use crate::snakes::{Board, Rules, Track};

    #[test]
    fn every_back_end_agrees_with_the_scalar_engine() {
        let classic = Board::named("classic").unwrap();
        let resized = |size| Board::new(size, None, classic.jumps().to_vec()).unwrap();
        let plain = Rules::default;
        let (two_dice, loaded) = (DiceSet::fair(2, 6), DiceSet::new(1, vec![1, 0, 3, 2]));
        let rule_sets = [
            Rules { start: Some(0), extra_turn: false, ..plain() },
            Rules { capture: true, enter_on: vec![1, 6], backward: true, ..plain() },
            Rules { finish: Finish::Overshoot, last_chance: true, capture: true, ..plain() },
            Rules { finish: Finish::Bounce, dice: two_dice.unwrap(), ..plain() },
            Rules { three_sixes: Some(ThreeSixes::Cancel), dice: loaded.unwrap(), ..plain() },
        ];
        let monitor = Monitor::silent();
        let request = Request {
            seed: 7,
            games: 131_072 + 300..131_072 + 1500,
            threads: 1,
            landings: true,
            keep_games: true,
        };
        for (board, rules) in [100, 200, 400, 70_000]
            .map(resized)
            .iter()
            .flat_map(|board| rule_sets.iter().map(move |rules| (board, rules)))
        {
            let track = ValidTrack::inspect(Track::new(board, rules).unwrap(), &monitor)
                .unwrap()
                .1
                .unwrap();
            let track = Arc::new(track);
            let play = |backend: Option<Backend>| {
                let seats = vec![Strategy::Greedy; 3];
                let simulator =
                    Simulator::new(track.clone(), seats, 150, backend, &monitor).unwrap();
                assert_eq!(simulator.engine(), backend.map_or("scalar", Backend::name));
                simulator.run(&request, &monitor).unwrap()
            };
            let expected = play(None);
            for backend in Backend::available() {
                assert!(play(Some(backend)) == expected, "{} under {rules:?}", backend.name());
            }
        }
    }
}
