//! The instruction sets that the kernel is compiled for, chosen when the program runs.

use fearless_simd::{Level, Simd};

/// Holding a back end proves that the processor has it.
#[derive(Clone, Copy, Debug)]
pub enum Backend {
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
    /// What every processor of this architecture has.
    Portable,
}

/// Work that is written once for all back ends. It indexes where it might `zip`, which the
/// compiler does not always inline there. Its hot loops go inside `simd.vectorize`, and all
/// that they call must be `#[inline(always)]`, to be compiled with the back end's instructions.
pub trait Vectorized {
    type Output;

    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

impl Backend {
    /// Those that this processor can run, fastest first.
    pub fn available() -> Vec<Self> {
        let level = Level::new();
        let found = [
            #[cfg(target_arch = "x86_64")]
            level.as_avx512().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            level.as_avx2().map(Self::Avx2),
            #[cfg(target_arch = "aarch64")]
            level.as_neon().map(Self::Neon),
            // Lanes are read from the generators' outputs as they lie in memory.
            cfg!(target_endian = "little").then_some(Self::Portable),
        ];
        found.into_iter().flatten().collect()
    }

    pub fn name(self) -> &'static str {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
            Self::Portable => "portable",
        }
    }

    pub(super) fn run<W: Vectorized>(self, work: W) -> W::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => work.run(simd),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => work.run(simd),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(simd) => work.run(simd),
            #[cfg(target_arch = "x86_64")]
            Self::Portable => work.run(Level::baseline().as_sse2().expect("x86-64 has SSE2")),
            #[cfg(target_arch = "aarch64")]
            Self::Portable => work.run(Level::baseline().as_neon().expect("64-bit Arm has NEON")),
            #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
            Self::Portable => work.run(fearless_simd::Fallback::new()),
        }
    }
}
