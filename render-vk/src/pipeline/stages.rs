//! The shaders of a graphics pipeline, with what they read of a mesh and which colours they give.

use std::borrow::Cow;
use std::ffi::CStr;

use ash::vk;
use kulisse_resource::render::TARGET_COLORS;
use kulisse_resource::shader::spirv::{Decoration, Module, StorageClass};
use kulisse_resource::shader::{ShaderProgram, Stage};

use super::{Screen, Variant, linear, shaders};

#[derive(Default)]
pub(crate) struct VertexInputs {
    pub bindings: Vec<vk::VertexInputBindingDescription>,
    pub attributes: Vec<vk::VertexInputAttributeDescription>,
}

/// The vertex stage, and then the fragment stage.
pub(crate) struct Stages<'a> {
    pub(super) spirv: [Cow<'a, [u32]>; 2],
    pub(super) entries: [&'static CStr; 2],
    pub(super) inputs: VertexInputs,
    pub(super) colors: [bool; TARGET_COLORS],
}

impl<'a> Stages<'a> {
    pub(super) fn built_in(variant: Variant) -> Self {
        Self::ours(shaders::program(variant), vertex_inputs(variant))
    }

    pub(super) fn screen(screen: Screen) -> Self {
        Self::ours(shaders::screen(screen), VertexInputs::default())
    }

    fn ours(spirv: [&'static [u32]; 2], inputs: VertexInputs) -> Self {
        let colors = std::array::from_fn(|location| location == 0);
        Self { spirv: spirv.map(Cow::from), entries: [c"vertex_main", c"fragment_main"], inputs, colors }
    }

    pub(crate) fn of(program: &'a ShaderProgram, inputs: VertexInputs) -> Self {
        Self {
            spirv: [Stage::Vertex, Stage::Fragment].map(|stage| program.spirv(stage).into()),
            entries: [c"main"; 2],
            inputs,
            colors: std::array::from_fn(|location| program.colors().iter().any(|it| it.location as usize == location)),
        }
    }

    /// Takes out the colours that have no attachment. Vulkan would drop them too, but its validation warns of them.
    pub(super) fn fit_to(&mut self, formats: &[vk::Format]) {
        let is_lost = |location: usize| formats.get(location).is_none_or(|&format| format == vk::Format::UNDEFINED);
        let loses_any = (0..TARGET_COLORS).any(|location| self.colors[location] && is_lost(location));
        let Some(mut module) = loses_any.then(|| Module::parse(&self.spirv[1])).flatten() else { return };
        let mut lost = module.ports(StorageClass::Output);
        lost.retain(|it| module.decoration((it.id, None), Decoration::Location).is_some_and(|at| is_lost(at as usize)));
        module.make_private(&lost);
        (self.spirv[1], self.entries[1]) = (module.to_words().into(), c"main");
        self.colors = std::array::from_fn(|location| self.colors[location] && !is_lost(location));
    }

    /// Has the first colour give the light that it stands for.
    pub(super) fn decode(&mut self, is_opaque: bool) {
        if let Some(mut module) = Module::parse(&self.spirv[1]) {
            linear::decode_color(&mut module, is_opaque);
            (self.spirv[1], self.entries[1]) = (module.to_words().into(), c"main");
        }
    }
}

/// The inputs of `Vertex` in `object.wgsl` that a variant reads. Each has a binding of its own.
fn vertex_inputs(variant: Variant) -> VertexInputs {
    let inputs = [
        (vk::Format::R32_UINT, 4, true),
        (vk::Format::R32G32B32_SFLOAT, 12, true),
        (vk::Format::R32G32B32_SFLOAT, 12, variant.contains(Variant::LIGHTING)),
        (vk::Format::R32G32_SFLOAT, 8, variant.intersects(Variant::TEXTURE_0 | Variant::TEXTURE_1 | Variant::MAPS)),
        (vk::Format::R32G32B32A32_SFLOAT, 16, variant.contains(Variant::VERTEX_COLORING)),
        (vk::Format::R16G16B16A16_UINT, 8, variant.contains(Variant::DEFORMED)),
        (vk::Format::R32G32B32A32_SFLOAT, 16, variant.contains(Variant::DEFORMED)),
        (vk::Format::R32G32B32A32_SFLOAT, 16, variant.contains(Variant::MAPS)),
        (vk::Format::R32G32_SFLOAT, 8, variant.contains(Variant::MAPS)),
    ];
    let describe = |(binding, (format, stride, _))| {
        let input_rate = if binding == 0 { vk::VertexInputRate::INSTANCE } else { vk::VertexInputRate::VERTEX };
        (
            vk::VertexInputBindingDescription { binding, stride, input_rate },
            vk::VertexInputAttributeDescription { location: binding, binding, format, offset: 0 },
        )
    };
    let (bindings, attributes) = (0..).zip(inputs).filter(|(_, (.., is_read))| *is_read).map(describe).unzip();
    VertexInputs { bindings, attributes }
}
