//! What a driver reports, in the terms that content cares about.

use ash::vk;
use kulisse_resource::conditions::GpuFamily;
use kulisse_resource::render::{Capabilities, Compression};

use crate::Options;

pub(crate) struct Offer {
    pub properties: vk::PhysicalDeviceProperties,
    pub features: vk::PhysicalDeviceFeatures,
    /// Whether it has `VK_IMG_format_pvrtc`.
    pub has_pvrtc: bool,
}

impl Offer {
    pub(crate) fn capabilities(&self, options: &Options) -> Capabilities {
        let Self { properties: vk::PhysicalDeviceProperties { limits, .. }, features, has_pvrtc } = self;
        let mut capabilities = Capabilities::default()
            .with(Compression::Bc, features.texture_compression_bc == vk::TRUE)
            .with(Compression::Etc2, features.texture_compression_etc2 == vk::TRUE)
            .with(Compression::Astc, features.texture_compression_astc_ldr == vk::TRUE)
            .with(Compression::Pvrtc, *has_pvrtc);
        capabilities.family = self.family();
        capabilities.max_texture_side = limits.max_image_dimension2_d;
        capabilities.max_anisotropy =
            if features.sampler_anisotropy == vk::TRUE { limits.max_sampler_anisotropy } else { 1.0 };
        capabilities.is_software = self.properties.device_type == vk::PhysicalDeviceType::CPU;
        options.without.iter().fold(capabilities, |capabilities, &family| capabilities.with(family, false))
    }

    /// The optional features that we use and the device has.
    pub(crate) fn enabled_features(&self) -> vk::PhysicalDeviceFeatures {
        vk::PhysicalDeviceFeatures {
            // Content's shaders index their arrays freely.
            robust_buffer_access: self.features.robust_buffer_access,
            fill_mode_non_solid: self.features.fill_mode_non_solid,
            independent_blend: self.features.independent_blend,
            large_points: self.features.large_points,
            sample_rate_shading: self.features.sample_rate_shading,
            shader_clip_distance: self.features.shader_clip_distance,
            shader_cull_distance: self.features.shader_cull_distance,
            shader_image_gather_extended: self.features.shader_image_gather_extended,
            full_draw_index_uint32: self.features.full_draw_index_uint32,
            sampler_anisotropy: self.features.sampler_anisotropy,
            texture_compression_bc: self.features.texture_compression_bc,
            texture_compression_etc2: self.features.texture_compression_etc2,
            texture_compression_astc_ldr: self.features.texture_compression_astc_ldr,
            ..Default::default()
        }
    }

    /// By the vendor's PCI id.
    fn family(&self) -> GpuFamily {
        match self.properties.vendor_id {
            0x1002 => GpuFamily::Radeon,
            0x1010 => GpuFamily::PowerVr,
            0x106B => GpuFamily::Apple,
            0x10DE if self.properties.device_type == vk::PhysicalDeviceType::INTEGRATED_GPU => GpuFamily::Tegra,
            0x10DE => GpuFamily::GeForce,
            0x5143 => GpuFamily::Adreno,
            _ => GpuFamily::Generic,
        }
    }
}
