//! `keyframes` as people write it: in XML, with Euler angles, and with key times and curves that differ by track.

use std::fmt::Write;
use std::fs;

use kulisse::Files;
use kulisse_animation::{Interpolation, RotationOrder, Transform};
use kulisse_graph::NodeId;
use kulisse_tests::inputs::{clip_of, fraction, hash, phase, pose};
use kulisse_tests::measure::Measurement;
use kulisse_tests::trees;

use crate::{Result, Settings};

const CLIPS: u32 = 16;
const KEYS: u32 = 65;

pub(crate) fn authored(settings: &Settings) -> Result<Measurement> {
    let (measurement, folder) = (Measurement::begin("authored", settings, trees::NODES)?, tempfile::tempdir()?);
    let mut listing = String::new();
    for clip in 0..CLIPS {
        fs::write(folder.path().join(format!("clip{clip}.xml")), animation(clip)?)?;
        write!(listing, r#"<Resource id="clip{clip}" fileName="clip{clip}.xml"/>"#)?;
    }
    let mut graph = r#"<Graph><Timeline id="clock" endTime="2" numberOfLoops="-1" startOnActivate="yes">"#.to_owned();
    write_node(&mut graph, 0, measurement.nodes)?;
    fs::write(folder.path().join("tree.xml"), graph + "</Timeline></Graph>")?;
    listing += r#"<Resource id="tree" fileName="tree.xml"/><Instance graphResourceId="tree"/>"#;
    fs::write(folder.path().join("package.xml"), format!(r#"<Package id="authored">{listing}</Package>"#))?;

    let files = Files::new();
    let options = files.scene_options().with_threads(measurement.threads);
    let mut scene = kulisse::assemble([&files.read(folder.path())], options)?.scene;
    let mut nodes: Vec<NodeId> = scene.children(scene.find("clock")?)?.collect();
    for parent in 0..measurement.nodes as usize {
        nodes.extend(scene.children(nodes[parent])?);
    }
    let measurement = trees::play(measurement, settings, &mut scene, &nodes)?;

    // Each node must be where the plain sampler puts it.
    let clock = scene.time().rem_euclid(2.0);
    for (index, &node) in (0..).zip(&nodes) {
        let animation =
            scene.library().find::<kulisse_animation::Animation>(&format!("authored:clip{}", clip_of(index)))?;
        let (clip, mut expected) =
            (&scene.library().get(animation).ok_or("a clip is gone")?.clips()[0], Transform::IDENTITY);
        clip.apply(clip.wrap((clock + phase(index)) as f32), kulisse_animation::Channels::ALL, &mut expected);
        if !scene.transform(node)?.to_affine().abs_diff_eq(expected.to_affine(), 1e-4) {
            return Err(format!("node {index} is not where its clip has it").into());
        }
    }
    Ok(measurement)
}

fn write_node(text: &mut String, index: u32, count: u32) -> Result<()> {
    let (clip, ahead) = (clip_of(index), phase(index));
    write!(text, r#"<ScaleTransform controller.animationResourceId="clip{clip}" controller.timeOffset="{ahead}" "#)?;
    *text += "controller.looping=\"yes\">\n";
    (4 * index + 1..=4 * index + 4).filter(|&child| child < count).try_for_each(|it| write_node(text, it, count))?;
    *text += "</ScaleTransform>\n";
    Ok(())
}

/// The keys of the peers' track, each moved by up to 45% of their distance, and with any of the 36 easing curves.
fn animation(clip: u32) -> Result<String> {
    let mut text = "<Animation>\n".to_owned();
    for (track, key) in (0..3).flat_map(|track| (0..KEYS).map(move |key| (track, key))) {
        let item = (clip * 3 + track) * KEYS + key;
        let shift = if key % (KEYS - 1) == 0 { 0.0 } else { 0.9 * (fraction(item, 0) as f32 - 0.5) };
        let time = (key as f32 + shift) / 32.0;
        let Transform { translation, rotation, scale } = pose(clip, time);
        let (tag, name, value) = [
            ("PositionKey", "pos", translation),
            ("RotationKey", "angle", RotationOrder::Zyx.to_angles(rotation)),
            ("ScalingKey", "scale", scale),
        ][track as usize];
        let (curve, [x, y, z]) = (Interpolation::names()[2 + hash(item, 1) as usize % 36], value.to_array());
        writeln!(text, r#"<{tag} time="{time}" {name}X="{x}" {name}Y="{y}" {name}Z="{z}" interpolation="{curve}"/>"#)?;
    }
    Ok(text + "</Animation>\n")
}
