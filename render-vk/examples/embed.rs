//! Draws into an image of another engine, with `ash` alone and no scene graph.
//!
//! The "engine" here owns the instance, the device, the image and a timeline semaphore. It paints the image, has
//! Kulisse draw a golden ring over that, and copies the result into a PNG.
//!
//!     cargo run -p kulisse-render-vk --example embed -- ring.png

#![allow(unsafe_code, reason = "every call to Vulkan is unsafe")]

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec3};
use kulisse_render_vk::ash::{self, vk};
use kulisse_render_vk::embed::{Destination, Features, Host};
use kulisse_render_vk::{Options, VulkanRenderer};
use kulisse_resource::render::{
    Camera, Draw, Environment, Frame, Hdr, Identity, Instance, Lamp, Light, LightKind, Parameters, Pass, Program,
    Renderer, Table,
};
use kulisse_resource::{Color, Image, Mesh};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const SIDE: u32 = 384;
const FORMAT: vk::Format = vk::Format::R8G8B8A8_UNORM;
const BACKDROP: [f32; 4] = [0.0, 0.2, 0.4, 1.0];

fn main() -> Result<()> {
    // SAFETY: the system's Vulkan library is trusted.
    let entry = unsafe { ash::Entry::load() }?;
    let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
    let mut info = vk::InstanceCreateInfo::default().application_info(&application);
    let portability = [ash::khr::portability_enumeration::NAME.as_ptr()];
    if cfg!(target_vendor = "apple") {
        info = info.enabled_extension_names(&portability).flags(vk::InstanceCreateFlags::ENUMERATE_PORTABILITY_KHR);
    }
    // SAFETY: `info` borrows what it points to.
    let instance = unsafe { entry.create_instance(&info, None) }?;
    let picture = picture(&instance, Options::default())?;
    // SAFETY: nothing that came from it is left.
    unsafe { instance.destroy_instance(None) };

    let path = std::env::args().nth(1).unwrap_or("embed.png".into());
    Ok(kulisse_formats::write_png(&picture, std::fs::File::create(path)?)?)
}

pub(crate) fn picture(instance: &ash::Instance, mut options: Options) -> Result<Image> {
    let engine = Engine::new(instance)?;
    let Engine { physical_device, queue_family, queue, image, view, progress, .. } = engine;
    let step = |value| {
        let step = vk::SemaphoreSubmitInfo::default().semaphore(progress).value(value);
        [step.stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS)]
    };
    let (painted, drawn) = (step(1), step(2));

    let host = Host::new(instance, physical_device, &engine.device, queue_family, queue, engine.features.clone());
    options.samples = 4;
    // SAFETY: the device has these features and outlives the renderer, and only this thread uses the queue.
    let mut renderer = unsafe { VulkanRenderer::adopt(&host, &options) }?;

    engine.paint(&painted)?;
    let destination = Destination::new(image, view, FORMAT, vk::Extent2D { width: SIDE, height: SIDE })
        .usage(Engine::USAGE)
        .layouts(vk::ImageLayout::TRANSFER_DST_OPTIMAL, vk::ImageLayout::TRANSFER_SRC_OPTIMAL)
        .draw_over()
        .wait(&painted)
        .signal(&drawn);
    // SAFETY: the image is as described and outlives the renderer, and the semaphore orders its other uses.
    draw_ring(&mut unsafe { renderer.onto(destination) }?)?;
    let pixels = engine.read(&drawn)?;

    drop(renderer);
    engine.destroy();
    Ok(Image::rgba8(SIDE, SIDE, pixels)?)
}

/// A frame made by hand. `Scene::draw` takes the same argument.
fn draw_ring(renderer: &mut dyn Renderer) -> Result<()> {
    let (program, mesh) = (renderer.create_program(&Program::MetallicRoughness)?, renderer.create_mesh(&ring()?)?);
    let mut gold = Parameters::default();
    (gold.diffuse, gold.metallic, gold.roughness) = (Color::rgb(1.0, 0.7, 0.25), 1.0, 0.35);
    let mut sun = Light::default();
    (sun.kind, sun.direction) = (LightKind::Directional, Vec3::new(1.0, -1.0, -1.0).normalize());

    let lens = glam::camera::rh::proj::directx::perspective(0.7, 1.0, 0.1, 10.0);
    let mut pass = Pass::new(Camera::new(Affine3A::from_translation(Vec3::Z * 4.5), lens), 0..1);
    (pass.label, pass.hdr) = ("ring", Some(Hdr::default()));
    (pass.lighting.lamps, pass.lighting.environment) = (0..1, Some(Environment::default()));

    let instances = [Instance::new(Affine3A::from_rotation_x(-0.6))];
    let (parameters, lights, lamps) = ([gold], [sun], [Lamp::new(0)]);
    let (draws, passes) = ([Draw::new(program, mesh, 0..1)], [pass]);
    let mut frame = Frame::new(Identity::unique());
    frame.instances = Table::new(&instances, &[]);
    frame.parameters = Table::new(&parameters, &[]);
    frame.lights = Table::new(&lights, &[]);
    (frame.lamps, frame.order, frame.draws, frame.passes) = (&lamps, &[0], &draws, &passes);
    renderer.render(&frame)?;
    Ok(())
}

/// A torus around the Z axis, with the radii 1 and 0.35.
fn ring() -> Result<Mesh> {
    const STEPS: u32 = 64;
    let (mut positions, mut normals, mut indices) = (Vec::new(), Vec::new(), Vec::new());
    for (around, across) in (0..STEPS * STEPS).map(|vertex| (vertex / STEPS, vertex % STEPS)) {
        let [turn, bend] = [around, across].map(|step| TAU * step as f32 / STEPS as f32);
        let (turn, normal) = (Quat::from_rotation_z(turn), Vec3::new(bend.cos(), 0.0, bend.sin()));
        positions.push(turn * (Vec3::X + 0.35 * normal));
        normals.push(turn * normal);
        let corners = [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)];
        indices.extend(corners.map(|(x, y)| (around + x) % STEPS * STEPS + (across + y) % STEPS));
    }
    Ok(Mesh::new(positions, indices)?.with_normals(normals)?)
}

/// What an engine has anyway. Only `features` concerns Kulisse.
struct Engine {
    physical_device: vk::PhysicalDevice,
    features: Features,
    device: ash::Device,
    queue_family: u32,
    queue: vk::Queue,
    pool: vk::CommandPool,
    progress: vk::Semaphore,
    image: vk::Image,
    view: vk::ImageView,
    buffer: vk::Buffer,
    /// Of the image and of the buffer.
    memory: [vk::DeviceMemory; 2],
}

type Steps<'a> = &'a [vk::SemaphoreSubmitInfo<'a>];

impl Engine {
    const BYTES: usize = (SIDE * SIDE * 4) as usize;
    const EXTENT: vk::Extent3D = vk::Extent3D { width: SIDE, height: SIDE, depth: 1 };
    const USAGE: vk::ImageUsageFlags = vk::ImageUsageFlags::from_raw(
        vk::ImageUsageFlags::COLOR_ATTACHMENT.as_raw()
            | vk::ImageUsageFlags::TRANSFER_SRC.as_raw()
            | vk::ImageUsageFlags::TRANSFER_DST.as_raw(),
    );

    fn new(instance: &ash::Instance) -> Result<Self> {
        // SAFETY: each object is made from living ones of the same instance, with what the device has reported.
        unsafe {
            let wanted = |device| Some((device, Features::wanted(instance, device).ok()?));
            let devices = instance.enumerate_physical_devices()?;
            let (physical_device, features) = devices.into_iter().find_map(wanted).ok_or("no device is usable")?;
            let families = instance.get_physical_device_queue_family_properties(physical_device);
            let work = vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE;
            let queue_family = families.iter().position(|it| it.queue_flags.contains(work)).ok_or("no queue")? as u32;

            // The engine's own features go beside those that Kulisse wants.
            let mut vulkan_1_2 = vk::PhysicalDeviceVulkan12Features::default().timeline_semaphore(true);
            let (mut vulkan_1_3, mut portability) = (features.vulkan_1_3, features.portability);
            let extensions: Vec<_> = features.extensions.iter().map(|name| name.as_ptr()).collect();
            let queues =
                [vk::DeviceQueueCreateInfo::default().queue_family_index(queue_family).queue_priorities(&[1.0])];
            let mut info = vk::DeviceCreateInfo::default()
                .queue_create_infos(&queues)
                .enabled_extension_names(&extensions)
                .enabled_features(&features.core)
                .push_next(&mut vulkan_1_2)
                .push_next(&mut vulkan_1_3);
            if let Some(portability) = &mut portability {
                info = info.push_next(portability);
            }
            let device = instance.create_device(physical_device, &info, None)?;

            let types = instance.get_physical_device_memory_properties(physical_device).memory_types;
            let allocate = |needs: vk::MemoryRequirements, flags| -> Result<_> {
                let suits = |&index: &usize| {
                    needs.memory_type_bits >> index & 1 == 1 && types[index].property_flags.contains(flags)
                };
                let index = (0..types.len()).find(suits).ok_or("no memory suits")? as u32;
                let info = vk::MemoryAllocateInfo::default().allocation_size(needs.size).memory_type_index(index);
                Ok(device.allocate_memory(&info, None)?)
            };
            let info =
                vk::ImageCreateInfo::default().image_type(vk::ImageType::TYPE_2D).format(FORMAT).extent(Self::EXTENT);
            let info = info.mip_levels(1).array_layers(1).samples(vk::SampleCountFlags::TYPE_1).usage(Self::USAGE);
            let image = device.create_image(&info, None)?;
            let info =
                vk::BufferCreateInfo::default().size(Self::BYTES as u64).usage(vk::BufferUsageFlags::TRANSFER_DST);
            let buffer = device.create_buffer(&info, None)?;
            let mapped = vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
            let memory = [
                allocate(device.get_image_memory_requirements(image), vk::MemoryPropertyFlags::DEVICE_LOCAL)?,
                allocate(device.get_buffer_memory_requirements(buffer), mapped)?,
            ];
            device.bind_image_memory(image, memory[0], 0)?;
            device.bind_buffer_memory(buffer, memory[1], 0)?;
            let info = vk::ImageViewCreateInfo::default().image(image).view_type(vk::ImageViewType::TYPE_2D);
            let view = device.create_image_view(&info.format(FORMAT).subresource_range(Self::whole()), None)?;

            let mut timeline = vk::SemaphoreTypeCreateInfo::default().semaphore_type(vk::SemaphoreType::TIMELINE);
            let progress =
                device.create_semaphore(&vk::SemaphoreCreateInfo::default().push_next(&mut timeline), None)?;
            let info = vk::CommandPoolCreateInfo::default().queue_family_index(queue_family);
            let (pool, queue) = (device.create_command_pool(&info, None)?, device.get_device_queue(queue_family, 0));
            Ok(Self {
                physical_device,
                features,
                device,
                queue_family,
                queue,
                pool,
                progress,
                image,
                view,
                buffer,
                memory,
            })
        }
    }

    fn whole() -> vk::ImageSubresourceRange {
        vk::ImageSubresourceRange::default().aspect_mask(vk::ImageAspectFlags::COLOR).level_count(1).layer_count(1)
    }

    /// Leaves the image in the layout `TRANSFER_DST_OPTIMAL`.
    fn paint(&self, signals: Steps<'_>) -> Result<()> {
        let layout = vk::ImageLayout::TRANSFER_DST_OPTIMAL;
        let barrier =
            vk::ImageMemoryBarrier2::default().image(self.image).subresource_range(Self::whole()).new_layout(layout);
        let barriers = [barrier
            .dst_stage_mask(vk::PipelineStageFlags2::TRANSFER)
            .dst_access_mask(vk::AccessFlags2::TRANSFER_WRITE)];
        // SAFETY: the commands are recording, and nothing else uses the image yet.
        self.submit(&[], signals, |commands| unsafe {
            self.device
                .cmd_pipeline_barrier2(commands, &vk::DependencyInfo::default().image_memory_barriers(&barriers));
            let color = vk::ClearColorValue { float32: BACKDROP };
            self.device.cmd_clear_color_image(commands, self.image, layout, &color, &[Self::whole()]);
        })
    }

    /// Expects the image in the layout `TRANSFER_SRC_OPTIMAL`.
    fn read(&self, waits: Steps<'_>) -> Result<Vec<u8>> {
        let Self { device, image, buffer, .. } = self;
        let color = vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR).layer_count(1);
        let all = [vk::BufferImageCopy::default().image_subresource(color).image_extent(Self::EXTENT)];
        let for_host = [vk::MemoryBarrier2::default()
            .src_stage_mask(vk::PipelineStageFlags2::TRANSFER)
            .src_access_mask(vk::AccessFlags2::TRANSFER_WRITE)
            .dst_stage_mask(vk::PipelineStageFlags2::HOST)
            .dst_access_mask(vk::AccessFlags2::HOST_READ)];
        // SAFETY: the commands are recording, and the buffer has room for the image.
        self.submit(waits, &[], |commands| unsafe {
            device.cmd_copy_image_to_buffer(commands, *image, vk::ImageLayout::TRANSFER_SRC_OPTIMAL, *buffer, &all);
            device.cmd_pipeline_barrier2(commands, &vk::DependencyInfo::default().memory_barriers(&for_host));
        })?;
        // SAFETY: the copy has finished before the buffer's bytes are read.
        unsafe {
            device.queue_wait_idle(self.queue)?;
            let bytes = device.map_memory(self.memory[1], 0, vk::WHOLE_SIZE, Default::default())?;
            Ok(std::slice::from_raw_parts(bytes.cast::<u8>(), Self::BYTES).to_vec())
        }
    }

    fn submit(&self, waits: Steps<'_>, signals: Steps<'_>, record: impl FnOnce(vk::CommandBuffer)) -> Result<()> {
        let info = vk::CommandBufferAllocateInfo::default().command_pool(self.pool).command_buffer_count(1);
        // SAFETY: the buffer is new, and all that it uses lives until `destroy`.
        unsafe {
            let commands = self.device.allocate_command_buffers(&info)?[0];
            self.device.begin_command_buffer(commands, &Default::default())?;
            record(commands);
            self.device.end_command_buffer(commands)?;
            let commands = [vk::CommandBufferSubmitInfo::default().command_buffer(commands)];
            let info = vk::SubmitInfo2::default().wait_semaphore_infos(waits).signal_semaphore_infos(signals);
            Ok(self.device.queue_submit2(self.queue, &[info.command_buffer_infos(&commands)], vk::Fence::null())?)
        }
    }

    fn destroy(self) {
        // SAFETY: the queue is idle, and the renderer is gone.
        unsafe {
            self.device.destroy_command_pool(self.pool, None);
            self.device.destroy_semaphore(self.progress, None);
            self.device.destroy_image_view(self.view, None);
            self.device.destroy_image(self.image, None);
            self.device.destroy_buffer(self.buffer, None);
            self.memory.into_iter().for_each(|memory| self.device.free_memory(memory, None));
            self.device.destroy_device(None);
        }
    }
}
