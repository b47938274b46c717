//! Sounds follow their timelines.

use kulisse_resource::Sound;
use kulisse_resource::audio::{AudioError, AudioOutput, Voice, VoiceId};
use kulisse_resource::vfs::Bytes;

use crate::support::*;

/// Writes down each command, after its time.
#[derive(Default)]
struct Log {
    lines: Vec<String>,
    voices: u64,
    mixed_until: f64,
}

impl Log {
    fn note(&mut self, time: f64, command: &str) {
        assert!(time >= self.mixed_until, "`{command}` at {time} comes too late");
        self.lines.push(format!("{time}: {command}"));
    }
}

impl AudioOutput for Log {
    fn play(&mut self, time: f64, voice: &Voice<'_>) -> Result<VoiceId, AudioError> {
        self.voices += 1;
        let names: Vec<_> = voice.sounds.iter().map(|sound| sound.name()).collect();
        let (verb, Voice { position, volume, .. }) = (if voice.looping { "loop" } else { "play" }, voice);
        self.note(time, &format!("{verb} #{} {} from {position} at {volume}", self.voices, names.join("+")));
        Ok(VoiceId::new(self.voices))
    }

    fn set_volume(&mut self, time: f64, voice: VoiceId, volume: f32) {
        self.note(time, &format!("#{} at {volume}", voice.raw()));
    }

    fn stop(&mut self, time: f64, voice: VoiceId) {
        self.note(time, &format!("stop #{}", voice.raw()));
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
            stage.scene.library_mut().insert(name, Sound::new(name, Bytes::new([]), 8, 1, 1).unwrap());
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
    assert_eq!([concert.tick(), concert.tick(), concert.tick()], ["0: play #1 ding from 0 at 0.5", "1: #1 at 0", ""]);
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
