//! A model as Egg sees it: at rest, with its transforms baked in, and with one submesh for each material.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use kulisse_resource::glam::{Affine3A, Mat3A, Vec3, Vec4};
use kulisse_resource::{Color, Mesh, MeshError, Model, Part};

/// About what a vertex takes with all its attributes.
const VERTEX_BYTES: usize = 72;

/// About what [`flatten`] takes, which is much where many nodes share a mesh.
pub(super) fn bytes(model: &Model) -> usize {
    let of_mesh = |mesh: &Mesh| mesh.positions().len() * VERTEX_BYTES + size_of_val(mesh.indices());
    model.parts.iter().map(|part| of_mesh(&model.meshes[part.mesh])).fold(0, usize::saturating_add)
}

/// Each with the number of its material. A material has a second mesh only for its lines, and a third for its points.
pub(super) fn flatten(model: &Model) -> Result<Vec<(usize, Arc<Mesh>)>, MeshError> {
    let mut groups = BTreeMap::<_, Vec<&Part>>::new();
    for part in &model.parts {
        groups.entry((part.material, model.meshes[part.mesh].topology().corners())).or_default().push(part);
    }
    groups.into_iter().map(|((material, _), parts)| Ok((material, merged(model, &parts)?))).collect()
}

fn merged(model: &Model, parts: &[&Part]) -> Result<Arc<Mesh>, MeshError> {
    let (nodes, first) = (model.skeleton().rest_matrices(), &model.meshes[parts[0].mesh]);
    if parts.len() == 1
        && parts[0].matrix(nodes) == Affine3A::IDENTITY
        && !first.is_deformable()
        && first.normals().is_some()
    {
        return Ok(first.clone());
    }
    let placed = |part: &&Part| {
        let mesh = model.posed(part, nodes, &[]).unwrap_or(Cow::Borrowed(&*model.meshes[part.mesh]));
        let mesh = if mesh.normals().is_some() { mesh } else { Cow::Owned(mesh.into_owned().with_smooth_normals()) };
        (mesh, part.matrix(nodes))
    };
    let pieces: Vec<_> = parts.iter().map(placed).collect();

    let (mut positions, mut indices) = (Vec::new(), Vec::new());
    for (mesh, matrix) in &pieces {
        let (start, base) = (indices.len(), positions.len() as u32);
        positions.extend(mesh.positions().iter().map(|&point| matrix.transform_point3(point)));
        indices.extend(mesh.indices().iter().map(|index| base + index));
        if matrix.matrix3.determinant() < 0.0 {
            indices[start..].chunks_mut(first.topology().corners()).for_each(<[u32]>::reverse);
        }
    }
    let normal = |matrix: Mat3A, normal: Vec3| {
        // The cofactors, which a flat matrix has too.
        let [x, y, z] = [0, 1, 2].map(|axis| matrix.col((axis + 1) % 3).cross(matrix.col((axis + 2) % 3)));
        (Mat3A::from_cols(x, y, z) * normal * matrix.determinant().signum()).normalize_or(Vec3::Z)
    };
    let tangent = |matrix: Mat3A, tangent: Vec4| {
        (matrix * tangent.truncate()).normalize_or(Vec3::X).extend(tangent.w * matrix.determinant().signum())
    };
    let mut mesh = Mesh::of(first.topology(), positions, indices)?;
    mesh = gather(mesh, &pieces, (Mesh::normals, Mesh::with_normals), Vec3::Z, normal)?;
    mesh = gather(mesh, &pieces, (Mesh::tangents, Mesh::with_tangents), Vec3::X.extend(1.0), tangent)?;
    mesh = gather(mesh, &pieces, (Mesh::colors, Mesh::with_colors), Color::WHITE, |_, same| same)?;
    let first: Access<_> = (Mesh::texture_coordinates, Mesh::with_texture_coordinates);
    for set in [first, (Mesh::second_coordinates, Mesh::with_second_coordinates)] {
        mesh = gather(mesh, &pieces, set, Default::default(), |_, same| same)?;
    }
    Ok(Arc::new(mesh))
}

/// The getter and the setter of an attribute.
type Access<T> = (fn(&Mesh) -> Option<&[T]>, fn(Mesh, Vec<T>) -> Result<Mesh, MeshError>);

/// Gives `whole` an attribute if any of its pieces has it.
fn gather<T: Copy>(
    whole: Mesh,
    pieces: &[(Cow<'_, Mesh>, Affine3A)],
    (get, set): Access<T>,
    default: T,
    transform: impl Fn(Mat3A, T) -> T,
) -> Result<Mesh, MeshError> {
    if pieces.iter().all(|(mesh, _)| get(mesh).is_none()) {
        return Ok(whole);
    }
    let mut values = Vec::with_capacity(whole.positions().len());
    for (mesh, matrix) in pieces {
        let end = values.len() + mesh.positions().len();
        values.extend(get(mesh).unwrap_or_default().iter().map(|&value| transform(matrix.matrix3, value)));
        values.resize(end, default);
    }
    set(whole, values)
}
