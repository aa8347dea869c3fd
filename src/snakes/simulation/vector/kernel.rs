//! One roll in every lane. `program` checks this against the step before any game is played.

use fearless_simd::prelude::*;

use super::cell::{Cell, Group, Row, TOGETHER, Vector};
use super::program::KernelProgram;
use crate::dice::lanes::LANES;
use crate::snakes::model::rules::ThreeSixes;

/// The games in progress.
pub struct Lanes<C> {
    /// The counter of the player to roll.
    pub roller: Row<C>,
    /// Those of the others, in order of play. All move up a seat when a turn ends.
    others: Vec<Row<C>>,
    pub streak: Row<C>,
    pub before_turn: Row<C>,
    /// Turns still to end once someone has finished under `last_chance`; until then 0.
    turns_left: Row<C>,
    /// Turns ended in this batch.
    pub turns: Row<C>,
}

/// What a batch leaves for the lane_tally, step by step. Rows that nobody needs are left out.
pub struct Log<C> {
    /// A bit for each lane in which a counter came home or the game ended.
    pub marks: Vec<[u64; LANES / 64]>,
    /// With extra turns, `Lanes::turns` after the step.
    pub turns: Vec<Row<C>>,
    /// Under `last_chance`, the program's entry that was played.
    pub rests: Vec<Row<C>>,
    /// If landings are counted, the index of that entry.
    pub entries: Vec<Row<C>>,
}

impl<C: Cell> Log<C> {
    pub fn new(program: &KernelProgram<C>, steps: usize, landings: bool) -> Self {
        let rows = |needed: bool| vec![Row::filled(C::of(0)); if needed { steps } else { 0 }];
        Self {
            marks: vec![[0; LANES / 64]; steps],
            turns: rows(program.options.extra_turn),
            rests: rows(program.options.last_chance),
            entries: rows(landings),
        }
    }
}

/// The rules that cost the kernel work.
#[derive(Clone, Copy, PartialEq)]
pub struct Options {
    pub extra_turn: bool,
    pub several_players: bool,
    pub capture: bool,
    pub three_sixes: Option<ThreeSixes>,
    pub last_chance: bool,
    pub landings: bool,
}

const BARE: Options = Options {
    extra_turn: false,
    several_players: false,
    capture: false,
    three_sixes: None,
    last_chance: false,
    landings: false,
};
const STANDARD_SOLO: Options = Options { extra_turn: true, ..BARE };
const STANDARD: Options = Options { several_players: true, ..STANDARD_SOLO };

impl<C: Cell> Lanes<C> {
    pub fn new(program: &KernelProgram<C>) -> Self {
        let zeros = Row::filled(C::of(0));
        Self {
            roller: Row::filled(program.start),
            others: vec![Row::filled(program.start); program.players - 1],
            streak: zeros,
            before_turn: zeros,
            turns_left: zeros,
            turns: zeros,
        }
    }

    pub fn reset(&mut self, program: &KernelProgram<C>) {
        self.roller.fill(program.start);
        self.others.fill(Row::filled(program.start));
        for row in [&mut self.streak, &mut self.turns_left, &mut self.turns] {
            row.fill(C::of(0));
        }
    }

    pub fn reset_lane(&mut self, program: &KernelProgram<C>, lane: usize) {
        self.roller[lane] = program.start;
        self.others.iter_mut().for_each(|seat| seat[lane] = program.start);
        (self.streak[lane], self.turns_left[lane]) = (C::of(0), C::of(0));
    }

    /// Plays each row of throws in turn. Where a game ends, the next one is set up at once.
    #[inline(always)]
    pub fn play<S: Simd>(
        &mut self,
        simd: S,
        program: &KernelProgram<C>,
        throws: &[Row<C>],
        log: &mut Log<C>,
    ) {
        // The usual options get copies of the loop from which the compiler drops the rest.
        // The widest lanes wait on their table anyway, so they are spared the compile time.
        match (Options { landings: !log.entries.is_empty(), ..program.options }) {
            options if size_of::<C>() > 2 => self.play_with(options, simd, program, throws, log),
            BARE => self.play_with(BARE, simd, program, throws, log),
            STANDARD_SOLO => self.play_with(STANDARD_SOLO, simd, program, throws, log),
            STANDARD => self.play_with(STANDARD, simd, program, throws, log),
            options => self.play_with(options, simd, program, throws, log),
        }
    }

    #[inline(always)]
    fn play_with<S: Simd>(
        &mut self,
        options: Options,
        simd: S,
        program: &KernelProgram<C>,
        throws: &[Row<C>],
        log: &mut Log<C>,
    ) {
        let width = Vector::<C, S>::LEN;
        let zero = Vector::<C, S>::splat(simd, C::of(0));
        let mut batch = Batch {
            options,
            simd,
            start: zero + program.start,
            start_place: zero + program.start_place,
            goal: zero + program.goal,
            least_lucky: zero + program.least_lucky,
            no_move: zero + program.no_move(),
            others: &mut self.others,
            streak: &mut self.streak,
            before_turn: &mut self.before_turn,
            turns_left: &mut self.turns_left,
            logged_turns: &mut log.turns,
            logged_rests: &mut log.rests,
            logged_entries: &mut log.entries,
        };
        // A few vectors at a time go through all the steps, and so can stay in registers.
        for group in 0..LANES / (TOGETHER * width) {
            let first = group * TOGETHER * width;
            let zeros = [zero; TOGETHER];
            let mut held = Held {
                first,
                rollers: zeros,
                turns: zeros,
                throws: zeros,
                indices: zeros,
                rests: zeros,
            };
            for n in 0..TOGETHER {
                held.rollers[n] = self.roller.load(simd, first + n * width);
                held.turns[n] = self.turns.load(simd, first + n * width);
            }
            for (step, (throws, marks)) in throws.iter().zip(&mut log.marks).enumerate() {
                for n in 0..TOGETHER {
                    held.throws[n] = throws.load(simd, first + n * width);
                    held.indices[n] = held.rollers[n] + (held.throws[n] & C::of(C::ALIKE - 1));
                }
                held.rests = C::look_up(simd, &program.table, held.indices);
                // Spelled out, since a loop that was not unrolled would put `held` in memory.
                let bits = [
                    batch.roll(&mut held, 0, step),
                    batch.roll(&mut held, 1, step),
                    batch.roll(&mut held, 2, step),
                    batch.roll(&mut held, 3, step),
                ];
                write_marks(marks, first, width, bits);
            }
            for n in 0..TOGETHER {
                self.roller.store::<S>(first + n * width, held.rollers[n]);
                self.turns.store::<S>(first + n * width, held.turns[n]);
            }
        }
    }
}

/// Writes the marks of vectors of `width` lanes, from lane `first`, after those of earlier lanes.
#[inline(always)]
fn write_marks(marks: &mut [u64; LANES / 64], first: usize, width: usize, bits: [u64; TOGETHER]) {
    for (n, bits) in bits.into_iter().enumerate() {
        let (word, shift) = ((first + n * width) / 64, (first + n * width) % 64);
        marks[word] = if shift == 0 { bits } else { marks[word] | bits << shift };
    }
}

/// The vectors that go through a batch together, from lane `first`.
struct Held<S: Simd, C: Cell> {
    first: usize,
    rollers: Group<C, S>,
    turns: Group<C, S>,
    /// This step's throws, and the program's entries for them.
    throws: Group<C, S>,
    indices: Group<C, S>,
    rests: Group<C, S>,
}

/// What the steps of a batch share.
struct Batch<'a, S: Simd, C: Cell> {
    options: Options,
    simd: S,
    start: Vector<C, S>,
    start_place: Vector<C, S>,
    goal: Vector<C, S>,
    least_lucky: Vector<C, S>,
    no_move: Vector<C, S>,
    others: &'a mut [Row<C>],
    streak: &'a mut Row<C>,
    before_turn: &'a mut Row<C>,
    turns_left: &'a mut Row<C>,
    logged_turns: &'a mut [Row<C>],
    logged_rests: &'a mut [Row<C>],
    logged_entries: &'a mut [Row<C>],
}

impl<S: Simd, C: Cell> Batch<'_, S, C> {
    /// The rules, for held vector `n`. Returns their marks.
    #[inline(always)]
    fn roll(&mut self, held: &mut Held<S, C>, n: usize, step: usize) -> u64 {
        let Self { options, simd, start, goal, .. } = *self;
        let Self { others, streak, before_turn, turns_left, .. } = self;
        let zero = Vector::<C, S>::splat(simd, C::of(0));
        let (one, lane) = (zero + C::of(1), held.first + n * Vector::<C, S>::LEN);
        let (mut place, mut rest) = (held.rollers[n], held.rests[n]);

        let mut lucky = match options.extra_turn {
            true => held.throws[n].simd_ge(self.least_lucky),
            false => zero.simd_ne(zero),
        };
        if let Some(penalty) = options.three_sixes {
            let so_far = streak.load(simd, lane);
            let before = so_far.simd_eq(zero).select(place, before_turn.load(simd, lane));
            before_turn.store::<S>(lane, before);
            let forfeits = lucky & so_far.simd_eq(C::of(2));
            let back = match penalty {
                ThreeSixes::EndTurn => place,
                ThreeSixes::Cancel => before,
                ThreeSixes::Restart => start,
            };
            (place, rest) = (forfeits.select(back, place), forfeits.select(zero, rest));
            lucky &= !forfeits;
            streak.store::<S>(lane, (lucky & rest.simd_lt(goal)).select(so_far + one, zero));
        }
        let (wasted, home) = (rest.simd_eq(zero), rest.simd_ge(goal));
        if options.landings {
            self.logged_entries[step]
                .store::<S>(lane, wasted.select(self.no_move, held.indices[n]));
        }
        let (moved, again) = (wasted.select(place, rest), lucky & !home);
        if options.extra_turn {
            held.turns[n] += again.select(zero, one);
            self.logged_turns[step].store::<S>(lane, held.turns[n]);
        }

        let mut over = home;
        if options.last_chance {
            let left = turns_left.load(simd, lane);
            let left = (home & left.simd_eq(zero)).select(zero + C::of(others.len() + 1), left);
            over = left.simd_eq(one) & !again;
            turns_left.store::<S>(lane, again.select(left, left.saturating_sub(one)));
            self.logged_rests[step].store::<S>(lane, rest);
        }

        // Where nobody is captured, a place that no counter can be on.
        let struck = (wasted | home | rest.simd_eq(self.start_place)).select(!zero, rest);
        let mut following = moved;
        if options.several_players {
            for seat in others.iter_mut().rev() {
                let mut seated = seat.load(simd, lane);
                if options.capture {
                    seated = seated.simd_eq(struck).select(start, seated);
                }
                seat.store::<S>(lane, over.select(start, again.select(seated, following)));
                following = seated;
            }
        }
        held.rollers[n] = over.select(start, again.select(moved, following));
        (home | over).to_bitmask()
    }
}
