//! xoshiro256++ for a vector of generators at a time.

use fearless_simd::prelude::*;

use crate::dice::XoshiroArray;
use crate::dice::lanes::GENERATORS;

pub type States<S> = [<S as Simd>::u64s; 4];
pub type Generators = XoshiroArray<GENERATORS>;

impl Generators {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, first: usize) -> States<S> {
        let (word, load) =
            (|word: usize| &self.0[word][first..][..S::u64s::LEN], S::u64s::from_slice);
        [load(simd, word(0)), load(simd, word(1)), load(simd, word(2)), load(simd, word(3))]
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, first: usize, states: States<S>) {
        for (word, vector) in states.iter().enumerate() {
            vector.store_slice(&mut self.0[word][first..][..S::u64s::LEN]);
        }
    }
}

/// `Xoshiro::next_u64`, for a vector of generators.
#[inline(always)]
pub fn next_outputs<S: Simd>(states: &mut States<S>) -> S::u64s {
    let low_bits = (states[0] + states[3]) >> 41;
    next_rough_outputs::<S>(states) + low_bits
}

/// `next_outputs` without the low bits of the rotation, so each may be too small by up to 2²³.
#[inline(always)]
pub fn next_rough_outputs<S: Simd>(states: &mut States<S>) -> S::u64s {
    let [a, b, c, d] = *states;
    let (sum, c, d) = (a + d, c ^ a, d ^ b);
    *states = [a ^ d, b ^ c, c ^ (b << 17), (d << 45) | (d >> 19)];
    (sum << 23) + a
}

/// The top 16 bits of each product. Written as one loop, it compiles to one instruction.
#[inline(always)]
pub fn high_product<S: Simd>(simd: S, a: S::u16s, b: S::u16s) -> S::u16s {
    let mut product = S::u16s::splat(simd, 0);
    for lane in 0..S::u16s::LEN {
        product[lane] = ((u32::from(a[lane]) * u32::from(b[lane])) >> 16) as u16;
    }
    product
}
