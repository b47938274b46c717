//! From the source of a shader to SPIR-V in the [one interface](kulisse_resource::shader).

mod admit;
pub(crate) mod cache;
mod file;
mod growth;
mod includes;
#[cfg(feature = "legacy-shaders")]
mod legacy;
mod murl;
mod normalise;
#[cfg(feature = "wgsl")]
mod wgsl;

use std::sync::Arc;

use kulisse_resource::shader::{Shader, Stage, UniformValue};
use kulisse_resource::{Code, Diagnostic, File, LoadContext, Location, value};

pub(crate) use self::file::load as load_text;
use self::includes::Includes;
pub(crate) use self::murl::load as load_xml;
use crate::shader_text::{Comments, tokens};

kulisse_resource::keywords! {
    /// What a shader is written in.
    #[non_exhaustive]
    pub enum ShaderLanguage {
        /// WGSL.
        Wgsl = "wgsl",
        /// Any version of GLSL; 1.20 if it names none.
        Glsl = "glsl",
        /// GLSL ES; 1.00 if it names no version.
        GlslEs = "glsles",
        /// Cg.
        Cg = "cg",
        /// HLSL.
        Hlsl = "hlsl",
    }
}

/// What one stage is compiled from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ShaderSource {
    /// Its language.
    pub language: ShaderLanguage,
    /// Its stage.
    pub stage: Stage,
    /// The text. What it includes is [searched](LoadContext::search) for from there.
    pub file: File,
    /// Its function. Default: `main`, or in WGSL the first for the stage.
    pub entry: Option<String>,
    /// Macros and their values.
    pub defines: Vec<(String, String)>,
    /// Further GLSL that is linked into it.
    pub attached: Vec<File>,
    /// Declarations that go before the text, though after its `#version` and `#extension` lines. They move no line.
    pub prelude: String,
}

impl ShaderSource {
    /// A file as it is.
    pub fn new(language: ShaderLanguage, stage: Stage, file: File) -> Self {
        let (entry, defines, attached, prelude) = Default::default();
        Self { language, stage, file, entry, defines, attached, prelude }
    }

    /// Whether it is WGSL or GLSL 450 or later. Older programs were written for engines where a name sets nothing.
    fn is_modern(&self) -> bool {
        let first: Vec<_> = tokens(self.file.source().text(), Comments::Flat).take(3).map(|(_, token)| token).collect();
        self.language == ShaderLanguage::Wgsl || matches!(first[..], ["#", "version", "450" | "460"])
    }
}

/// What a front end gives: valid SPIR-V 1.0 to 1.3 for Vulkan, with one entry point and with the names of its variables
/// and members.
///
/// Its uniforms lie in any number of blocks, with any bindings. Each texture is a combined image and sampler, or an image
/// and a sampler, and is not 1D. Its ports have their locations. One from an archive may be anything until it is [admitted](admit).
#[derive(Default)]
struct Compiled {
    spirv: Vec<u32>,
    /// What the source says of a uniform, a texture or a varying beyond the SPIR-V.
    notes: Vec<Note>,
    /// `M[i]` is a row in the source, so that the rows and columns of the SPIR-V are the other way round.
    swaps_matrices: bool,
}

#[derive(Default)]
struct Note {
    /// The name in the SPIR-V, of a variable or of a block's member.
    compiled: String,
    /// What the source calls it.
    name: String,
    default: Option<UniformValue>,
    /// The first register of a uniform, or the unit of a texture.
    register: Option<u32>,
    /// For a varying: it finds its partner by its name.
    links_by_name: bool,
}

/// Compiles one stage, or finds it in the cache. An error points at the line of the file that it is in.
pub fn compile_shader(source: &ShaderSource, context: &mut LoadContext<'_>) -> Result<Arc<Shader>, Diagnostic> {
    let mut shader = compile(source, |_| {}, context)?;
    if source.is_modern() {
        set_defaults(&mut shader, automatic);
    }
    Ok(Arc::new(shader))
}

/// `amend` may change each note before it takes effect.
fn compile(
    source: &ShaderSource,
    amend: impl Fn(&mut Note),
    context: &mut LoadContext<'_>,
) -> Result<Shader, Diagnostic> {
    let mut includes = Includes::new(context);
    let shader = cache::fetch(source, front_end(source.language), &mut includes).and_then(|mut compiled| {
        compiled.notes.iter_mut().for_each(amend);
        normalise::normalise(&compiled, source.stage).map_err(|error| includes.at_first_mention(error, source))
    });
    context.join(includes.context);
    let placed = |error: Diagnostic| error.or_at(source.file.location());
    shader.map_err(placed).map_err(suspecting_comma)
}

/// No compiler knows of decimal commas, so one in the line of an error that has no other help is named.
fn suspecting_comma(error: Diagnostic) -> Diagnostic {
    let is_open = error.code() == Code::BAD_SHADER && error.help().is_none();
    let line = error.location().filter(|_| is_open).and_then(Location::excerpt);
    let advice = line.and_then(|(line, _)| value::decimal_comma(line)).map(|(_, advice)| advice);
    error.with_help(advice)
}

fn front_end(language: ShaderLanguage) -> Result<cache::FrontEnd, Diagnostic> {
    match language {
        #[cfg(feature = "wgsl")]
        ShaderLanguage::Wgsl => Ok(wgsl::compile),
        #[cfg(not(feature = "wgsl"))]
        ShaderLanguage::Wgsl => Err(crate::fault::needs_feature("compiling WGSL", "wgsl")),
        #[cfg(feature = "legacy-shaders")]
        _ => Ok(legacy::compile),
        #[cfg(not(feature = "legacy-shaders"))]
        _ => Err(crate::fault::needs_feature("compiling GLSL, Cg or HLSL", "legacy-shaders")),
    }
}

/// Gives the uniforms that have no default the one that goes with their name.
fn set_defaults(shader: &mut Shader, value_of: impl Fn(&str) -> Option<UniformValue>) {
    for uniform in shader.uniforms.iter_mut().filter(|uniform| uniform.default.is_none()) {
        uniform.default = value_of(&uniform.name);
    }
}

/// The argument may follow the name, as in `light_position_1`.
fn automatic(name: &str) -> Option<UniformValue> {
    UniformValue::automatic(name, None).or_else(|| {
        let (stem, argument) = name.rsplit_once('_')?;
        UniformValue::automatic(stem, Some(argument.parse::<u16>().ok()?.into()))
    })
}
