//! The SPIR-V that the build script made.

use std::ops::Range;
use std::sync::Arc;

use ash::vk;

use super::Variant;
use crate::error::{Attempt, Result};
use crate::gpu::{Device, Owned};

include!(concat!(env!("OUT_DIR"), "/shaders.rs"));

#[repr(C, align(4))]
struct Words<Bytes: ?Sized>(Bytes);

static SPIRV: &Words<[u8]> = &Words(*include_bytes!(concat!(env!("OUT_DIR"), "/shaders.spv")));

/// The modules with the entry points `vertex_main` and `fragment_main`.
pub(super) fn program(device: &Arc<Device>, variant: Variant) -> Result<[Owned<vk::ShaderModule>; 2]> {
    let find = |all: &[(u16, Range<usize>)], stage: Variant| {
        let (_, words) = all.iter().find(|(bits, _)| *bits == stage.bits()).expect("the variant is essential");
        module(device, words.clone())
    };
    let [vertex, fragment] = variant.stages();
    Ok([find(VERTEX, vertex)?, find(FRAGMENT, fragment)?])
}

/// Has the entry point `compute_main`.
pub(super) fn scatter(device: &Arc<Device>) -> Result<Owned<vk::ShaderModule>> {
    module(device, SCATTER)
}

fn module(device: &Arc<Device>, words: Range<usize>) -> Result<Owned<vk::ShaderModule>> {
    let info = vk::ShaderModuleCreateInfo::default().code(&bytemuck::cast_slice(&SPIRV.0)[words]);
    // SAFETY: the words are one whole module, which was validated when it was built.
    let raw = unsafe { device.raw.create_shader_module(&info, None) }.to("load a shader")?;
    Ok(Owned::new(device, raw, c"built-in shader"))
}
