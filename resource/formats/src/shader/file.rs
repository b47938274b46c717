//! A file of source code as a resource: nothing but the text says which stages it has.

use std::sync::Arc;

use kulisse_resource::shader::{Shader, ShaderProgram, Shaders, Stage};
use kulisse_resource::{Code, Diagnostic, File, LoadContext, Resource, Text};

use super::{ShaderLanguage, ShaderSource, automatic, compile, murl, set_defaults};
use crate::shader_text::{Comments, ShaderText, tokens};

/// Each with the macro that is defined for it in a GLSL file that holds both.
const STAGES: [(Stage, &str); 2] = [(Stage::Vertex, "VERTEX"), (Stage::Fragment, "FRAGMENT")];

pub(crate) fn load(file: &File, kind: ShaderText, context: &mut LoadContext<'_>) -> Result<Resource, Diagnostic> {
    let sources = match kind {
        ShaderText::Wgsl => wgsl_sources(file),
        ShaderText::Glsl => glsl_sources(file),
        // Only a script says which of its functions are entry points.
        ShaderText::Cg => return Ok(Resource::new(Text::new(file.source().text()))),
    };
    let mut stages = Vec::new();
    for source in &sources {
        let mut shader = compile(source, murl::place_sampler, context)?;
        set_defaults(&mut shader, |name| murl::built_in(name).or_else(|| automatic(name)));
        stages.push(shader);
    }
    together(stages).map(Resource::new)
}

/// Two stages of one file must fit each other.
pub(super) fn together(stages: Vec<Shader>) -> Result<Shaders, Diagnostic> {
    let mut shaders = Shaders::default();
    for shader in stages {
        let place = if shader.stage == Stage::Vertex { &mut shaders.vertex } else { &mut shaders.fragment };
        *place = Some(Arc::new(shader));
    }
    if let (Some(vertex), Some(fragment)) = (&shaders.vertex, &shaders.fragment) {
        let linked = ShaderProgram::link(vertex, fragment, |slot| slot.unit);
        linked.map_err(|cause| Diagnostic::error(Code::BAD_SHADER, format!("the stages do not fit: {cause}")))?;
    }
    Ok(shaders)
}

fn wgsl_sources(file: &File) -> Vec<ShaderSource> {
    let words = || tokens(file.source().text(), Comments::Nested).map(|(_, word)| word);
    let has = |stage| words().zip(words().skip(1)).any(|pair| pair == ("@", stage));
    // With neither, the compiler says what is missing.
    let stages = [(Stage::Vertex, has("vertex")), (Stage::Fragment, has("fragment") || !has("vertex"))];
    stages.into_iter().filter(|it| it.1).map(|it| ShaderSource::new(ShaderLanguage::Wgsl, it.0, file.clone())).collect()
}

fn glsl_sources(file: &File) -> Vec<ShaderSource> {
    let (mut language, mut named, mut is_vertex, mut has_both) = (ShaderLanguage::Glsl, None, false, false);
    let mut before = ["", ""];
    for (_, word) in tokens(file.source().text(), Comments::Flat) {
        match (before, word) {
            (["shader_stage", "("], _) => named = kulisse_resource::value::keyword::<Stage>(word).ok(),
            ([_, "ifdef" | "ifndef" | "if" | "elif" | "defined"] | ["defined", "("], "VERTEX" | "FRAGMENT") => {
                has_both = true;
            }
            (_, "gl_Position") => is_vertex = true,
            ([_, "precision"], "lowp" | "mediump" | "highp") => language = ShaderLanguage::GlslEs,
            _ => {}
        }
        before = [before[1], word];
    }
    let only = named.or((!has_both).then_some(if is_vertex { Stage::Vertex } else { Stage::Fragment }));
    let source = |(stage, name): (Stage, &str)| {
        let mut source = ShaderSource::new(language, stage, file.clone());
        source.defines.extend(has_both.then(|| (name.to_owned(), "1".to_owned())));
        source
    };
    STAGES.into_iter().filter(|it| only.is_none_or(|only| only == it.0)).map(source).collect()
}
