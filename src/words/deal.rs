//! Dealing a pool's puzzles in a seeded order that a change to the word list barely disturbs.
//!
//! Shuffling would move every puzzle when one word came or went, so this uses consistent hashing.
//! Each word is put on a ring by a hash of its spelling, and each pair belongs to one of its two
//! words. Turn *t* hashes to a point on the ring, goes on to the next word with a pair left, and
//! takes the pair that hashes lowest with *t*. No choice depends on how many words there are.
//!
//! Every detail of the hashing is part of the daily calendar, and so can never change.

use rustc_hash::FxHashMap;

use super::dictionary::{Dictionary, Word};
use super::indexed::IndexedDictionary;
use super::pool::{Pool, Request};
use super::rules::Rules;
use super::spelling::scramble;
use crate::error::Result;
use crate::memory::{TryGrow, collected};
use crate::work_meter::WorkMeter;

/// A word holds this many of its pairs at a time, which bounds the memory for each.
const BUFFERED_PAIRS: usize = 256;

/// The first `count` puzzles, or the whole pool if it is smaller. No pair comes twice, either
/// way round. Each pair is a step of progress.
pub fn deal(
    dictionary: &IndexedDictionary,
    rules: Rules,
    request: &Request,
    seed: u64,
    count: usize,
    meter: &mut WorkMeter,
) -> Result<Vec<[Word; 2]>> {
    let Some(&any_word) = dictionary.of_length(request.length).first() else { return Ok(vec![]) };
    let graph = dictionary.graph(dictionary.scope(any_word, any_word, rules)?, rules, meter)?;
    let mut pool = Pool::new(dictionary, graph, request, meter)?;
    let (seed, mut keys) = (scramble(seed), vec![]);
    for &node in &pool.ends {
        let text = dictionary.text(graph.word(node));
        keys.try_push(key(seed, text))?;
        meter.spend(text.len())?;
    }
    let mut ring = HashRing::new(&keys, meter)?;
    let mut buffers = FxHashMap::<usize, PairBuffer>::default();
    let mut dealt = vec![];
    while dealt.len() < count {
        let turn = scramble(seed.wrapping_add(dealt.len() as u64));
        let Some((slot, start)) = ring.next_from(turn) else { break };
        buffers.try_reserve(1)?;
        let buffer = buffers.entry(start).or_default();
        if buffer.pairs.is_empty() && !buffer.is_last {
            buffer.refill(start, &pool.partners(start, meter)?, &keys, meter)?;
        }
        meter.spend(buffer.pairs.len() + 1)?;
        match buffer.take(turn) {
            Some(target) => {
                dealt.try_push([start, target].map(|end| graph.word(pool.ends[end])))?;
                meter.step();
            }
            None => ring.remove(slot),
        }
    }
    Ok(dealt)
}

/// The words that make a suitable puzzle with the request's fixed end.
pub fn partners(
    dictionary: &IndexedDictionary,
    rules: Rules,
    request: &Request,
    fixed_end: Word,
    meter: &mut WorkMeter,
) -> Result<Vec<Word>> {
    let graph = dictionary.graph(dictionary.scope(fixed_end, fixed_end, rules)?, rules, meter)?;
    let mut pool = Pool::new(dictionary, graph, request, meter)?;
    let fixed = graph.node(dictionary, fixed_end);
    let Some(place) = pool.ends.iter().position(|&node| node == fixed) else {
        return Ok(vec![]);
    };
    let partners = pool.partners(place, meter)?;
    collected(partners.into_iter().map(|end| graph.word(pool.ends[end])))
}

/// Puts pairs in a seeded order, so that adding or removing one does not reorder the others.
pub fn shuffle(dictionary: &Dictionary, pairs: &mut [[Word; 2]], seed: u64) {
    let word_key = |word| key(scramble(seed), dictionary.text(word));
    pairs.sort_unstable_by_key(|&[start, target]| scramble(word_key(start) ^ word_key(target)));
}

fn key(seed: u64, word: &str) -> u64 {
    word.bytes().fold(seed, |key, byte| scramble(key ^ u64::from(byte)))
}

/// Some of the pairs that belong to one word: each one's key and its other end.
#[derive(Default)]
struct PairBuffer {
    pairs: Vec<(u64, usize)>,
    highest_key_drawn: Option<u64>,
    is_last: bool,
}

impl PairBuffer {
    fn refill(
        &mut self,
        start: usize,
        partners: &[usize],
        keys: &[u64],
        meter: &mut WorkMeter,
    ) -> Result<()> {
        for &target in partners {
            let key = scramble(keys[start] ^ keys[target]);
            let belongs_here = (key & 1 == 1) == (start < target);
            if belongs_here && Some(key) > self.highest_key_drawn {
                self.pairs.try_push((key, target))?;
            }
            meter.spend(1)?;
        }
        self.is_last = self.pairs.len() <= BUFFERED_PAIRS;
        if !self.is_last {
            self.pairs.select_nth_unstable(BUFFERED_PAIRS);
            self.pairs.truncate(BUFFERED_PAIRS);
            self.pairs.shrink_to_fit();
        }
        self.highest_key_drawn = self.pairs.iter().map(|&(key, _)| key).max();
        Ok(())
    }

    fn take(&mut self, turn: u64) -> Option<usize> {
        let lowest = (0..self.pairs.len()).min_by_key(|&at| scramble(self.pairs[at].0 ^ turn))?;
        Some(self.pairs.swap_remove(lowest).1)
    }
}

/// The words in the order of their keys.
struct HashRing {
    slots: Vec<(u64, usize)>,
    /// For each slot, where to look instead: itself until it is removed, and then a later slot.
    onward: Vec<usize>,
    left: usize,
}

impl HashRing {
    fn new(keys: &[u64], meter: &mut WorkMeter) -> Result<Self> {
        let slots = meter.sorted(collected(keys.iter().copied().zip(0..))?)?;
        Ok(Self { slots, onward: collected(0..keys.len())?, left: keys.len() })
    }

    /// The first slot left at or after this point, and the word in it.
    fn next_from(&mut self, point: u64) -> Option<(usize, usize)> {
        if self.left == 0 {
            return None;
        }
        let mut slot = self.slots.partition_point(|&(key, _)| key < point) % self.slots.len();
        while self.onward[slot] != slot {
            self.onward[slot] = self.onward[self.onward[slot]];
            slot = self.onward[slot];
        }
        Some((slot, self.slots[slot].1))
    }

    fn remove(&mut self, slot: usize) {
        self.onward[slot] = (slot + 1) % self.slots.len();
        self.left -= 1;
    }
}
