//! Tests on real files, which are not part of the repository. `build.rs` says where they are looked for.

#![allow(clippy::unwrap_used)]

/// Declares tests that are shown as ignored where the corpus is absent.
macro_rules! corpus_tests {
    ($($(#[$doc:meta])* fn $name:ident() $body:block)*) => {$(
        $(#[$doc])*
        #[test]
        #[cfg_attr(corpus_skipped, ignore = "needs the folder ../shared/corpus")]
        fn $name() $body
    )*};
}

#[cfg(target_os = "linux")]
mod damage;
mod files;
#[path = "../../fuzz/src/lib.rs"]
pub mod fuzz;
mod khronos;
mod models;
mod mutations;
mod pictures;
mod schema;
mod scripts;
mod skinning;
mod sounds;
mod startup;
mod textures;
