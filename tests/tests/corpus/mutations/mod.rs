//! Runs the fuzz targets on their seeds, on seeded mutations of those, and on past findings. It needs no corpus.

mod mutate;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{env, fs, panic};

use fastrand::Rng;

use crate::fuzz;

/// The mutations that each target gets, unless `KULISSE_MUTATIONS` has another range.
const MUTATIONS: Range<u64> = 0..100;

macro_rules! targets {
    ($($name:ident)*) => {
        const TARGETS: &[&str] = &[$(stringify!($name)),*];
        $(
            #[test]
            fn $name() {
                survives_mutations(stringify!($name), fuzz::$name);
            }
        )*
    };
}

targets! { document gltf image kmodel legacy_shader level ogre_mesh package packed_shader scene script shader sound values x }

/// What a folder of the fuzz package holds, in order.
fn listing(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz").join(folder)).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    assert!(!paths.is_empty(), "{folder} is empty");
    paths
}

fn mutations() -> Range<u64> {
    let Ok(range) = env::var("KULISSE_MUTATIONS") else { return MUTATIONS };
    let (first, end) = range.split_once("..").expect("KULISSE_MUTATIONS is a range such as 0..10000");
    first.parse().unwrap()..end.parse().unwrap()
}

fn survives_mutations(name: &str, target: fn(&[u8]) -> bool) {
    let read = |path: PathBuf| {
        let seed = fs::read(&path).unwrap();
        // The mutations of a seed that is refused would test little but that refusal.
        assert!(target(&seed), "the seed {} has an error", path.display());
        seed
    };
    let seeds: Vec<_> = listing(&format!("seeds/{name}")).into_iter().map(read).collect();
    let mut findings = Vec::new();
    for number in mutations() {
        let input = mutate::mutated(&seeds[number as usize % seeds.len()], &mut Rng::with_seed(number));
        // It is written first, so that it also outlasts an abort or a hang.
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("mutation-{name}-{number}"));
        fs::write(&path, &input).unwrap();
        match panic::catch_unwind(|| target(&input)) {
            Ok(_) => fs::remove_file(path).unwrap(),
            Err(_) => findings.push(path),
        }
    }
    assert!(findings.is_empty(), "these inputs cause a panic: {findings:#?}");
}

#[test]
fn past_findings_cause_no_panic() {
    let mut findings = listing("findings");
    findings.retain(|path| panic::catch_unwind(|| fuzz::scene(&fs::read(path).unwrap())).is_err());
    assert!(findings.is_empty(), "these inputs cause a panic: {findings:#?}");
}

#[test]
fn every_fuzz_target_has_seeds_and_is_tested_here() {
    for folder in ["seeds", "targets"] {
        let paths = listing(folder);
        assert_eq!(Vec::from_iter(paths.iter().map(|path| path.file_stem().unwrap().to_str().unwrap())), TARGETS);
    }
    let manifest = include_str!("../../../fuzz/Cargo.toml");
    assert!(TARGETS.iter().all(|name| manifest.contains(&format!("\"targets/{name}.rs\""))));
}

#[test]
fn mutations_reach_both_refusals_and_models_that_play() {
    let seed = include_bytes!("../../../fuzz/props/puppet.x");
    let inputs = (0..60).map(|number| mutate::mutated(seed, &mut Rng::with_seed(number)));
    let outcomes: Vec<_> = inputs.filter(|input| input != seed).map(|input| fuzz::x(&input)).collect();
    assert!(outcomes.contains(&true) && outcomes.contains(&false));
}
