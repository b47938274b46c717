//! Real models, against the figures that assimp and a separate reader found for them.

use std::collections::HashMap;
use std::sync::Arc;

use kulisse_animation::KeyValue;
use kulisse_resource::glam::Vec3;
use kulisse_resource::render::Capabilities;
use kulisse_resource::vfs::VirtualPath;
use kulisse_resource::{AlphaMode, Bounds, Code, Model};

use crate::files;

/// A model, and the codes of its warnings.
pub(crate) fn load(relative: &str) -> (Arc<Model>, Vec<Code>) {
    files::with_context(&Capabilities::default(), |context| {
        let resource =
            context.load_path(&VirtualPath::new("corpus", relative).unwrap()).unwrap_or_else(|error| panic!("{error}"));
        let faults = context.take_diagnostics();
        assert!(!faults.has_errors(), "{faults}");
        (resource.share().unwrap(), faults.iter().map(|fault| fault.code()).collect())
    })
}

/// The rows of `expected.tsv` in both folders, each with the path of its file.
pub(crate) fn expectations() -> Vec<(String, HashMap<String, String>)> {
    let of_folder = |folder: &'static str| {
        let table = String::from_utf8(files::bytes(&format!("{folder}/expected.tsv"))).unwrap();
        let mut lines = table.lines().map(|line| Vec::from_iter(line.split('\t').map(str::to_owned)));
        let names = lines.next().unwrap();
        Vec::from_iter(
            lines.map(|cells| (format!("{folder}/{}", cells[0]), names.iter().cloned().zip(cells).collect())),
        )
    };
    ["x", "gltf"].into_iter().flat_map(of_folder).collect()
}

/// Triangles, bones and clips.
pub(crate) const OGRE: [(&str, [usize; 3]); 17] = [
    ("sinbad/Sinbad.mesh", [7612, 69, 13]),
    ("sinbad/Sword.mesh", [322, 0, 0]),
    ("openclonk-balloon/Graphics.mesh", [168, 2, 3]),
    ("openclonk-balloon/Magic_Balloon.mesh.xml", [168, 2, 3]),
    ("openclonk-boomattack/Graphics.mesh", [96, 1, 0]),
    ("openclonk-boomattack/Graphics.mesh.xml", [96, 1, 0]),
    ("openclonk-bat/Graphics.mesh", [284, 29, 4]),
    ("openclonk-butterfly/Graphics.mesh", [4, 3, 3]),
    ("openclonk-wipf/Graphics.mesh", [786, 39, 8]),
    ("meshes-1.7/fish.mesh", [815, 5, 1]),
    ("meshes-1.7/cube.mesh", [12, 0, 0]),
    ("meshes-1.7/column.mesh", [48, 0, 0]),
    ("meshes-1.7/Barrel.mesh", [128, 0, 0]),
    ("meshes-14/cornell.mesh", [138, 0, 0]),
    ("meshes-14/knot.mesh", [2880, 0, 0]),
    ("meshes-14/testmirroreduvmesh.mesh", [4, 0, 0]),
    // The count of its `<face>` elements.
    ("assimp-thething/Mesh.mesh.xml", [2656, 0, 0]),
];

fn unskinned_bounds(model: &Model) -> Option<Bounds> {
    let corners = model.parts.iter().flat_map(|part| {
        let (mesh, matrix) = (&model.meshes[part.mesh], model.skeleton().rest_matrices()[part.node.index()]);
        mesh.indices().iter().map(move |&vertex| matrix.transform_point3(mesh.positions()[vertex as usize]))
    });
    Bounds::around(corners)
}

/// Text has six digits where binary has all.
#[track_caller]
fn assert_alike(a: &Model, b: &Model) {
    let near = |a: &[f32], b: &[f32]| a.len() == b.len() && a.iter().zip(b).all(|(a, b)| (a - b).abs() < 1e-4);
    let numbers = |model: &Model| {
        let mut all = Vec::from_iter(model.skeleton().rest_matrices().iter().flat_map(|matrix| matrix.to_cols_array()));
        for (part, mesh) in model.parts.iter().map(|part| (part, &model.meshes[part.mesh])) {
            all.extend(mesh.indices().iter().map(|&index| index as f32));
            all.extend(mesh.positions().iter().chain(mesh.normals().unwrap()).flat_map(Vec3::to_array));
            all.extend(mesh.texture_coordinates().into_iter().flatten().flat_map(|it| it.to_array()));
            let influences = mesh.influences().into_iter().flatten().flat_map(|it| it.iter());
            all.extend(influences.flat_map(|(bone, weight)| [part.bones[usize::from(bone)].joint.0 as f32, weight]));
        }
        all
    };
    assert!(near(&numbers(a), &numbers(b)));
    let names = |model: &Model| {
        Vec::from_iter(model.skeleton().joints().iter().map(|joint| (joint.name.clone(), joint.parent)))
    };
    assert_eq!((names(a), a.rig.clips().len()), (names(b), b.rig.clips().len()));
    for (a, b) in a.materials.iter().zip(&b.materials) {
        assert!(a.base_texture == b.base_texture && (a.parameters.diffuse.r - b.parameters.diffuse.r).abs() < 1e-4);
    }
    for (a, b) in a.rig.clips().iter().zip(b.rig.clips()) {
        assert_eq!((a.name(), a.duration(), a.tracks().len()), (b.name(), b.duration(), b.tracks().len()));
        for (time, (a, b)) in
            [0.0, 0.3, 0.7].into_iter().flat_map(|time| a.tracks().iter().zip(b.tracks()).map(move |it| (time, it)))
        {
            let [a, b] = [a, b].map(|tracks| tracks.sample(time, Default::default()));
            assert!(
                a.translation.apart(b.translation).max(a.rotation.apart(b.rotation)).max(a.scale.apart(b.scale)) < 1e-3
            );
        }
    }
}

corpus_tests! {
    fn x_and_gltf_files_match_their_tables() {
        let rows = expectations();
        assert_eq!(rows.len(), 52);
        for (file, row) in rows {
            let (model, number) = (load(&file).0, |name: &str| row[name].parse::<f32>().ok());
            let counts = [model.triangle_count(), model.bone_count(), model.rig.clips().len()];
            assert_eq!(counts.map(|count| Some(count as f32)), ["triangles", "joints", "animations"].map(number), "{file}");
            let durations = row["clip_durations_s"].split(',').filter_map(|text| text.parse::<f32>().ok());
            assert!(model.rig.clips().iter().zip(durations).all(|(clip, it)| (clip.duration() - it).abs() <= 1e-5 * it), "{file}");
            for (prefix, found) in [("", model.bounds()), ("raw_", unskinned_bounds(&model))] {
                let corner = |end| Some(Vec3::new(number(&format!("{prefix}{end}_x"))?, number(&format!("{prefix}{end}_y"))?, number(&format!("{prefix}{end}_z"))?));
                let expected = corner("min").zip(corner("max"));
                let fits = |(found, (min, max)): (Bounds, (Vec3, Vec3))| {
                    found.min.abs_diff_eq(min, 1e-3 * min.distance(max)) && found.max.abs_diff_eq(max, 1e-3 * min.distance(max))
                };
                let is_open = prefix.is_empty() && row["note"].contains("compare raw_* only");
                assert!(is_open || found.is_some() == expected.is_some() && found.zip(expected).is_none_or(fits), "{file}: {found:?}");
            }
        }
    }

    fn ogre_files_match_their_counts() {
        for (file, expected) in OGRE {
            let (model, warnings) = load(&format!("ogre/{file}"));
            assert_eq!([model.triangle_count(), model.bone_count(), model.rig.clips().len()], expected, "{file}");
            // The scripts of `meshes-*` are absent, and that of TheThing has a property without a value.
            let excused = [(Code::MISSING_RESOURCE, "meshes-"), (Code::BAD_VALUE, "assimp-thething")];
            let is_excused = |code: &Code| excused.iter().any(|it| it.0 == *code && file.starts_with(it.1));
            assert!(warnings.iter().all(is_excused), "{file}: {warnings:?}");
        }
    }

    fn only_what_the_corpus_lacks_is_warned_of() {
        let textured = ["tiny.x", "Dwarf.x", "tiger.x", "airplane 2.x", "lobby_skybox.x", "/test.x", "character.x"];
        for (file, _) in expectations() {
            let (model, mut warnings) = load(&file);
            warnings.dedup();
            let textures = || model.materials.iter().flat_map(|material| material.textures());
            let has_its_textures = textured.iter().any(|name| file.ends_with(name));
            assert!(!has_its_textures || textures().count() > 0 && textures().all(|it| !it.image.is_placeholder), "{file}");
            let lacks = [(Code::MISSING_JOINT, file.ends_with("anim_test.x")), (Code::MISSING_TEXTURE, textures().any(|it| it.image.is_placeholder))];
            assert!(warnings.iter().eq(lacks.iter().filter(|it| it.1).map(|it| &it.0)), "{file}: {warnings:?}");
        }
        assert_eq!(load("gltf/InterpolationTest/interpolation_test.gltf").1, [Code::MISSING_TEXTURE]);
    }

    fn every_form_of_one_model_is_the_same() {
        let model = |file: &str| load(file).0;
        assert_eq!(model("x/assimp/test_cube_binary.x"), model("x/assimp/test_cube_compressed.x"));
        assert_alike(&model("x/assimp/test_cube_text.x"), &model("x/assimp/test_cube_binary.x"));
        assert_eq!(model("x/blitz3d/pistol.x"), model("x/made/pistol_tzip.x"));
        let [binary, xml, upright, lying] = [2, 3, 4, 5].map(|row| model(&format!("ogre/{}", OGRE[row].0)));
        assert_alike(&binary, &xml);

        // These two are from different commits, between which the vertices were turned from Z up to Y up.
        let (upright, lying) = (&upright.meshes[0], &lying.meshes[0]);
        let [found, listed] = [upright, lying].map(|mesh| mesh.positions().iter().chain(mesh.normals().unwrap()));
        assert!(found.zip(listed).all(|(found, it)| found.abs_diff_eq(Vec3::new(it.x, it.z, -it.y), 1e-3)));
        assert_eq!((upright.indices(), upright.influences()), (lying.indices(), lying.influences()));
    }

    fn solid_things_with_an_alpha_of_0_are_opaque() {
        for file in ["Dwarf.x", "airplane 2.x", "cube_on_plane.x"] {
            let model = load(&format!("x/dxsdk/{file}")).0;
            assert!(model.materials.iter().all(|it| it.parameters.diffuse.a == 1.0 && it.alpha != AlphaMode::Blend), "{file}");
        }
    }

    fn the_first_rotation_keys_of_an_exporter_repeat_its_frames() {
        let model = load("x/assimp/BCN_Epileptic.X").0;
        let repeats = model.rig.clips()[0].tracks().iter().filter(|tracks| {
            let rest = model.skeleton()[model.skeleton().find(&tracks.joint).unwrap()].rest.rotation;
            !rest.is_near_identity() && tracks.rotation.as_ref().is_some_and(|keys| keys.values()[0].apart(rest) < 0.01)
        });
        assert!(repeats.count() >= 50);
    }
}
