//! Passes that draw into textures.

use glam::{Affine3A, UVec2, Vec3};
use kulisse_resource::render::{
    Blend, BlendFactor, Instance, RenderError, Renderer, Sampler, Target, TargetFormat as Format, Texture, TextureId,
};
use kulisse_resource::{Color, Image, MorphTarget};

use super::{Shader, VERTEX, giving};
use crate::stage::*;

fn texture(stage: &mut Stage, side: u32, format: Format) -> Option<TextureId> {
    Some(stage.renderer.create_target(UVec2::splat(side), format, &Sampler::default()).unwrap())
}

fn target(colors: &[Option<TextureId>], depth: Option<TextureId>) -> Option<Target> {
    Some(edited(|target: &mut Target| {
        target.colors[..colors.len()].copy_from_slice(colors);
        target.depth = depth;
    }))
}

/// Shows unit 0 times its `color`.
fn viewer(stage: &mut Stage) -> Shader {
    let texture = "@group(1) @binding(0) var image: texture_2d<f32>;";
    stage.compile(&[VERTEX, texture, &giving("textureSample(image, sampling, value.xy) * color")])
}

/// Adds a pass that shows textures side by side.
fn show(stage: &mut Stage, textures: &[Option<TextureId>], factor: Color) {
    let (shader, side) = (viewer(stage), textures.len() as u32);
    stage.add_pass();
    for (x, &texture) in (0..).zip(textures) {
        stage.shade(&shader, on_pixels(side, x..x + 1, 0..side), factor).textures[0] = texture;
    }
}

impl Stage {
    /// Makes the picture red by way of a texture, a shader and a pose.
    pub(crate) fn shade_through_a_texture(&mut self) {
        let (color, shader) = (texture(self, 2, Format::Rgba8), self.plain_shader());
        let morph = edited(|it: &mut MorphTarget| it.positions = vec![Vec3::ZERO; 4]);
        let mesh = self.renderer.create_mesh(&square().with_morph_target(morph).unwrap()).unwrap();
        self.passes[0].target = target(&[color], None);
        let draw = self.shade(&shader, Affine3A::IDENTITY, RED);
        (draw.mesh, draw.is_deformed) = (mesh, true);
        show(self, &[color], Color::WHITE);
    }
}

#[test]
fn what_is_drawn_into_a_texture_is_upright_and_has_the_same_front_faces() {
    let mut stage = Stage::new(2);
    let (color, shader) = (texture(&mut stage, 2, Format::Rgba8), stage.plain_shader());
    (stage.passes[0].target, stage.passes[0].clear_color) = (target(&[color], None), Some(BLUE));
    stage.add(on_pixels(2, 0..1, 0..1), RED);
    // Without a depth texture, what lies behind is drawn all the same.
    stage.add(at_z(0.5) * on_pixels(2, 1..2, 0..1), RED);
    stage.shade(&shader, on_pixels(2, 1..2, 0..1), GREEN);
    show(&mut stage, &[color], Color::WHITE);
    assert_eq!(stage.picture().sketch(), "RG/BB");

    let program = stage.fixed(|fixed| fixed.textures[0] = true);
    stage.draws[3].program = program;
    stage.instances[3] = Instance::new(Affine3A::IDENTITY);
    assert_eq!(stage.picture().sketch(), "RG/BB");
}

#[test]
fn each_output_goes_to_its_texture_and_the_others_stay() {
    let mut stage = Stage::new(4);
    let colors =
        [Format::Rgba8, Format::Rgba16Float, Format::Rgba8, Format::Rgba8].map(|it| texture(&mut stage, 1, it));
    let shader = stage.compile(&[
        VERTEX,
        "struct Colors { @location(0) a: vec4f, @location(1) b: vec4f, @location(3) d: vec4f }
         @fragment fn fragment() -> Colors { return Colors(color, color.brga, color.gbra); }",
    ]);
    (stage.passes[0].target, stage.passes[0].clear_color) = (target(&colors, None), Some(Color::WHITE));
    stage.shade(&shader, Affine3A::IDENTITY, RED);
    show(&mut stage, &colors, Color::WHITE);
    assert_eq!(stage.picture().sketch()[..4], *"RGWB");

    // Outputs without a texture are dropped, in a hole as at the end.
    stage.passes[0].target = target(&[None, colors[2]], None);
    assert_eq!(stage.picture().sketch()[..4], *"RGGB");
    stage.passes[0].target = None;
    assert_eq!(stage.picture().sketch()[..4], *"RGGB");
    (stage.passes[0].target, stage.draws[0].program) = (target(&[None, colors[1]], None), stage.plain);
    assert_eq!(stage.picture().sketch()[..4], *"RWGB");
}

#[test]
fn textures_begin_empty_and_keep_what_they_hold_from_frame_to_frame() {
    let mut stage = Stage::new(2);
    let colors = [Format::Rgba8, Format::Rgba16Float].map(|format| texture(&mut stage, 1, format));
    let add = edited(|it: &mut Blend| (it.color.source, it.color.destination) = (BlendFactor::One, BlendFactor::One));
    for color in colors {
        stage.add_pass().target = target(&[color], None);
        stage.add(Affine3A::IDENTITY, Color::rgba(0.4, 0.2, 0.0, 0.0)).state.blend = Some(add);
    }
    show(&mut stage, &colors, grey(0.5));
    for _ in 0..3 {
        stage.render(|_| ()).unwrap();
    }
    // Only floats go beyond 1.
    let picture = stage.picture();
    picture.expect(0, 0, Color::rgba(0.5, 0.4, 0.0, 0.0));
    picture.expect(1, 0, Color::rgba(0.8, 0.4, 0.0, 0.0));
}

#[test]
fn depth_is_tested_read_as_red_and_compared() {
    let mut stage = Stage::new(2);
    let (depth, plain) = (texture(&mut stage, 2, Format::Depth), stage.plain_shader());
    stage.passes[0].target = target(&[], depth);
    stage.add(at_z(0.6) * on_pixels(2, 0..1, 0..1), RED);
    stage.shade(&plain, at_z(-0.2) * on_pixels(2, 0..2, 0..1), RED);
    show(&mut stage, &[depth], RED);
    let picture = stage.picture();
    for (x, y, depth) in [(0, 0, 0.2), (1, 0, 0.6), (0, 1, 1.0)] {
        picture.expect(x, y, Color::rgb(depth, 0.0, 0.0));
    }

    let comparing = stage.compile(&[
        VERTEX,
        "@group(1) @binding(0) var depths: texture_depth_2d; @group(2) @binding(1) var nearer: sampler_comparison;",
        &giving("color * textureSampleCompare(depths, nearer, value.xy, 0.4)"),
    ]);
    stage.shade(&comparing, Affine3A::IDENTITY, GREEN).textures[0] = depth;
    assert_eq!(stage.picture().sketch(), ".G/GG");
    // Nothing is in the shadow of what holds no depth.
    stage.draws[3].textures[0] = texture(&mut stage, 2, Format::Rgba8);
    assert_eq!(stage.picture().sketch(), "GG/GG");
}

#[test]
fn the_picture_keeps_its_colour_and_depth_while_a_texture_is_drawn() {
    let mut stage = Stage::new(2);
    let (color, depth) = (texture(&mut stage, 8, Format::Rgba8), texture(&mut stage, 8, Format::Depth));
    stage.add(at_z(0.5) * on_pixels(2, 0..1, 0..2), RED);
    let pass = stage.add_pass();
    (pass.target, pass.clear_color, pass.clear_depth) = (target(&[color], depth), Some(BLUE), Some(1.0));
    stage.add(at_z(0.9), GREEN);
    let pass = stage.add_pass();
    (pass.target, pass.scissor) = (target(&[color], depth), rect(0, 4, 100, 100));
    (pass.clear_color, pass.clear_depth) = (Some(BLUE), Some(0.0));
    stage.add(at_z(0.95), Color::WHITE).scissor = rect(0, 4, 8, 4);
    show(&mut stage, &[color], Color::WHITE);
    assert_eq!(stage.picture().sketch(), "RG/RB");

    stage.background = RED;
    stage.passes = stage.passes[1..3].into();
    assert_eq!(stage.picture().sketch(), "RR/RR");
}

#[test]
fn a_texture_reads_as_white_while_it_is_drawn_into_and_may_be_freed_in_flight() {
    let mut stage = Stage::new(1);
    let (color, shader) = (texture(&mut stage, 1, Format::Rgba8), viewer(&mut stage));
    stage.passes[0].target = target(&[color], None);
    stage.shade(&shader, Affine3A::IDENTITY, GREEN).textures[0] = color;
    show(&mut stage, &[color], Color::WHITE);
    stage.render(|_| ()).unwrap();
    let never_drawn = texture(&mut stage, 1, Format::Depth);
    [color, never_drawn].into_iter().flatten().for_each(|id| stage.renderer.free_texture(id));
    assert_eq!(stage.read().sketch(), "G");
}

#[test]
fn targets_that_cannot_be_drawn_into_are_refused() {
    let mut stage = Stage::new(1);
    let [small, large, depth] =
        [(1, Format::Rgba8), (2, Format::Rgba8), (1, Format::Depth)].map(|(side, it)| texture(&mut stage, side, it));
    let uploaded = stage.renderer.create_texture(&Image::rgba8(1, 1, vec![0; 4]).unwrap(), &Texture::default()).ok();
    for (target, word) in [
        (target(&[], None), "no texture"),
        (target(&[uploaded], None), "uploaded"),
        (target(&[small, large], None), "size"),
        (target(&[small, small], None), "twice"),
        (target(&[depth], None), "depth"),
        (target(&[], small), "depth"),
    ] {
        stage.passes[0].target = target;
        assert!(matches!(stage.render(|_| ()), Err(RenderError::Invalid(fault)) if fault.contains(word)), "{word}");
    }
    let mut create = |x| stage.renderer.create_target(UVec2::new(x, 1), Format::Rgba8, &Sampler::default());
    assert!(matches!(create(0), Err(RenderError::Invalid(_))));
    assert!(matches!(create(1 << 30), Err(RenderError::Unsupported(_))));
}
