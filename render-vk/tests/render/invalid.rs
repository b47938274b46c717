//! Frames that name what is not there.

use std::ops::Range;

use kulisse_resource::Image;
use kulisse_resource::render::{Region, RenderError, Renderer, Texture};

use crate::stage::*;

#[track_caller]
fn expect_invalid<T: std::fmt::Debug>(result: Result<T, RenderError>, word: &str) {
    assert!(matches!(result, Err(RenderError::Invalid(message)) if message.contains(word)), "{result:?}");
}

#[test]
fn ranges_outside_their_tables_are_refused_and_harm_nothing() {
    let mut stage = Stage::new(1);
    stage.add(at_z(0.0), RED);
    stage.add(at_z(0.0), GREEN);
    let backwards = Range { start: 1, end: 0 };
    for changed in [vec![1..3], vec![1..2, 0..1], vec![0..2, 1..2], vec![backwards.clone()]] {
        expect_invalid(stage.render(|frame| frame.instances.changed = &changed), "instances");
        expect_invalid(stage.render(|frame| frame.parameters.changed = &changed), "parameters");
        expect_invalid(stage.render(|frame| frame.regions.changed = &changed), "regions");
        expect_invalid(stage.render(|frame| frame.lights.changed = &changed), "lights");
    }
    expect_invalid(stage.render(|frame| frame.order = &[0, 2]), "missing instance");
    for range in [0..3, backwards] {
        let (mut draws, mut passes) = (stage.draws.clone(), stage.passes.clone());
        (draws[1].instances, passes[0].draws) = (range.clone(), range);
        expect_invalid(stage.render(|frame| frame.draws = &draws), "outside the order");
        expect_invalid(stage.render(|frame| frame.passes = &passes), "outside the draws");
    }
    assert_eq!(stage.picture().sketch(), "G");
}

#[test]
fn a_stale_id_never_names_what_took_its_place() {
    let mut stage = Stage::new(1);
    let texel = Image::rgba8(1, 1, vec![255; 4]).unwrap();
    let texture = stage.renderer.create_texture(&texel, &Texture::default()).unwrap();
    stage.add(at_z(0.0), RED).textures[7] = Some(texture);

    stage.renderer.free_texture(texture);
    let successor = stage.renderer.create_texture(&texel, &Texture::default()).unwrap();
    stage.renderer.free_texture(texture);
    expect_invalid(stage.render(|_| ()), "texture");
    expect_invalid(stage.renderer.update_texture(texture, &texel, &Texture::default()), "texture");
    stage.draws[0].textures[7] = Some(successor);
    assert_eq!(stage.picture().sketch(), "R");

    stage.renderer.free_mesh(stage.square);
    expect_invalid(stage.render(|_| ()), "mesh");
    expect_invalid(stage.renderer.update_mesh(stage.square, &square()), "mesh");
    stage.renderer.free_program(stage.plain);
    expect_invalid(stage.render(|_| ()), "program");
}

#[test]
fn indices_in_an_instance_are_clamped_to_the_last_row() {
    let mut stage = Stage::new(1);
    let program = stage.fixed(|fixed| (fixed.coloring, fixed.lighting, fixed.textures[0]) = (true, true, true));
    let texture = Image::rgba8(2, 1, [[0; 4], [255; 4]].concat()).unwrap();
    let texture = stage.renderer.create_texture(&texture, &Texture::default()).ok();
    let draw = stage.add(at_z(0.0), RED);
    (draw.program, draw.textures[0]) = (program, texture);
    stage.parameters.push(diffuse(GREEN));
    stage.regions.push(Region { offset: glam::Vec2::ONE, size: glam::Vec2::ZERO });
    stage.lights.push(edited(|light: &mut kulisse_resource::render::Light| light.position.z = 1.0));
    let instance = &mut stage.instances[0];
    (instance.parameters, instance.region_or_palette, instance.light) = (2, u32::MAX, 1 << 30);
    assert_eq!(stage.picture().at(0, 0), [0, 255, 0, 255]);
}
