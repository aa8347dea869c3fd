//! The shape of a whole graph: its components and the distances between all pairs.

use std::cmp::Reverse;

use super::bfs::Bfs;
use super::dictionary::Word;
use super::graph::{Graph, Node};
use super::indexed::IndexedDictionary;
use super::multi_source_bfs::{MultiSourceBfs, SOURCES};
use super::rules::Rules;
use super::search::Search;
use crate::error::Result;
use crate::memory::{TryGrow, collected};
use crate::monitor::Monitor;
use crate::parallel::share_out;
use crate::work_meter::WorkMeter;

#[derive(Debug, PartialEq, Eq)]
pub struct Survey {
    pub words: usize,
    pub edges: u64,
    pub components: usize,
    pub isolated: usize,
    /// Between the first pair, by code points, of those furthest apart. Empty if none is joined.
    pub longest: Vec<Word>,
    /// By number of steps, the pairs of different words that are so far apart.
    pub distance_counts: Vec<u64>,
}

/// The greatest depth seen, and the first word seen at it.
type Furthest = (usize, Reverse<Node>);

/// What one thread has found.
#[derive(Default)]
struct Tally<'a> {
    bfs: Option<MultiSourceBfs<'a>>,
    ordered_pairs: Vec<u64>,
    furthest: Furthest,
}

impl<'a> Tally<'a> {
    fn add(&mut self, graph: &'a Graph, sources: &[Node], meter: &mut WorkMeter) -> Result<()> {
        let bfs = MultiSourceBfs::reuse(&mut self.bfs, graph)?;
        bfs.begin(sources)?;
        for depth in 1.. {
            let pairs = bfs.advance(meter)?;
            if pairs == 0 {
                break;
            }
            if depth >= self.furthest.0 {
                let first = bfs.first_in_ring().unwrap_or(Node::MAX);
                self.furthest = self.furthest.max((depth, Reverse(first)));
                self.ordered_pairs.try_extend((self.ordered_pairs.len()..=depth).map(|_| 0))?;
            }
            self.ordered_pairs[depth] += pairs;
        }
        Ok(())
    }
}

/// Surveys the words of `length` letters and, under `add_remove`, all shorter ones. Progress is
/// counted in words searched from.
pub fn survey(
    dictionary: &IndexedDictionary,
    length: usize,
    rules: Rules,
    threads: usize,
    monitor: &Monitor,
) -> Result<Survey> {
    let scope = dictionary.scope_of_length(length, rules);
    let graph = dictionary.graph(scope, rules, &mut WorkMeter::new(monitor))?;
    let words = graph.word_count();
    let isolated = words - graph.linked_words().len();
    monitor.advance(isolated as u64);
    let batches: Vec<_> = graph.linked_words().chunks(SOURCES).collect();
    let tallies =
        share_out(batches.len() as u64, threads, monitor, Tally::default, |tally, batch| {
            tally.add(graph, batches[batch as usize], &mut WorkMeter::new(monitor))?;
            monitor.advance(batches[batch as usize].len() as u64);
            Ok(())
        })?;

    let furthest = tallies.iter().map(|tally| tally.furthest).max();
    let (diameter, Reverse(start)) = furthest.unwrap_or_default();
    let at_depth = |depth| tallies.iter().filter_map(move |tally| tally.ordered_pairs.get(depth));
    Ok(Survey {
        words,
        edges: graph.step_count(),
        components: (0..words as Node).filter(|&node| graph.component(node) == node).count(),
        isolated,
        longest: match diameter {
            0 => vec![],
            _ => ladder_to_depth(graph, start, diameter, &mut WorkMeter::new(monitor))?,
        },
        distance_counts: collected((0..=diameter).map(|depth| at_depth(depth).sum::<u64>() / 2))?,
    })
}

fn ladder_to_depth(
    graph: &Graph,
    start: Node,
    depth: usize,
    meter: &mut WorkMeter,
) -> Result<Vec<Word>> {
    let mut bfs = Bfs::default();
    bfs.begin(graph, start, &[])?;
    (0..depth).try_for_each(|_| bfs.advance(graph, meter))?;
    let target = bfs.ring().iter().copied().min().unwrap_or(start);
    Search::with(|search| match search.dag(graph, [start, target], &[], meter)? {
        Some(dag) => dag.commonest(graph, meter),
        None => Ok(vec![]),
    })
}
