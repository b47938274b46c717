//! Nodes with meshes, materials, bones and clips.

mod contents;
mod material;
mod split;

use std::borrow::Cow;
use std::ops::Deref;
use std::sync::OnceLock;

use foldhash::HashSet;
use glam::Affine3A;
use kulisse_animation::{JointId, Skeleton};

pub use self::contents::{Bone, Lens, ModelCamera, ModelContents, ModelLight, Part};
pub use self::material::{AlphaMode, ModelImage, ModelMaterial, ModelTexture, Shading};
use crate::{Bounds, Mesh, ResourceType};

/// Why contents make no model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// A part, a bone, a camera or a light names a node that is not there.
    #[error("there is no node {}", .0.0)]
    Node(JointId),
    /// This part names a mesh or a material that is not there.
    #[error("part {0} names a mesh or a material that is not there")]
    Part(usize),
    /// This part has not as many bones as its mesh counts.
    #[error("part {0} has not as many bones as its mesh counts")]
    BoneCount(usize),
    /// The inverse bind matrix for this node is NaN or infinite.
    #[error("the bind matrix of node {} is not finite", .0.0)]
    NotFinite(JointId),
}

/// What every model format is read to: [`ModelContents`] in which each index is in range.
#[derive(Clone, Debug)]
pub struct Model {
    contents: ModelContents,
    bounds: OnceLock<Option<Bounds>>,
}

impl Model {
    /// Checks the contents.
    pub fn new(contents: ModelContents) -> Result<Self, ModelError> {
        let ModelContents { rig, parts, meshes, materials, skins, cameras, lights, .. } = &contents;
        let bones = || parts.iter().flat_map(|part| &part.bones).chain(skins.iter().flatten());
        let nodes = parts.iter().map(|part| part.node).chain(cameras.iter().map(|camera| camera.node));
        let nodes = nodes.chain(lights.iter().map(|light| light.node));
        let count = rig.skeleton().joints().len();
        if let Some(node) = nodes.chain(bones().map(|bone| bone.joint)).find(|node| node.index() >= count) {
            return Err(ModelError::Node(node));
        }
        if let Some(bone) = bones().find(|bone| !bone.inverse_bind.is_finite()) {
            return Err(ModelError::NotFinite(bone.joint));
        }
        for (index, part) in parts.iter().enumerate() {
            let mesh = meshes.get(part.mesh).filter(|_| part.material < materials.len());
            if mesh.ok_or(ModelError::Part(index))?.bone_count() != part.bones.len() {
                return Err(ModelError::BoneCount(index));
            }
        }
        Ok(Self { contents, bounds: OnceLock::new() })
    }

    /// The nodes.
    pub fn skeleton(&self) -> &Skeleton {
        self.rig.skeleton()
    }

    /// The triangles of all parts.
    pub fn triangle_count(&self) -> usize {
        self.parts.iter().map(|part| self.meshes[part.mesh].triangles().len()).sum()
    }

    /// The nodes that are a bone of any skin.
    pub fn bone_count(&self) -> usize {
        self.skins.iter().flatten().map(|bone| bone.joint).collect::<HashSet<_>>().len()
    }

    /// glTF's `extras` of a node, or for `None` of the scene or the file, as JSON.
    pub fn extras_of(&self, node: impl Into<Option<JointId>>) -> Option<&str> {
        let node = node.into();
        self.extras.iter().find(|(owner, _)| *owner == node).map(|(_, json)| json.as_str())
    }

    /// The mesh of a part in a pose, as an [`Animator`](kulisse_animation::Animator) gives it; see [`Mesh::posed`].
    ///
    /// [`Part::matrix`] takes it to the model's space.
    pub fn posed(&self, part: &Part, nodes: &[Affine3A], morph_weights: &[f32]) -> Option<Cow<'_, Mesh>> {
        let mesh = &**self.meshes.get(part.mesh)?;
        if !mesh.is_deformable() {
            return Some(Cow::Borrowed(mesh));
        }
        let weights = morph_weights.get(self.skeleton().morph_weight_range(part.node)).unwrap_or_default();
        mesh.posed(&part.palette(nodes).collect::<Vec<_>>(), weights).map(Cow::Owned)
    }

    /// The smallest box around all that is drawn at rest: skinned, but without clips or morph targets.
    pub fn bounds(&self) -> Option<Bounds> {
        let nodes = self.skeleton().rest_matrices();
        let around = |part: &Part| {
            let (mesh, matrix) = (self.posed(part, nodes, &[])?, part.matrix(nodes));
            let corners = mesh.indices().iter().map(|&vertex| mesh.positions()[vertex as usize]);
            Bounds::around(corners.map(|corner| matrix.transform_point3(corner)))
        };
        *self.bounds.get_or_init(|| self.parts.iter().filter_map(around).reduce(Bounds::union))
    }
}

/// Nothing at all.
impl Default for Model {
    fn default() -> Self {
        Self { contents: ModelContents::new(kulisse_animation::Rig::default()), bounds: OnceLock::new() }
    }
}

impl Deref for Model {
    type Target = ModelContents;

    fn deref(&self) -> &ModelContents {
        &self.contents
    }
}

impl From<Model> for ModelContents {
    fn from(model: Model) -> Self {
        model.contents
    }
}

impl PartialEq for Model {
    fn eq(&self, other: &Self) -> bool {
        self.contents == other.contents
    }
}

impl ResourceType for Model {
    const KIND: &'static str = "model";
}
