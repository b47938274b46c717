//! Meshes that are made from others.

use foldhash::HashMap;
use glam::Vec3;

use super::{Mesh, MeshError, MorphTarget, Topology};

impl Mesh {
    /// The mesh with the other side of each triangle as its front. The normals stay.
    #[must_use]
    pub fn reversed(mut self) -> Self {
        if !self.triangles().is_empty() {
            self.indices.as_chunks_mut::<3>().0.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        self
    }

    /// Gives each vertex the mean normal of its triangles, by their areas.
    #[must_use]
    pub fn with_smooth_normals(self) -> Self {
        let mut normals = vec![Vec3::ZERO; self.positions.len()];
        for triangle in self.triangles() {
            let [a, b, c] = triangle.map(|vertex| self.positions[vertex as usize]);
            let normal = (b - a).cross(c - a);
            triangle.iter().for_each(|&vertex| normals[vertex as usize] += normal);
        }
        normals.iter_mut().for_each(|normal| *normal = normal.normalize_or(Vec3::Z));
        Self { normals: Some(normals), ..self }
    }

    /// Gives each triangle vertices of its own, with its normal, at rest and in each morph target.
    pub fn with_flat_normals(&self) -> Result<Self, MeshError> {
        let corners = (0..self.indices.len() as u32).collect();
        let mut mesh = self.gathered(&self.indices, self.topology, corners)?.with_smooth_normals();
        let Some(rest) = mesh.normals.as_ref().filter(|_| self.topology == Topology::Triangles) else {
            return Ok(mesh);
        };
        for target in &mut mesh.morph_targets {
            let triangles = mesh.positions.as_chunks::<3>().0.iter().zip(target.positions.as_chunks::<3>().0);
            let turns = triangles.zip(rest.iter().step_by(3)).flat_map(|((corners, offsets), &rest)| {
                let [a, b, c] = [0, 1, 2].map(|corner| corners[corner] + offsets[corner]);
                [(b - a).cross(c - a).normalize_or(rest) - rest; 3]
            });
            target.normals = Some(turns.collect());
        }
        Ok(mesh)
    }

    /// Other faces over the same vertices, of which it keeps only those that they use.
    pub fn subset(&self, topology: Topology, indices: &[u32]) -> Result<Self, MeshError> {
        let (mut vertices, mut numbers) = (Vec::new(), HashMap::default());
        let renumber = |&old: &u32| {
            *numbers.entry(old).or_insert_with(|| {
                vertices.push(old);
                vertices.len() as u32 - 1
            })
        };
        let indices = indices.iter().map(renumber).collect();
        self.gathered(&vertices, topology, indices)
    }

    /// Copies of some vertices, in that order, under `indices` that count the copies.
    pub fn gathered(&self, vertices: &[u32], topology: Topology, indices: Vec<u32>) -> Result<Self, MeshError> {
        fn pick<T: Copy>(values: &[T], vertices: &[u32]) -> Vec<T> {
            vertices.iter().map(|&vertex| values[vertex as usize]).collect()
        }
        if let Some(&vertex) = vertices.iter().find(|&&vertex| vertex as usize >= self.positions.len()) {
            return Err(MeshError::IndexOutOfRange(vertex));
        }
        let mesh = Self {
            normals: self.normals().map(|values| pick(values, vertices)),
            tangents: self.tangents().map(|values| pick(values, vertices)),
            texture_coordinates: self.texture_coordinates().map(|values| pick(values, vertices)),
            second_coordinates: self.second_coordinates().map(|values| pick(values, vertices)),
            colors: self.colors().map(|values| pick(values, vertices)),
            influences: self.influences().map(|values| pick(values, vertices)),
            ..Self::of(topology, pick(&self.positions, vertices), indices)?
        };
        self.morph_targets.iter().try_fold(mesh.measured(), |mesh, MorphTarget { name, positions, normals }| {
            let (positions, normals) = (pick(positions, vertices), normals.as_ref().map(|it| pick(it, vertices)));
            mesh.with_morph_target(MorphTarget { name: name.clone(), positions, normals })
        })
    }

    /// Numbers the bones that move a vertex from 0, without gaps, and returns the number that each had before.
    pub fn compact_bones(mut self) -> (Self, Vec<u16>) {
        let used: Vec<_> = (0..=u16::MAX).zip(self.bone_bounds()).filter_map(|(bone, it)| it.map(|_| bone)).collect();
        if used.len() == self.bone_count() {
            return (self, used);
        }
        let mut numbers = vec![0; self.bone_count()];
        (0..=u16::MAX).zip(&used).for_each(|(new, &old)| numbers[usize::from(old)] = new);
        self.influences.iter_mut().flatten().for_each(|one| *one = one.renumbered(|old| numbers[usize::from(old)]));
        (self.measured(), used)
    }
}
