//! The named parts of a frame's commands: labels for debuggers, and counts and timestamps if those are asked for.
//!
//! One timestamp stands before the first section and one after each, so the times add up to the frame's. They are read
//! once the slot's fence has been waited for anyway.

use std::ffi::CStr;
use std::sync::Arc;
use std::time::Duration;

use ash::vk;

use crate::error::{Attempt, Result};
use crate::gpu::{Commands, Device, FRAMES_IN_FLIGHT, Owned};
use crate::{PassStatistics, Statistics};

/// A pass can bring steps along, such as bloom and tone mapping.
const SECTIONS_A_PASS: usize = 4;
const SECTIONS_A_FRAME: usize = 8;
/// With its terminator. A longer label is cut short for debuggers.
const LABEL_BYTES: usize = 64;

#[derive(Default)]
struct Slot {
    clock: Option<Owned<vk::QueryPool>>,
    /// One for each query of the clock.
    ticks: Vec<u64>,
    passes: Vec<PassStatistics>,
    is_submitted: bool,
}

pub(crate) struct Profiler {
    device: Arc<Device>,
    pub is_on: bool,
    /// Of the queue's timestamps; 0 if it has none.
    valid_bits: u32,
    slots: [Slot; FRAMES_IN_FLIGHT],
    /// The slot of the last frame.
    newest: usize,
    finished: Vec<PassStatistics>,
}

impl Profiler {
    pub(crate) fn new(device: &Arc<Device>, is_on: bool) -> Self {
        // SAFETY: the adapter came from this instance.
        let families = unsafe { device.instance.raw.get_physical_device_queue_family_properties(device.adapter.raw) };
        let valid_bits = families[device.adapter.queue_family as usize].timestamp_valid_bits;
        Self { device: device.clone(), is_on, valid_bits, slots: Default::default(), newest: 0, finished: Vec::new() }
    }

    /// The sections of the newest frame that has been collected.
    pub(crate) fn finished(&self) -> &[PassStatistics] {
        if self.is_on { &self.finished } else { &[] }
    }

    /// Makes room in a free slot for the timestamps of a frame.
    pub(crate) fn prepare(&mut self, slot: usize, passes: usize) -> Result<()> {
        let (slot, needed) = (&mut self.slots[slot], passes * SECTIONS_A_PASS + SECTIONS_A_FRAME);
        if self.is_on && self.valid_bits > 0 && slot.ticks.len() < needed {
            let count = needed.next_power_of_two();
            let info =
                vk::QueryPoolCreateInfo::default().query_type(vk::QueryType::TIMESTAMP).query_count(count as u32);
            // SAFETY: the count is not 0.
            let raw = unsafe { self.device.raw.create_query_pool(&info, None) }.to("create timestamps")?;
            slot.clock = Some(Owned::new(&self.device, raw, c"timestamps"));
            slot.ticks.resize(count, 0);
        }
        Ok(())
    }

    /// Begins the frame that was prepared. No rendering has begun yet.
    pub(crate) fn record<'a>(&'a mut self, commands: Commands<'a>, slot: usize) -> Sections<'a> {
        let mut slot = self.is_on.then_some(&mut self.slots[slot]);
        if let Some(slot) = &mut slot {
            slot.passes.clear();
            if let Some(clock) = &slot.clock {
                // SAFETY: these are all its queries, and the submission that last used them has finished.
                unsafe { commands.device.cmd_reset_query_pool(commands.raw, clock.raw(), 0, slot.ticks.len() as u32) };
            }
            slot.stamp(commands);
        }
        Sections { commands, device: &self.device, slot, label: "", before: Statistics::default() }
    }

    pub(crate) fn submitted(&mut self, slot: usize) {
        (self.slots[slot].is_submitted, self.newest) = (self.is_on, slot);
    }

    /// All submissions have finished.
    pub(crate) fn collect_all(&mut self) {
        (1..=FRAMES_IN_FLIGHT).for_each(|later| self.collect((self.newest + later) % FRAMES_IN_FLIGHT));
    }

    /// Takes the figures of a slot whose submission has finished.
    pub(crate) fn collect(&mut self, slot: usize) {
        let slot = &mut self.slots[slot];
        if !std::mem::take(&mut slot.is_submitted) {
            return;
        }
        let written = slot.ticks.len().min(slot.passes.len() + 1);
        let ticks = &mut slot.ticks[..written];
        if let Some(clock) = &slot.clock
            // SAFETY: these queries have been written, and there is room for them.
            && unsafe { self.device.raw.get_query_pool_results(clock.raw(), 0, ticks, vk::QueryResultFlags::TYPE_64) }.is_ok()
        {
            let (period, mask) = (f64::from(self.device.limits().timestamp_period), u64::MAX >> (64 - self.valid_bits));
            for (pass, pair) in slot.passes.iter_mut().zip(ticks.windows(2)) {
                // The counter may wrap, and overlapping work may finish a hair out of order.
                let elapsed = Some(pair[1].wrapping_sub(pair[0]) & mask).filter(|&it| it <= mask / 2).unwrap_or(0);
                pass.gpu_time = Some(Duration::from_nanos((elapsed as f64 * period) as u64));
            }
        }
        self.finished.clone_from(&slot.passes);
    }
}

impl Slot {
    fn stamp(&self, commands: Commands<'_>) {
        if let Some(clock) = self.clock.as_ref().filter(|_| self.passes.len() < self.ticks.len()) {
            let (stage, query) = (vk::PipelineStageFlags2::ALL_COMMANDS, self.passes.len() as u32);
            // SAFETY: the queue has timestamps, and this query has been reset and not written since.
            unsafe { commands.device.cmd_write_timestamp2(commands.raw, stage, clock.raw(), query) };
        }
    }
}

/// Marks sections, which follow each other and do not nest. What lies between two counts towards the second.
pub(crate) struct Sections<'a> {
    commands: Commands<'a>,
    device: &'a Device,
    slot: Option<&'a mut Slot>,
    label: &'static str,
    /// The frame's counts at the end of the last section.
    before: Statistics,
}

impl Sections<'_> {
    pub(crate) fn begin(&mut self, label: &'static str) {
        self.label = label;
        if let Some(api) = &self.device.debug_utils {
            let (mut bytes, length) = ([0; LABEL_BYTES], label.floor_char_boundary(LABEL_BYTES - 1));
            bytes[..length].copy_from_slice(&label.as_bytes()[..length]);
            let info =
                vk::DebugUtilsLabelEXT::default().label_name(CStr::from_bytes_until_nul(&bytes).unwrap_or_default());
            // SAFETY: the buffer is recording, and the name is UTF-8.
            unsafe { api.cmd_begin_debug_utils_label(self.commands.raw, &info) };
        }
    }

    /// `counts` are those of the frame so far.
    pub(crate) fn end(&mut self, counts: &Statistics) {
        if let Some(slot) = &mut self.slot {
            let (draws, triangles) = (counts.draws - self.before.draws, counts.triangles - self.before.triangles);
            slot.passes.push(PassStatistics { label: self.label, draws, triangles, gpu_time: None });
            slot.stamp(self.commands);
            self.before = *counts;
        }
        if let Some(api) = &self.device.debug_utils {
            // SAFETY: `begin` opened a label in this buffer.
            unsafe { api.cmd_end_debug_utils_label(self.commands.raw) };
        }
    }
}
