//! Sounds that code plays, without a node or a timeline of their own.

use std::sync::Arc;

use glam::Vec3;
use kulisse_resource::audio::{AudioError, AudioOutput, Change, Fade, LoopRegion, MASTER, Rolloff, Voice, VoiceId};
use kulisse_resource::{Code, Diagnostic, Handle, Sound};

use crate::node::Register;
use crate::{NodeId, Scene, SceneError};

/// What no output has taken after so many seconds is dropped, so that a scene without one does not pile it up.
const PATIENCE: f64 = 1.0;

/// A sound that was [played from code](Scene::play_sound). It never comes to mean another one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SoundId(u64);

#[derive(Clone, Copy, Debug)]
enum Named<'a> {
    Id(&'a str),
    Handle(Handle<Sound>),
}

/// A sound resource, and how to [play](Scene::play_sound) it. Its id or its handle converts to one.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Cue<'a> {
    sound: Named<'a>,
    node: Option<NodeId>,
    voice: Voice<'a>,
}

impl<'a> From<&'a str> for Cue<'a> {
    fn from(id: &'a str) -> Self {
        Self { sound: Named::Id(id), node: None, voice: Voice::sequence(&[]) }
    }
}

impl From<Handle<Sound>> for Cue<'_> {
    fn from(handle: Handle<Sound>) -> Self {
        Self { sound: Named::Handle(handle), ..Self::from("") }
    }
}

impl<'a> Cue<'a> {
    /// Plays the resource with this id or handle: once, as it is, and nowhere in particular.
    pub fn new(sound: impl Into<Self>) -> Self {
        sound.into()
    }

    /// Follows a node, as heard by the listener that is current there.
    ///
    /// If the node is removed, the sound plays out where that was; one that loops is stopped.
    pub fn at(self, node: NodeId) -> Self {
        Self { node: Some(node), ..self }
    }

    /// Plays into the bus of this name.
    pub fn on_bus(self, bus: &'a str) -> Self {
        Self { voice: self.voice.on_bus(bus), ..self }
    }

    /// Sets a factor on the amplitude.
    pub fn with_volume(self, volume: f32) -> Self {
        Self { voice: self.voice.with_volume(volume), ..self }
    }

    /// Sets a factor on the speed.
    pub fn with_pitch(self, pitch: f32) -> Self {
        Self { voice: self.voice.with_pitch(pitch), ..self }
    }

    /// Sets how it falls off with the distance of its node.
    pub fn with_rolloff(self, rolloff: Rolloff) -> Self {
        Self { voice: self.voice.with_rolloff(rolloff), ..self }
    }

    /// Repeats a range of seconds until it is stopped: `..` for everything.
    pub fn with_loop(self, region: impl Into<LoopRegion>) -> Self {
        Self { voice: self.voice.with_loop(region), ..self }
    }

    /// Comes in gradually.
    pub fn with_fade_in(self, fade: impl Into<Fade>) -> Self {
        Self { voice: self.voice.with_fade_in(fade), ..self }
    }
}

/// One that no output has been told of yet.
struct Request {
    time: f64,
    sound: Arc<Sound>,
    bus: Option<Box<str>>,
    /// All but the sound and the bus.
    voice: Voice<'static>,
}

struct Played {
    id: SoundId,
    voice: Result<VoiceId, Request>,
    emitter: Option<Emitter>,
}

struct Emitter {
    node: NodeId,
    ends_with_node: bool,
    /// These two outlast the node.
    listener: Option<NodeId>,
    place: Vec3,
    /// What the output was last told.
    heard_at: Option<Vec3>,
}

#[derive(Default)]
pub(in crate::scene) struct Cues {
    last_id: u64,
    /// In the order of their ids.
    played: Vec<Played>,
    changes: Vec<(f64, SoundId, Change, Fade)>,
}

impl Scene {
    /// Plays a sound resource from the scene's present time on. Calls overlap, and each cleans up after itself.
    ///
    /// ```
    /// # use kulisse_graph::{Cue, NodeBuilder, Scene};
    /// # let mut scene = Scene::new();
    /// # scene.library_mut().insert("boom", kulisse_resource::Sound::mono("boom", 8000, [0.0]).unwrap());
    /// # let barrel = scene.spawn(scene.root(), &NodeBuilder::new("Transform"))?;
    /// scene.play_sound("boom")?;
    /// scene.play_sound(Cue::new("boom").at(barrel).on_bus("effects").with_volume(0.8).with_pitch(1.1))?;
    /// # Ok::<(), kulisse_graph::SceneError>(())
    /// ```
    pub fn play_sound<'a>(&mut self, cue: impl Into<Cue<'a>>) -> Result<SoundId, SceneError> {
        let Cue { sound, node, voice: wanted } = cue.into();
        let handle = match sound {
            Named::Id(id) => self.library.find(id).map_err(Diagnostic::from)?,
            Named::Handle(handle) => handle,
        };
        let sound = self.library.share(handle);
        let sound = sound.ok_or_else(|| Diagnostic::error(Code::MISSING_RESOURCE, "the sound has been removed"))?;
        let emitter = match node {
            Some(node) => {
                let ((listener, place), ends_with_node) = (self.emitting(node)?, wanted.loop_region.is_some());
                Some(Emitter { node, ends_with_node, listener, place, heard_at: None })
            }
            None => None,
        };
        let mut voice = Voice::sequence(&[]).with_volume(wanted.volume).with_pitch(wanted.pitch);
        (voice.rolloff, voice.loop_region, voice.fade_in) = (wanted.rolloff, wanted.loop_region, wanted.fade_in);
        let request = Request { time: self.time, sound, bus: (wanted.bus != MASTER).then(|| wanted.bus.into()), voice };

        let cues = &mut self.voices.cues;
        cues.last_id += 1;
        cues.played.push(Played { id: SoundId(cues.last_id), voice: Err(request), emitter });
        Ok(SoundId(cues.last_id))
    }

    /// Changes a sound from the scene's present time on. Nothing happens to one that has ended.
    pub fn change_sound(&mut self, sound: SoundId, change: Change, fade: impl Into<Fade>) {
        self.voices.cues.changes.push((self.time, sound, change, fade.into()));
    }

    /// Fades a sound out over so many seconds, and ends it.
    pub fn stop_sound(&mut self, sound: SoundId, fade: impl Into<Fade>) {
        self.change_sound(sound, Change::Stop, fade);
    }

    /// Whether a sound has not ended, as of the last [`Scene::play_audio`].
    pub fn is_sound_playing(&self, sound: SoundId) -> bool {
        self.voices.cues.find(sound).is_some()
    }

    /// The listener that is current at a node, and where that node is.
    fn emitting(&self, node: NodeId) -> Result<(Option<NodeId>, Vec3), SceneError> {
        let listener = self.states.node(self.tree.findings(self.home(node)?).state_before, Register::LISTENER);
        Ok((listener, self.world_transform(node)?.translation.into()))
    }
}

impl Cues {
    fn find(&self, id: SoundId) -> Option<&Played> {
        self.played.binary_search_by_key(&id, |played| played.id).ok().map(|index| &self.played[index])
    }

    pub(super) fn is_empty(&self) -> bool {
        self.played.is_empty()
    }

    pub(super) fn move_to(&mut self, time: f64) {
        self.played.iter_mut().filter_map(|played| played.voice.as_mut().err()).for_each(|request| request.time = time);
        self.changes.iter_mut().for_each(|change| change.0 = time);
    }

    pub(super) fn forget_unheard(&mut self, now: f64) {
        self.played.retain(|played| !played.voice.as_ref().is_err_and(|request| request.time < now - PATIENCE));
        self.changes.retain(|&(time, ..)| time >= now - PATIENCE);
    }

    /// `tick` is when the last one began, unless it was empty or has been played.
    pub(super) fn play(
        &mut self,
        scene: &Scene,
        tick: Option<f64>,
        output: &mut dyn AudioOutput,
    ) -> Result<(), AudioError> {
        self.played.retain(|played| !played.voice.as_ref().is_ok_and(|&voice| !output.is_playing(voice)));
        for index in 0..self.played.len() {
            // One that is refused must not be asked for again.
            let followed = self.played[index].follow(scene, tick.unwrap_or(scene.time), output);
            followed.inspect_err(|_| _ = self.played.remove(index))?;
        }
        let mut changes = std::mem::take(&mut self.changes);
        let result = changes.drain(..).try_for_each(|(time, id, change, fade)| match self.find(id) {
            Some(&Played { voice: Ok(voice), .. }) => output.change(time, voice, change, fade),
            _ => Ok(()),
        });
        self.changes = changes;
        result
    }
}

impl Played {
    fn follow(&mut self, scene: &Scene, start: f64, output: &mut dyn AudioOutput) -> Result<(), AudioError> {
        let (mut position, mut has_moved, mut is_orphaned) = (None, false, false);
        if let Some(emitter) = &mut self.emitter {
            match scene.emitting(emitter.node) {
                Ok(found) => (emitter.listener, emitter.place) = found,
                Err(_) => is_orphaned = std::mem::take(&mut emitter.ends_with_node),
            }
            position = scene.heard_at(emitter.listener, emitter.place);
            has_moved = std::mem::replace(&mut emitter.heard_at, position) != position;
        }
        let (voice, since) = match &self.voice {
            Ok(voice) if has_moved => {
                output.change(start, *voice, Change::Position(position), (scene.time - start).into())?;
                (*voice, start)
            }
            Ok(voice) => (*voice, start),
            Err(Request { time, sound, bus, voice }) => {
                let mut voice = voice.on_bus(bus.as_deref().unwrap_or(MASTER));
                (voice.sounds, voice.position) = (std::slice::from_ref(sound), position);
                (output.start(*time, &voice)?, *time)
            }
        };
        self.voice = Ok(voice);
        if is_orphaned { output.change(since, voice, Change::Stop, Fade::default()) } else { Ok(()) }
    }
}
