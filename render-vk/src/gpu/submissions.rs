//! Submissions in flight, and the objects that must outlive them.
//!
//! There are two slots, used in turn: the CPU fills one while the device works through the other.

use std::sync::Arc;
use std::time::Duration;

use ash::vk;

use super::{Commands, Device, Owned};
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

/// What a submission waits for and signals.
#[derive(Clone, Copy, Default)]
pub(crate) struct Semaphores<'a> {
    pub waits: &'a [vk::SemaphoreSubmitInfo<'a>],
    pub signals: &'a [vk::SemaphoreSubmitInfo<'a>],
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
        device.name(commands, c"frame commands");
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
    pub garbage: Garbage,
}

impl Submissions {
    pub(crate) fn new(device: &Arc<Device>) -> Result<Self> {
        Ok(Self { slots: [Slot::new(device)?, Slot::new(device)?], next: 0, garbage: Garbage::default() })
    }

    /// Waits for the submission before the last, and returns the slot that this frees for the next.
    pub(crate) fn free_slot(&mut self) -> Result<usize> {
        self.slots[self.next].wait().map(|()| self.next)
    }

    pub(crate) fn wait_for_all(&mut self) -> Result<()> {
        self.free_slot()?;
        self.slots.iter_mut().try_for_each(Slot::wait)
    }

    /// Returns only when nothing is in use any more, which is also so once the device is lost.
    pub(crate) fn outlast(&mut self) {
        for slot in &mut self.slots {
            if slot.wait().is_err() {
                // Waiting can fail for lack of memory, and the device goes on all the same.
                // SAFETY: the fence is this device's.
                while unsafe { slot.fence.device().raw.get_fence_status(slot.fence.raw()) } == Ok(false) {
                    std::thread::sleep(Duration::from_millis(1));
                }
            }
        }
    }

    /// Records and submits one command buffer, which takes the garbage with it. Also returns that garbage, for what
    /// has become garbage by being submitted.
    ///
    /// After a failure nothing has been submitted, and the semaphores are as they were.
    pub(crate) fn submit<T>(
        &mut self,
        semaphores: Semaphores<'_>,
        record: impl FnOnce(Commands<'_>) -> T,
    ) -> Result<(T, &mut Garbage)> {
        let slot = &mut self.slots[self.free_slot()?];
        let device = slot.pool.device();

        // SAFETY: the slot's last submission has finished.
        unsafe { device.raw.reset_command_pool(slot.pool.raw(), Default::default()) }.to("reset commands")?;
        let once = vk::CommandBufferBeginInfo::default().flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        // SAFETY: the buffer has just been reset.
        unsafe { device.raw.begin_command_buffer(slot.commands, &once) }.to("begin commands")?;
        let result = record(Commands { device: &device.raw, raw: slot.commands });
        // SAFETY: the buffer is recording, and `record` ends the rendering that it begins.
        unsafe { device.raw.end_command_buffer(slot.commands) }.to("record commands")?;

        let commands = [vk::CommandBufferSubmitInfo::default().command_buffer(slot.commands)];
        let info = vk::SubmitInfo2::default()
            .wait_semaphore_infos(semaphores.waits)
            .command_buffer_infos(&commands)
            .signal_semaphore_infos(semaphores.signals);
        // SAFETY: the fence is unsignalled and idle, and all that the commands use is retained or in the garbage.
        unsafe { device.raw.queue_submit2(device.queue, &[info], slot.fence.raw()) }.to("submit a frame")?;

        slot.in_flight = true;
        std::mem::swap(&mut slot.garbage, &mut self.garbage);
        self.next = (self.next + 1) % FRAMES_IN_FLIGHT;
        Ok((result, &mut slot.garbage))
    }
}
