//! What a crate brings along, with all its features.

use std::collections::BTreeSet;

use super::*;

const C_COMPILER: [&str; 1] = ["cc"];
const VULKAN: [&str; 2] = ["ash", "gpu-allocator"];
const WINDOW: [&str; 2] = ["raw-window-handle", "winit"];
const SOUND: [&str; 3] = ["cpal", "hound", "symphonia"];

/// Every other crate that is built for a package.
fn brought_by(package: &str) -> BTreeSet<String> {
    let line = format!("tree --offline --locked --package {package} --all-features --edges normal,build --prefix none");
    let run = Run::from(cargo(Path::new(ROOT), &line).output().unwrap());
    run.exits(0).stdout.lines().skip(1).map(|line| line.split(' ').next().unwrap().to_owned()).collect()
}

#[test]
fn animation_needs_at_most_five_other_crates_and_no_c_compiler() {
    let crates = brought_by("kulisse-animation");
    assert!((1..=5).contains(&crates.len()) && !crates.contains("cc"), "{crates:?}");
}

#[test]
fn no_crate_brings_what_another_one_owns() {
    let rules: [(&str, &[&[&str]]); 5] = [
        ("kulisse-resource", &[&C_COMPILER, &VULKAN, &WINDOW, &SOUND]),
        ("kulisse-graph", &[&C_COMPILER, &VULKAN, &WINDOW, &SOUND]),
        ("kulisse-formats", &[&VULKAN, &WINDOW, &SOUND]),
        ("kulisse-audio", &[&C_COMPILER, &VULKAN, &WINDOW]),
        ("kulisse-render-vk", &[&C_COMPILER, &["winit"], &SOUND]),
    ];
    let of_the_engine = brought_by("kulisse");
    for (package, forbidden) in rules {
        let crates = brought_by(package);
        for name in forbidden.concat() {
            assert!(of_the_engine.contains(name), "the engine no longer uses {name}, so this rule is stale");
            assert!(!crates.contains(name), "{package} brings {name}");
        }
    }
}
