//! What the name of a technique stands for: one of Egg's own, or a material of a script.

use std::sync::Arc;

use foldhash::HashMap;
use kulisse_resource::glam::{Vec2, Vec3};
use kulisse_resource::render::{Comparison, Faces, Mipmaps, Swizzle};
use kulisse_resource::shader::{ShaderProgram, Stage, UniformValue};
use kulisse_resource::{
    Code, Diagnostic, File, LoadContext, Material, MaterialPass, Materials, Mesh, ModelImage, ModelTexture, Setting,
    Technique,
};

use super::attributes::Name;
use super::document::{self, Variable};
use super::files::Files;
use super::variables::{self, Value};
#[cfg(feature = "ogre-material")]
use crate::script::Scripts;
use crate::shader::{ShaderLanguage, ShaderSource, compile_shader};

const COLOR: &str = "kdColor";
const MAP: &str = "kdMap";
const ENVIRONMENT: &str = "envMap";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum BuiltIn {
    Basic,
    EnvMapped,
}

const BUILT_IN: [(&str, BuiltIn); 4] = [
    ("basic", BuiltIn::Basic),
    ("default", BuiltIn::Basic),
    ("defaultTechnique", BuiltIn::Basic),
    ("envMapped", BuiltIn::EnvMapped),
];

pub(super) struct Techniques {
    lights: usize,
    built_in: HashMap<BuiltIn, MaterialPass>,
    #[cfg(feature = "ogre-material")]
    scripts: Scripts,
}

/// `None` is the default role.
pub(super) fn role(name: &str) -> Option<&str> {
    Some(name).filter(|name| !Technique::is_default_role(name))
}

/// One material with the techniques of all, which are each for one role. A camera in any other leaves it out.
pub(super) fn of_roles<'a>(name: &str, roles: impl IntoIterator<Item = &'a Material>) -> Material {
    let mut whole = Material::new(name, Vec::new());
    whole.stands_in = false;
    for role in roles {
        if whole.lod_values.is_empty() {
            (whole.lod_strategy, whole.lod_values) = (role.lod_strategy, role.lod_values.clone());
        }
        whole.techniques.extend_from_slice(&role.techniques);
    }
    whole
}

/// A material that fills the picture with `sky` at the far plane, and the mesh that it does so with.
///
/// The mesh has no area, so no ray hits it, and lies along -Z, so the camera that carries it never culls it.
pub(super) fn background(sky: Arc<ModelImage>, context: &mut LoadContext<'_>) -> Result<(Materials, Mesh), Diagnostic> {
    let mut pass = MaterialPass::new(compile("background", include_str!("background.wgsl"), Vec::new(), context)?);
    (pass.state.faces, pass.state.depth_test) = (Faces::Both, Comparison::Less);
    variables::set(&mut pass, ENVIRONMENT, &Value::Image(Some(sky)));
    pass.units.iter_mut().for_each(|unit| unit.sampling.swizzle = Swizzle::Rgb);

    let corners = vec![Vec2::NEG_ONE, Vec2::new(3.0, -1.0), Vec2::new(-1.0, 3.0)];
    let mesh = Mesh::new(vec![Vec3::ZERO, Vec3::ZERO, Vec3::NEG_Z], vec![0, 1, 2])
        .and_then(|mesh| mesh.with_texture_coordinates(corners))
        .map_err(|error| Diagnostic::error(Code::BAD_VALUE, error.to_string()))?;
    Ok((Materials::new([Material::new("background", vec![Technique::new(vec![pass])])]), mesh))
}

impl Techniques {
    pub(super) fn new(level: &File, lights: usize) -> Self {
        Self {
            lights,
            built_in: HashMap::default(),
            #[cfg(feature = "ogre-material")]
            scripts: Scripts::seen_from(level),
        }
    }

    /// `basic` with no variable set.
    pub(super) fn plain(&mut self, role: Option<&str>, context: &mut LoadContext<'_>) -> Result<Material, Diagnostic> {
        self.built_in(BuiltIn::Basic, role, context)
    }

    /// `basic` in white, with the texture that a model brings along.
    pub(super) fn textured(
        &mut self,
        texture: Option<&ModelTexture>,
        context: &mut LoadContext<'_>,
    ) -> Result<Material, Diagnostic> {
        let mut material = self.plain(None, context)?;
        for (unit, texture) in passes(&mut material).flat_map(|pass| &mut pass.units).zip(texture) {
            (unit.frames, unit.sampling.sampler) = (vec![texture.image.clone()], texture.sampler);
            unit.sampling.mipmaps = if texture.has_mipmaps { unit.sampling.mipmaps } else { Mipmaps::None };
        }
        Ok(material)
    }

    /// The techniques that draw `written` in one role, with its variables set.
    pub(super) fn material(
        &mut self,
        written: &document::Material,
        role: Option<&str>,
        files: &mut Files,
        context: &mut LoadContext<'_>,
    ) -> Result<Material, Diagnostic> {
        let (technique, variables) = (&written.technique, &written.variables);
        let built_in = BUILT_IN.iter().find(|(name, _)| name.eq_ignore_ascii_case(&technique.text)).map(|it| it.1);
        let script = built_in.is_none().then(|| self.script(technique, role, context)).flatten();
        // What was meant for another technique need not fit the one that stands in.
        let (is_script, is_meant) = (script.is_some(), script.is_some() || built_in.is_some());
        let mut material =
            script.map_or_else(|| self.built_in(built_in.unwrap_or(BuiltIn::Basic), role, context), Ok)?;

        let is_cube = |variable: &Variable| matches!(variable, Variable::Texture { is_cube: true, .. });
        let named = variables.iter().position(|(name, _)| name.text.eq_ignore_ascii_case(ENVIRONMENT));
        let environment = named.or_else(|| variables.iter().position(|(_, variable)| is_cube(variable)));
        if built_in == Some(BuiltIn::EnvMapped) && environment.is_none() {
            let warning = Diagnostic::warning(Code::MISSING_TEXTURE, "there is no cube map to mirror, so it is white");
            let help = format!("add a <CubeTexture name=\"{ENVIRONMENT}\" file=\"…\"/>");
            context.report(warning.at(technique.at.clone()).with_help(help));
        }
        for (index, (name, variable)) in variables.iter().enumerate() {
            let usual =
                [COLOR, MAP, ENVIRONMENT].into_iter().find(|it| !is_script && it.eq_ignore_ascii_case(&name.text));
            let usual =
                (built_in == Some(BuiltIn::EnvMapped) && environment == Some(index)).then_some(ENVIRONMENT).or(usual);
            let value = match variable {
                Variable::Numbers(numbers) => Value::Numbers(numbers),
                Variable::Texture { file, is_cube: true } => {
                    Value::Image(file.as_ref().and_then(|it| files.cube(it, context)))
                }
                Variable::Texture { file, .. } => Value::Image(file.as_ref().map(|it| files.image(it, context))),
            };
            let set =
                |is_set, pass: &mut MaterialPass| variables::set(pass, usual.unwrap_or(&name.text), &value) | is_set;
            let is_set = passes(&mut material).fold(false, set);
            // Egg's techniques share one effect, in which each has the variables of all.
            let is_idle = usual.is_some_and(|usual| variables::names(&material).all(|known| known != usual));
            if is_meant && !is_set && !is_idle {
                let kind = value.kind();
                let message = format!("the technique `{}` reads no {kind} `{}`", technique.text, name.text);
                let warning = Diagnostic::warning(Code::UNKNOWN_ATTRIBUTE, message).at(name.at.clone());
                context
                    .report(warning.suggesting(&name.text, variables::names(&material).filter(|it| *it != name.text)));
            }
        }
        Ok(material)
    }

    fn built_in(
        &mut self,
        which: BuiltIn,
        role: Option<&str>,
        context: &mut LoadContext<'_>,
    ) -> Result<Material, Diagnostic> {
        if !self.built_in.contains_key(&which) {
            let lights = vec![("LIGHTS".to_owned(), self.lights.to_string())];
            let mut pass = MaterialPass::new(match which {
                BuiltIn::Basic => compile("basic", include_str!("basic.wgsl"), lights, context)?,
                BuiltIn::EnvMapped => compile("envMapped", include_str!("env_mapped.wgsl"), Vec::new(), context)?,
            });
            pass.iteration.sorts_lights = false;
            pass.settings.push(Setting::new(COLOR, UniformValue::Numbers(vec![1.0; 4])));
            variables::set_defaults(&mut pass);
            // Nothing blends, so the colour under an invisible texel is seen as it is.
            pass.units.iter_mut().for_each(|unit| unit.sampling.swizzle = Swizzle::Rgb);
            self.built_in.insert(which, pass);
        }
        let mut technique = Technique::new(vec![self.built_in[&which].clone()]);
        technique.role = role.map(str::to_owned);
        Ok(Material::new("", vec![technique]))
    }

    /// What a script's material draws in a role, at each level of detail. `None` after a warning.
    fn script(&mut self, name: &Name, role: Option<&str>, context: &mut LoadContext<'_>) -> Option<Material> {
        let script = self.find_script(name, context)?;
        let mut material = Material::new("", Vec::new());
        (material.lod_strategy, material.lod_values) = (script.lod_strategy, script.lod_values.clone());
        for level in (0..=u16::MAX).take(script.lod_values.len() + 1) {
            let Some(chosen) = script.choose(role, level) else {
                let message = format!("no technique of `{}` is supported, so `basic` is used", name.text);
                let reason = script.techniques.iter().find_map(|technique| technique.unsupported.clone());
                context.report(Diagnostic::warning(Code::UNSUPPORTED, message).at(name.at.clone()).with_help(reason));
                return None;
            };
            let technique = material.techniques.push_mut(script.techniques[chosen].clone());
            (technique.role, technique.level) = (role.map(str::to_owned), level);
            technique.passes.iter_mut().for_each(variables::set_defaults);
        }
        Some(material)
    }

    fn find_script(&mut self, name: &Name, context: &mut LoadContext<'_>) -> Option<Arc<Material>> {
        #[cfg(feature = "ogre-material")]
        let known = match self.scripts.material(&name.text, context) {
            Some(script) => return Some(script),
            None => self.scripts.names(context),
        };
        #[cfg(not(feature = "ogre-material"))]
        let known = Vec::<String>::new();
        let known = BUILT_IN.iter().map(|it| it.0).chain(known.iter().map(String::as_str));
        let message = format!("there is no technique or script material `{}`, so `basic` is used", name.text);
        let warning = Diagnostic::warning(Code::MISSING_RESOURCE, message).at(name.at.clone());
        context.report(warning.suggesting(&name.text, known));
        None
    }
}

fn passes(material: &mut Material) -> impl Iterator<Item = &mut MaterialPass> {
    material.techniques.iter_mut().flat_map(|technique| &mut technique.passes)
}

fn compile(
    name: &str,
    text: &'static str,
    defines: Vec<(String, String)>,
    context: &mut LoadContext<'_>,
) -> Result<ShaderProgram, Diagnostic> {
    let file = File::new(format!("(technique {name})"), text);
    let [vertex, fragment] = [Stage::Vertex, Stage::Fragment].map(|stage| {
        let mut source = ShaderSource::new(ShaderLanguage::Wgsl, stage, file.clone());
        source.defines.clone_from(&defines);
        compile_shader(&source, context)
    });
    let program = ShaderProgram::link(&*vertex?, &*fragment?, |slot| slot.unit);
    program.map_err(|error| Diagnostic::error(Code::BAD_SHADER, error.to_string()).at(file.location()))
}
