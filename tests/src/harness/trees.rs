//! The workloads that move a tree, and draw nothing.

use std::hint::black_box;

use kulisse_animation::{Animation, Transform};
use kulisse_graph::glam::{Affine3A, Vec3};
use kulisse_graph::{NodeBuilder, NodeId, Scene, SceneOptions, Selection};

use crate::inputs::{FRAME, Rotations, checksum_of, clip, clip_of, offset, phase};
use crate::measure::{Measurement, peak_megabytes};
use crate::{Result, Settings, Variant, shapes};

pub const NODES: u32 = 100_000;
const LINKS: u32 = 1000;

pub fn hierarchy(settings: &Settings) -> Result<Measurement> {
    use Variant::*;
    let nodes = if settings.variant == Chain { LINKS } else { NODES };
    let measurement =
        Measurement::with_variants("hierarchy", settings, nodes, &[List, Single, Rest, Untidy, Roots, Chain])?;
    turn_all(measurement, settings, || Ok(()))
}

/// `hierarchy`, with a call before each frame.
pub fn turn_all(
    mut measurement: Measurement,
    settings: &Settings,
    mut before: impl FnMut() -> Result<()>,
) -> Result<Measurement> {
    let (mut scene, nodes) = plain_tree(&measurement, settings.variant)?;
    let (mut nodes, rotations) = (Selection::new(nodes), Rotations::default());
    measurement.time_frames(settings, |frame| {
        before()?;
        rotations.apply(&mut scene, &mut nodes, frame, settings.variant)?;
        scene.update(FRAME);
        Ok(())
    })?;
    if settings.variant == Variant::Chain {
        let mut scalar = Measurement::with_variants("scalar", settings, measurement.nodes, &[Variant::Chain])?;
        let mut links: Vec<_> =
            (0..scalar.nodes).map(|index| (Transform::from_translation(offset(index)), Affine3A::ZERO)).collect();
        scalar.time_frames(settings, |frame| {
            (0..).zip(black_box(&mut links)).fold(Affine3A::IDENTITY, |parent, (index, (local, world))| {
                local.rotation = rotations.of(index, frame);
                *world =
                    parent * Affine3A::from_scale_rotation_translation(local.scale, local.rotation, local.translation);
                *world
            });
            Ok(())
        })?;
        measurement.parts.push(("scalar_ms", scalar.times));
    }
    conclude(measurement, &scene, nodes.nodes())
}

pub fn sparse(settings: &Settings) -> Result<Measurement> {
    let mut measurement = Measurement::with_variants("sparse", settings, NODES, &[Variant::Single])?;
    let (mut scene, nodes) = plain_tree(&measurement, settings.variant)?;
    let (count, first_leaf) = (u64::from(measurement.nodes), u64::from(measurement.nodes + 2) / 4);
    measurement.time_frames(settings, |frame| {
        let (per_frame, lift) = (count / 100, Vec3::Y * (1 + frame % 8) as f32);
        let steps = u64::from(frame) * per_frame..u64::from(frame + 1) * per_frame;
        let leaves = steps.map(|step| first_leaf + step * 7919 % (count - first_leaf));
        let mut moves = leaves.map(|leaf| (nodes[leaf as usize], offset(leaf as u32) + lift));
        match settings.variant {
            Variant::Single => moves.try_for_each(|(node, translation)| scene.set_translation(node, translation))?,
            _ => scene.set_translations(moves)?,
        }
        scene.update(FRAME);
        Ok(())
    })?;
    conclude(measurement, &scene, &nodes)
}

pub fn keyframes(settings: &Settings) -> Result<Measurement> {
    let measurement = Measurement::begin("keyframes", settings, NODES)?;
    let mut scene = Scene::with_options(SceneOptions::default().with_threads(measurement.threads));
    let mut clips = Vec::new();
    for number in 0..16 {
        clips.push(scene.library_mut().insert(&format!("clip{number}"), Animation::from(clip(number)?)));
    }
    let timeline =
        NodeBuilder::new("Timeline").with("endTime", 2).with("numberOfLoops", -1).with("startOnActivate", true);
    let timeline = scene.spawn(scene.root(), &timeline)?;
    let nodes = shapes::grow(&mut scene, timeline, measurement.nodes, shapes::four_children, |index| {
        NodeBuilder::new("ScaleTransform")
            .with("controller.animationResourceId", clips[clip_of(index) as usize])
            .with("controller.timeOffset", phase(index))
            .with("controller.looping", true)
    })?;
    play(measurement, settings, &mut scene, &nodes)
}

/// Lets the scene's own animation run.
pub fn play(
    mut measurement: Measurement,
    settings: &Settings,
    scene: &mut Scene,
    nodes: &[NodeId],
) -> Result<Measurement> {
    measurement.time_frames(settings, |frame| {
        scene.update(if frame == 0 { 0.0 } else { FRAME });
        Ok(())
    })?;
    conclude(measurement, scene, nodes)
}

fn plain_tree(measurement: &Measurement, variant: Variant) -> Result<(Scene, Vec<NodeId>)> {
    let mut scene = Scene::with_options(SceneOptions::default().with_threads(measurement.threads));
    let (root, count, node) = (scene.root(), measurement.nodes, |_| NodeBuilder::new("Transform"));
    let nodes = match variant {
        Variant::Untidy => shapes::untidy(&mut scene, count)?,
        Variant::Roots => shapes::grow(&mut scene, root, count, |_| None, node)?,
        Variant::Chain => shapes::grow(&mut scene, root, count, |index| index.checked_sub(1), node)?,
        _ => shapes::grow(&mut scene, root, count, shapes::four_children, node)?,
    };
    Ok((scene, nodes))
}

/// The checksum adds up where each node puts one point. No peer computes that of a variant, so a plain walk checks it.
fn conclude(mut measurement: Measurement, scene: &Scene, nodes: &[NodeId]) -> Result<Measurement> {
    measurement.peak_megabytes = peak_megabytes();
    for &node in nodes {
        let world = scene.world_transform(node)?;
        let above = scene.parent(node)?.map_or(Ok(Affine3A::IDENTITY), |parent| scene.world_transform(parent))?;
        if !world.abs_diff_eq(above * scene.transform(node)?.to_affine(), 1e-4) {
            return Err("a world transform is not its parent's times its own".into());
        }
        measurement.checksum += checksum_of(world);
    }
    Ok(measurement)
}
