//! Primitives, each of which becomes a part.

use std::rc::Rc;

use foldhash::HashMap;
use kulisse_animation::JointId;
use kulisse_resource::glam::{Vec3, Vec4};
use kulisse_resource::{Bone, Color, Influences, Mesh, MeshError, MorphTarget, Shading, Topology};

use super::accessor::width_of;
use super::{Importer, Json, Result, corrupt, tangents};
use crate::model::draft::{AddedMesh, own_bone};
use crate::model::vertices::Primitive;

const MODES: [(u32, Primitive); 7] = [
    (0, Primitive::Points),
    (1, Primitive::Lines),
    (2, Primitive::LineLoop),
    (3, Primitive::LineStrip),
    (4, Primitive::Triangles),
    (5, Primitive::TriangleStrip),
    (6, Primitive::TriangleFan),
];

/// The primitives of a mesh, each with its material.
type Primitives = Rc<[(AddedMesh, usize)]>;

/// By mesh, and by the number of bones in the skin that it is used with.
#[derive(Default)]
pub(super) struct Known(HashMap<(usize, Option<u16>), Primitives>);

impl Importer<'_, '_> {
    pub(super) fn add_parts(&mut self, node: Json<'_>, id: JointId, skins: &[Vec<Bone>]) -> Result<()> {
        let Some((number, mesh)) = node.get("mesh").map(|index| index.among("meshes")).transpose()? else {
            return Ok(());
        };
        let skin = node.get("skin").map(|index| index.among("skins")).transpose()?;
        let skin = skin.map(|(skin, _)| &skins[skin][..]);
        let key = (number, skin.map(|bones| own_bone(bones.len())).transpose()?);
        if !self.meshes.0.contains_key(&key) {
            let primitives = self.primitives(mesh, key.1)?;
            self.meshes.0.insert(key, primitives);
        }

        let (mut targets, extras) = (0, mesh.extras());
        self.draft.budget.spend(extras.as_ref().map_or(0, String::len), 1)?;
        for (added, material) in self.meshes.0[&key].clone().iter() {
            targets = targets.max(self.draft.contents.meshes[added.index].morph_targets().len());
            self.draft.budget.spend(extras.as_ref().map_or(0, String::len) + 4 * targets, 1)?;
            self.draft.add_part(id, added, *material, skin.unwrap_or_default())?.extras.clone_from(&extras);
        }
        let owner = if node.get("weights").is_some() { node } else { mesh };
        let mut weights: Vec<_> = owner.list("weights")?.take(targets).map(Json::real).collect::<Result<_>>()?;
        weights.resize(targets, 0.0);
        self.draft.joints[id.index()].morph_weights = weights;
        Ok(())
    }

    fn primitives(&mut self, mesh: Json<'_>, bones: Option<u16>) -> Result<Primitives> {
        // The specification has no place for the names of morph targets, and exporters agree on this one.
        let names = mesh.get("extras").and_then(|extras| extras.list("targetNames").ok());
        let names: Vec<_> = names.into_iter().flatten().map(|name| name.text().unwrap_or_default()).collect();
        let mut all = Vec::new();
        for primitive in mesh.list("primitives")? {
            let (material, sets) = self.material(primitive.get("material"))?;
            if let Some(mesh) = self.primitive(primitive, sets, bones, &names)? {
                let mesh = self.with_tangents(mesh, material).map_err(|error| primitive.blame(error))?;
                all.push((self.draft.add_mesh(mesh), material));
            }
        }
        Ok(all.into())
    }

    /// `sets` are the texture coordinates that become the first and the second. `None` if it draws nothing.
    fn primitive(
        &mut self,
        primitive: Json<'_>,
        sets: [usize; 2],
        bones: Option<u16>,
        names: &[&str],
    ) -> Result<Option<Mesh>> {
        let attributes = primitive.need("attributes")?;
        let Some(positions) = attributes.get("POSITION") else { return Ok(None) };
        let positions: Vec<Vec3> = self.reals(positions)?;
        let count = positions.len();
        let list = primitive
            .get("indices")
            .map(|indices| self.numbers(indices, 1, |index| index as i64 as u32))
            .transpose()?;
        let mode = primitive.or("mode", Primitive::Triangles, |mode| mode.one_of(&MODES))?;
        let (topology, indices) = mode.faces(list.unwrap_or_else(|| (0..count as u32).collect()));
        if indices.is_empty() {
            return Ok(None);
        }
        let mut mesh = Mesh::of(topology, positions, indices).map_err(|error| {
            primitive.get("indices").unwrap_or(primitive).fault(format_args!("{error}, for there are {count}"))
        })?;

        macro_rules! add {
            ($name:expr, $with:ident, |$index:ident| $values:expr) => {
                if let Some($index) = attributes.get($name) {
                    mesh = mesh.$with($values).map_err(|error| $index.fault(error))?;
                }
            };
        }
        add!("NORMAL", with_normals, |index| self.reals(index)?);
        if mesh.normals().is_some() {
            add!("TANGENT", with_tangents, |index| self.reals(index)?);
        }
        add!(&format!("TEXCOORD_{}", sets[0]), with_texture_coordinates, |index| self.reals(index)?);
        add!(&format!("TEXCOORD_{}", sets[1]), with_second_coordinates, |index| self.reals(index)?);
        add!("COLOR_0", with_colors, |index| self.colors(index)?);
        if let Some(bones) = bones {
            add!("JOINTS_0", with_influences, |index| self.influences(attributes, count, bones)?);
        }
        for (number, target) in primitive.list("targets")?.enumerate() {
            let mut made = MorphTarget::default();
            made.name = names.get(number).copied().unwrap_or_default().to_owned();
            self.draft.budget.spend(1, made.name.len() + count * size_of::<Vec3>())?;
            made.positions =
                target.get("POSITION").map_or_else(|| Ok(vec![Vec3::ZERO; count]), |index| self.reals(index))?;
            made.normals = target.get("NORMAL").map(|index| self.reals(index)).transpose()?;
            mesh = mesh.with_morph_target(made).map_err(|error| target.fault(error))?;
        }
        if mesh.normals().is_none() && topology == Topology::Triangles {
            self.draft.budget.spend(mesh.indices().len(), 96 + 24 * mesh.morph_targets().len())?;
            mesh = mesh.with_flat_normals().map_err(|error| primitive.fault(error))?;
        }
        Ok(Some(mesh))
    }

    /// Makes tangents if the material has a normal map and the file gives none.
    fn with_tangents(&mut self, mesh: Mesh, material: usize) -> Result<Mesh> {
        let material = &self.draft.contents.materials[material];
        let map = material.normal_texture.as_ref().filter(|_| material.shading == Shading::MetallicRoughness);
        let coordinates = map.filter(|_| mesh.tangents().is_none()).and_then(|map| {
            mesh.second_coordinates().filter(|_| map.uses_second_coordinates).or(mesh.texture_coordinates())
        });
        let Some(coordinates) = coordinates else { return Ok(mesh) };
        self.draft.budget.spend(mesh.indices().len(), tangents::CORNER_BYTES + 24 * mesh.morph_targets().len())?;
        tangents::with_tangents(&mesh, coordinates).unwrap_or(Ok(mesh)).map_err(corrupt)
    }

    fn colors(&mut self, index: Json<'_>) -> Result<Vec<Color>> {
        Ok(match width_of(index)? {
            3 => self.reals::<3, Vec3>(index)?.into_iter().map(|rgb| rgb.extend(1.0).into()).collect(),
            _ => self.reals::<4, Vec4>(index)?.into_iter().map(Color::from).collect(),
        })
    }

    fn influences(&mut self, attributes: Json<'_>, vertices: usize, bones: u16) -> Result<Vec<Influences>> {
        let mut sets = Vec::new();
        while let Some(index) = attributes.get(&format!("JOINTS_{}", sets.len())) {
            let joints = self.numbers(index, 4, |joint| joint as u16)?;
            let weights =
                self.reals::<4, [f32; 4]>(attributes.need(&format!("WEIGHTS_{}", sets.len()))?)?.into_flattened();
            if let Some(found) = [joints.len() / 4, weights.len() / 4].into_iter().find(|&found| found != vertices) {
                return Err(index.fault(MeshError::AttributeLength { vertices, found }));
            }
            if let Some((joint, _)) =
                joints.iter().zip(&weights).find(|&(&joint, &weight)| joint >= bones && weight > 0.0)
            {
                return Err(index.fault(format_args!("a vertex names the joint {joint}, and its skin has {bones}")));
            }
            sets.push((joints, weights));
        }
        let mut all = Vec::new();
        let of_vertex = |vertex: usize| {
            all.clear();
            all.extend(
                sets.iter()
                    .flat_map(|(joints, weights)| (4 * vertex..4 * vertex + 4).map(|at| (joints[at], weights[at]))),
            );
            Influences::heaviest(&mut all).unwrap_or(Influences::only(bones))
        };
        Ok((0..vertices).map(of_vertex).collect())
    }
}
