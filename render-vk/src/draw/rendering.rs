//! One Vulkan rendering: its attachments, how they are loaded, and clears within it.

use ash::vk;
use glam::UVec2;
use kulisse_resource::Color;
use kulisse_resource::render::{Pass, Rect, TARGET_COLORS};

use crate::gpu::{Commands, Use};
use crate::pipeline::up_to_last;

pub(super) struct Rendering {
    pub size: UVec2,
    pub colors: [Option<vk::ImageView>; TARGET_COLORS],
    pub depth: Option<vk::ImageView>,
    /// Where the samples of the first colour go at the end, after which nothing needs them.
    pub resolve: Option<vk::ImageView>,
    /// What the colours begin with, unless they keep their contents.
    pub first_color: Option<Color>,
    pub first_depth: Option<f32>,
    /// Whether anything later needs the depth.
    pub keeps_depth: bool,
    /// Whether the colour is the floats of HDR passes, whose clear colour is laid under them later.
    pub is_hdr: bool,
}

impl Rendering {
    /// Into one colour, which keeps its contents.
    pub(super) fn new(size: UVec2, color: vk::ImageView) -> Self {
        let (colors, (depth, resolve, first_color, first_depth)) =
            ([Some(color), None, None, None], Default::default());
        Self { size, colors, depth, resolve, first_color, first_depth, keeps_depth: true, is_hdr: false }
    }

    pub(super) fn clear_color(&self, pass: &Pass) -> Option<Color> {
        pass.clear_color.filter(|_| !self.is_hdr)
    }

    pub(super) fn whole(&self) -> Rect {
        Rect { origin: UVec2::ZERO, size: self.size }
    }

    /// The attachments are in their layouts.
    pub(super) fn begin(&self, commands: Commands<'_>) {
        use vk::{AttachmentLoadOp as Load, AttachmentStoreOp as Store};
        let attachment = |view: Option<_>, usage: Use, value: Option<_>, is_kept| {
            vk::RenderingAttachmentInfo::default()
                .image_view(view.unwrap_or_default())
                .image_layout(usage.layout())
                .load_op(if value.is_some() && view.is_some() { Load::CLEAR } else { Load::LOAD })
                .clear_value(value.unwrap_or_default())
                .store_op(if is_kept { Store::STORE } else { Store::DONT_CARE })
        };
        let first_color = self.first_color.map(color_value);
        let mut colors = self.colors.map(|view| attachment(view, Use::COLOR, first_color, self.resolve.is_none()));
        if let Some(view) = self.resolve {
            colors[0] = colors[0].resolve_mode(vk::ResolveModeFlags::AVERAGE).resolve_image_view(view);
            colors[0].resolve_image_layout = Use::COLOR.layout();
        }
        let depth = attachment(self.depth, Use::DEPTH, self.first_depth.map(depth_value), self.keeps_depth);
        let info = vk::RenderingInfo::default().render_area(rectangle(self.whole())).layer_count(1);
        let info = info.color_attachments(&colors[..up_to_last(&self.colors).len()]);
        let info = if self.depth.is_some() { info.depth_attachment(&depth) } else { info };
        // SAFETY: the images are in these layouts, are all different, and have this size.
        unsafe { commands.device.cmd_begin_rendering(commands.raw, &info) };
    }

    pub(super) fn clear(&self, commands: Commands<'_>, pass: &Pass, area: Rect) {
        let area = [vk::ClearRect { rect: rectangle(area), base_array_layer: 0, layer_count: 1 }];
        let color = self.clear_color(pass).map(color_value);
        let colors = (0..).zip(self.colors).map(|(index, view)| (vk::ImageAspectFlags::COLOR, index, view.and(color)));
        let depth = (vk::ImageAspectFlags::DEPTH, 0, self.depth.and(pass.clear_depth.map(depth_value)));
        for (aspect_mask, color_attachment, value) in colors.chain([depth]) {
            if let Some(clear_value) = value {
                let attachment = [vk::ClearAttachment { aspect_mask, color_attachment, clear_value }];
                // SAFETY: rendering has begun with this attachment, and the area is a part of it that is not empty.
                unsafe { commands.device.cmd_clear_attachments(commands.raw, &attachment, &area) };
            }
        }
    }

    pub(super) fn end(self, commands: Commands<'_>) {
        // SAFETY: `begin` began it.
        unsafe { commands.device.cmd_end_rendering(commands.raw) };
    }
}

fn color_value(Color { r, g, b, a }: Color) -> vk::ClearValue {
    vk::ClearValue { color: vk::ClearColorValue { float32: [r, g, b, a] } }
}

fn depth_value(depth: f32) -> vk::ClearValue {
    let depth = if depth.is_nan() { 1.0 } else { depth.clamp(0.0, 1.0) };
    vk::ClearValue { depth_stencil: vk::ClearDepthStencilValue { depth, stencil: 0 } }
}

pub(super) fn rectangle(Rect { origin, size }: Rect) -> vk::Rect2D {
    let offset = vk::Offset2D { x: origin.x as i32, y: origin.y as i32 };
    vk::Rect2D { offset, extent: vk::Extent2D { width: size.x, height: size.y } }
}
