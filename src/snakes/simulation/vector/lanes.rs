//! The games in progress, and what a batch of steps leaves behind for the tally.

use fearless_simd::prelude::*;

use super::cell::{BATCH_STEPS, Cell, LaneBits, Mask, Row, has_any, vectors};
use super::options::Options;
use super::program::KernelProgram;
use crate::snakes::model::rules::ThreeSixes;
use crate::snakes::simulation::counts::{Count, PerCount};

pub struct Lanes<C> {
    /// A row for each counter: the roller's, then the others' in order of play. An index here is
    /// a *slot*. All move up a seat when a turn ends.
    pub counters: Vec<Row<C>>,
    pub turn: TurnRows<C>,
    /// Each lane's counts since the batch began, summed over its games.
    pub counts: PerCount<Row<C>>,
}

/// The rest of a game's state. A `Vec` that the rules do not need is empty.
pub struct TurnRows<C> {
    pub seat: Row<C>,
    pub streak: Row<C>,
    /// 1 once the turn has had a roll.
    pub is_under_way: Row<C>,
    /// For each player, in the order of the counters, 1 if their next turn is missed.
    pub misses: Vec<Row<C>>,
    /// Under `"cancel"`, the counters and the misses as this turn found them.
    pub before_turn: Vec<Row<C>>,
    pub misses_before_turn: Vec<Row<C>>,
    /// In a last chance, the seats that have yet to be passed, the roller's included. Otherwise 0.
    pub seats_left: Row<C>,
    /// In a game that is played on, the seat in each place that is taken.
    pub finishers: Vec<Row<C>>,
    pub places_taken: Row<C>,
    /// Used instead under `PARKS_FINISHERS`: the seat of each slot after the roller's.
    pub rival_seats: Vec<Row<C>>,
    /// How many seats follow the one that played last. A turn by any other seat begins a round.
    pub seats_to_come: Row<C>,
    /// One more than the seat that leads, or 0.
    pub leader: Row<C>,
}

impl<C: Cell> Lanes<C> {
    pub fn new(program: &KernelProgram<C>) -> Self {
        let (zeros, players) = (Row::filled(0), program.players);
        let rows = |needed: bool, count: usize| vec![zeros; if needed { count } else { 0 }];
        let has_specials = program.options.contains(Options::SPECIALS);
        let plays_on = program.options.contains(Options::PLAY_ON);
        let cancels = program.penalty == Some(ThreeSixes::Cancel);
        let turn = TurnRows {
            seat: zeros,
            streak: zeros,
            is_under_way: zeros,
            misses: rows(has_specials, players),
            before_turn: rows(cancels, program.opening.len()),
            misses_before_turn: rows(cancels && has_specials, players),
            seats_left: zeros,
            finishers: rows(plays_on, players - 1),
            places_taken: zeros,
            rival_seats: (1..players).filter(|_| plays_on).map(Row::filled).collect(),
            seats_to_come: zeros,
            leader: zeros,
        };
        let counters = program.opening.iter().map(|code| Row::filled(code.get())).collect();
        Self { counters, turn, counts: PerCount([zeros; _]) }
    }

    /// Sets up a new game in each of these lanes.
    #[inline(never)]
    pub fn restart<S: Simd>(&mut self, simd: S, program: &KernelProgram<C>, lanes: LaneBits) {
        let Self { counters, turn, .. } = self;
        let TurnRows { seat, streak, is_under_way, seats_left, places_taken, leader, .. } = turn;
        let mut zeroed =
            [seat, streak, is_under_way, seats_left, places_taken, &mut turn.seats_to_come, leader];
        simd.vectorize(
            #[inline(always)]
            || {
                for lane in vectors::<C, S>().filter(|&lane| has_any::<C, S>(&lanes, lane)) {
                    let mask = Mask::<C, S>::from_bitmask(simd, lanes[lane / 64] >> (lane % 64));
                    for (row, &code) in counters.iter_mut().zip(&program.opening) {
                        row.fill_where(simd, mask, lane, code);
                    }
                    for row in zeroed.iter_mut().map(|row| &mut **row).chain(&mut turn.misses) {
                        row.fill_where(simd, mask, lane, C::of(0));
                    }
                    for (row, seat) in turn.rival_seats.iter_mut().zip(1..) {
                        row.fill_where(simd, mask, lane, C::of(seat));
                    }
                }
            },
        );
    }
}

/// The rows of each step of a batch, one step after another. Those that nobody needs are left out.
pub struct Log<C> {
    /// The lanes in which a game ended.
    pub ends: [LaneBits; BATCH_STEPS],
    /// `Lanes::counts` after the step.
    pub counts: PerCount<Vec<Row<C>>>,
    /// The finishers' seats, in order. After a last chance, the roller's seat instead, and then a
    /// bit for each leader, from the roller on, in as many rows as it takes.
    pub outcome: Vec<Row<C>>,
    /// The index in the table of each die that was played: two to a step with split dice.
    pub moves: Vec<Row<C>>,
}

impl<C: Cell> Log<C> {
    pub fn new(program: &KernelProgram<C>, options: Options) -> Self {
        let rows = |needed: bool, each: usize| {
            vec![Row::filled(0); if needed { BATCH_STEPS * each } else { 0 }]
        };
        let mut counts = PerCount::<Vec<_>>::default();
        Count::all().for_each(|count| counts[count] = rows(program.counted.contains(&count), 1));
        let dice = 1 + usize::from(options.contains(Options::SPLIT_DICE));
        Self {
            ends: [[0; _]; _],
            counts,
            outcome: rows(
                options.contains(Options::OUTCOME),
                outcome_rows::<C>(options, program.players),
            ),
            moves: rows(options.contains(Options::LANDINGS), dice),
        }
    }
}

/// How many rows of `Log::outcome` a step has.
#[inline(always)]
pub fn outcome_rows<C: Cell>(options: Options, players: usize) -> usize {
    let leaders = players.div_ceil(C::WIDTH) * usize::from(options.contains(Options::LAST_CHANCE));
    if options.contains(Options::PLAY_ON) { players - 1 } else { 1 + leaders }
}
