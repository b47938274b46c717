//! Binds variables to a pass by their names. Each material has its own copy of its passes, so none leaks.

use std::sync::{Arc, LazyLock};

use kulisse_resource::render::{TextureKind, Wrap};
use kulisse_resource::shader::UniformValue;
use kulisse_resource::{Image, Material, MaterialPass, ModelImage, Setting, TextureUnit};

/// What Egg sets by itself, and the automatic value that it is. Its matrices are for row vectors.
const ENGINE: [(&str, &str); 6] = [
    ("modelMatrix", "transpose_world_matrix"),
    ("modelMatrixInverse", "inverse_transpose_world_matrix"),
    ("modelViewProjMatrix", "transpose_worldviewproj_matrix"),
    ("viewProjMatrix", "transpose_viewproj_matrix"),
    ("viewProjMatrixInverse", "inverse_transpose_viewproj_matrix"),
    ("eyePosition", "camera_position"),
];
/// The same for the members of `spotlights[i]`.
const SPOTLIGHT: [(&str, &str); 4] = [
    ("peakRadiance", "light_diffuse_colour"),
    ("position", "light_position"),
    ("direction", "light_direction"),
    ("focus", "light_exponent"),
];

/// A flat one and a cube.
static WHITE: LazyLock<[Arc<ModelImage>; 2]> = LazyLock::new(|| {
    let flat = Image::rgba8(1, 1, vec![u8::MAX; 4]).expect("four bytes are one pixel");
    let cube = Image::cube([&flat; 6]).expect("the faces are square and alike");
    [flat, cube].map(|image| Arc::new(ModelImage::new("white", image)))
});

pub(super) enum Value<'a> {
    Numbers(&'a [f32]),
    /// `None` is white.
    Image(Option<Arc<ModelImage>>),
}

impl Value<'_> {
    pub(super) fn kind(&self) -> &'static str {
        match self {
            Self::Numbers(_) => "vector or number",
            Self::Image(Some(it)) if it.image.layout().faces == 1 => "flat texture",
            Self::Image(_) => "texture",
        }
    }
}

/// Gives a value to what the script has left without one: Egg's own variables, and white to textures.
pub(super) fn set_defaults(pass: &mut MaterialPass) {
    let program = pass.program.clone();
    let unset = program.uniforms().iter().map(|(_, uniform)| uniform).filter(|uniform| uniform.default.is_none());
    let of_engine = unset.filter_map(|uniform| Some(Setting::new(&uniform.name, engine_value(&uniform.name)?)));
    // Later settings replace earlier ones.
    pass.settings.splice(..0, of_engine);
    for slot in program.textures() {
        // Without a frame it would show whatever texture the graph has made current.
        if pass.units.get(usize::from(slot.unit)).is_none_or(|unit| unit.frames.is_empty()) {
            show(pass, slot.unit, slot.kind, None);
        }
    }
}

/// Says whether the pass reads anything of that name and kind. A texture goes by its unit's name or its shader's.
pub(super) fn set(pass: &mut MaterialPass, name: &str, value: &Value<'_>) -> bool {
    let program = pass.program.clone();
    match value {
        Value::Numbers(numbers) => {
            let is_read = program.uniforms().iter().any(|(_, uniform)| uniform.name == name);
            pass.settings.extend(is_read.then(|| Setting::new(name, UniformValue::Numbers(numbers.to_vec()))));
            is_read
        }
        Value::Image(image) => program.textures().iter().fold(false, |is_read, slot| {
            let is_meant =
                slot.name == name || pass.units.get(usize::from(slot.unit)).is_some_and(|it| it.name == name);
            let fits = slot.kind != TextureKind::Cube || image.as_ref().is_none_or(|it| it.image.layout().faces == 6);
            if is_meant && fits {
                show(pass, slot.unit, slot.kind, image.clone());
            }
            is_read || is_meant && fits
        }),
    }
}

/// All that [`set`] knows.
pub(super) fn names(material: &Material) -> impl Iterator<Item = &str> {
    material.techniques.iter().flat_map(|technique| &technique.passes).flat_map(|pass| {
        let uniforms = pass.program.uniforms().iter().map(|(_, uniform)| uniform.name.as_str());
        let textures = pass.program.textures().iter().map(|slot| slot.name.as_str());
        uniforms.chain(textures).chain(pass.units.iter().map(|unit| unit.name.as_str()))
    })
}

fn show(pass: &mut MaterialPass, unit: u8, kind: TextureKind, image: Option<Arc<ModelImage>>) {
    let mut repeating = TextureUnit::default();
    let sampler = &mut repeating.sampling.sampler;
    (sampler.wrap_x, sampler.wrap_y, sampler.wrap_z) = (Wrap::Repeat, Wrap::Repeat, Wrap::Repeat);
    pass.units.resize(pass.units.len().max(usize::from(unit) + 1), repeating);

    let unit = &mut pass.units[usize::from(unit)];
    unit.frames = vec![image.unwrap_or_else(|| WHITE[usize::from(kind == TextureKind::Cube)].clone())];
    unit.sampling.kind = kind;
}

fn engine_value(name: &str) -> Option<UniformValue> {
    let find = |table: &[(&str, &'static str)], name: &str| table.iter().find(|it| it.0 == name).map(|it| it.1);
    match name.strip_prefix("spotlights[").and_then(|rest| rest.split_once("].")) {
        Some((index, member)) => UniformValue::automatic(find(&SPOTLIGHT, member)?, Some(index.parse().ok()?)),
        None => UniformValue::automatic(find(&ENGINE, name)?, None),
    }
}
