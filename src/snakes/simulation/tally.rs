//! What a run records. All of it is whole numbers, so parts of a run add up exactly.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::MAX_KEPT_GAMES;
use super::histogram::Histogram;
use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug)]
pub struct Lengths {
    pub rolls: u64,
    /// Turns that were completed.
    pub turns: u64,
    pub rounds: u64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub rolls: Histogram,
    pub turns: Histogram,
    pub rounds: Histogram,
    /// Games won alone, by seat.
    pub wins: Vec<u64>,
    /// Games won together, by seat and number of winners.
    pub shared_wins: BTreeMap<(usize, usize), u64>,
    pub unfinished: u64,
    /// Empty unless asked for. By place while games are played, and by square in the result.
    pub landings: Vec<u64>,
}

impl Tally {
    pub(super) fn new(players: usize, places: usize) -> Self {
        Self { wins: vec![0; players], landings: vec![0; places], ..Self::default() }
    }

    /// A game with no winners was cut off.
    #[inline]
    pub(super) fn add_game(&mut self, lengths: Lengths, winners: &[usize]) {
        match *winners {
            [] => return self.unfinished += 1,
            [winner] => self.wins[winner] += 1,
            _ => {
                for &seat in winners {
                    *self.shared_wins.entry((seat, winners.len())).or_default() += 1;
                }
            }
        }
        self.rolls.add(lengths.rolls, 1);
        self.turns.add(lengths.turns, 1);
        self.rounds.add(lengths.rounds, 1);
    }

    pub(super) fn merged(mut self, other: Self) -> Self {
        self.rolls.merge(&other.rolls);
        self.turns.merge(&other.turns);
        self.rounds.merge(&other.rounds);
        self.wins.iter_mut().zip(other.wins).for_each(|(sum, more)| *sum += more);
        self.landings.iter_mut().zip(other.landings).for_each(|(sum, more)| *sum += more);
        for (key, games) in other.shared_wins {
            *self.shared_wins.entry(key).or_default() += games;
        }
        self.unfinished += other.unfinished;
        self
    }
}

/// One entry for each game, in order.
#[derive(Debug, PartialEq)]
pub struct KeptGames {
    pub rolls: Vec<i64>,
    pub turns: Vec<i64>,
    pub rounds: Vec<i64>,
    /// The winning seat, the lowest if several won, or -1.
    pub winner: Vec<i16>,
    pub winners: Vec<i16>,
}

pub(super) struct KeptGame {
    number: u64,
    lengths: Lengths,
    winner: i16,
    winners: i16,
}

impl KeptGame {
    pub fn new(number: u64, lengths: Lengths, winners: &[usize]) -> Self {
        let winner = winners.iter().min().map_or(-1, |&seat| seat as i16);
        Self { number, lengths, winner, winners: winners.len() as i16 }
    }
}

/// Gathers the kept games from all threads.
pub(super) struct Keeper {
    first: u64,
    games: Mutex<KeptGames>,
}

impl Keeper {
    pub fn new(numbers: &Range<u64>) -> Result<Self> {
        let count = numbers.end - numbers.start;
        if count > MAX_KEPT_GAMES {
            return Err(Error::Limit(format!("at most {MAX_KEPT_GAMES} games can be kept")));
        }
        let count = count as usize;
        // A failed `vec!` would abort the process, so ask first.
        let bytes = count * (3 * size_of::<i64>() + 2 * size_of::<i16>());
        Vec::<u8>::new().try_reserve_exact(bytes).map_err(|_| {
            Error::Limit(format!("keep_games needs {bytes} bytes, more memory than there is"))
        })?;
        let (lengths, seats) = (|| vec![0; count], || vec![0; count]);
        let games = KeptGames {
            rolls: lengths(),
            turns: lengths(),
            rounds: lengths(),
            winner: seats(),
            winners: seats(),
        };
        Ok(Self { first: numbers.start, games: Mutex::new(games) })
    }

    pub fn take(&self, played: &mut Vec<KeptGame>) {
        let mut games = self.games.lock().unwrap_or_else(PoisonError::into_inner);
        for KeptGame { number, lengths, winner, winners } in played.drain(..) {
            let index = (number - self.first) as usize;
            games.rolls[index] = lengths.rolls as i64;
            games.turns[index] = lengths.turns as i64;
            games.rounds[index] = lengths.rounds as i64;
            games.winner[index] = winner;
            games.winners[index] = winners;
        }
    }

    pub fn into_games(self) -> KeptGames {
        self.games.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}
