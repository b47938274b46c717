//! The arrows between the crates of the workspace.

use std::process::Command;

use serde_json::Value;

/// Each crate and the siblings that it may use outside its tests, without the `kulisse-` in front.
const ALLOWED: [(&str, &[&str]); 9] = [
    ("animation", &[]),
    ("resource", &["animation"]),
    ("formats", &["resource", "animation"]),
    ("graph", &["resource", "animation"]),
    ("render-vk", &["resource"]),
    ("audio", &["resource"]),
    ("kulisse", &["animation", "resource", "formats", "graph", "render-vk", "audio"]),
    ("tests", &["animation", "resource", "formats", "graph", "render-vk", "audio", "kulisse"]),
    ("custom-nodes", &["kulisse"]),
];

/// Each crate of the workspace with its normal and build dependencies.
fn crates() -> Vec<(String, Vec<String>)> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--offline", "--format-version", "1"]).current_dir(env!("CARGO_MANIFEST_DIR"));
    let metadata: Value = serde_json::from_slice(&cargo.output().unwrap().stdout).unwrap();
    let name = |item: &Value| item["name"].as_str().unwrap().trim_start_matches("kulisse-").to_owned();
    let describe = |package: &Value| {
        let dependencies = package["dependencies"].as_array().unwrap().iter();
        (name(package), dependencies.filter(|dependency| dependency["kind"] != "dev").map(name).collect())
    };
    metadata["packages"].as_array().unwrap().iter().map(describe).collect()
}

#[test]
fn no_crate_depends_on_a_forbidden_sibling() {
    let crates = crates();
    assert_eq!(crates.len(), ALLOWED.len());
    for (name, dependencies) in &crates {
        let (_, allowed) = ALLOWED.iter().find(|(known, _)| known == name).expect("every crate has a rule");
        for sibling in dependencies.iter().filter(|&dependency| crates.iter().any(|(other, _)| other == dependency)) {
            assert!(allowed.contains(&sibling.as_str()), "{name} must not depend on {sibling}");
        }
    }
}

#[test]
fn the_chosen_libraries_are_direct_dependencies() {
    let crates = crates();
    let jobs: [(&str, &[&str]); 4] = [
        ("animation", &["glam"]),
        ("render-vk", &["ash", "gpu-allocator", "parking_lot"]),
        ("formats", &["roxmltree", "png", "image-webp", "ktx2"]),
        ("audio", &["cpal", "symphonia"]),
    ];
    for (user, libraries) in jobs {
        let (_, dependencies) = crates.iter().find(|(name, _)| name == user).unwrap();
        for library in libraries {
            assert!(dependencies.iter().any(|dependency| dependency == library), "{user} does not use {library}");
        }
    }
}
