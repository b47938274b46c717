//! The look of a submesh: the colours and the first texture of the first pass of its material, from the scripts beside it.

use foldhash::HashMap;
use kulisse_resource::render::Wrap;
use kulisse_resource::{
    AlphaMode, Code, Color, Diagnostic, File, LoadContext, ModelMaterial, ModelTexture, Shading, Span,
};

use super::files::Link;
use crate::model::draft::Draft;
use crate::model::textures::Textures;

/// Those that Ogre has without a script.
const BUILT_IN: [&str; 3] = ["", "BaseWhite", "BaseWhiteNoLighting"];

/// A line of a pass or of its first texture unit.
struct Statement {
    words: Vec<String>,
    span: Span,
}

#[derive(Default)]
pub(super) struct Materials {
    /// The first pass of each material, with its script.
    passes: Option<HashMap<String, (File, Vec<Statement>)>>,
    added: HashMap<String, usize>,
    textures: Textures,
}

impl Materials {
    pub(super) fn index(
        &mut self,
        link: &Link,
        mesh: &File,
        draft: &mut Draft,
        context: &mut LoadContext<'_>,
    ) -> usize {
        *self.added.entry(link.name.clone()).or_insert_with(|| {
            let material = draft.contents.materials.push_mut(ModelMaterial::default());
            material.name.clone_from(&link.name);
            let passes =
                self.passes.get_or_insert_with(|| scripts_beside(mesh, context).flat_map(first_passes).collect());
            match passes.get(&link.name) {
                Some((script, pass)) => {
                    pass.iter().for_each(|it| apply(it, material, script, &mut self.textures, context))
                }
                None if BUILT_IN.contains(&&*link.name) => {}
                None => {
                    let message = format!("no script beside the mesh has the material `{}`, so it is white", link.name);
                    let warning = Diagnostic::warning(Code::MISSING_RESOURCE, message).at(link.at.clone());
                    context.report(warning.suggesting(&link.name, passes.keys().map(String::as_str)));
                }
            }
            draft.contents.materials.len() - 1
        })
    }
}

fn scripts_beside(mesh: &File, context: &mut LoadContext<'_>) -> impl Iterator<Item = File> {
    let names = mesh.path().and_then(|path| context.vfs().list(&path.folder()).ok()).unwrap_or_default();
    names
        .into_iter()
        .filter(|name| name.to_lowercase().ends_with(".material"))
        .filter_map(|name| context.read_beside(mesh, &name).ok())
}

fn first_passes(script: File) -> Vec<(String, (File, Vec<Statement>))> {
    let (mut materials, text) = (Vec::<(String, (File, Vec<Statement>))>::new(), script.source().text());
    // The blocks that are open, each with whether it is the first of its kind; and the last that began at each depth.
    let (mut open, mut seen, mut head) = (Vec::<bool>::new(), Vec::new(), Vec::<String>::new());
    let lines = text.split(['\n', '\r']).map(|line| line.split("//").next().unwrap_or_default());
    for piece in lines.flat_map(|line| line.split_inclusive(['{', '}'])) {
        let (line, start) = (piece.trim_end_matches(['{', '}']), piece.as_ptr().addr() - text.as_ptr().addr());
        if !line.trim().is_empty() {
            head = line.split_whitespace().map(|word| word.trim_matches('"').to_owned()).collect();
            if let Some((_, (_, pass))) = materials.last_mut().filter(|_| open.len() >= 3 && !open.contains(&false)) {
                pass.push(Statement {
                    words: head.clone(),
                    span: Span::new(start + line.len() - line.trim_start().len(), start + line.len()),
                });
            }
        }
        if piece.ends_with('{') {
            let wanted = ["material", "technique", "pass", "texture_unit"].get(open.len());
            let is_wanted = head.first().is_some_and(|kind| wanted.is_some_and(|wanted| kind == wanted));
            if open.is_empty() && is_wanted {
                materials.push((
                    head[1..].split(|word| word == ":").next().unwrap_or_default().join(" "),
                    (script.clone(), Vec::new()),
                ));
                seen.clear();
            }
            open.push(is_wanted && !seen.contains(&open.len()));
            seen.extend((open.last() == Some(&true)).then_some(open.len() - 1));
        } else if piece.ends_with('}') {
            open.pop();
        }
    }
    materials
}

fn apply(
    statement: &Statement,
    material: &mut ModelMaterial,
    script: &File,
    textures: &mut Textures,
    context: &mut LoadContext<'_>,
) {
    let words: Vec<_> = statement.words.iter().map(String::as_str).collect();
    let numbers: Vec<f32> =
        words.iter().filter_map(|word| word.parse().ok().filter(|it: &f32| it.is_finite())).collect();
    let colors = &mut material.parameters;
    match (&words[..], &numbers[..]) {
        (["ambient", ..], &[r, g, b, ..]) => colors.ambient = Color::rgb(r, g, b),
        (["diffuse", ..], &[r, g, b, ref alpha @ ..]) => {
            colors.diffuse = Color::rgba(r, g, b, *alpha.first().unwrap_or(&1.0))
        }
        (["emissive", ..], &[r, g, b, ..]) => colors.emissive = Color::rgb(r, g, b),
        (["specular", ..], &[r, g, b, .., shininess]) => {
            (colors.specular, colors.shininess) = (Color::rgb(r, g, b), shininess)
        }
        (["lighting", "off"], _) => material.shading = Shading::ClassicUnlit,
        (["cull_hardware", "none"], _) => material.is_double_sided = true,
        (["scene_blend", "alpha_blend"] | ["scene_blend", "src_alpha", "one_minus_src_alpha"], _) => {
            material.alpha = AlphaMode::Blend
        }
        (["alpha_rejection", "greater" | "greater_equal", ..], &[level]) if material.alpha == AlphaMode::Opaque => {
            (material.alpha, material.alpha_cutoff) = (AlphaMode::Mask, level / 255.0);
        }
        (["texture", name, ..], _) => {
            let image = textures.beside(script, name, || script.source().at(statement.span), context);
            material.base_texture = Some(ModelTexture::new(image));
        }
        (["tex_address_mode", mode @ ("clamp" | "mirror")], _) => {
            let wrap = if *mode == "clamp" { Wrap::ClampToEdge } else { Wrap::MirroredRepeat };
            material.base_texture.iter_mut().for_each(|it| (it.sampler.wrap_x, it.sampler.wrap_y) = (wrap, wrap));
        }
        _ => {}
    }
}
