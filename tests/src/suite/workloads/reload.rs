//! From a saved texture or graph to the scene that has it, beside loading the whole package.

use std::fmt::Write;
use std::fs;
use std::time::{Duration, Instant};

use kulisse::formats::write_png;
use kulisse::glam::UVec2;
use kulisse::render_vk::{Options, VulkanRenderer};
use kulisse::resource::Image;
use kulisse::{Reload, Scene};
use kulisse_tests::inputs::offset;
use kulisse_tests::measure::{Measurement, peak_megabytes};

use super::load::picture;
use crate::{Result, Settings};

const TEXTURES: u32 = 100;
const TEXTURE_SIDE: u32 = 256;
/// The instances of the small graph, and the nodes of each with itself.
const POSTS: u32 = 20;
const POST_NODES: u32 = 10;
/// The camera stands among the nodes and sees a few dozen, so that a software rasteriser has little to do.
const SETTING: &str = r#"<View id="view"/>
  <Camera id="camera" viewId="view" verticalAngle="20deg"/>
  <CameraState cameraId="camera"/>
  <FixedProgram id="program" textureUnit0Enabled="yes"/>
  <Material id="material" programId="program"/>
  <MaterialState materialId="material"/>"#;

pub(crate) fn reload(settings: &Settings) -> Result<Measurement> {
    let (measurement, folder) = (Measurement::begin("reload", settings, 10_000)?, tempfile::tempdir()?);
    let (package, [texture, graph]) = (folder.path(), ["0.png", "post.xml"].map(|name| folder.path().join(name)));
    let skin = |number| picture(number, [TEXTURE_SIDE; 2]);
    let mut listing = String::new();
    for number in 0..TEXTURES {
        write_png(&skin(number)?, fs::File::create(package.join(format!("{number}.png")))?)?;
        writeln!(listing, r#"<Resource id="skin{number}" fileName="{number}.png"/>"#)?;
    }
    listing += r#"<Resource id="post" fileName="post.xml"/><Resource id="main" fileName="main.xml"/>"#;
    fs::write(
        package.join("package.xml"),
        format!(r#"<Package id="it">{listing}<Instance graphResourceId="main"/></Package>"#),
    )?;
    fs::write(package.join("main.xml"), main_graph(measurement.nodes)?)?;
    fs::write(&graph, post(0))?;

    let mut renderer = VulkanRenderer::offscreen(UVec2::new(160, 90), &Options::default())?;
    // The times until the scene is updated, and until its frame is drawn.
    let mut show = |scene: &mut Scene, start: Instant| -> Result<[Duration; 2]> {
        scene.update(0.0);
        let updated = start.elapsed();
        scene.draw(&mut renderer)?;
        renderer.finish()?;
        Ok([updated, start.elapsed()])
    };
    let (loaded, mut reloader) = kulisse::load_live([package])?;
    let (mut scene, mut rounds) = (loaded.scene, Vec::<Vec<Duration>>::new());
    for round in 1..=settings.frames.map_or(9, u32::from) + 1 {
        let start = Instant::now();
        let whole = show(&mut kulisse::load([package])?.scene, start)?;
        // The renderer frees that scene and takes this one again, which is no part of any edit.
        show(&mut scene, start)?;

        let image = skin(TEXTURES + round)?;
        write_png(&image, fs::File::create(&texture)?)?;
        let start = Instant::now();
        let outcome = reloader.apply(&mut scene, [&texture]);
        let of_texture = show(&mut scene, start)?;
        let library = scene.library();
        let has_texture = library.get(library.find::<Image>("it:skin0")?).is_some_and(|it| it.data() == image.data());

        fs::write(&graph, post(round))?;
        let start = Instant::now();
        let outcomes = [outcome, reloader.apply(&mut scene, [&graph])];
        let of_graph = show(&mut scene, start)?;
        let last = scene.world_transform(scene.find(&format!("post{}/top", POSTS - 1))?)?.translation;

        let is_one = |outcome: &Reload| matches!(outcome, Reload::Applied(changes) if changes.resources.len() == 1);
        if !has_texture || last.y != round as f32 || !outcomes.iter().all(is_one) {
            return Err(format!("the edits did not arrive: {outcomes:?}\n{}", reloader.faults()).into());
        }
        // The first only fills caches.
        rounds.extend((round > 1).then_some([whole, of_texture, of_graph].concat()));
    }

    let column = |index: usize| rounds.iter().map(|round| round[index]).collect();
    let keys = ["load_frame_ms", "texture_ms", "texture_frame_ms", "graph_ms", "graph_frame_ms"];
    let (parts, checksum) = (keys.into_iter().zip((1..).map(column)).collect(), measurement.nodes.into());
    Ok(Measurement { times: column(0), parts, checksum, peak_megabytes: peak_megabytes(), ..measurement })
}

fn main_graph(nodes: u32) -> Result<String> {
    let mut text = format!("<Graph>\n  {SETTING}\n");
    let cubes = (nodes.saturating_sub(POSTS * POST_NODES) / TEXTURES).saturating_sub(1);
    for skin in 0..TEXTURES {
        writeln!(text, r#"  <FlatTexture imageResourceId="skin{skin}">"#)?;
        for cube in 0..cubes {
            let [x, y, z] = (offset(skin * cubes + cube) * 100.0).to_array();
            writeln!(text, r#"    <CubeGeometry posX="{x:.2}" posY="{y:.2}" posZ="{z:.2}"/>"#)?;
        }
        if skin % (TEXTURES / POSTS) == 0 {
            writeln!(text, r#"    <Instance graphResourceId="post" number="{}"/>"#, skin / (TEXTURES / POSTS))?;
        }
        text += "  </FlatTexture>\n";
    }
    Ok(text + "</Graph>\n")
}

/// Each edit moves its top, and adds a cube or takes that away again.
fn post(edit: u32) -> String {
    let cubes: String = (4..POST_NODES + edit % 2).map(|step| format!(r#"<CubeGeometry posY="-{step}"/>"#)).collect();
    format!(
        r#"<Graph><Namespace id="post{{number}}"><Transform posX="{{number - 10}}" posZ="-60">
             <PlaneGeometry id="top" posY="{edit}"/>{cubes}
           </Transform></Namespace></Graph>"#
    )
}
