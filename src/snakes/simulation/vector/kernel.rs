//! One roll in every lane. `plan` checks this against the step before any game is played.

use fearless_simd::prelude::*;

use super::cell::{Cell, Indices, Row, Vector};
use super::plan::Plan;
use crate::dice::lanes::LANES;
use crate::snakes::rules::ThreeSixes;

/// The games in progress.
pub struct Lanes<C> {
    /// The counters, beginning with that of the player to roll. They turn when a turn ends.
    pub seats: Vec<Row<C>>,
    pub streak: Row<C>,
    pub before_turn: Row<C>,
    /// Turns still to end once someone has finished under `last_chance`; until then 0.
    turns_left: Row<C>,
    /// Turns ended in this batch.
    pub turns: Row<C>,
    rests: Row<C>,
}

/// What a batch leaves for the ledger, step by step. Rows that nobody needs are left out.
pub struct Log<C> {
    /// A bit for each lane in which a counter came home or the game ended.
    pub marks: Vec<[u64; LANES / 64]>,
    /// With extra turns, `Lanes::turns` after the step.
    pub turns: Vec<Row<C>>,
    /// Under `last_chance`, the plan's entry that was played.
    pub rests: Vec<Row<C>>,
    /// If landings are counted, the index of that entry.
    pub entries: Vec<Row<C>>,
}

impl<C: Cell> Log<C> {
    pub fn new(plan: &Plan<C>, steps: usize, landings: bool) -> Self {
        let rows = |needed: bool| vec![Row::filled(C::of(0)); if needed { steps } else { 0 }];
        Self {
            marks: vec![[0; LANES / 64]; steps],
            turns: rows(plan.options.extra_turn),
            rests: rows(plan.options.last_chance),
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
    pub fn new(plan: &Plan<C>) -> Self {
        let zeros = Row::filled(C::of(0));
        Self {
            seats: vec![Row::filled(plan.start); plan.players],
            streak: zeros,
            before_turn: zeros,
            turns_left: zeros,
            turns: zeros,
            rests: zeros,
        }
    }

    pub fn reset(&mut self, plan: &Plan<C>) {
        self.seats.fill(Row::filled(plan.start));
        for row in [&mut self.streak, &mut self.turns_left, &mut self.turns] {
            row.fill(C::of(0));
        }
    }

    pub fn reset_lane(&mut self, plan: &Plan<C>, lane: usize) {
        self.seats.iter_mut().for_each(|seat| seat[lane] = plan.start);
        (self.streak[lane], self.turns_left[lane]) = (C::of(0), C::of(0));
    }

    /// Plays each row of throws in turn. Where a game ends, the next one is set up at once.
    #[inline(always)]
    pub fn play<S: Simd>(&mut self, simd: S, plan: &Plan<C>, throws: &[Row<C>], log: &mut Log<C>) {
        // The usual options get copies of the loop from which the compiler drops the rest.
        match (Options { landings: !log.entries.is_empty(), ..plan.options }) {
            options if size_of::<C>() > 2 => self.play_with(options, simd, plan, throws, log),
            BARE => self.play_with(BARE, simd, plan, throws, log),
            STANDARD_SOLO => self.play_with(STANDARD_SOLO, simd, plan, throws, log),
            STANDARD => self.play_with(STANDARD, simd, plan, throws, log),
            options => self.play_with(options, simd, plan, throws, log),
        }
    }

    #[inline(always)]
    fn play_with<S: Simd>(
        &mut self,
        options: Options,
        simd: S,
        plan: &Plan<C>,
        throws: &[Row<C>],
        log: &mut Log<C>,
    ) {
        for (step, throws) in throws.iter().enumerate() {
            C::look_up(
                simd,
                &plan.table,
                Indices { places: &self.seats[0], throws },
                &mut self.rests,
            );
            for word in 0..LANES / 64 {
                let mut marks = 0;
                for part in 0..64 / Vector::<C, S>::LEN {
                    let bit = part * Vector::<C, S>::LEN;
                    let at = Cursor { step, lane: 64 * word + bit };
                    marks |= self.roll(options, simd, plan, throws, at, log) << bit;
                }
                log.marks[step][word] = marks;
            }
        }
    }

    /// The rules, for one vector of lanes whose moves have been looked up. Returns their marks.
    #[inline(always)]
    fn roll<S: Simd>(
        &mut self,
        options: Options,
        simd: S,
        plan: &Plan<C>,
        throws: &Row<C>,
        Cursor { step, lane }: Cursor,
        log: &mut Log<C>,
    ) -> u64 {
        let Self { seats, streak, before_turn, turns_left, turns, rests } = self;
        let Some((roller, others)) = seats.split_first_mut() else { return 0 };
        let zero = Vector::<C, S>::splat(simd, C::of(0));
        let (one, start, goal) = (zero + C::of(1), zero + plan.start, zero + plan.goal);

        let (mut place, mut rest) = (roller.load(simd, lane), rests.load(simd, lane));
        let mut lucky = match options.extra_turn {
            true => throws.load(simd, lane).simd_ge(plan.least_lucky),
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
            let index = Indices { places: roller, throws }.load(simd, lane);
            log.entries[step].store::<S>(lane, wasted.select(zero + plan.no_move(), index));
        }
        let (moved, again) = (wasted.select(place, rest), lucky & !home);
        if options.extra_turn {
            let ended = turns.load(simd, lane) + again.select(zero, one);
            turns.store::<S>(lane, ended);
            log.turns[step].store::<S>(lane, ended);
        }

        let mut over = home;
        if options.last_chance {
            let left = turns_left.load(simd, lane);
            let left = (home & left.simd_eq(zero)).select(zero + C::of(plan.players), left);
            over = left.simd_eq(one) & !again;
            turns_left.store::<S>(lane, again.select(left, left.saturating_sub(one)));
            log.rests[step].store::<S>(lane, rest);
        }

        let (mut seat, mut seated) = (roller, moved);
        if options.several_players {
            // Where nobody is captured, a place that no counter can be on.
            let struck = (wasted | home | rest.simd_eq(plan.start_place)).select(!zero, rest);
            for next_seat in others {
                let mut next = next_seat.load(simd, lane);
                if options.capture {
                    next = next.simd_eq(struck).select(start, next);
                }
                seat.store::<S>(lane, over.select(start, again.select(seated, next)));
                (seat, seated) = (next_seat, next);
            }
        }
        seat.store::<S>(lane, over.select(start, again.select(seated, moved)));
        (home | over).to_bitmask()
    }
}

#[derive(Clone, Copy)]
struct Cursor {
    step: usize,
    lane: usize,
}
