//! Every state of a counter that plays alone, and where each throw takes it.
//!
//! Built by running the step on a game of one, so it holds no rule of its own.

use rustc_hash::FxHashMap;

use super::state::GameState;
use super::step::{Choice, StepEvent};
use super::track::{Counter, Place, Track};
use crate::dice::Throw;
use crate::error::{Error, Result};
use crate::memory::{TryGrow, filled};
use crate::monitor::Monitor;

/// The most states × throws that a chain may have.
pub const MAX_MOVES: usize = 100_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub counter: Counter,
    pub streak: u8,
    /// Where `three_sixes="cancel"` would put the counter back.
    pub before_turn: Option<Counter>,
}

impl State {
    /// A counter that is free to move, as its turn begins.
    pub fn at(place: Place) -> Self {
        Self::of(Counter { place, waiting: false })
    }

    pub fn of(counter: Counter) -> Self {
        Self { counter, streak: 0, before_turn: None }
    }
}

/// What one throw does to a [`State`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transition {
    pub to: State,
    /// Where the walk ended, before any jump. `None` if the roll was wasted or forfeited.
    pub landing: Option<Place>,
    pub rolls_again: bool,
    /// The turn ends, and the next is missed.
    pub misses_turn: bool,
}

/// Plays single throws for one counter.
pub struct Alone<'a> {
    track: &'a Track,
    game_state: GameState,
}

impl<'a> Alone<'a> {
    pub fn new(track: &'a Track) -> Self {
        let mut game_state = GameState::new(track, 1);
        // A second counter is put home, out of the way.
        game_state.counters.fill(Counter { place: track.goal(), waiting: false });
        Self { track, game_state }
    }

    #[inline]
    pub fn step(&mut self, from: State, throw: Throw) -> Transition {
        let game_state = &mut self.game_state;
        (game_state.streak, game_state.over) = (from.streak, false);
        game_state.before_turn.clear();
        if let Some(before) = from.before_turn {
            game_state.counters[0] = before;
            game_state.before_turn.extend_from_slice(&game_state.counters);
        }
        game_state.counters[0] = from.counter;
        let (mut landing, mut rolls_again, mut misses_turn) = (None, false, false);
        self.track.step(game_state, Choice::forced(throw), &mut |step_event| match step_event {
            StepEvent::Moved { by, .. } => landing = Some(by.landing),
            StepEvent::RollsAgain { .. } => rolls_again = true,
            StepEvent::MissedTurn { .. } => misses_turn = true,
            _ => {}
        });
        let mut to = State::of(game_state.counters[0]);
        if rolls_again {
            (to.streak, to.before_turn) =
                (game_state.streak, game_state.before_turn.first().copied());
        }
        Transition { to, landing, rolls_again, misses_turn }
    }
}

/// State number `p`, up to the goal, is `State::at(p)`. Waiting and mid-turn states follow.
/// Every place past the goal counts as the goal, which leads only to itself.
#[derive(Clone, Debug)]
pub struct Chain {
    pub start: u32,
    pub goal: u32,
    others: Vec<State>,
    throws: usize,
    next: Vec<u32>,
}

impl Chain {
    pub fn new(track: &Track, monitor: &Monitor) -> Result<Self> {
        let (goal, throws) = (track.goal(), track.rules().dice.throws());
        let mut chain = Self { start: 0, goal, others: vec![], throws: throws.len(), next: vec![] };
        // Under `three_sixes` a counter can also be on each place after one six, and after two.
        let mid_turn = if track.rules().three_sixes.is_some() { 2 * goal as usize } else { 0 };
        check_moves((chain.states() + mid_turn) * throws.len())?;
        let mut numbers = FxHashMap::default();
        numbers.try_reserve(mid_turn)?;
        let mut alone = Alone::new(track);
        chain.start = chain.number(State::of(track.start()), &mut numbers)?;
        let mut state = 0;
        while (state as usize) < chain.states() {
            check_moves(chain.states() * throws.len())?;
            if chain.next.len() % 16_384 < throws.len() {
                monitor.check()?;
            }
            let from = chain.state(state);
            for &throw in throws {
                let to = if state == goal { from } else { alone.step(from, throw).to };
                let to = chain.number(to, &mut numbers)?;
                chain.next.try_push(to)?;
            }
            state += 1;
        }
        Ok(chain)
    }

    #[inline]
    fn number(&mut self, state: State, numbers: &mut FxHashMap<State, u32>) -> Result<u32> {
        if state == State::at(state.counter.place) {
            return Ok(state.counter.place.min(self.goal));
        }
        numbers.try_reserve(1)?;
        self.others.try_reserve(1)?;
        Ok(*numbers.entry(state).or_insert_with(|| {
            self.others.push(state);
            self.goal + self.others.len() as u32
        }))
    }

    pub fn states(&self) -> usize {
        self.goal as usize + 1 + self.others.len()
    }

    pub fn state(&self, number: u32) -> State {
        match number.checked_sub(self.goal + 1) {
            Some(other) => self.others[other as usize],
            None => State::at(number),
        }
    }

    /// The state after each of the dice's `throws()`.
    #[inline]
    pub fn next(&self, state: u32) -> &[u32] {
        &self.next[state as usize * self.throws..][..self.throws]
    }

    /// For each state, whether a game can come to it from `origin`.
    pub fn reachable_from(&self, origin: u32, monitor: &Monitor) -> Result<Vec<bool>> {
        bfs(self.states(), origin, monitor, |state| self.next(state))
    }

    /// For each state, whether the goal can be reached from it.
    pub fn can_finish(&self, monitor: &Monitor) -> Result<Vec<bool>> {
        const BATCH: usize = 1 << 18;
        let mut bounds = filled(0u32, self.states() + 1)?;
        for batch in self.next.chunks(BATCH) {
            monitor.check()?;
            batch.iter().for_each(|&to| bounds[to as usize] += 1);
        }
        for state in 1..bounds.len() {
            bounds[state] += bounds[state - 1];
        }
        let mut sources = filled(0, self.next.len())?;
        for (index, &to) in self.next.iter().enumerate() {
            if index % BATCH == 0 {
                monitor.check()?;
            }
            bounds[to as usize] -= 1;
            sources[bounds[to as usize] as usize] = index as u32 / self.throws as u32;
        }
        bfs(self.states(), self.goal, monitor, |state| {
            &sources[bounds[state as usize] as usize..bounds[state as usize + 1] as usize]
        })
    }
}

fn check_moves(moves: usize) -> Result<()> {
    if moves <= MAX_MOVES {
        return Ok(());
    }
    Err(Error::Limit(format!(
        "this board and these rules give a counter more than {MAX_MOVES} possible moves: use \
         fewer squares, dice or faces"
    )))
}

fn bfs<'a>(
    states: usize,
    origin: u32,
    monitor: &Monitor,
    neighbours: impl Fn(u32) -> &'a [u32],
) -> Result<Vec<bool>> {
    let (mut seen, mut pending) = (filled(false, states)?, vec![origin]);
    seen[origin as usize] = true;
    let mut visits = 0u32;
    while let Some(state) = pending.pop() {
        visits += 1;
        if visits.is_multiple_of(1024) {
            monitor.check()?;
        }
        for &next in neighbours(state) {
            if !std::mem::replace(&mut seen[next as usize], true) {
                pending.try_push(next)?;
            }
        }
    }
    Ok(seen)
}
