//! Clips that are blended with each other, and then laid over what lies below.

use std::sync::Arc;

use super::playback::sound_weight;
use super::{ClipChoice, JointId, Playback, Rig, Skeleton, UnknownClip};
use crate::LANES;

/// A layer of the [`Animator`](super::Animator) that returned it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LayerId(pub(super) usize);

impl LayerId {
    /// The lowest, which every animator has.
    pub const BASE: Self = Self(0);
}

/// How a layer meets the pose below it. Either way it only touches what its clips have keys for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blending {
    /// It takes that pose's place, as far as its weight says.
    Override,
    /// It adds how far its clips have moved since their time 0.
    Additive,
}

/// How much of a layer each joint takes, from 0 to 1. Clones share it.
#[derive(Clone, Debug, PartialEq)]
pub struct JointMask(Arc<[[f32; LANES]]>);

impl JointMask {
    /// A weight for each joint in turn; 0 for those that are left.
    pub fn new(weights: &[f32]) -> Self {
        let block = |weights: &[f32]| {
            std::array::from_fn(|lane| weights.get(lane).map_or(0.0, |&it| sound_weight(it).min(1.0)))
        };
        Self(weights.chunks(LANES).map(block).collect())
    }

    /// A joint and all below it.
    pub fn subtree(skeleton: &Skeleton, top: JointId) -> Self {
        let mut weights = Vec::new();
        for (joint, id) in skeleton.joints().iter().zip(skeleton.ids()) {
            weights.push(if id == top { 1.0 } else { joint.parent.map_or(0.0, |parent| weights[parent.index()]) });
        }
        Self::new(&weights)
    }

    /// The weight of a joint.
    pub fn weight(&self, joint: JointId) -> f32 {
        self.block(joint.index() / LANES)[joint.index() % LANES]
    }

    #[inline(always)]
    pub(super) fn block(&self, block: usize) -> &[f32; LANES] {
        self.0.get(block).unwrap_or(&[0.0; LANES])
    }
}

/// Some clips with their weights.
#[derive(Clone, Debug)]
pub struct Layer {
    /// How it meets the pose below.
    pub blending: Blending,
    /// A factor on all its clips, from 0 to 1.
    pub weight: f32,
    /// Confines it to some joints.
    pub mask: Option<JointMask>,
    pub(super) rig: Arc<Rig>,
    pub(super) playbacks: Vec<Playback>,
}

impl Layer {
    pub(super) fn new(rig: Arc<Rig>, blending: Blending) -> Self {
        Self { blending, weight: 1.0, mask: None, rig, playbacks: Vec::new() }
    }

    /// Plays a clip from its start, at once and in place of all others.
    pub fn play<'a>(&mut self, clip: impl Into<ClipChoice<'a>>) -> Result<&mut Playback, UnknownClip> {
        let bound = self.rig.bind(self.rig.clip(clip.into())?);
        self.playbacks.clear();
        Ok(self.playbacks.push_mut(Playback::new(bound)).set_weight(1.0))
    }

    /// Fades a clip in and all others out. One that is still running goes on from where it is.
    pub fn cross_fade<'a>(
        &mut self,
        clip: impl Into<ClipChoice<'a>>,
        seconds: f32,
    ) -> Result<&mut Playback, UnknownClip> {
        let chosen = self.join(clip.into(), |playback| !playback.has_ended())?;
        self.fade_out(seconds);
        Ok(self.playbacks[chosen].fade_to(1.0, seconds))
    }

    /// Gives a clip a weight beside the others, and starts it unless it is there already.
    pub fn blend<'a>(&mut self, clip: impl Into<ClipChoice<'a>>, weight: f32) -> Result<&mut Playback, UnknownClip> {
        let chosen = self.join(clip.into(), |_| true)?;
        Ok(self.playbacks[chosen].set_weight(weight))
    }

    /// Fades all clips out.
    pub fn fade_out(&mut self, seconds: f32) {
        self.playbacks.iter_mut().for_each(|playback| _ = playback.fade_to(0.0, seconds));
    }

    /// Removes all clips.
    pub fn stop(&mut self) {
        self.playbacks.clear();
    }

    /// The clips, oldest first.
    pub fn playbacks(&self) -> &[Playback] {
        &self.playbacks
    }

    /// The clips, for changing their times, speeds and weights.
    pub fn playbacks_mut(&mut self) -> &mut [Playback] {
        &mut self.playbacks
    }

    /// What each clip's weight is multiplied by.
    #[inline(always)]
    pub(super) fn factor(&self) -> f32 {
        let total = match self.blending {
            Blending::Override => self.playbacks.iter().map(Playback::weight).sum(),
            Blending::Additive => 1.0,
        };
        sound_weight(self.weight).min(1.0) / f32::max(total, 1.0)
    }

    fn join(&mut self, clip: ClipChoice<'_>, will_do: impl Fn(&Playback) -> bool) -> Result<usize, UnknownClip> {
        let clip = self.rig.clip(clip)?;
        let present =
            self.playbacks.iter().rposition(|playback| Arc::ptr_eq(playback.clip(), clip) && will_do(playback));
        Ok(present.unwrap_or_else(|| {
            self.playbacks.push(Playback::new(self.rig.bind(clip)));
            self.playbacks.len() - 1
        }))
    }
}
