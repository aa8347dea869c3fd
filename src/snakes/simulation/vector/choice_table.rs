//! A strategy's choice in every state, for games in which it looks at only two counters.
//!
//! A choice is one bit, and a byte holds those of eight throws. So two counters on `classic` take
//! 10 kB and stay in the L1 cache, where a table of the states that follow would not.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x64, u64x8};

use super::cell::{Cell, Row, Vector, vectors};
use super::lanes::Lanes;
use super::moves::action;
use super::program::Codes;
use crate::dice::Xoshiro;
use crate::dice::lanes::LANES;
use crate::error::Result;
use crate::memory::filled;
use crate::monitor::Monitor;
use crate::snakes::analysis::{Pair, Stage};
use crate::snakes::simulation::setup::Setup;
use crate::snakes::strategy::{Decision, Strategy};

/// A larger table would take longer to fill than most runs take to play without it.
const MOST_ENTRIES: usize = 1 << 25;
/// So many bytes are indexed in 16 bits. A smaller table is padded, to need no bounds check.
const SMALL: usize = 1 << 16;

pub struct ChoiceTable {
    /// A bit is set where the second counter is moved, or the second die is kept.
    bytes: Vec<u8>,
    /// The lengths of the axes: the codes in the first two slots, the run of sixes, the second
    /// throw, and which eight the first throw is among.
    axes: [usize; 5],
}

impl ChoiceTable {
    /// `None` if the strategy looks at more than the table's axes, or the table is too large.
    pub fn new(
        strategy: &Strategy,
        setup: &Setup,
        codes: Codes,
        monitor: &Monitor,
    ) -> Result<Option<Self>> {
        let (track, rules) = (&*setup.track, setup.track.rules());
        let streaks = if rules.three_sixes.is_some() { 3 } else { 1 };
        // Of summed dice, the second throw is whether they are all alike.
        let seconds = if rules.split_dice { codes.totals } else { rules.dice_per_roll().min(2) };
        let places =
            if track.properties().counts_past_goal { codes.no_move } else { codes.goal + 1 };
        let axes = [places, places, streaks, seconds, codes.totals.div_ceil(8)];
        let size = axes.iter().fold(1usize, |size, &axis| size.saturating_mul(axis));
        let entries = (size / axes[4]).saturating_mul(codes.totals);
        if !strategy.sees_only_a_pair(track, setup.players()) || entries > MOST_ENTRIES {
            return Ok(None);
        }
        let mut bytes = filled(0, size.max(SMALL))?;

        let mut is_used = track.resting_places()?;
        setup.opening.counters.iter().for_each(|counter| is_used[counter.place as usize] = true);
        let counters = (0..places).map(|code| (code, codes.counter(code)));
        let counters = counters.filter(|&(code, at)| {
            codes.of(at) == code && *is_used.get(at.place as usize).unwrap_or(&rules.last_chance)
        });
        let (mut stage, mut choices, luck) = (Stage::new(track), vec![], &mut Xoshiro([1; 4]));
        let rolls = stage.rolls(true);
        for (streak, (first, roller)) in
            (0..streaks).flat_map(|n| counters.clone().map(move |c| (n, c)))
        {
            for (second, other) in counters.clone() {
                monitor.check()?;
                let closing = rules.last_chance && track.is_home(other);
                let pair = Pair::of([roller, other]);
                stage.set(&Pair { streak: streak as u8, closing, ..pair });
                for roll in &rolls {
                    stage.list_choices(roll, &mut choices);
                    if choices.is_empty() || rules.split_dice && track.is_home(other) && !closing {
                        break;
                    }
                    let decision =
                        Decision { track, state: &stage.state, faces: &[], choices: &choices };
                    let chosen = choices[strategy.pick(decision, luck, &mut stage.scratch)?];
                    let is_alike = u32::from(roll.throw.lucky && rules.dice.count() > 1);
                    let throw = (roll.throw.total - rules.dice.count()) as usize;
                    let other_throw = roll.second_die.map_or(is_alike, |face| face - 1) as usize;
                    let at = [first, second, streak, other_throw, throw / 8].into_iter().zip(axes);
                    let index = at.fold(0, |index, (at, length)| index * length + at);
                    let takes_second = chosen.kept != roll.throw || chosen.counter == 1;
                    bytes[index] |= u8::from(takes_second) << (throw % 8);
                }
            }
        }
        Ok(Some(Self { bytes, axes }))
    }

    /// Sets each lane's action.
    #[inline(never)]
    pub fn read<S: Simd, C: Cell>(
        &self,
        simd: S,
        lanes: &Lanes<C>,
        throws: &[Row<C>],
        out: &mut Row<C>,
    ) {
        let splits = usize::from(throws.len() > 1);
        simd.vectorize(
            #[inline(always)]
            || {
                match self.bytes.len() {
                    SMALL => self.read_bytes::<S, C, u16>(simd, lanes, throws, out),
                    _ => self.read_bytes::<S, C, u32>(simd, lanes, throws, out),
                }
                let bits = u8x64::block_splat(u8x16::from_fn(simd, |at| 1 << (at % 8)));
                let zero = Vector::<C, S>::splat(simd, C::of(0));
                let (first, second) = (action::<C>(0, 0, 1), action::<C>(splits, 1 - splits, 1));
                for lane in vectors::<C, S>() {
                    let throw = throws[0].load(simd, lane) & C::of(7);
                    let bit = Vector::<C, S>::from_bytes(
                        bits.swizzle_dyn_within_blocks(throw.to_bytes()),
                    );
                    let is_clear = (out.load(simd, lane) & bit).simd_eq(zero);
                    out.store::<S>(lane, is_clear.select(zero + first, zero + second));
                }
            },
        );
    }

    /// Each lane's byte, by indices of type `I`.
    #[inline(always)]
    fn read_bytes<S: Simd, C: Cell, I: Cell>(
        &self,
        simd: S,
        lanes: &Lanes<C>,
        throws: &[Row<C>],
        out: &mut Row<C>,
    ) {
        let [_, places, streaks, seconds, eights] = self.axes;
        let (first, second, mut indices) =
            (&lanes.counters[0], &lanes.counters[1], Row::<I>::filled(0));
        for lane in 0..LANES {
            indices[lane] = I::of(first[lane].get() * places + second[lane].get());
        }
        // The second throw is the other die, or else whether summed dice are alike.
        let alike = if throws.len() == 1 { C::ALIKE.trailing_zeros() } else { 0 };
        for (length, row, mask, shift) in [
            (streaks, &lanes.turn.streak, !0, 0),
            (seconds, &throws[throws.len() - 1], !0, alike),
            (eights, &throws[0], C::ALIKE as u16 - 1, 3),
        ] {
            for lane in 0..if length > 1 { LANES } else { 0 } {
                let at = (row[lane].get() as u16 & mask) >> shift;
                indices[lane] = I::of(indices[lane].get() * length + usize::from(at));
            }
        }
        gather(simd, &self.bytes, &indices, out);
    }
}

/// Loads lane by lane, which beats a gather instruction. Indices come 64 bits at a time, since the
/// number of loads is the limit.
#[inline(always)]
fn gather<S: Simd, I: Cell, C: Cell>(simd: S, table: &[u8], indices: &Row<I>, out: &mut Row<C>) {
    let table = if I::LARGEST < SMALL { &table[..SMALL] } else { table };
    let (mut words, each) = ([0; LANES / 2], 64 / I::WIDTH);
    for lane in vectors::<I, S>() {
        let vector: u64x8<S> = indices.load(simd, lane).to_bytes().bitcast();
        vector.store_slice(&mut words[lane / each..][..8]);
    }
    // `black_box` forces a trip through memory, which beats extracting from a register.
    let words = std::hint::black_box(&words);
    for word in 0..LANES / each {
        let bits = words[word];
        for part in 0..each {
            let index = (bits >> (part * I::WIDTH)) as usize & I::LARGEST;
            out[word * each + part] = C::of(table[index].into());
        }
    }
}
