//! Finds the pipeline and the descriptors of each draw, compiling what is missing.

use std::sync::Arc;

use ash::vk;
use kulisse_resource::render::{Draw, Faces, Frame, LightKind, Pass, Rect, RenderError, Sampler};
use kulisse_resource::shader::ShaderProgram;

use super::built_in::Fit;
use super::output::{CanvasShape, Output, hdr_of, runs, viewport_of};
use super::sky::Sky;
use super::spread::Spread;
use crate::gpu::{Commands, Device, Garbage};
use crate::hdr::{self, Darkroom};
use crate::lighting::{Backdrops, Lighting, Lit, mapping_offset};
use crate::pipeline::{Code, DrawConstants, PipelineKey, Pipelines, Switches, TextureSets, Variant};
use crate::shading::{AlphaTest, ShaderBindings, ShaderConstants, Shading};
use crate::store::{GpuProgram, Reading, Sampling, Store, TextureMaker, Uploads};

/// What a draw binds besides its mesh.
pub(super) struct Step {
    pub pipeline: vk::Pipeline,
    pub bindings: Bindings,
}

pub(super) enum Bindings {
    BuiltIn(BuiltInBindings),
    Shader(ShaderBindings),
}

/// Each set is there if the pipeline reads it.
pub(super) struct BuiltInBindings {
    pub textures: Option<vk::DescriptorSet>,
    /// With the offset of the draw's mapping.
    pub lighting: Option<(vk::DescriptorSet, u32)>,
    pub morphs: Option<vk::DescriptorSet>,
    pub constants: DrawConstants,
    /// Whether it reads tangents and second coordinates.
    pub has_maps: bool,
}

/// All that recording a frame needs. Its memory is reused.
#[derive(Default)]
pub(crate) struct Plan {
    /// One for each draw of each pass; `None` for one that can show nothing.
    pub(super) steps: Vec<Option<Step>>,
    pub(super) darkroom: Darkroom,
    /// One for each pass.
    pub(super) skies: Vec<Option<Sky>>,
    pub(super) spread: Option<Spread>,
    lighting: Lighting,
    backdrops: Backdrops,
    texture_sets: TextureSets,
}

/// A checked frame, and all that planning it draws on.
pub(crate) struct Planner<'a> {
    pub frame: &'a Frame<'a>,
    pub canvas: CanvasShape,
    pub store: &'a Store,
    pub device: &'a Arc<Device>,
    pub pipelines: &'a mut Pipelines,
    pub shading: Option<&'a mut Shading>,
    pub sampling: &'a mut Sampling,
    pub uploads: &'a mut Uploads,
}

/// A pass while its draws are planned.
struct Open<'a> {
    pass: &'a Pass,
    output: &'a Output,
    viewport: Rect,
    /// What the frame's lights ask of the fixed program.
    lights: Variant,
    /// From the first draw that asks for it.
    lit: Option<Lit>,
}

impl Plan {
    /// Plans a frame for a free slot, and returns the bytes that it sends to the device.
    pub(crate) fn make(
        &mut self,
        mut planner: Planner<'_>,
        slot: usize,
        garbage: &mut Garbage,
    ) -> Result<u64, RenderError> {
        self.steps.clear();
        self.skies.clear();
        self.darkroom.begin();
        self.lighting.begin(slot);
        self.texture_sets.begin(slot);
        let planned = self.add_runs(&mut planner);
        // Also after a failure, so that the floats of another size make room for the next try.
        self.darkroom.end(garbage);
        planned?;
        Ok(self.lighting.stage(planner.device, &planner.pipelines.layout.lighting)?)
    }

    fn add_runs(&mut self, planner: &mut Planner<'_>) -> Result<(), RenderError> {
        self.spread = Spread::plan(&mut self.texture_sets, planner)?;
        let (frame, mut lights) = (planner.frame, Variant::empty());
        lights.set(Variant::POSITIONAL, frame.lights.rows.iter().any(|light| light.kind != LightKind::Directional));
        for run in runs(frame) {
            let output = Output::new(&run[0], planner.canvas, planner.store, planner.device)?;
            let mut last: Option<Open<'_>> = None;
            for pass in run {
                let Some(viewport) = viewport_of(pass, output.size) else {
                    self.steps.extend(pass.draws.clone().map(|_| None));
                    self.skies.push(None);
                    continue;
                };
                self.skies.push(Sky::plan(pass, &output, viewport, &mut self.backdrops, planner)?);
                let is_alike = |it: &Open<'_>| {
                    (it.pass.camera, &it.pass.lighting, it.viewport) == (pass.camera, &pass.lighting, viewport)
                };
                let lit = last.filter(is_alike).and_then(|last| last.lit);
                last = Some(self.add_pass(Open { pass, output: &output, viewport, lights, lit }, planner)?);
            }
            self.add_development(&run[0], &output, planner)?;
        }
        Ok(())
    }

    /// Comes before any rendering.
    pub(crate) fn record_uploads(&self, commands: Commands<'_>) {
        self.lighting.record(commands);
    }

    fn add_pass<'a>(&mut self, mut open: Open<'a>, planner: &mut Planner<'_>) -> Result<Open<'a>, RenderError> {
        let (frame, store) = (planner.frame, planner.store);
        for draw in &frame.draws[open.pass.draws.start as usize..open.pass.draws.end as usize] {
            let step = match store.programs.get(draw.program)? {
                _ if draw.instances.is_empty() || draw.state.faces == Faces::None => None,
                &GpuProgram::BuiltIn(variant, switches) => {
                    Some(self.built_in(draw, (variant, switches), &mut open, planner)?)
                }
                GpuProgram::Shader(program) => Some(planner.shader(draw, program, open.output)?),
            };
            self.steps.push(step);
        }
        Ok(open)
    }

    fn built_in(
        &mut self,
        draw: &Draw,
        program: (Variant, Switches),
        open: &mut Open<'_>,
        planner: &mut Planner<'_>,
    ) -> Result<Step, RenderError> {
        let mesh = planner.store.meshes.get(draw.mesh)?;
        let Fit { mut variant, mut switches, textures, constants } =
            Fit::new(program, (draw, mesh), open.output, planner.store);
        let (is_lit, is_physical) =
            (variant.contains(Variant::LIGHTING), variant.contains(Variant::METALLIC_ROUGHNESS));
        let reads_lighting =
            variant.contains(Variant::MAPS) || is_lit && (is_physical || open.pass.lighting.shadow_map.is_some());
        let lit = reads_lighting.then(|| self.lit(open, planner)).transpose()?;
        if let Some(lit) = lit.filter(|_| is_lit) {
            variant |= lit.variant;
            switches |= if is_physical { lit.switches } else { Switches::empty() };
        }

        let textures = match textures {
            [Some(only), None, None, None, None] if !is_physical => Some(only.set()),
            all => {
                let units = all.map(|texture| texture.map(|it| it.unit()));
                self.texture_sets.separate(&planner.pipelines.layout.texture, units)?
            }
        };
        let morphs = mesh.deformation.as_ref().filter(|_| draw.is_deformed).map(|deformation| deformation.set);
        let (lighting, has_maps) =
            (lit.map(|lit| (lit.set, mapping_offset(draw.mapping))), variant.contains(Variant::MAPS));
        let bindings = Bindings::BuiltIn(BuiltInBindings { textures, lighting, morphs, constants, has_maps });

        let variant = (variant | open.lights).essential();
        let key =
            PipelineKey::new(Code::BuiltIn(variant, switches), open.output.attachments, mesh.topology, &draw.state);
        Ok(Step { pipeline: planner.pipelines.built_in(key, variant)?, bindings })
    }

    fn lit(&mut self, open: &mut Open<'_>, planner: &mut Planner<'_>) -> Result<Lit, RenderError> {
        if let Some(lit) = open.lit {
            return Ok(lit);
        }
        let shadow_map = open.output.readable(open.pass.lighting.shadow_map, planner.store);
        let (environment, store) = (open.pass.lighting.environment.as_ref(), planner.store);
        let stand_in = self.backdrops.stand_in(planner.maker())?;
        let surroundings = environment.map(|it| self.backdrops.surroundings(it, store, planner.maker())).transpose()?;
        let layout = &planner.pipelines.layout.lighting;
        Ok(*open.lit.insert(self.lighting.prepare(
            (planner.frame, open.pass),
            open.viewport,
            shadow_map,
            surroundings,
            stand_in,
            layout,
        )?))
    }

    fn add_development(&mut self, first: &Pass, output: &Output, planner: &mut Planner<'_>) -> Result<(), RenderError> {
        let Some((hdr, format)) = hdr_of(first).zip(output.format) else { return Ok(()) };
        let (clear_color, size, samples) = (first.clear_color, output.size, output.attachments.samples);
        let is_transparent = output.attachments.is_transparent;
        let sampler = planner.sampling.sampler(planner.device, &Sampler::default(), Reading::Colors)?;
        let tools =
            hdr::Tools { device: planner.device, pipelines: planner.pipelines, sets: &mut self.texture_sets, sampler };
        Ok(self.darkroom.plan(hdr::Order { hdr, clear_color, size, format, samples, is_transparent }, tools)?)
    }
}

impl Planner<'_> {
    pub(super) fn maker(&mut self) -> TextureMaker<'_> {
        let Self { device, uploads, sampling, pipelines, .. } = self;
        TextureMaker { device, uploads, sampling, layout: &pipelines.layout.texture }
    }

    fn shader(&mut self, draw: &Draw, program: &ShaderProgram, output: &Output) -> Result<Step, RenderError> {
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
