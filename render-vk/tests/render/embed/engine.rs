//! Another engine: a validated instance and device, and images that it fills and reads itself.

use std::cell::RefCell;
use std::ffi::c_void;
use std::sync::Mutex;

use kulisse_render_vk::ash::{self, ext, vk};
use kulisse_render_vk::embed::{Destination, Features, Host};
use kulisse_render_vk::{Options, VulkanError, VulkanRenderer};
use vk::{ImageLayout as Layout, ImageUsageFlags as Usage};

use super::driver;

pub(super) const USAGE: Usage =
    Usage::from_raw(Usage::COLOR_ATTACHMENT.as_raw() | Usage::TRANSFER_SRC.as_raw() | Usage::TRANSFER_DST.as_raw());

type Messages = Mutex<Vec<String>>;
type Cleanup = Box<dyn FnOnce(&ash::Device)>;

/// Fails the test, when dropped, if validation has said anything. So it does if an object is left on the device.
pub(super) struct Engine {
    pub instance: ash::Instance,
    pub physical_device: vk::PhysicalDevice,
    pub device: ash::Device,
    pub queue: vk::Queue,
    pub features: Features,
    pool: vk::CommandPool,
    cleanups: RefCell<Vec<Cleanup>>,
    messenger: (ext::debug_utils::Instance, vk::DebugUtilsMessengerEXT),
    messages: Box<Messages>,
    entry: ash::Entry,
}

/// One level and layer of an image.
#[derive(Clone, Copy)]
pub(super) struct Sheet {
    image: vk::Image,
    view: vk::ImageView,
    format: vk::Format,
    extent: vk::Extent2D,
    /// Both the level and the layer.
    index: u32,
}

impl Sheet {
    pub(super) fn destination<'a>(self) -> Destination<'a> {
        Destination::new(self.image, self.view, self.format, self.extent).subresource(self.index, self.index)
    }

    fn range(self) -> vk::ImageSubresourceRange {
        let range = vk::ImageSubresourceRange::default().aspect_mask(vk::ImageAspectFlags::COLOR);
        range.base_mip_level(self.index).level_count(1).base_array_layer(self.index).layer_count(1)
    }

    fn region(self) -> [vk::BufferImageCopy; 1] {
        let layers = vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR).layer_count(1);
        let layers = layers.mip_level(self.index).base_array_layer(self.index);
        [vk::BufferImageCopy::default().image_subresource(layers).image_extent(self.extent.into())]
    }

    /// Turns RGBA into the order of its format, or back.
    fn reorder(self, texels: &mut [[u8; 4]]) {
        if [vk::Format::B8G8R8A8_UNORM, vk::Format::B8G8R8A8_SRGB].contains(&self.format) {
            texels.iter_mut().for_each(|texel| texel.swap(0, 2));
        }
    }
}

unsafe extern "system" fn listen(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    messages: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: Vulkan passes a valid structure, and the engine's messages outlive its messenger.
    let (text, messages) = unsafe { ((*data).message_as_c_str(), &*messages.cast::<Messages>()) };
    messages.lock().unwrap().push(text.unwrap().to_string_lossy().into());
    vk::FALSE
}

impl Engine {
    /// Its device has all that the renderer wants.
    pub(super) fn new() -> Self {
        Self::with(|wanted| wanted)
    }

    pub(super) fn with(choose: impl FnOnce(Features) -> Features) -> Self {
        use vk::{DebugUtilsMessageSeverityFlagsEXT as Severity, DebugUtilsMessageTypeFlagsEXT as Type};
        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
        let layers = [c"VK_LAYER_KHRONOS_validation".as_ptr()];
        let extensions = [ext::debug_utils::NAME.as_ptr(), ext::validation_features::NAME.as_ptr()];
        let mut checks = vk::ValidationFeaturesEXT::default()
            .enabled_validation_features(&[vk::ValidationFeatureEnableEXT::SYNCHRONIZATION_VALIDATION]);
        let info = vk::InstanceCreateInfo::default().application_info(&application).enabled_layer_names(&layers);
        let messages = Box::<Messages>::default();
        let listener = vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(Severity::WARNING | Severity::ERROR)
            .message_type(Type::VALIDATION | Type::PERFORMANCE)
            .pfn_user_callback(Some(listen))
            .user_data((&raw const *messages).cast_mut().cast());
        // SAFETY: each object is made from living ones, with what the device has reported.
        unsafe {
            let entry = ash::Entry::load().unwrap();
            let info = info.enabled_extension_names(&extensions).push_next(&mut checks);
            let instance = entry.create_instance(&info, None).unwrap();
            let api = ext::debug_utils::Instance::new(&entry, &instance);
            let messenger = (api.clone(), api.create_debug_utils_messenger(&listener, None).unwrap());

            let wanted = |device| Some((device, Features::wanted(&instance, device).ok()?));
            let usable = instance.enumerate_physical_devices().unwrap().into_iter().find_map(wanted);
            let (physical_device, features) = usable.map(|(device, wanted)| (device, choose(wanted))).unwrap();
            let mut vulkan_1_2 = vk::PhysicalDeviceVulkan12Features::default().timeline_semaphore(true);
            let mut vulkan_1_3 = features.vulkan_1_3;
            let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
            let extensions: Vec<_> = features.extensions.iter().map(|name| name.as_ptr()).collect();
            let info = vk::DeviceCreateInfo::default().queue_create_infos(&queues).enabled_features(&features.core);
            let info = info.enabled_extension_names(&extensions).push_next(&mut vulkan_1_2).push_next(&mut vulkan_1_3);
            let device = instance.create_device(physical_device, &info, None).unwrap();
            let (queue, pool) = (device.get_device_queue(0, 0), device.create_command_pool(&Default::default(), None));
            let (pool, cleanups) = (pool.unwrap(), RefCell::default());
            Self { instance, physical_device, device, queue, features, pool, cleanups, messenger, messages, entry }
        }
    }

    /// A renderer that reaches the device through the [`driver`] of this thread. It must be dropped first.
    pub(super) fn adopt(&self, options: &Options) -> Result<VulkanRenderer, VulkanError> {
        self.adopt_as(0, self.features.clone(), options)
    }

    pub(super) fn adopt_as(
        &self,
        family: u32,
        enabled: Features,
        options: &Options,
    ) -> Result<VulkanRenderer, VulkanError> {
        let (instance, device) = driver::wrap(&self.entry, &self.instance, &self.device);
        let host = Host::new(&instance, self.physical_device, &device, family, self.queue, enabled).debug_utils(true);
        // SAFETY: tests drop their renderer before their engine, and have one thread.
        unsafe { VulkanRenderer::adopt(&host, options) }
    }

    pub(super) fn take_messages(&self) -> Vec<String> {
        std::mem::take(&mut self.messages.lock().unwrap())
    }

    fn keep<T: Copy + 'static>(
        &self,
        object: T,
        destroy: unsafe fn(&ash::Device, T, Option<&vk::AllocationCallbacks<'_>>),
    ) -> T {
        // SAFETY: the engine calls this once, while its device is idle.
        self.cleanups.borrow_mut().push(Box::new(move |device| unsafe { destroy(device, object, None) }));
        object
    }

    fn memory(&self, needs: vk::MemoryRequirements, flags: vk::MemoryPropertyFlags) -> vk::DeviceMemory {
        // SAFETY: the physical device is the instance's.
        let types = unsafe { self.instance.get_physical_device_memory_properties(self.physical_device) }.memory_types;
        let suits = |&index: &u32| {
            needs.memory_type_bits >> index & 1 == 1 && types[index as usize].property_flags.contains(flags)
        };
        let info = vk::MemoryAllocateInfo::default()
            .allocation_size(needs.size)
            .memory_type_index((0..32).find(suits).unwrap());
        // SAFETY: the device has this type.
        self.keep(unsafe { self.device.allocate_memory(&info, None) }.unwrap(), ash::Device::free_memory)
    }

    /// With `count` levels and layers. It returns the last of both, which has this size.
    pub(super) fn sheet(&self, format: vk::Format, [width, height]: [u32; 2], count: u32) -> Sheet {
        let (index, extent) = (count - 1, vk::Extent2D { width, height });
        let info = vk::ImageCreateInfo::default().image_type(vk::ImageType::TYPE_2D).format(format).usage(USAGE);
        let info = info.extent(vk::Extent3D { width: width << index, height: height << index, depth: 1 });
        let info = info.mip_levels(count).array_layers(count).samples(vk::SampleCountFlags::TYPE_1);
        // SAFETY: every device has the formats that the tests use.
        unsafe {
            let image = self.keep(self.device.create_image(&info, None).unwrap(), ash::Device::destroy_image);
            let memory = self.memory(self.device.get_image_memory_requirements(image), Default::default());
            self.device.bind_image_memory(image, memory, 0).unwrap();
            let sheet = Sheet { image, view: vk::ImageView::null(), format, extent, index };
            let info = vk::ImageViewCreateInfo::default().image(image).view_type(vk::ImageViewType::TYPE_2D);
            let view = self.device.create_image_view(&info.format(format).subresource_range(sheet.range()), None);
            Sheet { view: self.keep(view.unwrap(), ash::Device::destroy_image_view), ..sheet }
        }
    }

    /// A buffer with a texel for each of a sheet, and where they lie.
    pub(super) fn buffer(&self, sheet: Sheet) -> (vk::Buffer, *mut [[u8; 4]]) {
        let count = (sheet.extent.width * sheet.extent.height) as usize;
        let usage = vk::BufferUsageFlags::TRANSFER_SRC | vk::BufferUsageFlags::TRANSFER_DST;
        let info = vk::BufferCreateInfo::default().size(count as u64 * 4).usage(usage);
        let mapped = vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        // SAFETY: the memory suits the buffer, and can be mapped.
        unsafe {
            let buffer = self.keep(self.device.create_buffer(&info, None).unwrap(), ash::Device::destroy_buffer);
            let memory = self.memory(self.device.get_buffer_memory_requirements(buffer), mapped);
            self.device.bind_buffer_memory(buffer, memory, 0).unwrap();
            let start = self.device.map_memory(memory, 0, vk::WHOLE_SIZE, Default::default()).unwrap();
            (buffer, std::ptr::slice_from_raw_parts_mut(start.cast(), count))
        }
    }

    pub(super) fn semaphore(&self, kind: vk::SemaphoreType) -> vk::SemaphoreSubmitInfo<'static> {
        let mut kind = vk::SemaphoreTypeCreateInfo::default().semaphore_type(kind);
        // SAFETY: the device has timelines.
        let made =
            unsafe { self.device.create_semaphore(&vk::SemaphoreCreateInfo::default().push_next(&mut kind), None) };
        let step =
            vk::SemaphoreSubmitInfo::default().semaphore(self.keep(made.unwrap(), ash::Device::destroy_semaphore));
        step.stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS)
    }

    pub(super) fn submit(
        &self,
        [waits, signals]: [&[vk::SemaphoreSubmitInfo<'_>]; 2],
        record: impl FnOnce(vk::CommandBuffer),
    ) {
        let info = vk::CommandBufferAllocateInfo::default().command_pool(self.pool).command_buffer_count(1);
        // SAFETY: the buffer is new, and all that it uses lives as long as the engine.
        unsafe {
            let commands = self.device.allocate_command_buffers(&info).unwrap()[0];
            self.device.begin_command_buffer(commands, &Default::default()).unwrap();
            record(commands);
            self.device.end_command_buffer(commands).unwrap();
            let commands = [vk::CommandBufferSubmitInfo::default().command_buffer(commands)];
            let info = vk::SubmitInfo2::default().wait_semaphore_infos(waits).signal_semaphore_infos(signals);
            self.device.queue_submit2(self.queue, &[info.command_buffer_infos(&commands)], vk::Fence::null()).unwrap();
        }
    }

    /// Stores these RGBA values, and leaves the layout `TRANSFER_DST_OPTIMAL`.
    pub(super) fn fill(&self, sheet: Sheet, texels: &[[u8; 4]], signals: &[vk::SemaphoreSubmitInfo<'_>]) {
        let ((buffer, contents), layout) = (self.buffer(sheet), Layout::TRANSFER_DST_OPTIMAL);
        // SAFETY: the buffer is new.
        let contents = unsafe { &mut *contents };
        contents.copy_from_slice(texels);
        sheet.reorder(contents);
        let barriers = [vk::ImageMemoryBarrier2::default()
            .image(sheet.image)
            .subresource_range(sheet.range())
            .new_layout(layout)
            .src_stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS)
            .dst_stage_mask(vk::PipelineStageFlags2::TRANSFER)
            .dst_access_mask(vk::AccessFlags2::TRANSFER_WRITE)];
        // SAFETY: the commands are recording, and the buffer has the sheet's size.
        self.submit([&[], signals], |commands| unsafe {
            self.device
                .cmd_pipeline_barrier2(commands, &vk::DependencyInfo::default().image_memory_barriers(&barriers));
            self.device.cmd_copy_buffer_to_image(commands, buffer, sheet.image, layout, &sheet.region());
        });
    }

    /// The RGBA values of a sheet in the layout `TRANSFER_SRC_OPTIMAL`. It adds no barrier before the copy.
    pub(super) fn read(&self, sheet: Sheet, waits: &[vk::SemaphoreSubmitInfo<'_>]) -> Vec<[u8; 4]> {
        let ((buffer, contents), layout) = (self.buffer(sheet), Layout::TRANSFER_SRC_OPTIMAL);
        let for_host = [vk::MemoryBarrier2::default()
            .src_stage_mask(vk::PipelineStageFlags2::TRANSFER)
            .src_access_mask(vk::AccessFlags2::TRANSFER_WRITE)
            .dst_stage_mask(vk::PipelineStageFlags2::HOST)
            .dst_access_mask(vk::AccessFlags2::HOST_READ)];
        // SAFETY: the commands are recording, and the buffer has the sheet's size.
        self.submit([waits, &[]], |commands| unsafe {
            self.device.cmd_copy_image_to_buffer(commands, sheet.image, layout, buffer, &sheet.region());
            self.device.cmd_pipeline_barrier2(commands, &vk::DependencyInfo::default().memory_barriers(&for_host));
        });
        // SAFETY: the copy has finished before the buffer is read.
        let mut texels = unsafe { self.device.queue_wait_idle(self.queue).map(|()| (*contents).to_vec()) }.unwrap();
        sheet.reorder(&mut texels);
        texels
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        // A failed test may have left a submission that waits for ever.
        if std::thread::panicking() {
            return std::mem::forget((std::mem::take(&mut self.messages), self.entry.clone()));
        }
        // SAFETY: nothing is in use once the device is idle, and children go before their parents.
        unsafe {
            self.device.device_wait_idle().unwrap();
            self.cleanups.take().into_iter().rev().for_each(|cleanup| cleanup(&self.device));
            self.device.destroy_command_pool(self.pool, None);
            self.device.destroy_device(None);
            self.messenger.0.destroy_debug_utils_messenger(self.messenger.1, None);
            self.instance.destroy_instance(None);
        }
        let messages = self.take_messages();
        assert!(messages.is_empty(), "{}", messages.join("\n"));
    }
}
