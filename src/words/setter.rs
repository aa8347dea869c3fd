//! Setting puzzles from a seed: a number of them, a graded set, or one for each day.

use std::sync::Arc;

use once_cell::race::OnceBox;

use super::answer::{Puzzle, answer};
use super::deal::{deal, partners, shuffle};
use super::dictionary::Word;
use super::grade::{Difficulty, scores, usual_pars};
use super::indexed::IndexedDictionary;
use super::messages::counted;
use super::pool::Request;
use super::query::Query;
use super::rules::Rules;
use super::vocabulary::Vocabulary;
use crate::error::{Error, Result};
use crate::memory::{collected, filled, reserved};
use crate::work_meter::WorkMeter;

/// So that `puzzles` does not give away the daily puzzles of the same seed.
/// It can never change.
const CALENDAR_SALT: u64 = u64::from_be_bytes(*b"calendar");
/// With a vocabulary, each puzzle of a set is chosen from this many candidates, as the one that
/// repeats the fewest words. That keeps a sheet from asking the same clue twice.
const CHOICES_FOR_VARIETY: usize = 24;
const JOINED: &str = "a ladder joins every pair that is dealt";

pub struct Setter {
    pub dictionary: Arc<IndexedDictionary>,
    pub rules: Rules,
    /// The words to set puzzles from, in place of the common ones.
    pub vocabulary: Option<Arc<Vocabulary>>,
    pub start: Option<Word>,
    pub target: Option<Word>,
    /// If given, the only pairs to choose from. Each may be reversed to match a fixed end.
    pub related: Option<Vec<[Word; 2]>>,
    pub length: usize,
    pub difficulty: Option<Difficulty>,
    pub par: Option<u32>,
    pub seed: u64,
    /// A cache: index n holds the first 4ⁿ daily pairs, so that nearby dates share the work.
    pub calendars: [OnceBox<Vec<[Word; 2]>>; 17],
}

impl Setter {
    /// `count` puzzles. If `graded`, the three difficulties take turns while each lasts.
    /// Progress is counted up to `count`.
    pub fn puzzles(
        &self,
        count: usize,
        graded: bool,
        meter: &mut WorkMeter,
    ) -> Result<Vec<Puzzle>> {
        let grades = if graded { &Difficulty::ALL.map(Some)[..] } else { &[self.difficulty] };
        let choices = if self.vocabulary.is_some() && count > 1 { CHOICES_FOR_VARIETY } else { 1 };
        let dealt = count + choices - 1;
        // Progress has a step for each pair dealt, and one for each puzzle chosen.
        meter.count_progress_in((grades.len() * dealt).div_ceil(count) + 1);
        let deals = grades.iter().map(|&grade| self.deal(grade, self.seed, dealt, meter));
        let deals = deals.collect::<Result<Vec<_>>>()?;
        let available = deals.iter().map(Vec::len).sum();
        if available < count {
            return Err(self.too_few(available));
        }
        let mut waiting =
            Vec::from_iter(deals.into_iter().map(|pairs| (pairs.into_iter(), vec![])));
        let (mut puzzles, mut used) = (reserved(count)?, filled(false, self.dictionary.size())?);
        for grade in (0..grades.len()).cycle() {
            let (pairs, offered) = &mut waiting[grade];
            for pair in pairs.take(choices - offered.len()) {
                offered.push(self.solved(pair, meter)?.expect(JOINED));
            }
            let repeats = |puzzle: &Puzzle| {
                puzzle.solution.iter().filter(|&&word| used[word as usize]).count()
            };
            if let Some(freshest) = (0..offered.len()).min_by_key(|&at| repeats(&offered[at])) {
                let puzzle = offered.remove(freshest);
                puzzle.solution.iter().for_each(|&word| used[word as usize] = true);
                puzzles.push(puzzle);
                meter.step();
            }
            if puzzles.len() == count {
                break;
            }
        }
        Ok(puzzles)
    }

    /// The puzzle for a day, counted from the middle of the calendar.
    pub fn daily(&self, day: i32, meter: &mut WorkMeter) -> Result<Puzzle> {
        let power = (u64::BITS - turn(day.into()).leading_zeros()).div_ceil(2);
        let pairs = self.calendars[power as usize].get_or_try_init(|| {
            let (seed, turns) = (self.seed ^ CALENDAR_SALT, 4usize.saturating_pow(power));
            self.deal(self.difficulty, seed, turns, meter).map(Box::new)
        })?;
        let pool = pairs.len() as i64;
        if pool == 0 {
            return Err(self.too_few(0));
        }
        // Once every pair has had its day, the calendar repeats.
        let day = (i64::from(day) + pool / 2).rem_euclid(pool) - pool / 2;
        Ok(self.solved(pairs[turn(day) as usize], meter)?.expect(JOINED))
    }

    fn deal(
        &self,
        difficulty: Option<Difficulty>,
        seed: u64,
        count: usize,
        meter: &mut WorkMeter,
    ) -> Result<Vec<[Word; 2]>> {
        let request = Request {
            length: self.length,
            pars: self.par.map_or(usual_pars(self.length), |par| par..=par),
            scores: difficulty.map_or(0..=u32::MAX, |grade| scores(self.length, grade)),
            vocabulary: self.vocabulary.as_deref(),
            fixed_end: self.start.or(self.target).map(|end| self.dictionary.canonical(end)),
        };
        // Each grade has its own seed, or all three would begin with the same word.
        let seed = seed ^ difficulty.map_or(0, |grade| grade as u64 + 1) << 60;
        let spelt = |word| request.vocabulary.map_or(word, |vocabulary| vocabulary.spelt(word));
        let mut pairs = match (&self.related, self.start, self.target) {
            (None, None, None) => {
                let pairs = deal(&self.dictionary, self.rules, &request, seed, count, meter)?;
                return collected(pairs.into_iter().map(|pair| pair.map(spelt)));
            }
            (None, Some(start), Some(target)) => {
                self.fitting([[start, target]], &request, meter)?
            }
            (None, Some(end), None) | (None, None, Some(end)) => {
                let others = partners(&self.dictionary, self.rules, &request, end, meter)?;
                collected(others.into_iter().filter_map(|other| self.turned([end, spelt(other)])))?
            }
            (Some(related), ..) => {
                self.fitting(related.iter().filter_map(|&pair| self.turned(pair)), &request, meter)?
            }
        };
        shuffle(&self.dictionary, &mut pairs, seed);
        pairs.truncate(count);
        Ok(pairs)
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
            if self.dictionary.length(pair[0]) == self.length
                && let Some(Puzzle { solution, score }) = self.solved(pair, meter)?
                && self.par.is_none_or(|par| par as usize + 1 == solution.len())
                && request.scores.contains(&score)
                && only_within.is_none_or(|only| solution.iter().all(|&word| only.holds(word)))
            {
                fitting.push(pair);
            }
        }
        Ok(fitting)
    }

    fn solved(&self, ends: [Word; 2], meter: &mut WorkMeter) -> Result<Option<Puzzle>> {
        let query = Query::new(&self.dictionary, self.rules, ends, None)?;
        query.prepare(meter)?;
        answer(&query, self.vocabulary.as_deref(), &[], meter)
    }

    fn too_few(&self, available: usize) -> Error {
        let letters = counted(self.length, "letter");
        let words = self.dictionary.of_length(self.length);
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
        let (least, most) = usual_pars(self.length).into_inner();
        let par = self.par.map_or(format!("{least} to {most}"), |par| par.to_string());
        Error::Invalid(format!(
            "{source} of {letters} make {amount}{ends} with par {par}: ask for {fewer}another \
             {others} or {last}"
        ))
    }
}

/// Days 0, -1, 1, -2, 2 and so on take turns 0, 1, 2, 3, 4.
fn turn(day: i64) -> u64 {
    2 * day.unsigned_abs() - u64::from(day < 0)
}
