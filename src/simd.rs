//! What differs between the instruction sets that vector code is compiled for.

use fearless_simd::mask16x32;
use fearless_simd::prelude::*;

pub const fn is_avx512<S: Simd>() -> bool {
    size_of::<S::u8s>() == 64
}

/// Whether one instruction looks many bytes up in a table. SSE2 has none that does.
pub const fn has_shuffles<S: Simd>() -> bool {
    size_of::<S::u8s>() > 16 || cfg!(target_arch = "aarch64")
}

/// `to_bitmask`, which in AVX2 would use `pext`. AMD before Zen 3 runs that in slow microcode.
#[inline(always)]
pub fn bitmask_of_words<S: Simd>(simd: S, mask: mask16x32<S>) -> u64 {
    if is_avx512::<S>() {
        return mask.to_bitmask();
    }
    let (low, high) = simd.split_mask16x32(mask);
    simd.narrow_mask16x16(low, high).to_bitmask()
}
