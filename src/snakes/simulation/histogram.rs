//! Counts of game lengths.

use std::collections::BTreeMap;

/// Longer games are rare and far apart, so they are counted in a map.
const DENSE_LENGTHS: u64 = 1 << 16;

#[derive(Clone, Debug, Default)]
pub struct Histogram {
    dense: Vec<u64>,
    sparse: BTreeMap<u64, u64>,
}

impl Histogram {
    #[inline(always)]
    pub fn add(&mut self, length: u64, games: u64) {
        match self.dense.get_mut(length as usize) {
            Some(count) if length < DENSE_LENGTHS => *count += games,
            _ => self.add_longer(length, games),
        }
    }

    #[cold]
    fn add_longer(&mut self, length: u64, games: u64) {
        if length < DENSE_LENGTHS {
            self.dense.resize((length as usize + 1).next_power_of_two().max(256), 0);
            self.dense[length as usize] += games;
        } else {
            *self.sparse.entry(length).or_default() += games;
        }
    }

    /// Each length that came up, ascending, with its count.
    pub fn entries(&self) -> impl Iterator<Item = (u64, u64)> {
        let dense = (0..).zip(self.dense.iter().copied()).filter(|&(_, games)| games > 0);
        dense.chain(self.sparse.iter().map(|(&length, &games)| (length, games)))
    }

    pub fn merge(&mut self, other: &Self) {
        other.entries().for_each(|(length, games)| self.add(length, games));
    }
}

impl PartialEq for Histogram {
    fn eq(&self, other: &Self) -> bool {
        self.entries().eq(other.entries())
    }
}
