//! Asks a physical device what it can do, and holds that against the baseline.

use std::ffi::{CStr, FromBytesUntilNulError};

use ash::{img, khr, vk};

use super::{DeviceInfo, DeviceKind, Instance, Offer, Version, device_info};
use crate::error::{Attempt, Result};
use crate::{Options, VulkanError};

pub(crate) struct Adapter {
    pub raw: vk::PhysicalDevice,
    pub info: DeviceInfo,
    pub properties: vk::PhysicalDeviceProperties,
    pub driver: vk::DriverId,
    pub max_allocation: u64,
    /// The optional features that we use and the device has.
    pub features: vk::PhysicalDeviceFeatures,
    /// What a device that is not fully conformant, such as MoltenVK's, does support.
    pub subset: Option<vk::PhysicalDevicePortabilitySubsetFeaturesKHR<'static>>,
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
        // SAFETY: the instance is alive.
        match unsafe { instance.raw.enumerate_physical_devices() } {
            Ok(all) if all.is_empty() => Err(VulkanError::NoDriver),
            Err(vk::Result::ERROR_INITIALIZATION_FAILED) => Err(VulkanError::NoDriver),
            all => Ok(all.to("list the devices")?.into_iter().map(|raw| Self::new(instance, raw, options)).collect()),
        }
    }

    fn new(instance: &Instance, raw: vk::PhysicalDevice, options: &Options) -> Self {
        // SAFETY: `raw` came from this instance.
        let properties = unsafe { instance.raw.get_physical_device_properties(raw) };
        // SAFETY: as above.
        let features = unsafe { instance.raw.get_physical_device_features(raw) };
        // SAFETY: as above.
        let extensions = unsafe { instance.raw.enumerate_device_extension_properties(raw) }.unwrap_or_default();
        let has = |name| extensions.iter().any(|extension| extension.extension_name_as_c_str() == Ok(name));
        let version = properties.api_version;

        let mut driver = vk::PhysicalDeviceDriverProperties::default();
        let mut memory = vk::PhysicalDeviceMaintenance3Properties::default();
        if version >= vk::API_VERSION_1_2 {
            let mut all = vk::PhysicalDeviceProperties2::default().push_next(&mut driver).push_next(&mut memory);
            // SAFETY: both chained structures are core in the device's version.
            unsafe { instance.raw.get_physical_device_properties2(raw, &mut all) };
        }
        let subset = (version >= vk::API_VERSION_1_3 && has(khr::portability_subset::NAME)).then(|| {
            let mut subset = vk::PhysicalDevicePortabilitySubsetFeaturesKHR::default();
            let mut all = vk::PhysicalDeviceFeatures2::default().push_next(&mut subset);
            // SAFETY: the device has the extension of the chained structure.
            unsafe { instance.raw.get_physical_device_features2(raw, &mut all) };
            subset
        });

        let queue_family = queue_family(instance, raw);
        let unusable = if version < vk::API_VERSION_1_3 {
            Some("lacks Vulkan 1.3")
        } else if properties.limits.max_per_stage_descriptor_storage_buffers < 6 {
            Some("gives a shader fewer than six storage buffers")
        } else if instance.surface.is_some() && (queue_family.is_none() || !has(khr::swapchain::NAME)) {
            Some("cannot draw into this window")
        } else {
            queue_family.is_none().then_some("cannot draw")
        };

        let offer = Offer { properties, features, has_pvrtc: has(img::format_pvrtc::NAME) };
        let info = DeviceInfo {
            name: text(properties.device_name_as_c_str()),
            kind: match properties.device_type {
                vk::PhysicalDeviceType::DISCRETE_GPU => DeviceKind::Discrete,
                vk::PhysicalDeviceType::INTEGRATED_GPU => DeviceKind::Integrated,
                vk::PhysicalDeviceType::CPU => DeviceKind::Cpu,
                _ => DeviceKind::Other,
            },
            driver: [text(driver.driver_name_as_c_str()), text(driver.driver_info_as_c_str())].join(" ").trim().into(),
            api_version: Version {
                major: vk::api_version_major(version),
                minor: vk::api_version_minor(version),
                patch: vk::api_version_patch(version),
            },
            unusable: unusable.map(Into::into),
            capabilities: offer.capabilities(options),
        };
        Self {
            raw,
            info,
            properties,
            driver: driver.driver_id,
            max_allocation: memory.max_memory_allocation_size,
            features: offer.enabled_features(),
            subset,
            queue_family: queue_family.unwrap_or_default(),
            depth_format: depth_format(instance, raw),
        }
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
    let work = vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE;
    (0..families.len() as u32).find(|&family| families[family as usize].queue_flags.contains(work) && presents(family))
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
