//! `voices` and `stream`: the mixer alone.

#[cfg(feature = "kira")]
mod peer;

use std::f64::consts::TAU;
use std::io::{BufWriter, Write};
use std::sync::Arc;
use std::time::Instant;

use kulisse_audio::{Frame, Mixer, Sound, Voice};
use kulisse_tests::inputs::fraction;
use kulisse_tests::measure::{Measurement, WARM_UP, peak_megabytes};
use serde_json::{Value, json};

use crate::{Result, Settings};

const RATE: u32 = 48_000;
const SOUND_RATE: u32 = 44_100;
const SOUNDS: u32 = 32;
/// What a sound card asks for at once.
const PERIOD: usize = 512;

/// One looping voice.
struct Part {
    sound: usize,
    pitch: f32,
    pan: f32,
}

/// Between a half and two seconds of a tone on each side. Those with even numbers have the same on both.
fn recording(number: u32, amplitude: f64) -> Vec<Frame> {
    let tone = |frame: u32, side: u32| {
        let hertz = 100.0 + 4000.0 * fraction(number, side * (number % 2));
        (amplitude * (TAU * hertz * f64::from(frame) / f64::from(SOUND_RATE)).sin()) as f32
    };
    let frames = (f64::from(SOUND_RATE) * (0.5 + 1.5 * fraction(number, 2))) as u32;
    (0..frames).map(|frame| [0, 1].map(|side| tone(frame, side))).collect()
}

pub(crate) fn voices(settings: &Settings) -> Result<Measurement> {
    let mut measurement = Measurement::begin("voices", settings, 256)?;
    let count = measurement.nodes;
    // Quiet enough never to clip, which the two mixers would deal with differently.
    let recordings: Vec<_> = (0..SOUNDS).map(|number| recording(number, 0.5 / f64::from(count))).collect();
    let part = |number: u32| Part {
        sound: (number % SOUNDS) as usize,
        pitch: (2.0 * fraction(number, 3) - 1.0).exp2() as f32,
        pan: (2.0 * fraction(number, 4) - 1.0) as f32,
    };
    let parts: Vec<_> = (0..count).map(part).collect();

    let sound = |(number, frames): (usize, &Vec<Frame>)| match number % 2 {
        0 => Sound::mono("mono", SOUND_RATE, frames.iter().map(|frame| frame[0]).collect::<Vec<_>>()).map(Arc::new),
        _ => Sound::stereo("stereo", SOUND_RATE, frames.clone()).map(Arc::new),
    };
    let sounds: Vec<_> =
        recordings.iter().enumerate().map(sound).collect::<Option<_>>().ok_or("the rate is refused")?;
    let (mut mixer, mut feed) =
        Mixer::real_time(&kulisse_audio::Settings::default().with_rate(RATE).with_max_voices(parts.len()));
    for part in &parts {
        mixer.play(Voice::new(&sounds[part.sound]).with_loop(..).with_pitch(part.pitch).with_pan(part.pan))?;
    }

    #[cfg(feature = "kira")]
    let mut peer = peer::Peer::new(&recordings, &parts)?;
    let mut frames = [[0.0; 2]; PERIOD];
    for number in 0..WARM_UP + settings.frames.map_or(300, Into::into) {
        let start = Instant::now();
        feed.fill(&mut frames);
        measurement.times.extend((number >= WARM_UP).then(|| start.elapsed()));
        measurement.checksum += frames.as_flattened().iter().map(|sample| f64::from(sample.abs())).sum::<f64>();
        #[cfg(feature = "kira")]
        peer.mix_beside(&frames, number >= WARM_UP)?;
    }
    #[cfg(feature = "kira")]
    measurement.parts.push(("kira_ms", peer.times));
    if mixer.voices() != parts.len() {
        return Err(format!("only {} voices played to the end", mixer.voices()).into());
    }
    measurement.peak_megabytes = peak_megabytes();
    Ok(measurement)
}

/// The memory is all that the process gains from before the file is opened, the mixer and its code included.
pub(crate) fn stream(settings: &Settings) -> Result<Value> {
    let seconds = Measurement::begin("stream", settings, 3600)?.nodes;
    let file = tempfile::NamedTempFile::new()?;
    write_sawtooth(&mut BufWriter::new(file.as_file()), seconds)?;

    let (before, start) = (peak_megabytes(), Instant::now());
    let sound = kulisse_audio::load(file.path())?;
    let loading = start.elapsed();
    // The feed of a real-time mixer would not wait for the disk, and this is to take less than an hour.
    let (mut mixer, mut feed) = Mixer::offline(&kulisse_audio::Settings::default().with_rate(RATE));
    mixer.play(&sound)?;
    let mut frames = [[0.0; 2]; RATE as usize / 100];
    for first in (0..seconds * RATE).step_by(frames.len()) {
        feed.fill(&mut frames);
        if frames[0] != [f32::from(first as i16) / 32_768.0; 2] {
            return Err(format!("frame {first} is wrong").into());
        }
    }
    Ok(json!({
        "peer": "kulisse",
        "workload": "stream",
        "seconds": seconds,
        "growth_mb": peak_megabytes() - before,
        "load_ms": loading.as_secs_f64() * 1000.0,
        "ms": (start.elapsed() - loading).as_secs_f64() * 1000.0,
    }))
}

/// A stereo, 16-bit WAV in which each frame is the lower half of its number.
fn write_sawtooth(file: &mut impl Write, seconds: u32) -> Result<()> {
    let bytes = seconds.checked_mul(4 * RATE).filter(|bytes| *bytes < u32::MAX - 36).ok_or("no WAV is that long")?;
    let [riff, wave, format, data] = [b"RIFF", b"WAVE", b"fmt ", b"data"].map(|name| u32::from_le_bytes(*name));
    let header = [riff, 36 + bytes, wave, format, 16, 2 << 16 | 1, RATE, 4 * RATE, 16 << 16 | 4, data, bytes];
    let frames = (0..bytes / 4).map(|frame| frame << 16 | frame & 0xFFFF);
    header.into_iter().chain(frames).try_for_each(|word| file.write_all(&word.to_le_bytes()))?;
    Ok(file.flush()?)
}
