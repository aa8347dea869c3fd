//! The shape of a whole graph: its components and the distances between all pairs.

use std::cmp::Reverse;

use super::bfs::Bfs;
use super::dictionary::{Dictionary, Word};
use super::graph::{Graph, Node};
use super::multi_source_bfs::{SOURCES, Sweep};
use super::rules::Rules;
use super::search::Search;
use super::work_meter::WorkMeter;
use crate::error::Result;
use crate::monitor::Monitor;
use crate::parallel::share_out;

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

struct Tally<'a> {
    sweep: Sweep<'a>,
    ordered_pairs: Vec<u64>,
    furthest: Furthest,
}

impl Tally<'_> {
    fn add(&mut self, sources: &[Node], meter: &mut WorkMeter) -> Result<()> {
        self.sweep.begin(sources);
        for depth in 1.. {
            let pairs = self.sweep.advance(meter)?;
            if pairs == 0 {
                break;
            }
            if depth >= self.furthest.0 {
                let first = self.sweep.first_in_ring().unwrap_or(Node::MAX);
                self.furthest = self.furthest.max((depth, Reverse(first)));
                self.ordered_pairs.resize(depth + 1, 0);
            }
            self.ordered_pairs[depth] += pairs;
        }
        Ok(())
    }
}

/// Surveys the words of `length` letters and, under `add_remove`, all shorter ones. Progress is
/// counted in words searched from.
pub fn survey(
    dictionary: &Dictionary,
    length: usize,
    rules: Rules,
    threads: usize,
    monitor: &Monitor,
) -> Result<Survey> {
    let scope = match dictionary.longest_length() {
        longest if length <= longest => length,
        longest if rules.add_remove => longest,
        _ => 0,
    };
    let graph = dictionary.graph(scope, rules, &mut WorkMeter::new(monitor))?;
    let words = graph.word_count();
    let isolated = words - graph.tour().len();
    monitor.advance(isolated as u64);
    let batches: Vec<_> = graph.tour().chunks(SOURCES).collect();
    let new_tally =
        || Tally { sweep: Sweep::new(graph), ordered_pairs: vec![], furthest: (0, Reverse(0)) };
    let tallies = share_out(batches.len() as u64, threads, monitor, new_tally, |tally, batch| {
        tally.add(batches[batch as usize], &mut WorkMeter::new(monitor))?;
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
        distance_counts: (0..=diameter).map(|depth| at_depth(depth).sum::<u64>() / 2).collect(),
    })
}

fn ladder_to_depth(
    graph: &Graph,
    start: Node,
    depth: usize,
    meter: &mut WorkMeter,
) -> Result<Vec<Word>> {
    let mut bfs = Bfs::default();
    bfs.begin(graph, start, &[]);
    (0..depth).try_for_each(|_| bfs.advance(graph, meter))?;
    let target = bfs.ring().iter().copied().min().unwrap_or(start);
    Search::with(|search| match search.dag(graph, [start, target], &[], meter)? {
        Some(dag) => dag.commonest(graph, meter),
        None => Ok(vec![]),
    })
}
