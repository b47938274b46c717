//! Descriptor sets that last for one frame. None outlives what it names, so none needs to be hunted down.

use std::ffi::CStr;
use std::sync::Arc;

use ash::vk;

use crate::error::Result;
use crate::gpu::{Device, FRAMES_IN_FLIGHT, Owned};
use crate::pipeline::SetLayout;

const SETS_IN_FIRST_POOL: usize = 4;
const MOST_SETS_IN_A_POOL: usize = 1024;

/// Sets of `N` descriptors of one type.
pub(super) struct FrameSets<const N: usize> {
    pub layout: SetLayout,
    kind: vk::DescriptorType,
    pools: Vec<Owned<vk::DescriptorPool>>,
    sets: [Vec<vk::DescriptorSet>; FRAMES_IN_FLIGHT],
    slot: usize,
    used: usize,
    device: Arc<Device>,
}

impl<const N: usize> FrameSets<N> {
    pub(super) fn new(
        device: &Arc<Device>,
        name: &CStr,
        kind: vk::DescriptorType,
        stages: vk::ShaderStageFlags,
    ) -> Result<Self> {
        let (layout, device) = (SetLayout::new(device, name, &[(kind, stages); N])?, device.clone());
        Ok(Self { layout, kind, pools: Vec::new(), sets: Default::default(), slot: 0, used: 0, device })
    }

    /// Takes back the sets of a free slot.
    pub(super) fn begin(&mut self, slot: usize) {
        (self.slot, self.used) = (slot, 0);
    }

    /// Each range is aligned, and within its buffer and the device's limit.
    pub(super) fn of_buffers(&mut self, buffers: &[vk::DescriptorBufferInfo; N]) -> Result<vk::DescriptorSet> {
        self.next(|write, index| write.buffer_info(&buffers[index..=index]))
    }

    pub(super) fn of_images(&mut self, images: &[vk::DescriptorImageInfo; N]) -> Result<vk::DescriptorSet> {
        self.next(|write, index| write.image_info(&images[index..=index]))
    }

    fn next<'a>(
        &mut self,
        fill: impl Fn(vk::WriteDescriptorSet<'a>, usize) -> vk::WriteDescriptorSet<'a>,
    ) -> Result<vk::DescriptorSet> {
        let sets = &mut self.sets[self.slot];
        if self.used == sets.len() {
            let (pool, more) = self.layout.allocate(sets.len().clamp(SETS_IN_FIRST_POOL, MOST_SETS_IN_A_POOL))?;
            self.pools.push(pool);
            sets.extend(more);
        }
        let write = vk::WriteDescriptorSet::default().dst_set(sets[self.used]).descriptor_type(self.kind);
        let writes: [_; N] = std::array::from_fn(|index| fill(write.dst_binding(index as u32), index));
        // SAFETY: the set has these bindings, and its slot is free.
        unsafe { self.device.raw.update_descriptor_sets(&writes, &[]) };
        self.used += 1;
        Ok(write.dst_set)
    }
}
