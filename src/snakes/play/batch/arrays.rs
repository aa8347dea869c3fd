//! What the caller sees. Each array has the game as its first axis, and is made when asked for.

use std::array::from_fn;
use std::convert::identity;

use fearless_simd::{Level, dispatch};

use super::games::{LANES, Lanes, Row, each_lane, row};
use super::scalar::Stepper;
use crate::error::Result;
use crate::memory::{collected, filled};

impl Stepper {
    pub fn positions(&self) -> Result<Vec<i32>> {
        let (slots, shift) = (self.setup.opening.counters.len(), self.games.codes.shift);
        let codes = &self.games.counters[..];
        self.by_column(slots, move |block, at| codes[block * slots + at].0, move |it| it >> shift)
    }

    pub fn current(&self) -> Result<Vec<i32>> {
        self.by_column(1, |block, _| self.games.blocks[block].seat.0, identity)
    }

    pub fn dice(&self) -> Result<Vec<i32>> {
        let (dice, faces) = (self.game.faces.len(), &self.games.dice[..]);
        self.by_column(dice, move |block, die| faces[block * dice + die].0, identity)
    }

    pub fn sixes(&self) -> Result<Vec<i32>> {
        collected(self.games.extras[..self.setup.size].iter().map(|game| game.streak.into()))
    }

    pub fn memory(&self) -> Result<Vec<i32>> {
        self.by_column(self.setup.seats.len(), |block, seat| self.memories(block, seat), identity)
    }

    pub fn misses(&self) -> &[bool] {
        &self.games.misses[..self.setup.size * self.setup.seats.len()]
    }

    pub fn legal(&self) -> Result<Vec<bool>> {
        let (legal, actions) = (&self.games.legal[..], self.games.actions);
        self.by_column(actions, move |block, at| bits(legal[block * actions + at]), |bit| bit != 0)
    }

    /// Where the last step was given an illegal action.
    pub fn illegal(&self) -> Result<Vec<bool>> {
        self.by_column(1, |block, _| bits(self.games.blocks[block].illegal), |bit| bit != 0)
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
        let slot = move |column| first + column - if first + column < slots { 0 } else { slots };
        let (width, shift) = (slots + dice + sixes + misses + memories, games.codes.shift);
        let mut rows = self.by_game(
            width,
            #[inline(always)]
            move |block, columns| {
                let (squares, rest) = columns.split_at_mut(slots);
                let (faces, rest) = rest.split_at_mut(dice);
                let (codes, rollers) = (&games.counters[block * slots..], games.blocks[block].seat);
                for (at, column) in squares.iter_mut().enumerate() {
                    let codes = codes[slot(at)].0;
                    column.0 = from_fn(|lane| ((codes[lane] >> shift) - off_board).abs());
                }
                for (column, &die) in faces.iter_mut().zip(&games.dice[block * dice..]) {
                    column.0 =
                        from_fn(|lane| die.0[lane] & -i32::from(rollers.0[lane] == seat as i32));
                }
                for (at, column) in rest.iter_mut().enumerate() {
                    let (game, other) = (block * LANES, (seat + players + at - sixes) % players);
                    column.0 = if at < sixes {
                        from_fn(|lane| games.extras[game + lane].streak.into())
                    } else if at < sixes + misses {
                        from_fn(|lane| games.misses[(game + lane) * players + other].into())
                    } else {
                        self.memories(block, other)
                    };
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

    #[inline(always)]
    fn by_column<T: Copy + Default>(
        &self,
        width: usize,
        column: impl Fn(usize, usize) -> [i32; LANES],
        convert: impl Fn(i32) -> T + Copy,
    ) -> Result<Vec<T>> {
        self.by_game(
            width,
            #[inline(always)]
            move |block, columns| {
                for (at, Row(entries)) in columns.iter_mut().enumerate() {
                    *entries = column(block, at);
                }
            },
            convert,
        )
    }

    /// Transposes the `width` columns that `fill` writes for each block.
    #[inline(always)]
    fn by_game<T: Copy + Default>(
        &self,
        width: usize,
        fill: impl Fn(usize, &mut [Row]),
        convert: impl Fn(i32) -> T + Copy,
    ) -> Result<Vec<T>> {
        let mut all = filled(T::default(), self.games.blocks.len() * LANES * width)?;
        let mut columns = filled(Row([0; LANES]), width)?;
        let blocks = all.chunks_exact_mut(LANES * width).enumerate();
        dispatch!(Level::new(), _ => for (block, rows) in blocks {
            fill(block, &mut columns);
            // Two players' widths are constants, for the compiler to use vectors.
            match width {
                1 => transpose(&columns[..1], rows, convert),
                2 => transpose(&columns[..2], rows, convert),
                4 => transpose(&columns[..4], rows, convert),
                5 => transpose(&columns[..5], rows, convert),
                _ => transpose(&columns, rows, convert),
            }
        });
        all.truncate(self.setup.size * width);
        Ok(all)
    }
}

#[inline(always)]
fn transpose<T>(columns: &[Row], rows: &mut [T], convert: impl Fn(i32) -> T) {
    let rows = &mut rows[..LANES * columns.len()];
    for lane in 0..LANES {
        for at in 0..columns.len() {
            rows[lane * columns.len() + at] = convert(columns[at].0[lane]);
        }
    }
}

#[inline(always)]
fn bits(lanes: Lanes) -> [i32; LANES] {
    from_fn(|lane| i32::from(lanes) & 1 << lane)
}
