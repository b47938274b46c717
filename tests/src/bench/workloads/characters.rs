//! Many characters: posed alone, and posed and drawn.

use kulisse_animation::{Joint, JointId, Rig, SkeletalClip, Skeleton, Transform};
use kulisse_graph::glam::Vec3;
use kulisse_graph::{NodeBuilder, Scene, SceneOptions};
use kulisse_render_vk::{Options, VulkanRenderer};
use kulisse_resource::{Color, Model, ModelContents};

use super::inputs::{FRAME, checksum_of, joint_tracks, phase};
use super::pictures::{SIZE, save};
use crate::measure::{Measurement, WARM_UP, peak_megabytes};
use crate::{Result, Settings};

const JOINTS: u32 = 64;

pub(crate) fn crowd(settings: &Settings) -> Result<Measurement> {
    let mut measurement = Measurement::begin("crowd", settings, 64_000)?;
    let mut scene = Scene::with_options(SceneOptions::default().with_threads(measurement.threads));
    let model = scene.library_mut().insert("character", character()?);
    let mut nodes = Vec::new();
    for number in 0..measurement.nodes / JOINTS {
        let node =
            *nodes.push_mut(scene.spawn(scene.root(), &NodeBuilder::new("Model").with("modelResourceId", model))?);
        let mut character = scene.model_mut(node)?;
        // Nothing is drawn, so no joint would be worked out otherwise.
        character.set_needed((0..JOINTS).map(JointId));
        character.blend("A", 0.5)?.seek(phase(2 * number));
        character.blend("B", 0.5)?.seek(phase(2 * number + 1));
    }
    measurement.time_frames(settings, |frame| {
        scene.update(if frame == 0 { 0.0 } else { FRAME });
        Ok(())
    })?;
    for node in nodes {
        let character = scene.model(node)?;
        measurement.checksum += (0..JOINTS).map(|joint| checksum_of(character.matrix(JointId(joint)))).sum::<f64>();
    }
    Ok(Measurement { peak_megabytes: peak_megabytes(), ..measurement })
}

fn character() -> Result<Model> {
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
    let rig = Rig::new(Skeleton::new(Vec::from_iter(joints))?, [clip("A", 100)?, clip("B", 200)?]);
    Ok(Model::new(ModelContents::new(rig))?)
}

/// A square of models, all in view, each at its own phase of one of the clips.
pub(crate) fn characters(settings: &Settings) -> Result<Measurement> {
    let mut measurement = Measurement::begin("characters", settings, 1000)?;
    let content = kulisse::Files::new().read(settings.corpus.join("gltf/Fox/Fox.glb"));
    let model = content.get::<Model>().ok_or_else(|| content.diagnostics().to_string())?.clone();
    let (count, clips) = (measurement.nodes, model.rig.clips().len() as u32);
    let (side, room) = (count.isqrt() + 1, 2.0 * model.bounds().ok_or("the model is empty")?.half_size().max_element());
    let (parts, width) = (model.parts.len(), side as f32 * room);

    let mut scene = Scene::with_options(SceneOptions::default().with_threads(measurement.threads));
    let (root, node, model) = (scene.root(), NodeBuilder::new, scene.library_mut().insert("character", model));
    let view = scene.spawn(root, &node("View"))?;
    let camera = node("Camera").with("viewId", view).with("verticalAngle", "45deg").with("nearPlane", room);
    let camera = scene.spawn(root, &camera.with("farPlane", 3.0 * width))?;
    let eye = node("CameraTransform").with("cameraId", camera).with("angleX", "-40deg");
    scene.spawn(root, &eye.with("posY", 0.75 * width).with("posZ", width))?;
    let light = scene
        .spawn(camera, &node("Light").with("type", "DIRECTIONAL").with("ambientColor", Color::rgb(0.2, 0.2, 0.2)))?;
    scene.spawn(root, &node("LightTransform").with("lightId", light).with("angleX", "-50deg"))?;
    for number in 0..count {
        let place = Vec3::new((number % side) as f32 + 0.5, 0.0, (number / side) as f32 + 0.5) * room - width / 2.0;
        let character = node("Model").with("modelResourceId", model).with("clip", (number % clips.max(1)).to_string());
        let character = character.with("autoplay", true).with("timeOffset", phase(number)).with("angleY", "60deg");
        scene.spawn(light, &character.with("posX", place.x).with("posZ", place.z))?;
    }

    let mut renderer = VulkanRenderer::offscreen(SIZE, &Options::default())?;
    let (mut times, mut draws) = ([Vec::new(), Vec::new(), Vec::new()], 0);
    measurement.time_frames(settings, |frame| {
        let start = std::time::Instant::now();
        scene.update(FRAME);
        let (update, report) = (start.elapsed(), scene.draw(&mut renderer)?);
        let own = [update, report.preparation, renderer.statistics().record_time];
        times.iter_mut().zip(own).for_each(|(part, time)| part.extend((frame >= WARM_UP).then_some(time)));
        draws = draws.max(renderer.statistics().draws as usize);
        (report.instances == count as usize * parts).then_some(()).ok_or_else(|| "not every character was drawn".into())
    })?;
    let picture = renderer.read_pixels()?;
    settings.screenshot.iter().try_for_each(|path| save(&picture, path))?;
    Ok(Measurement {
        checksum: count.into(),
        draws: Some(draws),
        peak_megabytes: peak_megabytes(),
        device: Some(renderer.device().name.clone()),
        parts: ["update_ms", "cull_ms", "record_ms"].into_iter().zip(times).collect(),
        ..measurement
    })
}
