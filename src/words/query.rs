//! The questions that can be asked about the ladders between two words.

use num_bigint::BigUint;

use super::dictionary::{Dictionary, Word};
use super::grade::{PLENTY_OF_LADDERS, Traits, differing_letters};
use super::graph::Graph;
use super::rules::Rules;
use super::search::Search;
use super::shortest_path_dag::{Ladders, ShortestPathDag};
use super::spelling::Alphabet;
use super::user_list::UserList;
use super::work_meter::WorkMeter;
use crate::error::Result;
use crate::require;

/// No search of a graph with this many links takes more than a few milliseconds.
const QUICK_LINKS: usize = 200_000;

pub struct Query<'a> {
    dictionary: &'a Dictionary,
    rules: Rules,
    scope: usize,
    ends: [Word; 2],
    avoid: Option<&'a UserList>,
}

impl<'a> Query<'a> {
    pub fn new(
        dictionary: &'a Dictionary,
        rules: Rules,
        ends: [Word; 2],
        avoid: Option<&'a UserList>,
    ) -> Result<Self> {
        let scope = dictionary.scope(ends[0], ends[1], rules)?;
        Ok(Self { dictionary, rules, scope, ends, avoid })
    }

    pub fn is_quick(&self) -> bool {
        let graph = self.dictionary.graph_if_built(self.scope, self.rules);
        self.avoid.is_none() && graph.is_some_and(|graph| graph.link_count() <= QUICK_LINKS)
    }

    pub fn solve(&self, meter: &mut WorkMeter) -> Result<Option<Vec<Word>>> {
        self.in_corridor(meter, ShortestPathDag::commonest)
    }

    pub fn count(&self, meter: &mut WorkMeter) -> Result<BigUint> {
        Ok(self.in_corridor(meter, |dag, _, meter| dag.count(meter))?.unwrap_or_default())
    }

    pub fn all(&self, meter: &mut WorkMeter) -> Result<Ladders> {
        let ladders = self.in_corridor(meter, |dag, graph, meter| dag.ladders(graph, meter));
        Ok(ladders?.unwrap_or_default())
    }

    /// The words one step from the start.
    pub fn first_steps(&self, meter: &mut WorkMeter) -> Result<Vec<Word>> {
        let graph = self.dictionary.graph(self.scope, self.rules, meter)?;
        graph.neighbors(graph.node(self.dictionary, self.ends[0]), meter)
    }

    /// How hard the pair is as a puzzle.
    pub fn score(&self, meter: &mut WorkMeter) -> Result<Option<u32>> {
        let mut alphabet = Alphabet::default();
        let [start, target] = self.ends.map(|word| {
            let mut spelt = vec![];
            alphabet.spell(self.dictionary.text(word), &mut spelt);
            spelt
        });
        self.in_corridor(meter, |dag, graph, meter| {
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

    fn in_corridor<T>(
        &self,
        meter: &mut WorkMeter,
        read: impl FnOnce(&mut ShortestPathDag, &Graph, &mut WorkMeter) -> Result<T>,
    ) -> Result<Option<T>> {
        let graph = self.dictionary.graph(self.scope, self.rules, meter)?;
        let mut avoid = vec![];
        for typed in self.avoid.into_iter().flat_map(UserList::iter) {
            if let Some(word) = self.dictionary.find(typed) {
                require!(
                    !self.ends.contains(&word),
                    "avoid holds '{}', but a ladder cannot avoid its own start or target",
                    self.dictionary.text(word)
                );
                avoid.extend(graph.node_if_held(word));
            }
            meter.spend(typed.len() + 1)?;
        }
        let ends = self.ends.map(|word| graph.node(self.dictionary, word));
        Search::with(|search| match search.dag(graph, ends, &avoid, meter)? {
            Some(dag) => read(dag, graph, meter).map(Some),
            None => Ok(None),
        })
    }
}
