//! Many words in little memory: one text, numbered in order, with a hash index.

use std::hash::Hasher;

use rustc_hash::FxHasher;

use super::work_meter::WorkMeter;
use crate::error::Result;

const VACANT: u32 = u32::MAX;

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
    pub fn push(&mut self, text: &str) {
        self.text.push_str(text);
        self.bounds.push(self.text.len());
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
}

/// Distinct strings that can be found by their text.
pub struct Interner {
    pub texts: Texts,
    slots: Vec<u32>,
}

impl Interner {
    pub fn new(texts: Texts, meter: &mut WorkMeter) -> Result<Self> {
        let mut slots = vec![VACANT; (texts.len() * 2 + 1).next_power_of_two()];
        let mask = slots.len() - 1;
        for index in 0..texts.len() {
            let mut slot = hash(texts.get(index)) & mask;
            while slots[slot] != VACANT {
                slot = (slot + 1) & mask;
            }
            slots[slot] = index as u32;
            meter.spend(1)?;
        }
        Ok(Self { texts, slots })
    }

    #[inline]
    pub fn find(&self, text: &str) -> Option<u32> {
        let mask = self.slots.len() - 1;
        let mut slot = hash(text) & mask;
        while self.slots[slot] != VACANT {
            if self.texts.get(self.slots[slot] as usize) == text {
                return Some(self.slots[slot]);
            }
            slot = (slot + 1) & mask;
        }
        None
    }
}

fn hash(text: &str) -> usize {
    let mut hasher = FxHasher::default();
    hasher.write(text.as_bytes());
    hasher.finish() as usize
}
