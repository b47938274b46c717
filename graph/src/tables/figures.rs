//! The models in a scene. A *figure* is what one node has of a model: its animator, its pose and its changes.
//!
//! Joints take no slot among the transforms. All occurrences of a node show its one pose.

use std::ops::{Index, IndexMut, Range};
use std::sync::Arc;

use foldhash::HashMap;
use glam::{Affine3A, Mat4, Vec4};
use kulisse_animation::{Animator, ClipEvent, InstructionSet, JointId, LayerId, Playback, SkeletalClip};
use kulisse_resource::{Bounds, Handle, Mesh, Model, ModelMaterial, Part};

use super::{OccurrenceId, Palettes, Slot};
use crate::NodeId;
use crate::node::{ModelInstance, Slots};

/// What a part of a model is drawn in.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PartMaterial {
    /// What the model's node says, which for a `Model` is the part's own material.
    Default,
    /// A material of the library.
    Resource(Handle<ModelMaterial>),
    /// The material, the parameters and the textures that are current in these slots.
    Current(Slots),
}

#[derive(Clone, Copy)]
pub(crate) struct PartState {
    pub(crate) material: PartMaterial,
    pub(crate) is_hidden: bool,
    /// Around its mesh, as that is deformed.
    pub(crate) bounds: Bounds,
    pub(crate) is_mirrored: bool,
    /// Where its rows begin among the figure's; `None` if nothing deforms it.
    pub(crate) palette: Option<u32>,
}

/// An event that a node has put into a clip, or into all.
pub(crate) struct Mark {
    pub(crate) node: NodeId,
    pub(crate) clip: Option<Arc<str>>,
    pub(crate) event: ClipEvent,
}

pub(crate) struct Figure {
    pub(crate) node: NodeId,
    pub(crate) instance: ModelInstance,
    pub(crate) model: Arc<Model>,
    pub(crate) animator: Animator,
    /// The clip that the instance names.
    pub(crate) clip: Option<Arc<SkeletalClip>>,
    /// The clock that this clip follows.
    pub(crate) clock: Option<u32>,
    pub(crate) is_running: bool,
    /// Whether the pose is behind the animator.
    pub(crate) is_stale: bool,

    /// Of the joints that are needed, in the model's space.
    pub(crate) matrices: Vec<Affine3A>,
    pub(crate) morph_weights: Vec<f32>,
    /// The matrices of the bones of each part in turn.
    bones: Vec<Affine3A>,
    pub(crate) parts: Vec<PartState>,
    pub(crate) palette: Range<u32>,

    // What the application has asked for.
    pub(crate) watched: Vec<JointId>,
    pub(crate) hidden: Vec<JointId>,

    /// The occurrences below it that have stated something about it. The next three lists follow from them.
    pub(crate) dependents: Vec<OccurrenceId>,
    pub(crate) attachments: Vec<(Slot, JointId)>,
    pub(crate) marks: Vec<Mark>,
    pub(crate) garments: Vec<NodeId>,
    /// The model whose skeleton it shares, and the joint there of each of its own.
    pub(crate) wearer: Option<(NodeId, Vec<Option<JointId>>)>,
}

fn palette_rows(mesh: &Mesh) -> usize {
    3 * mesh.bone_count() + mesh.morph_targets().len().div_ceil(4)
}

impl Figure {
    pub(crate) fn new(node: NodeId, instance: ModelInstance, model: Arc<Model>, palettes: &mut Palettes) -> Self {
        let mut rows = 0;
        let state = |part: &Part| {
            let mesh = &model.meshes[part.mesh];
            let palette = mesh.is_deformable().then_some(rows as u32);
            rows += palette_rows(mesh);
            PartState {
                material: PartMaterial::Default,
                is_hidden: false,
                bounds: mesh.bounds(),
                is_mirrored: false,
                palette,
            }
        };
        let parts = model.parts.iter().map(state).collect();
        let (watched, hidden, dependents, attachments, marks, garments) = Default::default();
        Self {
            node,
            instance,
            animator: Animator::new(model.rig.clone()),
            clip: None,
            clock: None,
            is_running: false,
            is_stale: true,
            matrices: model.skeleton().rest_matrices().to_vec(),
            morph_weights: vec![0.0; model.skeleton().morph_weight_count()],
            bones: vec![Affine3A::IDENTITY; model.parts.iter().map(|part| part.bones.len()).sum()],
            parts,
            palette: palettes.allocate(rows),
            watched,
            hidden,
            dependents,
            attachments,
            marks,
            garments,
            wearer: None,
            model,
        }
    }

    /// The clip that the instance names, unless the application has put another in its place.
    pub(crate) fn own_playback(&mut self) -> Option<&mut Playback> {
        let (clip, base) = (self.clip.as_ref()?, self.animator.layer_mut(LayerId::BASE));
        base.playbacks_mut().iter_mut().find(|playback| Arc::ptr_eq(playback.clip(), clip))
    }

    /// Works out the pose from the animator.
    pub(crate) fn pose(&mut self, set: InstructionSet) {
        self.animator.matrices_with(set, &mut self.matrices);
        self.deform();
    }

    /// Takes the pose from the joints of its wearer. One that this lacks rests on its parent.
    pub(crate) fn pose_as(&mut self, wearer: &[Affine3A]) {
        let Some((_, matches)) = &self.wearer else { return };
        for (index, (joint, matched)) in self.model.skeleton().joints().iter().zip(matches).enumerate() {
            let at_rest =
                || joint.parent.map_or(Affine3A::IDENTITY, |it| self.matrices[it.index()]) * joint.rest.to_affine();
            self.matrices[index] = matched.and_then(|it| wearer.get(it.index())).copied().unwrap_or_else(at_rest);
        }
        self.deform();
    }

    fn deform(&mut self) {
        if self.palette.is_empty() {
            return;
        }
        self.animator.morph_weights(&mut self.morph_weights);
        let mut all = &mut self.bones[..];
        for (part, state) in self.model.parts.iter().zip(&mut self.parts) {
            let (mesh, bones) =
                (&self.model.meshes[part.mesh], all.split_off_mut(..part.bones.len()).unwrap_or_default());
            if state.palette.is_some() && !state.is_hidden {
                bones.iter_mut().zip(part.palette(&self.matrices)).for_each(|(bone, matrix)| *bone = matrix);
                let weights = &self.morph_weights[self.model.skeleton().morph_weight_range(part.node)];
                (state.bounds, state.is_mirrored) = (mesh.posed_bounds(bones, weights), mesh.is_mirrored_by(bones));
            }
        }
    }

    /// Gives the renderer the pose.
    pub(crate) fn write_palette(&self, palettes: &mut Palettes) {
        let (mut rows, mut bones) = (palettes.write(self.palette.clone()).iter_mut(), self.bones.iter());
        for part in &self.model.parts {
            let of_bones = bones.by_ref().take(part.bones.len()).flat_map(|&bone| {
                let turned = Mat4::from(bone).transpose();
                [turned.x_axis, turned.y_axis, turned.z_axis]
            });
            let weights = &self.morph_weights[self.model.skeleton().morph_weight_range(part.node)];
            let weight = |target: usize| weights.get(target).copied().unwrap_or(0.0);
            let targets = (0..self.model.meshes[part.mesh].morph_targets().len()).step_by(4);
            let of_weights = targets.map(|first| Vec4::from([0, 1, 2, 3].map(|next| weight(first + next))));
            of_bones.chain(of_weights).for_each(|row| rows.next().into_iter().for_each(|place| *place = row));
        }
    }
}

/// Numbers of figures, each listed once.
#[derive(Default)]
pub(crate) struct Roster {
    pub(crate) listed: Vec<u32>,
    is_listed: Vec<bool>,
}

impl Roster {
    pub(crate) fn add(&mut self, figure: u32) {
        self.is_listed.resize(self.is_listed.len().max(figure as usize + 1), false);
        self.listed.extend((!std::mem::replace(&mut self.is_listed[figure as usize], true)).then_some(figure));
    }

    pub(crate) fn retain(&mut self, mut stays: impl FnMut(u32) -> bool) {
        self.listed.retain(|&figure| {
            self.is_listed[figure as usize] = stays(figure);
            self.is_listed[figure as usize]
        });
    }
}

#[derive(Default)]
pub(crate) struct Figures {
    pub(crate) rows: Vec<Option<Figure>>,
    free: Vec<u32>,
    by_node: HashMap<NodeId, u32>,
    /// The model above each dependent occurrence.
    pub(crate) hosts: HashMap<OccurrenceId, NodeId>,
    /// Those that may move. The others cost nothing.
    pub(crate) awake: Roster,
    /// Whether one has been woken since they were last posed.
    pub(crate) is_due: bool,
    /// Those whose palettes are behind their poses. They stay so until they are in view.
    pub(crate) unsent: Roster,
    pub(crate) palettes: Palettes,
}

impl Figures {
    #[inline]
    pub(crate) fn find(&self, node: NodeId) -> Option<u32> {
        if self.by_node.is_empty() { None } else { self.by_node.get(&node).copied() }
    }

    pub(crate) fn of(&self, node: NodeId) -> Option<&Figure> {
        self.find(node).map(|figure| &self[figure])
    }

    pub(crate) fn insert(&mut self, figure: Figure) -> u32 {
        let number = self.free.pop().unwrap_or(self.rows.len() as u32);
        self.rows.resize_with(self.rows.len().max(number as usize + 1), || None);
        self.by_node.insert(figure.node, number);
        self.rows[number as usize] = Some(figure);
        number
    }

    pub(crate) fn remove(&mut self, node: NodeId) -> Option<Figure> {
        let number = self.by_node.remove(&node)?;
        self.free.push(number);
        self.rows[number as usize].take().inspect(|figure| self.palettes.free(figure.palette.clone()))
    }

    pub(crate) fn any_is_moving(&self) -> bool {
        let mut awake = self.awake.listed.iter().filter_map(|&figure| self.rows[figure as usize].as_ref());
        awake.any(|figure| figure.is_running && figure.animator.is_moving())
    }

    /// Has a figure posed again.
    pub(crate) fn wake(&mut self, figure: u32) {
        (self[figure].is_stale, self.is_due) = (true, true);
        self.awake.add(figure);
    }
}

impl Index<u32> for Figures {
    type Output = Figure;

    fn index(&self, figure: u32) -> &Figure {
        self.rows[figure as usize].as_ref().expect("the number was just found")
    }
}

impl IndexMut<u32> for Figures {
    fn index_mut(&mut self, figure: u32) -> &mut Figure {
        self.rows[figure as usize].as_mut().expect("the number was just found")
    }
}
