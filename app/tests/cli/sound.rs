//! `--audio`, against the signal that went in.

use crate::support::*;

const RATE: usize = 48_000;
/// A quarter of a second.
const LENGTH: usize = 12_000;

/// A sawtooth in which every sample tells its place.
fn signal(frame: usize) -> i16 {
    (frame % LENGTH * 2) as i16 - 12_000
}

fn stereo(desk: &Desk, arguments: &str) -> Vec<i16> {
    desk.render(&format!("{arguments} --size 8x8 --audio out.wav"));
    let mut reader = hound::WavReader::open(desk.path("out.wav")).unwrap();
    assert_eq!((reader.spec().channels, reader.spec().sample_rate as usize), (2, RATE));
    reader.samples().map(Result::unwrap).collect()
}

/// The left channel of the mix. The right one must equal it.
fn mix(desk: &Desk, arguments: &str) -> Vec<i16> {
    let samples = stereo(desk, arguments);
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

#[test]
fn keys_for_volume_and_place_are_in_step_with_the_frames() {
    let graph =
        br#"<Graph><Listener id="ear"/><ListenerState listenerId="ear"/><AudioSource id="s" audioResourceId="hum"/>
        <Timeline endTime="10" startOnActivate="yes">
          <AudioSequence audioSourceIds="s" looping="yes" bus="street" controller.animationResourceId="pass"/>
        </Timeline></Graph>"#;
    let keys = br#"<Animation><VolumeKey value="0"/><VolumeKey time="1" value="1"/>
        <PositionKey posX="-4" posZ="-3"/><PositionKey time="1" posX="4" posZ="-3"/></Animation>"#;
    let desk = Desk::new();
    desk.package("car", &[("main.xml", graph), ("pass.xml", keys), ("hum.wav", &wav([20_000; 100]))]);
    let samples = stereo(&desk, "car --time 1 --fps 10");
    assert!(samples == stereo(&desk, "car --time 1 --fps 10"));
    for tenth in 0..10 {
        let (time, found) = (f64::from(tenth) / 10.0, &samples[2 * tenth as usize * RATE / 10..][..2]);
        let (across, distance) = (8.0 * time - 4.0, (8.0 * time - 4.0).hypot(3.0));
        let expected = [-1.0, 1.0].map(|side| 20_000.0 * time / distance * (1.0 + side * across / distance).sqrt());
        assert!(
            (0..2).all(|side| (f64::from(found[side]) - expected[side]).abs() <= 1.0),
            "{found:?}, not {expected:?}"
        );
    }
}

#[test]
fn a_long_sound_streams_from_a_folder_a_kpkg_and_a_deflated_zip() {
    use kulisse::audio::{Mixer, Settings, Sound, Voice};
    use kulisse::resource::Package;

    // It is above the limit, so reading it whole would fail.
    let (desk, mut files, long) = (Desk::new(), kulisse::Files::new(), wav((0..30 * RATE).map(signal)));
    files.limits.file_bytes = 2 << 20;
    desk.package("album", &[("song.wav", &long)]);
    desk.run("pack album -o packed.kpkg").exits(0);
    let mut zip = zip::ZipWriter::new(std::fs::File::create(desk.path("zipped.zip")).unwrap());
    for (name, bytes) in
        [("package.xml", std::fs::read(desk.path("album.murlres/package.xml")).unwrap()), ("song.wav", long)]
    {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut zip, &bytes).unwrap();
    }
    assert!(zip.finish().unwrap().metadata().unwrap().len() < 1 << 20);

    for path in ["album", "packed.kpkg", "zipped.zip"] {
        let content = files.read(desk.path(path));
        let package = content.get::<Package>().unwrap_or_else(|| panic!("{}", content.diagnostics()));
        let song = package.all_entries()[0].1.resource.as_ref().and_then(|song| song.share::<Sound>()).unwrap();
        assert!(song.file().is_some() && song.frames() == 30 * RATE as u64, "{path}");

        let ((mut mixer, mut feed), mut frames) = (Mixer::offline(&Settings::default()), vec![[0.0; 2]; RATE]);
        mixer.play(Voice::new(&song).with_loop(10.1..).with_offset(29.5)).unwrap();
        feed.fill(&mut frames);
        let place = |frame: usize| frame + if frame < RATE / 2 { RATE * 59 / 2 } else { RATE * 96 / 10 };
        assert!((240..RATE).all(|frame| frames[frame][0] * 32_768.0 == f32::from(signal(place(frame)))), "{path}");
    }
}

#[test]
fn a_game_plays_a_sound_and_turns_its_bus_down() {
    use kulisse::audio::{BusChange, Mixer, Settings, Sound};

    let (mut scene, (mut mixer, mut feed)) = (kulisse::Scene::new(), Mixer::offline(&Settings::default()));
    scene.library_mut().insert("beep", Sound::mono("beep", 48_000, [0.5; 2]).unwrap());
    let mut played = Vec::new();
    let ticks = kulisse::game::GameLoop::new(Some(0.01)).advance(&mut scene, 0.02, &mut mixer, |game| {
        game.change_bus("menu", BusChange::Volume(0.25), 0.0)?;
        played.push(game.scene.play_sound(kulisse::graph::Cue::new("beep").on_bus("menu"))?);
        Ok(())
    });
    ticks.unwrap();
    let mut frames = [[0.0; 2]; 960];
    feed.fill(&mut frames);
    let heard: Vec<_> =
        (0..).zip(frames).filter(|(_, frame)| frame[0] != 0.0).map(|(at, frame)| (at, frame[0])).collect();
    assert_eq!(heard, [0, 1, 480, 481].map(|frame| (frame, 0.125)));
    scene.play_audio(&mut mixer).unwrap();
    assert_eq!(played.into_iter().map(|sound| scene.is_sound_playing(sound)).collect::<Vec<_>>(), [false; 2]);
}

#[test]
fn a_cut_file_is_a_warning_and_a_bad_header_an_error() {
    let (desk, whole) = (Desk::new(), wav((0..LENGTH).map(signal)));
    desk.write("cut.wav", &whole[..44 + 9600]).write("bad.wav", &whole[..30]);
    desk.run("check cut.wav").exits(0).says(&["cut.wav", "warning", "0.100 s"]);
    desk.run("check bad.wav").exits(1).says(&["bad.wav", "cannot read the sound"]);
}

#[cfg(all(feature = "audio-device", target_os = "linux"))]
#[test]
fn sound_cards_are_listed_and_an_unknown_one_is_an_error() {
    let desk = Desk::new();
    desk.write("alsa.conf", r#"pcm.default { type null hint { show on description "A test card" } }"#);
    let listed: Run = desk.command("speakers").env("ALSA_CONFIG_PATH", desk.path("alsa.conf")).output().unwrap().into();
    assert_eq!(listed.succeeds_quietly().stdout, "alsa:default (default)\n   A test card\n");
    desk.write("saw.wav", wav([0]));
    desk.run("view saw.wav --speaker attic").exits(1).says(&["no sound card called `attic`"]);
}
