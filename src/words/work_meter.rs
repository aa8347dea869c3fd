//! Checking a [`Monitor`] by the amount of work done, so that tight loops seldom read the clock.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;

use crate::error::Result;
use crate::memory::{collected, reserved};
use crate::monitor::Monitor;

const WORK_BETWEEN_CHECKS: usize = 1 << 14;
const SORTED_AT_ONCE: usize = 1 << 16;

pub struct WorkMeter<'a> {
    monitor: Option<&'a Monitor<'a>>,
    spent: usize,
    next_check: usize,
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
            steps: 0,
            steps_in_a_unit: None,
        }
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

    /// A unit of work is about one byte read or one link followed.
    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<()> {
        self.spent += work;
        if self.spent < self.next_check {
            return Ok(());
        }
        self.next_check = self.spent + WORK_BETWEEN_CHECKS;
        self.monitor.map_or(Ok(()), Monitor::check)
    }

    pub fn spent(&self) -> usize {
        self.spent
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
