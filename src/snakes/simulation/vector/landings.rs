//! Counts the moves that the kernel has logged, by their index in its table.

use fearless_simd::prelude::*;

use super::cell::{Cell, Row, Vector, vectors};
use super::program::KernelProgram;
use crate::dice::lanes::LANES;
use crate::error::Result;
use crate::memory::filled;
use crate::snakes::simulation::tally::Tally;

pub struct MoveCounter<C> {
    /// The steps of this batch, from `since` to before `until`, that a lane spends on wanted games.
    since: Row<C>,
    until: Row<C>,
    moves: Vec<u64>,
    /// A table of up to 256 moves is counted two lanes at a time, which halves the additions.
    /// The counts are 16 bits, to stay in the L1 cache, and overflow into `moves`.
    pairs: Option<Box<[u16; 1 << 16]>>,
}

impl<C: Cell> MoveCounter<C> {
    pub fn new(program: &KernelProgram<C>) -> Result<Self> {
        let moves = filled(0, program.landings.len())?;
        let pairs = (moves.len() <= 256).then(|| vec![0; 1 << 16].try_into().expect("its length"));
        Ok(Self { since: Row::filled(0), until: Row::filled(0), moves, pairs })
    }

    pub fn start(&mut self, lane: usize, step: usize) {
        (self.since[lane], self.until[lane]) = (C::of(step), C::of(C::LARGEST));
    }

    pub fn stop(&mut self, lane: usize, step: usize) {
        self.until[lane] = C::of(step);
    }

    /// Counts the moves of a batch, which logs `each` rows for a step.
    #[inline(never)]
    pub fn count<S: Simd>(&mut self, simd: S, rows: &mut [Row<C>], each: usize) {
        simd.vectorize(
            #[inline(always)]
            || {
                self.erase_unwanted(simd, rows, each);
                for row in rows {
                    self.count_row(row);
                }
            },
        );
    }

    #[inline(always)]
    fn erase_unwanted<S: Simd>(&mut self, simd: S, rows: &mut [Row<C>], each: usize) {
        let (since, until, always) = (self.since, self.until, C::of(C::LARGEST));
        if *since == [C::of(0); LANES] && *until == [always; LANES] {
            return;
        }
        let no_move = Vector::<C, S>::splat(simd, C::of(self.moves.len() - 1));
        for (step, rows) in rows.chunks_exact_mut(each).enumerate() {
            for lane in vectors::<C, S>() {
                let is_wanted = since.load(simd, lane).simd_le(C::of(step))
                    & until.load(simd, lane).simd_gt(C::of(step));
                for row in &mut *rows {
                    row.store::<S>(lane, is_wanted.select(row.load(simd, lane), no_move));
                }
            }
        }
        self.since = Row::filled(0);
        for lane in 0..LANES {
            self.until[lane] = if until[lane] == always { always } else { C::of(0) };
        }
    }

    #[inline(always)]
    fn count_row(&mut self, row: &Row<C>) {
        let Some(pairs) = &mut self.pairs else {
            return row.iter().for_each(|index| self.moves[index.get()] += 1);
        };
        let (side, mut indices) = (self.moves.len() as u16, [0; LANES / 2]);
        for (lane, pair) in indices.iter_mut().enumerate() {
            *pair = row[lane].get() as u16 * side + row[lane + LANES / 2].get() as u16;
        }
        let (pairs, moves) = (&mut **pairs, &mut self.moves[..]);
        // `black_box` forces a trip through memory, which beats extracting from a register.
        for eight in std::hint::black_box(&indices).chunks_exact(8) {
            for &pair in eight {
                let count = &mut pairs[usize::from(pair)];
                *count = count.wrapping_add(1);
                if *count == 0 {
                    add_pair(moves, pair.into(), 1 << 16);
                }
            }
        }
    }

    /// Adds all that was counted to the landings on each place.
    pub fn add_to(mut self, program: &KernelProgram<C>, tally: &mut Tally) {
        let used = self.moves.len().pow(2);
        for (pair, &times) in self.pairs.iter().flat_map(|pairs| &pairs[..used]).enumerate() {
            if times > 0 {
                add_pair(&mut self.moves, pair, times.into());
            }
        }
        for &(index, up) in &program.ignoring {
            tally.ignored_jumps[usize::from(up)] += self.moves[index];
        }
        for (&place, times) in program.landings.iter().zip(self.moves) {
            tally.landings.get_mut(place as usize).into_iter().for_each(|sum| *sum += times);
        }
    }
}

#[cold]
fn add_pair(moves: &mut [u64], pair: usize, times: u64) {
    moves[pair / moves.len()] += times;
    moves[pair % moves.len()] += times;
}
