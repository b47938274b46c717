//! Many Foxes: posed alone, and posed and drawn.

use kulisse_graph::glam::Vec3;
use kulisse_graph::{NodeBuilder, Scene, SceneOptions};
use kulisse_render_vk::{Options, VulkanRenderer};
use kulisse_resource::{Color, Model};
use kulisse_tests::crowd;
use kulisse_tests::inputs::{FRAME, phase};
use kulisse_tests::measure::{Measurement, WARM_UP};
use kulisse_tests::pictures::{SIZE, conclude};

use crate::{Result, Settings};

/// As many joints as `crowd` has, to within one Fox, so the times compare for each joint.
pub(crate) fn foxes(settings: &Settings) -> Result<Measurement> {
    crowd::blend(
        Measurement::begin("foxes", settings, crowd::NODES)?,
        settings,
        fox(settings)?.rig.clone(),
        ["Walk", "Run"],
    )
}

fn fox(settings: &Settings) -> Result<Model> {
    let content = kulisse::Files::new().read(settings.corpus.join("gltf/Fox/Fox.glb"));
    Ok(content.get::<Model>().ok_or_else(|| content.diagnostics().to_string())?.clone())
}

/// A square of models, all in view, each at its own phase of one of the clips.
pub(crate) fn characters(settings: &Settings) -> Result<Measurement> {
    let mut measurement = Measurement::begin("characters", settings, 1000)?;
    let model = fox(settings)?;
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
    conclude(&mut measurement, settings, &mut renderer, times)?;
    Ok(Measurement { checksum: count.into(), counts: vec![("draws", draws)], ..measurement })
}
