//! Blended sprites from one atlas, all in view, that move across and in depth.

use kulisse_graph::glam::{UVec2, Vec2, Vec3};
use kulisse_graph::{NodeBuilder, Scene, SceneOptions, Selection};
use kulisse_render_vk::{Options, VulkanRenderer};
use kulisse_resource::{Area, Atlas, AtlasRectangle, Image};
use kulisse_tests::inputs::{FRAME, hash, offset};
use kulisse_tests::measure::{Measurement, WARM_UP, thread_time};
use kulisse_tests::pictures::{SIZE, conclude};

use crate::{Result, Settings};

/// The atlas has this many cells each way, of this many texels.
const CELLS: u32 = 4;
const CELL: u32 = 8;
const HALF_ROOM: Vec3 = Vec3::new(560.0, 280.0, 100.0);

/// The time is the processor time of the one thread that moves, sorts and submits them.
pub(crate) fn sprites(settings: &Settings) -> Result<Measurement> {
    let mut measurement = Measurement { threads: 1, ..Measurement::begin("sprites", settings, 100_000)? };
    let mut scene = Scene::with_options(SceneOptions::default().with_threads(1));
    let (image, atlas) = (scene.library_mut().insert("dots", dots()?), scene.library_mut().insert("cells", cells()));
    let (root, node) = (scene.root(), NodeBuilder::new);
    let view = scene.spawn(root, &node("View"))?;
    let program = scene.spawn(root, &node("FixedProgram").with("textureUnit0Enabled", true))?;
    let nested = [
        node("OrthographicCamera").with("viewId", view).with("nearPlane", -500),
        node("Material").with("programId", program).with("blendMode", "ALPHA").with("depthBufferMode", "NONE"),
        node("FlatTexture").with("imageResourceId", image),
    ];
    let parent = nested.iter().try_fold(root, |parent, node| scene.spawn(parent, node))?;
    let (mut sprites, homes) =
        (Selection::default(), Vec::from_iter((0..measurement.nodes).map(|it| offset(it) * HALF_ROOM)));
    for number in 0..measurement.nodes {
        let sprite = node("PlaneSequenceGeometry").with("atlasResourceId", atlas).with("index", hash(number, 7) >> 28);
        sprites.nodes_mut().push(scene.spawn(parent, &sprite)?);
    }

    let mut renderer = VulkanRenderer::offscreen(SIZE, &Options::default())?;
    let (mut parts, mut processor_times, mut draws) = ([Vec::new(), Vec::new(), Vec::new()], Vec::new(), 0);
    measurement.time_frames(settings, |frame| {
        // Each goes round on one of 64 tilted circles, so the order changes in every frame.
        let ways: [_; 64] = std::array::from_fn(|way| {
            let turn = Vec2::from_angle(way as f32 + frame as f32 * (0.02 + 0.001 * way as f32)) * 60.0;
            turn.extend(turn.x)
        });
        let start = thread_time();
        scene.set_translations_by(&mut sprites, |number| homes[number] + ways[number % 64])?;
        scene.update(FRAME);
        let update = thread_time() - start;
        let report = scene.draw(&mut renderer)?;
        if frame >= WARM_UP {
            processor_times.push(thread_time() - start);
            let times = [update, report.preparation, renderer.statistics().record_time];
            parts.iter_mut().zip(times).for_each(|(part, time)| part.push(time));
        }
        draws = draws.max(report.draws);
        (report.instances == homes.len()).then_some(()).ok_or_else(|| "not every sprite was drawn".into())
    })?;

    conclude(&mut measurement, settings, &mut renderer, parts)?;
    let wall_times = std::mem::replace(&mut measurement.times, processor_times);
    measurement.parts.push(("frame_ms", wall_times));
    Ok(Measurement { checksum: homes.len() as f64, counts: vec![("draws", draws)], ..measurement })
}

fn dots() -> Result<Image> {
    let side = CELLS * CELL;
    let texel = |index: u32| {
        let place = UVec2::new(index % side, index / side);
        let (cell, from_middle) = (place / CELL, ((place % CELL).as_vec2() + 0.5) / CELL as f32 - 0.5);
        [75 + 60 * cell.x as u8, 75 + 60 * cell.y as u8, 200, ((0.5 - from_middle.length()) * 1000.0) as u8]
    };
    Ok(Image::rgba8(side, side, (0..side * side).flat_map(texel).collect())?)
}

fn cells() -> Atlas {
    let cell = |number: u32| {
        let (mut rectangle, corner) = (AtlasRectangle::default(), UVec2::new(number % CELLS, number / CELLS).as_vec2());
        rectangle.coords = Area::new([-2.0, -2.0, 2.0, 2.0]);
        rectangle.tex_coords = Area { start: corner, end: corner + 1.0 };
        rectangle
    };
    Atlas::new((0..CELLS * CELLS).map(cell).collect(), UVec2::splat(CELLS))
}
