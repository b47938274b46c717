//! A model while it is being imported.

use std::sync::Arc;

use foldhash::HashMap;
use kulisse_animation::{Joint, JointId, JointTracks, Rig, SkeletalClip, Skeleton, Transform};
use kulisse_resource::glam::Affine3A;
use kulisse_resource::{Bone, Code, Diagnostic, Limits, LoadContext, Mesh, Model, ModelContents, Part};

use super::{Budget, Result, corrupt, detail, matrices};

/// About what a node takes, in the skeleton and in an animator.
pub(super) const NODE_BYTES: usize = 512;

pub(super) struct Draft {
    /// Its rig is made last.
    pub(super) contents: ModelContents,
    pub(super) joints: Vec<Joint>,
    /// Of each node at rest, in the model's space.
    pub(super) rest_matrices: Vec<Affine3A>,
    pub(super) clips: Vec<SkeletalClip>,
    pub(super) budget: Budget,
    /// How often each name has been asked for.
    names: HashMap<String, u32>,
}

/// A mesh of the draft.
#[derive(Clone)]
pub(super) struct AddedMesh {
    pub(super) index: usize,
    /// What its skin calls each of its bones.
    bones: Vec<u16>,
}

impl Draft {
    pub(super) fn new(limits: &Limits) -> Self {
        let (joints, rest_matrices, clips, names) = Default::default();
        Self {
            contents: ModelContents::new(Rig::default()),
            joints,
            rest_matrices,
            clips,
            budget: Budget::of("model", limits),
            names,
        }
    }

    /// Clips know nodes by name, so one that is taken gets a number: `Arm`, `Arm#2`.
    pub(super) fn add_node(&mut self, name: &str, parent: Option<JointId>, rest: Transform) -> Result<JointId> {
        self.budget.count_node(parent)?;
        self.budget.spend(1, NODE_BYTES + 3 * name.len())?;
        let wanted = if name.is_empty() { format!("node{}", self.joints.len()) } else { name.to_owned() };
        let mut name = wanted.clone();
        while self.names.contains_key(&name) {
            name =
                format!("{wanted}#{}", self.names.entry(wanted.clone()).and_modify(|count| *count += 1).or_insert(1));
        }
        self.names.insert(name.clone(), 1);
        let above = parent.map_or(Affine3A::IDENTITY, |parent| self.rest_matrices[parent.index()]);
        if !self.rest_matrices.push_mut(above * rest.to_affine()).is_finite() {
            return Err(corrupt(format_args!("the transform of `{name}` is not finite")));
        }
        self.joints.push(Joint::new(name, parent, rest));
        Ok(JointId(self.joints.len() as u32 - 1))
    }

    /// A matrix with shear takes two nodes. Keys would only replace the inner one, so a keyed node loses its shear.
    pub(super) fn add_matrix_node(
        &mut self,
        name: &str,
        parent: Option<JointId>,
        matrix: Affine3A,
        is_keyed: bool,
    ) -> Result<JointId> {
        let Some([outer, inner]) = matrices::split_shear(matrix).filter(|_| !is_keyed) else {
            return self.add_node(name, parent, matrices::decompose(matrix));
        };
        let outer = self.add_node(&format!("{name}#shear"), parent, outer)?;
        self.add_node(name, Some(outer), inner)
    }

    pub(super) fn add_mesh(&mut self, mesh: Mesh) -> AddedMesh {
        let (mesh, bones) = mesh.compact_bones();
        self.contents.meshes.push(Arc::new(mesh));
        AddedMesh { index: self.contents.meshes.len() - 1, bones }
    }

    /// The bone after the last of `skin` is the node itself, for vertices that have no other.
    pub(super) fn add_part(
        &mut self,
        node: JointId,
        mesh: &AddedMesh,
        material: usize,
        skin: &[Bone],
    ) -> Result<&mut Part> {
        self.budget.spend(1, size_of::<Part>() + mesh.bones.len() * size_of::<Bone>())?;
        let (part, own) = (self.contents.parts.push_mut(Part::new(node, mesh.index, material)), Affine3A::IDENTITY);
        let bone =
            |&bone: &u16| skin.get(usize::from(bone)).copied().unwrap_or(Bone { joint: node, inverse_bind: own });
        part.bones = mesh.bones.iter().map(bone).collect();
        Ok(part)
    }

    /// Empty tracks for a node.
    pub(super) fn tracks(&mut self, node: JointId) -> Result<JointTracks> {
        let name = &self.joints[node.index()].name;
        self.budget.spend(1, size_of::<JointTracks>() + name.len())?;
        Ok(JointTracks::new(name))
    }

    /// Leaves out a clip without keys, and names one without a name by its index.
    pub(super) fn add_clip(&mut self, name: &str, mut tracks: Vec<JointTracks>, duration: Option<f32>) {
        tracks.retain(|tracks| tracks.times().next().is_some());
        if !tracks.is_empty() {
            let clip =
                SkeletalClip::new(if name.is_empty() { self.clips.len().to_string() } else { name.to_owned() }, tracks);
            let duration = duration.unwrap_or(clip.duration());
            self.clips.push(clip.with_duration(duration));
        }
    }

    pub(super) fn finish(mut self, context: &LoadContext<'_>) -> Result<Model> {
        self.budget.settle(context)?;
        detail::assign_levels(&mut self.joints, &self.rest_matrices, &self.contents);
        self.contents.rig = Arc::new(Rig::new(Skeleton::new(self.joints).map_err(corrupt)?, self.clips));
        Model::new(self.contents).map_err(corrupt)
    }
}

/// The number that stands for the mesh's own node in a skin of so many bones.
pub(super) fn own_bone(bones: usize) -> Result<u16> {
    let message = || format!("the skin has {bones} bones, and the limit is {}", u16::MAX);
    u16::try_from(bones).map_err(|_| Diagnostic::error(Code::LIMIT, message()))
}

/// The nodes of a forest, each after its parent; or else one that is its own ancestor.
pub(super) fn parents_first(parents: &[Option<usize>]) -> std::result::Result<Vec<usize>, usize> {
    let (mut order, mut path, mut seen_from) = (Vec::new(), Vec::new(), vec![None; parents.len()]);
    for start in 0..parents.len() {
        for node in std::iter::successors(Some(start), |&node| parents[node]) {
            match seen_from[node] {
                Some(from) if from == start => return Err(node),
                Some(_) => break,
                None => seen_from[*path.push_mut(node)] = Some(start),
            }
        }
        order.extend(path.drain(..).rev());
    }
    Ok(order)
}
