//! Setting puzzles from a seed: a number of them, a graded set, or one for each day.

use std::sync::Arc;

use once_cell::race::OnceBox;

use super::answer::{NeverSet, answer};
use super::deal::deal;
use super::dictionary::Word;
use super::grade::{Difficulty, scores, usual_pars};
use super::indexed::IndexedDictionary;
use super::messages::counted;
use super::pool::Request;
use super::query::Query;
use super::rules::Rules;
use super::work_meter::WorkMeter;
use crate::error::{Error, Result};
use crate::memory::reserved;

/// Keeps the puzzles of a seed from giving away that seed's calendar. It can never change.
const CALENDAR_SALT: u64 = u64::from_be_bytes(*b"calendar");

pub struct Puzzle {
    pub solution: Vec<Word>,
    pub score: u32,
}

pub struct Setter {
    pub dictionary: Arc<IndexedDictionary>,
    pub rules: Rules,
    pub never_set: Arc<NeverSet>,
    pub length: usize,
    pub difficulty: Option<Difficulty>,
    pub par: Option<u32>,
    pub seed: u64,
    /// The first 4ⁿ turns of the calendar at index n, so that a run of dates shares a few deals.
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
        // A puzzle takes a step in each deal, and one to solve it.
        meter.count_progress_in(grades.len() + 1);
        let deals = grades.iter().map(|&grade| self.deal(grade, self.seed, count, meter));
        let deals = deals.collect::<Result<Vec<_>>>()?;
        let available = deals.iter().map(Vec::len).sum();
        if available < count {
            return Err(self.too_few(available));
        }
        let by_turns = (0..count).flat_map(|turn| deals.iter().filter_map(move |d| d.get(turn)));
        let mut puzzles = reserved(count)?;
        for &pair in by_turns.take(count) {
            puzzles.push(self.solved(pair, meter)?);
            meter.step();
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
        self.solved(pairs[turn(day) as usize], meter)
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
            never_set: self
                .never_set
                .iter()
                .filter_map(|word| self.dictionary.find(word))
                .collect(),
        };
        // Each grade has its own seed, or all three would begin with the same word.
        let seed = seed ^ difficulty.map_or(0, |grade| grade as u64 + 1) << 60;
        deal(&self.dictionary, self.rules, &request, seed, count, meter)
    }

    fn solved(&self, ends: [Word; 2], meter: &mut WorkMeter) -> Result<Puzzle> {
        let query = Query::new(&self.dictionary, self.rules, ends, None)?;
        query.prepare(meter)?;
        let solution = answer(&query, &self.never_set, meter)?;
        let (solution, score) = solution.zip(query.score(meter)?).expect("a dealt pair is joined");
        Ok(Puzzle { solution, score })
    }

    fn too_few(&self, available: usize) -> Error {
        let letters = counted(self.length, "letter");
        if self.dictionary.of_length(self.length).is_empty() {
            return Error::Invalid(format!("the dictionary has no words of {letters}"));
        }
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
            "the dictionary's common words of {letters} make {amount} with par {par}: ask for \
             {fewer}another {others} or length"
        ))
    }
}

/// Days 0, -1, 1, -2, 2 and so on take turns 0, 1, 2, 3, 4.
fn turn(day: i64) -> u64 {
    2 * day.unsigned_abs() - u64::from(day < 0)
}
