//! Describes the machine's devices, and chooses among them.

use std::fmt;

use kulisse_resource::render::Capabilities;

use super::{Adapter, Instance};
use crate::error::Result;
use crate::{DeviceChoice, Options, VulkanError};

/// Lists the devices in the order of [`DeviceChoice::Index`], with the options' masks applied.
///
/// The list is never empty: a machine without devices gives [`VulkanError::NoDriver`].
pub fn devices(options: &Options) -> Result<Vec<DeviceInfo>, VulkanError> {
    let instance = Instance::new(options.validation.clone(), None)?;
    Ok(Adapter::all(&instance, options)?.into_iter().map(|adapter| adapter.info).collect())
}

/// The device that an offscreen renderer would draw with, so that content can be loaded for it beforehand.
pub fn chosen_device(options: &Options) -> Result<DeviceInfo, VulkanError> {
    Ok(Adapter::choose(&*Instance::new(options.validation.clone(), None)?, options)?.info)
}

/// A device that Vulkan offers.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DeviceInfo {
    /// Its name.
    pub name: String,
    /// What it is.
    pub kind: DeviceKind,
    /// The name and version of its driver.
    pub driver: String,
    /// The highest version of Vulkan that it supports.
    pub api_version: Version,
    /// Why it cannot be used; `None` if it can.
    pub unusable: Option<String>,
    /// What it can do.
    pub capabilities: Capabilities,
    /// The values of [`Options::samples`] that it supports, ascending.
    pub sample_counts: Vec<u32>,
}

impl DeviceInfo {
    /// The count that a renderer takes when it is asked for `wanted` samples.
    ///
    /// That is the nearest by ratio, and of two that are as near the higher, since who asks for 2 wants smooth edges.
    pub fn nearest_samples(&self, wanted: u32) -> u32 {
        let ratio = |count: u32| f64::from(wanted.max(count)) / f64::from(wanted.clamp(1, count.max(1)));
        self.sample_counts.iter().rev().copied().min_by(|&one, &other| ratio(one).total_cmp(&ratio(other))).unwrap_or(1)
    }
}

/// The kinds of device, the most wanted first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum DeviceKind {
    /// A GPU with memory of its own.
    Discrete,
    /// A GPU that shares the processor's memory.
    Integrated,
    /// A virtual GPU, or something unknown.
    Other,
    /// A software rasteriser.
    Cpu,
}

impl fmt::Display for DeviceKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Discrete => "discrete GPU",
            Self::Integrated => "integrated GPU",
            Self::Other => "other",
            Self::Cpu => "CPU",
        })
    }
}

/// A version of Vulkan, displayed as `1.3.230`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(clippy::exhaustive_structs, reason = "Vulkan fixes its parts")]
pub struct Version {
    /// The first number.
    pub major: u32,
    /// The second number.
    pub minor: u32,
    /// The revision of the specification.
    pub patch: u32,
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.{}", self.major, self.minor, self.patch)
    }
}

/// The place of the usable device that `choice` means.
pub(super) fn choose(devices: &[&DeviceInfo], choice: &DeviceChoice) -> Result<usize> {
    let is_meant = |index: usize, device: &DeviceInfo| match choice {
        DeviceChoice::Best => true,
        DeviceChoice::Index(wanted) => index == *wanted,
        DeviceChoice::Name(part) => device.name.to_lowercase().contains(&part.to_lowercase()),
    };
    let candidates = devices.iter().enumerate().filter(|(i, device)| device.unusable.is_none() && is_meant(*i, device));
    candidates.min_by_key(|(_, device)| device.kind).map(|(index, _)| index).ok_or_else(|| {
        let describe = |(index, device): (usize, &&DeviceInfo)| match &device.unusable {
            Some(reason) => format!("{index}: {}, which {reason}", device.name),
            None => format!("{index}: {}", device.name),
        };
        let list = devices.iter().enumerate().map(describe).collect::<Vec<_>>().join("; ");
        let missing = |what| VulkanError::DeviceChoice(format!("no usable Vulkan device has {what} (found {list})"));
        match choice {
            DeviceChoice::Best => VulkanError::NoUsableDevice(list),
            DeviceChoice::Index(index) => missing(format!("the index {index}")),
            DeviceChoice::Name(part) => missing(format!("`{part}` in its name")),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn device(name: &str, kind: DeviceKind, unusable: Option<&str>) -> DeviceInfo {
        DeviceInfo {
            name: name.into(),
            kind,
            driver: String::new(),
            api_version: Version { major: 1, minor: 3, patch: 0 },
            unusable: unusable.map(Into::into),
            capabilities: Capabilities::default(),
            sample_counts: vec![1],
        }
    }

    #[test]
    fn the_best_usable_device_is_chosen_unless_another_is_named() {
        let soft = device("Soft", DeviceKind::Cpu, None);
        let old = device("Old", DeviceKind::Discrete, Some("lacks Vulkan 1.3"));
        let chip = device("Chip", DeviceKind::Integrated, None);
        let card = device("Card", DeviceKind::Discrete, None);
        let all = [&soft, &old, &chip, &card];

        assert_eq!(choose(&all, &DeviceChoice::Best).unwrap(), 3);
        assert_eq!(choose(&all[..3], &DeviceChoice::Best).unwrap(), 2);
        assert_eq!(choose(&all, &DeviceChoice::Index(0)).unwrap(), 0);
        assert_eq!(choose(&all, &DeviceChoice::Name("HIP".into())).unwrap(), 2);
        assert_eq!(
            choose(&all[..2], &DeviceChoice::Index(1)).unwrap_err().to_string(),
            "no usable Vulkan device has the index 1 (found 0: Soft; 1: Old, which lacks Vulkan 1.3)"
        );
        assert!(matches!(choose(&[&old], &DeviceChoice::Best), Err(VulkanError::NoUsableDevice(_))));
    }
}
