//! Skinning and morphing: the data, and what a renderer does with it, done on the CPU.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat3A, Vec3, Vec3A};

use super::{Mesh, MeshError, Topology, bounds_of};
use crate::Bounds;

/// The bones that move one vertex, heaviest first. The weights add up to 1, and a bone without one is bone 0.
///
/// Renderers may copy it as it is: four bones of 16 bits, then four floats.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Influences {
    bones: [u16; 4],
    weights: [f32; 4],
}

impl Influences {
    /// One bone alone.
    pub const fn only(bone: u16) -> Self {
        Self { bones: [bone, 0, 0, 0], weights: [1.0, 0.0, 0.0, 0.0] }
    }

    /// The four heaviest of some bones, scaled to add up to 1; `None` if none has a finite weight above 0.
    ///
    /// The weights of one bone are summed, and of equal ones the lower bone wins. The slice is left in any state.
    pub fn heaviest(all: &mut [(u16, f32)]) -> Option<Self> {
        all.sort_unstable_by_key(|&(bone, _)| bone);
        let mut best = [(0, 0.0); 4];
        for same in all.chunk_by(|a, b| a.0 == b.0) {
            let weights = same.iter().map(|it| it.1).filter(|weight| weight.is_finite() && *weight > 0.0);
            let weight = weights.sum::<f32>().min(f32::MAX / 4.0);
            if let Some(rank) = best.iter().position(|it| weight > it.1) {
                best[rank..].rotate_right(1);
                best[rank] = (same[0].0, weight);
            }
        }
        let sum: f32 = best.iter().map(|it| it.1).sum();
        (sum > 0.0).then(|| Self { bones: best.map(|it| it.0), weights: best.map(|it| it.1 / sum) })
    }

    /// Each bone that has a weight.
    pub fn iter(self) -> impl Iterator<Item = (u16, f32)> {
        self.bones.into_iter().zip(self.weights).filter(|&(_, weight)| weight > 0.0)
    }

    /// The same weights, for bones that have other numbers.
    #[must_use]
    pub fn renumbered(self, mut number: impl FnMut(u16) -> u16) -> Self {
        Self { bones: [0, 1, 2, 3].map(|at| if self.weights[at] > 0.0 { number(self.bones[at]) } else { 0 }), ..self }
    }

    /// Only one that was cast from bytes can fail this.
    fn is_sound(&self) -> bool {
        let fits = |at: usize| self.weights[at] > 0.0 || self.weights[at] == 0.0 && self.bones[at] == 0;
        (0..4).all(fits) && (self.weights.iter().sum::<f32>() - 1.0).abs() < 1e-4
    }
}

/// What is added to each vertex, times a weight, before any skinning.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MorphTarget {
    /// Such as `smile`; it may be empty.
    pub name: String,
    /// For the positions.
    pub positions: Vec<Vec3>,
    /// For the normals.
    pub normals: Option<Vec<Vec3>>,
}

/// What bounds any pose.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Reach {
    /// Around the vertices that each bone moves.
    bones: Vec<Option<Bounds>>,
    heaviest_bone: usize,
    /// Around the offsets of each morph target.
    morphs: Vec<Bounds>,
}

impl Mesh {
    /// Adds the bones of each vertex.
    pub fn with_influences(mut self, influences: Vec<Influences>) -> Result<Self, MeshError> {
        self.check_length(influences.len())?;
        if let Some(vertex) = influences.iter().position(|one| !one.is_sound()) {
            return Err(MeshError::NotFinite(vertex));
        }
        self.influences = Some(influences);
        Ok(self.measured())
    }

    /// Adds a morph target after those that it has.
    pub fn with_morph_target(mut self, target: MorphTarget) -> Result<Self, MeshError> {
        [Some(&target.positions), target.normals.as_ref()].into_iter().flatten().try_for_each(|it| self.check(it))?;
        self.reach.morphs.extend(bounds_of(&target.positions));
        self.morph_targets.push(target);
        Ok(self)
    }

    /// The bones of each vertex.
    pub fn influences(&self) -> Option<&[Influences]> {
        self.influences.as_deref()
    }

    /// The morph targets.
    pub fn morph_targets(&self) -> &[MorphTarget] {
        &self.morph_targets
    }

    /// One more than the highest bone that a vertex has; 0 without influences.
    pub fn bone_count(&self) -> usize {
        self.reach.bones.len()
    }

    /// For each bone, the box around the vertices that it moves.
    pub fn bone_bounds(&self) -> &[Option<Bounds>] {
        &self.reach.bones
    }

    /// Whether it has influences or morph targets.
    pub fn is_deformable(&self) -> bool {
        self.influences.is_some() || !self.morph_targets.is_empty()
    }

    /// Whether a pose reverses the winding, which the bone with the most weight decides.
    pub fn is_mirrored_by(&self, bones: &[Affine3A]) -> bool {
        self.influences.is_some() && matrix_of(bones, self.reach.heaviest_bone).matrix3.determinant() < 0.0
    }

    /// A box around the mesh as [`Mesh::posed`] would give it, found without looking at a vertex.
    pub fn posed_bounds(&self, bones: &[Affine3A], weights: &[f32]) -> Bounds {
        let (mut low, mut high) = (Vec3::ZERO, Vec3::ZERO);
        for (offsets, &weight) in self.reach.morphs.iter().zip(weights) {
            let ends = (offsets.min * weight, offsets.max * weight);
            (low, high) = (low + ends.0.min(ends.1), high + ends.0.max(ends.1));
        }
        let morphed = |bounds: Bounds| Bounds { min: bounds.min + low, max: bounds.max + high };
        // A vertex is a mean of points that each lie in the box of one bone.
        let moved = self.reach.bones.iter().enumerate().filter_map(|(bone, &bounds)| {
            let (bounds, matrix) = (morphed(bounds?), matrix_of(bones, bone));
            let center = matrix.transform_point3a(bounds.center().into());
            let half_size = matrix.matrix3.abs() * bounds.half_size().to_vec3a();
            Some((center - half_size, center + half_size))
        });
        let all = moved.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)));
        all.map_or(morphed(self.bounds), |(min, max)| Bounds { min: min.into(), max: max.into() })
    }

    /// The mesh under a matrix for each bone and a weight for each morph target. Those that are absent do nothing.
    ///
    /// It has no influences, morph targets or tangents. `None` if a vertex is then not finite.
    pub fn posed(&self, bones: &[Affine3A], weights: &[f32]) -> Option<Self> {
        let (mut positions, mut normals) = (self.positions.clone(), self.normals.clone());
        for (target, &weight) in self.morph_targets.iter().zip(weights) {
            let both = [Some((&mut positions, &target.positions)), normals.as_mut().zip(target.normals.as_ref())];
            for (values, offsets) in both.into_iter().flatten() {
                values.iter_mut().zip(offsets).for_each(|(value, offset)| *value += offset * weight);
            }
        }
        for (vertex, influences) in self.influences.iter().flatten().enumerate() {
            let (mut basis, mut origin) = (Mat3A::ZERO, Vec3A::ZERO);
            for (matrix, weight) in influences.iter().map(|(bone, weight)| (matrix_of(bones, bone.into()), weight)) {
                (basis, origin) = (basis + matrix.matrix3 * weight, origin + matrix.translation * weight);
            }
            positions[vertex] = basis * positions[vertex] + Vec3::from(origin);
            if let Some(normals) = &mut normals {
                normals[vertex] = basis.inverse_or_zero().transpose() * normals[vertex];
            }
        }
        normals.iter_mut().flatten().for_each(|normal| *normal = normal.normalize_or_zero());
        let mesh = Self {
            normals,
            texture_coordinates: self.texture_coordinates.clone(),
            second_coordinates: self.second_coordinates.clone(),
            colors: self.colors.clone(),
            ..Self::of(self.topology, positions, self.indices.clone()).ok()?
        };
        Some(if self.topology == Topology::Triangles && self.is_mirrored_by(bones) { mesh.reversed() } else { mesh })
    }

    /// Brings the reach of the bones up to date.
    pub(super) fn measured(mut self) -> Self {
        let mut bones: Vec<(Vec3A, Vec3A, f32)> = Vec::new();
        for (influences, position) in self.influences.iter().flatten().zip(&self.positions) {
            for (bone, weight) in influences.iter() {
                if usize::from(bone) >= bones.len() {
                    bones.resize(usize::from(bone) + 1, (Vec3A::INFINITY, Vec3A::NEG_INFINITY, 0.0));
                }
                let (min, max, total) = &mut bones[usize::from(bone)];
                (*min, *max, *total) = (min.min(position.to_vec3a()), max.max(position.to_vec3a()), *total + weight);
            }
        }
        self.reach.heaviest_bone = (0..bones.len()).max_by(|&a, &b| bones[a].2.total_cmp(&bones[b].2)).unwrap_or(0);
        let around = |&(min, max, total): &(Vec3A, Vec3A, f32)| {
            (total > 0.0).then(|| Bounds { min: min.into(), max: max.into() })
        };
        self.reach.bones = bones.iter().map(around).collect();
        self
    }
}

fn matrix_of(bones: &[Affine3A], bone: usize) -> &Affine3A {
    bones.get(bone).unwrap_or(&Affine3A::IDENTITY)
}
