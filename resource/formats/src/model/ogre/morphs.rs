//! Poses and keys of whole positions, which both become morph targets.

use foldhash::HashMap;
use kulisse_animation::Keys;
use kulisse_resource::MorphTarget;
use kulisse_resource::glam::Vec3;

use super::files::{MeshFile, Pose, Track, VertexKey};
use super::skeleton::keys;
use super::{Result, corrupt};
use crate::model::Budget;

/// Those of one geometry.
#[derive(Default)]
pub(super) struct Morphs {
    pub(super) targets: Vec<MorphTarget>,
    /// For each clip of the mesh, the keys of each target.
    pub(super) weights: Vec<Vec<Option<Keys<f32>>>>,
}

pub(super) fn of(mesh: &MeshFile, index: usize, budget: &mut Budget) -> Result<Morphs> {
    let (geometry, mut morphs, mut poses) = (&mesh.geometries[index], Morphs::default(), HashMap::default());
    // Every geometry looks at all of these.
    budget.spend(mesh.poses.len() + mesh.clips.iter().map(|clip| 1 + clip.tracks.len()).sum::<usize>(), 24)?;
    for (number, pose) in mesh.poses.iter().enumerate().filter(|(_, pose)| pose.geometry == index) {
        budget.spend(geometry.positions.len(), 2 * size_of::<Vec3>())?;
        poses.insert(number, morphs.targets.len());
        morphs.targets.push(target_of(pose, geometry.positions.len(), &geometry.normals)?);
    }
    for clip in &mesh.clips {
        let mut weights = Vec::new();
        for track in clip.tracks.iter().filter(|track| track.target == index) {
            let mut by_target = Track { target: index, keys: Vec::new(), at: track.at.clone() };
            let fault = |cause| corrupt(cause).at(track.at.clone());
            for (time, key) in &track.keys {
                let shares = match key {
                    VertexKey::Poses(listed) => {
                        listed.iter().map(|(pose, weight)| Some((*poses.get(pose)?, *weight))).collect()
                    }
                    VertexKey::Positions(positions) if positions.len() == geometry.positions.len() => {
                        let offsets = positions.iter().zip(&geometry.positions).map(|(to, from)| to - from);
                        morphs.targets.push_mut(MorphTarget::default()).positions = offsets.collect();
                        Some(vec![(morphs.targets.len() - 1, 1.0)])
                    }
                    VertexKey::Positions(_) => return Err(fault("a key has not as many positions as its geometry")),
                };
                by_target
                    .keys
                    .push((*time, shares.ok_or_else(|| fault("a key names a pose that its geometry lacks"))?));
            }
            budget.spend(morphs.targets.len(), 64 + by_target.keys.iter().map(|key| 8 + key.1.len()).sum::<usize>())?;
            let share =
                |target| move |key: &Vec<(usize, f32)>| key.iter().filter(|it| it.0 == target).map(|it| it.1).sum();
            weights = (0..morphs.targets.len())
                .map(|target| keys(&by_target, clip.length, share(target)))
                .collect::<Result<_>>()?;
        }
        morphs.weights.push(weights);
    }
    Ok(morphs)
}

fn target_of(pose: &Pose, vertices: usize, normals: &[Vec3]) -> Result<MorphTarget> {
    let mut target = MorphTarget::default();
    (target.name, target.positions) = (pose.name.clone(), vec![Vec3::ZERO; vertices]);
    for &(vertex, offset, normal) in &pose.offsets {
        let excess = || corrupt(format_args!("the pose names vertex {vertex} of {vertices}")).at(pose.at.clone());
        *target.positions.get_mut(vertex as usize).ok_or_else(excess)? = offset;
        if let Some((to, from)) = normal.zip(normals.get(vertex as usize)) {
            target.normals.get_or_insert_with(|| vec![Vec3::ZERO; vertices])[vertex as usize] = to - from;
        }
    }
    Ok(target)
}
