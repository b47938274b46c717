//! From a [`Model`] to wgpu's buffers, textures and draws. Of a material it takes the base colour and its texture.

use bytemuck::{Pod, Zeroable};
use kulisse_resource::glam::{Affine3A, Mat4, Vec2, Vec3, Vec4};
use kulisse_resource::render::Wrap;
use kulisse_resource::{Color, Image, Influences, Mesh, Model, ModelMaterial, Part, PixelFormat, Topology};
use wgpu::BufferUsages;
use wgpu::util::DeviceExt;

use crate::Result;
use crate::canvas::{COLOR, Canvas, DEPTH, flat_texture};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    position: Vec3,
    normal: Vec3,
    coordinates: Vec2,
    color: Color,
    influences: Influences,
}

const ATTRIBUTES: [wgpu::VertexAttribute; 6] = wgpu::vertex_attr_array![
    0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32x4, 4 => Uint16x4, 5 => Float32x4,
];

/// What the device holds of a part.
struct Upload<'a> {
    part: &'a Part,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    index_count: u32,
    pose: wgpu::Buffer,
    bindings: wgpu::BindGroup,
}

pub struct Painter<'a> {
    queue: &'a wgpu::Queue,
    pipeline: wgpu::RenderPipeline,
    uploads: Vec<Upload<'a>>,
}

impl<'a> Painter<'a> {
    pub fn new(canvas: &'a Canvas, model: &'a Model) -> Result<Self> {
        let pipeline = pipeline(&canvas.device);
        let parts = model.parts.iter().filter(|part| model.meshes[part.mesh].topology() == Topology::Triangles);
        let uploads = parts.map(|part| upload(canvas, &pipeline, model, part)).collect::<Result<_>>()?;
        Ok(Self { queue: &canvas.queue, pipeline, uploads })
    }

    /// `nodes` has the matrix of each node in the model's space.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, nodes: &[Affine3A], camera: Mat4) {
        pass.set_pipeline(&self.pipeline);
        for upload in &self.uploads {
            self.queue.write_buffer(&upload.pose, 0, bytemuck::cast_slice(&pose(upload.part, nodes, camera)));
            pass.set_bind_group(0, &upload.bindings, &[]);
            pass.set_vertex_buffer(0, upload.vertices.slice(..));
            pass.set_index_buffer(upload.indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..upload.index_count, 0, 0..1);
        }
    }
}

/// The shader's `Pose`. A part without bones has its node for its only bone.
fn pose(part: &Part, nodes: &[Affine3A], camera: Mat4) -> Vec<Mat4> {
    let bones = part.palette(nodes).chain(part.bones.is_empty().then(|| part.matrix(nodes)));
    [camera].into_iter().chain(bones.map(Mat4::from)).collect()
}

fn upload<'a>(canvas: &Canvas, pipeline: &wgpu::RenderPipeline, model: &Model, part: &'a Part) -> Result<Upload<'a>> {
    let (mesh, material) = (&model.meshes[part.mesh], &model.materials[part.material]);
    let buffer = |usage, contents: &[u8]| {
        canvas.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
    };
    let at_rest = pose(part, model.skeleton().rest_matrices(), Mat4::IDENTITY);
    let pose = buffer(BufferUsages::STORAGE | BufferUsages::COPY_DST, bytemuck::cast_slice(&at_rest));
    let (texture, sampler) = base_texture(canvas, material)?;
    let bindings = canvas.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &[
            wgpu::BindGroupEntry { binding: 0, resource: pose.as_entire_binding() },
            wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::TextureView(&texture) },
            wgpu::BindGroupEntry { binding: 2, resource: wgpu::BindingResource::Sampler(&sampler) },
        ],
    });
    Ok(Upload {
        part,
        vertices: buffer(BufferUsages::VERTEX, bytemuck::cast_slice(&vertices(mesh, material))),
        indices: buffer(BufferUsages::INDEX, bytemuck::cast_slice(mesh.indices())),
        index_count: mesh.indices().len() as u32,
        pose,
        bindings,
    })
}

fn vertices(mesh: &Mesh, material: &ModelMaterial) -> Vec<Vertex> {
    let base_color = Vec4::from(material.parameters.diffuse);
    let vertex = |(index, &position): (usize, &Vec3)| Vertex {
        position,
        normal: mesh.normals().map_or(Vec3::Z, |all| all[index]),
        coordinates: mesh.texture_coordinates().map_or(Vec2::ZERO, |all| all[index]),
        color: (base_color * mesh.colors().map_or(Vec4::ONE, |all| all[index].into())).into(),
        influences: mesh.influences().map_or(Influences::only(0), |all| all[index]),
    };
    mesh.positions().iter().enumerate().map(vertex).collect()
}

fn base_texture(canvas: &Canvas, material: &ModelMaterial) -> Result<(wgpu::TextureView, wgpu::Sampler)> {
    let white = Image::rgba8(1, 1, vec![u8::MAX; 4])?;
    let base = material.base_texture.as_ref();
    let (image, sampler) = base.map_or((&white, Default::default()), |base| (&base.image.image, base.sampler));
    let layout = image.layout();
    let texels = image.surface(0).filter(|_| layout.format == PixelFormat::Rgba8).ok_or("a texture is not RGBA8")?;
    let shape = flat_texture(layout.width, layout.height, COLOR, wgpu::TextureUsages::TEXTURE_BINDING);
    let texture = canvas.device.create_texture_with_data(&canvas.queue, &shape, Default::default(), texels);

    let address_mode = |wrap| match wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::MirroredRepeat => wgpu::AddressMode::MirrorRepeat,
        _ => wgpu::AddressMode::ClampToEdge,
    };
    let sampler = canvas.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: address_mode(sampler.wrap_x),
        address_mode_v: address_mode(sampler.wrap_y),
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        ..Default::default()
    });
    Ok((texture.create_view(&Default::default()), sampler))
}

fn pipeline(device: &wgpu::Device) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("skinned.wgsl"));
    let buffers = &[Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &ATTRIBUTES,
    })];
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState { module, entry_point: None, compilation_options: Default::default(), buffers },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(COLOR.into())],
        }),
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        primitive: Default::default(),
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
