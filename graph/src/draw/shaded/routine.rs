//! A material, made ready for the cameras of one role.

use std::sync::Arc;

use kulisse_resource::render::{Program, ProgramId, RenderError, Renderer, TextureId};
use kulisse_resource::shader::{Automatic, Chain, LightProperty, Space, UniformValue, Vector};
use kulisse_resource::{LodStrategy, Material, MaterialPass};

use crate::draw::uploads::Uploads;
use crate::tables::MaterialRef;

pub(super) struct Routine {
    pub(super) material: Arc<Material>,
    /// Otherwise it is a program of the graph, which reads the current colours, and each light by its unit.
    pub(super) is_script: bool,
    /// The steps of each level of detail.
    pub(super) levels: Vec<Vec<Step>>,
}

/// One pass.
pub(super) struct Step {
    technique: usize,
    pub(super) number: usize,
    pub(super) program: ProgramId,
    /// A row of uniforms, with the values that never change.
    pub(super) row: Vec<u32>,
    /// The others, by their places among the program's uniforms.
    pub(super) automatic: Vec<(usize, Automatic, Scope)>,
    /// The frames of each unit that the program reads.
    pub(super) frames: Vec<Vec<TextureId>>,
}

/// How widely an automatic value holds.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Scope {
    Object,
    /// For the objects that have the same lights in the same order.
    Lights,
    Round,
}

impl Routine {
    pub(super) fn new(
        material: Arc<Material>,
        is_script: bool,
        role: Option<&str>,
        owner: MaterialRef,
        uploads: &mut Uploads,
        renderer: &mut dyn Renderer,
    ) -> Result<Self, RenderError> {
        let mut levels = Vec::new();
        for technique in (0..=u16::MAX).take(material.lod_values.len() + 1).filter_map(|it| material.choose(role, it)) {
            let passes = material.techniques[technique].passes.iter().enumerate();
            let step = |(number, pass)| Step::new(technique, number, pass, owner, uploads, renderer);
            levels.push(passes.map(step).collect::<Result<_, _>>()?);
        }
        Ok(Self { material, is_script, levels })
    }

    pub(super) fn pass(&self, step: &Step) -> &MaterialPass {
        &self.material.techniques[step.technique].passes[step.number]
    }

    pub(super) fn any_program(&self) -> Option<ProgramId> {
        self.levels.iter().flatten().next().map(|step| step.program)
    }

    pub(super) fn reads_current_texture(&self, unit: u8) -> bool {
        self.levels.iter().flatten().any(|step| {
            let is_read = self.pass(step).program.textures().iter().any(|slot| slot.unit == unit);
            is_read && step.frames.get(usize::from(unit)).is_none_or(Vec::is_empty)
        })
    }

    /// The level for an object so far away, which covers so many pixels.
    pub(super) fn level(&self, distance: f32, pixels: f32) -> usize {
        let by_pixels = self.material.lod_strategy == LodStrategy::PixelCount;
        let is_past = |&&value: &&f32| if by_pixels { pixels <= value } else { distance >= value };
        self.material.lod_values.iter().filter(is_past).count().min(self.levels.len() - 1)
    }
}

impl Step {
    fn new(
        technique: usize,
        number: usize,
        pass: &MaterialPass,
        owner: MaterialRef,
        uploads: &mut Uploads,
        renderer: &mut dyn Renderer,
    ) -> Result<Self, RenderError> {
        let (mut row, mut automatic) = (vec![0; pass.program.row_words() as usize], Vec::new());
        for (place, (stage, uniform)) in pass.program.uniforms().iter().enumerate() {
            let mut settings = pass.settings.iter().rev();
            let setting = settings.find(|it| it.name == uniform.name && it.stage.is_none_or(|only| only == *stage));
            match setting.map(|setting| &setting.value).or(uniform.default.as_ref()) {
                Some(UniformValue::Numbers(numbers)) => uniform.write_numbers(&mut row, numbers),
                Some(&UniformValue::Automatic(value)) => automatic.push((place, value, scope_of(value))),
                _ => {}
            }
        }
        let mut frames = Vec::new();
        for (unit, texture) in pass.units.iter().enumerate() {
            let is_read = pass.program.textures().iter().any(|slot| usize::from(slot.unit) == unit);
            let images = texture.frames.iter().filter(|_| is_read);
            let uploaded = images.map(|image| uploads.model_texture(owner, image, texture.sampling, renderer));
            frames.push(uploaded.collect::<Result<_, _>>()?);
        }
        let program = uploads.program(&Program::Shader(pass.program.clone()), renderer)?;
        Ok(Self { technique, number, program, row, automatic, frames })
    }
}

fn scope_of(value: Automatic) -> Scope {
    match value {
        Automatic::Matrix { chain: Chain::World | Chain::WorldView | Chain::WorldViewProjection, .. }
        | Automatic::WorldDualQuaternion
        | Automatic::Light(LightProperty::Distance, ..)
        | Automatic::Light(_, Space::Object, _)
        | Automatic::Vector(Vector::CameraPositionInObject | Vector::Tint | Vector::Region) => Scope::Object,
        Automatic::Light(..) => Scope::Lights,
        _ => Scope::Round,
    }
}
