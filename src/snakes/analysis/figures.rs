//! The exact figures of one game, each worked out when it is first asked for.

use std::ops::Deref;
use std::sync::OnceLock;

use super::effort::{Effort, MAX_LENGTH, too_long};
use super::graph::Graph;
use super::law::Law;
use super::model::{Model, States, check_covered, placed};
use super::quick::{self, Means};
use super::race::Tally;
use super::system::System;
use super::{Unit, joint, lone, moments, total_rolls, walk};
use crate::error::Result;
use crate::snakes::Track;
use crate::snakes::chain::State;
use crate::snakes::table::Table;
use crate::watch::Watch;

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

/// `T` is a `&Track` or a `Course`. All arithmetic is `+ - * /` and `sqrt` in a fixed order, so
/// every machine gets the same bits.
#[derive(Debug)]
pub struct Analysis<T> {
    track: T,
    players: usize,
    tail: f64,
    /// Set from the outset for a solo game that `quick` can solve, and only then is `model` not.
    quick: Option<Means>,
    model: OnceLock<Model>,
    system: OnceLock<System>,
    tally: OnceLock<Tally>,
    rolls: OnceLock<Law>,
}

impl<T: Deref<Target = Track>> Analysis<T> {
    pub fn new(track: T, players: usize, watch: &Watch) -> Result<Self> {
        check_covered(track.rules(), players)?;
        if players == 1
            && track.rules().counters == 1
            && let Some(means) = quick::means(&track)
        {
            return Ok(Self::with(track, players, Some(means), OnceLock::new()));
        }
        let table = Table::new(&track, players);
        Self::from_table(track, &table, watch)
    }

    /// The rest of a game in which seat 0 is to roll and nobody has resigned or finished.
    pub fn from_table(track: T, table: &Table, watch: &Watch) -> Result<Self> {
        let effort = &mut Effort::new(watch);
        let model = Model::new(&track, table, effort)?;
        // Validation has already answered for a lone counter that leaves the start.
        let at_start = table.counters.iter().all(|&counter| counter == track.start());
        if !at_start || matches!(model.states, States::Pairs(_)) {
            model.check_ends(effort)?;
        }
        Ok(Self::with(track, table.players(), None, model.into()))
    }

    fn with(track: T, players: usize, quick: Option<Means>, model: OnceLock<Model>) -> Self {
        let (system, tally, rolls) = Default::default();
        Self { track, players, tail: TAIL, quick, model, system, tally, rolls }
    }

    /// Stops sums at another tail than [`TAIL`]: a larger one is rougher and quicker.
    pub fn with_tail(self, tail: f64) -> Self {
        Self { tail, ..self }
    }

    pub fn track(&self) -> &Track {
        &self.track
    }

    pub fn mean(&self, unit: Unit, watch: &Watch) -> Result<f64> {
        if let Some(means) = self.quick {
            return Ok(if unit == Unit::Rolls { means.rolls } else { means.turns });
        }
        let effort = &mut Effort::new(watch);
        let model @ Model { graph, .. } = self.model(effort)?;
        if let Some(origin) = model.solo_origin() {
            let means = moments::means(graph, self.system(effort)?, unit, effort)?;
            return moments::finite(means[origin]);
        }
        if unit != Unit::Rolls || !self.track.rules().extra_turn {
            return Ok(self.law(unit, watch)?.mean());
        }
        let visits = self.tally(watch)?.visits.iter().enumerate();
        Ok(visits.map(|(at, visits)| visits * graph.expect(at, |edge| edge.rolls.into())).sum())
    }

    pub fn std(&self, unit: Unit, watch: &Watch) -> Result<f64> {
        let effort = &mut Effort::new(watch);
        let model = self.model(effort)?;
        match model.solo_origin() {
            Some(at) => moments::std(&model.graph, self.system(effort)?, at, unit, effort),
            None => Ok(self.law(unit, watch)?.std()),
        }
    }

    pub fn law(&self, unit: Unit, watch: &Watch) -> Result<&Law> {
        let effort = &mut Effort::new(watch);
        let Model { graph, field, .. } = self.model(effort)?;
        match unit {
            Unit::Rounds => Ok(&self.tally(watch)?.rounds),
            Unit::Rolls if self.track.rules().extra_turn => once(&self.rolls, || {
                if field.seats.len() == 1 {
                    self.check_length(self.likely_steps(unit, effort)?, 1.0, effort)?;
                    return walk::rolls(graph, field.origins[0], self.tail, effort);
                }
                let turns = match self.track.rules().has_choices() {
                    true => self.tally(watch)?.rounds.pmf.len() as f64,
                    false => self.likely_steps(Unit::Turns, effort)?,
                };
                // So many turns can have taken about this many different numbers of rolls.
                self.check_length(turns, 4.0 * turns.sqrt(), effort)?;
                total_rolls::law(graph, field, self.tail, effort)
            }),
            _ => Ok(&self.tally(watch)?.turns),
        }
    }

    pub fn win_rates(&self, watch: &Watch) -> Result<Vec<f64>> {
        if self.players == 1 {
            return Ok(vec![1.0]);
        }
        let wins = &self.tally(watch)?.wins;
        let total: f64 = wins.iter().sum();
        Ok(wins.iter().map(|wins| wins / total).collect())
    }

    pub fn traffic(&self, watch: &Watch) -> Result<Traffic> {
        let (track, effort) = (self.track(), &mut Effort::new(watch));
        let rolls = self.mean(Unit::Rolls, watch)?;
        let model = self.model(effort)?;
        let visits = match model.solo_origin() {
            Some(origin) => &self.system(effort)?.visits(&model.graph, origin, effort)?,
            None => &self.tally(watch)?.visits,
        };
        let mut landings = vec![0.0; track.goal() as usize + 1];
        let (mut down, mut up) = (0.0, 0.0);
        let land = &mut |place, times: f64| {
            let square = track.square(place);
            landings[square as usize] += times;
            if let Some(to) = track.jump_from(place) {
                *(if track.square(to) < square { &mut down } else { &mut up }) += times;
            }
        };
        match &model.states {
            States::Lone { mid_turn } => lone::landings(track, *mid_turn, visits, effort, land)?,
            States::Pairs(joint) => joint.landings(track, visits, effort, land)?,
        }
        Ok(Traffic { landings, snake_rate: down / rolls, ladder_rate: up / rolls })
    }

    /// The rolls that one counter, playing alone, needs from each printed square.
    /// Entry 0 is for off the board, at whichever end that is.
    pub fn rolls_left(&self, watch: &Watch) -> Result<Vec<f64>> {
        let (track, effort) = (self.track(), &mut Effort::new(watch));
        let means = self.with_lone_system(effort, |graph, system, effort| {
            moments::means(graph, system, Unit::Rolls, effort)
        })?;
        moments::finite(means[lone::number(State::of(track.start()))])?;
        let from = |place| means[lone::number(State::of(placed(track, place)))];
        Ok((0..=track.goal()).map(|at| from(track.place(at.into()).unwrap_or(0))).collect())
    }

    fn model(&self, effort: &mut Effort) -> Result<&Model> {
        once(&self.model, || Model::new(&self.track, &Table::new(&self.track, 1), effort))
    }

    fn system(&self, effort: &mut Effort) -> Result<&System> {
        once(&self.system, || System::new(&self.model(effort)?.graph, effort))
    }

    fn with_lone_system<R>(
        &self,
        effort: &mut Effort,
        work: impl FnOnce(&Graph, &System, &mut Effort) -> Result<R>,
    ) -> Result<R> {
        if let Model { graph, states: States::Lone { .. }, .. } = self.model(effort)? {
            return work(graph, self.system(effort)?, effort);
        }
        let graph = lone::graph(&self.track, None, effort)?;
        work(&graph, &System::new(&graph, effort)?, effort)
    }

    fn tally(&self, watch: &Watch) -> Result<&Tally> {
        once(&self.tally, || {
            let effort = &mut Effort::new(watch);
            let Model { graph, field, together, .. } = self.model(effort)?;
            self.check_length(self.likely_steps(Unit::Turns, effort)?, 1.0, effort)?;
            match together {
                true => joint::tally(graph, field.origins[0], self.tail, effort),
                false => field.tally(graph, self.tail, effort),
            }
        })
    }

    /// Refuses at once a sum that is bound to pass the limits. It takes so many `steps` for each
    /// player, and each step goes over the graph so many times.
    fn check_length(&self, steps: f64, passes: f64, effort: &mut Effort) -> Result<()> {
        let Model { graph, field, together, .. } = self.model(effort)?;
        let walks = if *together { self.players } else { field.origins.len() };
        effort.foresee(steps * passes * (walks * graph.moves()) as f64)?;
        if steps * self.players as f64 <= MAX_LENGTH as f64 { Ok(()) } else { Err(too_long()) }
    }

    /// About how far a sum runs for each player, judging by a lone counter's mean and spread.
    fn likely_steps(&self, unit: Unit, effort: &mut Effort) -> Result<f64> {
        /// How many standard deviations a geometric law takes to fall to [`TAIL`].
        const DEVIATIONS: f64 = 34.5;
        let Model { field, states, .. } = self.model(effort)?;
        let origins = match states {
            States::Lone { .. } => &field.origins[..],
            // Best play has been solved, which no very long game allows.
            States::Pairs(_) if self.track.rules().has_choices() => return Ok(0.0),
            States::Pairs(_) => &[lone::number(State::of(self.track.start()))],
        };
        self.with_lone_system(effort, |graph, system, effort| {
            let means = moments::means(graph, system, unit, effort)?;
            let quicker =
                |best: usize, &at: &usize| if means[at] < means[best] { at } else { best };
            let origin = origins.iter().fold(origins[0], quicker);
            let std = moments::std(graph, system, origin, unit, effort)?;
            Ok((means[origin] - std).max(0.0) + DEVIATIONS * std / self.players as f64)
        })
    }
}

/// Never waits on another thread, which could be interrupted or missing after a fork. Two
/// threads may both do the work.
fn once<V>(cell: &OnceLock<V>, work: impl FnOnce() -> Result<V>) -> Result<&V> {
    if let Some(value) = cell.get() {
        return Ok(value);
    }
    let value = work()?;
    Ok(cell.get_or_init(|| value))
}
