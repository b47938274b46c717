//! The renderer: owns all the parts, and keeps them usable when the device fails.

mod frame;
mod resources;

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use glam::UVec2;
use kulisse_resource::render::{FreeQueue, Identity, Renderer};
use kulisse_resource::{Color, Image};
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use crate::background::{self, Background};
use crate::draw::Plan;
use crate::error::Fault;
use crate::gpu::{Adapter, Commands, Device, Instance, Semaphores, Submissions, Window};
use crate::pipeline::Pipelines;
use crate::sections::Profiler;
use crate::shading::Shading;
use crate::store::{Sampling, Store, Uploads};
use crate::tables::Tables;
use crate::target::Target;
use crate::{DeviceInfo, Options, PassStatistics, Statistics, VulkanError};

/// Draws frames with Vulkan, into a window or offscreen.
///
/// [`render`](Renderer::render) submits a frame and then waits for the one before it, so the device draws while
/// the caller prepares the next. Dropping the renderer waits for its frames and saves the pipeline cache.
pub struct VulkanRenderer {
    identity: Identity,
    free_queue: FreeQueue,
    submissions: Submissions,
    tables: Tables,
    sampling: Sampling,
    store: Store,
    uploads: Uploads,
    pipelines: Pipelines,
    /// Made for the first shader that content brings along.
    shading: Option<Shading>,
    target: Target,
    background: Option<Background>,
    plan: Plan,
    statistics: Statistics,
    profiler: Profiler,
    is_lost: bool,
    cache_folder: Option<PathBuf>,
    device: Arc<Device>,
}

impl VulkanRenderer {
    /// A renderer whose pictures are fetched with [`read_pixels`](Self::read_pixels). It needs no display.
    pub fn offscreen(size: UVec2, options: &Options) -> Result<Self, VulkanError> {
        let mut renderer = Self::new(None, size, options)?;
        renderer.background = options.background.map(Background::new);
        Ok(renderer)
    }

    /// A renderer that shows its pictures in a window of `size` physical pixels.
    ///
    /// It keeps `window`, usually an `Arc`, until it is dropped.
    pub fn for_window(
        window: impl HasWindowHandle + HasDisplayHandle + Send + Sync + 'static,
        size: UVec2,
        options: &Options,
    ) -> Result<Self, VulkanError> {
        Self::new(Some(Box::new(window)), size, options)
    }

    fn new(window: Option<Box<dyn Window>>, size: UVec2, options: &Options) -> Result<Self, VulkanError> {
        let instance = Instance::new(options.validation.clone(), window)?;
        let adapter = Adapter::choose(&instance, options)?;
        Self::on(Device::new(instance, adapter)?, size, options)
    }

    pub(crate) fn on(device: Arc<Device>, size: UVec2, options: &Options) -> Result<Self, VulkanError> {
        let target = Target::new(&device, size, options)?;
        let pipelines = Pipelines::new(&device, &options.cache)?;
        Ok(Self {
            identity: Identity::unique(),
            free_queue: FreeQueue::default(),
            submissions: Submissions::new(&device)?,
            tables: Tables::new(&device, &pipelines.layout)?,
            sampling: Sampling::default(),
            store: Store::default(),
            uploads: Uploads::new(&device),
            pipelines,
            shading: None,
            target,
            background: options.background.map(|color| Background::new(Color { a: 1.0, ..color })),
            plan: Plan::default(),
            statistics: Statistics::default(),
            profiler: Profiler::new(&device, options.profiling),
            is_lost: false,
            cache_folder: options.cache.folder(),
            device,
        })
    }

    /// Sets the size of the frames to come. While a side is 0 they are
    /// [skipped](kulisse_resource::render::Outcome::Skipped).
    ///
    /// Fails, and keeps the size, only if the device cannot draw so large.
    pub fn resize(&mut self, size: UVec2) -> Result<(), VulkanError> {
        self.target.resize(size)
    }

    /// Changes [`Options::vsync`] from the next frame on.
    pub fn set_vsync(&mut self, vsync: bool) {
        self.target.set_vsync(vsync);
    }

    /// Waits for the last drawn frame of an offscreen renderer, and returns it as RGBA8.
    pub fn read_pixels(&mut self) -> Result<Image, VulkanError> {
        let mut image = self.attempt(|Self { target, device, submissions, uploads, profiler, .. }| {
            let offscreen = target.offscreen().ok_or(VulkanError::NothingToRead)?;
            offscreen.read(device, |copy| finish(submissions, uploads, copy).map(|()| profiler.collect_all()))
        })?;
        if self.is_transparent() {
            background::straighten(image.data_mut());
        }
        Ok(image)
    }

    /// Whether the alpha of its pictures is what they cover of a transparent [`Options::background`].
    pub fn is_transparent(&self) -> bool {
        self.background.as_ref().is_some_and(Background::is_transparent)
    }

    /// Waits until all frames have been drawn, and destroys what has been freed.
    pub fn finish(&mut self) -> Result<(), VulkanError> {
        self.attempt(Self::catch_up)
    }

    /// The device that draws.
    pub fn device(&self) -> &DeviceInfo {
        &self.device.adapter.info
    }

    /// The samples a pixel that it took for [`Options::samples`].
    pub fn samples(&self) -> u32 {
        self.target.samples().as_raw()
    }

    /// What the last drawn frame cost.
    pub fn statistics(&self) -> Statistics {
        self.statistics
    }

    /// With [`Options::profiling`]: the parts of the newest frame that the device is known to have finished, in order.
    ///
    /// Nothing waits for them, so they are a frame or two old, except after [`finish`](Self::finish) or
    /// [`read_pixels`](Self::read_pixels).
    pub fn pass_statistics(&self) -> &[PassStatistics] {
        self.profiler.finished()
    }

    /// Changes [`Options::profiling`] from the next frame on.
    pub fn set_profiling(&mut self, is_on: bool) {
        self.profiler.is_on = is_on;
    }

    /// The bytes of all buffers and images. What is freed counts until the frames that used it have been drawn.
    pub fn allocated_bytes(&self) -> u64 {
        self.device.allocated_bytes()
    }

    /// Runs anything that needs the device. If memory runs out, it gets back what has been freed and tries once more.
    fn attempt<T, E: Fault>(&mut self, mut work: impl FnMut(&mut Self) -> Result<T, E>) -> Result<T, E> {
        if self.is_lost {
            return Err(VulkanError::DeviceLost.into());
        }
        FreeQueue::drain(self);
        let mut outcome = work(self);
        if outcome.as_ref().is_err_and(E::is_exhaustion) {
            outcome = self.catch_up().map_err(E::from).and_then(|()| work(self));
        }
        self.is_lost = outcome.as_ref().is_err_and(E::is_loss);
        outcome
    }

    fn catch_up(&mut self) -> Result<(), VulkanError> {
        if !self.uploads.is_empty() || !self.submissions.garbage.is_empty() {
            finish(&mut self.submissions, &mut self.uploads, &|_| ())?;
        }
        self.submissions.wait_for_all().map(|()| self.profiler.collect_all())
    }
}

/// Submits some commands outside a frame and waits. The uploads go too, since the garbage may hold their targets.
pub(crate) fn finish(
    submissions: &mut Submissions,
    uploads: &mut Uploads,
    record: &dyn Fn(Commands<'_>),
) -> Result<(), VulkanError> {
    let ((), garbage) = submissions.submit(Semaphores::default(), |commands| {
        uploads.record(commands);
        record(commands);
    })?;
    uploads.submitted(garbage);
    submissions.wait_for_all()
}

impl fmt::Debug for VulkanRenderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("VulkanRenderer");
        fields.field("device", &self.device().name).field("size", &self.size()).finish_non_exhaustive()
    }
}

impl Drop for VulkanRenderer {
    fn drop(&mut self) {
        self.submissions.outlast();
        // A lost device has stopped too, and its objects must still be destroyed.
        let _ = self.device.wait_for_presentation();
    }
}
