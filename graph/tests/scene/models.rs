use kulisse_animation::Transform;
use kulisse_graph::glam::{Vec2, Vec3};
use kulisse_graph::node::Slots;
use kulisse_graph::{Event, NodeBuilder, PartMaterial, Ray, SceneError, SceneOptions};
use kulisse_resource::render::Winding;
use kulisse_resource::{Model, ModelMaterial};

use crate::support::{Drawn, Random, Stage, assert_near, faults, parse, summary, xml_of};

const PUPPET: &str = include_str!("puppet.x");

/// `<P` begins a model of the puppet.
fn spelled(nodes: &str) -> String {
    nodes.replace("<P ", r#"<Model modelResourceId="puppet" "#).replace("</P>", "</Model>")
}

fn stage(nodes: &str) -> Stage {
    Stage::empty().with("puppet", PUPPET).showing(&spelled(nodes))
}

/// Where the first corner of each glove is drawn.
fn gloves(drawn: &[Drawn]) -> Vec<Vec3> {
    let corner = |it: &Drawn| {
        it.world.transform_point3([0, 1, 2].map(|row| it.pose[row].dot(Vec3::X.extend(0.1) * 10.0)).into())
    };
    drawn.iter().filter(|it| !it.pose.is_empty()).map(corner).collect()
}

impl Stage {
    fn glove_after(&mut self, seconds: f64) -> Vec3 {
        self.scene.update(seconds);
        gloves(&self.draw())[0]
    }

    fn events_after(&mut self, seconds: f64) -> String {
        self.scene.update(seconds);
        let name = |event| if let Event::Clip(_, name) = event { Some(name.to_string()) } else { None };
        self.scene.take_events().filter_map(name).collect()
    }
}

#[test]
fn a_clip_loops_by_itself_or_follows_its_timeline() {
    let mut own = stage(r#"<P id="it" autoplay="yes" timeScale="2" timeOffset="0.25" scaleFactor="2"/>"#);
    assert_near(own.glove_after(0.5), [20.0, 20.0, 0.0]);
    assert_eq!(own.reds(), [0.25, 1.0]);
    own.scene.set_paused(own.node("it"), true).unwrap();
    assert_near(own.glove_after(0.1), [20.0, 20.0, 0.0]);

    let mut led =
        stage(r#"<Timeline id="clock" endTime="9" startOnActivate="yes"><P id="it" clip="Lift"/></Timeline>"#);
    assert_near(led.glove_after(0.5), [10.0, 20.0, 0.0]);
    assert_near(led.glove_after(3.0), [10.0, 40.0, 0.0]);
    led.scene.timeline_mut(led.node("clock")).unwrap().seek(0.1);
    assert_near(gloves(&led.draw())[0], [10.0, 4.0, 0.0]);
    led.scene.model_mut(led.node("it")).unwrap().play("Walk").unwrap();
    assert_near(led.glove_after(0.5), [12.0, 0.0, 0.0]);
}

#[test]
fn bounds_picking_and_winding_follow_the_pose() {
    let mut stage = stage(r#"<P id="it" autoplay="yes" posY="-130"/>"#);
    assert!(stage.draw().is_empty());
    assert_near(stage.glove_after(0.875), [10.0, -95.0, 0.0]);
    assert_eq!(stage.scene.bounds().unwrap().max.y, -94.75);
    let hit = stage.scene.cast_ray(Ray::new(Vec3::new(10.05, -94.95, 7.0), Vec3::NEG_Z), |_| true).unwrap();
    assert_eq!((hit.node, hit.part, hit.distance), (stage.node("it"), 1, 7.0));

    stage.set("it", "posY", "0");
    stage.set("it", "clip", "Flip");
    assert!(stage.draw().iter().map(|it| it.state.front_face).eq([Winding::CounterClockwise, Winding::Clockwise]));
    assert_eq!(stage.scene.pick(Vec2::new(109.95, 99.95)).map(|hit| hit.normal), Some(Vec3::Z));
}

#[test]
fn an_attachment_follows_its_joint_in_the_same_frame_at_each_occurrence() {
    let mut stage = stage(
        r#"<P id="it" autoplay="yes" posX="20"><Transform posX="999">
        <Attachment id="grip" joint="Tail" posZ="1"><CubeGeometry id="sword" posX="1"/></Attachment></Transform></P>
        <Transform posY="-50"><Reference targetId="it"/></Transform>"#,
    );
    assert_near(stage.position_after(0.5, "sword"), [18.0, 4.0, 1.0]);
    let cubes = Vec::from_iter(stage.draw().iter().filter(|it| it.triangles == 12).map(|it| it.world.translation.y));
    assert_eq!(cubes, [4.0, -46.0]);
    stage.set("grip", "joint", "Hand");
    assert_near(stage.position_after(0.0, "sword"), [31.0, 20.0, 1.0]);
    stage.scene.reparent(stage.node("grip"), stage.scene.root()).unwrap();
    assert_near(stage.position_after(0.0, "sword"), [1.0, 0.0, 1.0]);
}

#[test]
fn unused_bones_are_left_out_until_clothes_need_them() {
    let scarf = PUPPET[..PUPPET.find("AnimationSet").unwrap()].replace(r#""Hand"; 3"#, r#""Tail"; 3"#);
    let mut stage = stage(r#"<P id="it" autoplay="yes"/>"#).with("scarf", &scarf);
    let node = stage.node("it");
    let tail = stage.scene.model(node).unwrap().find("Tail").unwrap();
    stage.scene.update(0.5);
    assert!(!stage.scene.model(node).unwrap().is_needed(tail));
    assert_near(stage.scene.model(node).unwrap().world_transform(tail).translation, [-3.0, 4.0, 0.0]);

    let worn = stage
        .scene
        .spawn(node, &NodeBuilder::new("Model").with("modelResourceId", "scarf").with("sharesSkeleton", true))
        .unwrap();
    stage.scene.update(0.25);
    assert_eq!(gloves(&stage.draw()), [Vec3::new(10.0, 30.0, 0.0), Vec3::new(-3.0, 6.0, 0.0)]);
    assert!(stage.scene.model(node).unwrap().is_needed(tail));
    stage.scene.remove(worn).unwrap();
    assert!(!stage.scene.model(node).unwrap().is_needed(tail));
}

#[test]
fn a_clip_event_comes_once_for_each_crossing() {
    let marks = r#"<ClipEvent clip="Lift" time="0.5" name="b"/><ClipEvent name="a"/><ClipEvent clip="Walk" name="x"/>"#;
    let own = format!(r#"<P autoplay="yes">{marks}</P>"#);
    let led =
        format!(r#"<Timeline endTime="1" numberOfLoops="-1" startOnActivate="yes"><P clip="0">{marks}</P></Timeline>"#);
    for nodes in [own, led] {
        let mut stage = stage(&nodes);
        assert_eq!([0.25, 0.25, 0.0, 0.25, 0.5].map(|seconds| stage.events_after(seconds)), ["a", "b", "", "", "a"]);
        let long = stage.events_after(3.0);
        assert_eq!((long.matches('a').count(), long.len()), (3, 6));
    }
}

#[test]
fn root_motion_moves_the_node_along_its_own_axes() {
    let mut stage =
        stage(r#"<P id="it" clip="Walk" autoplay="yes" rootMotionJoint="Hips" angleZ="90deg" scaleFactor="2"/>"#);
    assert_near(stage.position_after(2.5, "it"), [0.0, 20.0, 0.0]);
    assert_near(stage.glove_after(0.0), [0.0, 40.0, 0.0]);
}

#[test]
fn small_bones_rest_beyond_the_lod_distance() {
    let mut stage = stage(r#"<P id="it" autoplay="yes" lodDistance="50" posZ="-49"/>"#);
    assert_near(stage.glove_after(0.5), [10.0, 20.0, -49.0]);
    stage.set("it", "posZ", "-51");
    assert_near(stage.glove_after(0.0), [10.0, 0.0, -51.0]);
}

#[test]
fn inner_nodes_are_moved_hidden_and_repainted_for_one_instance() {
    let mut stage =
        stage(r#"<FixedParameters diffuseColor="0.75f, 0f, 0f"><P id="it"/><P posY="5"/></FixedParameters>"#);
    let (node, mut paint) = (stage.node("it"), ModelMaterial::default());
    paint.parameters.diffuse.r = 0.5;
    let handle = stage.scene.library_mut().insert("paint", paint.clone());
    let mut model = stage.scene.model_mut(node).unwrap();
    let [hips, hand, glove] = ["Hips", "Hand", "Glove"].map(|name| model.find(name).unwrap());
    assert!(faults(model.find("Hipz"))[0].help().unwrap().contains("`Hips`"));
    model.pin(hand, Some(Transform::from_translation(Vec3::X * 30.0)));
    model.set_material(hips, PartMaterial::Resource(handle));
    model.set_material(glove, PartMaterial::Current(Slots::default()));
    assert_eq!(gloves(&stage.draw()), [Vec3::X * 30.0, Vec3::new(10.0, 5.0, 0.0)]);
    assert_eq!(stage.reds(), [0.5, 0.75, 0.25, 1.0]);

    paint.parameters.diffuse.r = 0.125;
    stage.scene.library_mut().replace(handle, paint);
    stage.scene.model_mut(node).unwrap().set_visible(glove, false);
    assert_eq!(stage.reds(), [0.125, 0.25, 1.0]);
    assert!(matches!(stage.scene.model(stage.scene.root()), Err(SceneError::WrongType(_))));
}

#[test]
fn mesh_geometry_draws_a_model_in_the_current_material() {
    let mut stage = stage(
        r#"<FixedParameters diffuseColor="0.5f, 0f, 0f"><ResourceMeshGeometry meshResourceId="puppet" scaleFactor="3"/></FixedParameters>"#,
    );
    assert_eq!((stage.reds(), stage.glove_after(0.0)), (vec![0.5; 2], Vec3::X * 30.0));
}

#[test]
fn a_crowd_is_one_draw_for_each_part_and_the_same_on_any_thread_count() {
    let crowd = r#"<Template id="one"><P autoplay="yes" timeOffset="{replication / 300}"/></Template><Instance templateId="one" replications="300"/>"#;
    let pictures = [1, 3].map(|threads| {
        let mut stage = Stage::with_options(SceneOptions::default().with_threads(threads))
            .with("puppet", PUPPET)
            .showing(&spelled(crowd));
        stage.scene.update(0.001);
        assert_eq!(stage.scene.draw(&mut stage.renderer).unwrap().draws, 2);
        gloves(&stage.renderer.drawn())
    });
    assert_eq!(pictures[0], pictures[1]);
    pictures[0]
        .iter()
        .zip(0..)
        .for_each(|(&glove, number)| assert_near(glove, [10.0, (number as f32 / 300.0 + 0.001) * 40.0, 0.0]));
}

#[test]
fn what_rests_or_is_out_of_view_uploads_nothing() {
    let mut stage = stage(r#"<P id="still"/><P id="far" autoplay="yes" posX="500"/>"#);
    stage.draw();
    let uploads = stage.renderer.uploads;
    stage.scene.update(0.5);
    stage.draw();
    assert_eq!(stage.renderer.uploads, uploads);
    stage.scene.set_paused(stage.node("far"), true).unwrap();
    stage.set("far", "posX", "0");
    assert_near(gloves(&stage.draw())[1], [10.0, 20.0, 0.0]);
}

#[test]
fn a_model_that_is_replaced_or_removed_keeps_what_hangs_on_it() {
    let mut stage = stage(r#"<P autoplay="yes"><Attachment id="grip" joint="Hand"/></P>"#);
    stage.draw();
    let handle = stage.scene.library().find::<Model>("puppet").unwrap();
    stage.scene.library_mut().remove(handle);
    assert!(stage.draw().is_empty() && stage.renderer.meshes.is_empty());
    stage.scene.library_mut().insert_resource(
        "puppet",
        parse("puppet.x", &PUPPET.replace("10,40,0", "10,80,0").replace("0.25;0;0;1", "0.5;0;0;1")),
    );
    stage.scene.update(0.0);
    assert_near(stage.position_after(0.5, "grip"), [10.0, 40.0, 0.0]);
    assert_eq!((stage.reds(), stage.scene.take_diagnostics().len()), (vec![0.5, 1.0], 0));
}

/// A saved scene is resolved from nothing, so it is the oracle for what edits have left in the tables.
#[test]
fn edits_leave_what_a_fresh_scene_would_draw() {
    for seed in 0..40 {
        let (mut random, mut stage) = (Random(seed), stage(r#"<Transform id="top"/>"#));
        let mut nodes = vec![stage.node("top")];
        for _ in 0..40 {
            let [one, other] = [(); 2].map(|()| random.pick(&nodes));
            let (scene, x) = (&mut stage.scene, random.below(5) as u8);
            let model = NodeBuilder::new("Model").with("modelResourceId", "puppet").with("clip", x.min(1).to_string());
            let new = match random.below(9) {
                0 | 1 => model.with("timeOffset", f32::from(x) / 8.0).with("sharesSkeleton", random.one_in(3)),
                2 | 3 => NodeBuilder::new("Attachment").with("joint", random.pick(&["Hand", "Tail"])),
                4 => NodeBuilder::new("CubeGeometry"),
                5 => NodeBuilder::new("Reference").with("targetId", other),
                choice => {
                    // Some of these are refused, which must change nothing.
                    _ = match choice {
                        6 => scene.reparent(one, other),
                        7 if one != nodes[0] => scene.remove(one),
                        _ => scene.set_visible(one, one == nodes[0] || x > 1),
                    };
                    nodes.retain(|&node| scene.contains(node));
                    stage.draw();
                    continue;
                }
            };
            nodes.extend(scene.spawn(one, &new.with("posX", x)).ok());
        }
        let mut fresh = Stage::empty().with("puppet", PUPPET).with("saved", &xml_of(&stage.scene.describe()));
        fresh.scene.spawn(fresh.scene.root(), &NodeBuilder::new("Instance").with("graphResourceId", "saved")).unwrap();
        let [edited, fresh] =
            [stage.draw(), fresh.draw()].map(|drawn| (gloves(&drawn), Vec::from_iter(drawn.iter().map(|it| it.world))));
        assert_eq!(edited, fresh, "seed {seed}");
    }
}

#[test]
fn mistakes_are_reported_where_they_are() {
    let said = |nodes: &str| {
        let mut stage = stage(r#"<Light id="sun"/><LightState lightId="sun"/>"#);
        let mut all = stage
            .try_add(&spelled(nodes))
            .map_or_else(|error| faults::<()>(Err(error)), |_| stage.scene.take_diagnostics());
        all.extend(stage.scene.lint());
        summary(&all)
    };
    assert_eq!(said(r#"<P clip="Jump"/>"#), ["2:2 error missing-clip"]);
    assert_eq!(said(r#"<P clip="Lift"/>"#), ["2:2 warning no-timeline"]);
    assert_eq!(said(r#"<P rootMotionJoint="Hip"/>"#), ["2:2 warning missing-joint"]);
    assert_eq!(said("<P >\n<Attachment joint='Hnd'/></P>"), ["3:2 warning missing-joint"]);
    assert_eq!(said("<P >\n<ClipEvent clip='Lift' time='2' name='late'/></P>"), ["3:2 warning bad-value"]);
    assert_eq!(said("<Attachment joint='Hand'/>"), ["2:2 warning missing-node"]);
    assert_eq!(summary(&stage("\n<P />").scene.lint()), ["9:2 warning no-light"]);
}

#[test]
fn an_attachment_follows_a_model_that_has_lost_its_anchor_whatever_lies_around() {
    for others in 60..68 {
        let mut stage = stage(&format!(
            r#"{}<Overlay><P id="it" anchor="CENTER"><Transform><Attachment id="held" joint="Hand"/></Transform></P></Overlay>"#,
            "<Transform/>".repeat(others)
        ));
        let offset = |stage: &mut Stage| stage.position_after(0.0, "held") - stage.position_after(0.0, "it");
        let before = offset(&mut stage);
        stage.set("it", "anchor", "");
        stage.set("it", "posX", "50");
        assert_near(offset(&mut stage), before.into());
    }
}

#[test]
fn an_attachment_lets_go_of_a_model_that_is_unset_and_follows_the_next() {
    let mut stage =
        stage(r#"<P id="it" posX="20"><Transform><Node><Attachment id="held" joint="Hand"/></Node></Transform></P>"#);
    for (model, x) in [("puppet", 30.0), ("", 20.0), ("puppet", 30.0)] {
        stage.set("it", "modelResourceId", model);
        assert_near(stage.position_after(0.0, "held"), [x, 0.0, 0.0]);
    }
}

#[test]
fn many_marks_in_many_loops_give_no_more_than_a_million_events() {
    let mut stage = stage(&format!(
        r#"<Timeline endTime="0.5" numberOfLoops="-1" startOnActivate="yes"><P clip="Lift">{}</P></Timeline>"#,
        r#"<ClipEvent name="step" time="0.25"/>"#.repeat(40)
    ));
    stage.scene.update(20_000.0);
    assert_eq!(stage.scene.take_events().count(), 1 << 20);
}
