//! The groups of options that several commands share.

mod choices;
mod device;
mod look;
mod reading;
mod surroundings;
pub(in crate::cli) mod values;

use std::num::NonZeroU64;

use crate::WindowOptions;
use crate::glam::UVec2;
pub(in crate::cli) use choices::{Choices, is_default_role};
use clap::Args;
pub(in crate::cli) use device::{DeviceOptions, check_samples};
pub(in crate::cli) use reading::{Mounts, ReadOptions, Without, accept, assemble, read_one};

#[derive(Args)]
pub(in crate::cli) struct ShowOptions {
    /// Exit after this many frames
    #[arg(long, value_name = "N")]
    frames: Option<NonZeroU64>,
    /// The size of the window in pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    pub(in crate::cli) size: Option<UVec2>,
    /// The sound card, by an id or a name that `kulisse speakers` lists
    #[arg(long, value_name = "ID")]
    speaker: Option<String>,
}

impl ShowOptions {
    pub(in crate::cli) fn window(&self, title: String, renderer: &crate::render_vk::Options) -> WindowOptions {
        let mut window = WindowOptions::default();
        (window.title, window.size, window.frames, window.renderer) = (title, self.size, self.frames, renderer.clone());
        window.speaker.clone_from(&self.speaker);
        window
    }
}
