use kulisse_resource::audio::{AudioError, Voice};
use kulisse_resource::vfs::Bytes;
use kulisse_resource::{Code, Limits, Severity, Sound};

use crate::support::*;

fn first_frames(file: &[u8], frames: usize) -> Vec<[i16; 2]> {
    record(0, frames, |output| _ = output.play(0.0, &Voice::new(&[load(file)])).unwrap())
}

#[test]
fn a_sound_knows_its_length_rate_and_channels() {
    let facts = |sound: &Sound| (sound.frames(), sound.rate(), sound.channels());
    assert_eq!(facts(&load(&wav(11_025, 2, 16, &[0_i16; 6002]))), (3001, 11_025, 2));
    assert_eq!(facts(&load(&wav::<i16>(8000, 1, 16, &[]))), (0, 8000, 1));
    assert_eq!(facts(&load(TONE)), (TONE_FRAMES as u64, 48_000, 1));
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
        assert_eq!(first_frames(&file, 2), [[16_384, -32_768], [0, 0]]);
    }
}

#[test]
fn surround_is_folded_into_stereo() {
    // Left, right, centre, bass, rear left, rear right; one at a time.
    let samples: Vec<i16> = (0..36).map(|index| if index % 7 == 0 { 1000 } else { 0 }).collect();
    let expected = [[1000, 0], [0, 1000], [707, 707], [0, 0], [707, 0], [0, 707]];
    assert_eq!(first_frames(&wav(48_000, 6, 16, &samples), 6), expected);
}

#[test]
fn vorbis_gives_the_tone_that_was_encoded() {
    let played = play_left(TONE_FRAMES + 10, &Voice::new(&[load(TONE)]));
    let expected = cosine(16_384.0, 1000.0, 48_000, TONE_FRAMES);
    // Being one frame off would differ by 2140.
    assert!(largest_difference(&played[2000..22_000], &expected[2000..22_000]) < 1000);
    assert_ne!(played[TONE_FRAMES - 1], 0);
    assert_eq!(played[TONE_FRAMES..], [0; 10]);
}

#[test]
fn a_truncated_wav_plays_what_it_has_with_a_warning() {
    let file = wav(48_000, 1, 16, &[1234_i16; 5000]);
    let (sound, diagnostics) = load_within(&file[..44 + 2 * 3000 + 1], Limits::default()).unwrap();
    assert_eq!(sound.frames(), 3000);
    assert_eq!((diagnostics[0].severity(), diagnostics[0].code()), (Severity::Warning, Code::CORRUPT_FILE));
    assert_eq!(play_left(3001, &Voice::new(&[sound]))[2998..], [1234, 1234, 0]);
}

#[test]
fn a_truncated_ogg_is_never_taken_for_whole() {
    for length in (4..TONE.len()).step_by(53) {
        if let Ok((sound, diagnostics)) = load_within(&TONE[..length], Limits::default()) {
            assert!(sound.frames() < TONE_FRAMES as u64 && diagnostics.len() == 1, "{length} bytes");
        }
    }
}

#[test]
fn a_bad_header_is_an_error_that_names_the_file() {
    let whole = wav(48_000, 1, 16, &[0_i16; 10]);
    let with = |offset: usize, bytes: &[u8]| [&whole[..offset], bytes, &whole[offset + bytes.len()..]].concat();
    let (no_rate, no_channel, mp3) = (with(24, &[0; 4]), with(22, &[0; 2]), with(20, &[0x55, 0]));
    for (file, code) in [
        (&whole[..30], Code::CORRUPT_FILE),
        (&no_rate, Code::CORRUPT_FILE),
        (&no_channel, Code::CORRUPT_FILE),
        (&mp3, Code::UNSUPPORTED),
    ] {
        let error = load_within(file, Limits::default()).unwrap_err();
        assert_eq!((error.code(), error.location().unwrap().file_name()), (code, "effect"), "{error}");
    }
}

/// Three blocks of mono IMA ADPCM, each with 9 frames of the value 1000.
fn adpcm(stated_frames: u8) -> Vec<u8> {
    let format = [0x11, 0, 1, 0, 0x80, 0xBB, 0, 0, 0, 0, 0, 0, 8, 0, 4, 0, 2, 0, 9, 0];
    let blocks = [0xE8, 0x03, 0, 0, 0, 0, 0, 0].repeat(3);
    let fact = [stated_frames, 0, 0, 0];
    [&b"RIFF\x4c\0\0\0WAVEfmt \x14\0\0\0"[..], &format, b"fact\x04\0\0\0", &fact, b"data\x18\0\0\0", &blocks].concat()
}

#[test]
fn adpcm_ends_before_the_padding_of_its_last_block() {
    assert_eq!(play_left(22, &Voice::new(&[load(&adpcm(20))])), [&[1000; 20][..], &[0; 2]].concat());
    assert_eq!([0, 200].map(|wrong| load(&adpcm(wrong)).frames()), [27; 2]);
}

#[test]
fn a_wav_that_was_written_to_a_pipe_is_whole() {
    let mut file = wav(8000, 1, 16, &[1_i16; 3000]);
    file[4..8].fill(0xFF);
    file[40..44].fill(0xFF);
    assert_eq!(load(&file).frames(), 3000);
}

#[test]
fn no_damage_to_a_header_panics() {
    let mut all_speakers = wav(8000, 3, 16, &[99_i16; 600]);
    all_speakers[43] = 0x80;
    for whole in [wav(8000, 2, 16, &[99_i16; 600]), wav(8000, 3, 32, &[0.5_f32; 600]), all_speakers, adpcm(20)] {
        for (offset, byte) in (4..72).flat_map(|offset| [0, 1, 0x1F, 0x40, 0x80, 0xFF].map(|byte| (offset, byte))) {
            let mut file = whole.clone();
            file[offset] = byte;
            if let Ok((sound, _)) = load_within(&file, Limits::default()) {
                play_left(100, &looping(&[sound]));
            }
        }
    }
}

#[test]
fn the_decoded_size_is_limited() {
    let (file, mut limits) = (wav(8000, 1, 8, &[0_i8; 100]), Limits::default());
    limits.decoded_bytes = 800;
    assert!(load_within(&file, limits).is_ok());
    limits.decoded_bytes = 799;
    assert_eq!(load_within(&file, limits).unwrap_err().code(), Code::LIMIT);
}

#[test]
fn playing_what_does_not_decode_names_the_sound() {
    let sound = Sound::new("noise", Bytes::new("no sound"), 10, 8000, 1).unwrap();
    record(0, 1, |output| {
        let error = output.play(0.0, &Voice::new(&[sound.into()])).unwrap_err();
        assert!(matches!(error, AudioError::Decode { name, .. } if name == "noise"));
    });
}
