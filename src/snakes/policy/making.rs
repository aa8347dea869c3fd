//! Making a policy's table: from a function, or by solving the game.

use std::sync::Arc;

use super::{Policy, RUNS_OF_SIXES, packed, printed_pairs, shapes};
use crate::dice::Xoshiro;
use crate::error::{Error, Result};
use crate::memory::{collected, filled};
use crate::monitor::Monitor;
use crate::require;
use crate::snakes::Track;
use crate::snakes::analysis::{BestPlay, Chances, FourCounters, Pair, Stage};
use crate::snakes::strategy::{Decision, Strategy};

/// The most entries that a strategy is asked for.
const MAX_TABULATED: u64 = 100_000_000;
/// The most that any table has.
pub const MAX_POLICY_ENTRIES: u64 = 4_000_000_000;

impl Policy {
    /// The table of a function, which must be shown nothing that the axes leave out.
    pub fn from_function(track: &Track, function: &Strategy, monitor: &Monitor) -> Result<Self> {
        let (rules, shape) = (track.rules(), full_shape(track, false)?);
        let contact = if rules.swap { "swap" } else { "capture" };
        refuse_if(rules.hits() && !rules.split_dice, contact, "the opponents' squares")?;
        refuse_if(rules.dice.count() > 1, "dice above 1", "the faces that make up a roll")?;
        Self::tabulate(track, shape, function, monitor)
    }

    /// Best play for a pair of counters, and its values by two squares and the run of sixes.
    /// With split dice it can be the best reply to a strategy.
    pub fn for_pairs(
        track: &Track,
        against: Option<Strategy>,
        monitor: &Monitor,
    ) -> Result<(Self, Vec<f64>)> {
        let (shape, origins) = (solved_shape(track, false)?, collected(in_play(track))?);
        let solve = |against| BestPlay::solve_exactly(track, &origins, against, monitor);
        let best_play = Arc::new(solve(match against {
            // It too must be ready for counters that stand where no move ends.
            Some(Strategy::Best(_)) => Some(Strategy::Best(Arc::new(solve(None)?))),
            other => other,
        })?);
        let values = pairs(track).map(|pair| best_play.value_before_roll(track, &pair)).collect();
        Ok((Self::tabulate(track, shape, &Strategy::Best(best_play), monitor)?, values))
    }

    /// Perfect play for two players with two counters each, or the best reply to a strategy.
    pub fn for_four_counters(
        track: &Track,
        against: Option<Strategy>,
        threads: usize,
        monitor: &Monitor,
    ) -> Result<(Self, Chances)> {
        let shape = solved_shape(track, true)?;
        let solved = FourCounters::solve(track, against.as_ref(), threads, monitor)?;
        let (bits, fold) = solved.choices(track, shape[4..].iter().product(), monitor)?;
        Ok((Self { shape, bits, fold: Some(fold) }, solved.into_chances(track)?))
    }

    fn tabulate(
        track: &Track,
        shape: Vec<usize>,
        strategy: &Strategy,
        monitor: &Monitor,
    ) -> Result<Self> {
        let mut entries = filled(0, shape.iter().product())?;
        let empty = Self { shape, bits: Vec::new(), fold: None };
        let (mut stage, mut choices, luck) = (Stage::new(track), vec![], &mut Xoshiro([1; 4]));
        let rolls = stage.rolls(true);
        let split_dice = track.rules().split_dice;
        for pair in in_play(track) {
            stage.set(&pair);
            monitor.check()?;
            for roll in &rolls {
                stage.list_choices(roll, &mut choices);
                let dice = [roll.throw.total, roll.second_die.unwrap_or(0)];
                let faces = &dice[..1 + usize::from(split_dice)];
                let decision = Decision { track, state: &stage.state, faces, choices: &choices };
                // Even the only choice is entered, so that every entry is a legal action.
                let entry = match choices[..] {
                    [] => continue,
                    [only] => only.counter,
                    _ => strategy.pick(decision, luck, &mut stage.scratch)?,
                };
                entries[empty.index(track, &stage.state, dice)] = entry as u8;
            }
        }
        Ok(Self { bits: collected(packed(&entries))?, ..empty })
    }
}

/// The pair for each two squares and run of sixes, in the order of a table.
fn pairs(track: &Track) -> impl Iterator<Item = Pair> {
    let runs = if track.rules().three_sixes.is_some() { RUNS_OF_SIXES as u8 } else { 1 };
    printed_pairs(track)
        .flat_map(move |both| (0..runs).map(move |streak| Pair { streak, ..Pair::of(both) }))
}

/// Those of [`pairs`] at which the game is not over.
fn in_play(track: &Track) -> impl Iterator<Item = Pair> {
    let needed = track.rules().counters;
    pairs(track)
        .filter(move |pair| pair.counters.iter().filter(|&&at| track.is_home(at)).count() < needed)
}

/// The shape of a table that holds the whole state of the counters that it sees, if any does.
fn full_shape(track: &Track, sees_four: bool) -> Result<Vec<usize>> {
    let (rules, properties) = (track.rules(), track.properties());
    let [plain, with_sixes] = shapes(track.goal(), rules, sees_four)?;
    refuse_if(properties.remembers_turn, "three_sixes=\"cancel\"", "where the turn began")?;
    refuse_if(
        (sees_four || rules.split_dice) && properties.moves_cost_turns,
        if sees_four { "two players and miss_turn" } else { "split_dice and miss_turn" },
        "whether the other is to miss a turn",
    )?;
    refuse_if(properties.counts_past_goal, "last_chance", "how far past the goal one is")?;
    let shape = if rules.three_sixes.is_some() { with_sixes } else { plain };
    let limit = if sees_four { MAX_POLICY_ENTRIES } else { MAX_TABULATED };
    if shape.iter().fold(1u64, |size, &axis| size.saturating_mul(axis as u64)) > limit {
        return Err(Error::Limit(format!(
            "this policy's table would pass the limit of {limit} entries: use fewer squares or faces"
        )));
    }
    Ok(shape)
}

/// The same for best play, which also minds what follows a move.
fn solved_shape(track: &Track, sees_four: bool) -> Result<Vec<usize>> {
    let (rules, shape) = (track.rules(), full_shape(track, sees_four)?);
    let (has_doubles, double) = (rules.dice.count() > 1, "whether a roll is a double");
    refuse_if(
        has_doubles && (rules.three_sixes.is_some() || track.properties().moves_change_turns()),
        "dice above 1 and either three_sixes or special squares",
        double,
    )?;
    let minds_who_rolls = sees_four && rules.extra_turn;
    refuse_if(has_doubles && minds_who_rolls, "two players, dice above 1 and extra_turn", double)?;
    refuse_if(
        track.start().waiting && can_return_to_start(track),
        "enter_on and a move that ends on the start",
        "whether a counter there has entered",
    )?;
    Ok(shape)
}

fn can_return_to_start(track: &Track) -> bool {
    let throws = track.rules().dice.throws();
    (0..track.goal()).map(|place| track.placed(place)).any(|from| {
        let mut moves = throws.iter().filter_map(|throw| track.advance(from, throw.total));
        from.place >= track.start().place && moves.any(|by| by.rest == track.start().place)
    })
}

fn refuse_if(is_used: bool, rule: &str, seen: &str) -> Result<()> {
    require!(
        !is_used,
        "with {rule}, a choice can depend on {seen}, for which a Policy has no axis: pass the \
         strategy itself as strategy="
    );
    Ok(())
}
