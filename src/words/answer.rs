//! The ladder that a puzzle gives as its solution, and that its hints follow.

use rustc_hash::FxHashSet;

use super::dictionary::Word;
use super::query::Query;
use super::user_list::UserList;
use super::vocabulary::{MOST_EXTRA_STEPS, Vocabulary};
use super::work_meter::WorkMeter;
use crate::error::Result;

/// Folded words that are unfit for an answer key.
pub type NeverSet = FxHashSet<String>;

pub struct Puzzle {
    pub solution: Vec<Word>,
    pub score: u32,
}

/// The shortest ladder within the vocabulary, graded among the ladders there, if it is not much
/// longer than the shortest of all. Otherwise that shortest.
pub fn answer(
    query: &Query,
    never_set: &NeverSet,
    vocabulary: Option<&Vocabulary>,
    meter: &mut WorkMeter,
) -> Result<Option<Puzzle>> {
    let Some(shortest) = shortest(query, never_set, meter)? else { return Ok(None) };
    if let Some(within) = vocabulary.map(|vocabulary| query.within(vocabulary))
        && let Some(solution) = within.solve(meter)?
        && solution.len() <= shortest.len() + MOST_EXTRA_STEPS as usize
    {
        return Ok(within.score(meter)?.map(|score| Puzzle { solution, score }));
    }
    Ok(query.score(meter)?.map(|score| Puzzle { solution: shortest, score }))
}

/// The ladder that [`Query::solve`] gives. If that has a rung in `never_set`, an equally short one
/// of common words that has none is preferred.
fn shortest(
    query: &Query,
    never_set: &NeverSet,
    meter: &mut WorkMeter,
) -> Result<Option<Vec<Word>>> {
    let &Query { dictionary, rules, ends, .. } = query;
    let Some(best) = query.solve(meter)? else { return Ok(None) };
    if !rungs(&best).iter().any(|&word| never_set.contains(dictionary.text(word))) {
        return Ok(Some(best));
    }
    let (mut avoid, spelt_ends) = (UserList::default(), ends.map(|end| dictionary.text(end)));
    for word in never_set.iter().filter(|word| !spelt_ends.contains(&word.as_str())) {
        avoid.push(word)?;
    }
    let other = Query::new(dictionary, rules, ends, Some(&avoid))?.solve(meter)?;
    let is_common = |&word: &Word| dictionary.level(word) <= dictionary.common_level();
    let as_good =
        |other: &Vec<Word>| other.len() == best.len() && rungs(other).iter().all(is_common);
    Ok(other.filter(as_good).or(Some(best)))
}

/// The words between the ends.
fn rungs(ladder: &[Word]) -> &[Word] {
    ladder.get(1..ladder.len() - 1).unwrap_or_default()
}
