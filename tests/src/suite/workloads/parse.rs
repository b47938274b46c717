//! From a large graph file to a scene that has had its first update, beside the XML parser alone.

use std::fmt::Write;
use std::fs;
use std::time::Instant;

use kulisse_tests::inputs::{hash, offset};
use kulisse_tests::measure::{Measurement, peak_megabytes};

use crate::{Result, Settings};

const SETTING: &str = r#"<View id="view"/>
  <Camera id="camera" viewId="view" verticalAngle="60deg"/>
  <CameraTransform cameraId="camera" posZ="300"/>
  <CameraState cameraId="camera"/>
  <FixedProgram id="program" coloringEnabled="yes"/>
  <Material id="material" programId="program"/>
  <MaterialState materialId="material"/>"#;
/// A named transform, its colour, and eight planes and cubes.
const GROUP: u32 = 10;

pub(crate) fn parse(settings: &Settings) -> Result<Measurement> {
    let (mut measurement, folder) = (Measurement::begin("parse", settings, 100_000)?, tempfile::tempdir()?);
    let (path, groups) = (folder.path().join("large.xml"), measurement.nodes.div_ceil(GROUP));
    fs::write(&path, graph(groups)?)?;

    let mut parser_times = Vec::new();
    // They take turns, and the first round only fills the system's cache of the file. Neither pays for its drop.
    for round in 0..=settings.frames.map_or(9, Into::into) {
        let text = fs::read_to_string(&path)?;
        let start = Instant::now();
        let document = roxmltree::Document::parse(&text)?;
        parser_times.extend((round > 0).then(|| start.elapsed()));
        drop(document);
        drop(text);

        let start = Instant::now();
        let mut loaded = kulisse::load([&path])?;
        loaded.scene.update(0.0);
        measurement.times.extend((round > 0).then(|| start.elapsed()));

        let last = loaded.scene.world_transform(loaded.scene.find(&format!("group{}", groups - 1))?)?;
        if !loaded.warnings.is_empty() || !last.translation.abs_diff_eq((offset(groups - 1) * 100.0).into(), 0.01) {
            return Err(format!("the graph did not load as it was written\n{}", loaded.warnings).into());
        }
    }
    let (checksum, parts) = ((groups * GROUP).into(), vec![("roxmltree_ms", parser_times)]);
    Ok(Measurement { checksum, parts, peak_megabytes: peak_megabytes(), ..measurement })
}

fn graph(groups: u32) -> Result<String> {
    let mut text = format!("<Graph>\n  {SETTING}\n");
    let position = |number, reach: f32| {
        let [x, y, z] = (offset(number) * reach).to_array();
        format!(r#"posX="{x:.2}" posY="{y:.2}" posZ="{z:.2}""#)
    };
    for group in 0..groups {
        let (angle, color) = (hash(group, 3) % 360, hash(group, 4) >> 8);
        writeln!(text, r#"  <Transform id="group{group}" {} angleY="{angle}deg">"#, position(group, 100.0))?;
        writeln!(text, r#"    <FixedParameters diffuseColor="{color:06X}h">"#)?;
        for part in 2..GROUP {
            let tag = if part % 2 == 0 { "CubeGeometry" } else { "PlaneGeometry" };
            writeln!(text, r#"      <{tag} {} scaleFactor="0.{part}"/>"#, position(group * GROUP + part, 3.0))?;
        }
        text += "    </FixedParameters>\n  </Transform>\n";
    }
    Ok(text + "</Graph>\n")
}
