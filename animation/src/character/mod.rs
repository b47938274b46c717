//! Skeletons, the clips that move them, and the animator that blends those.
//!
//! A [`Rig`] is shared by all characters of a kind, and each has an [`Animator`]. A clip names its joints, so it plays
//! on any skeleton. It is baked for a rig when it is first played there (`bound`); after that nothing allocates.

mod animator;
mod bound;
mod clip;
mod keys;
mod layer;
mod packed;
mod playback;
mod pose;
mod rig;
mod root_motion;
mod skeleton;

pub use animator::Animator;
pub use clip::{ClipEvent, JointTracks, SkeletalClip, Tolerance};
pub use keys::{KeyCurve, KeyValue, Keys};
pub use layer::{Blending, JointMask, Layer, LayerId};
pub use packed::PackedRotation;
pub use playback::Playback;
pub use rig::{ClipChoice, Rig, UnknownClip};
pub use root_motion::RootMotion;
pub use skeleton::{Joint, JointId, Skeleton, SkeletonError};
