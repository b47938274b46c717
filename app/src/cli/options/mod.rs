//! The groups of options that several commands share.

mod choices;
mod device;
mod look;
mod reading;
mod surroundings;
pub(in crate::cli) mod values;

use std::num::NonZeroU64;

use clap::Args;

pub(in crate::cli) use self::choices::Choices;
pub(in crate::cli) use self::device::{DeviceOptions, check_samples};
pub(in crate::cli) use self::reading::{Mounts, ReadOptions, Without, accept, assemble, read, read_one};
use crate::WindowOptions;
use crate::glam::UVec2;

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
        let (speaker, renderer) = (self.speaker.clone(), renderer.clone());
        WindowOptions { size: self.size, frames: self.frames, speaker, renderer, ..WindowOptions::titled(title) }
    }
}
