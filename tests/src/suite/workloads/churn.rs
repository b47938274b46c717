//! Spawning, removing and switching in a large scene, beside what it takes to resolve all of it.

use std::time::{Duration, Instant};

use kulisse_graph::glam::Vec3;
use kulisse_graph::nodes::Switch;
use kulisse_graph::{NodeBuilder, NodeId, Scene, SceneOptions, Typed};
use kulisse_resource::{Bounds, Resource};
use kulisse_tests::inputs::{FRAME, hash, offset};
use kulisse_tests::measure::{Measurement, peak_megabytes};
use kulisse_tests::pictures::stage;

use crate::{Result, Settings};

/// The drawables of a cell, and of each of the two children of its switch.
const CELL: u32 = 100;
const BRANCH: u32 = 4;
const MATERIALS: u32 = 16;

pub(crate) fn churn(settings: &Settings) -> Result<Measurement> {
    let mut measurement = Measurement::begin("churn", settings, 100_000)?;
    let (mut scene, _) = stage(measurement.threads, MATERIALS)?;
    let top = scene.spawn(scene.root(), &NodeBuilder::new("Transform"))?;
    let (mut cells, mut switches, mut cubes) = (Vec::new(), Vec::<Typed<Switch>>::new(), Vec::new());
    for cell in 0..measurement.nodes.div_ceil(CELL) {
        let holder = scene.spawn(top, &NodeBuilder::new("Transform").with("posX", cell))?;
        let branch = (0..BRANCH).fold(NodeBuilder::new("Transform"), |branch, number| branch.child(cube(number)));
        let switch =
            scene.spawn(holder, &NodeBuilder::new("Switch").with("index", 0).child(branch.clone()).child(branch))?;
        for number in 2 * BRANCH..CELL {
            cubes.push(scene.spawn(holder, &cube(cell * CELL + number))?);
        }
        cells.push(holder);
        switches.push(scene.typed(switch)?);
    }
    scene.update(0.0);
    let walks = (0..5).map(|turn| walk_again(&mut scene, top, turn)).collect::<Result<_>>()?;

    let kinds: Vec<_> = (0..MATERIALS).map(cube).collect();
    measurement.time_frames(settings, |frame| {
        let pick = |number: u32, key, count: usize| hash(frame * 100 + number, key) as usize % count;
        for number in 0..100 {
            let (old, cell) = (pick(number, 0, cubes.len()), cells[pick(number, 1, cells.len())]);
            scene.remove(cubes[old])?;
            cubes[old] = scene.spawn(cell, &kinds[pick(number, 2, kinds.len())])?;
        }
        for number in 0..10 {
            let flip = |switch: &mut Switch| switch.set_index(i32::from(switch.index() == Some(0)));
            scene.modify(switches[pick(number, 3, switches.len())], flip)?;
        }
        scene.update(FRAME);
        Ok(())
    })?;

    let everywhere = Bounds { min: Vec3::splat(-1e8), max: Vec3::splat(1e8) };
    let (visible, expected) = (scene.overlap_box(everywhere, |_| true).len(), cells.len() * (CELL - BRANCH) as usize);
    if visible != expected {
        return Err(format!("{visible} drawables are visible, where {expected} should be").into());
    }
    let (peak_megabytes, description) = (peak_megabytes(), Resource::new(scene.describe()));
    drop(scene);
    let resolves = (0..3).map(|_| full_resolve(&description, measurement.threads)).collect::<Result<_>>()?;
    let parts = vec![("resolve_ms", resolves), ("walk_ms", walks)];
    Ok(Measurement { checksum: visible as f64, parts, peak_megabytes, ..measurement })
}

fn cube(number: u32) -> NodeBuilder {
    let Vec3 { x, y, z } = offset(number);
    let cube = NodeBuilder::new("CubeGeometry").with("materialSlot", number % MATERIALS);
    cube.with("posX", x).with("posY", y).with("posZ", z)
}

/// From a description that has been parsed to tables that are up to date.
fn full_resolve(description: &Resource, threads: usize) -> Result<Duration> {
    let mut scene = Scene::with_options(SceneOptions::default().with_threads(threads));
    scene.library_mut().insert_resource("all", description.clone());
    let start = Instant::now();
    scene.spawn(scene.root(), &NodeBuilder::new("Instance").with("graphResourceId", "all"))?;
    scene.update(0.0);
    Ok(start.elapsed())
}

/// A harder yardstick: showing and moving the top walks and propagates every node, but makes none.
fn walk_again(scene: &mut Scene, top: NodeId, turn: u8) -> Result<Duration> {
    scene.set_visible(top, false)?;
    let start = Instant::now();
    scene.set_visible(top, true)?;
    scene.set_translation(top, Vec3::Y * f32::from(turn))?;
    scene.update(0.0);
    Ok(start.elapsed())
}
