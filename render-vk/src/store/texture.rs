//! A texture on the device.

use std::sync::Arc;

use ash::vk;
use glam::UVec2;
use kulisse_resource::render::{Texture, TextureKind};

use super::sampling::TextureSet;
use super::upload_plan::UploadPlan;
use super::{Sampling, Uploads};
use crate::VulkanError;
use crate::error::Result;
use crate::gpu::{Device, Image, ImageShape};
use crate::pipeline::SetLayout;

pub(crate) struct GpuTexture {
    set: TextureSet,
    _image: Image,
    /// See [`UploadPlan::premultiplied`].
    pub premultiplied: bool,
    pub kind: TextureKind,
}

impl GpuTexture {
    pub(crate) fn new(
        device: &Arc<Device>,
        uploads: &mut Uploads,
        sampling: &mut Sampling,
        layout: &SetLayout,
        source: &kulisse_resource::Image,
        texture: &Texture,
    ) -> Result<Self> {
        let plan = UploadPlan::new(&device.adapter.info.capabilities, source, texture)?;
        if plan.swizzles() && device.adapter.subset.is_some_and(|subset| subset.image_view_format_swizzle != vk::TRUE) {
            let cause = format!("the device cannot read a texture's channels as {:?}", texture.swizzle);
            return Err(VulkanError::Unsupported(cause));
        }
        let shape = ImageShape {
            levels: plan.levels.len() as u32,
            components: plan.components,
            is_cube: texture.kind == TextureKind::Cube,
            ..ImageShape::color(plan.format, UVec2::new(source.layout().width, source.layout().height))
        };
        let usage = vk::ImageUsageFlags::SAMPLED | vk::ImageUsageFlags::TRANSFER_DST;
        let image = Image::new(device, c"texture", shape, usage)?;
        let set = sampling.describe(device, layout, &image, &texture.sampler)?;
        uploads.image(&image, &plan)?;
        Ok(Self { set, _image: image, premultiplied: plan.premultiplied, kind: texture.kind })
    }

    pub(crate) fn set(&self) -> vk::DescriptorSet {
        self.set.raw
    }
}
