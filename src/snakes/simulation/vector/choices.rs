//! The strategies, choosing for every lane before a step is played.

use fearless_simd::prelude::*;

use super::cell::{Cell, LaneBits, Mask, Row, Vector, has_any, vectors};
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
    choosers: &'a [Chooser<C>],
    /// What each lane's roller has chosen.
    pub actions: Row<C>,
    /// Each lane's stream for random choices. Empty unless a player is random.
    luck: Vec<Xoshiro>,
    /// Scratch counters, on which greedy players try each choice.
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
            let rolling = if self.choosers.len() > 1 { view.lanes_of(seats) } else { [!0; _] };
            let earlier = (number > 0).then_some(self.actions);
            match method {
                Method::Greedy => view.greedy::<K>(&mut self.trial, &mut self.actions),
                Method::Random => view.random(rolling, &mut self.luck, &mut self.actions),
                Method::Table(table) => table.read(simd, lanes, throws, &mut self.actions),
            }
            if let Some(earlier) = earlier {
                view.restore_other_seats(rolling, &earlier, &mut self.actions);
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

    /// The lanes in which one of these seats is rolling.
    fn lanes_of(&self, seats: &[usize]) -> LaneBits {
        let lanes = seats.iter().map(|&seat| self.lanes.turn.seat.lanes_equal_to(self.simd, seat));
        lanes.fold([0; _], |all, more| std::array::from_fn(|word| all[word] | more[word]))
    }

    fn restore_other_seats(&self, rolling: LaneBits, earlier: &Row<C>, actions: &mut Row<C>) {
        let simd = self.simd;
        simd.vectorize(
            #[inline(always)]
            || {
                for lane in vectors::<C, S>() {
                    let mask = Mask::<C, S>::from_bitmask(simd, rolling[lane / 64] >> (lane % 64));
                    actions.store::<S>(
                        lane,
                        mask.select(actions.load(simd, lane), earlier.load(simd, lane)),
                    );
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
    fn random(&self, rolling: LaneBits, luck: &mut [Xoshiro], actions: &mut Row<C>) {
        let (mut minus_choices, mut picks) = (Row::filled(0), Row::filled(0));
        self.pick_nth_choice(&mut minus_choices, actions);
        let forced = minus_choices.lanes_equal_to(self.simd, C::LARGEST);
        for word in 0..rolling.len() {
            let mut draws = self.playing[word] & rolling[word] & !forced[word];
            while draws != 0 {
                let lane = 64 * word + draws.trailing_zeros() as usize;
                let choices = C::LARGEST - minus_choices[lane].get() + 1;
                picks[lane] = C::of(luck[lane].below(choices as u64) as usize);
                draws &= draws - 1;
            }
        }
        self.pick_nth_choice(&mut picks, actions);
    }

    /// Picks choice `numbers[lane]` in the order that the step lists them, and subtracts the number
    /// of choices from `numbers`, wrapping round.
    #[inline(never)]
    fn pick_nth_choice(&self, numbers: &mut Row<C>, actions: &mut Row<C>) {
        let simd = self.simd;
        simd.vectorize(
            #[inline(always)]
            || {
                let kernel = Kernel::<S, C, AnyGame>::new(simd, self.program, self.options);
                for lane in vectors::<C, S>() {
                    if !has_any::<C, S>(&self.playing, lane) {
                        continue;
                    }
                    let (roll, mut number) = (self.roll(lane), numbers.load(simd, lane));
                    // A double is listed once, and so is a die that is forfeited.
                    let mut is_listed = [kernel.no_lanes(), roll.throws[0].simd_eq(roll.throws[1])];
                    let mut picked = kernel.zero;
                    kernel.for_each_action(
                        &self.lanes.counters,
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
