//! Counts of game lengths.

use std::collections::BTreeMap;

use num_bigint::BigUint;

/// Longer games are few and far apart, so they are counted in a map.
const DENSE_LENGTHS: u64 = 1 << 16;
const FIRST_DENSE_LENGTHS: usize = 256;

#[derive(Clone, Debug, Default)]
pub struct Histogram {
    dense: Vec<u64>,
    /// Lengths that `dense` was too short for. It grows to take those below `DENSE_LENGTHS`.
    sparse: BTreeMap<u64, u64>,
}

/// Adds to a histogram without ever moving it, so that a loop can keep it in registers.
pub struct Adder<'a> {
    dense: &'a mut [u64],
    sparse: &'a mut BTreeMap<u64, u64>,
}

impl Adder<'_> {
    #[inline(always)]
    pub fn add(&mut self, length: u64, games: u64) {
        #[cold]
        fn add_long(sparse: &mut BTreeMap<u64, u64>, length: u64, games: u64) {
            *sparse.entry(length).or_default() += games;
        }
        match self.dense.get_mut(usize::try_from(length).unwrap_or(usize::MAX)) {
            Some(count) => *count += games,
            None => add_long(self.sparse, length, games),
        }
    }
}

impl Histogram {
    #[inline]
    pub fn adder(&mut self) -> Adder<'_> {
        if self.dense.is_empty() {
            self.dense = vec![0; FIRST_DENSE_LENGTHS];
        }
        while let Some(entry) = self.sparse.first_entry().filter(|e| *e.key() < DENSE_LENGTHS) {
            let (length, games) = entry.remove_entry();
            let needed = (length + 1).next_power_of_two() as usize;
            self.dense.resize(needed.max(self.dense.len()), 0);
            self.dense[length as usize] += games;
        }
        Adder { dense: &mut self.dense, sparse: &mut self.sparse }
    }

    #[inline]
    pub fn add(&mut self, length: u64, games: u64) {
        self.adder().add(length, games);
    }

    /// Each length that came up, ascending, with its count.
    pub fn entries(&self) -> impl Iterator<Item = (u64, u64)> {
        let sparse = self.sparse.iter().map(|(&length, &games)| (length, games));
        (0..).zip(self.dense.iter().copied()).chain(sparse).filter(|&(_, games)| games > 0)
    }

    /// The sum over all games of their length, or of its square.
    pub(super) fn sum_of_powers<const POWER: u32>(&self) -> BigUint {
        let term = |(length, &games): (u64, _)| u128::from(length.pow(POWER)) * u128::from(games);
        let short: u128 = (0..).zip(&self.dense).map(term).sum();
        let long =
            self.sparse.iter().map(|(&length, &games)| BigUint::from(length).pow(POWER) * games);
        long.sum::<BigUint>() + short
    }

    pub fn total(&self) -> u64 {
        self.dense.iter().chain(self.sparse.values()).sum()
    }

    /// The entries as one list: a length, its count, the next length, and so on.
    pub fn flattened(&self) -> Vec<i64> {
        let (mut pairs, mut len) = (vec![[0; 2]; self.dense.len()], 0);
        // Without a branch, since the gaps in a tail cannot be predicted.
        for (length, &games) in (0..).zip(&self.dense) {
            pairs[len] = [length, games as i64];
            len += usize::from(games > 0);
        }
        pairs.truncate(len);
        let long = self.sparse.iter().filter(|&(_, &games)| games > 0);
        pairs.extend(long.map(|(&length, &games)| [length as i64, games as i64]));
        pairs.into_flattened()
    }

    pub fn merge(&mut self, other: &Self) {
        if self.dense.len() < other.dense.len() {
            self.dense.resize(other.dense.len(), 0);
        }
        self.dense.iter_mut().zip(&other.dense).for_each(|(sum, games)| *sum += games);
        // Its own long games are added afresh, since `dense` may now reach them.
        for (&length, &games) in std::mem::take(&mut self.sparse).iter().chain(&other.sparse) {
            self.add(length, games);
        }
    }
}

impl PartialEq for Histogram {
    fn eq(&self, other: &Self) -> bool {
        self.entries().eq(other.entries())
    }
}
