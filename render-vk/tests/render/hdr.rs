//! Passes that are drawn into floats and tone-mapped.

use glam::{Affine3A, UVec2, Vec3, vec3};
use kulisse_resource::Color;
use kulisse_resource::render::{
    Blend, BlendFactor, Hdr, Program, Renderer, Sampler, Target, TargetFormat, ToneMapping,
};

use crate::gltf::{linear, srgb};
use crate::stage::*;

fn clamped() -> Option<Hdr> {
    Some(edited(|hdr: &mut Hdr| hdr.tone_mapping = ToneMapping::Clamp))
}

impl Stage {
    /// Adds a square that gives off this light.
    fn add_glow(&mut self, world: Affine3A, light: Color) -> &mut kulisse_resource::render::Draw {
        let program = self.renderer.create_program(&Program::Unlit).unwrap();
        let draw = self.add(world, light);
        draw.program = program;
        draw
    }
}

/// Khronos PBR Neutral, case by case as its specification has it.
fn neutral(light: Vec3) -> Vec3 {
    let (fresnel, start, desaturation) = (0.04, 0.76, 0.15);
    let least = light.min_element();
    let offset = if least <= 2.0 * fresnel { least - least * least / (4.0 * fresnel) } else { fresnel };
    let peak = (light - offset).max_element();
    if peak <= start {
        return light - offset;
    }
    let new_peak = 1.0 - (1.0 - start) * (1.0 - start) / (peak + 1.0 - 2.0 * start);
    let kept = 1.0 / (desaturation * (peak - new_peak) + 1.0);
    (light - offset) * new_peak / peak * kept + new_peak * (1.0 - kept)
}

#[test]
fn exposed_light_follows_the_neutral_curve() {
    let mut stage = Stage::new(1);
    stage.add_glow(Affine3A::IDENTITY, Color::WHITE);
    for light in
        [vec3(0.02, 0.03, 0.5), vec3(0.5, 0.3, 0.1), vec3(1.0, 0.0, 0.0), vec3(9.0, 3.0, 0.5), Vec3::splat(900.0)]
    {
        stage.parameters[0].diffuse = Color::rgb(light.x, light.y, light.z);
        for exposure in [1.0, 0.125, 3.0] {
            stage.passes[0].hdr = Some(edited(|hdr: &mut Hdr| hdr.exposure = exposure));
            stage.picture().expect(0, 0, srgb(neutral(light * exposure)));
        }
    }
}

#[test]
fn stored_values_are_decoded_and_so_survive_an_exposure_of_one() {
    let mut stage = Stage::new(16);
    for value in 0..256 {
        let (x, y) = (value % 16, value / 16);
        stage.add(on_pixels(16, x..x + 1, y..y + 1), Color { a: 0.3, ..grey(value as f32 / 255.0) });
    }
    (stage.background, stage.passes[0].hdr) = (BLUE, clamped());
    assert!(stage.picture().pixels().iter().copied().eq((0..=255).map(|value| [value, value, value, 255])));
    stage.passes[0].hdr.as_mut().unwrap().exposure = 0.5;
    stage.picture().expect(8, 12, srgb(Vec3::splat(linear(200) / 2.0)));
}

#[test]
fn light_is_blended_and_added_before_it_is_encoded() {
    let mut stage = Stage::new(1);
    stage.passes[0].hdr = clamped();
    stage.add_glow(at_z(-0.5), Color::rgb(2.0, 0.0, 0.0));
    stage.add_glow(at_z(0.0), Color::rgba(0.0, 0.4, 0.0, 0.75)).state.blend = Some(Blend::default());
    stage.add(at_z(0.5), grey(0.4)).state.blend =
        Some(edited(|blend: &mut Blend| blend.color.destination = BlendFactor::One));
    stage.picture().expect(0, 0, srgb(vec3(0.5, 0.3, 0.0) + linear(102)));
}

#[test]
fn what_lies_under_and_over_an_hdr_pass_keeps_its_values() {
    for samples in [1, 4] {
        let mut stage = Stage::with_options(4, |options| options.samples = samples);
        stage.add(on_pixels(4, 0..2, 0..4) * at_z(-0.5), RED);
        stage.add(on_pixels(4, 0..1, 1..2) * at_z(0.5), BLUE);
        let pass = stage.add_pass();
        (pass.hdr, pass.scissor) = (Some(Hdr::default()), rect(0, 0, 3, 4));
        stage.add_glow(on_pixels(4, 0..4, 1..3), grey(500.0));
        stage.add_pass();
        // The depth is shared, so one of these is hidden.
        stage.add(on_pixels(4, 1..2, 2..4) * at_z(0.25), GREEN);
        stage.add(on_pixels(4, 2..3, 2..4) * at_z(-0.25), GREEN);
        assert_eq!(stage.picture().sketch(), "RR../BWW./WGW./RGG.");
    }
}

#[test]
fn a_clear_colour_is_shown_as_it_is_and_half_covered_pixels_mix_light() {
    let mut stage = Stage::with_options(2, |options| options.samples = 4);
    (stage.passes[0].hdr, stage.passes[0].clear_color) = (clamped(), Some(grey(0.4)));
    stage.passes[0].hdr.as_mut().unwrap().exposure = 2.0;
    stage.add_glow(on_pixels(4, 0..1, 0..4), Color::rgb(0.4, 0.0, 0.0));
    let picture = stage.picture();
    assert_eq!(picture.at(1, 0), [102, 102, 102, 255]);
    picture.expect(0, 0, srgb(Vec3::X * 0.4 + linear(102) / 2.0));

    // Without a clear colour that holds over black and over white.
    stage.passes[0].clear_color = None;
    stage.parameters[0].diffuse = grey(0.1);
    for (background, under) in [(Color::BLACK, 0.0), (Color::WHITE, 1.0)] {
        stage.background = background;
        stage.picture().expect(0, 0, srgb(Vec3::splat(0.1 + under / 2.0)));
    }
}

#[test]
fn a_target_is_tone_mapped_too() {
    let mut stage = Stage::new(2);
    let texture = stage.renderer.create_target(UVec2::new(5, 3), TargetFormat::Rgba8, &Sampler::default()).unwrap();
    let pass = &mut stage.passes[0];
    (pass.target, pass.hdr) =
        (Some(edited(|target: &mut Target| target.colors[0] = Some(texture))), Some(Hdr::default()));
    stage.add_glow(Affine3A::IDENTITY, Color::rgb(3.0, 1.0, 0.2));
    stage.add_pass();
    let textured = stage.fixed(|fixed| fixed.textures[0] = true);
    let draw = stage.add(Affine3A::IDENTITY, Color::WHITE);
    (draw.program, draw.textures[0]) = (textured, Some(texture));
    stage.picture().expect(1, 1, srgb(neutral(vec3(3.0, 1.0, 0.2))));
}

#[test]
fn bloom_spreads_the_light_above_its_threshold_evenly_and_keeps_its_energy() {
    let mut stage = Stage::new(128);
    stage.passes[0].hdr = clamped();
    stage.add_glow(on_pixels(128, 60..68, 60..68), Color::rgb(0.9, 0.0, 0.0));
    let plain = stage.picture();
    stage.passes[0].hdr.as_mut().unwrap().bloom = 0.5;
    assert_eq!(stage.picture().pixels(), plain.pixels());

    stage.passes[0].hdr.as_mut().unwrap().bloom_threshold = 0.1;
    let picture = stage.picture();
    let energy: f32 = picture.pixels().iter().map(|pixel| linear(pixel[0])).sum();
    assert!((energy / (64.0 * 0.9) - 1.0).abs() < 0.03, "{energy}");
    let halo = [69, 72, 78, 88].map(|x| picture.at(x, 64)[0]);
    assert!(halo.is_sorted_by(|near, far| near > far) && halo[3] > 0, "{halo:?}");
    for (x, y) in [(55, 64), (64, 72), (63, 55)] {
        assert!(picture.at(x, y)[0].abs_diff(halo[1]) <= 1);
    }
}

#[test]
fn light_that_is_no_number_stays_in_its_pixel() {
    let mut stage = Stage::new(32);
    stage.passes[0].hdr = Some(edited(|hdr: &mut Hdr| hdr.bloom = 0.2));
    stage.add_glow(Affine3A::IDENTITY, grey(0.5));
    stage.add_glow(on_pixels(32, 3..4, 3..4), grey(f32::NAN));
    let picture = stage.picture();
    picture.expect(3, 3, Color::BLACK);
    picture.expect(4, 3, srgb(neutral(Vec3::splat(0.5))));
}

#[test]
fn the_floats_go_with_the_last_pass_that_needs_them() {
    let mut stage = Stage::new(256);
    stage.add(Affine3A::IDENTITY, RED);
    let mut bytes_with = |hdr| {
        stage.passes[0].hdr = hdr;
        (0..3).for_each(|_| _ = stage.picture());
        stage.renderer.allocated_bytes()
    };
    let before = bytes_with(None);
    assert!(bytes_with(Some(Hdr::default())) >= before + 256 * 256 * 8);
    assert_eq!(bytes_with(None), before);
}

#[test]
fn a_blend_that_replaces_hides_the_clear_colour_whatever_its_alpha() {
    let replacing =
        edited(|it: &mut Blend| (it.color.source, it.color.destination) = (BlendFactor::One, BlendFactor::Zero));
    let (mut stage, glass) = (Stage::new(2), Color::rgba(1.0, 0.0, 0.0, 0.25));
    (stage.passes[0].hdr, stage.background) = (clamped(), BLUE);
    stage.add(on_pixels(2, 0..1, 0..2), glass).state.blend = Some(replacing);
    stage.add_glow(on_pixels(2, 1..2, 0..2), glass).state.blend = Some(replacing);
    let picture = stage.picture();
    (0..2).for_each(|x| picture.expect(x, 0, Color::rgb(1.0, 0.0, 0.0)));
}
