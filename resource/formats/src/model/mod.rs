//! Models. Each importer fills a `Draft`, which sees to all that they have in common.

mod budget;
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

use kulisse_resource::{Code, Diagnostic};

pub(crate) use self::budget::Budget;

type Result<T> = std::result::Result<T, Diagnostic>;

/// The error for content that breaks the rules of its format. It has no location.
fn corrupt(cause: impl ToString) -> Diagnostic {
    Diagnostic::error(Code::CORRUPT_FILE, cause.to_string())
}
