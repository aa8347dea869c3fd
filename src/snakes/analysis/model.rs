//! Which chain describes a game, and which games have one.

use std::sync::Arc;

use super::best_play::BestPlay;
use super::graph::{Graph, Origin};
use super::joint::Joint;
use super::lone;
use super::pairs::Pair;
use super::race::Starts;
use super::solo::Solo;
use crate::error::{Error, Result};
use crate::snakes::model::chain::State;
use crate::snakes::model::state::{GameState, Seat};
use crate::snakes::strategy::{Plan, Strategy};
use crate::snakes::{Rules, Track};
use crate::work_meter::WorkMeter;

/// Refuses a game that has no exact answers on this board.
pub fn check_solvable(track: &Track, players: usize) -> Result<()> {
    check_covered(track.rules(), players)?;
    match contact(track.rules(), players) {
        Some(option) if track.properties().moves_cost_turns => {
            uncovered(option, "no moves or squares that cost a turn")
        }
        _ => Ok(()),
    }
}

/// Refuses the rules that only simulation can answer for.
pub fn check_covered(rules: &Rules, players: usize) -> Result<()> {
    rules.check_players(players)?;
    match contact(rules, players) {
        Some(option) if players != 2 => uncovered(option, &format!("two players, not {players}")),
        Some(option) if rules.counters > 1 => uncovered(option, "one counter each, not counters=2"),
        _ => Ok(()),
    }
}

fn uncovered(option: &str, covered: &str) -> Result<()> {
    Err(Error::Unsolvable(format!("with {option}, exact answers cover {covered}")))
}

/// The option, if any, by which one player's roll can move another's counter.
fn contact(rules: &Rules, players: usize) -> Option<&'static str> {
    let capture =
        (rules.hits() && players > 1).then_some(if rules.swap { "swap" } else { "capture" });
    rules.split_dice.then_some("split_dice").or(capture)
}

#[derive(Debug)]
pub enum States {
    Lone {
        mid_turn: Option<State>,
    },
    /// Under a table of moves, with the strategy of the first layer, which is seat 0's.
    Solo(Box<Solo>, Strategy),
    Pairs(Box<Joint>),
}

#[derive(Debug)]
pub struct Model {
    pub graph: Graph,
    pub states: States,
    /// If `players_interact`, it has one seat, whose state is that of the whole game.
    pub starts: Starts,
    /// Two players share the graph's states. Otherwise each walks the graph alone.
    pub players_interact: bool,
}

impl Model {
    /// Seat 0 must be the one to roll, and nobody may have resigned.
    pub fn new(track: &Track, game_state: &GameState, budget: &mut WorkMeter) -> Result<Self> {
        Self::with_strategies(track, game_state, &[], budget)
    }

    /// A seat that has no strategy listed plays its best.
    pub fn with_strategies(
        track: &Track,
        game_state: &GameState,
        strategies: &[Plan],
        budget: &mut WorkMeter,
    ) -> Result<Self> {
        let (rules, seats) = (track.rules(), 0..game_state.players());
        check_solvable(track, game_state.players())?;
        let players_interact = track.properties().players_interact && game_state.players() > 1;
        let (graph, states, origins) = if players_interact || rules.counters == 2 {
            let pair = |first| Pair {
                closing: game_state.closing,
                ..Pair::at(game_state, [first, first + 1], first == 0)
            };
            let pairs: Vec<Pair> = (0..game_state.counters.len()).step_by(2).map(pair).collect();
            let (joint, graph) = Joint::new(track, &pairs, strategies, budget)?;
            let origins: Vec<usize> =
                pairs.iter().zip(seats).map(|(pair, seat)| joint.state(pair, seat)).collect();
            (graph, States::Pairs(Box::new(joint)), origins)
        } else if track.properties().has_table {
            solo(track, game_state, strategies, budget)?
        } else {
            let state = |seat| State::in_game(game_state, seat);
            let mid_turn = Some(state(0)).filter(|roller| !roller.begins_turn());
            let graph = lone::graph(track, mid_turn, budget)?;
            let node = |state: State| match lone::number(state) {
                number if number < lone::count(track) => number,
                ending => ending - lone::count(track) + graph.states(),
            };
            let origins = seats.map(state).map(node).collect();
            (graph, States::Lone { mid_turn }, origins)
        };
        let origin =
            |(state, seat): (usize, &Seat)| Origin { state, misses_turn: seat.misses_turn };
        let origins: Vec<Origin> = origins.into_iter().zip(&game_state.seats).map(origin).collect();
        let starts = Starts::new(&graph, &origins, track.properties().counts_past_goal)?;
        Ok(Self { graph, states, starts, players_interact })
    }

    /// The one state that a game starts from, if its equations can be solved outright.
    pub fn solo_origin(&self) -> Option<usize> {
        let solo = self.starts.seats.len() == 1 && !matches!(self.states, States::Pairs(_));
        solo.then(|| self.starts.origins[0].state)
    }

    /// Refuses a game in which fewer than so many players are sure to finish.
    pub fn check_ends(&self, finishers: usize, budget: &mut WorkMeter) -> Result<()> {
        let mut sure = 0;
        for (index, origin) in self.starts.origins.iter().enumerate() {
            if self.graph.always_ends(origin.state, budget)? {
                sure += self.starts.seats.iter().filter(|&&at| at == index).count();
            }
            if sure >= finishers {
                return Ok(());
            }
        }
        Err(Error::Unsolvable(
            "from these squares and with these rules and strategies, play can go on for ever, so \
             it has no exact figures"
                .into(),
        ))
    }
}

/// Players who never meet under a table of moves, and the node that each starts from.
fn solo(
    track: &Track,
    game_state: &GameState,
    strategies: &[Plan],
    budget: &mut WorkMeter,
) -> Result<(Graph, States, Vec<usize>)> {
    let (players, roller) = (game_state.players(), [State::in_game(game_state, 0)]);
    let given = |seat: usize| strategies.get(seat).and_then(Plan::given);
    let best = match track.properties().has_choices && (0..players).any(|it| given(it).is_none()) {
        true => Strategy::Best(Arc::new(BestPlay::for_table(track, players, &roller, budget)?)),
        false => Strategy::Greedy,
    };
    let (mut layers, mut seats) = (Vec::new(), Vec::new());
    for strategy in (0..players).map(|seat| given(seat).unwrap_or(&best)) {
        let known = layers.iter().position(|layer| layer == strategy);
        seats.push(known.unwrap_or(layers.len()));
        layers.extend(known.is_none().then(|| strategy.clone()));
    }
    let solo = Solo::following(track, &roller, &layers, budget)?;
    let node = |seat| solo.node(State::in_game(game_state, seat), seats[seat]);
    let origins = (0..players).map(node).collect();
    Ok((solo.graph(budget)?, States::Solo(solo.into(), layers.swap_remove(0)), origins))
}
