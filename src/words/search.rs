//! Searching from both ends until the two searches meet.

use std::cell::Cell;

use super::bfs::Bfs;
use super::distance_table::Distances;
use super::graph::{Graph, Node};
use super::shortest_path_dag::ShortestPathDag;
use crate::error::Result;
use crate::work_meter::WorkMeter;

/// The working memory of one search, kept for the next so that a query allocates nothing.
#[derive(Default)]
pub struct Search {
    from_start: Bfs,
    from_target: Bfs,
    dag: ShortestPathDag,
}

thread_local! {
    static SPARE: Cell<Option<Box<Search>>> = const { Cell::new(None) };
}

impl Search {
    /// Lends this thread's search. A signal handler that searches meanwhile gets a new one.
    pub fn with<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        let mut search = SPARE.take().unwrap_or_default();
        let result = work(&mut search);
        SPARE.set(Some(search));
        result
    }

    /// The steps in a shortest ladder, if there is one.
    pub fn distance(
        &mut self,
        graph: &Graph,
        [start, target]: [Node; 2],
        avoid: &[Node],
        meter: &mut WorkMeter,
    ) -> Result<Option<u32>> {
        if graph.component(start) != graph.component(target) {
            return Ok(None);
        }
        self.from_start.begin(graph, start, avoid)?;
        self.from_target.begin(graph, target, avoid)?;
        let (mut smaller, mut larger) = (&mut self.from_start, &mut self.from_target);
        while !smaller.ring().iter().any(|&node| larger.is_at(node, larger.depth())) {
            if smaller.ring().len() > larger.ring().len() {
                std::mem::swap(&mut smaller, &mut larger);
            }
            if smaller.ring().is_empty() {
                return Ok(None);
            }
            smaller.advance(graph, meter)?;
        }
        Ok(Some(smaller.depth() + larger.depth()))
    }

    /// All the shortest ladders at once, if there are any.
    pub fn dag(
        &mut self,
        graph: &Graph,
        ends: [Node; 2],
        avoid: &[Node],
        meter: &mut WorkMeter,
    ) -> Result<Option<&mut ShortestPathDag>> {
        if self.distance(graph, ends, avoid, meter)?.is_none() {
            return Ok(None);
        }
        self.dag.trace(graph, ends, &self.from_start, &self.from_target, meter)?;
        Ok(Some(&mut self.dag))
    }

    /// The same without searching, for two words of one component.
    pub fn dag_from_table(
        &mut self,
        graph: &Graph,
        ends: [Node; 2],
        distances: &Distances,
        meter: &mut WorkMeter,
    ) -> Result<&mut ShortestPathDag> {
        self.dag.descend(graph, ends, distances, meter)?;
        Ok(&mut self.dag)
    }
}
