//! A strategy's choice in every state, for games in which it looks at only two counters.

use fearless_simd::Simd;

use super::cell::{Cell, Row};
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

pub struct ChoiceTable<C> {
    /// Indexed by the run of sixes, the codes in the first two slots, and the two throws.
    actions: Vec<C>,
    /// The stride of each of those five axes.
    strides: [u32; 5],
}

impl<C: Cell> ChoiceTable<C> {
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
        let axes = [streaks, codes.no_move, codes.no_move, codes.totals, seconds];
        let size_of =
            |axes: &[usize]| axes.iter().fold(1usize, |size, &axis| size.saturating_mul(axis));
        if !strategy.sees_only_a_pair(track, setup.players()) || size_of(&axes) > MOST_ENTRIES {
            return Ok(None);
        }
        let strides = std::array::from_fn(|axis| size_of(&axes[axis + 1..]) as u32);
        let mut table = Self { actions: filled(action(0, 0, 1), size_of(&axes))?, strides };

        let mut is_used = track.resting_places()?;
        setup.opening.counters.iter().for_each(|counter| is_used[counter.place as usize] = true);
        let counters = (0..codes.no_move).map(|code| (code, codes.counter(code)));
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
                    let throw = roll.throw.total - rules.dice.count();
                    let other_throw = roll.second_die.map_or(is_alike, |face| face - 1);
                    let index = table.index([
                        streak as u32,
                        first as u32,
                        second as u32,
                        throw,
                        other_throw,
                    ]);
                    let die = usize::from(chosen.kept != roll.throw);
                    table.actions[index as usize] = action(die, chosen.counter, 1);
                }
            }
        }
        Ok(Some(table))
    }

    #[inline(always)]
    fn index(&self, at: [u32; 5]) -> u32 {
        let [a, b, c, d, _] = self.strides;
        at[0] * a + at[1] * b + at[2] * c + at[3] * d + at[4]
    }

    #[inline(never)]
    pub fn read<S: Simd>(&self, simd: S, lanes: &Lanes<C>, throws: &[Row<C>], out: &mut Row<C>) {
        let (streak, [first, second, ..]) = (&lanes.turn.streak, &lanes.counters[..]) else {
            unreachable!("a game with choices has two counters or more")
        };
        simd.vectorize(
            #[inline(always)]
            || {
                let (throws, others) = (&throws[0], &throws[throws.len() - 1]);
                // The second throw is the other die, or else whether summed dice are alike.
                let shift =
                    if std::ptr::eq(throws, others) { C::ALIKE.trailing_zeros() } else { 0 };
                let mut indices = [0; LANES];
                for (lane, index) in indices.iter_mut().enumerate() {
                    let cell = |row: &Row<C>| row[lane].get() as u32;
                    let (throw, other) = (cell(throws) % C::ALIKE as u32, cell(others) >> shift);
                    *index = self.index([cell(streak), cell(first), cell(second), throw, other]);
                }
                // The table is too large for shuffles, but the processor overlaps independent
                // loads.
                let actions = &self.actions[..];
                for lane in 0..LANES {
                    out[lane] = actions[indices[lane] as usize];
                }
            },
        );
    }
}
