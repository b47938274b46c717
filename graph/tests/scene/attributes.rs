//! Tags, and what the attributes of each group come to.

use kulisse_graph::glam::{Vec2, Vec3};
use kulisse_graph::node::Node;
use kulisse_graph::{NodeBuilder, Registry, Scene, Value};
use kulisse_resource::Color;
use kulisse_resource::render::*;

use crate::support::*;

/// Where a node with these attributes takes `point`.
fn takes(tag: &str, attributes: &str, point: Vec3) -> Vec3 {
    let mut stage = Stage::new(&format!(r#"<{tag} id="n" {attributes}/>"#));
    stage.scene.update(0.0);
    stage.scene.world_transform(stage.node("n")).unwrap().transform_point3(point)
}

fn drawn(nodes: &str) -> Drawn {
    let mut stage = Stage::empty();
    stage.scene.library_mut().insert("picture", image(7));
    stage.showing(nodes).draw().remove(0)
}

#[test]
fn a_tag_may_carry_its_namespaces_and_a_bare_one_means_the_first() {
    #[derive(Default)]
    struct Mine;
    impl Node for Mine {
        fn declare(_: &mut kulisse_graph::node::Declaration<Self>) {}
    }
    let mut registry = Registry::with_built_in_nodes();
    registry.register::<Mine>("MyApp::Material");
    for tag in ["Material", "Graph::Material", "Murl::Graph::Material"] {
        assert_eq!(registry.find(tag).unwrap().name(), "Murl::Graph::Material");
    }
    assert_eq!(registry.find("MyApp::Material").unwrap().name(), "MyApp::Material");
    assert!(registry.find("Other::Material").is_none());
    assert_eq!(
        Stage::new(r#"<Murl::Graph::Transform posX="3"><Graph::CubeGeometry/></Murl::Graph::Transform>"#).xs(),
        [3.0]
    );
}

#[test]
fn rotations_follow_the_right_hand_rule_and_the_last_axis_acts_first() {
    assert_near(takes("Transform", r#"angleZ="90deg" posX="5""#, Vec3::X), [5.0, 1.0, 0.0]);
    assert_near(takes("Transform", r#"angleX="90deg" angleZ="90deg""#, Vec3::Y), [0.0, 0.0, 1.0]);
    assert_near(takes("Transform", r#"angleX="90deg" angleZ="90deg" rotationOrder="XYZ""#, Vec3::Y), [-1.0, 0.0, 0.0]);
}

#[test]
fn an_angle_about_an_axis_replaces_the_euler_angles_and_the_axis_starts_as_z() {
    assert_near(takes("Transform", r#"angle="90deg" angleX="1""#, Vec3::X), [0.0, 1.0, 0.0]);
    assert_near(takes("Transform", r#"angle="180deg" axisY="1""#, Vec3::Y), [0.0, 0.0, 1.0]);
}

#[test]
fn a_raw_matrix_is_read_by_rows_and_gives_way_to_position_and_angles() {
    assert_near(takes("Transform", r#"xy="2" xw="10" zz="3""#, Vec3::ONE), [13.0, 1.0, 3.0]);
    assert_near(takes("Transform", r#"posX="1" xw="10" yw="4""#, Vec3::ZERO), [1.0, 4.0, 0.0]);
    assert_near(takes("Transform", r#"angleZ="90deg" xx="5""#, Vec3::X), [0.0, 1.0, 0.0]);
}

#[test]
fn scale_acts_first_and_a_factor_of_zero_is_not_set() {
    assert_near(takes("ScaleTransform", r#"posX="1" angleZ="90deg" scaleFactorX="3""#, Vec3::X), [1.0, 3.0, 0.0]);
    assert_near(takes("Scale", r#"scaleFactor="2" scaleFactorX="3""#, Vec3::ONE), [2.0; 3]);
    assert_near(takes("Scale", r#"scaleFactor="0" scaleFactorX="3""#, Vec3::ONE), [3.0, 1.0, 1.0]);
}

#[test]
fn children_inherit_the_scale_of_a_scale_node_but_not_that_of_geometry() {
    let nodes = r#"<Scale scaleFactor="2"><PlaneGeometry posX="1" scaleFactor="9"><CubeGeometry posX="1"/></PlaneGeometry></Scale>"#;
    let [plane, cube] = Stage::new(nodes).draw().try_into().unwrap();
    assert_near(plane.world.transform_point3(Vec3::X), [20.0, 0.0, 0.0]);
    assert_near(cube.world.transform_point3(Vec3::X), [6.0, 0.0, 0.0]);
    assert_eq!((plane.triangles, cube.triangles), (2, 12));
}

#[test]
fn a_plane_has_a_frame_an_alignment_and_a_part_of_its_texture() {
    let plane = drawn(
        r#"<PlaneGeometry frameSizeX="4" frameSizeY="2" scaleFactor="3" containerAlignmentX="LEFT" containerAlignmentY="TOP"
            texCoordX1="16" texCoordX2="48" texCoordY1="8" texCoordY2="32" textureSizeX="64" textureSizeY="32"/>"#,
    );
    assert_near(plane.world.transform_point3(Vec3::new(-0.5, 0.5, 0.0)), [0.0; 3]);
    assert_near(plane.world.transform_point3(Vec3::new(0.5, -0.5, 0.0)), [12.0, -6.0, 0.0]);
    assert_eq!(plane.region, Region { offset: Vec2::splat(0.25), size: Vec2::new(0.5, 0.75) });
}

#[test]
fn a_material_holds_the_fixed_state() {
    let state =
        |attributes| drawn(&format!(r#"<Material programId="program" {attributes}><CubeGeometry/></Material>"#)).state;
    assert_eq!(state(r#"visibleFaces="UNDEFINED" srcBlendFunction="ONE""#), PipelineState::default());
    assert_eq!(state(r#"visibleFaces="BACK_ONLY""#).faces, Faces::Back);
    for (mode, test, writes) in [
        (r#"depthTestFunction="GREATER" depthBufferMode="NONE""#, Comparison::Always, false),
        (r#"depthTestFunction="GREATER" depthBufferMode="READ_ONLY""#, Comparison::Greater, false),
        (r#"depthTestFunction="GREATER" depthBufferMode="WRITE_ONLY""#, Comparison::Always, true),
    ] {
        assert_eq!((state(mode).depth_test, state(mode).depth_write), (test, writes), "{mode}");
    }
    assert_eq!(state(r#"colorBufferMask="RED, ALPHA""#).color_write, [true, false, false, true]);
    assert_eq!(state(r#"colorBufferMode="NONE""#).color_write, [false; 4]);

    let blend =
        state(r#"blendMode="ALPHA" dstAlphaBlendFunction="ZERO" dstBlendFunction="ONE" blendEquation="SUBTRACT""#);
    let term =
        |destination| BlendTerm { source: BlendFactor::SrcAlpha, destination, equation: BlendEquation::Subtract };
    assert_eq!(blend.blend.map(|one| (one.color, one.alpha)), Some((term(BlendFactor::One), term(BlendFactor::Zero))));
}

#[test]
fn programs_and_parameters_reach_the_renderer() {
    let fixed = drawn(
        r#"<FixedProgram id="lit" lightingEnabled="yes" lightModel="TWO_SIDED" numberOfTextureUnits="0"/>
        <Material programId="lit"><FixedParameters diffuseColor="255i, 0i, 0i" alpha="0.5" specularColor="00FF00h" shininess="8">
            <CubeGeometry/>
        </FixedParameters></Material>"#,
    );
    let Program::Fixed(program) = fixed.program else { panic!("{fixed:?}") };
    assert_eq!([program.lighting, program.two_sided, program.coloring], [true, true, false]);
    let Parameters { diffuse, specular, shininess, .. } = fixed.parameters;
    assert_eq!((diffuse, specular, shininess), (Color::rgba(1.0, 0.0, 0.0, 0.5), Color::rgb(0.0, 1.0, 0.0), 8.0));

    let pbr = drawn(
        r#"<PbrProgram id="pbr"/>
        <Material programId="pbr"><PbrParameters metallic="1" roughness="0.25"><CubeGeometry/></PbrParameters></Material>"#,
    );
    assert_eq!(
        (pbr.program, pbr.parameters.metallic, pbr.parameters.roughness),
        (Program::MetallicRoughness, 1.0, 0.25)
    );
}

#[test]
fn a_texture_says_how_it_is_sampled() {
    let sampling = |attributes| {
        let nodes = format!(r#"<FlatTexture imageResourceId="picture" {attributes}><PlaneGeometry/></FlatTexture>"#);
        drawn(&nodes).textures[0].unwrap().1
    };
    assert_eq!(sampling(r#"usePrescale="no""#), Texture::default());
    assert_eq!(sampling(r#"useMipMaps="no""#).mipmaps, Mipmaps::None);
    let mipmaps = Mipmaps::Generated { gamma_correct: true, keep_stored: false };
    assert_eq!(sampling(r#"mipMapGenerationMode="REPLACE_GAMMA_CORRECT""#).mipmaps, mipmaps);
    assert_eq!([r#"useAlpha="no""#, r#"pixelFormat="R8_G8_B8""#].map(|one| sampling(one).swizzle), [Swizzle::Rgb; 2]);
    let Sampler { magnify, minify, wrap_x, wrap_y, .. } = sampling(r#"magFilter="NEAREST" wrapModeY="REPEAT""#).sampler;
    assert_eq!((magnify, minify, wrap_x, wrap_y), (Filter::Nearest, Filter::Linear, Wrap::ClampToEdge, Wrap::Repeat));
}

#[test]
fn the_single_flags_win_over_both() {
    let mut stage = Stage::new(r#"<CubeGeometry id="n" visible="yes" activeAndVisible="no"/>"#);
    assert_eq!(stage.scene.attribute(stage.node("n"), "active").unwrap(), Value::Bool(false));
    assert_eq!(stage.draw().len(), 1);
}

#[test]
fn attributes_read_back_and_an_unset_value_restores_the_default() {
    let mut scene = Scene::new();
    let node = scene.spawn(scene.root(), &NodeBuilder::new("Transform").with("angleZ", 7.0).with("axisZ", 3)).unwrap();
    scene.set_translation(node, Vec3::Y).unwrap();
    let read = |scene: &Scene| ["angleZ", "axisZ", "posY"].map(|name| scene.attribute(node, name).unwrap());
    assert_eq!(read(&scene), [7.0, 3.0, 1.0].map(Value::Real));
    scene.set_attribute(node, "axisZ", Value::Unset).unwrap();
    assert_eq!(read(&scene), [7.0, 1.0, 1.0].map(Value::Real));
}
