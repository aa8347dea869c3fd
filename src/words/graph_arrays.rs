//! The graph of one length as plain arrays, for other libraries. A word is known by its node.

use std::sync::Arc;

use super::bfs::Bfs;
use super::dictionary::{Dictionary, Word};
use super::distances::NO_LADDER;
use super::entries::{Entry, Reasons, sort_and_dedup};
use super::graph::{Graph, Node};
use super::indexed::IndexedDictionary;
use super::user_list::UserList;
use crate::error::{Error, Result};
use crate::memory::{TryGrow, collected, filled, reserved};
use crate::work_meter::WorkMeter;

/// A list of a few thousand words can have millions, where its alphabet is large.
const MAX_EDGES: u64 = 100_000_000;

/// A dictionary of those `words`, or of the common ones, that `whole` has.
pub fn subset(
    whole: &Dictionary,
    words: Option<&UserList>,
    meter: &mut WorkMeter,
) -> Result<Arc<IndexedDictionary>> {
    let mut entries = vec![];
    let mut keep = |word: Word| {
        entries.try_push(Entry::new(whole.text(word), whole.level(word), Reasons::NONE))?;
        meter.spend(whole.text(word).len())
    };
    match words {
        Some(words) => words.iter().filter_map(|typed| whole.find(typed)).try_for_each(&mut keep),
        None => (0..whole.size() as Word)
            .filter(|&word| whole.level(word) <= whole.common_level())
            .try_for_each(&mut keep),
    }?;
    let entries = sort_and_dedup(entries, meter)?;
    let part = Dictionary::new(&entries, whole.common_level(), *whole.language(), meter)?;
    Ok(Arc::new(IndexedDictionary::new(part)))
}

pub fn words(graph: &Graph) -> Result<Vec<Word>> {
    collected((0..graph.word_count() as Node).map(|node| graph.word(node)))
}

/// The two ends of each edge, the lower first, with the edges in order.
pub fn edges(graph: &Graph, meter: &mut WorkMeter) -> Result<Vec<i32>> {
    if graph.step_count() > MAX_EDGES {
        let millions = MAX_EDGES / 1_000_000;
        return Err(Error::Limit(format!(
            "the graph is past the limit of {millions} million edges"
        )));
    }
    let (mut ends, mut later) = (reserved(2 * graph.step_count() as usize)?, vec![]);
    for node in 0..graph.word_count() as Node {
        later.clear();
        for next in graph.links(node) {
            later.try_extend(graph.through(next).iter().copied().filter(|&other| other > node))?;
        }
        later.sort_unstable();
        ends.extend(later.iter().flat_map(|&other| [node as i32, other as i32]));
        meter.spend(later.len() + 1)?;
    }
    Ok(ends)
}

/// Each word's component. They are numbered from 0, in the order of their first words.
pub fn components(graph: &Graph) -> Result<Vec<i32>> {
    let (mut labels, mut count) = (filled(0, graph.word_count())?, 0);
    for node in 0..labels.len() {
        let first = graph.component(node as Node) as usize;
        labels[node] = if first == node { count } else { labels[first] };
        count += i32::from(first == node);
    }
    Ok(labels)
}

pub fn distances_from(graph: &Graph, source: Node, meter: &mut WorkMeter) -> Result<Vec<i32>> {
    let (mut steps, mut bfs) = (filled(NO_LADDER, graph.word_count())?, Bfs::default());
    bfs.begin(graph, source, &[])?;
    while !bfs.ring().is_empty() {
        bfs.ring().iter().for_each(|&node| steps[node as usize] = bfs.depth() as i32);
        bfs.advance(graph, meter)?;
    }
    Ok(steps)
}
