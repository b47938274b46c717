use kulisse_audio::glam::{Affine3A, Quat, Vec3};

use crate::allocator::usage_of;
use crate::support::*;

/// Each sample tells its place, and is exact.
fn counting(frames: usize) -> Vec<f32> {
    (0..frames).map(|frame| frame as f32 / 4096.0).collect()
}

fn numbers(samples: &[f32]) -> Vec<u32> {
    samples.iter().map(|sample| (sample * 4096.0) as u32).collect()
}

#[test]
fn a_voice_starts_on_its_sample_unchanged() {
    let frames: Vec<_> = (0..40).map(|frame| [1.0 - frame as f32 / 20.0, -1.0 / (1 + frame) as f32]).collect();
    let sound = Sound::stereo("test", 48_000, frames.clone()).unwrap().into();
    let played = record(2000, |mixer| _ = mixer.play_at(at(1022), &sound).unwrap());
    assert_eq!(played, [vec![[0.0; 2]; 1022], frames, vec![[0.0; 2]; 938]].concat());
}

#[test]
fn voices_add_up_in_whatever_order_they_are_given() {
    let sound = mono(48_000, &[0.25, -0.25, 0.125]);
    let played =
        record(6, |mixer| [2, 0, 2].into_iter().for_each(|frame| _ = mixer.play_at(at(frame), &sound).unwrap()));
    assert_eq!(left(&played), [0.25, -0.25, 0.625, -0.5, 0.25, 0.0]);
}

#[test]
fn a_sequence_and_a_region_of_it_loop_without_a_gap() {
    let all = counting(7);
    let sounds = [&all[1..4], &[], &all[4..]].map(|samples| mono(48_000, samples));
    let voice = Voice::sequence(&sounds);
    assert_eq!(numbers(&play(8, voice)), [1, 2, 3, 4, 5, 6, 0, 0]);
    assert_eq!(numbers(&play(9, voice.with_loop(..))), [1, 2, 3, 4, 5, 6, 1, 2, 3]);
    assert_eq!(numbers(&play(9, voice.with_loop(at(4)..))), [1, 2, 3, 4, 5, 6, 5, 6, 5]);
    assert_eq!(numbers(&play(9, voice.with_loop(at(1)..at(3)))), [1, 2, 3, 2, 3, 2, 3, 2, 3]);
    assert_eq!(numbers(&play(9, voice.with_loop(at(2)..at(4)))), [1, 2, 3, 4, 3, 4, 3, 4, 3]);
    assert_eq!(numbers(&play(8, voice.with_loop(at(2)..at(2)))), [1, 2, 3, 4, 5, 6, 0, 0]);
    assert_eq!(play(2, Voice::new(&sounds[1]).with_loop(..)), [0.0; 2]);
}

#[test]
fn a_loop_can_be_left_and_a_sound_queued_while_the_voice_plays() {
    let (sound, (mut mixer, mut feed)) = (mono(48_000, &counting(5)[1..]), Mixer::offline(&Settings::default()));
    let voice = mixer.play(Voice::new(&sound).with_loop(at(1)..at(3))).unwrap();
    assert_eq!(numbers(&left(&pull(&mut feed, 6))), [1, 2, 3, 2, 3, 2]);
    assert_eq!(mixer.offset(voice), Some(at(2)));
    mixer.voice(voice).leave_loop().enqueue(&sound).unwrap();
    assert_eq!(numbers(&left(&pull(&mut feed, 4))), [3, 4, 1, 2]);
    mixer.voice(voice).set_loop(0.0..at(2)).at(at(16)).leave_loop();
    assert_eq!(numbers(&left(&pull(&mut feed, 16))), [3, 4, 1, 2, 1, 2, 1, 2, 3, 4, 1, 2, 3, 4, 0, 0]);
    assert!(!mixer.is_playing(voice) && mixer.voices() == 0);
}

#[test]
fn a_looped_and_resampled_tone_keeps_its_power_at_its_pitch() {
    for (rate, pitch) in [(11_025, 1.0), (22_050, 1.0), (44_100, 1.0), (44_100, 1.5), (48_000, 0.7), (96_000, 2.0)] {
        // The loop is 10 periods long, so its seam is passed 75 times a second.
        let sound = mono(rate, &cosine(0.9, 750.0, rate, rate as usize / 75));
        let (amplitude, share) =
            tone_in(&play(96_000, Voice::new(&sound).with_loop(..).with_pitch(pitch as f32)), 750.0 * pitch);
        assert!(
            share > 0.9999 && (amplitude - 0.9).abs() < 0.002,
            "{share} and {amplitude} at {rate} Hz times {pitch}"
        );
    }
}

#[test]
fn a_seam_is_interpolated_like_any_other_place() {
    let samples = cosine(0.9, 3000.0, 44_100, 3000);
    let pieces = [0..1, 1..3, 3..1000, 1000..1001, 1001..3000].map(|range| mono(44_100, &samples[range]));
    for pitch in [0.3, 1.0, 3.7] {
        let whole = play(2000, Voice::new(&mono(44_100, &samples)).with_pitch(pitch));
        assert_eq!(play(2000, Voice::sequence(&pieces).with_pitch(pitch)), whole);
    }
}

#[test]
fn sounds_of_different_rates_keep_their_lengths_in_a_sequence() {
    let sounds = [mono(8000, &[0.5; 800]), mono(44_100, &[0.5; 4410]), mono(48_000, &[0.5, 0.1, 0.2])];
    let played = play(9604, Voice::sequence(&sounds));
    assert_follows(&played[6..9597], 0.0, |_| 0.5);
    assert_eq!(played[9600..], [0.5, 0.1, 0.2, 0.0]);
}

#[test]
fn a_start_in_the_middle_fades_in_and_may_wrap() {
    let rising = counting(1000);
    let sounds = [mono(48_000, &rising[..300]), mono(48_000, &rising[300..])];
    let voice = Voice::sequence(&sounds).with_offset(at(2400));
    assert_follows(&play(600, voice.with_loop(..)), 1e-7, |frame| rising[400 + frame] * share(frame, 0, RAMP));
    assert_eq!(play(600, voice), [0.0; 600]);
}

#[test]
fn fades_follow_their_curves() {
    let sound = steady(1.0);
    let played = change(40_000, Voice::new(&sound).with_fade_in(0.1), |voice| {
        voice.at(0.2).set_volume(0.5, 0.25).at(0.5).set_volume(1.0, 0.0).at(0.6).stop(0.2);
    });
    assert_follows(&played, 1e-6, |frame| {
        let volume = 1.0 - 0.5 * share(frame, 9600, 12_000) + 0.5 * share(frame, 24_000, RAMP);
        share(frame, 0, 4800) * volume * (1.0 - share(frame, 28_800, 9600))
    });

    let played = change(24_000, Voice::new(&sound), |voice| _ = voice.set_volume(0.0, Fade::equal_power(0.5)));
    assert_follows(&played[..23_000], 2e-4, |frame| (1.0 - share(frame, 0, 24_000)).sqrt());
}

#[test]
fn a_fade_that_is_interrupted_goes_on_from_where_it_is() {
    let played = change(3000, Voice::new(&steady(1.0)), |voice| {
        voice.set_volume(0.0, at(2000)).at(at(1000)).set_volume(1.0, at(1000));
    });
    assert_follows(&played, 1e-6, |frame| 1.0 - 0.5 * share(frame, 0, 1000) + 0.5 * share(frame, 1000, 1000));
}

#[test]
fn a_pan_sweeps_at_constant_power() {
    let played = record(24_100, |mixer| {
        let voice = mixer.play(Voice::new(&steady(0.5)).with_pan(-1.0)).unwrap();
        mixer.voice(voice).set_pan(1.0, 0.5);
    });
    let hard = 0.5 * 2_f32.sqrt();
    assert_eq!([played[0], played[24_050]], [[hard, 0.0], [0.0, hard]]);
    let side = |side: usize, power: fn(f32) -> f32| {
        let samples: Vec<_> = played[1000..23_000].iter().map(|frame| frame[side]).collect();
        assert_follows(&samples, 1e-4, |frame| hard * power(share(1000 + frame, 0, 24_000)).sqrt());
    };
    side(0, |share| 1.0 - share);
    side(1, |share| share);
}

#[test]
fn a_pitch_glides_evenly() {
    // The signal is the distance that has been covered, so it is the integral of the pitch.
    let played = change(1500, Voice::new(&mono(48_000, &counting(4000))), |voice| _ = voice.set_pitch(3.0, at(1000)));
    assert_follows(&played, 0.1 / 4096.0, |frame| {
        let (gliding, after) = (frame.min(1000) as f32, frame.saturating_sub(1000) as f32);
        (gliding + gliding * gliding / 1000.0 + 3.0 * after) / 4096.0
    });
}

#[test]
fn no_change_makes_a_step() {
    let sound = mono(44_100, &cosine(0.6, 50.0, 44_100, 44_100));
    let changes: [fn(&mut VoiceMut<'_>); 7] = [
        |voice| voice.stop(0.0),
        |voice| _ = voice.set_volume(0.0, 0.0),
        |voice| _ = voice.pause(0.0).at(0.2).resume(0.0),
        |voice| _ = voice.seek(0.51),
        |voice| _ = voice.seek(0.51).at(0.102).seek(0.3).at(0.103).seek(9.0),
        |voice| _ = voice.set_pan(1.0, 0.0).at(0.1035).set_pan(-1.0, 0.0),
        |voice| _ = voice.set_position([9.0, 0.0, 0.0], 0.0).set_pitch(2.0, 0.0),
    ];
    for (number, script) in changes.into_iter().enumerate() {
        // Each comes at a crest. The tone itself moves by up to 0.004 a frame.
        let played = change(12_000, Voice::new(&sound), |voice| script(voice.at(0.1)));
        assert!(largest_step(&played) < 0.009, "{} in change {number}", largest_step(&played));
        assert!(largest_difference(&played, &play(12_000, &sound)) > 0.2, "change {number} is not heard");
    }
}

#[test]
fn a_pause_holds_the_place_and_a_seek_goes_to_its_sample() {
    let rising = counting(4000);
    let played = change(3000, Voice::new(&mono(48_000, &rising)), |voice| {
        voice.at(at(100)).pause(0.0).at(at(1000)).resume(0.0).at(at(2000)).seek(at(3000));
    });
    assert_eq!(played[100 + RAMP..1000], [0.0; 900 - RAMP]);
    assert_eq!(played[1000 + RAMP..2000], rising[100 + 2 * RAMP..1100 + RAMP]);
    assert_eq!(played[2000 + RAMP..], rising[3000 + RAMP..]);
}

#[test]
fn a_change_before_the_first_sample_applies_at_once() {
    let (sound, (mut mixer, mut feed)) = (mono(48_000, &[0.5; 2]), Mixer::offline(&Settings::default()));
    let [quiet, cancelled, far_off] = [at(1), 0.0, 99.0].map(|time| mixer.play_at(time, &sound).unwrap());
    mixer.voice(quiet).set_volume(0.25, 0.0);
    [cancelled, far_off].into_iter().for_each(|voice| mixer.voice(voice).stop(0.0));
    assert_eq!(left(&pull(&mut feed, 4)), [0.0, 0.125, 0.125, 0.0]);
    assert!(!mixer.is_playing(far_off));
}

#[test]
fn a_place_is_heard_by_its_distance_and_its_side() {
    let heard = |listener: Affine3A, position: [f32; 3], rolloff| {
        let script = |mixer: &mut Mixer| {
            mixer.play(Voice::new(&steady(0.5)).with_position(position).with_rolloff(rolloff)).unwrap();
            mixer.set_listener(listener, 0.0);
        };
        record(1, script)[0].map(|sample| (sample * 2000.0).round())
    };
    let (origin, usual) = (Affine3A::IDENTITY, Rolloff::default());
    assert_eq!(heard(origin, [0.0; 3], usual), [1000.0; 2]);
    assert_eq!(heard(origin, [0.0, 0.0, -4.0], usual), [250.0; 2]);
    assert_eq!(heard(origin, [2.0, 0.0, 0.0], usual), [0.0, 707.0]);
    // A fifth of the amplitude, and 3/5 of the way to the left.
    assert_eq!(heard(origin, [-3.0, 4.0, 0.0], usual), [253.0, 126.0]);
    assert_eq!(heard(origin, [0.0, 30.0, 0.0], Rolloff::new(10.0, 2.0)), [200.0; 2]);
    assert_eq!(heard(origin, [0.0, 30.0, 0.0], Rolloff::new(1.0, 0.0)), [1000.0; 2]);
    let turned = Affine3A::from_scale_rotation_translation(
        Vec3::splat(7.0),
        Quat::from_rotation_y(std::f32::consts::PI),
        Vec3::X,
    );
    assert_eq!(heard(turned, [3.0, 0.0, 0.0], usual), [707.0, 0.0]);
}

#[test]
fn past_the_limit_the_least_audible_voice_fades_out() {
    let (loud, faint) = (steady(0.25), steady(0.01));
    let losers = [
        Voice::new(&loud).with_volume(0.1),
        Voice::new(&loud).with_position([0.0, 0.0, 10.0]),
        Voice::new(&loud).on_bus("hushed"),
        Voice::new(&faint).with_volume(2.5),
    ];
    for loser in losers {
        let (mut mixer, mut feed) = Mixer::offline(&Settings::default().with_max_voices(3));
        mixer.bus("hushed").unwrap().set_volume(0.1, 0.0);
        let mut voices = [Voice::new(&loud), loser, Voice::new(&loud)].map(|voice| mixer.play(voice).unwrap()).to_vec();
        voices.push(mixer.play_at(at(100), Voice::new(&loud).with_volume(0.05)).unwrap());
        voices.push(mixer.play_at(at(200), Voice::new(&loud).with_volume(0.5)).unwrap());
        assert_follows(&left(&pull(&mut feed, 1000)), 1e-6, |frame| {
            0.5 + 0.025 * (1.0 - share(frame, 200, RAMP)) + if frame < 200 { 0.0 } else { 0.125 }
        });
        assert!(voices.into_iter().map(|voice| mixer.is_playing(voice)).eq([true, false, true, false, true]));
    }
}

#[test]
fn nothing_that_is_not_a_number_reaches_the_output() {
    let (sound, broken) = (steady(0.5), preloaded(&wav(44_100, 1, 32, &[f32::NAN, f32::INFINITY, 0.0])));
    let played = record(500, |mixer| {
        mixer.play(&sound).unwrap();
        mixer.play_at(f64::NAN, Voice::new(&broken).with_loop(..)).unwrap();
        mixer.play(Voice::new(&sound).with_volume(f32::NAN)).unwrap();
        mixer.play(Voice::new(&sound).with_position([0.0, f32::NAN, 0.0])).unwrap();
    });
    assert_eq!(played, [[0.5; 2]; 500]);

    let sounds = [mono(768_000, &[f32::MAX]), mono(1, &[f32::MIN, 1e-40]), streamed(TONE)];
    let odd = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1.0, 0.0, 1e-40, 0.4];
    for (value, other) in odd.into_iter().flat_map(|value| odd.map(|other| (value, other))) {
        let (time, fade) = (f64::from(value), Fade::equal_power(other.into()));
        let played = record(700, |mixer| {
            let voice = Voice::sequence(&sounds).with_offset(time).with_loop(fade.seconds..time).with_fade_in(fade);
            let voice = mixer.play_at(time, voice.with_volume(other).with_pitch(value).with_pan(other)).unwrap();
            let second = mixer.play(Voice::new(&sounds[0]).with_loop(..).with_pitch(other).on_bus("odd")).unwrap();
            for voice in [voice, second] {
                let mut voice = mixer.voice(voice);
                voice
                    .at(at(100))
                    .set_volume(value, fade)
                    .set_pitch(other, time)
                    .set_pan(value, fade)
                    .seek(fade.seconds);
                voice.set_position([value, other, 1.0], fade).set_rolloff(Rolloff::new(other, value), fade).stop(time);
            }
            mixer.set_listener(Affine3A::from_scale(Vec3::splat(other)), time);
            let mut bus = mixer.bus("odd").unwrap();
            bus.set_volume(other, time).set_low_pass(value, fade);
            bus.add_effect(move |frames: &mut [Frame]| frames[0] = [value, other], fade).unwrap();
        });
        assert!(played.as_flattened().iter().all(|sample| sample.abs() <= 1.0), "{value} and {other}");
    }
}

#[test]
fn the_size_of_the_buffers_changes_no_sample() {
    let mixed = |length: usize| {
        let (mut mixer, mut feed) = Mixer::offline(&Settings::default().with_max_voices(4));
        let mut frames = vec![[0.0; 2]; 12_000];
        for (round, frames) in frames.chunks_mut(2000).enumerate() {
            busy_round(&mut mixer, round);
            frames.chunks_mut(length).for_each(|frames| feed.fill(frames));
        }
        frames
    };
    let whole = mixed(2000);
    assert!(whole[11_000] != [0.0; 2] && mixed(1) == whole && mixed(333) == whole);
}

#[test]
fn a_real_time_feed_neither_allocates_nor_frees() {
    let (mut mixer, mut feed) = Mixer::real_time(&Settings::default().with_max_voices(4));
    let (mut frames, mut heard) = ([[0.0; 2]; 700], 0);
    for round in 0..60 {
        assert!(usage_of(|| busy_round(&mut mixer, round)).calls > 0);
        assert_eq!(usage_of(|| feed.fill(&mut frames)).calls, 0, "in round {round}");
        heard += u32::from(frames != [[0.0; 2]; 700]);
    }
    assert!(heard > 3, "{heard}");
}

#[test]
fn an_ended_voice_lets_go_of_its_sound_and_the_next_takes_its_storage() {
    let (sound, (mut mixer, mut feed)) = (mono(48_000, &[0.5; 9]), Mixer::real_time(&Settings::default()));
    let mut round = || {
        let voice = mixer.play(&sound).unwrap();
        mixer.voice(voice).set_pan(0.5, 0.1);
        feed.fill(&mut [[0.0; 2]; 10]);
    };
    (0..2).for_each(|_| round());
    assert_eq!(usage_of(|| (0..100).for_each(|_| round())).calls, 0);
    mixer.advance(0.0).unwrap();
    assert_eq!(std::sync::Arc::strong_count(&sound), 1);
}

#[test]
fn a_flood_of_commands_loses_no_stop() {
    let (mut mixer, mut feed) = Mixer::real_time(&Settings::default());
    let voice = mixer.play(Voice::new(&steady(0.5)).with_loop(..)).unwrap();
    (0..3000).for_each(|_| _ = mixer.voice(voice).set_volume(0.5, 0.0));
    mixer.voice(voice).stop(0.0);
    assert_eq!(pull(&mut feed, 1000)[999], [0.25; 2]);
    mixer.flush();
    assert_eq!(pull(&mut feed, 1000)[RAMP], [0.0; 2]);
}
