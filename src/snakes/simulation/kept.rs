//! The columns of `keep_games`, which threads fill in place, piece by piece.

use std::mem::take;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::counts::PerCount;

pub const MAX_KEPT_GAMES: u64 = 100_000_000;

/// One entry for each game, in order, all zero at first. A column that is not wanted is empty.
#[derive(Debug, Default)]
pub struct KeptGames<'a> {
    pub counts: PerCount<&'a mut [i64]>,
    /// The winning seat, the lowest if several won, or -1.
    pub winner: &'a mut [i16],
    pub winners: &'a mut [i16],
}

impl KeptGames<'_> {
    #[inline]
    pub(super) fn set_winners(&mut self, index: usize, winners: &[usize]) {
        if let Some(winner) = self.winner.get_mut(index) {
            *winner = winners.iter().min().map_or(-1, |&seat| seat as i16);
            self.winners[index] = winners.len() as i16;
        }
    }

    fn split_off_first(&mut self, games: usize) -> Self {
        Self {
            counts: PerCount(self.counts.0.each_mut().map(|column| split_off(column, games))),
            winner: split_off(&mut self.winner, games),
            winners: split_off(&mut self.winners, games),
        }
    }
}

pub(super) fn split_off<'a, T>(column: &mut &'a mut [T], length: usize) -> &'a mut [T] {
    let length = length.min(column.len());
    let (first, rest) = take(column).split_at_mut(length);
    *column = rest;
    first
}

/// A run's games, cut at every multiple of `size`, with each piece's part of the kept columns.
pub(super) struct Pieces<'a> {
    games: Range<u64>,
    size: u64,
    /// Empty if no games are kept.
    kept: Vec<Mutex<KeptGames<'a>>>,
}

impl<'a> Pieces<'a> {
    pub fn new(games: Range<u64>, size: u64, kept: Option<KeptGames<'a>>) -> Self {
        let mut pieces = Self { games, size, kept: Vec::new() };
        if let Some(mut rest) = kept {
            let lengths = (0..pieces.count()).map(|piece| pieces.games(piece).count());
            pieces.kept = lengths.map(|games| Mutex::new(rest.split_off_first(games))).collect();
        }
        pieces
    }

    pub fn count(&self) -> u64 {
        self.games.end.div_ceil(self.size) - self.games.start / self.size
    }

    pub fn games(&self, piece: u64) -> Range<u64> {
        let first = (self.games.start / self.size + piece) * self.size;
        self.games.start.max(first)..self.games.end.min(first + self.size)
    }

    pub fn kept(&self, piece: u64) -> Option<MutexGuard<'_, KeptGames<'a>>> {
        let columns = self.kept.get(piece as usize)?;
        Some(columns.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
