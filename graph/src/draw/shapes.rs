//! The meshes of the built-in shapes.

use std::f32::consts::{PI, TAU};
use std::sync::LazyLock;

use glam::{Vec2, Vec3};
use kulisse_resource::{Bounds, Library, Mesh, MeshError};

use crate::node::Shape;

static PLANE: LazyLock<Option<Mesh>> = LazyLock::new(|| squares(&[(Vec3::Z, Vec3::Y)], 0.0).ok());

static CUBE: LazyLock<Option<Mesh>> = LazyLock::new(|| {
    let sides = [Vec3::Z, Vec3::X, Vec3::NEG_Z, Vec3::NEG_X].map(|normal| (normal, Vec3::Y));
    squares(&[&sides[..], &[(Vec3::Y, Vec3::NEG_Z), (Vec3::NEG_Y, Vec3::Z)]].concat(), 0.5).ok()
});

static SPHERE: LazyLock<Option<Mesh>> = LazyLock::new(|| sphere().ok());

/// The triangles of a shape; `None` if the library has no such mesh.
pub(crate) fn shape_mesh(shape: Shape, library: &Library) -> Option<&Mesh> {
    match shape {
        Shape::Plane => PLANE.as_ref(),
        Shape::Cube => CUBE.as_ref(),
        Shape::Sphere => SPHERE.as_ref(),
        Shape::Mesh(handle) => library.get(handle),
        Shape::ModelMesh(model, index) => library.get(model)?.meshes.get(index as usize).map(|mesh| &**mesh),
    }
}

pub(crate) fn shape_bounds(shape: Shape, library: &Library) -> Option<Bounds> {
    shape_mesh(shape, library).map(Mesh::bounds)
}

/// Unit squares at `distance` from the origin, each given by its normal and by where its image's top points.
fn squares(faces: &[(Vec3, Vec3)], distance: f32) -> Result<Mesh, MeshError> {
    // Anticlockwise from the bottom left. This is the one place that decides that texture Y runs downward.
    const CORNERS: [Vec2; 4] = [Vec2::new(0.0, 1.0), Vec2::new(1.0, 1.0), Vec2::new(1.0, 0.0), Vec2::new(0.0, 0.0)];
    let corners = |&(normal, up): &(Vec3, Vec3)| {
        CORNERS.map(|uv| normal * distance + up.cross(normal) * (uv.x - 0.5) + up * (0.5 - uv.y))
    };
    let indices = (0..faces.len() as u32).flat_map(|face| [0, 1, 2, 2, 3, 0].map(|corner| 4 * face + corner));
    Mesh::new(faces.iter().flat_map(corners).collect(), indices.collect())?
        .with_normals(faces.iter().flat_map(|&(normal, _)| [normal; 4]).collect())?
        .with_tangents(faces.iter().flat_map(|&(normal, up)| [up.cross(normal).extend(1.0); 4]).collect())?
        .with_texture_coordinates(CORNERS.repeat(faces.len()))
}

/// Its outline is off by less than 1/800 of its radius.
fn sphere() -> Result<Mesh, MeshError> {
    const AROUND: u32 = 64;
    const DOWN: u32 = 32;
    let (mut normals, mut tangents, mut coordinates) = (Vec::new(), Vec::new(), Vec::new());
    for (row, column) in (0..=DOWN).flat_map(|row| (0..=AROUND).map(move |column| (row, column))) {
        // A pole has a vertex for each of its triangles, above the middle of that.
        let is_pole = row % DOWN == 0;
        let uv = Vec2::new((column as f32 + if is_pole { 0.5 } else { 0.0 }) / AROUND as f32, row as f32 / DOWN as f32);
        // Both sides of the seam get the same bits.
        let ((x, z), (radius, y)) = (((uv.x.fract() - 0.5) * TAU).sin_cos(), (uv.y * PI).sin_cos());
        normals.push(if is_pole { Vec3::Y * y } else { Vec3::new(x * radius, y, z * radius) });
        tangents.push(Vec3::new(z, 0.0, -x).extend(1.0));
        coordinates.push(uv);
    }
    let mut indices = Vec::new();
    for (row, column) in (0..DOWN).flat_map(|row| (0..AROUND).map(move |column| (row, column))) {
        let [top, bottom] = [row, row + 1].map(|row| row * (AROUND + 1) + column);
        indices.extend_from_slice(&match row {
            0 => vec![top, bottom, bottom + 1],
            _ if row + 1 == DOWN => vec![top, bottom, top + 1],
            _ => vec![top, bottom, top + 1, top + 1, bottom, bottom + 1],
        });
    }
    Mesh::new(normals.iter().map(|normal| normal * 0.5).collect(), indices)?
        .with_normals(normals)?
        .with_tangents(tangents)?
        .with_texture_coordinates(coordinates)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_triangle_winds_anticlockwise_about_its_outward_normal() {
        let library = Library::new();
        for (shape, triangles, depth) in [(Shape::Plane, 2, 0.0), (Shape::Cube, 12, 0.5)] {
            let mesh = shape_mesh(shape, &library).unwrap();
            assert_eq!(mesh.indices().len(), 3 * triangles);
            assert_eq!(mesh.bounds(), Bounds { min: -Vec3::new(0.5, 0.5, depth), max: Vec3::new(0.5, 0.5, depth) });
            for triangle in mesh.indices().chunks(3) {
                let [a, b, c] = [0, 1, 2].map(|corner| mesh.positions()[triangle[corner] as usize]);
                let normal = mesh.normals().unwrap()[triangle[0] as usize];
                assert_eq!(((b - a).cross(c - a), a.dot(normal)), (normal, depth));
            }
        }
    }

    #[test]
    fn tangents_point_right_in_the_image_and_bitangents_up() {
        let library = Library::new();
        for mesh in [Shape::Plane, Shape::Cube, Shape::Sphere].map(|shape| shape_mesh(shape, &library).unwrap()) {
            for triangle in mesh.triangles().iter().map(|triangle| triangle.map(|vertex| vertex as usize)) {
                let [a, b, c] = triangle.map(|vertex| mesh.positions()[vertex]);
                let [p, q, r] = triangle.map(|vertex| mesh.texture_coordinates().unwrap()[vertex]);
                let (first, second, area) = (q - p, r - p, (q - p).perp_dot(r - p));
                let right = (((b - a) * second.y - (c - a) * first.y) / area).normalize();
                let down = (((c - a) * first.x - (b - a) * second.x) / area).normalize();
                for (normal, tangent) in triangle.map(|at| (mesh.normals().unwrap()[at], mesh.tangents().unwrap()[at]))
                {
                    assert!(tangent.truncate().dot(right) > 0.99);
                    assert!((normal.cross(tangent.truncate()) * tangent.w).dot(down) < -0.99);
                }
            }
        }
    }

    #[test]
    fn the_sphere_is_closed_and_faces_outward() {
        let (sphere, mut edges) = (sphere().unwrap(), foldhash::HashSet::default());
        assert_eq!(sphere.bounds(), Bounds { min: Vec3::splat(-0.5), max: Vec3::splat(0.5) });
        for triangle in sphere.triangles() {
            let corners @ [a, b, c] = triangle.map(|vertex| sphere.positions()[vertex as usize]);
            assert!((b - a).cross(c - a).normalize().dot(a) > 0.498);
            let [a, b, c] = corners.map(|corner| corner.to_array().map(f32::to_bits));
            assert!([(a, b), (b, c), (c, a)].into_iter().all(|edge| edges.insert(edge)));
        }
        assert!(edges.iter().all(|&(from, to)| edges.contains(&(to, from))));
    }
}
