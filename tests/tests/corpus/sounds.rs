//! Real sounds. Rates and channels are those of the corpus's `SOURCES.md`; lengths and levels were measured with sox.

use std::sync::Arc;

use kulisse_audio::{Mixer, Settings, SoundLoader, Voice};
use kulisse_resource::vfs::{Bytes, Vfs};
use kulisse_resource::{File, LoadContext, Loaders, Sound};

use crate::files;

/// File, frames, rate, channels, and the root mean square of all samples.
const SOUNDS: [(&str, u64, u32, u16, f64); 8] = [
    ("dxsdk/footfall00.wav", 3_719, 44_100, 2, 0.0155),
    ("dxsdk/heli.wav", 61_478, 44_100, 1, 0.1427),
    ("dxsdk/heli_adpcm.wav", 61_440, 44_073, 1, 0.1419),
    ("irrlicht/ball.wav", 4_811, 11_025, 1, 0.1900),
    ("kira/sine.wav", 2_697, 44_100, 1, 0.3536),
    ("kira/blip.ogg", 22_500, 48_000, 2, 0.0241),
    ("kira/drums.ogg", 312_834, 44_100, 2, 0.0618),
    ("minetest/default_dig_metal.ogg", 9_870, 44_100, 1, 0.0517),
];

/// The interleaved output of a looping sound.
fn looped(sound: &Arc<Sound>, rate: u32, frames: usize) -> Vec<f32> {
    let (mut mixer, mut feed) = Mixer::offline(&Settings::default().with_rate(rate));
    mixer.play(Voice::new(sound).with_loop(..)).unwrap();
    let mut output = vec![[0.0; 2]; frames];
    feed.fill(&mut output);
    output.into_flattened()
}

corpus_tests! {
    fn every_sound_has_its_length_rate_and_channels() {
        for (file, frames, rate, channels, _) in SOUNDS {
            let sound = files::load::<Sound>(&format!("audio/{file}")).unwrap();
            assert_eq!((sound.frames(), sound.rate(), sound.channels()), (frames, rate, channels), "{file}");
        }
    }

    fn every_sound_plays_at_its_level() {
        for (file, frames, rate, _, expected) in SOUNDS {
            let sound = files::load::<Sound>(&format!("audio/{file}")).unwrap();
            let samples = looped(&sound, 48_000, (frames * 48_000 / u64::from(rate)) as usize);
            let energy: f64 = samples.iter().map(|&sample| f64::from(sample).powi(2)).sum();
            let level = (energy / samples.len() as f64).sqrt();
            // Interpolation takes a little from the highest frequencies.
            assert!((level / expected - 1.0).abs() < 0.03, "{file}: {level}");
        }
    }

    fn a_truncated_ogg_keeps_its_whole_pages_and_warns() {
        let bytes = files::bytes("audio/kira/drums.ogg")[..150_000].to_vec();
        // A page's header says how many frames end in it. The last page is the one that was cut.
        let page = (0..bytes.len()).rev().filter(|&at| bytes[at..].starts_with(b"OggS")).nth(1).unwrap();
        let frames = u64::from_le_bytes(*bytes[page + 6..].first_chunk().unwrap());

        let (mut loaders, vfs) = (Loaders::new(), Vfs::new());
        kulisse_audio::register(&mut loaders);
        let mut context = LoadContext::new(&loaders, &vfs);
        let sound = context.load(&File::new("half.ogg", bytes)).unwrap();
        assert_eq!(sound.get::<Sound>().unwrap().frames(), frames);
        let diagnostics = context.take_diagnostics();
        assert!(diagnostics.len() == 1 && !diagnostics.has_errors(), "{diagnostics}");
    }

    fn three_rounds_of_every_sound_are_its_samples_three_times_streamed_or_preloaded() {
        for (file, frames, rate, channels, _) in SOUNDS {
            let encoded = Bytes::new(files::bytes(&format!("audio/{file}")).to_vec());
            let read = |bytes| SoundLoader::default().with_preload_bytes(bytes).read(file, encoded.clone().into()).unwrap();
            let whole = read(u64::MAX);
            let stereo = whole.samples().iter().flat_map(|&sample| vec![sample; 2 / usize::from(channels)]);
            let expected = stereo.collect::<Vec<_>>().repeat(3);
            assert!([whole, read(0)].iter().all(|sound| looped(sound, rate, 3 * frames as usize) == expected), "{file}");
        }
    }
}
