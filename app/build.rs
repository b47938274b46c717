//! Finds the demo and the starter package, which the command line embeds.
//!
//! A packaged crate has copies in its own `assets/`. A checkout has symbolic links there, for `cargo package` to follow,
//! and git makes plain files of those on Windows.

use std::env;
use std::path::PathBuf;

fn main() {
    let here = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    let assets = if here.join("assets/demo.murlres").is_dir() { "/assets" } else { "/../assets" };
    println!("cargo::rustc-env=KULISSE_ASSETS={assets}");
    println!("cargo::rerun-if-changed=build.rs");
}
