//! What cargo makes of the manifests. `./dev installs` goes on to build and play the packaged crates.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::support::*;

fn cargo(line: &str) -> String {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(line.split(' ')).args(["--offline", "--locked"]).current_dir(env!("CARGO_MANIFEST_DIR"));
    Run::from(cargo.output().unwrap()).exits(0).stdout.clone()
}

fn published() -> Vec<Value> {
    let metadata: Value = serde_json::from_str(&cargo("metadata --no-deps --format-version 1")).unwrap();
    let published = metadata["packages"].as_array().unwrap().iter().filter(|package| package["publish"].is_null());
    Vec::from_iter(published.cloned())
}

#[test]
fn every_published_crate_says_what_it_is() {
    let published = published();
    assert_eq!(published.len(), 7);
    for package in published {
        for field in ["description", "license", "readme", "rust_version"] {
            assert!(package[field].is_string(), "{} has no {field}", package["name"]);
        }
        // The registry takes up to five of each.
        for field in ["keywords", "categories"] {
            assert!((1..=5).contains(&package[field].as_array().unwrap().len()), "the {field} of {}", package["name"]);
        }
    }
}

/// The files that a source names in `include_bytes!`, `include_str!` and `#[path]`, from the top of its crate.
fn files_named_by(source: &Path, code: &str) -> Vec<PathBuf> {
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    let names = lines.filter_map(|line| {
        let rest = ["include_bytes!(\"", "include_str!(\"", "#[path = \""].iter().find_map(|it| line.split_once(it))?.1;
        rest.split('"').next()
    });
    let resolve = |name| {
        let mut path = PathBuf::new();
        for part in source.parent().unwrap().join(name).components() {
            if part != Component::ParentDir || !path.pop() {
                path.push(part);
            }
        }
        path
    };
    names.map(resolve).collect()
}

fn files_below(top: &Path, folder: &Path) -> Vec<PathBuf> {
    let children = fs::read_dir(top.join(folder)).unwrap().map(|entry| folder.join(entry.unwrap().file_name()));
    children.flat_map(|child| if top.join(&child).is_dir() { files_below(top, &child) } else { vec![child] }).collect()
}

#[test]
fn every_crate_is_packaged_with_all_that_its_build_reads() {
    for package in published() {
        let name = package["name"].as_str().unwrap();
        let top = Path::new(package["manifest_path"].as_str().unwrap()).parent().unwrap();
        let list = cargo(&format!("package --list --allow-dirty -p {name}"));
        let packaged = BTreeSet::from_iter(list.lines().map(PathBuf::from));

        // Build scripts and macros read these by names that are put together.
        let folders =
            ["src", "shaders", "fonts", "assets"].map(Path::new).into_iter().filter(|it| top.join(it).is_dir());
        let mut needed = Vec::from_iter(folders.flat_map(|folder| files_below(top, folder)));
        needed.extend(Some(PathBuf::from("build.rs")).filter(|script| top.join(script).exists()));
        let sources = needed.iter().filter(|file| file.extension().is_some_and(|ending| ending == "rs"));
        let named =
            Vec::from_iter(sources.flat_map(|it| files_named_by(it, &fs::read_to_string(top.join(it)).unwrap())));
        needed.extend(named.into_iter().chain(["LICENSE-APACHE", "LICENSE-MIT", "README.md"].map(PathBuf::from)));

        needed.retain(|file| !packaged.contains(file));
        assert!(needed.is_empty(), "{name} lacks {needed:?}");
    }
}

#[test]
fn the_runtime_features_leave_out_egui_clap_and_all_that_is_not_rust() {
    let tree =
        |more| cargo(&format!("tree -p kulisse --no-default-features -F runtime -e normal,build --prefix none {more}"));
    let all = tree("-f {p}");
    let crates = BTreeSet::from_iter(all.lines().map(|line| line.split(' ').next().unwrap()));
    assert!(crates.is_superset(&["ash", "cpal", "notify", "winit"].into()));
    let is_unwanted = |name: &&&str| ["egui", "clap", "glslang", "cmake", "bindgen"].iter().any(|it| name.contains(it));
    assert_eq!(crates.iter().find(is_unwanted), None);

    // These two depend on `cc`, and compile nothing with it if their features are so.
    for user in tree("-i cc --depth 1 -f {p},{f}").lines().skip(1) {
        let has = |feature| user.split([',', ' ']).any(|word| word == feature);
        assert!(has("blake3") && has("pure") || has("wayland-backend") && !has("log"), "{user} may compile C");
    }
}
