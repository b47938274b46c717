//! A script's material in the terms of a model. The built-in program draws what those can say, and needs no compiler.

use kulisse_resource::render::{Blend, Comparison, Faces, Mipmaps, PipelineState, TextureKind};
use kulisse_resource::{AlphaMode, Color, Iteration, LoadContext, ModelMaterial, ModelTexture, Shading, TextureMotion};

use super::Scripts;
use super::read::{Combine, Environment, Interpolation, Pass, Plan, Unit};
use super::syntax::Word;

impl Scripts {
    /// The same as [`Scripts::material`] for a model. It has a [script](ModelMaterial::script) only if its own fields
    /// cannot say it all.
    pub(crate) fn model_material(&mut self, name: &str, context: &mut LoadContext<'_>) -> Option<ModelMaterial> {
        let (plan, mut made) = (self.plan(name, context)?, ModelMaterial::default());
        name.clone_into(&mut made.name);
        made.script = (!is_plain(&plan)).then(|| self.material(name, context)).flatten();

        let chosen = made.script.as_ref().map_or(Some(0), |script| script.choose(None, 0));
        // Without a compiler even the fixed function is unsupported.
        let is_fixed = |passes: &[Pass]| passes.iter().all(|pass| !has_programs(pass));
        let chosen = chosen
            .or_else(|| plan.techniques.iter().position(|(it, passes)| it.unsupported.is_none() && is_fixed(passes)));
        if let Some(pass) = chosen.and_then(|chosen| plan.techniques[chosen].1.first()) {
            describe(pass, &mut made);
            if let Some((unit, (name, at))) = pass.units.iter().find_map(|unit| Some((unit, picture(unit)?))) {
                let mut texture = ModelTexture::new(self.textures.as_read(&name, at, context));
                texture.sampler = unit.texture.sampling.sampler;
                texture.has_mipmaps = unit.texture.sampling.mipmaps != Mipmaps::None;
                made.base_texture = Some(texture);
            }
        }
        Some(made)
    }
}

fn has_programs(pass: &Pass) -> bool {
    pass.obstacle.is_some() || pass.programs.iter().any(Option::is_some)
}

/// The first picture of a unit that lies on the mesh's first coordinates.
fn picture(unit: &Unit) -> Option<(String, &Word)> {
    let is_flat = unit.texture.sampling.kind == TextureKind::Flat && unit.environment == Environment::Off;
    unit.pictures.names().next().filter(|_| is_flat && unit.coordinate_set == 0 && !unit.pictures.are_faces())
}

fn describe(pass: &Pass, material: &mut ModelMaterial) {
    let state = &pass.state;
    material.parameters = pass.colors;
    if !pass.is_lit {
        (material.shading, material.parameters.diffuse) = (Shading::ClassicUnlit, Color::WHITE);
    }
    material.is_double_sided = state.faces == Faces::Both;
    if state.blend.is_some_and(|blend| blend.color == Blend::default().color) {
        material.alpha = AlphaMode::Blend;
    } else if state.alpha_test == Comparison::Greater {
        // Half a step above the level is above it.
        (material.alpha, material.alpha_cutoff) = (AlphaMode::Mask, state.alpha_cutoff + 0.5 / 255.0);
    } else if state.alpha_test == Comparison::GreaterOrEqual && state.alpha_cutoff > 0.0 {
        (material.alpha, material.alpha_cutoff) = (AlphaMode::Mask, state.alpha_cutoff);
    }
}

fn is_plain(plan: &Plan) -> bool {
    let [(technique, passes)] = &plan.techniques[..] else { return false };
    let [pass] = &passes[..] else { return false };
    let is_plain_unit = |unit: &Unit| {
        unit.pictures.count() == 1
            && picture(unit).is_some()
            && [unit.color, unit.alpha] == [Combine::MODULATE; 2]
            && unit.texture.motion == TextureMotion::default()
            && !(unit.is_alpha || unit.texture.sampling.decodes_srgb)
    };
    technique.unsupported.is_none()
        && !has_programs(pass)
        && (pass.units.len() <= 1 && pass.units.iter().all(is_plain_unit))
        && (pass.tracks == [false; 4] && pass.fog.is_none() && pass.interpolation != Interpolation::Flat)
        && pass.iteration == Iteration::default()
        && has_plain_state(pass)
}

fn has_plain_state(pass: &Pass) -> bool {
    let (state, mut plain) = (&pass.state, PipelineState::default());
    if state.faces == Faces::Both {
        plain.faces = Faces::Both;
    }
    if state.blend.is_some() {
        (plain.blend, plain.depth_write) = (Some(Blend::default()), false);
    } else if matches!(state.alpha_test, Comparison::Greater | Comparison::GreaterOrEqual) {
        (plain.alpha_test, plain.alpha_cutoff) = (state.alpha_test, state.alpha_cutoff);
    }
    *state == plain && pass.sorts_by_depth == state.blend.is_some()
}
