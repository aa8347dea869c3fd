//! The limits of exact analysis.

use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::work_meter::WorkMeter;

/// The most moves, over all states and rolls, that one chain may have.
pub const MAX_MOVES: usize = 25_000_000;
/// The most squares that play can fall back to: the size of the dense part of a solved system.
pub const MAX_RETURNS: usize = 4_000;
/// The longest game that a distribution may list.
pub const MAX_LENGTH: usize = 10_000_000;
/// The most multiplications that one sum may take.
pub const MAX_WORK: u64 = 30_000_000_000;

/// Counts the multiplications of one sum.
pub fn meter<'a>(monitor: &'a Monitor<'a>) -> WorkMeter<'a> {
    WorkMeter::new(monitor).limited_to(MAX_WORK, too_long)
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
    Error::TooLargeToSolve(format!(
        "these games are too long to work through exactly, within the limits of {MAX_LENGTH} \
         lengths and {MAX_WORK:e} multiplications, but for one counter's mean and std"
    ))
}

pub fn check_moves(moves: usize) -> Result<()> {
    if moves <= MAX_MOVES {
        return Ok(());
    }
    Err(Error::TooLargeToSolve(format!(
        "with so many squares, dice or faces there are more than {MAX_MOVES} possible moves, the \
         limit of exact analysis"
    )))
}
