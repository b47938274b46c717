use std::io::Cursor;
use std::sync::Arc;

use kulisse_animation::KeyValue;
use kulisse_formats::{Cut, ExportError, ExportOptions, ImageFile, PackOptions, export_model, pack};
use kulisse_resource::{Code, Model, Package};

use super::gltf::character_file;
use super::gltf_shading::lamps_file;
use super::{sample, triangles};
use crate::support::*;

fn exported(model: &Model, edit: impl FnOnce(&mut ExportOptions)) -> Result<Vec<u8>, ExportError> {
    let (mut options, mut bytes) = (ExportOptions::default(), Vec::new());
    edit(&mut options);
    export_model(model, &options, &mut bytes).map(|()| bytes)
}

/// A textured ribbon over 40 bones and one that moves nothing. Its root has a key on each of 61 frames.
fn ribbon() -> String {
    let each = |range: std::ops::Range<u32>, line: &dyn Fn(u32) -> String| range.map(line).collect::<String>();
    let matrix = |x: u32| format!("1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,{x},1;");
    let frames =
        each(0..41, &|bone| format!("Frame B{bone} {{ FrameTransformMatrix {{ {} }}", matrix(1))) + &"}".repeat(41);
    let vertices = each(0..80, &|vertex| format!("{};{};0;", vertex / 2, vertex % 2));
    let faces = each(0..39, &|face| format!("4;{},{},{},{};", 2 * face, 2 * face + 1, 2 * face + 3, 2 * face + 2));
    let skins = each(0..40, &|bone| {
        format!(
            r#"SkinWeights {{ "B{bone}"; 3; {},{},{}; 1,1,1; {} }}"#,
            2 * bone,
            2 * bone + 1,
            (2 * bone + 2) % 80,
            matrix(0)
        )
    });
    let material =
        r#"MeshMaterialList { 1; 1; 0; Material { 1;1;1;1; 0; 0;0;0; 0;0;0; TextureFilename { "silk.png"; } } }"#;
    let moves = each(0..61, &|frame| format!("{frame}; 3; {frame},0,0;"));
    let turns = each(0..61, &|frame| {
        format!("{frame}; 4; {},0,{},0;", (frame as f32 / 9.0).sin().cos(), (frame as f32 / 9.0).sin().sin())
    });
    format!(
        "xof 0303txt 0032 AnimTicksPerSecond {{ 20; }} {frames}
        Mesh {{ 80; {vertices} 39; {faces} {material} {skins} SkinWeights {{ \"B40\"; 0; {} }} }}
        AnimationSet All {{ Animation {{ {{B0}} AnimationKey {{ 2; 61; {moves} }} AnimationKey {{ 0; 61; {turns} }} }} }}",
        matrix(7)
    )
}

fn with_silk() -> Setting {
    Setting::default().with("silk.png", png(&[[1, 2, 3, 255]]))
}

fn model() -> Arc<Model> {
    with_silk().faultless(ribbon())
}

#[test]
fn a_lossless_file_holds_the_whole_model_with_its_images() {
    for model in [model(), faultless(character_file()), faultless(lamps_file()), faultless(include_bytes!("hills.glb"))]
    {
        assert_eq!(faultless::<Model>(exported(&model, |options| options.is_lossless = true).unwrap()), model);
    }
}

#[test]
fn keys_are_reduced_and_packed_within_the_stated_error() {
    let (model, error) = (model(), 0.02);
    let small = faultless::<Model>(exported(&model, |options| options.key_error = error).unwrap());
    let counts = Vec::from_iter(small.rig.clips()[0].tracks()[0].times().map(<[f32]>::len));
    assert!(counts[0] == 2 && (5..40).contains(&counts[1]), "{counts:?}");
    for time in (0..=300).map(|step| step as f32 / 100.0) {
        let [full, few] = [&model, &small].map(|model| sample(model, "B0", time));
        assert!(
            full.translation.apart(few.translation) <= error
                && full.rotation.apart(few.rotation) <= error + 0.28_f32.to_radians()
        );
    }
}

#[test]
fn a_split_keeps_every_triangle_and_every_bone() {
    let model = model();
    let split = faultless::<Model>(exported(&model, |options| options.bone_limit = 12).unwrap());
    assert!(split.parts.len() >= 4 && split.parts.iter().all(|part| part.bones.len() <= 12));
    let sorted =
        |model: &Model| std::collections::BTreeSet::from_iter(triangles(model).iter().map(|it| format!("{it:?}")));
    assert_eq!((sorted(&split), &split.skins, split.bone_count()), (sorted(&model), &model.skins, 41));
}

#[test]
fn clips_are_cut_from_frames() {
    let cut = |name: &str, frames| Cut::new(name, frames);
    let bytes = exported(&model(), |options| options.cuts = vec![cut("walk", 10.0..=30.0), cut("run", 40.0..=60.0)]);
    let cuts = faultless::<Model>(bytes.unwrap());
    assert!(cuts.rig.clips().iter().map(|clip| (clip.name(), clip.duration())).eq([("walk", 1.0), ("run", 1.0)]));
    assert_eq!([0.0, 1.0].map(|time| sample(&cuts, "B0", time).translation.x), [10.0, 30.0]);
    let error = exported(&model(), |options| options.cuts = vec![cut("far", 0.0..=61.0)]).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the frames of `far` do not lie within the clip, which has 0..60 at 20 frames a second"
    );
}

#[test]
fn a_missing_texture_is_looked_for_again() {
    let bytes = exported(Setting::default().load(ribbon()).0.unwrap().get().unwrap(), |_| ()).unwrap();
    assert_eq!(only_fault(&bytes).code(), Code::MISSING_TEXTURE);
    assert_eq!(with_silk().faultless::<Model>(&bytes).materials, model().materials);
}

#[test]
fn damage_and_newer_versions_are_refused() {
    let whole = exported(&faultless::<Model>(character_file()), |_| ()).unwrap();
    let changed = |at: usize, byte: u8| [&whole[..at], &[byte], &whole[at + 1..]].concat();
    assert!(only_fault(changed(4, 2)).message().contains("format version 2"));
    assert!(only_fault(changed(90, !whole[90])).message().contains("checksum"));
    // A checksum only keeps out accidents.
    for (at, byte) in (12..whole.len()).flat_map(|at| [(at, 0), (at, 3), (at, 0xff)]) {
        let mut forged = changed(at, byte);
        let sum = crc32fast::hash(&forged[12..]);
        forged[8..12].copy_from_slice(&sum.to_le_bytes());
        assert!(Setting::default().load(forged).1.iter().all(|fault| fault.location().is_some()));
    }
}

#[test]
fn the_limit_counts_what_images_and_lists_take_in_memory() {
    // It decodes to 256 KiB.
    let image = written(&picture(256, 256, |_, _| [255; 4]), ImageFile::Png);
    let fault = |images: u32, absent_keys: u32| {
        let body = [
            words(&[images]),
            [words(&[0, image.len() as u32]), image.clone()].concat().repeat(images as usize),
            // No nodes, and one clip with one record of tracks, which has only morph weights.
            [words(&[0, 1, 0, 0, 1, 0]), vec![0; 3], words(&[absent_keys]), vec![0; absent_keys as usize]].concat(),
            words(&[0, 0, 0, 0, 0, 0, 0, 0, 30_f32.to_bits()]),
        ]
        .concat();
        let mut setting = Setting::default();
        setting.limits.decoded_bytes = 1 << 20;
        let faults = setting.load([b"KMDL".to_vec(), words(&[1, crc32fast::hash(&body)]), body].concat()).1;
        faults.last().map(|fault| fault.code())
    };
    assert_eq!([fault(3, 100), fault(4, 0), fault(0, 200_000)], [None, Some(Code::LIMIT), Some(Code::LIMIT)]);
}

#[test]
fn an_archive_holds_its_models_as_kmodel_alone() {
    let listing = package_xml(&["<Resource id='ribbon' fileName='ribbon.x' type='MESH' ticksPerSecond='60'/>"]);
    let mut archive = Cursor::new(Vec::new());
    with_silk()
        .with("ribbon.x", ribbon())
        .run(listing, |context, main| pack(main, &PackOptions::default(), &context, &mut archive))
        .unwrap();
    let mut names = Vec::from_iter(
        zip::ZipArchive::new(archive.clone()).unwrap().file_names().map(|name| name.unwrap().into_owned()),
    );
    names.sort();
    assert_eq!(names, ["kulisse-converted/0-ribbon.kmodel", "kulisse-manifest.xml", "package.xml"]);
    let packed = entry::<Model>(&faultless::<Package>(archive.into_inner()), "ribbon");
    assert_eq!((packed.rig.clips()[0].duration(), &packed.materials), (1.0, &model().materials));
}
