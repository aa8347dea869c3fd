//! The state of a game between two rolls.

use std::ops::Range;

use super::track::{Counter, Track};
use crate::error::{Error, Result};
use crate::require;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Seat {
    pub resigned: bool,
    /// Still owed the one more turn of `last_chance`.
    pub owed_turn: bool,
    /// The seat's next turn will be missed.
    pub misses_turn: bool,
    /// That miss was earned in this turn. Kept only while `"cancel"` could take it back.
    pub miss_is_new: bool,
    /// Where the player came, from 1, on resigning or on finishing a game that is played on.
    /// It is 0 for those who are still in the order of play.
    pub rank: u16,
}

#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct GameState {
    /// Seat by seat, `rules.counters` each.
    pub counters: Vec<Counter>,
    pub seats: Vec<Seat>,
    pub current: usize,
    /// Extra-turn rolls so far in this turn. Counted only under `three_sixes`.
    pub streak: u8,
    /// The counters as this turn found them. Kept only while `"cancel"` could need them.
    pub before_turn: Vec<Counter>,
    /// Someone has finished, and the others are having their last chance.
    pub closing: bool,
    pub over: bool,
}

impl GameState {
    pub fn new(track: &Track, players: usize) -> Self {
        Self {
            counters: (0..players * track.rules().counters).map(|at| track.opening(at)).collect(),
            seats: vec![Seat::default(); players],
            ..Self::default()
        }
    }

    /// A game under way, with its counters on these printed squares, or else on the start.
    pub fn at(track: &Track, players: usize, squares: &[Option<i64>]) -> Result<Self> {
        let mut state = Self::new(track, players);
        require!(squares.len() == state.counters.len(), "positions must place every counter once");
        let (off, goal) = (track.square(0), track.square(track.goal()));
        for (counter, square) in state.counters.iter_mut().zip(squares) {
            let Some(square) = *square else { continue };
            let place = track.place(square).ok_or_else(|| {
                Error::Invalid(format!(
                    "positions has {square}, but play runs from {off}, off the board, to {goal}"
                ))
            })?;
            *counter = track.put_on(*counter, place);
        }
        let is_over = (0..players).any(|seat| state.has_finished(track, seat));
        require!(!is_over, "positions has a player on the goal, {goal}, so the game is over");
        Ok(state)
    }

    #[inline(always)]
    pub fn players(&self) -> usize {
        self.seats.len()
    }

    /// Where a seat's counters are in `counters`.
    #[inline(always)]
    pub fn slots(&self, track: &Track, seat: usize) -> Range<usize> {
        let each = track.rules().counters;
        seat * each..(seat + 1) * each
    }

    #[inline(always)]
    pub fn counters_of(&self, track: &Track, seat: usize) -> &[Counter] {
        &self.counters[self.slots(track, seat)]
    }

    #[inline(always)]
    pub fn has_finished(&self, track: &Track, seat: usize) -> bool {
        self.counters_of(track, seat).iter().all(|&counter| track.is_home(counter))
    }

    /// Whether a seat has a next turn, and will miss it.
    #[inline]
    pub fn will_miss(&self, track: &Track, seat: usize) -> bool {
        let Seat { misses_turn, rank, owed_turn, .. } = self.seats[seat];
        let has_a_turn = !self.over && rank == 0 && (owed_turn || !self.closing);
        misses_turn && has_a_turn && !self.has_finished(track, seat)
    }

    /// The other seats, in the order in which they play after the current one.
    #[inline(always)]
    pub fn others(&self) -> impl Iterator<Item = usize> + use<> {
        (self.current + 1..self.players()).chain(0..self.current)
    }

    /// How many are still in the order of play.
    pub fn playing(&self) -> usize {
        self.seats.iter().filter(|seat| seat.rank == 0).count()
    }

    /// How many have finished and taken a rank.
    pub fn ranked_finishers(&self) -> usize {
        self.seats.iter().filter(|seat| seat.rank > 0 && !seat.resigned).count()
    }

    /// The seats in the order in which they came, as far as that is settled.
    pub fn ranking(&self, track: &Track) -> Vec<usize> {
        let mut ranked: Vec<usize> = (0..self.players()).collect();
        ranked.sort_by_key(|&seat| self.seats[seat].rank);
        let (playing, ranked) = ranked.split_at(self.playing());
        let (finished, resigned) = ranked.split_at(self.ranked_finishers());
        let mut ranking = finished.to_vec();
        if ranking.is_empty() {
            ranking.extend(self.winners(track));
        }
        let left: Vec<usize> = playing.iter().copied().filter(|at| !ranking.contains(at)).collect();
        if self.over && left.len() <= 1 {
            ranking.extend(left.iter().chain(resigned));
        }
        ranking
    }

    /// Each seat's chance of first place. Unless that is settled, `chances` is asked for those of
    /// a game with only the seats that have not resigned, turned so that the roller is seat 0.
    /// It is also told which seats those were.
    pub fn odds_by(
        &self,
        track: &Track,
        chances: impl FnOnce(Self, &[usize]) -> Result<Vec<f64>>,
    ) -> Result<Vec<f64>> {
        let mut odds = vec![0.0; self.players()];
        if self.over {
            let winners: Vec<usize> = self.winners(track).collect();
            winners.iter().for_each(|&seat| odds[seat] = 1.0 / winners.len() as f64);
        } else if let Some(&first) = self.ranking(track).first() {
            odds[first] = 1.0;
        } else {
            let in_order = std::iter::once(self.current).chain(self.others());
            let seats: Vec<usize> = in_order.filter(|&seat| !self.seats[seat].resigned).collect();
            let chances = chances(self.reseated(track, &seats), &seats)?;
            seats.iter().zip(chances).for_each(|(&seat, chance)| odds[seat] = chance);
        }
        Ok(odds)
    }

    /// The state with only these seats, in this order.
    fn reseated(&self, track: &Track, seats: &[usize]) -> Self {
        let slots = || seats.iter().flat_map(|&seat| self.slots(track, seat));
        Self {
            counters: slots().map(|slot| self.counters[slot]).collect(),
            before_turn: slots().filter_map(|slot| self.before_turn.get(slot).copied()).collect(),
            seats: seats.iter().map(|&seat| self.seats[seat]).collect(),
            current: 0,
            ..*self
        }
    }

    /// Those who finished first and furthest, or the one player left when the rest have resigned.
    pub fn winners<'a>(&'a self, track: &'a Track) -> impl Iterator<Item = usize> + 'a {
        let reach = move |seat| {
            self.has_finished(track, seat).then(|| self.counters_of(track, seat)[0].place)
        };
        let furthest = (0..self.players()).map(reach).max().flatten();
        (0..self.players()).filter(move |&seat| {
            let Seat { resigned, rank, .. } = self.seats[seat];
            self.over && !resigned && rank <= 1 && reach(seat) == furthest
        })
    }
}

/// By hand because the derived `clone_from` allocates, and strategies call it for every choice.
impl Clone for GameState {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.counters.clone_from(&source.counters);
        self.seats.clone_from(&source.seats);
        self.before_turn.clone_from(&source.before_turn);
        (self.current, self.streak) = (source.current, source.streak);
        (self.closing, self.over) = (source.closing, source.over);
    }
}
