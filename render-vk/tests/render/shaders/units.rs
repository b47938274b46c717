//! The shapes of textures, borders and sRGB.

use glam::Affine3A;
use kulisse_resource::render::{Border, Mipmaps, Renderer, Swizzle, Texture, TextureId, TextureKind, Wrap};
use kulisse_resource::{Color, Image, ImageLayout, PixelFormat};

use super::{Shader, VERTEX, giving};
use crate::stage::*;

/// Texels of 1x1 pictures, which `edit` arranges.
fn stack(texels: &[[u8; 4]], edit: impl FnOnce(&mut ImageLayout)) -> Image {
    let mut layout = ImageLayout::new(PixelFormat::Rgba8, 1, 1);
    edit(&mut layout);
    Image::new(layout, texels.as_flattened().into()).unwrap()
}

fn upload(stage: &mut Stage, image: &Image, edit: impl FnOnce(&mut Texture)) -> Option<TextureId> {
    Some(stage.renderer.create_texture(image, &edited(edit)).unwrap())
}

/// Samples unit 0 at a place that follows from `color`.
fn sampling(stage: &mut Stage, kind: &str, place: &str) -> Shader {
    let texture = format!("@group(1) @binding(0) var image: texture_{kind}<f32>;");
    stage.compile(&[VERTEX, &texture, &giving(&format!("textureSample(image, sampling, {place})"))])
}

const TEXELS: [[u8; 4]; 3] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]];

#[test]
fn each_shape_reads_its_own_kind_of_texture_and_any_other_as_white() {
    let mut stage = Stage::new(5);
    let ([red, green, blue], black) = (TEXELS, [0, 0, 0, 255]);
    let images = [
        (TextureKind::Flat, stack(&[red], |_| ())),
        (TextureKind::Cube, stack(&[black, black, black, black, green, black], |it| it.faces = 6)),
        (TextureKind::Volume, stack(&[black, black, blue, black], |it| it.depth = 4)),
        (TextureKind::Array, stack(&[black, black, red], |it| it.layers = 3)),
    ];
    let textures = images.map(|(kind, image)| upload(&mut stage, &image, |it| it.kind = kind));
    let shapes = [("2d", "color.xy"), ("cube", "color.xyz"), ("3d", "color.xyz"), ("2d_array", "color.xy, 2")];
    for (y, (kind, place)) in (0..).zip(shapes) {
        let shader = sampling(&mut stage, kind, place);
        for (x, texture) in (0..).zip(textures.into_iter().chain([None])) {
            stage.shade(&shader, on_pixels(5, x..x + 1, y..y + 1), Color::rgb(0.0, 0.0, 0.625)).textures[0] = texture;
        }
    }
    let program = stage.fixed(|fixed| fixed.textures[0] = true);
    for x in 2..4 {
        let draw = stage.add(on_pixels(5, x..x + 1, 4..5), RED);
        (draw.program, draw.textures[0]) = (program, textures[x as usize]);
    }
    assert_eq!(stage.picture().sketch(), "RWWWW/WGWWW/WWBWW/WWWRW/..WW.");
}

#[test]
fn all_eight_units_are_read_and_the_vertex_stage_may_read_too() {
    let mut stage = Stage::new(1);
    let declare = |unit| format!("@group(1) @binding({unit}) var t{unit}: texture_2d<f32>;");
    let read = |unit| format!("+ textureSample(t{unit}, sampling, vec2f()) * {}", 1 << (unit - 1));
    let vertex = "@vertex fn vertex(@location(0) position: vec4f) -> Corner {
        return Corner(place * position, textureSampleLevel(t0, sampling, vec2f(), 0));
    }";
    let sum = format!("value {}", String::from_iter((1..8).map(read)));
    let shader = stage.compile(&[&String::from_iter((0..8).map(declare)), vertex, &giving(&sum)]);
    let texels = [[0, 200, 0, 255], [1, 0, 0, 255], [0, 0, 1, 255]];
    let [first, odd, even] = texels.map(|texel| upload(&mut stage, &stack(&[texel], |_| ()), |_| ()));
    stage.shade(&shader, Affine3A::IDENTITY, RED).textures = [first, odd, even, odd, even, odd, even, odd];
    assert_eq!(stage.picture().at(0, 0), [1 + 4 + 16 + 64, 200, 2 + 8 + 32, 255]);
}

#[test]
fn a_volume_wraps_in_depth_and_keeps_its_levels() {
    let mut stage = Stage::new(3);
    let (image, shader) = (stack(&TEXELS, |it| (it.depth, it.levels) = (2, 2)), "color.xyz, color.w");
    let texture = "@group(1) @binding(0) var image: texture_3d<f32>;";
    let shader = stage.compile(&[VERTEX, texture, &giving(&format!("textureSampleLevel(image, sampling, {shader})"))]);
    for (x, (wrap, level)) in (0..).zip([(Wrap::Repeat, 0.0), (Wrap::ClampToEdge, 0.0), (Wrap::Repeat, 1.0)]) {
        let texture = upload(&mut stage, &image, |it| (it.kind, it.sampler.wrap_z) = (TextureKind::Volume, wrap));
        stage.shade(&shader, on_pixels(3, x..x + 1, 0..3), Color::rgba(0.5, 0.5, 1.25, level)).textures[0] = texture;
    }
    assert_eq!(stage.picture().sketch()[..3], *"RGB");
}

#[test]
fn the_border_lies_around_the_image() {
    let mut stage = Stage::new(4);
    let shader = sampling(&mut stage, "2d", "color.xy");
    let cases = [
        (Border::Transparent, Swizzle::Rgba, [0; 4]),
        (Border::Black, Swizzle::Rgba, [0, 0, 0, 255]),
        (Border::Black, Swizzle::Rgb, [0, 0, 0, 255]),
        (Border::White, Swizzle::Rgba, [255; 4]),
    ];
    stage.background = BLUE;
    for (x, (border, swizzle, _)) in (0..).zip(cases) {
        let texture = upload(&mut stage, &stack(&TEXELS[..1], |_| ()), |it| {
            (it.sampler.wrap_x, it.sampler.border, it.swizzle) = (Wrap::ClampToBorder, border, swizzle);
        });
        for (y, u) in (0..).zip([2.0, 0.5]) {
            stage.shade(&shader, on_pixels(4, x..x + 1, y..y + 1), Color::rgb(u, 2.0, 0.0)).textures[0] = texture;
        }
    }
    let picture = stage.picture();
    assert_eq!(picture.pixels()[..4], cases.map(|(.., border)| border));
    assert_eq!(picture.pixels()[4..8], [TEXELS[0]; 4]);
}

#[test]
fn srgb_is_decoded_on_request_but_never_in_alpha() {
    let mut stage = Stage::new(2);
    let shader = sampling(&mut stage, "2d", "color.xy");
    for (x, decodes) in (0..).zip([false, true]) {
        let texture = upload(&mut stage, &stack(&[[188; 4]], |_| ()), |it| it.decodes_srgb = decodes);
        stage.shade(&shader, on_pixels(2, x..x + 1, 0..2), RED).textures[0] = texture;
    }
    let (picture, stored) = (stage.picture(), 188.0 / 255.0);
    let light = f32::powf((stored + 0.055) / 1.055, 2.4);
    picture.expect(0, 0, Color { a: stored, ..grey(stored) });
    picture.expect(1, 0, Color { a: stored, ..grey(light) });
}

#[test]
fn a_bias_picks_a_smaller_level() {
    let mut stage = Stage::new(4);
    let texels = [[TEXELS[0]; 16].as_slice(), &[TEXELS[1]; 4], &[TEXELS[2]]].concat();
    let image = stack(&texels, |it| (it.width, it.height, it.levels) = (4, 4, 3));
    let shader = sampling(&mut stage, "2d", "value.xy");
    stage.shade(&shader, Affine3A::IDENTITY, RED);
    for (bias, color) in [(-1.0, RED), (1.0, GREEN), (100.0, BLUE)] {
        stage.draws[0].textures[0] =
            upload(&mut stage, &image, |it| (it.mipmaps, it.sampler.level_bias) = (Mipmaps::Stored, bias));
        stage.picture().expect(1, 1, color);
    }
}
