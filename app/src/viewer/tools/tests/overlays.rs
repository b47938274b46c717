use egui::{Key, Pos2, Rect, vec2};

use super::super::overlays::{BONES, BOUNDS, SELECTION};
use super::PUPPET;
use super::bench::*;
use crate::glam::UVec2;
use crate::render_vk::VulkanRenderer;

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

#[test]
fn the_wireframe_tints_the_edges_that_are_not_hidden() {
    // At 2 pixels a unit, the near square covers 12 to 28 and the far one 16 to 24.
    let mut bench = Bench::new(r#"<PlaneGeometry scaleFactor="8"/><PlaneGeometry posZ="-10" scaleFactor="8"/>"#);
    let mut renderer = VulkanRenderer::offscreen(UVec2::splat(40), &Default::default()).unwrap();
    let mut tinted_in_row_18 = |wireframe| {
        bench.settings.wireframe = wireframe;
        bench.wait(1);
        let image = crate::render_image(&mut bench.scene, &mut renderer).unwrap();
        let row = &image.data().as_chunks::<4>().0[18 * 40..][..40];
        Vec::from_iter((0_u32..).zip(row).filter(|(_, [red, _, blue, _])| red < blue).map(|(x, _)| x))
    };
    assert_eq!(tinted_in_row_18(false), [0; 0]);
    // An edge between two pixels may take either, and the diagonal may lean either way.
    let tinted = tinted_in_row_18(true);
    assert!(matches!(tinted[..], [11 | 12, 18 | 21, 27 | 28]), "{tinted:?}");
}
