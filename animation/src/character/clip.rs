//! Keys for joints, which it knows by name.

use std::sync::Arc;

use glam::{Quat, Vec3};

use super::Keys;
use crate::Transform;

/// The keys of one joint. They replace its rest transform, part by part.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct JointTracks {
    /// The joint's name.
    pub joint: String,
    /// Its offset from its parent.
    pub translation: Option<Keys<Vec3>>,
    /// Its rotation.
    pub rotation: Option<Keys<Quat>>,
    /// Its scale.
    pub scale: Option<Keys<Vec3>>,
    /// The weight of each of its morph targets.
    pub morph_weights: Vec<Option<Keys<f32>>>,
}

/// Applies one expression to the keys of every type.
macro_rules! map_keys {
    ($tracks:expr, |$keys:ident, $part:ident| $new:expr) => {{
        let tracks: &JointTracks = $tracks;
        JointTracks {
            joint: tracks.joint.clone(),
            translation: tracks.translation.as_ref().map(|$keys| map_keys!($part = 0, $new)),
            rotation: tracks.rotation.as_ref().map(|$keys| map_keys!($part = 1, $new)),
            scale: tracks.scale.as_ref().map(|$keys| map_keys!($part = 2, $new)),
            morph_weights: Vec::from_iter(
                tracks.morph_weights.iter().map(|keys| keys.as_ref().map(|$keys| map_keys!($part = 2, $new))),
            ),
        }
    }};
    ($part:ident = $index:literal, $new:expr) => {{
        let $part: usize = $index;
        $new
    }};
}

impl JointTracks {
    /// No keys yet.
    pub fn new(joint: impl Into<String>) -> Self {
        Self { joint: joint.into(), ..Self::default() }
    }

    /// The joint's transform at `time`, with `rest` for the parts that have no keys.
    pub fn sample(&self, time: f32, rest: Transform) -> Transform {
        Transform {
            translation: self.translation.as_ref().map_or(rest.translation, |keys| keys.sample(time)),
            rotation: self.rotation.as_ref().map_or(rest.rotation, |keys| keys.sample(time)),
            scale: self.scale.as_ref().map_or(rest.scale, |keys| keys.sample(time)),
        }
    }

    /// The times of each list of keys.
    pub fn times(&self) -> impl Iterator<Item = &[f32]> {
        let [translation, scale] = [&self.translation, &self.scale].map(|keys| keys.as_ref().map(Keys::times));
        let parts = [translation, self.rotation.as_ref().map(Keys::times), scale];
        parts.into_iter().flatten().chain(self.morph_weights.iter().flatten().map(Keys::times))
    }
}

/// A name at a time of a clip, such as a footstep.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClipEvent {
    /// In seconds.
    pub time: f32,
    /// What happens.
    pub name: Arc<str>,
}

impl ClipEvent {
    /// `name` happens at `time`.
    pub fn new(time: f32, name: impl Into<Arc<str>>) -> Self {
        Self { time, name: name.into() }
    }
}

/// How far each joint may be off, relative to its parent, once keys have been [left out](SkeletalClip::reduced).
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(clippy::exhaustive_structs, reason = "one for each kind of key")]
pub struct Tolerance {
    /// In the units of the parent.
    pub distance: f32,
    /// In radians.
    pub angle: f32,
    /// For scales and morph weights.
    pub factor: f32,
}

/// One movement of a character, from time 0 on.
#[derive(Clone, Debug, PartialEq)]
pub struct SkeletalClip {
    name: String,
    duration: f32,
    tracks: Vec<JointTracks>,
    events: Vec<ClipEvent>,
}

impl SkeletalClip {
    /// A clip that lasts until its last key. Where two tracks have keys for one thing, the later one counts.
    pub fn new(name: impl Into<String>, tracks: impl Into<Vec<JointTracks>>) -> Self {
        let tracks = tracks.into();
        let ends = tracks.iter().flat_map(JointTracks::times).filter_map(<[f32]>::last);
        Self { name: name.into(), duration: ends.copied().fold(0.0, f32::max), tracks, events: Vec::new() }
    }

    /// Makes it last longer or end sooner. A duration that is negative or not finite counts as 0.
    #[must_use]
    pub fn with_duration(self, seconds: f32) -> Self {
        Self { duration: if seconds.is_finite() { seconds.max(0.0) } else { 0.0 }, ..self }
    }

    /// Adds events. Those outside the clip never happen.
    #[must_use]
    pub fn with_events(mut self, events: impl IntoIterator<Item = ClipEvent>) -> Self {
        self.events.extend(events);
        self.events.sort_by(|a, b| a.time.total_cmp(&b.time));
        self
    }

    /// What it is played by.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// In seconds.
    pub fn duration(&self) -> f32 {
        self.duration
    }

    /// The keys.
    pub fn tracks(&self) -> &[JointTracks] {
        &self.tracks
    }

    /// In order of time.
    pub fn events(&self) -> &[ClipEvent] {
        &self.events
    }

    /// The part from `start` to `end`, as a clip of its own. Both are first brought within this clip.
    #[must_use]
    pub fn cut(&self, name: impl Into<String>, start: f32, end: f32) -> Self {
        let start = start.max(0.0).min(self.duration);
        let end = end.max(start).min(self.duration);
        let tracks = self.tracks.iter().map(|tracks| map_keys!(tracks, |keys, _part| keys.cut(start, end)));
        let events = self.events.iter().filter(|event| (start..=end).contains(&event.time));
        let events = events.map(|event| ClipEvent::new(event.time - start, event.name.clone())).collect();
        Self { name: name.into(), duration: end - start, tracks: tracks.collect(), events }
    }

    /// The clip without the keys that their neighbours stand in for. Cubic keys all stay.
    #[must_use]
    pub fn reduced(&self, tolerance: Tolerance) -> Self {
        let allowed = [tolerance.distance, tolerance.angle, tolerance.factor];
        let tracks = self.tracks.iter().map(|tracks| map_keys!(tracks, |keys, part| keys.reduced(allowed[part])));
        Self { name: self.name.clone(), duration: self.duration, tracks: tracks.collect(), events: self.events.clone() }
    }
}
