//! Brings many scattered instances over with one dispatch of `scatter.wgsl`.
//!
//! Drivers pay for each region of a copy. This way the CPU only writes one dense array, front to back.

use ash::vk;
use kulisse_resource::render::Instance;

use super::rows::Row;
use super::stream::Cursor;
use super::table::Stale;
use crate::gpu::Commands;
use crate::pipeline::Layout;

const WORKGROUP_SIZE: u32 = 64;
const BATCH: usize = 256;
const LEAST_RUNS: usize = 64;
const LONGEST_MEAN_RUN: usize = 16;
/// Stays within every device's limits on workgroups and on the range of a storage buffer.
const MOST_ROWS: usize = 1 << 20;

pub(super) struct Scatter {
    pipeline: vk::Pipeline,
    count: u32,
}

impl Scatter {
    /// Whether these rows are better scattered than copied.
    pub(super) fn suits(stale: &Stale<'_, Instance>) -> bool {
        let runs = stale.listed_runs();
        runs >= LEAST_RUNS && (1..=MOST_ROWS.min(runs * LONGEST_MEAN_RUN)).contains(&stale.count)
    }

    /// The bytes that say where the rows go.
    pub(super) fn destination_bytes(stale: &Stale<'_, Instance>) -> usize {
        (stale.count * size_of::<u32>()).next_multiple_of(16)
    }

    /// Writes the rows and their destinations, which the shader expects at the start of the stream.
    pub(super) fn stage(pipeline: vk::Pipeline, stale: &Stale<'_, Instance>, stream: &mut Cursor<'_>) -> Self {
        debug_assert_eq!(stream.position(), 0);
        let (rows, destinations) =
            stream.take(stale.bytes() + Self::destination_bytes(stale)).split_at_mut(stale.bytes());
        // The misses of many rows overlap only in a loop that does nothing else.
        let (mut indices, mut batch) = (stale.runs().flatten(), [0_u32; BATCH]);
        for (rows, destinations) in
            rows.chunks_mut(BATCH * Instance::BYTES).zip(destinations.chunks_mut(size_of_val(&batch)))
        {
            let rows = rows.as_chunks_mut::<{ Instance::BYTES }>().0;
            let batch = &mut batch[..rows.len()];
            batch.iter_mut().zip(&mut indices).for_each(|(place, index)| *place = index as u32);
            destinations[..size_of_val(batch)].copy_from_slice(bytemuck::cast_slice(batch));
            rows.iter_mut().zip(batch).for_each(|(row, index)| *row = bytemuck::cast(stale.rows[*index as usize]));
        }
        Self { pipeline, count: stale.count as u32 }
    }

    pub(super) fn record(&self, commands: Commands<'_>, layout: &Layout, tables: vk::DescriptorSet) {
        let compute = vk::PipelineBindPoint::COMPUTE;
        // SAFETY: pipelines last as long as the renderer.
        unsafe { commands.device.cmd_bind_pipeline(commands.raw, compute, self.pipeline) };
        layout.interface.bind(commands, compute, 0, tables);
        layout.interface.push(commands, &self.count);
        // SAFETY: the shader reads `count` staged rows, and each destination is a row of the table.
        unsafe { commands.device.cmd_dispatch(commands.raw, self.count.div_ceil(WORKGROUP_SIZE), 1, 1) };
    }
}
