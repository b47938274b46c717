//! A caller's image, and how it is handed over and back.

use ash::vk::{self, Format, ImageLayout as Layout, ImageUsageFlags as Usage};
use glam::UVec2;

use crate::VulkanError;
use crate::error::Result;
use crate::gpu::Semaphores;

/// Each format that can be drawn into, with the one in which programs' values are stored as they are.
const FORMATS: [(Format, Format); 8] = [
    (Format::R8G8B8A8_UNORM, Format::R8G8B8A8_UNORM),
    (Format::R8G8B8A8_SRGB, Format::R8G8B8A8_UNORM),
    (Format::B8G8R8A8_UNORM, Format::B8G8R8A8_UNORM),
    (Format::B8G8R8A8_SRGB, Format::B8G8R8A8_UNORM),
    (Format::A8B8G8R8_UNORM_PACK32, Format::A8B8G8R8_UNORM_PACK32),
    (Format::A8B8G8R8_SRGB_PACK32, Format::A8B8G8R8_UNORM_PACK32),
    (Format::A2B10G10R10_UNORM_PACK32, Format::A2B10G10R10_UNORM_PACK32),
    (Format::A2R10G10B10_UNORM_PACK32, Format::A2R10G10B10_UNORM_PACK32),
];

/// A caller's image for one frame. Everything about it may change from frame to frame.
///
/// Whatever its format, it ends up holding sRGB-encoded values, ready for a display.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Destination<'a> {
    pub(crate) image: vk::Image,
    pub(crate) view: vk::ImageView,
    format: Format,
    pub(crate) size: UVec2,
    usage: Usage,
    pub(crate) level: u32,
    pub(crate) layer: u32,
    pub(crate) before: Layout,
    pub(crate) after: Layout,
    pub(crate) is_kept: bool,
    waits: &'a [vk::SemaphoreSubmitInfo<'a>],
    signals: &'a [vk::SemaphoreSubmitInfo<'a>],
}

impl<'a> Destination<'a> {
    /// `view` is a 2D view of one level and layer of `image`, without a swizzle, and has this format and extent.
    ///
    /// The format is RGBA or BGRA with 8 bits, UNORM or sRGB, or one of the two UNORM formats with 10 bits.
    pub fn new(image: vk::Image, view: vk::ImageView, format: Format, extent: vk::Extent2D) -> Self {
        Self {
            image,
            view,
            format,
            size: UVec2::new(extent.width, extent.height),
            usage: Usage::COLOR_ATTACHMENT,
            level: 0,
            layer: 0,
            before: Layout::UNDEFINED,
            after: Layout::COLOR_ATTACHMENT_OPTIMAL,
            is_kept: false,
            waits: &[],
            signals: &[],
        }
    }

    /// What the image was created for. The default is `COLOR_ATTACHMENT`.
    ///
    /// An sRGB view needs `TRANSFER_DST` in its place. [Drawing over](Self::draw_over) an sRGB view, or with several
    /// samples, also needs `TRANSFER_SRC`.
    pub fn usage(self, usage: Usage) -> Self {
        Self { usage, ..self }
    }

    /// The mip level and the array layer that the view shows. The default is 0 for both.
    pub fn subresource(self, level: u32, layer: u32) -> Self {
        Self { level, layer, ..self }
    }

    /// The layout in which the frame finds the image, and the one in which it leaves it.
    ///
    /// The defaults are `UNDEFINED` and `COLOR_ATTACHMENT_OPTIMAL`.
    pub fn layouts(self, before: Layout, after: Layout) -> Self {
        Self { before, after, ..self }
    }

    /// Has the frame begin with what the image holds, in place of its background. Depth begins at 1 all the same.
    pub fn draw_over(self) -> Self {
        Self { is_kept: true, ..self }
    }

    /// Binary or timeline semaphores to wait for. Any stage will do; `COLOR_ATTACHMENT_OUTPUT` delays the least.
    pub fn wait(self, semaphores: &'a [vk::SemaphoreSubmitInfo<'a>]) -> Self {
        Self { waits: semaphores, ..self }
    }

    /// Binary or timeline semaphores to signal. At any stage, the image is finished and in its last layout by then.
    pub fn signal(self, semaphores: &'a [vk::SemaphoreSubmitInfo<'a>]) -> Self {
        Self { signals: semaphores, ..self }
    }

    pub(crate) fn semaphores(&self) -> Semaphores<'a> {
        Semaphores { waits: self.waits, signals: self.signals }
    }

    /// The format of the attachment that is drawn into.
    pub(crate) fn drawn_format(&self) -> Format {
        FORMATS.iter().find(|(given, _)| *given == self.format).map_or(Format::UNDEFINED, |&(_, drawn)| drawn)
    }

    /// An sRGB attachment would encode the values again and blend them otherwise, so such an image gets a copy.
    pub(crate) fn is_copied_to(&self) -> bool {
        self.drawn_format() != self.format
    }

    /// Whether its picture must be fetched, since the draws go into another image.
    pub(crate) fn is_copied_from(&self, samples: vk::SampleCountFlags) -> bool {
        self.is_kept && (self.is_copied_to() || samples != vk::SampleCountFlags::TYPE_1)
    }

    pub(crate) fn check(&self, samples: vk::SampleCountFlags) -> Result<()> {
        let has_no_picture = |layout| [Layout::UNDEFINED, Layout::PREINITIALIZED].contains(&layout);
        let fault = if self.drawn_format() == Format::UNDEFINED {
            "its format is not RGBA or BGRA with 8 bits, or UNORM with 10"
        } else if self.size.min_element() == 0 {
            "it has no area"
        } else if self.is_copied_to() && !self.usage.contains(Usage::TRANSFER_DST) {
            "an sRGB view needs the usage TRANSFER_DST; a UNORM view of the image does not"
        } else if !self.is_copied_to() && !self.usage.contains(Usage::COLOR_ATTACHMENT) {
            "it needs the usage COLOR_ATTACHMENT"
        } else if self.is_copied_from(samples) && !self.usage.contains(Usage::TRANSFER_SRC) {
            "drawing over it with several samples, or through an sRGB view, needs the usage TRANSFER_SRC"
        } else if self.is_kept && self.before == Layout::UNDEFINED {
            "in the layout UNDEFINED it holds nothing to draw over"
        } else if !self.usage.contains(Usage::COLOR_ATTACHMENT)
            && [self.before, self.after].contains(&Layout::COLOR_ATTACHMENT_OPTIMAL)
        {
            "the layout COLOR_ATTACHMENT_OPTIMAL, in which it is left by default, needs the usage COLOR_ATTACHMENT"
        } else if has_no_picture(self.after) {
            "it cannot be left in the layout UNDEFINED or PREINITIALIZED"
        } else if self.waits.iter().chain(self.signals).any(|semaphore| semaphore.stage_mask.is_empty()) {
            "a semaphore has no stage, and so would order nothing"
        } else {
            return Ok(());
        };
        Err(VulkanError::Unsupported(format!("cannot draw into the caller's image: {fault}")))
    }
}
