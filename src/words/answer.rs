//! The ladders that we show: a puzzle's solution, and the way that its hints take.

use super::dictionary::Word;
use super::query::{Query, Unfit};
use super::vocabulary::{MOST_EXTRA_STEPS, Vocabulary, WordSet};
use crate::error::Result;
use crate::memory::collected;
use crate::work_meter::WorkMeter;

pub struct Puzzle {
    pub solution: Vec<Word>,
    pub score: u32,
}

/// The shortest ladder within the vocabulary, unless that takes over [`MOST_EXTRA_STEPS`] more
/// than the shortest of all. The score counts only the ladders that it was chosen from.
pub fn answer(
    query: &Query,
    vocabulary: Option<&Vocabulary>,
    unfit: Unfit,
    meter: &mut WorkMeter,
) -> Result<Option<Puzzle>> {
    let Some((solution, among)) = choose(query, vocabulary, unfit, meter)? else {
        return Ok(None);
    };
    Ok(among.score(meter)?.map(|score| Puzzle { solution, score }))
}

/// The way on from the query's start: the rest of `solution`, which has the clues, or else the
/// ladder that [`answer`] gives.
pub fn hint_route(
    query: &Query,
    vocabulary: Option<&Vocabulary>,
    solution: &[Word],
    unfit: Unfit,
    meter: &mut WorkMeter,
) -> Result<Option<Vec<Word>>> {
    let reached = query.dictionary.canonical(query.ends[0]);
    let place = solution.iter().rposition(|&word| query.dictionary.canonical(word) == reached);
    // A stored solution may be older than the list of words never shown.
    let never_shown = Unfit { other_spellings: WordSet::EMPTY, ..unfit };
    if let Some(rest) = place.map(|place| &solution[place..])
        && !query.has_rung(never_shown, rest, meter)?
    {
        return Ok(Some(collected(rest.iter().copied())?));
    }
    Ok(choose(query, vocabulary, unfit, meter)?.map(|(ladder, _)| ladder))
}

/// The ladder to show, and the query that found it.
fn choose<'a>(
    query: &Query<'a>,
    vocabulary: Option<&'a Vocabulary>,
    unfit: Unfit<'a>,
    meter: &mut WorkMeter,
) -> Result<Option<(Vec<Word>, Query<'a>)>> {
    let (mut among, mut found) = (*query, query.solve(meter)?);
    if let Some(shortest) = &found
        && query.has_rung(unfit, shortest, meter)?
    {
        // Another spelling is better than no ladder.
        for unfit in [unfit, Unfit { other_spellings: WordSet::EMPTY, ..unfit }] {
            among = query.avoiding(unfit);
            found = among.solve(meter)?;
            if found.is_some() {
                break;
            }
        }
    }
    let Some(shortest) = found else { return Ok(None) };
    if let Some(vocabulary) = vocabulary
        && let within = query.within(vocabulary)
        && let Some(mut ladder) = within.solve(meter)?
        && ladder.len() <= shortest.len() + MOST_EXTRA_STEPS as usize
    {
        ladder.iter_mut().skip(1).rev().skip(1).for_each(|rung| *rung = vocabulary.spelt(*rung));
        return Ok(Some((ladder, within)));
    }
    Ok(Some((shortest, among)))
}
