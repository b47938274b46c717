//! What models ask of the renderer: poses, points and lines, and holes.

use glam::{Affine3A, Vec3, Vec4, vec3};
use kulisse_resource::render::{FixedProgram, Light, LightKind, RenderError, Renderer};
use kulisse_resource::{Color, Influences, Mesh, MorphTarget, Topology};

use crate::palettes::{posed, rows};
use crate::stage::*;

#[test]
fn one_draw_skins_and_morphs_each_instance_by_its_own_pose() {
    // The left edge follows bone 0, and the right one lies halfway between the two. The fifth target lowers the top.
    let both = Influences::heaviest(&mut [(0, 3.0), (1, 3.0)]).unwrap();
    let mut mesh = square().with_influences(vec![Influences::only(0), both, both, Influences::only(0)]).unwrap();
    for top in [9.0, 9.0, 9.0, 9.0, -2.0] {
        mesh = mesh
            .with_morph_target(edited(|it: &mut MorphTarget| {
                it.positions = [0.0, 0.0, top, top].map(|y| Vec3::Y * y).into()
            }))
            .unwrap();
    }
    let pose = |left: f32, right: f32, lowered: f32| {
        let bones = [left, right].map(|x| rows(Affine3A::from_translation(Vec3::X * x)));
        [bones.as_flattened(), &[Vec4::ZERO, Vec4::X * lowered]].concat()
    };
    let mut stage = Stage::new(4);
    let id = stage.renderer.create_mesh(&mesh).unwrap();
    stage.add(on_pixels(4, 0..4, 0..2), RED);
    stage.add(on_pixels(4, 0..4, 2..4), GREEN);
    (stage.draws[0].mesh, stage.draws[0].is_deformed, stage.draws[0].instances, stage.draws[1].instances) =
        (id, true, 0..2, 0..0);
    stage.instances[1].region_or_palette = 8;
    assert_eq!(
        posed(&mut stage, &[pose(0.0, -2.0, 0.0), pose(0.5, -0.5, 0.5)].concat()).sketch(),
        "RR../RR../..../.GGG"
    );
    assert_eq!(stage.renderer.statistics().draws, 1);

    // Without the flag it is an ordinary mesh, and a pose beyond the table is no fault.
    posed(&mut stage, &[]);
    stage.draws[0].is_deformed = false;
    assert_eq!(stage.picture().sketch(), "RRRR/RRRR/GGGG/GGGG");
    (stage.draws[0].mesh, stage.draws[0].is_deformed) = (stage.square, true);
    assert!(matches!(stage.render(|_| ()), Err(RenderError::Invalid(_))));
}

#[test]
fn normals_are_morphed_and_then_turned_by_their_bones() {
    let tilt =
        edited(|it: &mut MorphTarget| (it.positions, it.normals) = (vec![Vec3::ZERO; 4], Some(vec![Vec3::X; 4])));
    let mesh = square().with_normals(vec![Vec3::Z; 4]).unwrap().with_influences(vec![Influences::only(0); 4]).unwrap();
    let mut stage = Stage::new(4);
    let (mesh, program) = (
        stage.renderer.create_mesh(&mesh.with_morph_target(tilt).unwrap()).unwrap(),
        stage.fixed(|it: &mut FixedProgram| it.lighting = true),
    );
    stage.lights.push(edited(|light: &mut Light| light.kind = LightKind::Directional));
    let draw = stage.add(Affine3A::IDENTITY, Color::WHITE);
    (draw.mesh, draw.program, draw.is_deformed) = (mesh, program, true);
    // The target tilts them by 45 degrees, and the bone by another 15.
    let palette = [&rows(Affine3A::from_rotation_y(15_f32.to_radians()))[..], &[Vec4::X]].concat();
    posed(&mut stage, &palette).expect(2, 2, grey(0.5));
}

#[test]
fn points_and_lines_are_a_pixel_wide() {
    let mut stage = Stage::new(4);
    let ends = vec![vec3(-1.0, 0.25, 0.0), vec3(1.0, 0.25, 0.0), vec3(0.25, -0.75, 0.0)];
    for (topology, indices, color) in [(Topology::Lines, vec![0, 1], RED), (Topology::Points, vec![2], GREEN)] {
        let mesh = stage.renderer.create_mesh(&Mesh::of(topology, ends.clone(), indices).unwrap()).unwrap();
        stage.add(Affine3A::IDENTITY, color).mesh = mesh;
    }
    assert_eq!(stage.picture().sketch(), "..../RRRR/..../..G.");
}

#[test]
fn a_fragment_below_the_cutoff_leaves_neither_colour_nor_depth() {
    let mut stage = Stage::new(2);
    for (x, alpha) in [(0, 0.4), (1, 0.6)] {
        stage.add(on_pixels(2, x..x + 1, 0..2), Color { a: alpha, ..RED }).state.alpha_cutoff = 0.5;
    }
    stage.add(at_z(-0.5), BLUE);
    assert_eq!(stage.picture().sketch(), "BR/BR");
}
