//! Many small moving point lights over a fixed scene, lit by the engine's clusters or by deferred shading.
//!
//! The deferred variant is the yardstick by which clustering was chosen. It computes the same picture through shaders
//! and frame buffers, so the two checksums also check each other.

use std::f32::consts::TAU;
use std::fmt::Write;
use std::fs;
use std::time::Instant;

use kulisse_animation::Transform;
use kulisse_graph::glam::{Vec2, Vec3};
use kulisse_render_vk::{Options, VulkanRenderer};
use kulisse_tests::inputs::{FRAME, fraction};
use kulisse_tests::measure::{Measurement, WARM_UP};
use kulisse_tests::pictures::{SIZE, conclude};

use crate::{Result, Settings};

/// That of the square over which the lights and the blocks lie. The camera sees all of it.
const SIDE: f32 = 48.0;
const BLOCKS_A_SIDE: u32 = 16;
const RANGE: f32 = 1.25;

macro_rules! files {
    ($($name:literal)*) => { &[$(($name, include_str!($name))),*] };
}

const FILES: &[(&str, &str)] =
    files!("clustered.xml" "deferred.xml" "deferred.material" "surface.wgsl" "lamp.wgsl" "develop.wgsl");

pub(crate) fn lights(settings: &Settings, is_deferred: bool) -> Result<Measurement> {
    let (mut measurement, folder) = (Measurement::begin("lights", settings, 1024)?, tempfile::tempdir()?);
    measurement.variant = if is_deferred { "deferred" } else { "clustered" }.into();
    let material = if is_deferred { r#"<Resource id="deferred" fileName="deferred.material"/>"# } else { "" };
    let package = format!(
        r#"<Package id="lights">{material}<Resource id="main" fileName="{}.xml"/><Instance graphResourceId="main"/></Package>"#,
        measurement.variant
    );
    let (blocks, lamps) = (blocks()?, lamps(measurement.nodes, is_deferred)?);
    for (name, text) in FILES.iter().chain([&("package.xml", package.as_str())]) {
        fs::write(
            folder.path().join(name),
            text.replace("<!-- blocks -->", &blocks).replace("<!-- lamps -->", &lamps),
        )?;
    }
    let kulisse::Loaded { mut scene, warnings, .. } = kulisse::load([folder.path()])?;
    if !warnings.is_empty() {
        return Err(warnings.to_string().into());
    }
    let lamps: Vec<_> =
        (0..measurement.nodes).map(|lamp| scene.find(&format!("lamp{lamp}"))).collect::<std::result::Result<_, _>>()?;

    let mut renderer = VulkanRenderer::offscreen(SIZE, &Options::default())?;
    let mut parts = [Vec::new(), Vec::new(), Vec::new()];
    measurement.time_frames(settings, |frame| {
        let start = Instant::now();
        (0..).zip(&lamps).try_for_each(|(number, &lamp)| scene.set_transform(lamp, place(number, frame)))?;
        scene.update(FRAME);
        let times = [start.elapsed(), scene.draw(&mut renderer)?.preparation, renderer.statistics().record_time];
        parts.iter_mut().zip(times).filter(|_| frame >= WARM_UP).for_each(|(part, time)| part.push(time));
        Ok(())
    })?;

    let picture = conclude(&mut measurement, settings, &mut renderer, parts)?;
    let sum: f64 = picture.data().as_chunks::<4>().0.iter().flat_map(|pixel| &pixel[..3]).copied().map(f64::from).sum();
    Ok(Measurement { checksum: sum / f64::from(3 * SIZE.element_product()), ..measurement })
}

fn share(number: u32, channel: u32) -> f32 {
    fraction(number, channel) as f32
}

/// Each light circles a place of its own.
fn place(lamp: u32, frame: u32) -> Transform {
    let middle = (Vec2::new(share(lamp, 0), share(lamp, 1)) - 0.5) * SIDE;
    let Vec2 { x, y } = middle + Vec2::from_angle(TAU * share(lamp, 2) + frame as f32 * 0.02);
    Transform { translation: Vec3::new(x, 0.5, y), ..Transform::IDENTITY }
}

/// A floor that fills the picture, with cubes and spheres on it.
fn blocks() -> Result<String> {
    let mut text = String::from(r#"<PlaneGeometry angleX="-90deg" scaleFactor="400"/>"#);
    for block in 0..BLOCKS_A_SIDE.pow(2) {
        let [x, z] = [block % BLOCKS_A_SIDE, block / BLOCKS_A_SIDE]
            .map(|at| ((at as f32 + 0.5) / BLOCKS_A_SIDE as f32 - 0.5) * SIDE);
        let (tag, angle) = (if block % 5 == 0 { "SphereGeometry" } else { "CubeGeometry" }, 90.0 * share(block, 3));
        writeln!(text, r#"<{tag} posX="{x}" posY="0.5" posZ="{z}" angleY="{angle}deg"/>"#)?;
    }
    Ok(text)
}

fn lamps(count: u32, is_deferred: bool) -> Result<String> {
    let mut text = String::new();
    for lamp in 0..count {
        let [r, g, b] = [4, 5, 6].map(|channel| 0.2 * share(lamp, channel));
        if is_deferred {
            let volume = format!(r#"<CubeGeometry id="lamp{lamp}" scaleFactor="{}"/>"#, 2.0 * RANGE);
            writeln!(text, r#"<ShaderParameters uniforms="vec3 color({r}, {g}, {b});">{volume}</ShaderParameters>"#)?;
        } else {
            let fading = format!(r#"range="{RANGE}" constantAttenuation="0" quadraticAttenuation="1""#);
            writeln!(text, r#"<Light id="light{lamp}" diffuseColor="{r}, {g}, {b}" {fading}/>"#)?;
            writeln!(text, r#"<LightTransform id="lamp{lamp}" lightId="light{lamp}"/>"#)?;
        }
    }
    Ok(text)
}
