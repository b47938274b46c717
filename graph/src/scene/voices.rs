//! Keeps sounds in step with their timelines.

use std::sync::Arc;

use foldhash::HashMap;
use kulisse_animation::Timeline;
use kulisse_resource::Sound;
use kulisse_resource::audio::{AudioError, AudioOutput, Voice, VoiceId};

use super::Scene;
use crate::NodeId;
use crate::node::{Register, Sequence};
use crate::tables::Is;

struct Singer {
    node: NodeId,
    sequence: Sequence,
    playing: Option<Playing>,
}

struct Playing {
    voice: VoiceId,
    volume: f32,
    /// The timeline's time at the end of the last tick. A tick that begins elsewhere has jumped.
    reached: f64,
}

#[derive(Default)]
pub(super) struct Voices {
    /// In a vector, so that commands come in the same order in every run.
    singers: Vec<Singer>,
    by_node: HashMap<NodeId, usize>,
    /// Voices whose node has gone or plays something else now.
    abandoned: Vec<VoiceId>,
    /// The start of the last tick, until an output has heard it.
    unheard_tick: Option<f64>,
    sounds: Vec<Arc<Sound>>,
}

impl Voices {
    /// Sets or removes what a node plays.
    pub(super) fn set(&mut self, node: NodeId, sequence: Option<Sequence>) {
        let stopped = match (self.by_node.get(&node).copied(), sequence) {
            (None, None) => None,
            (None, Some(sequence)) => {
                self.by_node.insert(node, self.singers.len());
                self.singers.push(Singer { node, sequence, playing: None });
                None
            }
            (Some(index), Some(new)) => {
                let Singer { sequence, playing, .. } = &mut self.singers[index];
                let is_same = (&sequence.sources, sequence.looping) == (&new.sources, new.looping);
                *sequence = new;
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

    pub(super) fn begin_tick(&mut self, start: f64, seconds: f64) {
        self.unheard_tick = (seconds > 0.0).then_some(start);
    }
}

impl Scene {
    /// Tells `output` what sounded in the last tick. Call it after each update, always with the same output.
    ///
    /// A sequence follows its timeline: it starts, stops and jumps with it, on the exact sample.
    pub fn play_audio(&mut self, output: &mut dyn AudioOutput) -> Result<(), AudioError> {
        let start = self.voices.unheard_tick.take();
        self.voices.abandoned.drain(..).for_each(|voice| output.stop(start.unwrap_or(self.time), voice));
        if let Some(start) = start {
            let mut voices = std::mem::take(&mut self.voices);
            let Voices { singers, sounds, .. } = &mut voices;
            let result = singers.iter_mut().try_for_each(|singer| self.follow_timeline(singer, start, sounds, output));
            sounds.clear();
            self.voices = voices;
            result?;
        }
        output.advance(self.time)
    }

    fn follow_timeline(
        &self,
        singer: &mut Singer,
        start: f64,
        sounds: &mut Vec<Arc<Sound>>,
        output: &mut dyn AudioOutput,
    ) -> Result<(), AudioError> {
        let Singer { node, sequence, playing } = singer;
        if let Some(playing) = playing.as_mut().filter(|playing| playing.volume != sequence.volume) {
            playing.volume = sequence.volume;
            output.set_volume(start, playing.voice, sequence.volume);
        }

        let timeline = self.timeline_heard_by(*node);
        let mut played_until = None;
        for stretch in timeline.into_iter().flat_map(Timeline::stretches).filter(|stretch| stretch.to > stretch.from) {
            let time = start + stretch.delay;
            if let Some(jumped) = playing.take_if(|playing| playing.reached != stretch.from) {
                output.stop(time, jumped.voice);
            }
            let voice = match playing {
                Some(playing) => playing.voice,
                None => {
                    let handles = sequence.sources.iter().filter_map(|&source| *self.definitions.sound(source)?);
                    sounds.clear();
                    sounds.extend(handles.filter_map(|handle| self.library.share(handle)));
                    let mut voice = Voice::new(sounds);
                    voice.position =
                        (stretch.from - timeline.map_or(0.0, |timeline| timeline.settings().start_time)).max(0.0);
                    (voice.volume, voice.looping) = (sequence.volume, sequence.looping);
                    output.play(time, &voice)?
                }
            };
            *playing = Some(Playing { voice, volume: sequence.volume, reached: stretch.to });
            played_until = Some(time + stretch.duration);
        }

        let goes_on = played_until.is_some() && timeline.is_some_and(Timeline::is_running);
        if let Some(ended) = playing.take_if(|_| !goes_on) {
            output.stop(played_until.unwrap_or(start), ended.voice);
        }
        Ok(())
    }

    fn timeline_heard_by(&self, node: NodeId) -> Option<&Timeline> {
        let heard = self.tree.running(node.home).filter(|found| found.is.contains(Is::VISIBLE));
        let last = heard.max_by_key(|found| found.label)?;
        self.clocks.timeline(self.states.node(last.state_before, Register::timeline(0))?)
    }
}
