//! `kulisse render`.

use std::path::PathBuf;

use crate::audio::{Silence, WavOutput};
use crate::formats::{AnimatedPngWriter, write_png};
use crate::glam::UVec2;
use crate::render_vk::VulkanRenderer;
use crate::resource::audio::AudioOutput;
use crate::{Output, Scene};
use clap::Args;

use crate::Files;
use crate::cli::failure::{Failure, Result};
use crate::cli::options::{Choices, DeviceOptions, ReadOptions, check_samples, values};
use crate::cli::statistics::Costs;

/// Draw content into a PNG, without a window
#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:
  kulisse render menu.murlres -o menu.png --time 1.5
  kulisse render metals.material --material Gold --search media -o gold.png
  kulisse render menu.murlres -o film.png --duration 4 --fps 30 --audio film.wav"
)]
pub(super) struct Render {
    /// Packages, graphs, levels, models, material scripts, images or sounds, loaded into one scene in order
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The picture to write
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
    /// Its size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = values::size)]
    size: UVec2,
    /// Pixels along one logical pixel of an overlay
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::scale_factor)]
    scale_factor: f32,
    /// Samples a pixel, for smooth edges; the device takes the nearest count that it has
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    samples: u32,
    /// Show the scene this many seconds after its start
    #[arg(long, value_name = "S", default_value = "0", value_parser = values::time)]
    time: f64,
    /// Write an animated PNG of this many seconds, from --time on
    #[arg(long, value_name = "S", value_parser = values::duration)]
    duration: Option<f64>,
    /// Ticks, and frames of an animation, each second
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=1000))]
    fps: u32,
    /// Write the sound too: that of the animation, or without --duration all up to --time
    #[arg(long, value_name = "FILE.wav")]
    audio: Option<PathBuf>,
    /// Print how many shaders were compiled, and the draws, memory and GPU time of the last picture
    #[arg(long)]
    statistics: bool,
    #[command(flatten)]
    choices: Choices,
    #[command(flatten)]
    reading: ReadOptions,
    #[command(flatten)]
    device: DeviceOptions,
}

impl Render {
    pub(super) fn run(self, base: &Files) -> Result {
        self.check_usage()?;
        let picture = Output::create(&self.output)?;
        let sound = self.audio.as_deref().map(Output::create).transpose()?;

        let drawn = self.device.run(&self.reading.without, |options| {
            let mut options = options.clone();
            (options.samples, options.profiling) = (self.samples, self.statistics);
            let mut renderer = VulkanRenderer::offscreen(self.size, &options)?;
            check_samples(renderer.device(), self.samples);
            let mut scene = self.reading.load(base, &self.paths, &self.choices, &renderer.device().capabilities)?;

            scene.set_viewport(self.size, self.scale_factor);
            let Some(sound) = &sound else {
                self.film(&mut scene, &mut renderer, &mut Silence::new(), &picture)?;
                return Ok(Costs::of(&renderer));
            };
            let start = if self.duration.is_some() { self.time } else { 0.0 };
            let mut mix = WavOutput::new(sound.writer(), start).map_err(|error| sound.explain(error))?;
            self.film(&mut scene, &mut renderer, &mut mix, &picture)?;
            mix.finish().map_err(|error| sound.explain(error))?;
            Ok(Costs::of(&renderer))
        })?;

        picture.keep()?;
        sound.map_or(Ok(()), Output::keep)?;
        if self.statistics { drawn.print(base) } else { Ok(()) }
    }

    fn check_usage(&self) -> Result {
        values::extension_of(&self.output, &["png"], &self.paths)?;
        let Some(audio) = &self.audio else { return Ok(()) };
        if self.duration.is_none() && self.time == 0.0 {
            return Err(Failure::Usage("--audio needs --duration or --time, or it would be empty".to_owned()));
        }
        values::extension_of(audio, &["wav"], &self.paths).map(drop)
    }

    /// Plays the scene from its start, and writes the one picture or the animation.
    fn film(
        &self,
        scene: &mut Scene,
        renderer: &mut VulkanRenderer,
        audio: &mut dyn AudioOutput,
        picture: &Output,
    ) -> Result {
        let cannot_write = |error| Failure::from(picture.explain(error));
        crate::advance(scene, self.time, self.fps, audio)?;
        let Some(duration) = self.duration else {
            return write_png(&crate::render_image(scene, renderer)?, picture.writer()).map_err(cannot_write);
        };

        let frames = frames_in(duration, self.fps);
        let mut animation = AnimatedPngWriter::new(picture.writer(), self.size.x, self.size.y, frames, self.fps)
            .map_err(cannot_write)?;
        for frame in 1..=frames {
            animation.write_frame(&crate::render_image(scene, renderer)?).map_err(cannot_write)?;
            let elapsed = if frame < frames { f64::from(frame) / f64::from(self.fps) } else { duration };
            crate::advance(scene, self.time + elapsed, self.fps, audio)?;
        }
        animation.finish().map_err(cannot_write)
    }
}

/// The frames that begin within `duration`.
fn frames_in(duration: f64, fps: u32) -> u32 {
    // 0.07 times 100 is a hair above 7.
    ((duration * f64::from(fps) - 1e-6).ceil() as u32).max(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_counts_if_it_begins_within_the_duration() {
        let cases = [(1.0, 60), (0.07, 100), (0.11, 10), (1e-9, 60)];
        assert_eq!(cases.map(|(duration, fps)| frames_in(duration, fps)), [60, 7, 2, 1]);
    }
}
