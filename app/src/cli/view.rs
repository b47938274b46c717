//! `kulisse view`.

use std::path::PathBuf;

use clap::Args;

use crate::Files;
use crate::cli::failure::{Failure, Result};
use crate::cli::options::{Choices, DeviceOptions, ReadOptions, ShowOptions};

/// Play content in a window; Escape quits
#[derive(Args)]
#[command(after_help = "Examples:
  kulisse view menu.murlres
  kulisse view fox.glb --clip Run
  kulisse view common level1 --size 800x600 --frames 100")]
pub(super) struct View {
    /// Packages, graphs, levels, models, material scripts, images or sounds, loaded into one scene in order
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    show: ShowOptions,
    #[command(flatten)]
    choices: Choices,
    #[command(flatten)]
    reading: ReadOptions,
    #[command(flatten)]
    device: DeviceOptions,
}

impl View {
    pub(super) fn run(self, base: &Files) -> Result {
        self.device.run(&self.reading.without, |renderer| {
            let mut scene = self.reading.load(
                base,
                &self.paths,
                &self.choices,
                &crate::render_vk::chosen_device(renderer)?.capabilities,
            )?;
            let names: Vec<_> = self.paths.iter().map(|path| path.to_string_lossy()).collect();
            let window = self.show.window(format!("{} - Kulisse", names.join(", ")), renderer);
            crate::play(&mut scene, &window).map_err(|error| match error {
                crate::Error::NoDisplay(_) => Failure::Fault(format!("{error}\n  help: `kulisse render` needs none")),
                other => other.into(),
            })
        })
    }
}
