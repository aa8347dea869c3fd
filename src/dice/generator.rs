//! xoshiro256++ (Blackman and Vigna), keyed through SplitMix64 (Steele, Lea and Flood).

const GOLDEN_GAMMA: u64 = 0x9E37_79B9_7F4A_7C15;

fn splitmix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(GOLDEN_GAMMA);
    let z = (*state ^ (*state >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ (z >> 31)
}

#[inline(always)]
fn mix(mut key: u64) -> u64 {
    splitmix(&mut key)
}

/// A seed's numbered streams for one purpose, which is an 8-byte name such as `b"generate"`.
#[derive(Clone, Copy, Debug)]
pub struct Streams([u64; 2]);

impl Streams {
    pub fn new(seed: u64, purpose: &[u8; 8]) -> Self {
        Self([mix(seed), mix(mix(seed) ^ u64::from_le_bytes(*purpose))])
    }

    #[inline(always)]
    pub fn nth(self, index: u64) -> Xoshiro {
        self.several::<1>(index).get(0)
    }

    /// `N` streams from the `first`. The seed, purpose and index all go into each state, so no two
    /// begin alike. A loop for each word lets the streams' multiplications overlap.
    #[inline(always)]
    pub fn several<const N: usize>(self, first: u64) -> XoshiroArray<N> {
        let ([a, b], mut words) = (self.0, [[0; N]; 4]);
        let [ws, xs, ys, zs] = &mut words;
        for (at, y) in ys.iter_mut().enumerate() {
            *y = mix(b ^ first.wrapping_add(at as u64));
        }
        for at in 0..N {
            zs[at] = mix(ys[at]);
        }
        for at in 0..N {
            (ws[at], xs[at]) = (mix(zs[at] ^ a), mix(zs[at].wrapping_add(b)));
        }
        XoshiroArray(words)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Xoshiro(pub(crate) [u64; 4]);

impl Xoshiro {
    pub fn keyed(seed: u64, purpose: &[u8; 8], index: u64) -> Self {
        Streams::new(seed, purpose).nth(index)
    }

    #[inline(always)]
    pub fn next_u64(&mut self) -> u64 {
        let [a, b, c, d] = self.0;
        let (c, d_mixed) = (c ^ a, d ^ b);
        self.0 = [a ^ d_mixed, b ^ c, c ^ (b << 17), d_mixed.rotate_left(45)];
        a.wrapping_add(d).rotate_left(23).wrapping_add(a)
    }

    /// An exactly uniform number below `bound`, by Lemire's multiply-and-reject.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        loop {
            let product = u128::from(self.next_u64()) * u128::from(bound);
            let low = product as u64;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }
}

/// `N` generators, stored word by word so that neighbours can be advanced as a vector.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct XoshiroArray<const N: usize>(pub(crate) [[u64; N]; 4]);

impl<const N: usize> XoshiroArray<N> {
    /// Each must be `set` before its output means anything.
    pub const UNSET: Self = Self([[1; N]; 4]);

    #[inline(always)]
    pub fn get(&self, at: usize) -> Xoshiro {
        Xoshiro([self.0[0][at], self.0[1][at], self.0[2][at], self.0[3][at]])
    }

    #[inline(always)]
    pub fn set(&mut self, at: usize, generator: &Xoshiro) {
        [self.0[0][at], self.0[1][at], self.0[2][at], self.0[3][at]] = generator.0;
    }
}

#[cfg(test)]
mod tests {
    use rand_xoshiro::rand_core::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn xoshiro_gives_the_published_sequence() {
        let mut ours = Xoshiro([1, 2, 3, 4]);
        let published = [41_943_041, 58_720_359, 3_588_806_011_781_223, 3_591_011_842_654_386];
        assert_eq!(published.map(|_| ours.next_u64()), published);
    }

    #[test]
    fn both_generators_agree_with_an_independent_implementation() {
        let mut state = 2026;
        let mut ours = Xoshiro(std::array::from_fn(|_| splitmix(&mut state)));
        let mut theirs = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(2026);
        assert!((0..10_000).all(|_| ours.next_u64() == theirs.next_u64()));
    }
}
