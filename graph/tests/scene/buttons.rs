//! Buttons, the pointer and events.

use kulisse_graph::glam::{UVec2, Vec2, Vec3, vec2};
use kulisse_graph::nodes::Button;
use kulisse_graph::{Event, SceneError};
use kulisse_resource::Mesh;

use crate::support::*;

/// Its four children stand at X = 0 to 3, and a fifth that belongs to no state at 9.
const BUTTON: &str = r#"<Button id="b" sizeX="40" sizeY="20"
        upStateChildIndex="0" hoverStateChildIndex="1" downStateChildIndex="2" disabledStateChildIndex="3">
    <PlaneGeometry/><PlaneGeometry posX="1"/><PlaneGeometry posX="2"/><PlaneGeometry posX="3"/><PlaneGeometry posX="9"/>
</Button>"#;
const OVER: Vec2 = vec2(119.0, 91.0);
const BESIDE: Vec2 = vec2(121.0, 91.0);

fn stage(nodes: &str) -> Stage {
    let mut stage = Stage::new(nodes);
    stage.draw();
    stage
}

fn point(stage: &mut Stage, pixel: Vec2) {
    stage.scene.move_pointer(Some(pixel));
    stage.scene.update(0.0);
}

#[test]
fn a_click_goes_through_the_states_and_their_events() {
    let mut stage = stage(BUTTON);
    let b = stage.node("b");
    assert_eq!(stage.xs(), [0.0, 9.0]);
    point(&mut stage, OVER);
    assert_eq!(stage.xs(), [1.0, 9.0]);
    assert!(stage.scene.press_pointer());
    assert_eq!(stage.xs(), [2.0, 9.0]);
    assert!(stage.scene.release_pointer());
    assert_eq!(stage.xs(), [1.0, 9.0]);
    let events = Vec::from_iter(stage.scene.take_events());
    assert_eq!(events, [Event::Entered(b), Event::Pressed(b), Event::Released(b), Event::Clicked(b)]);
}

#[test]
fn a_press_that_ends_or_begins_elsewhere_is_no_click() {
    let mut stage = stage(BUTTON);
    for (from, to, is_caught) in [(OVER, BESIDE, true), (BESIDE, OVER, false)] {
        point(&mut stage, from);
        assert_eq!(stage.scene.press_pointer(), is_caught);
        point(&mut stage, to);
        assert_eq!(stage.xs(), [0.0, 9.0]);
        assert_eq!(stage.scene.release_pointer(), is_caught);
        assert!(!stage.scene.take_events().any(|event| matches!(event, Event::Clicked(_))));
    }
}

#[test]
fn a_disabled_button_catches_in_silence_and_one_that_is_off_catches_nothing() {
    let mut stage = stage(BUTTON);
    let button = stage.scene.find_typed::<Button>("b").unwrap();
    stage.scene.modify(button, |button| button.is_enabled = false).unwrap();
    point(&mut stage, OVER);
    assert!(stage.scene.press_pointer() && stage.scene.release_pointer());
    assert_eq!((stage.scene.take_events().count(), stage.xs()), (0, vec![3.0, 9.0]));

    for (flag, off, on) in [("visible", "no", "yes"), ("active", "no", "yes"), ("paused", "yes", "no")] {
        stage.set("b", flag, off);
        assert_eq!(stage.scene.button_at(OVER), None, "{flag}");
        stage.set("b", flag, on);
        assert_eq!(stage.scene.button_at(OVER), Some(*button), "{flag}");
    }
}

#[test]
fn a_button_that_is_removed_while_held_is_not_clicked() {
    let mut stage = stage(BUTTON);
    let button = stage.scene.find_typed::<Button>("b").unwrap();
    point(&mut stage, OVER);
    stage.scene.press_pointer();
    stage.scene.remove(*button).unwrap();
    assert!(stage.scene.release_pointer());
    assert!(stage.scene.take_events().skip(2).eq([Event::Left(*button), Event::Released(*button)]));
    assert!(matches!(stage.scene.modify(button, |_| ()), Err(SceneError::Stale(_))));
}

#[test]
fn the_button_in_front_wins() {
    let stage = stage(
        r#"<Button id="near" posZ="5" sizeX="10" sizeY="10"/>
        <Button id="raised" depthOrder="1" sizeX="20" sizeY="10"/>
        <Button id="first" sizeX="60" sizeY="10"/>
        <Button id="later" sizeX="40" sizeY="10"/>
        <Overlay><Button id="overlaid" posZ="-50" sizeX="4" sizeY="4"/></Overlay>"#,
    );
    for (x, id) in [(101.0, "overlaid"), (104.0, "near"), (109.0, "raised"), (119.0, "later"), (129.0, "first")] {
        assert_eq!(stage.scene.button_at(vec2(x, 100.0)), Some(stage.node(id)), "{id}");
    }
}

#[test]
fn the_area_has_its_shape_and_follows_transforms_references_and_masks() {
    let mut stage = Stage::empty();
    stage.scene.library_mut().insert("wedge", Mesh::new(vec![Vec3::ZERO, Vec3::X, Vec3::Y], vec![0, 1, 2]).unwrap());
    let mut stage = stage.showing(
        r#"<Button id="disc" shape="ELLIPSE" sizeX="40" sizeY="10" scaleFactor="2" angleZ="90deg"/>
        <Transform posX="-60"><Reference targetId="disc"/></Transform>
        <Button shape="MESH" meshResourceId="wedge" posX="50" scaleFactor="20"/>"#,
    );
    stage.draw();
    let hits = |stage: &Stage, pixels: &[[f32; 2]]| {
        Vec::from_iter(pixels.iter().map(|&it| stage.scene.button_at(it.into()).is_some()))
    };
    assert_eq!(hits(&stage, &[[100.0, 61.0], [109.0, 100.0], [108.0, 70.0], [40.0, 61.0]]), [true, true, false, true]);
    assert_eq!(hits(&stage, &[[155.0, 95.0], [165.0, 85.0]]), [true, false]);
    stage.set("view", "leftMaskCoord", "50");
    assert_eq!(hits(&stage, &[[40.0, 61.0]]), [false]);
}

#[test]
fn an_anchored_button_is_hit_where_it_is_drawn_after_a_resize_and_at_a_scale_factor_of_two() {
    let mut stage = stage(
        r#"<Overlay><Button anchor="BOTTOM_RIGHT" margin="10" sizeX="40" sizeY="20">
            <PlaneGeometry frameSizeX="40" frameSizeY="20"/>
        </Button></Overlay>"#,
    );
    for (size, factor) in [(UVec2::new(200, 200), 1.0), (UVec2::new(641, 333), 1.0), (UVec2::new(641, 333), 2.0)] {
        stage.renderer.size = size;
        stage.scene.set_viewport(UVec2::ZERO, factor);
        let drawn = stage.draw().remove(0);
        let [low, high] = [vec2(50.0, 30.0), vec2(10.0, 10.0)].map(|inset| size.as_vec2() - inset * factor);
        for (corner, pixel, inward) in [(vec2(-0.5, 0.5), low, 0.1), (vec2(0.5, -0.5), high, -0.1)] {
            let clip = drawn.camera.view_projection().project_point3(drawn.world.transform_point3(corner.extend(0.0)));
            assert_near(((vec2(clip.x, -clip.y) + 1.0) / 2.0 * size.as_vec2()).extend(0.0), pixel.extend(0.0).into());
            let places = [Vec2::splat(inward), vec2(-inward, inward), vec2(inward, -inward)];
            assert_eq!(places.map(|way| stage.scene.button_at(pixel + way).is_some()), [true, false, false]);
        }
    }
}

#[test]
fn a_child_timeline_runs_to_the_time_of_each_state() {
    let mut stage = stage(
        r#"<Button sizeX="40" sizeY="20" timelineChildIndex="0" hoverStateTime="1" downStateTime="2">
            <Timeline id="clock" endTime="2"/>
        </Button>"#,
    );
    let after = |stage: &mut Stage, seconds| {
        (stage.scene.update(seconds), stage.scene.timeline(stage.node("clock")).unwrap().time()).1
    };
    point(&mut stage, OVER);
    assert_eq!([0.75, 0.75].map(|seconds| after(&mut stage, seconds)), [0.75, 1.0]);
    stage.scene.press_pointer();
    assert_eq!(after(&mut stage, 5.0), 2.0);
    point(&mut stage, BESIDE);
    assert_eq!([0.5, 5.0].map(|seconds| after(&mut stage, seconds)), [1.5, 0.0]);
}

#[test]
fn timelines_tell_when_they_start_loop_and_end_and_untaken_events_go() {
    let mut stage = stage(r#"<Timeline id="t" endTime="1" numberOfLoops="2" startOnActivate="yes"/>"#);
    let t = stage.node("t");
    let ticks = [0.75; 4].map(|seconds| (stage.scene.update(seconds), Vec::from_iter(stage.scene.take_events())).1);
    assert_eq!(
        ticks,
        [vec![Event::TimelineStarted(t)], vec![Event::TimelineLooped(t)], vec![Event::TimelineEnded(t)], vec![]]
    );

    stage.scene.timeline_mut(t).unwrap().reset();
    stage.scene.timeline_mut(t).unwrap().start();
    (0..2).for_each(|_| stage.scene.update(0.1));
    assert_eq!(stage.scene.take_events().count(), 0);
}
