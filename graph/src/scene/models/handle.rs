//! What an application can ask of a model in a scene, and do to it.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use glam::Affine3A;
use kulisse_animation::{Animator, JointId};
use kulisse_resource::Model;

use super::find_joint;
use crate::tables::{Figure, PartMaterial};
use crate::{NodeId, Scene, SceneError};

/// The model at a node. `*` gives its [`Animator`].
#[derive(Clone, Copy)]
pub struct ModelRef<'a> {
    scene: &'a Scene,
    figure: &'a Figure,
}

/// The model at a node, to play and change. `*` gives its [`Animator`], which the scene advances.
///
/// Changes hold for this node alone, and last until its model is replaced other than by [`Scene::revise`].
pub struct ModelMut<'a> {
    scene: &'a mut Scene,
    figure: u32,
}

impl Scene {
    /// The model that a node shows.
    pub fn model(&self, node: NodeId) -> Result<ModelRef<'_>, SceneError> {
        Ok(ModelRef { scene: self, figure: &self.figures[self.figure_of(node)?] })
    }

    /// The model that a node shows, to play and change.
    ///
    /// ```no_run
    /// # let mut scene = kulisse_graph::Scene::new();
    /// let mut knight = scene.model_mut(scene.find("/knight")?)?;
    /// knight.cross_fade("Run", 0.2)?;
    /// knight.set_visible(knight.find("Helmet")?, false);
    /// # Ok::<(), kulisse_graph::SceneError>(())
    /// ```
    pub fn model_mut(&mut self, node: NodeId) -> Result<ModelMut<'_>, SceneError> {
        // A model that has been replaced would take the changes with it.
        self.follow_library();
        let figure = self.figure_of(node)?;
        self.figures.wake(figure);
        Ok(ModelMut { scene: self, figure })
    }

    fn figure_of(&self, node: NodeId) -> Result<u32, SceneError> {
        self.home(node)?;
        self.figures.find(node).ok_or(SceneError::WrongType(node))
    }
}

impl<'a> ModelRef<'a> {
    /// Its parts, materials, cameras and `extras`.
    pub fn resource(&self) -> &'a Arc<Model> {
        &self.figure.model
    }

    /// The inner node of this name.
    pub fn find(&self, name: &str) -> Result<JointId, SceneError> {
        Ok(find_joint(&self.figure.model, name)?)
    }

    /// From an inner node to the model's space, as of the last update; the identity for the id of a larger model.
    ///
    /// A node that nothing [needs](ModelMut::need) is worked out on the spot, which is slow.
    pub fn matrix(&self, joint: JointId) -> Affine3A {
        let Figure { animator, matrices, wearer, .. } = self.figure;
        let shared = wearer.as_ref().and_then(|(node, all)| self.scene.model(*node).ok().zip(*all.get(joint.index())?));
        match matrices.get(joint.index()) {
            Some(&matrix) if animator.is_needed(joint) => matrix,
            Some(_) => shared.map(|(wearer, joint)| wearer.matrix(joint)).unwrap_or_else(|| {
                let (mut animator, mut matrices) = (animator.clone(), matrices.clone());
                animator.set_needed([joint]);
                animator.matrices(&mut matrices);
                matrices[joint.index()]
            }),
            None => Affine3A::IDENTITY,
        }
    }

    /// From an inner node to the world, as of the last update.
    pub fn world_transform(&self, joint: JointId) -> Affine3A {
        let world = self.scene.transforms.world(self.scene.tree[self.figure.node.home].anchor);
        world * Affine3A::from_scale(self.figure.instance.scale) * self.matrix(joint)
    }

    /// Whether neither an inner node nor one above it has been hidden.
    pub fn is_visible(&self, joint: JointId) -> bool {
        !self.skeleton().lineage(joint).any(|above| self.figure.hidden.contains(&above))
    }
}

impl ModelMut<'_> {
    /// For what only reads.
    pub fn as_ref(&self) -> ModelRef<'_> {
        ModelRef { scene: self.scene, figure: &self.scene.figures[self.figure] }
    }

    /// The inner node of this name. [`Animator::pin`] moves it.
    pub fn find(&self, name: &str) -> Result<JointId, SceneError> {
        self.as_ref().find(name)
    }

    /// Shows or hides the parts at an inner node and below it. Attachments stay.
    pub fn set_visible(&mut self, joint: JointId, is_visible: bool) {
        let Figure { model, hidden, parts, .. } = &mut self.scene.figures[self.figure];
        hidden.retain(|&other| other != joint);
        hidden.extend((!is_visible).then_some(joint));
        for (part, state) in model.parts.iter().zip(parts) {
            state.is_hidden = model.skeleton().lineage(part.node).any(|above| hidden.contains(&above));
        }
        self.refresh();
    }

    /// Gives the parts at an inner node and below it another material.
    pub fn set_material(&mut self, joint: JointId, material: PartMaterial) {
        let Figure { model, parts, .. } = &mut self.scene.figures[self.figure];
        let below =
            model.parts.iter().zip(parts).filter(|(part, _)| model.skeleton().lineage(part.node).any(|it| it == joint));
        below.for_each(|(_, state)| state.material = material);
        self.refresh();
    }

    /// Gives one of the model's [parts](kulisse_resource::ModelContents::parts) another material, if it has that many.
    pub fn set_part_material(&mut self, part: usize, material: PartMaterial) {
        self.scene.figures[self.figure].parts.get_mut(part).into_iter().for_each(|state| state.material = material);
        self.refresh();
    }

    /// Has an inner node worked out in every update, as those are that something is drawn by or attached to.
    pub fn need(&mut self, joint: JointId) {
        let watched = &self.scene.figures[self.figure].watched;
        if !watched.contains(&joint) {
            self.set_needed([&watched[..], &[joint]].concat());
        }
    }

    /// Replaces all that [`Self::need`] has asked for.
    pub fn set_needed(&mut self, joints: impl IntoIterator<Item = JointId>) {
        self.scene.figures[self.figure].watched = joints.into_iter().collect();
        self.refresh();
    }

    fn refresh(&mut self) {
        let (node, scene) = (self.scene.figures[self.figure].node, &mut *self.scene);
        for state in &scene.figures[self.figure].parts {
            if let PartMaterial::Resource(material) = state.material {
                scene.readers.add(material.into(), node, &scene.tree);
            }
        }
        scene.walk_each_occurrence(node.home);
        scene.finish_edit();
    }
}

impl Deref for ModelRef<'_> {
    type Target = Animator;

    fn deref(&self) -> &Animator {
        &self.figure.animator
    }
}

impl Deref for ModelMut<'_> {
    type Target = Animator;

    fn deref(&self) -> &Animator {
        &self.scene.figures[self.figure].animator
    }
}

impl DerefMut for ModelMut<'_> {
    fn deref_mut(&mut self) -> &mut Animator {
        &mut self.scene.figures[self.figure].animator
    }
}
