//! What Murl's items stand for, and what GLSL calls them.

use kulisse_resource::glam::Mat4;
use kulisse_resource::render::TEXTURE_UNITS;
use kulisse_resource::shader::{UniformValue, VertexAttribute};

use crate::shader::Note;

/// Each item with its GLSL type, and the automatic value that it gets. One that ends in `_` takes a number.
const UNIFORMS: [(&str, &str, &str); 25] = [
    ("MODEL_MATRIX", "mat4", "world_matrix"),
    ("MODEL_NORMAL_MATRIX", "mat3", "inverse_transpose_world_matrix"),
    ("CAMERA_WORLD_MATRIX", "mat4", "inverse_view_matrix"),
    ("CAMERA_VIEW_MATRIX", "mat4", "view_matrix"),
    ("CAMERA_PROJECTION_MATRIX", "mat4", "projection_matrix"),
    ("CAMERA_VIEW_PROJECTION_MATRIX", "mat4", "viewproj_matrix"),
    ("CAMERA_POSITION", "vec3", "camera_position"),
    ("CAMERA_DIRECTION", "vec3", "view_direction"),
    ("VIEWPORT_SIZE", "vec2", "viewport_size"),
    ("VIEWPORT_SIZE_INVERTED", "vec2", "inverse_viewport_size"),
    ("MATERIAL_COLOR_AMBIENT", "vec4", "surface_ambient_colour"),
    ("MATERIAL_COLOR_DIFFUSE", "vec4", "surface_diffuse_colour"),
    ("MATERIAL_COLOR_SPECULAR", "vec4", "surface_specular_colour"),
    ("MATERIAL_COLOR_EMISSIVE", "vec4", "surface_emissive_colour"),
    ("MATERIAL_SHININESS", "float", "surface_shininess"),
    ("LIGHT_POSITION_", "vec4", "light_position"),
    ("LIGHT_DIRECTION_", "vec4", "light_direction"),
    ("LIGHT_ATTENUATION_", "vec4", "light_falloff"),
    ("LIGHT_COLOR_AMBIENT_", "vec4", "light_ambient_colour"),
    ("LIGHT_COLOR_DIFFUSE_", "vec4", "light_diffuse_colour"),
    ("LIGHT_COLOR_SPECULAR_", "vec4", "light_specular_colour"),
    ("LIGHT_WORLD_MATRIX_", "mat4", "light_world_matrix"),
    ("LIGHT_VIEW_MATRIX_", "mat4", "light_view_matrix"),
    (BONE, "mat4", ""),
    (SAMPLER, "sampler2D", ""),
];
const BONE: &str = "BONE_MATRIX_";
const SAMPLER: &str = "SAMPLER_";

const ATTRIBUTES: [(&str, &str, &str, VertexAttribute); 7] = [
    ("COORD", "aPosition", "vec4", VertexAttribute::Position),
    ("NORMAL", "aNormal", "vec3", VertexAttribute::Normal),
    ("TANGENT", "aTangent", "vec3", VertexAttribute::Tangent),
    ("BINORMAL", "aBinormal", "vec3", VertexAttribute::Binormal),
    ("COLOR", "aColor", "vec4", VertexAttribute::Color),
    ("BONE_INDICES", "aBoneIndices", "vec4", VertexAttribute::Bones),
    ("BONE_WEIGHTS", "aBoneWeights", "vec4", VertexAttribute::Weights),
];

/// The built-in name, the usual type and the meaning of an attribute's item.
pub(super) fn attribute(item: &str) -> Option<(String, &'static str, VertexAttribute)> {
    if let Some(set) = item.strip_prefix("TEXCOORD_") {
        let set = set.parse().ok().filter(|&set| set < 8)?;
        return Some((format!("aTexCoord{set}"), "vec2", VertexAttribute::Coordinates(set)));
    }
    ATTRIBUTES.iter().find(|it| it.0 == item).map(|&(_, name, ty, meaning)| (name.to_owned(), ty, meaning))
}

pub(super) fn attribute_items() -> impl Iterator<Item = &'static str> {
    ATTRIBUTES.iter().map(|it| it.0).chain(["TEXCOORD_0"])
}

/// A uniform that the engine sets.
#[derive(Clone, Copy)]
pub(super) struct Item {
    stem: &'static str,
    pub(super) ty: &'static str,
    automatic: &'static str,
    number: Option<u8>,
}

impl Item {
    /// By its spelling in the XML, such as `LIGHT_POSITION_1`.
    pub(super) fn spelled(item: &str) -> Option<Self> {
        Self::find(item, str::to_owned)
    }

    pub(super) fn stems() -> impl Iterator<Item = &'static str> {
        UNIFORMS.iter().map(|it| it.0)
    }

    /// Those of a constant buffer that lists none.
    pub(super) fn of_group(group: &str) -> Vec<Self> {
        let (prefix, numbers) = match group.split_once('_') {
            Some((prefix, number)) => (prefix, Vec::from_iter(number.parse().ok())),
            None if group == "SAMPLERS" => (SAMPLER, (0..TEXTURE_UNITS as u8).collect()),
            None if group == "BONES" => (BONE, vec![0]),
            None => (group, Vec::new()),
        };
        let members = UNIFORMS.iter().filter(|it| it.0.starts_with(prefix));
        let numbered = |&(stem, ty, automatic): &(&'static str, _, _)| {
            let numbers = numbers.iter().copied().map(Some).chain((!stem.ends_with('_')).then_some(None));
            numbers.map(move |number| Self { stem, ty, automatic, number })
        };
        members.flat_map(numbered).collect()
    }

    /// What GLSL calls it unless it is given a name, such as `uLightPosition1`.
    pub(super) fn name(self) -> String {
        glsl_name(self.stem) + &self.number.map(|number| number.to_string()).unwrap_or_default()
    }

    pub(super) fn unit(self) -> Option<u32> {
        self.number.filter(|_| self.stem == SAMPLER).map(u32::from)
    }

    pub(super) fn value(self) -> Option<UniformValue> {
        // Meshes arrive posed, with all their weight on the first bone.
        let unmoved = || (self.stem == BONE).then(|| UniformValue::Numbers(Mat4::IDENTITY.to_cols_array().into()));
        UniformValue::automatic(self.automatic, self.number.map(f32::from)).or_else(unmoved)
    }

    fn find(text: &str, spell: impl Fn(&str) -> String) -> Option<Self> {
        let (written, digits) = text.split_at(text.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        let &(stem, ty, automatic) = UNIFORMS.iter().find(|it| spell(it.0) == written)?;
        let number = digits.parse().ok();
        (if stem.ends_with('_') { number.is_some() } else { digits.is_empty() }).then_some(Self {
            stem,
            ty,
            automatic,
            number,
        })
    }
}

fn glsl_name(stem: &str) -> String {
    let words = stem.split_terminator('_').map(|word| word[..1].to_owned() + &word[1..].to_lowercase());
    words.fold("u".to_owned(), |name, word| name + &word)
}

/// The value of a uniform that has one of the built-in names.
pub(in crate::shader) fn built_in(name: &str) -> Option<UniformValue> {
    Item::find(name, glsl_name)?.value()
}

/// Puts `uSampler1` into unit 1.
pub(in crate::shader) fn place_sampler(note: &mut Note) {
    note.register = Item::find(&note.name, glsl_name).and_then(Item::unit).or(note.register);
}
