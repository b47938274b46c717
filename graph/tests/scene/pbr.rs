//! `PbrMaterial`, the maps of `PbrProgram`, and the sphere.

use kulisse_graph::glam::{Vec2, Vec3};
use kulisse_graph::{Ray, nodes};
use kulisse_resource::render::{Faces, Map, Mipmaps, Program, Swizzle, Texture};
use kulisse_resource::{Bounds, Color};

use crate::support::*;

const ALL_IMAGES: &str = r#"baseImageResourceId="image1" emissiveImageResourceId="image2"
    metallicRoughnessImageResourceId="image3" normalImageResourceId="image4" occlusionImageResourceId="image3""#;

fn with_images() -> Stage {
    let mut stage = Stage::empty();
    (1..=4).for_each(|mark| _ = stage.scene.library_mut().insert(&format!("image{mark}"), image(mark)));
    stage
}

fn dressed(attributes: &str) -> Stage {
    with_images().showing(&format!(r#"<PbrMaterial id="it" {attributes}><SphereGeometry/></PbrMaterial>"#))
}

fn marks(drawn: &Drawn) -> [u8; 5] {
    drawn.maps.map(|map| map.map_or(0, |(mark, _)| mark))
}

/// Whether it is decoded, whether its levels are averaged as light, and whether its alpha counts.
fn treatment((_, texture): (u8, Texture)) -> [bool; 3] {
    let is_gamma_correct = matches!(texture.mipmaps, Mipmaps::Generated { gamma_correct: true, .. });
    [texture.decodes_srgb, is_gamma_correct, texture.swizzle == Swizzle::Rgba]
}

#[test]
fn a_material_brings_its_own_parameters_and_images_whatever_is_current() {
    let mut stage = with_images().showing(
        r#"<PbrMaterial id="gold" baseColor="1f, 0.5f, 0f" metallic="1" roughness="0.25" baseImageResourceId="image2"/>
        <MaterialState materialId="gold" slot="3"/>
        <FixedParameters diffuseColor="0f, 0f, 1f"><FlatTexture imageResourceId="image1">
            <CubeGeometry/><CubeGeometry materialSlot="3"/>
            <Material programId="gold" visibleFaces="BACK_ONLY"><CubeGeometry/></Material>
        </FlatTexture></FixedParameters>"#,
    );
    let [plain, gold, inside] = &stage.draw()[..] else { panic!("there are three cubes") };
    assert_eq!((plain.parameters.diffuse, marks(plain)), (Color::rgb(0.0, 0.0, 1.0), [1, 0, 0, 0, 0]));
    for drawn in [gold, inside] {
        let it = drawn.parameters;
        assert_eq!((it.diffuse, it.metallic, it.roughness), (Color::rgb(1.0, 0.5, 0.0), 1.0, 0.25));
        assert_eq!((&drawn.program, marks(drawn)), (&Program::MetallicRoughness, [2, 0, 0, 0, 0]));
    }
    assert_eq!([gold.state.faces, inside.state.faces], [Faces::Front, Faces::Back]);
}

#[test]
fn an_image_alone_switches_its_factor_on() {
    let factors = |attributes| dressed(attributes).draw().iter().map(|it| it.parameters).next().unwrap();
    let (bare, mapped) = (factors(""), factors(ALL_IMAGES));
    assert_eq!(
        (bare.metallic, bare.emissive, mapped.metallic, mapped.emissive),
        (0.0, Color::BLACK, 1.0, Color::WHITE)
    );
    assert_eq!(factors(r#"emissiveColor="1f, 0.5f, 0f" emissiveStrength="4""#).emissive, Color::rgb(4.0, 2.0, 0.0));
}

#[test]
fn colours_are_read_as_light_and_data_as_numbers() {
    let units = (0..5).zip([1, 2, 3, 4, 3]).map(|(unit, image)| {
        format!(r#"<FlatTexture id="t{unit}" imageResourceId="image{image}"/><TextureState textureId="t{unit}" unit="{unit}"/>"#)
    });
    let program = r#"<PbrProgram id="pbr"/><Material programId="pbr" blendMode="ALPHA"><CubeGeometry/></Material>"#;
    let by_units = with_images().showing(&(units.collect::<String>() + program));
    for mut stage in [by_units, dressed(&format!(r#"{ALL_IMAGES} alphaMode="BLEND""#))] {
        let drawn = stage.draw().remove(0);
        assert_eq!((marks(&drawn), stage.renderer.textures.len()), ([1, 2, 3, 4, 3], 4));
        let data = [false; 3];
        assert_eq!(drawn.maps.map(|map| treatment(map.unwrap())), [[true; 3], [true, true, false], data, data, data]);
        assert!(stage.scene.lint().is_empty());
    }
    assert_eq!(treatment(dressed(ALL_IMAGES).draw()[0].maps[0].unwrap()), [true, true, false]);
    assert_eq!(marks(&dressed(&format!(r#"{ALL_IMAGES} unlit="yes""#)).draw()[0]), [1, 0, 0, 0, 0]);
}

#[test]
fn another_program_makes_a_material_read_other_state() {
    let mut stage = with_images().showing(
        r#"<PbrProgram id="pbr"/><PbrMaterial id="own" baseImageResourceId="image1"/>
        <FlatTexture imageResourceId="image2"><FlatTexture imageResourceId="image4" unit="3">
            <CubeGeometry/>
        </FlatTexture></FlatTexture>"#,
    );
    for (program, expected) in [("pbr", [2, 0, 0, 4, 0]), ("own", [1, 0, 0, 0, 0]), ("program", [2, 0, 0, 0, 0])] {
        stage.set("opaque", "programId", program);
        assert_eq!(marks(&stage.draw()[0]), expected, "{program}");
    }
}

#[test]
fn factors_and_the_transform_change_without_another_upload() {
    let keys = r#"<Animation><RoughnessKey value="0"/><RoughnessKey time="2" value="1"/>
        <MetallicKey value="1"/><MetallicKey time="2" value="0"/><EmissiveColorKey color="0f, 1f, 0f"/></Animation>"#;
    let mut stage = with_images().with("keys", keys).showing(&format!(
        r#"<Timeline endTime="2" startOnActivate="yes">
            <PbrMaterial id="it" {ALL_IMAGES} controller.animationResourceId="keys" emissiveStrength="3" textureAngle="90deg"
                textureScaleX="2" transformedMaps="BASE, NORMAL" secondCoordinateMaps="OCCLUSION"><CubeGeometry/></PbrMaterial>
        </Timeline>"#
    ));
    stage.draw();
    let (uploads, material) = (stage.renderer.uploads, stage.scene.find_typed::<nodes::PbrMaterial>("it").unwrap());
    stage.scene.update(0.5);
    stage.scene.modify(material, |it| it.texture_offset = Vec2::new(3.0, 0.0)).unwrap();
    stage.set("it", "normalScale", "0.5");

    let Drawn { parameters, mapping, .. } = stage.draw().remove(0);
    assert_eq!(stage.renderer.uploads, uploads + 1, "one row of parameters");
    assert_eq!((parameters.roughness, parameters.metallic, parameters.emissive.g), (0.25, 0.75, 3.0));
    assert_eq!(mapping.normal_scale, 0.5);
    // As in KHR_texture_transform.
    assert_near(mapping[Map::Normal].transform.transform_point2(Vec2::X).extend(0.0), [3.0, -2.0, 0.0]);
    assert_eq!(mapping[Map::Occlusion].transform.transform_point2(Vec2::X), Vec2::X);
    assert!(Map::ALL.iter().all(|&map| mapping[map].uses_second_coordinates == (map == Map::Occlusion)));
}

#[test]
fn an_image_that_no_material_names_any_more_is_freed() {
    let mut stage = dressed(ALL_IMAGES);
    stage.draw();
    stage.set("it", "normalImageResourceId", "image3");
    assert_eq!((marks(&stage.draw()[0]), stage.renderer.textures.len()), ([1, 2, 3, 3, 3], 3));
    stage.scene.remove(stage.node("it")).unwrap();
    assert_eq!((stage.draw().len(), stage.renderer.textures.len()), (0, 0));
}

#[test]
fn anisotropy_is_on_unless_the_device_is_software_or_texels_are_crisp() {
    let degree = |attributes: &str, is_software, chosen| {
        let mut stage = dressed(&format!(r#"baseImageResourceId="image1" {attributes}"#));
        stage.renderer.capabilities.is_software = is_software;
        stage.draw();
        stage.scene.set_anisotropy(chosen);
        let sampler = stage.draw()[0].maps[0].unwrap().1.sampler;
        assert_eq!(stage.renderer.textures.len(), 1);
        sampler.max_anisotropy.max(1.0)
    };
    assert_eq!([degree("", false, None), degree("", true, None)], [16.0, 1.0]);
    assert_eq!([degree("", false, Some(1.0)), degree("", true, Some(4.0))], [1.0, 4.0]);
    assert_eq!(degree(r#"magFilter="NEAREST""#, false, None), 1.0);
    assert_eq!(degree(r#"maxAnisotropy="2""#, false, Some(8.0)), 2.0);
}

#[test]
fn a_gltf_model_is_not_said_to_lack_a_current_light() {
    let triangle = r#"{ "asset": { "version": "2.0" }, "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "componentType": 5126, "type": "VEC3", "count": 3 }] }"#;
    let mut stage = Stage::empty();
    stage.scene.library_mut().insert_resource("it", parse("it.gltf", triangle));
    stage = stage.showing(r#"<Model modelResourceId="it"/>"#);
    assert_eq!((&stage.draw()[0].program, summary(&stage.scene.lint())), (&Program::MetallicRoughness, vec![]));
}

#[test]
fn a_saved_material_and_sphere_draw_the_same() {
    let mut stage = dressed(&format!(
        r#"{ALL_IMAGES} baseColor="1f, 0f, 0f" alpha="0.5" alphaMode="MASK" alphaCutoff="0.25" doubleSided="yes"
        wrapModeX="MIRRORED_REPEAT" transformedMaps="NORMAL" textureOffsetY="0.5" secondCoordinateMaps="BASE""#
    ));
    let (saved, mut copy) = (xml_of(&stage.scene.describe()), with_images());
    copy.add(&saved.lines().skip(2).collect::<String>().replace("</Graph>", ""));
    assert_eq!(copy.draw(), stage.draw());
    assert_eq!((stage.draw()[0].state.alpha_cutoff, stage.draw()[0].state.faces), (0.25, Faces::Both));
}

#[test]
fn a_sphere_fills_the_cube_of_its_size_and_is_hit_on_its_surface() {
    let mut stage = Stage::new(r#"<SphereGeometry id="ball" posX="10" scaleFactor="20"/>"#);
    assert_eq!(
        stage.scene.bounds(),
        Some(Bounds { min: Vec3::new(0.0, -10.0, -10.0), max: Vec3::new(20.0, 10.0, 10.0) })
    );
    let hit = stage.scene.cast_ray(Ray::new(Vec3::new(16.0, 0.0, 50.0), Vec3::NEG_Z), |_| true).unwrap();
    assert!((hit.distance - 42.0).abs() < 0.03 && hit.normal.dot(Vec3::new(0.6, 0.0, 0.8)) > 0.995, "{hit:?}");
    stage.draw();
    let picked = |x, y| stage.scene.pick(Vec2::new(x, y)).map(|hit| hit.node);
    assert_eq!([picked(116.5, 93.5), picked(117.5, 92.5)], [Some(stage.node("ball")), None]);
}
