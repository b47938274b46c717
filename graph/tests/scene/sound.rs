//! Sounds follow their timelines and their places.

use kulisse_graph::glam::Vec3;
use kulisse_graph::{Cue, SceneError};
use kulisse_resource::Sound;
use kulisse_resource::audio::*;

use crate::support::*;

/// Writes down each command, after its time.
#[derive(Default)]
struct Log {
    lines: Vec<String>,
    voices: u64,
    ended: Vec<u64>,
    mixed_until: f64,
}

impl Log {
    fn note(&mut self, time: f64, command: &str) {
        assert!(time >= self.mixed_until, "`{command}` at {time} comes too late");
        self.lines.push(format!("{time}: {command}"));
    }
}

impl AudioOutput for Log {
    fn start(&mut self, time: f64, voice: &Voice<'_>) -> Result<VoiceId, AudioError> {
        self.voices += 1;
        let names: Vec<_> = voice.sounds.iter().map(|sound| sound.name()).collect();
        let (verb, Voice { offset, volume, .. }) = (if voice.loop_region.is_some() { "loop" } else { "play" }, voice);
        let unusual = [
            (voice.pitch != 1.0).then(|| format!(" pitch {}", voice.pitch)),
            voice.loop_region.filter(|&region| region != (..).into()).map(|it| format!(" in {}..{}", it.start, it.end)),
            (voice.bus != MASTER).then(|| format!(" on {}", voice.bus)),
            voice.position.map(|position| format!(" {}", position.round() + Vec3::ZERO)),
            (voice.rolloff != Rolloff::default()).then(|| format!(" {:?}", voice.rolloff)),
        ];
        let unusual: String = unusual.into_iter().flatten().collect();
        self.note(time, &format!("{verb} #{} {} from {offset} at {volume}{unusual}", self.voices, names.join("+")));
        Ok(VoiceId::new(self.voices))
    }

    fn change(&mut self, time: f64, voice: VoiceId, change: Change, fade: Fade) -> Result<(), AudioError> {
        let command = match change {
            Change::Stop => format!("stop #{}", voice.raw()),
            Change::Volume(volume) => format!("#{} at {volume}", voice.raw()),
            Change::Position(Some(position)) => format!("#{} to {}", voice.raw(), position.round() + Vec3::ZERO),
            other => format!("#{} {other:?}", voice.raw()),
        };
        self.note(time, &if fade.seconds > 0.0 { format!("{command} in {}", fade.seconds) } else { command });
        Ok(())
    }

    fn change_bus(&mut self, _: f64, _: &str, _: BusChange, _: Fade) -> Result<(), AudioError> {
        unreachable!("a scene leaves the buses to the game")
    }

    fn is_playing(&self, voice: VoiceId) -> bool {
        !self.ended.contains(&voice.raw())
    }

    fn advance(&mut self, time: f64) -> Result<(), AudioError> {
        self.mixed_until = time;
        Ok(())
    }
}

struct Concert(Stage, Log);

impl Concert {
    fn new(timeline: &str, sequence: &str) -> Self {
        let fade = r#"<Animation><VolumeKey value="1"/><VolumeKey time="2" value="0"/></Animation>"#;
        let mut stage = Stage::empty().with("fade", fade);
        for name in ["ding", "dong"] {
            stage.scene.library_mut().insert(name, Sound::mono(name, 1, [0.0; 8]).unwrap());
        }
        stage.add(&format!(
            r#"<AudioSource id="a" audioResourceId="ding"/><AudioSource id="b" audioResourceId="dong"/>
            <Timeline id="t" {timeline}><AudioSequence id="s" {sequence}/></Timeline>"#
        ));
        Self(stage, Log::default())
    }

    /// The commands of a tick of one second.
    fn tick(&mut self) -> String {
        let Self(Stage { scene, .. }, log) = self;
        scene.update(1.0);
        scene.play_audio(log).unwrap();
        assert_eq!(log.mixed_until, scene.time());
        std::mem::take(&mut log.lines).join(", ")
    }

    fn timeline(&mut self) -> &mut kulisse_animation::Timeline {
        self.0.scene.timeline_mut(self.0.node("t")).unwrap()
    }
}

const RUNNING: &str = r#"endTime="9" startOnActivate="yes""#;

#[test]
fn a_sound_starts_pauses_jumps_and_ends_with_its_timeline() {
    let mut concert = Concert::new(r#"startTime="1" endTime="7.5""#, r#"audioSourceIds="a, b" volume="0.5""#);
    assert_eq!(concert.tick(), "");
    concert.timeline().start();
    assert_eq!([concert.tick(), concert.tick()], ["1: play #1 ding+dong from 0 at 0.5", ""]);
    concert.timeline().pause();
    assert_eq!(concert.tick(), "3: stop #1");
    concert.timeline().start();
    assert_eq!(concert.tick(), "4: play #2 ding+dong from 2 at 0.5");
    concert.timeline().seek(6.0);
    assert_eq!(concert.tick(), "5: stop #2, 5: play #3 ding+dong from 5 at 0.5");
    assert_eq!([concert.tick(), concert.tick()], ["6.5: stop #3", ""]);
}

#[test]
fn a_looping_timeline_starts_its_sound_again_within_the_tick() {
    let mut concert =
        Concert::new(r#"endTime="1.25" numberOfLoops="-1" startOnActivate="yes""#, r#"audioSourceIds="a""#);
    concert.tick();
    assert_eq!(concert.tick(), "1.25: stop #1, 1.25: play #2 ding from 0 at 1");
}

#[test]
fn sources_may_be_numbered_and_a_sequence_may_loop_by_itself() {
    let mut concert = Concert::new(RUNNING, r#"audioSourceId.1="a" audioSourceId.0="b" looping="yes""#);
    assert_eq!([concert.tick(), concert.tick()], ["0: loop #1 dong+ding from 0 at 1", ""]);
}

#[test]
fn volume_keys_change_the_voice_that_plays() {
    let mut concert = Concert::new(RUNNING, r#"audioSourceIds="a" controller.animationResourceId="fade""#);
    assert_eq!(concert.tick(), "0: play #1 ding from 0 at 1, 0: #1 at 0.5 in 1");
    assert_eq!([concert.tick(), concert.tick()], ["1: #1 at 0 in 1", ""]);
}

#[test]
fn volume_keys_are_followed_on_both_sides_of_a_jump() {
    let looping = r#"endTime="1.5" numberOfLoops="-1" startOnActivate="yes""#;
    let mut concert = Concert::new(looping, r#"audioSourceIds="a" controller.animationResourceId="fade""#);
    concert.tick();
    assert_eq!(
        concert.tick(),
        "1: #1 at 0.25 in 0.5, 1.5: stop #1, 1.5: play #2 ding from 0 at 1, 1.5: #2 at 0.75 in 0.5"
    );
}

#[test]
fn a_sound_stops_when_its_node_is_hidden_frozen_changed_or_removed() {
    let mut concert = Concert::new(RUNNING, r#"audioSourceIds="a""#);
    concert.tick();
    for (name, value, heard) in [
        ("visible", "no", "1: stop #1"),
        ("visible", "yes", "2: play #2 ding from 2 at 1"),
        ("active", "no", "3: stop #2"),
        ("active", "yes", "4: play #3 ding from 4 at 1"),
        ("audioSourceIds", "b", "5: stop #3, 5: play #4 dong from 5 at 1"),
    ] {
        concert.0.set("s", name, value);
        assert_eq!(concert.tick(), heard);
    }
    concert.0.scene.remove(concert.0.node("t")).unwrap();
    assert_eq!(concert.tick(), "6: stop #4");
}

#[test]
fn pausing_a_subtree_holds_its_sound_and_it_goes_on_from_there() {
    let mut concert = Concert::new(RUNNING, r#"audioSourceIds="a""#);
    concert.tick();
    concert.0.set("t", "paused", "yes");
    assert_eq!([concert.tick(), concert.tick()], ["1: stop #1", ""]);
    concert.0.set("t", "paused", "no");
    assert_eq!(concert.tick(), "3: play #2 ding from 1 at 1");
}

#[test]
fn a_sequence_has_a_bus_a_pitch_and_a_loop_region_and_returns_after_giving_way() {
    let attributes = r#"audioSourceIds="a" bus="music" pitch="2" looping="yes" loopStart="1" loopEnd="5""#;
    let mut concert = Concert::new(RUNNING, attributes);
    assert_eq!(concert.tick(), "0: loop #1 ding from 0 at 1 pitch 2 in 1..5 on music");
    concert.1.ended.push(1);
    assert_eq!(concert.tick(), "1: loop #2 ding from 2 at 1 pitch 2 in 1..5 on music");
    concert.0.set("s", "pitch", "0.5");
    assert_eq!(concert.tick(), "2: #2 Pitch(0.5) in 1");
}

/// It stands at Z = 10 and looks along -X, so -Z is to its right.
const EAR: &str = r#"<Listener id="ear"/><ListenerState listenerId="ear"/>
    <ListenerTransform id="head" listenerId="ear" posZ="10" angleY="90deg"/>"#;

#[test]
fn a_sequence_is_placed_for_the_listener_that_is_current() {
    let mut concert = Concert::new(RUNNING, r#"audioSourceIds="a" posX="5""#);
    concert.0.add(&format!(
        r#"{EAR}<Timeline {RUNNING}><Transform id="cart" posZ="3">
        <AudioSequence audioSourceIds="/b" posY="1" rolloffFactor="0.5" referenceDistance="2"/></Transform></Timeline>"#
    ));
    let placed = "play #2 dong from 0 at 1 [7, 1, 0] Rolloff { near: 2.0, factor: 0.5 }";
    assert_eq!([concert.tick(), concert.tick()], [format!("0: play #1 ding from 0 at 1, 0: {placed}"), String::new()]);
    concert.0.set("cart", "posX", "-4");
    assert_eq!(concert.tick(), "2: #2 to [7, 1, -4] in 1");
    concert.0.set("head", "angleY", "0");
    assert_eq!(concert.tick(), "3: #2 to [-4, 1, -7] in 1");
}

#[test]
fn sounds_from_code_overlap_and_are_forgotten_when_they_end() {
    let mut concert = Concert::new("", "");
    concert.tick();
    let scene = &mut concert.0.scene;
    let cue = Cue::new(scene.library().find("ding").unwrap()).on_bus("menu").with_volume(0.5).with_pitch(2.0);
    let [first, second] = [scene.play_sound("ding").unwrap(), scene.play_sound(cue).unwrap()];
    assert_eq!(concert.tick(), "1: play #1 ding from 0 at 1, 1: play #2 ding from 0 at 0.5 pitch 2 on menu");

    concert.1.ended.push(1);
    [first, second].into_iter().for_each(|sound| concert.0.scene.stop_sound(sound, 3.0));
    assert_eq!(concert.tick(), "2: stop #2 in 3");
    assert_eq!([first, second].map(|sound| concert.0.scene.is_sound_playing(sound)), [false, true]);
}

#[test]
fn what_code_asks_for_before_a_seek_happens_after_it() {
    for time in [0, 50] {
        let mut concert = Concert::new("", "");
        let first = concert.0.scene.play_sound("ding").unwrap();
        (0..3).for_each(|_| _ = concert.tick());
        concert.0.scene.stop_sound(first, 3.0);
        concert.0.scene.play_sound("dong").unwrap();
        concert.0.scene.seek(time.into());
        concert.1.mixed_until = time.into();
        assert_eq!(concert.tick(), format!("{time}: play #2 dong from 0 at 1, {time}: stop #1 in 3"));
    }
}

#[test]
fn a_sound_from_code_follows_its_node_and_outlasts_it_unless_it_loops() {
    let mut concert = Concert::new("", "");
    concert.0.add(&format!(r#"{EAR}<Transform id="cart" posZ="3"/>"#));
    let cart = concert.0.node("cart");
    concert.0.scene.play_sound(Cue::new("ding").at(cart)).unwrap();
    concert.0.scene.play_sound(Cue::new("dong").at(cart).with_loop(..)).unwrap();
    assert_eq!(concert.tick(), "0: play #1 ding from 0 at 1 [7, 0, 0], 0: loop #2 dong from 0 at 1 [7, 0, 0]");
    concert.0.set("cart", "posZ", "12");
    assert_eq!(concert.tick(), "1: #1 to [-2, 0, 0] in 1, 1: #2 to [-2, 0, 0] in 1");
    concert.0.scene.remove(cart).unwrap();
    assert_eq!([concert.tick(), concert.tick()], ["2: stop #2", ""]);
    concert.0.set("head", "posZ", "20");
    assert!(concert.tick().starts_with("4: #1 to [8, 0, 0] in 1"));
    assert!(matches!(concert.0.scene.play_sound(Cue::new("ding").at(cart)), Err(SceneError::Stale(_))));
}

#[test]
fn a_sound_that_is_unknown_is_refused_and_one_that_nobody_hears_is_dropped() {
    let scene = &mut Concert::new("", "").0.scene;
    assert_eq!(faults(scene.play_sound("dinng"))[0].help(), Some("did you mean `ding`?"));
    let sound = scene.play_sound("ding").unwrap();
    (0..3).for_each(|_| scene.update(1.0));
    assert!(!scene.is_sound_playing(sound));
}
