use std::f64::consts::TAU;
use std::io::Cursor;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hound::{SampleFormat, WavSpec, WavWriter};
use kulisse_audio::vfs::Bytes;
pub(crate) use kulisse_audio::*;

pub(crate) const TONE: &[u8] = include_bytes!("tone.ogg");
pub(crate) const TONE_FRAMES: usize = 24_007;
/// 5 ms.
pub(crate) const RAMP: usize = 240;

/// A file without a fault, all in memory.
pub(crate) fn preloaded(file: &[u8]) -> Arc<Sound> {
    let sound = decode("effect", file.to_vec()).unwrap();
    assert!(sound.warning().is_none() && sound.file().is_none(), "{:?}", sound.warning());
    sound
}

pub(crate) fn streamed(file: &[u8]) -> Arc<Sound> {
    let sound = SoundLoader::default().with_preload_bytes(0).read("music", Bytes::new(file.to_vec()).into()).unwrap();
    assert!(sound.file().is_some());
    sound
}

pub(crate) fn wav<S: hound::Sample + Copy>(rate: u32, channels: u16, bits: u16, samples: &[S]) -> Vec<u8> {
    let sample_format = if bits == 32 { SampleFormat::Float } else { SampleFormat::Int };
    let mut file = Cursor::new(Vec::new());
    let spec = WavSpec { channels, sample_rate: rate, bits_per_sample: bits, sample_format };
    let mut writer = WavWriter::new(&mut file, spec).unwrap();
    samples.iter().for_each(|&sample| writer.write_sample(sample).unwrap());
    writer.finalize().unwrap();
    file.into_inner()
}

/// Blocks of mono IMA ADPCM at 48 kHz, each with 9 frames of one value.
pub(crate) fn adpcm(values: &[i16], stated_frames: u32) -> Vec<u8> {
    let format = [0x11, 0, 1, 0, 0x80, 0xBB, 0, 0, 0, 0, 0, 0, 8, 0, 4, 0, 2, 0, 9, 0];
    let blocks: Vec<_> = values.iter().flat_map(|&value| u64::from(value as u16).to_le_bytes()).collect();
    let [riff, fact, data] = [52 + blocks.len() as u32, stated_frames, blocks.len() as u32].map(u32::to_le_bytes);
    [b"RIFF", &riff[..], b"WAVEfmt \x14\0\0\0", &format, b"fact\x04\0\0\0", &fact, b"data", &data, &blocks].concat()
}

pub(crate) fn mono(rate: u32, samples: &[f32]) -> Arc<Sound> {
    Sound::mono("test", rate, samples).unwrap().into()
}

/// A second of one value, which shows the gain.
pub(crate) fn steady(value: f32) -> Arc<Sound> {
    mono(48_000, &vec![value; 48_000])
}

/// The time of a frame of output.
pub(crate) fn at(frame: usize) -> f64 {
    frame as f64 / 48_000.0
}

pub(crate) fn pull(feed: &mut Feed, frames: usize) -> Vec<Frame> {
    let mut output = vec![[f32::NAN; 2]; frames];
    feed.fill(&mut output);
    output
}

pub(crate) fn left(frames: &[Frame]) -> Vec<f32> {
    frames.iter().map(|frame| frame[0]).collect()
}

/// The first frames that `script` makes.
pub(crate) fn record(frames: usize, script: impl FnOnce(&mut Mixer)) -> Vec<Frame> {
    let (mut mixer, mut feed) = Mixer::offline(&Settings::default());
    script(&mut mixer);
    pull(&mut feed, frames)
}

/// The left side of a voice to which `script` is done.
pub(crate) fn change(frames: usize, voice: Voice<'_>, script: impl FnOnce(&mut VoiceMut<'_>)) -> Vec<f32> {
    left(&record(frames, |mixer| {
        let voice = mixer.play(voice).unwrap();
        script(&mut mixer.voice(voice));
    }))
}

pub(crate) fn play<'a>(frames: usize, voice: impl Into<Voice<'a>>) -> Vec<f32> {
    change(frames, voice.into(), |_| {})
}

pub(crate) fn cosine(amplitude: f64, hertz: f64, rate: u32, frames: usize) -> Vec<f32> {
    (0..frames).map(|frame| (amplitude * (TAU * hertz * frame as f64 / f64::from(rate)).cos()) as f32).collect()
}

/// The amplitude at a frequency, and its share of all power. `samples` hold a whole number of its periods.
pub(crate) fn tone_in(samples: &[f32], hertz: f64) -> (f64, f64) {
    let mean = |weight: &dyn Fn(f64, f64) -> f64| {
        let terms =
            samples.iter().enumerate().map(|(frame, &it)| weight(TAU * hertz * at(frame), it.into()) * f64::from(it));
        terms.sum::<f64>() / samples.len() as f64
    };
    let amplitude = 2.0 * mean(&|phase, _| phase.cos()).hypot(mean(&|phase, _| phase.sin()));
    (amplitude, amplitude * amplitude / 2.0 / mean(&|_, sample| sample))
}

pub(crate) fn largest_difference(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).max_by(f32::total_cmp).unwrap()
}

pub(crate) fn largest_step(samples: &[f32]) -> f32 {
    largest_difference(samples, &samples[1..])
}

#[track_caller]
pub(crate) fn assert_follows(samples: &[f32], tolerance: f32, curve: impl Fn(usize) -> f32) {
    for (frame, &found) in samples.iter().enumerate() {
        assert!((found - curve(frame)).abs() <= tolerance, "frame {frame} is {found}, not {}", curve(frame));
    }
}

/// How far a change that takes `length` frames from `start` has come.
pub(crate) fn share(frame: usize, start: usize, length: usize) -> f32 {
    frame.saturating_sub(start).min(length) as f32 / length as f32
}

#[track_caller]
pub(crate) fn eventually(mut has_happened: impl FnMut() -> bool) {
    let start = Instant::now();
    while !has_happened() {
        assert!(start.elapsed() < Duration::from_secs(60), "it has not happened within a minute");
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// Does one of all the things that can be done, to a mixer with room for four voices.
pub(crate) fn busy_round(mixer: &mut Mixer, round: usize) {
    let (short, long) = (mono(44_100, &cosine(0.9, 300.0, 44_100, 3000)), streamed(TONE));
    let bus = format!("bus {}", round % 5);
    let first = mixer.play(Voice::new(&short).on_bus(&bus).with_volume(3.0)).unwrap();
    let second = mixer.play_at(mixer.now() + 0.004, Voice::new(&long).with_loop(0.1..).with_offset(0.45)).unwrap();
    let later = mixer.now() + 0.008;
    mixer.voice(first).enqueue(&long).unwrap().at(later).set_pitch(1.3, 0.1).pause(0.0).resume(0.01).seek(0.5);
    mixer.voice(second).set_position([1.0, 0.0, 2.0], 0.0).at(later).set_pan(0.5, 0.02).leave_loop().stop(0.3);
    mixer.set_listener(glam::Affine3A::from_rotation_y(round as f32), 0.01);
    let (mut bus, state) = (mixer.bus(&bus).unwrap(), vec![0.5]);
    bus.set_low_pass(200.0 * round as f32, 0.01).set_volume(0.5, 0.0).clear_effects(0.0);
    _ = bus.add_effect(move |frames: &mut [Frame]| frames.iter_mut().for_each(|frame| frame[1] *= state[0]), 0.0);
}
