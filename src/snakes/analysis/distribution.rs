//! The distribution of a game's length.

use super::budget::{MAX_LENGTH, too_long};
use crate::error::Result;
use crate::memory::TryGrow;

/// What a game's length is counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Rolls,
    Turns,
    Rounds,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Distribution {
    /// The chance of each length, from 0.
    pub pmf: Vec<f64>,
    /// The chance that is left over where the sum stopped.
    pub tail: f64,
}

impl Distribution {
    #[inline]
    pub(super) fn add(&mut self, length: usize, chance: f64) -> Result<()> {
        if length > MAX_LENGTH {
            return Err(too_long());
        }
        if chance > 0.0 {
            self.pmf.try_lengthen(length + 1, 0.0)?;
            self.pmf[length] += chance;
        }
        Ok(())
    }

    fn expect(&self, of: impl Fn(f64) -> f64) -> f64 {
        self.pmf.iter().enumerate().map(|(length, chance)| chance * of(length as f64)).sum()
    }

    pub fn mean(&self) -> f64 {
        self.expect(|length| length)
    }

    pub fn std(&self) -> f64 {
        let mean = self.mean();
        self.expect(|length| (length - mean) * (length - mean)).sqrt()
    }

    /// The chance of a game longer than this.
    pub fn beyond(&self, length: usize) -> f64 {
        let longer = self.pmf.iter().skip(length.saturating_add(1));
        longer.rev().fold(self.tail, |sum, chance| sum + chance)
    }

    /// The smallest length whose cumulative chance reaches `q`, unless that lies in the tail.
    /// Each half is summed from its own end, where the small chances are.
    pub fn quantile(&self, q: f64) -> Option<usize> {
        if q <= 0.5 {
            let mut reached = 0.0;
            return self.pmf.iter().position(|chance| {
                reached += chance;
                reached > 0.0 && reached >= q * (1.0 - ROUNDING)
            });
        }
        let allowed = (1.0 - q) * (1.0 + ROUNDING);
        let mut left = self.tail;
        let length = self.pmf.iter().rposition(|chance| {
            left += chance;
            left > allowed
        });
        length.filter(|_| self.tail <= allowed)
    }

    /// The likeliest length; the shortest, if several are.
    pub fn mode(&self) -> Option<usize> {
        let highest = self.pmf.iter().copied().fold(0.0, f64::max);
        self.pmf.iter().position(|&chance| chance >= highest * (1.0 - ROUNDING))
    }
}

/// Chances this close, in proportion, are taken to be equal: three sixths must reach a half.
const ROUNDING: f64 = 1e-12;
