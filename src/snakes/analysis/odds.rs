//! Each player's chance from the middle of a game.

use super::budget;
use super::figures::Analysis;
use super::joint;
use super::last_chance::LastChance;
use super::model::{Model, check_covered};
use super::pairs::Pair;
use super::solver::Solution;
use super::walk::{ExtraRolls, Turn, Walk};
use crate::error::Result;
use crate::monitor::Monitor;
use crate::snakes::model::state::GameState;
use crate::snakes::{Track, ValidTrack};
use crate::work_meter::WorkMeter;

/// Each seat's chance of winning from between two rolls, a shared win split evenly.
/// Where there are choices, everyone plays `"best"`.
pub fn odds(track: &ValidTrack, state: &GameState, monitor: &Monitor) -> Result<Vec<f64>> {
    state.odds_by(track, |state, _| {
        if state.closing {
            closing_odds(track, &state, &mut budget::meter(monitor))
        } else if track.rules().split_dice {
            duel_odds(track, &state, &mut budget::meter(monitor))
        } else {
            Analysis::from_table(&**track, &state, monitor)?.win_rates(monitor)
        }
    })
}

/// The chances are the values of best play, so no game need be played out.
fn duel_odds(track: &Track, state: &GameState, budget: &mut WorkMeter) -> Result<Vec<f64>> {
    check_covered(track.rules(), state.players())?;
    let pair = Pair::at(state, [0, 1], true);
    let solution = Solution::new(track, &[pair], None, budget)?;
    let first = solution.value(&pair, false).expect("an origin is solved").clamp(0.0, 1.0);
    Ok(vec![first, 1.0 - first])
}

/// Someone has finished, and each seat has at most one turn left.
fn closing_odds(track: &Track, state: &GameState, budget: &mut WorkMeter) -> Result<Vec<f64>> {
    let Model { graph, starts, players_interact, .. } = Model::new(track, state, budget)?;
    let extra = ExtraRolls::of(&graph, budget)?;
    if players_interact {
        return Ok(joint::tally(&graph, starts.origins[0], 0.0, budget)?.wins);
    }
    let mut last_turns = Vec::new();
    for (seat, &at) in starts.seats.iter().enumerate() {
        let mut turn = Turn { ended: vec![0.0; graph.endings], unfinished: 1.0 };
        if let Some(past_goal) = starts.origins[at].state.checked_sub(graph.states()) {
            (turn.ended[past_goal], turn.unfinished) = (1.0, 0.0);
        } else if seat == 0 || state.seats[seat].owed_turn {
            let mut walk = Walk::new(&graph, starts.origins[at])?;
            walk.take_turn(&graph, &extra, budget)?;
            turn = walk.latest;
        }
        last_turns.push(turn);
    }
    let turns: Vec<[&Turn; 2]> = last_turns.iter().map(|turn| [turn, turn]).collect();
    let mut wins = vec![0.0; turns.len()];
    LastChance::new(turns.len()).add_wins(&turns, true, &mut wins, budget)?;
    Ok(wins)
}
