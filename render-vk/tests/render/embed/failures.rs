//! A device that runs out of memory, or is lost, at any call.

use std::collections::BTreeSet;

use glam::UVec2;
use kulisse_render_vk::VulkanError;
use kulisse_render_vk::ash::vk;
use kulisse_resource::Image;
use kulisse_resource::render::{
    Identity, Outcome, Program, RenderError, Renderer, Sampler, TargetFormat, Texture, TextureKind,
};

use super::driver;
use super::engine::{Engine, USAGE};
use crate::stage::*;

/// Makes calls fail, and notes which were the first to.
#[derive(Default)]
struct Famine {
    struck: BTreeSet<&'static str>,
}

impl Famine {
    /// Tries `work` with memory for no call, for one, and so on. What a try has made may be kept and spare the next its
    /// calls, so the count starts afresh again and again. No function gets by without having failed once.
    fn endure<T, E: Into<RenderError>>(&mut self, mut work: impl FnMut() -> Result<T, E>) -> T {
        let shortages = [vk::Result::ERROR_OUT_OF_DEVICE_MEMORY, vk::Result::ERROR_OUT_OF_HOST_MEMORY];
        for count in (0..100).flat_map(|most| 0..=most) {
            driver::fail_after(count, shortages[count % 2]);
            driver::with(|driver| driver.spared = Some(self.struck.clone()));
            let outcome = work().map_err(Into::into);
            let first = driver::with(|driver| driver.calls.get(driver.failure?.0).copied());
            driver::heal();
            match outcome {
                Ok(made) => return made,
                Err(RenderError::OutOfMemory(_)) => self.struck.insert(first.unwrap()),
                Err(other) => panic!("{other}"),
            };
        }
        panic!("it never succeeds");
    }
}

#[test]
fn memory_may_run_out_at_any_call_and_the_picture_is_right_once_there_is_enough() {
    let (engine, mut famine, (mut options, silence)) = (Engine::new(), Famine::default(), options());
    (options.samples, options.profiling) = (4, true);
    let mut renderer = famine.endure(|| engine.adopt(&options));

    let (mut expected, texel) = (Stage::with_options(8, |it| it.samples = 4), Image::rgba8(1, 1, vec![9; 4]).unwrap());
    let shader = Program::Shader(expected.plain_shader().program);
    let mesh = famine.endure(|| renderer.create_mesh(&square()));
    famine.endure(|| renderer.update_mesh(mesh, &square()));
    famine.endure(|| renderer.create_program(&shader));
    let texture = famine.endure(|| renderer.create_texture(&texel, &Texture::default()));
    let environment = edited(|texture: &mut Texture| texture.kind = TextureKind::Environment);
    famine.endure(|| renderer.update_texture(texture, &texel, &environment));
    famine.endure(|| renderer.create_target(UVec2::splat(2048), TargetFormat::Depth, &Sampler::default()));

    let (mut stage, owner) = (Stage::around(renderer, silence), Identity::unique());
    stage.renderer.resize(UVec2::splat(8)).unwrap();
    for stage in [&mut stage, &mut expected] {
        stage.shade_through_a_texture();
        stage.add_a_bit_of_everything();
        stage.passes.last_mut().unwrap().scissor = rect(0, 0, 4, 8);
    }
    // The second owner's rows go into buffers that exist, and so need the submission.
    for (owner, color) in [(Identity::unique(), GREEN), (owner, BLUE)] {
        stage.parameters.last_mut().unwrap().diffuse = color;
        expected.parameters.last_mut().unwrap().diffuse = color;
        famine.endure(|| stage.render(|frame| frame.owner = owner));
        assert_eq!(famine.endure(|| stage.renderer.read_pixels()), expected.picture().0);
    }

    let (sheet, drawn) =
        (engine.sheet(vk::Format::B8G8R8A8_SRGB, [8, 8], 1), [engine.semaphore(vk::SemaphoreType::BINARY)]);
    engine.fill(sheet, &[[0, 0, 0, 255]; 64], &[]);
    let layouts = (vk::ImageLayout::TRANSFER_DST_OPTIMAL, vk::ImageLayout::TRANSFER_SRC_OPTIMAL);
    let destination = sheet.destination().usage(USAGE).layouts(layouts.0, layouts.1).draw_over().signal(&drawn);
    famine.endure(|| stage.render_onto(destination));
    assert_eq!(engine.read(sheet, &drawn), expected.read().pixels());

    let mut called: BTreeSet<_> = driver::with(|driver| driver.calls.iter().copied().collect());
    called.retain(|call| !famine.struck.contains(call));
    assert_eq!(called, BTreeSet::new(), "these never failed");

    stage.render(|_| ()).unwrap();
    driver::fail_after(0, vk::Result::ERROR_OUT_OF_HOST_MEMORY);
    drop(stage);
}

#[test]
fn what_has_been_freed_makes_room_without_a_frame_in_between() {
    let engine = Engine::new();
    let mut stage = engine.stage(|_| ());
    // It is too large to share a block.
    let large =
        |stage: &mut Stage| stage.renderer.create_target(UVec2::splat(2048), TargetFormat::Rgba8, &Sampler::default());
    let first = large(&mut stage).unwrap();
    driver::with(|driver| driver.spare_blocks = Some(0));
    let refusal = large(&mut stage).unwrap_err();
    assert_eq!(refusal.to_string(), "there is not enough memory to allocate memory on the device");
    stage.renderer.free_texture(first);
    large(&mut stage).unwrap();
}

#[test]
fn a_device_that_is_lost_at_any_submission_or_wait_says_so_from_then_on() {
    let engine = Engine::new();
    let mut struck = BTreeSet::new();
    for count in 0.. {
        let mut stage = engine.stage(|_| ());
        stage.renderer.resize(UVec2::ONE).unwrap();
        stage.picture();
        driver::fail_after(count, vk::Result::ERROR_DEVICE_LOST);
        let mut work = || -> Result<_, RenderError> {
            assert_eq!([stage.render(|_| ())?, stage.render(|_| ())?], [Outcome::Drawn; 2]);
            Ok(stage.renderer.read_pixels()?)
        };
        let Err(error) = work() else { break };
        assert!(matches!(error, RenderError::DeviceLost), "{error}");
        struck.extend(driver::with(|driver| driver.calls.last().copied()));

        assert!(matches!(stage.render(|_| ()), Err(RenderError::DeviceLost)));
        assert!(matches!(stage.renderer.create_mesh(&square()), Err(RenderError::DeviceLost)));
        assert!(matches!(stage.renderer.read_pixels(), Err(VulkanError::DeviceLost)));
        assert!(matches!(stage.renderer.finish(), Err(VulkanError::DeviceLost)));
        drop(stage);
        driver::heal();
    }
    assert_eq!(struck, ["vkQueueSubmit2", "vkWaitForFences"].into());
}
