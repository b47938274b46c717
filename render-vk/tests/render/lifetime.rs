//! Resizing, and changing what earlier frames still use.

use glam::UVec2;
use kulisse_render_vk::VulkanError;
use kulisse_resource::Image;
use kulisse_resource::render::{Outcome, Renderer, Texture};

use crate::stage::*;

#[test]
fn a_target_without_area_skips_frames_until_it_has_some() {
    let mut stage = Stage::new(0);
    stage.add(at_z(0.0), RED);
    assert_eq!(stage.render(|_| ()).unwrap(), Outcome::Skipped);
    assert!(matches!(stage.renderer.read_pixels(), Err(VulkanError::NothingToRead)));

    let (drawn, skipped) = (Outcome::Drawn, Outcome::Skipped);
    for (width, height, outcome) in [(640, 480, drawn), (0, 0, skipped), (300, 0, skipped), (800, 600, drawn)] {
        stage.renderer.resize(UVec2::new(width, height)).unwrap();
        assert_eq!(stage.render(|_| ()).unwrap(), outcome);
    }
    let picture = stage.read();
    assert_eq!((picture.0.layout().width, picture.0.layout().height), (800, 600));
    assert!(picture.pixels().iter().all(|&pixel| pixel == [255, 0, 0, 255]));
    assert_eq!(stage.read().0, picture.0);
}

#[test]
fn a_size_beyond_the_device_is_refused() {
    let mut stage = Stage::new(2);
    assert!(matches!(stage.renderer.resize(UVec2::new(1 << 30, 1)), Err(VulkanError::Unsupported(_))));
    assert_eq!(stage.picture().sketch(), "../..");
}

#[test]
fn anything_may_be_freed_or_replaced_while_frames_are_in_flight() {
    let mut stage = Stage::new(256);
    stage.add(at_z(0.0), grey(1.0));
    let texel = |red| Image::rgba8(1, 1, vec![red, 0, 0, 255]).unwrap();
    // Enough to need a second descriptor pool.
    let kept: Vec<_> =
        (0..70).map(|red| stage.renderer.create_texture(&texel(red), &Texture::default()).ok()).collect();
    for red in 100..110 {
        let program = stage.fixed(|fixed| fixed.textures[0] = true);
        let mesh = stage.renderer.create_mesh(&square()).unwrap();
        let texture = stage.renderer.create_texture(&texel(0), &Texture::default()).unwrap();
        stage.renderer.update_mesh(mesh, &square()).unwrap();
        stage.renderer.update_texture(texture, &texel(red), &Texture::default()).unwrap();
        let draw = &mut stage.draws[0];
        (draw.program, draw.mesh, draw.textures[0]) = (program, mesh, Some(texture));
        stage.render(|_| ()).unwrap();
        stage.renderer.free_program(program);
        stage.renderer.free_mesh(mesh);
        stage.renderer.free_texture(texture);
    }
    let never_drawn = stage.renderer.create_mesh(&square()).unwrap();
    stage.renderer.free_mesh(never_drawn);
    assert_eq!(stage.read().at(9, 9), [109, 0, 0, 255]);

    let program = stage.fixed(|fixed| fixed.textures[0] = true);
    let draw = &mut stage.draws[0];
    (draw.program, draw.mesh, draw.textures[0]) = (program, stage.square, kept[69]);
    assert_eq!(stage.picture().at(9, 9), [69, 0, 0, 255]);
    // The renderer is dropped with this one under way.
    stage.render(|_| ()).unwrap();
}
