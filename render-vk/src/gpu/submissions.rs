//! Submissions in flight, and the objects that must outlive them.
//!
//! There are two slots, used in turn: the CPU fills one while the device works through the other.

use std::sync::Arc;

use ash::vk;

use super::{Commands, Device, Owned};
use crate::VulkanError;
use crate::error::{Attempt, Result};

pub(crate) const FRAMES_IN_FLIGHT: usize = 2;

/// Objects that are dropped once the next submission, and so every earlier one, has finished.
#[derive(Default)]
pub(crate) struct Garbage(Vec<Box<dyn Send>>);

impl Garbage {
    pub(crate) fn extend<T: Send + 'static>(&mut self, objects: impl IntoIterator<Item = T>) {
        self.0.extend(objects.into_iter().map(|object| Box::new(object) as Box<dyn Send>));
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// How a submission takes an image from the swapchain and gives it back.
#[derive(Clone, Copy)]
pub(crate) struct Handover {
    pub acquired: vk::Semaphore,
    pub drawn: vk::Semaphore,
}

struct Slot {
    pool: Owned<vk::CommandPool>,
    commands: vk::CommandBuffer,
    fence: Owned<vk::Fence>,
    in_flight: bool,
    garbage: Garbage,
}

impl Slot {
    fn new(device: &Arc<Device>) -> Result<Self> {
        let info = vk::CommandPoolCreateInfo::default()
            .flags(vk::CommandPoolCreateFlags::TRANSIENT)
            .queue_family_index(device.adapter.queue_family);
        // SAFETY: the family is that of the device's queue.
        let pool = unsafe { device.raw.create_command_pool(&info, None) }.to("create a command pool")?;
        let pool = Owned::new(device, pool, c"frame commands");
        let info = vk::CommandBufferAllocateInfo::default().command_pool(pool.raw()).command_buffer_count(1);
        // SAFETY: the pool is this device's, and frees the buffer with itself.
        let commands = unsafe { device.raw.allocate_command_buffers(&info) }.to("create a command buffer")?[0];
        // SAFETY: the default asks for nothing.
        let fence = unsafe { device.raw.create_fence(&Default::default(), None) }.to("create a fence")?;
        let fence = Owned::new(device, fence, c"frame finished");
        Ok(Self { pool, commands, fence, in_flight: false, garbage: Garbage::default() })
    }

    fn wait(&mut self) -> Result<()> {
        if self.in_flight {
            let (device, fences) = (&self.fence.device().raw, [self.fence.raw()]);
            // SAFETY: the fence has been submitted.
            unsafe { device.wait_for_fences(&fences, true, u64::MAX) }.to("wait for a frame")?;
            // SAFETY: its submission has finished.
            unsafe { device.reset_fences(&fences) }.to("reset a fence")?;
            self.in_flight = false;
            self.garbage.0.clear();
        }
        Ok(())
    }
}

pub(crate) struct Submissions {
    slots: [Slot; FRAMES_IN_FLIGHT],
    next: usize,
    /// A failed submission takes uploads and a swapchain image with it, so nothing may follow.
    failed: bool,
    pub garbage: Garbage,
}

impl Submissions {
    pub(crate) fn new(device: &Arc<Device>) -> Result<Self> {
        Ok(Self {
            slots: [Slot::new(device)?, Slot::new(device)?],
            next: 0,
            failed: false,
            garbage: Garbage::default(),
        })
    }

    /// Waits for the submission before the last, and returns the slot that this frees for the next.
    pub(crate) fn free_slot(&mut self) -> Result<usize> {
        if self.failed {
            return Err(VulkanError::DeviceLost);
        }
        self.slots[self.next].wait().map(|()| self.next)
    }

    pub(crate) fn wait_for_all(&mut self) -> Result<()> {
        self.free_slot()?;
        self.slots.iter_mut().try_for_each(Slot::wait)
    }

    /// Records and submits one command buffer, which takes the garbage with it.
    pub(crate) fn submit<T>(
        &mut self,
        handover: Option<Handover>,
        record: impl FnOnce(Commands<'_>, &mut Garbage) -> T,
    ) -> Result<T> {
        let slot = &mut self.slots[self.free_slot()?];
        let device = slot.pool.device();
        self.failed = true;

        // SAFETY: the slot's last submission has finished.
        unsafe { device.raw.reset_command_pool(slot.pool.raw(), Default::default()) }.to("reset commands")?;
        let once = vk::CommandBufferBeginInfo::default().flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        // SAFETY: the buffer has just been reset.
        unsafe { device.raw.begin_command_buffer(slot.commands, &once) }.to("begin commands")?;
        let result = record(Commands { device: &device.raw, raw: slot.commands }, &mut self.garbage);
        // SAFETY: the buffer is recording, and `record` ends the rendering that it begins.
        unsafe { device.raw.end_command_buffer(slot.commands) }.to("record commands")?;

        let at_output = |semaphore| {
            let stage = vk::PipelineStageFlags2::COLOR_ATTACHMENT_OUTPUT;
            vk::SemaphoreSubmitInfo::default().semaphore(semaphore).stage_mask(stage)
        };
        let (wait, signal) = handover.map(|both| (at_output(both.acquired), at_output(both.drawn))).unzip();
        let commands = [vk::CommandBufferSubmitInfo::default().command_buffer(slot.commands)];
        let info = vk::SubmitInfo2::default()
            .wait_semaphore_infos(wait.as_slice())
            .command_buffer_infos(&commands)
            .signal_semaphore_infos(signal.as_slice());
        // SAFETY: the fence is unsignalled and idle, and all that the commands use is retained or in the garbage.
        unsafe { device.raw.queue_submit2(device.queue, &[info], slot.fence.raw()) }.to("submit a frame")?;

        slot.in_flight = true;
        std::mem::swap(&mut slot.garbage, &mut self.garbage);
        (self.next, self.failed) = ((self.next + 1) % FRAMES_IN_FLIGHT, false);
        Ok(result)
    }
}
