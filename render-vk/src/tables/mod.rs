//! The device's copy of a frame's tables, and the frame's order.
//!
//! There is one copy of each table. Changed rows travel in a stream, and the queue moves them to their places after
//! the previous frame's vertices have been shaded.

mod rows;
mod scatter;
mod stream;
mod table;
mod transient;

use std::sync::Arc;

use ash::vk;
use glam::Vec4;
use kulisse_resource::render::{Frame, Identity, Instance, Light, Parameters, Region};

use self::rows::Row;
use self::scatter::Scatter;
use self::stream::Cursor;
pub(crate) use self::stream::Stream;
use self::table::{GpuTable, Growth};
pub(crate) use self::transient::Transient;
use crate::error::Result;
use crate::gpu::{Commands, Device, FRAMES_IN_FLIGHT, Garbage, Owned, Use};
use crate::pipeline::{Descriptor, Kernel, Layout, Pipelines};
use crate::store::Uploads;

/// A frame's rows and order, on their way to the device.
pub(crate) struct Staged {
    owner: Identity,
    pub set: vk::DescriptorSet,
    stream: vk::Buffer,
    /// Rows fill the stream up to here.
    pub order_offset: u64,
    scatter: Option<Scatter>,
    /// Of parameters, regions, lights and palettes.
    pub last_rows: [u32; 4],
    pub bytes: u64,
}

impl Staged {
    /// Gives draws the tables and the order.
    pub(crate) fn bind(&self, commands: Commands<'_>, layout: &Layout) {
        layout.interface.bind(commands, vk::PipelineBindPoint::GRAPHICS, 0, self.set);
        let (Commands { device, raw }, stride) = (commands, [size_of::<u32>() as u64]);
        // SAFETY: the offset lies within the stream, even if the order is empty.
        unsafe { device.cmd_bind_vertex_buffers2(raw, 0, &[self.stream], &[self.order_offset], None, Some(&stride)) };
    }
}

pub(crate) struct Tables {
    device: Arc<Device>,
    /// Whose rows the device holds; nobody's from when a frame is staged until it is submitted.
    owner: Option<Identity>,
    instances: GpuTable<Instance>,
    parameters: GpuTable<Parameters>,
    regions: GpuTable<Region>,
    lights: GpuTable<Light>,
    palettes: GpuTable<Vec4>,
    streams: [Stream; FRAMES_IN_FLIGHT],
    sets: Vec<vk::DescriptorSet>,
    _pool: Owned<vk::DescriptorPool>,
}

impl Tables {
    pub(crate) fn new(device: &Arc<Device>, layout: &Layout) -> Result<Self> {
        let (pool, sets) = layout.tables.allocate(FRAMES_IN_FLIGHT)?;
        Ok(Self {
            device: device.clone(),
            owner: None,
            instances: GpuTable::new(),
            parameters: GpuTable::new(),
            regions: GpuTable::new(),
            lights: GpuTable::new(),
            palettes: GpuTable::new(),
            streams: Default::default(),
            sets,
            _pool: pool,
        })
    }

    /// Writes what the device lacks of a checked frame into the stream of a free slot.
    pub(crate) fn stage(
        &mut self,
        frame: &Frame<'_>,
        slot: usize,
        pipelines: &mut Pipelines,
        uploads: &mut Uploads,
        garbage: &mut Garbage,
    ) -> Result<Staged> {
        if self.owner.take() != Some(frame.owner) {
            self.instances.forget();
            self.parameters.forget();
            self.regions.forget();
            self.lights.forget();
            self.palettes.forget();
        }
        let fallbacks = (Row::fallback(), Row::fallback(), Row::fallback(), Row::fallback(), Row::fallback());
        let mut growth = Growth { device: &self.device, uploads, garbage, written_in_place: 0 };
        let instances = self.instances.adopt(&frame.instances, &fallbacks.0, &mut growth)?;
        let parameters = self.parameters.adopt(&frame.parameters, &fallbacks.1, &mut growth)?;
        let regions = self.regions.adopt(&frame.regions, &fallbacks.2, &mut growth)?;
        let lights = self.lights.adopt(&frame.lights, &fallbacks.3, &mut growth)?;
        let palettes = self.palettes.adopt(&frame.palettes, &fallbacks.4, &mut growth)?;

        let scatter = Scatter::suits(&instances).then(|| pipelines.kernel(Kernel::Scatter, None)).transpose()?;
        let order: &[u8] = bytemuck::cast_slice(frame.order);
        let destinations = scatter.map_or(0, |_| Scatter::destination_bytes(&instances));
        let rows =
            instances.bytes() + destinations + parameters.bytes() + regions.bytes() + lights.bytes() + palettes.bytes();
        let stream = self.streams[slot].reserve(&self.device, rows + order.len().max(1))?;

        let mut cursor = Cursor::new(stream.bytes());
        let scatter = scatter.map(|pipeline| Scatter::stage(pipeline, &instances, &mut cursor));
        if scatter.is_none() {
            self.instances.stage(&instances, &mut cursor);
        }
        self.parameters.stage(&parameters, &mut cursor);
        self.regions.stage(&regions, &mut cursor);
        self.lights.stage(&lights, &mut cursor);
        self.palettes.stage(&palettes, &mut cursor);
        cursor.take(order.len()).copy_from_slice(order);

        let (bytes, stream_size) = (cursor.position() + growth.written_in_place, stream.size() as u64);
        let (owner, set, stream) = (frame.owner, self.sets[slot], stream.raw());
        self.describe(&pipelines.layout, set, stream, stream_size);
        let last_rows =
            [self.parameters.last_row(), self.regions.last_row(), self.lights.last_row(), self.palettes.last_row()];
        Ok(Staged { owner, set, stream, order_offset: rows as u64, scatter, last_rows, bytes })
    }

    /// Points the set of a free slot at the buffers, any of which may have been replaced since its last frame.
    fn describe(&self, layout: &Layout, set: vk::DescriptorSet, stream: vk::Buffer, stream_size: u64) {
        let whole = |buffer| vk::DescriptorBufferInfo { buffer, offset: 0, range: vk::WHOLE_SIZE };
        let buffers = [
            whole(self.instances.raw()),
            whole(self.parameters.raw()),
            whole(self.regions.raw()),
            whole(self.lights.raw()),
            whole(stream).range(stream_size.min(self.device.limits().max_storage_buffer_range.into())),
            whole(self.palettes.raw()),
        ];
        layout.tables.write(set, buffers.map(|range| Some(Descriptor::Buffer(range))));
    }

    pub(crate) fn submitted(&mut self, staged: &Staged) {
        self.owner = Some(staged.owner);
    }

    /// Moves the staged rows to their places.
    pub(crate) fn record(&self, commands: Commands<'_>, staged: &Staged, layout: &Layout) {
        if staged.order_offset == 0 {
            return;
        }
        let update = Use::COPY_TO.or(Use::COMPUTE_TO);
        commands.barrier(Use::TABLE.or(update), update);
        self.instances.record(commands, staged.stream);
        self.parameters.record(commands, staged.stream);
        self.regions.record(commands, staged.stream);
        self.lights.record(commands, staged.stream);
        self.palettes.record(commands, staged.stream);
        if let Some(scatter) = &staged.scatter {
            scatter.record(commands, layout, staged.set);
        }
        commands.barrier(update, Use::TABLE);
    }
}
