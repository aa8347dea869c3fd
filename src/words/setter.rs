//! Setting puzzles from a seed: a number of them, a graded set, or one for each day.

use std::ops::RangeInclusive;
use std::sync::Arc;

use once_cell::race::OnceBox;
use rustc_hash::{FxHashMap, FxHashSet};

use super::answer::{Puzzle, answer};
use super::deal::{deal, partners, shuffle};
use super::dictionary::Word;
use super::grade::{Difficulty, scores, usual_pars};
use super::indexed::IndexedDictionary;
use super::messages::counted;
use super::pool::Request;
use super::query::{Query, Unfit};
use super::rules::Rules;
use super::vocabulary::{Vocabulary, WordSet};
use crate::error::{Error, Result};
use crate::memory::{TryGrow, collected, filled, reserved};
use crate::work_meter::WorkMeter;

/// So that `puzzles` does not give away the daily puzzles of the same seed.
/// It can never change.
const CALENDAR_SALT: u64 = u64::from_be_bytes(*b"calendar");
/// With a vocabulary, each puzzle of a set is chosen from this many candidates, as the one that
/// repeats the fewest words. That keeps a sheet from asking the same clue twice.
const CHOICES_FOR_VARIETY: usize = 24;
/// A spelling list has few pairs, and any of them may be the only one for a word.
const CHOICES_FOR_A_LIST: usize = 256;
const JOINED: &str = "a ladder joins every pair that is dealt";

pub struct Setter {
    pub dictionary: Arc<IndexedDictionary>,
    pub rules: Rules,
    /// The words to set puzzles from, in place of the common ones.
    pub vocabulary: Option<Arc<Vocabulary>>,
    /// Whether a set is to use as many of the vocabulary's ends as it can. It may then come up
    /// short, and have puzzles that are shorter or that common words can beat.
    pub is_spelling_list: bool,
    pub other_spellings: Arc<WordSet>,
    pub start: Option<Word>,
    pub target: Option<Word>,
    /// If given, the only pairs to choose from. Each may be reversed to match a fixed end.
    pub related: Option<Vec<[Word; 2]>>,
    /// A daily puzzle has the first.
    pub lengths: Vec<usize>,
    pub difficulty: Option<Difficulty>,
    pub par: Option<u32>,
    pub seed: u64,
    /// A cache: index n holds the first 4ⁿ daily pairs, so that nearby dates share the work.
    pub calendars: [OnceBox<Vec<[Word; 2]>>; 17],
}

/// The pairs of one length and grade, of which the first few are solved, to be chosen from.
struct Queue {
    grade: usize,
    waiting: std::vec::IntoIter<[Word; 2]>,
    /// Each with whether it is padded.
    offered: Vec<(Puzzle, bool)>,
}

impl Setter {
    /// `count` puzzles, with the ends of no ladder in `exclude`, and few of its words. If
    /// `graded`, the three difficulties take turns while each lasts. Progress is counted up to `count`.
    pub fn puzzles(
        &self,
        count: usize,
        graded: bool,
        exclude: &[Vec<Word>],
        meter: &mut WorkMeter,
    ) -> Result<Vec<Puzzle>> {
        let grades = if graded { &Difficulty::ALL.map(Some)[..] } else { &[self.difficulty] };
        let choices = match &self.vocabulary {
            Some(_) if count > 1 && self.is_spelling_list => CHOICES_FOR_A_LIST,
            Some(_) if count > 1 => CHOICES_FOR_VARIETY,
            _ => 1,
        };
        let dealt = count + choices - 1 + exclude.len();
        let excluded = self.set_of(&collected(exclude.iter().map(|ladder| ends(ladder)))?)?;
        // Progress has a step for each pair dealt, and one for each puzzle chosen.
        meter.count_progress_in((self.lengths.len() * grades.len() * dealt).div_ceil(count) + 1);
        let mut queues = vec![];
        for &length in &self.lengths {
            for (grade, &difficulty) in grades.iter().enumerate() {
                let mut pairs = self.deal(length, difficulty, self.seed, dealt, meter)?;
                pairs.retain(|&pair| !excluded.contains(&self.either_way(pair)));
                queues.push(Queue { grade, waiting: pairs.into_iter(), offered: vec![] });
            }
        }
        let available: usize = queues.iter().map(|queue| queue.waiting.len()).sum();
        if available < if self.is_spelling_list { 1 } else { count } {
            return Err(self.too_few(available, !exclude.is_empty()));
        }

        let (mut puzzles, mut used) = (reserved(count)?, filled(false, self.dictionary.size())?);
        let (mut turn, mut seen) = (0, filled(false, used.len())?);
        exclude.iter().flatten().for_each(|&word| seen[word as usize] = true);
        while puzzles.len() < count.min(available) {
            for Queue { waiting, offered, .. } in &mut queues {
                for pair in waiting.take(choices - offered.len()) {
                    let puzzle = self.solved(pair, meter)?.expect(JOINED);
                    let is_padded = self.is_padded(&puzzle);
                    offered.push((puzzle, is_padded));
                }
            }
            let partners = self.unused_partners(&queues, &used)?;
            let drawbacks = |&(queue, at): &(usize, usize)| {
                let (Puzzle { solution, .. }, is_padded) = &queues[queue].offered[at];
                let among = |marks: &[bool], words: &[Word]| {
                    words.iter().filter(|&&word| marks[word as usize]).count()
                };
                let turns_away = (queues[queue].grade + grades.len() - turn) % grades.len();
                let old_ends =
                    if self.is_spelling_list { among(&used, &ends(solution)) } else { 0 };
                // A word with one partner left takes it before another can (Karp and Sipser).
                let can_wait = ends(solution).iter().all(|end| partners.get(end) != Some(&1));
                let repeats = (among(&used, solution), among(&seen, solution));
                (old_ends, can_wait, turns_away, *is_padded, repeats)
            };
            let offers =
                |(queue, it): (usize, &Queue)| (0..it.offered.len()).map(move |at| (queue, at));
            let (queue, at) = (queues.iter().enumerate().flat_map(offers).min_by_key(drawbacks))
                .expect("some are available");
            let (puzzle, _) = queues[queue].offered.remove(at);
            puzzle.solution.iter().for_each(|&word| used[word as usize] = true);
            puzzles.push(puzzle);
            turn = (queues[queue].grade + 1) % grades.len();
            meter.step();
        }
        Ok(puzzles)
    }

    /// For a spelling list, how many of the puzzles on offer join each unused word to another.
    fn unused_partners(&self, queues: &[Queue], used: &[bool]) -> Result<FxHashMap<Word, usize>> {
        let mut partners = FxHashMap::default();
        let offered = queues.iter().filter(|_| self.is_spelling_list).flat_map(|it| &it.offered);
        for pair in offered.map(|(puzzle, _)| ends(&puzzle.solution)) {
            if pair.iter().all(|&end| !used[end as usize]) {
                partners.try_reserve(2)?;
                pair.into_iter().for_each(|end| *partners.entry(end).or_default() += 1);
            }
        }
        Ok(partners)
    }

    /// The puzzle for a day, counted from the middle of the calendar.
    pub fn daily(&self, day: i32, meter: &mut WorkMeter) -> Result<Puzzle> {
        let power = (u64::BITS - turn(day.into()).leading_zeros()).div_ceil(2);
        let pairs = self.calendars[power as usize].get_or_try_init(|| {
            let (seed, turns) = (self.seed ^ CALENDAR_SALT, 4usize.saturating_pow(power));
            self.deal(self.lengths[0], self.difficulty, seed, turns, meter).map(Box::new)
        })?;
        let pool = pairs.len() as i64;
        if pool == 0 {
            return Err(self.too_few(0, false));
        }
        // Once every pair has had its day, the calendar repeats.
        let day = (i64::from(day) + pool / 2).rem_euclid(pool) - pool / 2;
        Ok(self.solved(pairs[turn(day) as usize], meter)?.expect(JOINED))
    }

    /// The first `count` pairs. Those that may be padded come after all the others.
    fn deal(
        &self,
        length: usize,
        difficulty: Option<Difficulty>,
        seed: u64,
        count: usize,
        meter: &mut WorkMeter,
    ) -> Result<Vec<[Word; 2]>> {
        let request = Request {
            length,
            pars: self.pars(length),
            may_be_beaten: self.is_spelling_list,
            scores: difficulty.map_or(0..=u32::MAX, |grade| scores(length, grade)),
            vocabulary: self.vocabulary.as_deref(),
            other_spellings: &self.other_spellings,
            inflected: self.vocabulary.as_ref().map_or(WordSet::EMPTY, |it| it.inflected()),
            fixed_end: self.start.or(self.target).map(|end| self.dictionary.canonical(end)),
        };
        // Each grade has its own seed, or all three would begin with the same word.
        let seed = seed ^ difficulty.map_or(0, |grade| grade as u64 + 1) << 60;
        let mut pairs = self.deal_for(&request, seed, count, meter)?;
        if pairs.len() < count && !request.inflected.is_empty() {
            let (any, dealt) =
                (Request { inflected: WordSet::EMPTY, ..request }, self.set_of(&pairs)?);
            let more = self.deal_for(&any, seed, count, meter)?.into_iter();
            pairs.try_extend(more.filter(|&pair| !dealt.contains(&self.either_way(pair))))?;
            pairs.truncate(count);
        }
        Ok(pairs)
    }

    fn deal_for(
        &self,
        request: &Request,
        seed: u64,
        count: usize,
        meter: &mut WorkMeter,
    ) -> Result<Vec<[Word; 2]>> {
        let spelt = |word| request.vocabulary.map_or(word, |vocabulary| vocabulary.spelt(word));
        let mut pairs = match (&self.related, self.start, self.target) {
            (None, None, None) => {
                let pairs = deal(&self.dictionary, self.rules, request, seed, count, meter)?;
                return collected(pairs.into_iter().map(|pair| pair.map(spelt)));
            }
            (None, Some(start), Some(target)) => self.fitting([[start, target]], request, meter)?,
            (None, Some(end), None) | (None, None, Some(end)) => {
                let others = partners(&self.dictionary, self.rules, request, end, meter)?;
                collected(others.into_iter().filter_map(|other| self.turned([end, spelt(other)])))?
            }
            (Some(related), ..) => {
                self.fitting(related.iter().filter_map(|&pair| self.turned(pair)), request, meter)?
            }
        };
        shuffle(&self.dictionary, &mut pairs, seed);
        pairs.truncate(count);
        Ok(pairs)
    }

    fn pars(&self, length: usize) -> RangeInclusive<u32> {
        match self.par {
            Some(par) => par..=par,
            None if self.is_spelling_list => 2..=*usual_pars(length).end(),
            None => usual_pars(length),
        }
    }

    fn either_way(&self, pair: [Word; 2]) -> [Word; 2] {
        let [a, b] = pair.map(|word| self.dictionary.canonical(word));
        [a.min(b), a.max(b)]
    }

    fn set_of(&self, pairs: &[[Word; 2]]) -> Result<FxHashSet<[Word; 2]>> {
        let mut set = FxHashSet::default();
        set.try_reserve(pairs.len())?;
        set.extend(pairs.iter().map(|&pair| self.either_way(pair)));
        Ok(set)
    }

    fn is_padded(&self, puzzle: &Puzzle) -> bool {
        self.vocabulary.as_ref().is_some_and(|words| words.is_padded(&puzzle.solution))
    }

    /// The pair, whichever way round has the fixed ends in their places.
    fn turned(&self, [a, b]: [Word; 2]) -> Option<[Word; 2]> {
        [[a, b], [b, a]].into_iter().find(|&[start, target]| {
            self.start.is_none_or(|fixed| fixed == start)
                && self.target.is_none_or(|fixed| fixed == target)
        })
    }

    /// Those of the pairs that have the length, par and grade wanted. A related pair must also be
    /// solved within the vocabulary, since there are others to choose from.
    fn fitting(
        &self,
        pairs: impl IntoIterator<Item = [Word; 2]>,
        request: &Request,
        meter: &mut WorkMeter,
    ) -> Result<Vec<[Word; 2]>> {
        let only_within = request.vocabulary.filter(|_| self.related.is_some());
        let mut fitting = vec![];
        for pair in pairs {
            if self.dictionary.length(pair[0]) == request.length
                && let Some(puzzle) = self.solved(pair, meter)?
                && self.par.is_none_or(|par| par as usize + 1 == puzzle.solution.len())
                && request.scores.contains(&puzzle.score)
                && only_within.is_none_or(|only| puzzle.solution.iter().all(|&it| only.holds(it)))
                && (request.inflected.is_empty() || !self.is_padded(&puzzle))
            {
                fitting.push(pair);
            }
        }
        Ok(fitting)
    }

    fn solved(&self, ends: [Word; 2], meter: &mut WorkMeter) -> Result<Option<Puzzle>> {
        let query = Query::new(&self.dictionary, self.rules, ends, None)?;
        query.prepare(meter)?;
        let unfit = Unfit { other_spellings: &self.other_spellings, spared: &[] };
        answer(&query, self.vocabulary.as_deref(), unfit, meter)
    }

    fn too_few(&self, available: usize, has_excluded: bool) -> Error {
        let (length, longest) = (self.lengths[0], self.lengths[self.lengths.len() - 1]);
        let shortest = if length < longest { format!("{length} to ") } else { String::new() };
        let letters = shortest + &counted(longest, "letter");
        let words = self.dictionary.of_length(length);
        if words.is_empty() {
            return Error::Invalid(format!("the dictionary has no words of {letters}"));
        }
        if self.vocabulary.as_ref().is_some_and(|only| !words.iter().any(|&word| only.holds(word)))
        {
            return Error::Invalid(format!("the vocabulary has no words of {letters}"));
        }
        let source = match (&self.related, &self.vocabulary) {
            (Some(_), _) => "the related pairs",
            (None, Some(_)) => "the vocabulary's words",
            (None, None) => "the dictionary's common words",
        };
        let named = |side, end: Option<Word>| {
            end.map_or(String::new(), |end| format!(" {side} '{}'", self.dictionary.text(end)))
        };
        let ends = named("from", self.start) + &named("to", self.target);
        let last = if ends.is_empty() { "length" } else { "word" };
        let (kind, others) = match self.difficulty {
            Some(grade) => (format!("{} puzzle", grade.name()), "difficulty, par"),
            None => ("puzzle".into(), "par"),
        };
        let (amount, fewer) = match available {
            0 => (format!("no {kind}"), ""),
            _ => (format!("only {}", counted(available, &kind)), "fewer, or for "),
        };
        let (least, most) = self.pars(length).into_inner();
        let besides = if has_excluded { " besides those excluded" } else { "" };
        let par = self.par.map_or(format!("{least} to {most}"), |par| par.to_string());
        Error::Invalid(format!(
            "{source} of {letters} make {amount}{ends} with par {par}{besides}: ask for \
             {fewer}another {others} or {last}"
        ))
    }
}

fn ends(ladder: &[Word]) -> [Word; 2] {
    [ladder[0], ladder[ladder.len() - 1]]
}

/// Days 0, -1, 1, -2, 2 and so on take turns 0, 1, 2, 3, 4.
fn turn(day: i64) -> u64 {
    2 * day.unsigned_abs() - u64::from(day < 0)
}
