//! The texture units of a shader, with white for those that have nothing that it can read.

use std::sync::Arc;

use ash::vk;
use glam::UVec2;
use kulisse_resource::render::{Sampler, TEXTURE_UNITS, TextureKind};
use kulisse_resource::shader::TextureSlot;

use super::BOTH_STAGES;
use crate::error::Result;
use crate::gpu::{Device, Form, Image, ImageShape};
use crate::pipeline::{SetLayout, Unit, UnitSets};
use crate::store::{GpuTexture, Reading, Sampling, Uploads};

/// A single texel that is 1 in all channels.
struct White {
    form: Form,
    compares: bool,
    image: Image,
    sampler: vk::Sampler,
}

pub(crate) struct Units {
    pub(super) layout: SetLayout,
    sets: UnitSets<TEXTURE_UNITS>,
    whites: Vec<White>,
    device: Arc<Device>,
}

impl Units {
    pub(super) fn new(device: &Arc<Device>) -> Result<Self> {
        let bindings = [(vk::DescriptorType::COMBINED_IMAGE_SAMPLER, BOTH_STAGES); TEXTURE_UNITS];
        let layout = SetLayout::new(device, c"texture units", &bindings)?;
        Ok(Self { layout, sets: UnitSets::default(), whites: Vec::new(), device: device.clone() })
    }

    pub(super) fn begin(&mut self, slot: usize) {
        self.sets.begin(slot);
    }

    /// A set in which each slot finds what it expects; `None` if there are no slots.
    pub(crate) fn set_for<'a>(
        &mut self,
        slots: &[TextureSlot],
        texture_in: impl Fn(usize) -> Option<&'a GpuTexture>,
        sampling: &mut Sampling,
        uploads: &mut Uploads,
    ) -> Result<Option<vk::DescriptorSet>> {
        let mut units = [None; TEXTURE_UNITS];
        for slot in slots {
            let found = texture_in(slot.unit.into()).and_then(|texture| read_by(slot, texture));
            units[usize::from(slot.unit)] = Some(found.map_or_else(|| self.white(slot, sampling, uploads), Ok)?);
        }
        self.sets.combined(&self.layout, units)
    }

    fn white(&mut self, slot: &TextureSlot, sampling: &mut Sampling, uploads: &mut Uploads) -> Result<Unit> {
        let (form, compares) = (form_of(slot.kind), slot.compares);
        if let Some(white) = self.whites.iter().find(|white| (white.form, white.compares) == (form, compares)) {
            return Ok((white.image.view(), white.sampler));
        }
        let (shape, reading) = if compares {
            (ImageShape::depth(vk::Format::D16_UNORM, UVec2::ONE), Reading::Comparisons(vk::CompareOp::ALWAYS))
        } else {
            (ImageShape::color(vk::Format::R8G8B8A8_UNORM, UVec2::ONE), Reading::Colors)
        };
        let usage = vk::ImageUsageFlags::SAMPLED | vk::ImageUsageFlags::TRANSFER_DST;
        let image = Image::new(&self.device, c"white", ImageShape { form, ..shape }, usage)?;
        let sampler = sampling.sampler(&self.device, &Sampler::default(), reading)?;
        uploads.fill(&image, 1.0);
        let white = self.whites.push_mut(White { form, compares, image, sampler });
        Ok((white.image.view(), sampler))
    }
}

/// How a slot reads a texture, if it can.
fn read_by(slot: &TextureSlot, texture: &GpuTexture) -> Option<Unit> {
    let sampler = if slot.compares { texture.comparing_sampler? } else { texture.sampler };
    (form_of(slot.kind) == form_of(texture.kind)).then_some((texture.image.view(), sampler))
}

/// The smallest of a kind.
fn form_of(kind: TextureKind) -> Form {
    match kind {
        TextureKind::Cube => Form::Cube,
        TextureKind::Volume => Form::Volume { slices: 1 },
        TextureKind::Array => Form::Array { layers: 1 },
        _ => Form::Flat,
    }
}
