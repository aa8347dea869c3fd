//! What the caller sees. Each array has the game as its first axis, and is made when asked for.

use std::array::from_fn;
use std::convert::identity;
use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i32x16};

use super::games::{LANES, Lanes, each_lane, row};
use super::scalar::Stepper;
use crate::error::Result;
use crate::memory::{collected, filled};

impl Stepper {
    pub fn positions(&self) -> Result<Vec<i32>> {
        let (slots, shift) = (self.setup.opening.counters.len(), self.games.codes.shift);
        self.by_game(
            slots,
            |block, slot| self.games.counters[block * slots + slot].0,
            |code| code >> shift,
        )
    }

    pub fn current(&self) -> Result<Vec<i32>> {
        self.by_game(1, |block, _| self.games.blocks[block].seat.0, identity)
    }

    pub fn dice(&self) -> Result<Vec<i32>> {
        let dice = self.game.faces.len();
        self.by_game(dice, |block, die| self.games.dice[block * dice + die].0, identity)
    }

    pub fn sixes(&self) -> Result<Vec<i32>> {
        collected(self.games.extras[..self.setup.size].iter().map(|game| game.streak.into()))
    }

    pub fn memory(&self) -> Result<Vec<i32>> {
        self.by_game(self.setup.seats.len(), |block, seat| self.memories(block, seat), identity)
    }

    pub fn misses(&self) -> &[bool] {
        &self.games.misses[..self.setup.size * self.setup.seats.len()]
    }

    pub fn legal(&self) -> Result<Vec<bool>> {
        let (legal, actions) = (&self.games.legal, self.games.actions);
        self.by_game(actions, |block, at| bits(legal[block * actions + at]), |bit| bit != 0)
    }

    /// Where the last step was given an illegal action.
    pub fn illegal(&self) -> Result<Vec<bool>> {
        self.by_game(1, |block, _| bits(self.games.blocks[block].illegal), |bit| bit != 0)
    }

    /// The columns of an observation, as how many there are of each kind and their highest value:
    /// the squares, the dice, the run of sixes, who is to miss a turn, and the memories.
    pub fn observed(&self) -> [(usize, u32); 5] {
        let (track, players, dice) = (&self.setup.track, self.setup.seats.len(), &self.game.faces);
        let (rules, properties) = (track.rules(), track.properties());
        let past_goal = u32::from(properties.counts_past_goal) * rules.dice.count();
        let memories = rules.moves.iter().flat_map(|table| table.memories());
        [
            (players * rules.counters, track.goal() + past_goal * rules.dice.faces()),
            (dice.len(), rules.dice.faces()),
            (properties.remembers_throws.into(), 2),
            (players * usize::from(properties.moves_cost_turns), 1),
            (players * usize::from(track.memories() > 1), memories.max().map_or(0, |&m| m.into())),
        ]
    }

    /// What a seat sees, itself first. A game that is flagged as `ended` shows only the squares on
    /// which its predecessor ended.
    pub fn observe(&self, seat: usize, ended: &[bool]) -> Result<Vec<f32>> {
        let [slots, dice, sixes, misses, memories] = self.observed().map(|(count, _)| count);
        let (games, players) = (&self.games, self.setup.seats.len());
        let (off_board, first) = (self.setup.track.square(0) as i32, seat * (slots / players));
        let slot = |column| first + column - if first + column < slots { 0 } else { slots };
        let width = slots + dice + sixes + misses + memories;
        let (codes, shift) = (&games.counters, games.codes.shift);
        let mut rows = self.by_game(
            width,
            #[inline(always)]
            |block, column| {
                let game = |lane| block * LANES + lane;
                let other = || (seat + column - slots - dice - sixes) % players;
                if column < slots {
                    let codes = &codes[block * slots + slot(column)].0;
                    from_fn(|lane| ((codes[lane] >> shift) - off_board).abs())
                } else if column < slots + dice {
                    let faces = &games.dice[block * dice + column - slots].0;
                    let rollers = &games.blocks[block].seat.0;
                    from_fn(|lane| faces[lane] & -i32::from(rollers[lane] == seat as i32))
                } else if column < slots + dice + sixes {
                    from_fn(|lane| games.extras[game(lane)].streak.into())
                } else if column < width - memories {
                    from_fn(|lane| games.misses[game(lane) * players + other()].into())
                } else {
                    self.memories(block, other())
                }
            },
            |number| number as f32,
        )?;
        for (index, ended) in ended.chunks(LANES).enumerate() {
            let lanes = ended.iter().rev().fold(0, |lanes, &flag| lanes << 1 | Lanes::from(flag));
            for game in each_lane(lanes).map(|lane| index * LANES + lane) {
                let last = &self.endings.final_positions[game * slots..];
                for (column, number) in row(&mut rows, game, width).iter_mut().enumerate() {
                    let square = if column < slots { last[slot(column)] } else { off_board };
                    *number = (square - off_board).abs() as f32;
                }
            }
        }
        Ok(rows)
    }

    fn memories(&self, block: usize, seat: usize) -> [i32; LANES] {
        let (track, games) = (&self.setup.track, &self.games);
        let codes =
            games.counters[(block * self.setup.seats.len() + seat) * track.rules().counters];
        codes.0.map(|code| track.memory_of(games.codes.counter(track, code)).into())
    }

    /// Transposes the `width` columns that `column` gives for each block.
    #[inline(always)]
    fn by_game<T: Copy + Default>(
        &self,
        width: usize,
        column: impl Fn(usize, usize) -> [i32; LANES],
        convert: impl Fn(i32) -> T,
    ) -> Result<Vec<T>> {
        let mut all = filled(T::default(), self.games.blocks.len() * LANES * width)?;
        let blocks = all.chunks_exact_mut(LANES * width).enumerate();
        dispatch!(Level::new(), simd => for (block, rows) in blocks {
            let load = i32x16::load_array;
            if let 2 | 4 = width {
                let (a, b) = (load(simd, column(block, 0)), load(simd, column(block, width / 2)));
                let (a, b) = a.interleave(b);
                if width == 2 {
                    write(&[a, b], rows, &convert);
                } else {
                    let (c, d) = load(simd, column(block, 1)).interleave(load(simd, column(block, 3)));
                    let (low, high) = (a.interleave(c), b.interleave(d));
                    write(&[low.0, low.1, high.0, high.1], rows, &convert);
                }
                continue;
            }
            for at in 0..width {
                let mut entries = [T::default(); LANES];
                write(&[load(simd, column(block, at))], &mut entries, &convert);
                if width == 1 {
                    rows[..LANES].copy_from_slice(&entries);
                } else {
                    // `black_box` keeps the column in vectors up to here.
                    let (entries, rows) = (black_box(&entries), &mut rows[at..]);
                    (0..LANES).for_each(|lane| rows[lane * width] = entries[lane]);
                }
            }
        });
        all.truncate(self.setup.size * width);
        Ok(all)
    }
}

#[inline(always)]
fn write<S: Simd, T>(vectors: &[i32x16<S>], entries: &mut [T], convert: impl Fn(i32) -> T) {
    for (at, vector) in vectors.iter().enumerate() {
        let entries = row(entries, at, LANES);
        (0..LANES).for_each(|lane| entries[lane] = convert(vector[lane]));
    }
}

#[inline(always)]
fn bits(lanes: Lanes) -> [i32; LANES] {
    from_fn(|lane| i32::from(lanes) & 1 << lane)
}
