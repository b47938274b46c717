//! A tree of named joints at rest.

use std::collections::HashMap;
use std::fmt;
use std::ops::{Index, Range};

use glam::Affine3A;

use crate::{LANES, Transform, TransformBlock};

/// A joint, by its position in its [`Skeleton`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(clippy::exhaustive_structs, reason = "it is a number")]
pub struct JointId(pub u32);

impl JointId {
    /// Its place in a slice with something for each joint.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// One node of a skeleton.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Joint {
    /// What clips call it.
    pub name: String,
    /// An earlier joint; `None` for a root.
    pub parent: Option<JointId>,
    /// Where it is, relative to its parent, unless a clip moves it.
    pub rest: Transform,
    /// The weights of its morph targets, unless a clip changes them.
    pub morph_weights: Vec<f32>,
    /// At any coarser [level of detail](crate::Animator::set_level) it stays at rest. Default: it always moves.
    pub coarsest_level: u8,
}

impl Joint {
    /// A joint without morph targets.
    pub fn new(name: impl Into<String>, parent: Option<JointId>, rest: Transform) -> Self {
        Self { name: name.into(), parent, rest, morph_weights: Vec::new(), coarsest_level: u8::MAX }
    }
}

/// Why joints make no skeleton.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SkeletonError {
    /// The joint's parent does not come before it.
    Parent(JointId),
    /// Its rest transform or a morph weight is infinite or NaN.
    NotFinite(JointId),
}

impl fmt::Display for SkeletonError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Parent(joint) => write!(f, "the parent of joint {} does not come before it", joint.0),
            Self::NotFinite(joint) => write!(f, "joint {} has a number that is not finite", joint.0),
        }
    }
}

impl std::error::Error for SkeletonError {}

/// Eight joints, as the kernels read them.
#[derive(Clone, Debug)]
pub(super) struct JointBlock {
    pub(super) rest: TransformBlock,
    pub(super) coarsest_levels: [f32; LANES],
    /// `u32::MAX` for a root.
    pub(super) parents: [u32; LANES],
}

/// Joints, each after its parent. Indexing panics for the id of a larger skeleton.
#[derive(Clone, Debug, Default)]
pub struct Skeleton {
    joints: Vec<Joint>,
    by_name: HashMap<String, JointId>,
    rest_matrices: Vec<Affine3A>,
    /// Where the morph weights of each joint end among those of all.
    weight_ends: Vec<usize>,
    pub(super) blocks: Vec<JointBlock>,
}

impl Skeleton {
    /// Checks the joints, and makes none move at a coarser level than its parent.
    pub fn new(joints: impl Into<Vec<Joint>>) -> Result<Self, SkeletonError> {
        let mut skeleton = Self::default();
        for (index, mut joint) in joints.into().into_iter().enumerate() {
            let (id, lane) = (JointId(index as u32), index % LANES);
            if joint.parent.is_some_and(|parent| parent >= id) {
                return Err(SkeletonError::Parent(id));
            }
            let mut matrix = joint.rest.to_affine();
            if !matrix.is_finite() || !joint.morph_weights.iter().all(|weight| weight.is_finite()) {
                return Err(SkeletonError::NotFinite(id));
            }
            if let Some(parent) = joint.parent {
                joint.coarsest_level = joint.coarsest_level.min(skeleton[parent].coarsest_level);
                matrix = skeleton.rest_matrices[parent.index()] * matrix;
            }
            let empty =
                JointBlock { rest: TransformBlock::IDENTITY, coarsest_levels: [0.0; LANES], parents: [0; LANES] };
            skeleton.blocks.resize(index / LANES + 1, empty);
            let block = &mut skeleton.blocks[index / LANES];
            block.rest.set(lane, joint.rest);
            block.coarsest_levels[lane] = joint.coarsest_level.into();
            block.parents[lane] = joint.parent.map_or(u32::MAX, |parent| parent.0);

            skeleton.rest_matrices.push(matrix);
            skeleton.weight_ends.push(skeleton.morph_weight_count() + joint.morph_weights.len());
            skeleton.by_name.entry(joint.name.clone()).or_insert(id);
            skeleton.joints.push(joint);
        }
        Ok(skeleton)
    }

    /// All joints.
    pub fn joints(&self) -> &[Joint] {
        &self.joints
    }

    /// The ids of all joints.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = JointId> + ExactSizeIterator + use<> {
        (0..self.joints.len() as u32).map(JointId)
    }

    /// The first joint of that name.
    pub fn find(&self, name: &str) -> Option<JointId> {
        self.by_name.get(name).copied()
    }

    /// A joint, its parent, and so on. Empty for the id of a larger skeleton.
    pub fn lineage(&self, joint: JointId) -> impl Iterator<Item = JointId> {
        std::iter::successors((joint.index() < self.joints.len()).then_some(joint), |&joint| self[joint].parent)
    }

    /// From each joint at rest to the space of the whole.
    pub fn rest_matrices(&self) -> &[Affine3A] {
        &self.rest_matrices
    }

    /// The number of morph weights of all joints.
    pub fn morph_weight_count(&self) -> usize {
        self.weight_ends.last().copied().unwrap_or(0)
    }

    /// Where the morph weights of a joint lie among those of all.
    pub fn morph_weight_range(&self, joint: JointId) -> Range<usize> {
        self.weight_ends.get(joint.index()).map_or(0..0, |&end| end - self[joint].morph_weights.len()..end)
    }

    /// The joint that has the morph weight at `place` among those of all, and which of its targets that is for.
    pub(super) fn morph_target_at(&self, place: usize) -> Option<(JointId, usize)> {
        let joint = self.ids().nth(self.weight_ends.partition_point(|&end| end <= place))?;
        Some((joint, place - self.morph_weight_range(joint).start))
    }
}

impl Index<JointId> for Skeleton {
    type Output = Joint;

    fn index(&self, joint: JointId) -> &Joint {
        &self.joints[joint.index()]
    }
}

impl PartialEq for Skeleton {
    fn eq(&self, other: &Self) -> bool {
        self.joints == other.joints
    }
}
