//! `--audio`, against the signal that went in.

use crate::support::*;

const RATE: usize = 48_000;
/// A quarter of a second.
const LENGTH: usize = 12_000;

/// A sawtooth in which every sample tells its place.
fn signal(frame: usize) -> i16 {
    (frame % LENGTH * 2) as i16 - 12_000
}

/// The left channel of the mix. The right one must equal it.
fn mix(desk: &Desk, arguments: &str) -> Vec<i16> {
    desk.render(&format!("{arguments} --size 8x8 --audio out.wav"));
    let mut reader = hound::WavReader::open(desk.path("out.wav")).unwrap();
    assert_eq!((reader.spec().channels, reader.spec().sample_rate as usize), (2, RATE));
    let samples: Vec<i16> = reader.samples().map(Result::unwrap).collect();
    assert!(samples.chunks(2).all(|frame| frame[0] == frame[1]));
    samples.into_iter().step_by(2).collect()
}

fn looping_at_half_volume() -> Desk {
    let graph = br#"<Graph><AudioSource id="s" audioResourceId="saw"/>
        <Timeline endTime="10" startOnActivate="yes"><AudioSequence audioSourceIds="s" volume="0.5" looping="yes"/></Timeline>
        </Graph>"#;
    let desk = Desk::new();
    desk.package("tune", &[("main.xml", graph), ("saw.wav", &wav((0..LENGTH).map(signal)))]);
    desk
}

#[test]
fn without_a_duration_the_sound_runs_from_zero_to_the_time() {
    let expected: Vec<_> = (0..RATE * 61 / 100).map(|frame| signal(frame) / 2).collect();
    assert!(mix(&looping_at_half_volume(), "tune --time 0.61") == expected);
}

#[test]
fn with_a_duration_the_sound_begins_at_the_time_whatever_the_frame_rate() {
    let expected: Vec<_> = (RATE * 3 / 10..RATE * 75 / 100).map(|frame| signal(frame) / 2).collect();
    for fps in [7, 60] {
        let found = mix(&looping_at_half_volume(), &format!("tune --time 0.3 --duration 0.45 --fps {fps}"));
        assert!(found == expected, "at {fps} frames a second");
    }
}

#[test]
fn a_sound_file_plays_once() {
    let desk = Desk::new();
    desk.write("saw.wav", wav((0..LENGTH).map(signal)));
    let expected: Vec<_> = (0..RATE / 2).map(|frame| if frame < LENGTH { signal(frame) } else { 0 }).collect();
    assert!(mix(&desk, "saw.wav --time 0.5") == expected);
}
