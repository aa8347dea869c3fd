//! Breadth-first search from many words at once, with a bit for each source.

use fearless_simd::{Level, dispatch};

use super::graph::{Graph, Node};
use super::pace::Pace;
use crate::error::Result;

pub const SOURCES: usize = 256;

/// A plain array, so that the system hands over zeroed pages only as they are touched.
type Bits = [u64; SOURCES / 64];
const NO_BITS: Bits = [0; SOURCES / 64];

pub struct Sweep<'a> {
    graph: &'a Graph,
    seen: Vec<Bits>,
    /// The nodes with any bit in `seen`, to clear for the next sweep.
    visited: Vec<Node>,
    arriving: Vec<Bits>,
    /// The nodes with any bit in `arriving` are the first `arrivals` of these.
    arrived_at: Vec<Node>,
    arrivals: usize,
    /// The words that some sources reached in the last advance, and which sources.
    ring: Vec<(Node, Bits)>,
}

impl<'a> Sweep<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let nodes = graph.node_count();
        Self {
            graph,
            seen: vec![NO_BITS; nodes],
            visited: vec![],
            arriving: vec![NO_BITS; nodes],
            arrived_at: vec![0; nodes + 1],
            arrivals: 0,
            ring: vec![],
        }
    }

    /// Takes up to [`SOURCES`] different words.
    pub fn begin(&mut self, sources: &[Node]) {
        self.visited.drain(..).for_each(|node| self.seen[node as usize] = NO_BITS);
        self.ring.clear();
        for (lane, &source) in sources.iter().enumerate() {
            self.seen[source as usize][lane / 64] = 1 << (lane % 64);
            self.visited.push(source);
            self.ring.push((source, self.seen[source as usize]));
        }
    }

    pub fn has_reached(&self, lane: usize, node: Node) -> bool {
        self.seen[node as usize][lane / 64] >> (lane % 64) & 1 == 1
    }

    pub fn ring(&self) -> impl Iterator<Item = Node> {
        self.ring.iter().map(|&(node, _)| node)
    }

    /// Goes one step further from every source. Returns how many (source, word) pairs are new.
    pub fn advance(&mut self, pace: &mut Pace) -> Result<u64> {
        // Compiled once for each instruction set, for its wide registers and its bit count.
        dispatch!(Level::new(), _ => self.advance_inline(pace))
    }

    #[inline(always)]
    fn advance_inline(&mut self, pace: &mut Pace) -> Result<u64> {
        self.arrivals = 0;
        for index in 0..self.ring.len() {
            let (node, bits) = self.ring[index];
            self.send(node, bits, pace)?;
        }
        if self.graph.has_hubs() {
            for index in 0..self.arrivals {
                let node = self.arrived_at[index];
                if self.graph.is_hub(node) {
                    let new = self.receive(node);
                    if any(new) {
                        self.send(node, new, pace)?;
                    }
                }
            }
        }
        // A hub has nothing left to receive by now, so only words enter the ring.
        self.ring.resize(self.arrivals, (0, NO_BITS));
        let (mut kept, mut pairs) = (0, 0);
        for index in 0..self.arrivals {
            let node = self.arrived_at[index];
            let new = self.receive(node);
            self.ring[kept] = (node, new);
            kept += usize::from(any(new));
            pairs += new.iter().map(|part| u64::from(part.count_ones())).sum::<u64>();
            pace.spend(1)?;
        }
        self.ring.truncate(kept);
        Ok(pairs)
    }

    #[inline(always)]
    fn send(&mut self, from: Node, bits: Bits, pace: &mut Pace) -> Result<()> {
        let (arriving, arrived_at) = (&mut self.arriving[..], &mut self.arrived_at[..]);
        let (links, mut arrivals) = (self.graph.links(from), self.arrivals);
        for &node in links {
            let old = arriving[node as usize];
            arriving[node as usize] = std::array::from_fn(|part| old[part] | bits[part]);
            arrived_at[arrivals] = node;
            arrivals += usize::from(!any(old));
        }
        self.arrivals = arrivals;
        pace.spend(links.len())
    }

    /// The sources that reach this node for the first time.
    #[inline(always)]
    fn receive(&mut self, node: Node) -> Bits {
        let (old, arrived) = (self.seen[node as usize], self.arriving[node as usize]);
        self.arriving[node as usize] = NO_BITS;
        self.seen[node as usize] = std::array::from_fn(|part| old[part] | arrived[part]);
        if !any(old) {
            self.visited.push(node);
        }
        std::array::from_fn(|part| arrived[part] & !old[part])
    }
}

#[inline(always)]
fn any(bits: Bits) -> bool {
    bits.iter().fold(0, |all, part| all | part) != 0
}
