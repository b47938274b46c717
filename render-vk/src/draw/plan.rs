//! Finds the pipeline and the textures of each draw, compiling what is missing.

use ash::vk;
use kulisse_resource::render::{Draw, Faces, Frame, LightKind, RenderError, Target, TextureId, TextureKind};
use kulisse_resource::shader::ShaderProgram;

use crate::pipeline::{Attachments, Code, DrawConstants, PipelineKey, Pipelines, SAMPLED_UNITS, Variant};
use crate::shading::{AlphaTest, ShaderBindings, ShaderConstants, Shading};
use crate::store::{GpuProgram, GpuTexture, Sampling, Store, Uploads};

/// What a draw binds besides its mesh.
pub(super) struct Step {
    pub pipeline: vk::Pipeline,
    pub bindings: Bindings,
}

pub(super) enum Bindings {
    BuiltIn(BuiltInBindings),
    Shader(ShaderBindings),
}

pub(super) struct BuiltInBindings {
    /// Of the units that the pipeline reads.
    pub textures: [Option<vk::DescriptorSet>; SAMPLED_UNITS],
    pub morphs: Option<vk::DescriptorSet>,
    pub constants: DrawConstants,
}

/// A step for each draw of each pass; `None` for one that can show nothing. Its memory is reused.
#[derive(Default)]
pub(crate) struct Plan(pub(super) Vec<Option<Step>>);

impl Plan {
    pub(crate) fn make(&mut self, mut planner: Planner<'_>) -> Result<(), RenderError> {
        let (frame, store, mut lights) = (planner.frame, planner.store, Variant::empty());
        lights.set(Variant::POSITIONAL, frame.lights.rows.iter().any(|light| light.kind != LightKind::Directional));
        self.0.clear();
        for pass in frame.passes {
            let output = Output::new(pass.target.as_ref(), store);
            for draw in &frame.draws[pass.draws.start as usize..pass.draws.end as usize] {
                self.0.push(match store.programs.get(draw.program)? {
                    _ if draw.instances.is_empty() || draw.state.faces == Faces::None => None,
                    GpuProgram::BuiltIn(variant) => Some(planner.built_in(draw, *variant | lights, &output)?),
                    GpuProgram::Shader(program) => Some(planner.shader(draw, program, &output)?),
                });
            }
        }
        Ok(())
    }
}

/// What a pass draws into.
struct Output<'a> {
    target: Option<&'a Target>,
    attachments: Attachments,
}

impl<'a> Output<'a> {
    fn new(target: Option<&'a Target>, store: &Store) -> Self {
        let attachments = target.map_or(Attachments::Canvas, |target| Attachments::Textures {
            colors: target.colors.map(|id| store.textures.get(id?).ok()?.target_format),
            has_depth: target.depth.is_some(),
        });
        Self { target, attachments }
    }

    /// The texture in a unit, unless it is being drawn into.
    fn readable<'s>(&self, unit: Option<TextureId>, store: &'s Store) -> Option<&'s GpuTexture> {
        let is_attached = self.target.is_some_and(|target| target.depth == unit || target.colors.contains(&unit));
        store.textures.get(unit.filter(|_| !is_attached)?).ok()
    }
}

/// A checked frame, and all that planning it draws on.
pub(crate) struct Planner<'a> {
    pub frame: &'a Frame<'a>,
    pub store: &'a Store,
    pub pipelines: &'a mut Pipelines,
    pub shading: Option<&'a mut Shading>,
    pub sampling: &'a mut Sampling,
    pub uploads: &'a mut Uploads,
}

impl Planner<'_> {
    fn built_in(&mut self, draw: &Draw, mut variant: Variant, output: &Output<'_>) -> Result<Step, RenderError> {
        let (mut textures, mut texture_flags) = ([None; SAMPLED_UNITS], 0);
        let units = [(Variant::TEXTURE_0, Variant::CUBE_0), (Variant::TEXTURE_1, Variant::CUBE_1)];
        for (unit, (reads_unit, reads_cube)) in units.into_iter().enumerate() {
            let texture = output.readable(draw.textures[unit].filter(|_| variant.contains(reads_unit)), self.store);
            match texture.filter(|texture| !matches!(texture.kind, TextureKind::Volume | TextureKind::Array)) {
                Some(texture) => {
                    textures[unit] = Some(texture.set());
                    let is_field = texture.kind == TextureKind::DistanceField;
                    texture_flags |= (u32::from(texture.premultiplied) | u32::from(is_field) << 1) << (2 * unit);
                    variant.set(reads_cube, texture.kind == TextureKind::Cube);
                }
                // An empty unit is white, and multiplying by white is not sampling at all.
                None => variant -= reads_unit,
            }
        }

        let (mesh, alpha_cutoff) = (self.store.meshes.get(draw.mesh)?, draw.state.alpha_cutoff);
        let deformation = mesh.deformation.as_ref().filter(|_| draw.is_deformed);
        variant.set(Variant::DEFORMED, deformation.is_some());
        variant.set(Variant::ALPHA_TEST, alpha_cutoff > 0.0);
        if variant.contains(Variant::METALLIC_ROUGHNESS) {
            variant.set(Variant::VERTEX_COLORING, mesh.has_colors);
        }
        let (bones, morph_targets) = deformation.map_or((0, 0), |it| (it.bones, it.morph_targets));
        let constants = DrawConstants { texture_flags, alpha_cutoff, bones, morph_targets };
        let bindings = BuiltInBindings { textures, morphs: deformation.map(|it| it.set), constants };

        let variant = variant.essential();
        let key = PipelineKey::new(Code::BuiltIn(variant), output.attachments, mesh.topology, &draw.state);
        Ok(Step { pipeline: self.pipelines.built_in(key, variant)?, bindings: Bindings::BuiltIn(bindings) })
    }

    fn shader(&mut self, draw: &Draw, program: &ShaderProgram, output: &Output<'_>) -> Result<Step, RenderError> {
        let shading = self.shading.as_mut().expect("it was made with the program");
        let (mesh, alpha_test) = (self.store.meshes.get(draw.mesh)?, AlphaTest::of(&draw.state));
        let code = Code::Shader { program: draw.program, tests_alpha: alpha_test.is_some() };
        let key = PipelineKey::new(code, output.attachments, mesh.topology, &draw.state);
        let pipeline = shading.pipeline(key, program, self.pipelines)?;

        let texture = |unit: usize| output.readable(draw.textures[unit], self.store);
        let bindings = ShaderBindings {
            units: shading.units.set_for(program.textures(), texture, self.sampling, self.uploads)?,
            posed: draw.is_deformed.then(|| shading.poses.request(draw, mesh, self.frame.order)).transpose()?,
            constants: ShaderConstants::new(draw, alpha_test),
        };
        Ok(Step { pipeline, bindings: Bindings::Shader(bindings) })
    }
}
