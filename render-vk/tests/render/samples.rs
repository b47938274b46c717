//! Several samples a pixel.

use glam::{Affine3A, Vec3};
use kulisse_resource::Color;
use kulisse_resource::render::{Renderer, Sampler, Target, TargetFormat};

use crate::stage::*;

/// Where Vulkan puts four samples, from the top left of a pixel.
const PLACES: [[f32; 2]; 4] = [[0.375, 0.125], [0.875, 0.375], [0.125, 0.625], [0.625, 0.875]];

#[test]
fn a_pixel_on_an_edge_shows_the_share_of_its_samples_that_are_covered() {
    let mut stage = Stage::with_options(16, |options| options.samples = 4);
    // A square so large that only its top edge shows, which runs through the centre and falls to the right.
    let slope = -0.3_f32;
    let below = Affine3A::from_scale(Vec3::splat(4.0)) * Affine3A::from_translation(Vec3::NEG_Y);
    stage.add(Affine3A::from_rotation_z(slope.atan()) * below, Color::WHITE);
    let picture = stage.picture();
    let mut seen = [false; 5];
    for (x, y) in (0..256).map(|pixel| (pixel % 16, pixel / 16)) {
        let is_covered = |[right, down]: &[f32; 2]| 8.0 - (y as f32 + down) < slope * (x as f32 + right - 8.0);
        let covered = PLACES.into_iter().filter(is_covered).count();
        picture.expect(x, y, grey(covered as f32 / 4.0));
        seen[covered] = true;
    }
    assert_eq!(seen, [true; 5]);
}

#[test]
fn samples_and_their_depths_outlast_a_pass_into_a_texture() {
    let mut stage = Stage::with_options(1, |options| options.samples = 4);
    stage.add(at_z(0.5) * on_pixels(2, 0..1, 0..2), RED);
    let texture = stage.renderer.create_target(glam::UVec2::ONE, TargetFormat::Rgba8, &Sampler::default());
    stage.add_pass().target = Some(edited(|target: &mut Target| target.colors[0] = texture.ok()));
    stage.add(at_z(0.0), GREEN);
    stage.add_pass();
    stage.add(at_z(0.0), BLUE);
    stage.picture().expect(0, 0, Color::rgb(0.5, 0.0, 0.5));
}

#[test]
fn a_count_that_the_device_lacks_gives_way_to_the_nearest() {
    let stage = Stage::with_options(1, |options| options.samples = 3);
    assert_eq!(stage.renderer.samples(), 4);
    let mut device = stage.renderer.device().clone();
    let wanted = [0, 1, 2, 3, 5, 6, 64, u32::MAX];
    device.sample_counts = vec![1, 4];
    assert_eq!(wanted.map(|wanted| device.nearest_samples(wanted)), [1, 1, 4, 4, 4, 4, 4, 4]);
    device.sample_counts = vec![1, 2, 4, 8];
    assert_eq!(wanted.map(|wanted| device.nearest_samples(wanted)), [1, 1, 2, 4, 4, 8, 8, 8]);
}
