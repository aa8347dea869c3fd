//! The distance between every two words of a graph, in two bits for each pair.
//!
//! A word's neighbours are one step nearer the target, as near, or one step further. So the
//! distance modulo 3 is enough to tell which of them lie on a shortest ladder.

use super::dictionary::Word;
use super::graph::{Graph, Node};
use super::multi_source_bfs::{Bits, MultiSourceBfs, NO_BITS, SOURCES, union};
use crate::error::Result;
use crate::memory::{TryGrow, filled, reserved};
use crate::work_meter::WorkMeter;

/// A pass from [`SOURCES`] words takes about twice as long as this much search work for each link.
const PASS_COST: usize = 4;

/// For 64 words: those whose distance leaves a remainder of 1, and those that leave 2.
type Block = [u64; 2];

pub struct DistanceTable {
    /// Each word's index in [`Graph::linked_words`], which is its row and its column.
    places: Vec<u32>,
    blocks: Vec<Block>,
    blocks_in_a_row: usize,
}

impl DistanceTable {
    /// How much search work it takes before a table is worth building.
    /// A graph with hubs cannot have one, since its
    /// links are not steps.
    pub fn build_cost(graph: &Graph) -> Option<usize> {
        let passes = graph.linked_words().len().div_ceil(SOURCES);
        (!graph.has_hubs()).then(|| passes.saturating_mul(PASS_COST * graph.link_count()))
    }

    pub fn bytes(graph: &Graph) -> usize {
        let row = graph.linked_words().len().div_ceil(64) * size_of::<Block>();
        row.saturating_mul(graph.linked_words().len()).saturating_add(4 * graph.word_count())
    }

    pub fn new(graph: &Graph, meter: &mut WorkMeter) -> Result<Self> {
        let linked_words = graph.linked_words();
        let blocks_in_a_row = linked_words.len().div_ceil(64);
        let mut blocks = filled([0; 2], linked_words.len() * blocks_in_a_row)?;
        let mut bfs = MultiSourceBfs::new(graph)?;
        let mut remainders = filled([NO_BITS; 2], graph.word_count())?;
        for (pass, sources) in linked_words.chunks(SOURCES).enumerate() {
            bfs.begin(sources)?;
            let mut depth = 0;
            while bfs.advance(meter)? > 0 {
                depth += 1;
                if depth % 3 > 0 {
                    bfs.for_each_in_ring(|node, reached_from| {
                        let bits = &mut remainders[node as usize][depth % 3 - 1];
                        *bits = union(*bits, reached_from);
                    });
                }
            }
            for (row, &node) in blocks.chunks_mut(blocks_in_a_row).zip(linked_words) {
                let [ones, twos]: [Bits; 2] = std::mem::take(&mut remainders[node as usize]);
                let columns = row[pass * SOURCES / 64..].iter_mut();
                columns.zip(ones).zip(twos).for_each(|((block, one), two)| *block = [one, two]);
            }
        }
        let mut places = filled(0, graph.word_count())?;
        (0..).zip(linked_words).for_each(|(place, &node)| places[node as usize] = place);
        Ok(Self { places, blocks, blocks_in_a_row })
    }

    /// Distances to a word that has a neighbour. They hold only within its component.
    pub fn toward(&self, target: Node) -> Distances<'_> {
        let first = self.places[target as usize] as usize * self.blocks_in_a_row;
        let row = &self.blocks[first..][..self.blocks_in_a_row];
        // Loads the row's cache lines side by side. A walk would wait for each one in turn.
        std::hint::black_box(row.iter().step_by(4).fold(0, |all, block| all ^ block[0]));
        Distances { places: &self.places, row }
    }
}

/// One row of the table.
pub struct Distances<'a> {
    places: &'a [u32],
    row: &'a [Block],
}

impl Distances<'_> {
    #[inline]
    fn remainder(&self, node: Node) -> u64 {
        let place = self.places[node as usize] as usize;
        let [one, two] = self.row[place / 64].map(|bits| bits >> (place % 64) & 1);
        one + 2 * two
    }

    /// A test for which neighbours of `node` are nearer the target than it is.
    #[inline]
    pub fn nearer_than(&self, node: Node) -> impl Fn(Node) -> bool {
        let wanted = (self.remainder(node) + 2) % 3;
        move |neighbor| self.remainder(neighbor) == wanted
    }

    /// The first shortest ladder by code points.
    pub fn first_ladder(&self, graph: &Graph, [start, target]: [Node; 2]) -> Result<Vec<Word>> {
        let (mut ladder, mut node) = (reserved(16)?, start);
        ladder.push(graph.word(start));
        while node != target {
            let is_nearer = self.nearer_than(node);
            node = graph.links(node).iter().fold(Node::MAX, |first, &next| {
                first.min(std::hint::select_unpredictable(is_nearer(next), next, Node::MAX))
            });
            ladder.try_push(graph.word(node))?;
        }
        Ok(ladder)
    }
}
