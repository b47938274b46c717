//! Keeps sequences in step with their timelines.

use std::sync::Arc;

use foldhash::HashMap;
use glam::Vec3;
use kulisse_animation::{Stretch, Timeline};
use kulisse_resource::Sound;
use kulisse_resource::audio::{AudioError, AudioOutput, Change, Fade, MASTER, Rolloff, Voice, VoiceId};

use crate::node::{Register, Sequence};
use crate::tables::Is;
use crate::{NodeId, Scene};

/// A loop that has given way to louder voices asks for its place again this often, in seconds.
const RETRY: f64 = 0.25;

struct Singer {
    node: NodeId,
    sequence: Sequence,
    playing: Option<Playing>,
}

struct Playing {
    voice: VoiceId,
    /// What the output was last told.
    heard: Heard,
    /// The timeline's time at the end of the last tick. A tick that begins elsewhere has jumped.
    reached: f64,
    /// The scene's time at its start.
    since: f64,
}

#[derive(Clone, Copy)]
struct Heard {
    volume: f32,
    pitch: f32,
    position: Option<Vec3>,
    rolloff: Rolloff,
}

#[derive(Default)]
pub(super) struct Sequences {
    /// In a vector, so that commands come in the same order in every run.
    singers: Vec<Singer>,
    by_node: HashMap<NodeId, usize>,
    /// Voices whose node has gone or plays something else now.
    abandoned: Vec<VoiceId>,
    /// Kept only for its storage.
    sounds: Vec<Arc<Sound>>,
}

impl Sequences {
    pub(super) fn set(&mut self, node: NodeId, sequence: Option<Sequence>) {
        let stopped = match (self.by_node.get(&node).copied(), sequence) {
            (None, None) => None,
            (None, Some(sequence)) => {
                self.by_node.insert(node, self.singers.len());
                self.singers.push(Singer { node, sequence, playing: None });
                None
            }
            (Some(index), Some(new)) => {
                let Singer { sequence: old, playing, .. } = &mut self.singers[index];
                let is_same = (&old.sources, old.loop_region, &old.bus) == (&new.sources, new.loop_region, &new.bus);
                *old = new;
                playing.take_if(|_| !is_same)
            }
            (Some(index), None) => {
                self.by_node.remove(&node);
                let removed = self.singers.swap_remove(index);
                self.by_node.extend(self.singers.get(index).map(|moved| (moved.node, index)));
                removed.playing
            }
        };
        self.abandoned.extend(stopped.map(|playing| playing.voice));
    }

    pub(super) fn abandon_all(&mut self) {
        self.abandoned.extend(self.singers.iter_mut().filter_map(|singer| singer.playing.take()).map(|it| it.voice));
    }

    pub(super) fn restart(&mut self, is_meant: impl Fn(NodeId) -> bool) {
        let singers = self.singers.iter_mut().filter(|singer| singer.sequence.sources.iter().any(|&it| is_meant(it)));
        self.abandoned.extend(singers.filter_map(|singer| Some(singer.playing.take()?.voice)));
    }

    /// `tick` is when the last one began, unless it was empty or has been played.
    pub(super) fn play(
        &mut self,
        scene: &Scene,
        tick: Option<f64>,
        output: &mut dyn AudioOutput,
    ) -> Result<(), AudioError> {
        self.abandoned.drain(..).try_for_each(|voice| stop(output, tick.unwrap_or(scene.time), voice))?;
        let Some(start) = tick else { return Ok(()) };
        let result =
            self.singers.iter_mut().try_for_each(|singer| singer.follow(scene, start, &mut self.sounds, output));
        self.sounds.clear();
        result
    }
}

impl Singer {
    fn follow(
        &mut self,
        scene: &Scene,
        start: f64,
        sounds: &mut Vec<Arc<Sound>>,
        output: &mut dyn AudioOutput,
    ) -> Result<(), AudioError> {
        let Self { node, sequence, playing } = self;
        let heard = scene.tree.running(node.home).filter(|found| found.is.contains(Is::VISIBLE));
        let found = heard.max_by_key(|found| found.label).and_then(|occurrence| {
            let clock = scene.states.node(occurrence.findings.state_before, Register::timeline(0))?;
            Some((occurrence, clock, scene.clocks.timeline(clock)?))
        });
        let Some((occurrence, clock, timeline)) = found else {
            return playing.take().map_or(Ok(()), |ended| stop(output, start, ended.voice));
        };

        let listener = scene.states.node(occurrence.findings.state_before, Register::LISTENER);
        let position = scene.heard_at(listener, scene.transforms.world(occurrence.anchor).translation.into());
        // The node only has the volume for the end of the tick, which would not do for its start or before a jump.
        let keyed = |time| scene.keyed_volume(node.home, clock, time);
        let follows_keys = keyed(timeline.time()) == Some(sequence.volume);
        let heard_at = |time| {
            let volume = follows_keys.then(|| keyed(time)).flatten().unwrap_or(sequence.volume);
            Heard { volume, pitch: sequence.pitch, position, rolloff: sequence.rolloff }
        };

        let mut played_until = None;
        for stretch in timeline.stretches().filter(|stretch| stretch.to > stretch.from) {
            let time = start + stretch.delay;
            let may_return = |old: &Playing| sequence.loop_region.is_some() && time >= old.since + RETRY;
            playing.take_if(|old| may_return(old) && !output.is_playing(old.voice));
            if let Some(jumped) = playing.take_if(|playing| playing.reached != stretch.from) {
                stop(output, time, jumped.voice)?;
            }
            let playing = match playing {
                Some(playing) => playing,
                None => {
                    let handles = sequence.sources.iter().filter_map(|&source| *scene.definitions.sound(source)?);
                    sounds.clear();
                    sounds.extend(handles.filter_map(|handle| scene.library.share(handle)));
                    let heard = heard_at(stretch.from);
                    let voice = output.start(time, &voice_for(sequence, sounds, heard, timeline, stretch))?;
                    playing.insert(Playing { voice, heard, reached: stretch.from, since: time })
                }
            };
            playing.glide(heard_at(stretch.to), time, stretch.duration, output)?;
            (playing.reached, played_until) = (stretch.to, Some(time + stretch.duration));
        }

        let goes_on = played_until.is_some() && timeline.is_running();
        playing.take_if(|_| !goes_on).map_or(Ok(()), |ended| stop(output, played_until.unwrap_or(start), ended.voice))
    }
}

impl Playing {
    /// Each value arrives just when the picture shows it.
    fn glide(&mut self, new: Heard, time: f64, seconds: f64, output: &mut dyn AudioOutput) -> Result<(), AudioError> {
        let old = std::mem::replace(&mut self.heard, new);
        let changes = [
            (old.volume != new.volume).then_some(Change::Volume(new.volume)),
            (old.pitch != new.pitch).then_some(Change::Pitch(new.pitch)),
            (old.rolloff != new.rolloff).then_some(Change::Rolloff(new.rolloff)),
            (old.position != new.position).then_some(Change::Position(new.position)),
        ];
        changes.into_iter().flatten().try_for_each(|change| output.change(time, self.voice, change, seconds.into()))
    }
}

fn voice_for<'a>(
    sequence: &'a Sequence,
    sounds: &'a [Arc<Sound>],
    Heard { volume, pitch, position, rolloff }: Heard,
    timeline: &Timeline,
    stretch: Stretch,
) -> Voice<'a> {
    let offset = (stretch.from - timeline.settings().start_time).max(0.0) * f64::from(pitch);
    let mut voice = Voice::sequence(sounds).with_offset(offset).with_volume(volume).with_pitch(pitch);
    (voice.position, voice.rolloff, voice.loop_region) = (position, rolloff, sequence.loop_region);
    voice.on_bus(sequence.bus.as_deref().unwrap_or(MASTER))
}

fn stop(output: &mut dyn AudioOutput, time: f64, voice: VoiceId) -> Result<(), AudioError> {
    output.change(time, voice, Change::Stop, Fade::default())
}
