//! One table in device memory, and the work of keeping it equal to a frame's.

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::Arc;

use ash::vk::{self, BufferUsageFlags as Usage};
use gpu_allocator::MemoryLocation;
use kulisse_resource::render::Table;

use super::rows::Row;
use super::stream::Cursor;
use crate::VulkanError;
use crate::error::Result;
use crate::gpu::{Buffer, Commands, Device, Garbage};
use crate::store::Uploads;

const LEAST_ROWS: usize = 16;

/// The rows of a table that the device lacks.
pub(super) struct Stale<'a, R> {
    pub rows: &'a [R],
    changed: &'a [Range<u32>],
    /// From here on all rows are stale, listed or not.
    held: usize,
    /// The number of stale rows.
    pub count: usize,
}

impl<'a, R: Row> Stale<'a, R> {
    fn new(rows: &'a [R], changed: &'a [Range<u32>], held: usize) -> Self {
        let listed: usize = changed.iter().map(|run| (run.start as usize..held.min(run.end as usize)).len()).sum();
        Self { rows, changed: if held == 0 { &[] } else { changed }, held, count: listed + rows.len() - held }
    }

    /// Disjoint, and none empty.
    pub(super) fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        let listed = self.changed.iter().map(|run| run.start as usize..self.held.min(run.end as usize));
        listed.chain(std::iter::once(self.held..self.rows.len())).filter(|run| !run.is_empty())
    }

    pub(super) fn listed_runs(&self) -> usize {
        self.changed.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.count * R::BYTES
    }
}

/// Where a table that has outgrown its buffer gets another.
pub(super) struct Growth<'a> {
    pub device: &'a Arc<Device>,
    pub uploads: &'a mut Uploads,
    pub garbage: &'a mut Garbage,
    /// Counts the bytes that needed no staging.
    pub written_in_place: u64,
}

pub(super) struct GpuTable<R> {
    buffer: Option<Buffer>,
    /// The number of the last frame's rows, all of which the buffer holds.
    held: usize,
    holds_fallback: bool,
    copies: Vec<vk::BufferCopy>,
    row: PhantomData<R>,
}

impl<R: Row> GpuTable<R> {
    pub(super) fn new() -> Self {
        Self { buffer: None, held: 0, holds_fallback: false, copies: Vec::new(), row: PhantomData }
    }

    /// Makes every row count as changed.
    pub(super) fn forget(&mut self) {
        self.held = 0;
    }

    /// Makes room for a checked table, and says which rows the caller must then bring over.
    pub(super) fn adopt<'a>(
        &mut self,
        table: &Table<'a, R>,
        fallback: &'a R,
        growth: &mut Growth<'_>,
    ) -> Result<Stale<'a, R>> {
        let is_empty = table.rows.is_empty();
        let rows = if is_empty { std::slice::from_ref(fallback) } else { table.rows };
        let held = if is_empty == self.holds_fallback { self.held.min(rows.len()) } else { 0 };
        (self.held, self.holds_fallback) = (rows.len(), is_empty);
        self.copies.clear();

        if self.buffer.as_ref().is_some_and(|buffer| rows.len() * R::BYTES <= buffer.size()) {
            return Ok(Stale::new(rows, table.changed, held));
        }
        let buffer = Self::filled_buffer(rows, growth)?;
        growth.garbage.extend(self.buffer.replace(buffer));
        Ok(Stale::new(rows, &[], rows.len()))
    }

    /// The first fill bypasses the stream, which would otherwise stay as large as the whole table.
    fn filled_buffer(rows: &[R], growth: &mut Growth<'_>) -> Result<Buffer> {
        let (count, most) = (rows.len(), growth.device.limits().max_storage_buffer_range as usize / R::BYTES);
        if count > most {
            let name = R::NAME.to_string_lossy();
            return Err(VulkanError::Unsupported(format!("the frame has {count} {name}; the device allows {most}")));
        }
        let size = (count + count / 2).clamp(LEAST_ROWS, most) * R::BYTES;
        let usage = Usage::STORAGE_BUFFER | Usage::TRANSFER_DST;
        let mut buffer = Buffer::new(growth.device, R::NAME, size, usage, MemoryLocation::GpuOnly)?;
        if buffer.is_mapped() {
            R::write(rows, buffer.bytes());
            growth.written_in_place += (count * R::BYTES) as u64;
        } else {
            R::write(rows, growth.uploads.buffer(&buffer, count * R::BYTES)?);
        }
        Ok(buffer)
    }

    /// Writes stale rows into the stream, and notes one copy for each run.
    pub(super) fn stage(&mut self, stale: &Stale<'_, R>, stream: &mut Cursor<'_>) {
        for run in stale.runs() {
            let (size, dst_offset) = (run.len() * R::BYTES, (run.start * R::BYTES) as u64);
            self.copies.push(vk::BufferCopy { src_offset: stream.position(), dst_offset, size: size as u64 });
            R::write(&stale.rows[run], stream.take(size));
        }
    }

    pub(super) fn record(&self, commands: Commands<'_>, stream: vk::Buffer) {
        if !self.copies.is_empty() {
            // SAFETY: the runs are disjoint and lie within the table, and `stage` took their bytes from the stream.
            unsafe { commands.device.cmd_copy_buffer(commands.raw, stream, self.raw(), &self.copies) };
        }
    }

    pub(super) fn raw(&self) -> vk::Buffer {
        self.buffer.as_ref().expect("a table has been adopted").raw()
    }

    pub(super) fn last_row(&self) -> u32 {
        self.held as u32 - 1
    }
}
