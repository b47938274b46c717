use kulisse_animation::JointId;
use kulisse_graph::glam::Vec3;
use kulisse_resource::render::{Hdr, Light, ToneMapping};
use kulisse_resource::{Model, ModelLight};

use crate::support::{Stage, assert_near};

const SURFACE: &str = r#"<PbrProgram id="pbr"/><Material programId="pbr"><PlaneGeometry/></Material>"#;

fn stage(nodes: &str) -> Stage {
    Stage::new(&format!("{nodes}{SURFACE}"))
}

impl Stage {
    /// Those of the first pass.
    fn lamps(&mut self) -> Vec<Light> {
        self.draw();
        self.renderer.lit[0].1.iter().map(|lamp| lamp.light).collect()
    }

    /// The tests tell lights apart by it.
    fn intensities(&mut self) -> Vec<f32> {
        self.lamps().iter().map(|light| light.diffuse.r).collect()
    }
}

#[test]
fn a_light_is_on_where_it_is_placed_or_else_where_it_is_defined_or_current() {
    let mut stage = stage(
        r#"<Node visible="no">
             <Light id="placed" intensity="1"/><Light id="current" intensity="2"/><Light id="idle" intensity="3"/>
           </Node>
           <Node id="lamp"><LightTransform lightId="placed" posX="7"/></Node>
           <Node id="room"><Light intensity="4"/></Node>
           <LightState id="state" lightId="current"/>"#,
    );
    assert_eq!(stage.intensities(), [1.0, 2.0, 4.0]);
    assert_near(stage.lamps()[0].position, [7.0, 0.0, 0.0]);
    for (node, left) in [("lamp", [2.0, 4.0]), ("placed", [2.0, 4.0]), ("state", [1.0, 4.0]), ("room", [1.0, 2.0])] {
        stage.set(node, "visible", "no");
        assert_eq!(stage.intensities(), left, "without {node}");
        stage.set(node, "visible", "yes");
        assert_eq!(stage.intensities(), [1.0, 2.0, 4.0]);
    }
    stage.scene.remove(stage.node("placed")).unwrap();
    assert_eq!(stage.intensities(), [2.0, 4.0]);
}

#[test]
fn a_camera_gets_the_lights_that_reach_its_view_and_share_a_bit() {
    // The view ends at X = 100.
    let mut stage = stage(
        r#"<Light id="a" intensity="1" range="20"/><LightTransform id="at" lightId="a" posX="119"/>
           <Light id="b" intensity="2" range="20"/><LightTransform lightId="b" posX="121"/>
           <Light id="c" intensity="3" range="20" ambientColor="0.1, 0, 0"/><LightTransform lightId="c" posX="121"/>
           <Light id="d" intensity="4" lightMask="0x6"/><LightTransform lightId="d" posX="1e6"/>"#,
    );
    assert_eq!(stage.intensities(), [1.0, 3.0, 4.0]);
    stage.scene.set_translation(stage.node("at"), Vec3::X * 125.0).unwrap();
    assert_eq!(stage.intensities(), [3.0, 4.0]);
    stage.set("camera", "lightMask", "2");
    assert_eq!(stage.intensities(), [4.0]);
}

#[test]
fn only_the_lights_that_move_are_uploaded() {
    let lights = (0..20).map(|n| format!(r#"<Light id="l{n}"/><LightTransform id="t{n}" lightId="l{n}"/>"#));
    let mut stage = stage(&lights.collect::<String>());
    assert_eq!(stage.lamps().len(), 20);
    let before = stage.renderer.uploads;
    stage.set("t3", "posY", "5");
    stage.set("l9", "intensity", "2");
    let lamps = stage.lamps();
    assert_eq!((lamps[3].position.y, lamps[9].diffuse.r, stage.renderer.uploads - before), (5.0, 2.0, 2));
}

#[test]
fn without_physical_surfaces_or_shadows_there_are_no_lamps() {
    let mut stage = Stage::new(
        r#"<FixedProgram id="lit" lightingEnabled="yes"/>
           <Light intensity="2"><Material programId="lit"><PlaneGeometry/></Material></Light>"#,
    );
    assert_eq!(stage.draw()[0].light.diffuse.r, 2.0);
    assert_eq!(stage.renderer.lit[0].0.lighting.lamps, 0..0);
}

#[test]
fn the_studio_lights_a_scene_that_has_no_light_not_one_whose_lights_are_off() {
    let mut stage = stage(r#"<Light id="light" visible="no"/>"#);
    assert_eq!((stage.lamps().len(), stage.renderer.lit[0].0.lighting.environment), (0, None));
    stage.scene.remove(stage.node("light")).unwrap();
    assert_eq!((stage.lamps().len(), stage.renderer.lit[0].0.lighting.environment), (0, Some(Default::default())));
}

#[test]
fn the_lights_of_a_model_follow_its_nodes_wherever_it_occurs() {
    let mut stage = Stage::empty().with("puppet", include_str!("puppet.x"));
    let puppet: &Model = stage.scene.library().get(stage.scene.library().find("puppet").unwrap()).unwrap();
    // The tail carries no geometry. It stands at X = -3, and rises by 8 in a second.
    let (tail, mut contents): (JointId, _) = (puppet.skeleton().find("Tail").unwrap(), (**puppet).clone());
    contents.lights.push(ModelLight::new(tail, Light::default()));
    stage.scene.library_mut().insert("lantern", Model::new(contents).unwrap());
    let mut stage = stage.showing(&format!(
        r#"<Model id="it" modelResourceId="lantern" autoplay="yes" scaleFactor="2"/>
           <Transform posX="50"><Reference targetId="it"/></Transform>{SURFACE}"#
    ));
    stage.scene.update(0.5);
    let [first, second] = stage.lamps()[..] else { panic!() };
    assert_near(first.position, [-6.0, 8.0, 0.0]);
    assert_near(second.position, [44.0, 8.0, 0.0]);

    stage.scene.model_mut(stage.node("it")).unwrap().set_visible(tail, false);
    assert_eq!(stage.lamps(), []);
    stage.scene.model_mut(stage.node("it")).unwrap().set_visible(tail, true);
    stage.set("it", "posZ", "1");
    assert_eq!(stage.lamps().len(), 2);
    assert!(stage.renderer.lit[0].1[0].maps.is_empty());
    stage.set("it", "castShadows", "yes");
    stage.add(r#"<Material programId="pbr"><PlaneGeometry posZ="-9" scaleFactor="200"/></Material>"#);
    stage.draw();
    assert_eq!(stage.renderer.lit[0].1[0].maps.len(), 6);
    stage.scene.remove(stage.node("it")).unwrap();
    assert_eq!(stage.lamps(), []);
}

#[test]
fn any_setting_of_hdr_implies_it_unless_it_is_switched_off() {
    let mut stage = stage("");
    let mut hdr_with = |name: &str, value: &str| {
        stage.set("camera", name, value);
        stage.draw();
        stage.renderer.lit[0].0.hdr
    };
    assert_eq!(hdr_with("depthOrder", "1"), None);
    let mut expected = Hdr::default();
    assert_eq!(hdr_with("exposure", "1"), Some(expected));
    assert_eq!(hdr_with("hdr", "no"), None);
    for (name, value) in [("exposure", "2"), ("toneMapping", "CLAMP"), ("bloom", "0.5"), ("bloomThreshold", "3")] {
        assert_eq!(hdr_with(name, value), None);
    }
    (expected.exposure, expected.tone_mapping, expected.bloom) = (2.0, ToneMapping::Clamp, 0.5);
    expected.bloom_threshold = 3.0;
    assert_eq!(hdr_with("hdr", "yes"), Some(expected));
}
