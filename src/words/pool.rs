//! The pairs of words that make the puzzles asked for, found for one start word at a time.

use std::ops::RangeInclusive;

use super::bfs::Bfs;
use super::dictionary::{Dictionary, Word};
use super::grade::{PLENTY_OF_LADDERS, Traits, differing_letters};
use super::graph::{Graph, Node};
use super::screen::Screen;
use super::spelling::Alphabet;
use super::vocabulary::{MOST_EXTRA_STEPS, PADDING, Vocabulary, WordSet};
use crate::error::Result;
use crate::memory::{TryGrow, filled};
use crate::work_meter::WorkMeter;

pub const NOT_AN_END: u32 = u32::MAX;
/// A pass of [`Screen`] costs about this many searches, so it runs after that many found nothing.
const FRUITLESS_SEARCHES_PER_SCREEN: usize = 4;

/// Which puzzles are wanted. Both ends have `length` letters.
#[derive(Clone)]
pub struct Request<'a> {
    pub length: usize,
    pub pars: RangeInclusive<u32>,
    pub scores: RangeInclusive<u32>,
    /// The words to set puzzles from, in place of the common ones.
    pub vocabulary: Option<&'a Vocabulary>,
    /// Whether common words from outside the vocabulary may give a shorter ladder.
    pub may_be_beaten: bool,
    /// Common words that are not to be used all the same.
    pub other_spellings: &'a WordSet,
    /// Words that must not make [`PADDING`].
    pub inflected: &'a WordSet,
    /// A word that may be an end whatever its level, and whether or not the vocabulary has it.
    pub fixed_end: Option<Word>,
}

/// A search that may leave the vocabulary. A pair is dropped if it finds a much shorter ladder.
struct ShortcutSearch {
    bfs: Bfs,
    avoid: Vec<Node>,
    most_steps_saved: u32,
}

/// What is known of the shortest ladders from the start to a node.
#[derive(Clone, Copy, Default)]
struct Ways {
    /// The least sum of levels, above two bits of *slack*: how many more inflected forms would make
    /// padding of a ladder with that sum. It is 0 if one is padded already, or has a rare word.
    /// Packed so, one `min` updates both.
    cost: u64,
    ladders: u8,
}

impl Ways {
    const SLACK: u64 = PADDING as u64;

    fn is_fit(self) -> bool {
        self.cost & Self::SLACK > 0
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Plain,
    Inflected,
    Rare,
    Hub,
}

impl Kind {
    /// The cost of a ladder that goes on to a node of this kind.
    #[inline]
    fn after(self, cost: u64, level: u32) -> u64 {
        let slack = match (self, cost & Ways::SLACK) {
            (Self::Rare, _) | (_, 0) => 0,
            (Self::Plain, _) => Ways::SLACK,
            (Self::Inflected, slack) => slack - 1,
            (Self::Hub, slack) => slack,
        };
        (cost / 4 + u64::from(level)) * 4 + slack
    }
}

pub struct Pool<'a> {
    graph: &'a Graph,
    request: &'a Request<'a>,
    common_level: u32,
    kinds: Vec<Kind>,
    /// The words that may begin or end a puzzle, and their letters end to end.
    pub ends: Vec<Node>,
    letters: Vec<u32>,
    end_at: Vec<u32>,
    /// For each end, whether it is known to have no partner.
    has_no_partner: Vec<bool>,
    bfs: Bfs,
    ways: Vec<Ways>,
    /// The words outside the vocabulary, if there is one.
    avoid: Vec<Node>,
    shortcut_searches: Vec<ShortcutSearch>,
    screen: Screen<'a>,
    fruitless_searches: usize,
}

impl<'a> Pool<'a> {
    pub fn new(
        dictionary: &Dictionary,
        graph: &'a Graph,
        request: &'a Request,
        meter: &mut WorkMeter,
    ) -> Result<Self> {
        let common_level = dictionary.common_level();
        let is_fixed = |word| request.fixed_end == Some(word);
        let mut kinds = filled(Kind::Plain, graph.node_count())?;
        kinds[graph.word_count()..].fill(Kind::Hub);
        for node in request.inflected.nodes(dictionary, graph) {
            kinds[node as usize] = Kind::Inflected;
        }
        let (mut avoid, mut shortcut_searches) = (vec![], vec![]);
        if let Some(vocabulary) = request.vocabulary {
            avoid = vocabulary.outside(graph, is_fixed)?;
            let search = |avoid, most_steps_saved| ShortcutSearch {
                bfs: Bfs::default(),
                avoid,
                most_steps_saved,
            };
            shortcut_searches.push(search(vec![], MOST_EXTRA_STEPS));
            if !request.may_be_beaten {
                let is_common = |word| is_fixed(word) || dictionary.level(word) <= common_level;
                shortcut_searches.push(search(vocabulary.outside(graph, is_common)?, 0));
            }
        } else {
            let nodes = 0..graph.word_count() as Node;
            let rare = nodes.filter(|&node| graph.level(node) > common_level);
            let unfit = rare.chain(request.other_spellings.nodes(dictionary, graph));
            let unfit = unfit.chain(graph.never_shown().iter().copied());
            for node in unfit.filter(|&node| !is_fixed(graph.word(node))) {
                kinds[node as usize] = Kind::Rare;
            }
        }
        let (mut alphabet, mut ends, mut letters) = (Alphabet::default(), vec![], vec![]);
        let mut end_at = filled(NOT_AN_END, graph.word_count())?;
        for &word in dictionary.of_length(request.length) {
            let node = graph.node(dictionary, word);
            let is_common = kinds[node as usize] != Kind::Rare;
            let is_end = request.vocabulary.map_or(is_common, |it| it.is_end(word));
            if (is_end || is_fixed(word)) && !graph.links(node).is_empty() {
                end_at[node as usize] = ends.len() as u32;
                ends.try_push(node)?;
                alphabet.spell(&dictionary.compared(word), &mut letters)?;
            }
            meter.spend(request.length)?;
        }
        let (has_no_partner, bfs) = (filled(false, ends.len())?, Bfs::default());
        let ways = filled(Ways::default(), graph.node_count())?;
        Ok(Self {
            graph,
            request,
            common_level,
            kinds,
            ends,
            letters,
            end_at,
            has_no_partner,
            bfs,
            ways,
            avoid,
            shortcut_searches,
            screen: Screen::new(graph, request, common_level),
            fruitless_searches: 0,
        })
    }

    /// The ends that make a suitable puzzle with this one, in either direction.
    pub fn partners(&mut self, start: usize, meter: &mut WorkMeter) -> Result<Vec<usize>> {
        let (graph, Request { length, pars, scores, .. }) = (self.graph, self.request);
        let mut partners = vec![];
        if self.has_no_partner[start] {
            return Ok(partners);
        }
        let source = self.ends[start];
        self.bfs.begin(graph, source, &self.avoid)?;
        for search in &mut self.shortcut_searches {
            search.bfs.begin(graph, source, &search.avoid)?;
        }
        let cost = self.kinds[source as usize].after(Ways::SLACK, graph.level(source));
        self.ways[source as usize] = Ways { cost, ladders: 1 };
        // A score is never less than the par.
        while self.bfs.depth() < *pars.end().min(scores.end()) {
            if !self.advance(meter)? {
                self.rule_out_near_words(meter)?;
                break;
            }
            let par = self.bfs.depth();
            for &node in self.bfs.ring().iter().filter(|_| pars.contains(&par)) {
                let (ways, end) = (self.ways[node as usize], self.end_at[node as usize]);
                let is_fair = |search: &ShortcutSearch| {
                    search.bfs.depth_of(node) + search.most_steps_saved >= par
                };
                if ways.is_fit() && end != NOT_AN_END && self.shortcut_searches.iter().all(is_fair)
                {
                    let spelt = |end: usize| &self.letters[end * length..][..*length];
                    let differing_letters = differing_letters(spelt(start), spelt(end as usize));
                    let (ladders, level_sum) = (ways.ladders, ways.cost / 4);
                    let traits = Traits { par, differing_letters, ladders, level_sum };
                    if scores.contains(&traits.score(self.common_level)) {
                        partners.try_push(end as usize)?;
                    }
                }
                meter.spend(*length)?;
            }
        }
        // The screen searches the whole graph, so it knows nothing of ladders within a vocabulary.
        if partners.is_empty() && self.avoid.is_empty() {
            self.fruitless_searches += 1;
            if self.fruitless_searches.is_multiple_of(FRUITLESS_SEARCHES_PER_SCREEN) {
                for end in self.screen.next_batch(&self.ends, &self.end_at, &self.letters, meter)? {
                    self.has_no_partner[end] = true;
                }
            }
        }
        Ok(partners)
    }

    /// Goes one step further. Returns whether a fit ladder still leads anywhere.
    fn advance(&mut self, meter: &mut WorkMeter) -> Result<bool> {
        let (graph, before) = (self.graph, self.bfs.depth());
        self.bfs.advance(graph, meter)?;
        for search in &mut self.shortcut_searches {
            search.bfs.advance(graph, meter)?;
        }
        for &node in self.bfs.hubs().iter().chain(self.bfs.ring()) {
            let (mut cost, mut ladders) = (u64::MAX, 0);
            for &other in graph.links(node) {
                let (ways, is_before) = (self.ways[other as usize], self.bfs.is_at(other, before));
                cost = cost.min(std::hint::select_unpredictable(is_before, ways.cost, u64::MAX));
                ladders += u32::from(ways.ladders) * u32::from(is_before);
            }
            let cost = self.kinds[node as usize].after(cost, graph.level(node));
            let ladders = ladders.min(PLENTY_OF_LADDERS.into()) as u8;
            self.ways[node as usize] = Ways { cost, ladders };
            meter.spend(graph.links(node).len())?;
        }
        Ok(self.bfs.ring().iter().any(|&node| self.ways[node as usize].is_fit()))
    }

    /// Marks the ends that cannot reach the least par. Two words are never further apart than the
    /// sum of their distances from the start, so a few searches rule out a whole component.
    fn rule_out_near_words(&mut self, meter: &mut WorkMeter) -> Result<()> {
        let least_par = *self.request.pars.start();
        while !self.bfs.ring().is_empty() {
            if self.bfs.depth() >= least_par {
                return Ok(());
            }
            self.bfs.advance(self.graph, meter)?;
        }
        let furthest = self.bfs.depth() - 1;
        for &node in self.bfs.reached() {
            let end = self.end_at[node as usize];
            if end != NOT_AN_END && furthest + self.bfs.depth_of(node) < least_par {
                self.has_no_partner[end as usize] = true;
            }
        }
        Ok(())
    }
}
