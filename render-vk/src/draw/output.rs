//! What passes draw into, and which of them share a rendering.

use ash::vk;
use glam::UVec2;
use kulisse_resource::render::{Frame, Hdr, Pass, Rect, Target, TextureId};

use crate::error::Result;
use crate::gpu::Device;
use crate::hdr;
use crate::pipeline::{Attachments, target_format};
use crate::store::{GpuTexture, Store};

/// What planning needs to know of the canvas, before there is one.
#[derive(Clone, Copy)]
pub(crate) struct CanvasShape {
    pub size: UVec2,
    pub format: vk::Format,
    pub samples: vk::SampleCountFlags,
    pub is_transparent: bool,
    /// What it begins with, if it has several samples and is drawn over.
    pub picture_to_spread: Option<vk::ImageView>,
}

/// Neighbouring passes that are one Vulkan rendering.
pub(super) fn runs<'a>(frame: &Frame<'a>) -> impl Iterator<Item = &'a [Pass]> + Clone {
    frame.passes.chunk_by(|one, next| {
        let shares_floats = (one.scissor, one.viewport, None) == (next.scissor, next.viewport, next.clear_color);
        one.target == next.target && hdr_of(one) == hdr_of(next) && (hdr_of(one).is_none() || shares_floats)
    })
}

/// A pass without a first colour has nothing to tone-map.
pub(super) fn hdr_of(pass: &Pass) -> Option<Hdr> {
    pass.hdr.filter(|_| pass.target.is_none_or(|target| target.colors[0].is_some()))
}

/// The part of a target of this size that a pass's clip space covers, if there is any.
pub(super) fn viewport_of(pass: &Pass, size: UVec2) -> Option<Rect> {
    confine(Rect { origin: UVec2::ZERO, size }, pass.viewport)
}

/// The part of `area` that a scissor leaves, if there is any.
pub(super) fn confine(area: Rect, scissor: Option<Rect>) -> Option<Rect> {
    let scissor = scissor.unwrap_or(area);
    let origin = area.origin.max(scissor.origin);
    let size = (area.origin + area.size).min(scissor.origin.saturating_add(scissor.size)).saturating_sub(origin);
    (size.min_element() > 0).then_some(Rect { origin, size })
}

/// What a run of checked passes draws into.
pub(super) struct Output {
    target: Option<Target>,
    pub size: UVec2,
    /// Those of its draws: in an HDR run, the floats.
    pub attachments: Attachments,
    /// That of the target's own first colour.
    pub format: Option<vk::Format>,
}

impl Output {
    pub(super) fn new(pass: &Pass, canvas: CanvasShape, store: &Store, device: &Device) -> Result<Self> {
        let mut size = canvas.size;
        let mut attachments = Attachments { has_depth: true, ..Attachments::color(canvas.format, canvas.samples) };
        attachments.is_transparent = canvas.is_transparent && pass.target.is_none();
        if let Some(Target { colors, depth, .. }) = pass.target {
            let texture = |id: Option<TextureId>| store.textures.get(id?).ok();
            size = colors.into_iter().chain([depth]).find_map(texture).map_or(size, |texture| texture.image.size());
            (attachments.has_depth, attachments.samples) = (depth.is_some(), vk::SampleCountFlags::TYPE_1);
            for (format, id) in attachments.colors.iter_mut().zip(colors) {
                *format =
                    texture(id).and_then(|it| it.target_format).map(|it| target_format(device, it)).transpose()?;
            }
        }
        let format = attachments.colors[0];
        if hdr_of(pass).is_some() {
            (attachments.colors, attachments.is_hdr) = ([Some(hdr::FORMAT), None, None, None], true);
        }
        Ok(Self { target: pass.target, size, attachments, format })
    }

    /// The texture in a unit, unless it is being drawn into.
    pub(super) fn readable<'s>(&self, unit: Option<TextureId>, store: &'s Store) -> Option<&'s GpuTexture> {
        let id = unit?;
        let is_attached = self.target.is_some_and(|target| target.depth == unit || target.colors.contains(&unit));
        store.textures.get(id).ok().filter(|_| !is_attached)
    }
}
