//! The chain of a pair of counters, with best play wherever there is a choice.
//!
//! With two players, each pair is two states: one for each seat that may be the roller.

use super::budget::{Forecast, MAX_LENGTH, MAX_WORK, WorkBudget, check_moves, too_long};
use super::graph::{Edge, Graph, merge};
use super::pairs::{After, Pair, Pairs, Played, Roll, Stage};
use super::policy::Policy;
use super::race::Tally;
use super::walk::{ExtraRolls, Walk};
use crate::error::Result;
use crate::snakes::model::track::{Place, Track};

/// The ways for two players' game to end: who rolled last, and the halves of a win for seat 0.
const ENDINGS: usize = 2 * 3;

#[derive(Debug)]
pub struct Joint {
    pairs: Pairs,
    policy: Option<Policy>,
    seats: usize,
}

impl Joint {
    /// Covers every game that starts from one of `origins`.
    pub fn new(track: &Track, origins: &[Pair], budget: &mut WorkBudget) -> Result<(Self, Graph)> {
        let seats = 2 / track.rules().counters;
        let moves = seats * Stage::new(track).rolls(true).len();
        let mut pairs = Pairs::new(track, origins, moves)?;
        let solve = || Policy::for_pairs(track, seats, origins, budget);
        let policy = track.rules().has_choices().then(solve).transpose()?;

        // Endings are numbered after the states, so the states are all found first.
        let mut player = Player::new(track, policy.as_ref());
        let (mut number, rules) = (0, track.rules());
        while number < pairs.count() && (rules.three_sixes.is_some() || rules.last_chance) {
            check_moves(pairs.count() * moves)?;
            pairs.reserve(moves)?;
            player.play_each_roll(&pairs.pair(number), budget, |played, _| {
                if let After::Play { pair, .. } = played.after {
                    pairs.number(pair);
                }
            })?;
            number += 1;
        }
        let joint = Self { pairs, policy, seats };
        let graph = joint.graph(track, budget)?;
        Ok((joint, graph))
    }

    pub fn state(&self, pair: &Pair, roller: usize) -> usize {
        self.pairs.find(pair).expect("every pair in play has a number") * self.seats + roller
    }

    fn graph(&self, track: &Track, budget: &mut WorkBudget) -> Result<Graph> {
        let states = self.pairs.count() * self.seats;
        let mut graph = Graph::with_capacity(states, 0, ENDINGS)?;
        let mut player = Player::new(track, self.policy.as_ref());
        let mut by_roller = vec![Vec::new(); self.seats];
        for number in 0..self.pairs.count() {
            player.play_each_roll(&self.pairs.pair(number), budget, |played, chance| {
                for (roller, edges) in by_roller.iter_mut().enumerate() {
                    let to = match played.after {
                        After::Play { pair, other_to_roll } => {
                            self.state(&pair, roller ^ usize::from(other_to_roll))
                        }
                        After::Over { roller_wins, other_wins } => {
                            let halves = 1 + usize::from(roller_wins) - usize::from(other_wins);
                            states + 3 * roller + if roller == 0 { halves } else { 2 - halves }
                        }
                    };
                    let ends_turn = played.ends_turn;
                    edges.push(Edge { to: to as u32, rolls: 1, ends_turn, chance });
                }
            })?;
            for edges in &mut by_roller {
                merge(edges);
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
        budget: &mut WorkBudget,
        land: &mut impl FnMut(Place, f64),
    ) -> Result<()> {
        let mut player = Player::new(track, self.policy.as_ref());
        for (number, by_roller) in visits.chunks(self.seats).enumerate() {
            let visits: f64 = by_roller.iter().sum();
            player.play_each_roll(&self.pairs.pair(number), budget, |played, chance| {
                played.landings.into_iter().flatten().for_each(|at| land(at, visits * chance));
            })?;
        }
        Ok(())
    }
}

/// Plays out two players' game from a state in which seat 0 is the roller.
pub fn tally(graph: &Graph, origin: usize, tail: f64, budget: &mut WorkBudget) -> Result<Tally> {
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
            let (roller, share) = (ending / 3, (ending % 3) as f64 / 2.0);
            tally.turns.add(turns, chance)?;
            // Seats alternate, but for a last chance that follows one's own gift of a finish.
            tally.rounds.add(turns / 2 + usize::from(roller == 0), chance)?;
            tally.wins[0] += chance * share;
            tally.wins[1] += chance * (1.0 - share);
        }
    }
    tally.set_tail(walk.latest.unfinished);
    Ok(tally)
}

/// Plays every roll from a pair as the policy would.
struct Player<'a> {
    track: &'a Track,
    policy: Option<&'a Policy>,
    stage: Stage<'a>,
    rolls: Vec<Roll>,
}

impl<'a> Player<'a> {
    fn new(track: &'a Track, policy: Option<&'a Policy>) -> Self {
        let stage = Stage::new(track);
        Self { track, policy, rolls: stage.rolls(true), stage }
    }

    fn play_each_roll(
        &mut self,
        pair: &Pair,
        budget: &mut WorkBudget,
        mut see: impl FnMut(Played, f64),
    ) -> Result<()> {
        let (stage, mut choices) = (&mut self.stage, Vec::new());
        stage.set(pair);
        for roll in &self.rolls {
            budget.spend(3 * Stage::COST)?;
            stage.list_choices(roll, &mut choices);
            let best = self.policy.map_or(0, |policy| {
                policy.pick(self.track, &stage.state, &choices, &mut stage.scratch)
            });
            if let Some(&choice) = choices.get(best) {
                see(stage.play(choice), roll.chance);
            }
        }
        Ok(())
    }
}
