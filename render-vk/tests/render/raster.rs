//! Coverage, faces, depth and blending.

use glam::{Affine3A, Vec3, vec3};
use kulisse_resource::Color;
use kulisse_resource::render::{
    Blend, BlendEquation, BlendFactor, BlendTerm, Camera, Comparison, Faces, Renderer, Winding,
};

use crate::stage::*;

#[test]
fn x_points_right_and_y_up() {
    let mut stage = Stage::new(4);
    stage.add(Affine3A::from_translation(vec3(0.5, 0.75, 0.0)) * Affine3A::from_scale(vec3(0.5, 0.25, 1.0)), RED);
    assert_eq!(stage.picture().sketch(), "..RR/..../..../....");
}

#[test]
fn a_program_without_switches_draws_white() {
    let mut stage = Stage::new(1);
    let program = stage.fixed(|_| ());
    stage.add(at_z(0.0), Color::rgba(1.0, 0.0, 0.0, 0.5)).program = program;
    assert_eq!(stage.picture().at(0, 0), [255; 4]);
}

#[test]
fn vertex_colours_are_interpolated_and_white_where_absent() {
    let mut stage = Stage::new(2);
    let program = stage.fixed(|fixed| (fixed.coloring, fixed.vertex_coloring) = (true, true));
    stage.add(at_z(0.0), GREEN).program = program;
    assert_eq!(stage.picture().sketch(), "WW/WW");

    stage.renderer.update_mesh(stage.square, &square().with_colors(vec![RED, BLUE, BLUE, RED]).unwrap()).unwrap();
    stage.picture().expect(0, 0, Color::rgb(0.75, 0.0, 0.25));
}

#[test]
fn faces_are_kept_by_their_winding_in_the_picture() {
    let mut stage = Stage::new(4);
    let (anticlockwise, clockwise) = (Winding::CounterClockwise, Winding::Clockwise);
    for (y, (mirror, winding)) in
        (0..).zip([(1.0, anticlockwise), (-1.0, anticlockwise), (1.0, clockwise), (-1.0, clockwise)])
    {
        for (x, faces) in (0..).zip([Faces::None, Faces::Front, Faces::Back, Faces::Both]) {
            let draw = stage.add(on_pixels(4, x..x + 1, y..y + 1) * Affine3A::from_scale(vec3(mirror, 1.0, 1.0)), RED);
            (draw.state.faces, draw.state.front_face) = (faces, winding);
        }
    }
    assert_eq!(stage.picture().sketch(), ".R.R/..RR/..RR/.R.R");
}

#[test]
fn each_comparison_passes_its_depths() {
    use Comparison::*;
    let mut stage = Stage::new(8);
    stage.add(at_z(0.0), Color::BLACK);
    for (x, test) in (0..).zip([Never, Less, LessOrEqual, Greater, GreaterOrEqual, Equal, NotEqual, Always]) {
        for (y, z) in (0..).zip([0.5, 0.0, -0.5]) {
            stage.add(at_z(z) * on_pixels(8, x..x + 1, y..y + 1), RED).state.depth_test = test;
        }
    }
    let (nearer, level, farther) = (".RR...RR", "..R.RR.R", "...RR.RR");
    assert_eq!(stage.picture().sketch()[..26], [nearer, level, farther].join("/"));
}

#[test]
fn depth_is_written_only_when_asked_with_or_without_a_test() {
    let mut stage = Stage::new(2);
    for (y, test) in (0..).zip([Comparison::Less, Comparison::Always]) {
        for (x, write) in (0..).zip([true, false]) {
            let draw = stage.add(on_pixels(2, x..x + 1, y..y + 1), RED);
            (draw.state.depth_test, draw.state.depth_write) = (test, write);
        }
    }
    stage.add(at_z(-0.5), GREEN);
    assert_eq!(stage.picture().sketch(), "RG/RG");
}

#[test]
fn a_depth_bias_settles_a_tie() {
    let mut stage = Stage::new(2);
    stage.add(at_z(0.0), RED);
    stage.add(on_pixels(2, 0..1, 0..2), GREEN).state.depth_bias_constant = 16.0;
    stage.add(on_pixels(2, 1..2, 0..2), BLUE);
    assert_eq!(stage.picture().sketch(), "RB/RB");
}

#[test]
fn geometry_on_the_near_and_far_planes_survives_and_beyond_them_does_not() {
    let mut stage = Stage::new(2);
    for (near, far) in [(1.0, 2.0), (0.1, 10.0), (0.3, 7.7), (400.0, 2500.0), (0.7, 33.3)] {
        let eye = 0.37 * far;
        let projection = glam::camera::rh::proj::directx::perspective(90_f32.to_radians(), 1.0, near, far);
        stage.passes[0].camera = Camera::new(at_z(eye), projection);
        for (x, y, distance) in [(0, 0, near), (1, 0, far), (0, 1, near * 0.99), (1, 1, far * 1.01)] {
            let size = Affine3A::from_scale(Vec3::splat(distance));
            stage.add(at_z(eye - distance) * size * on_pixels(2, x..x + 1, y..y + 1), RED);
        }
        assert_eq!(stage.picture().sketch(), "RR/..", "from {near} to {far}");
        stage.passes[0].draws.start += 4;
    }
}

#[test]
fn blending_follows_its_factors_equations_and_mask() {
    let mut stage = Stage::new(4);
    stage.background = Color::rgba(0.8, 0.6, 0.4, 1.0);
    let blend = |source, destination, equation| {
        let color = BlendTerm { source, destination, equation };
        let constant = Color::rgba(0.5, 0.0, 1.0, 0.0);
        Some(edited(|blend: &mut Blend| (blend.color, blend.constant) = (color, constant)))
    };
    let mut add =
        |x, blend| stage.add(on_pixels(4, x..x + 1, 0..1), Color::rgba(0.4, 0.2, 0.2, 0.25)).state.blend = blend;
    add(0, Some(Blend::default()));
    add(1, blend(BlendFactor::One, BlendFactor::One, BlendEquation::ReverseSubtract));
    add(2, blend(BlendFactor::ConstantColor, BlendFactor::Zero, BlendEquation::Add));
    stage.add(on_pixels(4, 3..4, 0..1), Color::rgba(0.0, 0.0, 0.0, 0.0)).state.color_write = [true, true, false, false];

    let (picture, alpha) = (stage.picture(), 0.25 * 0.25 + 0.75);
    picture.expect(0, 0, Color::rgba(0.7, 0.5, 0.35, alpha));
    picture.expect(1, 0, Color::rgba(0.4, 0.4, 0.2, alpha));
    picture.expect(2, 0, Color::rgba(0.2, 0.0, 0.2, alpha));
    picture.expect(3, 0, Color::rgba(0.0, 0.0, 0.4, 1.0));
}
