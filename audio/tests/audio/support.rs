use std::io::Cursor;
use std::sync::Arc;

use hound::{SampleFormat, WavReader, WavSpec, WavWriter};
use kulisse_audio::WavOutput;
use kulisse_resource::audio::{AudioOutput, Voice};
use kulisse_resource::vfs::Vfs;
use kulisse_resource::{Diagnostic, Diagnostics, File, Limits, LoadContext, Loaders, Sound};

pub(crate) const TONE: &[u8] = include_bytes!("tone.ogg");
pub(crate) const TONE_FRAMES: usize = 24_007;

pub(crate) fn load_within(bytes: &[u8], limits: Limits) -> Result<(Arc<Sound>, Diagnostics), Diagnostic> {
    let (mut loaders, vfs) = (Loaders::new(), Vfs::new());
    kulisse_audio::register(&mut loaders);
    let mut context = LoadContext::new(&loaders, &vfs).with_limits(limits);
    let resource = context.load(&File::new("effect", bytes.to_vec()))?;
    Ok((resource.share().unwrap(), context.take_diagnostics()))
}

pub(crate) fn load(bytes: &[u8]) -> Arc<Sound> {
    let (sound, diagnostics) = load_within(bytes, Limits::default()).unwrap();
    assert!(diagnostics.is_empty(), "{diagnostics}");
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

pub(crate) fn mono(rate: u32, samples: &[i16]) -> [Arc<Sound>; 1] {
    [load(&wav(rate, 1, 16, samples))]
}

pub(crate) fn looping(sounds: &[Arc<Sound>]) -> Voice<'_> {
    let mut voice = Voice::new(sounds);
    voice.looping = true;
    voice
}

/// The time of a frame of output.
pub(crate) fn at(frame: usize) -> f64 {
    frame as f64 / 48_000.0
}

/// The frames from `first` up to `end` that `script` makes.
pub(crate) fn record(first: usize, end: usize, script: impl FnOnce(&mut dyn AudioOutput)) -> Vec<[i16; 2]> {
    let mut file = Cursor::new(Vec::new());
    let mut output = WavOutput::new(&mut file, at(first)).unwrap();
    script(&mut output);
    output.advance(at(end)).unwrap();
    output.finish().unwrap();

    let reader = WavReader::new(file.get_ref().as_slice()).unwrap();
    assert_eq!((reader.spec().sample_rate, reader.spec().channels), (48_000, 2));
    let samples: Vec<i16> = reader.into_samples().map(Result::unwrap).collect();
    assert_eq!(samples.len(), (end - first) * 2);
    samples.as_chunks().0.to_vec()
}

pub(crate) fn record_left(frames: usize, script: impl FnOnce(&mut dyn AudioOutput)) -> Vec<i16> {
    record(0, frames, script).iter().map(|frame| frame[0]).collect()
}

pub(crate) fn play_left(frames: usize, voice: &Voice<'_>) -> Vec<i16> {
    record_left(frames, |output| _ = output.play(0.0, voice).unwrap())
}

pub(crate) fn cosine(amplitude: f64, frequency: f64, rate: u32, frames: usize) -> Vec<i16> {
    let phase = |frame| std::f64::consts::TAU * frequency * frame as f64 / f64::from(rate);
    (0..frames).map(|frame| (amplitude * phase(frame).cos()).round() as i16).collect()
}

pub(crate) fn largest_difference(a: &[i16], b: &[i16]) -> u16 {
    a.iter().zip(b).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}
