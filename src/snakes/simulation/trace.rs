//! Every move of chosen games, as columns.
//!
//! The games are played twice: once to count their rows, so that the columns are made at their
//! full size or refused, and once to fill them in place.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::counts::Count;
use super::kept::{KeptGames, split_off};
use super::scalar::{NextRoll, Player, Recorder};
use super::setup::Request;
use super::simulator::Simulator;
use crate::dice::lanes::{BLOCK_GAMES, LANES};
use crate::error::{Error, Result};
use crate::memory::{collected, filled};
use crate::monitor::Monitor;
use crate::parallel::share_out;
use crate::require;
use crate::snakes::Track;
use crate::snakes::model::step::{Piece, StepEvent};
use crate::snakes::model::track::Place;

pub const MAX_TRACE_ROWS: u64 = 100_000_000;

/// Bounds the memory that sharing the games out takes.
const GAMES_AT_A_TIME: usize = 1 << 19;

/// All zero at first.
#[derive(Default)]
pub struct TraceColumns<'a> {
    pub game: &'a mut [i64],
    /// `roll`, `turn`, `start`, `landed` and `end`.
    pub wide: [&'a mut [i32]; 5],
    /// `seat`, `counter`, `die` and `captures`.
    pub narrow: [&'a mut [i16]; 4],
}

impl TraceColumns<'_> {
    fn split_off_first(&mut self, rows: usize) -> Self {
        Self {
            game: split_off(&mut self.game, rows),
            wide: self.wide.each_mut().map(|column| split_off(column, rows)),
            narrow: self.narrow.each_mut().map(|column| split_off(column, rows)),
        }
    }
}

/// Any games of a seed, in any order.
pub struct Trace<'a> {
    pub simulator: &'a Simulator,
    pub seed: u64,
    pub games: &'a [u64],
    pub threads: usize,
}

impl Trace<'_> {
    /// How many rows each game has.
    pub fn count_rows(&self, monitor: &Monitor) -> Result<Vec<i64>> {
        let mut rows = filled(0, self.games.len())?;
        if let Some((first, rolls)) = self.count_rolls_in_vectors(monitor)? {
            for (rows, game) in rows.iter_mut().zip(self.games) {
                *rows = rolls[(game - first) as usize];
            }
            check_rows(rows.iter().sum::<i64>() as u64)?;
            return Ok(rows);
        }
        let total = AtomicU64::new(0);
        self.for_each_game(rows.iter_mut(), monitor, |player, game, rows| {
            let mut counter = RowCounter(0);
            player.play(game, &mut counter)?;
            **rows = counter.0 as i64;
            check_rows(total.fetch_add(counter.0, Relaxed) + counter.0)
        })?;
        Ok(rows)
    }

    /// The first game's number and the rolls of each game from there to the last, by the vector
    /// engine. `None` if that would not be quicker.
    fn count_rolls_in_vectors(&self, monitor: &Monitor) -> Result<Option<(u64, Vec<i64>)>> {
        let (Some(&first), Some(&last)) = (self.games.iter().min(), self.games.iter().max()) else {
            return Ok(None);
        };
        let is_dense = self.games.len() >= LANES && last - first < 4 * self.games.len() as u64;
        let track = &self.simulator.setup().track;
        if !is_dense || !self.simulator.is_vectorized() || !track.properties().one_move_a_roll {
            return Ok(None);
        }
        let (mut rolls, mut kept) = (filled(0, (last + 1 - first) as usize)?, KeptGames::default());
        kept.counts[Count::Rolls] = &mut rolls;
        let Self { seed, threads, .. } = *self;
        let request = Request { seed, games: first..last + 1, threads, landings: false };
        monitor.without_progress(|monitor| self.simulator.run(&request, Some(kept), monitor))?;
        Ok(Some((first, rolls)))
    }

    /// Fills columns that are as long as all the `rows` together. Tells `monitor` of each game.
    pub fn fill(&self, rows: &[i64], mut columns: TraceColumns, monitor: &Monitor) -> Result<()> {
        let track = &self.simulator.setup().track;
        let parts = rows.iter().map(|&rows| columns.split_off_first(rows as usize));
        self.for_each_game(parts, monitor, |player, game, columns| {
            columns.game.fill(game as i64);
            let columns = std::mem::take(columns);
            let mut writer = RowWriter { track, columns, rows: 0, roll: [0; 2], forfeit: None };
            player.play(game, &mut writer)?;
            require!(
                writer.rows == writer.columns.game.len(),
                "game {game} went differently when it was played again: a strategy must depend \
                 on its decision alone"
            );
            monitor.advance(1);
            Ok(())
        })
    }

    /// Calls `play` with each game and its item, on all threads, and in an order that lets games
    /// take up their lane's dice where the last one left them.
    fn for_each_game<T: Send>(
        &self,
        mut items: impl Iterator<Item = T>,
        monitor: &Monitor,
        play: impl Fn(&mut Player, u64, &mut T) -> Result<()> + Sync,
    ) -> Result<()> {
        let setup = self.simulator.setup();
        let lanes_in_a_job = LANES.div_ceil(4 * self.threads - 3) as u64;
        let job_of = |game: u64| match setup.has_own_dice() {
            true => (game / LANES as u64, 0),
            false => (game / BLOCK_GAMES, game % LANES as u64 / lanes_in_a_job),
        };
        for games in self.games.chunks(GAMES_AT_A_TIME) {
            let mut games = collected(games.iter().copied().zip(&mut items))?;
            games.sort_unstable_by_key(|&(game, _)| (job_of(game), game));
            let jobs = games.chunk_by_mut(|one, next| job_of(one.0) == job_of(next.0));
            let jobs = collected(jobs.map(Mutex::new))?;
            let new_player = || Player::new(setup, self.seed, monitor);
            share_out(jobs.len() as u64, self.threads, monitor, new_player, |player, job| {
                let mut games = jobs[job as usize].lock().unwrap_or_else(PoisonError::into_inner);
                games.iter_mut().try_for_each(|(game, item)| play(player, *game, item))
            })?;
        }
        Ok(())
    }
}

fn check_rows(rows: u64) -> Result<()> {
    if rows <= MAX_TRACE_ROWS {
        return Ok(());
    }
    Err(Error::Limit(format!("these games have more than {MAX_TRACE_ROWS} moves")))
}

struct RowCounter(u64);

impl Recorder for RowCounter {
    #[inline(always)]
    fn roll(&mut self, _: NextRoll) -> Result<()> {
        check_rows(self.0)
    }

    #[inline(always)]
    fn event(&mut self, _: &Track, event: StepEvent) {
        use StepEvent::{Forfeited, Moved, Returned, Wasted};
        let is_row =
            matches!(event, Moved { .. } | Wasted { .. } | Forfeited { .. } | Returned { .. });
        self.0 += u64::from(is_row);
    }
}

struct RowWriter<'a> {
    track: &'a Track,
    columns: TraceColumns<'a>,
    rows: usize,
    /// The numbers of the roll that is being played, and of its turn.
    roll: [i32; 2],
    /// The counter, die and place of that roll, if it could be forfeited.
    forfeit: Option<(Piece, u32, Place)>,
}

impl RowWriter<'_> {
    #[inline(always)]
    fn write(&mut self, piece: Piece, die: u32, start: Place, landed: Option<Place>, end: Place) {
        let (row, square) = (self.rows, |place| self.track.square(place) as i32);
        self.rows += 1;
        if row >= self.columns.game.len() {
            return;
        }
        let wide =
            [self.roll[0], self.roll[1], square(start), landed.map_or(-1, square), square(end)];
        self.columns.wide.iter_mut().zip(wide).for_each(|(column, value)| column[row] = value);
        let narrow = [piece.seat as i16, piece.counter as i16, die as i16];
        self.columns.narrow.iter_mut().zip(narrow).for_each(|(column, value)| column[row] = value);
    }
}

impl Recorder for RowWriter<'_> {
    #[inline(always)]
    fn roll(&mut self, NextRoll { state, counts, choice, .. }: NextRoll) -> Result<()> {
        self.roll = [counts[Count::Rolls] as i32, counts[Count::Turns] as i32];
        if state.streak > 0 {
            let piece = Piece { seat: state.current, counter: choice.counter };
            let at = state.counters_of(self.track, piece.seat)[piece.counter];
            self.forfeit = Some((piece, choice.kept.total, at.place));
        }
        Ok(())
    }

    #[inline(always)]
    fn event(&mut self, _: &Track, event: StepEvent) {
        match event {
            StepEvent::Moved { piece, from, roll, by } => {
                self.write(piece, roll, from.place, Some(by.landing), by.rest);
            }
            StepEvent::Wasted { piece, at, roll } => {
                self.write(piece, roll, at.place, None, at.place)
            }
            StepEvent::Forfeited { .. } => {
                let (piece, die, at) = self.forfeit.expect("only a run of sixes is forfeited");
                self.write(piece, die, at, None, at);
            }
            StepEvent::Returned { piece, from, to } => {
                self.write(piece, 0, from.place, None, to.place)
            }
            StepEvent::Captured { .. } => {
                let [.., captures] = &mut self.columns.narrow;
                captures.get_mut(self.rows - 1).into_iter().for_each(|captures| *captures += 1);
            }
            StepEvent::LastChance { .. }
            | StepEvent::RollsAgain { .. }
            | StepEvent::WillMiss { .. }
            | StepEvent::MissedTurn { .. }
            | StepEvent::TurnPassed { .. } => {}
        }
    }
}
