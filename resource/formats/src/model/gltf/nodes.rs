//! The tree of nodes, and the meshes, skins, cameras and lights at them.

use kulisse_animation::{JointId, Transform};
use kulisse_resource::glam::{Affine3A, Mat4, Quat, Vec2, Vec3, Vec4};
use kulisse_resource::{Bone, Code, Diagnostic, Lens, ModelCamera};

use super::lights::light_at;
use super::{Importer, Json, Result};
use crate::model::draft::parents_first;

/// The elements of a matrix, column by column.
struct Columns(Affine3A);

impl From<[f32; 16]> for Columns {
    fn from(elements: [f32; 16]) -> Self {
        Self(Affine3A::from_mat4(Mat4::from_cols_array(&elements)))
    }
}

impl Importer<'_, '_> {
    /// Every node becomes one, since a skin may name any, but only those of the scene are drawn.
    pub(super) fn add_nodes(&mut self) -> Result<Vec<JointId>> {
        let nodes: Vec<_> = self.root.list("nodes")?.collect();
        let parents = parents(&nodes)?;
        let order = parents_first(&parents).map_err(|node| {
            Diagnostic::error(Code::CYCLE, format!("node {node} is its own ancestor")).at(nodes[node].location())
        })?;
        let scene =
            self.root.or("scene", self.root.list("scenes")?.next(), |index| Ok(Some(index.among("scenes")?.1)))?;
        let (mut ids, mut is_shown) = (vec![JointId(0); nodes.len()], vec![scene.is_none(); nodes.len()]);
        for top in scene.map(|scene| scene.list("nodes")).transpose()?.into_iter().flatten() {
            is_shown[top.among("nodes")?.0] = true;
        }
        self.draft.contents.extras.extend(scene.and_then(Json::extras).or(self.root.extras()).map(|json| (None, json)));

        for &index in &order {
            ids[index] = self.add_node(index, nodes[index], parents[index].map(|parent| ids[parent]))?;
            is_shown[index] |= parents[index].is_some_and(|parent| is_shown[parent]);
        }
        let skins: Vec<_> = self.root.list("skins")?.map(|skin| self.skin(skin, &ids)).collect::<Result<_>>()?;
        for index in order.into_iter().filter(|&index| is_shown[index]) {
            let (node, id) = (nodes[index], ids[index]);
            let added = self.add_parts(node, id, &skins).and_then(|()| self.add_camera_and_light(node, id));
            added.map_err(|error| node.blame(error))?;
        }
        self.draft.contents.skins = skins;
        Ok(ids)
    }

    /// Each node has copies of its own, names included.
    fn add_camera_and_light(&mut self, node: Json<'_>, id: JointId) -> Result<()> {
        if let Some(index) = node.get("camera") {
            let made = camera(index.among("cameras")?.1, id)?;
            self.draft.budget.spend(made.name.len(), 1)?;
            self.draft.contents.cameras.push(made);
        }
        if let Some(made) = light_at(node, id, self.root)? {
            self.draft.budget.spend(made.name.len(), 1)?;
            self.draft.contents.lights.push(made);
        }
        Ok(())
    }

    fn add_node(&mut self, index: usize, node: Json<'_>, parent: Option<JointId>) -> Result<JointId> {
        let name =
            Some(node.name().to_owned()).filter(|name| !name.is_empty()).unwrap_or_else(|| format!("node{index}"));
        let added = match node.get("matrix") {
            Some(matrix) => self.draft.add_matrix_node(&name, parent, Columns::from(matrix.reals()?).0, false),
            None => {
                let rest = Transform {
                    translation: Vec3::from(node.or("translation", [0.0; 3], Json::reals)?),
                    rotation: Quat::from_vec4(
                        Vec4::from(node.or("rotation", [0.0; 4], Json::reals)?).normalize_or(Vec4::W),
                    ),
                    scale: Vec3::from(node.or("scale", [1.0; 3], Json::reals)?),
                };
                self.draft.add_node(&name, parent, rest)
            }
        };
        let id = added.map_err(|error| node.blame(error))?;
        self.draft.contents.extras.extend(node.extras().map(|json| (Some(id), json)));
        Ok(id)
    }

    fn skin(&mut self, skin: Json<'_>, nodes: &[JointId]) -> Result<Vec<Bone>> {
        let matrices = skin.get("inverseBindMatrices").map(|index| self.reals::<16, Columns>(index)).transpose()?;
        let bone = |(number, joint): (usize, Json<'_>)| {
            let matrix = matrices.as_ref().map_or(Some(Affine3A::IDENTITY), |all| all.get(number).map(|it| it.0));
            let inverse_bind = matrix.ok_or_else(|| skin.fault("it has fewer inverse bind matrices than joints"))?;
            Ok(Bone { joint: nodes[joint.among("nodes")?.0], inverse_bind })
        };
        skin.list("joints")?.enumerate().map(bone).collect()
    }
}

fn parents(nodes: &[Json<'_>]) -> Result<Vec<Option<usize>>> {
    let mut parents = vec![None; nodes.len()];
    for (parent, node) in nodes.iter().enumerate() {
        for child in node.list("children")? {
            let (index, _) = child.among("nodes")?;
            if let Some(other) = parents[index].replace(parent).filter(|&other| other != parent) {
                return Err(child.fault(format_args!("node {index} is a child of node {other} already")));
            }
        }
    }
    Ok(parents)
}

fn camera(camera: Json<'_>, node: JointId) -> Result<ModelCamera> {
    let kind = camera.need("type")?.one_of(&[("perspective", "perspective"), ("orthographic", "orthographic")])?;
    let settings = camera.need(kind)?;
    let lens = match kind {
        "perspective" => Lens::Perspective(settings.need("yfov")?.real()?),
        _ => Lens::Orthographic(Vec2::new(settings.need("xmag")?.real()?, settings.need("ymag")?.real()?).abs() * 2.0),
    };
    let mut made = ModelCamera::new(node, lens);
    made.name = camera.name().to_owned();
    (made.near, made.far) = (settings.need("znear")?.real()?, settings.or("zfar", f32::INFINITY, Json::real)?);
    Ok(made)
}
