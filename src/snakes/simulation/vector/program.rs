//! A track as the kernel plays it: one table, indexed by place plus throw.

use fearless_simd::Simd;

use super::backend::{Backend, Vectorized};
use super::cell::{Cell, Row};
use super::dice::{encode, least_lucky};
use super::kernel::{Lanes, Log, Options};
use crate::dice::Throw;
use crate::dice::lanes::LANES;
use crate::error::Result;
use crate::monitor::Monitor;
use crate::snakes::ValidTrack;
use crate::snakes::model::chain::{Alone, Chain, State};
use crate::snakes::model::rules::ThreeSixes;
use crate::snakes::model::track::{Counter, Place};

/// Every roll turns all the seats, so a larger table is quicker in the scalar engine.
pub const MOST_PLAYERS: usize = 64;
/// Beyond this many states × throws, a program would take too long to check.
const MOST_MOVES: usize = 16_000_000;

pub struct KernelProgram<C: Cell> {
    pub backend: Backend,
    pub players: usize,
    /// Where a move comes to rest, or 0 if the roll is wasted.
    pub table: C::Table,
    /// Where each entry's move lands. One more entry, of 0, stands for no move.
    pub landings: Vec<Place>,
    pub goal: C,
    pub start_place: C,
    /// A counter at the start. One that waits to enter has entries of its own, after the board's.
    pub start: C,
    pub least_lucky: C,
    pub options: Options,
}

impl<C: Cell> KernelProgram<C> {
    /// The program for a game, if the kernel running it does what the step does.
    pub fn checked(
        track: &ValidTrack,
        players: usize,
        backend: Backend,
        monitor: &Monitor,
    ) -> Result<Option<Self>> {
        let Some(solo) = Self::solo(track, backend).filter(|_| Self::seats(track, players)) else {
            return Ok(None);
        };
        let chain = Chain::new(track, monitor)?;
        let agrees = backend.run(Check { program: &solo, track, chain: &chain, monitor })?;
        debug_assert!(agrees, "the kernel departs from the step under {:?}", track.rules());
        let several_players = players > 1;
        let capture = track.rules().capture && several_players;
        let options = Options { several_players, capture, ..solo.options };
        Ok(agrees.then_some(Self { players, options, ..solo }))
    }

    fn seats(track: &ValidTrack, players: usize) -> bool {
        let rules = track.rules();
        let undoes_captures = rules.capture && rules.three_sixes == Some(ThreeSixes::Cancel);
        players <= MOST_PLAYERS && (players == 1 || !undoes_captures)
    }

    fn solo(track: &ValidTrack, backend: Backend) -> Option<Self> {
        let (rules, goal, start) = (track.rules(), track.goal() as usize, track.start());
        let (dice, least) = (&rules.dice, rules.dice.count() as usize);
        let totals = least * (dice.faces() as usize - 1) + 1;
        let board_entries = goal + totals - 1;
        let entries = board_entries + if start.waiting { totals } else { 0 };
        let lucky = dice.throws().iter().filter(|throw| throw.lucky).count();
        let states_per_place = match rules.three_sixes {
            None => 1,
            Some(ThreeSixes::Cancel) => 1 + lucky + lucky * lucky,
            Some(_) => 3,
        };
        let fits = totals <= C::ALIKE && entries + least <= C::of(usize::MAX).get();
        let moves = (goal * dice.throws().len()).saturating_mul(states_per_place);
        if rules.has_choices() || !fits || moves > MOST_MOVES {
            return None;
        }

        let (mut rests, mut landings) = (Vec::new(), Vec::new());
        for index in 0..entries {
            let (counter, throw) = match index.checked_sub(board_entries) {
                Some(throw) => (start, throw),
                None => {
                    let place = index.min(goal - 1);
                    (Counter { place: place as Place, waiting: false }, index - place)
                }
            };
            let played = track.advance(counter, (throw + least) as u32);
            rests.push(C::of(played.map_or(0, |played| played.rest as usize)));
            landings.push(played.map_or(0, |played| played.landing));
        }
        landings.push(0);
        Some(Self {
            backend,
            players: 1,
            table: C::table(&rests),
            landings,
            goal: C::of(goal),
            start_place: C::of(start.place as usize),
            start: C::of(if start.waiting { board_entries } else { start.place as usize }),
            least_lucky: least_lucky(dice),
            options: Options {
                extra_turn: rules.extra_turn,
                several_players: false,
                capture: false,
                three_sixes: rules.three_sixes,
                last_chance: rules.last_chance,
                landings: false,
            },
        })
    }

    pub fn no_move(&self) -> C {
        C::of(self.landings.len() - 1)
    }

    fn cell_of(&self, counter: Counter) -> C {
        if counter.waiting { self.start } else { C::of(counter.place as usize) }
    }
}

/// Runs the kernel itself on every state and throw, and compares it with the step.
struct Check<'a, C: Cell> {
    program: &'a KernelProgram<C>,
    track: &'a ValidTrack,
    chain: &'a Chain,
    monitor: &'a Monitor<'a>,
}

impl<C: Cell> Vectorized for Check<'_, C> {
    type Output = Result<bool>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Result<bool> {
        let Self { program, track, chain, monitor } = self;
        let dice = &track.rules().dice;
        let numbers = (0..chain.states() as u32).filter(|&number| number != chain.goal);
        let mut unchecked = numbers.map(|number| chain.state(number)).peekable();
        let (mut lanes, mut log) = (Lanes::new(program), Log::new(program, 1, true));
        while unchecked.peek().is_some() {
            let states: Vec<State> = unchecked.by_ref().take(LANES).collect();
            for &throw in dice.throws() {
                monitor.check()?;
                lanes.reset(program);
                for (lane, state) in states.iter().enumerate() {
                    lanes.roller[lane] = program.cell_of(state.counter);
                    lanes.streak[lane] = C::of(state.streak.into());
                    lanes.before_turn[lane] =
                        program.cell_of(state.before_turn.unwrap_or(state.counter));
                }
                lanes.play(simd, program, &[Row::filled(encode(dice, throw))], &mut log);
                if !agrees(program, track, &states, throw, &lanes, &log) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}

fn agrees<C: Cell>(
    program: &KernelProgram<C>,
    track: &ValidTrack,
    states: &[State],
    throw: Throw,
    lanes: &Lanes<C>,
    log: &Log<C>,
) -> bool {
    let mut alone = Alone::new(track);
    states.iter().enumerate().all(|(lane, &state)| {
        let expected = alone.step(state, throw);
        let (counter, home) = (expected.to.counter, track.is_home(expected.to.counter));
        let turn_ended = !program.options.extra_turn || log.turns[0][lane] == C::of(1);
        (log.marks[0][lane / 64] >> (lane % 64) & 1 == 1) == home
            && lanes.roller[lane] == if home { program.start } else { program.cell_of(counter) }
            && (!(home && program.options.last_chance)
                || log.rests[0][lane] == program.cell_of(counter))
            && lanes.streak[lane] == C::of(expected.to.streak.into())
            && expected
                .to
                .before_turn
                .is_none_or(|at| lanes.before_turn[lane] == program.cell_of(at))
            && turn_ended != expected.rolls_again
            && program.landings[log.entries[0][lane].get()] == expected.landing.unwrap_or(0)
    })
}
