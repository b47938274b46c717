use kulisse_audio::WavOutput;
use kulisse_resource::audio::{AudioOutput, Voice};

use crate::support::*;

/// 5 ms.
const RAMP: usize = 240;

#[test]
fn a_voice_starts_on_its_sample_unchanged() {
    let samples = [i16::MAX, -1, i16::MIN, 1, 12_345];
    let played = record(0, 2000, |output| _ = output.play(at(1022), &Voice::new(&mono(48_000, &samples))).unwrap());
    assert_eq!(played[1022..1027], samples.map(|sample| [sample; 2]));
    assert!(played[..1022].iter().chain(&played[1027..]).all(|frame| *frame == [0, 0]));
}

#[test]
fn voices_add_up_and_clip_in_whatever_order_they_are_given() {
    let sounds = mono(48_000, &[20_000, -20_000, 100]);
    let played = record_left(6, |output| {
        for frame in [2, 0, 2] {
            output.play(at(frame), &Voice::new(&sounds)).unwrap();
        }
    });
    assert_eq!(played, [20_000, -20_000, i16::MAX, i16::MIN, 200, 0]);
}

#[test]
fn a_sequence_loops_without_a_gap() {
    let sounds = [mono(48_000, &[1, 2, 3]), mono(48_000, &[]), mono(48_000, &[4])].concat();
    assert_eq!(play_left(10, &looping(&sounds)), [1, 2, 3, 4, 1, 2, 3, 4, 1, 2]);
    assert_eq!(play_left(6, &Voice::new(&sounds)), [1, 2, 3, 4, 0, 0]);
    assert_eq!(play_left(2, &looping(&sounds[1..2])), [0, 0]);
}

#[test]
fn three_rounds_of_an_ogg_are_the_ogg_three_times() {
    let sounds = [load(TONE)];
    assert!(play_left(TONE_FRAMES * 3, &looping(&sounds)) == play_left(TONE_FRAMES, &Voice::new(&sounds)).repeat(3));
}

#[test]
fn a_resampled_loop_stays_a_pure_tone() {
    // Cubic interpolation is within 0.03% of full scale here; linear would be off by 0.8% at 22,050 Hz.
    for rate in [22_050, 44_100, 96_000] {
        let period = cosine(30_000.0, 750.0, rate, rate as usize / 150);
        let played = play_left(96_000, &looping(&mono(rate, &period)));
        assert!(largest_difference(&played, &cosine(30_000.0, 750.0, 48_000, 96_000)) <= 10, "{rate} Hz");
    }
}

#[test]
fn sounds_of_different_rates_keep_their_lengths_in_a_sequence() {
    let sounds = [mono(8000, &[1000; 800]), mono(44_100, &[1000; 4410]), mono(48_000, &[1000, 7, 8])].concat();
    let played = play_left(9604, &Voice::new(&sounds));
    assert!(played[6..9597].iter().all(|&sample| sample == 1000));
    assert_eq!(played[9600..], [1000, 7, 8, 0]);
}

#[test]
fn a_start_in_the_middle_fades_in_and_may_wrap() {
    let rising: Vec<i16> = (0..1000).map(|frame| frame * 24).collect();
    let sounds = [mono(48_000, &rising[..300]), mono(48_000, &rising[300..])].concat();
    let mut voice = looping(&sounds);
    voice.position = at(2400);
    let played = play_left(600, &voice);
    assert_eq!([played[0], played[RAMP / 2]], [0, rising[400 + RAMP / 2] / 2]);
    assert_eq!(played[RAMP..], rising[400 + RAMP..]);

    voice.looping = false;
    assert_eq!(play_left(600, &voice), [0; 600]);
}

#[test]
fn volume_changes_and_stops_are_ramps_from_their_sample_on() {
    let played = record_left(3000, |output| {
        let voice = output.play(0.0, &looping(&mono(48_000, &[24_000]))).unwrap();
        output.set_volume(at(1000), voice, 0.5);
        output.stop(at(2000), voice);
        output.set_volume(at(2100), voice, 1.0);
    });
    let fallen = |frame: usize, start: usize| frame.saturating_sub(start).min(RAMP) as i16 * 50;
    let expected: Vec<_> = (0..3000).map(|frame| 24_000 - fallen(frame, 1000) - fallen(frame, 2000)).collect();
    assert_eq!(played, expected);
}

#[test]
fn a_volume_that_comes_with_the_start_applies_at_once() {
    let sounds = mono(48_000, &[1000; 2]);
    let played = record_left(3, |output| {
        let (quiet, cancelled) = (output.play(0.0, &Voice::new(&sounds)), output.play(0.0, &Voice::new(&sounds)));
        output.set_volume(0.0, quiet.unwrap(), 0.25);
        output.stop(0.0, cancelled.unwrap());
    });
    assert_eq!(played, [250, 250, 0]);
}

/// Stops a voice and starts it again at frame 480, as a timeline does when it loops.
fn restarted(voice: &Voice<'_>, stop_first: bool) -> Vec<i16> {
    record_left(960, |output| {
        let old = output.play(0.0, voice).unwrap();
        if stop_first {
            output.stop(at(480), old);
        }
        output.play(at(480), voice).unwrap();
        output.stop(at(480), old);
    })
}

#[test]
fn a_restart_in_phase_cannot_be_heard() {
    for (rate, position, stop_first) in
        [(48_000, 0.0, true), (48_000, 0.0, false), (44_100, 1e-7, true), (48_000, 0.01, true)]
    {
        let sounds = mono(rate, &cosine(20_000.0, 100.0, rate, 2000));
        let mut voice = Voice::new(&sounds);
        voice.position = position;
        let difference = largest_difference(&restarted(&voice, stop_first)[RAMP..], &play_left(960, &voice)[RAMP..]);
        // A resampled start has silence before it, which bends the first frame after it.
        assert!(difference <= if rate == 48_000 { 1 } else { 100 }, "{difference} at {rate} Hz from {position}");
    }
}

#[test]
fn a_restart_out_of_phase_makes_no_step() {
    let rising: Vec<i16> = (0..1000).map(|frame| frame * 20).collect();
    let played = restarted(&Voice::new(&mono(48_000, &rising)), true);
    assert_eq!(largest_difference(&played, &played[1..]), 20);
    assert_eq!(played[480 + RAMP..], rising[RAMP..480]);
}

#[test]
fn nothing_that_is_not_a_number_reaches_the_output() {
    let (steady, broken) = (mono(48_000, &[500]), [load(&wav(44_100, 1, 32, &[f32::NAN, f32::INFINITY, 0.0]))]);
    let (extreme, silent) = ([load(&wav(48_000, 1, 32, &[f32::MAX]))], mono(48_000, &[0]));
    let played = record_left(500, |output| {
        output.play(0.0, &looping(&steady)).unwrap();
        output.play(f64::NAN, &looping(&broken)).unwrap();
        for (sounds, position, volume) in [(&extreme, f64::NAN, f32::NAN), (&silent, f64::INFINITY, f32::INFINITY)] {
            let mut voice = looping(sounds);
            (voice.position, voice.volume) = (position, volume);
            let voice = output.play(0.0, &voice).unwrap();
            output.set_volume(at(10), voice, f32::NAN);
        }
    });
    assert_eq!(played, [500; 500]);
}

#[test]
fn neither_the_step_size_nor_the_start_time_changes_a_sample() {
    let sounds = mono(44_100, &cosine(9000.0, 440.0, 44_100, 1234));
    let mixed = |first, step| {
        record(first, 9000, |output| {
            let voice = output.play(0.001, &looping(&sounds)).unwrap();
            output.set_volume(0.06, voice, 0.3);
            output.stop(0.1, voice);
            output.play(0.1, &Voice::new(&sounds)).unwrap();
            (0..9000).step_by(step).for_each(|frame| output.advance(at(frame)).unwrap());
        })
    };
    let whole = mixed(0, 9000);
    assert!(whole[5000] != [0, 0] && mixed(0, 1) == whole && mixed(0, 800) == whole);
    assert!(mixed(3000, 800) == whole[3000..]);
}

#[test]
fn a_file_that_would_be_too_long_or_does_not_fit_is_an_error() {
    let mut room = [0; 1000];
    let mut output = WavOutput::new(std::io::Cursor::new(&mut room[..]), 0.0).unwrap();
    assert!(output.advance(f64::INFINITY).unwrap_err().to_string().contains("6 hours"));
    output.advance(at(200)).unwrap();
    assert!(output.advance(at(300)).is_err());
}
