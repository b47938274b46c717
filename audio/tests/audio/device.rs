//! The real cpal path, on ALSA's file device. It writes into a pipe, so the test that reads sets the pace.
//!
//! ALSA takes its configuration from the environment, so each test runs itself in a child process.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::process::Command;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc;

use crate::allocator::usage;
use crate::support::*;

const IN_CHILD: &str = "KULISSE_TEST_DEVICE_CHILD";

/// Runs the calling test again in an empty folder, with this ALSA configuration, and gives what that run wrote to
/// standard error. In that run it gives `None`.
fn rerun_with(configuration: &str) -> Option<String> {
    if std::env::var_os(IN_CHILD).is_some() {
        return None;
    }
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("alsa.conf");
    fs::write(&file, configuration).unwrap();
    let mut child = Command::new(std::env::current_exe().unwrap());
    child.args(["--exact", std::thread::current().name().unwrap()]).current_dir(&folder);
    let output = child.envs([("ALSA_CONFIG_PATH", file.as_os_str()), (IN_CHILD, "1".as_ref())]).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(stdout.contains("1 passed"), "{stdout}{stderr}");
    Some(stderr)
}

/// A device that takes anything, for which cpal chooses stereo floats at 48 kHz. It opens only while it is plugged in.
fn card(name: &str) -> String {
    let hint = format!(r#"hint {{ show on description "The {name} card" }}"#);
    format!(r#"pcm.{name} {{ type file slave.pcm {{ type null }} file "{name}/pipe" format raw {hint} }} "#)
}

/// Makes the pipe of a card, and gives a function that waits until that is played on.
fn plug_in(name: &str) -> impl FnOnce() -> BufReader<File> + use<> {
    let (pipe, (sender, receiver)) = (format!("{name}/pipe"), mpsc::channel());
    fs::create_dir("new").unwrap();
    assert!(Command::new("mkfifo").arg("new/pipe").status().unwrap().success());
    fs::rename("new", name).unwrap();
    std::thread::spawn(move || sender.send(File::open(pipe).unwrap()));
    move || BufReader::new(receiver.recv_timeout(std::time::Duration::from_secs(60)).unwrap())
}

/// From the first one that is not 0.
fn samples<const BYTES: usize>(pipe: &mut impl Read, count: usize) -> Vec<[u8; BYTES]> {
    let all = std::iter::repeat_with(|| {
        let mut bytes = [0; BYTES];
        pipe.read_exact(&mut bytes).map(|()| bytes).unwrap()
    });
    all.take(1 << 26).skip_while(|&bytes| bytes == [0; BYTES]).take(count).collect()
}

fn floats(pipe: &mut impl Read, count: usize) -> Vec<f32> {
    samples(pipe, count).into_iter().map(f32::from_ne_bytes).collect()
}

/// A card whose pipe is full would never close.
fn drain(mut pipe: BufReader<File>) {
    std::thread::spawn(move || io::copy(&mut pipe, &mut io::sink()));
}

#[test]
fn the_card_gets_every_sample_unchanged_and_its_thread_never_allocates() {
    static FIRST_CALLS: AtomicUsize = AtomicUsize::new(usize::MAX);
    static LAST_CALLS: AtomicUsize = AtomicUsize::new(0);
    if let Some(stderr) = rerun_with(&card("default")) {
        return assert_eq!(stderr, "");
    }
    let (pipe, mut mixer) = (plug_in("default"), Mixer::open_with(&Settings::default().with_max_voices(4)).unwrap());
    let mut pipe = pipe();
    // An effect runs in the callback, and so can read the count of that thread.
    let spy = |_: &mut [Frame]| {
        FIRST_CALLS.fetch_min(usage().calls, Relaxed);
        LAST_CALLS.store(usage().calls, Relaxed);
    };
    mixer.master().add_effect(spy, 0.0).unwrap();

    let frames: Vec<_> = (1..=1500).map(|frame| [frame as f32 / -2048.0, 1.0 / (1 + frame) as f32]).collect();
    mixer.play(&Sound::stereo("test", 48_000, frames.clone()).unwrap().into()).unwrap();
    assert!(floats(&mut pipe, 3002) == [frames.as_flattened(), &[0.0; 2]].concat());
    for round in 0..40 {
        busy_round(&mut mixer, round);
        pipe.read_exact(&mut [0; 16_000]).unwrap();
    }
    assert_eq!(FIRST_CALLS.load(Relaxed), LAST_CALLS.load(Relaxed));
    drain(pipe);
}

#[test]
fn a_card_that_takes_only_integers_gets_them() {
    // The linear plugin converts between integer formats, and refuses floats.
    if rerun_with(&(card("inner") + "pcm.default { type linear slave { pcm inner format S16_LE } }")).is_some() {
        return;
    }
    let (pipe, mut mixer) = (plug_in("inner"), Mixer::open().unwrap());
    let mut pipe = pipe();
    mixer.play(&mono(mixer.rate(), &[0.5, -1.0, 1.0])).unwrap();
    let played: Vec<_> = samples(&mut pipe, 7).into_iter().map(i16::from_le_bytes).collect();
    drain(pipe);
    assert_eq!(played, [16_384, 16_384, i16::MIN, i16::MIN, i16::MAX, i16::MAX, 0]);
}

#[test]
fn time_goes_on_without_a_card_and_the_sound_resumes_when_it_returns() {
    if rerun_with(&card("default")).is_some() {
        return;
    }
    let mut mixer = Mixer::open_with(&Settings::default().waiting_for_device()).unwrap();
    mixer.play(Voice::new(&steady(0.5)).with_loop(..)).unwrap();
    for _ in 0..2 {
        eventually(|| !mixer.has_device());
        let unheard = mixer.play(&mono(48_000, &[0.25; 2400])).unwrap();
        eventually(|| !mixer.is_playing(unheard));

        let mut pipe = plug_in("default")();
        let played = floats(&mut pipe, 4000);
        assert!(played[0] < 0.01 && largest_step(&played) < 0.01 && played[3999] == 0.5);
        eventually(|| mixer.has_device());
        fs::remove_dir_all("default").unwrap();
    }
}

#[test]
fn cards_are_listed_chosen_and_changed() {
    if rerun_with(&(card("default") + &card("spare"))).is_some() {
        return;
    }
    let listed: Vec<_> = devices().unwrap().into_iter().map(|card| (card.id, card.name, card.is_default)).collect();
    let expected = [("alsa:default", "The default card", true), ("alsa:spare", "The spare card", false)];
    assert_eq!(listed, expected.map(|(id, name, is_default)| (id.to_owned(), name.to_owned(), is_default)));
    let unknown = Mixer::open_with(&Settings::default().with_device("absent"));
    assert!(matches!(unknown, Err(AudioError::UnknownDevice(name)) if name == "absent"));

    let (spare, mut mixer) =
        (plug_in("spare"), Mixer::open_with(&Settings::default().with_device("alsa:spare")).unwrap());
    let mut spare = spare();
    mixer.play(Voice::new(&steady(0.5)).with_loop(..)).unwrap();
    assert!(mixer.set_device(Some("absent")).is_err());
    assert_eq!(floats(&mut spare, 2), [0.5; 2]);
    drain(spare);

    let default = plug_in("default");
    mixer.set_device(Some("The default card")).unwrap();
    let mut default = default();
    let played = floats(&mut default, 4000);
    drain(default);
    assert_eq!(played[3999], 0.5);
}

#[test]
fn without_a_sound_card_opening_fails_and_prints_nothing() {
    match rerun_with("") {
        Some(stderr) => assert_eq!(stderr, ""),
        None => assert!(matches!(Mixer::open(), Err(AudioError::NoDevice))),
    }
}
