//! The games in progress, and what a batch of steps leaves behind for the tally.

use super::cell::{BATCH_STEPS, Cell, LaneBits, Row};
use super::options::Options;
use super::program::KernelProgram;
use crate::snakes::model::rules::ThreeSixes;
use crate::snakes::simulation::counts::{Count, PerCount};

pub struct Lanes<C> {
    /// A row for each counter: the roller's, then the others' in order of play. An index here is
    /// a *slot*. All move up a seat when a turn ends.
    pub counters: Vec<Row<C>>,
    /// Under `"cancel"`, the counters as this turn found them.
    pub before_turn: Vec<Row<C>>,
    pub turn: TurnRows<C>,
    /// In this batch so far, over the lane's games.
    pub counts: PerCount<Row<C>>,
}

pub struct TurnRows<C> {
    pub seat: Row<C>,
    pub streak: Row<C>,
    /// In a last chance, the seats that have yet to be passed, the roller's included. Otherwise 0.
    pub seats_left: Row<C>,
    /// One more than the seat that leads, or 0.
    pub leader: Row<C>,
}

impl<C: Cell> Lanes<C> {
    pub fn new(program: &KernelProgram<C>) -> Self {
        let zeros = Row::filled(0);
        let counters: Vec<_> = program.opening.iter().map(|code| Row::filled(code.get())).collect();
        let cancels = program.penalty == Some(ThreeSixes::Cancel);
        Self {
            before_turn: if cancels { counters.clone() } else { Vec::new() },
            counters,
            turn: TurnRows { seat: zeros, streak: zeros, seats_left: zeros, leader: zeros },
            counts: PerCount([zeros; _]),
        }
    }

    /// Sets up a new game in one lane.
    #[inline]
    pub fn restart(&mut self, program: &KernelProgram<C>, lane: usize) {
        self.counters.iter_mut().zip(&program.opening).for_each(|(row, &code)| row[lane] = code);
        let TurnRows { seat, streak, seats_left, leader } = &mut self.turn;
        for row in [seat, streak, seats_left, leader] {
            row[lane] = C::of(0);
        }
    }
}

/// The rows of each step of a batch, one step after another. Those that nobody needs are left out.
pub struct Log<C> {
    /// The lanes in which a game ended.
    pub marks: [LaneBits; BATCH_STEPS],
    /// `Lanes::counts` after the step.
    pub counts: PerCount<Vec<Row<C>>>,
    /// The roller's seat, then how far each player's last counter has got, from the roller on.
    pub reach: Vec<Row<C>>,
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
            marks: [[0; _]; _],
            counts,
            reach: rows(options.contains(Options::REACH), 1 + program.players),
            moves: rows(options.contains(Options::LANDINGS), dice),
        }
    }
}
