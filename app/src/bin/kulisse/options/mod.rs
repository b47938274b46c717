//! The groups of options that several commands share.

mod device;
mod reading;
pub(crate) mod values;

use std::num::NonZeroU64;

use clap::Args;
pub(crate) use device::DeviceOptions;
use kulisse::WindowOptions;
use kulisse::glam::UVec2;
pub(crate) use reading::{Mounts, ReadOptions, Without, accept, assemble, read_one};

#[derive(Args)]
pub(crate) struct ShowOptions {
    /// Exit after this many frames
    #[arg(long, value_name = "N")]
    frames: Option<NonZeroU64>,
    /// The size of the window in pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    pub(crate) size: Option<UVec2>,
}

impl ShowOptions {
    pub(crate) fn window(&self, title: String, renderer: &kulisse::render_vk::Options) -> WindowOptions {
        let mut window = WindowOptions::default();
        (window.title, window.size, window.frames, window.renderer) = (title, self.size, self.frames, renderer.clone());
        window
    }
}
