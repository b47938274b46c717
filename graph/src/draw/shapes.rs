//! The meshes of the built-in shapes.

use std::sync::LazyLock;

use glam::{Vec2, Vec3};
use kulisse_resource::{Bounds, Library, Mesh, MeshError};

use crate::node::Shape;

static PLANE: LazyLock<Option<Mesh>> = LazyLock::new(|| squares(&[(Vec3::Z, Vec3::Y)], 0.0).ok());

static CUBE: LazyLock<Option<Mesh>> = LazyLock::new(|| {
    let sides = [Vec3::Z, Vec3::X, Vec3::NEG_Z, Vec3::NEG_X].map(|normal| (normal, Vec3::Y));
    squares(&[&sides[..], &[(Vec3::Y, Vec3::NEG_Z), (Vec3::NEG_Y, Vec3::Z)]].concat(), 0.5).ok()
});

/// The triangles of a shape; `None` if the library has no such mesh.
pub(crate) fn shape_mesh(shape: Shape, library: &Library) -> Option<&Mesh> {
    match shape {
        Shape::Plane => PLANE.as_ref(),
        Shape::Cube => CUBE.as_ref(),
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
        .with_texture_coordinates(CORNERS.repeat(faces.len()))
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
}
