//! Makes a model of each shaded mesh.

use std::sync::Arc;

use kulisse_animation::{Joint, JointId, Rig, SkeletalClip, Skeleton, Transform};
use kulisse_resource::{
    Code, Diagnostic, LoadContext, Location, Material, Mesh, Model, ModelContents, ModelMaterial, ModelTexture, Part,
};

use super::attributes::Name;
use super::directory::Directory;
use super::document::{Level, ShadedMesh};
use super::files::Files;
use super::flatten;
use super::techniques::{self, Techniques};
use crate::model::Budget;

/// About what a part or a pass takes.
const ITEM_BYTES: usize = 1024;

/// A mesh of the level.
struct Submeshes {
    /// Each with the number of its material.
    meshes: Vec<(usize, Arc<Mesh>)>,
    /// The name and the texture of each material of the file.
    materials: Vec<(String, Option<ModelTexture>)>,
}

/// `None` stands for one that a fault has been reported of, so that its users need not each say so.
pub(super) fn shaded_meshes(
    level: &Level,
    files: &mut Files,
    techniques: &mut Techniques,
    context: &mut LoadContext<'_>,
) -> Result<Directory<Option<Model>>, Diagnostic> {
    let (mut meshes, mut models) = (Directory::of("mesh"), Directory::of("shaded mesh"));
    // Meshes, roles and materials multiply.
    let mut budget = Budget::of("level", context.limits());
    for entry in &level.meshes {
        if !meshes.is_free(&entry.name, context) {
            continue;
        }
        let model = files.model(&entry.file, entry.is_shaded, context);
        let mesh = model.map(|model| Submeshes::of(&model, &entry.file.at, &mut budget)).transpose()?;
        if entry.is_shaded {
            let model = mesh.as_ref().map(|mesh| mesh.in_own_textures(&entry.name, techniques, context));
            models.insert(&entry.name, model.transpose()?);
        }
        meshes.insert(&entry.name, mesh);
    }
    for shaded in &level.shaded_meshes {
        if models.is_free(&shaded.name, context) {
            let mesh = meshes.find(&shaded.mesh, context).and_then(Option::as_ref);
            let model = mesh.map(|mesh| mesh.in_roles(shaded, files, techniques, &mut budget, context));
            models.insert(&shaded.name, model.transpose()?);
        }
    }
    budget.settle(context).map(|()| models)
}

impl Submeshes {
    fn of(model: &Model, at: &Location, budget: &mut Budget) -> Result<Self, Diagnostic> {
        let bytes = model.materials.iter().map(|material| named_bytes(&material.name));
        spend(budget, bytes.fold(flatten::bytes(model), usize::saturating_add), at)?;
        let materials = model.materials.iter().map(|it| (it.name.clone(), it.base_texture.clone())).collect();
        Ok(Self { meshes: flatten::flatten(model).map_err(|error| unsound(error, at))?, materials })
    }

    fn in_own_textures(
        &self,
        name: &Name,
        techniques: &mut Techniques,
        context: &mut LoadContext<'_>,
    ) -> Result<Model, Diagnostic> {
        let mut material = |(name, texture): &(String, Option<ModelTexture>)| {
            Ok(Arc::new(techniques::of_roles(name, [&techniques.textured(texture.as_ref(), context)?])))
        };
        let materials: Vec<_> = self.materials.iter().map(&mut material).collect::<Result<_, Diagnostic>>()?;
        self.model(name, &materials)
    }

    fn in_roles(
        &self,
        shaded: &ShadedMesh,
        files: &mut Files,
        techniques: &mut Techniques,
        budget: &mut Budget,
        context: &mut LoadContext<'_>,
    ) -> Result<Model, Diagnostic> {
        let (mut names, mut roles) = (Directory::of("role"), Vec::<Vec<Material>>::new());
        for role in &shaded.roles {
            let key = techniques::role(&role.name.text);
            let name = Name { text: key.unwrap_or("basic").to_owned(), at: role.name.at.clone() };
            if !names.is_free(&name, context) {
                continue;
            }
            names.insert(&name, ());
            if let Some(excess) = role.materials.get(self.materials.len()) {
                let message = format!("`{}` has no submesh {}", shaded.mesh.text, self.materials.len() + 1);
                let warning = Diagnostic::warning(Code::BAD_VALUE, message + ", so this material is not used");
                context.report(warning.at(excess.technique.at.clone()));
            }
            let mut materials = Vec::new();
            for written in role.materials.iter().take(self.materials.len()) {
                let material = materials.push_mut(techniques.material(written, key, files, context)?);
                spend(budget, bytes_of(material), &written.technique.at)?;
            }
            if materials.is_empty() {
                materials.push(techniques.plain(key, context)?);
            }
            roles.push(materials);
        }
        if roles.is_empty() {
            let warning = Diagnostic::warning(Code::NOT_DRAWN, format!("`{}` has no role", shaded.name.text));
            context
                .report(warning.at(shaded.name.at.clone()).with_help("give it a <Role> with a <Material>".to_owned()));
        }

        spend(budget, self.materials.len().saturating_mul(named_bytes(&shaded.name.text)), &shaded.name.at)?;
        let mut materials = Vec::new();
        for submesh in 0..roles.iter().map(Vec::len).max().unwrap_or(1) {
            let of_roles = roles.iter().filter_map(|materials| materials.get(submesh).or(materials.last()));
            spend(budget, of_roles.clone().map(bytes_of).sum(), &shaded.name.at)?;
            materials.push(Arc::new(techniques::of_roles(&format!("{}.{submesh}", shaded.name.text), of_roles)));
        }
        self.model(&shaded.name, &materials)
    }

    /// The last of `materials` also serves the submeshes after it.
    fn model(&self, name: &Name, materials: &[Arc<Material>]) -> Result<Model, Diagnostic> {
        let skeleton = Skeleton::new(vec![Joint::new("root", None, Transform::IDENTITY)]);
        let mut contents =
            ModelContents::new(Rig::new(skeleton.map_err(|it| unsound(it, &name.at))?, Vec::<SkeletalClip>::new()));
        for (index, (material, mesh)) in self.meshes.iter().enumerate() {
            contents.parts.push(Part::new(JointId(0), index, (*material).min(materials.len().saturating_sub(1))));
            contents.meshes.push(mesh.clone());
        }
        for script in materials {
            let material = contents.materials.push_mut(ModelMaterial::default());
            (material.name, material.script) = (script.name.clone(), Some(script.clone()));
        }
        Model::new(contents).map_err(|error| unsound(error, &name.at))
    }
}

fn spend(budget: &mut Budget, bytes: usize, at: &Location) -> Result<(), Diagnostic> {
    budget.spend(bytes, 1).map_err(|error| error.at(at.clone()))
}

/// About what a submesh takes with the copies of its material's name.
fn named_bytes(name: &str) -> usize {
    ITEM_BYTES + 3 * name.len()
}

fn bytes_of(material: &Material) -> usize {
    let passes = material.techniques.iter().flat_map(|technique| &technique.passes);
    passes.map(|pass| ITEM_BYTES + 128 * (pass.settings.len() + pass.units.len())).sum()
}

fn unsound(cause: impl std::fmt::Display, at: &Location) -> Diagnostic {
    Diagnostic::error(Code::CORRUPT_FILE, format!("the mesh cannot be flattened: {cause}")).at(at.clone())
}
