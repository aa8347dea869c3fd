//! Which words are one step apart.
//!
//! A big clique would take a link for every pair of its words, so they are linked through a
//! *hub* instead: a node that is not a word, and that a step passes straight through.

use std::ops::Range;

use super::cliques::Cliques;
use super::dictionary::{Dictionary, Word};
use super::rules::Rules;
use crate::error::Result;
use crate::memory::{TryGrow, collected, filled};
use crate::work_meter::WorkMeter;

/// Words come first, in the dictionary's order, and then hubs.
pub type Node = u32;

/// This many links can be read from the start of any node's list.
pub const READ_AHEAD: usize = 16;
/// The most nodes to pass to [`Graph::gather`], so that their links stay in the cache.
pub const GATHERED_AT_ONCE: usize = 256;

pub struct Graph {
    words: Vec<Word>,
    one_length: bool,
    levels: Vec<u32>,
    one_level: bool,
    never_shown: Vec<Node>,
    is_never_shown: Vec<bool>,
    bounds: Vec<u32>,
    links: Vec<Node>,
    steps: u64,
    /// For each node, the first word of its component.
    components: Vec<Node>,
    /// The words that have a neighbour, with near ones close together.
    linked_words: Vec<Node>,
}

impl Graph {
    /// Holds the canonical words of `scope` letters and, under `add_remove`, all shorter ones.
    pub(super) fn new(
        dictionary: &Dictionary,
        scope: usize,
        rules: Rules,
        meter: &mut WorkMeter,
    ) -> Result<Self> {
        let lengths = if rules.add_remove { 1..=scope } else { scope..=scope };
        let cliques = Cliques::new(dictionary, lengths, rules, meter)?;
        let mut node_of = vec![];
        let mut words = vec![];
        if rules.add_remove {
            for word in 0..dictionary.size() as Word {
                node_of.try_push(words.len() as Node)?;
                let is_held =
                    dictionary.length(word) <= scope && dictionary.canonical(word) == word;
                words.try_extend(is_held.then_some(word))?;
            }
        } else {
            words.try_extend(dictionary.of_length(scope).iter().copied())?;
        }
        let levels = collected(words.iter().map(|&word| dictionary.level(word)))?;
        let held = |word| words.binary_search(&word).ok().map(|node| node as Node);
        let never_shown = collected(dictionary.never_shown()?.into_iter().filter_map(held))?;
        let mut is_never_shown = filled(false, words.len())?;
        never_shown.iter().for_each(|&node| is_never_shown[node as usize] = true);
        let mut graph = Self {
            never_shown,
            is_never_shown,
            one_level: levels.iter().all(|&level| level == levels[0]),
            levels,
            words,
            one_length: !rules.add_remove,
            bounds: vec![],
            links: vec![],
            steps: cliques.iter().map(|clique| pairs_among(clique.len())).sum(),
            components: vec![],
            linked_words: vec![],
        };
        let node = |word: Word| match node_of.get(word as usize) {
            Some(&node) => node,
            None => dictionary.place_in_length(word),
        };
        graph.link(&cliques, node, meter)?;
        drop(cliques);
        graph.label_components(meter)?;
        Ok(graph)
    }

    fn link(
        &mut self,
        cliques: &Cliques,
        node: impl Fn(Word) -> Node,
        meter: &mut WorkMeter,
    ) -> Result<()> {
        let largest_direct = largest_direct_clique(cliques, self.words.len());
        let mut bounds = filled(0, self.words.len())?;
        for clique in cliques.iter() {
            let direct = clique.len() <= largest_direct;
            for &word in clique {
                bounds[node(word) as usize] += if direct { clique.len() as u32 - 1 } else { 1 };
            }
            bounds.try_extend((!direct).then_some(clique.len() as u32))?;
            meter.spend(clique.len())?;
        }
        // Each bound begins as the end of its node's list, and comes down as the list fills.
        let mut total = 0;
        for bound in &mut bounds {
            total += *bound;
            *bound = total;
        }
        bounds.try_push(total)?;
        let mut links = filled(0, total as usize + READ_AHEAD)?;
        let mut join = |a: Node, b: Node| {
            for (from, to) in [(a, b), (b, a)] {
                bounds[from as usize] -= 1;
                links[bounds[from as usize] as usize] = to;
            }
        };
        let mut hub = self.words.len() as Node;
        for clique in cliques.iter() {
            let direct = clique.len() <= largest_direct;
            for (index, &word) in clique.iter().enumerate() {
                if direct {
                    clique[..index].iter().for_each(|&other| join(node(word), node(other)));
                } else {
                    join(node(word), hub);
                }
                meter.spend(1)?;
            }
            hub += Node::from(!direct);
        }
        (self.bounds, self.links) = (bounds, links);
        Ok(())
    }

    fn label_components(&mut self, meter: &mut WorkMeter) -> Result<()> {
        let mut components = filled(0, self.node_count())?;
        // One bit for each node fits the processor's cache, which `components` may not.
        let mut seen = filled(0u64, self.node_count().div_ceil(64))?;
        let mut is_new = |node: Node| {
            let (bits, bit) = (&mut seen[node as usize / 64], 1 << (node % 64));
            std::mem::replace(bits, *bits | bit) & bit == 0
        };
        let (mut queue, mut head, mut buffer) = (vec![], 0, vec![]);
        for first in 0..self.words.len() as Node {
            if is_new(first) {
                components[first as usize] = first;
                queue.try_extend((!self.links(first).is_empty()).then_some(first))?;
            }
            while head < queue.len() {
                let end = queue.len().min(head + GATHERED_AT_ONCE);
                let linked = self.gather(&queue[head..end], &mut buffer)?;
                for &next in linked.iter().filter(|&&next| is_new(next)) {
                    components[next as usize] = first;
                    queue.try_push(next)?;
                }
                head = end;
                meter.spend(linked.len())?;
            }
        }
        queue.retain(|&node| !self.is_hub(node));
        (self.components, self.linked_words) = (components, queue);
        Ok(())
    }

    /// The node of a word that this graph holds.
    #[inline]
    pub fn node(&self, dictionary: &Dictionary, word: Word) -> Node {
        let word = dictionary.canonical(word);
        if self.one_length {
            dictionary.place_in_length(word)
        } else {
            self.words.partition_point(|&other| other < word) as Node
        }
    }

    pub fn node_if_held(&self, dictionary: &Dictionary, word: Word) -> Option<Node> {
        self.words.binary_search(&dictionary.canonical(word)).ok().map(|node| node as Node)
    }

    pub fn word(&self, node: Node) -> Word {
        self.words[node as usize]
    }

    /// A hub's level is zero, so that it adds nothing to a ladder's.
    pub fn level(&self, node: Node) -> u32 {
        self.levels.get(node as usize).copied().unwrap_or(0)
    }

    pub fn never_shown(&self) -> &[Node] {
        &self.never_shown
    }

    /// The tie-break among shortest ladders: a word's level, or a huge cost if it is never shown.
    #[inline]
    pub fn cost(&self, node: Node) -> u64 {
        u64::from(self.level(node)) | u64::from(self.is_never_shown(node)) << 44
    }

    #[inline]
    pub fn is_never_shown(&self, node: Node) -> bool {
        self.is_never_shown.get(node as usize) == Some(&true)
    }

    /// Whether all the words cost the same, as those of a plain list do.
    pub fn has_one_cost(&self) -> bool {
        self.one_level && self.never_shown.is_empty()
    }

    pub fn word_count(&self) -> usize {
        self.words.len()
    }

    pub fn node_count(&self) -> usize {
        self.bounds.len() - 1
    }

    pub fn link_count(&self) -> usize {
        self.links.len() - READ_AHEAD
    }

    /// How many pairs of words are one step apart.
    pub fn step_count(&self) -> u64 {
        self.steps
    }

    pub fn has_hubs(&self) -> bool {
        self.node_count() > self.word_count()
    }

    #[inline]
    pub fn is_hub(&self, node: Node) -> bool {
        node as usize >= self.words.len()
    }

    #[inline]
    pub fn component(&self, node: Node) -> Node {
        self.components[node as usize]
    }

    pub fn linked_words(&self) -> &[Node] {
        &self.linked_words
    }

    #[inline]
    fn span(&self, node: Node) -> Range<usize> {
        self.bounds[node as usize] as usize..self.bounds[node as usize + 1] as usize
    }

    #[inline]
    pub fn links(&self, node: Node) -> &[Node] {
        &self.links[self.span(node)]
    }

    /// Writes the links of all `nodes` end to end into `buffer`, and returns them.
    ///
    /// Copying a fixed amount for each node avoids a mispredicted branch on its list's length.
    #[inline]
    pub fn gather<'a>(&self, nodes: &[Node], buffer: &'a mut Vec<Node>) -> Result<&'a [Node]> {
        let mut filled = 0;
        for &node in nodes {
            let span = self.span(node);
            let count = span.end - span.start;
            if buffer.len() < filled + count + READ_AHEAD {
                buffer.try_extend(std::iter::repeat_n(0, filled + count + READ_AHEAD))?;
            }
            buffer[filled..][..READ_AHEAD].copy_from_slice(&self.links[span.start..][..READ_AHEAD]);
            if count > READ_AHEAD {
                buffer[filled..][..count].copy_from_slice(&self.links[span]);
            }
            filled += count;
        }
        Ok(&buffer[..filled])
    }

    /// The words that a link leads to: the one that it names, or all those of a hub.
    #[inline]
    pub fn through<'a>(&'a self, link: &'a Node) -> &'a [Node] {
        if self.is_hub(*link) { self.links(*link) } else { std::slice::from_ref(link) }
    }

    /// The words one step from `node`, in order.
    pub fn neighbors(&self, node: Node, meter: &mut WorkMeter) -> Result<Vec<Word>> {
        let mut found = vec![];
        for next in self.links(node) {
            let beyond = self.through(next);
            found.try_extend(
                beyond.iter().filter(|&&other| other != node).map(|&other| self.word(other)),
            )?;
        }
        meter.sorted(found)
    }
}

fn pairs_among(words: usize) -> u64 {
    words as u64 * (words as u64 - 1) / 2
}

/// Direct links are quicker to search, so they are used while there are few for each word.
fn largest_direct_clique(cliques: &Cliques, words: usize) -> usize {
    let fits = |&largest: &usize| {
        let direct = cliques.iter().filter(|clique| clique.len() <= largest);
        direct.map(|clique| pairs_among(clique.len())).sum::<u64>() <= 12 * words as u64 + 10_000
    };
    [32, 8].into_iter().find(fits).unwrap_or(3)
}
