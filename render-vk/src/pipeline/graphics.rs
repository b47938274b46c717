//! Builds the pipeline for a draw. Faces, depth and strides are dynamic, so that few are needed.

use ash::vk::{self, DynamicState as Dynamic};
use kulisse_resource::Topology;
use kulisse_resource::render::PolygonMode;

use super::{Interface, PipelineKey, Pipelines, Stages, blend, shaders};
use crate::error::{Attempt, Result};
use crate::gpu::{Device, Owned};

/// The strides come last, since a pipeline without vertices has none.
const DYNAMIC: [Dynamic; 11] = [
    Dynamic::VIEWPORT,
    Dynamic::SCISSOR,
    Dynamic::CULL_MODE,
    Dynamic::FRONT_FACE,
    Dynamic::DEPTH_TEST_ENABLE,
    Dynamic::DEPTH_WRITE_ENABLE,
    Dynamic::DEPTH_COMPARE_OP,
    Dynamic::DEPTH_BIAS_ENABLE,
    Dynamic::DEPTH_BIAS,
    Dynamic::BLEND_CONSTANTS,
    Dynamic::VERTEX_INPUT_BINDING_STRIDE,
];

pub(super) fn create(
    pipelines: &Pipelines,
    key: PipelineKey,
    interface: &Interface,
    mut code: Stages<'_>,
) -> Result<Owned<vk::Pipeline>> {
    let device = &pipelines.device;
    let (color_formats, depth_format) = key.attachments.formats(device);
    code.fit_to(&color_formats);
    if key.attachments.is_hdr && key.code.gives_stored_values() {
        code.decode(key.blend.is_none());
    }
    let modules = [shaders::module(device, &code.spirv[0])?, shaders::module(device, &code.spirv[1])?];
    let constant = key.code.specialisation().to_ne_bytes();
    let entry = [vk::SpecializationMapEntry { constant_id: 0, offset: 0, size: constant.len() }];
    let specialization = vk::SpecializationInfo::default().map_entries(&entry).data(&constant);
    let stage = |index: usize, stage| {
        let info = vk::PipelineShaderStageCreateInfo::default().stage(stage).specialization_info(&specialization);
        info.module(modules[index].raw()).name(code.entries[index])
    };
    let stages = [stage(0, vk::ShaderStageFlags::VERTEX), stage(1, vk::ShaderStageFlags::FRAGMENT)];

    let input = vk::PipelineVertexInputStateCreateInfo::default()
        .vertex_binding_descriptions(&code.inputs.bindings)
        .vertex_attribute_descriptions(&code.inputs.attributes);
    let assembly = vk::PipelineInputAssemblyStateCreateInfo::default().topology(match key.topology {
        Topology::Points => vk::PrimitiveTopology::POINT_LIST,
        Topology::Lines => vk::PrimitiveTopology::LINE_LIST,
        Topology::Triangles => vk::PrimitiveTopology::TRIANGLE_LIST,
    });
    let viewport = vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
    let rasterization = vk::PipelineRasterizationStateCreateInfo::default()
        .polygon_mode(polygon_mode(device, key.polygon_mode))
        .line_width(1.0);
    let samples = vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(key.attachments.samples);
    let depth = vk::PipelineDepthStencilStateCreateInfo::default();
    let attachments = blend::states(device, key, &code.colors[..color_formats.len()])?;
    let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&attachments);
    let dynamic = &DYNAMIC[..DYNAMIC.len() - usize::from(code.inputs.bindings.is_empty())];
    let dynamic = vk::PipelineDynamicStateCreateInfo::default().dynamic_states(dynamic);
    let mut formats = vk::PipelineRenderingCreateInfo::default()
        .color_attachment_formats(&color_formats)
        .depth_attachment_format(depth_format);

    let info = vk::GraphicsPipelineCreateInfo::default()
        .stages(&stages)
        .vertex_input_state(&input)
        .input_assembly_state(&assembly)
        .viewport_state(&viewport)
        .rasterization_state(&rasterization)
        .multisample_state(&samples)
        .depth_stencil_state(&depth)
        .color_blend_state(&blend)
        .dynamic_state(&dynamic)
        .layout(interface.raw())
        .push_next(&mut formats);
    // SAFETY: `info` borrows what it points to, and the shaders were written for this layout and these inputs.
    let made = unsafe { device.raw.create_graphics_pipelines(pipelines.cache.raw(), &[info], None) };
    let name = std::ffi::CString::new(format!("{:?}", key.code)).unwrap_or_default();
    Ok(Owned::new(device, made.map_err(|(_, error)| error).to("compile a pipeline")?[0], &name))
}

fn polygon_mode(device: &Device, mode: PolygonMode) -> vk::PolygonMode {
    let adapter = &device.adapter;
    match mode {
        _ if adapter.enabled.core.fill_mode_non_solid == vk::FALSE => vk::PolygonMode::FILL,
        PolygonMode::Wireframe => vk::PolygonMode::LINE,
        PolygonMode::Points if adapter.subset.is_none_or(|it| it.point_polygons == vk::TRUE) => vk::PolygonMode::POINT,
        _ => vk::PolygonMode::FILL,
    }
}
