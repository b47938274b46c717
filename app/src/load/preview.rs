//! Shows one material of a script on a sphere.

use std::f32::consts::{PI, TAU};

use kulisse_graph::{NodeBuilder, Scene, SceneError, Value};
use kulisse_resource::glam::{Vec2, Vec3, Vec4};
use kulisse_resource::{Code, Diagnostic, Materials, Mesh, MeshError};

const AROUND: u32 = 64;
const DOWN: u32 = 32;

/// Shows the material `name`, or the first, of `script`, which the library holds as `stored`.
///
/// `place` counts the spheres to its left.
pub(super) fn show_material(
    scene: &mut Scene,
    script: &Materials,
    stored: Value,
    name: Option<&str>,
    place: u16,
) -> Result<(), SceneError> {
    if name.is_none() && script.materials.is_empty() {
        return Err(Diagnostic::error(Code::MISSING_RESOURCE, "the script has no material to show").into());
    }
    let sphere = sphere().map_err(|error| Diagnostic::error(Code::BAD_VALUE, error.to_string()))?;
    let sphere = scene.library_mut().insert(&format!(":(preview {place})"), sphere);
    let material =
        NodeBuilder::new("ScriptMaterial").with("materialResourceId", stored).with("name", name.unwrap_or_default());
    let material = scene.spawn(scene.root(), &material)?;
    let geometry = NodeBuilder::new("ResourceMeshGeometry").with("meshResourceId", sphere);
    scene.spawn(material, &geometry.with("posX", 2.25 * f32::from(place))).map(drop)
}

/// Of radius 1. A texture goes around it twice, with its middle to the front, and so keeps its shape there.
fn sphere() -> Result<Mesh, MeshError> {
    let steps = (0..=DOWN).flat_map(|row| (0..=AROUND).map(move |column| (column, row)));
    let shares: Vec<_> =
        steps.map(|(column, row)| Vec2::new(column as f32 / AROUND as f32, row as f32 / DOWN as f32)).collect();
    let east = |share: &Vec2| ((share.x - 0.5) * TAU).sin_cos();
    let point = |share: &Vec2| {
        let ((x, z), (radius, y)) = (east(share), (share.y * PI).sin_cos());
        Vec3::new(x * radius, y, z * radius)
    };
    let points: Vec<_> = shares.iter().map(point).collect();
    let tangents = shares.iter().map(east).map(|(x, z)| Vec4::new(z, 0.0, -x, 1.0)).collect();
    let coordinates: Vec<_> = shares.iter().map(|share| Vec2::new(2.0 * share.x - 0.5, share.y)).collect();

    let corners = (0..DOWN).flat_map(|row| (0..AROUND).map(move |column| row * (AROUND + 1) + column));
    let indices = corners.flat_map(|top| [0, AROUND + 1, 1, 1, AROUND + 1, AROUND + 2].map(|step| top + step));
    Mesh::new(points.clone(), indices.collect())?
        .with_normals(points)?
        .with_tangents(tangents)?
        .with_texture_coordinates(coordinates.clone())?
        .with_second_coordinates(coordinates)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sphere_faces_outward_and_its_tangents_follow_the_texture() {
        let sphere = sphere().unwrap();
        let (points, across) = (sphere.positions(), sphere.texture_coordinates().unwrap());
        for &triangle in sphere.triangles() {
            let [a, b, c] = triangle.map(|vertex| points[vertex as usize]);
            assert!((b - a).cross(c - a).dot(a + b + c) > -1e-6);
        }
        let front = (DOWN / 2 * (AROUND + 1) + AROUND / 2) as usize;
        assert!(points[front].abs_diff_eq(Vec3::Z, 1e-6) && across[front] == Vec2::splat(0.5));
        let eastward = (points[front + 1] - points[front - 1]).normalize();
        assert!(sphere.tangents().unwrap()[front].truncate().abs_diff_eq(eastward, 1e-5));
        assert!(across[front + 1].x > across[front].x);
    }
}
