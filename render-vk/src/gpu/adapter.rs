//! Asks a physical device what it can do, and holds that against the baseline.

use std::ffi::{CStr, FromBytesUntilNulError};

use ash::{img, khr, vk};
use kulisse_resource::render::Compression;

use super::{DeviceInfo, DeviceKind, Features, Instance, Offer, Version, device_info};
use crate::error::{Attempt, Result};
use crate::{Options, VulkanError};

const WORK: vk::QueueFlags =
    vk::QueueFlags::from_raw(vk::QueueFlags::GRAPHICS.as_raw() | vk::QueueFlags::COMPUTE.as_raw());

pub(crate) struct Adapter {
    pub raw: vk::PhysicalDevice,
    pub info: DeviceInfo,
    pub properties: vk::PhysicalDeviceProperties,
    pub driver: vk::DriverId,
    pub max_allocation: u64,
    /// What a device that is not fully conformant, such as MoltenVK's, does support.
    pub subset: Option<vk::PhysicalDevicePortabilitySubsetFeaturesKHR<'static>>,
    /// All that the logical device is created with, `subset` included.
    pub enabled: Features,
    /// Draws, computes and, if there is a window, presents.
    pub queue_family: u32,
    pub depth_format: vk::Format,
}

impl Adapter {
    pub(crate) fn choose(instance: &Instance, options: &Options) -> Result<Self> {
        let mut all = Self::all(instance, options)?;
        let index = device_info::choose(&all.iter().map(|adapter| &adapter.info).collect::<Vec<_>>(), &options.device)?;
        Ok(all.swap_remove(index))
    }

    pub(super) fn all(instance: &Instance, options: &Options) -> Result<Vec<Self>> {
        let describe = |raw| Self::new(instance, raw, None, options);
        // SAFETY: the instance is alive.
        match unsafe { instance.raw.enumerate_physical_devices() } {
            Ok(all) if all.is_empty() => Err(VulkanError::NoDriver),
            Err(vk::Result::ERROR_INITIALIZATION_FAILED) => Err(VulkanError::NoDriver),
            all => Ok(all.to("list the devices")?.into_iter().map(describe).collect()),
        }
    }

    /// A caller's device, as far as it has been `enabled`, with the family of the caller's queue.
    pub(crate) fn adopted(
        instance: &Instance,
        raw: vk::PhysicalDevice,
        queue_family: u32,
        enabled: &Features,
        options: &Options,
    ) -> Result<Self> {
        let adapter = Self::new(instance, raw, Some(enabled), options).usable()?;
        enabled.check_required()?;
        // SAFETY: the device came from this instance.
        let families = unsafe { instance.raw.get_physical_device_queue_family_properties(raw) };
        if !families.get(queue_family as usize).is_some_and(|family| family.queue_flags.contains(WORK)) {
            return Err(VulkanError::Unsupported(format!("the queue family {queue_family} cannot draw and compute")));
        }
        Ok(Self { queue_family, ..adapter })
    }

    pub(crate) fn usable(self) -> Result<Self> {
        match &self.info.unusable {
            Some(reason) => Err(VulkanError::Unsupported(format!("the device {} {reason}", self.info.name))),
            None => Ok(self),
        }
    }

    /// Without a list of what has been `enabled`, all that the device offers counts.
    pub(crate) fn new(
        instance: &Instance,
        raw: vk::PhysicalDevice,
        enabled: Option<&Features>,
        options: &Options,
    ) -> Self {
        // SAFETY: `raw` came from this instance.
        let properties = unsafe { instance.raw.get_physical_device_properties(raw) };
        // SAFETY: as above.
        let features = enabled.map_or_else(|| unsafe { instance.raw.get_physical_device_features(raw) }, |it| it.core);
        // SAFETY: as above.
        let extensions = unsafe { instance.raw.enumerate_device_extension_properties(raw) }.unwrap_or_default();
        let has = |name| extensions.iter().any(|extension| extension.extension_name_as_c_str() == Ok(name));
        let version = properties.api_version;

        let (driver, max_allocation) = driver_and_max_allocation(instance, raw, version);
        let subset = (version >= vk::API_VERSION_1_3 && has(khr::portability_subset::NAME)).then(|| {
            enabled.map_or_else(|| portability_subset(instance, raw), |it| it.portability.unwrap_or_default())
        });

        let (queue_family, depth_format) = (queue_family(instance, raw), depth_format(instance, raw));
        let unusable = if version < vk::API_VERSION_1_3 {
            Some("lacks Vulkan 1.3")
        } else if properties.limits.max_per_stage_descriptor_storage_buffers < 6 {
            Some("gives a shader fewer than six storage buffers")
        } else if instance.surface.is_some() && (queue_family.is_none() || !has(khr::swapchain::NAME)) {
            Some("cannot draw into this window")
        } else {
            queue_family.is_none().then_some("cannot draw")
        };

        let pvrtc = img::format_pvrtc::NAME;
        let has_pvrtc = has(pvrtc) && enabled.is_none_or(|enabled| enabled.extensions.contains(&pvrtc));
        let offer = Offer { properties, features, has_pvrtc };
        let info = DeviceInfo {
            name: text(properties.device_name_as_c_str()),
            kind: kind(properties.device_type),
            driver: [text(driver.driver_name_as_c_str()), text(driver.driver_info_as_c_str())].join(" ").trim().into(),
            api_version: Version {
                major: vk::api_version_major(version),
                minor: vk::api_version_minor(version),
                patch: vk::api_version_patch(version),
            },
            unusable: unusable.map(Into::into),
            capabilities: offer.capabilities(options),
            sample_counts: sample_counts(instance, raw, &properties.limits, depth_format),
        };
        let wanted = || {
            let extensions = [
                instance.surface.is_some().then_some(khr::swapchain::NAME),
                subset.is_some().then_some(khr::portability_subset::NAME),
                info.capabilities.has(Compression::Pvrtc).then_some(pvrtc),
            ];
            // Vulkan 1.3 promises these.
            let vulkan_1_3 = Features::required().vulkan_1_3.shader_demote_to_helper_invocation(true);
            let vulkan_1_3 = vulkan_1_3.shader_terminate_invocation(true).robust_image_access(true);
            let extensions = extensions.into_iter().flatten().collect();
            Features { core: offer.enabled_features(), vulkan_1_3, portability: subset, extensions }
        };
        Self {
            raw,
            enabled: enabled.map_or_else(wanted, Features::clone),
            info,
            properties,
            driver: driver.driver_id,
            max_allocation,
            subset,
            queue_family: queue_family.unwrap_or_default(),
            depth_format,
        }
    }
}

/// A device below Vulkan 1.2 gives the defaults.
fn driver_and_max_allocation(
    instance: &Instance,
    device: vk::PhysicalDevice,
    version: u32,
) -> (vk::PhysicalDeviceDriverProperties<'static>, u64) {
    let mut driver = vk::PhysicalDeviceDriverProperties::default();
    let mut memory = vk::PhysicalDeviceMaintenance3Properties::default();
    if version >= vk::API_VERSION_1_2 {
        let mut all = vk::PhysicalDeviceProperties2::default().push_next(&mut driver).push_next(&mut memory);
        // SAFETY: both chained structures are core in the device's version.
        unsafe { instance.raw.get_physical_device_properties2(device, &mut all) };
    }
    (driver, memory.max_memory_allocation_size)
}

/// For a device that has `VK_KHR_portability_subset`.
fn portability_subset(
    instance: &Instance,
    device: vk::PhysicalDevice,
) -> vk::PhysicalDevicePortabilitySubsetFeaturesKHR<'static> {
    let mut subset = vk::PhysicalDevicePortabilitySubsetFeaturesKHR::default();
    let mut all = vk::PhysicalDeviceFeatures2::default().push_next(&mut subset);
    // SAFETY: the device has the extension of the chained structure.
    unsafe { instance.raw.get_physical_device_features2(device, &mut all) };
    subset
}

fn kind(device_type: vk::PhysicalDeviceType) -> DeviceKind {
    match device_type {
        vk::PhysicalDeviceType::DISCRETE_GPU => DeviceKind::Discrete,
        vk::PhysicalDeviceType::INTEGRATED_GPU => DeviceKind::Integrated,
        vk::PhysicalDeviceType::CPU => DeviceKind::Cpu,
        _ => DeviceKind::Other,
    }
}

fn text(name: Result<&CStr, FromBytesUntilNulError>) -> String {
    name.unwrap_or_default().to_string_lossy().into_owned()
}

fn queue_family(instance: &Instance, device: vk::PhysicalDevice) -> Option<u32> {
    let presents = |family| {
        instance.surface.as_ref().is_none_or(|surface| {
            // SAFETY: the device and the surface share an instance, and the family is one of the device's.
            unsafe { surface.api.get_physical_device_surface_support(device, family, surface.raw) == Ok(true) }
        })
    };
    // SAFETY: the device came from this instance.
    let families = unsafe { instance.raw.get_physical_device_queue_family_properties(device) };
    (0..families.len() as u32).find(|&family| families[family as usize].queue_flags.contains(WORK) && presents(family))
}

/// Vulkan promises one of the two.
fn depth_format(instance: &Instance, device: vk::PhysicalDevice) -> vk::Format {
    // SAFETY: the device came from this instance.
    let float = unsafe { instance.raw.get_physical_device_format_properties(device, vk::Format::D32_SFLOAT) };
    if float.optimal_tiling_features.contains(vk::FormatFeatureFlags::DEPTH_STENCIL_ATTACHMENT) {
        vk::Format::D32_SFLOAT
    } else {
        vk::Format::X8_D24_UNORM_PACK32
    }
}

/// Those that suit every image of a frame: the canvas, its depth, and the floats of HDR.
fn sample_counts(
    instance: &Instance,
    device: vk::PhysicalDevice,
    limits: &vk::PhysicalDeviceLimits,
    depth_format: vk::Format,
) -> Vec<u32> {
    use vk::ImageUsageFlags as Usage;
    let counts = |(format, usage)| {
        let (kind, tiling, flags) = (vk::ImageType::TYPE_2D, vk::ImageTiling::OPTIMAL, vk::ImageCreateFlags::empty());
        // SAFETY: the device came from this instance.
        unsafe { instance.raw.get_physical_device_image_format_properties(device, format, kind, tiling, usage, flags) }
            .map_or(vk::SampleCountFlags::TYPE_1, |most| most.sample_counts)
    };
    let images = [
        (vk::Format::R8G8B8A8_UNORM, Usage::COLOR_ATTACHMENT),
        (vk::Format::B8G8R8A8_UNORM, Usage::COLOR_ATTACHMENT),
        (vk::Format::R16G16B16A16_SFLOAT, Usage::COLOR_ATTACHMENT | Usage::SAMPLED),
        (depth_format, Usage::DEPTH_STENCIL_ATTACHMENT),
    ];
    let drawable = limits.framebuffer_color_sample_counts & limits.framebuffer_depth_sample_counts;
    let all = images.into_iter().map(counts).fold(drawable, |all, one| all & one);
    [1, 2, 4, 8, 16, 32, 64].into_iter().filter(|count| all.as_raw() & count != 0).collect()
}
