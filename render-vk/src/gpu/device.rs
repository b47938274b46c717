//! The logical device, with its one queue and its allocator.

use std::ffi::CStr;
use std::sync::Arc;

use ash::{ext, img, khr, vk};
use gpu_allocator::AllocationSizes;
use gpu_allocator::vulkan::{Allocator, AllocatorCreateDesc};
use kulisse_resource::render::Compression;
use parking_lot::Mutex;

use super::{Adapter, Instance};
use crate::error::{Attempt, Result};

const MEGABYTE: u64 = 1 << 20;

pub(crate) struct Device {
    // Declared, and so dropped, before the device that its blocks belong to.
    pub(super) allocator: Mutex<Allocator>,
    pub raw: RawDevice,
    /// Used only through a `&mut` of the renderer, which is the synchronisation that Vulkan asks for.
    pub queue: vk::Queue,
    pub adapter: Adapter,
    debug_utils: Option<ext::debug_utils::Device>,
    pub instance: Arc<Instance>,
}

impl Device {
    pub(crate) fn new(instance: Arc<Instance>, adapter: Adapter) -> Result<Arc<Self>> {
        let mut subset = adapter.subset;
        let extensions = [
            instance.surface.is_some().then_some(khr::swapchain::NAME.as_ptr()),
            subset.is_some().then_some(khr::portability_subset::NAME.as_ptr()),
            adapter.info.capabilities.has(Compression::Pvrtc).then_some(img::format_pvrtc::NAME.as_ptr()),
        ];
        let extensions: Vec<_> = extensions.into_iter().flatten().collect();
        let queues =
            [vk::DeviceQueueCreateInfo::default().queue_family_index(adapter.queue_family).queue_priorities(&[1.0])];
        let mut core = vk::PhysicalDeviceVulkan13Features::default()
            .dynamic_rendering(true)
            .synchronization2(true)
            .shader_demote_to_helper_invocation(true)
            .shader_terminate_invocation(true);
        let mut info = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queues)
            .enabled_extension_names(&extensions)
            .enabled_features(&adapter.features)
            .push_next(&mut core);
        if let Some(subset) = &mut subset {
            info = info.push_next(subset);
        }
        // SAFETY: the adapter reported each extension and optional feature, and Vulkan 1.3 requires the others.
        let raw = RawDevice(unsafe { instance.raw.create_device(adapter.raw, &info, None) }.to("open the device")?);
        // SAFETY: this queue was just asked for.
        let queue = unsafe { raw.get_device_queue(adapter.queue_family, 0) };

        // Blocks start small and double, so that a small scene takes little and a large one few allocations.
        let allocation_sizes = AllocationSizes::new(4 * MEGABYTE, 4 * MEGABYTE)
            .with_max_device_memblock_size(128 * MEGABYTE)
            .with_max_host_memblock_size(32 * MEGABYTE);
        let allocator = Allocator::new(&AllocatorCreateDesc {
            instance: instance.raw.clone(),
            device: raw.clone(),
            physical_device: adapter.raw,
            debug_settings: Default::default(),
            buffer_device_address: false,
            allocation_sizes,
        });
        let allocator = Mutex::new(allocator.to("set up the device's memory")?);
        let debug_utils = instance.has_debug_utils.then(|| ext::debug_utils::Device::new(&instance.raw, &raw));
        Ok(Arc::new(Self { allocator, raw, queue, adapter, debug_utils, instance }))
    }

    pub(crate) fn limits(&self) -> &vk::PhysicalDeviceLimits {
        &self.adapter.properties.limits
    }

    pub(crate) fn allocated_bytes(&self) -> u64 {
        self.allocator.lock().generate_report().total_allocated_bytes
    }

    pub(crate) fn wait_idle(&self) -> Result<()> {
        // SAFETY: nothing else is using the queue; see `queue`.
        unsafe { self.raw.device_wait_idle() }.to("wait for the device")
    }

    /// Labels a freshly made object for debuggers and validation messages.
    pub(super) fn name(&self, object: impl vk::Handle, name: &CStr) {
        if let Some(api) = &self.debug_utils {
            let info = vk::DebugUtilsObjectNameInfoEXT::default().object_handle(object).object_name(name);
            // SAFETY: the object belongs to this device and is not shared yet. It works as well without a name.
            let _ = unsafe { api.set_debug_utils_object_name(&info) };
        }
    }
}

/// Destroys the device when dropped.
pub(crate) struct RawDevice(ash::Device);

impl std::ops::Deref for RawDevice {
    type Target = ash::Device;

    fn deref(&self) -> &ash::Device {
        &self.0
    }
}

impl Drop for RawDevice {
    fn drop(&mut self) {
        // SAFETY: every child holds an `Arc` of the `Device`, so all are gone, and so is the allocator.
        unsafe { self.0.destroy_device(None) };
    }
}
