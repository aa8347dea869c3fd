//! The limits of exact analysis, and the meter that holds long sums to them.

use crate::error::{Error, Result};
use crate::monitor::Monitor;

/// The most moves, over all states and rolls, that one chain may have.
pub const MAX_MOVES: usize = 25_000_000;
/// The most squares that play can fall back to: the size of the dense part of a solved system.
pub const MAX_RETURNS: usize = 4_000;
/// The longest game that a distribution may list.
pub const MAX_LENGTH: usize = 10_000_000;
/// The most multiplications that one sum may take.
pub const MAX_WORK: u64 = 30_000_000_000;

/// Counts multiplications, and asks the monitor whether to go on about once a millisecond.
pub struct WorkBudget<'a> {
    monitor: &'a Monitor<'a>,
    spent: u64,
    next_check: u64,
}

impl<'a> WorkBudget<'a> {
    const BETWEEN_CHECKS: u64 = 1 << 19;

    pub fn new(monitor: &'a Monitor<'a>) -> Self {
        Self { monitor, spent: 0, next_check: Self::BETWEEN_CHECKS }
    }

    #[inline(always)]
    pub fn spend(&mut self, work: usize) -> Result<()> {
        self.spent += work as u64;
        if self.spent < self.next_check { Ok(()) } else { self.check() }
    }

    /// Refuses now what would pass the limit later.
    pub fn foresee(&self, work: f64) -> Result<()> {
        if self.spent as f64 + work > MAX_WORK as f64 { Err(too_long()) } else { Ok(()) }
    }

    #[cold]
    fn check(&mut self) -> Result<()> {
        self.next_check = self.spent + Self::BETWEEN_CHECKS;
        if self.spent > MAX_WORK { Err(too_long()) } else { self.monitor.check() }
    }
}

/// Watches something that must dwindle, so as to give up early if it plainly will not in time.
pub struct Forecast {
    allowed: usize,
    steps: usize,
    halfway: f64,
}

impl Forecast {
    /// By half of this, even a coin has crossed the longest board that pairs are worked out on.
    const FIRST_REVIEW: usize = 8192;

    pub fn new(allowed: usize) -> Self {
        Self { allowed, steps: 0, halfway: 0.0 }
    }

    /// Counts a step. False if the steps have run out, or if `amount`, falling as it has over the
    /// latter half of them, would stay far above rounding error.
    pub fn is_hopeful(&mut self, amount: f64) -> bool {
        const NEARLY_THERE: f64 = 1e-9;
        self.steps += 1;
        if self.steps > self.allowed || !self.steps.is_power_of_two() {
            return self.steps <= self.allowed;
        }
        let rate = amount / std::mem::replace(&mut self.halfway, amount);
        if self.steps < Self::FIRST_REVIEW {
            return true;
        }
        let periods = (self.allowed - self.steps) / (self.steps / 2);
        (0..periods).fold(amount, |amount, _| amount * rate.min(1.0)) < NEARLY_THERE
    }
}

pub fn too_long() -> Error {
    Error::Limit(format!(
        "these games are too long to work through exactly, within the limits of {MAX_LENGTH} \
         lengths and {MAX_WORK:e} multiplications: use simulate. One counter's mean and std can \
         be had however long its game is"
    ))
}

pub fn check_moves(moves: usize) -> Result<()> {
    if moves <= MAX_MOVES {
        return Ok(());
    }
    Err(Error::Limit(format!(
        "this board and these rules have more than {MAX_MOVES} possible moves, the limit of exact \
         analysis: use fewer squares, dice or faces, or use simulate"
    )))
}
