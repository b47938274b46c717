use std::io;
use std::sync::{Arc, Mutex};

use kulisse_audio::vfs::{RandomAccess, Stream};

use crate::allocator::usage_of;
use crate::support::*;

/// Noise in which a wrong place would show.
fn sample(frame: usize) -> i16 {
    ((frame as u32).wrapping_mul(2_654_435_761) >> 16) as i16
}

/// Long enough for every way of seeking.
fn long_files() -> [Vec<u8>; 3] {
    let noise: Vec<_> = (0..800_000).map(sample).collect();
    [include_bytes!("sweep.ogg").to_vec(), wav(44_100, 1, 16, &noise), adpcm(&noise[..90_000], 0)]
}

#[test]
fn three_rounds_of_a_loop_are_the_decoded_samples_three_times() {
    let noise: Vec<_> = (0..40_001).map(sample).collect();
    let files = [
        &wav(48_000, 1, 16, &noise),
        TONE,
        #[cfg(feature = "flac")]
        include_bytes!("tone.flac"),
        #[cfg(feature = "mp3")]
        include_bytes!("tone.mp3"),
    ];
    assert!(
        preloaded(files[0]).samples().iter().zip(noise).all(|(found, stored)| found * 32_768.0 == f32::from(stored))
    );
    for file in files {
        let whole = preloaded(file);
        let (samples, region) = (whole.samples(), 17_000..23_456);
        for sound in [&whole, &streamed(file)] {
            assert!(play(3 * samples.len(), Voice::new(sound).with_loop(..)) == samples.repeat(3));
            let expected = [&samples[..region.start], &samples[region.clone()].repeat(3)].concat();
            assert!(play(expected.len(), Voice::new(sound).with_loop(at(region.start)..at(region.end))) == expected);
        }
    }
}

#[test]
fn a_stream_equals_its_preloaded_sound_through_seeks_loops_and_queues() {
    for file in long_files() {
        let played = |sound: Arc<Sound>| {
            change(60_000, Voice::new(&sound).with_pitch(3.3).with_loop(7.0..), |voice| {
                voice.at(0.1).seek(9.0).at(0.2).seek(6.3).at(0.3).seek(2.0).at(0.4).seek(sound.duration() - 0.5);
                voice.at(0.7).leave_loop().seek(sound.duration() - 0.4).enqueue(&sound).unwrap();
            })
        };
        let expected = played(preloaded(&file));
        assert!(expected[59_999] != 0.0 && played(streamed(&file)) == expected);
    }
}

/// An hour of stereo noise as a WAV, which is made up as it is read. Reading waits for the lock.
struct Hour(Arc<Mutex<()>>, Vec<u8>);

impl Hour {
    const BYTES: u32 = 3600 * 48_000 * 4;

    fn open(disk: Arc<Mutex<()>>) -> Arc<Sound> {
        let mut header = wav::<i16>(48_000, 2, 16, &[]);
        header[4..8].copy_from_slice(&(Self::BYTES + 36).to_le_bytes());
        header[40..].copy_from_slice(&Self::BYTES.to_le_bytes());
        SoundLoader::default().read("hour", Stream::new(Self(disk, header), u64::from(Self::BYTES) + 44)).unwrap()
    }

    fn left(frame: usize) -> f32 {
        f32::from(sample(2 * frame)) / 32_768.0
    }
}

impl RandomAccess for Hour {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        let _disk = self.0.lock();
        for (at, byte) in (offset as usize..).zip(&mut *buffer) {
            *byte = self.1.get(at).copied().unwrap_or_else(|| sample((at - 44) / 2).to_le_bytes()[at % 2]);
        }
        Ok(buffer.len())
    }
}

#[test]
fn an_hour_long_stream_needs_under_four_megabytes_with_its_mixer() {
    let usage = usage_of(|| {
        let (sound, (mut mixer, mut feed)) = (Hour::open(Arc::default()), Mixer::offline(&Settings::default()));
        assert_eq!(sound.duration(), 3600.0);
        let voice = mixer.play(&sound).unwrap();
        for first in [0, 1800, 3590] {
            mixer.voice(voice).seek(first as f64);
            for tenth in first * 10..first * 10 + 100 {
                assert_eq!(pull(&mut feed, 4800)[4799][0], Hour::left(tenth * 4800 + 4799));
            }
        }
        assert!(!mixer.is_playing(voice));
    });
    assert!((500_000..4_000_000).contains(&usage.most_bytes), "{} bytes", usage.most_bytes);
}

#[test]
fn a_worker_feeds_a_stream_and_a_slow_disk_makes_a_gap_that_keeps_time() {
    let disk = Arc::<Mutex<()>>::default();
    let (sound, (mut mixer, mut feed)) = (Hour::open(disk.clone()), Mixer::real_time(&Settings::default()));
    let stalled = disk.lock().unwrap();
    let voice = mixer.play(&sound).unwrap();
    // Were the feed to read the file itself, it would never return.
    let (played, head) = (left(&pull(&mut feed, 20_000)), 8192);
    assert_follows(&played, 1e-6, |frame| Hour::left(frame.min(head - 1)) * (1.0 - share(frame, head, RAMP)));
    assert_eq!(mixer.starved_frames(), 20_000 - head as u64);

    drop(stalled);
    eventually(|| pull(&mut feed, 2)[1] != [0.0; 2]);
    let first = (mixer.now() * 48_000.0).round() as usize;
    assert_follows(&left(&pull(&mut feed, 500)), 1e-6, |frame| Hour::left(first + frame) * share(frame + 2, 0, RAMP));

    mixer.voice(voice).stop(0.0);
    pull(&mut feed, 500);
    mixer.advance(0.0).unwrap();
    eventually(|| Arc::strong_count(&sound) == 1);
}
