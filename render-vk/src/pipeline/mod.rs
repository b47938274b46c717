//! Pipelines, each compiled when a frame first needs it and kept for as long as its program.

mod blend;
mod cache;
mod graphics;
mod interface;
mod key;
mod layout;
mod linear;
mod sets;
mod shaders;
mod stages;
mod variant;

use std::sync::Arc;
use std::time::{Duration, Instant};

use ash::vk;
use foldhash::HashMap;
use kulisse_resource::Topology;
use kulisse_resource::render::{PipelineState, ProgramId};

use self::cache::PipelineCache;
pub(crate) use self::interface::{Descriptor, Interface, SetLayout, Unit};
pub(crate) use self::key::{Attachments, Code, PipelineKey, target_format, up_to_last};
pub(crate) use self::layout::{Constants, DrawConstants, LIGHTING_SET, Layout, MORPH_SET, SAMPLED_UNITS, TEXTURE_SET};
pub(crate) use self::sets::{FrameSets, TextureSets, UnitSets};
pub(crate) use self::shaders::Kernel;
pub(crate) use self::stages::{Stages, VertexInputs};
pub(crate) use self::variant::{Screen, Switches, Variant};
use crate::CacheLocation;
use crate::error::{Attempt, Result};
use crate::gpu::{Device, Garbage, Owned};

pub(crate) struct Pipelines {
    graphics: HashMap<PipelineKey, Owned<vk::Pipeline>>,
    kernels: HashMap<Kernel, Owned<vk::Pipeline>>,
    cache: PipelineCache,
    pub layout: Layout,
    device: Arc<Device>,
    /// The time spent compiling, since someone last took it.
    pub compile_time: Duration,
}

impl Pipelines {
    pub(crate) fn new(device: &Arc<Device>, cache: &CacheLocation) -> Result<Self> {
        Ok(Self {
            graphics: HashMap::default(),
            kernels: HashMap::default(),
            cache: PipelineCache::open(device, cache)?,
            layout: Layout::new(device)?,
            device: device.clone(),
            compile_time: Duration::ZERO,
        })
    }

    /// The key's code is that of `variant`.
    pub(crate) fn built_in(&mut self, key: PipelineKey, variant: Variant) -> Result<vk::Pipeline> {
        self.graphics(key, |this| graphics::create(this, key, &this.layout.interface, Stages::built_in(variant)))
    }

    /// It has the built-in interface.
    pub(crate) fn screen(
        &mut self,
        screen: Screen,
        switches: Switches,
        attachments: Attachments,
        state: &PipelineState,
    ) -> Result<vk::Pipeline> {
        let key = PipelineKey::new(Code::Screen(screen, switches), attachments, Topology::Triangles, state);
        self.graphics(key, |this| graphics::create(this, key, &this.layout.interface, Stages::screen(screen)))
    }

    /// The key's code is what `stages` gives.
    pub(crate) fn shader<'a>(
        &mut self,
        key: PipelineKey,
        interface: &Interface,
        stages: impl FnOnce() -> Stages<'a>,
    ) -> Result<vk::Pipeline> {
        self.graphics(key, |this| graphics::create(this, key, interface, stages()))
    }

    /// Lets go of the pipelines of a shader.
    pub(crate) fn free(&mut self, id: ProgramId, garbage: &mut Garbage) {
        let runs_it = |key: &PipelineKey, _: &mut _| matches!(key.code, Code::Shader { program, .. } if program == id);
        garbage.extend(self.graphics.extract_if(runs_it));
    }

    /// Without an interface of its own, a kernel has the built-in one.
    pub(crate) fn kernel(&mut self, kernel: Kernel, interface: Option<&Interface>) -> Result<vk::Pipeline> {
        if let Some(pipeline) = self.kernels.get(&kernel) {
            return Ok(pipeline.raw());
        }
        let pipeline = self.timed(|this| this.create_kernel(kernel, interface.unwrap_or(&this.layout.interface)))?;
        Ok(self.kernels.entry(kernel).or_insert(pipeline).raw())
    }

    fn graphics(
        &mut self,
        key: PipelineKey,
        create: impl FnOnce(&Self) -> Result<Owned<vk::Pipeline>>,
    ) -> Result<vk::Pipeline> {
        if let Some(pipeline) = self.graphics.get(&key) {
            return Ok(pipeline.raw());
        }
        let pipeline = self.timed(create)?;
        Ok(self.graphics.entry(key).or_insert(pipeline).raw())
    }

    fn timed<T>(&mut self, compile: impl FnOnce(&Self) -> T) -> T {
        let start = Instant::now();
        let result = compile(self);
        self.compile_time += start.elapsed();
        result
    }

    fn create_kernel(&self, kernel: Kernel, interface: &Interface) -> Result<Owned<vk::Pipeline>> {
        let module = shaders::kernel(&self.device, kernel)?;
        let stage = vk::PipelineShaderStageCreateInfo::default()
            .stage(vk::ShaderStageFlags::COMPUTE)
            .module(module.raw())
            .name(c"compute_main");
        let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(interface.raw());
        // SAFETY: the shader was written for this layout.
        let made = unsafe { self.device.raw.create_compute_pipelines(self.cache.raw(), &[info], None) };
        Ok(Owned::new(&self.device, made.map_err(|(_, error)| error).to("compile a pipeline")?[0], c"kernel"))
    }
}
