//! A texture on the device, uploaded or drawn into. Between renderings, all are ready to be sampled.

use std::sync::Arc;

use ash::vk::{self, ImageUsageFlags as Usage};
use glam::UVec2;
use kulisse_resource::render::{Border, Sampler, TargetFormat, Texture, TextureKind};

use super::sampling::TextureSet;
use super::upload_plan::{Texels, UploadPlan};
use super::{Reading, Sampling, Uploads};
use crate::error::Result;
use crate::gpu::{Device, Image, ImageShape};
use crate::pipeline::{SetLayout, Unit, target_format};
use crate::{VulkanError, environment};

pub(crate) struct GpuTexture {
    set: TextureSet,
    pub image: Image,
    pub sampler: vk::Sampler,
    /// Only one that holds depth has it.
    pub comparing_sampler: Option<vk::Sampler>,
    /// See [`UploadPlan::premultiplied`].
    pub premultiplied: bool,
    pub texels: Texels,
    pub kind: TextureKind,
    /// Only the cube of an [environment] has it.
    pub prefiltered_levels: Option<u32>,
    /// Only one that can be drawn into has it.
    pub target_format: Option<TargetFormat>,
}

impl GpuTexture {
    pub(crate) fn unit(&self) -> Unit {
        (self.image.view(), self.sampler)
    }

    /// For the built-in programs.
    pub(crate) fn set(&self) -> vk::DescriptorSet {
        self.set.raw
    }
}

/// What it takes to make a texture.
pub(crate) struct TextureMaker<'a> {
    pub device: &'a Arc<Device>,
    pub uploads: &'a mut Uploads,
    pub sampling: &'a mut Sampling,
    pub layout: &'a SetLayout,
}

impl TextureMaker<'_> {
    pub(crate) fn upload(&mut self, source: &kulisse_resource::Image, texture: &Texture) -> Result<GpuTexture> {
        let adapter = &self.device.adapter;
        let plan = UploadPlan::new(&adapter.info.capabilities, source, texture)?;
        if plan.swizzles() && adapter.subset.is_some_and(|subset| subset.image_view_format_swizzle != vk::TRUE) {
            let cause = format!("the device cannot read a texture's channels as {:?}", texture.swizzle);
            return Err(VulkanError::Unsupported(cause));
        }
        let shape = ImageShape {
            levels: plan.levels.len() as u32,
            components: plan.components,
            form: plan.form,
            ..ImageShape::color(plan.format, UVec2::new(source.layout().width, source.layout().height))
        };
        let mut sampler = texture.sampler;
        // Vulkan leaves an opaque black border undefined under a swizzle, but one that sets alpha makes it opaque.
        if sampler.border == Border::Black && plan.components.a == vk::ComponentSwizzle::ONE {
            sampler.border = Border::Transparent;
        }
        let made = self.unfilled(shape, Usage::empty(), &sampler, Reading::Colors)?;
        self.uploads.image(&made.image, &plan)?;
        Ok(GpuTexture { premultiplied: plan.premultiplied, texels: plan.texels, kind: texture.kind, ..made })
    }

    pub(crate) fn environment(&mut self, prefiltered: &kulisse_resource::Image) -> Result<GpuTexture> {
        Ok(GpuTexture {
            prefiltered_levels: Some(prefiltered.layout().levels),
            ..self.upload(prefiltered, &environment::texture(TextureKind::Cube))?
        })
    }

    /// The size is one that the device can draw.
    pub(crate) fn target(&mut self, size: UVec2, format: TargetFormat, sampler: &Sampler) -> Result<GpuTexture> {
        let (vulkan, is_depth) = (target_format(self.device, format)?, format == TargetFormat::Depth);
        let made = if is_depth {
            let nearer = Reading::Comparisons(vk::CompareOp::LESS_OR_EQUAL);
            let comparing_sampler = Some(self.sampling.sampler(self.device, sampler, nearer)?);
            let (shape, usage) = (ImageShape::depth(vulkan, size), Usage::DEPTH_STENCIL_ATTACHMENT);
            GpuTexture { comparing_sampler, ..self.unfilled(shape, usage, sampler, Reading::Depths)? }
        } else {
            self.unfilled(ImageShape::color(vulkan, size), Usage::COLOR_ATTACHMENT, sampler, Reading::Colors)?
        };
        self.uploads.fill(&made.image, if is_depth { 1.0 } else { 0.0 });
        Ok(GpuTexture { target_format: Some(format), ..made })
    }

    fn unfilled(&mut self, shape: ImageShape, usage: Usage, sampler: &Sampler, reading: Reading) -> Result<GpuTexture> {
        let image = Image::new(self.device, c"texture", shape, usage | Usage::SAMPLED | Usage::TRANSFER_DST)?;
        let sampler = self.sampling.sampler(self.device, sampler, reading)?;
        let (set, kind) = (self.sampling.describe(self.layout, &image, sampler)?, TextureKind::Flat);
        let (premultiplied, prefiltered_levels, texels) = Default::default();
        Ok(GpuTexture {
            set,
            image,
            sampler,
            comparing_sampler: None,
            premultiplied,
            texels,
            kind,
            prefiltered_levels,
            target_format: None,
        })
    }
}
