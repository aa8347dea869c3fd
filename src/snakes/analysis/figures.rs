//! The exact figures of one game, each worked out when it is first asked for.

use std::ops::Deref;
use std::sync::OnceLock;

use super::budget;
use super::budget::{MAX_LENGTH, too_long};
use super::distribution::{Distribution, Unit};
use super::graph::Graph;
use super::model::{Model, States, check_covered};
use super::places::Places;
use super::quick::{self, Means};
use super::race::Tally;
use super::solo::Solo;
use super::system::System;
use super::{joint, lone, moments, total_rolls, walk};
use crate::error::Result;
use crate::memory::{collected, filled};
use crate::monitor::Monitor;
use crate::require;
use crate::snakes::Track;
use crate::snakes::model::chain::State;
use crate::snakes::model::state::GameState;
use crate::snakes::model::track::{Counter, Move};
use crate::snakes::strategy::{Plan, Strategy};
use crate::work_meter::WorkMeter;

/// Sums stop once the chance that the game is still going falls to this.
pub const TAIL: f64 = 1e-15;

/// Where moves end, before any jump.
#[derive(Clone, Debug, PartialEq)]
pub struct Traffic {
    /// The expected number in a game, by printed square.
    pub landings: Vec<f64>,
    pub snake_rate: f64,
    pub ladder_rate: f64,
}

/// `T` is a `&Track` or a `ValidTrack`. All arithmetic is `+ - * /` and `sqrt` in a fixed order, so
/// every machine gets the same bits.
#[derive(Debug)]
pub struct Analysis<T> {
    track: T,
    players: usize,
    tail: f64,
    /// The means of a solo game that `quick` can solve. Only then does `model` start out empty.
    quick: Option<Means>,
    model: OnceLock<Model>,
    system: OnceLock<System>,
    tally: OnceLock<Tally>,
    rolls: OnceLock<Distribution>,
    /// These two are for a game that is played on, whose `tally` only says who comes first.
    places: OnceLock<Places>,
    turns: OnceLock<Distribution>,
}

impl<T: Deref<Target = Track>> Analysis<T> {
    pub fn new(track: T, players: usize, monitor: &Monitor) -> Result<Self> {
        check_covered(track.rules(), players)?;
        if players == 1
            && let Some(means) = quick::means(&track)
        {
            return Ok(Self::with(track, players, Some(means), OnceLock::new()));
        }
        let state = GameState::new(&track, players);
        Self::from_table(track, &state, monitor)
    }

    /// A whole game with a strategy for each seat.
    pub fn from_start(track: T, seats: &[Plan], monitor: &Monitor) -> Result<Self> {
        if !track.properties().has_choices {
            return Self::new(track, seats.len(), monitor);
        }
        let state = GameState::new(&track, seats.len());
        Self::with_strategies(track, &state, seats, monitor)
    }

    /// The rest of a game in which seat 0 is to roll and nobody has resigned or finished.
    pub fn from_table(track: T, state: &GameState, monitor: &Monitor) -> Result<Self> {
        Self::with_strategies(track, state, &[], monitor)
    }

    /// The same with a strategy for each seat. Where there are exact answers, every aim plays alike.
    pub fn with_strategies(
        track: T,
        state: &GameState,
        strategies: &[Plan],
        monitor: &Monitor,
    ) -> Result<Self> {
        let budget = &mut budget::meter(monitor);
        let model = Model::with_strategies(&track, state, strategies, budget)?;
        // Validation has already answered for a lone counter that leaves the start.
        let at_start = state.counters.iter().all(|&counter| counter == track.start());
        if !at_start || !matches!(model.states, States::Lone { .. }) {
            let (players, properties) = (state.players(), track.properties());
            let finishers = match &model.states {
                // One player's turn that never ends would hold up all the others.
                States::Solo(..) if properties.moves_earn_rolls => players,
                _ if track.rules().plays_on(players) => players - 1,
                _ => 1,
            };
            model.check_ends(finishers, budget)?;
        }
        Ok(Self::with(track, state.players(), None, model.into()))
    }

    fn with(track: T, players: usize, quick: Option<Means>, model: OnceLock<Model>) -> Self {
        let (system, tally, rolls, places, turns) = Default::default();
        Self { track, players, tail: TAIL, quick, model, system, tally, rolls, places, turns }
    }

    /// Stops sums at another tail than [`TAIL`]: a larger one is rougher and quicker.
    pub fn with_tail(self, tail: f64) -> Self {
        Self { tail, ..self }
    }

    pub fn track(&self) -> &Track {
        &self.track
    }

    /// How a counter that plays alone makes its choices: as seat 0 does.
    pub fn lone_strategy(&self) -> &Strategy {
        match self.model.get().map(|model| &model.states) {
            Some(States::Solo(_, strategy)) => strategy,
            Some(States::Pairs(joint)) => joint.strategy(0),
            Some(States::Lone { .. }) | None => &Strategy::Greedy,
        }
    }

    pub fn mean(&self, unit: Unit, monitor: &Monitor) -> Result<f64> {
        if let Some(means) = self.quick {
            return Ok(if unit == Unit::Rolls { means.rolls } else { means.turns });
        }
        let budget = &mut budget::meter(monitor);
        let model @ Model { graph, .. } = self.model(budget)?;
        if let Some(origin) = model.solo_origin() {
            let means = moments::means(graph, self.system(budget)?, unit, budget)?;
            return moments::finite(means[origin]);
        }
        let unit = self.simplest_unit(unit);
        if unit == Unit::Turns && self.plays_on() {
            return Ok(self.places(monitor)?.mean_turns);
        }
        if unit != Unit::Rolls {
            return Ok(self.distribution(unit, monitor)?.mean());
        }
        let visits = self.tally_to_the_end(monitor)?.visits.iter().enumerate();
        Ok(visits.map(|(at, visits)| visits * graph.expect(at, |edge| edge.rolls.into())).sum())
    }

    pub fn std(&self, unit: Unit, monitor: &Monitor) -> Result<f64> {
        let budget = &mut budget::meter(monitor);
        let model = self.model(budget)?;
        match model.solo_origin() {
            Some(at) => moments::std(&model.graph, self.system(budget)?, at, unit, budget),
            None => Ok(self.distribution(unit, monitor)?.std()),
        }
    }

    pub fn distribution(&self, unit: Unit, monitor: &Monitor) -> Result<&Distribution> {
        let budget = &mut budget::meter(monitor);
        let Model { graph, starts, .. } = self.model(budget)?;
        match self.simplest_unit(unit) {
            Unit::Rounds => Ok(&self.tally_to_the_end(monitor)?.rounds),
            Unit::Turns if self.plays_on() => {
                cached(&self.turns, || self.places(monitor)?.turns(starts, budget))
            }
            Unit::Turns => Ok(&self.tally(monitor)?.turns),
            Unit::Rolls if self.plays_on() => cached(&self.rolls, || {
                self.places(monitor)?.lengths(starts, budget, total_rolls::rounds(graph, starts)?)
            }),
            Unit::Rolls => cached(&self.rolls, || {
                if starts.seats.len() == 1 {
                    self.check_length(self.estimate_steps(unit, budget)?, 1.0, budget)?;
                    return walk::rolls(graph, starts.origins[0].state, self.tail, budget);
                }
                let turns = match self.track.properties().has_choices {
                    true => self.tally(monitor)?.rounds.pmf.len() as f64,
                    false => self.estimate_steps(Unit::Turns, budget)?,
                };
                // So many turns can have taken about this many different numbers of rolls.
                self.check_length(turns, 4.0 * turns.sqrt(), budget)?;
                total_rolls::distribution(graph, starts, self.tail, budget)
            }),
        }
    }

    pub fn win_rates(&self, monitor: &Monitor) -> Result<Vec<f64>> {
        if self.players == 1 {
            return Ok(vec![1.0]);
        }
        let wins = &self.tally(monitor)?.wins;
        let total: f64 = wins.iter().sum();
        Ok(wins.iter().map(|wins| wins / total).collect())
    }

    /// Seat by seat, the chance of each place. Two who share a win share the two places.
    pub fn place_rates(&self, monitor: &Monitor) -> Result<Vec<f64>> {
        if self.plays_on() {
            return collected(self.places(monitor)?.rates.iter().copied());
        }
        require!(self.players <= 2, "these games end at the first finish: use Rules(play_on=True)");
        Ok(match self.win_rates(monitor)?[..] {
            [first, second] => vec![first, second, second, first],
            _ => vec![1.0],
        })
    }

    pub fn traffic(&self, monitor: &Monitor) -> Result<Traffic> {
        let (track, budget) = (self.track(), &mut budget::meter(monitor));
        let rolls = self.mean(Unit::Rolls, monitor)?;
        let model = self.model(budget)?;
        let visits = match model.solo_origin() {
            Some(origin) => &self.system(budget)?.visits(&model.graph, origin, budget)?,
            None => &self.tally_to_the_end(monitor)?.visits,
        };
        let mut landings = filled(0.0, track.goal() as usize + 1)?;
        let (mut down, mut up) = (0.0, 0.0);
        let land = &mut |by: Move, times: f64| {
            landings[track.entry(by.landing)] += times;
            if let Some(climbs) = track.climbs(by) {
                *(if climbs { &mut up } else { &mut down }) += times;
            }
        };
        match &model.states {
            States::Lone { mid_turn } => lone::landings(track, *mid_turn, visits, budget, land)?,
            States::Solo(solo, _) => solo.landings(track, visits, budget, land)?,
            States::Pairs(joint) => joint.landings(track, visits, budget, land)?,
        }
        Ok(Traffic { landings, snake_rate: down / rolls, ladder_rate: up / rolls })
    }

    /// The rolls that one counter, playing alone, needs from each printed square.
    /// Entry 0 is for off the board, at whichever end that is.
    pub fn rolls_left(&self, monitor: &Monitor) -> Result<Vec<f64>> {
        let (track, budget) = (self.track(), &mut budget::meter(monitor));
        self.with_lone_system(budget, |graph, system, node, budget| {
            let means = moments::means(graph, system, Unit::Rolls, budget)?;
            moments::finite(means[node(track.start())])?;
            let from =
                |place| if place < track.goal() { means[node(track.placed(place))] } else { 0.0 };
            collected((0..=track.goal()).map(|at| from(track.place(at.into()).unwrap_or(0))))
        })
    }

    fn plays_on(&self) -> bool {
        self.track.rules().plays_on(self.players)
    }

    /// Turns in place of rolls, where every turn is one roll.
    fn simplest_unit(&self, unit: Unit) -> Unit {
        let differ = self.track.rules().extra_turn || self.track.properties().moves_change_turns();
        if unit == Unit::Rolls && !differ { Unit::Turns } else { unit }
    }

    fn tally_to_the_end(&self, monitor: &Monitor) -> Result<&Tally> {
        if self.plays_on() { Ok(&self.places(monitor)?.tally) } else { self.tally(monitor) }
    }

    fn places(&self, monitor: &Monitor) -> Result<&Places> {
        cached(&self.places, || {
            let budget = &mut budget::meter(monitor);
            let Model { graph, starts, .. } = self.model(budget)?;
            let rounds = self.estimate_steps(Unit::Turns, budget)?;
            self.check_length(rounds, 1.0, budget)?;
            budget.foresee(rounds * (self.players as f64).powi(3) / 6.0)?;
            Places::new(graph, starts, self.tail, budget)
        })
    }

    fn model(&self, budget: &mut WorkMeter) -> Result<&Model> {
        cached(&self.model, || Model::new(&self.track, &GameState::new(&self.track, 1), budget))
    }

    fn system(&self, budget: &mut WorkMeter) -> Result<&System> {
        cached(&self.system, || System::new(&self.model(budget)?.graph, budget))
    }

    /// `work` is also given the node of each counter whose turn is beginning.
    fn with_lone_system<R>(
        &self,
        budget: &mut WorkMeter,
        work: impl FnOnce(&Graph, &System, &dyn Fn(Counter) -> usize, &mut WorkMeter) -> Result<R>,
    ) -> Result<R> {
        let (Model { graph, states, .. }, track) = (self.model(budget)?, self.track());
        let numbered = &|counter| lone::number(State::of(counter));
        match states {
            States::Lone { .. } => work(graph, self.system(budget)?, numbered, budget),
            States::Solo(solo, _) => {
                work(graph, self.system(budget)?, &|at| solo.node(State::of(at), 0), budget)
            }
            States::Pairs(joint) if track.properties().has_table => {
                let solo = Solo::following(track, &[], &[joint.strategy(0).clone()], budget)?;
                let graph = &solo.graph(budget)?;
                work(graph, &System::new(graph, budget)?, &|at| solo.node(State::of(at), 0), budget)
            }
            States::Pairs(_) => {
                let graph = &lone::graph(track, None, budget)?;
                work(graph, &System::new(graph, budget)?, numbered, budget)
            }
        }
    }

    fn tally(&self, monitor: &Monitor) -> Result<&Tally> {
        cached(&self.tally, || {
            let budget = &mut budget::meter(monitor);
            let Model { graph, starts, players_interact, .. } = self.model(budget)?;
            self.check_length(self.estimate_steps(Unit::Turns, budget)?, 1.0, budget)?;
            match players_interact {
                true => joint::tally(graph, starts.origins[0], self.tail, budget),
                false => starts.tally(graph, self.tail, budget),
            }
        })
    }

    /// Refuses early a sum that would exceed the limits: one of `steps` for each player, each of
    /// which goes over the graph `passes` times.
    fn check_length(&self, steps: f64, passes: f64, budget: &mut WorkMeter) -> Result<()> {
        let Model { graph, starts, players_interact, .. } = self.model(budget)?;
        let walks = if *players_interact { self.players } else { starts.origins.len() };
        budget.foresee(steps * passes * (walks * graph.moves()) as f64)?;
        if steps * self.players as f64 <= MAX_LENGTH as f64 { Ok(()) } else { Err(too_long()) }
    }

    /// About how far a sum runs for each player, judging by a lone counter's mean and spread.
    fn estimate_steps(&self, unit: Unit, budget: &mut WorkMeter) -> Result<f64> {
        /// How many standard deviations a geometric distribution takes to fall to [`TAIL`].
        const DEVIATIONS: f64 = 34.5;
        let Model { starts, states, .. } = self.model(budget)?;
        let has_pairs = matches!(states, States::Pairs(_));
        // One counter says little of how long a game of pairs with choices lasts.
        if has_pairs && self.track.properties().has_choices {
            return Ok(0.0);
        }
        self.with_lone_system(budget, |graph, system, node, budget| {
            let origins: Vec<usize> = match has_pairs {
                true => vec![node(self.track.start())],
                false => starts.origins.iter().map(|origin| origin.state).collect(),
            };
            let means = moments::means(graph, system, unit, budget)?;
            let quicker =
                |best: usize, &at: &usize| if means[at] < means[best] { at } else { best };
            let origin = origins.iter().fold(origins[0], quicker);
            let std = moments::std(graph, system, origin, unit, budget)?;
            Ok((means[origin] - std).max(0.0) + DEVIATIONS * std / self.players as f64)
        })
    }
}

/// Caches `work` without waiting on another thread, which could be interrupted or missing after a
/// fork. Two threads may both do the work.
fn cached<V>(cell: &OnceLock<V>, work: impl FnOnce() -> Result<V>) -> Result<&V> {
    if let Some(value) = cell.get() {
        return Ok(value);
    }
    let value = work()?;
    Ok(cell.get_or_init(|| value))
}
