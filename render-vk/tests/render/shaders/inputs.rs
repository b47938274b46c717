//! Rows of uniforms, vertex attributes and poses.

use glam::{Affine3A, Vec2, Vec3, Vec4, vec2, vec4};
use kulisse_resource::render::{RenderError, Renderer, Table};
use kulisse_resource::{Color, Influences, Mesh, MorphTarget};

use super::{Shader, VERTEX, giving};
use crate::palettes::{posed, rows};
use crate::stage::*;

/// Shows the attribute at a location, which is of this type, with -1 to 1 spread over 0 to 1.
fn showing(stage: &mut Stage, location: u32, kind: &str) -> Shader {
    let vertex = format!(
        "@vertex fn vertex(@location(0) position: vec4f, @location({location}) it: {kind}) -> Corner {{
             return Corner(place * position, vec4f(it));
         }}"
    );
    stage.compile(&[&vertex, &giving("value * 0.5 + 0.5")])
}

fn spread(value: Vec4) -> Color {
    let [r, g, b, a] = (value * 0.5 + 0.5).to_array();
    Color::rgba(r, g, b, a)
}

#[test]
fn each_instance_reads_its_own_row_in_both_stages() {
    let mut stage = Stage::new(2);
    let shader = stage.plain_shader();
    // This one takes a place in the order, but no row.
    stage.add(on_pixels(2, 0..1, 0..1), Color::WHITE);
    for (x, y, color) in [(1, 0, RED), (0, 1, GREEN), (1, 1, BLUE)] {
        stage.shade(&shader, on_pixels(2, x..x + 1, y..y + 1), color);
    }
    (stage.draws[1].instances, stage.passes[0].draws) = (1..4, 0..2);
    assert_eq!(stage.picture().sketch(), "WR/GB");
    assert_eq!(stage.renderer.statistics().draws, 2);

    (stage.draws[1].instances, stage.draws[1].first_row) = (1..2, 2);
    assert_eq!(stage.picture().sketch(), "W./.B");
    stage.draws[1].instances = 1..3;
    assert!(matches!(stage.render(|_| ()), Err(RenderError::Invalid(fault)) if fault.contains("uniforms")));
}

#[test]
fn shaders_with_rows_of_other_lengths_and_built_in_programs_take_turns() {
    let mut stage = Stage::new(5);
    let shaders = [stage.plain_shader(), stage.compile(&[VERTEX, &giving("vec4f(0, 0, 1, 1)")])];
    let column = |x| on_pixels(5, x..x + 1, 0..5);
    stage.shade(&shaders[0], column(0), RED);
    stage.add(column(1), GREEN);
    stage.shade(&shaders[1], column(2), RED);
    stage.shade(&shaders[0], column(3), Color::WHITE);
    stage.add(column(4), RED);
    assert_eq!(stage.picture().sketch()[..5], *"RGBWR");
}

#[test]
fn uniforms_grow_and_programs_go_while_frames_are_in_flight() {
    let mut stage = Stage::new(64);
    for step in 0..6 {
        let shader = stage.plain_shader();
        stage.uniforms.resize(1000 << step, 0);
        stage.passes[0].draws.start = stage.passes[0].draws.end;
        stage.draws.iter_mut().for_each(|draw| draw.program = stage.plain);
        stage.shade(&shader, at_z(0.0), grey(0.2 * step as f32));
        stage.render(|_| ()).unwrap();
        stage.renderer.free_program(shader.id);
    }
    stage.read().expect(9, 9, Color::WHITE);
}

#[test]
fn attributes_come_from_the_mesh_or_are_constants() {
    let mut stage = Stage::new(16);
    let full = square().with_normals(vec![Vec3::Y; 4]).unwrap();
    let full = full.with_tangents(vec![vec4(-1.0, 0.0, 0.0, -1.0); 4]).unwrap();
    let full = full.with_colors(vec![Color::rgba(0.2, 0.4, 0.6, 0.8); 4]).unwrap();
    let full = full.with_texture_coordinates(vec![vec2(0.5, -0.5); 4]).unwrap();
    let full = full.with_second_coordinates(vec![Vec2::NEG_ONE; 4]).unwrap();
    let full = full.with_influences(vec![Influences::only(1); 4]).unwrap();
    let bare = Mesh::new(full.positions().into(), full.indices().into()).unwrap();
    let meshes = [full, bare].map(|mesh| stage.renderer.create_mesh(&mesh).unwrap());

    let [x, y, z, w] = Vec4::AXES;
    let cases = [
        (1, "vec4f", [y + w, z + w]),
        (2, "vec4f", [vec4(0.2, 0.4, 0.6, 0.8), Vec4::ONE]),
        (3, "vec4f", [-x - w, x + w]),
        // Y times -X is Z, and the tangent's sign turns that round.
        (4, "vec4f", [w - z, y + w]),
        (5, "vec4f", [Vec4::ZERO; 2]),
        (5, "vec4u", [Vec4::ZERO; 2]),
        (6, "vec4f", [x; 2]),
        (7, "vec4i", [w; 2]),
        (8, "vec4f", [vec4(0.5, -0.5, 0.0, 1.0), w]),
        (9, "vec4f", [w - x - y, w]),
        (15, "vec4f", [w; 2]),
    ];
    for (x, (location, kind, _)) in (0..).zip(cases) {
        let shader = showing(&mut stage, location, kind);
        for (y, mesh) in (0..).zip(meshes) {
            stage.shade(&shader, on_pixels(16, x..x + 1, y..y + 1), RED).mesh = mesh;
        }
    }
    let picture = stage.picture();
    for (x, (.., values)) in (0..).zip(cases) {
        (0..).zip(values).for_each(|(y, value)| picture.expect(x, y, spread(value)));
    }
}

#[test]
fn each_instance_is_skinned_and_morphed_before_its_shader_runs() {
    // The left edge follows bone 0, and the right one lies halfway between the two. The fifth target lowers the top.
    let both = Influences::heaviest(&mut [(0, 3.0), (1, 3.0)]).unwrap();
    let mut mesh = square().with_influences(vec![Influences::only(0), both, both, Influences::only(0)]).unwrap();
    for top in [9.0, 9.0, 9.0, 9.0, -2.0] {
        let target = edited(|it: &mut MorphTarget| it.positions = [0.0, 0.0, top, top].map(|y| Vec3::Y * y).into());
        mesh = mesh.with_morph_target(target).unwrap();
    }
    let pose = |left: f32, right: f32, lowered: f32| {
        let bones = [left, right].map(|x| rows(Affine3A::from_translation(Vec3::X * x)));
        [bones.as_flattened(), &[Vec4::ZERO, Vec4::X * lowered]].concat()
    };
    let mut stage = Stage::new(4);
    let (mesh, shader) = (stage.renderer.create_mesh(&mesh).unwrap(), stage.plain_shader());
    for (y, color) in [(0, RED), (2, GREEN)] {
        let draw = stage.shade(&shader, on_pixels(4, 0..4, y..y + 2), color);
        (draw.mesh, draw.is_deformed) = (mesh, true);
    }
    (stage.draws[0].instances, stage.draws[1].instances) = (0..2, 0..0);
    stage.instances[1].region_or_palette = 8;
    let poses = [pose(0.0, -2.0, 0.0), pose(0.5, -0.5, 0.5)];
    assert_eq!(posed(&mut stage, &poses.concat()).sketch(), "RR../RR../..../.GGG");

    // A second pass of a material gets the same vertices, and the draw after it those of the mesh again.
    stage.draws[1] = stage.draws[0].clone();
    (stage.draws[1].instances, stage.draws[1].first_row) = (0..1, 1);
    stage.shade(&shader, on_pixels(4, 2..4, 0..1), BLUE).mesh = mesh;
    stage.render(|frame| frame.palettes = Table::new(&[Vec4::ZERO; 16], &[])).unwrap();
    assert_eq!(posed(&mut stage, &poses.concat()).sketch(), "RRBB/RR../GG../GGGG");
}

#[test]
fn normals_tangents_and_binormals_follow_the_pose() {
    let tilt =
        edited(|it: &mut MorphTarget| (it.positions, it.normals) = (vec![Vec3::ZERO; 4], Some(vec![Vec3::Y; 4])));
    let mesh = square().with_normals(vec![Vec3::Z; 4]).unwrap().with_tangents(vec![Vec4::X + Vec4::W; 4]).unwrap();
    let mesh = mesh.with_influences(vec![Influences::only(0); 4]).unwrap().with_morph_target(tilt).unwrap();
    let mut stage = Stage::new(3);
    let mesh = stage.renderer.create_mesh(&mesh).unwrap();
    for (x, location) in (0..).zip([1, 3, 4]) {
        let shader = showing(&mut stage, location, "vec4f");
        let draw = stage.shade(&shader, on_pixels(3, x..x + 1, 0..3), RED);
        (draw.mesh, draw.is_deformed) = (mesh, true);
    }
    // The target tilts the normal to (0, 0.6, 0.8), and the bone then turns X to Y.
    let bone = rows(Affine3A::from_rotation_z(90_f32.to_radians()));
    let picture = posed(&mut stage, &[&bone[..], &[Vec4::X * 0.75]].concat());
    for (x, value) in (0..).zip([vec4(-0.6, 0.0, 0.8, 1.0), vec4(0.0, 1.0, 0.0, 1.0), vec4(-0.8, 0.0, -0.6, 1.0)]) {
        picture.expect(x, 1, spread(value));
    }
}
