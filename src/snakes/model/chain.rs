//! Every state of a counter that plays alone, and where each throw takes it.
//!
//! Built by running the step on a game of one, so it holds no rule of its own.

use rustc_hash::FxHashMap;

use super::state::GameState;
use super::step::{Choice, StepEvent};
use super::track::{Counter, Move, Place, Track};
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
        Self::of(Counter::at(place))
    }

    pub fn of(counter: Counter) -> Self {
        Self { counter, streak: 0, before_turn: None }
    }

    /// A seat's only counter, with the turn so far if it is the roller's.
    #[inline]
    pub fn in_game(game: &GameState, seat: usize) -> Self {
        let (counter, before_turn) = (game.counters[seat], game.before_turn.get(seat).copied());
        match seat == game.current {
            true => Self { counter, streak: game.streak, before_turn },
            false => Self::of(counter),
        }
    }

    #[inline]
    pub fn begins_turn(self) -> bool {
        self == Self::of(self.counter)
    }
}

/// What one throw does to a [`State`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transition {
    pub to: State,
    /// `None` if the roll was wasted or forfeited.
    pub by: Option<Move>,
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
        game_state.counters.fill(Counter::at(track.goal()));
        Self { track, game_state }
    }

    /// The game of one that is in this state.
    #[inline]
    pub fn set(&mut self, from: State) -> &mut GameState {
        let game_state = &mut self.game_state;
        (game_state.streak, game_state.over) = (from.streak, false);
        game_state.before_turn.clear();
        if let Some(before) = from.before_turn {
            game_state.counters[0] = before;
            game_state.before_turn.extend_from_slice(&game_state.counters);
        }
        game_state.counters[0] = from.counter;
        game_state
    }

    /// Every move from a state, throw by throw. A throw with few options repeats its last.
    #[inline]
    pub fn moves(&mut self, from: State) -> impl Iterator<Item = Transition> {
        let (track, options) = (self.track, self.track.most_options() as u8);
        let throws = track.rules().dice.throws().iter();
        let moves = throws.flat_map(move |&throw| (0..options).map(move |option| (throw, option)));
        moves.map(move |(throw, option)| {
            self.step(from, throw, option.min(track.options(from.counter, throw) - 1))
        })
    }

    #[inline]
    pub fn step(&mut self, from: State, throw: Throw, option: u8) -> Transition {
        let (track, choice) = (self.track, Choice { option, ..Choice::forced(throw) });
        let game_state = self.set(from);
        let (mut by, mut rolls_again, mut misses_turn) = (None, false, false);
        track.step(game_state, choice, &mut |step_event| match step_event {
            StepEvent::Moved { by: moved, .. } => by = Some(moved),
            StepEvent::RollsAgain { .. } => rolls_again = true,
            StepEvent::MissedTurn { .. } => misses_turn = true,
            _ => {}
        });
        let mut to = State::of(game_state.counters[0]);
        if rolls_again {
            (to.streak, to.before_turn) =
                (game_state.streak, game_state.before_turn.first().copied());
        }
        Transition { to, by, rolls_again, misses_turn }
    }
}

/// State number `p`, up to the goal, is `State::at(p)`. The places follow again for each other
/// memory, then the waiting counters, and then the states in mid-turn. Every place past the goal
/// counts as the goal, which leads only to itself.
#[derive(Clone, Debug)]
pub struct Chain {
    pub start: u32,
    pub goal: u32,
    opening: Counter,
    first_waiting: u32,
    first_mid_turn: u32,
    mid_turn: Vec<State>,
    numbers: FxHashMap<State, u32>,
    width: usize,
    next: Vec<u32>,
}

impl Chain {
    /// It cannot `find` a state in mid-turn, which saves memory.
    pub fn new(track: &Track, monitor: &Monitor) -> Result<Self> {
        Ok(Self {
            numbers: FxHashMap::default(),
            ..Self::with_origins(track, &[], || monitor.check())?
        })
    }

    /// It also has these states, which no dice need lead to. It calls `check` now and then.
    pub fn with_origins(
        track: &Track,
        origins: &[State],
        mut check: impl FnMut() -> Result<()>,
    ) -> Result<Self> {
        let (goal, opening) = (track.goal(), track.start());
        let width = track.rules().dice.throws().len() * track.most_options();
        let places = goal as usize * track.memories();
        // Under `three_sixes` a counter can also be on each place after one six, and after two.
        let mid_turn = if track.rules().three_sixes.is_some() { 2 * places } else { 0 };
        check_moves((places + mid_turn) * width)?;
        let first_waiting = places as u32 + 1;
        let mut chain = Self {
            start: if opening.waiting { first_waiting } else { opening.place },
            goal,
            opening,
            first_waiting,
            first_mid_turn: first_waiting + u32::from(opening.waiting) * track.memories() as u32,
            mid_turn: Vec::new(),
            numbers: FxHashMap::default(),
            width,
            next: Vec::new(),
        };
        chain.numbers.try_reserve(mid_turn)?;
        origins.iter().try_for_each(|&origin| chain.number(origin).map(drop))?;
        let (mut alone, mut state) = (Alone::new(track), 0);
        while (state as usize) < chain.states() {
            check_moves(chain.states() * width)?;
            if chain.next.len() % 16_384 < width {
                check()?;
            }
            if state == goal {
                chain.next.try_extend(std::iter::repeat_n(goal, width))?;
            } else {
                alone.moves(chain.state(state)).try_for_each(|played| {
                    let to = chain.number(played.to)?;
                    chain.next.try_push(to)
                })?;
            }
            state += 1;
        }
        Ok(chain)
    }

    #[inline]
    fn number(&mut self, state: State) -> Result<u32> {
        if state.begins_turn() {
            return Ok(self.number_of(state.counter));
        }
        self.numbers.try_reserve(1)?;
        self.mid_turn.try_reserve(1)?;
        Ok(*self.numbers.entry(state).or_insert_with(|| {
            self.mid_turn.push(state);
            self.first_mid_turn + self.mid_turn.len() as u32 - 1
        }))
    }

    /// The number of a counter whose turn is beginning.
    #[inline]
    pub fn number_of(&self, Counter { place, waiting, memory }: Counter) -> u32 {
        match u32::from(memory) {
            _ if place >= self.goal => self.goal,
            memory if waiting => self.first_waiting + memory,
            0 => place,
            memory => memory * self.goal + 1 + place,
        }
    }

    #[inline]
    pub fn find(&self, state: State) -> Option<u32> {
        let begins_turn = state.begins_turn().then(|| self.number_of(state.counter));
        begins_turn.or_else(|| self.numbers.get(&state).copied())
    }

    pub fn states(&self) -> usize {
        self.first_mid_turn as usize + self.mid_turn.len()
    }

    /// How many moves each state has.
    pub fn width(&self) -> usize {
        self.width
    }

    #[inline]
    pub fn state(&self, number: u32) -> State {
        if number <= self.goal {
            State::at(number)
        } else if number < self.first_waiting {
            let (memory, place) = ((number - 1) / self.goal, (number - 1) % self.goal);
            State::of(Counter { memory: memory as u8, ..Counter::at(place) })
        } else if number < self.first_mid_turn {
            State::of(Counter { memory: (number - self.first_waiting) as u8, ..self.opening })
        } else {
            self.mid_turn[(number - self.first_mid_turn) as usize]
        }
    }

    /// The state after each of [`Alone::moves`].
    #[inline]
    pub fn next(&self, state: u32) -> &[u32] {
        &self.next[state as usize * self.width..][..self.width]
    }

    /// For each state, whether a game can come to it from one of `origins`.
    pub fn reachable_from(&self, origins: Vec<u32>, monitor: &Monitor) -> Result<Vec<bool>> {
        bfs(self.states(), origins, monitor, |state| self.next(state))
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
            sources[bounds[to as usize] as usize] = index as u32 / self.width as u32;
        }
        bfs(self.states(), vec![self.goal], monitor, |state| {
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
    mut pending: Vec<u32>,
    monitor: &Monitor,
    neighbours: impl Fn(u32) -> &'a [u32],
) -> Result<Vec<bool>> {
    let mut seen = filled(false, states)?;
    pending.iter().for_each(|&origin| seen[origin as usize] = true);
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
