//! The strategies, choosing for every lane before a step is played.

use fearless_simd::prelude::*;

use super::cell::{Cell, Mask, Row, Vector, vectors};
use super::choice_table::ChoiceTable;
use super::lanes::Lanes;
use super::moves::{Kernel, Roll, action};
use super::options::{AnyGame, KernelCopy, Options, has};
use super::program::KernelProgram;
use crate::dice::lanes::LANES;
use crate::dice::{Streams, Xoshiro};
use crate::error::Result;
use crate::monitor::Monitor;
use crate::snakes::simulation::setup::Setup;
use crate::snakes::strategy::Strategy;

enum Method<C> {
    Greedy,
    Random,
    Table(ChoiceTable<C>),
}

/// A strategy, and the seats that follow it.
pub struct Chooser<C> {
    method: Method<C>,
    seats: Vec<usize>,
}

impl<C: Cell> Chooser<C> {
    /// One for each different strategy. `None` if any of them cannot choose in vectors.
    pub fn all(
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
                _ if !setup.track.rules().has_choices() => break,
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
    choosers: &'a [Chooser<C>],
    /// What each lane's roller has chosen.
    pub actions: Row<C>,
    /// If anyone plays at random, each lane's stream.
    luck: Vec<Xoshiro>,
    /// Where greedy players try their choices out.
    trial: Vec<Row<C>>,
}

impl<'a, C: Cell> Players<'a, C> {
    pub fn new(choosers: &'a [Chooser<C>], program: &KernelProgram<C>) -> Self {
        let needs_luck = choosers.iter().any(|chooser| matches!(chooser.method, Method::Random));
        Self {
            choosers,
            actions: Row::filled(0),
            luck: vec![Xoshiro([1; 4]); if needs_luck { LANES } else { 0 }],
            trial: vec![Row::filled(0); program.opening.len()],
        }
    }

    #[inline]
    pub fn restart(&mut self, lane: usize, luck: Streams, game: u64) {
        if let Some(stream) = self.luck.get_mut(lane) {
            *stream = luck.nth(game);
        }
    }

    /// Sets `actions` for a step's throws.
    #[inline(never)]
    pub fn choose<S: Simd, K: KernelCopy>(
        &mut self,
        simd: S,
        program: &KernelProgram<C>,
        options: Options,
        lanes: &Lanes<C>,
        throws: &[Row<C>],
    ) {
        let view = View { simd, program, options, lanes, throws };
        for (number, Chooser { method, seats }) in self.choosers.iter().enumerate() {
            let mut is_rolling = Row::filled(1);
            if self.choosers.len() > 1 {
                view.find_seats(seats, &mut is_rolling);
            }
            let earlier = (number > 0).then_some(self.actions);
            match method {
                Method::Greedy => view.greedy::<K>(&mut self.trial, &mut self.actions),
                Method::Random => view.random(&is_rolling, &mut self.luck, &mut self.actions),
                Method::Table(table) => table.read(simd, lanes, throws, &mut self.actions),
            }
            if let Some(earlier) = earlier {
                view.keep_others(&is_rolling, &earlier, &mut self.actions);
            }
        }
    }
}

/// All that the players see.
struct View<'a, S, C> {
    simd: S,
    program: &'a KernelProgram<C>,
    options: Options,
    lanes: &'a Lanes<C>,
    throws: &'a [Row<C>],
}

impl<S: Simd, C: Cell> View<'_, S, C> {
    #[inline(always)]
    fn roll(&self, lane: usize) -> Roll<'_, S, C> {
        let (first, last) = (&self.throws[0], &self.throws[self.throws.len() - 1]);
        let throws = [first.load(self.simd, lane), last.load(self.simd, lane)];
        Roll { lane, throws, streak: &self.lanes.turn.streak, before_turn: &self.lanes.before_turn }
    }

    fn find_seats(&self, seats: &[usize], is_rolling: &mut Row<C>) {
        is_rolling.fill(C::of(0));
        for &seat in seats {
            for (is_rolling, &roller) in is_rolling.iter_mut().zip(&*self.lanes.turn.seat) {
                *is_rolling = C::of(is_rolling.get() | usize::from(roller == C::of(seat)));
            }
        }
    }

    fn keep_others(&self, is_rolling: &Row<C>, earlier: &Row<C>, actions: &mut Row<C>) {
        for lane in 0..LANES {
            actions[lane] =
                if is_rolling[lane] == C::of(0) { earlier[lane] } else { actions[lane] };
        }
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
                let (trial, zero) = (&mut trial[..kernel.slots_in_reach()], kernel.zero);
                for lane in vectors::<C, S>() {
                    let roll = self.roll(lane);
                    // Losses must not wrap round, so no change is the middle of a cell's range.
                    let no_change = kernel.lead(&counters[..trial.len()], lane) + C::of(C::TOP_BIT);
                    let (mut best, mut best_rank, mut best_gain) = (zero, zero, zero);
                    kernel.for_each_action(
                        counters,
                        lane,
                        #[inline(always)]
                        |action, _, is_open| {
                            for (copy, row) in trial.iter_mut().zip(counters) {
                                copy.store::<S>(lane, row.load(simd, lane));
                            }
                            let played = kernel.play_roll(trial, &roll, action);
                            let rank = kernel.ones(played.roller_finished) + C::of(2);
                            let rank =
                                is_open.select(rank - kernel.ones(played.gift_finished), zero);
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
    fn random(&self, is_rolling: &Row<C>, luck: &mut [Xoshiro], actions: &mut Row<C>) {
        let mut picks = Row::filled(0);
        self.count_off(&mut picks, actions);
        for ((pick, is_rolling), luck) in picks.iter_mut().zip(&**is_rolling).zip(luck) {
            let choices = pick.get().wrapping_neg() & C::LARGEST;
            // Whether a lane draws cannot be predicted, so all do, and some put their stream back.
            let mut advanced = luck.clone();
            *pick = C::of(advanced.below(choices.max(1) as u64) as usize);
            let draws = (choices > 1) & (*is_rolling != C::of(0));
            *std::hint::select_unpredictable(draws, luck, &mut Xoshiro([0; 4])) = advanced;
        }
        self.count_off(&mut picks, actions);
    }

    /// Takes one from a lane's number for each choice that the step would list, and picks the
    /// choice at which the number is zero.
    #[inline(never)]
    fn count_off(&self, numbers: &mut Row<C>, actions: &mut Row<C>) {
        let simd = self.simd;
        simd.vectorize(
            #[inline(always)]
            || {
                let kernel = Kernel::<S, C, AnyGame>::new(simd, self.program, self.options);
                for lane in vectors::<C, S>() {
                    let (roll, mut number) = (self.roll(lane), numbers.load(simd, lane));
                    // A double is listed once, and so is a die that is forfeited.
                    let mut is_listed = [kernel.nowhere(), roll.throws[0].simd_eq(roll.throws[1])];
                    let mut picked = kernel.zero;
                    kernel.for_each_action(
                        &self.lanes.counters,
                        lane,
                        #[inline(always)]
                        |action, die, is_open| {
                            let is_new = is_open & !is_listed[die];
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
    /// Gives every action in the step's order, with its die and the lanes in which it is open.
    #[inline(always)]
    fn for_each_action(
        &self,
        counters: &[Row<C>],
        lane: usize,
        mut see: impl FnMut(Vector<C, S>, usize, Mask<C, S>),
    ) {
        let (each, split) = (self.counters_each(), has!(self, SPLIT_DICE));
        // If all the others are home, the first of them stands for giving nothing.
        let mut gives_nothing = !self.nowhere();
        for slot in (each..self.slots()).filter(|_| split) {
            gives_nothing &= self.is_home(&counters[slot], lane);
        }
        for die in 0..1 + usize::from(split) {
            for counter in 0..each {
                let can_move = !self.is_home(&counters[counter], lane);
                for slot in each..if split { self.slots() } else { each + 1 } {
                    let can_give = match counters.get(slot).filter(|_| split) {
                        Some(row) if slot == each => !self.is_home(row, lane) | gives_nothing,
                        Some(row) => !self.is_home(row, lane),
                        None => !self.nowhere(),
                    };
                    see(self.zero + action::<C>(die, counter, slot), die, can_move & can_give);
                }
            }
        }
    }

    #[inline(always)]
    fn is_home(&self, counter: &Row<C>, lane: usize) -> Mask<C, S> {
        counter.load(self.simd, lane).simd_ge(self.goal)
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
