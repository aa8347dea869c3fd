//! A dictionary with the graphs and tables that searches build from it as they need them.
//!
//! Nothing here takes a lock, because a waiting thread could not be interrupted and a forked
//! child would wait for ever. Two threads may build the same thing; the first to finish is kept.

use std::ops::Deref;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use once_cell::race::OnceBox;

use super::dictionary::Dictionary;
use super::distance_table::DistanceTable;
use super::graph::Graph;
use super::rules::Rules;
use crate::error::{Error, Result};
use crate::work_meter::WorkMeter;

/// The most memory for all the distance tables of one dictionary.
const MAX_TABLE_BYTES: usize = 64 << 20;

pub struct IndexedDictionary {
    dictionary: Dictionary,
    /// By scope, `add_remove` and `anagrams`.
    indexes: Vec<[[OnceBox<Index>; 2]; 2]>,
    table_bytes_left: AtomicUsize,
}

/// A graph, and its distance table once searches have cost about half what building that does.
pub struct Index {
    pub graph: Graph,
    table: OnceBox<DistanceTable>,
    search_work: AtomicUsize,
}

impl Index {
    pub fn table(&self) -> Option<&DistanceTable> {
        self.table.get()
    }

    /// Records the work of a search that the table would have saved.
    pub fn add_search_work(&self, work: usize) {
        self.search_work.fetch_add(work, Relaxed);
    }

    pub fn is_table_due(&self) -> bool {
        self.table().is_none()
            && DistanceTable::build_cost(&self.graph)
                .is_some_and(|build_cost| self.search_work.load(Relaxed) > build_cost)
    }
}

impl IndexedDictionary {
    pub fn new(dictionary: Dictionary) -> Self {
        let indexes = (0..=dictionary.longest_length()).map(|_| Default::default()).collect();
        Self { dictionary, indexes, table_bytes_left: MAX_TABLE_BYTES.into() }
    }

    fn slot(&self, scope: usize, rules: Rules) -> &OnceBox<Index> {
        &self.indexes[scope][usize::from(rules.add_remove)][usize::from(rules.anagrams)]
    }

    pub fn index_if_built(&self, scope: usize, rules: Rules) -> Option<&Index> {
        self.slot(scope, rules).get()
    }

    pub fn index(&self, scope: usize, rules: Rules, meter: &mut WorkMeter) -> Result<&Index> {
        self.slot(scope, rules).get_or_try_init(|| {
            let graph = Graph::new(self, scope, rules, meter)?;
            Ok(Box::new(Index { graph, table: OnceBox::new(), search_work: 0.into() }))
        })
    }

    pub fn graph(&self, scope: usize, rules: Rules, meter: &mut WorkMeter) -> Result<&Graph> {
        Ok(&self.index(scope, rules, meter)?.graph)
    }

    /// Builds the table if there is memory for it. If not, searches go on without one.
    pub fn build_table(&self, index: &Index, meter: &mut WorkMeter) -> Result<()> {
        // Other threads go on searching meanwhile, and a build that fails is not retried at once.
        index.search_work.store(0, Relaxed);
        let bytes = DistanceTable::bytes(&index.graph);
        let take = |left: usize| left.checked_sub(bytes);
        if self.table_bytes_left.fetch_update(Relaxed, Relaxed, take).is_err() {
            return Ok(());
        }
        let built = DistanceTable::new(&index.graph, meter);
        let kept = built.map(|table| index.table.set(Box::new(table)).is_ok());
        if kept != Ok(true) {
            self.table_bytes_left.fetch_add(bytes, Relaxed);
        }
        if kept == Err(Error::Interrupted) { Err(Error::Interrupted) } else { Ok(()) }
    }
}

impl Deref for IndexedDictionary {
    type Target = Dictionary;

    fn deref(&self) -> &Dictionary {
        &self.dictionary
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::monitor::Monitor;
    use crate::words::entries::{Entry, Reasons};

    /// Every string of `length` letters over two letters.
    fn cube(length: usize) -> IndexedDictionary {
        let spell = |n: u32| format!("{n:0length$b}").replace('0', "a").replace('1', "b");
        let words: Vec<_> = (0..1 << length).map(spell).collect();
        let entries: Vec<_> = words.iter().map(|word| Entry::new(word, 1, Reasons::NONE)).collect();
        IndexedDictionary::new(
            Dictionary::new(&entries, 1, Default::default(), &mut WorkMeter::unmonitored())
                .unwrap(),
        )
    }

    fn index(dictionary: &IndexedDictionary) -> &Index {
        let scope = dictionary.longest_length();
        dictionary.index(scope, Rules::default(), &mut WorkMeter::unmonitored()).unwrap()
    }

    #[test]
    fn a_table_is_due_only_once_searches_have_paid_for_it() {
        let dictionary = cube(9);
        let index = index(&dictionary);
        index.add_search_work(DistanceTable::build_cost(&index.graph).unwrap());
        assert!(!index.is_table_due());
        index.add_search_work(1);
        assert!(index.is_table_due());
        dictionary.build_table(index, &mut WorkMeter::unmonitored()).unwrap();
        assert!(index.table().is_some() && !index.is_table_due());
    }

    #[test]
    fn no_table_is_built_past_the_limit_on_memory() {
        let dictionary = cube(15);
        let index = index(&dictionary);
        dictionary.build_table(index, &mut WorkMeter::unmonitored()).unwrap();
        assert!(index.table().is_none());
    }

    #[test]
    fn a_stopped_build_leaves_no_table_and_gives_its_memory_back() {
        let (dictionary, monitor) = (cube(10), Monitor::silent());
        let index = index(&dictionary);
        monitor.stop();
        let stopped = dictionary.build_table(index, &mut WorkMeter::new(&monitor));
        assert_eq!(stopped, Err(Error::Interrupted));
        assert!(index.table().is_none());
        assert_eq!(dictionary.table_bytes_left.load(Relaxed), MAX_TABLE_BYTES);
    }
}
