use kulisse_resource::vfs::{EmbeddedFiles, Vfs};
use kulisse_resource::{Code, Limits, LoadContext, Loaders, Severity};

use crate::support::*;

const TONES: &[&[u8]] = &[
    TONE,
    #[cfg(feature = "flac")]
    include_bytes!("tone.flac"),
    #[cfg(feature = "mp3")]
    include_bytes!("tone.mp3"),
];

fn first_frames(file: &[u8], frames: usize) -> Vec<Frame> {
    record(frames, |mixer| _ = mixer.play(&preloaded(file)).unwrap())
}

#[test]
fn a_sound_knows_its_length_rate_and_channels() {
    let facts = |sound: &Sound| (sound.frames(), sound.rate(), sound.channels());
    assert_eq!(facts(&preloaded(&wav(11_025, 2, 16, &[0_i16; 6002]))), (3001, 11_025, 2));
    assert_eq!(facts(&preloaded(&wav::<i16>(8000, 1, 16, &[]))), (0, 8000, 1));
    TONES.iter().for_each(|file| assert_eq!(facts(&preloaded(file)), (TONE_FRAMES as u64, 48_000, 1)));
}

#[test]
fn every_sample_type_has_the_same_full_scale() {
    let files = [
        wav(48_000, 2, 8, &[64_i8, -128]),
        wav(48_000, 2, 16, &[16_384_i16, -32_768]),
        wav(48_000, 2, 24, &[1_i32 << 22, -(1 << 23)]),
        wav(48_000, 2, 32, &[0.5_f32, -1.0]),
    ];
    for file in files {
        assert_eq!(first_frames(&file, 2), [[0.5, -1.0], [0.0, 0.0]]);
    }
}

#[test]
fn surround_is_folded_into_stereo() {
    // Left, right, centre, bass, rear left, rear right; one at a time.
    let samples: Vec<i16> = (0..36).map(|index| if index % 7 == 0 { 16_384 } else { 0 }).collect();
    let less = 0.125_f32.sqrt();
    let expected = [[0.5, 0.0], [0.0, 0.5], [less, less], [0.0, 0.0], [less, 0.0], [0.0, less]];
    assert_eq!(first_frames(&wav(48_000, 6, 16, &samples), 6), expected);
}

#[test]
fn each_compressed_format_gives_the_tone_that_was_encoded() {
    for file in TONES {
        let (played, expected) = (play(TONE_FRAMES + 10, &preloaded(file)), cosine(0.5, 1000.0, 48_000, TONE_FRAMES));
        // Being one frame off would differ by 0.065.
        assert!(largest_difference(&played[2000..22_000], &expected[2000..22_000]) < 0.03);
        assert_ne!(played[TONE_FRAMES - 1], 0.0);
        assert_eq!(played[TONE_FRAMES..], [0.0; 10]);
    }
}

#[cfg(not(feature = "flac"))]
#[test]
fn a_format_whose_feature_is_off_names_it() {
    assert!(decode("tone", include_bytes!("tone.flac")).unwrap_err().to_string().contains("feature `flac`"));
}

#[test]
fn a_truncated_wav_plays_what_it_has_with_a_warning() {
    let file = wav(48_000, 1, 16, &[8192_i16; 5000]);
    let sound = decode("cut.wav", file[..44 + 2 * 3000 + 1].to_vec()).unwrap();
    let warning = sound.warning().unwrap();
    assert_eq!((warning.severity(), warning.code()), (Severity::Warning, Code::CORRUPT_FILE));
    assert_eq!((sound.frames(), warning.location().unwrap().file_name()), (3000, "cut.wav"));
    assert_eq!(play(3001, &sound)[2998..], [0.25, 0.25, 0.0]);
}

#[test]
fn a_truncated_compressed_file_is_never_taken_for_whole() {
    let sweep = include_bytes!("sweep.ogg");
    for (file, stride) in TONES.iter().map(|&file| (file, 53)).chain([(&sweep[..], 9001)]) {
        let whole = preloaded(file);
        for sound in (4..file.len()).step_by(stride).filter_map(|length| decode("cut", &file[..length]).ok()) {
            // The last packet of an MP3 may hold only padding.
            assert!(sound.warning().is_some() || sound.frames() == whole.frames(), "{sound:?}");
            assert!(whole.samples().starts_with(sound.samples()), "{sound:?}");
        }
        assert!(file == TONE || decode("cut", &file[..file.len() / 2]).unwrap().frames() > 0);
    }
}

#[test]
fn a_bad_header_is_an_error_that_names_the_file() {
    let whole = wav(48_000, 1, 16, &[0_i16; 10]);
    let with = |offset: usize, bytes: &[u8]| [&whole[..offset], bytes, &whole[offset + bytes.len()..]].concat();
    for (file, code) in [
        (whole[..30].to_vec(), Code::CORRUPT_FILE),
        (with(24, &[0; 4]), Code::CORRUPT_FILE),
        (with(22, &[0; 2]), Code::CORRUPT_FILE),
        (with(20, &[0x55, 0]), Code::UNSUPPORTED),
        (b"no sound".to_vec(), Code::UNSUPPORTED),
    ] {
        let error = decode("effect", file).unwrap_err();
        assert_eq!((error.code(), error.location().unwrap().file_name()), (code, "effect"), "{error}");
    }
    let error = load("absent.ogg").unwrap_err();
    assert_eq!((error.code(), error.location().unwrap().file_name()), (Code::UNREADABLE_FILE, "absent.ogg"));
}

#[test]
fn adpcm_ends_before_the_padding_of_its_last_block() {
    assert_eq!(play(22, &preloaded(&adpcm(&[8192; 3], 20))), [&[0.25; 20][..], &[0.0; 2]].concat());
    assert_eq!([0, 200].map(|wrong| preloaded(&adpcm(&[8192; 3], wrong)).frames()), [27; 2]);
}

#[test]
fn a_wav_that_was_written_to_a_pipe_is_whole() {
    let mut file = wav(8000, 1, 16, &[1_i16; 3000]);
    file[4..8].fill(0xFF);
    file[40..44].fill(0xFF);
    assert_eq!(preloaded(&file).frames(), 3000);
}

#[test]
fn no_damage_to_a_header_panics() {
    let mut all_speakers = wav(8000, 3, 16, &[99_i16; 600]);
    all_speakers[43] = 0x80;
    let wavs = [wav(8000, 2, 16, &[99_i16; 600]), wav(8000, 3, 32, &[0.5_f32; 600]), all_speakers, adpcm(&[9; 3], 20)];
    let (mut mixer, mut feed) = Mixer::offline(&Settings::default().with_max_voices(1));
    for whole in wavs.into_iter().chain(TONES[1..].iter().map(|file| file[..1500].to_vec())) {
        for (offset, byte) in (4..72).flat_map(|offset| [0, 1, 0x1F, 0x40, 0x80, 0xFF].map(|byte| (offset, byte))) {
            let mut file = whole.clone();
            file[offset] = byte;
            if let Ok(sound) = decode("damaged", file) {
                let voice = mixer.play(Voice::new(&sound).with_loop(..)).unwrap();
                mixer.voice(voice).stop(0.001);
                assert!(pull(&mut feed, 300).as_flattened().iter().all(|sample| sample.abs() <= 1.0));
            }
        }
    }
}

#[test]
fn a_context_reports_the_warning_and_streams_what_its_limit_would_not_hold() {
    let (mut loaders, mut vfs, mut limits) = (Loaders::new(), Vfs::new(), Limits::default());
    register(&mut loaders);
    let cut = wav(8000, 1, 8, &[0_i8; 30_000])[..44 + 20_000].to_vec();
    vfs.mount("media", EmbeddedFiles::from_iter([("cut.wav", cut)]));
    for (decoded_bytes, is_streamed) in [(80_000, false), (79_999, true)] {
        limits.decoded_bytes = decoded_bytes;
        let mut context = LoadContext::new(&loaders, &vfs).with_limits(limits);
        let sound = context.load_path(&"media:/cut.wav".parse().unwrap()).unwrap().share::<Sound>().unwrap();
        assert_eq!(
            (sound.frames(), sound.file().is_some(), context.take_diagnostics().len()),
            (20_000, is_streamed, 1)
        );
    }
}
