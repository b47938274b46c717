//! The choice of vector instructions, made at run time.

use std::fmt;

use fearless_simd::Level;

/// Vector instructions that this processor runs. Results differ between sets only by rounding.
#[derive(Clone, Copy)]
pub struct InstructionSet(Level);

impl InstructionSet {
    /// The fastest set.
    pub fn best() -> Self {
        Self(Level::new())
    }

    /// Plain arithmetic, which runs everywhere.
    pub fn scalar() -> Self {
        Self(Level::fallback())
    }

    /// Every set that this processor runs, from scalar to best.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        let levels = [
            Some(Level::fallback()),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            best.as_sse2().map(Level::Sse2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            best.as_sse4_2().map(Level::Sse4_2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            best.as_avx2().map(Level::Avx2),
            Some(best),
        ];
        let mut sets: Vec<_> = levels.into_iter().flatten().map(Self).collect();
        sets.dedup();
        sets
    }

    /// A lower-case name, such as `scalar`, `avx2` or `neon`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse2(_) => "sse2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse4_2(_) => "sse4.2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(_) => "avx2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => "neon",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Level::WasmSimd128(_) => "simd128",
            _ => "scalar",
        }
    }

    #[doc(hidden)]
    #[inline]
    pub fn level(self) -> Level {
        self.0
    }
}

impl Default for InstructionSet {
    fn default() -> Self {
        Self::best()
    }
}

impl PartialEq for InstructionSet {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for InstructionSet {}

impl fmt::Debug for InstructionSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
