//! One owner for all the kinds of Vulkan object that need nothing but a call to destroy them.

use std::ffi::CStr;
use std::sync::Arc;

use ash::vk;

use super::Device;

pub(crate) trait Object: vk::Handle + Copy {
    /// # Safety
    ///
    /// The object came from `device`, no unfinished submission uses it, and it is not used again.
    unsafe fn destroy(self, device: &ash::Device);
}

macro_rules! objects {
    ($($kind:ident => $destroy:ident,)*) => {$(
        impl Object for vk::$kind {
            unsafe fn destroy(self, device: &ash::Device) {
                // SAFETY: the caller promises all that the call needs.
                unsafe { device.$destroy(self, None) }
            }
        }
    )*};
}

objects! {
    Buffer => destroy_buffer,
    BufferView => destroy_buffer_view,
    CommandPool => destroy_command_pool,
    DescriptorPool => destroy_descriptor_pool,
    DescriptorSetLayout => destroy_descriptor_set_layout,
    Fence => destroy_fence,
    Image => destroy_image,
    ImageView => destroy_image_view,
    Pipeline => destroy_pipeline,
    PipelineCache => destroy_pipeline_cache,
    PipelineLayout => destroy_pipeline_layout,
    QueryPool => destroy_query_pool,
    Sampler => destroy_sampler,
    Semaphore => destroy_semaphore,
    ShaderModule => destroy_shader_module,
}

/// Keeps its device alive, and destroys its object when dropped.
pub(crate) struct Owned<T: Object> {
    raw: T,
    device: Arc<Device>,
}

impl<T: Object> Owned<T> {
    /// Takes over an object that `device` has just made.
    pub(crate) fn new(device: &Arc<Device>, raw: T, name: &CStr) -> Self {
        device.name(raw, name);
        Self { raw, device: device.clone() }
    }

    pub(crate) fn raw(&self) -> T {
        self.raw
    }

    pub(crate) fn device(&self) -> &Arc<Device> {
        &self.device
    }
}

impl<T: Object> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: this is the only owner, and what a submission uses is dropped only through `Garbage` or after
        // a wait for the device.
        unsafe { self.raw.destroy(&self.device.raw) };
    }
}
