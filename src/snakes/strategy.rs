//! How a computer player chooses.

use std::fmt;
use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::Arc;

use super::analysis::{Aim, BestPlay};
use super::model::chain::{Alone, State};
use super::model::state::GameState;
use super::model::step::{Choice, Piece};
use super::model::track::{Counter, Place, Track};
use super::policy::Policy;
use crate::dice::{Throw, Xoshiro};
use crate::error::Result;
use crate::monitor::Monitor;

/// Returns the index of one of the choices.
pub type Chooser = dyn Fn(Decision) -> Result<usize> + Send + Sync;

#[derive(Clone)]
pub enum Strategy {
    Random,
    Greedy,
    Best(Arc<BestPlay>),
    Policy(Arc<Policy>),
    Custom(Arc<Chooser>),
}

/// Strategies that hold data are equal only if they share it.
impl PartialEq for Strategy {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Best(ours), Self::Best(theirs)) => Arc::ptr_eq(ours, theirs),
            (Self::Policy(ours), Self::Policy(theirs)) => Arc::ptr_eq(ours, theirs),
            (Self::Custom(ours), Self::Custom(theirs)) => Arc::ptr_eq(ours, theirs),
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

impl fmt::Debug for Strategy {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        std::mem::discriminant(self).fmt(out)
    }
}

/// A strategy for work on many boards, which solves best play for each.
#[derive(Clone, Debug, PartialEq)]
pub enum Plan {
    Given(Strategy),
    Solve(Aim),
}

impl Plan {
    pub fn given(&self) -> Option<&Strategy> {
        match self {
            Self::Given(strategy) => Some(strategy),
            Self::Solve(_) => None,
        }
    }
}

/// A roll that waits for a choice.
#[derive(Clone, Copy)]
pub struct Decision<'a> {
    pub track: &'a Track,
    pub state: &'a GameState,
    pub faces: &'a [u32],
    pub choices: &'a [Choice],
}

impl Strategy {
    /// The strategy, ready for the rest of a game that may not have come from the start.
    pub fn covering(&self, track: &Track, state: &GameState, monitor: &Monitor) -> Result<Self> {
        match self {
            Self::Best(best_play) => best_play.covering(track, state, monitor).map(Self::Best),
            other => Ok(other.clone()),
        }
    }

    /// Whether its choice depends only on the dice, the run of sixes and two counters: the
    /// roller's two, or with split dice those of the only two players.
    pub fn sees_only_a_pair(&self, track: &Track, players: usize) -> bool {
        let rules = track.rules();
        let is_a_duel = (players, rules.counters) == (2, 1) && !track.properties().moves_cost_turns;
        let is_a_pair = !rules.split_dice || is_a_duel;
        match self {
            Self::Best(best) => {
                is_a_pair && !track.properties().remembers_turn && !best.minds_rivals()
            }
            Self::Policy(policy) => !policy.sees_four(track),
            Self::Random | Self::Greedy | Self::Custom(_) => false,
        }
    }

    /// Whether its option under a table of moves depends only on the throw and its own counter.
    pub fn sees_only_its_counter(&self, track: &Track) -> bool {
        match self {
            Self::Greedy => true,
            Self::Best(_) => !track.properties().remembers_throws,
            Self::Random | Self::Policy(_) | Self::Custom(_) => false,
        }
    }

    #[inline(always)]
    pub fn pick(
        &self,
        decision: Decision,
        luck: &mut Xoshiro,
        scratch: &mut GameState,
    ) -> Result<usize> {
        let Decision { track, state, choices, .. } = decision;
        Ok(match self {
            _ if choices.len() == 1 => 0,
            Self::Random => luck.below(choices.len() as u64) as usize,
            Self::Greedy if track.properties().has_table => nearest_option(decision),
            Self::Greedy => greedy(decision, scratch),
            Self::Best(best_play) => best_play.pick(track, state, choices, scratch),
            Self::Policy(policy) => policy.pick(track, state, choices),
            Self::Custom(choose) => choose(decision)?,
        })
    }
}

/// Asks a strategy what a counter that plays alone would do.
pub struct LonePlayer<'a> {
    track: &'a Track,
    alone: Alone<'a>,
    choices: Vec<Choice>,
    scratch: GameState,
}

impl<'a> LonePlayer<'a> {
    pub fn new(track: &'a Track) -> Self {
        Self { track, alone: Alone::new(track), choices: Vec::new(), scratch: GameState::default() }
    }

    /// The options that the strategy takes, all equally likely.
    pub fn options_taken(
        &mut self,
        strategy: &Strategy,
        from: State,
        throw: Throw,
    ) -> Result<Range<usize>> {
        let (track, state, choices) = (self.track, &*self.alone.set(from), &mut self.choices);
        choices.clear();
        track.add_choices(state, throw, None, choices);
        if *strategy == Strategy::Random {
            return Ok(0..choices.len());
        }
        let decision = Decision { track, state, faces: &[], choices };
        let option = strategy.pick(decision, &mut Xoshiro([1; 4]), &mut self.scratch)?;
        Ok(option..option + 1)
    }
}

/// The first of a table's options that end nearest the goal.
fn nearest_option(Decision { track, state, choices, .. }: Decision) -> usize {
    let from = state.counters[state.current];
    let end = |choice: Choice| track.ruling(from, choice.kept, choice.option).applied_to(from);
    (0..choices.len()).min_by_key(|&index| -track.progress(end(choices[index]).place)).unwrap_or(0)
}

/// Takes a win, avoids giving one, and otherwise gains the most on the opponents.
#[inline(always)]
fn greedy(Decision { track, state, choices, .. }: Decision, scratch: &mut GameState) -> usize {
    let mut best = (0, i64::MIN);
    for (index, &choice) in choices.iter().enumerate() {
        let merit = merit_by_looking(track, state, choice)
            .unwrap_or_else(|| merit_by_playing(track, state, choice, scratch));
        best = select_unpredictable(merit > best.1, (index, merit), best);
    }
    best.0
}

/// One number that orders choices as `greedy` does.
#[inline(always)]
fn merit(wins: bool, gives_win: bool, squares_gained: i64) -> i64 {
    (i64::from(wins) << 50) - (i64::from(gives_win) << 48) + squares_gained
}

fn merit_by_playing(
    track: &Track,
    state: &GameState,
    choice: Choice,
    after: &mut GameState,
) -> i64 {
    let seat = state.current;
    let lead = |state: &GameState| {
        let progress = |counters: &[Counter]| -> i64 {
            counters.iter().map(|counter| track.progress(counter.place)).sum()
        };
        2 * progress(state.counters_of(track, seat)) - progress(&state.counters)
    };
    after.clone_from(state);
    track.step_quietly(after, choice);
    let gives_win = choice.gift.is_some_and(|gift| after.has_finished(track, gift.to.seat));
    merit(after.has_finished(track, seat), gives_win, lead(after) - lead(state))
}

/// `merit_by_playing` without copying the state, which makes greedy seats in a `Batch` or a trace
/// 1.5 times as fast. `None` if the roll is forfeited or a capture could change what the gift does.
/// A test holds it to the step.
#[inline(always)]
fn merit_by_looking(track: &Track, state: &GameState, choice: Choice) -> Option<i64> {
    let moves_interact = track.rules().hits() && choice.gift.is_some();
    let is_forfeited = track.penalty(state.streak, choice.kept).is_some();
    if !track.properties().moves_by_sum || moves_interact || is_forfeited {
        return None;
    }
    let own = Piece { seat: state.current, counter: choice.counter };
    let (rest, wins, mut gained) = look(track, state, own, choice.kept.total);
    if let Some(rest) = rest.filter(|&rest| track.rules().hits() && !track.is_safe(rest)) {
        let rivals = state.others().filter(|&seat| !state.seats[seat].resigned);
        let on_rest = |seat| state.counters_of(track, seat).iter().filter(|at| at.place == rest);
        let victims: usize = rivals.map(|seat| on_rest(seat).count()).sum();
        let from = state.counters_of(track, own.seat)[own.counter].place;
        gained += victims as i64 * (i64::from(rest) - i64::from(track.refuge(from)));
    }
    let (_, gives_win, given) = match choice.gift {
        Some(gift) if !wins => look(track, state, gift.to, gift.roll),
        _ => (None, false, 0),
    };
    Some(merit(wins, gives_win, gained - given))
}

/// Where a roll takes a counter, whether that finishes its player, and the squares that it gains.
#[inline(always)]
fn look(track: &Track, state: &GameState, piece: Piece, roll: u32) -> (Option<Place>, bool, i64) {
    let counters = state.counters_of(track, piece.seat);
    let from = counters[piece.counter];
    let rest = track.advance(from, roll).map(|by| by.rest);
    let to = rest.unwrap_or(from.place);
    let at_large = || counters.iter().filter(|&&at| !track.is_home(at)).count();
    (rest, to >= track.goal() && at_large() == 1, i64::from(to) - i64::from(from.place))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::snakes::model::board::Special;
    use crate::snakes::model::rules::{Finish, ThreeSixes};
    use crate::snakes::{Board, Rules};

    #[test]
    fn looking_at_a_choice_finds_the_merit_that_playing_it_does() {
        let board = Board::new(16, None, vec![(3, 16), (5, 9), (11, 1), (14, 5)]).unwrap();
        let specials = [(7, Special::MissTurn), (9, Special::RollAgain)];
        let boards = [board.with_specials(specials.into()).unwrap(), board];
        let (mut luck, mut scratch) = (Xoshiro::keyed(1, b"one test", 0), GameState::default());
        let (mut choices, mut compared) = (Vec::new(), 0);
        for options in 0..4800 {
            let (counters, split_dice) = [(2, false), (1, true), (2, true)][options / 3 % 3];
            let finish = [Finish::Exact, Finish::Bounce, Finish::Overshoot][options % 3];
            let contact = luck.below(3);
            let rules = Rules {
                counters,
                split_dice,
                capture: contact == 1,
                swap: contact == 2,
                three_sixes: (luck.below(2) == 0).then_some(ThreeSixes::Restart),
                finish,
                start: Some(luck.below(2) as u32),
                last_chance: finish == Finish::Overshoot && counters == 1,
                enter_on: if options % 5 == 0 { vec![2] } else { vec![] },
                play_on: finish != Finish::Overshoot && luck.below(2) == 0,
                ..Rules::default()
            };
            let track = Track::new(&boards[luck.below(2) as usize], &rules).unwrap();
            let mut state = GameState::new(&track, 4);
            while !state.over {
                let faces = [(); 2].map(|()| rules.dice.roll_one(&mut luck));
                track.list_choices(&state, &faces[..rules.dice_per_roll()], &mut choices);
                for &choice in &choices {
                    if let Some(seen) = merit_by_looking(&track, &state, choice) {
                        assert_eq!(seen, merit_by_playing(&track, &state, choice, &mut scratch));
                        compared += 1;
                    }
                }
                let choice = choices[luck.below(choices.len() as u64) as usize];
                track.step_quietly(&mut state, choice);
                if luck.below(30) == 0
                    && !state.over
                    && state.seats[3].rank == 0
                    && !state.has_finished(&track, 3)
                {
                    track.resign(&mut state, 3, &mut |_| {});
                }
            }
        }
        assert!(compared > 100_000);
    }
}
