//! Splits meshes that have more bones than a renderer's palette holds.

use std::sync::Arc;

use foldhash::HashSet;

use super::{Model, ModelContents, Part};
use crate::Mesh;

impl Model {
    /// The bones that one triangle can have, and so the lowest limit.
    pub const LEAST_BONE_LIMIT: usize = 12;

    /// The same model, with no more than `limit` bones in any part.
    #[must_use]
    pub fn with_bone_limit(&self, limit: usize) -> Self {
        let mut contents = ModelContents { parts: Vec::new(), meshes: Vec::new(), ..self.contents.clone() };
        let mut pieces_of = Vec::new();
        for mesh in &self.meshes {
            let number = |(piece, bones)| {
                contents.meshes.push(piece);
                (contents.meshes.len() - 1, bones)
            };
            pieces_of.push(Vec::from_iter(pieces(mesh, limit.max(Self::LEAST_BONE_LIMIT)).into_iter().map(number)));
        }
        for part in &self.parts {
            contents.parts.extend(pieces_of[part.mesh].iter().map(|(mesh, bones)| {
                let bones = bones.iter().map(|&bone| part.bones[usize::from(bone)]).collect();
                Part { mesh: *mesh, bones, ..part.clone() }
            }));
        }
        Self { contents, bounds: self.bounds.clone() }
    }
}

/// Each face goes to the first piece that has room for its bones. A piece comes with the old number of each.
fn pieces(mesh: &Arc<Mesh>, limit: usize) -> Vec<(Arc<Mesh>, Vec<u16>)> {
    let Some(influences) = mesh.influences().filter(|_| mesh.bone_count() > limit) else {
        return vec![(mesh.clone(), (0..=u16::MAX).take(mesh.bone_count()).collect())];
    };
    let (mut pieces, mut bones) = (Vec::<(HashSet<u16>, Vec<u32>)>::new(), Vec::new());
    for face in mesh.indices().chunks(mesh.topology().corners()) {
        bones.clear();
        bones.extend(face.iter().flat_map(|&vertex| influences[vertex as usize].iter()).map(|(bone, _)| bone));
        bones.sort_unstable();
        bones.dedup();
        let has_room = |held: &HashSet<_>| held.len() + bones.iter().filter(|it| !held.contains(*it)).count() <= limit;
        let (held, indices) = match pieces.iter().position(|(held, _)| has_room(held)) {
            Some(piece) => &mut pieces[piece],
            None => pieces.push_mut(Default::default()),
        };
        held.extend(&bones);
        indices.extend(face);
    }
    let cut =
        pieces.iter().filter_map(|(_, indices)| mesh.subset(mesh.topology(), indices).ok()).map(Mesh::compact_bones);
    cut.map(|(piece, bones)| (Arc::new(piece), bones)).collect()
}
