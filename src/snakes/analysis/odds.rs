//! Each player's chance from the middle of a game.

use super::effort::Effort;
use super::figures::Analysis;
use super::joint;
use super::last_chance::Judge;
use super::model::{Model, check_covered};
use super::pairs::Pair;
use super::solver::Solution;
use super::walk::{ExtraRolls, Turn, Walk};
use crate::error::Result;
use crate::snakes::table::Table;
use crate::snakes::{Course, Track};
use crate::watch::Watch;

/// Each seat's chance of winning from between two rolls, a shared win split evenly.
/// Where there are choices, everyone plays `"best"`.
pub fn odds(course: &Course, table: &Table, watch: &Watch) -> Result<Vec<f64>> {
    let mut odds = vec![0.0; table.players()];
    if table.over {
        let winners: Vec<usize> = table.winners(course).collect();
        winners.iter().for_each(|&seat| odds[seat] = 1.0 / winners.len() as f64);
        return Ok(odds);
    }
    let in_order = std::iter::once(table.current).chain(table.others());
    let playing: Vec<usize> = in_order.filter(|&seat| !table.seats[seat].resigned).collect();
    let table = reseated(course, table, &playing);
    let chances = if table.closing {
        closing_odds(course, &table, &mut Effort::new(watch))?
    } else if course.rules().split_dice {
        duel_odds(course, &table, &mut Effort::new(watch))?
    } else {
        Analysis::from_table(&**course, &table, watch)?.win_rates(watch)?
    };
    playing.iter().zip(chances).for_each(|(&seat, chance)| odds[seat] = chance);
    Ok(odds)
}

/// The table with only these seats, in this order.
fn reseated(track: &Track, table: &Table, seats: &[usize]) -> Table {
    let slots = || seats.iter().flat_map(|&seat| table.slots(track, seat));
    Table {
        counters: slots().map(|slot| table.counters[slot]).collect(),
        before_turn: slots().filter_map(|slot| table.before_turn.get(slot).copied()).collect(),
        seats: seats.iter().map(|&seat| table.seats[seat]).collect(),
        current: 0,
        ..*table
    }
}

/// Solving for best play has already found these, so no game need be played out.
fn duel_odds(track: &Track, table: &Table, effort: &mut Effort) -> Result<Vec<f64>> {
    check_covered(track.rules(), table.players())?;
    let pair = Pair::at(table, [0, 1], true);
    let solution = Solution::new(track, &[pair], effort)?;
    let first = solution.value(&pair).expect("an origin is solved").clamp(0.0, 1.0);
    Ok(vec![first, 1.0 - first])
}

/// Someone has finished, and each seat has at most one turn left.
fn closing_odds(track: &Track, table: &Table, effort: &mut Effort) -> Result<Vec<f64>> {
    let Model { graph, field, together, .. } = Model::new(track, table, effort)?;
    let extra = ExtraRolls::of(&graph, effort)?;
    if together {
        return Ok(joint::tally(&graph, field.origins[0], 0.0, effort)?.wins);
    }
    let mut last_turns = Vec::new();
    for (seat, &at) in field.seats.iter().enumerate() {
        let mut turn = Turn { ended: vec![0.0; graph.endings], unfinished: 1.0 };
        if let Some(past_goal) = field.origins[at].checked_sub(graph.states()) {
            (turn.ended[past_goal], turn.unfinished) = (1.0, 0.0);
        } else if seat == 0 || table.seats[seat].owed_turn {
            let mut walk = Walk::new(&graph, field.origins[at]);
            walk.take_turn(&graph, &extra, effort)?;
            turn = walk.latest;
        }
        last_turns.push(turn);
    }
    let turns: Vec<[&Turn; 2]> = last_turns.iter().map(|turn| [turn, turn]).collect();
    let mut wins = vec![0.0; turns.len()];
    Judge::new(turns.len()).award(&turns, true, &mut wins, effort)?;
    Ok(wins)
}
