//! The properties of a pass.

use kulisse_resource::render::{LightKind, Parameters, PipelineState, TEXTURE_UNITS};
use kulisse_resource::{Color, Iteration, LoadContext};

use super::state::{self, State};
use super::values::{Result, Values, each_property, pass_over};
use super::{Unit, no_effect};
use crate::script::syntax::{Files, Object};

const PROPERTIES: &str = "ambient diffuse specular emissive lighting shading fog_override iteration start_light \
    max_lights iteration_depth_bias transparent_sorting alpha_to_coverage point_sprites point_size_attenuation \
    point_size line_width point_size_min point_size_max cull_software illumination_stage light_mask \
    normalise_normals polygon_mode_overrideable light_scissor light_clip_planes";
const CHILDREN: [&str; 3] = ["texture_unit", "vertex_program_ref", "fragment_program_ref"];
const LIGHT_KINDS: [(&str, LightKind); 3] =
    [("point", LightKind::Point), ("directional", LightKind::Directional), ("spot", LightKind::Spot)];

kulisse_resource::keywords! {
    /// How often light is worked out: for each triangle, vertex or pixel.
    pub(in crate::script) enum Interpolation {
        Flat = "flat",
        Gouraud = "gouraud",
        Phong = "phong",
    }

    pub(in crate::script) enum FogCurve {
        None = "none",
        Linear = "linear",
        Exponential = "exp",
        Squared = "exp2",
    }
}

#[derive(Clone, Copy)]
pub(in crate::script) struct Fog {
    pub(in crate::script) curve: FogCurve,
    pub(in crate::script) color: Color,
    /// The density, the start, the end and the reciprocal of their difference.
    pub(in crate::script) numbers: [f32; 4],
}

pub(in crate::script) struct Pass {
    pub(in crate::script) state: PipelineState,
    pub(in crate::script) colors: Parameters,
    /// Whether the vertex colour replaces the ambient, the diffuse, the specular and the emissive one.
    pub(in crate::script) tracks: [bool; 4],
    pub(in crate::script) is_lit: bool,
    pub(in crate::script) interpolation: Interpolation,
    pub(in crate::script) fog: Option<Fog>,
    pub(in crate::script) iteration: Iteration,
    pub(in crate::script) depth_bias_a_round: f32,
    pub(in crate::script) sorts_by_depth: bool,
    pub(in crate::script) units: Vec<Unit>,
    /// The references to the vertex and to the fragment program.
    pub(in crate::script) programs: [Option<Object>; 2],
    /// Why it cannot be drawn, whatever its programs are.
    pub(in crate::script) obstacle: Option<String>,
}

impl Pass {
    pub(super) fn read(object: &Object, files: &mut Files, context: &mut LoadContext<'_>) -> Self {
        let (mut pass, mut state) = (Self::new(), State::new());
        each_property(object, &[PROPERTIES, state::PROPERTIES].join(" "), context, |name, values| {
            let is_state = state::PROPERTIES.split(' ').any(|it| it == name);
            if is_state { state.read(name, values) } else { pass.read_property(name, values) }
        });
        let (state, reads_target) = state.finish();
        (pass.state, pass.sorts_by_depth) = (state, pass.sorts_by_depth || reads_target);

        for child in &object.children {
            match child.class.strip_suffix("_program_ref") {
                None if &*child.class == "texture_unit" && pass.units.len() == TEXTURE_UNITS => {
                    pass.obstacle = Some(format!("a pass has more than {TEXTURE_UNITS} texture units"));
                }
                None if &*child.class == "texture_unit" => pass.units.push(Unit::read(child, files, context)),
                Some("vertex") => pass.programs[0] = Some(child.clone()),
                Some("fragment") => pass.programs[1] = Some(child.clone()),
                // No pass is drawn for shadows.
                Some(stage) if stage.starts_with("shadow_") => {}
                Some(
                    stage @ ("geometry" | "tessellation_hull" | "tessellation_domain" | "compute" | "mesh" | "task"),
                ) => {
                    pass.obstacle = Some(format!("`{}` is a {stage} program, and those are not supported", child.name));
                }
                _ => pass_over(child, &CHILDREN, context),
            }
        }
        pass
    }

    fn new() -> Self {
        let (state, tracks, fog, iteration, units, programs, obstacle) = Default::default();
        let mut colors = Parameters::default();
        colors.ambient = Color::WHITE;
        Self {
            state,
            colors,
            tracks,
            is_lit: true,
            interpolation: Interpolation::Gouraud,
            fog,
            iteration,
            depth_bias_a_round: 0.0,
            sorts_by_depth: false,
            units,
            programs,
            obstacle,
        }
    }

    fn read_property(&mut self, name: &str, values: &mut Values<'_>) -> Result<()> {
        match name {
            "ambient" | "diffuse" | "specular" | "emissive" => self.read_color(name, values)?,
            "lighting" => self.is_lit = values.flag()?,
            "shading" => self.interpolation = values.keyword()?,
            "fog_override" => self.fog = fog(values)?,
            "iteration" => self.read_iteration(values)?,
            "start_light" => self.iteration.first_light = values.whole(u16::MAX)?.try_into().unwrap_or(u8::MAX),
            "max_lights" => self.iteration.most_lights = values.whole(u16::MAX)?.try_into().unwrap_or(u8::MAX),
            "iteration_depth_bias" => self.depth_bias_a_round = 0.0 - values.number()?,
            "transparent_sorting" => {
                self.sorts_by_depth =
                    values.optional(&[("force", true)]).map_or_else(|| values.flag().map(|_| false), Ok)?;
            }
            "alpha_to_coverage" | "point_sprites" | "point_size_attenuation" => {
                if values.flag()? {
                    return Err(no_effect(values.name, format_args!("`{name}`")));
                }
                values.skip();
            }
            "point_size" | "line_width" => {
                if values.number()? != 1.0 {
                    return Err(no_effect(values.name, format_args!("a `{name}` other than 1")));
                }
            }
            "point_size_min" | "point_size_max" => drop(values.number()?),
            "cull_software" => values.choice(&[("back", ()), ("front", ()), ("none", ())])?,
            "illumination_stage" => values.choice(&[("ambient", ()), ("per_light", ()), ("decal", ())])?,
            "light_mask" => return Err(no_effect(values.name, "`light_mask`")),
            _ => drop(values.flag()?),
        }
        Ok(())
    }

    fn read_color(&mut self, name: &str, values: &mut Values<'_>) -> Result<()> {
        let Parameters { ambient, diffuse, specular, emissive, shininess, .. } = &mut self.colors;
        let (place, color) = match name {
            "ambient" => (0, ambient),
            "diffuse" => (1, diffuse),
            "specular" => (2, specular),
            _ => (3, emissive),
        };
        let (tracks, is_specular) = (values.optional(&[("vertexcolour", ())]).is_some(), name == "specular");
        let read = if tracks { *color } else { values.color(is_specular.into())? };
        if is_specular && (!tracks || values.left() > 0) {
            *shininess = values.number()?;
        }
        (*color, self.tracks[place]) = (read, tracks);
        Ok(())
    }

    fn read_iteration(&mut self, values: &mut Values<'_>) -> Result<()> {
        let (count, lights_a_round) = match values.optional(&[("once", None), ("once_per_light", Some(1))]) {
            Some(lights) => (1, lights),
            None => {
                let choices = "it is `once`, `once_per_light` or a number of rounds".to_owned();
                let count = values.whole(u16::MAX).map_err(|warning| warning.with_help(choices))?;
                let groups = [("per_light", false), ("per_n_lights", true)];
                match (values.left() > 0).then(|| values.choice(&groups)).transpose()? {
                    Some(true) => (count, Some(values.whole(u8::MAX)?.max(1))),
                    Some(false) => (count, Some(1)),
                    None => (count, None),
                }
            }
        };
        let has_kind = lights_a_round.is_some() && values.left() > 0;
        self.iteration.light_kind = has_kind.then(|| values.choice(&LIGHT_KINDS)).transpose()?;
        (self.iteration.count, self.iteration.lights_a_round) = (count, lights_a_round);
        Ok(())
    }
}

/// A scene has no fog of its own, so a pass that overrides nothing has none.
fn fog(values: &mut Values<'_>) -> Result<Option<Fog>> {
    if !values.flag()? || values.left() == 0 {
        values.skip();
        return Ok(None);
    }
    let (curve, mut numbers) = (values.keyword()?, [1.0, 1.0, 1.0, 0.001, 0.0, 1.0]);
    numbers.iter_mut().zip(values.numbers(0..=6)?).for_each(|(default, given)| *default = given);
    let [r, g, b, density, start, end] = numbers;
    let scale = (end - start).recip().clamp(f32::MIN, f32::MAX);
    let fog = Fog { curve, color: Color::rgb(r, g, b), numbers: [density, start, end, scale] };
    Ok((curve != FogCurve::None).then_some(fog))
}
