//! The images that an HDR pass is drawn into. They are made when a frame first needs them, and go when one does not.

use std::ffi::CStr;
use std::sync::Arc;

use ash::vk::{self, ImageUsageFlags as Usage};
use glam::UVec2;

use crate::error::Result;
use crate::gpu::{Device, Image, ImageShape};

/// Every device can draw into, blend and filter it.
pub(crate) const FORMAT: vk::Format = vk::Format::R16G16B16A16_SFLOAT;

/// The longer side of the bloom's last level is at least this, so a glow takes the same share of any picture.
const LEAST_BLOOM_SIDE: u32 = 16;

/// An image, for as long as a frame is recorded.
#[derive(Clone, Copy)]
pub(crate) struct Attached {
    pub raw: vk::Image,
    pub view: vk::ImageView,
    pub size: UVec2,
}

impl Attached {
    pub(super) fn new(image: &Image) -> Self {
        Self { raw: image.raw(), view: image.view(), size: image.size() }
    }
}

/// All passes with one size and number of samples take turns with these.
pub(super) struct Floats {
    pub picture: Image,
    /// With several samples: what is drawn into, and then resolved into the picture.
    pub multisampled: Option<Image>,
    pub samples: vk::SampleCountFlags,
    /// Each half as wide as the one before, from half the picture on. Only a pass with bloom makes them.
    pub levels: Vec<Image>,
    pub is_used: bool,
}

impl Floats {
    pub(super) fn new(device: &Arc<Device>, size: UVec2, samples: vk::SampleCountFlags) -> Result<Self> {
        let shape = ImageShape { samples, ..ImageShape::color(FORMAT, size) };
        let multisampled = || Image::new(device, c"multisampled HDR colour", shape, Usage::COLOR_ATTACHMENT);
        let multisampled = (samples != vk::SampleCountFlags::TYPE_1).then(multisampled).transpose()?;
        let picture = sampled(device, c"HDR colour", size)?;
        Ok(Self { picture, multisampled, samples, levels: Vec::new(), is_used: false })
    }

    pub(super) fn make_levels(&mut self, device: &Arc<Device>) -> Result<()> {
        if self.levels.is_empty() {
            let half = |size: UVec2| (size + 1) / 2;
            let next = |&size: &UVec2| Some(half(size)).filter(|next| next.max_element() >= LEAST_BLOOM_SIDE);
            let sizes = std::iter::successors(Some(half(self.picture.size())), next);
            self.levels = sizes.map(|size| sampled(device, c"bloom", size)).collect::<Result<_>>()?;
        }
        Ok(())
    }
}

fn sampled(device: &Arc<Device>, name: &CStr, size: UVec2) -> Result<Image> {
    Image::new(device, name, ImageShape::color(FORMAT, size), Usage::COLOR_ATTACHMENT | Usage::SAMPLED)
}
