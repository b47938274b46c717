//! MikkTSpace tangents, which glTF prescribes for a normal map on a mesh that has none.

use bevy_mikktspace::{Geometry, TangentSpace, generate_tangents};
use foldhash::HashMap;
use kulisse_resource::glam::{Vec2, Vec3, Vec4};
use kulisse_resource::{Mesh, MeshError};

/// About what the work takes for each corner of a triangle.
pub(super) const CORNER_BYTES: usize = 160;

/// The method recurses through the triangles that meet at a vertex, and compares each two of them.
const LARGEST_FAN: u64 = 2048;
const MOST_COMPARISONS_A_CORNER: u64 = 64;

/// The triangles that have an area, and the tangent that each of their corners gets.
struct Faces<'a> {
    triangles: Vec<[u32; 3]>,
    positions: &'a [Vec3],
    normals: &'a [Vec3],
    coordinates: &'a [Vec2],
    tangents: Vec<[Option<Vec4>; 3]>,
}

/// The mesh with tangents along `coordinates`, and copies of the vertices whose corners disagree on theirs.
///
/// `None` if it has no triangles or no normals, or fans that would take too long. It then gets them per pixel.
pub(super) fn with_tangents(mesh: &Mesh, coordinates: &[Vec2]) -> Option<Result<Mesh, MeshError>> {
    let (positions, normals) = (mesh.positions(), mesh.normals()?);
    // For each of the others, the method would search the whole mesh.
    let has_three_corners = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|vertex| positions[vertex as usize]);
        a != b && b != c && c != a
    };
    let triangles: Vec<_> = mesh.triangles().iter().copied().filter(has_three_corners).collect();
    let mut faces = Faces { tangents: vec![[None; 3]; triangles.len()], triangles, positions, normals, coordinates };
    if faces.triangles.is_empty() || faces.has_large_fans() {
        return None;
    }
    generate_tangents(&mut faces).ok()?;

    let (mut tangents, mut sources) = (vec![None; positions.len()], Vec::from_iter(0..positions.len() as u32));
    let (mut indices, mut copies) = (mesh.indices().to_vec(), HashMap::default());
    let corners = indices.as_chunks_mut().0.iter_mut().filter(|triangle| has_three_corners(triangle)).flatten();
    for (vertex, tangent) in corners.zip(faces.tangents.into_flattened()) {
        let Some(tangent) = tangent else { continue };
        if *tangents[*vertex as usize].get_or_insert(tangent) != tangent {
            *vertex = *copies.entry((*vertex, tangent.to_array().map(f32::to_bits))).or_insert_with(|| {
                sources.push(*vertex);
                tangents.push(Some(tangent));
                sources.len() as u32 - 1
            });
        }
    }
    let any = |vertex: u32| normals[vertex as usize].normalize_or(Vec3::Z).any_orthonormal_vector().extend(1.0);
    let tangents = tangents.into_iter().zip(&sources).map(|(found, &source)| found.unwrap_or_else(|| any(source)));
    Some(mesh.gathered(&sources, mesh.topology(), indices).and_then(|mesh| mesh.with_tangents(tangents.collect())))
}

impl Faces<'_> {
    fn has_large_fans(&self) -> bool {
        let mut fans = HashMap::<_, u64>::default();
        for (face, corner) in (0..self.triangles.len()).flat_map(|face| [0, 1, 2].map(|corner| (face, corner))) {
            let ([x, y, z], [u, v]) = (self.position(face, corner), self.tex_coord(face, corner));
            *fans.entry([x, y, z, u, v].map(f32::to_bits)).or_default() += 1;
        }
        let allowed = 4 * LARGEST_FAN.pow(2) + MOST_COMPARISONS_A_CORNER * 3 * self.triangles.len() as u64;
        fans.values().any(|&fan| fan > LARGEST_FAN) || fans.values().map(|fan| fan * fan).sum::<u64>() > allowed
    }

    fn vertex(&self, face: usize, corner: usize) -> usize {
        self.triangles[face][corner] as usize
    }
}

/// Vertices are welded by their bits, so each sum with 0 turns a -0 into 0.
impl Geometry for Faces<'_> {
    fn num_faces(&self) -> usize {
        self.triangles.len()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        (self.positions[self.vertex(face, corner)] + 0.0).into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        (self.normals[self.vertex(face, corner)].normalize_or_zero() + 0.0).into()
    }

    /// Its bitangent follows V, which in glTF runs downward while the green of a normal map points up.
    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        (self.coordinates[self.vertex(face, corner)] * Vec2::new(1.0, -1.0) + 0.0).into()
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, face: usize, corner: usize) {
        let tangent = space.map(|space| Vec4::from(space.tangent_encoded()));
        self.tangents[face][corner] = tangent.filter(|it| it.is_finite() && it.truncate() != Vec3::ZERO);
    }
}
