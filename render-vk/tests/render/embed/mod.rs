//! The renderer on another engine's device, which can also be made to fail.

#![allow(unsafe_code, reason = "every call to Vulkan is unsafe")]

mod debugging;
mod driver;
mod engine;
#[allow(dead_code, reason = "its `main` is not called")]
#[path = "../../../examples/embed.rs"]
mod example;
mod failures;
mod images;

use glam::UVec2;
use kulisse_render_vk::ash::{self, vk};
use kulisse_render_vk::embed::Features;
use kulisse_render_vk::{Options, VulkanError};
use kulisse_resource::render::{Compression, Environment, Hdr, Program, RenderError, Renderer, Texture};
use kulisse_resource::{Color, Image};

use self::engine::Engine;
use crate::stage::*;

impl Engine {
    /// It must be dropped before the engine.
    fn stage(&self, edit: impl FnOnce(&mut Options)) -> Stage {
        let (mut options, silence) = options();
        edit(&mut options);
        Stage::around(self.adopt(&options).unwrap(), silence)
    }
}

impl Stage {
    /// Adds a pass that uses most of the renderer: a textured, physical square under a lamp and a sky, with bloom.
    fn add_a_bit_of_everything(&mut self) {
        let (pass, environment) = (self.add_pass(), edited(|it: &mut Environment| it.sky = Some(0.0)));
        (pass.label, pass.lighting.environment) = ("everything", Some(environment));
        pass.hdr = Some(edited(|hdr: &mut Hdr| hdr.bloom = 0.5));
        self.add_lamp(edited(|light: &mut kulisse_resource::render::Light| light.position.z = 1.0));
        let texture = self.renderer.create_texture(&Image::rgba8(1, 1, vec![200; 4]).unwrap(), &Texture::default());
        self.add_physical(on_pixels(4, 1..3, 1..3), Color::rgb(0.9, 0.5, 0.1)).textures[0] = Some(texture.unwrap());
    }
}

#[test]
fn the_example_draws_a_golden_ring_over_its_engines_backdrop() {
    let engine = Engine::new();
    let picture = Picture(example::picture(&engine.instance, options().0).unwrap());
    for (x, y) in [(0, 0), (192, 192), (383, 383)] {
        picture.expect(x, y, Color::rgb(0.0, 0.2, 0.4));
    }
    // The middle of the tube is 1 from the axis and 4.5 from a camera that sees 0.7 radians.
    let offset = (192.0 / 4.5 / 0.35_f32.tan()) as u32;
    for [red, green, blue, alpha] in [picture.at(192 - offset, 192), picture.at(192 + offset, 192)] {
        assert!(red > 60 && red > green && green > blue && alpha == 255, "{red}, {green}, {blue}, {alpha}");
    }
}

#[test]
fn with_only_the_required_features_it_draws_the_same_and_offers_less() {
    let picture = |engine: &Engine| {
        let mut stage = engine.stage(|options| options.samples = 4);
        stage.renderer.resize(UVec2::splat(8)).unwrap();
        stage.add_a_bit_of_everything();
        (stage.picture().0, stage.renderer.capabilities().clone())
    };
    let bare = Engine::with(|_| Features::required());
    let ((plain, few), (rich, all)) = (picture(&bare), picture(&Engine::new()));
    assert_eq!(plain, rich);
    assert!(all.has(Compression::Bc) && all.max_anisotropy > 1.0);
    assert!(!few.has(Compression::Bc) && few.max_anisotropy == 1.0);

    let shader = Program::Shader(Stage::new(0).plain_shader().program);
    let refusal = bare.stage(|_| ()).renderer.create_program(&shader);
    assert!(matches!(refusal, Err(RenderError::Unsupported(why)) if why.contains("`robustBufferAccess`")));
}

#[test]
fn a_shader_that_fetches_texels_needs_robust_images() {
    let shader = Program::Shader(Stage::new(0).fetching_shader().program);
    let lax = Engine::with(|mut features| {
        features.vulkan_1_3.robust_image_access = vk::FALSE;
        features
    });
    let refusal = lax.stage(|_| ()).renderer.create_program(&shader);
    assert!(matches!(refusal, Err(RenderError::Unsupported(why)) if why.contains("`robustImageAccess`")));
}

#[test]
fn a_device_without_a_required_feature_or_queue_is_refused() {
    let (engine, mut enabled) = (Engine::new(), Features::required());
    let refusal = |family, enabled| match engine.adopt_as(family, enabled, &options().0) {
        Err(VulkanError::Unsupported(why)) => why,
        other => panic!("{other:?}"),
    };
    assert!(refusal(99, enabled.clone()).contains("queue family 99"));
    enabled.vulkan_1_3.synchronization2 = vk::FALSE;
    assert!(refusal(0, enabled).contains("`synchronization2`"));
}

#[test]
fn validation_reports_a_missing_barrier() {
    let engine = Engine::new();
    let (buffer, _) = engine.buffer(engine.sheet(vk::Format::R8G8B8A8_UNORM, [4, 4], 1));
    let fill = |device: &ash::Device, commands| {
        // SAFETY: the commands are recording. Which of two equal values is written last does no harm.
        unsafe { device.cmd_fill_buffer(commands, buffer, 0, vk::WHOLE_SIZE, 0) }
    };
    engine.submit([&[]; 2], |commands| (0..2).for_each(|_| fill(&engine.device, commands)));
    let messages = engine.take_messages();
    assert!(messages.len() == 1 && messages[0].contains("WRITE_AFTER_WRITE"), "{messages:?}");
}
