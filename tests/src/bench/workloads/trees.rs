//! The workloads that move a tree in which every node has four children, and draw nothing.

use kulisse_animation::{Animation, Transform};
use kulisse_graph::glam::Vec3;
use kulisse_graph::{NodeBuilder, NodeId, Scene, SceneOptions};

use super::Variant;
use super::inputs::{FRAME, Rotations, checksum_of, clip, hash, offset, phase};
use crate::measure::{Measurement, peak_megabytes};
use crate::{Result, Settings};

const NODES: u32 = 100_000;

pub(crate) fn hierarchy(settings: &Settings) -> Result<Measurement> {
    let mut measurement = Measurement::begin("hierarchy", settings, NODES)?;
    let (mut scene, nodes) = plain_tree(&measurement)?;
    let rotations = Rotations::new();
    measurement.time_frames(settings, |frame| {
        rotations.apply(&mut scene, &nodes, frame, settings.variant)?;
        scene.update(FRAME);
        Ok(())
    })?;
    conclude(measurement, &scene, &nodes)
}

pub(crate) fn sparse(settings: &Settings) -> Result<Measurement> {
    let mut measurement = Measurement::begin("sparse", settings, NODES)?;
    let (mut scene, nodes) = plain_tree(&measurement)?;
    let (count, first_leaf) = (u64::from(measurement.nodes), u64::from(measurement.nodes + 2) / 4);
    measurement.time_frames(settings, |frame| {
        let (per_frame, lift) = (count / 100, Vec3::Y * (1 + frame % 8) as f32);
        let steps = u64::from(frame) * per_frame..u64::from(frame + 1) * per_frame;
        let leaves = steps.map(|step| first_leaf + step * 7919 % (count - first_leaf));
        let mut moves = leaves.map(|leaf| (nodes[leaf as usize], offset(leaf as u32) + lift));
        match settings.variant {
            Variant::Bulk => scene.set_translations(moves)?,
            Variant::Single => moves.try_for_each(|(node, translation)| scene.set_translation(node, translation))?,
        }
        scene.update(FRAME);
        Ok(())
    })?;
    conclude(measurement, &scene, &nodes)
}

pub(crate) fn keyframes(settings: &Settings) -> Result<Measurement> {
    let mut measurement = Measurement::begin("keyframes", settings, NODES)?;
    let mut scene = Scene::with_options(SceneOptions::default().with_threads(measurement.threads));
    let mut clips = Vec::new();
    for number in 0..16 {
        clips.push(scene.library_mut().insert(&format!("clip{number}"), Animation::from(clip(number)?)));
    }
    let timeline =
        NodeBuilder::new("Timeline").with("endTime", 2).with("numberOfLoops", -1).with("startOnActivate", true);
    let timeline = scene.spawn(scene.root(), &timeline)?;
    let nodes = tree(&mut scene, timeline, measurement.nodes, |index| {
        NodeBuilder::new("ScaleTransform")
            .with("controller.animationResourceId", clips[(hash(index, 7) >> 28) as usize])
            .with("controller.timeOffset", phase(index))
            .with("controller.looping", true)
    })?;
    measurement.time_frames(settings, |frame| {
        scene.update(if frame == 0 { 0.0 } else { FRAME });
        Ok(())
    })?;
    conclude(measurement, &scene, &nodes)
}

fn plain_tree(measurement: &Measurement) -> Result<(Scene, Vec<NodeId>)> {
    let mut scene = Scene::with_options(SceneOptions::default().with_threads(measurement.threads));
    let root = scene.root();
    let nodes = tree(&mut scene, root, measurement.nodes, |_| NodeBuilder::new("Transform"))?;
    Ok((scene, nodes))
}

fn tree(scene: &mut Scene, above: NodeId, count: u32, node: impl Fn(u32) -> NodeBuilder) -> Result<Vec<NodeId>> {
    let (mut nodes, rotations) = (Vec::with_capacity(count as usize), Rotations::new());
    for index in 0..count {
        let parent = index.checked_sub(1).map_or(above, |earlier| nodes[earlier as usize / 4]);
        let spawned = scene.spawn(parent, &node(index))?;
        let transform = Transform { translation: offset(index), rotation: rotations.of(index, 0), scale: Vec3::ONE };
        scene.set_transform(spawned, transform)?;
        nodes.push(spawned);
    }
    Ok(nodes)
}

/// The checksum adds up where each node puts one point.
fn conclude(mut measurement: Measurement, scene: &Scene, nodes: &[NodeId]) -> Result<Measurement> {
    for &node in nodes {
        measurement.checksum += checksum_of(scene.world_transform(node)?);
    }
    Ok(Measurement { peak_megabytes: peak_megabytes(), ..measurement })
}
