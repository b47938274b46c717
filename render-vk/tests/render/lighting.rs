//! The fixed program under each kind of light. The target is one pixel, which shows the origin from +Z.

use std::f32::consts::PI;

use glam::{Affine3A, Vec3, vec3};
use kulisse_resource::Color;
use kulisse_resource::render::{Camera, Faces, FixedProgram, Light, LightKind, Parameters, Program, Renderer};

use crate::gltf::sun;
use crate::stage::*;

fn lit_by(light: Light, program: &Program) -> Stage {
    let mut stage = Stage::new(1);
    let program = stage.renderer.create_program(program).unwrap();
    stage.add(Affine3A::IDENTITY, Color::WHITE).program = program;
    stage.lights.push(light);
    stage
}

fn classic(edit: impl FnOnce(&mut FixedProgram)) -> Program {
    let mut fixed = edited(|fixed: &mut FixedProgram| (fixed.coloring, fixed.lighting) = (true, true));
    edit(&mut fixed);
    Program::Fixed(fixed)
}

/// Five units away, at an angle whose cosine is 0.8.
fn lamp() -> Light {
    edited(|light: &mut Light| light.position = vec3(3.0, 0.0, 4.0))
}

fn place(stage: &mut Stage, world: Affine3A) {
    stage.instances[0].rows = kulisse_resource::render::Instance::new(world).rows;
}

fn expect_grey(stage: &mut Stage, value: f32) {
    stage.picture().expect(0, 0, grey(value));
}

#[test]
fn the_terms_of_a_directional_light_add_up() {
    let mut light = sun(vec3(3.0, 0.0, 4.0));
    (light.ambient, light.diffuse, light.specular) = (grey(0.5), grey(0.75), grey(0.5));
    light.attenuation = Vec3::splat(9.0);
    let mut stage = lit_by(light, &classic(|_| ()));
    stage.parameters[0] = edited(|surface: &mut Parameters| {
        (surface.emissive, surface.ambient) = (grey(0.1), Color::rgb(0.6, 0.0, 0.0));
        (surface.diffuse, surface.specular, surface.shininess) = (Color::rgba(0.0, 0.5, 0.0, 0.4), BLUE, 10.0);
    });
    // The square of N·H is (1 + 0.8) / 2.
    stage.picture().expect(0, 0, Color::rgba(0.1 + 0.3, 0.1 + 0.8 * 0.375, 0.1 + 0.5 * 0.9_f32.powi(5), 0.4));
}

#[test]
fn shininess_zero_is_an_even_highlight_but_none_from_behind() {
    let mut stage = lit_by(sun(vec3(3.0, 0.0, 4.0)), &classic(|_| ()));
    (stage.parameters[0].diffuse, stage.parameters[0].specular) = (Color::BLACK, grey(0.6));
    stage.parameters[0].emissive = grey(0.2);
    expect_grey(&mut stage, 0.8);
    for behind in [Vec3::NEG_Z, vec3(4.0, 0.0, -1.0)] {
        stage.lights[0] = sun(behind);
        expect_grey(&mut stage, 0.2);
    }
}

#[test]
fn a_point_light_fades_with_distance_and_emission_does_not() {
    let mut light = lamp();
    (light.attenuation, light.ambient) = (vec3(0.5, 0.2, 0.02), grey(0.2));
    let mut stage = lit_by(light, &classic(|_| ()));
    (stage.parameters[0].ambient, stage.parameters[0].emissive) = (Color::WHITE, grey(0.2));
    expect_grey(&mut stage, 0.2 + (0.2 + 0.8) / 2.0);
}

#[test]
fn a_spot_falls_off_and_ends_at_its_cutoff() {
    let mut light = lamp();
    (light.kind, light.spot_exponent, light.spot_cutoff) = (LightKind::Spot, 2.0, 38_f32.to_radians());
    let mut stage = lit_by(light, &classic(|_| ()));
    expect_grey(&mut stage, 0.8 * 0.8 * 0.8);
    stage.lights[0].spot_cutoff = 36_f32.to_radians();
    expect_grey(&mut stage, 0.0);
}

#[test]
fn an_instance_picks_its_light_and_an_empty_table_gives_none() {
    let mut stage = lit_by(sun(Vec3::Z), &classic(|fixed| fixed.coloring = false));
    stage.lights.push(lamp());
    expect_grey(&mut stage, 1.0);
    stage.instances[0].light = 1;
    expect_grey(&mut stage, 0.8);
    stage.lights.clear();
    expect_grey(&mut stage, 0.0);
}

#[test]
fn vertex_colours_replace_ambient_and_diffuse() {
    let mut light = sun(vec3(4.0, 0.0, 3.0));
    light.ambient = grey(0.2);
    let mut stage = lit_by(light, &classic(|fixed| fixed.vertex_coloring = true));
    let tinted = square().with_colors(vec![Color::rgba(1.0, 0.5, 0.0, 0.6); 4]).unwrap();
    stage.renderer.update_mesh(stage.square, &tinted).unwrap();
    stage.picture().expect(0, 0, Color::rgba(0.8, 0.4, 0.0, 0.6));
}

#[test]
fn only_two_sided_lighting_turns_the_normal_of_a_back_face() {
    for (two_sided, value) in [(false, 0.0), (true, 0.8)] {
        let mut stage = lit_by(lamp(), &classic(|fixed| fixed.two_sided = two_sided));
        stage.draws[0].state.faces = Faces::Both;
        expect_grey(&mut stage, 0.8);
        place(&mut stage, Affine3A::from_rotation_y(PI));
        expect_grey(&mut stage, value);
    }
}

#[test]
fn normals_follow_the_inverse_transpose() {
    let mut stage = lit_by(sun(Vec3::Y), &classic(|_| ()));
    stage.draws[0].state.faces = Faces::Both;
    stage.renderer.update_mesh(stage.square, &square().with_normals(vec![vec3(0.0, 1.0, 1.0); 4]).unwrap()).unwrap();
    for (scale, from, value) in [
        (vec3(1.0, 4.0, 1.0), Vec3::Y, 0.243),
        (vec3(1.0, 4.0, 1.0), Vec3::Z, 0.970),
        (vec3(-1.0, 4.0, 1.0), Vec3::Z, 0.970),
        (vec3(2.0, 3.0, 0.0), Vec3::Z, 1.0),
    ] {
        place(&mut stage, Affine3A::from_scale(scale));
        stage.lights[0] = sun(from);
        expect_grey(&mut stage, value);
    }
}

#[test]
fn highlights_move_with_the_view_only_in_perspective() {
    let mut stage = lit_by(sun(Vec3::Z), &classic(|_| ()));
    let surface = &mut stage.parameters[0];
    (surface.diffuse, surface.specular, surface.shininess) = (Color::BLACK, Color::WHITE, 8.0);
    stage.renderer.resize(glam::UVec2::new(2, 1)).unwrap();
    expect_grey(&mut stage, 1.0);

    // The pixel's ray is 0.5 aside for each 1 ahead.
    let projection = glam::camera::rh::proj::directx::perspective(PI / 2.0, 1.0, 0.1, 10.0);
    stage.passes[0].camera = Camera::new(at_z(1.0), projection);
    expect_grey(&mut stage, (0.5_f32.atan() / 2.0).cos().powi(8));
}

#[test]
fn a_range_and_a_soft_rim_fade_a_light_as_in_gltf() {
    let mut stage =
        lit_by(edited(|light: &mut Light| (light.position, light.range) = (Vec3::Z * 5.0, 6.0)), &classic(|_| ()));
    expect_grey(&mut stage, 1.0 - (5.0_f32 / 6.0).powi(4));
    stage.lights[0].range = 4.9;
    expect_grey(&mut stage, 0.0);

    // The pixel's cosine of 0.8 lies three quarters of the way from the cutoff's to the inner one.
    stage.lights[0] = lamp();
    let light = &mut stage.lights[0];
    (light.kind, light.spot_inner, light.spot_cutoff) = (LightKind::Spot, 0.9_f32.acos(), 0.5_f32.acos());
    expect_grey(&mut stage, 0.8 * 0.75 * 0.75);
}

#[test]
fn every_combination_of_switches_draws() {
    let mut stage = Stage::new(8);
    let white = kulisse_resource::Image::rgba8(1, 1, vec![255; 4]).unwrap();
    let white = stage.renderer.create_texture(&white, &Default::default()).unwrap();
    for switches in 0..64 {
        let on = |bit: u32| switches >> bit & 1 == 1;
        let program = stage.fixed(|fixed| {
            (fixed.coloring, fixed.vertex_coloring, fixed.lighting) = (on(0), on(1), on(2));
            (fixed.two_sided, fixed.textures) = (on(3), [on(4), on(5)]);
        });
        let (x, y) = (switches % 8, switches / 8);
        let draw = stage.add(on_pixels(8, x..x + 1, y..y + 1), Color::WHITE);
        (draw.program, draw.textures) = (program, [Some(white); 8]);
    }
    stage.lights.push(sun(Vec3::Z));
    assert_eq!(stage.picture().pixels(), [[255; 4]; 64]);
    // A lamp in the table selects the variants for any kind of light.
    stage.lights.push(lamp());
    assert_eq!(stage.picture().pixels(), [[255; 4]; 64]);
}
