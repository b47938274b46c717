//! What an animation file holds.

use std::sync::Arc;

use super::Clip;

/// One or more clips, chosen by index or by name.
#[derive(Clone, Debug, PartialEq)]
pub struct Animation {
    clips: Box<[Arc<Clip>]>,
}

impl Animation {
    /// Returns `None` if there is no clip.
    pub fn new(clips: impl IntoIterator<Item = impl Into<Arc<Clip>>>) -> Option<Self> {
        let clips: Box<[_]> = clips.into_iter().map(Into::into).collect();
        (!clips.is_empty()).then_some(Self { clips })
    }

    /// The clips in the order given; never empty.
    pub fn clips(&self) -> &[Arc<Clip>] {
        &self.clips
    }

    /// The first clip with exactly this name.
    pub fn clip_named(&self, name: &str) -> Option<&Arc<Clip>> {
        self.clips.iter().find(|clip| clip.name() == Some(name))
    }
}

impl From<Clip> for Animation {
    fn from(clip: Clip) -> Self {
        Self { clips: Box::new([Arc::new(clip)]) }
    }
}
