//! A caller's images: formats, layouts and semaphores.

use kulisse_render_vk::VulkanError;
use kulisse_render_vk::ash::vk::{self, Format, ImageLayout as Layout, SemaphoreType};
use kulisse_render_vk::embed::Destination;
use kulisse_resource::Color;
use kulisse_resource::render::{Blend, Outcome, RenderError, Renderer};

use super::engine::{Engine, USAGE};
use crate::stage::*;

const RGBA: Format = Format::R8G8B8A8_UNORM;
const READ: Layout = Layout::TRANSFER_SRC_OPTIMAL;

impl Stage {
    pub(super) fn render_onto(&mut self, destination: Destination<'_>) -> Result<Outcome, RenderError> {
        let (renderer, frame) = self.frame();
        // SAFETY: the tests describe their engine's images as they are.
        unsafe { renderer.onto(destination) }?.render(&frame)
    }
}

#[test]
fn every_format_and_size_holds_the_same_values_drawn_afresh_or_over_a_picture() {
    let engine = Engine::new();
    let formats = [RGBA, Format::B8G8R8A8_SRGB, Format::B8G8R8A8_UNORM, Format::R8G8B8A8_SRGB];
    for samples in [1, 4] {
        let mut stage = engine.stage(|options| options.samples = samples);
        stage.background = Color::rgb(0.2, 0.4, 0.6);
        // The top left quarter is covered, and the top right one half veiled.
        stage.add(on_pixels(2, 0..1, 0..1), Color::rgb(0.8, 0.4, 0.2));
        stage.add(on_pixels(2, 1..2, 0..1), Color::rgba(1.0, 0.0, 0.0, 0.5)).state.blend = Some(Blend::default());
        for (number, format) in (0..8).zip(formats.into_iter().cycle()) {
            let ([width, height], is_over) = ([2 + number / 2 * 2, 16 - number / 2 * 4], number >= 4);
            // Lavapipe 22.3 resolves into the first level and layer, whatever the view names.
            let is_resolved_into = samples > 1 && number % 2 == 0;
            let sheet = engine.sheet(format, [width, height], if is_resolved_into { 1 } else { 1 + number % 3 });
            let held: Vec<_> = (0..width * height).map(|at| [at as u8, 7, 250 - at as u8, 255]).collect();
            let [filled, drawn] =
                [[engine.semaphore(SemaphoreType::BINARY)], [engine.semaphore(SemaphoreType::BINARY)]];
            engine.fill(sheet, &held, &filled);
            let destination = sheet.destination().usage(USAGE).layouts(Layout::TRANSFER_DST_OPTIMAL, READ);
            let destination = if is_over { destination.draw_over() } else { destination };
            assert_eq!(stage.render_onto(destination.wait(&filled).signal(&drawn)).unwrap(), Outcome::Drawn);

            for (at, (found, held)) in (0..).zip(engine.read(sheet, &drawn).into_iter().zip(held)) {
                let [red, green, blue, _] = if is_over { held } else { [51, 102, 153, 255] };
                let (expected, tolerance) = match (at % width < width / 2, at / width < height / 2) {
                    (true, true) => ([204, 102, 51], 0),
                    (false, true) => ([128 + red / 2, green / 2, blue / 2], 1),
                    (_, false) => ([red, green, blue], 0),
                };
                let is_near = expected.iter().zip(found).all(|(expected, found)| expected.abs_diff(found) <= tolerance);
                assert!(is_near, "case {number} with {samples} samples, texel {at}: {found:?} is not {expected:?}");
            }
        }
    }
}

#[test]
fn a_frame_waits_for_a_timeline_and_then_signals_it() {
    let engine = Engine::new();
    let (mut stage, sheet) = (engine.stage(|_| ()), engine.sheet(RGBA, [1, 1], 1));
    let timeline = engine.semaphore(SemaphoreType::TIMELINE);
    let (go, drawn) = ([timeline.value(5)], [timeline.value(9)]);
    stage.background = GREEN;
    stage.render_onto(sheet.destination().layouts(Layout::UNDEFINED, READ).wait(&go).signal(&drawn)).unwrap();

    let (semaphores, values) = ([timeline.semaphore], [9]);
    let is_drawn = vk::SemaphoreWaitInfo::default().semaphores(&semaphores).values(&values);
    // SAFETY: the semaphore is a timeline of this device, and 5 lies between its value and the next that is signalled.
    unsafe {
        assert_eq!(engine.device.wait_semaphores(&is_drawn, 20_000_000), Err(vk::Result::TIMEOUT));
        engine
            .device
            .signal_semaphore(&vk::SemaphoreSignalInfo::default().semaphore(timeline.semaphore).value(5))
            .unwrap();
    }
    assert_eq!(engine.read(sheet, &drawn), [[0, 255, 0, 255]]);
}

#[test]
fn the_callers_device_goes_on_after_a_renderer_is_dropped_with_frames_under_way() {
    let engine = Engine::new();
    let sheets = [0; 3].map(|_| engine.sheet(RGBA, [1, 1], 1));
    let mut stage = engine.stage(|_| ());
    for (sheet, color) in sheets.into_iter().zip([RED, GREEN, BLUE]) {
        stage.add(at_z(0.1 * stage.draws.len() as f32), color);
        stage.render_onto(sheet.destination().layouts(Layout::UNDEFINED, READ)).unwrap();
    }
    drop(stage);
    assert_eq!(sheets.map(|sheet| engine.read(sheet, &[])[0]), [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]]);
}

#[test]
fn a_destination_that_will_not_do_is_refused_and_one_that_does_takes_one_frame() {
    let engine = Engine::new();
    let mut stage = engine.stage(|options| options.samples = 4);
    let described = |format, side| {
        Destination::new(vk::Image::null(), vk::ImageView::null(), format, vk::Extent2D { width: side, height: side })
    };
    let (plain, stageless) = (described(RGBA, 1), [vk::SemaphoreSubmitInfo::default()]);
    for (destination, cause) in [
        (described(Format::R16G16B16A16_SFLOAT, 1), "format"),
        (described(RGBA, 0), "no area"),
        (described(RGBA, u32::MAX), "the device allows"),
        (described(Format::B8G8R8A8_SRGB, 1), "TRANSFER_DST"),
        (plain.usage(vk::ImageUsageFlags::SAMPLED), "COLOR_ATTACHMENT"),
        (plain.layouts(READ, READ).draw_over(), "TRANSFER_SRC"),
        (plain.usage(USAGE).draw_over(), "nothing to draw over"),
        (plain.layouts(READ, Layout::UNDEFINED), "cannot be left"),
        (plain.signal(&stageless), "no stage"),
    ] {
        // SAFETY: no frame is drawn.
        let refusal = unsafe { stage.renderer.onto(destination) };
        assert!(matches!(&refusal, Err(VulkanError::Unsupported(why)) if why.contains(cause)), "{refusal:?}");
    }

    let (sheet, (renderer, frame)) = (engine.sheet(RGBA, [3, 2], 1), stage.frame());
    // SAFETY: the image is as described.
    let mut onto = unsafe { renderer.onto(sheet.destination()) }.unwrap();
    assert_eq!((onto.size().to_array(), onto.render(&frame).unwrap()), ([3, 2], Outcome::Drawn));
    assert!(matches!(onto.render(&frame), Err(RenderError::Invalid(_))));
}
