//! How a computer player chooses.

use std::sync::Arc;

use super::analysis::Policy;
use super::step::Choice;
use super::table::Table;
use super::track::Counter;
use super::validation::Course;
use crate::dice::Xoshiro;
use crate::error::Result;

/// Given the table, the faces thrown and the choices, returns the index of one.
pub type Chooser = dyn Fn(&Table, &[u32], &[Choice]) -> Result<usize> + Send + Sync;

#[derive(Clone)]
pub enum Strategy {
    Random,
    Greedy,
    Best(Arc<Policy>),
    Custom(Arc<Chooser>),
}

/// A roll that waits for a choice.
#[derive(Clone, Copy)]
pub struct Decision<'a> {
    pub course: &'a Course,
    pub table: &'a Table,
    pub faces: &'a [u32],
    pub choices: &'a [Choice],
}

impl Strategy {
    #[inline]
    pub fn pick(
        &self,
        decision: Decision,
        luck: &mut Xoshiro,
        scratch: &mut Table,
    ) -> Result<usize> {
        let Decision { course, table, faces, choices } = decision;
        Ok(match self {
            _ if choices.len() == 1 => 0,
            Self::Random => luck.below(choices.len() as u64) as usize,
            Self::Greedy => greedy(decision, scratch),
            Self::Best(policy) => policy.pick(course, table, choices, scratch),
            Self::Custom(choose) => choose(table, faces, choices)?,
        })
    }
}

/// Takes a win, avoids giving one, and otherwise gains the most on the opponents.
fn greedy(Decision { course, table, choices, .. }: Decision, after: &mut Table) -> usize {
    let seat = table.current;
    let mut best = (0, (false, false, i64::MIN));
    for (index, &choice) in choices.iter().enumerate() {
        after.clone_from(table);
        course.step(after, choice, &mut |_| {});
        let progress = |counters: &[Counter]| -> i64 {
            counters.iter().map(|counter| i64::from(counter.place)).sum()
        };
        let own = progress(after.counters_of(course, seat));
        let gives_win = choice.gift.is_some_and(|gift| after.has_finished(course, gift.to.seat));
        let merit =
            (after.has_finished(course, seat), !gives_win, 2 * own - progress(&after.counters));
        if merit > best.1 {
            best = (index, merit);
        }
    }
    best.0
}
