//! State, draw order, batching, and what the renderer is asked to hold.

use kulisse_graph::glam::{UVec2, Vec3};
use kulisse_resource::render::{Outcome, Winding};

use crate::support::*;

const COLORS: &str =
    r#"<FixedParameters id="dark" diffuseColor="0.25, 0, 0"/><FixedParameters id="dim" diffuseColor="0.5, 0, 0"/>"#;

fn with_images(nodes: &str) -> Stage {
    let mut stage = Stage::empty();
    (1..=2).for_each(|mark| _ = stage.scene.library_mut().insert(&format!("image{mark}"), image(mark)));
    stage.showing(nodes)
}

fn marks(stage: &mut Stage) -> Vec<[Option<u8>; 2]> {
    stage.draw().iter().map(|drawn| drawn.textures.map(|texture| texture.map(|(mark, _)| mark))).collect()
}

#[test]
fn state_leaks_out_of_everything_but_a_sub_state() {
    for (tag, red) in [("Node", 0.25), ("Transform", 0.25), ("Namespace", 0.25), ("Light", 0.25), ("SubState", 1.0)] {
        let nodes = format!(r#"{COLORS}<{tag}><ParametersState parametersId="/dark"/></{tag}><CubeGeometry/>"#);
        assert_eq!(Stage::new(&nodes).reds(), [red], "{tag}");
    }
}

#[test]
fn a_definition_is_current_for_its_children_alone_and_a_hidden_state_node_sets_nothing() {
    let mut stage = Stage::new(&format!(
        r#"{COLORS}<ParametersState parametersId="dim"/><ParametersState parametersId="dark" visible="no"/>
        <FixedParameters diffuseColor="0, 0, 0"><CubeGeometry/></FixedParameters><CubeGeometry/>"#
    ));
    assert_eq!(stage.reds(), [0.0, 0.5]);
}

#[test]
fn each_texture_unit_has_its_own_slots() {
    let mut stage = with_images(
        r#"<FlatTexture id="a" imageResourceId="image1"/><FlatTexture id="b" imageResourceId="image2"/>
        <TextureState textureId="a" slot="200"/><TextureState textureId="b" unit="1" slot="200"/>
        <PlaneGeometry/><PlaneGeometry textureSlot="200"/><PlaneGeometry textureSlots="0, 200"/>"#,
    );
    assert_eq!(marks(&mut stage), [[None, None], [Some(1), None], [None, Some(2)]]);
}

#[test]
fn layers_come_first_then_opaque_groups_then_the_rest_from_back_to_front() {
    let mut stage = Stage::new(
        r#"<SubState><LayerState index="1"/><PlaneGeometry posX="8"/></SubState>
        <MaterialState materialId="glass" slot="1"/>
        <Transform depthOrder="2"><PlaneGeometry posX="7" materialSlot="1" depthOrder="-1"/></Transform>
        <PlaneGeometry posX="6" materialSlot="1"/>
        <PlaneGeometry posX="5" materialSlot="1" posZ="-1" depthOrder="9"/>
        <Material programId="program" sortOrder="1"><PlaneGeometry posX="4"/></Material>
        <PlaneGeometry posX="1"/>
        <Material programId="program" blendMode="ALPHA"><PlaneGeometry posX="3" posZ="-9"/></Material>
        <PlaneGeometry posX="2" posZ="-5"/>"#,
    );
    assert_eq!(stage.xs(), [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]);
}

#[test]
fn a_reference_shows_a_hidden_original_under_its_own_matrix_and_state() {
    let mut stage = Stage::new(&format!(
        r#"{COLORS}<Transform posX="10"><Reference targetId="shape"><CubeGeometry posX="5"/></Reference></Transform>
        <Transform posX="70" activeAndVisible="no"><CubeGeometry id="shape" posX="1"/></Transform>
        <ParametersState parametersId="dark"/><Reference targetId="shape"/>"#
    ));
    assert_eq!((stage.xs(), stage.reds()), (vec![11.0, 15.0, 1.0], vec![1.0, 1.0, 0.25]));
    stage.set("shape", "visible", "no");
    assert_eq!(stage.xs(), [15.0]);
}

#[test]
fn a_switch_shows_one_child_by_index_or_by_id() {
    let mut stage = Stage::new(r#"<Switch id="s"><CubeGeometry posX="1"/><CubeGeometry id="b" posX="2"/></Switch>"#);
    assert!(stage.xs().is_empty());
    for (name, value, xs) in [("index", "0", &[1.0][..]), ("selectedChildId", "b", &[2.0]), ("index", "2", &[])] {
        stage.set("s", name, value);
        assert_eq!(stage.xs(), xs);
    }
}

#[test]
fn each_mirror_reverses_the_winding_also_while_running() {
    let mut stage = Stage::new(r#"<Scale id="outer"><PlaneGeometry/><PlaneGeometry scaleFactorX="-1"/></Scale>"#);
    let windings = |stage: &mut Stage| stage.draw().iter().map(|drawn| drawn.state.front_face).collect::<Vec<_>>();
    assert_eq!(windings(&mut stage), [Winding::CounterClockwise, Winding::Clockwise]);
    stage.scene.set_scale(stage.node("outer"), Vec3::new(1.0, -1.0, 1.0)).unwrap();
    assert_eq!(windings(&mut stage), [Winding::Clockwise, Winding::CounterClockwise]);
}

#[test]
fn equal_mesh_and_material_are_one_draw_whatever_the_colours() {
    let cube =
        |n| format!(r#"<FixedParameters diffuseColor="{n}i, 0i, 0i"><CubeGeometry posX="{n}"/></FixedParameters>"#);
    let mut stage =
        Stage::new(&((0..100).map(cube).collect::<String>() + r#"<PlaneGeometry/><CubeGeometry posX="999"/>"#));
    let report = stage.scene.draw(&mut stage.renderer).unwrap();
    assert_eq!((report.instances, report.draws), (101, 2));
}

#[test]
fn only_changes_are_uploaded_and_a_skipped_frame_keeps_them() {
    let mut stage = with_images(
        r#"<Light><FlatTexture imageResourceId="image1"><CubeGeometry/><CubeGeometry id="n"/></FlatTexture></Light>"#,
    );
    stage.draw();
    let uploads = stage.renderer.uploads;
    stage.scene.update(0.5);
    stage.draw();
    assert_eq!(stage.renderer.uploads, uploads);

    stage.scene.set_translation(stage.node("n"), Vec3::X).unwrap();
    stage.renderer.size = UVec2::new(300, 0);
    assert_eq!(stage.scene.draw(&mut stage.renderer).unwrap().outcome, Outcome::Skipped);
    stage.renderer.size = UVec2::new(300, 300);
    assert_eq!((stage.xs(), stage.renderer.uploads), (vec![0.0, 1.0], uploads + 1));
}

#[test]
fn what_is_not_finite_is_not_drawn_and_comes_back() {
    let mut stage = Stage::new(r#"<Transform id="n"><CubeGeometry/></Transform><CubeGeometry posX="2"/>"#);
    for (x, xs) in [(f32::NAN, &[2.0][..]), (f32::INFINITY, &[2.0]), (1.0, &[1.0, 2.0])] {
        stage.scene.set_translation(stage.node("n"), Vec3::new(x, 0.0, 0.0)).unwrap();
        assert_eq!(stage.xs(), xs);
    }
}

#[test]
fn a_texture_is_shared_and_freed_with_its_last_node() {
    let mut stage = with_images(
        r#"<FlatTexture id="a" imageResourceId="image1"><PlaneGeometry/></FlatTexture>
        <FlatTexture id="b" imageResourceId="image1"><PlaneGeometry/></FlatTexture>"#,
    );
    for (node, left) in [("a", 1), ("b", 0)] {
        stage.draw();
        assert_eq!(stage.renderer.textures.len(), 1);
        stage.scene.remove(stage.node(node)).unwrap();
        stage.draw();
        assert_eq!(stage.renderer.textures.len(), left);
    }
}

#[test]
fn releasing_frees_everything_and_another_renderer_gets_it_all() {
    let mut stage =
        with_images(r#"<FlatTexture imageResourceId="image2"><PlaneGeometry/></FlatTexture><CubeGeometry/>"#);
    let before = stage.draw();
    stage.scene.release(&mut stage.renderer);
    assert_eq!([stage.renderer.meshes.len(), stage.renderer.textures.len(), stage.renderer.programs.len()], [0; 3]);
    assert_eq!(stage.draw(), before);
    stage.renderer = Recorder::new(200, 200);
    assert_eq!(stage.draw(), before);
}

#[test]
fn a_scene_that_is_dropped_or_moves_on_leaves_nothing_in_the_renderer() {
    let held_after_a_frame = |renderer: &mut Recorder| {
        kulisse_graph::Scene::new().draw(renderer).unwrap();
        [renderer.meshes.len(), renderer.textures.len(), renderer.programs.len()]
    };
    let mut stage = with_images(r#"<FlatTexture imageResourceId="image2"><PlaneGeometry/></FlatTexture>"#);
    stage.draw();
    assert_eq!(held_after_a_frame(&mut stage.renderer), [1; 3]);

    let mut first = std::mem::replace(&mut stage.renderer, Recorder::new(200, 200));
    stage.draw();
    assert_eq!(held_after_a_frame(&mut first), [0; 3]);
    drop(stage.scene);
    assert_eq!(held_after_a_frame(&mut stage.renderer), [0; 3]);
}

#[test]
fn a_replaced_image_is_uploaded_in_place() {
    let mut stage = with_images(r#"<FlatTexture imageResourceId="image1"><PlaneGeometry/></FlatTexture>"#);
    assert_eq!(marks(&mut stage), [[Some(1), None]]);
    stage.scene.library_mut().insert("image1", image(9));
    assert_eq!((marks(&mut stage), stage.renderer.textures.len()), (vec![[Some(9), None]], 1));
}

#[test]
fn an_opaque_group_stands_where_its_first_visible_geometry_does_after_each_edit() {
    let mut stage = Stage::new(
        r#"<Material id="other" programId="program"/><MaterialState materialId="other" slot="1"/>
        <Node id="row">
            <CubeGeometry id="a" posX="1"/><CubeGeometry id="b" posX="2"/>
            <CubeGeometry posX="3" materialSlot="1"/><CubeGeometry posX="4"/>
        </Node>"#,
    );
    assert_eq!(stage.xs(), [1.0, 2.0, 4.0, 3.0]);
    stage.set("a", "visible", "no");
    assert_eq!(stage.xs(), [2.0, 4.0, 3.0]);
    stage.scene.reparent(stage.node("b"), stage.node("row")).unwrap();
    assert_eq!(stage.xs(), [3.0, 4.0, 2.0]);
}
