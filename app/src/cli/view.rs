//! `kulisse view`.

use std::path::PathBuf;

use clap::Args;

use crate::Files;
use crate::cli::failure::{Failure, Result};
use crate::cli::options::{Choices, DeviceOptions, ReadOptions, ShowOptions, check_samples};
use crate::cli::terminal;
use crate::render_vk::{self, DeviceKind};
use crate::viewer::{self, Viewer};

/// Every device has this many, but a software rasteriser pays dearly for them.
const GPU_SAMPLES: u32 = 4;

/// Play and inspect content in a window, which follows each edit to its files; Escape quits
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
    /// Samples a pixel, for smooth edges; the device takes the nearest count that it has [default: 4, or 1 on a CPU]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    samples: Option<u32>,
    /// Begin with the picture alone; F1 shows and hides the toolbar and the panels
    #[arg(long)]
    bare: bool,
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
            let device = render_vk::chosen_device(renderer)?;
            self.samples.inspect(|&samples| check_samples(&device, samples));
            let files = self.reading.files_for(base, &device.capabilities)?;
            let contents = self.paths.iter().map(|path| files.read_live(path)).collect();
            let (mut scene, reloader) = self.choices.assemble_live(&files, contents)?;
            let mut window = self.show.window(viewer::title(&self.paths), renderer);
            window.renderer.samples =
                self.samples.unwrap_or(if device.kind == DeviceKind::Cpu { 1 } else { GPU_SAMPLES });
            let viewer = Viewer::new(files, reloader, terminal::show, self.bare);
            viewer.run(&mut scene, &window).map_err(|error| match error {
                crate::Error::NoDisplay(_) => Failure::Fault(format!("{error}\n  help: `kulisse render` needs none")),
                other => other.into(),
            })
        })
    }
}
