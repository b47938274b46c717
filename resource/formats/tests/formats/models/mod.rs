//! `hills.glb` is a surface and two curves of our own, which `gltf.rs` gives as formulas, after `gltfpack -cc -kn` 1.3.

mod gltf;
mod gltf_shading;
mod kmodel;
mod ogre;
mod products;
mod x;

use kulisse_animation::Transform;
use kulisse_resource::Model;
use kulisse_resource::glam::Vec3;

/// The corners of every triangle at rest, in the model's space.
fn triangles(model: &Model) -> Vec<[Vec3; 3]> {
    let (nodes, mut all) = (model.skeleton().rest_matrices(), Vec::new());
    for part in &model.parts {
        let (mesh, matrix) = (model.posed(part, nodes, &[]).unwrap(), part.matrix(nodes));
        let corner = |vertex: u32| matrix.transform_point3(mesh.positions()[vertex as usize]);
        let order = if matrix.matrix3.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
        all.extend(mesh.triangles().iter().map(|triangle| order.map(|at| corner(triangle[at]))));
    }
    all
}

/// Where the front of a triangle faces.
fn facing([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a).normalize()
}

/// A node at a time of the first clip.
fn sample(model: &Model, node: &str, time: f32) -> Transform {
    let rest = model.skeleton()[model.skeleton().find(node).unwrap()].rest;
    model.rig.clips()[0]
        .tracks()
        .iter()
        .filter(|tracks| tracks.joint == node)
        .fold(rest, |rest, it| it.sample(time, rest))
}

#[track_caller]
fn assert_near(actual: Vec3, expected: [f32; 3]) {
    assert!(actual.abs_diff_eq(expected.into(), 1e-4), "{actual} is not {expected:?}");
}
