use kulisse::glam::UVec2;
use kulisse::render_vk::{Options, ValidationLog, VulkanRenderer};
use kulisse::resource::Color;
use kulisse::resource::render::{Frame, Identity, Renderer};

use crate::Result;

pub(crate) fn run() -> Result {
    let (mut options, mut frame) = (Options::default(), Frame::new(Identity::unique()));
    frame.background = Color::rgb(0.0, 1.0, 0.0);
    let log = ValidationLog::new();
    options.validation = Some(log.clone());

    let mut renderer = VulkanRenderer::offscreen(UVec2::new(1280, 720), &options)?;
    renderer.render(&frame)?;
    let image = renderer.read_pixels()?; // RGBA8, top row first
    assert_eq!(image.data()[..4], [0, 255, 0, 255]);
    drop(renderer);
    assert_eq!(log.take(), Vec::<String>::new());
    Ok(())
}
