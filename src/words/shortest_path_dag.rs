//! The words that lie on some shortest ladder. However many ladders there are, this is small.

use std::ops::Range;

use num_bigint::BigUint;

use super::bfs::Bfs;
use super::dictionary::Word;
use super::distance_table::Distances;
use super::graph::{Graph, Node};
use crate::error::Result;
use crate::memory::{TryGrow, collected, filled, reserved};
use crate::work_meter::WorkMeter;

/// A place in the DAG's list of nodes.
type Stop = usize;

#[derive(Default)]
pub struct ShortestPathDag {
    nodes: Vec<Node>,
    /// Each leads toward the target. All those out of a stop come before any into it.
    arcs: Vec<[u32; 2]>,
    start: Stop,
    target: Stop,
    /// Each node's stop. As in a sparse set, it counts only if `nodes` agrees, so none is cleared.
    stops: Vec<u32>,
    best: Vec<Onward>,
    gathered: Vec<Node>,
}

/// The best way on from a stop.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Onward {
    cost: u64,
    next_word: Node,
}

impl ShortestPathDag {
    /// Walks back through both searches from where they met.
    pub(super) fn trace(
        &mut self,
        graph: &Graph,
        [start, target]: [Node; 2],
        from_start: &Bfs,
        from_target: &Bfs,
        meter: &mut WorkMeter,
    ) -> Result<()> {
        self.clear(graph)?;
        for &node in from_start.ring() {
            if from_target.is_at(node, from_target.depth()) {
                self.stop_for(node)?;
            }
        }
        let meeting = 0..self.nodes.len();
        self.walk_back(graph, from_target, meeting.clone(), meter)?;
        self.arcs.reverse();
        let toward_target = self.arcs.len();
        self.walk_back(graph, from_start, meeting, meter)?;
        self.arcs[toward_target..].iter_mut().for_each(|arc| arc.reverse());
        (self.start, self.target) = (self.stop_for(start)?, self.stop_for(target)?);
        Ok(())
    }

    /// Follows every step from the start that comes nearer the target.
    pub(super) fn descend(
        &mut self,
        graph: &Graph,
        [start, target]: [Node; 2],
        distances: &Distances,
        meter: &mut WorkMeter,
    ) -> Result<()> {
        self.clear(graph)?;
        self.start = self.stop_for(start)?;
        let mut stop = self.start;
        while self.nodes[stop] != target {
            self.link(graph, stop, distances.nearer_than(self.nodes[stop]), meter)?;
            stop += 1;
        }
        self.target = stop;
        self.arcs.reverse();
        Ok(())
    }

    fn clear(&mut self, graph: &Graph) -> Result<()> {
        if self.stops.len() < graph.node_count() {
            self.stops = filled(0, graph.node_count())?;
        }
        self.nodes.clear();
        self.arcs.clear();
        Ok(())
    }

    #[inline]
    fn stop_for(&mut self, node: Node) -> Result<Stop> {
        let stop = &mut self.stops[node as usize];
        if self.nodes.get(*stop as usize) != Some(&node) {
            *stop = self.nodes.len() as u32;
            self.nodes.try_push(node)?;
        }
        Ok(*stop as Stop)
    }

    fn walk_back(
        &mut self,
        graph: &Graph,
        bfs: &Bfs,
        mut layer: Range<Stop>,
        meter: &mut WorkMeter,
    ) -> Result<()> {
        for depth in (0..bfs.depth()).rev() {
            let (first, is_nearer) = (self.nodes.len(), |node| bfs.is_at(node, depth));
            for stop in layer {
                if !graph.is_hub(self.nodes[stop]) {
                    self.link(graph, stop, is_nearer, meter)?;
                }
            }
            for stop in first..self.nodes.len() {
                if graph.is_hub(self.nodes[stop]) {
                    self.link(graph, stop, is_nearer, meter)?;
                }
            }
            layer = first..self.nodes.len();
        }
        Ok(())
    }

    /// Adds an arc from a stop to each of its neighbours that `is_nearer`.
    fn link(
        &mut self,
        graph: &Graph,
        stop: Stop,
        is_nearer: impl Fn(Node) -> bool,
        meter: &mut WorkMeter,
    ) -> Result<()> {
        let links = graph.links(self.nodes[stop]);
        if self.gathered.len() < links.len() {
            self.gathered = filled(0, links.len())?;
        }
        let mut found = 0;
        for &node in links {
            self.gathered[found] = node;
            found += usize::from(is_nearer(node));
        }
        for index in 0..found {
            let nearer = self.stop_for(self.gathered[index])?;
            self.arcs.try_push([stop as u32, nearer as u32])?;
        }
        meter.spend(links.len())
    }

    /// The ladder of least [`Graph::cost`], and among those the first by code points.
    pub fn commonest(&mut self, graph: &Graph, meter: &mut WorkMeter) -> Result<Vec<Word>> {
        self.best.clear();
        self.best.try_reserve(self.nodes.len())?;
        self.best.resize(self.nodes.len(), Onward { cost: u64::MAX, next_word: 0 });
        self.best[self.target].cost = 0;
        for &[from, to] in &self.arcs {
            let (mut onward, node) = (self.best[to as Stop], self.nodes[to as Stop]);
            if !graph.is_hub(node) {
                let cost = onward.cost + graph.cost(node);
                onward = Onward { cost, next_word: node };
            }
            self.best[from as Stop] = self.best[from as Stop].min(onward);
            meter.spend(1)?;
        }
        let (mut ladder, mut stop) = (reserved(16)?, self.start);
        ladder.push(graph.word(self.nodes[stop]));
        while stop != self.target {
            let node = self.best[stop].next_word;
            ladder.try_push(graph.word(node))?;
            stop = self.stops[node as usize] as Stop;
        }
        Ok(ladder)
    }

    pub fn count(&self, meter: &mut WorkMeter) -> Result<BigUint> {
        let mut readers = filled(0u32, self.nodes.len())?;
        self.arcs.iter().for_each(|&[_, to]| readers[to as Stop] += 1);
        let mut counts = filled(BigUint::ZERO, self.nodes.len())?;
        counts[self.target] = 1u8.into();
        for &[from, to] in &self.arcs {
            let onward = std::mem::take(&mut counts[to as Stop]);
            counts[from as Stop] += &onward;
            meter.spend(1 + onward.bits() as usize / 64)?;
            // Counts can be long, so each is dropped once the last stop before it has read it.
            readers[to as Stop] -= 1;
            if readers[to as Stop] > 0 {
                counts[to as Stop] = onward;
            }
        }
        Ok(std::mem::take(&mut counts[self.start]))
    }

    /// They begin and end on `ends`, which may be twins of the graph's words.
    pub fn ladders(
        &self,
        graph: &Graph,
        ends: [Word; 2],
        meter: &mut WorkMeter,
    ) -> Result<Ladders> {
        let word = |&node| (!graph.is_hub(node)).then(|| graph.word(node));
        let mut words = collected(self.nodes.iter().map(word))?;
        words[self.target] = Some(ends[1]);
        words[self.start] = Some(ends[0]);
        Ok(Ladders {
            words,
            arcs: meter.sorted(collected(self.arcs.iter().copied())?)?,
            path: vec![],
            untried: vec![vec![self.start as u32]],
        })
    }
}

/// Every shortest ladder in the order of code points, each found only when it is asked for.
#[derive(Default)]
pub struct Ladders {
    /// For each stop; a hub has none.
    words: Vec<Option<Word>>,
    arcs: Vec<[u32; 2]>,
    path: Vec<Word>,
    /// The stops still to try at each rung, last first.
    untried: Vec<Vec<u32>>,
}

impl Ladders {
    pub fn next_ladder(&mut self) -> Result<Option<&[Word]>> {
        while let Some(untried) = self.untried.last_mut() {
            let Some(stop) = untried.pop() else {
                self.untried.pop();
                continue;
            };
            self.path.truncate(self.untried.len() - 1);
            self.path.try_extend(self.words[stop as Stop])?;
            let mut onward = vec![];
            self.add_words_after(stop, &mut onward)?;
            if onward.is_empty() {
                return Ok(Some(&self.path));
            }
            onward.sort_unstable_by_key(|&next| std::cmp::Reverse(self.words[next as Stop]));
            self.untried.try_push(onward)?;
        }
        Ok(None)
    }

    fn add_words_after(&self, stop: u32, found: &mut Vec<u32>) -> Result<()> {
        let first = self.arcs.partition_point(|arc| arc[0] < stop);
        for &[_, next] in self.arcs[first..].iter().take_while(|arc| arc[0] == stop) {
            match self.words[next as Stop] {
                Some(_) => found.try_push(next)?,
                None => self.add_words_after(next, found)?,
            }
        }
        Ok(())
    }
}
