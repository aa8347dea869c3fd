//! Many words in little memory: one text, numbered in order, with a hash index.

use std::hash::Hasher;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use crate::error::{Error, Result};
use crate::memory::TryGrow;
use crate::work_meter::WorkMeter;

/// Strings end to end.
pub struct Texts {
    text: String,
    bounds: Vec<usize>,
}

impl Default for Texts {
    fn default() -> Self {
        Self { text: String::new(), bounds: vec![0] }
    }
}

impl Texts {
    pub fn push(&mut self, text: &str) -> Result<()> {
        self.text.try_reserve(text.len())?;
        self.text.push_str(text);
        self.bounds.try_push(self.text.len())
    }

    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    pub fn bytes(&self) -> usize {
        self.text.len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> &str {
        &self.text[self.bounds[index]..self.bounds[index + 1]]
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|index| self.get(index))
    }
}

/// Distinct strings that can be found by their text.
pub struct Interner {
    pub texts: Texts,
    numbers: HashTable<u32>,
}

impl Interner {
    pub fn new(texts: Texts, meter: &mut WorkMeter) -> Result<Self> {
        let (mut numbers, hash_of) = (HashTable::new(), |&at: &u32| hash(texts.get(at as usize)));
        numbers.try_reserve(texts.len(), hash_of).map_err(|_| Error::OutOfMemory)?;
        for number in 0..texts.len() as u32 {
            numbers.insert_unique(hash_of(&number), number, hash_of);
            meter.spend(1)?;
        }
        Ok(Self { texts, numbers })
    }

    #[inline]
    pub fn find(&self, text: &str) -> Option<u32> {
        self.numbers.find(hash(text), |&at| self.texts.get(at as usize) == text).copied()
    }
}

fn hash(text: &str) -> u64 {
    let mut hasher = FxHasher::default();
    hasher.write(text.as_bytes());
    hasher.finish()
}
