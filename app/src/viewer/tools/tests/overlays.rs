use egui::{Key, Pos2, Rect, vec2};

use super::super::overlays::{BONES, BOUNDS, SELECTION};
use super::PUPPET;
use super::bench::*;

/// The rectangle around lines, in whole points from the middle of the picture.
fn extent(lines: &[[Pos2; 2]]) -> [f32; 4] {
    let rect = Rect::from_points(lines.as_flattened()).translate(-PICTURE.center().to_vec2());
    [rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(f32::round)
}

#[test]
fn boxes_are_where_the_camera_sees_them() {
    // Its front is 8 away, where a unit is 50 points.
    let mut bench = Bench::new(r#"<CubeGeometry id="cube" posY="1" scaleFactor="4"/><CubeGeometry posZ="20"/>"#);
    assert!(bench.lines(BOUNDS).is_empty() && bench.lines(SELECTION).is_empty());
    bench.settings.bounds = true;
    bench.click(PICTURE.center() + vec2(0.0, -100.0));
    for lines in [BOUNDS, SELECTION].map(|color| bench.lines(color)) {
        assert_eq!((lines.len(), extent(&lines)), (12, [-100.0, -150.0, 100.0, 50.0]));
    }
}

#[test]
fn a_box_that_reaches_behind_the_camera_is_cut_at_the_edge_of_the_picture() {
    let mut bench = Bench::new(r#"<CubeGeometry scaleFactorX="2" scaleFactorY="2" scaleFactorZ="60"/>"#);
    bench.settings.bounds = true;
    bench.wait(1);
    assert_eq!((bench.lines(BOUNDS).len(), extent(&bench.lines(BOUNDS))), (8, [-400.0, -400.0, 400.0, 400.0]));
}

#[test]
fn a_skeleton_follows_the_pose() {
    let mut bench = Bench::with_files(r#"<Model modelResourceId="puppet" autoplay="yes" posX="1"/>"#, &[PUPPET]);
    bench.settings.skeleton = true;
    bench.press(Key::Space);
    bench.scene.seek(2.0);
    bench.wait(1);
    assert_eq!((bench.lines(BONES).len(), extent(&bench.lines(BONES))), (1, [40.0, -80.0, 120.0, 0.0]));
}
