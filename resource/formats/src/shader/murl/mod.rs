//! Murl's `<Shader>`: XML that declares the inputs, around GLSL that only uses them.

mod declarations;
mod items;
mod text;

use kulisse_resource::shader::{Shader, Shaders, Stage};
use kulisse_resource::{Code, Diagnostic, File, LoadContext, value};

use self::declarations::Declarations;
pub(super) use self::items::{built_in, place_sampler};
use super::{ShaderLanguage, ShaderSource, automatic, compile, set_defaults};
use crate::fault::unsupported;
use crate::xml::{self, Element};

const SOURCES: [(Stage, &str); 2] = [(Stage::Vertex, "VertexSource"), (Stage::Fragment, "FragmentSource")];
const CHILDREN: [&str; 6] = ["Attributes", "ConstantBuffers", "Textures", "Varyings", SOURCES[0].1, SOURCES[1].1];
/// Those that are read come first, each at the index of its version.
const LANGUAGES: [&str; 10] = [
    "GLSL_ES_120",
    "GLSL_ES_300",
    "HLSL_20",
    "HLSL_20A",
    "HLSL_20B",
    "HLSL_30",
    "HLSL_40",
    "HLSL_40_91",
    "HLSL_40_92",
    "HLSL_40_93",
];
const VERSIONS: [&str; 2] = ["100", "300"];

pub(crate) fn load(file: &File, context: &mut LoadContext<'_>) -> Result<Shaders, Diagnostic> {
    xml::read(file, context, |root, context| {
        root.expect_attributes(&[], context);
        let children = root.children_among(&CHILDREN, context);
        let declarations = Declarations::read(&children, context);
        let mut stages = Vec::new();
        for (stage, tag) in SOURCES {
            let elements: Vec<_> = children.iter().copied().filter(|child| child.tag() == tag).collect();
            if let Some((element, version)) = choose(&elements, context)? {
                let mut source = ShaderSource::new(ShaderLanguage::GlslEs, stage, text::of(element, file));
                source.defines.push(("__VERSION__".to_owned(), version.to_owned()));
                stages.push(compile_stage(source, &declarations, context).map_err(|it| text::shown_in(file, &it))?);
            }
        }
        if stages.is_empty() {
            let message = "<Shader> needs a <VertexSource> or a <FragmentSource>";
            return Err(Diagnostic::error(Code::BAD_SHADER, message).at(root.location()));
        }
        super::file::together(stages)
    })?
}

/// The first source of a stage that is GLSL, and its version.
fn choose<'a>(
    elements: &[Element<'a>],
    context: &mut LoadContext<'_>,
) -> Result<Option<(Element<'a>, &'static str)>, Diagnostic> {
    let mut chosen = None;
    for &element in elements {
        element.expect_attributes(&[&["language", "inputLanguage", "outputLanguage"]], context);
        element.expect_no_children(context);
        // One that asks for a translation has no text, and everything is translated anyway.
        if element.attribute("inputLanguage").is_none() {
            let language = element.required_value("language", |text| value::one_of(text, &LANGUAGES), context);
            chosen = chosen.or(VERSIONS.get(language.unwrap_or(0)).map(|&version| (element, version)));
        }
    }
    match (chosen, elements.first()) {
        (None, Some(first)) => Err(unsupported("a stage without GLSL").at(first.location()).with_help(format!(
            "add a <{} language=\"{}\">",
            first.tag(),
            LANGUAGES[0]
        ))),
        _ => Ok(chosen),
    }
}

fn compile_stage(
    mut source: ShaderSource,
    declarations: &Declarations,
    context: &mut LoadContext<'_>,
) -> Result<Shader, Diagnostic> {
    source.prelude = declarations.prelude(source.stage, source.file.source().text());
    let mut shader = compile(&source, |note| declarations.place(note), context)?;
    set_defaults(&mut shader, |name| {
        declarations.value_of(name).or_else(|| built_in(name)).or_else(|| automatic(name))
    });
    Ok(shader)
}
