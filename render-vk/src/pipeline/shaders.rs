//! The SPIR-V that the build script made.

use std::ops::Range;
use std::sync::Arc;

use ash::vk;

use super::{Screen, Variant};
use crate::error::{Attempt, Result};
use crate::gpu::{Device, Owned};

include!(concat!(env!("OUT_DIR"), "/shaders.rs"));

#[repr(C, align(4))]
struct Words<Bytes: ?Sized>(Bytes);

static SPIRV: &Words<[u8]> = &Words(*include_bytes!(concat!(env!("OUT_DIR"), "/shaders.spv")));

/// The modules with the entry points `vertex_main` and `fragment_main`.
pub(super) fn program(variant: Variant) -> [&'static [u32]; 2] {
    let find = |all: &[(u16, Range<usize>)], stage: Variant| {
        let (_, words) = all.iter().find(|(bits, _)| *bits == stage.bits()).expect("the variant is essential");
        built_in(words.clone())
    };
    let [vertex, fragment] = variant.stages();
    [find(VERTEX, vertex), find(FRAGMENT, fragment)]
}

/// With the same entry points.
pub(super) fn screen(screen: Screen) -> [&'static [u32]; 2] {
    SCREENS[screen as usize].clone().map(built_in)
}

/// A built-in compute shader. Its entry point is `compute_main`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kernel {
    Scatter,
    Pose,
}

pub(super) fn kernel(device: &Arc<Device>, kernel: Kernel) -> Result<Owned<vk::ShaderModule>> {
    module(device, built_in(if kernel == Kernel::Scatter { SCATTER } else { POSE }))
}

fn built_in(words: Range<usize>) -> &'static [u32] {
    &bytemuck::cast_slice(&SPIRV.0)[words]
}

pub(super) fn module(device: &Arc<Device>, words: &[u32]) -> Result<Owned<vk::ShaderModule>> {
    let info = vk::ShaderModuleCreateInfo::default().code(words);
    // SAFETY: the words are one whole module, which the build script has validated or a `Shader` promises is valid.
    let raw = unsafe { device.raw.create_shader_module(&info, None) }.to("load a shader")?;
    Ok(Owned::new(device, raw, c"shader"))
}
