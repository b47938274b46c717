//! Tracks that play together. A clip is immutable, names no node and keeps no time.

mod animation;
mod builder;
mod channel;

use std::collections::BTreeMap;

use glam::{Quat, Vec3, Vec4};

pub use animation::Animation;
pub use builder::{Axis, ClipBuilder};
pub use channel::{Channel, Channels};

use crate::{RotationOrder, RotationTrack, Track, Transform};

/// A range of time with at most one track for each [`Channel`].
///
/// ```
/// use kulisse_animation::glam::{Quat, Vec3};
/// use kulisse_animation::{Channel, Clip, Sample, Track};
///
/// let clip = Clip::builder()
///     .name("hop")
///     .position(Track::linear([(0.0, Vec3::ZERO), (1.0, Vec3::Y), (2.0, Vec3::ZERO)])?)
///     .rotation(Track::linear([(0.0, Quat::IDENTITY), (2.0, Quat::from_rotation_y(1.0))])?)
///     .build();
/// assert_eq!(clip.sample(Channel::Position, clip.wrap(3.0)), Some(Sample::Vector(Vec3::Y)));
/// assert_eq!(clip.sample(Channel::Scale, 1.0), None);
/// # Ok::<(), kulisse_animation::TrackError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    name: Option<Box<str>>,
    start: f32,
    end: f32,
    channels: Channels,
    /// One for each of `channels`, in their order.
    tracks: Box<[AnyTrack]>,
    blend_factors: BTreeMap<u32, Track<f32>>,
    rotation_order: RotationOrder,
}

/// The value of one channel at one time.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Sample {
    /// Active or visible.
    Bool(bool),
    /// An index or a depth order.
    Int(i32),
    /// Alpha, volume, time, a blend factor, or one component of a transform.
    Float(f32),
    /// A translation or a scale.
    Vector(Vec3),
    /// Red, green, blue and straight alpha, not clamped.
    Color(Vec4),
    /// A rotation.
    Rotation(Quat),
}

impl Clip {
    /// Begins a clip without tracks.
    pub fn builder() -> ClipBuilder {
        ClipBuilder::default()
    }

    /// The name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Where the clip begins, in seconds.
    pub fn start(&self) -> f32 {
        self.start
    }

    /// Where the clip ends, in seconds; never before its start.
    pub fn end(&self) -> f32 {
        self.end
    }

    /// The channels that have a track.
    pub fn channels(&self) -> Channels {
        self.channels
    }

    /// The value of `channel` at `time`, which is clamped to the clip's range; `None` without a track.
    ///
    /// [`Channel::BlendFactor`] gives the factor with the lowest index.
    pub fn sample(&self, channel: Channel, time: f32) -> Option<Sample> {
        Some(self.track(channel)?.sample(self.clamp(time)))
    }

    /// The blend factor with the given index at `time`, which is clamped to the clip's range.
    pub fn blend_factor(&self, index: u32, time: f32) -> Option<f32> {
        Some(self.blend_factors.get(&index)?.sample(self.clamp(time)))
    }

    /// Overwrites the parts of `transform` that have a track among `channels` with their values at `time`.
    ///
    /// Tracks of single components come after those of whole vectors. Any Euler angle replaces the whole rotation,
    /// and the angles without a track are 0.
    pub fn apply(&self, time: f32, channels: Channels, transform: &mut Transform) {
        let mut angles = None;
        for channel in (self.channels & channels & Channels::TRANSFORM).iter() {
            let axis = |first: Channel| channel as usize - first as usize;
            match (channel, self.sample(channel, time)) {
                (Channel::Position, Some(Sample::Vector(value))) => transform.translation = value,
                (Channel::Rotation, Some(Sample::Rotation(value))) => transform.rotation = value,
                (Channel::Scale, Some(Sample::Vector(value))) => transform.scale = value,
                (_, Some(Sample::Float(value))) if Channels::POSITION.contains(channel) => {
                    transform.translation[axis(Channel::PositionX)] = value;
                }
                (_, Some(Sample::Float(value))) if Channels::ROTATION.contains(channel) => {
                    angles.get_or_insert(Vec3::ZERO)[axis(Channel::RotationX)] = value;
                }
                (_, Some(Sample::Float(value))) => transform.scale[axis(Channel::ScaleX)] = value,
                _ => {}
            }
        }
        if let Some(angles) = angles {
            transform.rotation = self.rotation_order.to_quat(angles);
        }
    }

    /// Where the clip stands at `time` if it repeats for ever in both directions.
    ///
    /// That is the start if the range is empty or `time` is not finite.
    pub fn wrap(&self, time: f32) -> f32 {
        let start = f64::from(self.start);
        let wrapped = start + (f64::from(time) - start).rem_euclid(f64::from(self.end) - start);
        self.clamp(wrapped as f32)
    }

    /// NaN becomes the start.
    fn clamp(&self, time: f32) -> f32 {
        time.max(self.start).min(self.end)
    }

    pub(crate) fn track(&self, channel: Channel) -> Option<&AnyTrack> {
        let earlier = self.channels.bits() & (Channels::from(channel).bits() - 1);
        self.channels.contains(channel).then(|| &self.tracks[earlier.count_ones() as usize])
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum AnyTrack {
    Bool(Track<bool>),
    Int(Track<i32>),
    Float(Track<f32>),
    Vector(Track<Vec3>),
    Color(Track<Vec4>),
    Rotation(RotationTrack),
}

impl AnyTrack {
    fn sample(&self, time: f32) -> Sample {
        match self {
            Self::Bool(track) => Sample::Bool(track.sample(time)),
            Self::Int(track) => Sample::Int(track.sample(time)),
            Self::Float(track) => Sample::Float(track.sample(time)),
            Self::Vector(track) => Sample::Vector(track.sample(time)),
            Self::Color(track) => Sample::Color(track.sample(time)),
            Self::Rotation(track) => Sample::Rotation(track.sample(time)),
        }
    }

    fn range(&self) -> (f32, f32) {
        match self {
            Self::Bool(track) => (track.start(), track.end()),
            Self::Int(track) => (track.start(), track.end()),
            Self::Float(track) => (track.start(), track.end()),
            Self::Vector(track) => (track.start(), track.end()),
            Self::Color(track) => (track.start(), track.end()),
            Self::Rotation(track) => (track.start(), track.end()),
        }
    }
}
