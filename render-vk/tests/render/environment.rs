//! Image-based light, against the physics that it stands for.

use std::f32::consts::{PI, TAU};
use std::fs;

use glam::{Affine3A, Mat4, Quat, Vec2, Vec3, Vec4, vec3};
use kulisse_render_vk::CacheLocation;
use kulisse_resource::render::{
    Camera, Environment, Hdr, Program, RenderError, Renderer, Texture, TextureId, TextureKind, ToneMapping,
};
use kulisse_resource::{Color, Image, ImageLayout, Mesh, PixelFormat};

use crate::stage::*;

const AXES: [Vec3; 6] = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z];

/// The middle of each texel of a panorama, and its solid angle.
fn directions(width: u32) -> impl Iterator<Item = (Vec3, f32)> {
    (0..width * width / 2).map(move |index| {
        let step = TAU / width as f32;
        let (east, south) = (((index % width) as f32 + 0.5) * step - PI, ((index / width) as f32 + 0.5) * step);
        (vec3(east.sin() * south.sin(), south.cos(), -east.cos() * south.sin()), south.sin() * step * step)
    })
}

fn panorama(width: u32, light: impl Fn(Vec3) -> Vec3) -> Image {
    let layout = ImageLayout::new(PixelFormat::Rgba16Float, width, width / 2);
    Image::from_floats(layout, directions(width).map(|(direction, _)| light(direction).extend(1.0))).unwrap()
}

/// By the table of faces in Vulkan's specification.
fn cube(side: u32, light: impl Fn(Vec3) -> Vec3) -> Image {
    let mut layout = ImageLayout::new(PixelFormat::Rgba16Float, side, side);
    layout.faces = 6;
    let texel = |index: u32| {
        let [s, t] = [index % side, index / side % side].map(|it| (it as f32 + 0.5) / side as f32 * 2.0 - 1.0);
        let faces = [[1.0, -t, -s], [-1.0, -t, s], [s, 1.0, t], [s, -1.0, -t], [s, -t, 1.0], [-s, -t, -1.0]];
        light(Vec3::from(faces[(index / side / side) as usize]).normalize()).extend(1.0)
    };
    Image::from_floats(layout, (0..6 * side * side).map(texel)).unwrap()
}

fn gradient(direction: Vec3) -> Vec3 {
    direction * 0.4 + 0.5
}

fn sphere() -> Mesh {
    let point = |index: u32| {
        let (around, down) = ((index % 33) as f32 * TAU / 32.0, (index / 33) as f32 * PI / 16.0);
        vec3(around.sin() * down.sin(), down.cos(), around.cos() * down.sin())
    };
    let points: Vec<_> = (0..33 * 17).map(point).collect();
    let corners = (0..33 * 16).filter(|index| index % 33 < 32).flat_map(|top| [0, 33, 1, 1, 33, 34].map(|it| top + it));
    Mesh::new(points.clone(), corners.collect()).unwrap().with_normals(points).unwrap()
}

fn light_of([r, g, b, _]: [u8; 4]) -> Vec3 {
    Vec3::from([r, g, b].map(|byte| Color::decode_srgb(f32::from(byte) / 255.0)))
}

impl Stage {
    fn upload_environment(&mut self, image: &Image) -> TextureId {
        self.renderer.create_texture(image, &edited(|it: &mut Texture| it.kind = TextureKind::Environment)).unwrap()
    }

    /// Shows it as a sharp sky, in light that is not tone-mapped.
    fn surround(&mut self, image: &Image) -> &mut Environment {
        let texture = Some(self.upload_environment(image));
        let pass = &mut self.passes[0];
        pass.hdr = Some(edited(|hdr: &mut Hdr| hdr.tone_mapping = ToneMapping::Clamp));
        pass.lighting.environment.insert(edited(|it: &mut Environment| (it.texture, it.sky) = (texture, Some(0.0))))
    }

    fn add_white(&mut self, world: Affine3A, mesh: &Mesh, metallic: f32, roughness: f32) {
        let program = self.renderer.create_program(&Program::MetallicRoughness).unwrap();
        let mesh = self.renderer.create_mesh(mesh).unwrap();
        let draw = self.add(world, Color::WHITE);
        (draw.program, draw.mesh) = (program, mesh);
        let surface = self.parameters.last_mut().unwrap();
        (surface.metallic, surface.roughness) = (metallic, roughness);
    }

    /// What the middle of the picture shows when the environment is turned so that `direction` lies at `place`.
    fn light_from(&mut self, direction: Vec3, place: Vec3) -> Vec3 {
        self.passes[0].lighting.environment.as_mut().unwrap().rotation = Quat::from_rotation_arc(direction, place);
        let middle = self.renderer.size() / 2;
        light_of(self.picture().at(middle.x, middle.y))
    }

    /// Holds the sky along the axes and between them against [`gradient`].
    #[track_caller]
    fn expect_gradient(&mut self, tolerance: f32) {
        for direction in AXES.into_iter().chain([vec3(0.6, 0.64, 0.48), vec3(-0.48, -0.6, 0.64), Vec3::ONE.normalize()])
        {
            let found = self.light_from(direction, Vec3::NEG_Z);
            assert!(found.abs_diff_eq(gradient(direction), tolerance), "{found} towards {direction}");
        }
    }
}

#[test]
fn a_white_sphere_vanishes_in_a_white_furnace() {
    let (mut stage, sphere) = (Stage::new(180), sphere());
    stage.surround(&panorama(2, |_| Vec3::splat(0.5)));
    for (row, metallic) in (0..).zip([0.0, 0.2, 0.5, 0.8, 1.0]) {
        for (column, roughness) in (0..).zip([0.0, 0.05, 0.25, 0.5, 0.75, 1.0]) {
            let place = on_pixels(180, column * 30..column * 30 + 30, row * 30..row * 30 + 30);
            stage.add_white(place * Affine3A::from_scale(vec3(1.0, 1.0, 1.0 / 6.0)), &sphere, metallic, roughness);
        }
    }
    for (index, &pixel) in stage.picture().pixels().iter().enumerate() {
        assert!(light_of(pixel).abs_diff_eq(Vec3::splat(0.5), 0.015), "{pixel:?} at {}, {}", index % 180, index / 180);
    }
    stage.parameters.iter_mut().for_each(|surface| surface.diffuse = Color::BLACK);
    assert!(light_of(stage.picture().at(15, 15)).x < 0.05, "the spheres are there");
}

#[test]
fn a_panorama_and_a_cube_map_lie_as_documented() {
    let mut stage = Stage::new(1);
    for image in [panorama(64, gradient), panorama(600, gradient), cube(12, gradient), cube(128, gradient)] {
        stage.surround(&image);
        stage.expect_gradient(0.015);
    }
    stage.surround(&panorama(64, gradient)).color = Color::rgb(0.5, 1.0, 0.0);
    assert!(stage.light_from(Vec3::X, Vec3::NEG_Z).abs_diff_eq(vec3(0.45, 0.5, 0.0), 0.01));
}

#[test]
fn the_sky_follows_the_camera_and_lies_behind_everything() {
    let mut stage = Stage::new(3);
    stage.surround(&panorama(64, gradient));
    stage.add(on_pixels(3, 1..2, 1..2), RED);
    assert_eq!(stage.picture().sketch(), "???/?R?/???");

    // It spans a right angle, is far from the origin, and looks along -X.
    let projection = Mat4::from_cols(Vec4::X, Vec4::Y, Vec4::new(0.0, 0.0, -1.0, -1.0), Vec4::Z * -0.1);
    let turn = Quat::from_rotation_y(PI / 2.0);
    stage.passes[0].camera = Camera::new(Affine3A::from_rotation_translation(turn, Vec3::splat(-1e5)), projection);
    for has_hdr in [true, false] {
        stage.passes[0].hdr = stage.passes[0].hdr.filter(|_| has_hdr);
        let (found, expected) = (light_of(stage.picture().at(2, 0)), gradient(turn * vec3(2.0, 2.0, -3.0).normalize()));
        assert!(found.abs_diff_eq(expected, 0.015), "{found} for {expected}");
    }
}

#[test]
fn bytes_are_srgb_and_blocks_are_decoded_by_the_device() {
    let mut stage = Stage::new(1);
    let bytes = panorama(128, gradient).floats_as_srgb().unwrap();
    stage.surround(&bytes);
    stage.expect_gradient(0.015);
    for image in [bytes, cube(64, gradient).floats_as_srgb().unwrap()] {
        stage.surround(&kulisse_formats::compress(&image, PixelFormat::Bc7).unwrap());
        stage.expect_gradient(0.04);
    }

    // Mode 11 of BC6H, with a red of just under 4.
    let block = (0b00011 | 561_u128 << 5).to_le_bytes();
    stage.surround(&Image::new(ImageLayout::new(PixelFormat::Bc6h, 4, 2), block.into()).unwrap()).color = grey(0.125);
    assert!(stage.light_from(Vec3::X, Vec3::NEG_Z).abs_diff_eq(Vec3::X * 0.5, 0.01));
}

/// A blue sky over dark ground, with a sun of a degree's radius that gives most of the light.
fn sunny(direction: Vec3) -> Vec3 {
    let sun = if direction.dot(vec3(0.48, 0.8, 0.36)) > 0.999_85 { vec3(2000.0, 1600.0, 1000.0) } else { Vec3::ZERO };
    sun + if direction.y > 0.0 { vec3(0.05, 0.08, 0.15) } else { Vec3::splat(0.02) }
}

/// The mean of [`sunny`] by a weight on the cosine to `axis`.
fn integrated(axis: Vec3, weight: impl Fn(f32) -> f32) -> Vec3 {
    let shares =
        directions(512).map(|(towards, size)| sunny(towards).extend(1.0) * size * weight(towards.dot(axis).max(0.0)));
    let sum: Vec4 = shares.sum();
    sum.truncate() / sum.w
}

#[test]
fn matte_and_rough_surfaces_show_the_integral_of_a_sunny_sky() {
    let mut stage = Stage::new(1);
    stage.surround(&panorama(512, sunny));
    stage.add_white(Affine3A::IDENTITY, &square().with_normals(vec![Vec3::Z; 4]).unwrap(), 0.0, 1.0);
    let axes = (0..12).map(|step| Vec2::from_angle(step as f32 * 0.5)).map(|it| vec3(it.x * 0.8, it.y, it.x * 0.6));

    // A white surface reflects all light, so it shows that mean. The cube has levels for the roughnesses 1, 0.36 and 0.216,
    // and what lies between two of them shows a mix.
    for (metallic, roughness, levels) in [(0.0, 1.0, [1.0_f32; 2]), (1.0, 0.36, [0.36; 2]), (1.0, 0.3, [0.36, 0.216])] {
        (stage.parameters[0].metallic, stage.parameters[0].roughness) = (metallic, roughness);
        for axis in axes.clone() {
            let [a, b] = levels.map(|level| {
                integrated(axis, |cosine| cosine / ((1.0 + cosine) / 2.0 * (level.powi(4) - 1.0) + 1.0).powi(2))
            });
            let (least, most) = (a.min(b), a.max(b));
            let exposure = 0.5 / most.max_element();
            stage.passes[0].hdr.as_mut().unwrap().exposure = exposure;
            let found = stage.light_from(axis, Vec3::Z) / exposure;
            // Where the sun's light ends, filtering spreads a trace of it.
            let error = (((found - found.clamp(least, most)).abs() - 0.004) / most).max_element();
            assert!(error < 0.03, "roughness {roughness} along {axis}: {found} is not within {least} to {most}");
        }
    }
}

#[test]
fn occlusion_takes_the_light_away() {
    let mut stage = Stage::new(1);
    stage.surround(&panorama(2, |_| Vec3::splat(0.8)));
    stage.add_white(Affine3A::IDENTITY, &square().with_normals(vec![Vec3::Z; 4]).unwrap(), 0.0, 1.0);
    let quarter =
        stage.renderer.create_texture(&Image::rgba8(1, 1, vec![64; 4]).unwrap(), &Texture::default()).unwrap();
    stage.draws[0].textures[kulisse_resource::render::Map::Occlusion.unit()] = Some(quarter);
    assert!(stage.light_from(Vec3::Z, Vec3::Z).abs_diff_eq(Vec3::splat(0.2), 0.01));
}

#[test]
fn the_studio_is_neutral_and_brighter_above() {
    let mut stage = Stage::new(1);
    stage.surround(&panorama(2, |_| Vec3::ZERO)).texture = None;
    stage.passes[0].hdr.as_mut().unwrap().exposure = 0.5;
    stage.add_white(Affine3A::IDENTITY, &square().with_normals(vec![Vec3::Z; 4]).unwrap(), 0.0, 1.0);
    let [up, down, front] = [Vec3::Y, Vec3::NEG_Y, Vec3::Z].map(|normal| stage.light_from(normal, Vec3::Z) * 2.0);
    assert!(up.abs_diff_eq(Vec3::ONE, 0.2) && front.abs_diff_eq(Vec3::ONE, 0.2), "{up} {front}");
    assert!(down == Vec3::splat(down.x) && (0.2..0.5).contains(&down.x), "{down}");
}

#[test]
fn texels_that_are_no_light_count_as_black_and_other_textures_are_refused() {
    let mut stage = Stage::new(1);
    let mut image = panorama(64, |_| Vec3::splat(0.5));
    // NaN, minus infinity and a large negative number, at the top.
    image.data_mut()[..6].copy_from_slice(&[0x01, 0x7E, 0x00, 0xFC, 0x00, 0xFB]);
    stage.surround(&image).sky = Some(1.0);
    assert!(stage.light_from(Vec3::Y, Vec3::NEG_Z).abs_diff_eq(Vec3::splat(0.5), 0.01));

    let flat = stage.renderer.create_texture(&image, &Texture::default()).unwrap();
    stage.passes[0].lighting.environment.as_mut().unwrap().texture = Some(flat);
    assert!(matches!(stage.render(|_| ()), Err(RenderError::Invalid(_))));
}

#[test]
fn the_cache_is_used_unless_it_is_damaged_and_stays_bounded() {
    let folder = tempfile::tempdir().unwrap();
    let mut stage = Stage::with_options(1, |options| options.cache = CacheLocation::Folder(folder.path().into()));
    let files = || fs::read_dir(folder.path()).unwrap().map(|file| file.unwrap().path());
    let [red, green] = [Vec3::X, Vec3::Y].map(|light| panorama(4, |_| light));
    let mut shown = |image: &Image| {
        stage.surround(image);
        stage.picture().sketch()
    };
    assert_eq!(shown(&red), "R");
    let red_file = files().next().unwrap();
    assert_eq!(shown(&green), "G");
    let green_file = files().find(|file| *file != red_file).unwrap();

    let mut bytes = fs::read(&green_file).unwrap();
    fs::write(&red_file, &bytes).unwrap();
    assert_eq!(shown(&red), "G", "the file is read in place of the image");
    bytes[1000] ^= 1;
    fs::write(&red_file, &bytes).unwrap();
    assert_eq!(shown(&red), "R");

    let [old, foreign] = ["environment-0.bin", "other.bin"].map(|name| folder.path().join(name));
    for path in [&old, &foreign] {
        let file = fs::File::create(path).unwrap();
        file.set_len(255 << 20).and_then(|()| file.set_modified(std::time::UNIX_EPOCH)).unwrap();
    }
    assert_eq!(shown(&panorama(4, |_| Vec3::Z)), "B");
    assert_eq!([&old, &foreign, &red_file, &green_file].map(|file| file.exists()), [false, true, true, true]);
}
