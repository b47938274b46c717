//! The logical device, with its one queue and its allocator.

use std::ffi::{CStr, CString};
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use ash::{ext, vk};
use gpu_allocator::AllocationSizes;
use gpu_allocator::vulkan::{Allocator, AllocatorCreateDesc};
use parking_lot::Mutex;

use super::{Adapter, Instance};
use crate::error::{Attempt, Result};

const MEGABYTE: u64 = 1 << 20;

pub(crate) struct Device {
    // Declared, and so dropped, before the device that its blocks belong to.
    pub(super) allocator: Mutex<Allocator>,
    pub(super) allocated_bytes: AtomicU64,
    pub raw: RawDevice,
    /// Used only through a `&mut` of the renderer, which is the synchronisation that Vulkan asks for.
    pub queue: vk::Queue,
    pub adapter: Adapter,
    pub debug_utils: Option<ext::debug_utils::Device>,
    pub instance: Arc<Instance>,
}

impl Device {
    pub(crate) fn new(instance: Arc<Instance>, adapter: Adapter) -> Result<Arc<Self>> {
        let queues =
            [vk::DeviceQueueCreateInfo::default().queue_family_index(adapter.queue_family).queue_priorities(&[1.0])];
        // SAFETY: the adapter reported each extension and optional feature, and Vulkan 1.3 requires the others.
        let raw =
            unsafe { adapter.enabled.create_device(&instance.raw, adapter.raw, &queues) }.to("open the device")?;
        // SAFETY: this queue was just asked for.
        let queue = unsafe { raw.get_device_queue(adapter.queue_family, 0) };
        let device = Self::around(instance, adapter, raw, queue)?;
        device.name(queue, c"queue");
        Ok(device)
    }

    /// Takes `raw` over if the instance is our own. Otherwise it must outlive what is returned.
    pub(crate) fn around(
        instance: Arc<Instance>,
        adapter: Adapter,
        raw: ash::Device,
        queue: vk::Queue,
    ) -> Result<Arc<Self>> {
        let raw = RawDevice { raw, is_own: instance.is_own() };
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
        let (allocator, allocated_bytes) = (Mutex::new(allocator.to("set up the device's memory")?), AtomicU64::new(0));
        let debug_utils = instance.has_debug_utils.then(|| ext::debug_utils::Device::new(&instance.raw, &raw));
        Ok(Arc::new(Self { allocator, allocated_bytes, raw, queue, adapter, debug_utils, instance }))
    }

    pub(crate) fn limits(&self) -> &vk::PhysicalDeviceLimits {
        &self.adapter.properties.limits
    }

    /// Of all buffers and images.
    pub(crate) fn allocated_bytes(&self) -> u64 {
        self.allocated_bytes.load(Ordering::Relaxed)
    }

    /// Of the blocks in which they lie.
    pub(crate) fn reserved_bytes(&self) -> u64 {
        self.allocator.lock().capacity()
    }

    /// Only a window needs this, since no fence tells when presenting is over; and so only our own device gets it.
    pub(crate) fn wait_for_presentation(&self) -> Result<()> {
        if self.instance.surface.is_none() {
            return Ok(());
        }
        // SAFETY: nothing else is using the queue; see `queue`.
        unsafe { self.raw.device_wait_idle() }.to("wait for the device")
    }

    /// Labels one of our objects for debuggers and validation messages.
    pub(crate) fn name(&self, object: impl vk::Handle, name: &CStr) {
        if let Some(api) = &self.debug_utils {
            let info = vk::DebugUtilsObjectNameInfoEXT::default().object_handle(object).object_name(name);
            // SAFETY: the object belongs to this device, and no other thread has it. It works as well without a name.
            let _ = unsafe { api.set_debug_utils_object_name(&info) };
        }
    }

    /// The same with a name that is put together only if anything can show it.
    pub(crate) fn name_as(&self, object: impl vk::Handle, name: fmt::Arguments<'_>) {
        if self.debug_utils.is_some() {
            self.name(object, &CString::new(name.to_string()).unwrap_or_default());
        }
    }
}

/// Destroys the device when dropped, unless it is a caller's.
pub(crate) struct RawDevice {
    raw: ash::Device,
    is_own: bool,
}

impl std::ops::Deref for RawDevice {
    type Target = ash::Device;

    fn deref(&self) -> &ash::Device {
        &self.raw
    }
}

impl Drop for RawDevice {
    fn drop(&mut self) {
        if self.is_own {
            // SAFETY: every child holds an `Arc` of the `Device`, so all are gone, and so is the allocator.
            unsafe { self.raw.destroy_device(None) };
        }
    }
}
