//! Breadth-first search from many words at once, with a bit for each source.
//!
//! While the outermost ring is thin, its words push their bits along their links. Once it is a
//! good part of the graph, every word pulls from its neighbours instead, which is far quicker
//! for each link.

use fearless_simd::{Level, dispatch};

use super::graph::{Graph, Node};
use crate::error::Result;
use crate::memory::{TryGrow, collected, filled};
use crate::work_meter::WorkMeter;

pub const SOURCES: usize = 256;
/// Pushing along a link takes about this many times as long as pulling.
const PUSH_COST: usize = 8;
/// A pull looks for Ctrl-C after this many words.
const PART: usize = 1024;

/// One bit for each source.
pub type Bits = [u64; SOURCES / 64];
pub const NO_BITS: Bits = [0; SOURCES / 64];

pub struct MultiSourceBfs<'a> {
    graph: &'a Graph,
    /// For each node, the sources that have reached it.
    seen: Vec<Bits>,
    /// The nodes to clear for the next search. After a pull, all need it.
    visited: Vec<Node>,
    has_pulled: bool,
    /// The words that some sources reached in the last advance, and which sources. While the
    /// ring is thick it is not listed, and `arriving` holds it.
    ring: Vec<(Node, Bits)>,
    is_thick: bool,
    arriving: Vec<Bits>,
    /// In a push, the nodes with any bit in `arriving` are the first `arrivals` of these.
    arrived_at: Vec<Node>,
    arrivals: usize,
    /// Words with their numbers of links, fewest first, so that a pull's loops are predictable.
    by_links: Vec<(u32, Node)>,
}

impl<'a> MultiSourceBfs<'a> {
    pub fn new(graph: &'a Graph) -> Result<Self> {
        let nodes = graph.node_count();
        Ok(Self {
            graph,
            seen: filled(NO_BITS, nodes)?,
            visited: vec![],
            has_pulled: false,
            ring: vec![],
            is_thick: false,
            arriving: filled(NO_BITS, nodes)?,
            arrived_at: filled(0, nodes + 1)?,
            arrivals: 0,
            by_links: vec![],
        })
    }

    /// The search in `spare`, made first if there is none.
    pub fn reuse<'b>(spare: &'b mut Option<Self>, graph: &'a Graph) -> Result<&'b mut Self> {
        Ok(match spare {
            Some(bfs) => bfs,
            None => spare.insert(Self::new(graph)?),
        })
    }

    /// Takes up to [`SOURCES`] different words.
    pub fn begin(&mut self, sources: &[Node]) -> Result<()> {
        self.visited.drain(..).for_each(|node| self.seen[node as usize] = NO_BITS);
        if self.has_pulled {
            self.seen.fill(NO_BITS);
            self.arriving.fill(NO_BITS);
        }
        (self.has_pulled, self.is_thick) = (false, false);
        self.ring.clear();
        for (lane, &source) in sources.iter().enumerate() {
            self.seen[source as usize][lane / 64] = 1 << (lane % 64);
            self.visited.try_push(source)?;
            self.ring.try_push((source, self.seen[source as usize]))?;
        }
        Ok(())
    }

    pub fn has_reached(&self, lane: usize, node: Node) -> bool {
        self.seen[node as usize][lane / 64] >> (lane % 64) & 1 == 1
    }

    /// Visits the words reached in the last advance, each with the sources that reached it. It
    /// may visit others too, with no source.
    #[inline]
    pub fn for_each_in_ring(&self, mut visit: impl FnMut(Node, Bits)) {
        if self.is_thick {
            (0..).zip(&self.arriving).for_each(|(node, &bits)| visit(node, bits));
        } else {
            self.ring.iter().for_each(|&(node, bits)| visit(node, bits));
        }
    }

    /// The first word that any source reached in the last advance.
    pub fn first_in_ring(&self) -> Option<Node> {
        if self.is_thick {
            self.arriving.iter().position(|&bits| any(bits)).map(|node| node as Node)
        } else {
            self.ring.iter().map(|&(node, _)| node).min()
        }
    }

    /// Goes one step further from every source. Returns how many (source, word) pairs are new.
    pub fn advance(&mut self, meter: &mut WorkMeter) -> Result<u64> {
        // Compiled once for each instruction set, for its wide registers and its bit count.
        if self.is_thick || self.would_be_thick(self.ring.len()) {
            dispatch!(Level::new(), _ => self.pull(meter))
        } else {
            dispatch!(Level::new(), _ => self.push(meter))
        }
    }

    fn would_be_thick(&self, ring_words: usize) -> bool {
        ring_words * PUSH_COST > self.graph.word_count() && !self.graph.has_hubs()
    }

    #[inline(always)]
    fn pull(&mut self, meter: &mut WorkMeter) -> Result<u64> {
        let graph = self.graph;
        if self.by_links.is_empty() {
            let counted =
                graph.linked_words().iter().map(|&node| (graph.links(node).len() as u32, node));
            self.by_links = meter.sorted(collected(counted)?)?;
        }
        let (seen, arriving) = (&mut self.seen[..], &mut self.arriving[..]);
        for part in self.by_links.chunks(PART) {
            for &(_, node) in part {
                let mut bits = NO_BITS;
                for &other in graph.links(node) {
                    bits = union(bits, seen[other as usize]);
                }
                arriving[node as usize] = bits;
            }
            meter.spend(part.len() * part[0].0 as usize)?;
        }
        let (mut ring_words, mut pairs) = (0, 0);
        for (seen, arriving) in seen.chunks_mut(PART).zip(arriving.chunks_mut(PART)) {
            for (seen, arriving) in seen.iter_mut().zip(arriving) {
                (*arriving, *seen) = (without(*arriving, *seen), union(*seen, *arriving));
                ring_words += usize::from(any(*arriving));
                pairs += count(*arriving);
            }
            meter.spend(seen.len())?;
        }
        (self.has_pulled, self.is_thick) = (true, self.would_be_thick(ring_words));
        self.ring.clear();
        if !self.is_thick {
            let in_ring = (0..).zip(&mut self.arriving).filter(|(_, bits)| any(**bits));
            self.ring.try_extend(in_ring.map(|(node, bits)| (node, std::mem::take(bits))))?;
        }
        Ok(pairs)
    }

    #[inline(always)]
    fn push(&mut self, meter: &mut WorkMeter) -> Result<u64> {
        self.arrivals = 0;
        for index in 0..self.ring.len() {
            let (node, bits) = self.ring[index];
            self.send(node, bits, meter)?;
        }
        if self.graph.has_hubs() {
            for index in 0..self.arrivals {
                let node = self.arrived_at[index];
                if self.graph.is_hub(node) {
                    let new = self.receive(node)?;
                    if any(new) {
                        self.send(node, new, meter)?;
                    }
                }
            }
        }
        // A hub has nothing left to receive by now, so only words enter the ring.
        self.ring.clear();
        let mut pairs = 0;
        for index in 0..self.arrivals {
            let node = self.arrived_at[index];
            let new = self.receive(node)?;
            if any(new) {
                self.ring.try_push((node, new))?;
                pairs += count(new);
            }
            meter.spend(1)?;
        }
        Ok(pairs)
    }

    #[inline(always)]
    fn send(&mut self, from: Node, bits: Bits, meter: &mut WorkMeter) -> Result<()> {
        let (arriving, arrived_at) = (&mut self.arriving[..], &mut self.arrived_at[..]);
        let (links, mut arrivals) = (self.graph.links(from), self.arrivals);
        for &node in links {
            let old = arriving[node as usize];
            arriving[node as usize] = union(old, bits);
            arrived_at[arrivals] = node;
            arrivals += usize::from(!any(old));
        }
        self.arrivals = arrivals;
        meter.spend(links.len())
    }

    /// The sources that reach this node for the first time.
    #[inline(always)]
    fn receive(&mut self, node: Node) -> Result<Bits> {
        let old = self.seen[node as usize];
        let arrived = std::mem::take(&mut self.arriving[node as usize]);
        self.seen[node as usize] = union(old, arrived);
        if !any(old) {
            self.visited.try_push(node)?;
        }
        Ok(without(arrived, old))
    }
}

#[inline(always)]
pub fn union(a: Bits, b: Bits) -> Bits {
    std::array::from_fn(|part| a[part] | b[part])
}

#[inline(always)]
fn without(a: Bits, b: Bits) -> Bits {
    std::array::from_fn(|part| a[part] & !b[part])
}

#[inline(always)]
fn any(bits: Bits) -> bool {
    bits.iter().fold(0, |all, part| all | part) != 0
}

#[inline(always)]
fn count(bits: Bits) -> u64 {
    bits.iter().map(|part| u64::from(part.count_ones())).sum()
}
