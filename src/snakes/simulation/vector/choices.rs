//! The strategies, choosing for every lane before a step is played.

use std::mem::replace;

use fearless_simd::prelude::*;

use super::cell::{Cell, LaneBits, Mask, Row, Vector, has_any, vectors};
use super::choice_table::ChoiceTable;
use super::lanes::Lanes;
use super::moves::{Kernel, Roll, action};
use super::options::{KernelCopy, Options, has};
use super::own_dice::OwnStreams;
use super::program::KernelProgram;
use crate::dice::lanes::LANES;
use crate::dice::own;
use crate::error::Result;
use crate::monitor::Monitor;
use crate::snakes::simulation::setup::Setup;
use crate::snakes::strategy::Strategy;

enum Method {
    Greedy,
    Random,
    Table(ChoiceTable),
}

/// A strategy, and the seats that follow it.
pub struct Chooser {
    method: Method,
    seats: Vec<usize>,
}

impl Chooser {
    /// One for each different strategy. `None` if any of them cannot choose in vectors.
    pub fn all<C: Cell>(
        setup: &Setup,
        program: &KernelProgram<C>,
        monitor: &Monitor,
    ) -> Result<Option<Vec<Self>>> {
        let (strategies, mut choosers) = (&setup.strategies, Vec::<Self>::new());
        for (seat, strategy) in strategies.iter().enumerate() {
            if let Some(same) = choosers.iter_mut().find(|it| strategies[it.seats[0]] == *strategy)
            {
                same.seats.push(seat);
                continue;
            }
            let method = match strategy {
                _ if !setup.track.rules().chooses_counter_or_die() => break,
                Strategy::Greedy => Method::Greedy,
                Strategy::Random => Method::Random,
                _ => match ChoiceTable::new(strategy, setup, program.codes, monitor)? {
                    Some(table) => Method::Table(table),
                    None => return Ok(None),
                },
            };
            choosers.push(Self { method, seats: vec![seat] });
        }
        Ok(Some(choosers))
    }
}

/// One thread's players.
pub struct Players<'a, C> {
    choosers: &'a [Chooser],
    /// What each lane's roller has chosen.
    pub actions: Row<C>,
    /// What a strategy after the first would choose, whoever is rolling.
    later_actions: Row<C>,
    /// Each lane's stream for random choices. `None` unless a player is random.
    pub luck: Option<Box<OwnStreams>>,
    /// Scratch counters, on which greedy players try each choice.
    trial: Vec<Row<C>>,
}

impl<'a, C: Cell> Players<'a, C> {
    pub fn new(choosers: &'a [Chooser], program: &KernelProgram<C>, seed: u64) -> Self {
        let needs_luck = choosers.iter().any(|chooser| matches!(chooser.method, Method::Random));
        Self {
            choosers,
            actions: Row::filled(0),
            later_actions: Row::filled(0),
            luck: needs_luck.then(|| OwnStreams::new(own::luck(seed))),
            trial: vec![Row::filled(0); program.opening.len()],
        }
    }

    /// Sets `actions` for a step's throws, in the lanes that are `playing`.
    #[inline(never)]
    pub fn choose<S: Simd, K: KernelCopy>(
        &mut self,
        simd: S,
        program: &KernelProgram<C>,
        options: Options,
        lanes: &Lanes<C>,
        throws: &[Row<C>],
        playing: LaneBits,
    ) {
        let view = View { simd, program, options, lanes, throws, playing };
        for (number, Chooser { method, seats }) in self.choosers.iter().enumerate() {
            let out = if number == 0 { &mut self.actions } else { &mut self.later_actions };
            match method {
                Method::Greedy => view.greedy::<K>(&mut self.trial, out),
                Method::Random => {
                    let luck = self.luck.as_mut().expect("random players have streams");
                    view.random::<K>((self.choosers.len() > 1).then_some(seats), luck, out);
                }
                Method::Table(table) => table.read(simd, lanes, throws, out),
            }
            if number > 0 {
                view.copy_seats(seats, &self.later_actions, &mut self.actions);
            }
        }
    }
}

/// What a strategy reads to make its choices for one step.
struct View<'a, S, C> {
    simd: S,
    program: &'a KernelProgram<C>,
    options: Options,
    lanes: &'a Lanes<C>,
    throws: &'a [Row<C>],
    playing: LaneBits,
}

impl<S: Simd, C: Cell> View<'_, S, C> {
    #[inline(always)]
    fn roll(&self, lane: usize) -> Roll<'_, S, C> {
        let (first, last) = (&self.throws[0], &self.throws[self.throws.len() - 1]);
        let throws = [first.load(self.simd, lane), last.load(self.simd, lane)];
        Roll { lane, throws, turn: &self.lanes.turn }
    }

    /// Copies the lanes where one of these seats is rolling.
    #[inline(never)]
    fn copy_seats(&self, seats: &[usize], from: &Row<C>, to: &mut Row<C>) {
        let simd = self.simd;
        simd.vectorize(
            #[inline(always)]
            || {
                for lane in vectors::<C, S>() {
                    let (roller, mut kept) =
                        (self.lanes.turn.seat.load(simd, lane), to.load(simd, lane));
                    for &seat in seats {
                        kept = roller.simd_eq(C::of(seat)).select(from.load(simd, lane), kept);
                    }
                    to.store::<S>(lane, kept);
                }
            },
        );
    }

    /// Plays each choice on a copy of the counters, and takes the best, as `Strategy::Greedy` does.
    #[inline(never)]
    fn greedy<K: KernelCopy>(&self, trial: &mut [Row<C>], actions: &mut Row<C>) {
        let simd = self.simd;
        simd.vectorize(
            #[inline(always)]
            || {
                let kernel = Kernel::<S, C, K>::new(simd, self.program, self.options);
                let counters = &self.lanes.counters[..kernel.slots()];
                let (trial, zero) = (&mut trial[..kernel.movable_slots()], kernel.zero);
                for lane in vectors::<C, S>() {
                    if !has_any::<C, S>(&self.playing, lane) {
                        continue;
                    }
                    let roll = self.roll(lane);
                    // Cells are unsigned, so gains are biased by half their range.
                    let no_change = kernel.lead(&counters[..trial.len()], lane) + C::of(C::TOP_BIT);
                    let (mut best, mut best_rank, mut best_gain) = (zero, zero, zero);
                    kernel.for_each_action(
                        counters,
                        lane,
                        #[inline(always)]
                        |action, _, is_legal| {
                            for slot in 0..trial.len() {
                                trial[slot].store::<S>(lane, counters[slot].load(simd, lane));
                            }
                            let played = kernel.play_roll(trial, &roll, action);
                            let rank = kernel.ones(played.roller_finished) + C::of(2);
                            let rank =
                                is_legal.select(rank - kernel.ones(played.gift_finished), zero);
                            let gain = kernel.lead(trial, lane) - no_change;
                            let is_better = rank.simd_gt(best_rank)
                                | (rank.simd_eq(best_rank) & gain.simd_gt(best_gain));
                            best = is_better.select(action, best);
                            best_gain = is_better.select(gain, best_gain);
                            best_rank = best_rank.max(rank);
                        },
                    );
                    actions.store::<S>(lane, best);
                }
            },
        );
    }

    #[inline(never)]
    fn random<K: KernelCopy>(
        &self,
        seats: Option<&[usize]>,
        luck: &mut OwnStreams,
        actions: &mut Row<C>,
    ) {
        let mut numbers = Row::filled(0);
        self.pick_nth_choice::<K>(&mut numbers, actions);
        if let Some(seats) = seats {
            self.copy_seats(seats, &replace(&mut numbers, Row::filled(0)), &mut numbers);
        }
        self.simd.vectorize(
            #[inline(always)]
            || {
                let mut draws = Row::filled(0);
                for lane in 0..LANES {
                    draws[lane] = (numbers[lane].get().wrapping_neg() & C::LARGEST) as u16;
                }
                luck.draw_below(self.simd, &mut draws);
                for lane in 0..LANES {
                    numbers[lane] = C::of(draws[lane].into());
                }
            },
        );
        self.pick_nth_choice::<K>(&mut numbers, actions);
    }

    /// Picks choice `numbers[lane]` in the order that the step lists them, and subtracts the number
    /// of choices from `numbers`, wrapping round.
    #[inline(never)]
    fn pick_nth_choice<K: KernelCopy>(&self, numbers: &mut Row<C>, actions: &mut Row<C>) {
        let simd = self.simd;
        simd.vectorize(
            #[inline(always)]
            || {
                let kernel = Kernel::<S, C, K>::new(simd, self.program, self.options);
                for lane in vectors::<C, S>() {
                    if !has_any::<C, S>(&self.playing, lane) {
                        continue;
                    }
                    let (roll, mut number) = (self.roll(lane), numbers.load(simd, lane));
                    // A double is listed once, and so is a die that is forfeited.
                    let mut is_listed = [kernel.no_lanes(), roll.throws[0].simd_eq(roll.throws[1])];
                    let mut picked = kernel.zero;
                    kernel.for_each_action(
                        &self.lanes.counters[..kernel.slots()],
                        lane,
                        #[inline(always)]
                        |action, die, is_legal| {
                            let is_new = is_legal & !is_listed[die];
                            is_listed[die] |= is_new & kernel.is_forfeited(&roll, roll.throws[die]);
                            picked = (is_new & number.simd_eq(kernel.zero)).select(action, picked);
                            number -= kernel.ones(is_new);
                        },
                    );
                    numbers.store::<S>(lane, number);
                    actions.store::<S>(lane, picked);
                }
            },
        );
    }
}

impl<S: Simd, C: Cell, K: KernelCopy> Kernel<'_, S, C, K> {
    /// Calls `visit` with every action in the step's order, its die, and the lanes where it is legal.
    #[inline(always)]
    fn for_each_action(
        &self,
        counters: &[Row<C>],
        lane: usize,
        mut visit: impl FnMut(Vector<C, S>, usize, Mask<C, S>),
    ) {
        let (each, split) = (self.counters_each(), has!(self, SPLIT_DICE));
        // If all the others are home, the first of them stands for giving nothing.
        let mut gives_nothing = !self.no_lanes();
        for slot in (each..self.slots()).filter(|_| split) {
            gives_nothing &= self.is_home(counters[slot].load(self.simd, lane));
        }
        for die in 0..1 + usize::from(split) {
            for counter in 0..each {
                let can_move = !self.is_home(counters[counter].load(self.simd, lane));
                for slot in each..if split { self.slots() } else { each + 1 } {
                    let can_give = match counters.get(slot).filter(|_| split) {
                        Some(row) if slot == each => {
                            !self.is_home(row.load(self.simd, lane)) | gives_nothing
                        }
                        Some(row) => !self.is_home(row.load(self.simd, lane)),
                        None => !self.no_lanes(),
                    };
                    visit(self.zero + action::<C>(die, counter, slot), die, can_move & can_give);
                }
            }
        }
    }

    /// The roller's progress less everyone else's, wrapping round.
    #[inline(always)]
    fn lead(&self, counters: &[Row<C>], lane: usize) -> Vector<C, S> {
        let ((own, others), mut lead) = (counters.split_at(self.counters_each()), self.zero);
        for counter in own {
            lead += self.progress(counter, lane);
        }
        for counter in others {
            lead -= self.progress(counter, lane);
        }
        lead
    }
}
