//! A device, and a picture to draw into. This is plain wgpu.

use kulisse_resource::Image;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use crate::Result;

pub const COLOR: TextureFormat = TextureFormat::Rgba8UnormSrgb;
pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;

/// Its rows fill whole multiples of 256 bytes, as a copy demands.
const SIDE: u32 = 512;
const BACKGROUND: wgpu::Color = wgpu::Color { r: 0.012, g: 0.008, b: 0.021, a: 1.0 };

pub struct Canvas {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

impl Canvas {
    pub async fn new() -> Result<Self> {
        let adapter = wgpu::Instance::default().request_adapter(&Default::default()).await?;
        let (device, queue) = adapter.request_device(&Default::default()).await?;
        Ok(Self { device, queue })
    }

    /// What `draw` makes of one pass.
    pub fn picture(&self, draw: impl FnOnce(&mut wgpu::RenderPass<'_>)) -> Result<Image> {
        let [color, depth] =
            [(COLOR, TextureUsages::COPY_SRC), (DEPTH, TextureUsages::empty())].map(|(format, usage)| {
                self.device.create_texture(&flat_texture(SIDE, SIDE, format, usage | TextureUsages::RENDER_ATTACHMENT))
            });
        let mut encoder = self.device.create_command_encoder(&Default::default());
        draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &color.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: cleared(BACKGROUND),
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &depth.create_view(&Default::default()),
                depth_ops: Some(cleared(1.0)),
                stencil_ops: None,
            }),
            ..Default::default()
        }));

        let (size, usage) = (u64::from(SIDE * SIDE * 4), BufferUsages::COPY_DST | BufferUsages::MAP_READ);
        let buffer =
            self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(SIDE * 4), ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(color.as_image_copy(), destination, color.size());
        self.queue.submit([encoder.finish()]);

        // If this fails, so does asking for the range.
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(Image::rgba8(SIDE, SIDE, buffer.get_mapped_range(..)?.to_vec())?)
    }
}

pub fn flat_texture(
    width: u32,
    height: u32,
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}

fn cleared<T>(value: T) -> wgpu::Operations<T> {
    wgpu::Operations { load: wgpu::LoadOp::Clear(value), store: wgpu::StoreOp::Store }
}
