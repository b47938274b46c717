//! What one character is playing.

use std::sync::Arc;

use super::root_motion::Travel;
use super::{
    Blending, ClipChoice, ClipEvent, JointId, JointMask, Layer, LayerId, Playback, Rig, RootMotion, SkeletalClip,
    Skeleton, UnknownClip,
};
use crate::{LANES, Transform};

/// Plays and blends the clips of one character.
///
/// ```
/// use std::sync::Arc;
/// use kulisse_animation::{glam::*, *};
///
/// let arm = Joint::new("arm", None, Transform::IDENTITY);
/// let hand = Joint::new("hand", Some(JointId(0)), Transform::from_translation(Vec3::X));
/// let mut swing = JointTracks::new("arm");
/// swing.rotation = Some(Keys::linear(&[0.0, 2.0], &[Quat::IDENTITY, Quat::from_rotation_z(3.0)])?);
/// let rig = Arc::new(Rig::new(Skeleton::new([arm, hand])?, [SkeletalClip::new("wave", [swing])]));
///
/// let (mut animator, mut matrices) = (Animator::new(rig), [Affine3A::IDENTITY; 2]);
/// animator.play("wave")?;
/// animator.advance(1.0);
/// animator.matrices(&mut matrices);
/// assert!((matrices[1].translation.y - 1.5_f32.sin()).abs() < 1e-4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Animator {
    pub(super) layers: Vec<Layer>,
    /// A bit for each joint that is worked out.
    pub(super) needed: Vec<u8>,
    pub(super) level: u8,
    /// By joint.
    pub(super) pins: Vec<(JointId, Transform)>,
    /// With the place of each among the skeleton's morph weights.
    pub(super) weight_pins: Vec<(usize, f32)>,
    pub(super) root_motion: Option<RootMotion>,
    travel: Travel,
}

impl Animator {
    /// A character at rest.
    pub fn new(rig: Arc<Rig>) -> Self {
        let joints = rig.skeleton().joints().len();
        let needed =
            (0..joints).step_by(LANES).map(|first| u8::MAX >> (first + LANES).saturating_sub(joints)).collect();
        let (pins, weight_pins, root_motion, travel) = Default::default();
        Self {
            layers: vec![Layer::new(rig, Blending::Override)],
            needed,
            level: 0,
            pins,
            weight_pins,
            root_motion,
            travel,
        }
    }

    /// Goes on where `earlier` stands, which plays another version of the character.
    ///
    /// Joints are matched by name. `successor` gives the clip that takes the place of each, if any does.
    pub fn take_over(&mut self, earlier: &Self, successor: impl Fn(&Arc<SkeletalClip>) -> Option<Arc<SkeletalClip>>) {
        let (rig, old) = (self.rig().clone(), earlier.skeleton());
        let renamed = |joint: JointId| rig.skeleton().find(&old.joints().get(joint.index())?.name);
        let moved = |mask: &JointMask| {
            let weight = |name| old.find(name).map_or(0.0, |joint| mask.weight(joint));
            JointMask::new(&rig.skeleton().joints().iter().map(|joint| weight(&joint.name)).collect::<Vec<_>>())
        };
        let resumed = |playback: &Playback| {
            let mut resumed = playback.clone();
            resumed.bound = rig.bind(&successor(playback.clip())?);
            resumed.seek(playback.time());
            Some(resumed)
        };
        let follow = |layer: &Layer| Layer {
            mask: layer.mask.as_ref().map(moved),
            rig: rig.clone(),
            playbacks: layer.playbacks.iter().filter_map(resumed).collect(),
            ..*layer
        };
        self.layers = earlier.layers.iter().map(follow).collect();
        self.root_motion = earlier.root_motion.and_then(|it| Some(RootMotion { joint: renamed(it.joint)?, ..it }));
        for (joint, transform) in earlier.pins.iter().filter_map(|&(joint, pin)| Some((renamed(joint)?, pin))) {
            self.pin(joint, Some(transform));
        }
        for &(place, weight) in &earlier.weight_pins {
            if let Some((joint, target)) = old.morph_target_at(place)
                && let Some(joint) = renamed(joint)
            {
                self.pin_morph_weight(joint, target, Some(weight));
            }
        }
    }

    /// The skeleton and its clips.
    #[inline]
    pub fn rig(&self) -> &Arc<Rig> {
        &self.layers[0].rig
    }

    /// The joints.
    #[inline]
    pub fn skeleton(&self) -> &Skeleton {
        self.rig().skeleton()
    }

    /// [`Layer::play`] on the base layer.
    pub fn play<'a>(&mut self, clip: impl Into<ClipChoice<'a>>) -> Result<&mut Playback, UnknownClip> {
        self.layers[0].play(clip)
    }

    /// [`Layer::cross_fade`] on the base layer.
    pub fn cross_fade<'a>(
        &mut self,
        clip: impl Into<ClipChoice<'a>>,
        seconds: f32,
    ) -> Result<&mut Playback, UnknownClip> {
        self.layers[0].cross_fade(clip, seconds)
    }

    /// [`Layer::blend`] on the base layer.
    pub fn blend<'a>(&mut self, clip: impl Into<ClipChoice<'a>>, weight: f32) -> Result<&mut Playback, UnknownClip> {
        self.layers[0].blend(clip, weight)
    }

    /// Adds an empty layer on top.
    pub fn add_layer(&mut self, blending: Blending) -> LayerId {
        self.layers.push(Layer::new(self.rig().clone(), blending));
        LayerId(self.layers.len() - 1)
    }

    /// A layer. Panics for the id of an animator with more layers.
    pub fn layer(&self, layer: LayerId) -> &Layer {
        &self.layers[layer.0]
    }

    /// A layer, for playing clips on it. Panics for the id of an animator with more layers.
    pub fn layer_mut(&mut self, layer: LayerId) -> &mut Layer {
        &mut self.layers[layer.0]
    }

    /// All layers, from the lowest up.
    pub fn layers_mut(&mut self) -> &mut [Layer] {
        &mut self.layers
    }

    /// The clips of all layers.
    pub fn playbacks(&self) -> impl Iterator<Item = &Playback> {
        self.layers.iter().flat_map(Layer::playbacks)
    }

    /// Moves all clips and fades on. A length below 0, or not finite, counts as 0.
    pub fn advance(&mut self, seconds: f64) {
        let seconds = if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        for layer in &mut self.layers {
            // Only now, so that the events of its last step could be read.
            layer.playbacks.retain(|playback| !playback.has_faded_out());
            layer.playbacks.iter_mut().for_each(|playback| playback.advance(seconds));
        }
        if let Some(motion) = self.root_motion {
            let (base, factor) = (&self.layers[0], self.layers[0].factor());
            let blend = |sum: Travel, one: &Playback| sum.add(motion.of(one, self.skeleton()), one.weight() * factor);
            self.travel = self.travel.then(base.playbacks.iter().fold(Travel::default(), blend));
        }
    }

    /// Whether [`Self::advance`] may change the pose.
    pub fn is_moving(&self) -> bool {
        self.playbacks().any(Playback::is_moving)
    }

    /// The events that the last [`Self::advance`] passed, clip by clip, once for each crossing.
    pub fn events(&self) -> impl Iterator<Item = (&Playback, &ClipEvent)> {
        self.playbacks()
            .flat_map(|playback| playback.passed(playback.clip().events().iter()).map(move |it| (playback, it)))
    }

    /// Takes the travel of a joint out of the pose, or with `None` leaves it in.
    pub fn set_root_motion(&mut self, motion: Option<RootMotion>) {
        self.root_motion = motion.filter(|motion| motion.joint.index() < self.skeleton().joints().len());
    }

    /// How far the base layer has travelled since the last call, in the character's space as it then stood.
    pub fn take_root_motion(&mut self) -> Transform {
        std::mem::take(&mut self.travel).transform()
    }

    /// Holds a joint at a transform, relative to its parent, whatever the clips say; `None` lets it go.
    pub fn pin(&mut self, joint: JointId, transform: Option<Transform>) {
        self.pins.retain(|pin| pin.0 != joint);
        let place = self.pins.partition_point(|pin| pin.0 < joint);
        self.pins.splice(place..place, transform.map(|transform| (joint, transform)));
    }

    /// Holds the weight of one of a joint's morph targets, whatever the clips say; `None` lets it go.
    pub fn pin_morph_weight(&mut self, joint: JointId, target: usize, weight: Option<f32>) {
        if let Some(place) = self.skeleton().morph_weight_range(joint).nth(target) {
            self.weight_pins.retain(|pin| pin.0 != place);
            self.weight_pins.extend(weight.filter(|weight| weight.is_finite()).map(|weight| (place, weight)));
        }
    }

    /// Works out only these joints and those above them. At first all are.
    pub fn set_needed(&mut self, joints: impl IntoIterator<Item = JointId>) {
        self.needed.fill(0);
        joints.into_iter().for_each(|joint| self.need(joint));
    }

    /// Adds a joint, and those above it, to the ones that are worked out.
    pub fn need(&mut self, joint: JointId) {
        for joint in self.layers[0].rig.skeleton().lineage(joint) {
            let (lanes, bit) = (&mut self.needed[joint.index() / LANES], 1 << (joint.index() % LANES));
            if std::mem::replace(lanes, *lanes | bit) & bit != 0 {
                break;
            }
        }
    }

    /// Whether a joint is worked out.
    #[inline]
    pub fn is_needed(&self, joint: JointId) -> bool {
        self.needed.get(joint.index() / LANES).is_some_and(|lanes| lanes >> (joint.index() % LANES) & 1 != 0)
    }

    /// The level of detail, of which 0 is the finest.
    pub fn level(&self) -> u8 {
        self.level
    }

    /// Leaves the joints at rest whose [coarsest level](super::Joint::coarsest_level) is below this one.
    pub fn set_level(&mut self, level: u8) {
        self.level = level;
    }
}
