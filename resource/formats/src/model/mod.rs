//! Models. Each importer fills a `Draft`, which sees to all that they have in common.

mod detail;
mod draft;
#[cfg(feature = "gltf")]
pub(crate) mod gltf;
#[cfg(feature = "kmodel")]
pub(crate) mod kmodel;
mod matrices;
#[cfg(feature = "ogre-mesh")]
pub(crate) mod ogre;
pub(crate) mod textures;
mod vertices;
#[cfg(feature = "x")]
pub(crate) mod x;

use kulisse_resource::{Code, Diagnostic, Limits};

type Result<T> = std::result::Result<T, Diagnostic>;

/// The memory that a model may still take. A small file can name one large thing many times.
struct Budget {
    left: u64,
    limit: u64,
}

impl Budget {
    fn new(limits: &Limits) -> Self {
        Self { left: limits.decoded_bytes, limit: limits.decoded_bytes }
    }

    /// Comes before the memory is taken. The error has no location.
    fn spend(&mut self, count: usize, bytes_each: usize) -> Result<()> {
        let message = || format!("the model decodes to more than {} bytes, which is the limit", self.limit);
        let left = self.left.checked_sub((count as u64).saturating_mul(bytes_each as u64));
        self.left = left.ok_or_else(|| Diagnostic::error(Code::LIMIT, message()))?;
        Ok(())
    }
}

/// The error for content that breaks the rules of its format. It has no location.
fn corrupt(cause: impl ToString) -> Diagnostic {
    Diagnostic::error(Code::CORRUPT_FILE, cause.to_string())
}
