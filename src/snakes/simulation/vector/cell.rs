//! What a lane holds: 8, 16 or 32 bits, the fewest that the game fits in.

use std::iter::StepBy;
use std::ops::{Deref, DerefMut, Range};

use fearless_simd::prelude::*;
use fearless_simd::{SimdIntElement, u8x64, u16x32, u32x16};

use crate::dice::lanes::LANES;
use crate::simd::bitmask_of_words;

/// The most steps in a batch.
pub const BATCH_STEPS: usize = 32;

/// A bit for each lane.
pub type LaneBits = [u64; LANES / 64];

pub type Vector<C, S> = <C as Cell>::Vector<S>;
pub type Mask<C, S> = <Vector<C, S> as SimdBase<S>>::Mask;

/// One value for each lane.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row<C>(pub [C; LANES]);

impl<C: Cell> Row<C> {
    pub fn filled(value: usize) -> Self {
        Self([C::of(value); LANES])
    }

    /// `lane` is the first of a vector. Masking it lets the compiler drop the bounds check.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, lane: usize) -> Vector<C, S> {
        let width = Vector::<C, S>::LEN;
        Vector::<C, S>::from_slice(simd, &self.0[lane & (LANES - width)..][..width])
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, lane: usize, vector: Vector<C, S>) {
        self.store_any(lane, vector);
    }

    #[inline(always)]
    pub fn fill_where<S: Simd>(&mut self, simd: S, mask: Mask<C, S>, lane: usize, value: C) {
        let filled = mask.select(Vector::<C, S>::splat(simd, value), self.load(simd, lane));
        self.store::<S>(lane, filled);
    }

    #[inline(always)]
    fn store_any<S: Simd, V: SimdBase<S, Element = C>>(&mut self, lane: usize, vector: V) {
        vector.store_slice(&mut self.0[lane & (LANES - V::LEN)..][..V::LEN]);
    }
}

impl<C> Deref for Row<C> {
    type Target = [C; LANES];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<C> DerefMut for Row<C> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

/// The first lane of each vector in a row.
#[inline(always)]
pub fn vectors<C: Cell, S: Simd>() -> StepBy<Range<usize>> {
    (0..LANES).step_by(Vector::<C, S>::LEN)
}

/// Whether the vector that begins at `lane` has any of these lanes.
#[inline(always)]
pub fn has_any<C: Cell, S: Simd>(lanes: &LaneBits, lane: usize) -> bool {
    lanes[lane / 64] >> (lane % 64) << (64 - Vector::<C, S>::LEN) != 0
}

/// The lanes that are set, ascending.
#[inline(always)]
pub fn lanes_in(lanes: LaneBits) -> impl Iterator<Item = usize> {
    let (mut word, mut bits) = (0, lanes[0]);
    std::iter::from_fn(move || {
        while bits == 0 {
            word += 1;
            bits = *lanes.get(word)?;
        }
        let lane = 64 * word + bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(lane % LANES)
    })
}

pub trait Cell: SimdIntElement + Into<u64> + Send + Sync + 'static {
    /// 64 bytes on every processor. Where that takes several registers, their instructions overlap
    /// and they share each branch.
    type Vector<S: Simd>: SimdInt<S, Element = Self, ByteVector = u8x64<S>>;

    /// In bits.
    const WIDTH: usize = 8 * size_of::<Self>();
    const TOP_BIT: usize = 1 << (Self::WIDTH - 1);
    const LARGEST: usize = Self::TOP_BIT - 1 + Self::TOP_BIT;
    /// The bit that marks a throw of summed dice as lucky. Totals stay below it.
    const ALIKE: usize = if size_of::<Self>() == 1 { 1 << 7 } else { 1 << 15 };

    /// Truncates `value` to a cell.
    fn of(value: usize) -> Self;

    #[inline(always)]
    fn get(self) -> usize {
        Into::<u64>::into(self) as usize
    }

    #[inline(always)]
    fn bitmask<S: Simd>(_simd: S, mask: Mask<Self, S>) -> u64 {
        mask.to_bitmask()
    }

    /// Stores two neighbouring registers of values that each fit in a cell.
    fn store_words<S: Simd>(row: &mut Row<Self>, lane: usize, words: [S::u16s; 2]);
}

impl Cell for u8 {
    type Vector<S: Simd> = u8x64<S>;

    #[inline(always)]
    fn of(value: usize) -> Self {
        value as u8
    }

    #[inline(always)]
    fn store_words<S: Simd>(row: &mut Row<u8>, lane: usize, [low, high]: [S::u16s; 2]) {
        row.store_any(lane, low.relaxed_narrow(high));
    }
}

impl Cell for u16 {
    type Vector<S: Simd> = u16x32<S>;

    #[inline(always)]
    fn of(value: usize) -> Self {
        value as u16
    }

    #[inline(always)]
    fn bitmask<S: Simd>(simd: S, mask: Mask<Self, S>) -> u64 {
        bitmask_of_words(simd, mask)
    }

    #[inline(always)]
    fn store_words<S: Simd>(row: &mut Row<u16>, lane: usize, [low, high]: [S::u16s; 2]) {
        row.store_any(lane, low);
        row.store_any(lane + S::u16s::LEN, high);
    }
}

impl Cell for u32 {
    type Vector<S: Simd> = u32x16<S>;

    #[inline(always)]
    fn of(value: usize) -> Self {
        value as u32
    }

    #[inline(always)]
    fn store_words<S: Simd>(row: &mut Row<u32>, mut lane: usize, words: [S::u16s; 2]) {
        for (low, high) in [words[0].widen(), words[1].widen()] {
            row.store_any(lane, low);
            row.store_any(lane + S::u32s::LEN, high);
            lane += S::u16s::LEN;
        }
    }
}
