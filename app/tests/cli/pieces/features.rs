//! Each cargo feature with no other beside it.

use super::*;

/// Checks the crate in a folder without features, and with each that its manifest has.
fn each_builds_alone(package: &str, folder: &str) {
    let metadata = cargo(Path::new(ROOT), "metadata --no-deps --offline --format-version 1").output().unwrap();
    let metadata = Run::from(metadata).json();
    let described = metadata["packages"].as_array().unwrap().iter().find(|it| it["name"] == package).unwrap();
    let features = described["features"].as_object().unwrap().keys().map(|feature| vec![feature.as_str()]);

    let fault = |features: Vec<&str>| {
        let project = project(&format!("features-of-{package}"), (package, folder), &features, "fn main() {}\n");
        let output = cargo(&project, "check").output().unwrap();
        (!output.status.success()).then(|| format!("{features:?}:\n{}", String::from_utf8_lossy(&output.stderr)))
    };
    let faults = String::from_iter([vec![]].into_iter().chain(features).filter_map(fault));
    assert!(faults.is_empty(), "{faults}");
}

#[test]
#[ignore = "slow; `./dev pieces` runs it"]
fn each_of_formats_builds_alone() {
    each_builds_alone("kulisse-formats", "resource/formats");
}

#[test]
#[ignore = "slow; `./dev pieces` runs it"]
fn each_of_graph_builds_alone() {
    each_builds_alone("kulisse-graph", "graph");
}

#[test]
#[ignore = "slow; `./dev pieces` runs it"]
fn each_of_audio_builds_alone() {
    each_builds_alone("kulisse-audio", "audio");
}

#[test]
#[ignore = "slow; `./dev pieces` runs it"]
fn each_of_the_engine_builds_alone() {
    each_builds_alone("kulisse", "app");
}
