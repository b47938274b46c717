//! `kulisse render`.

mod film;
mod statistics;
mod thumbnails;
mod turntable;

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use clap::{Args, ValueEnum};
use film::{Film, Format, Numbering};
use indicatif::{ProgressBar, ProgressIterator};
use statistics::Costs;
use turntable::Turntable;

use crate::audio::{Silence, WavOutput};
use crate::cli::each::{Each, Mirror, worker};
use crate::cli::failure::{Failure, Result};
use crate::cli::options::{Choices, DeviceOptions, ReadOptions, check_samples, values};
use crate::cli::terminal;
use crate::glam::UVec2;
use crate::render_vk::{Options, VulkanRenderer};
use crate::resource::Color;
use crate::resource::audio::AudioOutput;
use crate::{Files, Loaded, Output};

const DEFAULT_FPS: u32 = 60;
const MOST_GIF_FPS: u32 = 50;
const TURN_SECONDS: f64 = 4.0;

/// Draw content into a picture or an animation, without a window
#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:
  kulisse render menu.murlres -o menu.png --time 1.5
  kulisse render metals.material --material Gold --search media -o gold.png
  kulisse render menu.murlres -o film.png --duration 4 --fps 30 --audio film.wav
  kulisse render menu.murlres -o frames/%04d.png --duration 4
  kulisse render fox.glb -o fox.gif --turntable --background transparent --size 480x360
  kulisse render --each models -o thumbnails --size 256x256 --shard 1/4 --json"
)]
pub(super) struct Render {
    /// Packages, graphs, levels, models, material scripts, images or sounds, loaded into one scene in order
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The .png or .gif to write; with --duration also numbered frames, as in %04d.png; with --each a folder
    #[arg(short, long, value_name = "FILE")]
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
    /// What lies behind the content: transparent, or a colour such as white or FF8000 [default: the scene's, or black]
    #[arg(long, value_name = "COLOUR", value_parser = values::background)]
    background: Option<Color>,
    /// Show the scene this many seconds after its start
    #[arg(long, value_name = "S", default_value = "0", value_parser = values::time)]
    time: f64,
    /// Write an animation of this many seconds, from --time on
    #[arg(long, value_name = "S", value_parser = values::duration)]
    duration: Option<f64>,
    /// Ticks, and frames of an animation, each second [default: 60, or 50 for a GIF]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1000))]
    fps: Option<u32>,
    /// Go once around the content during --duration, which then is 4 by default
    #[arg(long)]
    turntable: bool,
    /// Write the sound too: that of the animation, or without --duration all up to --time
    #[arg(long, value_name = "FILE.wav", conflicts_with = "each")]
    audio: Option<PathBuf>,
    /// Print how many shaders were compiled, and the draws, memory and GPU time of the last picture
    #[arg(long, conflicts_with = "each")]
    statistics: bool,
    #[command(flatten)]
    each: Each,
    /// With --each: the kind of the pictures [default: png]
    #[arg(long, requires = "each", ignore_case = true)]
    format: Option<Format>,
    /// With --each: print a JSON array with one record for each file
    #[arg(long, requires = "each")]
    json: bool,
    #[command(flatten)]
    choices: Choices,
    #[command(flatten)]
    reading: ReadOptions,
    #[command(flatten)]
    device: DeviceOptions,
}

impl Render {
    pub(super) fn run(mut self, base: &Files) -> Result {
        if self.turntable {
            self.duration.get_or_insert(TURN_SECONDS);
        }
        if !self.each.each {
            return self.run_once(base);
        }
        if worker::is_this_process() {
            self.choices.is_lenient = true;
            return self.serve(base);
        }
        self.doubt_rate();
        let mirror = Mirror::new(&self.output, self.format.unwrap_or_default().ending(), &self.paths)?;
        self.each.run(&self.paths, Some(&mirror), self.json)
    }

    fn run_once(mut self, base: &Files) -> Result {
        let inputs = Vec::from_iter(self.paths.iter().chain(self.choices.environment()).cloned());
        let format = Format::value_variants()[values::extension_of(&self.output, &Format::ENDINGS, &inputs)?];
        self.format = Some(format);
        self.check_audio()?;
        let film = match self.duration.and(Numbering::in_name_of(&self.output)) {
            Some(_) if format != Format::Png => return Err(Failure::Usage("numbered frames must be .png".to_owned())),
            Some(names) => {
                let frames = self.duration.map_or(1, |duration| frames_in(duration, self.fps()));
                (0..frames)
                    .try_for_each(|frame| values::extension_of(&names.of(frame), &["png"], &inputs).map(drop))?;
                Film::Numbered(names)
            }
            None => Film::File(Output::create(&self.output)?, format),
        };
        let sound = self.audio.as_deref().map(Output::create).transpose()?;
        self.doubt_rate();

        let drawn = self.device.run(&self.reading.without, |options| {
            let renderer = self.renderer(options)?;
            let files = self.reading.files_for(base, &renderer.device().capabilities)?;
            let loaded = self.choices.assemble(&files, self.paths.iter().map(|path| files.read(path)).collect())?;
            let renderer = Mutex::new(renderer);
            if let Some(sound) = &sound {
                let start = if self.duration.is_some() { self.time } else { 0.0 };
                let mut mix = WavOutput::new(sound.writer(), start).map_err(|error| sound.explain(error))?;
                self.play(loaded, &renderer, &mut mix, &film)?;
                mix.finish().map_err(|error| sound.explain(error))?;
            } else {
                self.play(loaded, &renderer, &mut Silence::new(), &film)?;
            }
            Ok(Costs::of(&renderer.into_inner()?))
        })?;

        film.keep()?;
        sound.map_or(Ok(()), Output::keep)?;
        if self.statistics { drawn.print(base) } else { Ok(()) }
    }

    fn check_audio(&self) -> Result {
        let Some(audio) = &self.audio else { return Ok(()) };
        if self.duration.is_none() && self.time == 0.0 {
            return Err(Failure::Usage("--audio needs --duration or --time, or it would be empty".to_owned()));
        }
        values::extension_of(audio, &["wav"], &self.paths).map(drop)
    }

    fn fps(&self) -> u32 {
        let wanted = self.fps.unwrap_or(DEFAULT_FPS);
        if self.format == Some(Format::Gif) { wanted.min(MOST_GIF_FPS) } else { wanted }
    }

    fn doubt_rate(&self) {
        if let Some(wanted) = self.fps.filter(|&wanted| wanted != self.fps()) {
            terminal::note(format_args!("warning: a GIF cannot play {wanted} frames a second; using {}", self.fps()));
        }
    }

    fn renderer(&self, options: &Options) -> Result<VulkanRenderer> {
        let mut options = options.clone();
        (options.samples, options.profiling, options.background) = (self.samples, self.statistics, self.background);
        let renderer = VulkanRenderer::offscreen(self.size, &options)?;
        check_samples(renderer.device(), self.samples);
        Ok(renderer)
    }

    /// Plays the scene from its start, and writes the one picture or the animation.
    fn play(
        &self,
        mut loaded: Loaded,
        renderer: &Mutex<VulkanRenderer>,
        audio: &mut dyn AudioOutput,
        film: &Film,
    ) -> Result {
        let fps = self.fps();
        loaded.scene.set_viewport(self.size, self.scale_factor);
        crate::advance(&mut loaded.scene, self.time, fps, audio)?;
        let turntable = self.turntable.then(|| Turntable::new(&mut loaded)).flatten();

        let frames = self.duration.map(|duration| frames_in(duration, fps));
        let (mut reel, scene, count) = (film.begin(self.size, frames, fps)?, &mut loaded.scene, frames.unwrap_or(1));
        let is_long = count > 1 && !self.each.each;
        let bar = if is_long { terminal::bar("rendering", count.into()) } else { ProgressBar::hidden() };
        for frame in (0..count).progress_with(bar) {
            if let Some(turntable) = &turntable {
                turntable.turn(scene, frame as f32 / count as f32)?;
            }
            let picture = crate::render_image(scene, &mut renderer.lock().unwrap_or_else(PoisonError::into_inner))?;
            reel.add(&picture)?;
            if let Some(duration) = self.duration {
                let elapsed = if frame + 1 < count { f64::from(frame + 1) / f64::from(fps) } else { duration };
                crate::advance(scene, self.time + elapsed, fps, audio)?;
            }
        }
        Ok(reel.finish()?)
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
