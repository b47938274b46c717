//! From the objects of a file to a model: follows references, binds bones by name, and turns ticks into seconds.

use foldhash::HashMap;
use kulisse_animation::JointId;
use kulisse_resource::glam::Affine3A;
use kulisse_resource::{Bone, Code, Diagnostic, File, Limit, LoadContext, Mesh, Model, ModelTexture};

use super::document::{Child, Document};
use super::mesh::MaterialUse;
use super::parser::Name;
use super::tokens::Places;
use super::{Result, corrupt, geometry};
use crate::model::draft::{AddedMesh, Draft, NODE_BYTES, own_bone};
use crate::model::textures::Textures;

/// What Direct3D assumes.
const DEFAULT_TICKS_PER_SECOND: f64 = 4800.0;

struct Builder<'a, 'c> {
    document: Document,
    file: &'a File,
    places: &'a Places<'a>,
    context: &'a mut LoadContext<'c>,
    draft: Draft,
    /// The nodes that each frame has become.
    nodes: Vec<Vec<JointId>>,
    /// Those that stand in for bones without a frame.
    stand_ins: HashMap<Vec<u8>, JointId>,
    /// By the file's material, where `None` is plain white.
    materials: HashMap<Option<usize>, usize>,
    textures: Textures,
    /// Whether each of them is opaque, which takes a look at every texel.
    opacities: HashMap<String, bool>,
}

pub(super) fn model(
    document: Document,
    file: &File,
    places: &Places<'_>,
    context: &mut LoadContext<'_>,
) -> Result<Model> {
    let (draft, nodes) = (Draft::new(context.limits()), vec![Vec::new(); document.frames.all.len()]);
    let (stand_ins, materials, textures, opacities) = Default::default();
    let mut builder =
        Builder { document, file, places, context, draft, nodes, stand_ins, materials, textures, opacities };
    builder.resolve_references();
    builder.check_expansion()?;
    for (mesh, holders) in builder.add_nodes()?.into_iter().enumerate() {
        let at = builder.document.meshes.all[mesh].name.at;
        builder.add_mesh(mesh, &holders).map_err(|error| error.at(places.at(at)))?;
    }
    builder.add_clips()?;
    builder.draft.finish(builder.context)
}

impl Builder<'_, '_> {
    fn warn(&mut self, code: Code, name: &Name, message: impl Fn(String) -> String) {
        self.context.report(Diagnostic::warning(code, message(name.text())).at(self.places.at(name.at)));
    }

    /// Puts its target in the place of each reference. What is referred to is no longer drawn at the top as well.
    fn resolve_references(&mut self) {
        let Document { frames, meshes, .. } = &self.document;
        let (mut used_frames, mut used_meshes) = (vec![false; frames.all.len()], vec![false; meshes.all.len()]);
        for frame in 0..used_frames.len() {
            for place in 0..self.document.frames.all[frame].children.len() {
                let Document { frames, meshes, materials, .. } = &mut self.document;
                let Child::Reference(name) = frames.all[frame].children[place].clone() else { continue };
                match (meshes.find(&name), frames.find(&name)) {
                    (Some(mesh), _) => {
                        (used_meshes[mesh], frames.all[frame].children[place]) = (true, Child::Mesh(mesh))
                    }
                    (_, Some(to)) => (used_frames[to], frames.all[frame].children[place]) = (true, Child::Frame(to)),
                    _ if materials.find(&name).is_some() => {}
                    _ => self.warn(Code::MISSING_RESOURCE, &name, |name| format!("there is no mesh or frame `{name}`")),
                }
            }
            // Those that are left would be passed over anew wherever the frame occurs.
            self.document.frames.all[frame].children.retain(|child| !matches!(child, Child::Reference(_)));
        }
        self.document.top.retain(|child| match *child {
            Child::Frame(frame) => !used_frames[frame],
            Child::Mesh(mesh) => !used_meshes[mesh],
            Child::Reference(_) => false,
        });
    }

    /// Visits each frame once, so a cycle and references that double sixty times are both refused at once.
    fn check_expansion(&self) -> Result<()> {
        let frames = &self.document.frames.all;
        let (nodes, room) =
            (u64::from(self.context.limits().nodes), self.draft.budget.bytes_left() / NODE_BYTES as u64);
        let (most, limit) = if nodes <= room { (nodes, Limit::Nodes) } else { (room, Limit::DecodedBytes) };
        // A frame on the path has the size 0.
        let mut sizes: Vec<Option<u64>> = vec![None; frames.len()];
        let mut pending: Vec<_> = (0..frames.len()).rev().map(|frame| (frame, false)).collect();
        while let Some((frame, is_done)) = pending.pop() {
            let Name { at, .. } = frames[frame].name;
            let below =
                || frames[frame].children.iter().map(|it| if let Child::Frame(to) = *it { Some(to) } else { None });
            if is_done {
                let size =
                    below().map(|child| child.and_then(|to| sizes[to]).unwrap_or(1)).fold(1, u64::saturating_add);
                if *sizes[frame].insert(size) > most {
                    let message = format!("the frame expands to {size} nodes, and the limit is {most}");
                    return Err(limit.refusal(message).at(self.places.at(at)));
                }
            } else if sizes[frame] == Some(0) {
                let message = format!("the frame `{}` contains itself", frames[frame].name.text());
                return Err(Diagnostic::error(Code::CYCLE, message).at(self.places.at(at)));
            } else if sizes[frame].is_none() {
                sizes[frame] = Some(0);
                pending.push((frame, true));
                pending.extend(below().flatten().map(|to| (to, false)));
            }
        }
        Ok(())
    }

    /// Returns the nodes that hold each mesh.
    fn add_nodes(&mut self) -> Result<Vec<Vec<JointId>>> {
        let Document { top, frames, meshes, sets, .. } = &self.document;
        let (mut holders, mut is_keyed) = (vec![Vec::new(); meshes.all.len()], vec![false; frames.all.len()]);
        let animations = sets.iter().flat_map(|set| &set.animations);
        animations.filter_map(|animation| frames.find(&animation.frame)).for_each(|frame| is_keyed[frame] = true);

        let mut pending: Vec<_> = top.iter().rev().map(|child| (child, None)).collect();
        while let Some((child, parent)) = pending.pop() {
            let mut add = |name: &Name, matrix, is_keyed| {
                let node = self.draft.add_matrix_node(&name.text(), parent, matrix, is_keyed);
                node.map_err(|error| error.at(self.places.at(name.at)))
            };
            match *child {
                Child::Frame(frame) => {
                    let node = add(&frames.all[frame].name, frames.all[frame].matrix, is_keyed[frame])?;
                    self.nodes[frame].push(node);
                    pending.extend(frames.all[frame].children.iter().rev().map(|child| (child, Some(node))));
                }
                Child::Mesh(mesh) => {
                    holders[mesh]
                        .push(parent.map_or_else(|| add(&meshes.all[mesh].name, Affine3A::IDENTITY, false), Ok)?);
                    self.draft.budget.spend(1, size_of::<JointId>())?;
                }
                Child::Reference(_) => {}
            }
        }
        Ok(holders)
    }

    fn add_mesh(&mut self, mesh: usize, holders: &[JointId]) -> Result<()> {
        let Some(&first_holder) = holders.first() else { return Ok(()) };
        let mut listed = std::mem::take(&mut self.document.meshes.all[mesh]);
        let (own_bone, has_normals) = (own_bone(listed.bones.len())?, listed.normals.is_some());
        let bone = |weights: &super::mesh::SkinWeights| {
            let joint = self.bone(&weights.frame, first_holder, weights.inverse_bind)?;
            Ok(Bone { joint, inverse_bind: weights.inverse_bind })
        };
        let skin: Vec<_> = listed.bones.iter().map(bone).collect::<Result<_>>()?;
        if self.context.model_options().keeps_unused_materials {
            listed.materials.iter().for_each(|used| _ = self.material(Some(used)));
        }
        for (material, mesh) in geometry::meshes(&mut listed, own_bone).map_err(corrupt)? {
            let material = self.material(listed.materials.get(material as usize));
            // Each holder works out a palette of its own.
            self.draft.budget.spend(holders.len(), skin.len() * size_of::<Affine3A>())?;
            let (mut spare, mut added) = (Some(mesh), [None::<AddedMesh>, None]);
            for (number, &node) in holders.iter().enumerate() {
                let Some(mesh) = &spare else { break };
                // Direct3D keeps the winding under a mirror, and exporters count on that. Our renderer turns it.
                let rest = &self.draft.rest_matrices;
                let palette =
                    skin.iter().map(|bone| rest[bone.joint.index()] * bone.inverse_bind).chain([rest[node.index()]]);
                let is_mirrored = match mesh.influences() {
                    Some(_) => mesh.is_mirrored_by(&palette.collect::<Vec<_>>()),
                    None => rest[node.index()].matrix3.determinant() < 0.0,
                };
                let side = &mut added[usize::from(is_mirrored)];
                if side.is_none() {
                    let mesh = if number + 1 == holders.len() { spare.take() } else { spare.clone() };
                    *side = mesh
                        .map(|mesh| self.draft.add_mesh(if is_mirrored { turned(mesh, has_normals) } else { mesh }));
                }
                side.iter().try_for_each(|mesh| self.draft.add_part(node, mesh, material, &skin).map(drop))?;
            }
        }
        self.draft.contents.skins.extend((!skin.is_empty()).then_some(skin));
        Ok(())
    }

    /// A bone without a frame gets one, which leaves its vertices where the mesh's own frame has them.
    fn bone(&mut self, frame: &Name, holder: JointId, inverse_bind: Affine3A) -> Result<JointId> {
        let node = self.document.frames.find(frame).and_then(|frame| self.nodes[frame].first());
        if let Some(&node) = node.or(self.stand_ins.get(&frame.bytes)) {
            return Ok(node);
        }
        self.warn(Code::MISSING_JOINT, frame, |name| {
            format!("the skin names the bone `{name}`, but no frame has that name")
        });
        let bind = Some(inverse_bind.inverse()).filter(Affine3A::is_finite).unwrap_or(Affine3A::IDENTITY);
        let node = self.draft.add_matrix_node(&frame.text(), Some(holder), bind, false)?;
        Ok(*self.stand_ins.entry(frame.bytes.clone()).or_insert(node))
    }

    fn material(&mut self, used: Option<&MaterialUse>) -> usize {
        let index = used.and_then(|used| match used {
            MaterialUse::Own(index) => Some(*index),
            MaterialUse::Reference(name) => self.document.materials.find(name).or_else(|| {
                self.warn(Code::MISSING_RESOURCE, name, |name| {
                    format!("there is no material `{name}`, so white is used")
                });
                None
            }),
        });
        *self.materials.entry(index).or_insert_with(|| {
            let made = index.map(|index| &self.document.materials.all[index]).map(|material| {
                let Some(name) = &material.texture else { return material.plain.clone() };
                let image = self.textures.beside(self.file, &name.text(), || self.places.at(name.at), self.context);
                let is_opaque = *self.opacities.entry(name.text()).or_insert_with(|| image.image.is_opaque());
                material.with_texture(ModelTexture::new(image), is_opaque)
            });
            self.draft.contents.materials.push(made.unwrap_or_default());
            self.draft.contents.materials.len() - 1
        })
    }

    fn add_clips(&mut self) -> Result<()> {
        let forced = self.context.model_options().ticks_per_second.filter(|rate| rate.is_normal() && *rate > 0.0);
        for (number, set) in std::mem::take(&mut self.document.sets).into_iter().enumerate() {
            let declared = set.ticks_per_second.or(self.document.ticks_per_second).map(f64::from);
            let (rate, mut tracks) =
                (forced.map(f64::from).or(declared).unwrap_or(DEFAULT_TICKS_PER_SECOND), Vec::new());
            if number == 0 {
                self.draft.contents.frame_rate = rate as f32;
            }
            for animation in &set.animations {
                let name = &animation.frame;
                let of_frame = self.document.frames.find(name).map(|frame| &self.nodes[frame][..]);
                let Some(nodes) = of_frame.or(self.stand_ins.get(&name.bytes).map(std::slice::from_ref)) else {
                    self.warn(Code::MISSING_JOINT, name, |name| {
                        format!("the animation is for `{name}`, but no frame has that name")
                    });
                    continue;
                };
                for &node in nodes {
                    let filled =
                        animation.fill(self.draft.tracks(node)?, rate).map_err(|it| it.at(self.places.at(name.at)))?;
                    self.draft.budget.spend(filled.times().map(<[f32]>::len).sum::<usize>() + 16, 20)?;
                    tracks.push(filled);
                }
            }
            self.draft.add_clip(&set.name.text(), tracks, None);
        }
        Ok(())
    }
}

/// Normals that were made from the winding turn with it.
fn turned(mesh: Mesh, has_own_normals: bool) -> Mesh {
    if has_own_normals { mesh.reversed() } else { mesh.reversed().with_smooth_normals() }
}
