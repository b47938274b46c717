//! The mixer behind `AudioOutput`, whose commands carry a scene's time.

use std::io::Cursor;

use crate::support::*;

/// The left side of the WAV that `script` makes, from the frame `first` up to `end`.
fn write(first: usize, end: usize, script: impl FnOnce(&mut dyn AudioOutput)) -> Vec<f32> {
    let mut file = Cursor::new(Vec::new());
    let mut output = WavOutput::new(&mut file, at(first)).unwrap();
    script(&mut output);
    output.advance(at(end)).unwrap();
    output.finish().unwrap();

    let reader = hound::WavReader::new(file.get_ref().as_slice()).unwrap();
    assert_eq!(
        (reader.spec().sample_rate, reader.spec().channels, reader.duration()),
        (48_000, 2, (end - first) as u32)
    );
    reader.into_samples::<i16>().step_by(2).map(|sample| f32::from(sample.unwrap()) / 32_768.0).collect()
}

fn stop(output: &mut dyn AudioOutput, time: f64, voice: VoiceId) {
    output.change(time, voice, Change::Stop, Fade::default()).unwrap();
}

/// Stops a voice and starts it again at frame 480, as a timeline does when it loops.
fn restarted(voice: &Voice<'_>, stop_first: bool) -> Vec<f32> {
    write(0, 960, |output| {
        let old = output.start(0.0, voice).unwrap();
        if stop_first {
            stop(output, at(480), old);
        }
        output.start(at(480), voice).unwrap();
        stop(output, at(480), old);
    })
}

#[test]
fn a_restart_in_phase_cannot_be_heard() {
    for (rate, offset, stop_first) in
        [(48_000, 0.0, true), (48_000, 0.0, false), (44_100, 1e-7, true), (48_000, 0.01, true)]
    {
        let sound = mono(rate, &cosine(0.6, 100.0, rate, 2000));
        let voice = Voice::new(&sound).with_offset(offset);
        let difference = largest_difference(&restarted(&voice, stop_first)[RAMP..], &play(960, voice)[RAMP..]);
        // A resampled start has no frame before it, which bends the first one after it.
        assert!(difference <= if rate == 48_000 { 2e-5 } else { 0.003 }, "{difference} at {rate} Hz from {offset}");
    }
}

#[test]
fn a_resampled_sound_that_ends_as_it_restarts_makes_no_dip() {
    let played = restarted(&Voice::new(&mono(32_000, &cosine(0.6, 100.0, 32_000, 320))), true);
    assert!(largest_difference(&played, &cosine(0.6, 100.0, 48_000, 960)) < 3e-4);
}

#[test]
fn a_restart_out_of_phase_makes_no_step() {
    let rising: Vec<_> = (0..1000).map(|frame| frame as f32 / 1024.0).collect();
    let played = restarted(&Voice::new(&mono(48_000, &rising)), true);
    assert_eq!(largest_step(&played), 1.0 / 1024.0);
    assert_eq!(played[480 + RAMP..], rising[RAMP..480]);
}

#[test]
fn neither_the_step_size_nor_the_start_time_changes_a_sample() {
    let sound = mono(44_100, &cosine(0.3, 440.0, 44_100, 1234));
    let mixed = |first, step| {
        write(first, 9000, |output| {
            let voice = output.start(0.001, &Voice::new(&sound).with_loop(..).on_bus("music")).unwrap();
            output.change_bus(0.03, "music", BusChange::LowPass(Some(500.0)), 0.05.into()).unwrap();
            (0..20_000).for_each(|_| output.change(0.06, voice, Change::Volume(0.3), 0.01.into()).unwrap());
            stop(output, 0.1, voice);
            output.start(0.1, &Voice::new(&sound)).unwrap();
            (0..9000).step_by(step).for_each(|frame| output.advance(at(frame)).unwrap());
        })
    };
    let whole = mixed(0, 9000);
    assert!(whole[5000] != 0.0 && whole[8000] == 0.0 && mixed(0, 1) == whole && mixed(0, 800) == whole);
    assert!(mixed(3000, 800) == whole[3000..]);
}

#[test]
fn in_real_time_a_voice_starts_on_its_frame_one_latency_later() {
    let (mut mixer, mut feed) = Mixer::real_time(&Settings::default());
    pull(&mut feed, 300);
    mixer.start(7.0 - at(100), &Voice::new(&steady(0.5))).unwrap();
    mixer.advance(7.0).unwrap();
    // 40 ms and a period.
    assert_eq!(pull(&mut feed, 4000).iter().position(|frame| frame[0] != 0.0), Some(1920 + 300 - 100));
}

#[test]
fn a_file_that_would_be_too_long_or_does_not_fit_is_an_error() {
    let mut room = [0; 1000];
    let mut output = WavOutput::new(Cursor::new(&mut room[..]), 0.0).unwrap();
    let error = output.advance(f64::INFINITY).unwrap_err();
    assert!(matches!(error, kulisse_audio::AudioError::FileTooLong { minutes: 372 }));
    assert!(error.to_string().contains("6 hours and 12 minutes"));
    output.advance(at(200)).unwrap();
    assert!(output.advance(at(300)).is_err());
}
