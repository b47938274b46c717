//! Levels of detail for nodes: the less of the model a node carries, the sooner it stops moving.

use kulisse_animation::Joint;
use kulisse_resource::glam::Affine3A;
use kulisse_resource::{Bounds, ModelContents};

/// A node that carries less than this share of the model's diagonal moves no further than that level.
const SHARES: [(u8, f32); 3] = [(0, 1.0 / 16.0), (1, 1.0 / 8.0), (2, 1.0 / 4.0)];

pub(super) fn assign_levels(joints: &mut [Joint], rest: &[Affine3A], contents: &ModelContents) {
    let mut carried: Vec<Option<Bounds>> = vec![None; joints.len()];
    let widen =
        |all: &mut Option<Bounds>, more: Option<Bounds>| *all = all.iter().copied().chain(more).reduce(Bounds::union);
    for part in &contents.parts {
        let mesh = &contents.meshes[part.mesh];
        if part.bones.is_empty() {
            widen(&mut carried[part.node.index()], Some(mesh.bounds().transformed(&part.matrix(rest))));
        }
        for ((bone, matrix), bounds) in part.bones.iter().zip(part.palette(rest)).zip(mesh.bone_bounds()) {
            widen(&mut carried[bone.joint.index()], bounds.map(|bounds| bounds.transformed(&matrix)));
        }
    }
    let mut whole = None;
    for (index, joint) in joints.iter().enumerate().rev() {
        let own = carried[index];
        widen(joint.parent.map_or(&mut whole, |parent| &mut carried[parent.index()]), own);
    }
    for (joint, (own, whole)) in
        joints.iter_mut().zip(carried).filter_map(|(joint, own)| Some((joint, own.zip(whole)?)))
    {
        let share = own.half_size().length() / whole.half_size().length();
        joint.coarsest_level = SHARES.iter().find(|it| share < it.1).map_or(u8::MAX, |it| it.0);
    }
}
