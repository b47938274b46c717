//! Pipelines, each compiled when a frame first needs it and kept from then on.

mod cache;
mod graphics;
mod layout;
mod shaders;
mod variant;

use std::sync::Arc;
use std::time::{Duration, Instant};

use ash::vk;
use foldhash::HashMap;

use self::cache::PipelineCache;
pub(crate) use self::graphics::PipelineKey;
pub(crate) use self::layout::{Constants, DrawConstants, Layout, MORPH_SET, SAMPLED_UNITS, SetLayout};
pub(crate) use self::variant::Variant;
use crate::CacheLocation;
use crate::error::{Attempt, Result};
use crate::gpu::{Device, Owned};

pub(crate) struct Pipelines {
    graphics: HashMap<PipelineKey, Owned<vk::Pipeline>>,
    scatter: Option<Owned<vk::Pipeline>>,
    cache: PipelineCache,
    pub layout: Layout,
    color_format: vk::Format,
    device: Arc<Device>,
    /// The time spent compiling, since someone last took it.
    pub compile_time: Duration,
}

impl Pipelines {
    pub(crate) fn new(device: &Arc<Device>, color_format: vk::Format, cache: &CacheLocation) -> Result<Self> {
        Ok(Self {
            graphics: HashMap::default(),
            scatter: None,
            cache: PipelineCache::open(device, cache)?,
            layout: Layout::new(device)?,
            color_format,
            device: device.clone(),
            compile_time: Duration::ZERO,
        })
    }

    pub(crate) fn graphics(&mut self, key: PipelineKey) -> Result<vk::Pipeline> {
        if let Some(pipeline) = self.graphics.get(&key) {
            return Ok(pipeline.raw());
        }
        let pipeline = self.timed(|this| graphics::create(this, key))?;
        Ok(self.graphics.entry(key).or_insert(pipeline).raw())
    }

    /// The pipeline of `scatter.wgsl`.
    pub(crate) fn scatter(&mut self) -> Result<vk::Pipeline> {
        if let Some(pipeline) = &self.scatter {
            return Ok(pipeline.raw());
        }
        let pipeline = self.timed(Self::create_scatter)?;
        Ok(self.scatter.insert(pipeline).raw())
    }

    fn timed<T>(&mut self, compile: impl FnOnce(&Self) -> T) -> T {
        let start = Instant::now();
        let result = compile(self);
        self.compile_time += start.elapsed();
        result
    }

    fn create_scatter(&self) -> Result<Owned<vk::Pipeline>> {
        let module = shaders::scatter(&self.device)?;
        let stage = vk::PipelineShaderStageCreateInfo::default()
            .stage(vk::ShaderStageFlags::COMPUTE)
            .module(module.raw())
            .name(c"compute_main");
        let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(self.layout.raw());
        // SAFETY: the shader was written for this layout.
        let made = unsafe { self.device.raw.create_compute_pipelines(self.cache.raw(), &[info], None) };
        Ok(Owned::new(&self.device, made.map_err(|(_, error)| error).to("compile a pipeline")?[0], c"scatter"))
    }
}
