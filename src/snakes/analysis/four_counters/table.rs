//! The solved game by printed squares, as a `Policy` holds it.

use super::player::Scratch;
use super::sides::FINISHED;
use super::{FourCounters, as_chance};
use crate::error::Result;
use crate::memory::{TryGrow, filled, reserved};
use crate::monitor::Monitor;
use crate::snakes::Track;
use crate::snakes::analysis::Pair;
use crate::snakes::analysis::quickest::ROUNDING;
use crate::snakes::model::track::Counter;
use crate::snakes::policy::{Fold, packed};

/// Chances are rounded to this many steps, well within their error, since they then pack better.
const STEPS: f64 = (1 << 18) as f64;

/// The chance of the player who plays to win and is about to roll. Its `fold` has -1 for two
/// squares if no move ends on one of them.
pub struct Chances {
    pub fold: [Vec<i32>; 2],
    pub width: usize,
    pub chances: Vec<f32>,
}

impl FourCounters {
    /// The bits of a table that has `tail` entries for each four squares. A square that no move
    /// ends on has the entries of the nearest one behind it.
    pub fn choices(
        &self,
        track: &Track,
        tail: usize,
        monitor: &Monitor,
    ) -> Result<(Vec<u8>, Fold)> {
        let (ours, theirs) = (&self.players[0], &self.players[self.players.len() - 1].sides);
        let (runs, throws) = (self.layers.turns, track.rules().dice.throws());
        let pairs = &ours.sides.pairs;
        let nearest = |both: [Counter; 2]| both.map(|counter| theirs.nearest(counter));
        let row = |both| pairs.find(&Pair::of(nearest(both)));
        let fold = Fold::new(Fold::numbered(track, row, |both| theirs.number(&nearest(both)))?);
        let (height, columns) = (fold.height(), 0..fold.width);
        let (mut bits, mut scratch) = (Vec::new(), Scratch::default());
        // A tie goes to the first counter, so each order of two has a row. Eight fill whole bytes.
        for first in (0..height).step_by(8) {
            monitor.check()?;
            let rows = first..height.min(first + 8);
            let mut entries = filled(0, rows.len() * columns.len() * tail)?;
            for (row, entries) in rows.zip(entries.chunks_mut(columns.len() * tail)) {
                let both = pairs.pair(row).counters;
                let side = ours.sides.number(&both).expect("every pair is on a side");
                let is_forced = track.is_home(both[0]) && side != FINISHED;
                for (sixes, throw) in (0..runs * throws.len()).map(|at| (at % runs, at / runs)) {
                    let mut offers = ours.offers((side, sixes, throw), &columns, &mut scratch);
                    offers.rotate_left(usize::from(ours.sides.all[side] != both));
                    let slots = entries[throws[throw].total as usize * runs + sixes..].iter_mut();
                    let values = offers[0].iter().zip(offers[1]);
                    for (entry, (&a, &b)) in slots.step_by(tail).zip(values) {
                        *entry = u8::from(is_forced | (as_chance(b) > as_chance(a) + ROUNDING));
                    }
                }
            }
            bits.try_extend(packed(&entries))?;
        }
        Ok((bits, fold))
    }

    pub fn into_chances(mut self, track: &Track) -> Result<Chances> {
        let (ours, theirs) = (&self.players[0].sides, &self.players[self.players.len() - 1].sides);
        let (row, column) = (|it: [_; 2]| ours.number(&it), |it: [_; 2]| theirs.number(&it));
        let (width, fold) = (theirs.all.len(), Fold::numbered(track, row, column)?);
        self.players.truncate(1);
        let ours = self.players.remove(0);
        let mut chances = reserved(ours.sides.all.len() * width)?;
        let rounded = |value| (f64::from((as_chance(value) * STEPS + 0.5) as u32) / STEPS) as f32;
        for row in ours.rows.into_iter().step_by(self.layers.count) {
            chances.push(if chances.is_empty() { f32::NAN } else { 0.0 });
            chances.try_extend(row[FINISHED + 1..].iter().copied().map(rounded))?;
        }
        Ok(Chances { fold, width, chances })
    }
}
