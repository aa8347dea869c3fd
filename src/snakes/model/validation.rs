//! Finding every fault of a board under given rules.

use std::fmt;
use std::ops::Deref;

use thousands::Separable;

use super::board::{Board, Special};
use super::chain::Chain;
use super::rules::{MAX_PLAYERS, Rules, ThreeSixes};
use super::track::{Counter, Place, Track};
use crate::error::Result;
use crate::memory::{TryGrow, collected, filled};
use crate::monitor::Monitor;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FaultKind {
    JumpOnGoal,
    DuplicateStart,
    Cycle,
    DeadSquares,
    Chain,
    JumpOnStart,
    IgnoredSpecial,
}

impl FaultKind {
    /// All that a board without special squares can have.
    pub const OF_JUMPS: [Self; 6] = [
        Self::JumpOnGoal,
        Self::DuplicateStart,
        Self::Cycle,
        Self::DeadSquares,
        Self::Chain,
        Self::JumpOnStart,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::JumpOnGoal => "jump_on_goal",
            Self::DuplicateStart => "duplicate_start",
            Self::Cycle => "cycle",
            Self::DeadSquares => "dead_squares",
            Self::Chain => "chain",
            Self::JumpOnStart => "jump_on_start",
            Self::IgnoredSpecial => "ignored_special",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub kind: FaultKind,
    /// Printed numbers, ascending.
    pub squares: Vec<i64>,
    pub fatal: bool,
}

/// What is wrong, and for a fatal fault what to change.
impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        use FaultKind::*;
        let at = named(&self.squares);
        match (self.kind, self.fatal) {
            (JumpOnGoal, true) => {
                write!(out, "a jump leaves {at}, the goal, so nobody can finish: remove it")
            }
            (JumpOnGoal, false) => {
                write!(out, "a jump leaves {at}, the goal, and is ignored under these rules")
            }
            (DuplicateStart, _) => write!(out, "more than one jump leaves {at}: keep one of them"),
            (Cycle, true) => {
                write!(out, "the jumps at {at} form a loop: remove one, or use chains=\"stop\"")
            }
            (Cycle, false) => write!(out, "the jumps at {at} form a loop"),
            (DeadSquares, true) => write!(out, "the goal cannot be reached from {at}"),
            (DeadSquares, false) => {
                write!(out, "the goal cannot be reached from {at}, though no counter can get there")
            }
            (Chain, _) => write!(out, "a jump ends on {at}, where another begins"),
            (JumpOnStart, _) => write!(out, "a jump leaves {at}, where play begins"),
            (IgnoredSpecial, _) => write!(
                out,
                "{at} is special to no effect: these rules make it the goal or the start of a jump"
            ),
        }
    }
}

/// Such as "square 7" or "squares 1-5, 9".
fn named(squares: &[i64]) -> String {
    const MOST_RUNS: usize = 40;
    let mut runs = squares.chunk_by(|one, next| one + 1 == *next).map(|run| match run {
        [first, last] => format!("{first}, {last}"),
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    let listed = runs.by_ref().take(MOST_RUNS).collect::<Vec<_>>().join(", ");
    match (squares.len(), runs.next()) {
        (1, _) => format!("square {listed}"),
        (_, None) => format!("squares {listed}"),
        (all, Some(_)) => {
            format!("squares {listed} and others, {} in all", all.separate_with_commas())
        }
    }
}

/// A track with no fatal fault: from wherever a counter gets to, it can still finish.
#[derive(Clone, Debug)]
pub struct ValidTrack(Track);

impl ValidTrack {
    /// The track's faults, and the valid track if none of them is fatal.
    pub fn inspect(track: Track, monitor: &Monitor) -> Result<(Vec<Fault>, Option<Self>)> {
        let faults = faults(&track, monitor)?;
        let track = faults.iter().all(|fault| !fault.fatal).then_some(Self(track));
        Ok((faults, track))
    }
}

impl Deref for ValidTrack {
    type Target = Track;

    #[inline(always)]
    fn deref(&self) -> &Track {
        &self.0
    }
}

/// The most moves that [`faults`] may have to try: every throw from every state of a counter.
pub fn most_moves(board: &Board, rules: &Rules) -> u64 {
    let throws = rules.dice.throws();
    let (table, options) = (rules.moves.as_ref(), rules.most_options() as u64);
    let counters = u64::from(board.size()) * table.map_or(1, |it| it.memories().len() as u64);
    let lucky = options * throws.iter().filter(|throw| throw.lucky).count() as u64;
    let restarts = match table.is_some_and(|table| table.decides_turns) {
        true => counters,
        false => board.specials().values().filter(|&&it| it == Special::RollAgain).count() as u64,
    };
    let states_per_square = match rules.three_sixes {
        None => 1,
        Some(ThreeSixes::EndTurn | ThreeSixes::Restart) => 3,
        // Each run of lucky throws, from there or from a "roll again", remembers the turn's start.
        Some(ThreeSixes::Cancel) => (1 + lucky + lucky * lucky) * (1 + restarts),
    };
    (counters * options * throws.len() as u64).saturating_mul(states_per_square)
}

/// Every fault, by kind and then by square.
pub fn faults(track: &Track, monitor: &Monitor) -> Result<Vec<Fault>> {
    let rules = track.rules();
    let mut found = Vec::new();
    let mut report = |kind, places: &[Place], fatal| {
        let mut squares: Vec<i64> = collected(places.iter().map(|&place| track.square(place)))?;
        squares.sort_unstable();
        found.try_push(Fault { kind, squares, fatal })
    };

    for leaving in track.jumps().chunk_by(|a, b| a.0 == b.0) {
        let from = leaving[0].0;
        if from == track.goal() {
            report(FaultKind::JumpOnGoal, &[from], goal_is_guarded(track))?;
            continue;
        }
        if leaving.len() > 1 {
            report(FaultKind::DuplicateStart, &[from], true)?;
        }
        if from == 1 {
            report(FaultKind::JumpOnStart, &[from], false)?;
        }
        for &(_, to) in leaving.iter().filter(|&&(_, to)| track.jump_from(to).is_some()) {
            report(FaultKind::Chain, &[to], false)?;
        }
    }
    for places in track.loops() {
        report(FaultKind::Cycle, places, rules.follow_chains)?;
    }
    for &place in track.ignored_specials() {
        report(FaultKind::IgnoredSpecial, &[place], false)?;
    }
    if !plainly_winnable(track, monitor)? {
        let (places, fatal) = dead_places(track, monitor)?;
        if !places.is_empty() {
            report(FaultKind::DeadSquares, &places, fatal)?;
        }
    }

    found.sort_unstable_by(|a, b| (a.kind, &a.squares).cmp(&(b.kind, &b.squares)));
    found.dedup();
    Ok(found)
}

/// Whether a jump leaves the goal as the board is drawn, and not because the rules reverse it.
pub fn goal_is_guarded(track: &Track) -> bool {
    let turned = track.rules().backward || track.rules().inverted;
    !turned && track.jumps().last().is_some_and(|&(from, _)| from == track.goal())
}

/// Tries to prove that no square is dead without building the chain, which makes `generate_many` 7
/// times as fast, and `sweep` 3.5. It sweeps back from the goal a few times, using only turns that
/// `three_sixes` does not punish. `false` proves nothing.
fn plainly_winnable(track: &Track, monitor: &Monitor) -> Result<bool> {
    const SWEEPS: usize = 3;
    if !track.properties().moves_by_sum {
        return Ok(false);
    }
    // Entering on a six needs runs of sixes. Summed dice have too many lucky throws to try those.
    let (goal, sixes) = (track.goal(), if track.rules().dice.count() == 1 { 2 } else { 0 });
    let leads_on = |counter, alive: &[bool]| turn_leads_on(track, counter, sixes, alive);
    let mut alive = filled(false, goal as usize)?;
    let resting = track.resting_places()?;
    for _ in 0..SWEEPS {
        let mut all_alive = true;
        for place in (1..goal).rev() {
            if place % 1024 == 0 {
                monitor.check()?;
            }
            if !alive[place as usize] {
                alive[place as usize] = leads_on(Counter::at(place), &alive);
                all_alive &= alive[place as usize] | !resting[place as usize];
            }
        }
        if all_alive {
            return Ok(leads_on(track.start(), &alive));
        }
    }
    Ok(false)
}

/// Whether a turn with at most `sixes` counted sixes can finish, or end on a place that is `alive`.
fn turn_leads_on(track: &Track, counter: Counter, sixes: u8, alive: &[bool]) -> bool {
    let rules = track.rules();
    rules.dice.throws().iter().any(|throw| {
        let Some(played) = track.advance(counter, throw.total) else { return false };
        let moved = Counter::at(played.rest);
        if throw.lucky && rules.three_sixes.is_some() {
            sixes > 0 && (track.is_home(moved) || turn_leads_on(track, moved, sixes - 1, alive))
        } else {
            track.is_home(moved) || alive[moved.place as usize]
        }
    })
}

/// The places that cannot reach the goal, and whether a counter can come to one. A resting place
/// that no counter gets stuck on is named only if it is dead whatever is remembered.
fn dead_places(track: &Track, monitor: &Monitor) -> Result<(Vec<Place>, bool)> {
    let chain = Chain::new(track, monitor)?;
    let alive = chain.can_finish(monitor)?;
    let reachable = reachable_states(track, &chain, monitor)?;
    let mut is_dead = track.resting_places()?;
    for (place, is_dead) in (0..).zip(&mut is_dead) {
        let with = |memory| chain.number_of(Counter { memory: memory as u8, ..Counter::at(place) });
        *is_dead &= (0..track.memories()).all(|memory| !alive[with(memory) as usize]);
    }
    let mut fatal = false;
    for stuck in (0..chain.states()).filter(|&at| reachable[at] && !alive[at]) {
        let state = chain.state(stuck as u32);
        is_dead[state.counter.place as usize] |= state.begins_turn();
        fatal = true;
    }
    let mut dead = collected((1..track.goal()).filter(|&place| is_dead[place as usize]))?;
    // Off the board is named only when no square can be.
    dead.try_extend((fatal && dead.is_empty()).then_some(0))?;
    Ok((dead, fatal))
}

/// The states that a counter can come to, by its own moves and by being hit.
fn reachable_states(track: &Track, chain: &Chain, monitor: &Monitor) -> Result<Vec<bool>> {
    let seats = if track.memories() > 1 { MAX_PLAYERS } else { 1 };
    let mut origins = collected((0..seats).map(|seat| chain.number_of(track.opening(seat))))?;
    loop {
        let reached = chain.reachable_from(collected(origins.iter().copied())?, monitor)?;
        if !track.rules().hits() {
            return Ok(reached);
        }
        let (mut refuges, mut memories) = (filled(false, track.goal() as usize)?, [false; 256]);
        for number in (0..chain.states() as u32).filter(|&at| reached[at as usize]) {
            let counter = chain.state(number).counter;
            if !track.is_home(counter) {
                refuges[track.refuge(counter.place) as usize] = true;
                memories[usize::from(counter.memory)] = true;
            }
        }
        let known = origins.len();
        for memory in (0..=255).filter(|&memory| memories[usize::from(memory)]) {
            let places = (0..track.goal()).filter(|&place| refuges[place as usize]);
            let hit = places.map(|at| chain.number_of(Counter { memory, ..track.placed(at) }));
            origins.try_extend(hit.filter(|&number| !reached[number as usize]))?;
        }
        if origins.len() == known {
            return Ok(reached);
        }
    }
}
