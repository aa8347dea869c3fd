//! What a run records. All of it is whole numbers, so parts of a run add up exactly.

use std::collections::BTreeMap;

use super::counts::{Count, PerCount};
use super::histogram::Histogram;
use super::setup::{Request, Setup};
use crate::error::Result;
use crate::memory::filled;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    /// Of the games that finished.
    pub counts: PerCount<Histogram>,
    /// Games won alone, by seat.
    pub wins: Vec<u64>,
    /// Games won together, by seat and number of winners.
    pub shared_wins: BTreeMap<(usize, usize), u64>,
    /// How often each seat came in each place, seat by seat. Empty unless games are played on.
    pub places: Vec<u64>,
    pub unfinished: u64,
    /// Empty unless asked for. By place while games are played, and by square in the result.
    pub landings: Vec<u64>,
    /// How many of those landings ignored a jump down, and a jump up.
    pub ignored_jumps: [u64; 2],
}

impl Tally {
    pub(super) fn new(setup: &Setup, request: &Request) -> Result<Self> {
        let (track, players) = (&setup.track, setup.players());
        Ok(Self {
            wins: vec![0; players],
            places: filled(0, if track.rules().plays_on(players) { players * players } else { 0 })?,
            landings: filled(0, if request.landings { track.goal() as usize + 1 } else { 0 })?,
            ..Self::default()
        })
    }

    /// Those that were cut off included.
    pub fn games(&self) -> u64 {
        self.counts[Count::Rolls].total() + self.unfinished
    }

    /// A game with no winners was cut off.
    #[inline]
    pub(super) fn add_winners(&mut self, winners: &[usize]) {
        match *winners {
            [] => self.unfinished += 1,
            [winner] => self.wins[winner] += 1,
            _ => winners.iter().for_each(|&seat| self.add_wins(seat, winners.len(), 1)),
        }
    }

    /// Adds a game that was played on, from its seats in the order in which they came.
    #[inline]
    pub(super) fn add_places(&mut self, ranking: impl IntoIterator<Item = usize>) {
        for (place, seat) in ranking.into_iter().enumerate() {
            self.places[seat * self.wins.len() + place] += 1;
        }
    }

    /// Adds games that a seat won as one of so many `ways` winners.
    pub fn add_wins(&mut self, seat: usize, ways: usize, games: u64) {
        if ways > 1 {
            *self.shared_wins.entry((seat, ways)).or_default() += games;
        } else {
            self.wins.resize(self.wins.len().max(seat + 1), 0);
            self.wins[seat] += games;
        }
    }

    /// Each seat, number of winners, and how many games that seat won with so many.
    pub fn all_wins(&self) -> impl Iterator<Item = (usize, usize, u64)> {
        let alone = self.wins.iter().enumerate().map(|(seat, &games)| (seat, 1, games));
        alone.chain(self.shared_wins.iter().map(|(&(seat, ways), &games)| (seat, ways, games)))
    }

    pub fn merged(mut self, other: Self) -> Self {
        self.counts.0.iter_mut().zip(&other.counts.0).for_each(|(sum, more)| sum.merge(more));
        other.all_wins().for_each(|(seat, ways, games)| self.add_wins(seat, ways, games));
        self.places.iter_mut().zip(other.places).for_each(|(sum, more)| *sum += more);
        self.landings.iter_mut().zip(other.landings).for_each(|(sum, more)| *sum += more);
        self.ignored_jumps.iter_mut().zip(other.ignored_jumps).for_each(|(sum, more)| *sum += more);
        self.unfinished += other.unfinished;
        self
    }
}
