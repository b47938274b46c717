//! From a mesh as it is listed to one mesh for each of its materials.

use kulisse_resource::glam::Vec3;
use kulisse_resource::{Color, Influences, Mesh, MeshError};

use super::mesh::{self, Faces};
use crate::model::vertices::influences;

/// Each with the number of its material in the list. `own_bone` is for vertices without weights.
pub(super) fn meshes(listed: &mut mesh::Mesh, own_bone: u16) -> Result<Vec<(u32, Mesh)>, MeshError> {
    let mesh::Mesh { positions, faces, normals, normal_corners, coordinates, colors, face_materials, weights, .. } =
        listed;
    if faces.corners.is_empty() {
        return Ok(Vec::new());
    }
    let (materials, count) = (triangle_materials(faces, face_materials), positions.len());
    let mut whole = Mesh::new(std::mem::take(positions), std::mem::take(&mut faces.corners))?;
    if let Some(first) = coordinates[0].take() {
        whole = whole.with_texture_coordinates(first)?;
    }
    if let Some(second) = coordinates[1].take() {
        whole = whole.with_second_coordinates(second)?;
    }
    // Many exporters write white for want of colours, which would replace those of the material.
    if let Some(colors) = colors.take().filter(|colors| colors.iter().any(|color| *color != Color::WHITE)) {
        whole = whole.with_colors(colors)?;
    }
    if !weights.is_empty() {
        let influences: Vec<Influences> = influences(count, &std::mem::take(weights), own_bone);
        whole = whole.with_influences(influences)?;
    }
    let by_corner = normal_corners.take().and_then(|corners| Some((corners, normals.take()?)));
    whole = match normals.take() {
        Some(normals) => whole.with_normals(normals)?,
        None if by_corner.is_none() => whole.with_smooth_normals(),
        None => whole,
    };
    if materials.is_empty() && by_corner.is_none() {
        return Ok(vec![(face_materials.first().copied().unwrap_or(0), whole)]);
    }

    let material_of =
        |&triangle: &u32| materials.get(triangle as usize).or(face_materials.first()).copied().unwrap_or(0);
    let mut triangles: Vec<_> = (0..whole.triangles().len() as u32).collect();
    triangles.sort_by_key(material_of);
    let mut welder = Welder { latest: vec![NONE; count], vertices: Vec::new() };
    let groups = triangles.chunk_by(|a, b| material_of(a) == material_of(b));
    groups.map(|group| Ok((material_of(&group[0]), welder.mesh(&whole, group, by_corner.as_ref())?))).collect()
}

/// Empty if all have the same.
fn triangle_materials(faces: &Faces, of_faces: &[u32]) -> Vec<u32> {
    let Some(&last) = of_faces.last().filter(|&last| of_faces.iter().any(|other| other != last)) else {
        return Vec::new();
    };
    let mut others = faces.others.iter().peekable();
    let of_face = |face: usize| {
        let triangles = others.next_if(|other| other.0 as usize == face).map_or(1, |other| other.1);
        std::iter::repeat_n(of_faces.get(face).copied().unwrap_or(last), triangles as usize)
    };
    (0..faces.count).flat_map(of_face).collect()
}

const NONE: u32 = u32::MAX;
/// No more vertices at one position are searched, or the tip of a large cone would take quadratic time.
const LONGEST_SEARCH: usize = 16;

/// Makes a vertex of each pair of a position and a normal.
struct Welder {
    /// By position.
    latest: Vec<u32>,
    /// The position, the normal, and the vertex before it at that position.
    vertices: Vec<(u32, Vec3, u32)>,
}

impl Welder {
    fn mesh(
        &mut self,
        whole: &Mesh,
        triangles: &[u32],
        normals: Option<&(Vec<u32>, Vec<Vec3>)>,
    ) -> Result<Mesh, MeshError> {
        let mut indices = Vec::with_capacity(3 * triangles.len());
        for corner in triangles.iter().flat_map(|&triangle| [0, 1, 2].map(|corner| 3 * triangle as usize + corner)) {
            let normal = normals.map_or(Vec3::ZERO, |(corners, normals)| normals[corners[corner] as usize]);
            indices.push(self.vertex(whole.indices()[corner], normal));
        }
        let (positions, welded): (Vec<_>, Vec<_>) =
            self.vertices.drain(..).map(|(position, normal, _)| (position, normal)).unzip();
        positions.iter().for_each(|&position| self.latest[position as usize] = NONE);
        let mesh = whole.gathered(&positions, whole.topology(), indices)?;
        if normals.is_some() { mesh.with_normals(welded) } else { Ok(mesh) }
    }

    #[inline]
    fn vertex(&mut self, position: u32, normal: Vec3) -> u32 {
        let latest = &mut self.latest[position as usize];
        let mut candidate = *latest;
        for _ in 0..LONGEST_SEARCH {
            match self.vertices.get(candidate as usize) {
                Some(&(_, known, _)) if known == normal => return candidate,
                Some(&(_, _, earlier)) => candidate = earlier,
                None => break,
            }
        }
        self.vertices.push((position, normal, *latest));
        *latest = self.vertices.len() as u32 - 1;
        *latest
    }
}
