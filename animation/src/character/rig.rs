//! A skeleton with its clips.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use super::bound::BoundClip;
use super::{SkeletalClip, Skeleton};

/// Says which clip to play. Strings, indices and clips convert to it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum ClipChoice<'a> {
    /// The rig's first clip of this name, or failing that the one whose index it spells.
    Name(&'a str),
    /// The rig's clip at this index.
    Index(usize),
    /// Any clip, such as another character's. It moves the joints whose names it knows.
    Clip(&'a Arc<SkeletalClip>),
}

impl<'a> From<&'a str> for ClipChoice<'a> {
    fn from(name: &'a str) -> Self {
        Self::Name(name)
    }
}

impl From<usize> for ClipChoice<'_> {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

impl<'a> From<&'a Arc<SkeletalClip>> for ClipChoice<'a> {
    fn from(clip: &'a Arc<SkeletalClip>) -> Self {
        Self::Clip(clip)
    }
}

/// A rig has no such clip.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnknownClip {
    /// What was asked for.
    pub wanted: String,
    /// The names of the clips that there are.
    pub known: Vec<String>,
}

impl fmt::Display for UnknownClip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.known[..] {
            [] => write!(f, "there is no clip `{}`, nor any other", self.wanted),
            known => write!(f, "there is no clip `{}`, only `{}`", self.wanted, known.join("`, `")),
        }
    }
}

impl std::error::Error for UnknownClip {}

/// What all characters of a kind share: a skeleton, its clips, and the baked form of each clip that has been played.
#[derive(Debug, Default)]
pub struct Rig {
    skeleton: Skeleton,
    clips: Vec<Arc<SkeletalClip>>,
    bound: Mutex<Vec<Arc<BoundClip>>>,
}

impl Rig {
    /// A rig that knows these clips by name.
    pub fn new(skeleton: Skeleton, clips: impl IntoIterator<Item = impl Into<Arc<SkeletalClip>>>) -> Self {
        Self { skeleton, clips: clips.into_iter().map(Into::into).collect(), bound: Mutex::default() }
    }

    /// The joints.
    pub fn skeleton(&self) -> &Skeleton {
        &self.skeleton
    }

    /// Its own clips.
    pub fn clips(&self) -> &[Arc<SkeletalClip>] {
        &self.clips
    }

    /// The clip that is meant.
    pub fn clip<'a>(&'a self, choice: impl Into<ClipChoice<'a>>) -> Result<&'a Arc<SkeletalClip>, UnknownClip> {
        let unknown =
            |wanted| UnknownClip { wanted, known: self.clips.iter().map(|it| it.name().to_owned()).collect() };
        match choice.into() {
            ClipChoice::Clip(clip) => Ok(clip),
            ClipChoice::Index(index) => self.clips.get(index).ok_or_else(|| unknown(index.to_string())),
            ClipChoice::Name(name) => (self.clips.iter().find(|clip| clip.name() == name))
                .or_else(|| self.clips.get(name.parse::<usize>().ok()?))
                .ok_or_else(|| unknown(name.to_owned())),
        }
    }

    pub(super) fn bind(&self, clip: &Arc<SkeletalClip>) -> Arc<BoundClip> {
        let mut all = self.bound.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(bound) = all.iter().find(|bound| Arc::ptr_eq(&bound.clip, clip)) {
            return bound.clone();
        }
        // A clip that nothing else holds can never be asked for again.
        all.retain(|bound| Arc::strong_count(&bound.clip) > 1);
        all.push_mut(Arc::new(BoundClip::new(clip, &self.skeleton))).clone()
    }
}

impl PartialEq for Rig {
    fn eq(&self, other: &Self) -> bool {
        self.skeleton == other.skeleton && self.clips == other.clips
    }
}
