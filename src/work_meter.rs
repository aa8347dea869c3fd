//! Checking a [`Monitor`] by the amount of work done, so that tight loops seldom read the clock.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;

use crate::error::{Error, Result};
use crate::memory::{collected, reserved};
use crate::monitor::Monitor;

const WORK_BETWEEN_CHECKS: u64 = 1 << 14;
const SORTED_AT_ONCE: usize = 1 << 16;

pub struct WorkMeter<'a> {
    monitor: Option<&'a Monitor<'a>>,
    spent: u64,
    next_check: u64,
    limit: u64,
    past_limit: fn() -> Error,
    steps: usize,
    steps_in_a_unit: Option<usize>,
}

impl<'a> WorkMeter<'a> {
    pub fn new(monitor: &'a Monitor<'a>) -> Self {
        Self { monitor: Some(monitor), ..Self::unmonitored() }
    }

    /// For work too short to be worth interrupting.
    pub fn unmonitored() -> Self {
        Self {
            monitor: None,
            spent: 0,
            next_check: WORK_BETWEEN_CHECKS,
            limit: u64::MAX,
            past_limit: || Error::Interrupted,
            steps: 0,
            steps_in_a_unit: None,
        }
    }

    pub fn limited_to(self, limit: u64, past_limit: fn() -> Error) -> Self {
        Self { limit, past_limit, ..self }
    }

    /// From here on, this many steps make one unit of the progress that the caller sees.
    pub fn count_progress_in(&mut self, steps: usize) {
        self.steps_in_a_unit = Some(steps);
    }

    pub fn step(&mut self) {
        self.steps += 1;
        if Some(self.steps) == self.steps_in_a_unit {
            self.steps = 0;
            self.monitor.inspect(|monitor| monitor.advance(1));
        }
    }

    /// A unit of work is about one multiplication, one byte read or one link followed.
    #[inline(always)]
    pub fn spend(&mut self, work: usize) -> Result<()> {
        self.spent += work as u64;
        if self.spent < self.next_check { Ok(()) } else { self.check() }
    }

    /// Refuses now what would pass the limit later.
    pub fn foresee(&self, work: f64) -> Result<()> {
        if self.spent as f64 + work > self.limit as f64 { Err((self.past_limit)()) } else { Ok(()) }
    }

    #[cold]
    fn check(&mut self) -> Result<()> {
        self.next_check = self.spent + WORK_BETWEEN_CHECKS;
        self.foresee(0.0)?;
        self.monitor.map_or(Ok(()), Monitor::check)
    }

    pub fn spent(&self) -> usize {
        self.spent as usize
    }

    /// Sorts in pieces and merges them, since one long sort could not be interrupted.
    pub fn sorted<T: Ord + Copy>(&mut self, mut items: Vec<T>) -> Result<Vec<T>> {
        for piece in items.chunks_mut(SORTED_AT_ONCE) {
            // A stable sort is far quicker on lists that are nearly in order, but it allocates,
            // and would abort if it could not.
            drop(reserved::<T>(piece.len())?);
            piece.sort();
            self.spend(piece.len())?;
        }
        if items.len() <= SORTED_AT_ONCE {
            return Ok(items);
        }
        let firsts = (0..items.len()).step_by(SORTED_AT_ONCE);
        let mut heads = BinaryHeap::from(collected(firsts.map(|at| Reverse((items[at], at))))?);
        let mut merged = reserved(items.len())?;
        while let Some(mut least) = heads.peek_mut() {
            let Reverse((item, at)) = *least;
            merged.push(item);
            match items.get(at + 1).filter(|_| (at + 1) % SORTED_AT_ONCE != 0) {
                Some(&next) => *least = Reverse((next, at + 1)),
                None => drop(PeekMut::pop(least)),
            }
            self.spend(1)?;
        }
        Ok(merged)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sort_in_pieces_is_a_sort() {
        let items: Vec<u32> =
            (0..200_000u32).map(|n| n.wrapping_mul(2_654_435_761) >> 12).collect();
        let mut expected = items.clone();
        expected.sort_unstable();
        assert_eq!(WorkMeter::unmonitored().sorted(items), Ok(expected));
    }
}
