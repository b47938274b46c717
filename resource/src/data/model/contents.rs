//! What a model is made of.

use std::sync::Arc;

use glam::{Affine3A, Vec2};
use kulisse_animation::{JointId, Rig};

use super::ModelMaterial;
use crate::Mesh;
use crate::render::Light;

/// A node that moves vertices.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(clippy::exhaustive_structs, reason = "skinning needs no more")]
pub struct Bone {
    /// The node.
    pub joint: JointId,
    /// From the mesh to the node's space, as they were bound.
    pub inverse_bind: Affine3A,
}

/// One mesh with one material, at a node.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Part {
    /// It carries the mesh, unless that has bones, and has the weights of its morph targets.
    pub node: JointId,
    /// One of the model's meshes.
    pub mesh: usize,
    /// One of the model's materials.
    pub material: usize,
    /// One for each bone that the mesh counts. They alone place it.
    pub bones: Vec<Bone>,
    /// glTF's `extras` of the mesh, as JSON.
    pub extras: Option<String>,
}

impl Part {
    /// A part without bones.
    pub fn new(node: JointId, mesh: usize, material: usize) -> Self {
        Self { node, mesh, material, bones: Vec::new(), extras: None }
    }

    /// The matrices for [`Mesh::posed`], given that of each node in the model's space.
    pub fn palette(&self, nodes: &[Affine3A]) -> impl Iterator<Item = Affine3A> {
        self.bones.iter().map(|bone| *nodes.get(bone.joint.index()).unwrap_or(&Affine3A::IDENTITY) * bone.inverse_bind)
    }

    /// From the posed mesh to the model's space, given the matrix of each node there.
    pub fn matrix(&self, nodes: &[Affine3A]) -> Affine3A {
        nodes.get(self.node.index()).filter(|_| self.bones.is_empty()).copied().unwrap_or(Affine3A::IDENTITY)
    }
}

/// What a [`ModelCamera`] sees.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Lens {
    /// This angle from the bottom to the top of the picture.
    Perspective(f32),
    /// This width and height.
    Orthographic(Vec2),
}

/// A point of view that looks along the -Z of a node.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ModelCamera {
    /// It may be empty.
    pub name: String,
    /// The node.
    pub node: JointId,
    /// What it sees.
    pub lens: Lens,
    /// Where its sight begins.
    pub near: f32,
    /// Where that ends, which may be infinite.
    pub far: f32,
}

impl ModelCamera {
    /// A camera without a name that sees from 0.1 on.
    pub fn new(node: JointId, lens: Lens) -> Self {
        Self { name: String::new(), node, lens, near: 0.1, far: f32::INFINITY }
    }
}

/// A light that stands at a node and shines along its -Z.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ModelLight {
    /// It may be empty.
    pub name: String,
    /// The node. Its scale changes neither the strength nor the range.
    pub node: JointId,
    /// Its own position and direction do not count.
    pub light: Light,
}

impl ModelLight {
    /// A light without a name.
    pub fn new(node: JointId, light: Light) -> Self {
        Self { name: String::new(), node, light }
    }
}

/// All of a [`Model`](super::Model), open to change.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ModelContents {
    /// Every node, bone or not, as a joint; and the clips.
    pub rig: Arc<Rig>,
    /// What is drawn.
    pub parts: Vec<Part>,
    /// The meshes of the parts.
    pub meshes: Vec<Arc<Mesh>>,
    /// Their materials.
    pub materials: Vec<ModelMaterial>,
    /// The bone table of each skin, also with the bones that move no vertex.
    pub skins: Vec<Vec<Bone>>,
    /// The cameras.
    pub cameras: Vec<ModelCamera>,
    /// The lights.
    pub lights: Vec<ModelLight>,
    /// glTF's `extras` as JSON: of each node that has them, and under `None` of the scene or the file.
    pub extras: Vec<(Option<JointId>, String)>,
    /// The frames a second that its file counts in. Default: 30.
    pub frame_rate: f32,
}

impl ModelContents {
    /// Nodes and clips, with nothing to draw.
    pub fn new(rig: impl Into<Arc<Rig>>) -> Self {
        let (parts, meshes, materials, skins, cameras, lights, extras) = Default::default();
        Self { rig: rig.into(), parts, meshes, materials, skins, cameras, lights, extras, frame_rate: 30.0 }
    }
}
