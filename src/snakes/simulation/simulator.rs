//! Chooses the engine for a set-up, and runs it.

use super::counts::Count;
use super::kept::KeptGames;
use super::scalar::{self, Roll};
use super::setup::{MAX_GAMES, MAX_ROLLS, Request, Setup};
use super::tally::Tally;
use super::vector::{self, Backend, DiceCache, VectorEngine};
use crate::error::Result;
use crate::monitor::Monitor;
use crate::require;

pub struct Simulator {
    setup: Setup,
    vector: Option<Box<dyn VectorEngine>>,
}

impl Simulator {
    /// Uses the vector engine on `backend` if it supports the game, and otherwise the scalar one.
    pub fn new(mut setup: Setup, backend: Option<Backend>, monitor: &Monitor) -> Result<Self> {
        setup.track.rules().check_players(setup.players())?;
        let is_allowed = (1..=MAX_ROLLS).contains(&setup.max_rolls);
        require!(is_allowed, "max_rolls must be from 1 to {MAX_ROLLS}");
        setup.cover_opening(monitor)?;
        let vector = match backend {
            Some(backend) => vector::fitting_engine(&setup, backend, monitor)?,
            None => None,
        };
        Ok(Self { setup, vector })
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn engine(&self) -> &'static str {
        self.vector.as_ref().map_or("scalar", |vector| vector.backend().name())
    }

    pub fn is_vectorized(&self) -> bool {
        self.vector.is_some()
    }

    /// An earlier count that is the same in every game, so that one kept column can serve both.
    pub fn twin_of(&self, count: Count) -> Option<Count> {
        self.vector.as_ref()?.twin_of(count)
    }

    /// Tells `monitor` of each game as it ends.
    pub fn run(
        &self,
        request: &Request,
        kept: Option<KeptGames>,
        monitor: &Monitor,
    ) -> Result<Tally> {
        self.run_on_cached_dice(request, kept, None, monitor)
    }

    pub(super) fn run_on_cached_dice(
        &self,
        request: &Request,
        kept: Option<KeptGames>,
        cache: Option<&DiceCache>,
        monitor: &Monitor,
    ) -> Result<Tally> {
        let games = &request.games;
        require!(!games.is_empty() && games.end <= MAX_GAMES, "no games from {games:?}");
        let tallies = match &self.vector {
            Some(vector) => vector.play(&self.setup, request, kept, cache, monitor)?,
            None => scalar::play(&self.setup, request, kept, monitor)?,
        };
        let mut tally = tallies.into_iter().reduce(Tally::merged).unwrap_or_default();
        self.setup.track.order_by_square(&mut tally.landings);
        Ok(tally)
    }

    /// The rolls of one game, found by playing only the games before it in its lane.
    pub fn replay(&self, seed: u64, game: u64, monitor: &Monitor) -> Result<Vec<Roll>> {
        scalar::replay(&self.setup, seed, game, monitor)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::dice::DiceSet;
    use crate::snakes::model::rules::{Finish, ThreeSixes};
    use crate::snakes::strategy::Strategy;
    use crate::snakes::{Board, Rules, Track, ValidTrack};

    #[test]
    fn every_back_end_agrees_with_the_scalar_engine() {
        let classic = Board::named("classic").unwrap();
        let resized = |size| Board::new(size, None, classic.jumps().to_vec()).unwrap();
        let plain = Rules::default;
        let (two_dice, loaded) = (DiceSet::fair(2, 6), DiceSet::new(1, vec![1, 0, 3, 2]));
        let last_chance = || Rules { finish: Finish::Overshoot, last_chance: true, ..plain() };
        let cancel = Some(ThreeSixes::Cancel);
        let rule_sets = [
            Rules { start: Some(0), extra_turn: false, ..plain() },
            Rules { capture: true, enter_on: vec![1, 6], backward: true, ..plain() },
            Rules { capture: true, ..last_chance() },
            Rules { finish: Finish::Bounce, dice: two_dice.unwrap(), ..plain() },
            Rules { three_sixes: cancel, capture: true, dice: loaded.unwrap(), ..plain() },
            Rules { swap: true, enter_on: vec![1, 6], ..plain() },
            Rules { counters: 2, ..plain() },
            Rules { split_dice: true, ..last_chance() },
            Rules { split_dice: true, counters: 2, capture: true, three_sixes: cancel, ..plain() },
        ];
        let monitor = Monitor::silent();
        let games = 131_072 + 300..131_072 + 700;
        let request = Request { seed: 7, games, threads: 1, landings: true };
        for (board, rules) in [100, 200, 400, 70_000]
            .map(resized)
            .iter()
            .flat_map(|board| rule_sets.iter().map(move |rules| (board, rules)))
        {
            let track = ValidTrack::inspect(Track::new(board, rules).unwrap(), &monitor)
                .unwrap()
                .1
                .unwrap();
            let seats = vec![Strategy::Greedy, Strategy::Random, Strategy::Greedy];
            let records = Count::RECORDS.to_vec();
            let setup = Setup { records, ..Setup::new(Arc::new(track), seats, 150) };
            let play = |backend: Option<Backend>| {
                let simulator = Simulator::new(setup.clone(), backend, &monitor).unwrap();
                assert_eq!(simulator.engine(), backend.map_or("scalar", Backend::name));
                simulator.run(&request, None, &monitor).unwrap()
            };
            let expected = play(None);
            for backend in Backend::available() {
                assert!(play(Some(backend)) == expected, "{} under {rules:?}", backend.name());
            }
        }
    }
}
