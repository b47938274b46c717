//! The workloads that draw lit cubes through Vulkan.

use std::f64::consts::TAU;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use kulisse_animation::Transform;
use kulisse_graph::glam::{Mat3, Quat, UVec2, Vec3};
use kulisse_graph::{NodeBuilder, NodeId, Scene, SceneOptions, Selection};
use kulisse_render_vk::{Options, VulkanRenderer};
use kulisse_resource::{Color, Image};
use serde_json::{Value, json};

use crate::inputs::{FRAME, Rotations, fraction};
use crate::measure::{Measurement, WARM_UP, peak_megabytes};
use crate::{Result, Settings, Variant};

pub const SIZE: UVec2 = UVec2::new(1280, 720);
const MATERIALS: u32 = 16;

pub fn cubes(settings: &Settings, moving: bool) -> Result<Measurement> {
    let name = if moving { "cubes-moving" } else { "cubes" };
    let variants = [Variant::List, Variant::Single, Variant::Rest, Variant::Own];
    let mut measurement = Measurement::with_variants(name, settings, 160_000, &variants)?;
    let (mut scene, camera) = stage(measurement.threads, MATERIALS)?;
    let (mut cubes, rotations) = (Vec::new(), Rotations::default());
    for index in 0..measurement.nodes {
        let slot = index % MATERIALS;
        let cube = NodeBuilder::new("CubeGeometry")
            .with("scaleFactor", 2)
            .with("materialSlot", slot)
            .with("parametersSlot", slot);
        let cube = scene.spawn(scene.root(), &cube)?;
        let translation = on_sphere(index, measurement.nodes);
        scene.set_transform(cube, Transform { translation, rotation: rotations.of(index, 0), scale: Vec3::ONE })?;
        cubes.push(cube);
    }

    let mut renderer = VulkanRenderer::offscreen(SIZE, &Options::default())?;
    let (mut cubes, mut parts, mut uploaded) = (Selection::new(cubes), [Vec::new(), Vec::new(), Vec::new()], 0);
    measurement.time_frames(settings, |frame| {
        if settings.variant == Variant::Own {
            renderer.finish()?;
        }
        let start = Instant::now();
        if moving {
            rotations.apply(&mut scene, &mut cubes, frame, settings.variant)?;
        }
        if settings.variant != Variant::Rest {
            scene.set_rotation(camera, Quat::from_rotation_y(frame as f32 * 0.0025))?;
        }
        scene.update(FRAME);
        let (update, report) = (start.elapsed(), scene.draw(&mut renderer)?);
        if frame >= WARM_UP {
            let times = [update, report.preparation, renderer.statistics().record_time];
            parts.iter_mut().zip(times).for_each(|(part, time)| part.push(time));
            uploaded += report.uploaded_instances;
        }
        Ok(())
    })?;
    if settings.variant == Variant::Own {
        measurement.times = (0..parts[0].len()).map(|frame| parts.iter().map(|part| part[frame]).sum()).collect();
    }

    let picture = conclude(&mut measurement, settings, &mut renderer, parts)?;
    Ok(Measurement {
        checksum: covered(&picture) as f64,
        counts: vec![("uploaded_instances", uploaded)],
        ..measurement
    })
}

/// Records what every workload that draws reports, and gives its last picture.
///
/// `parts` has the times for updating, for culling and batching, and for recording.
pub fn conclude(
    measurement: &mut Measurement,
    settings: &Settings,
    renderer: &mut VulkanRenderer,
    parts: [Vec<Duration>; 3],
) -> Result<Image> {
    let picture = renderer.read_pixels()?;
    settings.screenshot.iter().try_for_each(|path| save(&picture, path))?;
    measurement.peak_megabytes = peak_megabytes();
    measurement.device = Some(renderer.device().name.clone());
    measurement.parts.extend(["update_ms", "cull_ms", "record_ms"].into_iter().zip(parts));
    Ok(picture)
}

/// Times `first_frame` from before its process exists until it says that the picture is written.
pub fn startup(settings: &Settings) -> Result<Measurement> {
    let mut measurement = Measurement::begin("startup", settings, 1)?;
    let scratch = tempfile::tempdir()?;
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["first-frame", "--screenshot"]).stdout(Stdio::piped());
    command.arg(settings.screenshot.clone().unwrap_or(scratch.path().join("cube.png")));

    // Launch 0 only warms the caches.
    for launch in 0..=settings.frames.map_or(10, Into::into) {
        let (start, mut line) = (Instant::now(), String::new());
        let mut child = command.spawn()?;
        BufReader::new(child.stdout.take().ok_or("no pipe to the launch")?).read_line(&mut line)?;
        measurement.times.extend((launch > 0_u32).then(|| start.elapsed()));
        if !child.wait()?.success() {
            return Err("a launch failed".into());
        }
        let report: Value = serde_json::from_str(&line)?;
        measurement.checksum = report["covered"].as_f64().unwrap_or_default();
        measurement.peak_megabytes = report["megabytes"].as_f64().unwrap_or_default();
        measurement.device = report["device"].as_str().map(str::to_owned);
    }
    Ok(measurement)
}

pub fn first_frame(settings: &Settings) -> Result<()> {
    let (mut scene, camera) = stage(SceneOptions::default().threads, 1)?;
    scene.spawn(scene.root(), &NodeBuilder::new("CubeGeometry"))?;
    let eye = Vec3::new(2.0, 1.5, 3.0);
    scene.set_transform(camera, Transform { translation: eye, rotation: facing(-eye), scale: Vec3::ONE })?;

    let mut renderer = VulkanRenderer::offscreen(SIZE, &Options::default())?;
    scene.update(0.0);
    scene.draw(&mut renderer)?;
    let picture = renderer.read_pixels()?;
    settings.screenshot.iter().try_for_each(|path| save(&picture, path))?;
    println!(
        "{}",
        json!({ "covered": covered(&picture), "megabytes": peak_megabytes(), "device": renderer.device().name })
    );
    Ok(())
}

/// A scene with a camera, a sun, and a material and its parameters in each of the first slots.
///
/// The second result is the camera's transform.
pub fn stage(threads: usize, materials: u32) -> Result<(Scene, NodeId)> {
    const NEAR: f64 = 0.1;
    let mut scene = Scene::with_options(SceneOptions::default().with_threads(threads));
    let mut add = |node: NodeBuilder| scene.spawn(scene.root(), &node);
    let node = NodeBuilder::new;

    let view = add(node("View"))?;
    let height = 2.0 * NEAR * 22.5_f64.to_radians().tan();
    let camera = add(node("Camera").with("viewId", view).with("fieldOfViewY", height).with("nearPlane", NEAR))?;
    add(node("CameraState").with("cameraId", camera))?;
    let camera = add(node("CameraTransform").with("cameraId", camera))?;

    let sun = add(node("Light").with("type", "DIRECTIONAL").with("ambientColor", Color::rgb(0.1, 0.1, 0.1)))?;
    add(node("LightState").with("lightId", sun))?;
    let sun = add(node("LightTransform").with("lightId", sun))?;

    let program = add(node("PbrProgram"))?;
    for slot in 0..materials {
        let [r, g, b] = [0, 1, 2].map(|channel| (0.2 + 0.8 * fraction(slot, channel)) as f32);
        let material = add(node("Material").with("programId", program))?;
        let parameters = add(node("PbrParameters").with("baseColor", Color::rgb(r, g, b)).with("roughness", 0.5))?;
        add(node("MaterialState").with("materialId", material).with("slot", slot))?;
        add(node("ParametersState").with("parametersId", parameters).with("slot", slot))?;
    }
    scene.set_rotation(sun, facing(Vec3::new(-1.0, -2.0, -3.0)))?;
    Ok((scene, camera))
}

/// The upright rotation that turns -Z into `direction`.
fn facing(direction: Vec3) -> Quat {
    let back = -direction.normalize();
    let right = Vec3::Y.cross(back).normalize();
    Quat::from_mat3(&Mat3::from_cols(right, back.cross(right), back))
}

/// A Fibonacci spiral over a sphere of radius 500.
fn on_sphere(index: u32, count: u32) -> Vec3 {
    let height = 1.0 - f64::from(2 * index + 1) / f64::from(count);
    let (sin, cos) = (TAU * (f64::from(index) * (5_f64.sqrt() - 1.0) / 2.0).fract()).sin_cos();
    let radius = (1.0 - height * height).sqrt();
    Vec3::from([radius * cos, height, radius * sin].map(|coordinate| (coordinate * 500.0) as f32))
}

/// The number of pixels that are not black.
fn covered(picture: &Image) -> usize {
    picture.data().as_chunks().0.iter().filter(|&&[r, g, b, _]| r | g | b != 0).count()
}

fn save(picture: &Image, path: &Path) -> Result<()> {
    let mut file = BufWriter::new(std::fs::File::create(path)?);
    kulisse_formats::write_png(picture, &mut file)?;
    Ok(file.flush()?)
}
