//! Materials with passes, shader nodes and frame buffers, as far as the frame that they give.

use kulisse_graph::NodeBuilder;
use kulisse_graph::glam::UVec2;
use kulisse_resource::render::LightKind;
use kulisse_resource::shader::{ShaderProgram, Shaders, UniformValue};
use kulisse_resource::{Material, MaterialPass, Materials, Setting, Technique};

use crate::support::{Shaded, Stage, parse, summary};

const PROBE: &str = include_str!("probe.wgsl");
const PROGRAM: &str = r#"<Shader id="shader" shaderResourceId="probe"/><ShaderProgram id="own" shaderId="shader"/>
    <Material id="shaded" programId="own"/>"#;
/// Where a matrix has its translation along X.
const X: usize = 12;

fn pass(mark: f32) -> MaterialPass {
    let resource = parse("probe.wgsl", PROBE);
    let Some(Shaders { vertex: Some(vertex), fragment: Some(fragment), .. }) = resource.get() else { panic!() };
    let mut pass = MaterialPass::new(ShaderProgram::link(vertex, fragment, |slot| slot.unit).unwrap());
    pass.settings.push(Setting::new("mark", UniformValue::Numbers(vec![mark])));
    // Passes that are all alike would share a draw.
    pass.state.depth_bias_constant = mark;
    pass
}

fn technique(role: Option<&str>, level: u16, marks: &[f32]) -> Technique {
    let mut technique = Technique::new(marks.iter().copied().map(pass).collect());
    (technique.role, technique.level) = (role.map(Into::into), level);
    technique
}

/// `nodes` are drawn with `material`, after `before`.
fn stage(material: Material, before: &str, nodes: &str) -> Stage {
    let mut stage = Stage::empty();
    stage.scene.library_mut().insert("script", Materials::new([material]));
    stage.showing(&format!(r#"{before}<ScriptMaterial id="look" materialResourceId="script">{nodes}</ScriptMaterial>"#))
}

fn draws(stage: &mut Stage) -> Vec<Shaded> {
    stage.draw();
    stage.renderer.shaded.clone()
}

/// For each instance that is drawn, in order: its X, and the first number of a uniform.
fn drawn(stage: &mut Stage, name: &str) -> Vec<(f32, f32)> {
    draws(stage).iter().flat_map(|it| it.values("world_matrix", X).into_iter().zip(it.values(name, 0))).collect()
}

#[test]
fn ten_thousand_objects_with_two_passes_take_two_draws() {
    let mut stage = stage(Material::new("it", vec![technique(None, 0, &[1.0, 2.0])]), "", "");
    let (look, xs) = (stage.node("look"), Vec::from_iter((0..10_000).map(|number| number as f32 / 128.0)));
    for &x in &xs {
        stage.scene.spawn(look, &NodeBuilder::new("CubeGeometry").with("posX", x)).unwrap();
    }
    let draws = draws(&mut stage);
    assert_eq!(draws.len(), 2);
    for (draw, mark) in draws.iter().zip([1.0, 2.0]) {
        assert_eq!((draw.values("world_matrix", X), draw.values("mark", 0)), (xs.clone(), vec![mark; xs.len()]));
    }
}

#[test]
fn a_blended_object_gets_all_its_passes_before_a_nearer_one() {
    let mut blended = technique(None, 0, &[1.0, 2.0]);
    blended.passes[0].sorts_by_depth = true;
    let cubes = r#"<CubeGeometry posX="1" posZ="-10"/><CubeGeometry posX="2" posZ="-20"/>"#;
    let mut stage = stage(Material::new("it", vec![blended]), "", cubes);
    assert_eq!(drawn(&mut stage, "mark"), [(2.0, 1.0), (2.0, 2.0), (1.0, 1.0), (1.0, 2.0)]);
}

#[test]
fn the_role_and_the_distance_choose_the_technique() {
    let techniques = [(None, 0, 1.0), (None, 1, 2.0), (Some("depth"), 0, 3.0)];
    let mut material =
        Material::new("it", techniques.map(|(role, level, mark)| technique(role, level, &[mark])).into());
    material.lod_values = vec![30.0];
    let mut stage = stage(material, "", r#"<CubeGeometry id="far" posX="1" posZ="-40"/><CubeGeometry posX="2"/>"#);
    assert_eq!(drawn(&mut stage, "mark"), [(2.0, 1.0), (1.0, 2.0)]);
    stage.set("far", "posZ", "-20");
    assert_eq!(drawn(&mut stage, "mark"), [(1.0, 1.0), (2.0, 1.0)]);
    stage.set("camera", "role", "depth");
    assert_eq!(drawn(&mut stage, "mark"), [(1.0, 3.0), (2.0, 3.0)]);
    stage.set("camera", "role", "unheard of");
    assert_eq!(drawn(&mut stage, "mark"), [(1.0, 1.0), (2.0, 1.0)]);
}

#[test]
fn each_object_takes_the_directional_lights_first_and_then_its_nearest() {
    let light = |unit: u8, kind: &str, x: i32| {
        format!(
            r#"<Light id="l{unit}" type="{kind}" diffuseColor="0.{unit}, 0, 0"/><LightState lightId="l{unit}" unit="{unit}"/>
            <LightTransform lightId="l{unit}" posX="{x}"/>"#
        )
    };
    let lights = [light(1, "POINT", -50), light(2, "POINT", 50), light(7, "DIRECTIONAL", 0)].concat();
    let rounds = |kind, most| {
        let mut per_light = technique(None, 0, &[0.0]);
        let iteration = &mut per_light.passes[0].iteration;
        (iteration.lights_a_round, iteration.light_kind, iteration.most_lights) = (Some(1), kind, most);
        let cubes = r#"<CubeGeometry posX="-9"/><CubeGeometry posX="9"/>"#;
        drawn(&mut stage(Material::new("it", vec![per_light]), &lights, cubes), "light_diffuse_colour")
    };
    assert_eq!(rounds(None, 8), [(-9.0, 0.7), (9.0, 0.7), (-9.0, 0.1), (9.0, 0.2), (-9.0, 0.2), (9.0, 0.1)]);
    assert_eq!(rounds(Some(LightKind::Point), 1), [(-9.0, 0.1), (9.0, 0.2)]);
    assert_eq!(rounds(Some(LightKind::Spot), 8), []);
}

#[test]
fn parameters_set_uniforms_by_name_and_leak_to_no_other_object() {
    let cubes = r#"<ShaderParameters id="own" uniforms="float mark(5); float time(6);"><CubeGeometry posX="1"/></ShaderParameters>
        <CubeGeometry posX="2"/>"#;
    let mut stage = stage(Material::new("it", vec![technique(None, 0, &[1.0])]), "", cubes);
    stage.scene.update(0.25);
    assert_eq!(drawn(&mut stage, "time"), [(1.0, 6.0), (2.0, 0.25)]);
    stage.set("own", "uniforms", "float mark(7);");
    assert_eq!(drawn(&mut stage, "mark"), [(1.0, 7.0), (2.0, 1.0)]);
    assert_eq!(stage.renderer.shaded.len(), 1);
}

#[test]
fn a_replaced_script_shows_and_its_program_is_freed() {
    let mut stage = stage(Material::new("it", vec![technique(None, 0, &[1.0])]), "", "<CubeGeometry/>");
    assert_eq!(drawn(&mut stage, "mark"), [(0.0, 1.0)]);
    let other = Material::new("it", vec![technique(None, 0, &[2.0])]);
    stage.scene.library_mut().insert("script", Materials::new([other]));
    stage.scene.update(0.0);
    assert_eq!(drawn(&mut stage, "mark"), [(0.0, 2.0)]);
    assert_eq!(stage.renderer.programs.len(), 1);
}

#[test]
fn a_material_with_a_shader_program_follows_its_attributes() {
    let nodes = format!(r#"{PROGRAM}<MaterialState materialId="shaded"/><CubeGeometry/>"#);
    let mut stage = Stage::empty().with("probe", PROBE).showing(&nodes);
    assert!(draws(&mut stage)[0].draw.state.blend.is_none());
    stage.set("shaded", "blendMode", "ALPHA");
    assert!(draws(&mut stage)[0].draw.state.blend.is_some());
}

#[test]
fn text_is_drawn_after_shaded_geometry_of_the_same_material() {
    let mut stage = Stage::empty().with("probe", PROBE).showing(&format!(
        r#"{PROGRAM}<Material programId="own" depthBufferMode="NONE" objectSortMode="BY_MATERIAL">
        <CubeGeometry posX="1"/><TextGeometry text="ab"/><CubeGeometry posX="2"/></Material>"#
    ));
    assert_eq!(stage.draw().len(), 2);
    assert_eq!(drawn(&mut stage, "mark"), [(1.0, 0.0), (2.0, 0.0)]);
}

#[test]
fn a_frame_buffer_is_drawn_first_follows_the_window_and_is_freed() {
    let mut stage = Stage::empty().with("probe", PROBE).showing(&format!(
        r#"{PROGRAM}<MaterialState materialId="shaded"/>
        <FlatTexture id="half" autoScaleFactorX="0.5"><PlaneGeometry posX="1"/></FlatTexture>
        <FrameBuffer id="buffer" colorTextureId="half"/><View id="inner" frameBufferId="buffer" depthOrder="9"/>
        <OrthographicCamera viewId="inner" fieldOfViewX="200" nearPlane="-9"><CubeGeometry posX="2"/></OrthographicCamera>"#
    ));
    for width in [200, 120] {
        stage.renderer.size = UVec2::new(width, 200);
        let [inner, outer] = &draws(&mut stage)[..] else { panic!() };
        assert_eq!([inner, outer].map(|it| it.values("world_matrix", X)), [[2.0], [1.0]]);
        let (target, read) = (inner.target.unwrap(), outer.draw.textures[0].unwrap());
        assert_eq!((target.colors, outer.target), ([Some(read), None, None, None], None));
        let widths = [read, target.depth.unwrap()].map(|id| u32::from(stage.renderer.textures[&id].0));
        assert_eq!((widths, stage.renderer.textures.len()), ([width / 2; 2], 2));
    }
    stage.scene.remove(stage.node("buffer")).unwrap();
    assert_eq!((draws(&mut stage).len(), stage.renderer.textures.len()), (1, 0));
}

#[test]
fn mistakes_between_these_nodes_are_named() {
    for (nodes, expected) in [
        (r#"<ShaderParameters uniforms="float mork(1);"><CubeGeometry/></ShaderParameters>"#, "did you mean `mark`"),
        (
            r#"<Shader id="half" shaderResourceId="probe" type="VERTEX"/><ShaderProgram shaderId="half"/>"#,
            "no fragment",
        ),
        ("<FrameBuffer/>", "has no texture"),
        (
            r#"<FlatTexture id="a" sizeX="4" sizeY="4"/><FlatTexture id="b" sizeX="8" sizeY="4"/>
            <FrameBuffer colorTextureIds="a, b"/>"#,
            "8x4 is left out",
        ),
    ] {
        let mut stage = Stage::empty().with("probe", PROBE);
        stage
            .try_add(&format!(r#"{}{PROGRAM}<MaterialState materialId="shaded"/>{nodes}"#, crate::support::SETTING))
            .unwrap();
        let warnings = stage.scene.lint();
        assert_eq!(summary(&warnings).len(), 1, "{warnings}");
        assert!(warnings.to_string().contains(expected), "{warnings}");
    }
}
