//! What is done to a model on its way into a `.kmodel`.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::sync::Arc;

use kulisse_animation::{Rig, SkeletalClip, Tolerance, UnknownClip};
use kulisse_resource::{Model, ModelContents};

/// A clip that is made of some frames of another.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cut {
    /// What it is called.
    pub name: String,
    /// Its first and its last frame.
    pub frames: RangeInclusive<f32>,
}

impl Cut {
    /// A clip of these frames.
    pub fn new(name: impl Into<String>, frames: RangeInclusive<f32>) -> Self {
        Self { name: name.into(), frames }
    }
}

/// How [`export_model`] writes a model.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ExportOptions {
    /// A mesh with more bones is split. Default: 256.
    pub bone_limit: usize,
    /// Keeps only this clip, by name or index. Default: all of them, or the first if there are `cuts`.
    pub clip: Option<String>,
    /// They take the place of the model's clips.
    pub cuts: Vec<Cut>,
    /// The frames a second that the cuts count. Default: the [model's](ModelContents::frame_rate).
    pub frame_rate: Option<f32>,
    /// How far a node may be off where a key is left out. Default: 0.0005.
    ///
    /// It is in radians for rotations, plain for scales and morph weights, and for translations in lengths of the
    /// model's median bone.
    pub key_error: f32,
    /// Keeps every key, and rotations at their full precision.
    pub is_lossless: bool,
}

impl Default for ExportOptions {
    fn default() -> Self {
        Self { bone_limit: 256, clip: None, cuts: Vec::new(), frame_rate: None, key_error: 5e-4, is_lossless: false }
    }
}

/// Why a model was not written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// The clip to keep or to cut is not there.
    #[error(transparent)]
    Clip(#[from] UnknownClip),
    /// A cut runs backward or does not lie within its clip.
    #[error("the frames of `{name}` do not lie within the clip, which has 0..{last} at {frame_rate} frames a second")]
    #[non_exhaustive]
    Cut {
        /// The name of the cut.
        name: String,
        /// The last frame of the clip.
        last: f32,
        /// The rate that was counted in.
        frame_rate: f32,
    },
    /// The writer failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Writes a model as a `.kmodel`, with every node and with its images inside. The same input gives the same bytes.
pub fn export_model(model: &Model, options: &ExportOptions, writer: impl Write) -> Result<(), ExportError> {
    let mut clips = chosen_clips(model, options)?;
    if !options.is_lossless {
        let mut lengths: Vec<_> =
            model.skeleton().joints().iter().map(|joint| joint.rest.translation.length()).collect();
        lengths.retain(|&length| length > 0.0);
        lengths.sort_by(f32::total_cmp);
        let (error, median) = (options.key_error, lengths.get(lengths.len() / 2).unwrap_or(&1.0));
        let tolerance = Tolerance { distance: error * median, angle: error, factor: error };
        clips.iter_mut().for_each(|clip| *clip = Arc::new(clip.reduced(tolerance)));
    }
    let mut contents = ModelContents::from(model.with_bone_limit(options.bone_limit));
    contents.rig = Arc::new(Rig::new(model.skeleton().clone(), clips));
    Ok(super::write(&contents, !options.is_lossless, writer)?)
}

fn chosen_clips(model: &Model, options: &ExportOptions) -> Result<Vec<Arc<SkeletalClip>>, ExportError> {
    if options.clip.is_none() && options.cuts.is_empty() {
        return Ok(model.rig.clips().to_vec());
    }
    let clip = options.clip.as_deref().map_or_else(|| model.rig.clip(0), |name| model.rig.clip(name))?;
    let frame_rate = options.frame_rate.unwrap_or(model.frame_rate);
    let last = (clip.duration() * frame_rate).round();
    let cut = |Cut { name, frames }: &Cut| match (*frames.start(), *frames.end()) {
        (start, end) if 0.0 <= start && start <= end && end <= last => {
            Ok(Arc::new(clip.cut(name, start / frame_rate, end / frame_rate)))
        }
        _ => Err(ExportError::Cut { name: name.clone(), last, frame_rate }),
    };
    if options.cuts.is_empty() { Ok(vec![clip.clone()]) } else { options.cuts.iter().map(cut).collect() }
}
