//! Best play for a pair of counters, by value iteration.

use super::budget::{Forecast, check_moves};
use super::distribution::Unit;
use super::lone;
use super::pairs::{After, Pair, Pairs, Stage};
use crate::dice::Xoshiro;
use crate::error::{Error, Result};
use crate::memory::{TryGrow, collected, filled};
use crate::snakes::Track;
use crate::snakes::model::chain::State;
use crate::snakes::model::track::Counter;
use crate::snakes::strategy::{Decision, Strategy};
use crate::work_meter::WorkMeter;

/// The most choices that value iteration may weigh, over all its sweeps.
pub const MAX_SOLVER_WORK: usize = 5_000_000_000;
/// The most rolls that one counter may need. In a far longer game, a sweep changes so little that
/// the values would seem to have settled.
pub const MAX_SOLVED_MEAN: f64 = 1e6;

/// A *slot* is a place in the vector of scores, which are higher the better for the roller. These
/// first ones are for a game that is over. Then each pair has three: see `slot`.
const LOST: u32 = 0;
const SHARED: u32 = 1;
const WON: u32 = 2;
const FIRST_PAIR: usize = 3;

/// A pair's three slots are its score to the roller, to a player whose turn has just ended, and to
/// a solo player who must also miss the next turn.
fn slot(number: usize, turns_ended: usize) -> usize {
    FIRST_PAIR + 3 * number + turns_ended
}

/// The value of every pair under best play: the roller's chance of beating the other player or,
/// with two counters, the turns still needed, this one included.
#[derive(Debug)]
pub struct Solution {
    pairs: Pairs,
    /// How the opponent plays, if not at best. A pair then has two values: the second is for when
    /// the opponent rolls.
    against: Option<Strategy>,
    values: Vec<f64>,
}

impl Solution {
    pub fn new(
        track: &Track,
        origins: &[Pair],
        against: Option<Strategy>,
        budget: &mut WorkMeter,
    ) -> Result<Self> {
        let mut pairs = Pairs::new(track, origins, 2 * Stage::new(track).rolls(false).len())?;
        let problem = Problem::new(track, &mut pairs, &[], against.as_ref(), budget)?;
        let rolls = lone::means(track, Unit::Rolls, budget)?;
        if rolls[lone::number(State::of(track.start()))] > MAX_SOLVED_MEAN {
            return Err(too_long_to_solve());
        }
        Ok(Self { pairs, against, values: problem.values(budget)? })
    }

    /// Also solves these pairs and all that they lead to. No value that is known changes.
    pub fn with(&self, track: &Track, more: &[Pair], budget: &mut WorkMeter) -> Result<Self> {
        let (mut pairs, against) = (self.pairs.with(more)?, self.against.clone());
        let problem = Problem::new(track, &mut pairs, &self.values, against.as_ref(), budget)?;
        Ok(Self { pairs, against, values: problem.values(budget)? })
    }

    /// The counters of which every pair is solved, ascending.
    pub fn counters(&self) -> &[Counter] {
        self.pairs.counters()
    }

    /// A game of more players can reach a mid-turn pair that two counters alone cannot. It is valued as
    /// if its turn were beginning.
    #[inline]
    pub fn value(&self, pair: &Pair, opponent_rolls: bool) -> Option<f64> {
        let fresh = || Pair { closing: pair.closing, ..Pair::of(pair.counters) };
        let number = self.pairs.find(pair).or_else(|| self.pairs.find(&fresh()))?;
        Some(self.values[state(number, self.against.is_some(), opponent_rolls)])
    }

    #[inline]
    pub fn exact_value(&self, pair: &Pair) -> Option<f64> {
        let number = self.pairs.find(pair)?;
        Some(self.values[state(number, self.against.is_some(), false)])
    }
}

/// A pair's number among the values.
#[inline]
fn state(pair: usize, players_differ: bool, opponent_rolls: bool) -> usize {
    if players_differ { 2 * pair + usize::from(opponent_rolls) } else { pair }
}

struct Problem<'a> {
    solo: bool,
    chances: Vec<f64>,
    /// The values of the first pairs, which lead to none of the rest.
    known: &'a [f64],
    /// For each other pair and roll, the slots that its two choices lead to.
    options: Vec<[u32; 2]>,
}

impl<'a> Problem<'a> {
    fn new(
        track: &Track,
        pairs: &mut Pairs,
        known: &'a [f64],
        against: Option<&Strategy>,
        budget: &mut WorkMeter,
    ) -> Result<Self> {
        let (mut stage, solo) = (Stage::new(track), track.rules().counters == 2);
        let (rolls, each) = (stage.rolls(against.is_some()), 1 + usize::from(against.is_some()));
        let (mut options, mut choices, mut number) = (Vec::new(), Vec::new(), known.len());
        while number < each * pairs.count() {
            check_moves((each * pairs.count() - known.len()) * 2 * rolls.len())?;
            pairs.reserve(2 * rolls.len())?;
            stage.set(&pairs.pair(number / each));
            let opponent = against.filter(|_| number % each == 1);
            for roll in &rolls {
                budget.spend(2 * Stage::COST)?;
                stage.list_choices(roll, &mut choices);
                if let Some(strategy) = opponent {
                    let decision =
                        Decision { track, state: &stage.state, faces: &[], choices: &choices };
                    let pick = match strategy {
                        // Either die is as likely to be the first.
                        Strategy::Random => 0,
                        _ => strategy.pick(decision, &mut Xoshiro([1; 4]), &mut stage.scratch)?,
                    };
                    choices.swap(0, pick);
                    choices.truncate(1);
                }
                let mut slots = choices.iter().map(|&choice| {
                    let played = stage.play(choice);
                    match played.after {
                        After::Over { roller_wins: false, .. } => LOST,
                        After::Over { other_wins: true, .. } => SHARED,
                        After::Over { .. } => WON,
                        After::Play { pair, other_to_roll } => {
                            let handed_over = if solo { played.ends_turn } else { other_to_roll };
                            let misses = usize::from(solo && played.misses_turn);
                            let opponent_rolls = opponent.is_some() != other_to_roll;
                            let next = state(pairs.number(pair), against.is_some(), opponent_rolls);
                            slot(next, usize::from(handed_over) + misses) as u32
                        }
                    }
                });
                let first = slots.next().unwrap_or(WON);
                options.try_push([first, slots.next().unwrap_or(first)])?;
            }
            number += 1;
        }
        let chances = rolls.iter().map(|roll| roll.chance).collect();
        Ok(Self { solo, chances, known, options })
    }

    fn count(&self) -> usize {
        self.known.len() + self.options.len() / self.chances.len()
    }

    /// The number and options of each pair to be solved, those nearest the goal first.
    fn by_pair(&self) -> impl Iterator<Item = (usize, &[[u32; 2]])> {
        (self.known.len()..self.count()).zip(self.options.chunks_exact(self.chances.len())).rev()
    }

    #[inline]
    fn set_score(&self, scores: &mut [f64], number: usize, score: f64) {
        let at = slot(number, 0);
        scores[at] = score;
        scores[at + 1] = if self.solo { score - 1.0 } else { 1.0 - score };
        scores[at + 2] = score - 2.0;
    }

    /// A game between two players that never ends counts as shared.
    fn first_scores(&self, budget: &mut WorkMeter) -> Result<Vec<f64>> {
        let slots = slot(self.count(), 0);
        if !self.solo {
            let mut scores = filled(0.5, slots)?;
            (scores[LOST as usize], scores[WON as usize]) = (0.0, 1.0);
            return Ok(scores);
        }
        // Keep the pairs that can finish without risking one that cannot, until none drops out.
        let mut safe = filled(true, slots)?;
        loop {
            let mut finishes = collected((0..slots).map(|slot| slot < FIRST_PAIR))?;
            for (number, value) in self.known.iter().enumerate() {
                finishes[slot(number, 0)..slot(number + 1, 0)].fill(value.is_finite());
            }
            let mut growing = true;
            while std::mem::take(&mut growing) {
                for (number, options) in self.by_pair() {
                    budget.spend(options.len())?;
                    let at = slot(number, 0);
                    if !finishes[at]
                        && options.iter().all(|two| two.iter().any(|&to| safe[to as usize]))
                        && options.as_flattened().iter().any(|&to| finishes[to as usize])
                    {
                        finishes[at..slot(number + 1, 0)].fill(true);
                        growing = true;
                    }
                }
            }
            if finishes == safe {
                return collected(
                    safe.iter().map(|&safe| if safe { -1.0 } else { -f64::INFINITY }),
                );
            }
            safe = finishes;
        }
    }

    fn values(&self, budget: &mut WorkMeter) -> Result<Vec<f64>> {
        const SETTLED: f64 = 2e-15;
        /// With two players, rounding errors of up to about this size can oscillate for ever.
        const NOISE: f64 = 1e-10;
        let mut scores = self.first_scores(budget)?;
        for (number, &value) in self.known.iter().enumerate() {
            self.set_score(&mut scores, number, if self.solo { -value } else { value });
        }
        let mut forecast = Forecast::new(MAX_SOLVER_WORK / (2 * self.options.len()).max(1000));
        let (mut sweep, mut least_change, mut improved_at) = (0, f64::INFINITY, 0);
        loop {
            let (mut change, mut largest) = (0.0_f64, 1.0_f64);
            for (number, options) in self.by_pair() {
                budget.spend(2 * options.len())?;
                let at = slot(number, 0);
                if scores[at].is_infinite() {
                    continue;
                }
                let mut score = 0.0;
                for (two, chance) in options.iter().zip(&self.chances).rev() {
                    let [first, second] = two.map(|to| scores[to as usize]);
                    score += chance * if second > first { second } else { first };
                }
                (change, largest) = (change.max((score - scores[at]).abs()), largest.max(-score));
                self.set_score(&mut scores, number, score);
            }
            sweep += 1;
            // The first sweep only fills in the slots for an ended turn, so no change proves
            // nothing.
            if sweep == 1 && change <= SETTLED {
                continue;
            }
            if change < least_change {
                (least_change, improved_at) = (change, sweep);
            }
            let stalled = sweep > 50 + improved_at + improved_at / 8;
            if change <= largest * if stalled { NOISE } else { SETTLED } {
                return collected((0..self.count()).map(|number| scores[slot(number, 0)].abs()));
            }
            if !forecast.is_hopeful(change / largest) {
                return Err(too_long_to_solve());
            }
        }
    }
}

fn too_long_to_solve() -> Error {
    Error::TooLargeToSolve(format!(
        "these games are too long to solve for best play: the limits are a mean of \
         {MAX_SOLVED_MEAN} rolls for one counter and {MAX_SOLVER_WORK} choices weighed"
    ))
}
