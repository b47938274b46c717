//! Many characters, posed and not drawn.

use std::sync::Arc;

use kulisse_animation::{Joint, JointId, Rig, SkeletalClip, Skeleton, Transform};
use kulisse_graph::{NodeBuilder, Scene, SceneOptions};
use kulisse_resource::{Model, ModelContents};

use crate::inputs::{FRAME, checksum_of, joint_tracks, phase};
use crate::measure::{Measurement, peak_megabytes};
use crate::{Result, Settings};

pub const NODES: u32 = 64_000;
const JOINTS: u32 = 64;

pub fn crowd(settings: &Settings) -> Result<Measurement> {
    blend(Measurement::begin("crowd", settings, NODES)?, settings, Arc::new(rig()?), ["A", "B"])
}

/// Blends two clips on as many skeletons as the nodes make.
pub fn blend(
    mut measurement: Measurement,
    settings: &Settings,
    rig: Arc<Rig>,
    clips: [&str; 2],
) -> Result<Measurement> {
    let mut scene = Scene::with_options(SceneOptions::default().with_threads(measurement.threads));
    let (joints, mut nodes) = (rig.skeleton().ids().collect::<Vec<_>>(), Vec::new());
    let model = scene.library_mut().insert("character", Model::new(ModelContents::new(rig))?);
    for number in 0..measurement.nodes / joints.len() as u32 {
        let node = scene.spawn(scene.root(), &NodeBuilder::new("Model").with("modelResourceId", model))?;
        let mut character = scene.model_mut(*nodes.push_mut(node))?;
        // Nothing is drawn, so no joint would be worked out otherwise.
        character.set_needed(joints.iter().copied());
        character.blend(clips[0], 0.5)?.seek(phase(2 * number));
        character.blend(clips[1], 0.5)?.seek(phase(2 * number + 1));
    }
    measurement.time_frames(settings, |frame| {
        scene.update(if frame == 0 { 0.0 } else { FRAME });
        Ok(())
    })?;
    for node in nodes {
        let character = scene.model(node)?;
        measurement.checksum += joints.iter().map(|&joint| checksum_of(character.matrix(joint))).sum::<f64>();
    }
    Ok(Measurement { peak_megabytes: peak_megabytes(), ..measurement })
}

fn rig() -> Result<Rig> {
    let parent = |joint: u32| match joint {
        1 | 8 | 15 => Some(0),
        22 | 29 | 36 => Some(7),
        43 | 50 | 57 => Some(28),
        _ => joint.checked_sub(1),
    };
    let joints =
        (0..JOINTS).map(|joint| Joint::new(joint.to_string(), parent(joint).map(JointId), Transform::IDENTITY));
    let clip = |name, first: u32| -> Result<_> {
        let tracks = (0..JOINTS).map(|joint| joint_tracks(&joint.to_string(), first + joint));
        Ok(SkeletalClip::new(name, tracks.collect::<std::result::Result<Vec<_>, _>>()?))
    };
    Ok(Rig::new(Skeleton::new(Vec::from_iter(joints))?, [clip("A", 100)?, clip("B", 200)?]))
}
