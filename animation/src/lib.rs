//! Keys, curves, clips and timelines of the Kulisse scene engine.
//!
//! A [`Track`] holds the keys of one value and a [`Clip`] the tracks that play together. Neither keeps time: a
//! [`Timeline`] does. A [`ClipTable`] samples the transforms of many players at once. An [`Animator`] plays and
//! blends the [`SkeletalClip`]s of one character. Nothing here knows about nodes or files.
//!
//! ```
//! use kulisse_animation::{Channels, Clip, Timeline, TimelineSettings, Track, Transform, glam::Vec3};
//!
//! let slide = Track::linear([(0.0, Vec3::ZERO), (2.0, Vec3::new(8.0, 0.0, 0.0))])?;
//! let clip = Clip::builder().position(slide).build();
//!
//! let mut timeline = Timeline::new(TimelineSettings::once(0.0, 2.0));
//! timeline.start();
//! timeline.advance(0.5);
//!
//! let mut transform = Transform::IDENTITY;
//! clip.apply(timeline.time() as f32, Channels::ALL, &mut transform);
//! assert_eq!(transform.translation.x, 2.0);
//! # Ok::<(), kulisse_animation::TrackError>(())
//! ```

#![forbid(unsafe_code)]
#![warn(clippy::exhaustive_enums, clippy::exhaustive_structs)]

mod batch;
mod character;
mod clip;
mod curve;
mod timeline;
mod track;
mod transform;
mod tween;
#[doc(hidden)]
pub mod wide;

pub use glam;

pub use batch::{ClipIndex, ClipTable, InstructionSet, LANES, Player, PlayerBlock, TransformBlock};
pub use character::{
    Animator, Blending, ClipChoice, ClipEvent, Joint, JointId, JointMask, JointTracks, KeyCurve, KeyValue, Keys, Layer,
    LayerId, PackedRotation, Playback, Rig, RootMotion, SkeletalClip, Skeleton, SkeletonError, Tolerance, UnknownClip,
};
pub use clip::{Animation, Axis, Channel, Channels, Clip, ClipBuilder, Sample};
pub use curve::{Bezier, Ease, Family, Interpolation};
pub use timeline::{Stretch, Timeline, TimelineSettings, TimelineState};
pub use track::{AxisAngle, EulerAngles, Interpolate, Key, RotationOrder, RotationTrack, Track, TrackError};
pub use transform::Transform;
pub use tween::Tween;
