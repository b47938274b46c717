//! Alpha tests, polygon modes, and the equations that ignore their factors.

use glam::{Affine3A, vec3};
use kulisse_resource::render::{Blend, BlendEquation, Comparison, PolygonMode, Renderer};
use kulisse_resource::{Color, Mesh};

use crate::stage::*;

#[test]
fn each_alpha_test_keeps_its_fragments_and_the_others_leave_no_depth() {
    use Comparison::*;
    let mut stage = Stage::new(8);
    let shader = stage.plain_shader();
    for (x, test) in (0..).zip([Never, Less, LessOrEqual, Greater, GreaterOrEqual, Equal, NotEqual, Always]) {
        for (y, a) in (0..).zip([0.25, 0.5, 0.75]) {
            let state = &mut stage.shade(&shader, on_pixels(8, x..x + 1, y..y + 1), Color { a, ..RED }).state;
            (state.alpha_test, state.alpha_cutoff) = (test, 0.5);
        }
    }
    stage.add(at_z(-0.5), BLUE);
    let (below, level, above) = ("BRRBBBRR", "BBRBRRBR", "BBBRRBRR");
    assert_eq!(stage.picture().sketch()[..26], [below, level, above].join("/"));
}

#[test]
fn the_minimum_and_the_maximum_ignore_their_factors() {
    let mut stage = Stage::new(2);
    let shader = stage.plain_shader();
    stage.background = Color::rgba(0.8, 0.2, 0.4, 0.6);
    for (x, equations) in
        (0..).zip([[BlendEquation::Min, BlendEquation::Max], [BlendEquation::Max, BlendEquation::Min]])
    {
        let blend = edited(|blend: &mut Blend| [blend.color.equation, blend.alpha.equation] = equations);
        stage.shade(&shader, on_pixels(2, x..x + 1, 0..2), Color::rgba(0.4, 0.6, 1.0, 0.2)).state.blend = Some(blend);
    }
    let picture = stage.picture();
    picture.expect(0, 0, Color::rgba(0.4, 0.2, 0.4, 0.6));
    picture.expect(1, 0, Color::rgba(0.8, 0.6, 1.0, 0.2));
}

#[test]
fn a_triangle_shows_its_area_its_edges_or_its_corners() {
    let mut stage = Stage::new(8);
    // In the middles of the pixels (0, 0), (0, 7) and (7, 7).
    let corners = vec![vec3(-0.875, 0.875, 0.0), vec3(-0.875, -0.875, 0.0), vec3(0.875, -0.875, 0.0)];
    let mesh = stage.renderer.create_mesh(&Mesh::new(corners, vec![0, 1, 2]).unwrap()).unwrap();
    let shader = stage.plain_shader();
    stage.shade(&shader, Affine3A::IDENTITY, RED).mesh = mesh;
    stage.add(Affine3A::IDENTITY, RED).mesh = mesh;
    for draw in 0..2 {
        stage.passes[0].draws = draw..draw + 1;
        let mut red_at = |mode, places: [(u32, u32); 2]| {
            stage.draws[draw as usize].state.polygon_mode = mode;
            let picture = stage.picture();
            places.map(|(x, y)| picture.at(x, y)[0] == 255)
        };
        let (inside, outside, edge, corner) = ((2, 5), (5, 2), (3, 7), (7, 7));
        assert_eq!(red_at(PolygonMode::Solid, [inside, outside]), [true, false]);
        assert_eq!(red_at(PolygonMode::Wireframe, [edge, inside]), [true, false]);
        assert_eq!(red_at(PolygonMode::Points, [corner, edge]), [true, false]);
    }
}

#[test]
fn an_hdr_pass_decodes_what_a_shader_gives() {
    use kulisse_resource::render::{Hdr, ToneMapping};
    let mut stage = Stage::new(1);
    let shader = stage.plain_shader();
    stage.shade(&shader, Affine3A::IDENTITY, Color::rgba(0.8, 0.02, -1.0, 0.1));
    stage.passes[0].hdr = Some(edited(|hdr: &mut Hdr| (hdr.exposure, hdr.tone_mapping) = (0.5, ToneMapping::Clamp)));
    let light = glam::vec3(crate::gltf::linear(204), 0.02 / 12.92, 0.0);
    stage.picture().expect(0, 0, crate::gltf::srgb(light / 2.0));
}
