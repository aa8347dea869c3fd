//! Games as named columns of numbers, independent of how an engine stores them.
//!
//! Pickles hold these, so their names and meanings are a stored format:
//!
//! - For each counter, seat by seat: `places` from the starting end, and `waiting` to enter.
//!   `places_before` and `waiting_before` are as the turn began. A house rule with several memories
//!   adds `memory` and `memory_before`, as indexes into them.
//! - For each seat: `owed_turn` under `last_chance`, `rank` under `play_on` or else 0,
//!   `misses_turn`, and `miss_is_new` if "cancel" would lift it.
//! - For the game: `current`, `sixes` in this turn, `rolls`, `cancellable`, `closing` once last
//!   chances begin, `ended` by opponents before the learner's first roll, and the waiting `dice`.
//! - `dice_stream` and any `strategy_stream`: the four words of a xoshiro256++.

use std::collections::BTreeMap;

use super::games::Game;
use super::setup::BatchSetup;
use crate::dice::Xoshiro;
use crate::error::{Error, Result};
use crate::memory::TryGrow;
use crate::require;
use crate::snakes::model::state::{GameState, Seat};
use crate::snakes::model::track::Counter;

/// Each has the same number of entries for every game, game after game.
pub type Columns<Entries> = BTreeMap<String, Entries>;

pub fn append(columns: &mut Columns<Vec<u64>>, game: &Game, setup: &BatchSetup) -> Result<()> {
    let mut put = |name: &str, entries: &mut dyn Iterator<Item = u64>| {
        columns.entry(name.into()).or_default().try_extend(entries)
    };
    let GameState { counters, seats, current, streak, before_turn, closing, over } = &game.state;
    let before = if before_turn.is_empty() { counters } else { before_turn };
    put("places", &mut counters.iter().map(|counter| counter.place.into()))?;
    put("waiting", &mut counters.iter().map(|counter| counter.waiting.into()))?;
    put("places_before", &mut before.iter().map(|counter| counter.place.into()))?;
    put("waiting_before", &mut before.iter().map(|counter| counter.waiting.into()))?;
    if setup.track.memories() > 1 {
        put("memory", &mut counters.iter().map(|counter| counter.memory.into()))?;
        put("memory_before", &mut before.iter().map(|counter| counter.memory.into()))?;
    }
    put("owed_turn", &mut seats.iter().map(|seat| seat.owed_turn.into()))?;
    put("misses_turn", &mut seats.iter().map(|seat| seat.misses_turn.into()))?;
    put("miss_is_new", &mut seats.iter().map(|seat| seat.miss_is_new.into()))?;
    put("rank", &mut seats.iter().map(|seat| seat.rank.into()))?;
    put("dice", &mut game.faces.iter().map(|&face| face.into()))?;
    put("dice_stream", &mut game.dice.0.into_iter())?;
    if setup.has_strategies() {
        put("strategy_stream", &mut game.luck.0.into_iter())?;
    }
    let singles = [
        ("current", *current as u64),
        ("sixes", (*streak).into()),
        ("cancellable", (!before_turn.is_empty()).into()),
        ("closing", (*closing).into()),
        ("ended", (*over).into()),
        ("rolls", game.rolls.into()),
    ];
    singles.into_iter().try_for_each(|(name, entry)| put(name, &mut [entry].into_iter()))
}

/// Overwrites `game`, which may be any game of this batch, with the saved one of that number.
pub fn read(
    columns: &Columns<&[u64]>,
    number: usize,
    game: &mut Game,
    setup: &BatchSetup,
) -> Result<()> {
    let (rules, players) = (setup.track.rules(), setup.seats.len());
    let row = |name: &str, width: usize, highest: u64| {
        let column = columns.get(name).filter(|column| column.len() == width * setup.size);
        let entries = column.map(|column| &column[number * width..][..width]);
        entries
            .filter(|entries| entries.iter().all(|&entry| entry <= highest))
            .ok_or_else(|| Error::Invalid(format!("the saved batch has damaged {name:?}")))
    };
    let single = |name, highest| row(name, 1, highest).map(|entries| entries[0]);
    let stream = |name| -> Result<Xoshiro> {
        let words = row(name, 4, u64::MAX)?;
        require!(words != [0; 4], "the saved batch has damaged {name:?}");
        Ok(Xoshiro(std::array::from_fn(|index| words[index])))
    };
    let faces = u64::from(rules.dice.faces());
    let overshoot = u64::from(rules.last_chance) * faces * game.faces.len() as u64;
    let (furthest, slots) = (u64::from(setup.track.goal()) + overshoot, players * rules.counters);
    let counters = |places, waiting, memory| -> Result<_> {
        let (places, waiting) = (row(places, slots, furthest)?, row(waiting, slots, 1)?);
        let highest = setup.track.memories() as u64 - 1;
        let memory = if highest > 0 { row(memory, slots, highest)? } else { &[] };
        Ok((0..slots).map(move |slot| Counter {
            place: places[slot] as u32,
            waiting: waiting[slot] == 1,
            memory: memory.get(slot).map_or(0, |&memory| memory as u8),
        }))
    };

    let state = &mut game.state;
    state.counters.splice(.., counters("places", "waiting", "memory")?);
    state.before_turn.clear();
    if single("cancellable", 1)? == 1 {
        state.before_turn.extend(counters("places_before", "waiting_before", "memory_before")?);
    }
    let (owed, misses) = (row("owed_turn", players, 1)?, row("misses_turn", players, 1)?);
    let (is_new, rank) = (row("miss_is_new", players, 1)?, row("rank", players, players as u64)?);
    for (index, seat) in state.seats.iter_mut().enumerate() {
        *seat = Seat {
            resigned: false,
            owed_turn: owed[index] == 1,
            misses_turn: misses[index] == 1,
            miss_is_new: is_new[index] == 1,
            rank: rank[index] as u16,
        };
    }
    state.current = single("current", players as u64 - 1)? as usize;
    state.streak = single("sixes", 2)? as u8;
    (state.closing, state.over) = (single("closing", 1)? == 1, single("ended", 1)? == 1);
    game.rolls = single("rolls", setup.max_rolls.into())? as u32;
    game.faces.splice(.., row("dice", game.faces.len(), faces)?.iter().map(|&face| face as u32));
    game.dice = stream("dice_stream")?;
    if setup.has_strategies() {
        game.luck = stream("strategy_stream")?;
    }
    Ok(())
}
