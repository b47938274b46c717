//! kira, playing the same voices. It interpolates with the same cubic and pans by the same law, so it must agree.

use std::convert::Infallible;
use std::time::{Duration, Instant};

use kira::backend::{Backend, Renderer};
use kira::sound::static_sound::StaticSoundData;
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings};
use kulisse_audio::Frame;

use super::{PERIOD, Part, RATE, SOUND_RATE};
use crate::Result;

/// How far a sample may be off, as a share of the period's peak.
const TOLERANCE: f32 = 1e-3;

/// Hands out the renderer, which a sound card would call.
struct Bare(Option<Renderer>);

impl Backend for Bare {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> std::result::Result<(Self, u32), Infallible> {
        Ok((Self(None), RATE))
    }

    fn start(&mut self, renderer: Renderer) -> std::result::Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

pub(super) struct Peer {
    manager: AudioManager<Bare>,
    pub(super) times: Vec<Duration>,
}

impl Peer {
    /// Its voices stay at 0 dB, for which it has a shortcut, and it mixes a whole period at once.
    pub(super) fn new(recordings: &[Vec<Frame>], parts: &[Part]) -> Result<Self> {
        let main_track_builder = MainTrackBuilder::new().sound_capacity(parts.len());
        let settings = AudioManagerSettings { main_track_builder, internal_buffer_size: PERIOD, ..<_>::default() };
        let mut manager = AudioManager::<Bare>::new(settings)?;
        let sound = |frames: &Vec<Frame>| StaticSoundData {
            sample_rate: SOUND_RATE,
            frames: frames.iter().map(|&[left, right]| kira::Frame::new(left, right)).collect(),
            settings: <_>::default(),
            slice: None,
        };
        let sounds: Vec<_> = recordings.iter().map(sound).collect();
        for part in parts {
            manager.play(sounds[part.sound].loop_region(..).playback_rate(f64::from(part.pitch)).panning(part.pan))?;
        }
        Ok(Self { manager, times: Vec::new() })
    }

    /// Mixes the next period, and holds it against ours.
    pub(super) fn mix_beside(&mut self, ours: &[Frame], is_timed: bool) -> Result<()> {
        let (renderer, mut theirs) =
            (self.manager.backend_mut().0.as_mut().ok_or("kira has not started")?, [0.0; 2 * PERIOD]);
        let start = Instant::now();
        renderer.on_start_processing();
        renderer.process(&mut theirs, 2);
        self.times.extend(is_timed.then(|| start.elapsed()));

        let peak = theirs.iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
        match ours.as_flattened().iter().zip(theirs).find(|&(ours, theirs)| (ours - theirs).abs() > TOLERANCE * peak) {
            Some((ours, theirs)) => Err(format!("a sample is {ours}, where kira has {theirs}").into()),
            None => Ok(()),
        }
    }
}
