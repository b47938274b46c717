//! Puts a clip together. Each channel has a method that takes only its type of track.

use std::collections::BTreeMap;

use glam::{Vec3, Vec4};

use super::{AnyTrack, Channel, Channels, Clip};
use crate::{RotationOrder, RotationTrack, Track};

/// One of the three coordinate axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(clippy::exhaustive_enums, reason = "space has three")]
pub enum Axis {
    /// The first component.
    X,
    /// The second component.
    Y,
    /// The third component.
    Z,
}

/// Collects the tracks of a [`Clip`]. A second track for a channel replaces the first.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ClipBuilder {
    name: Option<Box<str>>,
    start: Option<f32>,
    end: Option<f32>,
    tracks: BTreeMap<Channel, AnyTrack>,
    blend_factors: BTreeMap<u32, Track<f32>>,
    rotation_order: RotationOrder,
}

impl ClipBuilder {
    /// Names the clip.
    pub fn name(self, name: impl Into<Box<str>>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Starts the clip at `time` instead of at its first key. Ignored unless finite.
    pub fn start(self, time: f32) -> Self {
        Self { start: time.is_finite().then_some(time), ..self }
    }

    /// Ends the clip at `time` instead of at its last key. Ignored unless finite.
    pub fn end(self, time: f32) -> Self {
        Self { end: time.is_finite().then_some(time), ..self }
    }

    /// Drives whether the node is active.
    pub fn active(self, track: Track<bool>) -> Self {
        self.track(Channel::Active, AnyTrack::Bool(track))
    }

    /// Drives whether the node is visible.
    pub fn visible(self, track: Track<bool>) -> Self {
        self.track(Channel::Visible, AnyTrack::Bool(track))
    }

    /// Drives a switch's child or an atlas rectangle.
    pub fn index(self, track: Track<i32>) -> Self {
        self.track(Channel::Index, AnyTrack::Int(track))
    }

    /// Drives the drawing order.
    pub fn depth_order(self, track: Track<i32>) -> Self {
        self.track(Channel::DepthOrder, AnyTrack::Int(track))
    }

    /// Drives the opacity.
    pub fn alpha(self, track: Track<f32>) -> Self {
        self.track(Channel::Alpha, AnyTrack::Float(track))
    }

    /// Drives the volume.
    pub fn volume(self, track: Track<f32>) -> Self {
        self.track(Channel::Volume, AnyTrack::Float(track))
    }

    /// Drives a time value.
    pub fn time(self, track: Track<f32>) -> Self {
        self.track(Channel::Time, AnyTrack::Float(track))
    }

    /// Drives the ambient colour.
    pub fn ambient_color(self, track: Track<Vec4>) -> Self {
        self.track(Channel::AmbientColor, AnyTrack::Color(track))
    }

    /// Drives the diffuse colour.
    pub fn diffuse_color(self, track: Track<Vec4>) -> Self {
        self.track(Channel::DiffuseColor, AnyTrack::Color(track))
    }

    /// Drives the specular colour.
    pub fn specular_color(self, track: Track<Vec4>) -> Self {
        self.track(Channel::SpecularColor, AnyTrack::Color(track))
    }

    /// Drives the emissive colour.
    pub fn emissive_color(self, track: Track<Vec4>) -> Self {
        self.track(Channel::EmissiveColor, AnyTrack::Color(track))
    }

    /// Drives the metalness of a surface.
    pub fn metallic(self, track: Track<f32>) -> Self {
        self.track(Channel::Metallic, AnyTrack::Float(track))
    }

    /// Drives its roughness.
    pub fn roughness(self, track: Track<f32>) -> Self {
        self.track(Channel::Roughness, AnyTrack::Float(track))
    }

    /// Drives the translation.
    pub fn position(self, track: Track<Vec3>) -> Self {
        self.track(Channel::Position, AnyTrack::Vector(track))
    }

    /// Drives the scale.
    pub fn scale(self, track: Track<Vec3>) -> Self {
        self.track(Channel::Scale, AnyTrack::Vector(track))
    }

    /// Drives the rotation, with keys in any of the three forms.
    pub fn rotation(self, track: impl Into<RotationTrack>) -> Self {
        self.track(Channel::Rotation, AnyTrack::Rotation(track.into()))
    }

    /// Drives one component of the translation.
    pub fn position_component(self, axis: Axis, track: Track<f32>) -> Self {
        self.track(Channel::POSITIONS[axis as usize], AnyTrack::Float(track))
    }

    /// Drives one Euler angle, in radians.
    pub fn rotation_component(self, axis: Axis, track: Track<f32>) -> Self {
        self.track(Channel::ROTATIONS[axis as usize], AnyTrack::Float(track))
    }

    /// Sets the order of the angles given to [`rotation_component`](Self::rotation_component).
    pub fn rotation_order(self, rotation_order: RotationOrder) -> Self {
        Self { rotation_order, ..self }
    }

    /// Drives one component of the scale.
    pub fn scale_component(self, axis: Axis, track: Track<f32>) -> Self {
        self.track(Channel::SCALES[axis as usize], AnyTrack::Float(track))
    }

    /// Drives the blend weight with the given index.
    pub fn blend_factor(mut self, index: u32, track: Track<f32>) -> Self {
        self.blend_factors.insert(index, track);
        self
    }

    /// Finishes the clip. An end before the start leaves an empty range.
    pub fn build(mut self) -> Clip {
        if let Some(first) = self.blend_factors.values().next() {
            self.tracks.insert(Channel::BlendFactor, AnyTrack::Float(first.clone()));
        }
        let blend_ranges = self.blend_factors.values().map(|track| (track.start(), track.end()));
        let ranges = self.tracks.values().map(AnyTrack::range).chain(blend_ranges);
        let (first_key, last_key) = ranges.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let start = self.start.unwrap_or(first_key.min(self.end.unwrap_or(first_key)));
        Clip {
            name: self.name,
            start,
            end: self.end.unwrap_or(last_key).max(start),
            channels: self.tracks.keys().copied().collect::<Channels>(),
            tracks: self.tracks.into_values().collect(),
            blend_factors: self.blend_factors,
            rotation_order: self.rotation_order,
        }
    }

    fn track(mut self, channel: Channel, track: AnyTrack) -> Self {
        self.tracks.insert(channel, track);
        self
    }
}
