//! A clip, baked for one skeleton.
//!
//! Eight joints share a list of frames, one for each time at which any of them has a key. Sampling them is then one
//! search and ten vector interpolations. A wide turn gets frames in between, so that a normalised linear blend stands
//! in for the arc; a jump gets two frames at one time. Cubic keys are not baked, but sampled one by one.

use std::sync::Arc;

use glam::{Quat, Vec3};

use super::{JointId, JointTracks, KeyCurve, KeyValue, Keys, SkeletalClip, Skeleton};
use crate::{LANES, Transform, TransformBlock};

/// Over this angle, a normalised linear blend strays from the arc by less than 0.0001 radians.
const WIDEST_TURN: f32 = 0.25;

#[derive(Debug)]
pub(super) struct BoundClip {
    pub(super) clip: Arc<SkeletalClip>,
    pub(super) blocks: Vec<BoundBlock>,
    /// By joint: which of the clip's tracks has its translation, its rotation and its scale.
    sources: Vec<[Option<usize>; 3]>,
    /// The place of a morph weight among the skeleton's, and of its keys among the clip's tracks.
    morph_weights: Vec<(usize, usize, usize)>,
}

/// Without frames if the clip moves none of the joints.
#[derive(Debug, Default)]
pub(super) struct BoundBlock {
    /// 1 where the clip has keys for the translation, the rotation and the scale; otherwise 0.
    pub(super) driven: [[f32; LANES]; 3],
    /// A bit for each lane that has cubic keys.
    pub(super) cubic: u8,
    pub(super) frames: Box<[TransformBlock]>,
    times: Box<[f32]>,
    /// Frames a second, on average. Where they are evenly spaced, it finds one without a search.
    rate: f32,
}

impl BoundClip {
    pub(super) fn new(clip: &Arc<SkeletalClip>, skeleton: &Skeleton) -> Self {
        let (mut sources, mut morph_weights) = (vec![[None; 3]; skeleton.joints().len()], Vec::new());
        for (track, tracks) in clip.tracks().iter().enumerate() {
            let Some(joint) = skeleton.find(&tracks.joint) else { continue };
            let has = [tracks.translation.is_some(), tracks.rotation.is_some(), tracks.scale.is_some()];
            (0..3).filter(|&part| has[part]).for_each(|part| sources[joint.index()][part] = Some(track));
            let weights = skeleton.morph_weight_range(joint).zip(tracks.morph_weights.iter().enumerate());
            morph_weights
                .extend(weights.filter_map(|(place, (target, keys))| keys.as_ref().map(|_| (place, track, target))));
        }
        morph_weights.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(b.1.cmp(&a.1)));
        morph_weights.dedup_by_key(|weight| weight.0);

        let mut bound = Self { clip: clip.clone(), blocks: Vec::new(), sources, morph_weights };
        bound.blocks = (0..skeleton.blocks.len()).map(|block| bound.bake(block, skeleton)).collect();
        bound
    }

    /// One joint, exactly as its keys have it.
    pub(super) fn sample(&self, joint: JointId, time: f32, skeleton: &Skeleton) -> Transform {
        self.parts(joint.index()).at(skeleton[joint].rest, time, false)
    }

    /// The keys for the morph weight at `place` among the skeleton's.
    pub(super) fn morph_keys(&self, place: usize) -> Option<&Keys<f32>> {
        let (_, track, target) = self.morph_weights[self.morph_weights.binary_search_by_key(&place, |it| it.0).ok()?];
        self.clip.tracks()[track].morph_weights[target].as_ref()
    }

    fn parts(&self, joint: usize) -> Parts<'_> {
        let tracks =
            |part: usize| -> Option<&JointTracks> { Some(&self.clip.tracks()[self.sources.get(joint)?[part]?]) };
        Parts {
            translation: tracks(0).and_then(|tracks| tracks.translation.as_ref()),
            rotation: tracks(1).and_then(|tracks| tracks.rotation.as_ref()),
            scale: tracks(2).and_then(|tracks| tracks.scale.as_ref()),
        }
    }

    fn bake(&self, block: usize, skeleton: &Skeleton) -> BoundBlock {
        let lanes: [_; LANES] = std::array::from_fn(|lane| self.parts(block * LANES + lane));
        let (mut baked, mut key_times) = (BoundBlock::default(), Vec::new());
        for (lane, parts) in lanes.iter().enumerate() {
            for (part, (curve, times)) in
                parts.each().into_iter().enumerate().filter_map(|(part, it)| Some((part, it?)))
            {
                baked.driven[part][lane] = 1.0;
                baked.cubic |= u8::from(curve == KeyCurve::Cubic) << lane;
                // The first frame is the one at 0, which additive layers measure from.
                key_times.push(0.0);
                key_times.extend(times.iter().filter(|&&time| time > 0.0 && curve != KeyCurve::Cubic));
            }
        }
        key_times.sort_unstable_by(f32::total_cmp);
        key_times.dedup();

        let frame_at = |time: f32, is_before: bool| {
            let mut frame = skeleton.blocks[block].rest;
            (0..LANES).for_each(|lane| frame.set(lane, lanes[lane].at(frame.get(lane), time, is_before)));
            frame
        };
        let mut frames: Vec<(f32, TransformBlock)> = Vec::new();
        for time in key_times {
            let (arrived, leaving) = (frame_at(time, true), frame_at(time, false));
            if let Some(&(start, left)) = frames.last() {
                let turns = (0..LANES).map(|lane| left.get(lane).rotation.apart(arrived.get(lane).rotation));
                let pieces = (turns.fold(0.0, f32::max) / WIDEST_TURN).ceil();
                let inner = (1..pieces as u32).map(|piece| start + (time - start) * (piece as f32 / pieces));
                frames.extend(inner.filter(|&inner| inner < time).map(|inner| (inner, frame_at(inner, false))));
                frames.extend((arrived != leaving).then_some((time, arrived)));
            }
            frames.push((time, leaving));
        }
        let (times, mut frames): (Vec<_>, Vec<_>) = frames.into_iter().unzip();
        take_shorter_arcs(&mut frames);
        baked.rate = times.last().filter(|&&end| end > 0.0).map_or(0.0, |end| (times.len() - 1) as f32 / end);
        BoundBlock { frames: frames.into(), times: times.into(), ..baked }
    }
}

fn take_shorter_arcs(frames: &mut [TransformBlock]) {
    for lane in 0..LANES {
        frames.iter_mut().fold(Quat::IDENTITY, |before, frame| {
            let rotation = frame.get(lane).rotation;
            frame.set_rotation(lane, if rotation.dot(before) < 0.0 { -rotation } else { rotation });
            frame.get(lane).rotation
        });
    }
}

impl BoundBlock {
    /// The frames around `time`, which is not negative, and how far it is on the way between them.
    #[inline(always)]
    pub(super) fn around(&self, time: f32) -> (&TransformBlock, &TransformBlock, f32) {
        let guess = (time * self.rate) as u32 as usize;
        let from = match self.times.get(guess..guess + 2) {
            Some(&[start, end]) if start <= time && time < end => guess,
            _ => self.times.partition_point(|&start| start <= time).saturating_sub(1),
        };
        match self.times[from..] {
            [start, end, ..] => (&self.frames[from], &self.frames[from + 1], (time - start) / (end - start)),
            _ => (&self.frames[from], &self.frames[from], 0.0),
        }
    }
}

/// The keys of one joint.
struct Parts<'a> {
    translation: Option<&'a Keys<Vec3>>,
    rotation: Option<&'a Keys<Quat>>,
    scale: Option<&'a Keys<Vec3>>,
}

impl Parts<'_> {
    fn each(&self) -> [Option<(KeyCurve, &[f32])>; 3] {
        fn describe<T: KeyValue>(keys: &Keys<T>) -> (KeyCurve, &[f32]) {
            (keys.curve(), keys.times())
        }
        [self.translation.map(describe), self.rotation.map(describe), self.scale.map(describe)]
    }

    fn at(&self, rest: Transform, time: f32, is_before: bool) -> Transform {
        fn value<T: KeyValue>(keys: Option<&Keys<T>>, rest: T, time: f32, is_before: bool) -> T {
            keys.map_or(rest, |keys| if is_before { keys.sample_before(time) } else { keys.sample(time) })
        }
        Transform {
            translation: value(self.translation, rest.translation, time, is_before),
            rotation: value(self.rotation, rest.rotation, time, is_before),
            scale: value(self.scale, rest.scale, time, is_before),
        }
    }
}
