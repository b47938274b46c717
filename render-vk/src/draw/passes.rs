//! Records all passes of a frame within one Vulkan rendering, so that a tiled GPU never reloads the target.

use ash::vk;
use glam::{UVec2, Vec3, Vec4, Vec4Swizzles};
use kulisse_resource::Color;
use kulisse_resource::render::{Camera, Frame, Pass, Rect};

use super::Plan;
use super::recorder::Recorder;
use crate::Statistics;
use crate::gpu::{Commands, Use};
use crate::pipeline::{Constants, Layout};
use crate::store::Store;
use crate::tables::Staged;
use crate::target::Canvas;

/// Records a checked and planned frame, and counts what it draws.
pub(crate) fn record(
    commands: Commands<'_>,
    canvas: &Canvas,
    frame: &Frame<'_>,
    plan: &Plan,
    store: &Store,
    tables: &Staged,
    layout: &Layout,
) -> Statistics {
    let whole = Rect { origin: UVec2::ZERO, size: canvas.size };
    let start = Start::of(frame, whole);
    canvas.open(commands);
    begin(commands, canvas, whole, &start);
    tables.bind(commands, layout);

    let mut recorder = Recorder::new(commands, layout);
    for (index, pass) in frame.passes.iter().enumerate() {
        let Some(area) = confine(whole, pass.scissor) else { continue };
        if index >= start.folded_passes {
            clear(commands, pass, area);
        }
        recorder.set_constants(Constants {
            view_projection: pass.camera.view_projection(),
            eye: eye(&pass.camera),
            last_rows: tables.last_rows,
            draw: bytemuck::Zeroable::zeroed(),
        });
        for index in pass.draws.start as usize..pass.draws.end as usize {
            let draw = &frame.draws[index];
            if let Some(bindings) = &plan.0[index]
                && let Some(area) = confine(area, draw.scissor)
                && let Ok(mesh) = store.meshes.get(draw.mesh)
            {
                recorder.draw(draw, mesh, bindings, rectangle(area));
            }
        }
    }

    // SAFETY: `begin` began it.
    unsafe { commands.device.cmd_end_rendering(commands.raw) };
    canvas.close(commands);
    recorder.statistics
}

/// What the target is loaded with: the background, and over it the whole-target clears that precede every draw.
struct Start {
    color: Color,
    depth: f32,
    folded_passes: usize,
}

impl Start {
    fn of(frame: &Frame<'_>, whole: Rect) -> Self {
        let mut start = Self { color: frame.background, depth: 1.0, folded_passes: 0 };
        for pass in frame.passes.iter().take_while(|pass| confine(whole, pass.scissor) == Some(whole)) {
            start.color = pass.clear_color.unwrap_or(start.color);
            start.depth = pass.clear_depth.unwrap_or(start.depth);
            start.folded_passes += 1;
            if !pass.draws.is_empty() {
                break;
            }
        }
        start
    }
}

fn begin(commands: Commands<'_>, canvas: &Canvas, whole: Rect, start: &Start) {
    let attachment = |view, usage: Use, value, store| {
        let info = vk::RenderingAttachmentInfo::default().image_view(view).image_layout(usage.layout());
        info.load_op(vk::AttachmentLoadOp::CLEAR).clear_value(value).store_op(store)
    };
    let color = [attachment(canvas.color, Use::COLOR, color_value(start.color), vk::AttachmentStoreOp::STORE)];
    let depth = attachment(canvas.depth, Use::DEPTH, depth_value(start.depth), vk::AttachmentStoreOp::DONT_CARE);
    let info = vk::RenderingInfo::default().render_area(rectangle(whole)).layer_count(1);
    let info = info.color_attachments(&color).depth_attachment(&depth);
    // SAFETY: the canvas is open, so both images are in these layouts, and both have its size.
    unsafe { commands.device.cmd_begin_rendering(commands.raw, &info) };

    // A negative height makes Y point up.
    let [width, height] = canvas.size.as_vec2().to_array();
    let viewport = vk::Viewport { x: 0.0, y: height, width, height: -height, min_depth: 0.0, max_depth: 1.0 };
    // SAFETY: the target's size is within the device's limits on viewports.
    unsafe { commands.device.cmd_set_viewport(commands.raw, 0, &[viewport]) };
}

fn clear(commands: Commands<'_>, pass: &Pass, area: Rect) {
    let area = [vk::ClearRect { rect: rectangle(area), base_array_layer: 0, layer_count: 1 }];
    let color = pass.clear_color.map(|color| (vk::ImageAspectFlags::COLOR, color_value(color)));
    let depth = pass.clear_depth.map(|depth| (vk::ImageAspectFlags::DEPTH, depth_value(depth)));
    for (aspect_mask, clear_value) in color.into_iter().chain(depth) {
        let attachment = [vk::ClearAttachment { aspect_mask, color_attachment: 0, clear_value }];
        // SAFETY: rendering has begun with both attachments, and the area is a part of the target that is not empty.
        unsafe { commands.device.cmd_clear_attachments(commands.raw, &attachment, &area) };
    }
}

fn color_value(Color { r, g, b, a }: Color) -> vk::ClearValue {
    vk::ClearValue { color: vk::ClearColorValue { float32: [r, g, b, a] } }
}

fn depth_value(depth: f32) -> vk::ClearValue {
    let depth = if depth.is_nan() { 1.0 } else { depth.clamp(0.0, 1.0) };
    vk::ClearValue { depth_stencil: vk::ClearDepthStencilValue { depth, stencil: 0 } }
}

/// The part of `area` that a scissor leaves, if there is any.
fn confine(area: Rect, scissor: Option<Rect>) -> Option<Rect> {
    let scissor = scissor.unwrap_or(area);
    let origin = area.origin.max(scissor.origin);
    let size = (area.origin + area.size).min(scissor.origin.saturating_add(scissor.size)).saturating_sub(origin);
    (size.min_element() > 0).then_some(Rect { origin, size })
}

fn rectangle(Rect { origin, size }: Rect) -> vk::Rect2D {
    let offset = vk::Offset2D { x: origin.x as i32, y: origin.y as i32 };
    vk::Rect2D { offset, extent: vk::Extent2D { width: size.x, height: size.y } }
}

/// Where the rays of a camera meet: at a point, or for parallel rays in a direction.
fn eye(camera: &Camera) -> Vec4 {
    if camera.projection.row(3).xyz() == Vec3::ZERO {
        camera.world.matrix3.z_axis.extend(0.0)
    } else {
        camera.world.translation.extend(1.0)
    }
}
