//! Decides whether the tests of real files can run.
//!
//! They need the folder `../shared/corpus`, beside the workspace. Without it they are ignored, except under `CI=true`,
//! where they run and fail, so that a missing corpus cannot pass for a green build.

use std::env;
use std::path::Path;

fn main() {
    let corpus = Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join("../../shared/corpus");
    println!("cargo::rustc-env=KULISSE_CORPUS={}", corpus.display());
    println!("cargo::rustc-check-cfg=cfg(corpus_skipped)");
    println!("cargo::rerun-if-env-changed=CI");
    if corpus.is_dir() {
        println!("cargo::rerun-if-changed={}", corpus.display());
    } else if env::var_os("CI").is_none_or(|ci| ci != "true") {
        println!("cargo::rustc-cfg=corpus_skipped");
        // Cargo would miss a corpus that arrives with old timestamps. A path that never exists makes it always ask.
        println!("cargo::rerun-if-changed={}", corpus.join("never-present").display());
    }
}
