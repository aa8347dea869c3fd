//! `strategy="best"`: the values of the solved game, or of the nearest one that can be solved.

use std::sync::Arc;

use super::budget;
use super::budget::check_moves;
use super::distribution::Unit;
use super::four_counters::FourCounters;
use super::lone;
use super::model::check_covered;
use super::pairs::Pair;
use super::quickest::{Quickest, ROUNDING};
use super::solver::{MAX_SOLVED_MEAN, Solution};
use super::threats::Threats;
use crate::error::{Error, Result};
use crate::memory::TryGrow;
use crate::monitor::Monitor;
use crate::require;
use crate::snakes::model::chain::State;
use crate::snakes::model::state::GameState;
use crate::snakes::model::step::{Choice, StepEvent};
use crate::snakes::model::track::Counter;
use crate::snakes::strategy::Strategy;
use crate::snakes::{Track, ValidTrack};
use crate::work_meter::WorkMeter;

/// About how far luck moves a lead in a game with hits, as a share of the turns left to both.
const LUCK: f64 = 0.6;

/// What two counters that can hit others play for. In any other game, both play alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Winning,
    FewestTurns,
}

/// What the values are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// The roller's chance of winning, a shared win split evenly, or under `play_on` of taking the
    /// best place that is free. Higher is better.
    WinChance,
    /// The turns that the roller needs after this one. Lower is better.
    ExpectedTurns,
}

impl Measure {
    pub fn name(self) -> &'static str {
        match self {
            Self::WinChance => "win_chance",
            Self::ExpectedTurns => "expected_turns",
        }
    }
}

#[derive(Debug)]
enum Values {
    /// Split dice between two players with a counter each.
    Duel(Solution),
    TwoCounters(Solution),
    /// The turns that one counter needs from each state, where pairs are too many to solve.
    Lone(Vec<f64>),
    Table(Quickest),
}

#[derive(Clone, Debug)]
pub struct BestPlay {
    values: Arc<Values>,
    measure: Measure,
    exact: bool,
    /// Set where two counters play to win. Chances are estimated from these and the turns needed.
    threats: Option<Arc<Threats>>,
    /// As much of such a game for two as is solved.
    perfect: Option<Arc<FourCounters>>,
}

impl BestPlay {
    /// For games from the start. Any other needs [`covering`](Self::covering).
    pub fn solve(track: &ValidTrack, players: usize, aim: Aim, monitor: &Monitor) -> Result<Self> {
        require!(track.properties().has_choices, "these rules leave best play nothing to choose");
        let (rules, budget) = (track.rules(), &mut budget::meter(monitor));
        let solved = Self::for_pairs(track, players, &[], budget);
        let mut best_play = Self::or_estimated(solved, track, monitor)?;
        let has_rivals = rules.counters == 2 && !rules.split_dice && rules.hits() && players > 1;
        if aim == Aim::Winning && has_rivals {
            best_play.measure = Measure::WinChance;
            best_play.threats = Some(Arc::new(Threats::new(track, &mut budget::meter(monitor))?));
            if players == 2 {
                best_play.perfect = FourCounters::quickly(track, &[], monitor)?.map(Arc::new);
            }
        }
        Ok(best_play)
    }

    /// Best play for the rest of this game, in which a counter may have been put anywhere.
    pub fn covering(
        self: &Arc<Self>,
        track: &Track,
        state: &GameState,
        monitor: &Monitor,
    ) -> Result<Arc<Self>> {
        if let Values::Table(quickest) = &*self.values
            && let roller = State::in_game(state, state.current)
            && quickest.needs(roller).is_none()
        {
            let budget = &mut budget::meter(monitor);
            return Self::for_table(track, state.players(), &[roller], budget).map(Arc::new);
        }
        let (Values::TwoCounters(solution) | Values::Duel(solution)) = &*self.values else {
            return Ok(self.clone());
        };
        let solved = match unsolved_pairs(solution, track, state) {
            Ok(more) if more.is_empty() => return Ok(self.clone()),
            more => more.and_then(|more| self.with_pairs(track, &more, monitor)),
        };
        let Self { values, exact, .. } = Self::or_estimated(solved, track, monitor)?;
        let mut covering = Self { values, exact, ..Self::clone(self) };
        if self.perfect.as_ref().is_some_and(|perfect| !perfect.knows(state)) {
            covering.perfect =
                FourCounters::quickly(track, &state.counters, monitor)?.map(Arc::new);
        }
        Ok(Arc::new(covering))
    }

    fn or_estimated(solved: Result<Self>, track: &Track, monitor: &Monitor) -> Result<Self> {
        match solved {
            // How much memory there is must not decide how a seeded game is played.
            Err(Error::TooLargeToSolve(_)) if !track.properties().has_table => {}
            solved => return solved,
        }
        let turns = lone::means(track, Unit::Turns, &mut budget::meter(monitor))?;
        Ok(Self::with(track, Values::Lone(turns), false))
    }

    /// For one player with two counters or two with split dice, with no falling back on estimates.
    /// It covers games from the start and from each of `origins`, and can be a best reply.
    pub fn solve_exactly(
        track: &Track,
        origins: &[Pair],
        against: Option<Strategy>,
        monitor: &Monitor,
    ) -> Result<Self> {
        // In two steps, so that the values of ordinary play match those of `solve` bit for bit.
        let solution = Solution::new(track, &[], against, &mut budget::meter(monitor))?;
        Self::of_pairs(track, solution, true).with_pairs(track, origins, monitor)
    }

    fn with_pairs(&self, track: &Track, more: &[Pair], monitor: &Monitor) -> Result<Self> {
        let budget = &mut budget::meter(monitor);
        let values = match &*self.values {
            Values::Duel(solution) => Values::Duel(solution.with(track, more, budget)?),
            Values::TwoCounters(solution) => {
                Values::TwoCounters(solution.with(track, more, budget)?)
            }
            Values::Lone(_) | Values::Table(_) => unreachable!("these are not solved for pairs"),
        };
        Ok(Self { values: values.into(), ..self.clone() })
    }

    pub(super) fn for_pairs(
        track: &Track,
        players: usize,
        origins: &[Pair],
        budget: &mut WorkMeter,
    ) -> Result<Self> {
        if track.properties().has_table {
            let roller = |&Pair { counters, streak, before_turn, .. }: &Pair| State {
                counter: counters[0],
                streak,
                before_turn: before_turn.map(|it| it[0]),
            };
            let origins: Vec<State> = origins.iter().map(roller).collect();
            return Self::for_table(track, players, &origins, budget);
        }
        let solution = Solution::new(track, origins, None, budget)?;
        Ok(Self::of_pairs(track, solution, check_covered(track.rules(), players).is_ok()))
    }

    fn of_pairs(track: &Track, solution: Solution, exact: bool) -> Self {
        let values = if track.rules().counters == 2 { Values::TwoCounters } else { Values::Duel };
        Self::with(track, values(solution), exact)
    }

    pub(super) fn for_table(
        track: &Track,
        players: usize,
        origins: &[State],
        budget: &mut WorkMeter,
    ) -> Result<Self> {
        let values = Values::Table(Quickest::new(track, origins, budget)?);
        Ok(Self::with(track, values, players == 1 || !track.properties().players_interact))
    }

    fn with(track: &Track, values: Values, exact: bool) -> Self {
        let split = track.rules().split_dice;
        let measure = if split { Measure::WinChance } else { Measure::ExpectedTurns };
        Self { values: values.into(), measure, exact, threats: None, perfect: None }
    }

    pub fn measure(&self) -> Measure {
        self.measure
    }

    /// Whether this very game was solved from here on. If not, the values are estimates.
    pub fn is_exact(&self, state: &GameState) -> bool {
        self.exact || self.perfect_from(state).is_some()
    }

    /// Whether two counters mind their rivals', and play to win.
    pub fn minds_rivals(&self) -> bool {
        self.threats.is_some()
    }

    #[inline]
    fn perfect_from(&self, state: &GameState) -> Option<&FourCounters> {
        self.perfect.as_deref().filter(|perfect| perfect.chance(state, state.current).is_some())
    }

    /// The turns still needed or the roller's chance. NaN for a pair that was not solved.
    pub fn value_before_roll(&self, track: &Track, pair: &Pair) -> f64 {
        match (&*self.values, pair.counters.map(|counter| track.is_home(counter))) {
            (Values::TwoCounters(_), [true, true]) | (Values::Duel(_), [false, true]) => 0.0,
            (Values::Duel(_), [true, false]) => 1.0,
            (Values::TwoCounters(solution) | Values::Duel(solution), _) => {
                solution.exact_value(pair).unwrap_or(f64::NAN)
            }
            (Values::Lone(_) | Values::Table(_), _) => f64::NAN,
        }
    }

    /// The index of the best choice. Values that differ only by rounding go to the first listed.
    pub fn pick(
        &self,
        track: &Track,
        state: &GameState,
        choices: &[Choice],
        scratch: &mut GameState,
    ) -> usize {
        if choices.len() < 2 {
            return 0;
        }
        let (mut best, mut to_beat, mut rolls_to_beat) = (0, f64::NEG_INFINITY, 0.0);
        for (index, &choice) in choices.iter().enumerate() {
            let value = self.value(track, state, choice, scratch);
            let (score, margin) = match self.measure {
                Measure::WinChance => (value, ROUNDING),
                Measure::ExpectedTurns => (-value, ROUNDING * (1.0 + value)),
            };
            let rolls = self.needs(scratch, state.current).map_or(0.0, |(_, rolls)| rolls);
            if score > to_beat || rolls < rolls_to_beat && score + 2.0 * margin >= to_beat {
                (best, to_beat, rolls_to_beat) = (index, score + margin, rolls * (1.0 - ROUNDING));
            }
        }
        best
    }

    /// Under a table of moves, the turns and the rolls that a seat needs.
    #[inline]
    fn needs(&self, state: &GameState, seat: usize) -> Option<(f64, f64)> {
        let Values::Table(quickest) = &*self.values else { return None };
        quickest.needs(State::in_game(state, seat))
    }

    /// What playing a choice is worth to the roller, in the game's [`Measure`]. It means nothing
    /// in a state that is not [covered](Self::covering).
    pub fn value(
        &self,
        track: &Track,
        state: &GameState,
        choice: Choice,
        scratch: &mut GameState,
    ) -> f64 {
        let (seat, mut again, mut misses) = (state.current, false, false);
        scratch.clone_from(state);
        track.step(scratch, choice, &mut |step_event| match step_event {
            StepEvent::RollsAgain { .. } => again = true,
            StepEvent::WillMiss { seat: whose, .. } => misses |= whose == seat,
            _ => {}
        });
        let is_placed = |seat: usize| scratch.seats[seat].rank > 0;
        match self.measure {
            Measure::WinChance if is_placed(seat) => 1.0,
            Measure::WinChance if choice.gift.is_some_and(|gift| is_placed(gift.to.seat)) => 0.0,
            // An estimate is never weighed against a solved chance, since it is only roughly to scale.
            Measure::WinChance => (self.perfect_from(state))
                .and_then(|perfect| perfect.chance(scratch, seat))
                .unwrap_or_else(|| self.win_chance(track, scratch, seat)),
            Measure::ExpectedTurns => {
                let turns = self.turns_needed(track, scratch, seat) + f64::from(u8::from(misses));
                (turns - f64::from(u8::from(again))).max(0.0)
            }
        }
    }

    /// A turn that is under way counts as one.
    #[inline]
    fn turns_needed(&self, track: &Track, state: &GameState, seat: usize) -> f64 {
        match &*self.values {
            _ if state.has_finished(track, seat) => 0.0,
            Values::Table(_) => self.needs(state, seat).map_or(f64::INFINITY, |(turns, _)| turns),
            Values::Lone(turns) => {
                let counters = state.counters_of(track, seat).iter();
                counters.map(|&counter| turns[lone::number(State::of(counter))]).sum()
            }
            Values::TwoCounters(solution) | Values::Duel(solution) => {
                let pair = Pair::at(state, [2 * seat, 2 * seat + 1], seat == state.current);
                solution.value(&pair, false).unwrap_or(f64::INFINITY)
            }
        }
    }

    /// Against several rivals, the odds against beating each are added up.
    #[inline]
    fn win_chance(&self, track: &Track, state: &GameState, seat: usize) -> f64 {
        if state.over {
            let won = state.winners(track).any(|winner| winner == seat);
            return if won { 1.0 / state.winners(track).count() as f64 } else { 0.0 };
        }
        let rivals = (0..state.players()).filter(|&at| at != seat && state.seats[at].rank == 0);
        let against =
            rivals.map(|rival| 1.0 / self.chance_against(track, state, seat, rival) - 1.0);
        1.0 / (1.0 + against.sum::<f64>())
    }

    #[inline]
    fn chance_against(&self, track: &Track, state: &GameState, seat: usize, rival: usize) -> f64 {
        let is_done = |at: usize| {
            let to_play = at == state.current || state.seats[at].owed_turn;
            state.closing && (state.has_finished(track, at) || !to_play)
        };
        let wait = |at: usize| (is_done(at), at < state.current, at);
        let [first, second] = if wait(seat) < wait(rival) { [seat, rival] } else { [rival, seat] };
        let first_wins = if is_done(second) && !state.has_finished(track, second) {
            1.0
        } else if is_done(first) {
            let lead =
                i64::from(state.counters[first].place) - i64::from(state.counters[second].place);
            (1 + lead.signum()) as f64 / 2.0
        } else if let Values::Duel(solution) = &*self.values {
            let pair = Pair::at(state, [first, second], first == state.current);
            solution.value(&Pair { closing: is_done(second), ..pair }, first != seat).unwrap_or(0.5)
        } else if let Some(threats) = &self.threats {
            // Rolling first is worth half a turn. A square root, unlike an exponential, rounds
            // alike on every machine.
            let [ours, theirs] = [first, second].map(|at| {
                let missed = f64::from(u8::from(state.seats[at].misses_turn));
                self.turns_needed(track, state, at).min(MAX_SOLVED_MEAN) + missed
            });
            let [own, other] = [first, second].map(|at| state.counters_of(track, at));
            let lead = theirs - ours + 0.5 + threats.between(own, other);
            let spread = LUCK * (ours + theirs);
            0.5 + 0.5 * lead / (lead * lead + spread * spread).sqrt()
        } else {
            // No duel was solved. Rolling first is worth half a turn, and the cube is a fair
            // match for how a lead in turns becomes a chance of winning.
            let [ours, theirs] = [first, second].map(|at| self.turns_needed(track, state, at));
            let ratio = ours.min(f64::MAX) / (theirs.min(f64::MAX) + 0.5);
            1.0 / (1.0 + ratio * ratio * ratio)
        };
        (if first == seat { first_wins } else { 1.0 - first_wins }).clamp(0.0, 1.0)
    }
}

/// The unsolved pairs from which every position that this game can reach follows.
fn unsolved_pairs(solution: &Solution, track: &Track, state: &GameState) -> Result<Vec<Pair>> {
    let is_duel = track.rules().counters == 1;
    let is_unsolved = |pair: &Pair| solution.exact_value(pair).is_none();
    let pair_of =
        |both: [Counter; 2]| Pair { closing: is_duel && track.is_home(both[1]), ..Pair::of(both) };

    let playing = (0..state.players()).filter(|&seat| state.seats[seat].rank == 0);
    let slots = playing.flat_map(|seat| state.slots(track, seat));
    let mut unsolved: Vec<Counter> = slots
        .flat_map(|slot| [state.counters.get(slot), state.before_turn.get(slot)])
        .flatten()
        .copied()
        .filter(|&counter| is_unsolved(&pair_of([track.start(), counter])))
        .collect();
    unsolved.sort_unstable_by_key(|counter| counter.place);
    unsolved.dedup();

    // Gifts and captures can pair an unsolved counter with any other.
    let mut pairs = Vec::new();
    check_moves(2 * unsolved.len() * (solution.counters().len() + unsolved.len()))?;
    for &counter in &unsolved {
        for &other in solution.counters().iter().chain(&unsolved) {
            let orders = [[counter, other], [other, counter]].into_iter();
            pairs.try_extend(
                orders.filter(|both| !is_duel || !track.is_home(both[0])).map(pair_of),
            )?;
        }
    }

    // `Game.place` can also leave a turn in a state that no dice lead to. Larger games with split
    // dice reach such states anyway, and value them as if the turn were beginning.
    let seat = state.current;
    let slots = match (track.rules().split_dice, state.counters.len()) {
        (false, _) => Some([2 * seat, 2 * seat + 1]),
        (true, 2) if is_duel => Some([seat, 1 - seat]),
        (true, _) => None,
    };
    let turn = slots.map(|slots| Pair { closing: state.closing, ..Pair::at(state, slots, true) });
    pairs.try_extend(turn.filter(is_unsolved))?;
    Ok(pairs)
}
