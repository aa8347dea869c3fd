//! Breadth-first search from one word, a ring (the words at one depth) at a time.

use super::graph::{GATHERED_AT_ONCE, Graph, Node};
use crate::error::Result;
use crate::memory::{TryGrow, filled};
use crate::work_meter::WorkMeter;

/// A node's mark is `base + 1 + depth`. Each search begins above the last one's marks, so
/// nothing needs clearing. A hub has the depth of the words from which it was reached.
#[derive(Default)]
pub struct Bfs {
    marks: Vec<u32>,
    base: u32,
    depth: u32,
    /// Every word reached, in order; the outermost ring is `ring_start..reached`.
    queue: Vec<Node>,
    ring_start: usize,
    reached: usize,
    hubs: Vec<Node>,
    gathered: Vec<Node>,
}

impl Bfs {
    pub fn begin(&mut self, graph: &Graph, source: Node, avoid: &[Node]) -> Result<()> {
        let nodes = graph.node_count();
        self.base += self.depth + 2;
        if self.marks.len() < nodes || self.base > u32::MAX / 2 {
            (self.marks, self.queue, self.base) = (filled(0, nodes)?, filled(0, nodes + 1)?, 1);
        }
        avoid.iter().for_each(|&node| self.marks[node as usize] = self.base);
        self.marks[source as usize] = self.base + 1;
        self.queue[0] = source;
        (self.depth, self.ring_start, self.reached) = (0, 0, 1);
        Ok(())
    }

    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// The words at the present depth.
    pub fn ring(&self) -> &[Node] {
        &self.queue[self.ring_start..self.reached]
    }

    pub fn reached(&self) -> &[Node] {
        &self.queue[..self.reached]
    }

    /// The hubs that the last advance passed through.
    pub fn hubs(&self) -> &[Node] {
        &self.hubs
    }

    #[inline]
    pub fn is_at(&self, node: Node, depth: u32) -> bool {
        self.marks[node as usize] == self.base + 1 + depth
    }

    /// The depth of a word that has been reached.
    pub fn depth_of(&self, node: Node) -> u32 {
        self.marks[node as usize] - self.base - 1
    }

    pub fn advance(&mut self, graph: &Graph, meter: &mut WorkMeter) -> Result<()> {
        let (old_ring, new_start) = (self.ring_start..self.reached, self.reached);
        self.depth += 1;
        self.spread(graph, old_ring, meter)?;
        self.ring_start = new_start;
        self.hubs.clear();
        if graph.has_hubs() {
            self.spread_through_hubs(graph, meter)?;
        }
        Ok(())
    }

    /// Queues the unmarked nodes linked to those in this part of the queue.
    fn spread(
        &mut self,
        graph: &Graph,
        from: std::ops::Range<usize>,
        meter: &mut WorkMeter,
    ) -> Result<()> {
        let (base, mark) = (self.base, self.base + 1 + self.depth);
        let (marks, queue, mut reached) = (&mut self.marks[..], &mut self.queue[..], self.reached);
        for first in from.clone().step_by(GATHERED_AT_ONCE) {
            let nodes = &queue[first..from.end.min(first + GATHERED_AT_ONCE)];
            let linked = graph.gather(nodes, &mut self.gathered)?;
            // A branch on whether a node is new would often be mispredicted. So the new ones are
            // first picked out as bits, in a loop that only reads.
            for block in linked.chunks(u64::BITS as usize) {
                let is_new = |node: Node| u64::from(marks[node as usize] < base);
                let mut new = block.iter().rfold(0, |bits, &node| 2 * bits + is_new(node));
                while new != 0 {
                    let node = block[new.trailing_zeros() as usize];
                    queue[reached] = node;
                    reached +=
                        usize::from(std::mem::replace(&mut marks[node as usize], mark) < base);
                    new &= new - 1;
                }
            }
            meter.spend(linked.len() + 1)?;
        }
        self.reached = reached;
        Ok(())
    }

    fn spread_through_hubs(&mut self, graph: &Graph, meter: &mut WorkMeter) -> Result<()> {
        let (first, last) = (self.ring_start, self.reached);
        self.reached = first;
        for at in first..last {
            let node = self.queue[at];
            if graph.is_hub(node) {
                self.marks[node as usize] -= 1;
                self.hubs.try_push(node)?;
            } else {
                self.queue[self.reached] = node;
                self.reached += 1;
            }
        }
        for &hub in &self.hubs {
            for &node in graph.links(hub) {
                if self.marks[node as usize] < self.base {
                    self.marks[node as usize] = self.base + 1 + self.depth;
                    self.queue[self.reached] = node;
                    self.reached += 1;
                }
            }
            meter.spend(graph.links(hub).len())?;
        }
        Ok(())
    }
}
