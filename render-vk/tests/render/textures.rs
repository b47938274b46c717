//! Sampling, regions, levels and formats.

use glam::{Affine3A, Vec2, vec2, vec3};
use kulisse_resource::render::{
    Blend, Compression, Filter, Mipmaps, Region, RenderError, Renderer, Swizzle, Texture, TextureId, TextureKind, Wrap,
};
use kulisse_resource::{Color, Image, ImageLayout, PixelFormat};

use crate::stage::*;

const R: [u8; 4] = [255, 0, 0, 255];
const G: [u8; 4] = [0, 255, 0, 255];
const B: [u8; 4] = [0, 0, 255, 255];
const W: [u8; 4] = [255; 4];
const K: [u8; 4] = [0, 0, 0, 255];

fn image(width: u32, texels: &[[u8; 4]]) -> Image {
    Image::rgba8(width, texels.len() as u32 / width, texels.as_flattened().into()).unwrap()
}

fn with_levels(format: PixelFormat, width: u32, height: u32, levels: u32, data: Vec<u8>) -> Image {
    let mut layout = ImageLayout::new(format, width, height);
    layout.levels = levels;
    Image::new(layout, data).unwrap()
}

fn nearest(texture: &mut Texture) {
    let sampler = &mut texture.sampler;
    (sampler.magnify, sampler.minify, sampler.mip) = (Filter::Nearest, Filter::Nearest, Filter::Nearest);
}

/// A white square that fills the target, times an image.
fn showing(side: u32, image: &Image, edit: impl FnOnce(&mut Texture)) -> (Stage, TextureId) {
    let mut stage = Stage::new(side);
    let program = stage.fixed(|fixed| (fixed.coloring, fixed.textures) = (true, [true; 2]));
    let texture = stage.renderer.create_texture(image, &edited(edit)).unwrap();
    let draw = stage.add(Affine3A::IDENTITY, Color::WHITE);
    (draw.program, draw.textures[0]) = (program, Some(texture));
    (stage, texture)
}

#[test]
fn the_first_texel_is_top_left_and_a_region_picks_a_part() {
    let (mut stage, _) = showing(2, &image(2, &[R, G, B, W]), nearest);
    assert_eq!(stage.picture().sketch(), "RG/BW");
    stage.regions = vec![Region::default(), Region { offset: vec2(0.5, 1.0), size: vec2(0.5, -1.0) }];
    stage.instances[0].region_or_palette = 1;
    assert_eq!(stage.picture().sketch(), "WW/GG");
}

#[test]
fn each_axis_wraps_in_its_own_way() {
    let quarters = image(2, &[R, G, B, W]);
    let (mut stage, id) = showing(4, &quarters, nearest);
    stage.regions = vec![Region { offset: Vec2::ZERO, size: Vec2::splat(2.0) }];
    assert_eq!(stage.picture().sketch(), "RGGG/BWWW/BWWW/BWWW");

    let mut texture = edited(nearest);
    (texture.sampler.wrap_x, texture.sampler.wrap_y) = (Wrap::Repeat, Wrap::MirroredRepeat);
    stage.renderer.update_texture(id, &quarters, &texture).unwrap();
    assert_eq!(stage.picture().sketch(), "RGRG/BWBW/BWBW/RGRG");
}

#[test]
fn linear_filtering_mixes_neighbours() {
    let (mut stage, _) = showing(4, &image(2, &[R, B]), |_| ());
    stage.picture().expect(1, 0, Color::rgb(0.75, 0.0, 0.25));
}

#[test]
fn any_anisotropy_is_brought_within_the_limits() {
    let (mut stage, id) = showing(1, &image(1, &[R]), |_| ());
    for degree in [-1.0, f32::NAN, 2.5, f32::INFINITY] {
        let texture = edited(|texture: &mut Texture| texture.sampler.max_anisotropy = degree);
        stage.renderer.update_texture(id, &image(2, &[G; 4]), &texture).unwrap();
        stage.picture().expect(0, 0, GREEN);
    }
}

#[test]
fn colour_and_both_units_multiply_and_an_empty_unit_is_white() {
    let (mut stage, _) = showing(1, &image(1, &[[255, 102, 204, 255]]), |_| ());
    stage.parameters[0].diffuse = Color::rgb(0.6, 1.0, 1.0);
    stage.draws[0].textures[1] =
        stage.renderer.create_texture(&image(1, &[[255, 255, 51, 102]]), &Texture::default()).ok();
    stage.picture().expect(0, 0, Color::rgba(0.6, 0.4, 0.16, 0.4));
    stage.draws[0].textures[0] = None;
    stage.picture().expect(0, 0, Color::rgba(0.6, 1.0, 0.2, 0.4));
}

#[test]
fn swizzles_choose_the_channels() {
    let texel = image(1, &[[10, 20, 30, 40]]);
    let (mut stage, id) = showing(1, &texel, |_| ());
    for (swizzle, pixel) in [
        (Swizzle::Rgba, [10, 20, 30, 40]),
        (Swizzle::Rgb, [10, 20, 30, 255]),
        (Swizzle::RedGreen, [10, 20, 0, 255]),
        (Swizzle::Red, [10, 0, 0, 255]),
        (Swizzle::Luminance, [10, 10, 10, 255]),
        (Swizzle::LuminanceAlpha, [10, 10, 10, 40]),
        (Swizzle::Alpha, [0, 0, 0, 40]),
    ] {
        stage.renderer.update_texture(id, &texel, &edited(|texture: &mut Texture| texture.swizzle = swizzle)).unwrap();
        assert_eq!(stage.picture().at(0, 0), pixel, "{swizzle:?}");
    }
}

#[test]
fn the_smallest_level_is_stored_generated_or_absent() {
    let ring = with_levels(PixelFormat::Rgba8, 3, 3, 2, [K, K, K, K, W, K, K, K, K, G].concat());
    let (mut stage, id) = showing(1, &ring, |_| ());
    let generated = |gamma_correct, keep_stored| Mipmaps::Generated { gamma_correct, keep_stored };
    for (mipmaps, color) in [
        (Mipmaps::None, Color::WHITE),
        (Mipmaps::Stored, GREEN),
        (generated(false, true), GREEN),
        (generated(false, false), grey(1.0 / 9.0)),
        // A ninth of the light, as sRGB.
        (generated(true, false), grey(0.367)),
    ] {
        let mut texture = edited(nearest);
        texture.mipmaps = mipmaps;
        stage.renderer.update_texture(id, &ring, &texture).unwrap();
        stage.picture().expect(0, 0, color);
    }
}

#[test]
fn generated_levels_average_a_long_image_to_its_end() {
    let (mut stage, _) = showing(1, &image(8, &[[R; 8], [B, B, B, B, K, K, K, K]].concat()), nearest);
    stage.picture().expect(0, 0, Color::rgb(0.5, 0.0, 0.25));
}

/// Draws the texture over white at many sizes, where nothing may show, and then over black, where it must.
fn expect_no_rim(stage: &mut Stage) {
    stage.draws[0].state.blend = Some(Blend::default());
    stage.background = Color::WHITE;
    for scale in [1.0, 0.6, 0.37, 0.21, 0.13, 0.09, 0.05] {
        stage.instances[0] = kulisse_resource::render::Instance::new(Affine3A::from_scale(vec3(scale, scale, 1.0)));
        let darkest = stage.picture().pixels().iter().map(|pixel| pixel[0]).min().unwrap();
        assert!(darkest >= 254, "a pixel is {darkest} at the scale {scale}");
    }
    stage.background = Color::BLACK;
    assert!(stage.picture().pixels().iter().any(|pixel| pixel[0] > 100));
}

#[test]
fn a_white_disc_on_transparent_black_has_no_dark_rim() {
    let is_inside = |index: u32| vec2((index % 37) as f32, (index / 37) as f32).distance(vec2(16.0, 19.0)) < 10.0;
    let disc: Vec<_> = (0..37 * 37).map(|index| if is_inside(index) { W } else { [0; 4] }).collect();
    for mipmaps in [Texture::default().mipmaps, Mipmaps::None] {
        expect_no_rim(&mut showing(96, &image(37, &disc), |texture| texture.mipmaps = mipmaps).0);
    }
}

#[test]
fn the_holes_of_bc1_have_no_dark_rim() {
    // Two equal ends, both white, make index 3 transparent: here all around the middle four texels.
    let block = vec![0xff, 0xff, 0xff, 0xff, 0xff, 0xc3, 0xc3, 0xff];
    expect_no_rim(&mut showing(96, &with_levels(PixelFormat::Bc1Rgba, 4, 4, 1, block), |_| ()).0);
}

fn bc1_of_10_by_6() -> Image {
    let (red, green, blue, white) = (0xf800_u64, 0x07e0, 0x001f, 0xffff);
    let blocks = [red, green, blue, white, red, green, blue, white, red, green];
    with_levels(PixelFormat::Bc1Rgb, 10, 6, 4, blocks.map(u64::to_le_bytes).concat())
}

#[test]
fn blocks_that_overhang_keep_the_true_size_in_each_level() {
    let (mut stage, _) = showing(1, &bc1_of_10_by_6(), nearest);
    let mut sketch = |width, height| {
        stage.renderer.resize(glam::UVec2::new(width, height)).unwrap();
        stage.picture().sketch()
    };
    assert_eq!(sketch(10, 6), "RRRRGGGGBB/RRRRGGGGBB/RRRRGGGGBB/RRRRGGGGBB/WWWWRRRRGG/WWWWRRRRGG");
    assert_eq!(sketch(5, 3), "BBBBW/BBBBW/BBBBW");
    assert_eq!(sketch(2, 2), "RR/RR");
    assert_eq!(sketch(1, 1), "G");
}

#[test]
fn what_the_device_cannot_sample_is_refused_by_name() {
    let mut stage = Stage::with_options(1, |options| options.without = vec![Compression::Bc]);
    assert!(!stage.renderer.capabilities().has(Compression::Bc));
    let too_wide = stage.renderer.capabilities().max_texture_side + 1;
    for (image, word) in
        [(bc1_of_10_by_6(), "BC1_RGB".into()), (image(too_wide, &vec![W; too_wide as usize]), format!("{too_wide}x1"))]
    {
        let result = stage.renderer.create_texture(&image, &Texture::default());
        assert!(matches!(&result, Err(RenderError::Unsupported(message)) if message.contains(&word)), "{result:?}");
    }
}

#[test]
fn a_cube_map_is_read_along_the_way_from_the_meshs_origin_in_either_unit() {
    let colors = [R, G, B, W, K, [255, 255, 0, 255]];
    let faces = colors.map(|color| image(2, &[color; 4]));
    let cube = Image::cube(faces.each_ref()).unwrap();
    let (mut stage, _) = showing(8, &cube, |texture| texture.kind = TextureKind::Cube);
    for _ in 0..2 {
        // The square lies in XY, so its right, left, top and bottom quarters look along +X, -X, +Y and -Y.
        let picture = stage.picture();
        assert_eq!([(7, 4), (0, 4), (4, 0), (4, 7)].map(|(x, y)| picture.at(x, y)), [R, G, B, W]);
        stage.draws[0].textures.swap(0, 1);
    }
    let texture = edited(|texture: &mut Texture| texture.kind = TextureKind::Cube);
    assert!(matches!(stage.renderer.create_texture(&faces[0], &texture), Err(RenderError::Unsupported(_))));
}

#[test]
fn a_distance_field_has_an_edge_one_pixel_wide_however_it_is_enlarged() {
    // The outline runs down between texels 1 and 2 of four, and a texel's centre is half a texel from it.
    let alpha = |texels: f32| [255, 255, 255, ((0.5 + texels / TextureKind::FIELD_RANGE) * 255.0).round() as u8];
    let field = image(4, &[-1.5, -0.5, 0.5, 1.5].map(alpha).repeat(4));
    let (mut stage, _) = showing(16, &field, |texture| texture.kind = TextureKind::DistanceField);
    stage.draws[0].state.blend = Some(Blend::default());
    let picture = stage.picture();
    let reds = [6, 7, 8, 9].map(|x| picture.at(x, 8)[0]);
    // A driver may filter in eight bits, and one step of those is a quarter of a pixel here.
    assert!(reds[0] == 0 && reds[1] <= 64 && reds[2] >= 191 && reds[3] == 255, "{reds:?}");
}

#[test]
fn a_tint_multiplies_the_colour_with_and_without_colouring() {
    let (mut stage, _) = showing(1, &image(1, &[[255, 255, 102, 255]]), nearest);
    stage.instances[0].tint = [51, 255, 255, 255];
    assert_eq!(stage.picture().at(0, 0), [51, 255, 102, 255]);
    stage.draws[0].program = stage.fixed(|_| {});
    assert_eq!(stage.picture().at(0, 0), [51, 255, 255, 255]);
}
