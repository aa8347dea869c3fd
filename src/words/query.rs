//! The questions that can be asked about the ladders between two words.

use num_bigint::BigUint;

use super::dictionary::Word;
use super::distance_table::Distances;
use super::grade::{PLENTY_OF_LADDERS, Traits, differing_letters};
use super::graph::{Graph, Node};
use super::indexed::{Index, IndexedDictionary};
use super::rules::Rules;
use super::search::Search;
use super::shortest_path_dag::{Ladders, ShortestPathDag};
use super::spelling::Alphabet;
use super::user_list::UserList;
use super::vocabulary::{Vocabulary, WordSet};
use crate::error::Result;
use crate::memory::TryGrow;
use crate::require;
use crate::work_meter::WorkMeter;

/// No search of a graph with this many links takes more than a few milliseconds.
const QUICK_LINKS: usize = 200_000;

#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub dictionary: &'a IndexedDictionary,
    rules: Rules,
    scope: usize,
    pub ends: [Word; 2],
    avoid: Option<&'a UserList>,
    vocabulary: Option<&'a Vocabulary>,
    unfit: Option<Unfit<'a>>,
}

/// The words that a ladder to be shown goes round, unless they are its ends: the never-shown ones
/// and the `other_spellings`, but for those `spared` because a user chose them.
#[derive(Clone, Copy)]
pub struct Unfit<'a> {
    pub other_spellings: &'a WordSet,
    pub spared: &'a [Word],
}

impl<'a> Query<'a> {
    pub fn new(
        dictionary: &'a IndexedDictionary,
        rules: Rules,
        ends: [Word; 2],
        avoid: Option<&'a UserList>,
    ) -> Result<Self> {
        let scope = dictionary.scope(ends[0], ends[1], rules)?;
        Ok(Self { dictionary, rules, scope, ends, avoid, vocabulary: None, unfit: None })
    }

    /// The same question about ladders whose rungs are all in the vocabulary.
    pub fn within(&self, vocabulary: &'a Vocabulary) -> Self {
        Self { vocabulary: Some(vocabulary), ..*self }
    }

    /// The same question about ladders with no unfit rung.
    pub fn avoiding(&self, unfit: Unfit<'a>) -> Self {
        Self { unfit: Some(unfit), ..*self }
    }

    fn may_use_any_word(&self) -> bool {
        self.avoid.is_none() && self.vocabulary.is_none() && self.unfit.is_none()
    }

    fn is_end(&self, word: Word) -> bool {
        self.ends
            .iter()
            .any(|&end| self.dictionary.canonical(end) == self.dictionary.canonical(word))
    }

    pub fn has_rung(&self, unfit: Unfit, ladder: &[Word], meter: &mut WorkMeter) -> Result<bool> {
        let graph = &self.locate(meter)?.0.graph;
        let rungs =
            ladder.iter().filter(|&word| !self.is_end(*word) && !unfit.spared.contains(word));
        let mut nodes = rungs.filter_map(|&word| graph.node_if_held(self.dictionary, word));
        Ok(nodes.any(|at| graph.is_never_shown(at) || unfit.other_spellings.holds(graph.word(at))))
    }

    /// Whether the answer takes too little time to need [`Self::prepare`] or a monitor.
    pub fn is_quick(&self) -> bool {
        let is_ready =
            |index: &Index| index.graph.link_count() <= QUICK_LINKS && !index.is_table_due();
        self.may_use_any_word()
            && self.dictionary.index_if_built(self.scope, self.rules).is_some_and(is_ready)
    }

    /// Builds the distance table once earlier searches have done enough work to justify it.
    pub fn prepare(&self, meter: &mut WorkMeter) -> Result<()> {
        match self.dictionary.index_if_built(self.scope, self.rules) {
            Some(index) if index.is_table_due() => self.dictionary.build_table(index, meter),
            _ => Ok(()),
        }
    }

    /// A shortest ladder, with the ends spelt as they were given.
    pub fn solve(&self, meter: &mut WorkMeter) -> Result<Option<Vec<Word>>> {
        let (index, ends) = self.locate(meter)?;
        let mut found = match self.distances(index, ends).filter(|_| index.graph.has_one_cost()) {
            Some(distances) => Some(distances.first_ladder(&index.graph, ends)?),
            None => self.read_dag(meter, ShortestPathDag::commonest)?,
        };
        if let Some(ladder) = &mut found {
            let last = ladder.len() - 1;
            ladder[last] = self.ends[1];
            ladder[0] = self.ends[0];
        }
        Ok(found)
    }

    pub fn count(&self, meter: &mut WorkMeter) -> Result<BigUint> {
        Ok(self.read_dag(meter, |dag, _, meter| dag.count(meter))?.unwrap_or_default())
    }

    pub fn all(&self, meter: &mut WorkMeter) -> Result<Ladders> {
        let ladders =
            self.read_dag(meter, |dag, graph, meter| dag.ladders(graph, self.ends, meter));
        Ok(ladders?.unwrap_or_default())
    }

    /// The words one step from the start.
    pub fn first_steps(&self, meter: &mut WorkMeter) -> Result<Vec<Word>> {
        let (index, [start, _]) = self.locate(meter)?;
        index.graph.neighbors(start, meter)
    }

    /// How hard the pair is as a puzzle.
    pub fn score(&self, meter: &mut WorkMeter) -> Result<Option<u32>> {
        let (mut alphabet, mut start, mut target) = (Alphabet::default(), vec![], vec![]);
        alphabet.spell(&self.dictionary.compared(self.ends[0]), &mut start)?;
        alphabet.spell(&self.dictionary.compared(self.ends[1]), &mut target)?;
        self.read_dag(meter, |dag, graph, meter| {
            let (ladder, count) = (dag.commonest(graph, meter)?, dag.count(meter)?);
            let traits = Traits {
                par: ladder.len() as u32 - 1,
                differing_letters: differing_letters(&start, &target),
                ladders: u8::try_from(count).unwrap_or(u8::MAX).min(PLENTY_OF_LADDERS),
                level_sum: ladder.iter().map(|&word| u64::from(self.dictionary.level(word))).sum(),
            };
            Ok(traits.score(self.dictionary.common_level()))
        })
    }

    /// The graph to search, and the two ends in it.
    fn locate(&self, meter: &mut WorkMeter) -> Result<(&'a Index, [Node; 2])> {
        let index = self.dictionary.index(self.scope, self.rules, meter)?;
        Ok((index, self.ends.map(|word| index.graph.node(self.dictionary, word))))
    }

    /// Distances to the target, if there is a table and it can answer this query.
    fn distances(&self, index: &'a Index, [start, target]: [Node; 2]) -> Option<Distances<'a>> {
        let are_joined =
            start != target && index.graph.component(start) == index.graph.component(target);
        index
            .table()
            .filter(|_| are_joined && self.may_use_any_word())
            .map(|table| table.toward(target))
    }

    /// Calls `read` on all the shortest ladders, if there are any.
    fn read_dag<T>(
        &self,
        meter: &mut WorkMeter,
        read: impl FnOnce(&mut ShortestPathDag, &Graph, &mut WorkMeter) -> Result<T>,
    ) -> Result<Option<T>> {
        let (index, ends) = self.locate(meter)?;
        let graph = &index.graph;
        Search::with(|search| {
            if let Some(distances) = self.distances(index, ends) {
                let dag = search.dag_from_table(graph, ends, &distances, meter)?;
                return read(dag, graph, meter).map(Some);
            }
            let (avoid, before) = (self.avoided(graph, meter)?, meter.spent());
            let dag = search.dag(graph, ends, &avoid, meter)?;
            if self.may_use_any_word() {
                index.add_search_work(meter.spent() - before);
            }
            dag.map(|dag| read(dag, graph, meter)).transpose()
        })
    }

    fn avoided(&self, graph: &Graph, meter: &mut WorkMeter) -> Result<Vec<Node>> {
        let mut avoid = match self.vocabulary {
            Some(vocabulary) => vocabulary.outside(graph, |word| self.is_end(word))?,
            None => vec![],
        };
        if let Some(Unfit { other_spellings, spared }) = self.unfit {
            let is_spared = |word| self.is_end(word) || spared.contains(&word);
            let never_shown = graph.never_shown().iter().copied();
            let unfit = never_shown.chain(other_spellings.nodes(self.dictionary, graph));
            avoid.try_extend(unfit.filter(|&node| !is_spared(graph.word(node))))?;
        }
        for typed in self.avoid.into_iter().flat_map(UserList::iter) {
            if let Some(word) = self.dictionary.find(typed) {
                require!(
                    !self.is_end(word),
                    "avoid holds '{}', but a ladder cannot avoid its own start or target",
                    self.dictionary.text(word)
                );
                avoid.try_extend(graph.node_if_held(self.dictionary, word))?;
            }
            meter.spend(typed.len() + 1)?;
        }
        Ok(avoid)
    }
}
