//! The renderer: owns all the parts, and takes a frame through them.

use std::fmt;
use std::sync::Arc;
use std::time::Instant;

use glam::UVec2;
use kulisse_resource::render::{
    Capabilities, Frame, Identity, MeshId, Outcome, Program, ProgramId, RenderError, Renderer, Sampler, TargetFormat,
    Texture, TextureId,
};
use kulisse_resource::{Image, Mesh};
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use crate::draw::{self, Plan, Planner, Recorder};
use crate::gpu::{Adapter, Commands, Device, Instance, Submissions, Window};
use crate::pipeline::Pipelines;
use crate::shading::Shading;
use crate::store::{GpuMesh, GpuProgram, Sampling, Store, TextureMaker, Uploads};
use crate::tables::Tables;
use crate::target::{self, Target};
use crate::{DeviceInfo, Options, Statistics, VulkanError};

/// Draws frames with Vulkan, into a window or offscreen.
///
/// [`render`](Renderer::render) submits a frame and then waits for the one before it, so the device draws while
/// the caller prepares the next. Dropping the renderer waits for the device and saves the pipeline cache.
///
/// ```
/// use kulisse_render_vk::{CacheLocation, Options, VulkanRenderer};
/// use kulisse_resource::render::{Frame, Identity, Renderer};
/// use kulisse_resource::{Color, glam::UVec2};
///
/// let mut options = Options::default();
/// options.pipeline_cache = CacheLocation::Off;
/// let mut renderer = VulkanRenderer::offscreen(UVec2::new(64, 64), &options)?;
///
/// let mut frame = Frame::new(Identity::unique());
/// frame.background = Color::rgb(1.0, 0.0, 0.0);
/// renderer.render(&frame)?;
/// assert_eq!(renderer.read_pixels()?.data()[..4], [255, 0, 0, 255]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct VulkanRenderer {
    identity: Identity,
    submissions: Submissions,
    tables: Tables,
    sampling: Sampling,
    store: Store,
    uploads: Uploads,
    pipelines: Pipelines,
    /// Made for the first shader that content brings along.
    shading: Option<Shading>,
    target: Target,
    plan: Plan,
    statistics: Statistics,
    device: Arc<Device>,
}

impl VulkanRenderer {
    /// A renderer whose pictures are fetched with [`read_pixels`](Self::read_pixels). It needs no display.
    pub fn offscreen(size: UVec2, options: &Options) -> Result<Self, VulkanError> {
        Self::new(None, size, options)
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
        let device = Device::new(instance, adapter)?;
        let target = Target::new(&device, size, options.vsync)?;
        let pipelines = Pipelines::new(&device, target.format(), &options.pipeline_cache)?;
        Ok(Self {
            identity: Identity::unique(),
            submissions: Submissions::new(&device)?,
            tables: Tables::new(&device, &pipelines.layout)?,
            sampling: Sampling::default(),
            store: Store::default(),
            uploads: Uploads::new(&device),
            pipelines,
            shading: None,
            target,
            plan: Plan::default(),
            statistics: Statistics::default(),
            device,
        })
    }

    /// Sets the size of the frames to come. While a side is 0 they are [skipped](Outcome::Skipped).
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
        self.submissions.free_slot()?;
        let offscreen = self.target.offscreen().ok_or(VulkanError::NothingToRead)?;
        offscreen.read(&self.device, |copy| finish(&mut self.submissions, &mut self.uploads, copy))
    }

    /// The device that draws.
    pub fn device(&self) -> &DeviceInfo {
        &self.device.adapter.info
    }

    /// What the last drawn frame cost.
    pub fn statistics(&self) -> Statistics {
        self.statistics
    }

    /// The bytes of all buffers and images. What is freed counts until the frames that used it have been drawn.
    pub fn allocated_bytes(&self) -> u64 {
        self.device.allocated_bytes()
    }

    fn texture_maker(&mut self) -> (TextureMaker<'_>, &mut Store) {
        let Self { device, uploads, sampling, pipelines, store, .. } = self;
        (TextureMaker { device, uploads, sampling, layout: &pipelines.layout.texture }, store)
    }

    /// Lets uploads and frees take effect all the same, or they would pile up behind a minimised window.
    fn skip(&mut self) -> Result<Outcome, RenderError> {
        if !self.uploads.is_empty() || !self.submissions.garbage.is_empty() {
            finish(&mut self.submissions, &mut self.uploads, &|_| ())?;
        }
        Ok(Outcome::Skipped)
    }
}

/// Submits some commands outside a frame and waits. The uploads go too, since the garbage may hold their targets.
fn finish(
    submissions: &mut Submissions,
    uploads: &mut Uploads,
    record: &dyn Fn(Commands<'_>),
) -> Result<(), VulkanError> {
    submissions.submit(None, |commands, garbage| {
        uploads.record(commands, garbage);
        record(commands);
    })?;
    submissions.wait_for_all()
}

impl Renderer for VulkanRenderer {
    fn identity(&self) -> Identity {
        self.identity
    }

    fn capabilities(&self) -> &Capabilities {
        &self.device().capabilities
    }

    fn size(&self) -> UVec2 {
        self.target.size()
    }

    fn create_mesh(&mut self, mesh: &Mesh) -> Result<MeshId, RenderError> {
        Ok(self.store.meshes.insert(GpuMesh::new(
            &self.device,
            &mut self.uploads,
            &self.pipelines.layout.morphs,
            mesh,
        )?))
    }

    fn update_mesh(&mut self, id: MeshId, mesh: &Mesh) -> Result<(), RenderError> {
        let old = self
            .store
            .meshes
            .replace(id, || GpuMesh::new(&self.device, &mut self.uploads, &self.pipelines.layout.morphs, mesh))?;
        self.submissions.garbage.extend(old);
        Ok(())
    }

    fn free_mesh(&mut self, id: MeshId) {
        self.submissions.garbage.extend(self.store.meshes.remove(id));
    }

    fn create_texture(&mut self, image: &Image, texture: &Texture) -> Result<TextureId, RenderError> {
        let (mut maker, store) = self.texture_maker();
        Ok(store.textures.insert(maker.upload(image, texture)?))
    }

    fn update_texture(&mut self, id: TextureId, image: &Image, texture: &Texture) -> Result<(), RenderError> {
        let (mut maker, store) = self.texture_maker();
        let old = store.textures.replace(id, || maker.upload(image, texture))?;
        self.submissions.garbage.extend(old);
        Ok(())
    }

    fn create_target(
        &mut self,
        size: UVec2,
        format: TargetFormat,
        sampler: &Sampler,
    ) -> Result<TextureId, RenderError> {
        if size.min_element() == 0 {
            return Err(RenderError::Invalid("a target has no area"));
        }
        target::check_size(&self.device, size)?;
        let (mut maker, store) = self.texture_maker();
        Ok(store.textures.insert(maker.target(size, format, sampler)?))
    }

    fn free_texture(&mut self, id: TextureId) {
        self.submissions.garbage.extend(self.store.textures.remove(id));
    }

    fn create_program(&mut self, program: &Program) -> Result<ProgramId, RenderError> {
        if matches!(program, Program::Shader(_)) && self.shading.is_none() {
            self.shading = Some(Shading::new(&self.device, &self.pipelines.layout, &mut self.uploads)?);
        }
        Ok(self.store.programs.insert(GpuProgram::new(program)?))
    }

    fn free_program(&mut self, id: ProgramId) {
        if let Some(GpuProgram::Shader(_)) = self.store.programs.remove(id) {
            self.pipelines.free(id, &mut self.submissions.garbage);
        }
    }

    fn render(&mut self, frame: &Frame<'_>) -> Result<Outcome, RenderError> {
        let Self { submissions, tables, sampling, store, uploads, pipelines, shading, target, plan, .. } = self;
        let slot = submissions.free_slot()?;
        if !target.prepare(&mut submissions.garbage)? {
            return self.skip();
        }

        // All that a frame's content can make fail comes before an image is taken from the window.
        let start = Instant::now();
        draw::check(frame, store)?;
        shading.iter_mut().for_each(|shading| shading.begin(slot));
        plan.make(Planner { frame, store, pipelines, shading: shading.as_mut(), sampling, uploads })?;
        let uniform_bytes =
            shading.as_mut().map_or(Ok(0), |it| it.stage(frame, pipelines, &mut submissions.garbage))?;
        let staged = tables.stage(frame, slot, pipelines, uploads, &mut submissions.garbage)?;
        let staging_time = start.elapsed().saturating_sub(std::mem::take(&mut pipelines.compile_time));

        let Some(canvas) = target.acquire(slot, &mut submissions.garbage)? else { return self.skip() };
        self.statistics = submissions.submit(canvas.handover, |commands, garbage| {
            let start = Instant::now();
            let uploaded_bytes = uploads.record(commands, garbage) + staged.bytes + uniform_bytes;
            tables.record(commands, &staged, &pipelines.layout);
            shading.iter().for_each(|shading| shading.record(commands, &staged));
            let recorder = Recorder::new(commands, &pipelines.layout, &staged, shading.as_ref());
            let counts = draw::record(recorder, &canvas, frame, plan, store);
            Statistics { uploaded_bytes, record_time: staging_time + start.elapsed(), ..counts }
        })?;
        target.present()?;
        submissions.free_slot()?;
        Ok(Outcome::Drawn)
    }
}

impl fmt::Debug for VulkanRenderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("VulkanRenderer");
        fields.field("device", &self.device().name).field("size", &self.size()).finish_non_exhaustive()
    }
}

impl Drop for VulkanRenderer {
    fn drop(&mut self) {
        // A lost device has stopped too, and its objects must still be destroyed.
        let _ = self.device.wait_idle();
    }
}
