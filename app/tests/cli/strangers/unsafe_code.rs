//! Which crates may hold `unsafe`. That each block has its argument is Clippy's to check.

use std::fs;
use std::path::Path;

#[test]
fn every_crate_but_two_forbids_unsafe_code() {
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let arguments = ["metadata", "--no-deps", "--offline", "--format-version=1"];
    let output = std::process::Command::new(env!("CARGO")).args(arguments).current_dir(workspace).output();
    let metadata = super::Run::from(output.unwrap()).exits(0).json();
    let targets = metadata["packages"].as_array().unwrap().iter().flat_map(|it| it["targets"].as_array().unwrap());
    let shipped = targets.filter(|target| ["lib", "bin"].iter().any(|kind| target["kind"][0] == *kind));
    let forbids = |root: &str| fs::read_to_string(root).unwrap().contains("\n#![forbid(unsafe_code)]");
    let mut others: Vec<_> = shipped
        .filter(|it| !forbids(it["src_path"].as_str().unwrap()))
        .map(|it| it["name"].as_str().unwrap())
        .collect();
    others.sort_unstable();
    assert_eq!(others, ["kulisse_graph", "kulisse_render_vk"]);
}
