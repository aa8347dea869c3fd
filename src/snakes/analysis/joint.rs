//! The chain of a pair of counters, with a strategy making every choice.
//!
//! Each pair has a state in each *layer*. Two players who share the pair have a layer each, for when
//! they are the roller. Players with two counters have one for each strategy among them.

use std::sync::Arc;

use super::best_play::BestPlay;
use super::budget::{Forecast, MAX_LENGTH, MAX_WORK, check_moves, too_long};
use super::graph::{Edge, Graph, Origin, merge};
use super::pairs::{After, Pair, Pairs, Played, Roll, Stage};
use super::race::Tally;
use super::walk::{ExtraRolls, Walk};
use crate::dice::Xoshiro;
use crate::error::Result;
use crate::require;
use crate::snakes::model::track::{Move, Track};
use crate::snakes::strategy::{Decision, Plan, Strategy};
use crate::work_meter::WorkMeter;

/// The ways for a game of two to end: who rolled last, times whether seat 0 lost, drew or won.
const ENDINGS: usize = 2 * 3;

pub fn first_seat_share(ending: usize) -> f64 {
    (ending % 3) as f64 / 2.0
}

#[derive(Debug)]
pub struct Joint {
    pairs: Pairs,
    /// The strategy of each layer.
    layers: Vec<Strategy>,
    /// The layer of each seat.
    seats: Vec<usize>,
}

impl Joint {
    /// Covers every game that starts from one of `origins`. A seat that has no strategy listed
    /// plays its best.
    pub fn new(
        track: &Track,
        origins: &[Pair],
        strategies: &[Plan],
        budget: &mut WorkMeter,
    ) -> Result<(Self, Graph)> {
        let sees_four = |it: &Strategy| matches!(it, Strategy::Policy(it) if it.sees_four(track));
        require!(
            !strategies.iter().filter_map(Plan::given).any(sees_four),
            "exact answers do not cover a Policy that sees the opponent's counters: simulate games"
        );
        let (rules, mut player) = (track.rules(), RollPlayer::new(track));
        let sharing = 2 / rules.counters;
        let (mut layers, mut seats) = (Vec::new(), Vec::new());
        for seat in 0..if sharing == 2 { 2 } else { origins.len() } {
            let strategy = strategies.get(seat).and_then(Plan::given);
            let known = layers.iter().position(|&layer| layer == strategy && sharing == 1);
            seats.push(known.unwrap_or(layers.len()));
            layers.extend(known.is_none().then_some(strategy));
        }
        let moves = layers.len() * player.rolls.len();
        let mut pairs = Pairs::new(track, origins, moves)?;
        let best = match rules.has_choices() && layers.contains(&None) {
            true => Strategy::Best(Arc::new(BestPlay::for_pairs(track, sharing, origins, budget)?)),
            false => Strategy::Greedy,
        };
        let layers: Vec<_> = layers.iter().map(|layer| layer.unwrap_or(&best).clone()).collect();

        // Endings are numbered after the states, so the states are all found first.
        let mut number = 0;
        let has_others = rules.three_sixes.is_some() || rules.last_chance || track.memories() > 1;
        while number < pairs.count() && has_others {
            check_moves(pairs.count() * moves)?;
            pairs.reserve(moves)?;
            for alike in layers.chunk_by(Strategy::eq) {
                player.play_each_roll(&pairs.pair(number), &alike[0], budget, |played, _| {
                    if let After::Play { pair, .. } = played.after {
                        pairs.number(pair);
                    }
                })?;
            }
            number += 1;
        }
        let joint = Self { pairs, layers, seats };
        let graph = joint.graph(track, budget)?;
        Ok((joint, graph))
    }

    pub fn strategy(&self, seat: usize) -> &Strategy {
        &self.layers[self.seats[seat]]
    }

    /// The state in which this seat is to roll.
    pub fn state(&self, pair: &Pair, seat: usize) -> usize {
        self.state_in_layer(pair, self.seats[seat])
    }

    fn state_in_layer(&self, pair: &Pair, layer: usize) -> usize {
        self.pairs.find(pair).expect("every pair in play has a number") * self.layers.len() + layer
    }

    fn graph(&self, track: &Track, budget: &mut WorkMeter) -> Result<Graph> {
        let states = self.pairs.count() * self.layers.len();
        let mut graph = Graph::with_capacity(states, 0, ENDINGS)?;
        let (mut player, mut edges) = (RollPlayer::new(track), Vec::new());
        let mut outcomes = Vec::new();
        for number in 0..self.pairs.count() {
            for (layer, strategy) in self.layers.iter().enumerate() {
                if layer == 0 || *strategy != self.layers[layer - 1] {
                    outcomes.clear();
                    let keep = |played, chance| outcomes.push((played, chance));
                    player.play_each_roll(&self.pairs.pair(number), strategy, budget, keep)?;
                }
                let roller = if track.rules().counters == 1 { layer } else { 0 };
                for &(Played { ref after, ends_turn, misses_turn, .. }, chance) in &outcomes {
                    let to = match *after {
                        After::Play { ref pair, other_to_roll } => {
                            self.state_in_layer(pair, layer ^ usize::from(other_to_roll))
                        }
                        After::Over { roller_wins, other_wins } => {
                            let halves = 1 + usize::from(roller_wins) - usize::from(other_wins);
                            states + 3 * roller + if roller == 0 { halves } else { 2 - halves }
                        }
                    };
                    edges.push(Edge { to: to as u32, rolls: 1, ends_turn, misses_turn, chance });
                }
                merge(&mut edges);
                graph.push_state(edges.drain(..))?;
            }
        }
        Ok(graph)
    }

    /// Calls `land` with the expected number of each move's landings, given each state's `visits`.
    pub fn landings(
        &self,
        track: &Track,
        visits: &[f64],
        budget: &mut WorkMeter,
        land: &mut impl FnMut(Move, f64),
    ) -> Result<()> {
        let (mut player, mut visits) = (RollPlayer::new(track), visits.iter());
        for number in 0..self.pairs.count() {
            for alike in self.layers.chunk_by(Strategy::eq) {
                let visits: f64 = visits.by_ref().take(alike.len()).sum();
                let pair = self.pairs.pair(number);
                player.play_each_roll(&pair, &alike[0], budget, |played, chance| {
                    played.landings.into_iter().flatten().for_each(|at| land(at, visits * chance));
                })?;
            }
        }
        Ok(())
    }
}

/// Plays out two players' game from a state in which seat 0 is the roller.
pub fn tally(graph: &Graph, origin: Origin, tail: f64, budget: &mut WorkMeter) -> Result<Tally> {
    let extra = ExtraRolls::of(graph, budget)?;
    let (mut walk, mut tally) = (Walk::new(graph, origin)?, Tally::new(graph, 2)?);
    let mut forecast = Forecast::new(MAX_LENGTH.min((MAX_WORK / graph.moves() as u64) as usize));
    let mut turns = 0;
    while walk.latest.unfinished > tail {
        if !forecast.is_hopeful(walk.latest.unfinished) {
            return Err(too_long());
        }
        walk.take_turn(graph, &extra, budget)?;
        tally.add_visits(&walk, 1.0);
        turns += 1;
        for (ending, &chance) in walk.latest.ended.iter().enumerate() {
            let (roller, share) = (ending / 3, first_seat_share(ending));
            tally.turns.add(turns, chance)?;
            // Seats alternate, except that a player whose gift finishes the other has the last
            // chance.
            tally.rounds.add(turns / 2 + usize::from(roller == 0), chance)?;
            tally.wins[0] += chance * share;
            tally.wins[1] += chance * (1.0 - share);
        }
    }
    tally.set_tail(walk.latest.unfinished);
    Ok(tally)
}

/// Plays every roll from a pair as a strategy would.
struct RollPlayer<'a> {
    track: &'a Track,
    stage: Stage<'a>,
    rolls: Vec<Roll>,
}

impl<'a> RollPlayer<'a> {
    fn new(track: &'a Track) -> Self {
        let stage = Stage::new(track);
        Self { track, rolls: stage.rolls(true), stage }
    }

    fn play_each_roll(
        &mut self,
        pair: &Pair,
        strategy: &Strategy,
        budget: &mut WorkMeter,
        mut see: impl FnMut(Played, f64),
    ) -> Result<()> {
        let (track, stage, mut choices) = (self.track, &mut self.stage, Vec::new());
        stage.set(pair);
        for roll in &self.rolls {
            budget.spend(3 * Stage::COST)?;
            stage.list_choices(roll, &mut choices);
            let mut made = &choices[..];
            if choices.len() > 1 && *strategy != Strategy::Random {
                let decision = Decision { track, state: &stage.state, faces: &[], choices: made };
                let index = strategy.pick(decision, &mut Xoshiro([1; 4]), &mut stage.scratch)?;
                made = &choices[index..=index];
            }
            for &choice in made {
                see(stage.play(choice), roll.chance / made.len() as f64);
            }
        }
        Ok(())
    }
}
