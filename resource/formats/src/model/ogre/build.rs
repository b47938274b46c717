//! From a mesh's file to a model, with a node for each submesh.

use kulisse_animation::Transform;
use kulisse_resource::{Code, Diagnostic, File, LoadContext, Location, Mesh, MeshError, Model, MorphTarget, Topology};

use super::files::{Geometry, MeshFile};
use super::materials::Materials;
use super::skeleton::{self, Added};
use super::{Result, corrupt, morphs};
use crate::model::draft::Draft;
use crate::model::vertices::influences;

pub(super) fn model(mut mesh: MeshFile, file: &File, context: &mut LoadContext<'_>) -> Result<Model> {
    let (mut draft, mut materials) = (Draft::new(context.limits()), Materials::new(file));
    let linked = mesh.skeleton.as_ref().and_then(|link| skeleton::find(link, file, context));
    let mut rigging = linked.map(|linked| skeleton::add(&linked, &mut draft, context)).transpose()?.unwrap_or_default();
    let mut shared = None;
    for number in 0..mesh.submeshes.len() {
        let (at, is_shared) = (mesh.submeshes[number].material.at.clone(), mesh.submeshes[number].is_shared);
        let (index, mut own) = (if is_shared { 0 } else { number + 1 }, None);
        let slot = if is_shared { &mut shared } else { &mut own };
        if slot.is_none() {
            let morphs = morphs::of(&mesh, index, &mut draft.budget)?;
            let geometry = std::mem::take(&mut mesh.geometries[index]);
            *slot = vertices(geometry, morphs.targets, &rigging, &at, context)?.map(|made| (made, morphs.weights));
        }
        let submesh = &mut mesh.submeshes[number];
        let Some((vertices, weights)) = &*slot else { continue };
        let listed = Some(std::mem::take(&mut submesh.indices)).filter(|listed| !listed.is_empty() || is_shared);
        let (topology, indices) = submesh.primitive.faces(listed.unwrap_or_else(|| vertices.indices().to_vec()));
        if indices.is_empty() {
            continue;
        }
        draft.budget.spend(indices.len().min(vertices.positions().len()), 96 + 24 * vertices.morph_targets().len())?;
        draft.budget.spend(vertices.morph_targets().iter().map(|target| target.name.len()).sum(), 1)?;
        let made = vertices.subset(topology, &indices).map_err(|error| corrupt(error).at(at))?;
        let made =
            if made.normals().is_none() && topology == Topology::Triangles { made.with_smooth_normals() } else { made };

        let name = if submesh.name.is_empty() { format!("submesh{number}") } else { submesh.name.clone() };
        let node = draft.add_node(&name, None, Transform::IDENTITY)?;
        draft.joints[node.index()].morph_weights = vec![0.0; made.morph_targets().len()];
        let material = materials.index(&submesh.material, made.colors().is_some(), &mut draft, context);
        let made = draft.add_mesh(made);
        draft.add_part(node, &made, material, &rigging.skin)?;
        for (clip, keys) in mesh.clips.iter().zip(weights).filter(|(_, keys)| !keys.is_empty()) {
            draft.budget.spend(keys.iter().flatten().map(|keys| keys.times().len() + 8).sum(), 8)?;
            draft.budget.spend(clip.name.len(), 1)?;
            let mut tracks = draft.tracks(node)?;
            tracks.morph_weights.clone_from(keys);
            rigging.join(&clip.name, clip.length, tracks);
        }
    }
    rigging.give_clips_to(&mut draft);
    draft.finish(context)
}

/// All vertices of a geometry, as points for submeshes to choose from; `None` if there are none.
fn vertices(
    geometry: Geometry,
    targets: Vec<MorphTarget>,
    rigging: &Added,
    at: &Location,
    context: &mut LoadContext<'_>,
) -> Result<Option<Mesh>> {
    let Geometry { positions, normals, tangents, coordinates: [first, second], colors, mut weights } = geometry;
    let count = positions.len();
    if let Some((vertex, ..)) = weights.iter().find(|it| it.0 as usize >= count) {
        return Err(corrupt(format_args!("a weight is for vertex {vertex} of {count}")).at(at.clone()));
    }
    let mut absent = None;
    weights.retain_mut(|(_, bone, _)| {
        let place = rigging.bones.get(&usize::from(*bone));
        absent = absent.or(place.is_none().then_some(*bone));
        place.map(|&place| *bone = place).is_some()
    });
    if let Some(bone) = absent.filter(|_| !rigging.skin.is_empty()) {
        let message = format!("a weight is for the bone {bone}, which the skeleton lacks");
        context.report(Diagnostic::warning(Code::MISSING_JOINT, message).at(at.clone()));
    }
    let influences =
        if weights.is_empty() { Vec::new() } else { influences(count, &weights, rigging.skin.len() as u16) };

    type Adder<T> = fn(Mesh, Vec<T>) -> std::result::Result<Mesh, MeshError>;
    fn with<T>(mesh: Mesh, values: Vec<T>, add: Adder<T>) -> std::result::Result<Mesh, MeshError> {
        if values.is_empty() { Ok(mesh) } else { add(mesh, values) }
    }
    let make = || {
        let mesh =
            with(Mesh::of(Topology::Points, positions, (0..count as u32).collect())?, normals, Mesh::with_normals)?;
        let mesh = with(with(mesh, first, Mesh::with_texture_coordinates)?, second, Mesh::with_second_coordinates)?;
        let mesh = with(with(mesh, tangents, Mesh::with_tangents)?, colors, Mesh::with_colors)?;
        targets.into_iter().try_fold(with(mesh, influences, Mesh::with_influences)?, Mesh::with_morph_target)
    };
    (count > 0).then(make).transpose().map_err(|error| corrupt(error).at(at.clone()))
}
