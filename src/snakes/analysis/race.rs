//! Players who do not interact: the game's figures follow from each one's own turns.

use super::budget::check_moves;
use super::distribution::Distribution;
use super::graph::{Graph, Origin};
use super::last_chance::LastChance;
use super::walk::{ExtraRolls, Walk};
use crate::error::Result;
use crate::memory::filled;
use crate::work_meter::WorkMeter;

/// The figures that are summed turn by turn.
#[derive(Debug, Default)]
pub struct Tally {
    pub wins: Vec<f64>,
    pub turns: Distribution,
    pub rounds: Distribution,
    /// How often each state is visited in a game, by all players together.
    pub visits: Vec<f64>,
}

impl Tally {
    pub fn new(graph: &Graph, players: usize) -> Result<Self> {
        let visits = filled(0.0, graph.states())?;
        Ok(Self { wins: vec![0.0; players], visits, ..Self::default() })
    }

    pub fn add_visits(&mut self, walk: &Walk, weight: f64) {
        self.visits.iter_mut().zip(&walk.visits).for_each(|(sum, visits)| *sum += weight * visits);
    }

    pub fn set_tail(&mut self, tail: f64) {
        (self.turns.tail, self.rounds.tail) = (tail, tail);
    }
}

/// Who starts where. Seats that start alike share one walk.
#[derive(Debug)]
pub struct Starts {
    pub origins: Vec<Origin>,
    /// For each seat, in order of play, an index into `origins`.
    pub seats: Vec<usize>,
    pub last_chance: bool,
}

impl Starts {
    pub fn new(graph: &Graph, seats: &[Origin], last_chance: bool) -> Result<Self> {
        let mut origins = seats.to_vec();
        origins.sort_unstable();
        origins.dedup();
        check_moves(origins.len() * graph.states())?;
        let index = |seat| origins.partition_point(|origin| origin < seat);
        let seats: Vec<usize> = seats.iter().map(index).collect();
        Ok(Self { origins, last_chance: last_chance && seats.len() > 1, seats })
    }

    pub fn walks(&self, graph: &Graph) -> Result<Vec<Walk>> {
        self.origins.iter().map(|&at| Walk::new(graph, at)).collect()
    }

    /// Up to the first finish, and any last chances.
    pub fn tally(&self, graph: &Graph, tail: f64, budget: &mut WorkMeter) -> Result<Tally> {
        let players = self.seats.len();
        let extra = ExtraRolls::of(graph, budget)?;
        let mut walks = self.walks(graph)?;
        let mut last_chance = self.last_chance.then(|| LastChance::new(players));
        let mut tally = Tally::new(graph, players)?;
        // For each seat, the chance that no other has finished when its turn comes.
        let mut open = vec![1.0; players];
        let mut unfinished = 1.0;
        for round in 1.. {
            for walk in &mut walks {
                walk.take_turn(graph, &extra, budget)?;
            }
            if let Some(last_chance) = &mut last_chance {
                // A last chance is one turn more, so everything here lags a round behind.
                self.add_visits(&mut tally, &walks, &open);
                let turns = self.seats.iter().map(|&at| [&walks[at].previous, &walks[at].latest]);
                last_chance.add_wins(&turns.collect::<Vec<_>>(), false, &mut tally.wins, budget)?;
                if unfinished <= tail {
                    break;
                }
            }

            budget.spend(8 * players)?;
            let mut later_seats = 1.0;
            for (open, &at) in open.iter_mut().zip(&self.seats).rev() {
                *open = later_seats;
                later_seats *= walks[at].previous.unfinished;
            }
            unfinished = 1.0;
            for (seat, &at) in self.seats.iter().enumerate() {
                open[seat] *= unfinished;
                unfinished *= walks[at].latest.unfinished;
                let first_home = open[seat] * walks[at].latest.ended.iter().sum::<f64>();
                let turns = (round - 1) * players + seat + 1;
                if self.last_chance {
                    tally.turns.add(turns + players - 1, first_home)?;
                    tally.rounds.add(round + usize::from(seat > 0), first_home)?;
                } else {
                    tally.turns.add(turns, first_home)?;
                    tally.rounds.add(round, first_home)?;
                    tally.wins[seat] += first_home;
                }
            }
            if !self.last_chance {
                self.add_visits(&mut tally, &walks, &open);
                if unfinished <= tail {
                    break;
                }
            }
        }
        tally.set_tail(unfinished);
        Ok(tally)
    }

    /// `plays` is each seat's chance that the others have not ended the game before this turn.
    pub fn add_visits(&self, tally: &mut Tally, walks: &[Walk], plays: &[f64]) {
        let mut weights = vec![0.0; walks.len()];
        self.seats.iter().zip(plays).for_each(|(&at, chance)| weights[at] += chance);
        walks.iter().zip(weights).for_each(|(walk, weight)| tally.add_visits(walk, weight));
    }
}
