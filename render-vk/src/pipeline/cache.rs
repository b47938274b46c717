//! The driver's compiled pipelines, kept on disk between runs.
//!
//! Drivers trust what they are given, so they get nothing that is damaged or another device's.

use std::path::PathBuf;
use std::sync::Arc;

use ash::vk;

use crate::error::{Attempt, Result};
use crate::gpu::{Device, Owned};
use crate::{CacheLocation, cache_file};

pub(super) struct PipelineCache {
    cache: Owned<vk::PipelineCache>,
    file: Option<PathBuf>,
    stored_bytes: usize,
}

impl PipelineCache {
    pub(super) fn open(device: &Arc<Device>, location: &CacheLocation) -> Result<Self> {
        let (properties, driver) = (&device.adapter.properties, device.adapter.driver.as_raw());
        let name = format!("pipelines-{:04x}-{:04x}-{driver}.bin", properties.vendor_id, properties.device_id);
        let file = location.folder().map(|folder| folder.join(name));
        let contents = file.as_deref().and_then(cache_file::read).unwrap_or_default();
        let data = verified(&contents, properties).unwrap_or_default();

        let create = |data| {
            let info = vk::PipelineCacheCreateInfo::default().initial_data(data);
            // SAFETY: the data are empty, or exactly what this driver gave out for this device.
            unsafe { device.raw.create_pipeline_cache(&info, None) }.map(|raw| (raw, data.len()))
        };
        let (raw, stored_bytes) = create(data).or_else(|_| create(&[])).to("create a pipeline cache")?;
        Ok(Self { cache: Owned::new(device, raw, c"pipeline cache"), file, stored_bytes })
    }

    pub(super) fn raw(&self) -> vk::PipelineCache {
        self.cache.raw()
    }
}

impl Drop for PipelineCache {
    fn drop(&mut self) {
        if let Some(file) = &self.file
            // SAFETY: the cache is this device's, and is destroyed only after this.
            && let Ok(data) = unsafe { self.cache.device().raw.get_pipeline_cache_data(self.raw()) }
            && data.len() > self.stored_bytes
        {
            cache_file::write(file, &data);
        }
    }
}

/// The data, if their header names this device and driver.
fn verified<'a>(data: &'a [u8], device: &vk::PhysicalDeviceProperties) -> Option<&'a [u8]> {
    let (length, version) = (32, 1);
    let numbers = [length, version, device.vendor_id, device.device_id].map(u32::to_le_bytes);
    let header = [numbers.as_flattened(), &device.pipeline_cache_uuid].concat();
    data.starts_with(&header).then_some(data)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn data_of_another_device_or_driver_version_are_not_used() {
        let device = vk::PhysicalDeviceProperties::default().vendor_id(5).device_id(6).pipeline_cache_uuid([7; 16]);
        let data = [&[32, 0, 0, 0, 1, 0, 0, 0, 5, 0, 0, 0, 6, 0, 0, 0][..], &[7; 16], b"pipelines"].concat();

        assert_eq!(verified(&data, &device), Some(&data[..]));
        assert_eq!(verified(&data, &device.device_id(9)), None);
        assert_eq!(verified(&data, &device.pipeline_cache_uuid([8; 16])), None);
    }
}
