//! What can be read off a board without playing it.

use std::cmp::Reverse;
use std::ops::Range;

use crate::dice::Throw;
use crate::error::{Error, Result};
use crate::memory::{TryGrow, collected, filled};
use crate::monitor::Monitor;
use crate::snakes::model::board::Jump;
use crate::snakes::model::track::{Counter, Place};
use crate::snakes::model::validation::goal_is_guarded;
use crate::snakes::{Board, Rules, Track};

/// The most pairs of a square and a roll that wins from it.
pub const MAX_WINNING_ROLLS: usize = 10_000_000;

/// In printed numbers. Jumps run as the rules play them, and a ladder is one that goes up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Facts {
    pub resting_squares: Vec<u32>,
    pub winning_squares: Vec<(u32, Vec<u32>)>,
    pub ladders: Family,
    pub snakes: Family,
    pub jumps_per_row: Vec<u32>,
    pub longest_unmarked: Range<u32>,
    pub longest_untouched: Range<u32>,
}

/// The ladders, or the snakes. Of equally long ones, that from the lowest square is named.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Family {
    pub total_length: u64,
    pub longest: Option<Jump>,
    pub shortest: Option<Jump>,
}

impl Facts {
    pub fn new(board: &Board, rules: &Rules, monitor: &Monitor) -> Result<Self> {
        let track = Track::new(board, rules)?;
        let (goal, guarded) = (track.goal(), goal_is_guarded(&track));
        let square = |place| track.square(place) as u32;
        let jumps: Vec<Jump> = (track.jumps().iter())
            .filter(|&&(from, _)| from != goal || guarded)
            .map(|&(from, to)| (square(from), square(to)))
            .collect();
        monitor.check()?;

        let can_rest = track.resting_places()?;
        let mut resting = collected((1..=goal).filter(|&at| can_rest[at as usize]))?;
        resting.sort_unstable_by_key(|&place| square(place));
        let winning_squares =
            if guarded { vec![] } else { winning_rolls(&track, &resting, monitor)? };

        let mut jumps_per_row = filled(0, board.rows() as usize)?;
        let mut busy = filled(false, goal as usize + 1)?;
        for &(from, _) in &jumps {
            jumps_per_row[board.cell(from).0 as usize] += 1;
            busy[from as usize] = true;
        }
        let longest_unmarked = longest_free_run(&busy);
        jumps.iter().for_each(|&(_, to)| busy[to as usize] = true);
        monitor.check()?;

        Ok(Self {
            resting_squares: collected(resting.into_iter().map(square))?,
            winning_squares,
            ladders: Family::of(jumps.iter().copied().filter(|(from, to)| to > from)),
            snakes: Family::of(jumps.iter().copied().filter(|(from, to)| to < from)),
            jumps_per_row,
            longest_unmarked,
            longest_untouched: longest_free_run(&busy),
        })
    }
}

impl Family {
    fn of(jumps: impl Iterator<Item = Jump> + Clone) -> Self {
        let length = |(from, to): Jump| from.abs_diff(to);
        Self {
            total_length: jumps.clone().map(|jump| u64::from(length(jump))).sum(),
            longest: jumps.clone().min_by_key(|&jump| (Reverse(length(jump)), jump)),
            shortest: jumps.min_by_key(|&jump| (length(jump), jump)),
        }
    }
}

/// Each resting square from which one roll can win, with those rolls.
fn winning_rolls(
    track: &Track,
    resting: &[Place],
    monitor: &Monitor,
) -> Result<Vec<(u32, Vec<u32>)>> {
    let (mut found, mut listed) = (Vec::new(), 0);
    for (index, &place) in resting.iter().filter(|&&place| place != track.goal()).enumerate() {
        if index % 256 == 0 {
            monitor.check()?;
        }
        let from = Counter::at(place);
        let wins = |&&throw: &&Throw| {
            let mut options = 0..track.options(from, throw);
            options.any(|option| track.is_home(track.ruling(from, throw, option).applied_to(from)))
        };
        let mut rolls =
            collected(track.rules().dice.throws().iter().filter(wins).map(|it| it.total))?;
        rolls.dedup();
        listed += rolls.len();
        if listed > MAX_WINNING_ROLLS {
            return Err(Error::Limit(format!(
                "this board has more than {MAX_WINNING_ROLLS} winning rolls to list: use fewer \
                 dice or faces"
            )));
        }
        if !rolls.is_empty() {
            found.try_push((track.square(place) as u32, rolls))?;
        }
    }
    Ok(found)
}

/// The first of the longest runs of squares that are not busy.
fn longest_free_run(busy: &[bool]) -> Range<u32> {
    let (mut longest, mut first) = (1..1, 1);
    for (square, &is_busy) in (1..).zip(&busy[1..]) {
        if is_busy {
            first = square + 1;
        } else if (first..square + 1).len() > longest.len() {
            longest = first..square + 1;
        }
    }
    longest
}
