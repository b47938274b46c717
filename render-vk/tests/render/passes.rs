//! Clears, scissors and cameras.

use glam::{Affine3A, Vec3};

use crate::stage::*;

#[test]
fn clears_happen_in_order_and_within_their_scissors() {
    let mut stage = Stage::new(4);
    stage.passes[0].clear_color = Some(BLUE);
    stage.add_pass().clear_color = Some(RED);
    let pass = stage.add_pass();
    (pass.clear_color, pass.scissor) = (Some(GREEN), rect(1, 0, 2, 1));
    assert_eq!(stage.picture().sketch(), "RGGR/RRRR/RRRR/RRRR");

    stage.add_pass().clear_color = Some(BLUE);
    assert_eq!(stage.picture().sketch(), "BBBB/BBBB/BBBB/BBBB");
}

#[test]
fn a_clear_after_a_draw_covers_it() {
    let mut stage = Stage::new(1);
    stage.add(at_z(0.0), RED);
    stage.add_pass().clear_color = Some(GREEN);
    assert_eq!(stage.picture().sketch(), "G");
}

#[test]
fn depth_lasts_across_passes_except_where_it_is_cleared() {
    let mut stage = Stage::new(2);
    stage.add(at_z(0.5), RED);
    let pass = stage.add_pass();
    (pass.clear_depth, pass.scissor) = (Some(1.0), rect(0, 1, 2, 1));
    stage.add_pass();
    stage.add(at_z(0.0), GREEN);
    assert_eq!(stage.picture().sketch(), "RR/GG");
}

#[test]
fn depth_clears_are_clamped() {
    let mut stage = Stage::new(1);
    stage.add(at_z(0.0), RED);
    for (depth, sketch) in [(0.4, "."), (0.6, "R"), (-3.0, "."), (9.0, "R"), (f32::NAN, "R")] {
        stage.passes[0].clear_depth = Some(depth);
        assert_eq!(stage.picture().sketch(), sketch, "at depth {depth}");
    }
}

#[test]
fn scissors_intersect_and_may_lie_outside_the_target() {
    let mut stage = Stage::new(4);
    stage.passes[0].scissor = rect(1, 1, u32::MAX, u32::MAX);
    stage.add(at_z(0.0), RED);
    stage.add(at_z(0.0), GREEN).scissor = rect(0, 0, 3, 2);
    stage.add(at_z(0.0), BLUE).scissor = rect(2, 2, 0, 2);
    let pass = stage.add_pass();
    (pass.clear_color, pass.scissor) = (Some(BLUE), rect(u32::MAX, 0, 4, 4));
    stage.add(at_z(0.0), BLUE);
    assert_eq!(stage.picture().sketch(), "..../.GGR/.RRR/.RRR");
    assert_eq!(stage.renderer.statistics().draws, 2);
}

#[test]
fn each_pass_has_its_own_camera() {
    let mut stage = Stage::new(2);
    stage.add(on_pixels(2, 0..1, 0..1), RED);
    stage.add_pass().camera.world = Affine3A::from_translation(Vec3::new(-1.0, 1.0, 1.0));
    stage.add(on_pixels(2, 0..1, 0..1), GREEN);
    assert_eq!(stage.picture().sketch(), "R./.G");
}
