//! A command buffer that is being recorded, and the barriers between the ways in which we use memory.

use ash::vk::{self, AccessFlags2 as Access, ImageLayout as Layout, PipelineStageFlags2 as Stage};

const DRAWING: Stage = both(Stage::VERTEX_SHADER, Stage::FRAGMENT_SHADER);

const fn both(one: Stage, other: Stage) -> Stage {
    Stage::from_raw(one.as_raw() | other.as_raw())
}

/// A way to use a buffer or an image.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Use {
    stages: Stage,
    access: Access,
    layout: Layout,
}

impl Use {
    pub(crate) const NOTHING: Self = Self::new(Stage::NONE, &[], Layout::UNDEFINED);
    pub(crate) const COPY_TO: Self =
        Self::new(Stage::TRANSFER, &[Access::TRANSFER_WRITE], Layout::TRANSFER_DST_OPTIMAL);
    pub(crate) const COPY_FROM: Self =
        Self::new(Stage::TRANSFER, &[Access::TRANSFER_READ], Layout::TRANSFER_SRC_OPTIMAL);
    pub(crate) const COMPUTE_TO: Self =
        Self::new(Stage::COMPUTE_SHADER, &[Access::SHADER_READ, Access::SHADER_WRITE], Layout::GENERAL);
    pub(crate) const GEOMETRY: Self =
        Self::new(Stage::VERTEX_INPUT, &[Access::VERTEX_ATTRIBUTE_READ, Access::INDEX_READ], Layout::GENERAL);
    pub(crate) const TABLE: Self =
        Self::new(both(Stage::VERTEX_SHADER, Stage::COMPUTE_SHADER), &[Access::SHADER_READ], Layout::GENERAL);
    pub(crate) const UNIFORMS: Self = Self::new(DRAWING, &[Access::SHADER_READ, Access::UNIFORM_READ], Layout::GENERAL);
    pub(crate) const TEXTURE: Self = Self::new(DRAWING, &[Access::SHADER_READ], Layout::SHADER_READ_ONLY_OPTIMAL);
    pub(crate) const COLOR: Self = Self::new(
        Stage::COLOR_ATTACHMENT_OUTPUT,
        &[Access::COLOR_ATTACHMENT_READ, Access::COLOR_ATTACHMENT_WRITE],
        Layout::COLOR_ATTACHMENT_OPTIMAL,
    );
    pub(crate) const DEPTH: Self = Self::new(
        both(Stage::EARLY_FRAGMENT_TESTS, Stage::LATE_FRAGMENT_TESTS),
        &[Access::DEPTH_STENCIL_ATTACHMENT_READ, Access::DEPTH_STENCIL_ATTACHMENT_WRITE],
        Layout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
    );
    /// Its stage is the one at which submissions wait for and signal the swapchain's semaphores.
    pub(crate) const PRESENT: Self = Self::new(Stage::COLOR_ATTACHMENT_OUTPUT, &[], Layout::PRESENT_SRC_KHR);
    pub(crate) const HOST_READ: Self = Self::new(Stage::HOST, &[Access::HOST_READ], Layout::GENERAL);

    /// Whatever a caller does with an image in this layout.
    pub(crate) const fn any(layout: Layout) -> Self {
        Self::new(Stage::ALL_COMMANDS, &[Access::MEMORY_READ, Access::MEMORY_WRITE], layout)
    }

    const fn new(stages: Stage, mut accesses: &[Access], layout: Layout) -> Self {
        let mut access = 0;
        while let [first, rest @ ..] = accesses {
            (access, accesses) = (access | first.as_raw(), rest);
        }
        Self { stages, access: Access::from_raw(access), layout }
    }

    /// Either use of a buffer.
    pub(crate) fn or(self, other: Self) -> Self {
        Self { stages: self.stages | other.stages, access: self.access | other.access, layout: self.layout }
    }

    /// The same earlier use of an image, whose contents are no longer wanted.
    pub(crate) fn discarded(self) -> Self {
        Self { layout: Layout::UNDEFINED, ..self }
    }

    pub(crate) fn layout(self) -> Layout {
        self.layout
    }
}

/// Exists only while `raw` is recording. Whatever a command names must live until its submission has finished.
#[derive(Clone, Copy)]
pub(crate) struct Commands<'a> {
    pub device: &'a ash::Device,
    pub raw: vk::CommandBuffer,
}

impl Commands<'_> {
    /// Orders two uses of all buffers.
    pub(crate) fn barrier(self, before: Use, after: Use) {
        let barriers = [vk::MemoryBarrier2::default()
            .src_stage_mask(before.stages)
            .src_access_mask(before.access)
            .dst_stage_mask(after.stages)
            .dst_access_mask(after.access)];
        let info = vk::DependencyInfo::default().memory_barriers(&barriers);
        // SAFETY: the buffer is recording, and each `Use` pairs accesses with stages that make them.
        unsafe { self.device.cmd_pipeline_barrier2(self.raw, &info) };
    }

    /// Orders two uses of a whole image, and changes its layout between them. It holds depth if either use says so.
    pub(crate) fn transition(self, image: vk::Image, before: Use, after: Use) {
        let is_depth = before == Use::DEPTH || after == Use::DEPTH;
        let aspect = if is_depth { vk::ImageAspectFlags::DEPTH } else { vk::ImageAspectFlags::COLOR };
        self.transition_aspect(image, aspect, before, after);
    }

    pub(crate) fn transition_aspect(self, image: vk::Image, aspect: vk::ImageAspectFlags, before: Use, after: Use) {
        let all = vk::ImageSubresourceRange::default().aspect_mask(aspect).level_count(vk::REMAINING_MIP_LEVELS);
        self.transition_part(image, all.layer_count(vk::REMAINING_ARRAY_LAYERS), before, after);
    }

    pub(crate) fn transition_part(self, image: vk::Image, part: vk::ImageSubresourceRange, before: Use, after: Use) {
        let barriers = [vk::ImageMemoryBarrier2::default()
            .src_stage_mask(before.stages)
            .src_access_mask(before.access)
            .old_layout(before.layout)
            .dst_stage_mask(after.stages)
            .dst_access_mask(after.access)
            .new_layout(after.layout)
            .src_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
            .dst_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
            .image(image)
            .subresource_range(part)];
        let info = vk::DependencyInfo::default().image_memory_barriers(&barriers);
        // SAFETY: as in `barrier`; the image outlives the submission.
        unsafe { self.device.cmd_pipeline_barrier2(self.raw, &info) };
    }
}
