//! Each library crate alone, as another engine would take it.

mod dependencies;
mod features;
mod other_engines;

/// Each file is the `main.rs` of a project outside the workspace. They are modules too, to be formatted and linted.
#[allow(dead_code)]
mod programs {
    mod animation;
    mod audio;
    mod formats;
    mod graph;
    mod render_vk;
    mod resource;
}

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::*;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// Cargo in `folder`. All projects share one target folder, and build as quickly as they can.
fn cargo(folder: &Path, line: &str) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(folder).arg("--quiet").args(line.split(' '));
    cargo.env("CARGO_TARGET_DIR", scratch().join("target"));
    cargo.env("CARGO_PROFILE_DEV_DEBUG", "false").env("CARGO_INCREMENTAL", "0");
    cargo
}

fn scratch() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("pieces")
}

/// A project with one dependency: the crate in a folder of the repository, with these features and no others.
fn project(name: &str, (package, folder): (&str, &str), features: &[&str], main: &str) -> PathBuf {
    let (project, path) = (scratch().join(name), Path::new(ROOT).join(folder));
    let manifest = format!(
        "package = {{ name = {name:?}, edition = \"2024\" }}\nworkspace = {{}}\n\
         dependencies.{package} = {{ path = {path:?}, default-features = false, features = {features:?} }}\n"
    );
    fs::create_dir_all(project.join("src")).unwrap();
    fs::write(project.join("Cargo.toml"), manifest).unwrap();
    fs::write(project.join("src/main.rs"), main).unwrap();
    // With our versions it needs no download.
    fs::copy(format!("{ROOT}/Cargo.lock"), project.join("Cargo.lock")).unwrap();
    project
}

#[track_caller]
fn runs_alone(library: (&str, &str), features: &[&str], main: &str) {
    let project = project(&format!("only-{}", library.0), library, features, main);
    Run::from(cargo(&project, "run --offline").output().unwrap()).exits(0);
}

#[test]
fn animation_alone_samples_a_clip() {
    runs_alone(("kulisse-animation", "animation"), &[], include_str!("programs/animation.rs"));
}

#[test]
fn resource_alone_runs_a_loader_of_our_own() {
    runs_alone(("kulisse-resource", "resource"), &[], include_str!("programs/resource.rs"));
}

#[test]
fn formats_alone_loads_a_package() {
    let features = ["animation", "graph", "package"];
    runs_alone(("kulisse-formats", "resource/formats"), &features, include_str!("programs/formats.rs"));
}

#[test]
fn graph_alone_runs_a_scene_against_a_renderer_of_our_own() {
    runs_alone(("kulisse-graph", "graph"), &[], include_str!("programs/graph.rs"));
}

#[test]
fn render_vk_alone_draws_a_hand_made_frame() {
    runs_alone(("kulisse-render-vk", "render-vk"), &[], include_str!("programs/render_vk.rs"));
}

#[test]
fn audio_alone_mixes_two_sounds() {
    runs_alone(("kulisse-audio", "audio"), &[], include_str!("programs/audio.rs"));
}
